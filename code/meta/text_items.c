// Strings in the pool, and char arrays in place.
#include "meta/item_types.h"
#include "meta/tokens.h"

static b32 StoreChars(value_parser *Parser, const value_type *Type, text String, u8 *To) {
    u32 Room = Type->ItemSize - (Parser->FillsChars ? 0 : 1);
    if (String.Size > Room)
        return Fail(&Parser->Problem, "'%.*s' has %zu byte%s, but a char[%u] holds at most %u",
                    Quoted(String), String.Size, Plural(String.Size), Type->ItemSize, Room);
    memset(To, 0, Type->ItemSize);
    if (String.Size)
        memcpy(To, String.Data, String.Size);
    return true;
}

b32 ParseTextItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    text String = Tokens[0];
    if (FindByte(String, '\\') == String.Size) {
        String = InsideQuotes(String);
    } else if (IsQuoted(String)) {
        Parser->String.Size = 0;
        if (!AppendUnescaped(&Parser->String, String))
            Parser->Remarks |= Remark_BareBackslash;
        String = BufferText(&Parser->String);
    }
    if (Type->Kind == Kind_Chars)
        return StoreChars(Parser, Type, String, To);
    return StoreString(Parser->Pool, String, To) || Fail(&Parser->Problem, POOL_IS_FULL);
}

void PrintTextItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                   enum_spelling Spelling) {
    (void)Spelling;
    AppendQuoted(Out, LoadText(Pool, Type, Item));
}

b32 TextItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A, const value_pool *PoolB,
                   const u8 *B) {
    return TextsMatch(LoadText(PoolA, Type, A), LoadText(PoolB, Type, B));
}
