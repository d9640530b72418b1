// A leg is drawn to the right of the cells' centres, as traffic drives, so the way there and the way back are
// two lines. A leg that repeats an earlier one takes the next lane out.
#include "editor/board/marks.h"
#include "editor/solver/study.h"

#define LANE_COUNT 3
#define MAX_LANE_CELLS 64 // Only this much of a long leg is compared with the others.
#define MAX_DASHES 64
#define NUMBER_ROOM 18 // Unscaled pixels.

typedef struct {
    v2 From, To, Along, Offset; // In pixels. Along has length 1, or 0 where the entity stands still.
    v2 JoinsAt;                 // The end of the leg before, or From.
    b32 IsJump;
} drawn_leg;

typedef struct {
    gui *Gui;
    board_view View;
    key_map *Occupied;
    r32 Width; // Of a line.
    u32 Lanes; // In each direction.
} path_pen;

// Occupied has a bit for each lane in use, by cell and direction.
static u32 ClaimLane(const path_pen *Pen, const path_leg *Leg, v2 Along) {
    key_map *Occupied = Pen->Occupied;
    u32 Cells = (u32)Clamp(LengthV2(SubtractV2(Leg->To, Leg->From)) + 0.5F, 1, MAX_LANE_CELLS), Used = 0,
        Lane = 0;
    u64 Keys[MAX_LANE_CELLS], Direction = KeyOfCell(NearestCell(PointOf(ScaleV2(Along, 4))));
    for (u32 Index = 0; Index < Cells; Index++) {
        cell Cell = NearestCell(PointOf(AddV2(Leg->From, ScaleV2(Along, (r32)Index))));
        Keys[Index] = MixBits(KeyOfCell(Cell)) ^ Direction;
        Used |= GetMapped(Occupied, Keys[Index]);
    }
    while (Lane + 1 < Pen->Lanes && Used >> Lane & 1)
        Lane++;
    for (u32 Index = 0; Index < Cells; Index++)
        SetMapped(Occupied, Keys[Index], GetMapped(Occupied, Keys[Index]) | 1U << Lane);
    return Lane;
}

static drawn_leg PlaceLeg(const path_pen *Pen, const path_leg *Leg) {
    v2 Step = SubtractV2(Leg->To, Leg->From);
    drawn_leg Drawn = {.IsJump = Leg->IsJump};
    if (LengthV2(Step) > 0.01F) {
        Drawn.Along = ScaleV2(Step, 1 / LengthV2(Step));
        r32 Out = RoundToPixel(Pen->View.CellSize * (0.09F + 0.13F * (r32)ClaimLane(Pen, Leg, Drawn.Along)));
        Drawn.Offset = ScaleV2((v2){-Drawn.Along.Y, Drawn.Along.X}, Out);
    }
    Drawn.From = Drawn.JoinsAt = AddV2(BoardToScreen(Pen->View, PointOf(Leg->From)), Drawn.Offset);
    Drawn.To = AddV2(BoardToScreen(Pen->View, PointOf(Leg->To)), Drawn.Offset);
    return Drawn;
}

static b32 IsStanding(const drawn_leg *Leg) {
    return Leg->Along.X == 0 && Leg->Along.Y == 0;
}

// At a right angle the two lanes meet in a corner. Otherwise a short line joins them.
static void JoinLegs(drawn_leg *Before, drawn_leg *Leg) {
    if (IsStanding(Leg)) {
        Leg->From = Leg->To = Before->To;
    } else if (!IsStanding(Before) && fabsf(DotV2(Before->Along, Leg->Along)) < 0.01F) {
        Before->To = Leg->From = AddV2(Before->To, Leg->Offset);
    }
    Leg->JoinsAt = Before->To;
}

// Returns the legs from First up to End. They last until the next pass.
static drawn_leg *PlaceLegs(const path_pen *Pen, const solution_path *Path, u32 First, u32 End) {
    drawn_leg *Drawn = PushArray(&Pen->Gui->Scratch, drawn_leg, End - First + 1);
    for (u32 Index = First; Index < End; Index++) {
        const path_leg *Leg = &Path->Legs.Items[Index];
        Drawn[Index - First] = PlaceLeg(Pen, Leg);
        if (Leg->Previous > First)
            JoinLegs(&Drawn[Leg->Previous - 1 - First], &Drawn[Index - First]);
    }
    return Drawn;
}

