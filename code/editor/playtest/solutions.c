#include "editor/playtest/playing.h"
#include "meta/tokens.h"

b32 CanReplay(const solving *Solving) {
    return IsPuzzleGame(Solving->Board->Schema) && BestSolution(Solving).Size;
}

void ReplaySolution(play_mode *Play, text Moves) {
    if (StartPlay(Play))
        QueueMoves(&Play->Session, Moves, Play->Gui->UI.Now);
}

static b32 WouldImproveStored(const solving *Solving, size_t MoveCount) {
    text Stored = StoredSolution(OpenDocument(Solving->Board)->Level);
    return SolutionMemberOf(Solving->Board->Schema) && MoveCount &&
           (!Stored.Size || Solving->StoredFault.Text[0] ||
            MoveCount < (Solving->StoredWins ? Solving->StoredMoves : Stored.Size));
}

b32 CanStoreSolution(const solving *Solving) {
    return Solving->HasFound && WouldImproveStored(Solving, Solving->Found.Size);
}

b32 WouldReplaceStored(const solving *Solving) {
    return StoredSolution(OpenDocument(Solving->Board)->Level).Size && !Solving->StoredFault.Text[0];
}

b32 CanStorePlayedSolution(const solving *Solving, const play_mode *Play) {
    const playtest *Playtest = &Play->Session.Playtest;
    return IsPlaying(Play->Board) && IsPuzzleGame(Play->Board->Schema) &&
           PresentOutcome(Playtest) == Play_Won && !Play->StartsElsewhere && !IsPlayingAnotherLevel(Play) &&
           WouldImproveStored(Solving, PresentMoment(Playtest));
}

b32 WriteStoredSolution(gui *Gui, level_writer *Writer, text Moves) {
    Gui->Text.Size = 0;
    AppendQuoted(&Gui->Text, Moves);
    return SetValue(Writer, Table_Settings, SINGLE_KEY, SolutionMemberOf(Writer->Level->Schema),
                    BufferText(&Gui->Text));
}

// Edits the open document, also while the board shows the played copy.
static b32 StoreMoves(gui *Gui, document *Document, text Moves) {
    level_writer Writer = {.Level = Document->Level, .History = &Document->History};
    b32 IsStored = WriteStoredSolution(Gui, &Writer, Moves);
    if (IsStored)
        ShowSuccess(Gui, "Stored in the level. Once it is saved, \"tabula check\" replays it.");
    else
        ShowError(Gui, "%s", Writer.Problem.Text);
    CommitStep(Document, Literal("Store the solution"));
    FreeWriter(&Writer);
    return IsStored;
}

static void StorePlayedSolution(play_mode *Play) {
    gui *Gui = Play->Gui;
    const playtest *Playtest = &Play->Session.Playtest;
    char *Letters = PushArray(&Gui->Scratch, char, PresentMoment(Playtest));
    text Moves = {Letters, 0};
    for (u32 Index = 0; Index < PresentMoment(Playtest); Index++)
        if (Playtest->Inputs.Items[Index].Letter)
            Letters[Moves.Size++] = Playtest->Inputs.Items[Index].Letter;
    puzzle Puzzle = {0};
    PreparePuzzle(&Puzzle, OpenDocument(Play->Board)->Level);
    if (DoMovesWin(&Puzzle, Moves))
        StoreMoves(Gui, OpenDocument(Play->Board), Moves);
    else
        ShowError(Gui, "These moves won only with what was changed during play, so they were not stored.");
    FreePuzzle(&Puzzle);
}

#define IsSolverCommand(...) \
    IsCommand(Commands, __VA_ARGS__, .IsUnavailable = !IsPuzzleGame(Play->Board->Schema))

void DeclareSolverCommands(commands *Commands, solving *Solving, play_mode *Play) {
    if (IsSolverCommand("Solver: Solve", "Game", "f7", "Solve",
                        "Search for the fewest moves, with high limits", InPlay_Continues,
                        .Symbol = Symbol_Solve, .StartsSection = true))
        SolveFully(Solving);
    if (IsSolverCommand("Solver: Replay", "Game", "shift+f7", "Replay Solution",
                        "Watch the solution, and step through it", .IsDisabled = !CanReplay(Solving),
                        .Symbol = Symbol_Restart))
        ReplaySolution(Play, BestSolution(Solving));
    if (IsSolverCommand("Solver: Store", "Game", NULL,
                        HasShortcut(Solving) ? "Replace Stored Solution" : "Store Solution",
                        HasShortcut(Solving) ? "Make the shortcut the intended solution"
                                             : "Keep it in the level, for \"tabula check\" to replay",
                        InPlay_Continues, .IsDisabled = !CanStoreSolution(Solving), .Symbol = Symbol_Save) &&
        StoreMoves(Play->Gui, OpenDocument(Play->Board), BufferText(&Solving->Found)))
        KeepSearch(Solving);
    if (IsSolverCommand("Toggle: Solving", "Game", NULL, "Solve After Each Edit", .InPlay = InPlay_Continues,
                        .IsOn = !Solving->WaitsToBeAsked))
        Solving->WaitsToBeAsked = !Solving->WaitsToBeAsked;
    if (IsSolverCommand("Solver: Replay Stored", .Help = "Watch the stored solution"))
        ReplaySolution(Play, StoredSolution(OpenDocument(Play->Board)->Level));
    if (IsCommand(Commands, "Solver: Store Played", .InPlay = InPlay_Continues,
                  .IsDisabled = !CanStorePlayedSolution(Solving, Play)))
        StorePlayedSolution(Play);
}
