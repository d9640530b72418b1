// Finds out whether a real was rounded when a value was parsed as a type other than the one it had.
#include "meta/layout.h"
#include "meta/tokens.h"

#include <math.h>

// An integer must be held as it is. A fraction is held if the real's own text means the same, as 0.1 does in
// both widths.
static b32 IsRealHeld(const value_type *Axis, const u8 *Item, text Word) {
    integer Whole;
    number_separator Separator;
    r64 Held = fabs(LoadNumber(Axis, Item, 0)), Written = 0, Printed = 0;
    if (ParseInteger(Word, &Whole, &Separator) == Number_Ok && Separator == Separator_None &&
        FindByte(Word, 'e') == Word.Size)
        return Held < 0x1p64 && (u64)Held == Whole.Magnitude;
    if (ParseDouble(Word, &Written, NULL) != Number_Ok || fabs(Written) == Held)
        return true;
    buffer Text = {0};
    AppendValue(&Text, NULL, Axis, Item, Enums_AsNames);
    ParseDouble(BufferText(&Text), &Printed, NULL);
    FreeBuffer(&Text);
    return Printed == Written;
}

static b32 AreTokensHeld(const value_pool *Pool, const value_type *Type, const u8 *Value, token_run Run) {
    value_items Items = ItemsOf(Pool, Type, Value);
    value_type Axis = AxisTypeOf(Type);
    size_t Reals = Axis.Kind == Kind_Real ? (size_t)Items.Count * AxisCount(Type) : 0;
    for (size_t Index = 0; Index < Minimum(Reals, Run.Count); Index++)
        if (!IsRealHeld(&Axis, Items.First + Index * Axis.ItemSize, InsideQuotes(Run.Tokens[Index])))
            return false;
    token_run Members, Inner;
    for (u32 Index = 0; Type->Struct && Index < Items.Count && TakeStructItem(&Run, &Members); Index++) {
        for (text Name; TakeStructMember(&Members, &Name, &Inner);) {
            const member *Member = FindMember(Type->Struct, Name);
            if (Member && !AreTokensHeld(Pool, &Member->Type, ItemAt(Items, Index) + Member->Offset, Inner))
                return false;
        }
    }
    return true;
}

b32 HoldsExactly(const value_pool *Pool, const value_type *Type, const u8 *Value, text Source) {
    if (Type->Kind != Kind_Struct && AxisTypeOf(Type).Kind != Kind_Real)
        return true;
    text_array Tokens = {0};
    problem Problem;
    b32 IsHeld = SplitStructTokens(Source, &Tokens, &Problem) &&
                 AreTokensHeld(Pool, Type, Value, (token_run){Tokens.Items, Tokens.Count});
    FreeItems(&Tokens);
    return IsHeld;
}
