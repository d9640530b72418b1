// Gathers, counts and resolves lists of fields.
#include "import/tiled/properties.h"

#define FEW_FIELDS 16 // So many are searched one by one.

u32 RequireTiledEntry(tiled_type *Enum, const char *Name) {
    u64 Key = HashText(0, TextOf(Name));
    if (AddMapped(&Enum->EntryByName, Key, Enum->Entries.Count + 1))
        PushItem(&Enum->Entries, (import_entry){.Name = Name});
    return GetMapped(&Enum->EntryByName, Key) - 1;
}

tiled_fields BeginFields(tiled_types *Types) {
    return (tiled_fields){.Types = Types, .Start = Types->Stack.Count, .FirstCustom = Types->Stack.Count};
}

import_value *AddBuiltInField(tiled_fields *Fields, const char *Name, import_kind Kind, const node *From) {
    PushItem(&Fields->Types->Stack,
             (import_value){.Name = Name, .Type = {.Kind = Kind}, .IsBuiltIn = true, .From = From});
    Fields->FirstCustom++;
    return LastItem(&Fields->Types->Stack);
}

void AddTextField(tiled_fields *Fields, const char *Name, const char *Text, const node *From) {
    if (Text[0])
        AddBuiltInField(Fields, Name, Import_Text, From)->Text = Text;
}

void AddBuiltInFields(tiled_fields *Fields, import_values Values) {
    for (u32 Index = 0; Index < Values.Count; Index++)
        PushItem(&Fields->Types->Stack, Values.Items[Index]);
    Fields->FirstCustom += Values.Count;
}

tiled_type *RequireBuiltInEnum(tiled_types *Types, built_in_enum Which) {
    static const struct {
        const char *Name, *Entries[5];
    } Enums[] = {
        [BuiltIn_Shape] = {.Name = "Shape"},
        [BuiltIn_TextAlignX] = {"TextAlignX", {"Left", "Center", "Right", "Justify"}},
        [BuiltIn_TextAlignY] = {"TextAlignY", {"Top", "Center", "Bottom"}},
        [BuiltIn_TileClass] = {"TileClass", {"None"}},
    };
    tiled_type *Enum = &Types->BuiltIn[Which];
    if (Enum->Name)
        return Enum;
    *Enum = (tiled_type){.Name = Enums[Which].Name, .IsEnum = true};
    while (GetMapped(&Types->TypeByName, KeyOfTiledType(Enum->Name, ClassUse_Value)))
        Enum->Name = PushFormat(&Types->Import->Arena, "Tiled%s", Enum->Name);
    for (tiled_shape Shape = 0; Which == BuiltIn_Shape && Shape < TiledShape_Count; Shape++)
        RequireTiledEntry(Enum, NamesOfShape(Shape).Entry);
    for (const char *const *Entry = Enums[Which].Entries; *Entry; Entry++)
        RequireTiledEntry(Enum, *Entry);
    return Enum;
}

void AddBuiltInEnum(tiled_fields *Fields, const char *Name, built_in_enum Which, const char *Entry,
                    const node *From) {
    tiled_type *Enum = RequireBuiltInEnum(Fields->Types, Which);
    RequireTiledEntry(Enum, Entry);
    import_value *Value = AddBuiltInField(Fields, Name, Import_Enum, From);
    Value->Type.TypeName = Enum->Name;
    Value->Text = Entry;
}

import_value *FindCustomField(tiled_fields *Fields, const char *Name) {
    u32 Count = Fields->Types->Stack.Count - Fields->FirstCustom;
    import_value *Custom = Count ? &Fields->Types->Stack.Items[Fields->FirstCustom] : NULL;
    if (Count <= FEW_FIELDS) {
        for (u32 Index = 0; Index < Count; Index++)
            if (strcmp(Custom[Index].Name, Name) == 0)
                return &Custom[Index];
        return NULL;
    }
    for (u32 Index = Fields->ByName.Count; Index < Count; Index++)
        SetMapped(&Fields->ByName, HashText(0, TextOf(Custom[Index].Name)), Index + 1);
    u32 Number = GetMapped(&Fields->ByName, HashText(0, TextOf(Name)));
    return Number ? &Custom[Number - 1] : NULL;
}

void PutCustomField(tiled_fields *Fields, import_value Value) {
    import_value *Old = FindCustomField(Fields, Value.Name);
    if (!Old) {
        PushItem(&Fields->Types->Stack, Value);
        return;
    }
    if (Old->From != Value.From && Old->From->Parent == Value.From->Parent)
        WarnAt(Value.From, "the property '%.*s' is given twice, and only the last is kept",
               Quoted(TextOf(Value.Name)));
    if (Value.Type.IsList && !Value.Items.Count && Old->Type.IsList)
        Value.Type = Old->Type;
    *Old = Value;
}

