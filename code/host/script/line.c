#include "host/script/line.h"

#include "base/number.h"
#include "base/unicode.h"

#define MAX_SCRIPT_NUMBER 16000000

// Double quotes keep spaces in a word. Inside them, \" and \\ stand for those characters.
b32 TakeArgument(script_line *Line, b32 TakesAll, const char *What) {
    b32 IsQuoted = false;
    Line->Word.Size = 0;
    Line->Rest = SkipSpace(Line->Rest);
    if (!Line->Rest.Size)
        return Fail(Line->Problem, "%s is missing", What);
    for (; Line->Rest.Size && (IsQuoted || TakesAll || !MeasureSpace(Line->Rest));
         Line->Rest = TextFrom(Line->Rest, 1)) {
        b32 IsEscape =
            IsQuoted && (StartsWith(Line->Rest, Literal("\\\"")) || StartsWith(Line->Rest, Literal("\\\\")));
        Line->Rest = TextFrom(Line->Rest, IsEscape ? 1 : 0);
        if (!IsEscape && Line->Rest.Data[0] == '"')
            IsQuoted = !IsQuoted;
        else
            AppendByte(&Line->Word, Line->Rest.Data[0]);
    }
    BufferString(&Line->Word);
    return !IsQuoted || Fail(Line->Problem, "a closing quote is missing");
}

b32 TakeNumbers(script_line *Line, s32 *Numbers, u32 Count) {
    for (u32 Index = 0; Index < Count; Index++) {
        text Word = TakeWord(&Line->Rest);
        if (!Word.Size)
            return Fail(Line->Problem, "expected %u number%s", Count, Plural(Count));
        if (!ParseIntegerBetween(Word, -MAX_SCRIPT_NUMBER, MAX_SCRIPT_NUMBER, &Numbers[Index]))
            return Fail(Line->Problem, "'%.*s' is not a whole number within ±%d", Quoted(Word),
                        MAX_SCRIPT_NUMBER);
    }
    return !SkipSpace(Line->Rest).Size ||
           Fail(Line->Problem, "unexpected '%.*s'", Quoted(SkipSpace(Line->Rest)));
}

void RunFrameAndWork(app *App) {
    RunAppFrame(App);
    WorkInApp(App);
}

void SendEvent(app *App, input_event Event) {
    QueueEvent(&App->Queue, Event);
    RunFrameAndWork(App);
}

const element_info *ListAppElements(const app *App, u32 *Count) {
    UseHeap(App->Loader.Code.Heap);
    return App->Loader.Code.Module->ListElements(Count);
}
