#include "editor/playtest/solver_line.h"

#include "editor/core/command_lists.h"
#include "editor/playtest/solving.h"

static ui_style DescribeSearch(const solving *Solving, buffer *Out) {
    const solver *Solver = &Solving->Solver;
    const puzzle_start *Start = &Solving->Puzzle.Start;
    if (Solving->Stage == Solving_NotAsked) {
        AppendText(Out, Literal("Solver not run"));
    } else if (Solving->Stage == Solving_Unplayable && Start->HasNoObjective) {
        AppendText(Out, Literal("No objective"));
    } else if (Solving->Stage == Solving_Unplayable) {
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

static void DeclareVerdict(editor *Editor) {
    ui_look Button = {.Style = Style_Item, .FitsText = true};
    solving *Solving = &Editor->Solving;
    Solving->ShownAt = Solving->Solver.Seconds;
    Editor->Text.Size = 0;
    ui_look Line = {.Style = DescribeSearch(Solving, &Editor->Text), .FitsText = true};
    AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = BufferString(&Editor->Text)}, Line);
    if (CanReplay(Editor))
        AddCommandButton(Editor, HasFoundSolution(Solving) ? "Replay" : "Replay Stored", "Solver: Replay",
                         Button);
    if (CanStoreSolution(Editor))
        AddCommandButton(Editor, "Store", "Solver: Store", Button);
    if (Solving->Stage == Solving_Started && HasGivenUp(&Solving->Solver) && !Solving->IsFull)
        AddCommandButton(Editor, "Try Harder", "Solver: Solve", Button);
}

void DeclareSolverLine(editor *Editor) {
    if (!CanSolve(Editor))
        return;
    if (IsDesignMidEdit(Editor))
        AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = "Editing…"},
                         (ui_look){.Style = Style_Quiet, .FitsText = true});
    else
        DeclareVerdict(Editor);
    AddUIElement(&Editor->UI, UI_Label, (ui_settings){.Width = 8});
}
