#include "player/overlay.h"

// In unscaled pixels.
#define TOP_LINE_HEIGHT 36
#define CAPTION_HEIGHT 56
#define CARD_WIDTH 460
#define SCREEN_MARGIN 20

#define MAX_CARD_LINES 8

typedef struct {
    r32 Size;
    b32 IsBold;
    color Color;
} text_look;

static const text_look PlainLook = {17, false, RGB_COLOR(0xE3E5EC)},
                       QuietLook = {14, false, RGB_COLOR(0x969CAD)};

typedef struct {
    player *Player;
    v2 Size;
    r32 Scale;
} overlay;

typedef struct {
    const char *Heading;
    color Color;
    const char *Lines[MAX_CARD_LINES];
} card;

static font FontOfLook(const overlay *Overlay, text_look Look) {
    return FontNearSize(&Overlay->Player->Painter, Look.Size * Overlay->Scale, Look.IsBold);
}

static r32 LineHeightOf(const overlay *Overlay, text_look Look) {
    return RoundToPixel(
        Maximum(Look.Size * Overlay->Scale * 1.5F, (r32)FontOfLook(Overlay, Look).Size * 1.2F));
}

static r32 WrappedHeight(const overlay *Overlay, text_look Look, r32 Width, const char *Words) {
    u32 Lines = CountWrappedLines(&Overlay->Player->Painter, FontOfLook(Overlay, Look), TextOf(Words), Width);
    return (r32)Lines * LineHeightOf(Overlay, Look);
}

// Wraps the text, and centres it vertically in Rect. Scripts find it below the name Group.
static void PaintWords(const overlay *Overlay, const char *Group, text_look Look, rect Rect, alignment Align,
                       const char *Words) {
    player *Player = Overlay->Player;
    font Font = FontOfLook(Overlay, Look);
    if (!Words[0])
        return;
    PushItem(&Player->Texts, (element_info){"Label", Group, PushText(&Player->Scratch, TextOf(Words)).Data,
                                            "", Rect, .Handle = RectCenter(Rect)});
    rect Line = {Rect.X, Rect.Y + (Rect.H - WrappedHeight(Overlay, Look, Rect.W, Words)) / 2, Rect.W,
                 LineHeightOf(Overlay, Look)};
    for (text Rest = TextOf(Words); Rest.Size; Line.Y += Line.H)
        PaintTextIn(&Player->Painter, Font, Line, Align,
                    TakeWrappedLine(&Player->Painter, Font, &Rest, Rect.W), Look.Color);
}

// True if this keyboard has the key, and the game has left it to the shortcuts.
static b32 IsShortcutFree(const player *Player, u32 Key) {
    return (Key < ' ' || IsKeyOnKeyboard(Key, true)) && !ActionsOfKey(&Player->Schema.Game, Key);
}

// Either may be empty.
static const char *JoinWithDot(player *Player, const char *First, const char *Second) {
    return PushFormat(&Player->Scratch, "%s%s%s", First, First[0] && Second[0] ? " · " : "", Second);
}

static const char *DescribeStatus(player *Player) {
    const char *Status = "";
    if (ShowsPiece(Player, TabulaOverlay_LevelNumber))
        Status = PushFormat(&Player->Scratch, "Level %u of %u", Player->Current + 1, Player->Paths.Count);
    if (!ShowsPiece(Player, TabulaOverlay_MoveCount) || !Player->Level || !IsPuzzleGame(&Player->Schema))
        return Status;
    u32 Moves = CountMovesMade(&Player->Session.Playtest);
    return JoinWithDot(Player, Status, PushFormat(&Player->Scratch, "%u move%s", Moves, Plural(Moves)));
}

static const char *PauseHint(const player *Player) {
    if (!ShowsPiece(Player, TabulaOverlay_KeyHint | TabulaOverlay_Pause))
        return "";
    return IsShortcutFree(Player, Key_Escape) ? "Esc for the keys"
           : IsShortcutFree(Player, 'p')      ? "P for the keys"
                                              : "";
}

static const char *SelectHint(const player *Player) {
    if (!ShowsPiece(Player, TabulaOverlay_KeyHint) || !Player->Select.World)
        return "";
    return IsShortcutFree(Player, 'l') ? "L for the levels" : "Levels";
}

