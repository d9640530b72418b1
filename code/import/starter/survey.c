#include "import/starter/survey.h"

#include "format/tmx/shared_names.h"
#include "import/reading.h"
#include "import/writer.h"

#include <float.h>
#include <math.h>

// The kinds of keys in a survey's Known.
enum {
    Known_Class = 1,
    Known_Enum,
    Known_ShapeEnum,
    Known_Struct,
    Known_EnumDefinition,
    Known_ObjectDefinition,
    Known_ValueDefinition,
    Known_Sheet,
    Known_Object,
    Known_Target
};

// Where the values that are being noted lie.
typedef struct {
    import_survey *Survey;
    found_struct *Struct;
    u32 Owner; // In the entity: the index of a class.
    u32 Level;
} survey_place;

static u32 KnownByName(const import_survey *Survey, u64 Kind, const char *Name) {
    return Name ? GetMapped(&Survey->Known, HashText(Kind, TextOf(Name))) : 0;
}

static u64 KeyOfKnownPair(u64 Kind, u64 First, u64 Second) {
    return MixBits(MixBits(MixBits(Kind) + First) + Second);
}

static const import_class *FindClassDefinition(const import_survey *Survey, u64 Kind, const char *Name) {
    u32 Number = KnownByName(Survey, Kind, Name);
    return Number ? &Survey->Import->Classes.Items[Number - 1] : NULL;
}

static void CheckDesignLimit(import_survey *Survey, u32 Count, const char *Things) {
    if (Count > MAX_DESIGNED)
        FailImport(&Survey->Import->Report, Survey->Import->Path,
                   "it has more than %d %s, which is too many for a new game", MAX_DESIGNED, Things);
}

b32 FindSurveyedClass(const import_survey *Survey, const char *Original, u32 *Index) {
    u32 Number = KnownByName(Survey, Known_Class, Original);
    *Index = Number ? Number - 1 : 0;
    return Number != 0;
}

const enum_entry *FindSurveyedEntry(const found_enum *Enum, const char *Original) {
    u32 Number = GetMapped(&Enum->EntryByOriginal, HashText(0, TextOf(Original)));
    return Number ? &Enum->Entries.Items[Number - 1] : NULL;
}

static void NoteEnumEntry(import_survey *Survey, found_enum *Enum, const char *Original) {
    if (!AddMapped(&Enum->EntryByOriginal, HashText(0, TextOf(Original)), Enum->Entries.Count + 1))
        return;
    PushItem(&Enum->Entries,
             (enum_entry){CNameOfEntry(&Survey->Names, Enum->Original, Original), .Help = Original});
    CheckDesignLimit(Survey, Enum->Entries.Count, "entries in one enum");
}

static found_enum *AddFoundEnum(import_survey *Survey, const char *Name, b32 IsBuiltIn) {
    found_enum *Enum = PushArray(&Survey->Arena, found_enum, 1);
    *Enum = (found_enum){Name, .IsBuiltIn = IsBuiltIn};
    PushItem(&Survey->Enums, Enum);
    CheckDesignLimit(Survey, Survey->Enums.Count, "enums");
    return Enum;
}

// Every game has this one, with these names, as its drawing needs them.
static found_enum *RequireShapeEnum(import_survey *Survey) {
    if (Survey->Shapes)
        return Survey->Shapes;
    Survey->Shapes = AddFoundEnum(Survey, SHAPE_FIELD, true);
    for (tiled_shape Shape = 0; Shape < TiledShape_Count; Shape++) {
        const char *Name = NamesOfShape(Shape).Entry;
        PushItem(&Survey->Shapes->Entries, (enum_entry){Name, .Help = Name});
        SetMapped(&Survey->Shapes->EntryByOriginal, HashText(0, TextOf(Name)), Shape + 1);
    }
    return Survey->Shapes;
}

