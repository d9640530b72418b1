#include "editor/solver/study.h"

static void ReplayNearest(study *Study) {
    text Moves = BufferText(&Study->Nearest.Solution);
    Study->AwaitsReplay = Study->Stages[Study_Nearest] != StudyStage_Done;
    if (Study->AwaitsReplay)
        ShowNotice(Study->Play->Gui, "Looking for the nearest attempt…");
    else if (!Moves.Size)
        ShowWarning(Study->Play->Gui, "No move comes nearer to a win than the start.");
    else {
        ShowNotice(Study->Play->Gui, "This is as near as it comes to a win.");
        ReplaySolution(Study->Play, Moves);
    }
}

void ReplayNearestIfDue(study *Study) {
    gui *Gui = Study->Play->Gui;
    if (!Study->AwaitsReplay || Study->Stages[Study_Nearest] != StudyStage_Done || IsMidGesture(Gui))
        return;
    Study->AwaitsReplay = false;
    if (!Gui->Dialog.Kind && !Gui->UI.IsTyping)
        QueueCommand(&Gui->UI, "Solver: Replay Nearest");
}

static void DeclareSwitches(commands *Commands, study *Study) {
    const struct {
        const char *Name, *Label, *Help;
        b32 *Flag, IsOnWhenClear;
    } Switches[] = {
        {"Toggle: Shortcut Warning", "Warn of Shortcuts", "Warn if a solution is shorter than the stored one",
         &Study->Solving->IgnoresShortcuts, true},
        {"Toggle: Solution Path", "Show Solution Path",
         "Draw the solution on the board, and number its pushes", &Study->ShowsPath, false},
        {"Toggle: Nearest Attempt", "Show Nearest Attempt",
         "If the level is unsolvable, draw the attempt that comes nearest to a win", &Study->ShowsNearest,
         false},
        {"Toggle: Difficulty", "Measure Difficulty", "Count the states and the shortest solutions",
         &Study->HidesCensus, true},
        {"Toggle: Unused", "Dim What Is Unused", "Dim what can go without changing the fewest moves",
         &Study->ShowsUnused, false},
        {"Toggle: Suggestions", "Suggest Harder Edits",
         "Try single edits, and show those that add the most moves", &Study->ShowsHarder, false},
    };
    for (u32 Index = 0; Index < ArrayCount(Switches); Index++) {
        b32 *Flag = Switches[Index].Flag;
        if (IsCommand(Commands, Switches[Index].Name, "Solver", NULL, Switches[Index].Label,
                      Switches[Index].Help, InPlay_Continues,
                      .IsOn = (*Flag == 0) == Switches[Index].IsOnWhenClear))
            *Flag = !*Flag;
    }
}

void DeclareStudyCommands(commands *Commands, study *Study) {
    u32 Parts = CountPathParts(Study);
    s32 Number = 0;
    DeclareSwitches(Commands, Study);
    if (IsCommand(Commands, "Solver: Replay Nearest", "Solver", NULL, "Replay Nearest Attempt",
                  "Watch the attempt that comes nearest to a win",
                  .IsDisabled = !CanRunStudyJob(Study, Study_Nearest)))
        ReplayNearest(Study);
    if (IsCommand(Commands, "Path: Next Part", "Solver", NULL, "Next Part of the Path",
                  .InPlay = InPlay_Never, .Repeats = true, .IsDisabled = Parts < 2))
        Study->Part = (Study->Part + 1) % (Parts + 1);
    if (IsCommand(Commands, "Path: Previous Part", "Solver", NULL, "Previous Part of the Path",
                  .InPlay = InPlay_Never, .Repeats = true, .IsDisabled = Parts < 2))
        Study->Part = (Study->Part + Parts) % (Parts + 1);
    if (IsCommandWithArgument(Commands, "Accept Suggestion", .InPlay = InPlay_Never)) {
        suggestions Listed = ListSuggestions(Study);
        if (Listed.Count && ParseIntegerBetween(Commands->Argument, 1, (s32)Listed.Count, &Number))
            AcceptSuggestion(Study, Listed.Items[Number - 1]);
    }
}
