// Reads an LDtk project's definitions of entities, and of the fields of entities and levels.
#include "import/ldtk/reader.h"
#include "tiles/tileset.h"

#define MAX_TAGGED_TARGETS 64 // A reference whose tags allow more classes than this may refer to any.

typedef struct {
    ldtk_reader *Reader;
    key_map Names;       // Of the classes and their fields, to find those that come twice.
    key_map LastWithTag; // To an index in Tagged, plus one.
    keyed_array Tagged;  // A Key is the index of a class. A Value leads to the next with that tag, or is 0.
} class_reader;

// False if the type is unknown.
static b32 ReadLdtkFieldType(const ldtk_reader *Reader, const node *Node, import_type *Type) {
    static const struct {
        const char *Name;
        import_kind Kind;
    } Kinds[] = {{"Int", Import_Integer}, {"Float", Import_Real},      {"Bool", Import_Bool},
                 {"String", Import_Text}, {"Multilines", Import_Text}, {"Color", Import_Color},
                 {"Point", Import_Point}, {"FilePath", Import_File},   {"EntityRef", Import_Link},
                 {"Tile", Import_Tile}};
    text Name = TextOf(GetLdtkName(Node, "__type"));
    Type->IsList = StartsWith(Name, Literal("Array<")) && Name.Data[Name.Size - 1] == '>';
    if (Type->IsList)
        Name = TextFrom(TextBefore(Name, Name.Size - 1), strlen("Array<"));
    if (StartsWith(Name, Literal("LocalEnum.")) || StartsWith(Name, Literal("ExternEnum."))) {
        TakeUntil(&Name, '.');
        u32 Number = GetMapped(&Reader->EnumByName, HashText(0, Name));
        Type->Kind = Import_Enum;
        Type->TypeName = Number ? Reader->Import->Enums.Items[Number - 1].Name : NULL;
        return Number || FailAt(Node, "the project has no enum %.*s", Quoted(Name));
    }
    for (u32 Index = 0; Index < ArrayCount(Kinds); Index++) {
        Type->Kind = Kinds[Index].Kind;
        if (TextsMatchAnyCase(Name, TextOf(Kinds[Index].Name)))
            return true;
    }
    WarnAt(Node, "fields of the type '%.*s' are not imported", Quoted(Name));
    return false;
}

// Adds the classes that have a tag. False if they are too many.
static b32 AddTaggedClasses(const class_reader *Classes, const char *Tag, const char **Names, u32 *Count) {
    u32 Steps = 0;
    for (u32 Next = GetMapped(&Classes->LastWithTag, KeyOfLdtkName(Tag)); Next;) {
        keyed_value Item = Classes->Tagged.Items[Next - 1];
        const char *Name = Classes->Reader->Import->Classes.Items[Item.Key].Name;
        u32 Index = 0;
        while (Index < *Count && Names[Index] != Name)
            Index++;
        if (Index == MAX_TAGGED_TARGETS || ++Steps > MAX_TAGGED_TARGETS)
            return false;
        Names[Index] = Name;
        *Count += Index == *Count;
        Next = Item.Value;
    }
    return true;
}

static const char *const *ReadLdtkTargets(const class_reader *Classes, u32 Class, const node *Node) {
    import_job *Import = Classes->Reader->Import;
    const char *Mode = GetText(Node, "allowedRefs", "Any"), *Names[MAX_TAGGED_TARGETS];
    u32 Count = 0;
    if (DoStringsMatch(Mode, "OnlySame") && Class + 1 != Classes->Reader->LevelClass)
        Names[Count++] = Import->Classes.Items[Class].Name;
    if (DoStringsMatch(Mode, "OnlySpecificEntity") && GetChild(Node, "allowedRefsEntityUid")) {
        u32 Number = GetMapped(&Classes->Reader->ClassByUid, (u32)GetUid(Node, "allowedRefsEntityUid"));
        if (Number)
            Names[Count++] = Import->Classes.Items[Number - 1].Name;
        else
            WarnAt(Node, "the entity that this field may refer to is not defined, so it may refer to any");
    }
    node *Tags = DoStringsMatch(Mode, "OnlyTags") ? GetChild(Node, "allowedRefTags") : NULL;
    for (node *Tag = FirstOfLdtkList(Tags); Tag; Tag = Tag->Next) {
        if (!AddTaggedClasses(Classes, TextOfNode(Tag, ""), Names, &Count)) {
            WarnAt(Tags, "these tags allow over %d entities, so the field may refer to any",
                   MAX_TAGGED_TARGETS);
            return NULL;
        }
    }
    return Count ? memcpy(PushArray(&Import->Arena, const char *, Count + 1), Names, Count * sizeof(*Names))
                 : NULL;
}