static void PaintTopLine(const overlay *Overlay) {
    player *Player = Overlay->Player;
    r32 Margin = SCREEN_MARGIN * Overlay->Scale;
    rect Line = {Margin, 0, Overlay->Size.X - 2 * Margin, TOP_LINE_HEIGHT * Overlay->Scale};
    PaintWords(Overlay, "Status", QuietLook, Line, Align_Left, DescribeStatus(Player));
    PaintWords(Overlay, "Status", QuietLook, Line, Align_Right, PauseHint(Player));
    font Font = FontOfLook(Overlay, QuietLook);
    r32 Taken = MeasureText(&Player->Painter, Font, TextOf(PauseHint(Player))) + Margin;
    r32 Width = ceilf(MeasureText(&Player->Painter, Font, TextOf(SelectHint(Player))));
    Player->SelectHint = (rect){Line.X + Line.W - Taken - Width, 0, Width, Line.H};
    PaintWords(Overlay, "Status", QuietLook, Player->SelectHint, Align_Left, SelectHint(Player));
}

static void PaintCaption(const overlay *Overlay) {
    player *Player = Overlay->Player;
    game_context Context = {Player->Level, (struct game_state *)Player->GameState, &Player->Options,
                            .IsPlaying = true};
    const char *Caption = Player->Schema.Game.GetCaption ? Player->Schema.Game.GetCaption(&Context) : NULL;
    if (!Caption || !Caption[0])
        return;
    r32 Margin = SCREEN_MARGIN * Overlay->Scale, Width = Overlay->Size.X - 2 * Margin;
    r32 Needed = WrappedHeight(Overlay, PlainLook, Width, Caption) + Margin;
    r32 Height = Maximum(Needed, CAPTION_HEIGHT * Overlay->Scale);
    rect Band = {0, Overlay->Size.Y - Height, Overlay->Size.X, Height};
    PaintRect(&Player->Painter, Band, (color){0x21, 0x24, 0x2E, 0xE8});
    PaintWords(Overlay, "Caption", PlainLook, InsetRect(Band, Margin, 0), Align_Center, Caption);
}

static const char *TakeBackHint(const player *Player) {
    if (!IsPuzzleGame(&Player->Schema))
        return "";
    return IsShortcutFree(Player, 'z')             ? "Z takes a move back"
           : IsShortcutFree(Player, Key_Backspace) ? "Backspace takes a move back"
                                                   : "Ctrl+Z takes a move back";
}

static const char *DescribeGameKeys(player *Player) {
    const game *Game = &Player->Schema.Game;
    if (!Game->ActionCount)
        return PushFormat(&Player->Scratch, "Arrows or %s, Space and X play", NameMovementKeys().Text);
    b32 NamesArrows = ActionsOfKey(Game, Key_Left) || ActionsOfKey(Game, Key_Up);
    const char *Keys =
        NamesArrows ? "" : PushFormat(&Player->Scratch, "Arrows or %s", NameMovementKeys().Text);
    for (u32 Index = 0; Index < Game->ActionCount; Index++)
        Keys = JoinWithDot(Player, Keys,
                           PushFormat(&Player->Scratch, "%s: %s", Game->Actions[Index].Name,
                                      NameActionKey(&Player->Scratch, &Game->Actions[Index])));
    return Keys;
}

static card PauseCard(player *Player) {
    b32 PicksLevels = ShowsPiece(Player, TabulaOverlay_LevelSelect);
    const char *Restart = !PicksLevels ? "" : IsShortcutFree(Player, 'r') ? "R restarts" : "Ctrl+R restarts";
    return (card){"Paused",
                  RGB_COLOR(0xF5B342),
                  {DescribeGameKeys(Player), JoinWithDot(Player, TakeBackHint(Player), Restart),
                   PicksLevels ? "Page Up and Page Down pick a level" : "",
                   Player->Select.World ? "L lists the levels" : "", "F11 fills the screen",
                   "Esc goes on · Q quits"}};
}

// Empty unless an earlier win took fewer moves.
static const char *DescribeBestMoves(player *Player) {
    u32 Best;
    b32 IsKnown =
        Player->Select.World && FindBestMoves(&Player->Select.Records, IDOfLevel(Player->Level), &Best);
    if (!IsKnown || Best >= CountMovesMade(&Player->Session.Playtest) ||
        !ShowsPiece(Player, TabulaOverlay_MoveCount))
        return "";
    return PushFormat(&Player->Scratch, "Your best is %u move%s", Best, Plural(Best));
}

