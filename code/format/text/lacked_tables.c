#include "format/text/lacked_tables.h"

#include "format/table_use.h"
#include "format/text/header.h"
#include "format/text/text.h"
#include "level/item_columns.h"
#include "level/layer_names.h"

#define NO_TABLE UINT32_MAX

static b32 IsFreeTableName(const schema *Schema, text Name) {
    b32 IsFree = IsIdentifier(Name) && IsUpper(Name.Data[0]) && Name.Data[Name.Size - 1] != '_';
    for (size_t At = 0; At < Name.Size; At++)
        IsFree &= !IsLower(Name.Data[At]);
    return IsFree && !FindTable(Schema, Name, &(table_id){0}) && !NamesMatch(Name, Literal("FORMAT"));
}

// A lacked table takes its key from the built-in table with that kind. It has no TablePrefix, so that no text
// table with bare keys is taken for one of its own.
static b32 AddLackedTable(level *Level, text Name, key_kind Kind, table_id *Table, problem *Problem) {
    u32 LackedCount = 0;
    for (*Table = 0; *Table < Level->TableCount; ++*Table)
        LackedCount += IsLackedTable(Level, *Table) ? 1 : 0;
    if (!IsFreeTableName(Level->Schema, Name))
        return Fail(Problem, "'%.*s' is not a usable name for a table", Quoted(Name));
    if (LackedCount == MAX_LACKED_TABLES)
        return Fail(Problem, "%.*s passes the limit of %d unknown tables", Quoted(Name), MAX_LACKED_TABLES);

    const struct_layout *Like = LayoutOf(Level, Kind == KeyKind_Cell ? Table_Chunks
                                                : Kind == KeyKind_ID ? Table_Entities
                                                                     : Table_Settings);
    Name = PushText(&Level->Arena, Name);
    AddLevelTable(Level,
                  (struct_layout){Name.Data, "row", .TableName = Name, .KeyKind = Kind,
                                  .KeyColumns = Like->KeyColumns, .KeyType = Like->KeyType,
                                  .MaxRows = Like->MaxRows, .MaxID = UINT32_MAX, .MaxNewID = UINT32_MAX,
                                  .Size = sizeof(u64), .Members = PushArray(&Level->Arena, member, 1),
                                  .Defaults = PushBytes(&Level->Arena, sizeof(u64))});
    return true;
}

b32 RequireTableOfFile(level *Level, text Name, key_kind Kind, table_id *Table, problem *Problem) {
    if (FindTable(Level->Schema, Name, Table))
        return true;
    u32 LayerID;
    const struct_layout *Cells =
        Kind == KeyKind_Cell ? SplitLayerTableName(Level->Schema, Name, &LayerID) : NULL;
    return Cells ? RequireLayerTable(Level, Cells, LayerID, Table, Problem)
                 : AddLackedTable(Level, Name, Kind, Table, Problem);
}

// Adds a note for each block of lines in Tables.
static void AddTableNotes(level *Level, text Tables, diagnostics *Diagnostics) {
    while (Tables.Size) {
        text Lines = {Tables.Data, 0};
        for (text Line = TakeUntil(&Tables, '\n'); Line.Size; Line = TakeUntil(&Tables, '\n'))
            Lines = TextBetween(Lines.Data, Line.Data + Line.Size);
        if (CheckTableText(Level->Schema, Lines) == Header_Unknown)
            AddNote(Level, (note){.Kind = Note_UnknownTable, .Text = Lines});
        else
            Report(Diagnostics, Severity_Error, InFile, "the unknown table %.*s cannot be kept as text",
                   Quoted(FindFirstHeader(Level->Schema, Lines).Name));
    }
}

// The tables of layers move down into the gaps. NewIDs gets each table's table_id, or NO_TABLE.
static void RemoveLackedTables(level *Level, table_id *NewIDs) {
    schema *Schema = (schema *)Level->Schema; // The level's own copy.
    table_id Count = 0;
    FreeMap(&Schema->AddedTables);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        NewIDs[Table] = IsLackedTable(Level, Table) ? NO_TABLE : Count++;
        if (NewIDs[Table] == NO_TABLE) {
            FreeKeptColumns(Level, Table);
            FreeRowStore(&Level->Tables[Table].Rows);
            continue;
        }
        Schema->Tables[Count - 1] = Schema->Tables[Table];
        Level->Tables[Count - 1] = Level->Tables[Table];
        if (Count > FirstLayerTable(Schema))
            IndexAddedTable(Schema, Count - 1);
        ForEach(kept_column, Column, &Level->Tables[Count - 1].Kept)
            Column->Table = Count - 1;
    }
    Level->TableCount = Schema->TableCount = Count;
    if (Count == FirstLayerTable(Schema))
        Level->Schema = Schema->Original;
    for (table_id Table = 0; Table < Count; Table++)
        Level->Tables[Table].Layout = &Level->Schema->Tables[Table];
}

