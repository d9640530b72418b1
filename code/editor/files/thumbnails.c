#include "editor/files/thumbnails.h"

#include "world/world.h"

// The unit of work is reading one byte of a level. A frame starts nothing more once it has done its share.
#define THUMBNAIL_WORK_IN_A_FRAME 320000
#define WORK_OF_OPENING 4000
#define WORK_OF_SKETCH 12000
#define WORK_OF_SCALING_ART 80000
#define DETAILED_QUADS_IN_A_FRAME 60000
#define MOST_HELD_BYTES (16 << 20)
#define MOST_SKETCHED_ROWS 400000 // Of an open level. Any other is limited by the size of its file.
#define LARGEST_SKETCH 80         // Pixels on the screen, as is the next.
#define SMALLEST_DRAWN_CELL 4     // Below it, a cell is one colour.
#define SMALLEST_ART_TEXEL 0.75F  // As in art_patches.c.
#define CHECKS_IN_A_POLL 128

static void ReleaseThumbnailLevel(thumbnail *Thumbnail) {
    FreeLevel(Thumbnail->Level);
    if (Thumbnail->Overview)
        FreeOverview(Thumbnail->Overview);
    Release(Thumbnail->Overview);
    Thumbnail->Level = NULL;
    Thumbnail->Overview = NULL;
    Thumbnail->Halvings = 0;
}

// The old sketch is shown until there is a new one.
static b32 FollowThumbnailVersion(const thumbnails *Thumbnails, thumbnail *Thumbnail) {
    u64 Version = VersionOfLevelAt(Thumbnails->Documents, Thumbnail->Path.Data);
    if (Version == Thumbnail->Version)
        return false;
    ReleaseThumbnailLevel(Thumbnail);
    Thumbnail->Version = Version;
    Thumbnail->IsCurrent = false;
    Thumbnail->Looks = 0;
    return true;
}

static void FollowPicture(thumbnails *Thumbnails) {
    const scene *Model = Thumbnails->Model;
    if (Thumbnails->Picture == Model->Painter->PictureCount)
        return;
    Thumbnails->Picture = Model->Painter->PictureCount;
    Thumbnails->WorkLeft = THUMBNAIL_WORK_IN_A_FRAME;
    Thumbnails->QuadsLeft = DETAILED_QUADS_IN_A_FRAME;
    text State = {(const char *)Model->GameState, Thumbnails->Documents->Schema->State.Size};
    u64 Looks = HashText(Platform()->Atlas.ArtVersion(), State);
    ForEach(document *const, Document, Thumbnails->Documents)
        Looks += IsTileset((*Document)->Level) ? MixBits((*Document)->Level->Revision) : 0;
    Thumbnails->Looks = Looks | 1;
    scene *Scene = &Thumbnails->Scene;
    Scene->Painter = Model->Painter;
    Scene->GameState = Model->GameState;
    Scene->Options = Model->Options;
    Scene->IgnoresParallax = true;
}

static b32 HasTimeInFrame(thumbnails *Thumbnails) {
    painter *Painter = Thumbnails->Scene.Painter;
    if (Thumbnails->WorkLeft <= 0)
        RepaintAt(Painter, Maximum(Painter->Now, DBL_MIN));
    return Thumbnails->WorkLeft > 0;
}

// Takes a new slot, or that of the thumbnail that has been out of view for longest. Null if all are in view.
static thumbnail *AddThumbnail(thumbnails *Thumbnails, text Path) {
    if (Thumbnails->Items.Count < MOST_THUMBNAILS) {
        PushItem(&Thumbnails->Items, Allocate(thumbnail, 1));
        (*LastItem(&Thumbnails->Items))->Slot = Thumbnails->Items.Count - 1;
    }
    thumbnail *Oldest = *LastItem(&Thumbnails->Items);
    for (u32 Index = 0; Oldest->ShownIn && Index < Thumbnails->Items.Count; Index++)
        if (Thumbnails->Items.Items[Index]->ShownIn < Oldest->ShownIn)
            Oldest = Thumbnails->Items.Items[Index];
    if (Oldest->ShownIn && Oldest->ShownIn + 1 >= Thumbnails->Picture) {
        Thumbnails->FullIn = Thumbnails->Picture;
        return NULL;
    }
    if (Oldest->ShownIn)
        SetMapped(&Thumbnails->SlotByPath, HashText(0, BufferText(&Oldest->Path)), 0);
    ReleaseThumbnailLevel(Oldest);
    *Oldest = (thumbnail){.Title = Oldest->Title, .Path = Oldest->Path, .Slot = Oldest->Slot};
    Oldest->Title.Size = 0;
    SetBuffer(&Oldest->Path, Path);
    BufferString(&Oldest->Path);
    SetMapped(&Thumbnails->SlotByPath, HashText(0, Path), Oldest->Slot + 1);
    return Oldest;
}

