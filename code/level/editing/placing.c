// Applies a placement to the values of one row: its position and size, its points, offsets and angles.
//
// The sums are done in the game's own units and in doubles, so that whole numbers stay exact.
#include "level/editing/transfer.h"
#include "level/layers.h"

// How one axis of a point comes from the point before the placement.
typedef struct {
    u32 From;
    r64 Scale, Shift;
    r64 PivotShift; // What Pos moves besides, as it stays at the same corner of a row that turns or flips.
    r64 Tolerance;  // How far a Shift that comes from the mouse may be from the round number that is meant.
} axis_map;

typedef struct {
    leaf_changer Changer;
    placement Placement;
    axis_map Axes[2];
    const member *Unfit; // A member whose type cannot hold its new value, or null.
} row_placer;

static axis_map MapAxis(const struct_layout *Layout, const u8 *Row, placement Placement, u32 Axis) {
    const game_units *Units = &Layout->Units;
    u32 From = Placement.XY ? 1 - Axis : Axis;
    s32 Sign = Axis ? Placement.YX + Placement.YY : Placement.XX + Placement.XY;
    r64 Cell = Units->CellSize[Axis], Offset = Axis ? Placement.Offset.Y : Placement.Offset.X;
    axis_map Map = {From, Sign * Cell / Units->CellSize[From], ((Sign - 1) * Units->Origin + Offset) * Cell,
                    .Tolerance = Minimum(2e-5 * Cell, 2e-4)};
    if (Layout->Pos && !IsShift(Placement)) {
        r64 Size = Layout->Dim
                       ? fabs(Map.Scale) * LoadNumber(&Layout->Dim->Type, Row + Layout->Dim->Offset, From)
                       : Cell;
        Map.PivotShift = (Sign * Units->ToCenter[From] - Units->ToCenter[Axis]) * Size;
    }
    return Map;
}

static b32 IsSingle(const value_type *Type) {
    return Type->Axis ? Type->Axis->Size == sizeof(r32) : Type->ItemSize == sizeof(r32);
}

static r64 RoundIfNear(r64 Number, r64 Tolerance) {
    r64 Round = round(Number * 1000) / 1000;
    return fabs(Round - Number) < Tolerance ? Round : Number;
}

// 1.27 moved by one should be 2.27, not the 2.2699998 that rounding errors would make of it. So a number that
// stands for whole thousandths is mapped as those.
static r64 MapNumber(const value_type *Type, r64 Old, axis_map Map) {
    r64 Thousandths = round(Old * 1000), Decimal = Thousandths / 1000;
    b32 IsDecimal = IsSingle(Type) ? (r32)Decimal == Old : Decimal == Old;
    r64 New = IsDecimal ? (Thousandths * Map.Scale + Map.Shift * 1000) / 1000 : Old * Map.Scale + Map.Shift;
    // Adding zero turns -0.0 into 0.0.
    return (Map.Shift * 64 == floor(Map.Shift * 64) ? New : RoundIfNear(New, Map.Tolerance)) + 0.0;
}

typedef enum { Vector_Point, Vector_Offset, Vector_Pos, Vector_Size } vector_use;

// An axis that the placement leaves alone keeps its bytes.
static void PlaceVector(row_placer *Placer, const member *Member, vector_use Use, const u8 *Old, u8 *New) {
    for (u32 Axis = 0; Axis < 2; Axis++) {
        axis_map Map = Placer->Axes[Axis];
        Map.Scale = Use == Vector_Size ? fabs(Map.Scale) : Map.Scale;
        Map.Shift = Use == Vector_Size     ? 0
                    : Use == Vector_Offset ? -Map.PivotShift
                                           : Map.Shift + (Use == Vector_Pos ? Map.PivotShift : 0);
        if (Map.From == Axis && Map.Scale == 1 && Map.Shift == 0)
            continue;
        r64 Number = MapNumber(&Member->Type, LoadNumber(&Member->Type, Old, Map.From), Map);
        if (!StoreNumber(&Member->Type, New, Axis, Number))
            Placer->Unfit = Member;
    }
}

// The result lies in the turn that starts at the member's Min, which is 0 unless it has a range.
static void PlaceAngle(row_placer *Placer, const member *Member, u8 *Angle) {
    placement Placement = Placer->Placement;
    const member_definition *Definition = Member->Definition;
    r64 ToDegrees = 360 / FullTurnOf(Member);
    r64 Old =
        RoundIfNear(LoadNumber(&Member->Type, Angle, 0) * ToDegrees, IsSingle(&Member->Type) ? 4e-5 : 1e-11);
    r64 Start = HasRange(Member) ? RoundIfNear(Definition->Min * ToDegrees, 1e-3) : 0;
    b32 IsMirrored = Placement.XX * Placement.YY - Placement.XY * Placement.YX < 0;
    r64 New = (Placement.YX ? 90 * Placement.YX : 90 - 90 * Placement.XX) + (IsMirrored ? -Old : Old);
    if (fmod(New - Old, 360) == 0)
        return;
    New = RoundIfNear(New - 360 * floor((New - Start) / 360), 1e-11) / ToDegrees;
    // A Min of -3.14159 stands for a half turn, and the angle should stay within it.
    if (!StoreNumber(&Member->Type, Angle, 0, (HasRange(Member) ? Maximum(New, Definition->Min) : New) + 0.0))
        Placer->Unfit = Member;
}

