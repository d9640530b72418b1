#include "play/game_menu.h"

static const game *GameOfSession(const play_session *Session) {
    return &PlayedLevel(Session)->Schema->Game;
}

// A level that is over takes no more commands, so it has no menu.
static void DeclareGameMenu(play_session *Session) {
    game_context Context = ContextOfScene(Session->Scene, PlayedLevel(Session), NULL);
    Context.IsPlaying = true;
    Context.ScreenSize = Session->Scene->Screen.Frame.Size;
    Context.UI = BeginMenu(&Session->Menu);
    if (GameOfSession(Session)->DeclareMenu && CanGoOn(&Session->Playtest))
        GameOfSession(Session)->DeclareMenu(&Context);
    if (Session->Menu.IsOpen && !GameOfSession(Session)->HandleMenuCommand && HasMenuControls(&Session->Menu))
        Session->Menu.Mistake = "The game has no HandleMenuCommand, so this menu can do nothing.";
    EndMenu(&Session->Menu);
}

static b32 PlayMenuCommand(play_session *Session, r64 Now) {
    played_input Input = {0};
    if (!TakeMenuCommand(&Session->Menu, &Input.Command) || !PlayAtOnce(Session, Input, Now))
        return false;
    DeclareGameMenu(Session);
    return true;
}

b32 OfferEventToMenu(menu *Menu, const input_event *Event, r64 Now) {
    return HandleMenuInput(
        Menu, Event, Event->Kind == Event_Stick ? DirectionsOfStick(Event->Stick) : StockInputOf(Event), Now);
}

b32 HandleGameMenuEvent(play_session *Session, const input_event *Event, r64 Now) {
    if (!GameOfSession(Session)->DeclareMenu)
        return false;
    if (Event->Kind != Event_MouseMove) // An earlier event of this frame may have changed the level.
        DeclareGameMenu(Session);
    b32 IsTaken = OfferEventToMenu(&Session->Menu, Event, Now);
    if (IsTaken && Event->Kind == Event_Stick)
        FeedControls(&Session->Controls, GameOfSession(Session),
                     &(input_event){Event_Stick, .Modifiers = Event->Modifiers});
    PlayMenuCommand(Session, Now);
    return IsTaken;
}

b32 RepeatGameMenuInput(play_session *Session, r64 Now) {
    RepeatMenuInput(&Session->Menu, Now);
    return PlayMenuCommand(Session, Now);
}

void PaintGameMenu(play_session *Session, const canvas *Canvas) {
    const screen_frame *Frame = &Session->Scene->Screen.Frame;
    v2 Size = ScaleV2(Frame->Size, Canvas->CellSize);
    Session->Menu.Screen =
        (menu_screen){Canvas->Painter,
                      {Canvas->Origin.X, Canvas->Origin.Y, Size.X, Size.Y},
                      Canvas->CellSize,
                      Frame->IsFixed,
                      TypefaceOf(Canvas->Font) | (Canvas->HasSharpText ? TYPEFACE_SHARP : 0),
                      .WindowScale = Frame->Scale / Canvas->CellSize};
    Session->Menu.Screen.WindowOrigin = SubtractV2(ScreenToWindow(Frame, (v2){0, 0}),
                                                   ScaleV2(Canvas->Origin, Session->Menu.Screen.WindowScale));
    DeclareGameMenu(Session);
    PaintMenu(&Session->Menu);
}

u32 CountPlayElements(const play_session *Session) {
    return Session->Scene ? CountMenuElements(&Session->Menu) + GameOfSession(Session)->ActionCount : 0;
}

element_info DescribePlayElement(const play_session *Session, u32 Index) {
    u32 InMenu = CountMenuElements(&Session->Menu);
    return Index < InMenu ? DescribeMenuElement(&Session->Menu, Index)
                          : DescribeAction(&Session->Controls, GameOfSession(Session), Index - InMenu);
}
