#include "meta/tokens.h"

// Returns 0 if the closing quote is missing.
static size_t MeasureQuotedToken(text Text) {
    size_t Opening = MeasureOpeningQuote(Text);
    for (size_t At = Opening; At < Text.Size; At++) {
        if (Text.Data[At] == '\\')
            At++;
        else if (Opening == 1 ? Text.Data[At] == '"' : MeasureCurlyQuote(TextFrom(Text, At)) > 0)
            return At + Opening;
    }
    return 0;
}

static b32 StartsComment(text Text) {
    return Text.Size >= 2 && Text.Data[0] == '/' && Text.Data[1] == '/';
}

static size_t MeasureBareToken(text Text) {
    size_t Size = 0;
    for (; Size < Text.Size; Size++) {
        u8 Byte = (u8)Text.Data[Size];
        if (Byte > '/' && Byte < 0x80)
            continue;
        text Rest = TextFrom(Text, Size);
        b32 IsInAddress = Size && Text.Data[Size - 1] == ':'; // https://example.org
        if (MeasureSpace(Rest) || (StartsComment(Rest) && !IsInAddress))
            break;
    }
    return Size;
}

// A fast path for the usual tokens: ASCII without quotes or slashes, one space apart. Returns the rest.
static text TakePlainTokens(text Line, text_array *Tokens) {
    size_t Start = 0;
    for (size_t At = 0; Start < Line.Size; Start = ++At) {
        while (At < Line.Size && (s8)Line.Data[At] > '"' && Line.Data[At] != '/')
            At++;
        if (At == Start || (At < Line.Size && Line.Data[At] != ' '))
            break;
        PushItem(Tokens, (text){Line.Data + Start, At - Start});
    }
    return TextFrom(Line, Start);
}

b32 SplitTokens(text Line, text_array *Tokens, text *Comment, problem *Problem) {
    Tokens->Count = 0;
    for (Line = SkipSpace(TakePlainTokens(Line, Tokens)); Line.Size && !StartsComment(Line);
         Line = SkipSpace(Line)) {
        size_t Size = MeasureOpeningQuote(Line) ? MeasureQuotedToken(Line) : MeasureBareToken(Line);
        if (!Size)
            return Fail(Problem, "the string %.*s has no closing quote%s", Quoted(Line),
                        FindByte(Line, '\\') < Line.Size ? "; a backslash is written \\\\" : "");
        PushItem(Tokens, TextBefore(Line, Size));
        Line = TextFrom(Line, Size);
    }
    *Comment = Line.Size ? TrimSpace(Line) : Line;
    return true;
}

// Measures a member's name with its colon, or gives 0. In `C:\maps` and `https://` there is none.
static size_t MeasureMemberName(text Text) {
    size_t Size = 0;
    while (Size < Text.Size &&
           (IsUpper(Text.Data[Size]) || IsLower(Text.Data[Size]) || Text.Data[Size] == '_' ||
            (Size && (IsDigit(Text.Data[Size]) || Text.Data[Size] == '.'))))
        Size++;
    text Rest = SkipSpace(TextFrom(Text, Size));
    b32 IsName = Size && StartsWith(Rest, Literal(":")) && !StartsWith(Rest, Literal(":/")) &&
                 !StartsWith(Rest, Literal(":\\"));
    return IsName ? Text.Size - Rest.Size + 1 : 0;
}

// A word ends at a space or a brace, and at a comma unless a digit follows, as in the decimal 1,5.
static size_t MeasureWordInStruct(text Text) {
    size_t Size = 0;
    for (; Size < Text.Size && !MeasureSpace(TextFrom(Text, Size)); Size++) {
        char C = Text.Data[Size];
        if (C == '{' || C == '}' ||
            (C == ',' && !(Size && Size + 1 < Text.Size && IsDigit(Text.Data[Size + 1]))))
            break;
    }
    return Maximum(Size, 1);
}

static inline b32 IsByteToken(text Token, char Byte) {
    return Token.Size == 1 && Token.Data[0] == Byte;
}

static inline s32 DepthChange(text Token) {
    return IsByteToken(Token, '{') - IsByteToken(Token, '}');
}

b32 SplitStructTokens(text Text, text_array *Tokens, problem *Problem) {
    s64 Depth = 0;
    Tokens->Count = 0;
    for (Text = SkipSpace(Text); Text.Size; Text = SkipSpace(Text)) {
        size_t Size = MeasureOpeningQuote(Text) ? MeasureQuotedToken(Text) : MeasureMemberName(Text);
        if (!Size && MeasureOpeningQuote(Text))
            return Fail(Problem, "the string %.*s has no closing quote", Quoted(Text));
        text Token = TextBefore(Text, Size ? Size : MeasureWordInStruct(Text));
        Depth += DepthChange(Token);
        if (Depth < 0)
            return Fail(Problem, "a } has no { before it");
        if (!IsByteToken(Token, ','))
            PushItem(Tokens, Token);
        Text = TextFrom(Text, Token.Size);
    }
    return !Depth || Fail(Problem, "a { has no closing }");
}

token_run MembersInBraces(const text *OpeningBrace) {
    u32 Count = 0;
    for (s64 Depth = 1 + DepthChange(OpeningBrace[1]); Depth; Depth += DepthChange(OpeningBrace[1 + Count]))
        Count++;
    return (token_run){OpeningBrace + 1, Count};
}

