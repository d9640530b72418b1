#include "bench/gestures.h"

#define FRAMES_PER_SAMPLE 40

process *OpenEditor(const char *Program, const char *Level) {
    process *Editor = Launch(Format("exec %s %s --script - --headless", Program, Level));
    Tell(Editor, "frames 2");
    return Editor;
}

void CloseEditor(process *Editor) {
    assert_int_equal(Finish(Editor), 0);
    ShellOk("rm -rf state");
}

r64 TimeScript(process *Editor, const char *Script) {
    r64 Start = CpuMilliseconds(Editor->ID);
    Tell(Editor, Script);
    return CpuMilliseconds(Editor->ID) - Start;
}

void ExpectStep(process *Editor, const char *Label) {
    assert_contains(Tell(Editor, "key ctrl+h\ndump-ui\nkey ctrl+h"), Format("\tHistory/%s", Label));
}

// Each move is one frame, and reaches another cell.
static r64 TimeGesture(process *Editor, const bench_gesture *Gesture) {
    const char *Moves = "";
    for (u32 Move = 0; Move < FRAMES_PER_SAMPLE; Move++)
        Moves = Format("%smouse %u %u\n", Moves, 420 + Move % 8 * 50, 200 + Move / 8 * 50);
    Tell(Editor, Gesture->Before);
    r64 Time = TimeScript(Editor, Moves) / FRAMES_PER_SAMPLE;
    Tell(Editor, Gesture->After);
    if (Gesture->Step) {
        ExpectStep(Editor, Gesture->Step);
        Tell(Editor, "key ctrl+z");
    }
    return Time;
}

void CompareGesture(process *Big, process *Small, const bench_gesture *Gesture, const char *SmallName) {
    samples InBig = {0}, InSmall = {0};
    for (u32 Round = 0; Round < CountRounds(9); Round++) {
        AddSample(&InBig, TimeGesture(Big, Gesture));
        AddSample(&InSmall, TimeGesture(Small, Gesture));
    }
    ReportRow((bench_row){Format("a frame while %s", Gesture->Name), SmallName, "ms", Median(&InBig),
                          Median(&InSmall), .TimesAtMost = 1.5});
}

void CompareOverview(process *Editor, const char *Work) {
    static const bench_gesture Near = {"", AT_NORMAL_ZOOM "press middle", "release middle", NULL};
    static const bench_gesture Far = {"", "key home\nmouse 640 360\npress middle", "release middle", NULL};
    samples Whole = {0}, Normal = {0};
    for (u32 Round = 0; Round < CountRounds(5); Round++) {
        AddSample(&Normal, TimeGesture(Editor, &Near));
        AddSample(&Whole, TimeGesture(Editor, &Far));
    }
    ReportRow((bench_row){Work, "normal zoom", "ms", Median(&Whole), Median(&Normal), .TimesAtMost = 3});
}
