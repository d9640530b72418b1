#include "level/value_lists.h"

value_list ReadValueList(level *Level, table_id Table, key_batch Keys) {
    const member *Value = LayoutOf(Level, Table)->Value;
    value_list List = {.Count = 0};
    for (batch_walk Rows = BeginBatchWalk(&Level->Tables[Table].Rows, Keys); NextInBatch(&Rows);)
        List.Items[List.Count++] = (u32)LoadBits(Rows.Row + Value->Offset, Value->Type.ItemSize);
    return List;
}

b32 ParseValueList(level *Level, table_id Table, text Text, u32 Count, value_list *List, problem *Problem) {
    const member *Value = LayoutOf(Level, Table)->Value;
    List->Count = 0;
    if (!Text.Data)
        List->Items[List->Count++] = 0;
    text Word = TakeWord(&Text);
    for (; Word.Size && List->Count < Count; Word = TakeWord(&Text)) {
        u8 Item[sizeof(u64)];
        if (!Value->Type.Item->Parse(&Level->Parser, &Value->Type, &Word, Item))
            return Fail(Problem, "%s: %s", Value->Name.Data, Level->Parser.Problem.Text);
        List->Items[List->Count++] = (u32)LoadBits(Item, Value->Type.ItemSize);
    }
    if (Word.Size || (List->Count != 1 && List->Count != Count))
        return Fail(Problem, "%s: give one value, or one for each cell", Value->Name.Data);
    while (List->Count < Count)
        List->Items[List->Count++] = List->Items[0];
    return true;
}

text PrintValueList(buffer *Out, const struct_layout *Layout, const value_list *List) {
    u32 Alike = 1;
    while (Alike < List->Count && List->Items[Alike] == List->Items[0])
        Alike++;
    Out->Size = 0;
    for (u32 Index = 0; Index < (Alike == List->Count ? 1 : List->Count); Index++) {
        if (Index)
            AppendByte(Out, ' ');
        if (Layout->Value->Type.Kind == Kind_Tile)
            AppendTile(Out, List->Items[Index]);
        else
            AppendUnsigned(Out, List->Items[Index]);
    }
    return BufferText(Out);
}
