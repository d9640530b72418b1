#include "play/game_menu.h"
#include "player/player.h"

#define RESULT_SECONDS 0.5 // A button that was being hammered must not dismiss the result unseen.

// At the start, a new press takes the last restart back, by making the moves before it again.
static void TakeBack(player *Player, b32 IsRepeat) {
    play_session *Session = &Player->Session;
    buffer *Attempts = &Player->Attempts;
    if (ElapsedMoments(&Session->Playtest) || !Attempts->Size || IsRepeat) {
        UndoMove(Session, Player->Now);
        return;
    }
    size_t End = --Attempts->Size;
    while (Attempts->Size && Attempts->Data[Attempts->Size - 1] != '\n')
        Attempts->Size--;
    b32 WasPaused = Session->Pace.IsPaused;
    QueueMoves(Session, TextBetween(Attempts->Data + Attempts->Size, Attempts->Data + End), Player->Now);
    SeekSession(Session, LastRecordedMoment(Session), Player->Now);
    SetPaused(Session, WasPaused, Player->Now);
}

// What Enter does: resumes, tries a lost level again, or leaves a won or unplayable one.
static void Proceed(player *Player) {
    if (IsUnderWay(Player))
        SetPaused(&Player->Session, false, Player->Now);
    else if (Player->Level && PresentOutcome(&Player->Session.Playtest) == Play_Lost)
        RestartLevel(Player);
    else
        PlayLevel(Player, IsLastLevel(Player) ? 0 : NextLevelIndex(Player));
}

static void OpenLevelSelect(player *Player) {
    const world_entry *Here =
        FindLevelNamed(Player->Select.World, FileNameOf(Player->Paths.Items[Player->Current]));
    DropMenuPress(&Player->Session.Menu);
    ShowLevelSelect(&Player->Select, true, Player->Level ? IDOfLevel(Player->Level) : Here ? Here->ID : 0);
}

// The TabulaOverlay_ piece that a shortcut belongs to, or 0.
static u32 PieceOfShortcut(u32 Key) {
    switch (Key) {
    case 'p':
    case Key_Escape:
    case Key_PadStart: return TabulaOverlay_Pause;
    case 'r':
    case Key_PadBack:
    case Key_PageUp:
    case Key_PadLeftShoulder:
    case Key_PageDown:
    case Key_PadRightShoulder: return TabulaOverlay_LevelSelect;
    default: return 0;
    }
}

// Returns false if the key is no shortcut.
static b32 RunPlayerShortcut(player *Player, key_chord Chord, b32 IsRepeat) {
    play_session *Session = &Player->Session;
    if (!ShowsPiece(Player, PieceOfShortcut(Chord.Key)))
        return false;
    if (Player->Select.World && (Chord.Key == 'l' || (Chord.Key == Key_PadY && !Session->Pace.IsPaused))) {
        OpenLevelSelect(Player);
        return true;
    }
    switch (Chord.Key) {
    case Key_Enter: Proceed(Player); break;
    case 'r':
    case Key_PadBack: RestartLevel(Player); break;
    case 'z':
    case Key_Backspace:
    case Key_PadX:
        if (Player->Level)
            TakeBack(Player, IsRepeat);
        break;
    case 'p':
    case Key_Escape:
    case Key_PadStart: SetPaused(Session, !Session->Pace.IsPaused, Player->Now); break;
    case Key_PageUp:
    case Key_PadLeftShoulder: PlayLevel(Player, Player->Current - (Player->Current > 0)); break;
    case Key_PageDown:
    case Key_PadRightShoulder:
        PlayLevel(Player, IsLastLevel(Player) ? Player->Current : NextLevelIndex(Player));
        break;
    case 'q':
    case Key_PadY: Player->WantsToQuit |= Session->Pace.IsPaused || (Chord.Modifiers & Modifier_Ctrl); break;
    default: return false;
    }
    return true;
}

static b32 IsRepeatingShortcut(u32 Key) {
    return Key == 'z' || Key == Key_Backspace || Key == Key_PageUp || Key == Key_PageDown;
}

