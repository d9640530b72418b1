// Writes a binary level: for each table its keys and then its columns, and at the end the notes.
#include "format/binary/column_writer.h"

#include "format/note_index.h"
#include "format/table_use.h"

#define USUAL_CELL_ROW_BYTES 4
#define USUAL_ID_ROW_BYTES 64

typedef struct {
    const level *Level;
    binary_purpose Purpose;
    buffer *Out;
    size_t Start, UsualSize;
    column_writer Columns;
    note_index Notes;
} binary_writer;

static void ReportBytesWritten(const binary_writer *Writer) {
    ReportProgress(PROGRESS_WRITING, Writer->Out->Size - Writer->Start, Writer->UsualSize);
}

static void WriteKeptColumns(binary_writer *Writer, const level_table *Table, row_walk *Walk) {
    key_map RowNumbers = {0};
    RestartWalk(Walk);
    for (u32 Row = 1; Table->LastKeptValue.Count && NextRow(Walk); Row++)
        if (GetMapped(&Table->LastKeptValue, Walk->Key))
            SetMapped(&RowNumbers, Walk->Key, Row);
    ForEach(const kept_column, Column, &Table->Kept)
        if (Column->Values.Count || FirstNoteAt(&Writer->Notes, PlaceOfTable(Column->Table, Column->Name)))
            WriteKeptColumn(&Writer->Columns, Column, &RowNumbers);
    FreeMap(&RowNumbers);
}

// The core members come first, so that a reader's messages about the others can name a row by its type.
static void WriteColumns(binary_writer *Writer, table_id Table, row_walk *Walk) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Table);
    u8 *BitsInUse = FindBitsInUse(Writer->Level, Table);
    for (member_role Role = Role_Core; Role <= Role_Optional; Role++) {
        ForEachMember(Member, Layout) {
            if (Member->Role != Role || (!IsSaved(Member) && Writer->Purpose != Binary_Snapshot))
                continue;
            b32 HasValues = Role == Role_Core || HasBitsInUse(BitsInUse, Member);
            WriteMemberColumn(&Writer->Columns, Layout, Member, HasValues ? Walk : NULL);
            ReportBytesWritten(Writer);
        }
    }
    WriteKeptColumns(Writer, &Writer->Level->Tables[Table], Walk);
    Release(BitsInUse);
}

// Each key is written as its difference from the one before, which within a run is 1.
static void WriteBuiltInTable(binary_writer *Writer, table_id Table) {
    buffer *Out = Writer->Out;
    row_walk Walk = BeginWalk(&Writer->Level->Tables[Table].Rows);
    size_t Start = OpenBinarySection(Out, SECTION_ROWS);
    AppendBlob(Out, LayoutOf(Writer->Level, Table)->TableName);
    AppendVarint(Out, CountRows(Writer->Level, Table));
    u64 Previous = 0;
    for (row_run Run; NextRun(&Walk, &Run); Previous = Run.FirstKey + Run.Count - 1) {
        AppendVarint(Out, Run.FirstKey - Previous);
        memset(ReserveBytes(Out, Run.Count), 1, Run.Count - 1);
        Out->Size += Run.Count - 1;
    }
    CloseBinarySection(Out, Start);
    WriteColumns(Writer, Table, &Walk);
    EndWalk(&Walk);
}

// A run is its first key, as a difference from the key before, and the number of keys that follow that one.
static void AppendKeyRuns(buffer *Out, row_walk *Walk, b32 JoinsKeys) {
    u64 Previous = 0;
    row_run Run;
    for (b32 HasRun = NextRun(Walk, &Run); HasRun;) {
        u64 First = Run.FirstKey, Last = First + Run.Count - 1;
        while ((HasRun = NextRun(Walk, &Run)) && Run.FirstKey == Last + 1)
            Last += Run.Count;
        for (; First <= Last; First = Previous + 1) {
            AppendVarint(Out, First - Previous);
            Previous = JoinsKeys ? Last : First;
            AppendVarint(Out, Previous - First);
        }
    }
}

