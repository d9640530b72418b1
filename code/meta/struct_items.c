// One of the game's structs as an item of an array or a list: `{ Delay: 1.5 Name: "a" Path: 1 2 3 4 }`.
//
// The text names the members that are not at their default, so it still reads after the struct has changed.
#include "meta/item_types.h"
#include "meta/layout.h"
#include "meta/tokens.h"

// Given is where the parser's GivenMembers has a byte for each member of this item.
static b32 ParseItemMembers(value_parser *Parser, const struct_layout *Struct, token_run Members,
                            size_t Given, u8 *To) {
    text Name;
    token_run Value;
    while (TakeStructMember(&Members, &Name, &Value)) {
        const member *Member = FindMember(Struct, Name);
        if (!Member && !Parser->SkipsUnknownMembers)
            return Fail(&Parser->Problem, "%s has no member %.*s", Struct->Name, Quoted(Name));
        if (!Member) {
            Parser->Remarks |= Remark_UnknownMember;
            continue;
        }
        char *IsGiven = Parser->GivenMembers.Data + Given + (Member - Struct->Members);
        if (*IsGiven)
            return Fail(&Parser->Problem, "%.*s is given twice", Spread(Member->Name));
        *IsGiven = true;
        if (!ParseTokens(Parser, &Member->Type, Value.Tokens, Value.Count, To + Member->Offset))
            return Fail(&Parser->Problem, "%.*s: %s", Spread(Member->Name), Parser->Problem.Text);
    }
    return !Members.Count || Fail(&Parser->Problem, "expected a member's name and a colon before '%.*s'",
                                  Quoted(Members.Tokens[0]));
}

// ParseTokens always gives this scratch memory as To, so a failure may leave it half filled.
b32 ParseStructItem(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    const struct_layout *Struct = Type->Struct;
    if (Parser->Depth == MAX_STRUCT_DEPTH)
        return Fail(&Parser->Problem, "structs are nested more than %d deep", MAX_STRUCT_DEPTH);
    size_t Given = Parser->GivenMembers.Size;
    memset(ReserveBytes(&Parser->GivenMembers, Struct->MemberCount), 0, Struct->MemberCount);
    Parser->GivenMembers.Size += Struct->MemberCount;
    memcpy(To, Struct->Defaults, Type->ItemSize);
    Parser->Depth++;
    b32 Ok = ParseItemMembers(Parser, Struct, MembersInBraces(Tokens), Given, To);
    Parser->Depth--;
    Parser->GivenMembers.Size = Given;
    return Ok;
}

void PrintStructItem(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                     enum_spelling Spelling) {
    AppendByte(Out, '{');
    ForEachMember(Member, Type->Struct) {
        const u8 *Value = Item + Member->Offset;
        if (ValuesMatch(Pool, &Member->Type, Value, Type->Struct->Defaults + Member->Offset))
            continue;
        AppendByte(Out, ' ');
        AppendText(Out, Member->Name);
        AppendText(Out, ItemsOf(Pool, &Member->Type, Value).Count ? Literal(": ") : Literal(":"));
        AppendValue(Out, Pool, &Member->Type, Value, Spelling);
    }
    AppendText(Out, Literal(" }"));
}

// Padding, and members that the offset table leaves out, do not count.
b32 StructItemsMatch(const value_type *Type, const value_pool *PoolA, const u8 *A, const value_pool *PoolB,
                     const u8 *B) {
    ForEachMember(Member, Type->Struct)
        if (!ValuesMatchAcross(&Member->Type, PoolA, A + Member->Offset, PoolB, B + Member->Offset))
            return false;
    return true;
}