void InheritFields(tiled_fields *Fields, import_values Values) {
    for (u32 Index = 0; Index < Values.Count; Index++)
        PutCustomField(Fields, Values.Items[Index]);
}

static b32 ChargeForValues(tiled_types *Types, u64 Count, const node *From) {
    Types->ValuesLeft -= (s64)Count;
    return Types->ValuesLeft >= 0 ||
           FailAt(From, "classes, templates and tiles pass on more than the limit of %d million values",
                  MAX_INHERITED_VALUES / 1000000);
}

static import_values CopyImportValues(tiled_types *Types, const import_value *Items, u32 Count) {
    if (!Count)
        return (import_values){0};
    size_t Size = Count * sizeof(*Items);
    return (import_values){memcpy(PushUnzeroedBytes(&Types->Import->Arena, Size), Items, Size), Count};
}

import_values EndFields(tiled_fields *Fields, const node *From) {
    tiled_types *Types = Fields->Types;
    u32 Count = Types->Stack.Count - Fields->Start;
    Types->Stack.Count = Fields->Start;
    FreeMap(&Fields->ByName);
    // The fields of an object are counted later, by SpendValues. Those of a nested value cannot wait.
    if (!Count || (Types->Depth && !ChargeForValues(Types, Count, From)))
        return (import_values){0};
    return CopyImportValues(Types, &Types->Stack.Items[Fields->Start], Count);
}

static b32 HasItemValues(const import_value *Value) {
    return Value->Type.IsList || Value->Type.Kind == Import_Struct || Value->Type.Kind == Import_Flags;
}

u64 WeightOfValue(const import_value *Value) {
    b32 HasText =
        !HasItemValues(Value) && (Value->Type.Kind == Import_Text || Value->Type.Kind == Import_File ||
                                  Value->Type.Kind == Import_Enum);
    return 1 + (TextOf(Value->Name).Size + TextOf(HasText ? Value->Text : NULL).Size) / sizeof(*Value);
}

b32 SpendValues(tiled_types *Types, import_values Values, const node *From) {
    b32 Ok = !Values.Count || Types->Depth < 2 * MAX_VALUE_DEPTH ||
             FailAt(From, "classes and lists are nested more than %d deep", MAX_VALUE_DEPTH);
    Types->Depth++;
    for (u32 Index = 0; Ok && Index < Values.Count; Index++) {
        const import_value *Value = &Values.Items[Index];
        Ok = ChargeForValues(Types, WeightOfValue(Value), From) &&
             (!HasItemValues(Value) || SpendValues(Types, Value->Items, From));
    }
    Types->Depth--;
    return Ok;
}

// A level's list of references cannot hold "none".
static import_values WithoutNullReferences(tiled_types *Types, import_values Items) {
    tiled_fields Kept = BeginFields(Types);
    for (u32 Index = 0; Index < Items.Count; Index++) {
        if (Items.Items[Index].IsNull)
            WarnAt(Items.Items[Index].From, "an item that refers to no object is left out of its list");
        else
            PushItem(&Types->Stack, Items.Items[Index]);
    }
    return Items.Count ? EndFields(&Kept, Items.Items[0].From) : Items;
}

// SpendValues has limited this recursion.
import_values ResolveReferences(tiled_types *Types, import_values Values, const key_map *IDs) {
    import_values Result = Values;
    for (u32 Index = 0; Index < Values.Count; Index++) {
        import_value Value = Values.Items[Index];
        if (HasItemValues(&Value)) {
            Value.Items = ResolveReferences(Types, Value.Items, IDs);
            if (Value.Type.Kind == Import_Reference)
                Value.Items = WithoutNullReferences(Types, Value.Items);
            if (Value.Items.Items == Values.Items[Index].Items.Items)
                continue;
        } else if (Value.Type.Kind == Import_Reference && !Value.IsNull) {
            u32 Old = Value.Target.Object;
            Value.Target.Object = IDs ? GetMapped(IDs, Old) : 0;
            Value.IsNull = !Value.Target.Object;
            if (Value.Target.Object == Old)
                continue;
            if (Value.IsNull)
                WarnAt(Value.From, "the reference to object %u is cleared, as %s", Old,
                       IDs ? "the map has no such object" : "only a map and its objects can refer to one");
        } else {
            continue;
        }
        if (Result.Items == Values.Items)
            Result = CopyImportValues(Types, Values.Items, Values.Count);
        Result.Items[Index] = Value;
    }
    return Result;
}