b32 TakeStructItem(token_run *Items, token_run *Members) {
    if (!Items->Count || !IsByteToken(Items->Tokens[0], '{'))
        return false;
    *Members = MembersInBraces(Items->Tokens);
    *Items = (token_run){Items->Tokens + Members->Count + 2, Items->Count - Members->Count - 2};
    return true;
}

static b32 IsMemberName(text Token) {
    return Token.Data[Token.Size - 1] == ':' && MeasureMemberName(Token) == Token.Size;
}

b32 TakeStructMember(token_run *Members, text *Name, token_run *Value) {
    if (!Members->Count || !IsMemberName(Members->Tokens[0]))
        return false;
    *Name = TrimSpace(TextBefore(Members->Tokens[0], Members->Tokens[0].Size - 1));
    u32 End = 1;
    for (s64 Depth = 0; End < Members->Count && (Depth || !IsMemberName(Members->Tokens[End])); End++)
        Depth += DepthChange(Members->Tokens[End]);
    *Value = (token_run){Members->Tokens + 1, End - 1};
    *Members = (token_run){Members->Tokens + End, Members->Count - End};
    return true;
}

static const char EscapeLetters[] = "\\\"nrt";
static const char EscapedBytes[] = "\\\"\n\r\t";

static b32 TakeCodeUnit(text *Rest, u64 *Unit) {
    if (!StartsWith(*Rest, Literal("\\u")) || Rest->Size < 6 || !ParseHex((text){Rest->Data + 2, 4}, Unit))
        return false;
    *Rest = TextFrom(*Rest, 6);
    return true;
}

static b32 TakeEscape(text *Rest, buffer *Out) {
    size_t Index = Rest->Size > 1 ? FindByte(TextOf(EscapeLetters), Rest->Data[1]) : SIZE_MAX;
    if (Index < strlen(EscapeLetters)) {
        AppendByte(Out, EscapedBytes[Index]);
        *Rest = TextFrom(*Rest, 2);
        return true;
    }
    u64 Character = 0, Low = 0;
    if (!TakeCodeUnit(Rest, &Character))
        return false;
    if (Character >> 10 == 0xD800 >> 10 && TakeCodeUnit(Rest, &Low) && Low >> 10 == 0xDC00 >> 10)
        Character = 0x10000 + ((Character & 0x3FF) << 10 | (Low & 0x3FF));
    if (!Character || !IsScalarValue((u32)Character))
        return false;
    AppendCharacter(Out, (u32)Character);
    return true;
}

b32 AppendUnescaped(buffer *Out, text Token) {
    size_t Start = Out->Size;
    for (text Rest = InsideQuotes(Token); Rest.Size;) {
        size_t Plain = FindByte(Rest, '\\');
        AppendText(Out, TextBefore(Rest, Plain));
        Rest = TextFrom(Rest, Plain);
        if (Rest.Size && !TakeEscape(&Rest, Out)) {
            Out->Size = Start;
            AppendText(Out, InsideQuotes(Token));
            return false;
        }
    }
    return true;
}

static b32 IsPlainInString(char C) {
    return C >= ' ' && C < 0x7F && C != '"' && C != '\\';
}

void AppendQuoted(buffer *Out, text String) {
    AppendByte(Out, '"');
    while (String.Size) {
        size_t Plain = 0;
        while (Plain < String.Size && IsPlainInString(String.Data[Plain]))
            Plain++;
        AppendText(Out, TextBefore(String, Plain));
        String = TextFrom(String, Plain);
        if (!String.Size)
            break;
        const char *Start = String.Data;
        u32 Character = TakeCharacter(&String);
        b32 IsControl = Character < ' ' || Character == 0x7F || IsWideLineEnd(Character);
        if (!IsControl && Character != '"' && Character != '\\') {
            AppendText(Out, TextBetween(Start, String.Data));
            continue;
        }
        size_t Index = FindByte(TextOf(EscapedBytes), *Start);
        if (Index < strlen(EscapedBytes))
            AppendFormat(Out, "\\%c", EscapeLetters[Index]);
        else
            AppendFormat(Out, "\\u%04x", Character);
    }
    AppendByte(Out, '"');
}

b32 IsCleanLine(text Text) {
    for (text Rest = Text; Rest.Size;) {
        u32 Character = TakeCharacter(&Rest);
        if (!Character || Character == '\n' || Character == '\r' || IsWideLineEnd(Character) ||
            Character == INVALID_CHARACTER)
            return false;
    }
    return TrimSpace(Text).Size == Text.Size;
}

b32 IsOneWord(text Text) {
    text Rest = Text;
    for (size_t At = 0; At < Text.Size; At++)
        if (StartsWith(TextFrom(Text, At), Literal("//")))
            return false;
    return Text.Size && IsCleanLine(Text) && TakeWord(&Rest).Size == Text.Size;
}

b32 IsRowText(text Text, text_array *Tokens) {
    text Comment;
    problem Problem;
    return IsCleanLine(Text) && SplitTokens(Text, Tokens, &Comment, &Problem) && !Comment.Size &&
           !StartsWith(Text, Literal(CONFLICT_MARKER));
}