// The new notes go before the other unknown tables, where a game that has the tables writes them.
void FoldLackedTables(level *Level, diagnostics *Diagnostics) {
    u32_array Lacked = {0};
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        if (IsLackedTable(Level, Table))
            PushItem(&Lacked, Table);
        if (IsLackedTable(Level, Table) && IsTableInUse(Level, Table))
            Report(Diagnostics, Severity_Warning, InFile, UNKNOWN_TABLE_WARNING,
                   Quoted(LayoutOf(Level, Table)->TableName));
    }
    if (!Lacked.Count)
        return;
    buffer Tables = {0};
    if (!HasErrors(Diagnostics))
        WriteFurtherTables(Level, &Lacked, &Tables);
    table_id *NewIDs = Allocate(table_id, Level->TableCount);
    RemoveLackedTables(Level, NewIDs);

    note *Earlier = Level->Notes.Items;
    u32 EarlierCount = Level->Notes.Count;
    memset(&Level->Notes, 0, sizeof(Level->Notes));
    AddTableNotes(Level, BufferText(&Tables), Diagnostics);
    for (u32 Index = 0; Index < EarlierCount; Index++) {
        Earlier[Index].Table = NewIDs[Earlier[Index].Table];
        if (Earlier[Index].Table != NO_TABLE)
            PushItem(&Level->Notes, Earlier[Index]);
    }
    Release(Earlier);
    Release(NewIDs);
    FreeItems(&Lacked);
    FreeBuffer(&Tables);
}

// All unknown tables are read again, as one may be an unknown member of a table that is now known.
void TakeBackKnownTables(level *Level, diagnostics *Diagnostics) {
    b32 KnowsAny = false;
    ForEach(const note, Note, &Level->Notes)
        if (Note->Kind == Note_UnknownTable && AddLayerTablesOfText(Level, Note->Text, Diagnostics))
            KnowsAny |= FindFirstHeader(Level->Schema, Note->Text).Kind == Header_Known;
    if (!KnowsAny || HasErrors(Diagnostics))
        return;
    buffer Tables = {0};
    u32 Count = 0;
    ForEach(const note, Note, &Level->Notes)
        if (Note->Kind == Note_UnknownTable)
            AppendFormat(&Tables, "%s%.*s\n", Tables.Size ? "\n" : "", Spread(Note->Text));
        else
            Level->Notes.Items[Count++] = *Note;
    Level->Notes.Count = Count;
    diagnostics AsText = {0};
    ReadMoreTables(Level, BufferText(&Tables), &AsText);
    ForEach(const diagnostic, Item, &AsText.List)
        if (Item->Severity == Severity_Error)
            Report(Diagnostics, Severity_Error, InFile, "in a table that was kept as text: %s",
                   Item->Message);
    FreeDiagnostics(&AsText);
    FreeBuffer(&Tables);
}

const member *FindFrameMember(const schema *Schema, table_id Table, text TableName) {
    ForEachMember(Member, &Schema->Tables[ArtTable(Schema, Art_Frame)])
        if (Table == Table_Settings && NamesMatch(Member->TableName, TableName))
            return Member;
    return NULL;
}

void TakeBackFrameSettings(level *Level, diagnostics *Diagnostics) {
    table_id Frame = ArtTable(Level->Schema, Art_Frame);
    ForEach(kept_column, Column, &Level->Tables[Table_Settings].Kept) {
        const member *Member = FindFrameMember(Level->Schema, Table_Settings, Column->TableName);
        if (!Member)
            continue;
        text Value = GetKeptValue(Level, Column, SINGLE_KEY);
        u8 *To = FindStoredRow(&Level->Tables[Frame].Rows, SINGLE_KEY) + Member->Offset;
        if (Value.Data && !ParseRowText(Level, Frame, SINGLE_KEY, Member, Value, To))
            Report(Diagnostics, Severity_Error, InFile, "%s: %s", Member->TableName.Data,
                   Level->Parser.Problem.Text);
        SetKeptValue(Level, Column, SINGLE_KEY, (text){0});
        ForEach(note, Note, &Level->Notes)
            if (Note->Table == Table_Settings && NamesMatch(Note->Member, Column->Name))
                *Note = (note){Note->Kind, Frame, Member->Name, Note->Key, Note->Text};
    }
}