level *LevelOfThumbnail(const thumbnails *Thumbnails, const thumbnail *Thumbnail) {
    const document *Document = FindDocument(Thumbnails->Documents, BufferText(&Thumbnail->Path));
    return Document ? Document->Level : Thumbnail->Level;
}

static b32 IsLevelInUse(const thumbnails *Thumbnails, const thumbnail *Thumbnail) {
    return Thumbnail->DrawnIn && Thumbnail->DrawnIn + 1 >= Thumbnails->Picture;
}

// Frees the levels that are not drawn in detail. True if there is then room for another that is.
static b32 FreeIdleLevels(thumbnails *Thumbnails) {
    u64 Count = 0, Bytes = 0;
    ForEach(thumbnail *, Item, &Thumbnails->Items) {
        if (!IsLevelInUse(Thumbnails, *Item) && ((*Item)->Level || (*Item)->Overview))
            ReleaseThumbnailLevel(*Item);
        Count += (*Item)->Level != NULL;
        Bytes += (*Item)->Level ? (*Item)->Bytes : 0;
    }
    return Count < MOST_HELD_LEVELS && Bytes < MOST_HELD_BYTES;
}

static text TitleInSettings(const level *Level) {
    const member *Member =
        FindMember(LayoutOf(Level, Table_Settings), TextOf(Level->Schema->Game.Sokoban.Title));
    const u8 *Settings = FindRow(Level, Table_Settings, SINGLE_KEY);
    return Member ? LoadText(&Level->Pool, &Member->Type, Settings + Member->Offset) : Literal("");
}

static void ReadThumbnail(thumbnails *Thumbnails, thumbnail *Thumbnail) {
    level *Level = LevelOfThumbnail(Thumbnails, Thumbnail);
    if (!Level) {
        FreeIdleLevels(Thumbnails);
        peeked_level Peeked = PeekLevel(Thumbnails->Documents->Schema, Thumbnail->Path.Data);
        Level = Thumbnail->Level = Peeked.Level;
        Thumbnail->State = Peeked.State;
        Thumbnail->Bytes = Peeked.Bytes;
        Thumbnails->WorkLeft -= WORK_OF_OPENING + (s64)Peeked.Bytes;
        Thumbnails->LoadCount++;
    }
    if (Level) {
        Thumbnail->State = TrackBounds(Level, &Thumbnail->Bounds) ? Thumbnail_Ready : Thumbnail_Empty;
        Thumbnail->Rect = MeasureForMap(Level);
    }
    SetBuffer(&Thumbnail->Title, Level ? TitleInSettings(Level) : Literal(""));
    Thumbnail->IsCurrent = true;
}

thumbnail *RequestThumbnail(thumbnails *Thumbnails, const char *Path) {
    FollowPicture(Thumbnails);
    u32 Number = GetMapped(&Thumbnails->SlotByPath, HashText(0, TextOf(Path)));
    thumbnail *Thumbnail = Number ? Thumbnails->Items.Items[Number - 1] : NULL;
    if (!Thumbnail && Thumbnails->FullIn != Thumbnails->Picture && HasTimeInFrame(Thumbnails))
        Thumbnail = AddThumbnail(Thumbnails, TextOf(Path));
    if (!Thumbnail)
        return &Thumbnails->Unread;
    b32 IsOpen = FindDocument(Thumbnails->Documents, TextOf(Path)) != NULL;
    if (!Number || IsOpen || Thumbnail->IsOpen || Thumbnail->ShownIn + 1 < Thumbnails->Picture)
        FollowThumbnailVersion(Thumbnails, Thumbnail);
    Thumbnail->IsOpen = IsOpen;
    Thumbnail->ShownIn = Thumbnails->Picture;
    if (!Thumbnail->IsCurrent && (IsOpen || HasTimeInFrame(Thumbnails)))
        ReadThumbnail(Thumbnails, Thumbnail);
    return Thumbnail;
}

static cell CornerOfSketch(const thumbnail *Thumbnail) {
    return (cell){(s32)(Thumbnail->Slot & 1) * SKETCH_SIZE, (s32)(Thumbnail->Slot >> 1 & 1) * SKETCH_SIZE};
}

static u32 CountDrawnRows(const level *Level) {
    return CountRows(Level, Table_Chunks) + CountRows(Level, Table_Entities);
}

