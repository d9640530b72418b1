// Makes entities of an import's objects: their IDs, types, positions and sizes.
#include "import/fitting/fitter.h"

#define CLASS_OF_THE_REST "Object" // For the objects whose unknown types pass the limit.
#define NEGLIGIBLE_PIXELS 0.02
#define MAX_NAMES_IN_SUMMARY 12

// What the objects of one class start as.
typedef struct {
    u32 Type;
    const char *NameToKeep;     // Its C name, if there was no room for it as an unknown type.
    u8 Dim[MAX_PLACEMENT_SIZE]; // For an object without a size.
} class_plan;

typedef struct {
    key_map ByName; // To an index plus one.
    array_of(class_plan) List;
} class_plans;

static const enum_entry *FindEntityType(const schema *Schema, const char *CName, const char *Class) {
    const enum_entry *Entry = FindEntryForName(Schema->Tables[Table_Entities].Type->Type.Enum, CName, Class);
    return Entry && !IsNullEntry(Entry) ? Entry : NULL;
}

b32 KnowsImportedClass(const schema *Schema, const char *Class) {
    return FindEntityType(Schema, "", Class) != NULL;
}

static b32 AddUnknownType(level *Level, const char *CName, u32 *Type) {
    const value_type *Enum = &LayoutOf(Level, Table_Entities)->Type->Type;
    const u8 *Value = ParseToScratch(&Level->Parser, Enum, TextOf(CName));
    if (Value)
        *Type = (u32)LoadBits(Value, Enum->ItemSize);
    return Value != NULL;
}

// A type that is a small integer has no number free, so its first must do.
static u32 FindTypeOfTheRest(level *Level) {
    const enum_definition *Types = LayoutOf(Level, Table_Entities)->Type->Type.Enum;
    u32 Type = Types->EntryCount ? Types->Entries[0].Value : 0;
    AddUnknownType(Level, CLASS_OF_THE_REST, &Type);
    return Type;
}

static void FindSizeOfNew(level *Level, const enum_entry *Entry, u8 *Dim) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const game *Game = &Level->Schema->Game;
    if (!Layout->Dim)
        return;
    memcpy(Dim, Layout->Defaults + Layout->Dim->Offset, ValueSize(&Layout->Dim->Type));
    for (const entity_preset *Preset = Game->Presets;
         Entry && Game->Presets && Preset < Game->Presets + Game->PresetCount; Preset++)
        if (NamesMatch(TextOf(Preset->EntityType), TextOf(Entry->Name)) &&
            FindMember(Layout, TextOf(Preset->Member)) == Layout->Dim)
            ParseValue(&Level->Parser, &Layout->Dim->Type, TextOf(Preset->Value), Dim);
}

static class_plan PlanClass(fitter *Fit, const import_object *Object) {
    level *Level = Fit->Level;
    const char *CName = CNameOfClass(&Fit->Names, Object->Class);
    const enum_entry *Entry = FindEntityType(Level->Schema, CName, Object->Class);
    class_plan Plan = {.Type = Entry ? Entry->Value : 0};
    FindSizeOfNew(Level, Entry, Plan.Dim);
    if (Entry)
        return Plan;
    NoteUnknown(Fit, Unknown_Types, TextOf(CName));
    Plan.Type = FindTypeOfTheRest(Level);
    b32 IsFull =
        Level->Pool.Unknown.Count == MAX_UNKNOWN_ENTRIES && !DoStringsMatch(CName, CLASS_OF_THE_REST);
    if (IsFull || !AddUnknownType(Level, CName, &Plan.Type))
        Plan.NameToKeep = CName;
    return Plan;
}

static const class_plan *RequireClassPlan(fitter *Fit, class_plans *Plans, const import_object *Object) {
    u64 Key = HashText(0, TextOf(Object->Class));
    u32 Number = GetMapped(&Plans->ByName, Key);
    if (Number)
        return &Plans->List.Items[Number - 1];
    class_plan Plan = PlanClass(Fit, Object);
    PushItem(&Plans->List, Plan);
    SetMapped(&Plans->ByName, Key, Plans->List.Count);
    return LastItem(&Plans->List);
}

