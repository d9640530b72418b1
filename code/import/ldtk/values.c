// Reads the values of LDtk's fields.
#include "import/ldtk/reader.h"

// LDtk writes every field of every entity. Without this limit, a small file that does not could fill memory.
#define MAX_LDTK_DEFAULTS 1000000

static b32 ReadLdtkReference(ldtk_reader *Reader, ldtk_place Place, node *Node, import_value *Value) {
    if (Node->Kind != Node_Object && Node->Kind != Node_Text)
        return FailAt(Node, "this must be a reference: an object with entityIid and levelIid");
    const char *Iid = Node->Kind == Node_Text ? TextOfNode(Node, "") : GetLdtkName(Node, "entityIid");
    SkipChildren(Node, "layerIid worldIid");
    if (!FindLdtkEntity(Reader, Iid, GetText(Node, "levelIid", ""), Value)) {
        WarnAt(Node, "'%.*s' refers to an entity that does not exist, and that is left out",
               Quoted(TextOf(Value->Name)));
        return false;
    }
    const import_level *Target = &Reader->Import->Levels.Items[Value->Target.Level];
    Reader->LinksWorlds |= Value->Type.Kind == Import_Link && Target->World != Place.Level->World;
    if (Value->Type.Kind == Import_Link || Target == Place.Level)
        return true;
    WarnAt(Node, "'%.*s' refers to another level, which its definition forbids, and is left empty",
           Quoted(TextOf(Value->Name)));
    return false;
}

static b32 ReadLdtkEntry(const ldtk_reader *Reader, node *Node, import_value *Value) {
    const char *Name = TextOfNode(Node, "");
    const import_entry *Entry = FindLdtkEntry(Reader, Value->Type.TypeName, Name);
    Value->Text = Entry ? Entry->Name : NULL;
    if (!Value->Text)
        WarnAt(Node, "the enum %.*s has no '%.*s', so the value is left out",
               Quoted(TextOf(Value->Type.TypeName)), Quoted(TextOf(Name)));
    return Value->Text != NULL;
}

// The middle of a cell.
static point LdtkPointOfNode(const node *Node, ldtk_place Place) {
    if (Node->Kind != Node_Object)
        FailAt(Node, "this must be a point: an object with cx and cy");
    s64 Most = MAX_ART_PIXELS / Place.GridSize;
    point Cell = {(r64)IntegerOfNode(RequireChild(Node, "cx"), -Most, Most, 0),
                  (r64)IntegerOfNode(RequireChild(Node, "cy"), -Most, Most, 0)};
    return (point){Place.Offset.X + (Cell.X + 0.5) * Place.GridSize,
                   Place.Offset.Y + (Cell.Y + 0.5) * Place.GridSize};
}

tabula_tile TileOfLdtkPicture(ldtk_reader *Reader, import_level *Level, const node *From,
                              ldtk_picture Picture) {
    if (!Picture.Part.W)
        return 0;
    if (GetMapped(&Reader->Art.TilesetByUid, (u64)Picture.TilesetUid))
        return TileOfLdtkPart(&Reader->Art, Level, From, Picture.TilesetUid, Picture.Part);
    WarnAt(From, "there is no tileset with the uid %d, so its tile is left out", (s32)Picture.TilesetUid);
    return 0;
}

void ReadLdtkItem(ldtk_reader *Reader, ldtk_place Place, node *Node, import_value *Value) {
    import_kind Kind = Value->Type.Kind;
    Value->IsNull = !Node || Node->Kind == Node_Null;
    if (Value->IsNull)
        return;
    if (Kind == Import_Integer)
        Value->Integer = IntegerOfNode(Node, INT64_MIN, INT64_MAX, 0);
    else if (Kind == Import_Real)
        Value->Real = RealOfNode(Node, -DBL_MAX, DBL_MAX, 0);
    else if (Kind == Import_Bool)
        Value->Integer = BoolOfNode(Node, false);
    else if (Kind == Import_Color)
        Value->Color = LdtkColorOfNode(Node, (color){0});
    else if (Kind == Import_Point)
        Value->Point = LdtkPointOfNode(Node, Place);
    else if (Kind == Import_Tile)
        Value->IsNull =
            !(Value->Tile = TileOfLdtkPicture(Reader, Place.Level, Node, LdtkPictureOfNode(Node, -1)));
    else if (Kind == Import_Enum)
        Value->IsNull = !ReadLdtkEntry(Reader, Node, Value);
    else if (Kind == Import_Link || Kind == Import_Reference)
        Value->IsNull = !ReadLdtkReference(Reader, Place, Node, Value);
    else
        Value->Text = TextOfNode(Node, "");
}

