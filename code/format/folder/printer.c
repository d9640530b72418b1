// Prints one file of a folder level.
#include "format/folder/files.h"

#include "format/text/header.h"
#include "format/text/text.h"

b32 GoesWithItsRow(const level *Level, const note *Note) {
    if ((Note->Kind != Note_AboveRow && Note->Kind != Note_AfterRow) || !HasRowFiles(Level, Note->Table))
        return false;
    const struct_layout *Layout = LayoutOf(Level, Note->Table);
    if (!IsValidKey(Layout, Note->Key) ||
        (Layout->KeyKind == KeyKind_ID && !FindRow(Level, Note->Table, Note->Key)))
        return false;
    if (!Note->Member.Size)
        return Layout->KeyKind != KeyKind_Single;
    const member *Member = FindAddressed(Layout, Note->Member);
    return Member ? Member->Role == Role_Optional && NamesMatch(Note->Member, Member->Name)
                  : FindKeptColumn(Level, Note->Table, Note->Member) != NULL;
}

// A loose note goes in level.notes.
static b32 IsLooseNote(const level *Level, const note *Note) {
    return !GoesWithItsRow(Level, Note) && !LeftOutFileOf(Note).Size;
}

folder_printer BeginPrinting(const level *Level) {
    folder_printer Printer = {Level, BeginNoteIndex(Level), BeginNoteIndex(Level), 0};
    for (u32 Index = Level->Notes.Count; Index-- > 0;) {
        const note *Note = &Level->Notes.Items[Index];
        Printer.LooseNoteCount += IsLooseNote(Level, Note) ? 1 : 0;
        if (!GoesWithItsRow(Level, Note))
            continue;
        IndexNote(&Printer.ByValue, PlaceOfValue(Note->Table, Note->Member, Note->Key), Index);
        IndexNote(&Printer.ByRow, PlaceOfValue(Note->Table, Literal(""), Note->Key), Index);
    }
    return Printer;
}

void EndPrinting(folder_printer *Printer) {
    FreeNoteIndex(&Printer->ByValue);
    FreeNoteIndex(&Printer->ByRow);
}

typedef struct {
    const folder_printer *Printer;
    table_id Table;
    key_kind KeyKind;
    u64 Key;
    const u8 *Row; // Null for an empty cell.
    u32 LayerID;   // 0 unless it is a layer's cell.
    u32 FirstNote;
    const note *Trailing; // The comment at the end of the line that is being written.
    buffer *Out;
} row_printer;

// Writes the comments above a line, and returns whether the line has any.
static b32 PrintCommentsAbove(row_printer *Row, text Member) {
    const note *Last = NULL;
    const note_index *Index = &Row->Printer->ByValue;
    u32 First = Row->FirstNote ? FirstNoteAt(Index, PlaceOfValue(Row->Table, Member, Row->Key)) : 0;
    for (u32 Next = First; Next; Next = Index->NextNote[Next - 1]) {
        if (Last)
            AppendFormat(Row->Out, "%.*s\n", Spread(Last->Text));
        Last = &Row->Printer->Level->Notes.Items[Next - 1];
    }
    Row->Trailing = Last && Last->Kind == Note_AfterRow ? Last : NULL;
    if (Last && !Row->Trailing)
        AppendFormat(Row->Out, "%.*s\n", Spread(Last->Text));
    return Last != NULL;
}

static void BeginFolderLine(const row_printer *Row, text Name) {
    if (Row->LayerID) {
        AppendUnsigned(Row->Out, Row->LayerID);
        AppendText(Row->Out, Literal(": "));
    }
    AppendRowKey(Row->Out, Row->KeyKind, Row->Key);
    if (Name.Size && Row->KeyKind != KeyKind_Single)
        AppendByte(Row->Out, ' ');
    AppendText(Row->Out, Name);
}

static void PrintMemberValue(const row_printer *Row, const member *Member) {
    const value_pool *Pool = &Row->Printer->Level->Pool;
    if (ItemsOf(Pool, &Member->Type, Row->Row + Member->Offset).Count)
        AppendByte(Row->Out, ' ');
    AppendValue(Row->Out, Pool, &Member->Type, Row->Row + Member->Offset, Enums_AsNames);
}

// A blank line follows each line, except between the lines of one chunk.
static void EndFolderLine(row_printer *Row) {
    if (Row->Trailing)
        AppendFormat(Row->Out, " %.*s", Spread(Row->Trailing->Text));
    Row->Trailing = NULL;
    AppendText(Row->Out, Row->KeyKind == KeyKind_Cell ? Literal("\n") : Literal("\n\n"));
}

static void PrintMemberLine(row_printer *Row, const member *Member) {
    b32 IsCore = Member->Role == Role_Core;
    b32 HasComments = !IsCore && PrintCommentsAbove(Row, Member->Name);
    b32 HasValue = Row->Row && (IsCore || !IsDefault(Row->Printer->Level, Row->Table, Member, Row->Row));
    if (!HasValue && !HasComments && Row->KeyKind == KeyKind_Cell)
        return;
    BeginFolderLine(Row, Member->Name);
    if (HasValue) {
        AppendText(Row->Out, Literal(" ="));
        PrintMemberValue(Row, Member);
    }
    EndFolderLine(Row);
}

