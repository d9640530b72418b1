#include "editor/board/board.h"

void InitBoard(board *Board, gui *Gui, document_list *Documents) {
    *Board = (board){.Gui = Gui, .Documents = Documents, .Schema = Documents->Schema};
    Board->Links.Documents = Documents;
    Board->Writer.Random = Platform()->RandomSeed();
    Board->GameState = NewGameState(Board->Schema);
    Board->Options = DefaultViewOptions();
    Board->Scene = (scene){.Painter = &Gui->Painter,
                           .GameState = Board->GameState,
                           .Options = &Board->Options,
                           .HiddenLayers = &Board->HiddenLayers};
    RememberFlag(&Gui->Workspace, Literal("move-freely"), &Board->MovesFreely);
    RememberFlag(&Gui->Workspace, Literal("hide-references"), &Board->HidesReferences);
    RememberFlag(&Gui->Workspace, Literal("ignore-parallax"), &Board->Scene.IgnoresParallax);
}

static void SyncLayers(snapshot *Snapshot, const char *Name, key_map *Layers) {
    if (IsRestoring(Snapshot)) {
        for (byte_reader Reader = {FindRecord(Snapshot, Name), false}; Reader.Rest.Size >= 8;)
            SetMapped(Layers, TakeLittleEndian(&Reader, 8), 1);
        return;
    }
    size_t Start = BeginRecord(Snapshot, Name);
    for (map_walk Walk = {.Map = Layers}; NextKey(&Walk);)
        AppendLittleEndian(Snapshot->Out, Walk.Key, 8);
    EndRecord(Snapshot, Start);
}

b32 SyncBoard(snapshot *Snapshot, board *Board, buffer *Notice, problem *Problem) {
    SyncValue(Snapshot, Board->Writer.Random);
    SyncText(Snapshot, Board->StepLabel);
    SyncLayers(Snapshot, "Hidden layers", &Board->HiddenLayers);
    SyncLayers(Snapshot, "Locked layers", &Board->LockedLayers);
    SyncValue(Snapshot, Board->DimsOthers);
    SyncValue(Snapshot, Board->HidesOthers);
    SyncValue(Snapshot, Board->EntityLayer);
    SyncValue(Snapshot, Board->Drag);
    SyncValue(Snapshot, Board->SelectsInActiveLayer);
    SyncValue(Snapshot, Board->RuleFocus);
    SyncValue(Snapshot, Board->Options);
    SyncValue(Snapshot, Board->GameView.Serial);
    SyncValue(Snapshot, Board->GameView.IsLeft);
    SyncOverview(Snapshot, &Board->Overview);
    if (IsRestoring(Snapshot))
        return RestoreState(FindRecord(Snapshot, "Game state"), &Board->Schema->State, Board->GameState,
                            &Board->StatePool, &Board->KeptGameState, Notice, Problem);
    size_t Start = BeginRecord(Snapshot, "Game state");
    AppendState(Snapshot->Out, &Board->Schema->State, Board->GameState, &Board->StatePool);
    AppendText(Snapshot->Out, BufferText(&Board->KeptGameState));
    EndRecord(Snapshot, Start);
    return true;
}

void FreeBoard(board *Board) {
    FreeLinkWatch(&Board->Links);
    FreeWriter(&Board->Writer);
    FreeBuffer(&Board->StepLabel);
    FreeMap(&Board->HiddenLayers);
    FreeMap(&Board->LockedLayers);
    Release(Board->GameState);
    FreeBuffer(&Board->KeptGameState);
    FreePool(&Board->StatePool);
    FreeGameTool(&Board->Tool);
    FreeScene(&Board->Scene);
    FreeOverview(&Board->Overview);
    FreeConflicts(&Board->Conflicts);
    FreeItems(&Board->Picked);
    FreeKeys(&Board->Outlined);
    FreeItems(&Board->IDs);
}

game_context GameContext(board *Board) {
    return (game_context){.Level = ShownLevel(Board),
                          .State = (struct game_state *)Board->GameState,
                          .View = &Board->Options,
                          .IsPlaying = IsPlaying(Board)};
}
