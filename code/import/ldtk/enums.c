// Reads an LDtk project's enums.
#include "import/ldtk/reader.h"

static u64 KeyOfLdtkEntry(const char *Enum, const char *Entry) {
    return HashText(KeyOfLdtkName(Enum), TextOf(Entry));
}

// When LDtk tidies the name of an entry, values keep the old one: "Heavy sword" for Heavy_sword.
static u64 LooseKeyOfLdtkEntry(const char *Enum, const char *Entry) {
    u64 Key = ~KeyOfLdtkName(Enum);
    for (const char *At = Entry; *At; At++)
        if (IsDigit(*At) || IsLower(ToLower(*At)) || (u8)*At > 127)
            Key = MixBits(Key + (u8)ToLower(*At));
    return Key;
}

const import_entry *FindLdtkEntry(const ldtk_reader *Reader, const char *Enum, const char *Entry) {
    u32 Owner = GetMapped(&Reader->EnumByName, KeyOfLdtkName(Enum));
    u32 Number = GetMapped(&Reader->EntryByName, KeyOfLdtkEntry(Enum, Entry));
    Number = Number ? Number : GetMapped(&Reader->EntryByName, LooseKeyOfLdtkEntry(Enum, Entry));
    const import_enum *Found = Owner ? &Reader->Import->Enums.Items[Owner - 1] : NULL;
    return Found && Number && Number <= Found->EntryCount ? &Found->Entries[Number - 1] : NULL;
}

static void ReadLdtkEnum(ldtk_reader *Reader, const node *Node) {
    import_job *Import = Reader->Import;
    const node *First = FirstItem(Node, "values", NULL);
    import_entry *Entries = PushArray(&Import->Arena, import_entry, First ? First->Parent->Count : 0);
    import_enum Enum = {.Name = GetLdtkName(Node, "identifier"), .Entries = Entries};
    ForEachItem(Item, Node, "values", NULL) {
        const char *Name = GetLdtkName(Item, "id");
        if (!AddMapped(&Reader->EntryByName, KeyOfLdtkEntry(Enum.Name, Name), Enum.EntryCount + 1)) {
            WarnAt(Item, "the enum %.*s has '%.*s' twice", Quoted(TextOf(Enum.Name)), Quoted(TextOf(Name)));
            SkipNode(Item);
            continue;
        }
        AddMapped(&Reader->EntryByName, LooseKeyOfLdtkEntry(Enum.Name, Name), Enum.EntryCount + 1);
        // Before LDtk 1.0, 0 stood for no colour.
        color Color = LdtkColorOfNode(GetChild(Item, "color"), (color){0});
        if (Color.R || Color.G || Color.B)
            NoteLdtkLoss(&Reader->Art, LdtkLoss_Aid, "the colours of enum values");
        ldtk_picture Picture = LdtkPictureOfNode(GetChild(Item, "tileRect"), -1);
        Entries[Enum.EntryCount++] = (import_entry){
            Name, .ImagePart = Picture.Part,
            .Tileset = Picture.Part.W ? GetMapped(&Reader->Art.TilesetByUid, (u64)Picture.TilesetUid) : 0};
        // In old projects, an entity that shows an entry's tile gets it from its own "__tile".
        SkipChildren(Item, "tileId __tileSrcRect");
    }
    const char *File = GetText(Node, "externalRelPath", NULL);
    if (File)
        WarnAt(Node, "the enums from %s are copied, and no longer follow that file", File);
    SkipChildren(Node, "uid iconTilesetUid externalFileChecksum tags");
    PushItem(&Import->Enums, Enum);
    if (!AddMapped(&Reader->EnumByName, KeyOfLdtkName(Enum.Name), Import->Enums.Count))
        FailAt(Node, "two enums are called %.*s", Quoted(TextOf(Enum.Name)));
}

void ReadLdtkEnums(ldtk_reader *Reader, const node *Defs) {
    ForEachItem(Item, Defs, "enums", NULL)
        ReadLdtkEnum(Reader, Item);
    ForEachItem(Item, Defs, "externalEnums", NULL)
        ReadLdtkEnum(Reader, Item);
}
