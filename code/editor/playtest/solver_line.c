#include "editor/playtest/playing.h"

static ui_style DescribeSearch(const solving *Solving, buffer *Out) {
    const solver *Solver = &Solving->Solver;
    const puzzle_start *Start = &Solving->Puzzle.Start;
    if (IsMidEdit(Solving)) {
        AppendText(Out, Literal("Editing…"));
    } else if (Solving->State == Solving_NotAsked) {
        AppendText(Out, Literal("Solver not run"));
    } else if (Solving->State == Solving_Unplayable && Start->HasNoObjective) {
        AppendText(Out, Literal("No objective"));
    } else if (Solving->State == Solving_Unplayable) {
        AppendFormat(Out, "Not playable: %s", Start->Fault);
    } else if (Solver->Status == Solver_Solved && !Solver->Solution.Size) {
        AppendText(Out, Literal("Won before the first move"));
    } else if (Solver->Status == Solver_Solved) {
        AppendFormat(Out, "Solvable in %u move%s", (u32)Solver->Solution.Size, Plural(Solver->Solution.Size));
        return Style_Good;
    } else if (Solver->Status == Solver_Unsolvable) {
        AppendText(Out, Literal("Unsolvable"));
        return Style_Bad;
    } else if (HasGivenUp(Solver)) {
        AppendText(Out, Literal("Gave up at "));
        AppendSolverLimit(Out, Solver);
        AppendFormat(Out, ", %u moves deep", Solver->Depth);
    } else {
        AppendText(Out, Literal("Solving… "));
        AppendGrouped(Out, Solver->States);
        AppendFormat(Out, " states, %u moves deep", Solver->Depth);
    }
    return Style_Quiet;
}

void DeclareSolverLine(gui *Gui, solving *Solving) {
    if (!IsPuzzleGame(Solving->Board->Schema))
        return;
    ui_look Button = {.Style = Style_Item, .FitsText = true};
    Gui->Text.Size = 0;
    ui_look Line = {.Style = DescribeSearch(Solving, &Gui->Text), .FitsText = true};
    AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Name = BufferString(&Gui->Text)}, Line);
    if (!IsMidEdit(Solving)) {
        Solving->ShownAt = Solving->Solver.Seconds;
        if (CanReplay(Solving))
            AddCommandButton(Gui, HasFoundSolution(Solving) ? "Replay" : "Replay Stored", "Solver: Replay",
                             Button);
        if (CanStoreSolution(Solving))
            AddCommandButton(Gui, "Store", "Solver: Store", Button);
        if (Solving->State == Solving_Started && HasGivenUp(&Solving->Solver) && !Solving->IsFull)
            AddCommandButton(Gui, "Try Harder", "Solver: Solve", Button);
    }
    AddSpace(&Gui->UI, 8);
}