static void PrintKeptLine(row_printer *Row, const kept_column *Column) {
    text Value = GetKeptValue(Row->Printer->Level, Column, Row->Key);
    if (!PrintCommentsAbove(Row, Column->Name) && !Value.Data)
        return;
    BeginFolderLine(Row, Column->Name);
    if (Value.Data)
        AppendFormat(Row->Out, " =%s%.*s", Value.Size ? " " : "", Spread(Value));
    EndFolderLine(Row);
}

// Prints a line for each kept column in which the row has a value or a comment.
static void PrintKeptLines(row_printer *Row) {
    const level *Level = Row->Printer->Level;
    const kept_column *First = Level->Tables[Row->Table].Kept.Items;
    keyed_array Columns = {0};
    ListKeptColumns(Level, Row->Table, Row->Key, &Columns);
    for (u32 Next = Row->FirstNote; Next; Next = Row->Printer->ByRow.NextNote[Next - 1]) {
        const kept_column *Column = FindKeptColumn(Level, Row->Table, Level->Notes.Items[Next - 1].Member);
        if (Column)
            PushItem(&Columns, (keyed_value){(u64)(Column - First), 1});
    }
    SortByKey(&Columns);
    for (u32 Index = 0; Index < Columns.Count; Index++)
        if ((!Index || Columns.Items[Index].Key != Columns.Items[Index - 1].Key) &&
            First[Columns.Items[Index].Key].TableName.Size)
            PrintKeptLine(Row, &First[Columns.Items[Index].Key]);
    FreeItems(&Columns);
}

// For an empty cell or a row with an ID it is just the key, which carries the row's comments.
static void PrintFirstLine(row_printer *Row) {
    const level *Level = Row->Printer->Level;
    const struct_layout *Layout = LayoutOf(Level, Row->Table);
    b32 HasValue = Row->Row && Row->KeyKind == KeyKind_Cell;
    BeginFolderLine(Row, HasValue ? Literal("=") : Literal(""));
    for (u32 Index = 0; HasValue && Index < Layout->CoreCount; Index++)
        PrintMemberValue(Row, Layout->Core[Index]);
    const kept_column *Type =
        HasValue && !Layout->CoreCount ? FindKeptColumn(Level, Row->Table, Literal(LACKED_GRID_TYPE)) : NULL;
    if (Type && GetKeptValue(Level, Type, Row->Key).Size)
        AppendFormat(Row->Out, " %.*s", Spread(GetKeptValue(Level, Type, Row->Key)));
    EndFolderLine(Row);
}

static void PrintRowLines(const folder_printer *Printer, table_id Table, u64 Key, buffer *Out) {
    const struct_layout *Layout = LayoutOf(Printer->Level, Table);
    row_printer Row = {
        Printer,   Table, Layout->KeyKind, Key, FindRow(Printer->Level, Table, Key), LayerIDOfTable(Layout),
        .Out = Out};
    Row.FirstNote = FirstNoteAt(&Printer->ByRow, PlaceOfValue(Table, Literal(""), Key));
    if (Row.KeyKind != KeyKind_Single)
        PrintCommentsAbove(&Row, Literal(""));
    if (Row.KeyKind == KeyKind_ID && Layout->Type) {
        const member *const Core[] = {Layout->Type, Layout->Pos, Layout->Dim};
        for (u32 Index = 0; Index < ArrayCount(Core); Index++)
            if (Core[Index])
                PrintMemberLine(&Row, Core[Index]);
    } else if (Row.KeyKind != KeyKind_Single) {
        PrintFirstLine(&Row);
    }
    ForEachMember(Member, Layout)
        if (Member->Role == Role_Optional && IsSaved(Member))
            PrintMemberLine(&Row, Member);
    PrintKeptLines(&Row);
    if (Row.KeyKind == KeyKind_Cell)
        AppendByte(Out, '\n');
}

static void AppendColumnComments(const level *Level, const note_index *ByTable, const kept_column *Column,
                                 b32 AboveHeader, buffer *Out) {
    for (u32 Next = FirstNoteAt(ByTable, PlaceOfTable(Column->Table, Column->Name)); Next;
         Next = ByTable->NextNote[Next - 1]) {
        const note *Note = &Level->Notes.Items[Next - 1];
        if (!IsLooseNote(Level, Note) || (Note->Kind == Note_AboveHeader) != AboveHeader)
            continue;
        if (Note->Kind != Note_StrayRow)
            AppendNonHeaderLine(Out, Level->Schema, Note->Text);
        else if (LayoutOf(Level, Note->Table)->KeyKind == KeyKind_Cell)
            AppendFormat(Out, "%d %d %.*s\n", CellOfKey(Note->Key).X, CellOfKey(Note->Key).Y,
                         Spread(Note->Text));
        else
            AppendFormat(Out, "%u %.*s\n", (u32)Note->Key, Spread(Note->Text));
    }
}