// Any turn is a swap of the two axes, or none, and then flips.
tabula_tile PlaceTile(tabula_tile Tile, placement Placement) {
    const tabula_tile Both = TABULA_TILE_FLIP_X | TABULA_TILE_FLIP_Y, Flips = Tile & Both;
    if (!TABULA_TILE_NUMBER(Tile))
        return Tile;
    if (Placement.XY)
        Tile ^= TABULA_TILE_FLIP_DIAGONAL | (Flips && Flips != Both ? Both : 0);
    return Tile ^ (Placement.XX + Placement.XY < 0 ? TABULA_TILE_FLIP_X : 0) ^
           (Placement.YX + Placement.YY < 0 ? TABULA_TILE_FLIP_Y : 0);
}

static b32 PlacePicture(level_writer *Writer, u32 ID, placement Placement) {
    tabula_tile Picture = IsShift(Placement) ? 0 : PictureOfEntity(Writer->Level, ID);
    if (!Picture)
        return true;
    Writer->Value.Size = 0;
    AppendTile(&Writer->Value, PlaceTile(Picture, Placement));
    return RecordValue(Writer, Table_Entities, ID, Literal(PICTURE_COLUMN), BufferText(&Writer->Value));
}

static b32 PlaceLeaf(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    row_placer *Placer = (row_placer *)Changer;
    const member *Member = Leaf->Member;
    u32 Flags = Member->Definition->Flags;
    if (IsPointMember(Member))
        PlaceVector(Placer, Member, Flags & Member_IsOffset ? Vector_Offset : Vector_Point, Leaf->Item, Copy);
    else if (IsAngleMember(Member) && !IsShift(Placer->Placement))
        PlaceAngle(Placer, Member, Copy);
    else if (Member->Type.Kind == Kind_Tile)
        StoreBits(Copy, sizeof(tabula_tile),
                  PlaceTile((u32)LoadBits(Copy, sizeof(tabula_tile)), Placer->Placement));
    return true;
}

static b32 IsPointOrAngle(const member *Member) {
    return Member->Role == Role_Optional &&
           (IsPointMember(Member) || IsAngleMember(Member) || Member->Type.Kind == Kind_Tile);
}

b32 HasPointsOrAngles(const struct_layout *Layout) {
    ForEachMember(Member, Layout)
        if (HasLeafMember(Member, IsPointOrAngle))
            return true;
    return false;
}

static b32 PlaceRole(level_writer *Writer, table_id Table, u64 Key, row_placer *Placer, const member *Member,
                     const u8 *Old) {
    u8 New[MAX_PLACEMENT_SIZE];
    CopyValue(New, Old, Member->Type.ItemSize);
    PlaceVector(Placer, Member, Member == LayoutOf(Writer->Level, Table)->Pos ? Vector_Pos : Vector_Size, Old,
                New);
    return SetPlacement(Writer, Table, Key, Member, New, !Placer->Unfit);
}

b32 PlaceRow(level_writer *Writer, table_id Table, u64 Key, placement Placement, b32 HasPoints) {
    const level *Level = Writer->Level;
    const struct_layout *Layout = LayoutOf(Level, Table);
    const u8 *Row = FindRow(Level, Table, Key);
    row_placer Placer = {{PlaceLeaf},
                         Placement,
                         .Axes = {MapAxis(Layout, Row, Placement, 0), MapAxis(Layout, Row, Placement, 1)}};
    b32 Ok =
        (!Layout->Pos || PlaceRole(Writer, Table, Key, &Placer, Layout->Pos, Row + Layout->Pos->Offset)) &&
        (!Layout->Dim || !Placement.XY ||
         PlaceRole(Writer, Table, Key, &Placer, Layout->Dim, Row + Layout->Dim->Offset));
    for (u32 Index = 0; Ok && HasPoints && Index < Layout->MemberCount; Index++) {
        const member *Member = &Layout->Members[Index];
        if (!HasLeafMember(Member, IsPointOrAngle) ||
            !IsAmongTypes(Layout, Member->Definition->AppliesTo, Row))
            continue;
        buffer *Value = &Writer->Value;
        Value->Size = 0;
        b32 HasChanged =
            AppendChangedValue(Value, &Level->Pool, Member, Row + Member->Offset, &Placer.Changer);
        Ok = Placer.Unfit
                 ? FailAsUnfit(Writer, Table, Key, Placer.Unfit)
                 : !HasChanged || RecordValue(Writer, Table, Key, Member->Address, BufferText(Value));
    }
    return Ok && (Table != Table_Entities || PlacePicture(Writer, (u32)Key, Placement));
}
