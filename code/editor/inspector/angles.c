#include "editor/inspector/inspector.h"

#include <float.h>

#define MAX_DECIMALS 14
#define RANGE_SLACK 0.01 // In degrees. A range that ends at 3.1415 radians is meant to take 180.

static b32 IsInRadians(const member *Member) {
    return (Member->Definition->Flags & Member_IsRadians) != 0;
}

r64 ToShownUnit(const member *Member, r64 Stored) {
    return IsInRadians(Member) ? Stored * DEGREES_PER_RADIAN : Stored;
}

// The degrees with the fewest decimals that convert back to the stored radians. A right angle shows as 90.0.
static r64 FindShortestDegrees(const value_type *Type, const u8 *Radians) {
    r64 Exact = LoadNumber(Type, Radians, 0) * DEGREES_PER_RADIAN, Scale = 1;
    for (u32 Decimals = 0; Decimals <= MAX_DECIMALS; Decimals++, Scale *= 10) {
        r64 Degrees = round(Exact * Scale) / Scale;
        u8 Back[sizeof(r64)];
        if (StoreNumber(Type, Back, 0, Degrees / DEGREES_PER_RADIAN) &&
            BytesMatch(Back, Radians, Type->ItemSize))
            return Degrees;
    }
    return Clamp(Exact, -DBL_MAX, DBL_MAX);
}

void AppendShownNumber(buffer *Out, const member *Member, const u8 *Item, u32 Axis) {
    value_type Type = AxisTypeOf(&Member->Type);
    Item += (size_t)Axis * Type.ItemSize;
    if (IsInRadians(Member))
        AppendDouble(Out, FindShortestDegrees(&Type, Item));
    else
        AppendValue(Out, NULL, &Type, Item, Enums_AsNames);
}

b32 AppendGivenAngle(buffer *Out, const member *Member, text Degrees, problem *Problem) {
    const member_definition *Range = Member->Definition;
    if (EndsWithAnyCase(Degrees, Literal("°")))
        Degrees.Size -= Literal("°").Size;
    if (!IsInRadians(Member)) {
        AppendText(Out, Degrees);
        return true;
    }
    r64 Number = 0, Min = ToShownUnit(Member, Range->Min), Max = ToShownUnit(Member, Range->Max);
    if (ParseDouble(Degrees, &Number, NULL) != Number_Ok)
        return Fail(Problem, "%s: '%.*s' is not a number of degrees", Member->Name.Data, Quoted(Degrees));
    if (HasRange(Member) && (Number < Min - RANGE_SLACK || Number > Max + RANGE_SLACK))
        return Fail(Problem, "%s: %.*s is out of range (%.5g to %.5g degrees)", Member->Name.Data,
                    Quoted(Degrees), Min, Max);
    r64 Radians = Number / DEGREES_PER_RADIAN;
    value_type Type = AxisTypeOf(&Member->Type);
    u8 Stored[sizeof(r64)];
    if (!StoreNumber(&Type, Stored, 0, HasRange(Member) ? Clamp(Radians, Range->Min, Range->Max) : Radians))
        return Fail(Problem, "%s: %.*s is out of range", Member->Name.Data, Quoted(Degrees));
    AppendValue(Out, NULL, &Type, Stored, Enums_AsNames);
    return true;
}
