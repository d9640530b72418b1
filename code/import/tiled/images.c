// The image of a tileset, a tile or an image layer.
#include "import/tiled/reader.h"

tiled_image ReadTiledImage(tiled_reader *Reader, const node *Owner) {
    (void)Reader;
    node *Image = GetChild(Owner, "image");
    b32 IsXml = Image && Image->Kind == Node_Element;
    const node *Holder = IsXml ? Image : Owner;
    const char *Source = IsXml ? GetText(Image, "source", "") : TextOfNode(Image, "");
    tiled_image Result = {
        .Size = {(s32)GetInteger(Holder, IsXml ? "width" : "imagewidth", -1, MAX_ART_PIXELS, 0),
                 (s32)GetInteger(Holder, IsXml ? "height" : "imageheight", -1, MAX_ART_PIXELS, 0)},
        .Key = TiledColorOfNode(GetChild(Holder, IsXml ? "trans" : "transparentcolor"), (color){0})};
    SkipChildren(Image, "format id");
    if (!Source[0])
        return Result;
    Result.Path = FindImportedImage(Image, Source);
    const art_image *Loaded = LoadImportedImage(Result.Path, Result.Key, Image);
    Result.IsLoaded = Loaded->Pixels != NULL;
    if (Result.IsLoaded)
        Result.Size = (pixels){Loaded->Width, Loaded->Height};
    return Result;
}
