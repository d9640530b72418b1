#include "import/starter/design.h"

#define MAX_FLAG_BITS 31 // The constants of a C enum are ints.

static b32 HasTypeSuffix(text Name) {
    static const char *const Suffixes[] = {"_type", "_kind", "_data", "_flags", "_value"};
    b32 Has = false;
    for (u32 Index = 0; Index < ArrayCount(Suffixes); Index++)
        Has |= EndsWithAnyCase(Name, TextOf(Suffixes[Index]));
    return Has;
}

const char *NameDesignedType(game_design *Design, const char *Original, const char *Suffix) {
    buffer Words = {0}, Name = {0};
    AppendCName(&Words, TextOf(Original));
    if (TextsMatchAnyCase(TextBefore(BufferText(&Words), strlen("tabula")), Literal("tabula")))
        AppendText(&Name, Literal("custom_"));
    AppendUpperSnake(&Name, BufferText(&Words));
    for (size_t At = 0; At < Name.Size; At++)
        Name.Data[At] = ToLower(Name.Data[At]);
    if (!HasTypeSuffix(BufferText(&Name)))
        AppendText(&Name, TextOf(Suffix));
    size_t Size = Name.Size;
    for (u32 Number = 2; !AddMapped(&Design->Taken, HashName(BufferText(&Name)), 1); Number++) {
        Name.Size = Size;
        AppendUnsigned(&Name, Number);
    }
    const char *Result = PushText(&Design->Survey.Arena, BufferText(&Name)).Data;
    FreeBuffers(&Words, &Name);
    return Result;
}

static void AddDesignedEnum(game_design *Design, enum_definition Enum, enum_style Style) {
    if (!Style.Prefix) {
        buffer Prefix = {0};
        AppendCName(&Prefix, TextOf(Enum.Name));
        Style.Prefix = PushText(&Design->Survey.Arena, BufferText(&Prefix)).Data;
        FreeBuffer(&Prefix);
    }
    Enum.Size = sizeof(u32);
    PushItem(&Design->Enums, Enum);
    PushItem(&Design->EnumStyles, Style);
}

// The original name, if the C name does not show it.
static const char *HelpOfEntry(const char *Name, const char *Original) {
    return NamesMatch(TextOf(Name), TextOf(Original)) || !Original[0] ? NULL : Original;
}

static void DesignEntityTypes(game_design *Design) {
    import_survey *Survey = &Design->Survey;
    enum_entry *Entries = PushArray(&Survey->Arena, enum_entry, Survey->Classes.Count);
    for (u32 Index = 0; Index < Survey->Classes.Count; Index++) {
        const found_class *Class = &Survey->Classes.Items[Index];
        const char *Help = Class->Definition ? Class->Definition->Help : NULL;
        Entries[Index] = (enum_entry){Class->Name, Index + 1,
                                      TextOf(Help).Size ? Help : HelpOfEntry(Class->Name, Class->Original)};
    }
    AddDesignedEnum(Design, (enum_definition){ENTITY_ENUM, Entries, .EntryCount = Survey->Classes.Count},
                    (enum_style){.Prefix = "Entity"});
}

b32 AreEntriesBits(const found_enum *Enum) {
    return Enum->IsSet && !Enum->IsSingle && Enum->Entries.Count && Enum->Entries.Count <= MAX_FLAG_BITS;
}

// A field without a value is 0, so that is an entry None: the enum's own, or a new one. The other editor's
// own enums start with their default.
static void DesignFoundEnum(game_design *Design, found_enum *Enum) {
    b32 IsBits = AreEntriesBits(Enum), IsShape = Enum == Design->Survey.Shapes;
    const enum_entry *Zero = Enum->IsBuiltIn && Enum->Entries.Count ? Enum->Entries.Items : NULL;
    ForEach(const enum_entry, Entry, &Enum->Entries)
        Zero = !Zero && IsNullEntry(Entry) ? Entry : Zero;
    enum_entry *Entries = PushArray(&Design->Survey.Arena, enum_entry, Enum->Entries.Count + 1);
    u32 Count = 0, Number = 0;
    if (!Zero && !IsBits)
        Entries[Count++].Name = "None";
    ForEach(enum_entry, Entry, &Enum->Entries) {
        Entry->Value = IsBits ? 1U << Count : Entry == Zero ? 0 : ++Number;
        Entries[Count++] = (enum_entry){Entry->Name, Entry->Value, HelpOfEntry(Entry->Name, Entry->Help)};
    }
    Enum->Name = IsShape ? "shape" : NameDesignedType(Design, Enum->Original, IsBits ? "_flags" : "_kind");
    AddDesignedEnum(Design, (enum_definition){Enum->Name, Entries, .EntryCount = Count},
                    (enum_style){.IsBits = IsBits});
}

static void DesignGridEnum(game_design *Design, const import_enum *Enum) {
    import_survey *Survey = &Design->Survey;
    enum_entry *Entries = PushArray(&Survey->Arena, enum_entry, Enum->EntryCount);
    const char *Name = NameDesignedType(Design, Enum->Name, "_value");
    key_map Seen = {0};
    u32 Count = 0;
    for (const import_entry *Entry = Enum->Entries; Entry < Enum->Entries + Enum->EntryCount; Entry++) {
        const char *Original = Entry->Name;
        while (!AddMapped(&Seen, HashText(0, TextOf(Original)), 1))
            Original = PushFormat(&Survey->Arena, "%s %u", Original, Count + 1);
        const char *EntryName = CNameOfEntry(&Survey->Names, Name, Original);
        if (AddMapped(&Seen, Entry->Number, 1))
            Entries[Count++] = (enum_entry){EntryName, Entry->Number, HelpOfEntry(EntryName, Entry->Name)};
    }
    FreeMap(&Seen);
    AddDesignedEnum(Design, (enum_definition){Name, Entries, .EntryCount = Count},
                    (enum_style){.IsOfGrid = true});
}

void DesignEnums(game_design *Design) {
    static const char *const Reserved[] = {ENTITY_ENUM, "chunk_type", "tile_data", "ui_element_type"};
    for (u32 Index = 0; Index < ArrayCount(Reserved); Index++)
        AddMapped(&Design->Taken, HashName(TextOf(Reserved[Index])), 1);
    DesignEntityTypes(Design);
    ForEach(found_enum *const, Enum, &Design->Survey.Enums)
        DesignFoundEnum(Design, *Enum);
    ForEach(const import_enum, Enum, &Design->Survey.Import->Enums)
        if (Enum->IsOfGrid && Enum->EntryCount)
            DesignGridEnum(Design, Enum);
}
