#include "base/hash.h"
#include "editor/board/actions.h"

static game_context BeginGameCall(board *Board, b32 IsReadOnly) {
    document *Shown = ShownDocument(Board);
    game_context Context = GameContext(Board);
    Board->Writer.Level = Shown->Level;
    Board->Writer.History = &Shown->History;
    BeginGameTool(&Board->Tool, &Board->Writer, IsReadOnly, &Shown->Selection,
                  MixBits(Shown->Serial) + Shown->SelectionRevision);
    Context.Tool = &Board->Tool;
    return Context;
}

static const char *PrintableMessage(gui *Gui, text Message) {
    Gui->Text.Size = 0;
    AppendPrintable(&Gui->Text, TrimSpace(Message));
    return ScratchFormat(Gui, "%s", BufferString(&Gui->Text));
}

void DeclareGamePanels(board *Board) {
    gui *Gui = Board->Gui;
    if (!Board->Schema->Game.DeclareUI)
        return;
    game_context Context = BeginGameCall(Board, true);
    Context.UI = &Gui->UI;
    Context.UI->IsGameDeclaring = true;
    Board->Schema->Game.DeclareUI(&Context);
    Context.UI->IsGameDeclaring = false;
    EndGameTool(&Board->Tool);
    CloseOpenElements(Context.UI);
    // The same mistake is likely to come in every pass, so only the first of each build is shown.
    if (Board->Tool.HasFailed && !Board->HasShownMisuse) {
        ShowLastingError(Gui, PrintableMessage(Gui, BufferText(&Board->Tool.Message)));
        Board->HasShownMisuse = true;
    }
}

static void SelectAsToolAsked(board *Board) {
    document *Shown = ShownDocument(Board);
    const row_set *Asked = &Board->Tool.NewlySelected;
    if (Board->Tool.ClearsSelection)
        ClearSelection(Shown);
    for (table_id Table = 0; Table < Shown->Level->TableCount; Table++) {
        for (set_walk Walk = {.Set = KeysIn(Asked, Table)}; NextInSet(&Walk);) {
            const u8 *Row = FindRow(Shown->Level, Table, Walk.Key);
            if (Row && IsRowEditable(Board, Table, Walk.Key))
                SetSelected(Shown, Table, Walk.Key, true);
        }
    }
}

static b32 CommitTool(board *Board, const char *Command) {
    stage *Stage = &Board->Tool.Stage;
    problem *Problem = &Board->Writer.Problem;
    if (!Stage->Rows.Count)
        return true;
    BeginStep(Board, "%s", Command);
    b32 Ok = CommitStage(Stage) && CheckStepKeepsToLayers(Board);
    if (!Ok)
        SetProblem(Problem, "\"%.*s\" changed nothing: %s", Quoted(TextOf(Command)), Problem->Text);
    return KeepStepIf(Board, Ok);
}

b32 SendToGame(board *Board, const char *Command) {
    game_tool *Tool = &Board->Tool;
    gui *Gui = Board->Gui;
    game_context Context = BeginGameCall(Board, false);
    b32 IsKnown = Board->Schema->Game.HandleCommand && Board->Schema->Game.HandleCommand(&Context, Command);
    EndGameTool(Tool);
    if (IsKnown && !Tool->HasFailed) {
        if (CommitTool(Board, Command))
            SelectAsToolAsked(Board);
        return true;
    }
    DiscardStage(&Tool->Stage);
    if (!Tool->HasFailed)
        return false;
    const char *Message = PrintableMessage(Gui, BufferText(&Tool->Message));
    if (!Tool->HasCancelled)
        ShowError(Gui, "\"%.*s\" changed nothing: %s", Quoted(TextOf(Command)), Message);
    else if (Message[0])
        ShowError(Gui, "%s", Message);
    return true;
}