// Text, enums, tiles and references have an empty value of their own. The other kinds have none.
static b32 IsLdtkNullLost(const import_value *Value) {
    import_kind Kind = Value->Type.Kind;
    return Value->IsNull && !Value->Type.IsList &&
           (Kind == Import_Integer || Kind == Import_Real || Kind == Import_Bool || Kind == Import_Color ||
            Kind == Import_Point);
}

static import_values AddLdtkNullFlags(import_job *Import, table_id Table, import_values Values) {
    import_values All = Values;
    buffer Member = {0};
    for (const import_value *Value = Values.Items; Value < Values.Items + Values.Count; Value++) {
        if (!IsLdtkNullLost(Value))
            continue;
        Member.Size = 0;
        AppendFormat(&Member, "%s_is_null", Value->Name);
        if (!HasMemberForLdtk(Import, Table, BufferString(&Member))) {
            WarnAt(Value->From,
                   "'%.*s' is null, so its member has the default; a bool member %.*s would say so",
                   Quoted(TextOf(Value->Name)), Quoted(BufferText(&Member)));
            continue;
        }
        if (All.Items == Values.Items)
            All.Items = memcpy(PushArray(&Import->Arena, import_value, 2 * (size_t)Values.Count),
                               Values.Items, Values.Count * sizeof(import_value));
        All.Items[All.Count++] = (import_value){PushFormat(&Import->Arena, "%s is null", Value->Name),
                                                {.Kind = Import_Bool},
                                                .From = Value->From,
                                                .Integer = true};
    }
    FreeBuffer(&Member);
    return All;
}

static void ReadLdtkList(ldtk_reader *Reader, ldtk_place Place, node *List, import_value *Value) {
    b32 HasNumbers = List && List->Kind == Node_Numbers;
    node *Node = HasNumbers ? NULL : FirstOfLdtkList(List);
    u32 Count = List && (HasNumbers || Node) ? List->Count : 0;
    Value->IsNull = !List;
    Value->Items = (import_values){PushArray(&Reader->Import->Arena, import_value, Count), 0};
    b32 HasTargets = Value->Type.Kind == Import_Link || Value->Type.Kind == Import_Reference;
    for (u32 Index = 0; Index < Count; Index++, Node = Node ? Node->Next : NULL) {
        import_value *Item = &Value->Items.Items[Value->Items.Count];
        *Item = (import_value){.Name = Value->Name, .Type = Value->Type, .From = Value->From};
        Item->Type.IsList = false;
        node Number = HasNumbers ? ItemOfLdtkNumbers(List, Index) : (node){0};
        ReadLdtkItem(Reader, Place, HasNumbers ? &Number : Node, Item);
        if (IsLdtkNullLost(Item))
            WarnAt(List, "the null items of '%.*s' become 0", Quoted(TextOf(Value->Name)));
        Item->Name = NULL;
        b32 LeadsNowhere = HasTargets && Item->IsNull && Node && Node->Kind != Node_Null;
        Value->Items.Count += !LeadsNowhere;
    }
}