static void UpdateSketch(thumbnails *Thumbnails, thumbnail *Thumbnail) {
    if (!HasTimeInFrame(Thumbnails))
        return;
    if (!LevelOfThumbnail(Thumbnails, Thumbnail))
        ReadThumbnail(Thumbnails, Thumbnail);
    const level *Level = LevelOfThumbnail(Thumbnails, Thumbnail);
    if (!Level || Thumbnail->State != Thumbnail_Ready || CountDrawnRows(Level) > MOST_SKETCHED_ROWS)
        return;
    sketch_sheet **Sheet = &Thumbnails->Sheets[Thumbnail->Slot / SKETCHES_IN_SHEET];
    *Sheet = *Sheet ? *Sheet : Allocate(sketch_sheet, 1);
    cell Corner = CornerOfSketch(Thumbnail);
    Thumbnail->SketchSize = SketchLevel(&Thumbnails->Sketcher, &Thumbnails->Scene, Level, Thumbnail->Bounds,
                                        &(*Sheet)->Pixels[Corner.Y * PIXEL_PATCH_SIZE + Corner.X]);
    (*Sheet)->Ticket = (patch_ticket){0};
    Thumbnail->Looks = Thumbnails->Looks;
    Thumbnails->WorkLeft -= HasLayerRows(Level) ? WORK_OF_SCALING_ART : WORK_OF_SKETCH;
}

static void PaintSketch(thumbnails *Thumbnails, thumbnail *Thumbnail, rect Rect) {
    if (Thumbnail->Looks != Thumbnails->Looks)
        UpdateSketch(Thumbnails, Thumbnail);
    sketch_sheet *Sheet = Thumbnails->Sheets[Thumbnail->Slot / SKETCHES_IN_SHEET];
    if (!Thumbnail->SketchSize.X)
        return;
    cell Min = CornerOfSketch(Thumbnail), Size = Thumbnail->SketchSize;
    sprite Sprite = {
        ImageOfPatch(Thumbnails->Scene.Painter, &Sheet->Ticket, Sheet->Pixels),
        ScaleV2((v2){(r32)Min.X, (r32)Min.Y}, 1.0F / PIXEL_PATCH_SIZE),
        .TexelMax = ScaleV2((v2){(r32)(Min.X + Size.X), (r32)(Min.Y + Size.Y)}, 1.0F / PIXEL_PATCH_SIZE)};
    if (Sprite.Image)
        PaintSprite(Thumbnails->Scene.Painter, SnapToPixels(Rect), &Sprite, (color)RGB_COLOR(0xFFFFFF));
}

// The level, if the limits of time and memory allow it to be drawn in detail.
static const level *HoldLevel(thumbnails *Thumbnails, thumbnail *Thumbnail) {
    if (Thumbnails->QuadsLeft <= 0)
        return NULL;
    b32 IsHeld = Thumbnail->IsOpen || (Thumbnail->Level && IsLevelInUse(Thumbnails, Thumbnail));
    Thumbnail->DrawnIn = Thumbnails->Picture;
    if (!IsHeld && !FreeIdleLevels(Thumbnails)) {
        Thumbnail->DrawnIn = 0;
        return NULL;
    }
    if (!LevelOfThumbnail(Thumbnails, Thumbnail) && HasTimeInFrame(Thumbnails))
        ReadThumbnail(Thumbnails, Thumbnail);
    return Thumbnail->State == Thumbnail_Ready ? LevelOfThumbnail(Thumbnails, Thumbnail) : NULL;
}

// Art that is seen from afar is scaled down anew at each halving of the zoom, which costs as much as a
// sketch. The sketch is made first, to stand in for the levels that must wait for that.
static b32 MayDrawArt(thumbnails *Thumbnails, thumbnail *Thumbnail, const level *Level, board_view View) {
    r32 Scale = View.CellSize / (r32)Maximum(FrameOf(Level)->CellPixels, 1);
    s32 Halvings = 1 + (s32)Clamp(ceilf(-log2f(Scale / SMALLEST_ART_TEXEL)), 0, 64);
    if (Thumbnail->Looks != Thumbnails->Looks)
        UpdateSketch(Thumbnails, Thumbnail);
    if (Halvings != Thumbnail->Halvings && HasTimeInFrame(Thumbnails)) {
        Thumbnail->Halvings = Halvings;
        Thumbnails->WorkLeft -= WORK_OF_SCALING_ART;
    }
    return Halvings == Thumbnail->Halvings;
}

static void PaintInDetail(thumbnails *Thumbnails, thumbnail *Thumbnail, const level *Level, board_view View) {
    scene *Scene = &Thumbnails->Scene;
    if (View.CellSize >= SMALLEST_DRAWN_CELL && !WantsOverview(Level, View)) {
        PaintScene(Scene, Level, View);
        return;
    }
    Thumbnail->Overview = Thumbnail->Overview ? Thumbnail->Overview : Allocate(overview, 1);
    patch_builder *Builder = &Thumbnail->Overview->Builder;
    PaintOverview(Thumbnail->Overview, Scene, (overview_subject){Level, Thumbnail->Bounds, .Identity = 1},
                  View);
    Release(Builder->Sums); // It is only scratch memory, and larger than all the rest.
    Builder->Sums = NULL;
}

