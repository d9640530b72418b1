#include "level/edit.h"

#include "level/changes.h"
#include "level/spatial.h"
#include "meta/tokens.h"

static b32 SetMember(level *Level, const edit *Edit, const member *Member, u8 *Row, problem *Problem) {
    if (Member->Role == Role_Key)
        return Fail(Problem, "%s cannot be changed", Member->Name.Data);
    any_value Value;
    memcpy(Value.Bytes, Level->Tables[Edit->Table].Layout->Defaults + Member->Offset,
           ValueSize(&Member->Type));
    if (Edit->After.Data && !ParseValue(&Level->Parser, &Member->Type, Edit->After, Value.Bytes))
        return Fail(Problem, "%s: %s", Member->Name.Data, Level->Parser.Problem.Text);
    if (!CheckLimits(Level, Member, Value.Bytes, Problem))
        return Fail(Problem, "%s: %s", Member->Name.Data, Problem->Text);
    memcpy(Row + Member->Offset, Value.Bytes, ValueSize(&Member->Type));
    return true;
}

static b32 SetKept(level *Level, const edit *Edit, problem *Problem) {
    if (Edit->After.Data && !IsRowText(Edit->After, &Level->Parser.Tokens))
        return Fail(Problem, "%.*s: the value is not one row of text", Quoted(Edit->Member));
    kept_column *Column = KeepColumn(Level, Edit->Table, Edit->Member, (text){0}, Problem);
    if (Column)
        SetKeptValue(Level, Column, Edit->Key, Edit->After);
    return Column != NULL;
}

static void RemoveRow(level_table *Table, u64 Key) {
    RemoveStoredRow(&Table->Rows, Key);
    for (u32 Index = 0; Index < Table->Kept.Count; Index++)
        SetMapped(&Table->Kept.Items[Index].Values, Key, 0);
}

static b32 ChangeRow(level *Level, const edit *Edit, problem *Problem) {
    level_table *Table = &Level->Tables[Edit->Table];
    if (Edit->Kind == Edit_AddRow)
        return AddRow(Level, Edit->Table, Edit->Key, Problem) != NULL;
    u8 *Row = FindStoredRow(&Table->Rows, Edit->Key);
    if (!Row)
        return Fail(Problem, "%s does not exist", NameRow(Level, Edit->Table, Edit->Key).Text);
    if (Edit->Kind == Edit_RemoveRow) {
        if (Edit->Table == Table_Settings)
            return Fail(Problem, "a level's settings cannot be removed");
        RemoveRow(Table, Edit->Key);
        return true;
    }
    const member *Member = FindMember(Table->Layout, Edit->Member);
    return Member ? SetMember(Level, Edit, Member, Row, Problem) : SetKept(Level, Edit, Problem);
}

b32 ApplyEdit(level *Level, const edit *Edit, problem *Problem) {
    u32 ID = Edit->Table == Table_Entities ? (u32)Edit->Key : 0;
    const u8 *Row = FindRow(Level, Edit->Table, Edit->Key);
    NoteChange(Level, Edit->Table, Edit->Key, Row);
    if (Row)
        RemoveFromBounds(Level, Edit->Table, Edit->Key, Row);
    UnindexEntity(Level, ID);
    b32 Changed = ChangeRow(Level, Edit, Problem);
    IndexEntity(Level, ID);
    Row = FindRow(Level, Edit->Table, Edit->Key);
    if (Row)
        AddToBounds(Level, Edit->Table, Edit->Key, Row);
    return Changed;
}

edit InvertEdit(edit Edit) {
    static const edit_kind Opposite[] = {Edit_Set, Edit_RemoveRow, Edit_AddRow};
    return (edit){Opposite[Edit.Kind], Edit.Table, Edit.Key, Edit.Member, Edit.After, Edit.Before};
}

text ReadAddress(const level *Level, table_id Table, u64 Key, text Name, buffer *Scratch) {
    const u8 *Row = FindRow(Level, Table, Key);
    const member *Member = FindMember(Level->Tables[Table].Layout, Name);
    if (!Member) {
        const kept_column *Column = FindKeptColumn(Level, Table, Name);
        return Column ? GetKeptValue(Level, Column, Key) : DefaultValue;
    }
    // Files always hold the core members, so those do not follow a changed default, and neither may undo.
    if (!Row || (Member->Role == Role_Optional && IsDefault(Level, Table, Member, Row)))
        return DefaultValue;
    Scratch->Size = 0;
    AppendValue(Scratch, &Level->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
    return BufferText(Scratch);
}

static void AppendOptional(buffer *List, text Value) {
    AppendVarint(List, Value.Data ? Value.Size + 1 : 0);
    if (Value.Data)
        AppendText(List, Value);
}

static text TakeOptional(byte_reader *List) {
    u64 Size = TakeVarint(List);
    return Size ? TakeBytes(List, Size - 1) : DefaultValue;
}

void AppendEdit(buffer *List, const edit *Edit) {
    AppendByte(List, (char)(Edit->Kind << 4 | Edit->Table));
    AppendLittleEndian(List, Edit->Key, Edit->Table == Table_Chunks ? 8 : 4);
    if (Edit->Kind == Edit_Set) {
        AppendBlob(List, Edit->Member);
        AppendOptional(List, Edit->Before);
        AppendOptional(List, Edit->After);
    }
}

b32 TakeEdit(byte_reader *List, edit *Edit) {
    if (!List->Rest.Size)
        return false;
    u32 Head = (u32)TakeLittleEndian(List, 1);
    List->Failed |= Head >> 4 > Edit_RemoveRow || (Head & 15) >= Table_Count;
    if (List->Failed)
        return false;
    *Edit = (edit){.Kind = (edit_kind)(Head >> 4), .Table = (table_id)(Head & 15)};
    Edit->Key = TakeLittleEndian(List, Edit->Table == Table_Chunks ? 8 : 4);
    if (Edit->Kind == Edit_Set) {
        Edit->Member = TakeBlob(List);
        Edit->Before = TakeOptional(List);
        Edit->After = TakeOptional(List);
    }
    return !List->Failed;
}
