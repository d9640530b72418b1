#include "format/text/lacked_tables.h"

#include "format/table_use.h"
#include "format/text/header.h"
#include "format/text/text.h"

static b32 IsFreeTableName(const schema *Schema, text Name) {
    b32 IsFree = IsIdentifier(Name) && IsUpper(Name.Data[0]) && Name.Data[Name.Size - 1] != '_';
    for (size_t At = 0; At < Name.Size; At++)
        IsFree &= !IsLower(Name.Data[At]);
    return IsFree && !FindTable(Schema, Name, &(table_id){0}) && !NamesMatch(Name, Literal("FORMAT"));
}

// Makes room for as many lacked tables again as the level has, and one more.
static void GrowTables(level *Level, u32 LackedCount) {
    u32 Count = Level->TableCount, Room = Count + LackedCount + 1;
    schema *Schema = memcpy(PushArray(&Level->Arena, schema, 1), Level->Schema, sizeof(schema));
    Schema->Tables =
        memcpy(PushArray(&Level->Arena, struct_layout, Room), Schema->Tables, Count * sizeof(struct_layout));
    level_table *Tables = memcpy(Allocate(level_table, Room), Level->Tables, Count * sizeof(level_table));
    Release(Level->Tables);
    Level->Tables = Tables;
    Level->Schema = Schema;
    for (table_id Table = 0; Table < Count; Table++)
        Tables[Table].Layout = &Schema->Tables[Table];
}

// A lacked table takes its key from the built-in table with that kind. It has no TablePrefix, so that no text
// table with bare keys is taken for one of its own.
b32 AddLackedTable(level *Level, text Name, key_kind Kind, table_id *Table, problem *Problem) {
    u32 LackedCount = 0;
    for (*Table = BUILT_IN_TABLE_COUNT; *Table < Level->TableCount; ++*Table)
        LackedCount += !LayoutOf(Level, *Table)->TablePrefix.Size;
    if (!IsFreeTableName(Level->Schema, Name))
        return Fail(Problem, "'%.*s' is not a usable name for a table", Quoted(Name));
    if (LackedCount == MAX_LACKED_TABLES)
        return Fail(Problem, "%.*s passes the limit of %d unknown tables", Quoted(Name), MAX_LACKED_TABLES);
    if (!(LackedCount & (LackedCount + 1)))
        GrowTables(Level, LackedCount);

    schema *Schema = (schema *)Level->Schema; // The level's own copy.
    const struct_layout *Like = &Schema->Tables[Kind == KeyKind_Cell ? Table_Chunks
                                                : Kind == KeyKind_ID ? Table_Entities
                                                                     : Table_Settings];
    Name = PushText(&Level->Arena, Name);
    Schema->Tables[*Table] = (struct_layout){Name.Data,
                                             "row",
                                             .TableName = Name,
                                             .KeyKind = Kind,
                                             .KeyColumns = Like->KeyColumns,
                                             .KeyType = Like->KeyType,
                                             .MaxRows = Like->MaxRows,
                                             .MaxID = UINT32_MAX,
                                             .MaxNewID = UINT32_MAX,
                                             .Size = sizeof(u64),
                                             .Members = PushArray(&Level->Arena, member, 1),
                                             .Defaults = PushBytes(&Level->Arena, sizeof(u64))};
    Level->Tables[*Table] = (level_table){.Layout = &Schema->Tables[*Table], .Rows.Stride = sizeof(u64)};
    Level->TableCount = ++Schema->TableCount;
    return Kind != KeyKind_Single || AddRow(Level, *Table, SINGLE_KEY, Problem);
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

// The new notes go before the other unknown tables, where a game that has the tables writes them.
void FoldLackedTables(level *Level, const schema *Schema, diagnostics *Diagnostics) {
    if (Level->Schema == Schema)
        return;
    buffer Tables = {0};
    if (!HasErrors(Diagnostics))
        WriteFurtherTables(Level, Schema->TableCount, &Tables);
    for (table_id Table = Schema->TableCount; Table < Level->TableCount; Table++) {
        if (IsTableInUse(Level, Table))
            Report(Diagnostics, Severity_Warning, InFile, UNKNOWN_TABLE_WARNING,
                   Quoted(LayoutOf(Level, Table)->TableName));
        FreeKeptColumns(Level, Table);
        FreeRowStore(&Level->Tables[Table].Rows);
    }
    Level->Schema = Schema;
    Level->TableCount = Schema->TableCount;
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        Level->Tables[Table].Layout = &Schema->Tables[Table];

    note *Earlier = Level->Notes.Items;
    u32 EarlierCount = Level->Notes.Count;
    memset(&Level->Notes, 0, sizeof(Level->Notes));
    AddTableNotes(Level, BufferText(&Tables), Diagnostics);
    for (u32 Index = 0; Index < EarlierCount; Index++)
        if (Earlier[Index].Table < Level->TableCount)
            PushItem(&Level->Notes, Earlier[Index]);
    Release(Earlier);
    FreeBuffer(&Tables);
}

// All unknown tables are read again, as one may be an unknown member of a table that is now known.
void TakeBackKnownTables(level *Level, diagnostics *Diagnostics) {
    b32 KnowsAny = false;
    ForEach(const note, Note, &Level->Notes)
        if (Note->Kind == Note_UnknownTable)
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
