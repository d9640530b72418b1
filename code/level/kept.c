#include "level/kept.h"

#include "level/level.h"
#include "meta/tokens.h"

b32 IsValueColumnName(const struct_layout *Layout, text Name) {
    for (text Keys = TextOf(Layout->KeyColumns); Keys.Size;)
        if (NamesMatch(TakeWord(&Keys), Name))
            return false;
    return IsOneWord(Name);
}

u64 HashName(text Name) {
    u64 Hash = Name.Size > 0;
    for (size_t At = 0; At < Name.Size; At++)
        if (Name.Data[At] != '_')
            Hash = MixBits(Hash + (u8)ToLower(Name.Data[At]));
    return Hash;
}

kept_column *FindKeptColumn(const level *Level, table_id Table, text Name) {
    const level_table *Rows = &Level->Tables[Table];
    u32 Number = Rows->Kept.Count ? GetMapped(&Rows->KeptByName, HashName(Name)) : 0;
    return Number ? &Rows->Kept.Items[Number - 1] : NULL;
}

// Whether a text table of this name would read back as a kept column of the table. Own is the unsaved member
// of the column's name, or null. Its text table may be used.
static b32 IsNameForKeptTable(const schema *Schema, table_id Table, text Name, const member *Own) {
    table_id Found;
    const member *Member;
    text Prefix = Schema->Tables[Table].TableName;
    if (FindTextTable(Schema, Name, &Found, &Member))
        return Own && Member == Own;
    b32 HasRightPrefix =
        Table < BUILT_IN_TABLE_COUNT
            ? !FindTableByPrefix(Schema, Name, &Found)
            : StartsWith(Name, Prefix) && StartsWith(TextFrom(Name, Prefix.Size), Literal("_"));
    return HasRightPrefix && IsUpper(Name.Data[0]) && !NamesMatch(Name, Literal("FORMAT"));
}

static text NameKeptTable(level *Level, table_id Table, text Name, text Wanted) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    const member *Own = FindMember(Layout, Name);
    buffer Snake = {0};
    AppendUpperSnake(&Snake, Wanted.Size ? Wanted : Own ? Own->TableName : Name);
    text Result = PushText(&Level->Arena, BufferText(&Snake));
    while (!IsNameForKeptTable(Level->Schema, Table, Result, Own))
        Result = TextOf(PushFormat(&Level->Arena, "%s_%s", Layout->TableName.Data, Result.Data));
    FreeBuffer(&Snake);
    return Result;
}

kept_column *KeepColumn(level *Level, table_id Table, text Name, text TableName, problem *Problem) {
    level_table *Rows = &Level->Tables[Table];
    kept_column *Column = FindKeptColumn(Level, Table, Name);
    if (Column)
        return Column;
    if (!IsValueColumnName(Rows->Layout, Name)) {
        SetProblem(Problem, "'%.*s' is not a usable name for a column", Quoted(Name));
        return NULL;
    }
    if (Rows->Kept.Count == MAX_KEPT_COLUMNS) {
        SetProblem(Problem, "%.*s passes the limit of %d unknown columns", Quoted(Name), MAX_KEPT_COLUMNS);
        return NULL;
    }
    TableName = NameKeptTable(Level, Table, Name, TableName);
    Name = PushText(&Level->Arena, Name);
    PushItem(&Rows->Kept, (kept_column){Name, TableName, Table, HashName(Name), {0}});
    SetMapped(&Rows->KeptByName, HashName(Name), Rows->Kept.Count);
    return LastItem(&Rows->Kept);
}

void SwapKeptColumns(level *Level, kept_column *A, kept_column *B) {
    level_table *Rows = &Level->Tables[A->Table];
    kept_column First = *A;
    *A = *B;
    *B = First;
    SetMapped(&Rows->KeptByName, A->NameHash, (u32)(A - Rows->Kept.Items) + 1);
    SetMapped(&Rows->KeptByName, B->NameHash, (u32)(B - Rows->Kept.Items) + 1);
}