// WasOver is as before the press, so that one which ends a level does not also answer its card.
static void HandlePlayerPress(player *Player, const input_event *Press, b32 WasOver) {
    b32 IsPaused = Player->Session.Pace.IsPaused;
    // The keys that a card lists work even if the game names them.
    b32 IsOnCard = IsPaused || (WasOver && (Press->Key == Key_Enter || Press->Key == Key_Escape));
    // Q quits during a pause, even on AZERTY, where it is a movement key.
    if (GoesToGame(IsOnCard ? NULL : &Player->Schema.Game, Press) &&
        !(IsPaused && Press->Key == 'q' && !Press->IsRepeat))
        return;
    key_chord Chords[] = {{Press->Key, Press->Modifiers}, FallbackChord(Press, !IsPaused)};
    for (u32 Index = 0; Index < ArrayCount(Chords); Index++)
        if ((!Press->IsRepeat || IsRepeatingShortcut(Chords[Index].Key)) &&
            RunPlayerShortcut(Player, Chords[Index], Press->IsRepeat))
            return;
}

// Choosing the level that is under way leaves it as it stands.
static void HandleEventInSelect(player *Player, const input_event *Event) {
    b32 IsPress = Event->Kind == Event_KeyDown && !Event->IsRepeat;
    tabula_level_ref Chosen = HandleLevelSelectEvent(&Player->Select, Event, Player->Now);
    FeedControls(&Player->Session.Controls, &Player->Schema.Game, &(input_event){.Kind = Event_FocusLost});
    Player->WantsToQuit |= IsPress && Event->Key == 'q' && (Event->Modifiers & Modifier_Ctrl);
    if (IsPress && (Event->Key == 'l' || Event->Key == Key_PadY))
        ShowLevelSelect(&Player->Select, false, 0);
    if (Chosen && IsUnderWay(Player) && Chosen == IDOfLevel(Player->Level))
        SetPaused(&Player->Session, false, Player->Now);
    else if (Chosen)
        PlayLevel(Player, IndexOfLevel(Player, Chosen));
}

static void HandleEventInLevel(player *Player, const input_event *Event) {
    play_session *Session = &Player->Session;
    const game *Game = &Player->Schema.Game;
    b32 WasOver = !IsUnderWay(Player);
    if (IsUnderWay(Player) && !Session->Pace.IsPaused && HandleGameMenuEvent(Session, Event, Player->Now))
        return;
    if (Session->Pace.IsPaused)
        DropMenuPress(&Session->Menu);
    // A layout may put a shortcut's letter on a movement key. With Ctrl held, that key must not also move.
    b32 IsShortcut = Event->Kind == Event_KeyDown && Event->Key != Event->Place && !GoesToGame(Game, Event);
    input_bits Pressed = IsShortcut ? 0 : FeedControls(&Session->Controls, Game, Event);
    b32 Confirms = (Pressed & PlayInput_Action) && !Event->IsRepeat;
    if (Event->Kind == Event_FocusLost && IsUnderWay(Player) && !IsPuzzleGame(&Player->Schema))
        SetPaused(Session, true, Player->Now);
    if (IsUnderWay(Player) && !Session->Pace.IsPaused) {
        PlayMove(Session, Pressed, Player->Now);
        Player->LastPlayedAt = Player->Now;
    } else {
        Session->Controls.Pressed = 0;
        if (Confirms && Session->Pace.IsPaused)
            SetPaused(Session, false, Player->Now);
        else if (Confirms && Player->Now - Player->LastPlayedAt >= RESULT_SECONDS)
            Proceed(Player);
    }
    if (Event->Kind == Event_KeyDown)
        HandlePlayerPress(Player, Event, WasOver);
}

void HandlePlayerEvent(player *Player, const input_event *Event) {
    b32 IsPress =
        Event->Kind == Event_KeyDown || Event->Kind == Event_MouseDown || Event->Kind == Event_Stick;
    Player->Mouse = Event->Mouse;
    Player->WantsToQuit |= Event->Kind == Event_Quit;
    // Without the pause card, a game that has lost the focus waits for any input.
    if (IsPress && !ShowsPiece(Player, TabulaOverlay_Pause))
        SetPaused(&Player->Session, false, Player->Now);
    if (Player->Select.IsOpen)
        HandleEventInSelect(Player, Event);
    else if (Event->Kind == Event_MouseDown && RectContains(Player->SelectHint, Event->Mouse))
        OpenLevelSelect(Player);
    else
        HandleEventInLevel(Player, Event);
    RecordPlayedLevel(Player);
}