// BuiltIn is the name of the other editor's own field that has this type, or null.
static found_enum *RequireFoundEnum(import_survey *Survey, const char *Name, const char *BuiltIn) {
    u64 Key = HashText(Known_Enum, TextOf(Name));
    if (DoStringsMatch(BuiltIn, SHAPE_FIELD)) {
        SetMapped(&Survey->Known, HashText(Known_ShapeEnum, TextOf(Name)), 1);
        return RequireShapeEnum(Survey);
    }
    if (!AddMapped(&Survey->Known, Key, Survey->Enums.Count + 1))
        return Survey->Enums.Items[GetMapped(&Survey->Known, Key) - 1];
    found_enum *Enum = AddFoundEnum(Survey, Name, BuiltIn != NULL);
    u32 Number = KnownByName(Survey, Known_EnumDefinition, Name);
    const import_enum *Definition = Number ? &Survey->Import->Enums.Items[Number - 1] : NULL;
    for (u32 Index = 0; Definition && Index < Definition->EntryCount; Index++)
        NoteEnumEntry(Survey, Enum, Definition->Entries[Index].Name);
    Enum->IsSet = Definition && Definition->IsFlags;
    return Enum;
}

static b32 IsPairOfKinds(import_kind A, import_kind B, import_kind First, import_kind Second) {
    return (A == First && B == Second) || (A == Second && B == First);
}

b32 WidenFoundType(found_type *Type, found_type Other) {
    // In each pair, the second holds the first.
    static const import_kind Pairs[][2] = {
        {Import_Integer, Import_Real}, {Import_File, Import_Text}, {Import_Reference, Import_Link}};
    if (Type->IsList != Other.IsList)
        return false;
    if (Type->IsGuess || Other.IsGuess) {
        *Type = Other.IsGuess ? *Type : Other;
        return true;
    }
    for (u32 Index = 0; Index < ArrayCount(Pairs); Index++)
        if (IsPairOfKinds(Type->Kind, Other.Kind, Pairs[Index][0], Pairs[Index][1]))
            Type->Kind = Other.Kind = Pairs[Index][1];
    return Type->Kind == Other.Kind && Type->Enum == Other.Enum && Type->Struct == Other.Struct;
}

static void NoteDefinitions(survey_place Place, const import_class *Class);
static void NoteFieldValues(survey_place Place, import_values Values);

// Values whose class is unknown share a struct if they are in the same field.
static found_struct *RequireFoundStruct(survey_place Place, const found_field *Field,
                                        const import_value *Value) {
    import_survey *Survey = Place.Survey;
    const char *Class = Value->Type.TypeName;
    u64 Key = Class ? HashText(Known_Struct, TextOf(Class))
                    : KeyOfKnownPair(Known_Struct, (uintptr_t)Place.Struct, HashName(TextOf(Field->Name)));
    if (!AddMapped(&Survey->Known, Key, Survey->Structs.Count + 1))
        return Survey->Structs.Items[GetMapped(&Survey->Known, Key) - 1];
    found_struct *Struct = PushArray(&Survey->Arena, found_struct, 1);
    *Struct = (found_struct){Class ? Class : Field->Original, Class, .From = Value->From};
    PushItem(&Survey->Structs, Struct);
    CheckDesignLimit(Survey, Survey->Structs.Count, "classes of values");
    Place.Struct = Struct;
    Place.Owner = 0;
    NoteDefinitions(Place, FindClassDefinition(Survey, Known_ValueDefinition, Class));
    return Struct;
}