// LDtk rounds a "__value" to three decimals, by a product that overflows from about two million on. Its own
// copy is exact, but is not used where a range or another tool has changed the "__value".
static void RefineLdtkReals(const node *Field, import_values Values) {
    const node *Exact = FirstChild(GetChild(Field, "realEditorValues"));
    for (u32 Index = 0; Exact && Index < Values.Count; Index++, Exact = Exact->Next) {
        const node *Parameters = GetChild(Exact, "params");
        r64 Real = Parameters && Parameters->Kind == Node_Numbers ? Parameters->Numbers[0] : NAN;
        if (fabs(Real) < HUGE_VAL &&
            (fabs(Real - Values.Items[Index].Real) < 0.001 || fabs(Real) > INT32_MAX / 1000.0))
            Values.Items[Index].Real = Real;
    }
}

static void ReadLdtkValue(ldtk_reader *Reader, ldtk_place Place, const node *Node, import_value *Value) {
    // A path is relative to the project, also in a level's own file.
    b32 IsInProject = Value->Type.Kind != Import_File || FileOfNode(Node) == FileOfNode(Reader->Project);
    *Value =
        (import_value){.Name = Value->Name, .Type = Value->Type, .From = IsInProject ? Node : Value->From};
    (Value->Type.IsList ? ReadLdtkList : ReadLdtkItem)(Reader, Place, GetChild(Node, "__value"), Value);
    if (Value->Type.Kind == Import_Real)
        RefineLdtkReals(Node, Value->Type.IsList ? Value->Items : (import_values){Value, 1});
    SkipChildren(Node, "__identifier __type __tile realEditorValues");
}

// A long text that is left at its default counts as many values.
static void CountLongLdtkDefaults(ldtk_reader *Reader, const import_class *Class, import_values Values) {
    for (u32 Index = 0; Index < Values.Count; Index++) {
        const import_value *Default = &Class->Fields[Index].Default;
        b32 IsText = Default->Type.Kind == Import_Text || Default->Type.Kind == Import_File;
        if (IsText && !Default->IsNull && Values.Items[Index].Text == Default->Text)
            Reader->DefaultCount += strlen(Default->Text) / sizeof(*Default);
    }
}

import_values ReadLdtkValues(ldtk_reader *Reader, ldtk_place Place, u32 Class, const node *Owner) {
    const import_class *Definition = Class == NO_LDTK_CLASS ? NULL : &Reader->Import->Classes.Items[Class];
    u32 Count = Definition ? Definition->FieldCount : 0;
    const node *First = FirstItem(Owner, "fieldInstances", NULL);
    b32 HasIid = Definition && Reader->Classes.Items[Class].HasIid;
    Reader->DefaultCount += Count - Minimum(Count, (First ? First->Parent->Count : 0) + (HasIid ? 1 : 0));
    if (Reader->DefaultCount > MAX_LDTK_DEFAULTS) {
        FailAt(Owner, "over %d values of fields are missing; save the project in LDtk", MAX_LDTK_DEFAULTS);
        return (import_values){0};
    }
    import_values Values = {PushArray(&Reader->Import->Arena, import_value, Count), Count};
    for (u32 Index = 0; Index < Count; Index++)
        Values.Items[Index] = Definition->Fields[Index].Default;
    ForEachItem(Node, Owner, "fieldInstances", NULL) {
        s64 Uid = GetUid(Node, "defUid");
        u32 Number = GetMapped(&Reader->FieldByUid, KeyOfLdtkField(Class, Uid));
        if (!Number)
            WarnAt(Node, "the field '%.*s' has the uid %d, which is not defined here, so it is left out",
                   Quoted(TextOf(GetText(Node, "__identifier", ""))), (s32)Uid);
        if (Number && Number <= Count)
            ReadLdtkValue(Reader, Place, Node, &Values.Items[Number - 1]);
        else
            SkipNode(Node);
    }
    CountLongLdtkDefaults(Reader, Definition, Values);
    if (HasIid)
        ReadLdtkItem(Reader, Place, GetChild(Owner, "iid"), &Values.Items[Count - 1]);
    Reader->LosesIids |= !HasIid && GetChild(Owner, "iid");
    return AddLdtkNullFlags(Reader->Import, Class + 1 == Reader->LevelClass ? Table_Settings : Table_Entities,
                            Values);
}
