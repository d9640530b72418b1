// Puts the fields of an object, a level or a tile into a row's members, or else into kept columns.
#include "import/fitting/fitter.h"

#include "format/tmx/shared_names.h"
#include "level/check.h"
#include "level/item_columns.h"
#include "level/references.h"
#include "meta/tokens.h"

#define VALUES_TO_ESTIMATE_FROM 4096
#define MOST_VALUES_EXPECTED 131072
#define ART_OWNER "\xFF art" // As LEVEL_OWNER.

static b32 IsFreeColumnName(const fitter *Fit, text Name) {
    const struct_layout *Layout = LayoutOf(Fit->Level, Fit->Row.Table);
    return !FindAddressed(Layout, Name) && IsValueColumnName(Layout, Name) && !IsReservedColumn(Name) &&
           !FindItemOwner(Layout, Name, &(text){0});
}

static text NameApart(fitter *Fit, text Name) {
    return TextOf(PushFormat(&Fit->Arena, APART_PREFIX "%.*s", Spread(Name)));
}

text NameForKeeping(fitter *Fit, text Wanted) {
    while (!IsFreeColumnName(Fit, Wanted))
        Wanted = NameApart(Fit, Wanted);
    return Wanted;
}

// Growing and searching the maps of kept values would take half the time of fitting a large level. So a
// column that is filling up gets room for its share of all the objects, and the next row's place is fetched
// early.
static void PrepareForMoreValues(fitter *Fit, kept_column *Kept) {
    level_table *Rows = &Fit->Level->Tables[Kept->Table];
    if (Kept->Values.Count == VALUES_TO_ESTIMATE_FROM && Fit->Row.Object) {
        u64 ObjectCount = Fit->Import->Levels.Items[Fit->LevelIndex].Objects.Count;
        u64 Expected = ObjectCount * Kept->Values.Count / Rows->Rows.Keys.Count;
        ReserveKeys(&Kept->Values, (u32)Minimum(Expected, MOST_VALUES_EXPECTED));
    }
    PrefetchMapped(&Kept->Values, Fit->Row.Key + 1);
    PrefetchMapped(&Rows->LastKeptValue, Fit->Row.Key + 1);
}

// Two fields may come to one name, as the Period of a Timer and a TimerPeriod do.
void KeepFittedText(fitter *Fit, text Column, const node *From) {
    problem Problem;
    kept_column *Kept = KeepColumn(Fit->Level, Fit->Row.Table, Column, Literal(""), &Problem);
    if (!Kept)
        FailAt(From, "%s", Problem.Text);
    else if (GetMapped(&Kept->Values, Fit->Row.Key))
        KeepFittedText(Fit, NameForKeeping(Fit, NameApart(Fit, Column)), From);
    else {
        SetKeptValue(Fit->Level, Kept, Fit->Row.Key, BufferText(&Fit->Text));
        PrepareForMoreValues(Fit, Kept);
    }
}

// Tiled has no vectors, and had no lists. So text may spell one as a text level does, and an export's does.
static b32 MayBeLevelText(const fitter *Fit, const member *Member, const import_value *Field) {
    const value_type *Type = &Member->Type;
    if (Field->Type.Kind != Import_Text || Field->Type.IsList || !IsCleanLine(TextOf(Field->Text)))
        return false;
    if (IsTextKind(Type->Kind))
        return Type->Shape != Shape_One && (!Field->Text[0] || IsQuoted(TextOf(Field->Text)));
    b32 HasRoom = Fit->Level->Pool.Unknown.Count < MAX_UNKNOWN_ENTRIES;
    return HasRoom && !IsOneOfKind(Type, Kind_Enum) && !(Fit->NewIDs.Count && HasReferenceLeaves(Member));
}

static b32 ParseIntoRow(fitter *Fit, const member *Member, text Value) {
    const fitted_row *Row = &Fit->Row;
    return ParseRowText(Fit->Level, Row->Table, Row->Key, Member, Value, Row->Bytes + Member->Offset);
}

static b32 StoreField(fitter *Fit, const member *Member, const import_value *Field) {
    const value_type *Type = &Member->Type;
    b32 IsLevelText = MayBeLevelText(Fit, Member, Field);
    b32 MayBeSeveral = IsLevelText && Type->Shape != Shape_One &&
                       (IsTextKind(Type->Kind) || (IsNumberKind(Type->Kind) && strchr(Field->Text, ' ')));
    if (MayBeSeveral && ParseIntoRow(Fit, Member, TextOf(Field->Text)))
        return true;
    Fit->Text.Size = 0;
    return (SpellImportedValue(Fit, Member, Field) && ParseIntoRow(Fit, Member, BufferText(&Fit->Text))) ||
           (IsLevelText && Field->Text[0] && ParseIntoRow(Fit, Member, TextOf(Field->Text)));
}

