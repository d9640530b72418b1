// Writes image layers. Tiled's show a whole image at its own size, so any other gets a new image.
#include "format/tmx/tmx.h"

static r32 NearestTmxPixel(r64 Pixel) {
    return (r32)floor(Clamp(Pixel, -1e9, 1e9) + 0.5);
}

// A picture that stays with the level is cut to the map, which it would otherwise enlarge.
static text SaveTmxLayerPicture(tmx_writer *Writer, const tmx_picture *Picture, tmx_layer *Tag,
                                pixels *Size) {
    const layer *Layer = Tag->Layer;
    const layer_row *Row = &Layer->Row;
    point Min = Tag->Offset, Scale = {Clamp(Row->ImageScale.X, 0, 1000), Clamp(Row->ImageScale.Y, 0, 1000)};
    rect Place = {NearestTmxPixel(Min.X), NearestTmxPixel(Min.Y), 0, 0};
    Place.W = NearestTmxPixel(Min.X + Picture->Part.W * Scale.X) - Place.X;
    Place.H = NearestTmxPixel(Min.Y + Picture->Part.H * Scale.Y) - Place.Y;
    rect Canvas = Place, Map = {0, 0, (r32)(Writer->Area.Max.X + 1) * (r32)Writer->CellSize.X,
                                (r32)(Writer->Area.Max.Y + 1) * (r32)Writer->CellSize.Y};
    b32 IsInGroupsPlace = Layer->Offset.X == Row->Offset.X && Layer->Offset.Y == Row->Offset.Y;
    if (!Writer->IsInfinite && !Row->RepeatsX && !Row->RepeatsY && Layer->Parallax.X == 1 &&
        Layer->Parallax.Y == 1 && IsInGroupsPlace && RectsOverlap(&Place, &Map) &&
        Maximum(Map.W, Map.H) <= MAX_IMAGE_SIDE && Map.W * Map.H <= MAX_IMAGE_PIXELS)
        Canvas = (rect){0, 0, Minimum(Place.X + Place.W, Map.W), Minimum(Place.Y + Place.H, Map.H)};
    pixels New = {(s32)Canvas.W, (s32)Canvas.H};
    text Path = SaveTmxPicture(Writer, Picture, New,
                               (rect){Place.X - Canvas.X, Place.Y - Canvas.Y, Place.W, Place.H});
    if (Path.Size) {
        Tag->Offset = (point){Canvas.X, Canvas.Y};
        *Size = New;
    } else {
        WarnOfTmx(Writer,
                  "the layer %s shows its whole image at its own size, as Tiled neither cuts nor scales one",
                  Layer->Name);
    }
    return Path;
}

void AddTmxImageLayer(tmx_writer *Writer, const layer *Layer) {
    const layer_row *Row = &Layer->Row;
    tmx_picture Picture = PictureOfTmxLayer(Writer, Layer);
    tmx_layer Tag = PlainTmxLayer(Layer);
    Tag.Offset = (point){Tag.Offset.X - Writer->Origin.X, Tag.Offset.Y - Writer->Origin.Y};
    pixels Size = Picture.Image ? (pixels){Picture.Image->Width, Picture.Image->Height} : (pixels){0, 0};
    text Path = Literal("");
    if (Picture.Part.W && (!IsWholeTmxImage(&Picture) || Row->ImageScale.X != 1 || Row->ImageScale.Y != 1))
        Path = SaveTmxLayerPicture(Writer, &Picture, &Tag, &Size);
    else if (Picture.Image && !Picture.Part.W)
        WarnOfTmx(Writer, "the image of the layer %s is left out, as its part lies outside it", Layer->Name);
    color Key = Path.Size ? (color){0} : Row->ColorKey;
    if (Picture.Part.W && !Path.Size)
        Path = TmxPathOf(Writer, BufferText(&Writer->Level->Folder), StringIn(Writer->Level, Row->Image));
    BeginTmxLayer(Writer, "imagelayer", Tag);
    AddTmxNumber(Writer, "repeatx", Row->RepeatsX, 0);
    AddTmxNumber(Writer, "repeaty", Row->RepeatsY, 0);
    Path = PushText(&Writer->Texts, Path); // A property may be a path too.
    AddTmxLayerProperties(Writer, Layer);
    if (Path.Size)
        AddTmxImage(Writer, Path, Size, Key);
    EndTmxTag(Writer, "imagelayer");
}