// The section needs a byte for each row. A core column gives it that, and without one the keys must.
static void WriteFurtherTable(binary_writer *Writer, table_id Table) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Table);
    buffer *Out = Writer->Out, Keys = {0};
    row_walk Walk = BeginWalk(&Writer->Level->Tables[Table].Rows);
    AppendKeyRuns(&Keys, &Walk, Layout->CoreCount > 0);
    size_t Start = OpenBinarySection(Out, SECTION_TABLE);
    AppendBlob(Out, Layout->TableName);
    AppendVarint(Out, Layout->KeyKind);
    AppendVarint(Out, CountRows(Writer->Level, Table));
    AppendBlob(Out, BufferText(&Keys));
    WriteColumns(Writer, Table, &Walk);
    CloseBinarySection(Out, Start);
    EndWalk(&Walk);
    FreeBuffer(&Keys);
}

// TableNumbers has each table's place in the file.
static void WriteBinaryNotes(binary_writer *Writer, const u32 *TableNumbers) {
    buffer *Out = Writer->Out;
    size_t Start = OpenBinarySection(Out, SECTION_NOTES);
    AppendVarint(Out, Writer->Level->Notes.Count);
    ForEach(const note, Note, &Writer->Level->Notes) {
        AppendVarint(Out, Note->Kind);
        AppendVarint(Out, TableNumbers[Note->Table]);
        AppendBlob(Out, Note->Member);
        AppendVarint(Out, Note->Key);
        AppendBlob(Out, Note->Text);
    }
    CloseBinarySection(Out, Start);
}

// Returns the oldest version that has all that was written.
static u32 WriteBinarySections(binary_writer *Writer) {
    const level *Level = Writer->Level;
    u32 *TableNumbers = Allocate(u32, Level->TableCount), Written = 0;
    keyed_array Tables = ListTablesInOrder(Level);
    ForEach(const keyed_value, Listed, &Tables) {
        table_id Table = Listed->Value;
        // The one row of a single table may have unsaved values although the table is not in use.
        if (!IsTableInUse(Level, Table) && (Writer->Purpose == Binary_File || !CountRows(Level, Table)))
            continue;
        TableNumbers[Table] = Written++;
        (Table < BUILT_IN_TABLE_COUNT ? WriteBuiltInTable : WriteFurtherTable)(Writer, Table);
    }
    WriteBinaryNotes(Writer, TableNumbers);
    Release(TableNumbers);
    FreeItems(&Tables);
    return Written > BUILT_IN_TABLE_COUNT ? BINARY_VERSION : Writer->Columns.Version;
}

void WriteBinaryLevel(const level *Level, binary_purpose Purpose, buffer *Out) {
    binary_writer Writer = {Level,
                            Purpose,
                            Out,
                            .Start = Out->Size,
                            .UsualSize = EstimateFileSize(Level, USUAL_CELL_ROW_BYTES, USUAL_ID_ROW_BYTES),
                            .Columns = {Level, Out, .Version = OLDEST_BINARY_VERSION},
                            .Notes = IndexNotesByTable(Level)};
    ReserveBytes(Out, Writer.UsualSize);
    AppendByte(Out, 0); // The version and the size are filled in below.
    AppendText(Out, Literal(BINARY_MAGIC));
    AppendLittleEndian(Out, 0, 4);
    u32 Version = WriteBinarySections(&Writer);
    Out->Data[Writer.Start] = (char)Version;
    PatchLittleEndian32(Out, Writer.Start + BINARY_HEADER_SIZE - 4, (u32)(Out->Size + 4 - Writer.Start));
    AppendLittleEndian(Out, Crc32(TextFrom(BufferText(Out), Writer.Start)), 4);
    FreeColumnWriter(&Writer.Columns);
    FreeNoteIndex(&Writer.Notes);
}