// An unknown member's values are with their rows. Its header in level.notes keeps its table name and order.
static void AddColumnHeader(const level *Level, const note_index *ByTable, const kept_column *Column,
                            level *NotesOnly) {
    buffer Text = {0};
    AppendColumnComments(Level, ByTable, Column, true, &Text);
    size_t Start = Text.Size;
    AppendFormat(&Text, "//%s", Column->TableName.Data);
    AppendKeyColumns(&Text, Level->Schema, Column->Table);
    AppendFormat(&Text, " %s\n", Column->Name.Data);
    size_t HeaderSize = Text.Size - Start;
    AppendColumnComments(Level, ByTable, Column, false, &Text);
    if (Column->Values.Count || Text.Size > HeaderSize)
        AddNote(NotesOnly,
                (note){.Kind = Note_UnknownTable, .Text = TextBefore(BufferText(&Text), Text.Size - 1)});
    FreeBuffer(&Text);
}

static void PrintNotesFile(const level *Level, buffer *Out) {
    level *NotesOnly = NewLevel(Level->Schema);
    note_index ByTable = IndexNotesByTable(Level);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        KeepTypeOfLackedGrid(NotesOnly, Table);
        ForEach(const kept_column, Column, &Level->Tables[Table].Kept)
            if (HasRowFiles(Level, Table) && Column->TableName.Size)
                AddColumnHeader(Level, &ByTable, Column, NotesOnly);
    }
    FreeNoteIndex(&ByTable);
    buffer Line = {0};
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        note Note = Level->Notes.Items[Index];
        if (!IsLooseNote(Level, &Note))
            continue;
        // The row has since been created, and must not take this value when the level is read again.
        if (Note.Kind == Note_StrayRow && FindRow(Level, Note.Table, Note.Key)) {
            Line.Size = 0;
            AppendFormat(&Line, "/// %s: %.*s", NameRow(Level, Note.Table, Note.Key).Text, Spread(Note.Text));
            Note = (note){Note_TableEnd, Note.Table, Note.Member, 0, BufferText(&Line)};
        }
        AddNote(NotesOnly, Note);
    }
    // What is written is a view of the level, with those notes and without the rows that have files.
    level View = *Level;
    View.Notes = NotesOnly->Notes;
    View.Tables = PushArray(&NotesOnly->Arena, level_table, Level->TableCount);
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        View.Tables[Table] = (HasRowFiles(Level, Table) ? NotesOnly : Level)->Tables[Table];
    WriteTextLevel(&View, Enums_AsNames, Out);
    FreeBuffer(&Line);
    FreeLevel(NotesOnly);
}

void PrintFolderFile(const folder_printer *Printer, folder_file File, buffer *Out) {
    table_id Table = TableOfFile(File);
    Out->Size = 0;
    if (File == MARKER_FILE) {
        AppendFormat(Out, FOLDER_MARK "%u\n",
                     HasLayerRows(Printer->Level) ? FOLDER_VERSION : TextVersionOf(Printer->Level));
    } else if (File == NOTES_FILE) {
        PrintNotesFile(Printer->Level, Out);
    } else {
        b32 IsRegion = LayoutOf(Printer->Level, Table)->KeyKind == KeyKind_Cell;
        cell First = CellOfKey(KeyOfFile(File));
        if (!IsRegion)
            PrintRowLines(Printer, Table, KeyOfFile(File), Out);
        for (s32 Index = 0; IsRegion && Index < REGION_SIDE * REGION_SIDE; Index++) {
            cell Cell = {First.X + Index % REGION_SIDE, First.Y + Index / REGION_SIDE};
            PrintRowLines(Printer, Table, KeyOfCell(Cell), Out);
        }
        AppendText(Out, Literal(END_LINE "\n"));
    }
}

b32 HasContentFor(const folder_printer *Printer, folder_file File) {
    if (!HasRowFiles(Printer->Level, TableOfFile(File)) ||
        KeyKindOfFile(File) != LayoutOf(Printer->Level, TableOfFile(File))->KeyKind)
        return false;
    if (KeyKindOfFile(File) == KeyKind_ID)
        return FindRow(Printer->Level, TableOfFile(File), KeyOfFile(File)) != NULL;
    if (File == NOTES_FILE) {
        for (table_id Table = BUILT_IN_TABLE_COUNT; Table < Printer->Level->TableCount; Table++)
            if (!HasRowFiles(Printer->Level, Table) && IsTableInUse(Printer->Level, Table))
                return true;
        return Printer->LooseNoteCount > 0;
    }
    level *Empty = NewLevel(Printer->Level->Schema);
    folder_printer OfEmpty = BeginPrinting(Empty);
    buffer Ours = {0}, Blank = {0};
    PrintFolderFile(Printer, File, &Ours);
    PrintFolderFile(&OfEmpty, File, &Blank);
    b32 Differs = !TextsMatch(BufferText(&Ours), BufferText(&Blank));
    FreeBuffers(&Ours, &Blank);
    EndPrinting(&OfEmpty);
    FreeLevel(Empty);
    return Differs;
}
