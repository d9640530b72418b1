// Reads one LDtk level: its rectangle, background and fields, and then its layers and entities.
#include "import/ldtk/reader.h"
#include "import/model/art.h"

#define LDTK_BACKGROUND_LAYER 3        // No layer of the project has this ID.
#define MOST_REPEATED_PIXELS (1 << 24) // In one import.

// LDtk crops an image at fractions of its pixels. The part here has all the pixels that it touches.
static void PlaceLdtkBackground(layer_row *Row, const node *Position, b32 Repeats) {
    r64 Corner[2] = {0, 0}, Scale[2] = {1, 1}, Crop[4] = {0};
    ReadLdtkNumbers(RequireChild(Position, "topLeftPx"), Corner, 2);
    ReadLdtkNumbers(RequireChild(Position, "scale"), Scale, 2);
    ReadLdtkNumbers(RequireChild(Position, "cropRect"), Crop, 4);
    if (Scale[0] <= 0 || Scale[1] <= 0 || Crop[2] < 0 || Crop[3] < 0)
        FailAt(Position, "the background's scale and size must be above 0");
    r64 Slack = 1e-6; // For the errors of LDtk's arithmetic.
    point Min = {fmax(floor(Crop[0] + Slack), 0), fmax(floor(Crop[1] + Slack), 0)};
    point Max = {fmax(ceil(Crop[0] + Crop[2] - Slack), 0), fmax(ceil(Crop[1] + Crop[3] - Slack), 0)};
    if (Repeats)
        Min = Max = (point){0, 0};
    Row->ImagePart = (pixel_rect){(s32)Min.X, (s32)Min.Y, (s32)(Max.X - Min.X), (s32)(Max.Y - Min.Y)};
    Row->ImageScale = (v2){(r32)Scale[0], (r32)Scale[1]};
    point Offset = {Corner[0] - (Crop[0] - Min.X) * Scale[0], Corner[1] - (Crop[1] - Min.Y) * Scale[1]};
    Row->Offset = (v2){(r32)Clamp(Offset.X, -MAX_ART_PIXELS, MAX_ART_PIXELS),
                       (r32)Clamp(Offset.Y, -MAX_ART_PIXELS, MAX_ART_PIXELS)};
    Row->RepeatsX = Row->RepeatsY = Repeats;
}

// Which pixel of an image that repeats from Offset on is seen at a pixel of the level.
static s32 FindRepeatedPixel(s32 At, r32 Offset, r32 Scale, s32 Length) {
    r64 Pixel = fmod(floor((At + 0.5 - Offset) / Scale), Length);
    return Pixel < 0 ? (s32)Pixel + Length : Pixel > 0 ? (s32)Pixel : 0;
}

// An image layer repeats without end, and LDtk's background only up to the level's edges. So the layer gets
// an image of the level's size. False if that cannot be made.
static b32 RepeatLdtkBackground(ldtk_art *Art, level *Data, layer_row *Row, const node *From) {
    pixels Size = FrameOf(Data)->Size;
    u64 Count = (u64)Size.X * (u64)Size.Y;
    const art_image *Image = LoadImportedImage(StringIn(Data, Row->Image).Data, From);
    if (!Image->Pixels || Art->Import->Report.HasFailed || Maximum(Size.X, Size.Y) > MAX_IMAGE_SIDE ||
        Art->RepeatedPixels + Count > MOST_REPEATED_PIXELS)
        return false;
    Art->RepeatedPixels += Count;
    color *Pixels = Allocate(color, Count), *To = Pixels;
    for (s32 Y = 0; Y < Size.Y; Y++) {
        s32 Line = FindRepeatedPixel(Y, Row->Offset.Y, Row->ImageScale.Y, Image->Height) * Image->Width;
        for (s32 X = 0; X < Size.X; X++)
            *To++ =
                Image->Pixels[Line + FindRepeatedPixel(X, Row->Offset.X, Row->ImageScale.X, Image->Width)];
    }
    text Png;
    b32 Ok = Platform()->EncodePng(Pixels, (u32)Size.X, (u32)Size.Y, &Png, &(problem){""});
    Release(Pixels);
    if (!Ok)
        return false;
    Row->Image = ImportString(Data, EmbedImportedImage(Art->Import, Png, From), From);
    Row->Offset = (v2){0, 0};
    Row->ImageScale = (v2){1, 1};
    Row->RepeatsX = Row->RepeatsY = false;
    NoteLdtkLoss(Art, LdtkLoss_Aid, "repeating a background (it becomes one image of its level's size)");
    return true;
}

static void ReadLdtkBackground(ldtk_art *Art, level *Data, const node *Listed, const node *Content) {
    SkipChildren(Content, "__bgPos bgPos bgPivotX bgPivotY");
    const char *File = GetText(Content, "bgRelPath", "");
    if (!File[0])
        return;
    layer_row *Row = (layer_row *)AddImportedRow(Data, Art_Layers, LDTK_BACKGROUND_LAYER, Content);
    if (!Row)
        return;
    Row->Kind = Layer_Image;
    Row->Name = ImportString(Data, "Background image", Content);
    Row->Order = -1;
    // The path is relative to the project, also in a level's own file.
    Row->Image = ImportString(Data, FindImportedImage(Art->Import, Listed, File), Content);
    PlaceLdtkBackground(Row, GetChild(Content, "__bgPos"),
                        DoStringsMatch(GetText(Content, "bgPos", ""), "Repeat"));
    if (Row->RepeatsX && !RepeatLdtkBackground(Art, Data, Row, Content))
        WarnAt(Content, "a repeating background goes on beyond its level's edges");
}

static void ReadLdtkFrame(const ldtk_reader *Reader, level *Data, const node *Content) {
    art_frame *Frame = (art_frame *)ChangeImportedRow(Data, Art_Frame, SINGLE_KEY);
    Frame->CellPixels = Reader->Import->CellPixels;
    s64 Most = Minimum((s64)MAX_COORDINATE * Frame->CellPixels, MAX_ART_PIXELS);
    Frame->Size = (pixels){(s32)IntegerOfNode(RequireChild(Content, "pxWid"), 1, Most, 1),
                           (s32)IntegerOfNode(RequireChild(Content, "pxHei"), 1, Most, 1)};
    Frame->Background = LdtkColorOfNode(GetChild(Content, "bgColor"), Reader->Background);
}

void ReadLdtkLevel(ldtk_reader *Reader, u32 Index) {
    import_job *Import = Reader->Import;
    const node *Content = OpenLdtkLevel(Reader, Index);
    if (!Content)
        return;
    import_level *Level = &Import->Levels.Items[Index];
    Level->Data = NewLevel(Import->Schema);
    ReadLdtkFrame(Reader, Level->Data, Content);
    ReadLdtkBackground(&Reader->Art, Level->Data, Reader->Levels.Items[Index].Listed, Content);
    Level->Fields = ReadLdtkValues(Reader, (ldtk_place){Level, .GridSize = (s32)Import->CellPixels},
                                   Reader->LevelClass ? Reader->LevelClass - 1 : NO_LDTK_CLASS, Content);
    if (!Import->Report.HasFailed)
        ReadLdtkLayers(&Reader->Art, Level, Content);
    ReadLdtkEntities(Reader, Level, Content);
    // The project's list says where the level is, and what it is called.
    SkipChildren(Content, "__header__ identifier iid uid worldX worldY worldDepth externalRelPath "
                          "useAutoIdentifier __bgColor __smartColor __neighbours");
    if (Content != Reader->Levels.Items[Index].Listed)
        SkipNode(Reader->Levels.Items[Index].Listed);
}
