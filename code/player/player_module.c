#include "play/game_menu.h"
#include "player/player.h"

static player ThePlayer;
static const char *PlayerTitle;

static u32 CountMenuTexts(void) {
    return ThePlayer.Select.IsOpen ? CountMenuElements(&ThePlayer.Select.Menu)
                                   : CountPlayElements(&ThePlayer.Session);
}

// They come last.
static void ListMenuTexts(void) {
    for (u32 Index = 0; Index < CountMenuTexts(); Index++)
        PushItem(&ThePlayer.Texts, ThePlayer.Select.IsOpen
                                       ? DescribeMenuElement(&ThePlayer.Select.Menu, Index)
                                       : DescribePlayElement(&ThePlayer.Session, Index));
}

static b32 OnPlayerStart(const char *LevelPath) {
    return StartPlayer(&ThePlayer, LevelPath);
}

static void OnPlayerFrame(const frame_input *Input, frame_output *Output) {
    ThePlayer.Now = Input->Now;
    for (u32 Index = 0; Index < Input->EventCount; Index++)
        HandlePlayerEvent(&ThePlayer, &Input->Events[Index]);
    RunDueTicks(&ThePlayer);
    b32 IsMoving = false;
    picture Picture = PaintPlayer(&ThePlayer, Input->Size, Input->Scale, &IsMoving);
    ListMenuTexts();
    *Output = (frame_output){Picture,
                             PlayerTitle,
                             .WantsToQuit = ThePlayer.WantsToQuit,
                             .WantsAnotherFrame = IsMoving,
                             .WantsControllers = true,
                             .NextFrameAt = ThePlayer.Painter.NextChange};
}

// A missing sound or picture is no reason to stop playing.
static void OnPlayerNotify(notice_kind Kind, const char *Message) {
    (void)Kind;
    Platform()->PrintError(TextOf(Message));
    Platform()->PrintError(Literal("\n"));
}

static const element_info *OnListTexts(u32 *Count) {
    *Count = ThePlayer.Texts.Count;
    return ThePlayer.Texts.Items;
}

static b32 OnLocateCells(const cell Cells[2], v2 Centers[2]) {
    for (u32 Index = 0; Index < 2; Index++)
        Centers[Index] = BoardToScreen(ThePlayer.Camera.View, CellCenter(Cells[Index]));
    return ThePlayer.Level != NULL;
}

static b32 OnRevealText(u32 Index) {
    return RevealMenuElement(ThePlayer.Select.IsOpen ? &ThePlayer.Select.Menu : &ThePlayer.Session.Menu,
                             Index - (ThePlayer.Texts.Count - CountMenuTexts()));
}

const module_api *ConnectPlayer(const game *Game, const char *Title, problem *Problem) {
    static const module_api Module = {.Start = OnPlayerStart,
                                      .RunFrame = OnPlayerFrame,
                                      .Notify = OnPlayerNotify,
                                      .ListElements = OnListTexts,
                                      .RevealCells = OnLocateCells,
                                      .RevealElement = OnRevealText};
    PlayerTitle = Title;
    ThePlayer.Name = Game->Name && Game->Name[0] ? Game->Name : Title;
    if (!AcceptGame(&ThePlayer.Schema, Game, &(schema_extensions){0}, Problem))
        return NULL;
    if (IsPlayableGame(&ThePlayer.Schema))
        return &Module;
    SetProblem(Problem, "the game has neither Tick nor Puzzle, so there is nothing to play");
    return NULL;
}

void RememberLevels(void) {
    ThePlayer.RemembersLevels = true;
}

void DisconnectPlayer(void) {
    FreePlayer(&ThePlayer);
    FreeSchema(&ThePlayer.Schema);
    ThePlayer = (player){0};
}