static found_type TypeOfFoundValue(survey_place Place, const found_field *Field, const import_value *Value,
                                   b32 IsInList) {
    found_type Type = {Value->Type.Kind, .IsList = IsInList || Value->Type.IsList};
    Type.IsGuess = Value->Type.IsList && Type.Kind == Import_Text && (Value->IsNull || !Value->Items.Count);
    if (Type.Kind == Import_Struct)
        Type.Struct = RequireFoundStruct(Place, Field, Value);
    if (Type.Kind == Import_Enum || Type.Kind == Import_Flags) {
        Type.Enum =
            RequireFoundEnum(Place.Survey, Value->Type.TypeName, Value->IsBuiltIn ? Value->Name : NULL);
        *(Type.Kind == Import_Enum ? &Type.Enum->IsSingle : &Type.Enum->IsSet) = true;
    }
    return Type;
}

// A float serves for a number that it prints as the file wrote it, such as 0.1.
static b32 DoesFloatKeep(r64 Number) {
    if (!(fabs(Number) <= FLT_MAX))
        return false;
    if ((r64)(r32)Number == Number)
        return true;
    buffer Text = {0};
    r64 Read = 0;
    AppendReal(&Text, (r32)Number);
    ParseDouble(BufferText(&Text), &Read, NULL);
    FreeBuffer(&Text);
    return Read == Number;
}

static void NoteFieldNumber(found_field *Field, r64 Number) {
    Field->Lowest = fmin(Field->Lowest, Number);
    Field->Highest = fmax(Field->Highest, Number);
    Field->NeedsDouble = Field->NeedsDouble || !DoesFloatKeep(Number);
}

static void NoteFieldTarget(survey_place Place, found_field *Field, const import_value *Value) {
    key_map *Known = &Place.Survey->Known;
    u32 Level = Value->Type.Kind == Import_Link ? Value->Target.Level : Place.Level;
    u32 Class = GetMapped(Known, KeyOfKnownPair(Known_Object, Level, Value->Target.Object));
    if (Class && AddMapped(Known, KeyOfKnownPair(Known_Target, (uintptr_t)Field, Class), 1))
        PushItem(&Field->Targets, Class - 1);
}

// Whether the file that an Import_File value names is to be copied. Otherwise it warns.
static b32 CheckNamedFile(const import_job *Import, const import_value *Value) {
    const char *Path = ResolveSourcePath(Value->From, Value->Text);
    b32 IsForeign = HasImportExtension(TextOf(Path));
    if (!IsForeign && CanCopyImportedFile(Import, Path))
        return true;
    WarnAt(Value->From, "the file %.200s is %s, so it is not copied, and its member is plain text",
           Value->Text,
           !IsRegularFile(Path) ? "missing"
           : IsForeign          ? "a map or a tileset"
                                : "outside the source's folder, or hidden");
    return false;
}

static void NoteFieldItem(survey_place Place, found_field *Field, const import_value *Item, found_type Type) {
    if (Type.Kind == Import_Integer || Type.Kind == Import_Real)
        NoteFieldNumber(Field, Type.Kind == Import_Real ? Item->Real : (r64)Item->Integer);
    else if (Type.Kind == Import_File && Item->Text[0])
        Field->NamedFiles |= FindLevelOfFile(Place.Survey->Import, Item)  ? NamedFile_Level
                             : CheckNamedFile(Place.Survey->Import, Item) ? NamedFile_Copied
                                                                          : NamedFile_Stray;
    else if (Type.Kind == Import_Enum)
        NoteEnumEntry(Place.Survey, Type.Enum, Item->Text);
    else if (Type.Kind == Import_Reference || Type.Kind == Import_Link)
        NoteFieldTarget(Place, Field, Item);
    else if (Type.Kind == Import_Struct)
        NoteFieldValues((survey_place){Place.Survey, Type.Struct, 0, Place.Level}, Item->Items);
    for (u32 Index = 0; Type.Kind == Import_Flags && Index < Item->Items.Count; Index++)
        NoteEnumEntry(Place.Survey, Type.Enum, Item->Items.Items[Index].Text);
}

