#include "scene/layer_art.h"

#define MOST_IMAGE_COPIES (1 << 16) // In a frame. A saved picture may have many more.
#define MOST_SAVED_IMAGE_COPIES (1 << 22)
#define MISSING_IMAGE_CELLS 4

static tile_look LookOfImageLayer(const level *Level, const layer *Layer) {
    return LookOfImagePart(ImageNamedIn(Level, Layer->Row.Image, Layer->Row.ColorKey), Layer->Row.ImagePart);
}

art_area AreaOfImageLayer(const level *Level, const layer *Layer) {
    pixel_rect Part = LookOfImageLayer(Level, Layer).Part;
    r64 Missing = MISSING_IMAGE_CELLS * Layer->CellPixels;
    point Min = PointOf(Layer->Offset), Scale = PointOf(Layer->Row.ImageScale);
    point Size = Part.W ? (point){Part.W * Scale.X, Part.H * Scale.Y} : (point){Missing, Missing};
    return Layer->Row.Image.Count ? (art_area){Min, {Min.X + Size.X, Min.Y + Size.Y}} : NO_AREA;
}

// The copies of an image along one axis.
typedef struct {
    r64 Start, Step, Count;
} image_copies;

static image_copies CopiesOnAxis(r64 Min, r64 Max, r64 ViewMin, r64 ViewMax, b32 Repeats) {
    r64 Step = Max - Min, Start = Repeats ? Min + floor((ViewMin - Min) / Step) * Step : Min;
    return (image_copies){Start, Step, Repeats ? ceil((ViewMax - Start) / Step) : 1};
}

// Copies that are too small to see become one: the image's middle line, stretched over them all.
static void MergeCopies(image_copies *Copies, s32 *First, s32 *Length) {
    if (Copies->Count < 2)
        return;
    *Copies = (image_copies){Copies->Start, Copies->Step * Copies->Count, 1};
    *First += *Length / 2;
    *Length = 1;
}

void PaintImageLayer(const scene *Scene, const level *Level, const layer *Layer, art_view View) {
    tile_look Look = LookOfImageLayer(Level, Layer);
    art_area Area = AreaOfImageLayer(Level, Layer), Shown = ArtOnScreen(View, Scene->Painter->Clip);
    if (IsAreaEmpty(Area) || IsAreaEmpty(Shown))
        return;
    if (!Look.Image)
        Scene->Scratch->MissingLayer = Layer->ID;
    image_copies Across =
        CopiesOnAxis(Area.Min.X, Area.Max.X, Shown.Min.X, Shown.Max.X, Look.Image && Layer->Row.RepeatsX);
    image_copies Down =
        CopiesOnAxis(Area.Min.Y, Area.Max.Y, Shown.Min.Y, Shown.Max.Y, Look.Image && Layer->Row.RepeatsY);
    r64 Most = Scene->IsArtOnly ? MOST_SAVED_IMAGE_COPIES : MOST_IMAGE_COPIES;
    pixel_rect Part = Look.Part;
    if (Part.W == 1 || Across.Step * View.Scale < 1 || Across.Count * Down.Count > Most)
        MergeCopies(&Across, &Part.X, &Part.W);
    if (Part.H == 1 || Down.Step * View.Scale < 1 || Across.Count * Down.Count > Most)
        MergeCopies(&Down, &Part.Y, &Part.H);
    Look = Look.Image ? LookOfImagePart(Look.Image, Part) : Look;
    for (u32 Row = 0; Row < Down.Count; Row++) {
        for (u32 Column = 0; Column < Across.Count; Column++) {
            art_area Copy = {{Across.Start + Column * Across.Step, Down.Start + Row * Down.Step},
                             {Across.Start + (Column + 1) * Across.Step, Down.Start + (Row + 1) * Down.Step}};
            PaintLook(Scene->Painter, &Look, 0, AreaToScreen(View, Copy), Layer->Tint);
        }
    }
}
