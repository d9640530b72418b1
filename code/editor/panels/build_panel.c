#include "editor/panels/build_panel.h"

#include "base/unicode.h"

#define MAX_BUILD_LINES 40

void StartRebuild(editor *Editor) {
    Platform()->Build.Start();
    FollowBuild(Editor);
}

b32 FollowBuild(editor *Editor) {
    build_view *View = &Editor->Build;
    Platform()->Build.WatchSource(View->WatchesSource);
    build_status Status = Platform()->Build.Status();
    b32 Changed = Status.IsRunning != View->IsRunning || Status.Count != View->SeenCount;
    if (Status.Count != View->SeenCount)
        View->ShowsErrors = Status.HasFailed;
    View->IsRunning = Status.IsRunning;
    View->SeenCount = Status.Count;
    return Changed;
}

void HideBuildErrors(editor *Editor) {
    Editor->Build.ShowsErrors = false;
}

// GCC and Clang write "FILE:LINE:COLUMN: error: ...", and MSVC "FILE(LINE): error C2065: ...".
static ui_style StyleOfLine(text Line) {
    if (ContainsWords(Line, Literal("error:")) || ContainsWords(Line, Literal("): error")) ||
        ContainsWords(Line, Literal("undefined reference")))
        return Style_Bad;
    return ContainsWords(Line, Literal("warning:")) ? Style_Normal : Style_Quiet;
}

static u32 DeclareBuildLines(editor *Editor, b32 OnlyMessages) {
    u32 Count = 0;
    for (text Lines = Platform()->Build.Status().Output; Lines.Size && Count < MAX_BUILD_LINES;) {
        text Line = TrimSpace(TakeUntil(&Lines, '\n'));
        if (!Line.Size || (OnlyMessages && StyleOfLine(Line) == Style_Quiet))
            continue;
        AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = PushText(&Editor->Scratch, Line).Data},
                         (ui_look){.Style = StyleOfLine(Line)});
        Count++;
    }
    return Count;
}

void DeclareBuildPanel(editor *Editor) {
    if (!Editor->Build.ShowsErrors)
        return;
    PushStyledElement(&Editor->UI, UI_Moveable, (ui_settings){.Name = "Build Errors"},
                      (ui_look){.Dock = Dock_Right, .CloseType = "Hide Build Errors"});
    if (!DeclareBuildLines(Editor, true))
        DeclareBuildLines(Editor, false);
    PopUIElement(&Editor->UI);
}