static void PaintPathDot(const path_pen *Pen, v2 At, r32 Size, color Color) {
    PaintRounded(&Pen->Gui->Painter, RectAround(At, (v2){Size, Size}), Size, 0, Color);
}

// Edge widens every shape, for the outline that keeps the path legible on any ground.
static void PaintPathLeg(const path_pen *Pen, const drawn_leg *Leg, r32 Edge, color Color) {
    painter *Painter = &Pen->Gui->Painter;
    r32 Width = Pen->Width + 2 * Edge, Length = LengthV2(SubtractV2(Leg->To, Leg->From));
    if (IsStanding(Leg)) {
        PaintPathDot(Pen, Leg->To, Width + 2 * Pen->Width, Color);
        return;
    }
    if (LengthV2(SubtractV2(Leg->JoinsAt, Leg->From)) > 0)
        PaintLine(Painter, Leg->JoinsAt, Leg->From, Width, Color);
    u32 Dashes = Leg->IsJump ? (u32)Clamp(Length / (5 * Pen->Width), 1, MAX_DASHES) : 1;
    for (u32 Dash = 0; Dash < Dashes; Dash++) {
        r32 Start = Length * (r32)Dash / (r32)Dashes, Gap = Dash + 1 < Dashes ? 2 * Pen->Width - Edge : 0;
        PaintLine(Painter, AddV2(Leg->From, ScaleV2(Leg->Along, Start - (Dash ? Edge : 0))),
                  AddV2(Leg->From, ScaleV2(Leg->Along, Start + Length / (r32)Dashes - Gap)), Width, Color);
    }
    PaintPathDot(Pen, Leg->From, Width, Color);
    PaintPathDot(Pen, Leg->To, Width, Color);
    if (Pen->View.CellSize >= 2 * SMALLEST_MARKED_CELL)
        PaintArrowhead(Pen->Gui,
                       SubtractV2(Leg->To, ScaleV2(Leg->Along, Minimum(Pen->View.CellSize, Length) / 2)),
                       Leg->Along, 1.7F * Pen->Width + 1.6F * Edge, Color);
}

static void PaintLegs(const path_pen *Pen, const solution_path *Path, u32 First, u32 End, color Color) {
    const drawn_leg *Legs = PlaceLegs(Pen, Path, First, End);
    for (u32 Index = 0; Index < End - First && Pen->View.CellSize >= SMALLEST_MARKED_CELL; Index++)
        PaintPathLeg(Pen, &Legs[Index], Scaled(&Pen->Gui->UI, 1), MARK_WHITE);
    for (u32 Index = 0; Index < End - First; Index++)
        PaintPathLeg(Pen, &Legs[Index], 0, Color);
}

// A number goes where its push begins or, if another is there, to the next free place along the push. If
// there is none, it goes beside the push. False if all are taken.
static b32 PlaceNumber(const path_pen *Pen, const path_stop *Stop, v2 *At) {
    r32 PerCell = Clamp(floorf(Pen->View.CellSize / Scaled(&Pen->Gui->UI, NUMBER_ROOM)), 1, 3);
    v2 Step = SubtractV2(Stop->To, Stop->From);
    r32 Length = LengthV2(Step);
    v2 Along = Length > 0.01F ? ScaleV2(Step, 1 / Length) : (v2){1, 0}, Side = {-Along.Y, Along.X};
    static const r32 Shifts[] = {0, -1, 1};
    for (u32 Shift = 0; Shift < (PerCell > 1 ? ArrayCount(Shifts) : 1); Shift++) {
        for (u32 Place = 0; (r32)Place <= Clamp(Length * PerCell, PerCell - 1, 8); Place++) {
            v2 Offset = AddV2(ScaleV2(Along, (r32)Place), ScaleV2(Side, Shifts[Shift]));
            *At = AddV2(Stop->From, ScaleV2(Offset, 1 / PerCell));
            if (AddMapped(Pen->Occupied, KeyOfCell(NearestCell(PointOf(ScaleV2(*At, PerCell)))), 1))
                return true;
        }
    }
    return false;
}

