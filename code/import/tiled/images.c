// The image of a tileset, a tile or an image layer.
#include "import/tiled/reader.h"

// XML can hold an image file as base64 in the element, and JSON as a "data:" address.
static const char *FindTiledImagePath(import_job *Import, const node *Image, text Source) {
    const node *Data = GetChild(Image, "data");
    text Digits = TextOf(GetText(Data, ELEMENT_TEXT, ""));
    ChoiceOfNode(GetChild(Data, "encoding"), (const char *[]){"base64", NULL});
    if (StartsWith(Source, Literal("data:")))
        Digits = TextFrom(Source, FindByte(Source, ',') + 1);
    else if (Source.Size)
        return FindImportedImage(Import, Image, Source.Data);
    buffer Bytes = {0};
    const char *Path = Digits.Size && DecodeBase64(Digits, &Bytes, Image)
                           ? EmbedImportedImage(Import, BufferText(&Bytes), Image)
                           : NULL;
    FreeBuffer(&Bytes);
    return Path;
}

tiled_image ReadTiledImage(tiled_reader *Reader, const node *Owner) {
    node *Image = GetChild(Owner, "image");
    b32 IsXml = Image && Image->Kind == Node_Element;
    const node *Holder = IsXml ? Image : Owner;
    const char *Source = IsXml ? GetText(Image, "source", "") : TextOfNode(Image, "");
    tiled_image Result = {
        .Size = {(s32)GetInteger(Holder, IsXml ? "width" : "imagewidth", -1, MAX_ART_PIXELS, 0),
                 (s32)GetInteger(Holder, IsXml ? "height" : "imageheight", -1, MAX_ART_PIXELS, 0)},
        .Key = TiledColorOfNode(GetChild(Holder, IsXml ? "trans" : "transparentcolor"), (color){0})};
    SkipChildren(Image, "format id");
    Result.Path = FindTiledImagePath(Reader->Import, Image, TextOf(Source));
    if (!Result.Path || Reader->Import->Report.HasFailed)
        return Result;
    const art_image *Loaded = LoadImportedImage(Result.Path, Image);
    Result.IsLoaded = Loaded->Pixels != NULL;
    if (Result.IsLoaded)
        Result.Size = (pixels){Loaded->Width, Loaded->Height};
    return Result;
}
