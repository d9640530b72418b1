#include "draw/painter.h"

#define SOLID_MASK_KEY 1

// One texel from the middle of a white square, so that filtering never reaches an edge.
static sprite FetchSolidTexel(void) {
    sprite Solid;
    u8 White[4 * 4];
    memset(White, 0xFF, sizeof(White));
    if (!Platform()->Atlas.FindMask(SOLID_MASK_KEY, &Solid))
        Solid = Platform()->Atlas.AddMask(SOLID_MASK_KEY, 4, 4, White);
    Solid.TexelMin = Solid.TexelMax = ScaleV2(AddV2(Solid.TexelMin, Solid.TexelMax), 0.5F);
    return Solid;
}

void BeginPainting(painter *Painter, v2 Size) {
    if (Painter->AtlasGeneration != Platform()->Atlas.Generation()) {
        Painter->AtlasGeneration = Platform()->Atlas.Generation();
        Painter->Solid = FetchSolidTexel();
        memset(Painter->Fonts, 0, sizeof(Painter->Fonts));
        memset(Painter->Boxes, 0, sizeof(Painter->Boxes));
    }
    Painter->StartedAt = Painter->PictureCount++ ? Painter->StartedAt : Painter->Now;
    Painter->Typeface = 0;
    Painter->Screen = (fixed_screen){0};
    Painter->IsOnFixedScreen = false;
    Painter->NextChange = 0;
    Painter->Vertices.Count = Painter->Batches.Count = 0;
    Painter->Clip = (rect){0, 0, Size.X, Size.Y};
    PushItem(&Painter->Batches, (draw_batch){.Clip = Painter->Clip});
}

picture FinishPainting(const painter *Painter, color Background) {
    return (picture){Background, Painter->Vertices.Items, Painter->Batches.Items, Painter->Batches.Count,
                     Painter->Screen};
}

void FreePainter(painter *Painter) {
    FreeItems(&Painter->Vertices);
    FreeItems(&Painter->Batches);
    FreeBuffer(&Painter->Coverage);
    FreeItems(&Painter->PatchSlots);
}

// Takes slots in turn, and adds one only if all were used in this picture or the last.
static b32 TakeFreePatchSlot(painter *Painter, u32 *Slot) {
    u32 Count = Painter->PatchSlots.Count, Age = Count < MAX_PIXEL_PATCHES ? 2 : 1;
    for (u32 Tries = 0; Tries < Count; Tries++) {
        *Slot = Painter->NextPatchSlot++ % Count;
        if (Painter->PatchSlots.Items[*Slot].UsedIn + Age <= Painter->PictureCount)
            return true;
    }
    *Slot = Count;
    if (Count < MAX_PIXEL_PATCHES)
        PushItem(&Painter->PatchSlots, (patch_slot){0});
    return Count < MAX_PIXEL_PATCHES;
}

u32 ImageOfPatch(painter *Painter, patch_ticket *Ticket, const color *Pixels) {
    if (Ticket->Slot >= Painter->PatchSlots.Count ||
        Painter->PatchSlots.Items[Ticket->Slot].Serial != Ticket->Serial) {
        if (!TakeFreePatchSlot(Painter, &Ticket->Slot))
            return 0;
        Ticket->Serial = ++Painter->PatchSerial;
        Painter->PatchSlots.Items[Ticket->Slot] =
            (patch_slot){Ticket->Serial, 0, Platform()->Atlas.StorePixels(Ticket->Slot, Pixels)};
    }
    Painter->PatchSlots.Items[Ticket->Slot].UsedIn = Painter->PictureCount;
    return Painter->PatchSlots.Items[Ticket->Slot].Image;
}

static void StartBatch(painter *Painter, u32 Image) {
    if (!LastItem(&Painter->Batches)->QuadCount)
        Painter->Batches.Count--;
    PushItem(&Painter->Batches, (draw_batch){Painter->Clip, Painter->Vertices.Count / 4, 0, Image});
}

void SetClip(painter *Painter, rect Clip) {
    rect Old = Painter->Clip;
    if (Old.X == Clip.X && Old.Y == Clip.Y && Old.W == Clip.W && Old.H == Clip.H)
        return;
    Painter->Clip = Clip;
    StartBatch(Painter, 0);
}

void BeginFixedScreen(painter *Painter, v2 Size, rect Place, color Background) {
    Painter->Clip = (rect){0, 0, Size.X, Size.Y};
    StartBatch(Painter, 0);
    Painter->Screen =
        (fixed_screen){(u32)Size.X, (u32)Size.Y, Background, Place, Painter->Batches.Count - 1, 0};
    Painter->IsOnFixedScreen = true;
}

void EndFixedScreen(painter *Painter) {
    Painter->Clip = Painter->Screen.Place;
    StartBatch(Painter, 0);
    Painter->Screen.BatchCount = Painter->Batches.Count - 1 - Painter->Screen.FirstBatch;
    Painter->IsOnFixedScreen = false;
}

