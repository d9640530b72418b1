#include "import/tiled/name_pattern.h"

static void AddPatternBytes(pattern_step *Step, u32 First, u32 Last) {
    for (u32 Byte = First; Byte <= Last; Byte++)
        Step->Bytes[Byte / 8] |= (u8)(1U << Byte % 8);
}

static char TakePatternByte(text *Rest) {
    char Byte = (char)(Rest->Size ? Rest->Data[0] : 0);
    *Rest = TextFrom(*Rest, 1);
    return Byte;
}

static b32 SkipPatternByte(text *Rest, char Byte) {
    return Rest->Size && Rest->Data[0] == Byte && TakePatternByte(Rest);
}

// Takes what follows a backslash.
static b32 TakePatternEscape(text *Rest, pattern_step *Step) {
    char Letter = TakePatternByte(Rest), Kind = ToLower(Letter);
    if (!IsLower(Kind) && !IsDigit(Kind)) {
        AddPatternBytes(Step, (u8)Letter, (u8)Letter);
        return Letter != 0;
    }
    for (u32 Byte = 0; Byte < 256; Byte++) {
        b32 IsNumber = IsDigit((char)Byte), IsWord = IsNumber || IsLower(ToLower((char)Byte)) || Byte == '_';
        if ((Kind == 'd' ? IsNumber : Kind == 'w' ? IsWord : Byte <= ' ') != IsUpper(Letter))
            AddPatternBytes(Step, Byte, Byte);
    }
    return Kind == 'd' || Kind == 'w' || Kind == 's';
}

// Takes what follows a "[".
static b32 TakePatternSet(text *Rest, pattern_step *Step) {
    b32 IsInverted = SkipPatternByte(Rest, '^');
    do {
        char First = TakePatternByte(Rest), Last = First;
        if (!First || First == '[' || (First == '\\' && !TakePatternEscape(Rest, Step)))
            return false;
        if (First != '\\' && Rest->Size > 1 && Rest->Data[1] != ']' && SkipPatternByte(Rest, '-'))
            Last = TakePatternByte(Rest);
        if (First != '\\')
            AddPatternBytes(Step, (u8)First, (u8)Last);
    } while (!SkipPatternByte(Rest, ']'));
    for (u32 Index = 0; IsInverted && Index < sizeof(Step->Bytes); Index++)
        Step->Bytes[Index] ^= 0xFF;
    return true;
}

static b32 TakePatternRepeat(text *Rest, pattern_step *Step) {
    s32 Least = 1, Most = MAX_PATTERN_NAME;
    if (SkipPatternByte(Rest, '?')) {
        Least = 0;
        Most = 1;
    } else if (SkipPatternByte(Rest, '*')) {
        Least = 0;
    } else if (SkipPatternByte(Rest, '{')) {
        text Limits = TakeUntil(Rest, '}'), After = Limits, Before = TakeUntil(&After, ',');
        if (!ParseIntegerBetween(Before, 0, MAX_PATTERN_NAME, &Least) ||
            (After.Size && !ParseIntegerBetween(After, Least, MAX_PATTERN_NAME, &Most)))
            return false;
        Most = Before.Size == Limits.Size ? Least : Most;
    } else if (!SkipPatternByte(Rest, '+')) {
        Most = 1;
    }
    Step->Least = (u32)Least;
    Step->Most = (u32)Most;
    Step->IsLazy = SkipPatternByte(Rest, '?');
    return true;
}

static b32 TakePatternStep(text *Rest, pattern_step *Step, u32 *Edges) {
    char Byte = TakePatternByte(Rest);
    *Step = (pattern_step){.Kind = PatternStep_Bytes};
    if (Byte == '^' || Byte == '$') {
        Step->Kind = Byte == '^' ? PatternStep_Start : PatternStep_End;
        return true;
    }
    if (Byte == '(' || Byte == ')') {
        *Step = (pattern_step){.Kind = PatternStep_Group, .Edge = (*Edges)++};
        return Step->Edge % 2 == (Byte == ')');
    }
    if (Byte == '\\' || Byte == '[')
        return (Byte == '[' ? TakePatternSet : TakePatternEscape)(Rest, Step) &&
               TakePatternRepeat(Rest, Step);
    AddPatternBytes(Step, Byte == '.' ? 0 : (u8)Byte, Byte == '.' ? 0xFF : (u8)Byte);
    return !strchr("|?*+{", Byte) && TakePatternRepeat(Rest, Step);
}

b32 CompileNamePattern(text Source, name_pattern *Pattern, problem *Problem) {
    u32 Edges = 0;
    Pattern->Count = 0;
    for (text Rest = Source; Rest.Size;) {
        text Here = Rest;
        if (Pattern->Count == MAX_PATTERN_STEPS)
            return Fail(Problem, "it has more than %d parts", MAX_PATTERN_STEPS);
        if (!TakePatternStep(&Rest, &Pattern->Steps[Pattern->Count++], &Edges))
            return Fail(Problem, "'%.*s' is not among the plain forms that can be imported",
                        Spread(TextBefore(Here, Here.Size - Rest.Size)));
    }
    return Edges == 4 || Fail(Problem, "it needs two groups in brackets, for X and Y");
}

typedef struct {
    const name_pattern *Pattern;
    text Name;
    size_t Edges[4];
    bool WasTried[MAX_PATTERN_STEPS][MAX_PATTERN_NAME + 1]; // So that no pattern takes exponential time.
} pattern_match;

// NOLINTNEXTLINE(misc-no-recursion): MAX_PATTERN_STEPS limits it.
static b32 MatchPatternFrom(pattern_match *Match, u32 Index, size_t At) {
    if (Index == Match->Pattern->Count)
        return true;
    if (Match->WasTried[Index][At])
        return false;
    Match->WasTried[Index][At] = true;
    const pattern_step *Step = &Match->Pattern->Steps[Index];
    if (Step->Kind == PatternStep_Group)
        Match->Edges[Step->Edge] = At;
    if ((Step->Kind == PatternStep_Start && At) || (Step->Kind == PatternStep_End && At < Match->Name.Size))
        return false;
    size_t Run = 0;
    for (; Run < Step->Most && At + Run < Match->Name.Size; Run++) {
        u8 Byte = (u8)Match->Name.Data[At + Run];
        if (!(Step->Bytes[Byte / 8] >> Byte % 8 & 1))
            break;
    }
    for (size_t Extra = 0; Step->Least + Extra <= Run; Extra++)
        if (MatchPatternFrom(Match, Index + 1, At + (Step->IsLazy ? Step->Least + Extra : Run - Extra)))
            return true;
    return false;
}

b32 MatchNamePattern(const name_pattern *Pattern, text Name, text Groups[2]) {
    pattern_match Match = {.Pattern = Pattern, .Name = Name};
    for (size_t At = 0; At < Name.Size && Name.Size <= MAX_PATTERN_NAME; At++) {
        if (MatchPatternFrom(&Match, 0, At)) {
            Groups[0] = TextFrom(TextBefore(Name, Match.Edges[1]), Match.Edges[0]);
            Groups[1] = TextFrom(TextBefore(Name, Match.Edges[3]), Match.Edges[2]);
            return true;
        }
    }
    return false;
}