void FreeKeptColumns(level *Level, table_id Table) {
    level_table *Rows = &Level->Tables[Table];
    ForEach(kept_column, Column, &Rows->Kept)
        FreeMap(&Column->Values);
    FreeItems(&Rows->Kept);
    FreeMap(&Rows->KeptByName);
    FreeMap(&Rows->LastKeptValue);
}

const char *HintAtUnsaved(const level *Level, table_id Table, text Name) {
    return FindMember(Level->Tables[Table].Layout, Name) ? UNSAVED_HINT : "";
}

text GetKeptValue(const level *Level, const kept_column *Column, u64 Key) {
    u32 Number = GetMapped(&Column->Values, Key);
    return Number ? Level->KeptValues.Items[Number - 1].Text : (text){0};
}

void SetKeptValue(level *Level, kept_column *Column, u64 Key, text Value) {
    SetMapped(&Column->Values, Key, 0);
    if (!Value.Data)
        return;
    // The new value links to the newest one that is still in use, which drops replaced ones from the chain.
    kept_walk Walk = BeginKeptWalk(Level, Column->Table, Key);
    u32 Earlier = NextKeptValue(&Walk) ? GetMapped(&Walk.Column->Values, Key) : 0;
    PushItem(&Level->KeptValues, (kept_value){PushText(&Level->Arena, Value), Column->NameHash, Earlier});
    SetMapped(&Column->Values, Key, Level->KeptValues.Count);
    SetMapped(&Level->Tables[Column->Table].LastKeptValue, Key, Level->KeptValues.Count);
}

void ClearKeptValues(level *Level, table_id Table, u64 Key) {
    level_table *Rows = &Level->Tables[Table];
    for (kept_walk Walk = BeginKeptWalk(Level, Table, Key); NextKeptValue(&Walk);)
        SetMapped(&Rows->Kept.Items[Walk.Column - Rows->Kept.Items].Values, Key, 0);
    SetMapped(&Rows->LastKeptValue, Key, 0);
}

kept_walk BeginKeptWalk(const level *Level, table_id Table, u64 Key) {
    return (kept_walk){Level, Table, Key, .Next = GetMapped(&Level->Tables[Table].LastKeptValue, Key)};
}

b32 NextKeptValue(kept_walk *Walk) {
    const level_table *Rows = &Walk->Level->Tables[Walk->Table];
    while (Walk->Next) {
        u32 Number = Walk->Next;
        const kept_value *Value = &Walk->Level->KeptValues.Items[Number - 1];
        Walk->Next = Value->Earlier;
        Walk->Column = &Rows->Kept.Items[GetMapped(&Rows->KeptByName, Value->NameHash) - 1];
        Walk->Value = Value->Text;
        if (GetMapped(&Walk->Column->Values, Walk->Key) == Number)
            return true;
    }
    return false;
}

void ListKeptColumns(const level *Level, table_id Table, u64 Key, keyed_array *Columns) {
    Columns->Count = 0;
    for (kept_walk Walk = BeginKeptWalk(Level, Table, Key); NextKeptValue(&Walk);)
        PushItem(Columns, (keyed_value){(u64)(Walk.Column - Level->Tables[Table].Kept.Items), 1});
    SortByKey(Columns);
}

void AddNote(level *Level, note Note) {
    Note.Member = PushText(&Level->Arena, Note.Member);
    Note.Text = PushText(&Level->Arena, Note.Text);
    PushItem(&Level->Notes, Note);
}

u64 HashUnknown(const level *Level) {
    u64 Sum = 0;
    ForEach(const unknown_entry, Entry, &Level->Pool.Unknown)
        if (Entry->Spelling.Count)
            Sum += HashText(0, LoadString(&Level->Pool, (const u8 *)&Entry->Spelling));
    for (u32 Table = 0; Table < Level->TableCount; Table++)
        ForEach(const kept_column, Column, &Level->Tables[Table].Kept)
            if (Column->Values.Count && !IsReservedColumn(Column->Name))
                Sum += HashText(Table + 1, Column->Name);
    return Sum;
}
