#include "scene/overview.h"

#define PLANE_TEXELS ((size_t)PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE)
#define ENTITY_WEIGHT 0.6F // An entity's share of the colour of a texel that covers several cells.

static cell FirstTexelOf(const overview_patch *Patch) {
    return (cell){Patch->Index.X * PIXEL_PATCH_SIZE, Patch->Index.Y * PIXEL_PATCH_SIZE};
}

static s32 FirstCellOfTexel(s32 Texel, u32 Shift) {
    s64 Cell = Texel * ((s64)1 << Shift);
    return (s32)Clamp(Cell, -2 * (s64)MAX_COORDINATE, 2 * (s64)MAX_COORDINATE);
}

cell_range CellsOfTexels(const overview_patch *Patch, cell_range Texels) {
    cell First = FirstTexelOf(Patch);
    return (cell_range){{FirstCellOfTexel(First.X + Texels.Min.X, Patch->Shift),
                         FirstCellOfTexel(First.Y + Texels.Min.Y, Patch->Shift)},
                        {FirstCellOfTexel(First.X + Texels.Max.X + 1, Patch->Shift) - 1,
                         FirstCellOfTexel(First.Y + Texels.Max.Y + 1, Patch->Shift) - 1}};
}

static inline cell TexelOfCell(const overview_patch *Patch, cell Cell) {
    cell First = FirstTexelOf(Patch);
    return (cell){ShiftDown(Cell.X, Patch->Shift) - First.X, ShiftDown(Cell.Y, Patch->Shift) - First.Y};
}

cell_range TexelsOfCells(const overview_patch *Patch, cell_range Cells) {
    cell Min = TexelOfCell(Patch, Cells.Min), Max = TexelOfCell(Patch, Cells.Max);
    return (cell_range){{Maximum(Min.X, 0), Maximum(Min.Y, 0)},
                        {Minimum(Max.X, PIXEL_PATCH_SIZE - 1), Minimum(Max.Y, PIXEL_PATCH_SIZE - 1)}};
}

static inline color Tinted(const patch_builder *Builder, const key_set *Keys, u64 Key, color Color) {
    return Keys->Count && HasKey(Keys, Key) ? MixColors(Color, Builder->Subject.Tint, TINT_WEIGHT) : Color;
}

static inline color ColorOfChunk(patch_builder *Builder, const struct_layout *Layout, u64 Key,
                                 const u8 *Row) {
    text Values = {(const char *)Row, Layout->Size};
    for (u32 Index = 0; Index < ArrayCount(Layout->Keys); Index++) {
        if (!Layout->Keys[Index])
            continue;
        if (Values.Data != Builder->Row.Data)
            SetBuffer(&Builder->Row, Values);
        Values = BufferText(&Builder->Row);
        memset(Builder->Row.Data + Layout->Keys[Index]->Offset, 0, sizeof(s32));
    }
    u64 Hash = HashText(0, Values);
    chunk_color *Known = &Builder->ChunkColors[Hash % ArrayCount(Builder->ChunkColors)];
    if (Known->Hash != (Hash | 1))
        *Known =
            (chunk_color){Hash | 1, BlendRow(Builder->Scene, Builder->Subject.Level, Table_Chunks, Key, Row)};
    return Known->Color;
}

static void SumRun(patch_builder *Builder, const overview_patch *Patch, const row_run *Run) {
    const struct_layout *Layout = LayoutOf(Builder->Subject.Level, Table_Chunks);
    const key_set *TintedKeys = KeysIn(Builder->Subject.Tinted, Table_Chunks);
    Builder->RowsRead += Run->Count;
    for (u32 Index = 0; Index < Run->Count; Index++) {
        u64 Key = Run->FirstKey + Index;
        color Color =
            Tinted(Builder, TintedKeys, Key, ColorOfChunk(Builder, Layout, Key, RowOfRun(Run, Index)));
        cell Texel = TexelOfCell(Patch, CellOfKey(Key));
        texel_sum *Sum = &Builder->Sums[Texel.X * PIXEL_PATCH_SIZE + Texel.Y];
        if (Color.A)
            *Sum = (texel_sum){Sum->Red + Color.R, Sum->Green + Color.G, Sum->Blue + Color.B, Sum->Count + 1};
    }
}

// A texel with any chunk in it is opaque, so that a lone chunk can be seen. This also clears the sums.
static void StoreAverages(patch_builder *Builder, overview_patch *Patch) {
    for (s32 X = Patch->Stale.Min.X; X <= Patch->Stale.Max.X; X++) {
        for (s32 Y = Patch->Stale.Min.Y; Y <= Patch->Stale.Max.Y; Y++) {
            texel_sum *Sum = &Builder->Sums[X * PIXEL_PATCH_SIZE + Y];
            r32 Share = Sum->Count ? 1 / (r32)Sum->Count : 0;
            Patch->Texels[Y * PIXEL_PATCH_SIZE + X] =
                (color){(u8)((r32)Sum->Red * Share), (u8)((r32)Sum->Green * Share),
                        (u8)((r32)Sum->Blue * Share), Sum->Count ? 0xFF : 0};
            *Sum = (texel_sum){0};
            if (Patch->HasSecondPlane)
                Patch->Texels[PLANE_TEXELS + (size_t)(Y * PIXEL_PATCH_SIZE + X)] = (color){0};
        }
    }
}

