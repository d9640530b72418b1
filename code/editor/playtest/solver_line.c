#include "editor/playtest/playing.h"

// What the search is doing, or why it has no answer.
static void DescribeSearch(const solving *Solving, buffer *Out) {
    const solver *Solver = &Solving->Solver;
    if (Solving->State == Solving_NotAsked) {
        AppendText(Out, Literal("Solver not run"));
    } else if (FaultOfDesign(Solving)) {
        AppendFormat(Out, "Not playable: %s", FaultOfDesign(Solving));
    } else if (Solving->State == Solving_Unplayable) {
        AppendText(Out, Literal("No objective"));
    } else if (HasGivenUp(Solver)) {
        AppendText(Out, Literal("Gave up at "));
        AppendSolverLimit(Out, Solver);
        AppendFormat(Out, ", %u moves deep", Solver->Depth);
    } else {
        AppendText(Out, Literal("Solving… "));
        AppendGrouped(Out, Solver->States);
        AppendFormat(Out, " states, %u moves deep", Solver->Depth);
    }
}

// Returns the colour of the words.
static color DescribeVerdict(const solving *Solving, const ui *UI, buffer *Out) {
    const theme *Theme = UI->Theme;
    u32 Moves = CountBestMoves(Solving);
    if (IsMidEdit(Solving)) {
        AppendText(Out, Literal("Editing…"));
    } else if (WarnsOfShortcut(Solving)) {
        AppendFormat(Out, "Shortcut: %u move%s, not %u", Moves, Plural(Moves), Solving->StoredMoves);
        return Theme->AccentText;
    } else if (IsKnownSolvable(Solving) && !Moves) {
        AppendText(Out, Literal("Won before the first move"));
    } else if (IsKnownSolvable(Solving)) {
        const char *Bound = IsWindowNarrow(UI) ? "At most" : "Solvable in at most";
        AppendFormat(Out, "%s %u move%s", IsBestFewest(Solving) ? "Solvable in" : Bound, Moves,
                     Plural(Moves));
        return Theme->Good;
    } else if (IsKnownUnsolvable(Solving)) {
        AppendText(Out, Literal("Unsolvable"));
        return Theme->Bad;
    } else {
        DescribeSearch(Solving, Out);
    }
    return Theme->DimText;
}

// A button is known by its label. So the label stands still while it is pressed, or the click would be lost.
static void DeclareVerdict(gui *Gui, solving *Solving) {
    Gui->Text.Size = 0;
    color Color = DescribeVerdict(Solving, &Gui->UI, &Gui->Text);
    if (!Solving->Line.Size || Gui->UI.Press.Target.Key != Solving->LineKey)
        SetBuffer(&Solving->Line, BufferText(&Gui->Text));
    AddCommandButton(Gui, BufferString(&Solving->Line), "Toggle Panel: Solver",
                     (ui_look){.Style = Style_Item, .FitsText = true, .Ink = Color});
    Solving->LineKey = LastItem(&Gui->UI.Elements)->Key;
}

// Beside a solution that is not proved the shortest, says that the search for a shorter one goes on.
static void DeclareProgress(gui *Gui, const solving *Solving) {
    SetBuffer(&Gui->Text, Literal("Solving…"));
    if (!IsWindowNarrow(&Gui->UI)) {
        AppendByte(&Gui->Text, ' ');
        AppendGrouped(&Gui->Text, Solving->Solver.States);
        AppendText(&Gui->Text, Literal(" states"));
    }
    AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Name = BufferString(&Gui->Text)},
                     (ui_look){.Style = Style_Quiet, .FitsText = true});
}

static b32 CanTryHarder(const solving *Solving) {
    if (Solving->State == Solving_NotAsked)
        return IsKnownSolvable(Solving) && !IsBestFewest(Solving);
    return Solving->State == Solving_Started && !IsSearching(Solving) && !Solving->IsFull &&
           !Solving->IsFewest && Solving->Solver.Status != Solver_Unsolvable;
}

void AddReplayButton(gui *Gui, const solving *Solving) {
    if (CanReplay(Solving))
        AddCommandButton(Gui, IsKnownSolvable(Solving) ? "Replay" : "Replay Stored", "Solver: Replay",
                         (ui_look){.Style = Style_Item, .FitsText = true});
}

void DeclareSolverLine(gui *Gui, solving *Solving) {
    if (!IsPuzzleGame(Solving->Board->Schema) || IsPrefabOpen(Solving->Board))
        return;
    ui_look Button = {.Style = Style_Item, .FitsText = true};
    if (IsMidEdit(Solving)) {
        DeclareVerdict(Gui, Solving);
        return;
    }
    Solving->ShownAt = Solving->Solver.Seconds;
    if (IsKnownSolvable(Solving) && IsSearching(Solving))
        DeclareProgress(Gui, Solving);
    DeclareVerdict(Gui, Solving);
    if (IsKnownUnsolvable(Solving))
        AddCommandButton(Gui, "Why Not?", "Solver: Replay Nearest", Button);
    AddReplayButton(Gui, Solving);
    if (CanStoreSolution(Solving) && !WouldReplaceStored(Solving))
        AddCommandButton(Gui, "Store", "Solver: Store", Button);
    if (CanTryHarder(Solving))
        AddCommandButton(Gui, "Try Harder", "Solver: Solve", Button);
}