static void KeepPoint(fitter *Fit, text Column, point Point) {
    Fit->Text.Size = 0;
    AppendGamePoint(&Fit->Text, Point);
    KeepFittedText(Fit, Column, Fit->Row.Object->From);
}

// Stores the nearest that a Pos or a Dim can hold, and returns that. If it is not exact, the value is kept
// too.
static point StorePlacement(fitter *Fit, const member *Member, point Wanted) {
    const game_units *Units = &LayoutOf(Fit->Level, Table_Entities)->Units;
    u8 *Value = Fit->Row.Bytes + Member->Offset;
    r64 Limit = (MAX_COORDINATE - 1) * Units->CellSize[0];
    StoreNumber(&Member->Type, Value, 0, Clamp(Wanted.X, -Limit, Limit) + 0.0);
    StoreNumber(&Member->Type, Value, 1, Clamp(Wanted.Y, -Limit, Limit) + 0.0);
    point Held = {LoadNumber(&Member->Type, Value, 0), LoadNumber(&Member->Type, Value, 1)};
    r64 Negligible = LengthInGameUnits(Fit, (point){NEGLIGIBLE_PIXELS, 0}).X;
    if (fabs(Held.X - Wanted.X) <= Negligible && fabs(Held.Y - Wanted.Y) <= Negligible)
        return Held;
    b32 IsPos = Member == LayoutOf(Fit->Level, Table_Entities)->Pos;
    text Column = NameForKeeping(Fit, TextOf(IsPos ? APART_PREFIX "Pos" : APART_PREFIX "Dim"));
    KeepPoint(Fit, Column, Wanted);
    WarnAt(Fit->Row.Object->From,
           "the game cannot hold an object's %s exactly: it has the nearest, and the exact one is kept as %s",
           IsPos ? "position" : "size", Column.Data);
    return Held;
}

// The game's pivot goes on the same point of the object's own rectangle, whatever size the entity gets.
static void PlaceEntity(fitter *Fit, const class_plan *Plan) {
    const struct_layout *Layout = LayoutOf(Fit->Level, Table_Entities);
    const game_units *Units = &Layout->Units;
    const import_object *Object = Fit->Row.Object;
    point Size = LengthInGameUnits(Fit, Object->Size), Middle = PlaceInGameUnits(Fit, Object->Middle);
    b32 HasSize = Size.X != 0 || Size.Y != 0;
    if (Layout->Dim && HasSize) {
        StorePlacement(Fit, Layout->Dim, Size);
    } else if (Layout->Dim) {
        memcpy(Fit->Row.Bytes + Layout->Dim->Offset, Plan->Dim, ValueSize(&Layout->Dim->Type));
    } else if (HasSize && (Size.X != Units->CellSize[0] || Size.Y != Units->CellSize[1])) {
        text Column = NameForKeeping(Fit, Literal("Dim"));
        NoteUnknown(Fit, Unknown_Members, Column);
        KeepPoint(Fit, Column, Size);
    }
    point Pos = {Middle.X - Units->ToCenter[0] * Size.X, Middle.Y - Units->ToCenter[1] * Size.Y};
    Fit->Row.Pos = StorePlacement(Fit, Layout->Pos, Pos);
}

static void KeepReservedValues(fitter *Fit, const class_plan *Plan) {
    const import_object *Object = Fit->Row.Object;
    if (Object->Picture) {
        Fit->Text.Size = 0;
        AppendTile(&Fit->Text, Object->Picture);
        KeepFittedText(Fit, Literal(PICTURE_COLUMN), Object->From);
    }
    if (Object->Layer > LayerID_Entities) {
        Fit->Text.Size = 0;
        AppendUnsigned(&Fit->Text, Object->Layer);
        KeepFittedText(Fit, Literal(LAYER_COLUMN), Object->From);
    }
    if (Plan->NameToKeep) {
        text Column = NameForKeeping(Fit, Literal(APART_PREFIX "Type"));
        SetBuffer(&Fit->Text, TextOf(Plan->NameToKeep));
        KeepFittedText(Fit, Column, Object->From);
        WarnAt(
            Object->From,
            "the game's types have no number free for an object's class, so it has the type %.*s and its class is kept as %s",
            Spread(TypeNameOf(Fit->Level, Table_Entities, Fit->Row.Bytes)), Column.Data);
    }
}