// Text holds what no other type can. A list of lists is one such text.
static void NoteFieldValue(survey_place Place, found_field *Field, const import_value *Value, b32 IsInList) {
    found_type Type = TypeOfFoundValue(Place, Field, Value, IsInList);
    b32 IsNested = IsInList && Value->Type.IsList;
    if (IsNested || !WidenFoundType(&Field->Type, Type))
        Field->Type = (found_type){Import_Text, .IsList = Field->Type.IsList && Type.IsList};
    if (Value->IsNull && IsInList)
        NoteFieldNumber(Field, 0);
    if (Value->IsNull || IsNested)
        return;
    if (!Value->Type.IsList)
        NoteFieldItem(Place, Field, Value, Type);
    for (u32 Index = 0; Value->Type.IsList && Index < Value->Items.Count; Index++)
        NoteFieldValue(Place, Field, &Value->Items.Items[Index], true);
}

static u64 KeyOfFoundField(u32 Owner, const char *Name) {
    return MixBits(HashName(TextOf(Name)) + Owner);
}

const found_field *FindSurveyedField(import_survey *Survey, const found_struct *Struct,
                                     const import_value *Value) {
    const char *Name = CNameOfField(&Survey->Names, Struct->Owner, Value);
    u32 Number = GetMapped(&Struct->FieldByKey, KeyOfFoundField(0, Name));
    return Number ? Struct->Fields.Items[Number - 1] : NULL;
}

static found_field *NoteField(survey_place Place, const import_value *Value) {
    import_survey *Survey = Place.Survey;
    found_struct *Struct = Place.Struct;
    const char *Owner =
        Struct == &Survey->Entity ? Survey->Classes.Items[Place.Owner].Original : Struct->Owner;
    const char *Name = CNameOfField(&Survey->Names, Owner, Value);
    u64 Key = KeyOfFoundField(Place.Owner, Name);
    if (AddMapped(&Struct->FieldByKey, Key, Struct->Fields.Count + 1)) {
        found_field *New = PushArray(&Survey->Arena, found_field, 1);
        *New =
            (found_field){Name, Value->Name, .Owner = Place.Owner, .Lowest = INFINITY, .Highest = -INFINITY};
        New->Type = (found_type){Import_Text, Value->Type.IsList, .IsGuess = true};
        PushItem(&Struct->Fields, New);
    }
    found_field *Field = Struct->Fields.Items[GetMapped(&Struct->FieldByKey, Key) - 1];
    Field->BuiltIn = Value->IsBuiltIn ? Value->Name : Field->BuiltIn;
    NoteFieldValue(Place, Field, Value, false);
    return Field;
}

static void NoteFieldValues(survey_place Place, import_values Values) {
    for (u32 Index = 0; Index < Values.Count && !Place.Survey->Import->Report.HasFailed; Index++)
        NoteField(Place, &Values.Items[Index]);
}

static void NoteDefinitions(survey_place Place, const import_class *Class) {
    for (u32 Index = 0; Class && Index < Class->FieldCount && !Place.Survey->Import->Report.HasFailed;
         Index++)
        NoteField(Place, &Class->Fields[Index].Default)->Definition = &Class->Fields[Index];
}

static u32 RequireFoundClass(import_survey *Survey, const char *Name) {
    u32 Index;
    if (FindSurveyedClass(Survey, Name, &Index))
        return Index;
    const import_class *Definition = FindClassDefinition(Survey, Known_ObjectDefinition, Name);
    found_class Class = {CNameOfClass(&Survey->Names, Name), Name, .Definition = Definition};
    Class.Size = Definition ? Definition->Size : Class.Size;
    u32 Sheet = Definition ? KnownByName(Survey, Known_Sheet, Definition->Image) : 0;
    Class.HasOwnImage = Sheet != 0;
    Class.Tileset = Sheet ? Sheet - 1 : 0;
    PushItem(&Survey->Classes, Class);
    SetMapped(&Survey->Known, HashText(Known_Class, TextOf(Name)), Survey->Classes.Count);
    CheckDesignLimit(Survey, Survey->Classes.Count, "classes of objects");
    return Survey->Classes.Count - 1;
}

