#include "level/item_columns.h"

#include "meta/tokens.h"

static b32 KeepUnknownMembers(level *Level, table_id Table, u64 Key, const member *Member, text Value) {
    problem *Problem = &Level->Parser.Problem;
    unknown_members Found = {0};
    b32 Ok = FindUnknownMembers(&Member->Type, Value, &Found, Problem);
    for (u32 Index = 0; Ok && Index < Found.List.Count; Index++) {
        const unknown_member *Unknown = &Found.List.Items[Index];
        text Name = NameItemColumn(&Found.Arena, Member, Unknown->Path);
        kept_column *Column = KeepColumn(Level, Table, Name, (text){0}, Problem);
        Ok = Column && (IsRowText(Unknown->Value, &Level->Parser.StructTokens) ||
                        Fail(Problem, "%s: the value is not one row of text", Name.Data));
        if (Ok)
            SetKeptValue(Level, Column, Key, Unknown->Value);
    }
    FreeUnknownMembers(&Found);
    return Ok;
}

// What an unsaved member's items lack is dropped, as no file ever held it.
b32 ParseRowTokens(level *Level, table_id Table, u64 Key, const member *Member, const text *Tokens, u32 Count,
                   u8 *To) {
    value_parser *Parser = &Level->Parser;
    if (Member->Type.Kind != Kind_Struct)
        return ParseTokens(Parser, &Member->Type, Tokens, Count, To);
    text Value = TextOfRun((token_run){Tokens, Count});
    Parser->Remarks &= ~(u32)Remark_UnknownMember;
    Parser->SkipsUnknownMembers = true;
    b32 Ok = ParseTokens(Parser, &Member->Type, Tokens, Count, To);
    Parser->SkipsUnknownMembers = false;
    return Ok && (!(Parser->Remarks & Remark_UnknownMember) || !IsSaved(Member) ||
                  KeepUnknownMembers(Level, Table, Key, Member, Value));
}

b32 ParseRowText(level *Level, table_id Table, u64 Key, const member *Member, text Value, u8 *To) {
    if (Member->Type.Kind == Kind_Struct)
        return ParseRowTokens(Level, Table, Key, Member, &Value, Value.Size > 0, To);
    return ParseValue(&Level->Parser, &Member->Type, Value, To);
}

// The name of a member of a nested struct has dots too, so any dot may end the owner's name.
const member *FindItemOwner(const struct_layout *Layout, text Column, text *Path) {
    for (size_t Dot = 1; Dot + 1 < Column.Size; Dot++) {
        const member *Owner = Column.Data[Dot] == '.' ? FindAddressed(Layout, TextBefore(Column, Dot)) : NULL;
        *Path = TextFrom(Column, Dot + 1);
        if (Owner && Owner->Type.Kind == Kind_Struct)
            return Owner;
    }
    return NULL;
}

b32 IsTakenBack(const struct_layout *Layout, text Column) {
    text Path = {0};
    const member *Owner = FindItemOwner(Layout, Column, &Path);
    return Owner && FindItemMember(&Owner->Type, Path);
}

static void TakeBackColumn(level *Level, kept_column *Column, diagnostics *Diagnostics) {
    level_table *Table = &Level->Tables[Column->Table];
    text Path = {0};
    const member *Owner = FindItemOwner(Table->Layout, Column->Name, &Path);
    keyed_array Rows = ListMapInOrder(&Column->Values);
    ForEach(const keyed_value, Listed, &Rows) {
        u8 *Row = FindStoredRow(&Table->Rows, Listed->Key);
        text Kept = GetKeptValue(Level, Column, Listed->Key);
        if (Row && RestoreItemMember(&Level->Parser, &Owner->Type, Path, Kept, Row + Owner->Offset))
            SetKeptValue(Level, Column, Listed->Key, (text){0});
        else if (Row)
            Report(Diagnostics, Severity_Warning, InFile, "%s: %s is kept, but the game cannot use it: %s",
                   NameRow(Level, Column->Table, Listed->Key).Text, Column->Name.Data,
                   Level->Parser.Problem.Text);
    }
    FreeItems(&Rows);
}

// A column may be about the items of a member that is itself taken back, so the shorter names go first.
void TakeBackItemColumns(level *Level, diagnostics *Diagnostics) {
    keyed_array Columns = {0};
    for (level_table *Table = Level->Tables; Table < Level->Tables + Level->TableCount; Table++) {
        Columns.Count = 0;
        for (u32 Index = 0; Index < Table->Kept.Count; Index++)
            if (IsTakenBack(Table->Layout, Table->Kept.Items[Index].Name))
                PushItem(&Columns, (keyed_value){Table->Kept.Items[Index].Name.Size, Index});
        SortByKey(&Columns);
        ForEach(const keyed_value, Listed, &Columns)
            TakeBackColumn(Level, &Table->Kept.Items[Listed->Value], Diagnostics);
    }
    FreeItems(&Columns);
}