static b32 BeginFittedRow(fitter *Fit, table_id Table, u64 Key, const node *From) {
    problem Problem;
    Fit->Row = (fitted_row){Table, Key, .Bytes = AddRow(Fit->Level, Table, Key, &Problem)};
    return Fit->Row.Bytes || FailAt(From, "%s", Problem.Text);
}

// Texts lie far apart in the source's tree, and waiting for them would be a sixth of the time for an object.
static void PrefetchFieldTexts(import_values Fields) {
    for (u32 Index = 0; Index < Fields.Count; Index++)
        if (Fields.Items[Index].Type.Kind == Import_Text)
            Prefetch(Fields.Items[Index].Text);
}

// The classes come first, so that it is they that get the room for unknown enum values.
static void FitObjects(fitter *Fit, const import_objects *Objects) {
    const import_report *Report = &Fit->Import->Report;
    class_plans Plans = {0};
    ForEach(const import_object, Object, Objects)
        RequireClassPlan(Fit, &Plans, Object);
    ExpectRows(Fit->Level, Table_Entities, Objects->Count);
    for (u32 Index = 0; Index < Objects->Count && !Report->HasFailed; Index++) {
        const import_object *Object = &Objects->Items[Index];
        const class_plan *Plan = RequireClassPlan(Fit, &Plans, Object);
        if (!BeginFittedRow(Fit, Table_Entities, FittedID(Fit, Fit->LevelIndex, Object->ID), Object->From))
            break;
        if (Index + 1 < Objects->Count)
            PrefetchFieldTexts(Object[1].Fields);
        Fit->Row.Object = Object;
        SetRowType(LayoutOf(Fit->Level, Table_Entities), Fit->Row.Bytes, Plan->Type);
        PlaceEntity(Fit, Plan);
        KeepReservedValues(Fit, Plan);
        FitFields(Fit, Object->Class, Object->Fields);
        ReportProgress("Importing objects", Index, Objects->Count);
    }
    FreeMap(&Plans.ByName);
    FreeItems(&Plans.List);
}

// An ID stays if the game's IDs and references can hold it. The others get the lowest that are free.
static void RenumberObjects(fitter *Fit, u32 LevelIndex) {
    const import_level *Level = &Fit->Import->Levels.Items[LevelIndex];
    const struct_layout *Layout = &Fit->Import->Schema->Tables[Table_Entities];
    u32 Highest = Level->Objects.Count <= Layout->MaxNewID ? Layout->MaxNewID : Layout->MaxID, Next = 1;
    if (Level->Objects.Count > Highest) {
        FailAt(Level->From, "the level has %u objects, but the game's IDs only go up to %u",
               Level->Objects.Count, Highest);
        return;
    }
    key_map Used = {0};
    ForEach(const import_object, Object, &Level->Objects) {
        if (Object->ID <= Highest)
            continue;
        for (u32 Index = 0; Next == 1 && Index < Level->Objects.Count; Index++)
            SetMapped(&Used, Level->Objects.Items[Index].ID, true);
        while (GetMapped(&Used, Next))
            Next++;
        SetMapped(&Fit->NewIDs, KeyOfImportedObject(LevelIndex, Object->ID), Next++);
        WarnAt(Object->From,
               "an object's ID is above the game's %u, so it has a new one, which references follow",
               Highest);
    }
    FreeMap(&Used);
}