static const char *ReadLdtkFileTypes(import_job *Import, node *List) {
    buffer Types = {0};
    for (node *Item = FirstOfLdtkList(List); Item; Item = Item->Next) {
        const char *Type = TextOfNode(Item, "");
        AppendFormat(&Types, "%s%s", Types.Size ? " " : "", Type + (Type[0] == '.'));
    }
    const char *Result = Types.Size ? PushText(&Import->Arena, BufferText(&Types)).Data : NULL;
    FreeBuffer(&Types);
    return Result;
}

static b32 DoesLdtkDefaultSuit(const char *Type, import_kind Kind) {
    if (DoStringsMatch(Type, "V_Int"))
        return Kind == Import_Integer || Kind == Import_Real || Kind == Import_Color;
    if (DoStringsMatch(Type, "V_String"))
        return Kind == Import_Text || Kind == Import_File || Kind == Import_Enum;
    return Kind == (DoStringsMatch(Type, "V_Bool") ? Import_Bool : Import_Real);
}

static void ReadLdtkDefault(ldtk_reader *Reader, const node *Node, import_field *Field) {
    import_value *Value = &Field->Default;
    import_kind Kind = Value->Type.Kind;
    node *Parameters = GetChild(GetChild(Node, "defaultOverride"), "params");
    SkipChildren(GetChild(Node, "defaultOverride"), "id");
    b32 IsNumber = Kind == Import_Integer || Kind == Import_Real;
    Value->IsNull =
        GetBool(Node, "canBeNull", false) || !(IsNumber || Kind == Import_Bool || Kind == Import_Color);
    if (Value->Type.IsList || Kind == Import_Tile || Kind == Import_Point || Kind == Import_Link ||
        Kind == Import_Reference) {
        if (Parameters)
            NoteLdtkLoss(&Reader->Art, LdtkLoss_Aid, "the defaults of tile fields and of new items");
        SkipNode(Parameters);
        Value->IsNull = true;
        return;
    }
    // LDtk ignores a default that is left from another type of the field.
    const char *Type = GetText(GetChild(Node, "defaultOverride"), "id", NULL);
    if (Type && !DoesLdtkDefaultSuit(Type, Kind)) {
        SkipNode(Parameters);
        Parameters = NULL;
    }
    if (Parameters && Parameters->Kind == Node_Numbers) {
        node Item = ItemOfLdtkNumbers(Parameters, 0);
        ReadLdtkItem(Reader, (ldtk_place){0}, &Item, Value);
    } else if (FirstOfLdtkList(Parameters)) {
        ReadLdtkItem(Reader, (ldtk_place){0}, FirstChild(Parameters), Value);
    } else if (Kind == Import_Color) {
        Value->Color.A = 255;
    }
    if (Field->HasRange && Kind == Import_Integer)
        Value->Integer = (s64)Clamp((r64)Value->Integer, Field->Min, Field->Max);
    if (Field->HasRange && Kind == Import_Real)
        Value->Real = Clamp(Value->Real, Field->Min, Field->Max);
}

static void ReadLdtkRange(const node *Node, import_field *Field) {
    import_kind Kind = Field->Default.Type.Kind;
    if (Kind != Import_Integer && Kind != Import_Real)
        return;
    r64 Most = Kind == Import_Integer ? 9e15 : DBL_MAX;
    Field->Min = GetReal(Node, "min", -Most, Most, -INFINITY);
    Field->Max = GetReal(Node, "max", -Most, Most, INFINITY);
    if (Kind == Import_Integer) {
        Field->Min = round(Field->Min);
        Field->Max = round(Field->Max);
    }
    Field->HasRange =
        Field->Min <= Field->Max && (fabs(Field->Min) < HUGE_VAL || fabs(Field->Max) < HUGE_VAL);
    if (Field->Min > Field->Max)
        WarnAt(Node, "this field's minimum is above its maximum, so it has no range");
}

