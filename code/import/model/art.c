#include "import/model/art.h"

#include "tiles/art_files.h"

u8 *AddImportedRow(level *Data, art_table Table, u64 ID, const node *From) {
    problem Problem;
    u8 *Row = AddRow(Data, ArtTable(Data->Schema, Table), ID, &Problem);
    if (!Row)
        FailAt(From, "%s", Problem.Text);
    return Row;
}

u8 *ChangeImportedRow(level *Data, art_table Table, u64 ID) {
    return FindStoredRow(&Data->Tables[ArtTable(Data->Schema, Table)].Rows, ID);
}

string ImportString(level *Data, const char *Text, const node *From) {
    string String = {0};
    if (!StoreString(&Data->Pool, TextOf(Text), (u8 *)&String))
        FailAt(From, POOL_IS_FULL);
    return String;
}

list_handle ImportList(level *Data, text Items, u32 Count, const node *From) {
    list_handle List = {0};
    if (!StoreList(&Data->Pool, Items, Count, (u8 *)&List))
        FailAt(From, POOL_IS_FULL);
    return List;
}

// Text may start with "BM" too, but lacks the zeros that end the size of a BMP's header.
const char *ExtensionOfImage(text Bytes) {
    if (StartsWith(Bytes, Literal("BM")) && StartsWith(TextFrom(Bytes, 15), Literal("\0\0\0")))
        return "bmp";
    if (StartsWith(Bytes, Literal("GIF87a")) || StartsWith(Bytes, Literal("GIF89a")))
        return "gif";
    return StartsWith(Bytes, Literal("\xFF\xD8\xFF")) ? "jpg"
           : StartsWith(Bytes, Literal("\x89PNG"))    ? "png"
                                                      : NULL;
}

const art_image *LoadImportedImage(const char *Path, const node *From) {
    const art_image *Image = Platform()->Atlas.FindArtImage((text){Path, strlen(Path) + 1}, (color){0});
    if (!Image->Pixels && IsRegularFile(Path))
        WarnAt(From, "%s. Save it as a PNG file, use that in its place, and import again", Image->Problem);
    return Image;
}

const char *EmbedImportedImage(import_job *Import, text Bytes, const node *From) {
    const char *Extension = ExtensionOfImage(Bytes) ? ExtensionOfImage(Bytes) : "png";
    const char *Path = PushFormat(&Import->Arena, "%s/" EMBEDDED_IMAGE_PREFIX "%016llx.%s", FileOfNode(From),
                                  (unsigned long long)HashText(0, Bytes), Extension);
    if (AddMapped(&Import->EmbeddedByPath, HashText(0, TextOf(Path)), Import->EmbeddedImages.Count + 1))
        PushItem(&Import->EmbeddedImages, PushText(&Import->Arena, Bytes));
    if (!Platform()->Atlas.LendImage(Path, Bytes))
        FailAt(From, "the embedded images are too large; save them as files");
    else if (!LoadImportedImage(Path, From)->Pixels)
        WarnAt(From, "this embedded image cannot be loaded; use a PNG file in its place");
    return Path;
}