void DrawPatchChunks(patch_builder *Builder, overview_patch *Patch) {
    if (!Builder->Sums)
        Builder->Sums = Allocate(texel_sum, PLANE_TEXELS);
    if (!Patch->Texels)
        Patch->Texels = Allocate(color, PLANE_TEXELS);
    range_walk Walk = BeginRangeWalk(&Builder->Subject.Level->Tables[Table_Chunks].Rows,
                                     CellsOfTexels(Patch, Patch->Stale));
    if (!IsLayerHidden(Builder->Scene, KeyOfLayer(Literal(CHUNK_LAYER))))
        while (NextRunInRange(&Walk))
            SumRun(Builder, Patch, &Walk.Run);
    StoreAverages(Builder, Patch);
}

static void CollectEntityRect(patch_builder *Builder, cell_range Wanted, u32 ID, const u8 *Entity) {
    const level *Level = Builder->Subject.Level;
    Builder->RowsRead++;
    v2 Size = SizeInEffect(LayoutOf(Level, Table_Entities), Entity);
    r32 Side = Maximum(Size.X, Size.Y);
    cell Center = CellOfEntity(Level, Entity);
    cell_range Cells = Side > 1 ? CellsUnder(Level, Entity) : (cell_range){Center, Center};
    if (!RangesOverlap(Cells, Wanted) || IsEntityHidden(Builder->Scene, Level, Entity))
        return;
    if (Side > LARGEST_ENTITY_IN_PATCH) {
        SetMapped(&Builder->LargeEntities, ID, 1);
        return;
    }
    color Color = BlendRow(Builder->Scene, Level, Table_Entities, ID, Entity);
    if (!Color.A)
        return;
    PushItem(&Builder->RectOrder, (keyed_value){DrawOrderOf(Level, ID, Entity), Builder->Rects.Count});
    Color = Tinted(Builder, KeysIn(Builder->Subject.Tinted, Table_Entities), ID, Color);
    PushItem(&Builder->Rects, (entity_rect){Cells, Color});
}

void CollectEntityRects(patch_builder *Builder, cell_range Cells, b32 WalksAll) {
    Builder->Rects.Count = Builder->RectOrder.Count = 0;
    if (WalksAll) {
        row_walk Walk = BeginUnorderedWalk(&Builder->Subject.Level->Tables[Table_Entities].Rows);
        for (u32 Done = 0; NextRow(&Walk); Done++) {
            ReportProgress(PROGRESS_DRAWING, Done, CountRows(Builder->Subject.Level, Table_Entities));
            CollectEntityRect(Builder, Cells, (u32)Walk.Key, Walk.Row);
        }
    } else {
        ListEntitiesIn(Builder->Subject.Level, GrowRange(Cells, 1), &Builder->Scene->Found);
        ForEach(const u32, ID, &Builder->Scene->Found)
            CollectEntityRect(Builder, Cells, *ID, FindRow(Builder->Subject.Level, Table_Entities, *ID));
    }
    SortByKey(&Builder->RectOrder);
}

static color PutOverClearTexel(color Under, color Over, r32 Weight) {
    r32 Alpha = Weight + (1 - Weight) * (r32)Under.A / 255;
    Under.A = Over.A = 0xFF;
    return WithAlpha(MixColors(Under, Over, Minimum(Weight / Alpha, 1)), Minimum(Alpha, 1));
}

// On the board a lone entity must stand out. An inset's texels hold so many that they would hide the ground,
// so there an entity counts for little more than its cell.
void DrawEntityRect(const patch_builder *Builder, overview_patch *Patch, const entity_rect *Rect,
                    b32 IsInset) {
    if (Builder->HasTwoPlanes && !Patch->HasSecondPlane) {
        Patch->Texels = Reallocate(Patch->Texels, PATCH_PLANES * PLANE_TEXELS * sizeof(color));
        memset(Patch->Texels + PLANE_TEXELS, 0, PLANE_TEXELS * sizeof(color));
        Patch->HasSecondPlane = true;
    }
    r32 Weight = IsInset ? Clamp(ldexpf(2, -2 * (int)Patch->Shift), 0.02F, ENTITY_WEIGHT) : ENTITY_WEIGHT;
    cell_range Texels = TexelsOfCells(Patch, Rect->Cells);
    for (s32 Y = Texels.Min.Y; Y <= Texels.Max.Y; Y++) {
        for (s32 X = Texels.Min.X; X <= Texels.Max.X; X++) {
            color *Texel = &Patch->Texels[Y * PIXEL_PATCH_SIZE + X];
            if (!RangeContains(Patch->Stale, (cell){X, Y}))
                continue;
            if (Builder->HasTwoPlanes)
                Texel[PLANE_TEXELS] =
                    PutOverClearTexel(Texel[PLANE_TEXELS], Rect->Color, Patch->Shift ? Weight : 1);
            else
                *Texel = Patch->Shift && Texel->A ? MixColors(*Texel, Rect->Color, Weight) : Rect->Color;
        }
    }
}
