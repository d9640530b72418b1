// The sums are done in the game's own units and in doubles, so that the opposite side stays exactly in place.
#include "editor/board/resizing.h"

#include "meta/sizes.h"

#define SMALLEST_SIZE 0.1     // In cells.
#define SMALLEST_PIXEL_CELL 4 // With a CellSize of at least this, a free size is a whole number of units.
#define LARGEST_SIZE_STEP 100 // In units.
#define WHOLE_TOLERANCE 1e-4

// One axis of the entity before the resize, in the game's units.
typedef struct {
    r64 Cell, Pos;
    r64 Size, Sign;  // Size is not negative.
    s32 Side;        // Of the centre, that grows. With 0 both do.
    r64 Opposite;    // Where the side that stays is on the board, in cells, and times Side.
    r64 PosPerSize;  // How far Pos moves as Size grows by one.
    r64 Least, Most; // Of Size.
    r64 Step;        // Size changes by multiples of it. 0 if it can change by any amount.
} sized_axis;

typedef struct {
    r64 Low, High;
} number_span;

static b32 HasIntegerAxes(const member *Member) {
    return IsIntegerKind(AxisTypeOf(&Member->Type).Kind);
}

static r64 NearestStorable(const member *Member, r64 Number) {
    u8 Item[MAX_PLACEMENT_SIZE];
    StoreNumber(&Member->Type, Item, 0, Number);
    return LoadNumber(&Member->Type, Item, 0);
}

static number_span SpanOfAxes(const member *Member) {
    number_span Span = {-INFINITY, INFINITY};
    if (HasIntegerAxes(Member))
        Span = (number_span){NearestStorable(Member, -INFINITY), NearestStorable(Member, INFINITY)};
    if (HasRange(Member))
        Span = (number_span){Maximum(Span.Low, Member->Definition->Min),
                             Minimum(Span.High, Member->Definition->Max)};
    return Span;
}

static b32 IsNearlyWhole(r64 Number) {
    return fabs(Number - round(Number)) < WHOLE_TOLERANCE;
}

// An integer Pos at the centre cannot move by half a unit, so there the size changes by two at a time.
static r64 FindSizeStep(const struct_layout *Layout, r64 PosPerSize) {
    b32 MovesInSteps = HasIntegerAxes(Layout->Pos) && PosPerSize != 0;
    if (!HasIntegerAxes(Layout->Dim))
        return MovesInSteps ? 1 / fabs(PosPerSize) : 0;
    for (u32 Step = 1; MovesInSteps && Step <= LARGEST_SIZE_STEP; Step++)
        if (IsNearlyWhole(Step * PosPerSize))
            return Step;
    return 1;
}

static void LimitSize(const struct_layout *Layout, sized_axis *Axis) {
    number_span Dim = SpanOfAxes(Layout->Dim), Pos = SpanOfAxes(Layout->Pos);
    r64 Smallest = Minimum(SMALLEST_SIZE * Axis->Cell, Axis->Size > 0 ? Axis->Size : INFINITY);
    Axis->Least = Maximum(Axis->Sign > 0 ? Dim.Low : -Dim.High, Smallest);
    Axis->Most = Minimum(Axis->Sign > 0 ? Dim.High : -Dim.Low, MAX_COORDINATE * Axis->Cell);
    if (Axis->PosPerSize == 0)
        return;
    r64 AtLow = Axis->Size + (Pos.Low - Axis->Pos) / Axis->PosPerSize;
    r64 AtHigh = Axis->Size + (Pos.High - Axis->Pos) / Axis->PosPerSize;
    Axis->Least = Maximum(Axis->Least, Minimum(AtLow, AtHigh));
    Axis->Most = Minimum(Axis->Most, Maximum(AtLow, AtHigh));
}

static b32 HasNoSize(const level *Level, const u8 *Entity) {
    return DimOf(Level, Entity).X == 0 && DimOf(Level, Entity).Y == 0;
}

v2 SizeToResize(const level *Level, const u8 *Entity) {
    return HasNoSize(Level, Entity) ? (v2){1, 1} : DimOf(Level, Entity);
}