// The Heading is null while play goes on, and no card is shown.
static card ChooseCard(player *Player) {
    const color Good = RGB_COLOR(0x6FCF8A), Bad = RGB_COLOR(0xF4756A);
    const char *Fault = Player->Level ? Player->Session.Playtest.Fault.Text : Player->Problem.Text;
    if (Player->Session.Pace.IsPaused && ShowsPiece(Player, TabulaOverlay_Pause))
        return PauseCard(Player);
    if (Fault[0])
        return (card){"Cannot play this level", Bad, {Fault, "Enter goes to the next one"}};
    play_outcome Outcome = PresentOutcome(&Player->Session.Playtest);
    // Play leaves a level at once if its card is hidden, unless the level is over from its start.
    if (!ShowsPiece(Player, Outcome == Play_Won ? TabulaOverlay_Won : TabulaOverlay_Lost))
        return (card){0};
    switch (Outcome) {
    case Play_Going: return (card){0};
    case Play_Won:
        return IsLastLevel(Player)
                   ? (card){"Won",
                            Good,
                            {DescribeBestMoves(Player), "That was the last level", "Enter starts over"}}
                   : (card){"Won", Good, {DescribeBestMoves(Player), "Enter plays the next level"}};
    default: return (card){"Lost", Bad, {"Enter tries again", TakeBackHint(Player)}};
    }
}

static void PaintCard(const overlay *Overlay, const card *Card) {
    painter *Painter = &Overlay->Player->Painter;
    text_look Heading = {28, true, Card->Color};
    r32 Margin = SCREEN_MARGIN * Overlay->Scale, Radius = Margin / 2;
    r32 Width = Minimum(CARD_WIDTH * Overlay->Scale, Overlay->Size.X) - 2 * Margin;
    r32 HeadingHeight = WrappedHeight(Overlay, Heading, Width, Card->Heading) + Radius,
        Height = HeadingHeight;
    for (const char *const *Line = Card->Lines; *Line; Line++)
        Height += WrappedHeight(Overlay, PlainLook, Width, *Line);
    rect Inside = RectAround(ScaleV2(Overlay->Size, 0.5F), (v2){Width, Height});
    PaintRect(Painter, Painter->Clip, (color){0, 0, 0, 0x60});
    PaintRounded(Painter, InsetRect(Inside, -Margin, -Margin), Radius, 0, (color){0x21, 0x24, 0x2E, 0xF4});
    PaintRounded(Painter, InsetRect(Inside, -Margin, -Margin), Radius, 2 * Overlay->Scale, Card->Color);
    Inside.H = HeadingHeight;
    PaintWords(Overlay, "Card", Heading, Inside, Align_Center, Card->Heading);
    for (const char *const *Line = Card->Lines; *Line; Line++) {
        Inside.Y += Inside.H;
        Inside.H = WrappedHeight(Overlay, PlainLook, Width, *Line);
        PaintWords(Overlay, "Card", PlainLook, Inside, Align_Center, *Line);
    }
}

static void PaintNotice(const overlay *Overlay) {
    player *Player = Overlay->Player;
    const char *Notice = Player->Notice.Text;
    r32 Margin = SCREEN_MARGIN * Overlay->Scale, Width = Overlay->Size.X - 2 * Margin;
    rect Band = {0, 0, Overlay->Size.X, WrappedHeight(Overlay, PlainLook, Width, Notice) + Margin};
    PaintRect(&Player->Painter, Band, (color)RGB_COLOR(0x6B2A26));
    PaintWords(Overlay, "Notice", PlainLook, InsetRect(Band, Margin, 0), Align_Center, Notice);
    RepaintAt(&Player->Painter, Player->NoticeEndsAt);
}

rect AreaInsideOverlay(const player *Player, v2 Size, r32 Scale) {
    b32 HasTop = ShowsPiece(Player, TabulaOverlay_LevelNumber) || PauseHint(Player)[0] ||
                 SelectHint(Player)[0] ||
                 (ShowsPiece(Player, TabulaOverlay_MoveCount) && IsPuzzleGame(&Player->Schema));
    b32 HasBottom = Player->Schema.Game.GetCaption && ShowsPiece(Player, TabulaOverlay_Caption);
    r32 Top = HasTop ? TOP_LINE_HEIGHT * Scale : 0, Bottom = HasBottom ? CAPTION_HEIGHT * Scale : 0;
    return (rect){0, Top, Size.X, Maximum(Size.Y - Top - Bottom, 1)};
}

static void PaintStockPieces(const overlay *Overlay) {
    if (Overlay->Player->Level && ShowsPiece(Overlay->Player, TabulaOverlay_Caption))
        PaintCaption(Overlay);
    PaintTopLine(Overlay);
    card Card = ChooseCard(Overlay->Player);
    if (Card.Heading)
        PaintCard(Overlay, &Card);
}

void PaintOverlay(player *Player, v2 Size, r32 Scale) {
    overlay Overlay = {Player, Size, Scale};
    Player->Painter.Typeface = TypefaceOf(Player->Schema.Game.Screen.Font);
    if (Player->Select.IsOpen)
        PaintLevelSelect(&Player->Select, Size, Scale, Player->Now);
    else
        PaintStockPieces(&Overlay);
    if (Player->Notice.Text[0])
        PaintNotice(&Overlay);
}