static const char *ShapeOfObject(const import_object *Object) {
    for (u32 Index = 0; Index < Object->Fields.Count; Index++) {
        const import_value *Field = &Object->Fields.Items[Index];
        if (Field->IsBuiltIn && !Field->IsNull && DoStringsMatch(Field->Name, SHAPE_FIELD))
            return Field->Text;
    }
    return NULL;
}

static void NoteLookOfObject(found_class *Class, const import_level *Level, const import_object *Object) {
    const char *Shape = ShapeOfObject(Object);
    b32 IsFirst = !Class->ObjectCount++;
    if (IsFirst && Class->Size.X == 0 && Class->Size.Y == 0)
        Class->Size = Object->Size;
    Class->SizesDiffer |= Object->Size.X != Class->Size.X || Object->Size.Y != Class->Size.Y;
    Class->Shape = IsFirst || DoStringsMatch(Shape, Class->Shape) ? Shape : NULL;
    u32 Tileset = TABULA_TILESET_OF(Object->Picture);
    if (!Object->Picture || Tileset > Level->Tilesets.Count || Class->HasOwnImage || Class->PictureCount++)
        return;
    Class->Tileset = Level->Tilesets.Items[Tileset - 1];
    Class->Tile = TABULA_TILE_NUMBER(Object->Picture);
}

static void IndexDefinitions(import_survey *Survey) {
    const import_job *Import = Survey->Import;
    CheckDesignLimit(Survey, Import->Enums.Count, "enums");
    for (u32 Index = 0; Index < Import->Enums.Count; Index++) {
        const import_enum *Enum = &Import->Enums.Items[Index];
        CheckDesignLimit(Survey, Enum->EntryCount, "entries in one enum");
        if (!Enum->IsOfGrid)
            AddMapped(&Survey->Known, HashText(Known_EnumDefinition, TextOf(Enum->Name)), Index + 1);
    }
    for (u32 Index = 0; Index < Import->Tilesets.Count; Index++) {
        const level *Data = Import->Tilesets.Items[Index].Data;
        const tileset_sheet *Sheet =
            Data ? (const tileset_sheet *)FindArtRow(Data, Art_Sheet, SINGLE_KEY) : NULL;
        if (Sheet && Sheet->Image.Count)
            AddMapped(&Survey->Known, HashText(Known_Sheet, StringIn(Data, Sheet->Image)), Index + 1);
    }
    for (u32 Index = 0; Index < Import->Classes.Count; Index++) {
        const import_class *Class = &Import->Classes.Items[Index];
        if (Class->Uses & ClassUse_Object)
            AddMapped(&Survey->Known, HashText(Known_ObjectDefinition, TextOf(Class->Name)), Index + 1);
        if (Class->Uses & ClassUse_Value)
            AddMapped(&Survey->Known, HashText(Known_ValueDefinition, TextOf(Class->Name)), Index + 1);
    }
}

// A class that may be anything is a type of entity only if an object has it, or no value does.
static void NoteDefinedClasses(import_survey *Survey, b32 MayBeValues) {
    ForEach(const import_class, Class, &Survey->Import->Classes)
        if (Class->Uses & ClassUse_Object &&
            (!(Class->Uses & ClassUse_Value) ||
             (MayBeValues && !KnownByName(Survey, Known_Struct, Class->Name))))
            RequireFoundClass(Survey, Class->Name);
}

static void NoteClassDefinitions(import_survey *Survey, u32 First) {
    for (u32 Index = First; Index < Survey->Classes.Count; Index++)
        NoteDefinitions((survey_place){Survey, &Survey->Entity, Index, 0},
                        Survey->Classes.Items[Index].Definition);
}