void PaintThumbnailAt(thumbnails *Thumbnails, thumbnail *Thumbnail, board_view View) {
    painter *Painter = Thumbnails->Scene.Painter;
    rect Rect = RangeToScreen(View, Thumbnail->Bounds), Clip = Painter->Clip;
    if (Thumbnail->State != Thumbnail_Ready || !RectsOverlap(&Rect, &Clip))
        return;
    b32 IsLarge = Maximum(Rect.W, Rect.H) > LARGEST_SKETCH || View.CellSize >= 3 * SMALLEST_DRAWN_CELL;
    const level *Level = IsLarge ? HoldLevel(Thumbnails, Thumbnail) : NULL;
    if (!Level || (HasLayerRows(Level) && !MayDrawArt(Thumbnails, Thumbnail, Level, View))) {
        PaintSketch(Thumbnails, Thumbnail, Rect);
        return;
    }
    // A game may draw walls around its chunks, but a level's images and its background have no end.
    r32 Margin = HasLayerRows(Level) ? 0 : View.CellSize / 2;
    SetClip(Painter, SnapToPixels(IntersectRects(Clip, InsetRect(Rect, -Margin, -Margin))));
    u32 VertexCount = Painter->Vertices.Count;
    PaintInDetail(Thumbnails, Thumbnail, Level, View);
    Thumbnails->QuadsLeft -= (Painter->Vertices.Count - VertexCount) / 4;
    SetClip(Painter, Clip);
}

const char *ExplainThumbnail(const thumbnail *Thumbnail) {
    static const char *const Reasons[] = {"", "", "empty", "missing", "has errors", "too large to show"};
    return Reasons[Thumbnail->State];
}

board_view ViewOfThumbnails(point Center, v2 Pixel, r32 CellSize) {
    if (CellSize >= 4 * SMALLEST_DRAWN_CELL)
        return ViewAround(Center, Pixel, CellSize);
    CellSize = CellSize >= SMALLEST_DRAWN_CELL ? floorf(CellSize) : CellSize;
    point Corner = {Pixel.X - (Center.X + 0.5) * CellSize, Pixel.Y - (Center.Y + 0.5) * CellSize};
    return (board_view){{floor(Corner.X + 0.5) + CellSize / 2, floor(Corner.Y + 0.5) + CellSize / 2},
                        CellSize};
}

board_view PaintThumbnailIn(thumbnails *Thumbnails, const char *Path, rect Area, r32 LargestCell) {
    ui *UI = Thumbnails->UI;
    thumbnail *Thumbnail = RequestThumbnail(Thumbnails, Path);
    if (Thumbnail->State != Thumbnail_Ready) {
        PaintTextIn(UI->Painter, UIFont(UI), Area, Align_Center, TextOf(ExplainThumbnail(Thumbnail)),
                    UI->Theme->DimText);
        return (board_view){0};
    }
    r32 CellSize = Minimum(CellSizeToFit(Thumbnail->Bounds, Area), LargestCell);
    board_view View = ViewOfThumbnails(RangeCenter(Thumbnail->Bounds), RectCenter(Area), CellSize);
    PaintThumbnailAt(Thumbnails, Thumbnail, View);
    return View;
}

b32 PollThumbnails(thumbnails *Thumbnails) {
    if (!Thumbnails->Items.Count)
        return false;
    u64 Picture = Thumbnails->Scene.Painter->PictureCount;
    b32 HasChanged = false;
    for (u32 Index = 0, Checked = 0; Index < Thumbnails->Items.Count && Checked < CHECKS_IN_A_POLL; Index++) {
        thumbnail *Thumbnail = Thumbnails->Items.Items[Thumbnails->NextToCheck++ % Thumbnails->Items.Count];
        if (Thumbnail->ShownIn != Picture) {
            ReleaseThumbnailLevel(Thumbnail);
            continue;
        }
        HasChanged |= FollowThumbnailVersion(Thumbnails, Thumbnail);
        Checked++;
    }
    return HasChanged;
}

void FreeThumbnails(thumbnails *Thumbnails) {
    ForEach(thumbnail *, Item, &Thumbnails->Items) {
        ReleaseThumbnailLevel(*Item);
        FreeBuffers(&(*Item)->Path, &(*Item)->Title);
        Release(*Item);
    }
    FreeItems(&Thumbnails->Items);
    FreeMap(&Thumbnails->SlotByPath);
    for (u32 Index = 0; Index < ArrayCount(Thumbnails->Sheets); Index++)
        Release(Thumbnails->Sheets[Index]);
    FreeScene(&Thumbnails->Scene);
    FreeOverview(&Thumbnails->Sketcher);
}
