#include "editor/board/aligning.h"

#include "base/hash.h"
#include "editor/board/actions.h"
#include "editor/board/resizing.h"
#include "editor/core/widgets.h"

#include <stdlib.h>

#define SPREAD (-1.0) // In place of a share.
#define FEW_MATES 8
#define SMALLEST_SHIFT 1e-5 // In cells. Anything less is a rounding error.

typedef struct {
    const char *Command, *Label, *Help;
    ui_symbol Symbol;
    b32 IsVertical;
    r64 Share; // What lines up: 0 is each box's left or top side, 0.5 its centre, and 1 its other side.
} arrangement;

static const arrangement Arrangements[] = {
    {"Align: Left", "Align Left", "Line up the left sides", Symbol_AlignLeft, false, 0},
    {"Align: Center", "Align Center", "Line up the centres, in a column", Symbol_AlignCenter, false, 0.5},
    {"Align: Right", "Align Right", "Line up the right sides", Symbol_AlignRight, false, 1},
    {"Align: Top", "Align Top", "Line up the tops", Symbol_AlignTop, true, 0},
    {"Align: Middle", "Align Middle", "Line up the centres, in a row", Symbol_AlignMiddle, true, 0.5},
    {"Align: Bottom", "Align Bottom", "Line up the bottoms", Symbol_AlignBottom, true, 1},
    {"Distribute: Horizontally", "Distribute Horizontally", "Equal gaps between three or more, left to right",
     Symbol_DistributeHorizontally, false, SPREAD},
    {"Distribute: Vertically", "Distribute Vertically", "Equal gaps between three or more, top to bottom",
     Symbol_DistributeVertically, true, SPREAD},
};

// One axis of a selected entity, in cells.
typedef struct {
    u32 ID;
    r64 Center, Size, SnapOffset;
    r64 Target; // Where its centre goes.
} arranged_box;

typedef array_of(arranged_box) arranged_boxes;

static void ListBoxes(const document *Document, b32 IsVertical, arranged_boxes *Out) {
    const level *Level = Document->Level;
    for (set_walk Walk = {.Set = KeysIn(&Document->Selection, Table_Entities)}; NextInSet(&Walk);) {
        const u8 *Entity = FindRow(Level, Table_Entities, Walk.Key);
        v2 Center = PosOf(Level, Entity), Size = SizeInEffect(LayoutOf(Level, Table_Entities), Entity);
        point Offset = SnapOffsetOf(Level, Entity);
        if (Size.X == 0 && Size.Y == 0) // It stands for its cell.
            Size = (v2){1, 1};
        PushItem(Out, IsVertical ? (arranged_box){(u32)Walk.Key, Center.Y, Size.Y, Offset.Y, Center.Y}
                                 : (arranged_box){(u32)Walk.Key, Center.X, Size.X, Offset.X, Center.X});
    }
}

static void AimBox(const board *Board, arranged_box *Box, r64 Center) {
    // The margin makes all that are halfway between two cells go the same way.
    r64 Snapped = floor(Center - Box->SnapOffset + 0.5 + SMALLEST_SHIFT) + Box->SnapOffset;
    Box->Target = IsMovingFreely(Board) ? Center : Snapped;
}

static void LineUpBoxes(const board *Board, arranged_boxes *Boxes, r64 Share) {
    r64 Low = INFINITY, High = -INFINITY;
    ForEach(const arranged_box, Box, Boxes) {
        Low = Minimum(Low, Box->Center - Box->Size / 2);
        High = Maximum(High, Box->Center + Box->Size / 2);
    }
    ForEach(arranged_box, Box, Boxes)
        AimBox(Board, Box, Low + Share * (High - Low) + (0.5 - Share) * Box->Size);
}

static int CompareBoxes(const void *First, const void *Second) {
    const arranged_box *A = First, *B = Second;
    return A->Center != B->Center ? (A->Center > B->Center) - (A->Center < B->Center)
                                  : (A->ID > B->ID) - (A->ID < B->ID);
}

// The first and the last stay where they are.
static void SpreadBoxes(const board *Board, arranged_boxes *Boxes) {
    if (Boxes->Count < 3)
        return;
    qsort(Boxes->Items, Boxes->Count, sizeof(*Boxes->Items), CompareBoxes);
    arranged_box *First = Boxes->Items, *Last = LastItem(Boxes);
    r64 Edge = First->Center + First->Size / 2, Room = Last->Center - Last->Size / 2 - Edge;
    for (const arranged_box *Box = First + 1; Box < Last; Box++)
        Room -= Box->Size;
    for (arranged_box *Box = First + 1; Box < Last; Box++) {
        Edge += Room / (Boxes->Count - 1) + Box->Size;
        AimBox(Board, Box, Edge - Box->Size / 2);
    }
}