static void AppendTokensWithout(buffer *Out, const struct_layout *Struct, token_run Items,
                                const member *Unwanted) {
    for (token_run Members, Value; TakeStructItem(&Items, &Members); AppendText(Out, Literal("} "))) {
        AppendText(Out, Literal("{ "));
        for (text Name; TakeStructMember(&Members, &Name, &Value);) {
            const member *Member = FindMember(Struct, Name);
            if (!Member || Member == Unwanted)
                continue;
            AppendFormat(Out, "%s: ", Member->Name.Data);
            if (Member->Type.Struct)
                AppendTokensWithout(Out, Member->Type.Struct, Value, Unwanted);
            else
                AppendFormat(Out, "%.*s ", Spread(TextOfRun(Value)));
        }
    }
}

void AppendItemsWithout(buffer *Out, const value_type *Type, text Items, const member *Unwanted) {
    text_array Tokens = {0};
    SplitStructTokens(Items, &Tokens, &(problem){""});
    AppendTokensWithout(Out, Type->Struct, (token_run){Tokens.Items, Tokens.Count}, Unwanted);
    FreeItems(&Tokens);
}

const member *ResolveItemColumn(level *Level, table_id Table, u64 Key, text Column, text Value,
                                buffer *OwnerValue) {
    text Path = {0};
    const member *Owner = FindItemOwner(LayoutOf(Level, Table), Column, &Path);
    const member *Inner = Owner ? FindItemMember(&Owner->Type, Path) : NULL;
    const u8 *Row = Inner ? FindRow(Level, Table, Key) : NULL;
    const kept_column *Kept = Row ? FindKeptColumn(Level, Table, Column) : NULL;
    if (!Row || (Kept && GetKeptValue(Level, Kept, Key).Data))
        return NULL;
    const value_type *Type = &Owner->Type;
    buffer Present = {0};
    AppendValue(&Present, &Level->Pool, Type, Row + Owner->Offset, Enums_AsNames);
    AppendItemsWithout(OwnerValue, Type, BufferText(&Present), Inner);
    Present.Size = 0;
    u8 *Bytes = ReserveValue(&Present, Type);
    b32 Fits = ParseValue(&Level->Parser, Type, BufferText(OwnerValue), Bytes) &&
               (!Value.Data || RestoreItemMember(&Level->Parser, Type, Path, Value, Bytes));
    OwnerValue->Size = 0;
    if (Fits)
        AppendValue(OwnerValue, &Level->Pool, Type, Bytes, Enums_AsNames);
    FreeBuffer(&Present);
    return Fits ? Owner : NULL;
}

// The index that a new item had before, or UINT32_MAX for one that was inserted.
static u32 FormerIndexOf(u32 Index, item_shuffle Shuffle, u32 OldCount, u32 NewCount) {
    if (Shuffle.IsMove) {
        u32 AmongOthers = Index - (Index > Shuffle.To);
        return Index == Shuffle.To ? Shuffle.Index : AmongOthers + (AmongOthers >= Shuffle.Index);
    }
    if (Index < Shuffle.Index)
        return Index;
    if (Index - Shuffle.Index + OldCount >= NewCount + Shuffle.Removed)
        return Index + OldCount - NewCount;
    return Index - Shuffle.Index < Shuffle.Removed ? Index : UINT32_MAX;
}

b32 AppendShuffledItems(buffer *Out, text Kept, item_shuffle Shuffle, u32 OldCount, u32 NewCount) {
    text_array Tokens = {0}, Items = {0};
    b32 IsWellFormed = SplitStructTokens(Kept, &Tokens, &(problem){""}), HasAny = false;
    token_run Rest = {Tokens.Items, Tokens.Count};
    for (token_run Members; IsWellFormed && TakeStructItem(&Rest, &Members);)
        PushItem(&Items, TextOfRun(Members));
    IsWellFormed = IsWellFormed && !Rest.Count;
    for (u32 Index = 0; IsWellFormed && Index < NewCount; Index++) {
        u32 Former = FormerIndexOf(Index, Shuffle, OldCount, NewCount);
        text Members = Former < Items.Count ? Items.Items[Former] : Literal("");
        AppendFormat(Out, "%s{ %.*s%s}", Index ? " " : "", Spread(Members), Members.Size ? " " : "");
        HasAny |= Members.Size > 0;
    }
    if (!IsWellFormed)
        AppendText(Out, Kept);
    FreeItems(&Tokens);
    FreeItems(&Items);
    return HasAny || !IsWellFormed;
}
