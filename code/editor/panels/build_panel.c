// The Build Errors panel, which shows what the compiler said.
#include "editor/panels/panel.h"

#define MAX_BUILD_LINES 40

// GCC and Clang write "FILE:LINE:COLUMN: error: ...", and MSVC "FILE(LINE): error C2065: ...".
static ui_style StyleOfLine(text Line) {
    if (ContainsWords(Line, Literal("error:")) || ContainsWords(Line, Literal("): error")) ||
        ContainsWords(Line, Literal("undefined reference")))
        return Style_Bad;
    return ContainsWords(Line, Literal("warning:")) ? Style_Normal : Style_Quiet;
}

static u32 DeclareBuildLines(gui *Gui, b32 OnlyMessages) {
    u32 Count = 0;
    for (text Lines = Platform()->Build.Status().Output; Lines.Size && Count < MAX_BUILD_LINES;) {
        text Line = TrimSpace(TakeUntil(&Lines, '\n'));
        if (!Line.Size || (OnlyMessages && StyleOfLine(Line) == Style_Quiet))
            continue;
        AddLabel(&Gui->UI, PushText(&Gui->Scratch, Line).Data, StyleOfLine(Line));
        Count++;
    }
    return Count;
}

// If no line looks like a compiler's message, all lines are shown.
static void DeclareBuildErrors(panel *Panel) {
    if (!DeclareBuildLines(Panel->Gui, true))
        DeclareBuildLines(Panel->Gui, false);
}

static b32 HasBuildFailed(const panel *Panel) {
    return Panel->Rebuild->ShowsErrors;
}

static void DeclareBuildCommands(commands *Commands, panel *Panel) {
    if (IsCommand(Commands, "Hide Build Errors", .InPlay = InPlay_Continues))
        Panel->Rebuild->ShowsErrors = false;
}

panel_type DescribeBuildPanel(void) {
    return (panel_type){"Build Errors",
                        Dock_Bottom,
                        DeclareBuildErrors,
                        LIST_PANEL_LINES,
                        .TabOf = "Problems",
                        .IsWanted = HasBuildFailed,
                        .CloseCommand = "Hide Build Errors",
                        .DeclareCommands = DeclareBuildCommands,
                        .Symbol = Symbol_Build};
}