static b32 MoveBoxes(level_writer *Writer, const arranged_boxes *Boxes, b32 IsVertical, row_set *Moved) {
    b32 HasPoints = HasPointsOrAngles(LayoutOf(Writer->Level, Table_Entities));
    ForEach(const arranged_box, Box, Boxes) {
        ReportProgress("Arranging", (u32)(Box - Boxes->Items), Boxes->Count);
        r64 Shift = Box->Target - Box->Center;
        if (fabs(Shift) < SMALLEST_SHIFT)
            continue;
        placement Placement = ShiftBy(IsVertical ? (point){0, Shift} : (point){Shift, 0});
        if (!PlaceRow(Writer, Table_Entities, Box->ID, Placement, HasPoints))
            return false;
        AddKey(WritableKeysIn(Moved, Table_Entities), Box->ID);
    }
    return true;
}

// Unlike those of a move, these entities can also get in each other's way. So that piles do not take
// quadratic time, only the first of each type in a cell is compared with all that are there.
static b32 CheckKeptApart(board *Board, const row_set *Moved) {
    const level *Level = ShownLevel(Board);
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    key_map Compared = {0};
    b32 Ok = true;
    for (set_walk Walk = {.Set = KeysIn(Moved, Table_Entities)}; Ok && NextInSet(&Walk);) {
        ReportProgress("Looking for room", Walk.Visited, Walk.Set->Count);
        const u8 *Entity = FindRow(Level, Table_Entities, Walk.Key);
        u64 TypeInCell = MixBits(KeyOfCell(CellOfEntity(Level, Entity))) + TypeOfRow(Layout, Entity);
        u32 Limit = AddMapped(&Compared, TypeInCell, 1) ? UINT32_MAX : FEW_MATES;
        u32 Other = FindClash(Level, (u32)Walk.Key, Limit, &Board->IDs);
        if (Other && IsSelected(ShownDocument(Board), Table_Entities, Other))
            Ok = Fail(&Board->Writer.Problem, "The %.*s would land on the %.*s, so nothing was moved.",
                      Spread(TypeNameOf(Level, Table_Entities, Entity)),
                      Spread(TypeNameOf(Level, Table_Entities, FindRow(Level, Table_Entities, Other))));
    }
    FreeMap(&Compared);
    return Ok;
}

static void ArrangeSelection(board *Board, const arrangement *How) {
    arranged_boxes Boxes = {0};
    row_set Moved = {0};
    ListBoxes(ShownDocument(Board), How->IsVertical, &Boxes);
    if (How->Share == SPREAD)
        SpreadBoxes(Board, &Boxes);
    else
        LineUpBoxes(Board, &Boxes, How->Share);
    b32 Ok = MoveBoxes(BeginStep(Board, "%s", How->Label), &Boxes, How->IsVertical, &Moved) &&
             CheckKeptApart(Board, &Moved) && CheckRoomFor(Board, &Moved);
    if (KeepStepIf(Board, Ok) && !ShownDocument(Board)->History.Open.Size)
        ShowNotice(Board->Gui, "They are %s already", How->Share == SPREAD ? "spread evenly" : "in line");
    FreeItems(&Boxes);
    FreeRowSet(&Moved);
}

static b32 CanArrange(const board *Board, const arrangement *How) {
    return CountSelected(ShownDocument(Board), Table_Entities) >= (How->Share == SPREAD ? 3U : 2U);
}

void DeclareAlignCommands(commands *Commands, board *Board) {
    for (const arrangement *How = Arrangements; How < Arrangements + ArrayCount(Arrangements); How++)
        if (IsCommand(Commands, How->Command, "Edit", NULL, How->Label, How->Help, .InPlay = InPlay_Never,
                      .IsDisabled = !CanArrange(Board, How), .Symbol = How->Symbol, .Submenu = "Align",
                      .IsOfferedLast = true,
                      .StartsSection = (How - Arrangements) % 3 == 0 && How > Arrangements))
            ArrangeSelection(Board, How);
}

void DeclareAlignButtons(board *Board) {
    if (!CanArrange(Board, Arrangements) || IsPlaying(Board))
        return;
    PushRow(&Board->Gui->UI);
    for (const arrangement *How = Arrangements; How < Arrangements + ArrayCount(Arrangements); How++)
        AddCommandButton(Board->Gui, How->Label, How->Command,
                         (ui_look){.Style = Style_Quiet, .Symbol = How->Symbol, .YieldsName = true});
    PopUIElement(&Board->Gui->UI);
}
