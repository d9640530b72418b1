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
    return (font){(u16)RoundToPixel(Look.Size * Overlay->Scale), Look.IsBold};
}

static r32 LineHeightOf(const overlay *Overlay, text_look Look) {
    return RoundToPixel(Look.Size * Overlay->Scale * 1.5F);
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
    PushItem(&Player->Texts, (element_info){"Label", Group, PushText(&Player->Scratch, TextOf(Words)).Data,
                                            "", Rect, .Handle = RectCenter(Rect)});
    rect Line = {Rect.X, Rect.Y + (Rect.H - WrappedHeight(Overlay, Look, Rect.W, Words)) / 2, Rect.W,
                 LineHeightOf(Overlay, Look)};
    for (text Rest = TextOf(Words); Rest.Size; Line.Y += Line.H)
        PaintTextIn(&Player->Painter, Font, Line, Align,
                    TakeWrappedLine(&Player->Painter, Font, &Rest, Rect.W), Look.Color);
}

static void PaintTopLine(const overlay *Overlay) {
    player *Player = Overlay->Player;
    r32 Margin = SCREEN_MARGIN * Overlay->Scale;
    rect Line = {Margin, 0, Overlay->Size.X - 2 * Margin, TOP_LINE_HEIGHT * Overlay->Scale};
    const char *Where =
        PushFormat(&Player->Scratch, "Level %u of %u", Player->Current + 1, Player->Paths.Count);
    if (Player->Level && IsPuzzleGame(&Player->Schema)) {
        u32 Moves = ElapsedMoments(&Player->Session.Playtest);
        Where = PushFormat(&Player->Scratch, "%s · %u move%s", Where, Moves, Plural(Moves));
    }
    PaintWords(Overlay, "Status", QuietLook, Line, Align_Left, Where);
    PaintWords(Overlay, "Status", QuietLook, Line, Align_Right, "Esc for the keys");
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

static const char *TakeBackHint(void) {
    return IsKeyOnKeyboard('z', true) ? "Z takes a move back" : "Backspace takes a move back";
}

static card PauseCard(player *Player) {
    const char *Restart = IsKeyOnKeyboard('r', true) ? "R restarts" : "Ctrl+R restarts";
    return (card){"Paused",
                  RGB_COLOR(0xF5B342),
                  {PushFormat(&Player->Scratch, "Arrows or %s, Space and X play", NameMovementKeys().Text),
                   IsPuzzleGame(&Player->Schema)
                       ? PushFormat(&Player->Scratch, "%s · %s", TakeBackHint(), Restart)
                       : Restart,
                   "Page Up and Page Down pick a level", "F11 fills the screen", "Esc goes on · Q quits"}};
}

// The Heading is null while play goes on, and no card is shown.
static card ChooseCard(player *Player) {
    const color Good = RGB_COLOR(0x6FCF8A), Bad = RGB_COLOR(0xF4756A);
    const char *Fault = Player->Level ? Player->Session.Playtest.Fault.Text : Player->Problem.Text;
    if (Player->Session.Pace.IsPaused)
        return PauseCard(Player);
    if (Fault[0])
        return (card){"Cannot play this level", Bad, {Fault, "Enter goes to the next one"}};
    switch (PresentOutcome(&Player->Session.Playtest)) {
    case Play_Going: return (card){0};
    case Play_Won:
        return IsLastLevel(Player) ? (card){"Won", Good, {"That was the last level", "Enter starts over"}}
                                   : (card){"Won", Good, {"Enter plays the next level"}};
    default:
        return (card){
            "Lost", Bad, {"Enter tries again", IsPuzzleGame(&Player->Schema) ? TakeBackHint() : NULL}};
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
    r32 Top = TOP_LINE_HEIGHT * Scale, Bottom = Player->Schema.Game.GetCaption ? CAPTION_HEIGHT * Scale : 0;
    return (rect){0, Top, Size.X, Maximum(Size.Y - Top - Bottom, 1)};
}

void PaintOverlay(player *Player, v2 Size, r32 Scale) {
    overlay Overlay = {Player, Size, Scale};
    if (Player->Level)
        PaintCaption(&Overlay);
    PaintTopLine(&Overlay);
    card Card = ChooseCard(Player);
    if (Card.Heading)
        PaintCard(&Overlay, &Card);
    if (Player->Notice.Text[0])
        PaintNotice(&Overlay);
}
