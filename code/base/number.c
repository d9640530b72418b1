// The C library does the hard cases of both conversions. It only ever sees digits and an exponent, never a
// decimal separator, which keeps the locale out.
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// More digits than can decide how a float rounds; one more stands for all that follow.
#define MAX_DIGITS 120
#define MAX_EXACT_POWER 22

// The value is Digits, which has no leading or trailing zeros, times ten to the Exponent.
typedef struct {
    b32 IsNegative;
    char Digits[MAX_DIGITS + 16];
    s32 DigitCount;
    s64 Exponent;
    number_separator Separator;
} decimal;

static const r64 PowersOfTen[MAX_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static b32 TakeSign(text *Rest) {
    if (!Rest->Size || IsDigit(Rest->Data[0]))
        return false;
    b32 IsTypographic =
        StartsWith(*Rest, Literal("\xE2\x88\x92")) || StartsWith(*Rest, Literal("\xE2\x80\x93"));
    b32 IsNegative = IsTypographic || Rest->Data[0] == '-';
    if (IsNegative || Rest->Data[0] == '+')
        *Rest = TextFrom(*Rest, IsTypographic ? 3 : 1);
    return IsNegative;
}

static text TakeDigits(text *Rest) {
    size_t Count = 0;
    while (Count < Rest->Size && IsDigit(Rest->Data[Count]))
        Count++;
    text Digits = TextBefore(*Rest, Count);
    *Rest = TextFrom(*Rest, Count);
    return Digits;
}

static void AddDigits(decimal *Decimal, text Digits) {
    for (size_t Index = 0; Index < Digits.Size; Index++) {
        char Digit = Digits.Data[Index];
        if (Decimal->DigitCount > MAX_DIGITS) {
            Decimal->Exponent++;
            if (Digit != '0')
                Decimal->Digits[MAX_DIGITS] = '1';
        } else if (Decimal->DigitCount || Digit != '0') {
            Decimal->Digits[Decimal->DigitCount++] = Digit;
        }
    }
}

static b32 TakeExponent(text *Rest, s64 *Exponent) {
    if (!Rest->Size || ToLower(Rest->Data[0]) != 'e')
        return true;
    *Rest = TextFrom(*Rest, 1);
    b32 IsNegative = TakeSign(Rest);
    text Digits = TakeDigits(Rest);
    s64 Value = 0;
    for (size_t Index = 0; Index < Digits.Size; Index++)
        Value = Minimum(Value * 10 + (Digits.Data[Index] - '0'), (s64)1 << 40);
    *Exponent += IsNegative ? -Value : Value;
    return Digits.Size > 0;
}

static number_separator ClassifySeparator(char Separator, text Whole, text Fraction, text After) {
    b32 LooksGrouped =
        Fraction.Size == 3 && Whole.Size >= 1 && Whole.Size <= 3 && Whole.Data[0] != '0' && !After.Size;
    if (Separator == ',')
        return LooksGrouped ? Separator_CommaOrThousands : Separator_Comma;
    return LooksGrouped ? Separator_PointOrThousands : Separator_Point;
}

static b32 NamesNonFinite(text Text) {
    text Start = TextBefore(Text, 3);
    return TextsMatchAnyCase(Start, Literal("nan")) || TextsMatchAnyCase(Text, Literal("inf")) ||
           TextsMatchAnyCase(Text, Literal("infinity")) || TextsMatch(Start, Literal("1.#"));
}

static number_status ScanDecimal(text Text, decimal *Decimal) {
    Decimal->IsNegative = TakeSign(&Text);
    Decimal->DigitCount = 0;
    Decimal->Exponent = 0;
    Decimal->Separator = Separator_None;

    text Rest = Text, Whole = TakeDigits(&Rest), Fraction = {0};
    if (Rest.Size && (Rest.Data[0] == '.' || Rest.Data[0] == ',')) {
        char Separator = Rest.Data[0];
        Rest = TextFrom(Rest, 1);
        Fraction = TakeDigits(&Rest);
        Decimal->Separator = ClassifySeparator(Separator, Whole, Fraction, Rest);
        if (Separator == ',' && !Fraction.Size)
            return Number_Malformed;
    }
    b32 IsWellFormed = (Whole.Size || Fraction.Size) && TakeExponent(&Rest, &Decimal->Exponent);
    if (!IsWellFormed || (Rest.Size && !TextsMatchAnyCase(Rest, Literal("f"))))
        return NamesNonFinite(Text) ? Number_NotFinite : Number_Malformed;

    AddDigits(Decimal, Whole);
    AddDigits(Decimal, Fraction);
    Decimal->Exponent -= (s64)Fraction.Size;
    for (; Decimal->DigitCount && Decimal->Digits[Decimal->DigitCount - 1] == '0'; Decimal->DigitCount--)
        Decimal->Exponent++;
    return Number_Ok;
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

static number_status DecimalToInteger(const decimal *Decimal, u64 *Result) {
    *Result = 0;
    if (!Decimal->DigitCount)
        return Number_Ok;
    if (Decimal->Exponent < 0)
        return Number_NotWhole;
    for (s64 Index = 0; Index < Decimal->DigitCount + Decimal->Exponent; Index++) {
        u64 Digit = Index < Decimal->DigitCount ? (u64)(Decimal->Digits[Index] - '0') : 0;
        if (*Result > (UINT64_MAX - Digit) / 10)
            return Number_OutOfRange;
        *Result = *Result * 10 + Digit;
    }
    return Number_Ok;
}

static b32 ParsePlainDigits(text Text, u64 *Result) {
    u64 Value = 0;
    for (size_t Index = 0; Index < Text.Size; Index++) {
        if (!IsDigit(Text.Data[Index]))
            return false;
        Value = Value * 10 + (u64)(Text.Data[Index] - '0');
    }
    *Result = Value;
    return Text.Size >= 1 && Text.Size <= 19;
}

b32 ParsePlainInteger(text Text, s64 *Result) {
    b32 IsNegative = Text.Size && Text.Data[0] == '-';
    u64 Magnitude;
    if (Text.Size > 18 || !ParsePlainDigits(TextFrom(Text, IsNegative ? 1 : 0), &Magnitude))
        return false;
    *Result = IsNegative ? -(s64)Magnitude : (s64)Magnitude;
    return true;
}

number_status ParseInteger(text Text, integer *Result, number_separator *Separator) {
    text Unsigned = Text;
    Result->IsNegative = TakeSign(&Unsigned);
    if (Separator)
        *Separator = Separator_None;
    if (ParsePlainDigits(Unsigned, &Result->Magnitude))
        return Number_Ok;
    if (TextsMatchAnyCase(TextBefore(Unsigned, 2), Literal("0x")))
        return ParseHex(TextFrom(Unsigned, 2), &Result->Magnitude) ? Number_Ok : Number_Malformed;

    decimal Decimal;
    number_status Status = ScanDecimal(Text, &Decimal);
    if (Separator)
        *Separator = Decimal.Separator;
    return Status == Number_Ok ? DecimalToInteger(&Decimal, &Result->Magnitude) : Status;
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

// A double that was rounded once rounds to the right float, unless it lies exactly between two floats.
static b32 RoundsSafelyToFloat(r64 Value) {
    u64 Bits;
    memcpy(&Bits, &Value, sizeof(Bits));
    return (Bits & 0x1FFFFFFF) != 0x10000000;
}

static r32 DecimalToReal(decimal *Decimal) {
    if (!Decimal->DigitCount)
        return 0;
    if (Decimal->DigitCount <= 15 && llabs(Decimal->Exponent) <= MAX_EXACT_POWER) {
        u64 Digits = 0;
        ParsePlainDigits((text){Decimal->Digits, (size_t)Decimal->DigitCount}, &Digits);
        r64 Power = PowersOfTen[llabs(Decimal->Exponent)];
        r64 Value = Decimal->Exponent < 0 ? (r64)Digits / Power : (r64)Digits * Power;
        if (RoundsSafelyToFloat(Value))
            return (r32)Value;
    }
    snprintf(Decimal->Digits + Decimal->DigitCount, sizeof(Decimal->Digits) - (size_t)Decimal->DigitCount,
             "e%d", (int)Clamp(Decimal->Exponent, -9999, 9999));
    return strtof(Decimal->Digits, NULL);
}

b32 ParsePlainReal(text Text, r32 *Result) {
    size_t First = Text.Size && Text.Data[0] == '-', Point = 0;
    u64 Digits = 0;
    if (Text.Size == First || Text.Size > 15)
        return false;
    for (size_t Index = First; Index < Text.Size; Index++) {
        if (IsDigit(Text.Data[Index]))
            Digits = Digits * 10 + (u64)(Text.Data[Index] - '0');
        else if (Text.Data[Index] == '.' && !Point && Index > First)
            Point = Index;
        else
            return false;
    }
    r64 Value = (r64)(s64)Digits / PowersOfTen[Point ? Text.Size - Point - 1 : 0];
    if (RoundsSafelyToFloat(Value))
        *Result = (r32)(First ? -Value : Value);
    return RoundsSafelyToFloat(Value);
}

number_status ParseReal(text Text, r32 *Result, number_separator *Separator) {
    decimal Decimal;
    number_status Status = ScanDecimal(Text, &Decimal);
    if (Separator)
        *Separator = Decimal.Separator;
    if (Status != Number_Ok)
        return Status;
    r32 Value = DecimalToReal(&Decimal);
    if (isinf(Value))
        return Number_OutOfRange;
    *Result = Decimal.IsNegative ? -Value : Value;
    return Number_Ok;
}

static inline char *StorePadded(char *To, u64 Value, u32 MinDigits) {
    static const char Pairs[] =
        "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
        "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
        "8081828384858687888990919293949596979899";
    b32 IsLong = Value >= 100000000; // As IDs are.
    u32 Count = IsLong ? 9 : 1;
    for (u64 Limit = IsLong ? 1000000000 : 10; Count < MAX_INTEGER_SIZE && Value >= Limit; Limit *= 10)
        Count++;
    Count = Maximum(Count, MinDigits);
    u32 Left = Count;
    for (; Left >= 2; Left -= 2, Value /= 100)
        memcpy(To + Left - 2, Pairs + Value % 100 * 2, 2);
    if (Left)
        *To = (char)('0' + Value);
    return To + Count;
}

static void AppendPadded(buffer *Buffer, u64 Value, u32 MinDigits) {
    char *End = StorePadded(ReserveBytes(Buffer, MAX_INTEGER_SIZE), Value, MinDigits);
    Buffer->Size = (size_t)(End - Buffer->Data);
}

char *StoreSigned(char *To, s64 Value) {
    if (Value < 0)
        *To++ = '-';
    return StorePadded(To, Value < 0 ? 0 - (u64)Value : (u64)Value, 1);
}

void AppendUnsigned(buffer *Buffer, u64 Value) {
    AppendPadded(Buffer, Value, 1);
}

void AppendSigned(buffer *Buffer, s64 Value) {
    char *End = StoreSigned(ReserveBytes(Buffer, MAX_INTEGER_SIZE), Value);
    Buffer->Size = (size_t)(End - Buffer->Data);
}

// Tries one more decimal at a time, which settles every value of an everyday size.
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
