// In the older "flat form" of ENTITIES, a list that the header does not name follows each row's last column.
//
// If the header also has an unknown column, which may hold several values, only the rows can show whether the
// form is flat. It is if, with one value for each unknown column, most of the values that are left over suit
// the list. But equally many numbers in every row suggest that the unknown column is a vector.
#include "format/text/rows.h"

#include "meta/tokens.h"

// Whether a program would write this token in such a list: one of the game's enum entries, or a plain number.
static b32 IsUsualItem(const value_type *Type, text Token) {
    text Digits = TextFrom(Token, StartsWith(Token, Literal("-")) ? 1 : 0);
    b32 IsWhole = Digits.Size > 0;
    for (size_t Index = 0; Index < Digits.Size; Index++)
        IsWhole &= IsDigit(Digits.Data[Index]);
    if (Type->Kind != Kind_Enum)
        return IsWhole;
    s32 Number;
    return IsWhole ? ParseIntegerBetween(Token, 0, INT32_MAX, &Number) &&
                         FindEntryByValue(Type->Enum, (u32)Number)
                   : FindEntryByName(Type->Enum, Token) != NULL;
}

// The values that an ENTITIES table's rows have left over, if each unknown column takes one.
typedef struct {
    u64 Count;
    u64 Usual; // See IsUsualItem.
    u64 Names; // Those that are identifiers.
    u32 Rows;
    u32 FewestInRow, MostInRow;
} spare_values;

static spare_values CountSpareValues(row_reader *Rows, line_cursor Cursor, const member *List) {
    spare_values Spare = {.FewestInRow = UINT32_MAX};
    for (text Line, Comment; TakeRowLine(&Cursor, &Line); Spare.Rows++) {
        SplitTokens(Line, &Rows->Tokens, &Comment, &(problem){""});
        u32 Count = Rows->Tokens.Count - Minimum(Rows->Tokens.Count, Rows->Plan.MinTokens);
        for (u32 Index = Rows->Plan.MinTokens; Index < Rows->Tokens.Count; Index++) {
            Spare.Usual += IsUsualItem(&List->Type, Rows->Tokens.Items[Index]) ? 1 : 0;
            Spare.Names += IsIdentifier(Rows->Tokens.Items[Index]) ? 1 : 0;
        }
        Spare.Count += Count;
        Spare.FewestInRow = Minimum(Spare.FewestInRow, Count);
        Spare.MostInRow = Maximum(Spare.MostInRow, Count);
    }
    return Spare;
}

void DetectFlatForm(row_reader *Reader, text_header *Header, line_cursor Body, const member *List) {
    row_plan *Plan = &Reader->Plan;
    text_header Flat = *Header;
    Flat.HasFlatRows = true;
    problem Problem;
    if (!PlanRows(Reader->Level->Schema, Header, Plan, &Problem) || Plan->IsFlat)
        return;
    text Lone = Plan->Elastic ? Plan->Elastic->Name : (text){0};
    if (!PlanRows(Reader->Level->Schema, &Flat, Plan, &Problem) || !Plan->IsFlat)
        return;
    spare_values Spare = CountSpareValues(Reader, Body, List);
    if (Spare.Usual * 2 <= Spare.Count)
        return;
    place Place = AtLine(Body.Number);
    if (Lone.Size && Spare.Rows > 1 && Spare.FewestInRow == Spare.MostInRow && !Spare.Names) {
        Report(Reader->Diagnostics, Severity_Warning, Place,
               "%.*s was read as %u values; if all but one are the %s, name that column in the header",
               Quoted(Lone), Spare.MostInRow + 1, List->Name.Data);
        return;
    }
    *Header = Flat;
    Report(Reader->Diagnostics, Severity_Warning, Place,
           "each unknown column was read as one value, and the values after the last column as %s",
           List->Name.Data);
}
