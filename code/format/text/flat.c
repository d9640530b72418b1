#include "format/text/flat.h"

#include "base/number.h"
#include "meta/tokens.h"

// Whether a program would write this in such a list: an entry that the game declares, or a plain number.
static b32 IsUsualItem(const value_type *Type, text Token) {
    s64 Number;
    b32 IsWhole = ParsePlainInteger(Token, &Number);
    if (Type->Kind != Kind_Enum)
        return IsWhole;
    return IsWhole ? Number >= 0 && Number <= UINT32_MAX && FindEntryByValue(Type->Enum, (u32)Number)
                   : FindEntryByName(Type->Enum, Token) != NULL;
}

// The values that an ENTITIES table's rows have to spare, if each unknown column takes one.
typedef struct {
    u64 Count, Usual, Names;
    u32 Rows;
    u32 Fewest, Most; // In one row.
} spare_values;

static spare_values CountSpareValues(row_reader *Rows, line_cursor Cursor, const member *List) {
    spare_values Spare = {.Fewest = UINT32_MAX};
    for (text Line, Comment; TakeRowLine(&Cursor, &Line); Spare.Rows++) {
        SplitTokens(Line, &Rows->Tokens, &Comment, &(problem){""});
        u32 Count = Rows->Tokens.Count - Minimum(Rows->Tokens.Count, Rows->Plan.MinTokens);
        for (u32 Index = Rows->Plan.MinTokens; Index < Rows->Tokens.Count; Index++) {
            Spare.Usual += IsUsualItem(&List->Type, Rows->Tokens.Items[Index]) ? 1 : 0;
            Spare.Names += IsIdentifier(Rows->Tokens.Items[Index]) ? 1 : 0;
        }
        Spare.Count += Count;
        Spare.Fewest = Minimum(Spare.Fewest, Count);
        Spare.Most = Maximum(Spare.Most, Count);
    }
    return Spare;
}

void SettleFlatForm(row_reader *Reader, text_header *Header, line_cursor Body, const member *List) {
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
    if (Lone.Size && Spare.Rows > 1 && Spare.Fewest == Spare.Most && !Spare.Names) {
        Report(Reader->Diagnostics, Severity_Warning, Place,
               "%.*s was read as %u values; if all but one are the %s, name that column in the header",
               Quoted(Lone), Spare.Most + 1, List->Name.Data);
        return;
    }
    *Header = Flat;
    Report(Reader->Diagnostics, Severity_Warning, Place,
           "each unknown column was read as one value, and the values after the last column as %s",
           List->Name.Data);
}