fitter *BeginFitting(import_job *Import, const tabula_level_ref *LevelIDs, file_namer *Namer) {
    fitter *Fit = Allocate(fitter, 1);
    *Fit = (fitter){Import, LevelIDs, .Namer = Namer};
    NameImport(&Fit->Names, Import);
    for (u32 Index = 0; Index < Import->Levels.Count; Index++)
        RenumberObjects(Fit, Index);
    FitImportedGrids(Import);
    return Fit;
}

static void BeginFittedLevel(fitter *Fit, level *Level, u32 Index) {
    Fit->Level = Level;
    Fit->LevelIndex = Index;
    Fit->Spellings.Count = 0;
    FreeMap(&Fit->SpellingByEntry);
}

b32 FitImportedLevel(fitter *Fit, u32 Index) {
    const import_level *Level = &Fit->Import->Levels.Items[Index];
    BeginFittedLevel(Fit, Level->Data, Index);
    FitObjects(Fit, &Level->Objects);
    ForEach(const import_art_row, Layer, &Level->Layers)
        KeepLayerFields(Fit, Layer, Level->Fields);
    Fit->Row = (fitted_row){Table_Settings, SINGLE_KEY,
                            .Bytes = FindStoredRow(&Level->Data->Tables[Table_Settings].Rows, SINGLE_KEY)};
    FitFields(Fit, LEVEL_OWNER, Level->Fields);
    FollowBiomeFields(Fit, Level->Fields);
    MirrorLevel(Level->Data);
    return !Fit->Import->Report.HasFailed;
}

b32 FitImportedTileset(fitter *Fit, u32 Index) {
    const import_tileset *Tileset = &Fit->Import->Tilesets.Items[Index];
    BeginFittedLevel(Fit, Tileset->Data, UINT32_MAX);
    ForEach(const import_object, Tile, &Tileset->Tiles)
        if (Tile->Fields.Count &&
            BeginFittedRow(Fit, ArtTable(Fit->Import->Schema, Art_TileData), Tile->ID, Tile->From))
            FitFields(Fit, TILE_OWNER, Tile->Fields);
    ForEach(const import_art_row, Row, &Tileset->Rows)
        KeepArtFields(Fit, Row);
    MirrorLevel(Tileset->Data);
    return !Fit->Import->Report.HasFailed;
}

static void SumUpUnknown(fitter *Fit, unknown_kind Kind) {
    static const char *const Nouns[] = {"entity type", "member", "enum value"};
    const text_array *Names = &Fit->Unknown[Kind];
    Fit->Text.Size = 0;
    for (u32 Index = 0; Index < Minimum(Names->Count, MAX_NAMES_IN_SUMMARY); Index++)
        AppendFormat(&Fit->Text, "%s%.*s", Index ? ", " : "", Quoted(Names->Items[Index]));
    if (Names->Count > MAX_NAMES_IN_SUMMARY)
        AppendFormat(&Fit->Text, " and %u more", Names->Count - MAX_NAMES_IN_SUMMARY);
    if (Names->Count)
        WarnOfImport(&Fit->Import->Report, Fit->Import->Path,
                     "the game lacks %u %s%s, kept as unknown data: %s", Names->Count, Nouns[Kind],
                     Plural(Names->Count), BufferString(&Fit->Text));
}

void EndFitting(fitter *Fit) {
    for (unknown_kind Kind = 0; Kind < Unknown_KindCount; Kind++) {
        SumUpUnknown(Fit, Kind);
        FreeItems(&Fit->Unknown[Kind]);
    }
    key_map *const Maps[] = {&Fit->NewIDs,          &Fit->MemberByName, &Fit->BindingByKey,
                             &Fit->SpellingByEntry, &Fit->FilledIn,     &Fit->IsListed};
    for (u32 Index = 0; Index < ArrayCount(Maps); Index++)
        FreeMap(Maps[Index]);
    FreeImportNames(&Fit->Names);
    FreeItems(&Fit->Bindings);
    FreeItems(&Fit->Spellings);
    FreeBuffers(&Fit->Text, &Fit->Word);
    FreeArena(&Fit->Arena);
    Release(Fit);
}