static b32 FillMember(fitter *Fit, const member *Member, const import_value *Field) {
    const fitted_row *Row = &Fit->Row;
    if (GetMapped(&Fit->FilledIn, (uintptr_t)Member) == Fit->RowNumber || !StoreField(Fit, Member, Field))
        return false;
    SetMapped(&Fit->FilledIn, (uintptr_t)Member, Fit->RowNumber);
    if (HasRange(Member) && !IsDefault(Fit->Level, Row->Table, Member, Row->Bytes) &&
        CountOutOfRange(Fit->Level, Member, Row->Bytes, &(problem){""}))
        WarnAt(Field->From, "a value of %s is outside the range that the game gives it", Member->Name.Data);
    return true;
}

static void WarnOfUnfitValue(fitter *Fit, const field_binding *Binding, const import_value *Field) {
    const member *Member = Binding->Member;
    if (GetMapped(&Fit->FilledIn, (uintptr_t)Member) == Fit->RowNumber) {
        WarnAt(Field->From, "another field has filled %s, so '%.*s' is kept as %s", Member->Name.Data,
               Quoted(TextOf(Field->Name)), Binding->Column.Data);
        return;
    }
    WarnAt(Field->From, "a value of '%.*s' does not fit the game's %s (%s), so it is kept as %s",
           Quoted(TextOf(Field->Name)), Member->Name.Data, Member->Definition->Type, Binding->Column.Data);
}

static b32 IsEmptyValue(const import_value *Value) {
    import_kind Kind = Value->Type.Kind;
    if (Value->Type.IsList)
        return !Value->Items.Count;
    return (Kind == Import_Text || Kind == Import_Enum || Kind == Import_File) && !Value->Text[0];
}

static void ChooseKeptColumn(fitter *Fit, field_binding *Binding) {
    if (Binding->Column.Size)
        return;
    Binding->Column = NameForKeeping(Fit, Binding->Member ? NameApart(Fit, Binding->Name) : Binding->Name);
    if (!Binding->Member)
        NoteUnknown(Fit, Unknown_Members, Binding->Column);
}

// An empty list or text that its member cannot take is no loss, and neither is an unknown empty list.
static void KeepField(fitter *Fit, field_binding *Binding, const import_value *Field) {
    if (IsEmptyValue(Field) && (Binding->Member || Field->Type.Kind == Import_Enum || Field->Type.IsList))
        return;
    ChooseKeptColumn(Fit, Binding);
    if (Binding->Member)
        WarnOfUnfitValue(Fit, Binding, Field);
    Fit->Text.Size = 0;
    SpellImportedValue(Fit, NULL, Field);
    KeepFittedText(Fit, Binding->Column, Field->From);
}

// An export writes a link as the file "Exit" and then the number "Exit.Object".
static b32 FillEntityOfLink(fitter *Fit, const field_scope *Scope, const import_value *Field) {
    if (Field->Type.Kind != Import_Integer || Field->Type.IsList ||
        !EndsWithAnyCase(TextOf(Field->Name), Literal(LINK_OBJECT_SUFFIX)))
        return false;
    import_value File = {.Name = PushText(&Fit->Arena, WithoutExtension(TextOf(Field->Name))).Data,
                         .From = Field->From};
    const member *Link = BindField(Fit, Scope, &File)->Member;
    tabula_entity_ref ID = (tabula_entity_ref)Field->Integer;
    if (!Link || !IsOneOfKind(&Link->Type, Kind_LevelLink) || ID != Field->Integer)
        return false;
    memcpy(Fit->Row.Bytes + Link->Offset + offsetof(tabula_level_link, Entity), &ID, sizeof(ID));
    return true;
}

static void FitFieldsInScope(fitter *Fit, const field_scope *Scope, import_values Fields) {
    for (const import_value *Field = Fields.Items; Fields.Count--; Field++) {
        if (Field->IsNull)
            continue;
        field_binding *Binding = BindField(Fit, Scope, Field);
        if (Field->IsOfTile && Binding->IsForTiles)
            continue;
        if (IsSpreadStruct(Field, Binding->Member)) {
            field_scope Inner = ScopeOfStruct(Scope->Layout, Binding, Field);
            FitFieldsInScope(Fit, &Inner, Field->Items);
        } else if (Binding->Member ? !FillMember(Fit, Binding->Member, Field)
                                   : !FillEntityOfLink(Fit, Scope, Field)) {
            KeepField(Fit, Binding, Field);
        }
    }
}

static field_scope ScopeOfRow(const fitter *Fit, const char *Owner) {
    return (field_scope){LayoutOf(Fit->Level, Fit->Row.Table), Owner, .Key = HashText(0, TextOf(Owner))};
}

void FitFields(fitter *Fit, const char *Owner, import_values Fields) {
    field_scope Scope = ScopeOfRow(Fit, Owner);
    Fit->RowNumber++;
    FitFieldsInScope(Fit, &Scope, Fields);
}

