#include "tiles/patterns.h"

typedef struct {
    text Words[MAX_PATTERN_SIZE][MAX_PATTERN_SIZE];
    u32 Width, Height;
} pattern_words;

static b32 SplitPattern(text Text, pattern_words *Out, problem *Problem) {
    while (Text.Size) {
        text Row = TakeUntil(&Text, '/');
        u32 Count = 0;
        for (text Word = TakeWord(&Row); Word.Size; Word = TakeWord(&Row)) {
            if (Count == MAX_PATTERN_SIZE || Out->Height == MAX_PATTERN_SIZE)
                return Fail(Problem, "the pattern is larger than %d x %d", MAX_PATTERN_SIZE,
                            MAX_PATTERN_SIZE);
            if (Word.Data[0] == '!' && (Word.Size == 1 || Word.Data[1] == '!' || Word.Data[1] == '.'))
                return Fail(Problem, "the pattern has '%.*s', but a '!' must be followed by a value",
                            Quoted(Word));
            Out->Words[Out->Height][Count++] = Word;
        }
        if (!Count || (Out->Height && Count != Out->Width))
            return Fail(Problem, "the pattern's rows differ in length: row %u has %u cell%s", Out->Height + 1,
                        Count, Plural(Count));
        Out->Width = Count;
        Out->Height++;
    }
    if (Out->Height && (Out->Width % 2 == 0 || Out->Height % 2 == 0))
        return Fail(Problem, "the pattern is %u x %u, but both must be odd so that it has a middle",
                    Out->Width, Out->Height);
    return true;
}

b32 ParsePattern(text Text, rule_pattern *Pattern, problem *Problem) {
    pattern_words Split = {0};
    *Pattern = (rule_pattern){.Size = 1};
    if (!SplitPattern(TrimSpace(Text), &Split, Problem))
        return false;
    Pattern->Size = Maximum(1, Maximum(Split.Width, Split.Height));
    for (u32 Y = 0; Y < Split.Height; Y++) {
        for (u32 X = 0; X < Split.Width; X++) {
            text Word = Split.Words[Y][X];
            b32 IsForbidden = Word.Data[0] == '!';
            if (!TextsMatch(Word, Literal(".")))
                Pattern->Cells[PATTERN_MIDDLE - Split.Height / 2 + Y][PATTERN_MIDDLE - Split.Width / 2 + X] =
                    (pattern_cell){TextFrom(Word, IsForbidden ? 1 : 0), IsForbidden};
        }
    }
    return true;
}

void AppendPattern(buffer *Out, const rule_pattern *Pattern) {
    u32 First = PATTERN_MIDDLE - Pattern->Size / 2, Last = PATTERN_MIDDLE + Pattern->Size / 2;
    for (u32 Y = First; Y <= Last; Y++) {
        for (u32 X = First; X <= Last; X++) {
            pattern_cell Cell = Pattern->Cells[Y][X];
            AppendText(Out, TextOf(X > First ? " " : Y > First ? " / " : ""));
            AppendText(Out, TextOf(!Cell.Word.Size ? "." : Cell.IsForbidden ? "!" : ""));
            AppendText(Out, Cell.Word);
        }
    }
}