static void ListLostFieldRules(ldtk_art *Art, const node *Node) {
    if (GetChild(Node, "arrayMinLength") || GetChild(Node, "arrayMaxLength"))
        NoteLdtkLoss(Art, LdtkLoss_Limit, "the length of an array");
    const char *Pattern = GetText(Node, "regex", "");
    if (Pattern[0] && !DoStringsMatch(Pattern, "//g"))
        NoteLdtkLoss(Art, LdtkLoss_Limit, "a field's regular expression");
    if (GetBool(Node, "symmetricalRef", false))
        NoteLdtkLoss(Art, LdtkLoss_Aid, "setting both ends of symmetrical references at once");
    SkipChildren(
        Node,
        "type isArray min max arrayMaxLength acceptFileTypes allowedRefs allowedRefsEntityUid allowedRefTags "
        "allowOutOfLevelRef tilesetUid autoChainRef searchable exportToToc useForSmartColor "
        "textLanguageMode textLangageMode editorDisplayScale editorDisplayPos editorDisplayColor "
        "editorShowInWorld editorAlwaysShow editorTextPrefix editorTextSuffix "
        "editorCutLongValues editorLinkStyle");
}

static const char *GetLdtkHelp(const node *Node) {
    const char *Help = GetText(Node, "doc", "");
    return Help[0] ? Help : NULL;
}

// Of several fields that give a tile, LDtk tries the first one first.
static field_look ReadLdtkFieldLook(const node *Node, import_type Type, u32 Number, ldtk_class *Class) {
    const char *Mode = GetText(Node, "editorDisplayMode", "");
    b32 GivesTile = DoStringsMatch(Mode, "EntityTile") && !Class->PictureField;
    Class->PictureField = GivesTile ? Number : Class->PictureField;
    if (Type.IsList)
        return FieldLook_None;
    if (Type.Kind == Import_Color && GetBool(Node, "useForSmartColor", false))
        return FieldLook_Color;
    if (Type.Kind == Import_Text && DoStringsMatch(Mode, "ValueOnly") &&
        DoStringsMatch(GetText(Node, "editorDisplayPos", ""), "Center"))
        return FieldLook_Label;
    return Type.Kind == Import_Enum && GivesTile ? FieldLook_Picture : FieldLook_None;
}

// Projects from before LDtk 1.0 have no iids. Fields has room for one more.
static void AddLdtkIidField(ldtk_reader *Reader, u32 Index, import_field *Fields) {
    import_class *Class = &Reader->Import->Classes.Items[Index];
    ldtk_class *Own = &Reader->Classes.Items[Index];
    b32 IsLevel = Index + 1 == Reader->LevelClass, IsTaken = false;
    for (u32 At = 0; At < Class->FieldCount; At++)
        IsTaken |= NamesMatch(TextOf(Fields[At].Default.Name), Literal(LDTK_IID));
    Own->HasIid = Reader->LevelByIid.Count &&
                  HasMemberForLdtk(Reader->Import, IsLevel ? Table_Settings : Table_Entities,
                                   IsTaken ? "Ldtk" LDTK_IID : LDTK_IID);
    if (Own->HasIid)
        Fields[Class->FieldCount++] = (import_field){
            {IsTaken ? "ldtk iid" : LDTK_IID, {.Kind = Import_Text}, .IsNull = true, .From = Own->From},
            .Help = "Its iid in LDtk. A copy has the same one.",
            .ComesLast = true};
}

static void ReadLdtkFields(class_reader *Classes, u32 Index, const node *Owner, const char *ListName) {
    ldtk_reader *Reader = Classes->Reader;
    import_class *Class = &Reader->Import->Classes.Items[Index];
    const node *First = FirstItem(Owner, ListName, NULL);
    import_field *Fields =
        PushArray(&Reader->Import->Arena, import_field, First ? First->Parent->Count + 1 : 1);
    Class->Fields = Fields;
    ForEachItem(Node, Owner, ListName, NULL) {
        import_field Field = {.Default = {.Name = GetLdtkName(Node, "identifier"), .From = Node}};
        import_type *Type = &Field.Default.Type;
        u64 Key = KeyOfLdtkField(Index, GetUid(Node, "uid"));
        b32 IsKnown = ReadLdtkFieldType(Reader, Node, Type);
        if (!AddMapped(&Reader->FieldByUid, Key, IsKnown ? Class->FieldCount + 1 : SKIPPED_LDTK_FIELD))
            FailAt(Node, "two fields have the uid %d", (s32)Key);
        if (!AddMapped(&Classes->Names, HashText(Index + 1, TextOf(Field.Default.Name)), 1))
            FailAt(Node, "two fields are called %.*s", Quoted(TextOf(Field.Default.Name)));
        if (!IsKnown) {
            SkipNode(Node);
            continue;
        }
        if (Type->Kind == Import_Link) {
            Field.RefersTo = ReadLdtkTargets(Classes, Index, Node);
            Type->Kind = GetBool(Node, "allowOutOfLevelRef", true) ? Import_Link : Import_Reference;
        }
        if (Type->Kind == Import_File)
            Field.FileTypes = ReadLdtkFileTypes(Reader->Import, GetChild(Node, "acceptFileTypes"));
        Field.Help = GetLdtkHelp(Node);
        Field.IsLoop = DoStringsMatch(GetText(Node, "editorDisplayMode", ""), "PointPathLoop");
        Field.Look = ReadLdtkFieldLook(Node, *Type, Class->FieldCount + 1, &Reader->Classes.Items[Index]);
        ReadLdtkRange(Node, &Field);
        ReadLdtkDefault(Reader, Node, &Field);
        ListLostFieldRules(&Reader->Art, Node);
        Fields[Class->FieldCount++] = Field;
    }
    AddLdtkIidField(Reader, Index, Fields);
}

