#include "import/model/art.h"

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

const art_image *LoadImportedImage(const char *Path, color Key, const node *From) {
    const art_image *Image = Platform()->Atlas.FindArtImage((text){Path, strlen(Path) + 1}, Key);
    if (!Image->Pixels && IsRegularFile(Path))
        WarnAt(From, "%s. Save it as a PNG file, use that in its place, and import again", Image->Problem);
    return Image;
}