// All objects are known before any field is noted, so that references find their targets.
static void NoteObjectsAndLevels(import_survey *Survey) {
    const import_job *Import = Survey->Import;
    NoteDefinedClasses(Survey, false);
    for (u32 Level = 0; Level < Import->Levels.Count; Level++) {
        ForEach(const import_object, Object, &Import->Levels.Items[Level].Objects) {
            u32 Class = RequireFoundClass(Survey, Object->Class);
            SetMapped(&Survey->Known, KeyOfKnownPair(Known_Object, Level, Object->ID), Class + 1);
            NoteLookOfObject(&Survey->Classes.Items[Class], &Import->Levels.Items[Level], Object);
        }
    }
    NoteClassDefinitions(Survey, 0);
    ForEach(const import_class, Class, &Import->Classes)
        if (Class->Uses == ClassUse_Level)
            NoteDefinitions((survey_place){Survey, &Survey->Settings, 0, 0}, Class);
    for (u32 Level = 0; Level < Import->Levels.Count; Level++) {
        NoteFieldValues((survey_place){Survey, &Survey->Settings, 0, Level},
                        Import->Levels.Items[Level].Fields);
        ForEach(const import_object, Object, &Import->Levels.Items[Level].Objects)
            NoteFieldValues(
                (survey_place){Survey, &Survey->Entity, RequireFoundClass(Survey, Object->Class), Level},
                Object->Fields);
    }
}

static void MarkStructInTile(found_struct *Struct) {
    if (Struct->IsInTile)
        return;
    Struct->IsInTile = true;
    ForEach(found_field *const, Field, &Struct->Fields)
        if ((*Field)->Type.Struct)
            MarkStructInTile((*Field)->Type.Struct);
}

b32 SurveyImport(import_survey *Survey) {
    const import_job *Import = Survey->Import;
    Survey->Settings.Owner = LEVEL_OWNER;
    Survey->TileData.Owner = TILE_OWNER;
    NameImport(&Survey->Names, Import);
    IndexDefinitions(Survey);
    NoteObjectsAndLevels(Survey);
    ForEach(const import_tileset, Tileset, &Import->Tilesets)
        ForEach(const import_object, Tile, &Tileset->Tiles)
            NoteFieldValues((survey_place){Survey, &Survey->TileData, 0, 0}, Tile->Fields);
    u32 UsedCount = Survey->Classes.Count;
    NoteDefinedClasses(Survey, true);
    NoteClassDefinitions(Survey, UsedCount);
    if (!Survey->Classes.Count)
        RequireFoundClass(Survey, "Object");
    ForEach(const import_enum, Enum, &Import->Enums)
        if (!Enum->IsOfGrid && !KnownByName(Survey, Known_ShapeEnum, Enum->Name))
            RequireFoundEnum(Survey, Enum->Name, NULL);
    RequireShapeEnum(Survey);
    MarkStructInTile(&Survey->TileData);
    return !Import->Report.HasFailed;
}

static void FreeFoundStruct(found_struct *Struct) {
    ForEach(found_field *const, Field, &Struct->Fields)
        FreeItems(&(*Field)->Targets);
    FreeItems(&Struct->Fields);
    FreeMap(&Struct->FieldByKey);
}

void FreeImportSurvey(import_survey *Survey) {
    ForEach(found_enum *const, Enum, &Survey->Enums) {
        FreeItems(&(*Enum)->Entries);
        FreeMap(&(*Enum)->EntryByOriginal);
    }
    ForEach(found_struct *const, Struct, &Survey->Structs)
        FreeFoundStruct(*Struct);
    FreeFoundStruct(&Survey->Entity);
    FreeFoundStruct(&Survey->Settings);
    FreeFoundStruct(&Survey->TileData);
    FreeItems(&Survey->Classes);
    FreeItems(&Survey->Enums);
    FreeItems(&Survey->Structs);
    FreeMap(&Survey->Known);
    FreeImportNames(&Survey->Names);
    FreeArena(&Survey->Arena);
}