// Before LDtk 1.0, an entity named one tile by its number.
static ldtk_picture ReadLdtkClassPicture(ldtk_reader *Reader, const node *Node, import_class *Class) {
    s64 Uid = GetInteger(Node, "tilesetId", INT32_MIN, INT32_MAX, -1);
    s64 Tile = GetInteger(Node, "tileId", -1, INT32_MAX, -1);
    ldtk_picture Picture = LdtkPictureOfNode(GetChild(Node, "tileRect"), Uid);
    u32 Number = GetMapped(&Reader->Art.TilesetByUid, (u64)(Picture.Part.W ? Picture.TilesetUid : Uid));
    if (!Number)
        return Picture;
    tileset Tileset = {.Data = Reader->Import->Tilesets.Items[Number - 1].Data};
    tile_source Source;
    if (!Picture.Part.W && FindTileSource(&Tileset, (u32)(Tile + 1), &Source))
        Picture = (ldtk_picture){Uid, Source.Part};
    // This also gives the tileset the same tiles, whichever level is imported.
    if (TileOfLdtkPicture(Reader, NULL, Node, Picture)) {
        Class->Image =
            PushText(&Reader->Import->Arena, StringIn(Tileset.Data, SheetOf(&Tileset)->Image)).Data;
        Class->ImagePart = Picture.Part;
    }
    return Picture;
}

static void ReadLdtkTileMode(const node *Node, import_class *Class, ldtk_class *Look) {
    static const struct {
        const char *Name;
        image_fit Fit;
        ldtk_crop Crop;
    } Modes[] = {{"FitInside", ImageFit_Inside, LdtkCrop_None},
                 {"Cover", ImageFit_Stretch, LdtkCrop_Scaled},
                 {"Crop", ImageFit_Stretch, LdtkCrop_Scaled}, // The old name of Cover.
                 {"FullSizeCropped", ImageFit_OwnSize, LdtkCrop_Unscaled},
                 {"FullSizeUncropped", ImageFit_OwnSize, LdtkCrop_None},
                 {"Repeat", ImageFit_Repeat, LdtkCrop_None},
                 {"NineSlice", ImageFit_Repeat, LdtkCrop_None}};
    Look->FitName = GetText(Node, "tileRenderMode", "Stretch");
    for (u32 Index = 0; Index < ArrayCount(Modes); Index++) {
        if (DoStringsMatch(Look->FitName, Modes[Index].Name)) {
            Class->ImageFit = Modes[Index].Fit;
            Look->Crop = Modes[Index].Crop;
        }
    }
    number_list Borders = NumbersOfNode(GetChild(Node, "nineSliceBorders"));
    for (u32 Side = 0; Side < 4 && DoStringsMatch(Look->FitName, "NineSlice"); Side++) {
        // At least one pixel is left between two borders.
        s32 Room = (Side % 2 ? Class->ImagePart.W : Class->ImagePart.H) - Class->Borders[(Side + 2) % 4] - 1;
        Class->Borders[Side] = (s32)Clamp(Borders.Count == 4 ? Borders.Items[Side] : 2, 0, Maximum(Room, 0));
    }
}

static void ReadLdtkLook(ldtk_reader *Reader, const node *Node, import_class *Class, ldtk_class *Look) {
    Class->Color = LdtkColorOfNode(GetChild(Node, "color"), (color){0});
    Class->Pivot = (point){GetReal(Node, "pivotX", -1000, 1000, 0), GetReal(Node, "pivotY", -1000, 1000, 0)};
    Class->IsRound = DoStringsMatch(GetText(Node, "renderMode", ""), "Ellipse");
    Class->Transparency = 1 - GetReal(Node, "tileOpacity", 0, 1, 1);
    Look->Picture = ReadLdtkClassPicture(Reader, Node, Class);
    ReadLdtkTileMode(Node, Class, Look);
    Class->ImagePart = CropLdtkPart(Class->ImagePart, Look->Crop, Class->Size, Class->Pivot);
    if (Class->Transparency == 1)
        Class->Image = NULL;
    SkipChildren(Node, "hollow showName fillOpacity lineOpacity uiTileRect");
}