vertex *ReserveQuads(painter *Painter, u32 Image, u32 Count) {
    if (LastItem(&Painter->Batches)->Image != Image)
        StartBatch(Painter, Image);
    ReserveItems(&Painter->Vertices, Painter->Vertices.Count + 4 * Count);
    return Painter->Vertices.Items + Painter->Vertices.Count;
}

static inline vertex *AddQuad(painter *Painter, u32 Image) {
    vertex *Quad = ReserveQuads(Painter, Image, 1);
    KeepQuads(Painter, Quad + 4);
    return Quad;
}

void PaintSprite(painter *Painter, rect Rect, const sprite *Sprite, color Color) {
    if (Color.A && RectsOverlap(&Rect, &Painter->Clip))
        StoreQuad(AddQuad(Painter, Sprite->Image), (v2){Rect.X, Rect.Y},
                  (v2){Rect.X + Rect.W, Rect.Y + Rect.H}, Sprite->TexelMin, Sprite->TexelMax, Color);
}

void PaintRect(painter *Painter, rect Rect, color Color) {
    const rect *Clip = &Painter->Clip;
    if (!Color.A || !RectsOverlap(&Rect, Clip))
        return;
    v2 Min = {Maximum(Rect.X, Clip->X), Maximum(Rect.Y, Clip->Y)};
    v2 Max = {Minimum(Rect.X + Rect.W, Clip->X + Clip->W), Minimum(Rect.Y + Rect.H, Clip->Y + Clip->H)};
    StoreQuad(AddQuad(Painter, 0), Min, Max, Painter->Solid.TexelMin, Painter->Solid.TexelMin, Color);
}

// Cuts a line off near the clip rectangle, as renderers cannot take coordinates in the millions.
static b32 ClipLine(rect Clip, v2 *From, v2 *To) {
    v2 Start = *From, Step = SubtractV2(*To, *From);
    r32 Enter = 0, Leave = 1;
    r32 Axes[2][3] = {{Step.X, Clip.X - Start.X, Clip.W}, {Step.Y, Clip.Y - Start.Y, Clip.H}};
    for (u32 Axis = 0; Axis < 2; Axis++) {
        r32 Along = Axes[Axis][0], Low = Axes[Axis][1], High = Low + Axes[Axis][2];
        if (Along == 0 && (Low > 0 || High < 0))
            return false;
        if (Along != 0) {
            Enter = Maximum(Enter, Minimum(Low / Along, High / Along));
            Leave = Minimum(Leave, Maximum(Low / Along, High / Along));
        }
    }
    *From = AddV2(Start, ScaleV2(Step, Enter));
    *To = AddV2(Start, ScaleV2(Step, Leave));
    return Enter < Leave && isfinite(From->X + From->Y + To->X + To->Y);
}

static void PaintBand(painter *Painter, v2 From, v2 To, v2 Near, v2 Far, color NearColor, color FarColor) {
    vertex *Quad = AddQuad(Painter, 0);
    v2 Texel = Painter->Solid.TexelMin;
    Quad[0] = (vertex){AddV2(From, Near), NearColor, Texel};
    Quad[1] = (vertex){AddV2(To, Near), NearColor, Texel};
    Quad[2] = (vertex){AddV2(To, Far), FarColor, Texel};
    Quad[3] = (vertex){AddV2(From, Far), FarColor, Texel};
}

void PaintLine(painter *Painter, v2 From, v2 To, r32 Width, color Color) {
    Width = Clamp(Width, 1, 1000);
    if (!ClipLine(InsetRect(Painter->Clip, -Width, -Width), &From, &To))
        return;
    v2 Step = SubtractV2(To, From);
    if (Step.X == 0 || Step.Y == 0) {
        v2 Size = {Step.X == 0 ? Width : fabsf(Step.X), Step.Y == 0 ? Width : fabsf(Step.Y)};
        PaintRect(Painter, SnapToPixels(RectAround(AddV2(From, ScaleV2(Step, 0.5F)), Size)), Color);
        return;
    }
    // A slanted line is anti-aliased by a band on each side, one pixel wide, that fades out.
    v2 Side = ScaleV2((v2){-Step.Y, Step.X}, 1 / LengthV2(Step));
    v2 Core = ScaleV2(Side, Width / 2 - 0.5F), Edge = ScaleV2(Side, Width / 2 + 0.5F);
    PaintBand(Painter, From, To, ScaleV2(Core, -1), Core, Color, Color);
    PaintBand(Painter, From, To, Core, Edge, Color, WithAlpha(Color, 0));
    PaintBand(Painter, From, To, ScaleV2(Core, -1), ScaleV2(Edge, -1), Color, WithAlpha(Color, 0));
}
