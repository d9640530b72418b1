// The text of a level_ref is the level's ID, and that of a level_link adds the entity's: "48213 7". A name is
// read as the ID that a level of that name starts with, for defaults and for files that are written by hand.
#include "meta/item_types.h"
#include "meta/tokens.h"
#include "meta/world_rows.h"

static b32 ParseLinkedID(text Token, u32 *ID) {
    integer Number;
    b32 IsID = ParseInteger(Token, &Number, NULL) == Number_Ok && (!Number.IsNegative || !Number.Magnitude) &&
               Number.Magnitude <= UINT32_MAX;
    *ID = IsID ? (u32)Number.Magnitude : 0;
    return IsID;
}

b32 ParseLinkItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    tabula_level_link Link = {0, 0};
    text Name = InsideQuotes(Tokens[0]);
    if (IsQuoted(Tokens[0]) || (Name.Size && IsLower(ToLower(Name.Data[0]))))
        Link.Level = Name.Size ? FirstIDOfName(Name) : 0;
    else if (!ParseLinkedID(Tokens[0], &Link.Level))
        return Fail(&Parser->Problem, "'%.*s' is neither a level's ID nor its name in quotes",
                    Quoted(Tokens[0]));
    if (Type->Kind == Kind_LevelLink && !ParseLinkedID(Tokens[1], &Link.Entity))
        return Fail(&Parser->Problem, "'%.*s' is not an entity's ID, or 0 for the whole level",
                    Quoted(Tokens[1]));
    memcpy(To, &Link, Type->ItemSize);
    return true;
}

void PrintLinkItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                   enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    tabula_level_link Link = LoadLevelLink(Type, Item);
    AppendUnsigned(Out, Link.Level);
    if (Type->Kind == Kind_LevelLink) {
        AppendByte(Out, ' ');
        AppendUnsigned(Out, Link.Entity);
    }
}