static sized_axis ReadSizedAxis(const level *Level, const u8 *Entity, u32 Index, s32 Side) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    r64 Cell = Layout->Units.CellSize[Index], ToCenter = Layout->Units.ToCenter[Index];
    r64 Pos = LoadNumber(&Layout->Pos->Type, Entity + Layout->Pos->Offset, Index);
    r64 Dim = LoadNumber(&Layout->Dim->Type, Entity + Layout->Dim->Offset, Index);
    if (HasNoSize(Level, Entity)) {
        Dim = Cell;
        Pos -= ToCenter * Cell;
    }
    sized_axis Axis = {Cell, Pos, fabs(Dim), Dim < 0 ? -1 : 1, .Side = Side};
    Axis.Opposite = Side * ((Pos + ToCenter * Dim) / Cell + Layout->Units.Origin) - Axis.Size / Cell / 2;
    Axis.PosPerSize = Side / 2.0 - ToCenter * Axis.Sign;
    Axis.Step = FindSizeStep(Layout, Axis.PosPerSize);
    LimitSize(Layout, &Axis);
    return Axis;
}

static r64 SnapSize(const sized_axis *Axis, r64 Size, b32 IsFree) {
    if (IsFree)
        return Axis->Cell >= SMALLEST_PIXEL_CELL ? round(Size)
                                                 : round(Size / Axis->Cell * 100) / 100 * Axis->Cell;
    r64 Line = floor(Axis->Opposite + Size / Axis->Cell) + 0.5;
    r64 FirstLine = ceil(Axis->Opposite + SMALLEST_SIZE - 0.5) + 0.5;
    return (Maximum(Line, FirstLine) - Axis->Opposite) * Axis->Cell;
}

// The nearest size that the axis can have. If it can have none, it keeps its own.
static r64 AllowedSize(const sized_axis *Axis, r64 Size) {
    if (Axis->Step == 0)
        return Axis->Least <= Axis->Most ? Clamp(Size, Axis->Least, Axis->Most) : Axis->Size;
    r64 Fewest = ceil((Axis->Least - Axis->Size) / Axis->Step - 1e-9);
    r64 Most = floor((Axis->Most - Axis->Size) / Axis->Step + 1e-9);
    r64 Steps = round((Size - Axis->Size) / Axis->Step);
    return Axis->Size + (Fewest <= Most ? Clamp(Steps, Fewest, Most) * Axis->Step : 0);
}

// The axis that is snapped when a corner keeps the proportions. With the shorter one, 1 by 3 grows to 2 by 6.
static u32 LeadingAxis(const sized_axis Axes[2]) {
    r64 Cells[2] = {Axes[0].Size / Axes[0].Cell, Axes[1].Size / Axes[1].Cell};
    u32 Shorter = Cells[1] < Cells[0];
    return Cells[Shorter] >= 1 ? Shorter : 1 - Shorter;
}

// Both axes must have a size. Sizes holds what the drag asks for, and gets the result.
static void KeepProportions(const sized_axis Axes[2], resize Resize, r64 Sizes[2]) {
    r64 Factors[2] = {Sizes[0] / Axes[0].Size, Sizes[1] / Axes[1].Size};
    r64 Factor = Factors[fabs(Factors[1] - 1) > fabs(Factors[0] - 1)];
    u32 Leading = Resize.Side.X && Resize.Side.Y ? LeadingAxis(Axes) : Resize.Side.Y != 0;
    const sized_axis *Lead = &Axes[Leading], *Other = &Axes[1 - Leading];
    Factor = SnapSize(Lead, Factor * Lead->Size, Resize.IsFree) / Lead->Size;
    Factor = Minimum(Maximum(Factor, Other->Least / Other->Size), Other->Most / Other->Size);
    Sizes[Leading] = AllowedSize(Lead, Factor * Lead->Size);
    Sizes[1 - Leading] = AllowedSize(Other, Sizes[Leading] / Lead->Size * Other->Size);
}

// 1.27 and one should be 2.27, not the 2.2699998 that the error of an r32 would make of it.
static r64 TidyNumber(r64 Number, r64 Cell) {
    r64 Round = round(Number * 1e4) / 1e4;
    return (fabs(Round - Number) < 1e-5 * Cell ? Round : Number) + 0.0; // Adding zero turns -0.0 into 0.0.
}