static void PaintNumbers(const path_pen *Pen, const solution_path *Path, u32 First, u32 End, color Color) {
    gui *Gui = Pen->Gui;
    ClearMap(Pen->Occupied);
    for (u32 Index = First; Index < End && Pen->View.CellSize >= Scaled(&Gui->UI, NUMBER_ROOM); Index++) {
        v2 At;
        if (!PlaceNumber(Pen, &Path->Stops.Items[Index], &At))
            continue;
        At = BoardToScreen(Pen->View, PointOf(At));
        if (RectContains(InsetRect(Gui->Painter.Clip, -Pen->View.CellSize, -Pen->View.CellSize), At))
            PaintBadge(Gui, At, ScratchFormat(Gui, "%u", Index + 1),
                       MixColors(Color, (color){0, 0, 0, 0xFF}, 0.45F), MARK_WHITE);
    }
}

// A band shows how far each push takes its entity.
static void PaintPushes(const path_pen *Pen, const solution_path *Path, u32 First, u32 End, color Color) {
    r32 Side = Pen->View.CellSize * 0.56F;
    for (u32 Index = First; Index < End && Path->HasAvatar; Index++) {
        const path_stop *Stop = &Path->Stops.Items[Index];
        v2 From = BoardToScreen(Pen->View, PointOf(Stop->From)),
           To = BoardToScreen(Pen->View, PointOf(Stop->To));
        PaintLine(&Pen->Gui->Painter, From, To, Side, WithAlpha(Color, 0.14F));
        PaintRounded(&Pen->Gui->Painter, RectAround(To, (v2){Side, Side}), Side / 6,
                     Maximum(Pen->Width / 2, 1), WithAlpha(Color, 0.7F));
    }
}

// A ring marks the place where the stored solution leaves the shortcut.
static void PaintParting(const path_pen *Pen, const solution_path *Stored) {
    if (!Stored->Legs.Count && !Stored->Stops.Count)
        return;
    v2 At = Stored->Legs.Count ? Stored->Legs.Items[0].From : Stored->Stops.Items[0].From;
    rect Ring =
        RectAround(BoardToScreen(Pen->View, PointOf(At)), ScaleV2((v2){1, 1}, Pen->View.CellSize * 0.9F));
    r32 Edge = Scaled(&Pen->Gui->UI, 1);
    PaintRounded(&Pen->Gui->Painter, InsetRect(Ring, -Edge, -Edge), Ring.W, Pen->Width + 2 * Edge,
                 MARK_WHITE);
    PaintRounded(&Pen->Gui->Painter, Ring, Ring.W, Pen->Width, SHORTCUT_COLOR);
}

void PaintPaths(study *Study, board_view View) {
    if (!ShowsMarks(Study) || !HasPath(Study))
        return;
    gui *Gui = Study->Play->Gui;
    const solution_path *Path = &Study->Path, *Stored = &Study->StoredPath;
    // All of a long path would bury the level. So it is thin, its repeats coincide, and it has no bands.
    b32 IsOverview = !Study->Part && CountPathParts(Study) > 1;
    r32 Width = Clamp(RoundToPixel(View.CellSize / (IsOverview ? 22 : 16)), 1, Scaled(&Gui->UI, 5));
    path_pen Pen = {Gui, View, &Study->Occupied, Width, IsOverview ? 1 : LANE_COUNT};
    b32 IsIntended = IsKnownSolvable(Study->Solving) && !Study->StoredPathMoves.Size;
    color Color = IsIntended ? SOLUTION_COLOR : SHORTCUT_COLOR;
    u32 First = FirstShownStop(Study), End = EndOfShownStops(Study);
    u32 FirstLeg = First ? Path->Stops.Items[First - 1].LegEnd : 0;
    u32 LegEnd = End < Path->Stops.Count ? Path->Stops.Items[End - 1].LegEnd : Path->Legs.Count;
    ClearMap(Pen.Occupied);
    if (!IsOverview)
        PaintPushes(&Pen, Path, First, End, Color);
    if (!Study->Part)
        PaintLegs(&Pen, Stored, 0, Stored->Legs.Count, SOLUTION_COLOR);
    PaintLegs(&Pen, Path, FirstLeg, LegEnd, Color);
    PaintParting(&Pen, Stored);
    PaintNumbers(&Pen, Path, First, End, Color);
}
