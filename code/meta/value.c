#include "meta/value.h"

value_items ItemsOf(const value_pool *Pool, const value_type *Type, const u8 *Value) {
    if (Type->Shape != Shape_List)
        return (value_items){Value, Type->Length, Type->ItemSize};
    list_handle Handle;
    memcpy(&Handle, Value, sizeof(Handle));
    const u8 *First = Handle.Count ? (const u8 *)Pool->Bytes.Data + Handle.At : Value;
    return (value_items){First, Handle.Count, Type->ItemSize};
}

b32 ValuesMatchAcross(const value_type *Type, const value_pool *PoolA, const u8 *A, const value_pool *PoolB,
                      const u8 *B) {
    item_matcher *Match = Type->Item->Match;
    if (Type->Shape == Shape_One)
        return Match ? Match(Type, PoolA, A, PoolB, B) : BytesMatch(A, B, Type->ItemSize);
    value_items InA = ItemsOf(PoolA, Type, A), InB = ItemsOf(PoolB, Type, B);
    if (InA.Count != InB.Count)
        return false;
    if (!Match)
        return memcmp(InA.First, InB.First, (size_t)InA.Count * InA.Size) == 0;
    u32 Index = 0;
    while (Index < InA.Count && Match(Type, PoolA, ItemAt(InA, Index), PoolB, ItemAt(InB, Index)))
        Index++;
    return Index == InA.Count;
}
