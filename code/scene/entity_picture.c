#include "scene/layer_art.h"

// In radians. It is the first angle that the entity's type has, if any.
static r64 AngleOfEntity(const struct_layout *Layout, const u8 *Entity) {
    ForEachMember(Member, Layout) {
        if (!IsAngleMember(Member) || Member->Type.Shape != Shape_One ||
            !IsAmongTypes(Layout, Member->Definition->AppliesTo, Entity))
            continue;
        r64 Turns = LoadNumber(&Member->Type, Entity + Member->Offset, 0) / FullTurnOf(Member);
        return fabs(Turns) <= DBL_MAX ? fmod(Turns, 1) * FULL_TURN_IN_RADIANS : 0;
    }
    return 0;
}

// Only an Opacity that is 1 by default counts, as any other would make every new picture vanish.
static r32 TransparencyOfEntity(const struct_layout *Layout, const u8 *Entity) {
    ForEachMember(Member, Layout)
        if (IsOneOfKind(&Member->Type, Kind_Real) && TextsMatch(Member->Name, Literal("Opacity")) &&
            LoadNumber(&Member->Type, Layout->Defaults + Member->Offset, 0) == 1)
            return 1 - (r32)fmax(0, fmin(LoadNumber(&Member->Type, Entity + Member->Offset, 0), 1));
    return 0;
}

// In cells. In a game whose entities have no size, it is that of the tile.
static v2 SizeOfPicture(const level *Level, const u8 *Entity, tabula_tile Tile) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    v2 Size = Layout->Dim ? SizeInEffect(Layout, Entity) : (v2){0, 0};
    if (Size.X > 0 && Size.Y > 0)
        return Size;
    pixels Own = SizeOfTile(Level, Tile);
    return ScaleV2((v2){(r32)Own.X, (r32)Own.Y},
                   1 / (r32)Clamp(FrameOf(Level)->CellPixels, 1, MAX_CELL_PIXELS));
}

b32 DrawEntityPicture(canvas *Canvas, const level *Level, u32 ID, const u8 *Entity) {
    tabula_tile Tile = PictureOfEntity(Level, ID);
    if (!TABULA_TILE_NUMBER(Tile))
        return false;
    const tileset *Tileset = TilesetOf(Level, TABULA_TILESET_OF(Tile));
    if (!Canvas->Painter) {
        color Average =
            SampleLook(LookOfTile(Tileset, TABULA_TILE_NUMBER(Tile)), (pixels){1, 1}, (pixels){0, 0});
        DrawBox(Canvas, (v2){0, 0}, (v2){1, 1}, (shape_style){.Fill = Average});
        return true;
    }
    kept_form Kept = KeptFormOf(Level, ID, Entity);
    v2 Cells = Kept.Size.X > 0 && Kept.Size.Y > 0 ? Kept.Size : SizeOfPicture(Level, Entity, Tile);
    v2 Size = ScaleV2(Cells, Canvas->CellSize);
    r64 Angle = Kept.Angle != 0 ? Kept.Angle : AngleOfEntity(LayoutOf(Level, Table_Entities), Entity);
    rect Rect = RectAround(Canvas->Origin, Size);
    if (Canvas->IsExact && !PlaceOnCanvas(Canvas, (v2){0, 0}, Cells, &Rect))
        return true;
    rect Reach = Angle != 0 ? RectAround(Canvas->Origin, (v2){LengthV2(Size), LengthV2(Size)}) : Rect;
    if (!RectsOverlap(&Reach, &Canvas->Painter->Clip))
        return true;
    const tile_look *Look = LookOfTileNow(Canvas->Painter, Tileset, TABULA_TILE_NUMBER(Tile));
    r32 Transparency =
        fmaxf(Kept.Transparency, TransparencyOfEntity(LayoutOf(Level, Table_Entities), Entity));
    color Tint = WithAlpha(NO_TINT, Canvas->Opacity * (1 - Transparency));
    if (Angle != 0 && Look->Image)
        PaintTurnedLook(Canvas->Painter, Look, Tile, Rect, Angle, Tint);
    else
        PaintLook(Canvas->Painter, Look, Tile, Rect, Tint);
    return true;
}