static b32 StoreSizes(level_writer *Writer, u32 ID, const sized_axis Axes[2], const r64 Sizes[2]) {
    const struct_layout *Layout = LayoutOf(Writer->Level, Table_Entities);
    const u8 *Entity = FindRow(Writer->Level, Table_Entities, ID);
    u8 Pos[MAX_PLACEMENT_SIZE], Dim[MAX_PLACEMENT_SIZE];
    memcpy(Pos, Entity + Layout->Pos->Offset, Layout->Pos->Type.ItemSize);
    memcpy(Dim, Entity + Layout->Dim->Offset, Layout->Dim->Type.ItemSize);
    b32 PosFits = true, DimFits = true;
    for (u32 Index = 0; Index < 2; Index++) {
        const sized_axis *Axis = &Axes[Index];
        r64 Growth = Sizes[Index] - Axis->Size;
        if (Growth == 0 && !HasNoSize(Writer->Level, Entity))
            continue;
        DimFits &=
            StoreNumber(&Layout->Dim->Type, Dim, Index, TidyNumber(Axis->Sign * Sizes[Index], Axis->Cell));
        PosFits &= StoreNumber(&Layout->Pos->Type, Pos, Index,
                               TidyNumber(Axis->Pos + Growth * Axis->PosPerSize, Axis->Cell));
    }
    return SetPlacement(Writer, Table_Entities, ID, Layout->Dim, Dim, DimFits) &&
           SetPlacement(Writer, Table_Entities, ID, Layout->Pos, Pos, PosFits);
}

b32 ResizeEntity(level_writer *Writer, u32 ID, resize Resize) {
    const u8 *Entity = FindRow(Writer->Level, Table_Entities, ID);
    s32 Sides[2] = {Resize.Side.X, Resize.Side.Y};
    r64 Shifts[2] = {Resize.Shift.X, Resize.Shift.Y}, Sizes[2];
    sized_axis Axes[2];
    for (u32 Index = 0; Index < 2; Index++) {
        // An axis that only follows the other grows to both sides, unless that could take it off the grid.
        Axes[Index] =
            ReadSizedAxis(Writer->Level, Entity, Index, Sides[Index] ? Sides[Index] : !Resize.IsFree);
        Sizes[Index] = Axes[Index].Size + Sides[Index] * Shifts[Index] * Axes[Index].Cell;
    }
    if (Resize.KeepsProportions && Axes[0].Size > 0 && Axes[1].Size > 0) {
        KeepProportions(Axes, Resize, Sizes);
    } else {
        for (u32 Index = 0; Index < 2; Index++)
            if (Sides[Index])
                Sizes[Index] = AllowedSize(&Axes[Index], SnapSize(&Axes[Index], Sizes[Index], Resize.IsFree));
    }
    return StoreSizes(Writer, ID, Axes, Sizes);
}

u32 FindResizableSelection(const board *Board) {
    const document *Document = ShownDocument(Board);
    u32 ID = OnlySelectedEntity(Document);
    const u8 *Entity = ID ? FindRow(Document->Level, Table_Entities, ID) : NULL;
    if (!Entity || IsPlaying(Board) || CountSelectedCells(Document))
        return 0;
    return HasFixedSize(LayoutOf(Document->Level, Table_Entities), Entity) ? 0 : ID;
}

point SnapOffsetOf(const level *Level, const u8 *Entity) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    point Offset = OffsetOnGrid(Layout, Entity), Center = PointOf(RowPosition(Layout, Entity));
    if (IsListedAsResizable(Layout, Entity))
        return Offset;
    return (point){IsNearlyWhole(Center.X + 0.5) ? Offset.X : 0,
                   Layout->StandsOnCells || IsNearlyWhole(Center.Y + 0.5) ? Offset.Y : 0};
}

point CenterOfNew(const board *Board, const u8 *Entity, point At) {
    const struct_layout *Layout = &Board->Schema->Tables[Table_Entities];
    return SnapCenter(Board, Entity ? OffsetOfNew(Layout, Entity) : (point){0, 0}, At);
}

point SnapCenter(const board *Board, point SnapOffset, point At) {
    point Snapped = SnapPoint(Board, (point){At.X - SnapOffset.X, At.Y - SnapOffset.Y});
    return (point){Snapped.X + SnapOffset.X, Snapped.Y + SnapOffset.Y};
}