static void ListLostEntityRules(ldtk_art *Art, const node *Node, const import_class *Class) {
    if (GetInteger(Node, "maxCount", INT32_MIN, INT32_MAX, 0) > 0 ||
        GetInteger(Node, "maxPerLevel", INT32_MIN, INT32_MAX, 0) > 0)
        NoteLdtkLoss(Art, LdtkLoss_Limit, "the number of an entity");
    if (Class->IsResizable &&
        (GetChild(Node, "minWidth") || GetChild(Node, "maxWidth") || GetChild(Node, "minHeight") ||
         GetChild(Node, "maxHeight") || GetBool(Node, "keepAspectRatio", false) ||
         GetBool(Node, "resizableX", false) != GetBool(Node, "resizableY", false)))
        NoteLdtkLoss(Art, LdtkLoss_Limit, "how an entity is resized");
    SkipChildren(Node,
                 "maxPerLevel limitScope limitBehavior minWidth maxWidth minHeight maxHeight resizableY "
                 "keepAspectRatio allowOutOfBounds exportToToc");
}

static void ReadLdtkTags(class_reader *Classes, const node *Node, import_class *Class) {
    for (node *Tag = FirstOfLdtkList(GetChild(Node, "tags")); Tag; Tag = Tag->Next) {
        const char *Name = TextOfNode(Tag, "");
        u32 Before = SwapMapped(&Classes->LastWithTag, KeyOfLdtkName(Name), Classes->Tagged.Count + 1);
        PushItem(&Classes->Tagged, (keyed_value){Classes->Reader->Classes.Count, Before});
        if (Class->Group)
            WarnAt(Tag, "only an entity's first tag is kept, as its group in the palette");
        else if (Name[0])
            Class->Group = Name;
    }
}

static void ReadLdtkClass(class_reader *Classes, const node *Node) {
    ldtk_reader *Reader = Classes->Reader;
    import_class Class = {.Name = GetLdtkName(Node, "identifier"),
                          .Help = GetLdtkHelp(Node),
                          .Uses = ClassUse_Object,
                          .Size = {GetReal(Node, "width", 0, MAX_ART_PIXELS, 16),
                                   GetReal(Node, "height", 0, MAX_ART_PIXELS, 16)},
                          .IsResizable =
                              GetBool(Node, "resizableX", false) || GetBool(Node, "resizableY", false)};
    ldtk_class Look = {.From = Node};
    ReadLdtkLook(Reader, Node, &Class, &Look);
    ReadLdtkTags(Classes, Node, &Class);
    ListLostEntityRules(&Reader->Art, Node, &Class);
    PushItem(&Reader->Import->Classes, Class);
    PushItem(&Reader->Classes, Look);
    s64 Uid = GetUid(Node, "uid");
    if (!AddMapped(&Reader->ClassByUid, (u32)Uid, Reader->Classes.Count))
        FailAt(Node, "two entities have the uid %d", (s32)Uid);
    if (!AddMapped(&Classes->Names, KeyOfLdtkName(Class.Name), 1))
        FailAt(Node, "two entities are called %.*s", Quoted(TextOf(Class.Name)));
}

void ReadLdtkClasses(ldtk_reader *Reader, const node *Defs) {
    class_reader Classes = {.Reader = Reader};
    ForEachItem(Node, Defs, "entities", NULL)
        ReadLdtkClass(&Classes, Node);
    for (u32 Index = 0; Index < Reader->Classes.Count; Index++)
        ReadLdtkFields(&Classes, Index, Reader->Classes.Items[Index].From, "fieldDefs");
    if (FirstItem(Defs, "levelFields", NULL) ||
        (Reader->LevelByIid.Count && HasMemberForLdtk(Reader->Import, Table_Settings, LDTK_IID))) {
        PushItem(&Reader->Import->Classes, (import_class){.Name = "Level", .Uses = ClassUse_Level});
        PushItem(&Reader->Classes, (ldtk_class){.From = Defs});
        Reader->LevelClass = Reader->Classes.Count;
        ReadLdtkFields(&Classes, Reader->LevelClass - 1, Defs, "levelFields");
    }
    FreeMap(&Classes.Names);
    FreeMap(&Classes.LastWithTag);
    FreeItems(&Classes.Tagged);
}
