// An arrow bends to its right, so that it keeps clear of one that leads back.
#include "editor/board/marks.h"
#include "editor/world/level_marks.h"
#include "editor/world/map_view.h"

#define ARROW_SEGMENTS 14
#define ARROWHEAD_ANGLES 48 // Each needs a mask in the atlas.
#define SMALLEST_LINKED_LEVEL \
    24                 // Unscaled pixels. A smaller level shows its links only while it is selected.
#define STUB_LENGTH 26 // Likewise.
#define LEAST_BEND 36  // Likewise. It makes an arch of a link between two doors that touch.
#define MOST_BEND 90
#define MOST_ARROWS 1500

typedef struct {
    world_views *Views;
    board_view View;
    point Shift;
    u32 Count;
} arrow_job;

// The view in which a level's own board is drawn.
static board_view ViewOfEntry(const arrow_job *Job, const world_entry *Entry) {
    point Shift = IsLevelSelected(Job->Views, Entry) ? Job->Shift : (point){0};
    board_view View = Job->View;
    View.Origin.X += (Entry->Origin.X + Shift.X) * View.CellSize;
    View.Origin.Y += (Entry->Origin.Y + Shift.Y) * View.CellSize;
    return View;
}

static rect EntryOnScreen(const arrow_job *Job, const world_entry *Entry) {
    world_entry AtZero = *Entry;
    AtZero.Origin = (v2){0};
    return MapRectToScreen(ViewOfEntry(Job, Entry), RectOnMap(&AtZero));
}

// A point well inside a level, on the side that faces another point. It stands for the level as a whole.
static v2 PointFacing(rect Rect, v2 Other) {
    r32 Inset = Minimum(Rect.W, Rect.H) / 4;
    Rect = InsetRect(Rect, Inset, Inset);
    return (v2){Clamp(Other.X, Rect.X, Rect.X + Rect.W), Clamp(Other.Y, Rect.Y, Rect.Y + Rect.H)};
}

static void PaintCurvedArrow(gui *Gui, v2 From, v2 To, r32 Width, color Color) {
    ui *UI = &Gui->UI;
    v2 Span = SubtractV2(To, From);
    r32 Length = LengthV2(Span), Head = 2 * Width + Scaled(UI, 2);
    PaintRounded(UI->Painter, RectAround(From, (v2){3.5F * Width, 3.5F * Width}), 2 * Width, 0, Color);
    if (Length < Head)
        return;
    r32 Bend = Clamp(0.18F * Length, Scaled(UI, LEAST_BEND), Scaled(UI, MOST_BEND)) / Length;
    v2 Control = {From.X + Span.X / 2 - Span.Y * Bend, From.Y + Span.Y / 2 + Span.X * Bend}, Last = From;
    r32 Turn = (r32)FULL_TURN_IN_RADIANS / ARROWHEAD_ANGLES;
    r32 Angle = roundf(atan2f(To.Y - Control.Y, To.X - Control.X) / Turn) * Turn;
    v2 Along = {cosf(Angle), sinf(Angle)}, End = SubtractV2(To, ScaleV2(Along, Head + Scaled(UI, 4)));
    u32 Count = (u32)Clamp(Length / Scaled(UI, 10), 8, ARROW_SEGMENTS);
    for (u32 Index = 1; Index <= Count; Index++) {
        r32 Part = (r32)Index / (r32)Count, Rest = 1 - Part;
        v2 At = AddV2(AddV2(ScaleV2(From, Rest * Rest), ScaleV2(Control, 2 * Rest * Part)),
                      ScaleV2(End, Part * Part));
        PaintLine(UI->Painter, Last, At, Width, Color);
        Last = At;
    }
    PaintArrowhead(Gui, End, Along, Head, Color);
}

static void PaintLinkArrow(arrow_job *Job, v2 From, v2 To, b32 IsLit, color Color) {
    gui *Gui = Job->Views->Gui;
    rect Around = InsetRect(
        RectAround(ScaleV2(AddV2(From, To), 0.5F), (v2){fabsf(To.X - From.X), fabsf(To.Y - From.Y)}),
        -Scaled(&Gui->UI, 64), -Scaled(&Gui->UI, 64));
    if (!RectsOverlap(&Around, &Gui->Painter.Clip) || (Job->Count++ >= MOST_ARROWS && !IsLit))
        return;
    r32 Width = Gui->UI.Scale * (IsLit ? 2.5F : 2);
    v2 Down = {0, Scaled(&Gui->UI, 1)};
    PaintCurvedArrow(Gui, AddV2(From, Down), AddV2(To, Down), Width + Gui->UI.Scale, (color){0, 0, 0, 0x70});
    PaintCurvedArrow(Gui, From, To, Width, Color);
}

// A link that is broken, or leads off the map, is a short arrow with a word at its end.
static void PaintLinkStub(arrow_job *Job, v2 From, const world_entry *Target, b32 IsBroken, b32 IsLit) {
    ui *UI = &Job->Views->Gui->UI;
    v2 To = {From.X + Scaled(UI, STUB_LENGTH), From.Y - Scaled(UI, STUB_LENGTH)};
    color Color = IsBroken ? UI->Theme->Bad : REFERENCE_COLOR;
    PaintLinkArrow(Job, From, To, IsLit, Color);
    PaintTag(UI, (v2){To.X, To.Y - Scaled(UI, TAG_HEIGHT - 4)}, IsBroken ? "Broken" : Target->Title, Color,
             IsBroken ? UI->Theme->Panel : MARK_WHITE);
}

static void PaintLink(arrow_job *Job, const world_entry *Source, const link_arrow *Link) {
    world_views *Views = Job->Views;
    const ui *UI = &Views->Gui->UI;
    const world_entry *Target = FindWorldLevel(ViewedWorld(Views), Link->ToLevel);
    b32 IsBroken = !Target || Link->IsBroken;
    b32 IsLit = IsLevelSelected(Views, Source) || (Target && IsLevelSelected(Views, Target));
    rect Own = EntryOnScreen(Job, Source);
    b32 IsInView =
        Source->Depth == Views->Depth && Maximum(Own.W, Own.H) >= Scaled(UI, SMALLEST_LINKED_LEVEL);
    if (!IsLit && !IsInView)
        return;
    v2 From = Link->HasFrom ? BoardToScreen(ViewOfEntry(Job, Source), Link->From) : RectCenter(Own);
    if (IsBroken || !Target->IsPlaced) {
        PaintLinkStub(Job, From, Target, IsBroken, IsLit);
    } else if (Target != Source || Link->HasTo) {
        v2 To = Link->HasTo ? BoardToScreen(ViewOfEntry(Job, Target), Link->To)
                            : PointFacing(EntryOnScreen(Job, Target), From);
        PaintLinkArrow(Job, Link->HasFrom ? From : PointFacing(Own, To), To, IsLit,
                       IsLit ? UI->Theme->Accent : MixColors(REFERENCE_COLOR, MARK_WHITE, 0.2F));
    }
}

void PaintLinkArrows(world_views *Views, board_view View, point Shift) {
    arrow_job Job = {Views, View, .Shift = Shift};
    if (Views->Board->HidesReferences)
        return;
    const link_arrows *Links = LinksOfWorld(&Views->Board->Links);
    ForEach(const link_arrow, Link, Links) {
        const world_entry *Source = FindWorldLevel(ViewedWorld(Views), Link->FromLevel);
        if (Source && Source->IsPlaced)
            PaintLink(&Job, Source, Link);
    }
}
