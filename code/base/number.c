// The C library converts the reals that simple arithmetic cannot get exactly right. It is only given digits
// and an exponent, never a decimal separator, so the locale has no effect.
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_EXACT_DIGITS 15 // A double holds any integer of this many digits.
#define MAX_EXACT_POWER 22  // A double holds the powers of ten up to this one.
#define MAX_U64_DIGITS 20
#define BAD_SUFFIX INT64_MIN

// A number as it was written: -12.50e3 has the Whole "12", the Fraction "50" and the Exponent 3.
typedef struct {
    b32 IsNegative;
    text Whole, Fraction;
    s64 Exponent;
    u64 Digits; // Whole and Fraction read as one integer, 1250. It wraps around if they are too long.
    number_separator Separator;
} decimal;

static const r64 PowersOfTen[MAX_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// Removes a sign, if there is one, and returns whether it was a minus. U+2212 and the en dash count as one.
static inline b32 TakeSign(text *Rest) {
    if (!Rest->Size || IsDigit(Rest->Data[0]))
        return false;
    b32 IsTypographic =
        StartsWith(*Rest, Literal("\xE2\x88\x92")) || StartsWith(*Rest, Literal("\xE2\x80\x93"));
    b32 IsNegative = IsTypographic || Rest->Data[0] == '-';
    if (IsNegative || Rest->Data[0] == '+')
        *Rest = TextFrom(*Rest, IsTypographic ? 3 : 1);
    return IsNegative;
}

// Removes the digits at the start and returns them. They are also appended to the digits of Value.
static inline text TakeDigits(text *Rest, u64 *Value) {
    text Digits = {Rest->Data, 0};
    u64 Sum = *Value;
    for (; Digits.Size < Rest->Size && IsDigit(Digits.Data[Digits.Size]); Digits.Size++)
        Sum = Sum * 10 + (u8)(Digits.Data[Digits.Size] - '0');
    *Value = Sum;
    *Rest = TextFrom(*Rest, Digits.Size);
    return Digits;
}

static b32 NamesNonFinite(text Text) {
    TakeSign(&Text);
    text Start = TextBefore(Text, 3);
    return TextsMatchAnyCase(Start, Literal("nan")) || TextsMatchAnyCase(Text, Literal("inf")) ||
           TextsMatchAnyCase(Text, Literal("infinity")) || TextsMatch(Start, Literal("1.#"));
}

// Reads what may follow the digits: an exponent, then C's suffix `f`. Returns the exponent or BAD_SUFFIX.
static s64 ScanSuffix(text Rest) {
    s64 Exponent = 0, Sign = 1;
    if (ToLower(Rest.Data[0]) == 'e') {
        Rest = TextFrom(Rest, 1);
        Sign = TakeSign(&Rest) ? -1 : 1;
        text Digits = TakeDigits(&Rest, &(u64){0});
        if (!Digits.Size)
            return BAD_SUFFIX;
        for (size_t Index = 0; Index < Digits.Size; Index++)
            Exponent = Minimum(Exponent * 10 + (Digits.Data[Index] - '0'), (s64)1 << 40);
    }
    return !Rest.Size || TextsMatchAnyCase(Rest, Literal("f")) ? Sign * Exponent : BAD_SUFFIX;
}

static number_separator ClassifySeparator(char Separator, text Whole, text Fraction, text After) {
    b32 LooksGrouped =
        Fraction.Size == 3 && Whole.Size >= 1 && Whole.Size <= 3 && Whole.Data[0] != '0' && !After.Size;
    if (Separator == ',')
        return LooksGrouped ? Separator_CommaOrThousands : Separator_Comma;
    return LooksGrouped ? Separator_PointOrThousands : Separator_Point;
}

// False if the text is not a decimal number.
static inline b32 ScanDecimal(text Rest, decimal *Decimal) {
    *Decimal = (decimal){.IsNegative = TakeSign(&Rest)};
    Decimal->Whole = TakeDigits(&Rest, &Decimal->Digits);
    if (Rest.Size && (Rest.Data[0] == '.' || Rest.Data[0] == ',')) {
        char Separator = Rest.Data[0];
        Rest = TextFrom(Rest, 1);
        Decimal->Fraction = TakeDigits(&Rest, &Decimal->Digits);
        Decimal->Separator = ClassifySeparator(Separator, Decimal->Whole, Decimal->Fraction, Rest);
        if (Separator == ',' && !Decimal->Fraction.Size)
            return false;
    }
    Decimal->Exponent = Rest.Size ? ScanSuffix(Rest) : 0;
    return (Decimal->Whole.Size || Decimal->Fraction.Size) && Decimal->Exponent != BAD_SUFFIX;
}

b32 ParseHex(text Digits, u64 *Result) {
    *Result = 0;
    for (size_t Index = 0; Index < Digits.Size; Index++) {
        char C = ToLower(Digits.Data[Index]);
        if (!IsDigit(C) && (C < 'a' || C > 'f'))
            return false;
        *Result = *Result << 4 | (u64)(IsDigit(C) ? C - '0' : C - 'a' + 10);
    }
    return Digits.Size >= 1 && Digits.Size <= 16;
}

// Counts through Whole and then Fraction. After those, every digit is 0.
static u64 DigitAt(const decimal *Decimal, size_t Index) {
    text Rest = Index < Decimal->Whole.Size ? TextFrom(Decimal->Whole, Index)
                                            : TextFrom(Decimal->Fraction, Index - Decimal->Whole.Size);
    return Rest.Size ? (u64)(Rest.Data[0] - '0') : 0;
}

static number_status DecimalToInteger(decimal Decimal, u64 *Result) {
    s64 Count = (s64)(Decimal.Whole.Size + Decimal.Fraction.Size);
    s64 Point = (s64)Decimal.Whole.Size + Decimal.Exponent; // How many digits come before the decimal point.
    *Result = 0;
    for (s64 Index = Maximum(Point, 0); Index < Count; Index++)
        if (DigitAt(&Decimal, (size_t)Index))
            return Number_NotWhole;
    for (s64 Index = 0; Index < Minimum(Point, Count + MAX_U64_DIGITS); Index++) {
        u64 Digit = DigitAt(&Decimal, (size_t)Index);
        if (*Result > (UINT64_MAX - Digit) / 10)
            return Number_OutOfRange;
        *Result = *Result * 10 + Digit;
    }
    return Number_Ok;
}

number_status ParseInteger(text Text, integer *Result, number_separator *Separator) {
    decimal Decimal;
    b32 IsDecimal = ScanDecimal(Text, &Decimal);
    *Result = (integer){Decimal.Digits, Decimal.IsNegative};
    if (Separator)
        *Separator = Decimal.Separator;
    if (IsDecimal && !Decimal.Fraction.Size && !Decimal.Exponent && Decimal.Whole.Size < MAX_U64_DIGITS)
        return Number_Ok;
    if (IsDecimal)
        return DecimalToInteger(Decimal, &Result->Magnitude);
    if (NamesNonFinite(Text))
        return Number_NotFinite;
    TakeSign(&Text);
    b32 IsHex = TextsMatchAnyCase(TextBefore(Text, 2), Literal("0x"));
    return IsHex && ParseHex(TextFrom(Text, 2), &Result->Magnitude) ? Number_Ok : Number_Malformed;
}

b32 ParseIntegerBetween(text Text, s32 Low, s32 High, s32 *Result) {
    integer Integer;
    if (ParseInteger(Text, &Integer, NULL) != Number_Ok || Integer.Magnitude > UINT32_MAX)
        return false;
    s64 Value = Integer.IsNegative ? -(s64)Integer.Magnitude : (s64)Integer.Magnitude;
    if (Value < Low || Value > High)
        return false;
    *Result = (s32)Value;
    return true;
}

// Rounding to a double and then to a float gives the nearest float, unless the double is midway between two.
static b32 RoundsSafelyToFloat(r64 Value) {
    u64 Bits;
    memcpy(&Bits, &Value, sizeof(Bits));
    return (Bits & 0x1FFFFFFF) != 0x10000000;
}

static r64 ConvertWithLibrary(const decimal *Decimal, s64 Exponent, b32 IsDouble) {
    buffer Plain = {0};
    AppendFormat(&Plain, "%.*s%.*se%lld", Spread(Decimal->Whole), Spread(Decimal->Fraction),
                 (long long)Exponent);
    r64 Value = IsDouble ? strtod(BufferString(&Plain), NULL) : (r64)strtof(BufferString(&Plain), NULL);
    FreeBuffer(&Plain);
    return Value;
}

// Unless IsDouble, the result is still to be rounded to a float.
static inline r64 DecimalToReal(const decimal *Decimal, b32 IsDouble) {
    s64 Exponent = Decimal->Exponent - (s64)Decimal->Fraction.Size;
    if (Decimal->Whole.Size + Decimal->Fraction.Size <= MAX_EXACT_DIGITS &&
        llabs(Exponent) <= MAX_EXACT_POWER) {
        r64 Digits = (r64)(s64)Decimal->Digits, Power = PowersOfTen[llabs(Exponent)];
        r64 Value = Exponent < 0 ? Digits / Power : Digits * Power;
        if (IsDouble || RoundsSafelyToFloat(Value))
            return Value;
    }
    return ConvertWithLibrary(Decimal, Exponent, IsDouble);
}

static inline number_status ParseAnyReal(text Text, b32 IsDouble, r64 *Result, number_separator *Separator) {
    decimal Decimal;
    b32 IsDecimal = ScanDecimal(Text, &Decimal);
    if (Separator)
        *Separator = Decimal.Separator;
    if (!IsDecimal)
        return NamesNonFinite(Text) ? Number_NotFinite : Number_Malformed;
    r64 Value = DecimalToReal(&Decimal, IsDouble);
    if (Value > DBL_MAX)
        return Number_OutOfRange;
    *Result = Decimal.IsNegative ? -Value : Value;
    return Number_Ok;
}

number_status ParseReal(text Text, r32 *Result, number_separator *Separator) {
    r64 Value = 0;
    number_status Status = ParseAnyReal(Text, false, &Value, Separator);
    if (Status == Number_Ok)
        *Result = (r32)Value;
    return Status;
}

number_status ParseDouble(text Text, r64 *Result, number_separator *Separator) {
    return ParseAnyReal(Text, true, Result, Separator);
}

// Pads with zeros on the left.
static inline void AppendPadded(buffer *Buffer, u64 Value, u32 MinDigits) {
    u32 Count = 1;
    for (u64 Power = 10; Count < MAX_U64_DIGITS && Value >= Power; Power *= 10)
        Count++;
    Count = Maximum(Count, MinDigits);
    char *First = ReserveBytes(Buffer, Count);
    Buffer->Size += Count;
    for (; Count; Value /= 10)
        First[--Count] = (char)('0' + Value % 10);
}

void AppendUnsigned(buffer *Buffer, u64 Value) {
    AppendPadded(Buffer, Value, 1);
}

void AppendSigned(buffer *Buffer, s64 Value) {
    if (Value < 0)
        AppendByte(Buffer, '-');
    AppendUnsigned(Buffer, Value < 0 ? 0 - (u64)Value : (u64)Value);
}

// Writes a value of everyday size without an exponent, with the fewest decimals that read back as the same
// float. False, with nothing written, if the value needs an exponent.
static b32 AppendPositional(buffer *Buffer, r32 Value) {
    if (Value != 0 && (Value < 1e-4F || Value >= 1e9F))
        return false;
    if (Value == (r32)(s32)Value) {
        AppendUnsigned(Buffer, (u32)Value);
        AppendText(Buffer, Literal(".0"));
        return true;
    }
    for (u32 Decimals = 1; Decimals <= 13; Decimals++) {
        r64 Power = PowersOfTen[Decimals];
        u64 Scaled = (u64)((r64)Value * Power + 0.5);
        r64 Restored = (r64)Scaled / Power;
        if ((r32)Restored == Value && RoundsSafelyToFloat(Restored)) {
            AppendUnsigned(Buffer, Scaled / (u64)Power);
            AppendByte(Buffer, '.');
            AppendPadded(Buffer, Scaled % (u64)Power, Decimals);
            return true;
        }
    }
    return false;
}

static void AppendScientific(buffer *Buffer, r32 Value) {
    size_t Start = Buffer->Size;
    r32 Restored = -1;
    for (int Decimals = 0; Decimals <= 8 && Restored != Value; Decimals++) {
        char Local[48];
        snprintf(Local, sizeof(Local), "%.*e", Decimals, (r64)Value);
        const char *Exponent = strrchr(Local, 'e');
        Buffer->Size = Start;
        AppendFormat(Buffer, "%c%s%.*se%ld", Local[0], Decimals ? "." : "", Decimals, Exponent - Decimals,
                     strtol(Exponent + 1, NULL, 10));
        ParseReal(TextFrom(BufferText(Buffer), Start), &Restored, NULL);
    }
}

void AppendReal(buffer *Buffer, r32 Value) {
    if (signbit(Value))
        AppendByte(Buffer, '-');
    if (!isfinite(Value))
        AppendText(Buffer, isnan(Value) ? Literal("nan") : Literal("inf"));
    else if (!AppendPositional(Buffer, fabsf(Value)))
        AppendScientific(Buffer, fabsf(Value));
}

// A positive number as Digits times ten to the Exponent.
typedef struct {
    u64 Digits;
    s32 Exponent;
} scaled_integer;

static r64 ScaledToDouble(scaled_integer Scaled) {
    char Plain[48];
    snprintf(Plain, sizeof(Plain), "%llue%d", (unsigned long long)Scaled.Digits, (int)Scaled.Exponent);
    return strtod(Plain, NULL);
}

static scaled_integer RoundToDigits(r64 Value, int Count) {
    char Local[48];
    snprintf(Local, sizeof(Local), "%.*e", Count - 1, Value);
    const char *End = strrchr(Local, 'e');
    scaled_integer Scaled = {0, (s32)strtol(End + 1, NULL, 10) - (Count - 1)};
    for (const char *At = Local; At < End; At++)
        if (IsDigit(*At))
            Scaled.Digits = Scaled.Digits * 10 + (u64)(*At - '0');
    return Scaled;
}

// The digits may end in zeros.
static scaled_integer FindShortestDigits(r64 Value) {
    for (s32 Decimals = 0; Decimals <= MAX_EXACT_POWER && Value * PowersOfTen[Decimals] < 1e15; Decimals++) {
        r64 Digits = round(Value * PowersOfTen[Decimals]);
        if (Digits / PowersOfTen[Decimals] == Value)
            return (scaled_integer){(u64)Digits, -Decimals};
    }
    for (int Count = Value >= DBL_MIN ? MAX_EXACT_DIGITS : 1; Count <= MAX_EXACT_DIGITS + 1; Count++) {
        // Above a power of two the doubles are further apart, so the next digit up may fit instead.
        scaled_integer Nearest = RoundToDigits(Value, Count), Above = {Nearest.Digits + 1, Nearest.Exponent};
        r64 Restored = ScaledToDouble(Nearest);
        if (Restored == Value)
            return Nearest;
        if (Restored < Value && ScaledToDouble(Above) == Value)
            return Above;
    }
    return RoundToDigits(Value, MAX_EXACT_DIGITS + 2);
}

// Appends Digits with a decimal point before the last Decimals of them.
static void AppendWithPoint(buffer *Buffer, u64 Digits, s32 Decimals) {
    u64 Power = Decimals < MAX_U64_DIGITS ? (u64)PowersOfTen[Decimals] : UINT64_MAX;
    AppendUnsigned(Buffer, Digits / Power);
    AppendByte(Buffer, '.');
    AppendPadded(Buffer, Digits % Power, (u32)Maximum(Decimals, 1));
}

void AppendDouble(buffer *Buffer, r64 Value) {
    if (!(fabs(Value) <= DBL_MAX) || Value == 0) { // Infinity and NaN too.
        AppendReal(Buffer, (r32)Value);
        return;
    }
    if (Value < 0)
        AppendByte(Buffer, '-');
    Value = fabs(Value);
    scaled_integer Scaled = FindShortestDigits(Value);
    for (; Scaled.Digits % 10 == 0; Scaled.Exponent++)
        Scaled.Digits /= 10;
    if (Value >= 1e-4 && Value < 1e16) {
        AppendWithPoint(Buffer, Scaled.Exponent > 0 ? (u64)Value : Scaled.Digits,
                        Maximum(-Scaled.Exponent, 0));
        return;
    }
    s32 Decimals = 0;
    for (u64 Left = Scaled.Digits; Left >= 10; Left /= 10)
        Decimals++;
    if (Decimals)
        AppendWithPoint(Buffer, Scaled.Digits, Decimals);
    else
        AppendUnsigned(Buffer, Scaled.Digits);
    AppendByte(Buffer, 'e');
    AppendSigned(Buffer, Scaled.Exponent + Decimals);
}