// They become members that the terrain's struct lacks. One whose name is taken, as Color is, is kept apart.
static void KeepTerrainFields(fitter *Fit, const field_scope *Scope, import_values Terrains) {
    const member *Member = FindMember(LayoutOf(Fit->Level, Fit->Row.Table), Literal("Terrains"));
    list_handle List = ((const terrain_set *)Fit->Row.Bytes)->Terrains;
    value_type Item = ItemTypeOf(&Member->Type);
    const node *From = NULL;
    key_map Taken = {0}; // From a name to its field.
    Fit->Text.Size = 0;
    for (u32 Index = 0; Index < List.Count; Index++) {
        import_values Fields = Terrains.Items[Index].Items;
        for (u32 At = 0; At < Fields.Count; At++) {
            field_binding *Binding = BindField(Fit, Scope, &Fields.Items[At]);
            u32 Own = (u32)Binding->Key | 1;
            while (FindMember(Item.Struct, Binding->Name) ||
                   (!AddMapped(&Taken, HashName(Binding->Name), Own) &&
                    GetMapped(&Taken, HashName(Binding->Name)) != Own))
                Binding->Name = NameApart(Fit, Binding->Name);
            From = Fields.Items[At].From;
        }
        AppendValue(&Fit->Text, &Fit->Level->Pool, &Item,
                    (const u8 *)&ListIn(Fit->Level, terrain, List)[Index], Enums_AsNames);
        Fit->Text.Size -= strlen(" }");
        SpellStructMembers(Fit, Scope, Fields);
        AppendText(&Fit->Text, Literal(" } "));
    }
    FreeMap(&Taken);
    if (!ParseIntoRow(Fit, Member, BufferText(&Fit->Text)))
        WarnAt(From, "the properties of this set's terrains are not imported: %s",
               Fit->Level->Parser.Problem.Text);
}

void KeepArtFields(fitter *Fit, const import_art_row *Row) {
    table_id Table = ArtTable(Fit->Level->Schema, Row->Table);
    Fit->Row =
        (fitted_row){Table, Row->Key, .Bytes = FindStoredRow(&Fit->Level->Tables[Table].Rows, Row->Key)};
    field_scope Scope = {.Owner = ART_OWNER, .Key = HashText(Table, Literal(ART_OWNER))};
    FitFieldsInScope(Fit, &Scope, Row->Fields);
    Scope.Key = MixBits(Scope.Key);
    if (Row->Terrains.Count)
        KeepTerrainFields(Fit, &Scope, Row->Terrains);
}

static b32 FindsAnyMember(fitter *Fit, const field_scope *Scope, const import_value *Field) {
    const field_binding *Binding = BindField(Fit, Scope, Field);
    b32 Finds = Binding->Member != NULL;
    for (u32 Index = 0; !Finds && IsSpreadStruct(Field, NULL) && Index < Field->Items.Count; Index++) {
        field_scope Inner = ScopeOfStruct(Scope->Layout, Binding, Field);
        Finds = FindsAnyMember(Fit, &Inner, &Field->Items.Items[Index]);
    }
    return Finds;
}

void KeepLayerFields(fitter *Fit, const import_art_row *Layer, import_values Settings) {
    Fit->Row = (fitted_row){.Table = Table_Settings};
    field_scope Scope = ScopeOfRow(Fit, LEVEL_OWNER);
    for (u32 Index = 0; Index < Layer->Fields.Count; Index++) {
        import_value *Setting = &Settings.Items[Layer->FirstSetting + Index], Own = *Setting;
        Own.Name = Layer->Fields.Items[Index].Name;
        if (FindsAnyMember(Fit, &Scope, Setting))
            continue;
        KeepArtFields(Fit, &(import_art_row){Art_Layers, Layer->Key, .Fields = {&Own, 1}});
        Setting->IsNull = true;
    }
}

// A field without a value is kept too, as rules that miss their setting are a fault.
static text RequireBiomeSetting(fitter *Fit, const import_value *Field) {
    field_scope Scope = ScopeOfRow(Fit, LEVEL_OWNER);
    field_binding *Binding = BindField(Fit, &Scope, Field);
    const kept_column *Kept = FindKeptColumn(Fit->Level, Table_Settings, Binding->Column);
    if (Kept || Binding->Member)
        return Kept ? Binding->Column : Binding->Member->Name;
    ChooseKeptColumn(Fit, Binding);
    SetBuffer(&Fit->Text, Literal("None"));
    KeepFittedText(Fit, Binding->Column, Field->From);
    return Binding->Column;
}

void FollowBiomeFields(fitter *Fit, import_values Fields) {
    level *Level = Fit->Level;
    row_store *Layers = &Level->Tables[ArtTable(Level->Schema, Art_Layers)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Layers); NextRow(&Walk);) {
        string *Setting = &((layer_row *)FindStoredRow(Layers, Walk.Key))->BiomeSetting;
        u32 Index = Setting->Count ? 0 : Fields.Count;
        while (Index < Fields.Count &&
               !TextsMatch(TextOf(Fields.Items[Index].Name), StringIn(Level, *Setting)))
            Index++;
        if (Index < Fields.Count &&
            !StoreString(&Level->Pool, RequireBiomeSetting(Fit, &Fields.Items[Index]), (u8 *)Setting))
            FailAt(Fields.Items[Index].From, POOL_IS_FULL);
    }
}
