#include "import/fitting/names.h"

#define MAX_C_NAME 100

// The letters from U+00C0 to U+017F without their accents. A space is for those that are no letters.
static const char UnaccentedLetters[] = "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTsaaaaaaaceeeeiiiidnooooo ouuuuyty"
                                        "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
                                        "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

static void AppendNameWords(buffer *Out, text Name) {
    size_t Start = Out->Size;
    for (b32 StartsWord = true; Name.Size && Out->Size - Start < MAX_C_NAME;) {
        u32 Character = TakeCharacter(&Name);
        if (Character >= 0xC0 && Character - 0xC0 < sizeof(UnaccentedLetters) - 1)
            Character = (u8)UnaccentedLetters[Character - 0xC0];
        char C = (char)(Character < 0x80 ? Character : ' ');
        b32 IsKept = IsDigit(C) || IsLower(ToLower(C));
        if (IsDigit(C) && Out->Size == Start)
            AppendByte(Out, 'N');
        if (IsKept)
            AppendByte(Out, (char)(StartsWord && IsLower(C) ? C - 'a' + 'A' : C));
        else if (Character >= 0xC0 && Character != INVALID_CHARACTER)
            AppendFormat(Out, "U%04X", Character);
        StartsWord = !IsKept;
    }
}

void AppendCName(buffer *Out, text Name) {
    size_t Start = Out->Size;
    AppendNameWords(Out, Name);
    if (Out->Size == Start)
        AppendText(Out, Literal("Unnamed"));
}

// A scope is the hash of what its names are unique in.
enum { NameScope_Classes = 1, NameScope_Entries, NameScope_Fields, NameScope_ObjectFields, NameScope_Leaves };

static u64 KeyOfCName(u64 Scope, text Name) {
    return MixBits(Scope + HashName(Name));
}

static const char *RememberCName(import_names *Names, u64 Key, u64 Scope) {
    PushItem(&Names->List, PushText(&Names->Arena, BufferText(&Names->Scratch)));
    SetMapped(&Names->ByOriginal, Key, Names->List.Count);
    AddMapped(&Names->Taken, KeyOfCName(Scope, BufferText(&Names->Scratch)), 1);
    return LastItem(&Names->List)->Data;
}

// Numbers the name in Scratch if it is taken. Taken holds the last number that each name was given.
static void NumberCName(import_names *Names, u64 Scope) {
    u64 Plain = KeyOfCName(Scope, BufferText(&Names->Scratch));
    size_t Size = Names->Scratch.Size;
    u32 Number = GetMapped(&Names->Taken, Plain);
    while (GetMapped(&Names->Taken, KeyOfCName(Scope, BufferText(&Names->Scratch)))) {
        Names->Scratch.Size = Size;
        AppendFormat(&Names->Scratch, IsDigit(Names->Scratch.Data[Size - 1]) ? "_%u" : "%u", ++Number);
    }
    SetMapped(&Names->Taken, Plain, Number);
}

static void SetUnreservedName(buffer *Out, const char *Original, const char *Reserved) {
    Out->Size = 0;
    AppendCName(Out, TextOf(Original));
    for (text Rest = TextOf(Reserved); Rest.Size;) {
        if (NamesMatch(TakeWord(&Rest), BufferText(Out))) {
            SetBuffer(Out, Literal(CUSTOM_PREFIX));
            AppendCName(Out, TextOf(Original));
        }
    }
}

static const char *UniqueCName(import_names *Names, u64 Scope, const char *Original, const char *Reserved) {
    u64 Key = HashText(Scope, TextOf(Original));
    u32 Number = GetMapped(&Names->ByOriginal, Key);
    if (Number)
        return Names->List.Items[Number - 1].Data;
    SetUnreservedName(&Names->Scratch, Original, Reserved);
    NumberCName(Names, Scope);
    return RememberCName(Names, Key, Scope);
}

const char *CNameOfClass(import_names *Names, const char *Class) {
    return UniqueCName(Names, NameScope_Classes, Class, "Null None");
}

const char *CNameOfEntry(import_names *Names, const char *Enum, const char *Entry) {
    return UniqueCName(Names, HashText(NameScope_Entries, TextOf(Enum)), Entry, "");
}

static u64 KeyOfFieldName(u64 Scope, const import_value *Field) {
    return HashText(Scope + (Field->IsBuiltIn ? 1 : 0), TextOf(Field->Name));
}

static const char *FieldNameInScope(import_names *Names, u64 Scope, const import_value *Field) {
    u64 Key = KeyOfFieldName(Scope, Field);
    u32 Number = GetMapped(&Names->ByOriginal, Key);
    if (Number)
        return Names->List.Items[Number - 1].Data;
    SetUnreservedName(&Names->Scratch, Field->Name,
                      "ID Type MainType Pos Dim " CONFLICT_COLUMN " " PICTURE_COLUMN " " LAYER_COLUMN);
    return RememberCName(Names, Key, Scope);
}

const char *CNameOfField(import_names *Names, const char *Owner, const import_value *Field) {
    return FieldNameInScope(Names, HashText(NameScope_Fields, TextOf(Owner)), Field);
}

// The first pass takes every plain name, so that the second can give numbered ones that no field has. The
// third numbers a field that would share a name with a member of a struct beside it.
typedef enum { NamePass_Plain, NamePass_Numbers, NamePass_Leaves } name_pass;

// The user's own fields come first, so it is they that keep their names.
static void NumberFieldsOfRow(import_names *Names, u64 Scope, import_values Fields) {
    Names->RowCount++;
    for (u32 Turn = 0; Fields.Count > 1 && Turn < 2 * Fields.Count; Turn++) {
        const import_value *Field = &Fields.Items[Turn % Fields.Count];
        if ((Field->IsBuiltIn != 0) != (Turn >= Fields.Count))
            continue;
        text Name = TextOf(FieldNameInScope(Names, Scope, Field));
        if (SwapMapped(&Names->InThisRow, HashName(Name), Names->RowCount) != Names->RowCount)
            continue;
        SetBuffer(&Names->Scratch, Name);
        NumberCName(Names, Scope);
        RememberCName(Names, KeyOfFieldName(Scope, Field), Scope);
    }
}

// Dots do not count in a name, so Stats.Hp is StatsHp. Path has the name of Field, and Top stands for the
// field that it starts with. Returns false if another field has one of the names.
static b32 ClaimLeaves(import_names *Names, u64 Scope, buffer *Path, const import_value *Field, u32 Top) {
    if (Field->Type.Kind != Import_Struct || Field->Type.IsList || Field->IsNull) {
        u64 Key = KeyOfCName(MixBits(Scope) + NameScope_Leaves, BufferText(Path));
        return AddMapped(&Names->Taken, Key, Top) || GetMapped(&Names->Taken, Key) == Top;
    }
    size_t Size = Path->Size;
    b32 IsFree = true;
    for (u32 Index = 0; IsFree && Index < Field->Items.Count; Index++) {
        Path->Size = Size;
        AppendText(Path, TextOf(CNameOfField(Names, Field->Type.TypeName, &Field->Items.Items[Index])));
        IsFree = ClaimLeaves(Names, Scope, Path, &Field->Items.Items[Index], Top);
    }
    return IsFree;
}

// All the fields of one struct have the same Shared, as those of all objects do.
static void NumberSharedLeaves(import_names *Names, u64 Scope, u64 Shared, const import_value *Field) {
    buffer Path = {0};
    for (;;) {
        text Name = TextOf(FieldNameInScope(Names, Scope, Field));
        SetBuffer(&Path, Name);
        if (ClaimLeaves(Names, Shared, &Path, Field, (u32)HashName(Name) | 1))
            break;
        SetBuffer(&Names->Scratch, Name);
        NumberCName(Names, Scope);
        RememberCName(Names, KeyOfFieldName(Scope, Field), Scope);
    }
    FreeBuffer(&Path);
}

static void NameFields(import_names *Names, const char *Owner, import_values Fields, name_pass Pass);

static void NameValue(import_names *Names, const import_value *Value, name_pass Pass) {
    if (Value->IsNull)
        return;
    if (Value->Type.IsList || Value->Type.Kind == Import_Flags)
        for (u32 Index = 0; Index < Value->Items.Count; Index++)
            NameValue(Names, &Value->Items.Items[Index], Pass);
    else if (Value->Type.Kind == Import_Struct)
        NameFields(Names, Value->Type.TypeName, Value->Items, Pass);
    else if (Value->Type.Kind == Import_Enum && Pass == NamePass_Plain)
        CNameOfEntry(Names, Value->Type.TypeName, Value->Text);
}

static void NameFields(import_names *Names, const char *Owner, import_values Fields, name_pass Pass) {
    u64 Scope = HashText(NameScope_Fields, TextOf(Owner));
    if (Pass == NamePass_Numbers)
        NumberFieldsOfRow(Names, Scope, Fields);
    for (u32 Index = 0; Index < Fields.Count; Index++) {
        if (Pass == NamePass_Plain)
            FieldNameInScope(Names, Scope, &Fields.Items[Index]);
        NameValue(Names, &Fields.Items[Index], Pass);
        if (Pass == NamePass_Leaves)
            NumberSharedLeaves(Names, Scope, Scope, &Fields.Items[Index]);
    }
}

b32 IsNameOfObjectField(const import_names *Names, text CName) {
    return GetMapped(&Names->Taken, KeyOfCName(NameScope_ObjectFields, CName)) != 0;
}

static void NameObjectFields(import_names *Names, const char *Class, import_values Fields, name_pass Pass) {
    NameFields(Names, Class, Fields, Pass);
    for (u32 Index = 0; Pass == NamePass_Leaves && Index < Fields.Count; Index++)
        NumberSharedLeaves(Names, HashText(NameScope_Fields, TextOf(Class)), NameScope_ObjectFields,
                           &Fields.Items[Index]);
    for (u32 Index = 0; Pass == NamePass_Plain && Index < Fields.Count; Index++) {
        text Name = TextOf(CNameOfField(Names, Class, &Fields.Items[Index]));
        AddMapped(&Names->Taken, KeyOfCName(NameScope_ObjectFields, Name), 1);
    }
}

static void NameClass(import_names *Names, const import_class *Class, name_pass Pass) {
    import_values Fields = {Allocate(import_value, Class->FieldCount + 1), Class->FieldCount};
    for (u32 Index = 0; Index < Fields.Count; Index++)
        Fields.Items[Index] = Class->Fields[Index].Default;
    CNameOfClass(Names, Class->Name);
    (Class->Uses & ClassUse_Object ? NameObjectFields : NameFields)(Names, Class->Name, Fields, Pass);
    if (Class->Uses & ClassUse_Level)
        NameFields(Names, LEVEL_OWNER, Fields, Pass);
    if (Class->Uses & ClassUse_Tile)
        NameFields(Names, TILE_OWNER, Fields, Pass);
    Release(Fields.Items);
}

// A hash of all the names in some values.
static u64 HashValueNames(u64 Hash, import_values Values) {
    for (const import_value *Value = Values.Items; Values.Count--; Value++) {
        import_kind Kind = Value->Type.Kind;
        Hash = HashText(Hash + (Value->IsBuiltIn ? 1 : 0), TextOf(Value->Name));
        if (!Value->IsNull && (Value->Type.IsList || Kind == Import_Flags || Kind == Import_Struct))
            Hash = MixBits(HashValueNames(HashText(Hash, TextOf(Value->Type.TypeName)), Value->Items));
        else if (!Value->IsNull && Kind == Import_Enum)
            Hash = HashText(HashText(Hash, TextOf(Value->Type.TypeName)), TextOf(Value->Text));
    }
    return Hash;
}

// Most objects have the same names as an earlier one, and add nothing.
static import_objects ListObjectsWithNewNames(const import_job *Import) {
    import_objects Objects = {0};
    key_map Seen = {0};
    ForEach(const import_level, Level, &Import->Levels)
        ForEach(const import_object, Object, &Level->Objects)
            if (AddMapped(&Seen, HashValueNames(HashText(0, TextOf(Object->Class)), Object->Fields), true))
                PushItem(&Objects, *Object);
    FreeMap(&Seen);
    return Objects;
}

void NameImport(import_names *Names, const import_job *Import) {
    import_objects Objects = ListObjectsWithNewNames(Import);
    ForEach(const import_enum, Enum, &Import->Enums)
        for (u32 Index = 0; Index < Enum->EntryCount; Index++)
            CNameOfEntry(Names, Enum->Name, Enum->Entries[Index].Name);
    for (name_pass Pass = NamePass_Plain; Pass <= NamePass_Leaves; Pass++) {
        ForEach(const import_class, Class, &Import->Classes)
            NameClass(Names, Class, Pass);
        ForEach(const import_level, Level, &Import->Levels)
            NameFields(Names, LEVEL_OWNER, Level->Fields, Pass);
        ForEach(const import_object, Object, &Objects) {
            CNameOfClass(Names, Object->Class);
            NameObjectFields(Names, Object->Class, Object->Fields, Pass);
        }
        ForEach(const import_tileset, Tileset, &Import->Tilesets)
            ForEach(const import_object, Tile, &Tileset->Tiles)
                NameFields(Names, TILE_OWNER, Tile->Fields, Pass);
    }
    FreeItems(&Objects);
}

void FreeImportNames(import_names *Names) {
    FreeMap(&Names->ByOriginal);
    FreeMap(&Names->Taken);
    FreeMap(&Names->InThisRow);
    FreeItems(&Names->List);
    FreeBuffer(&Names->Scratch);
    FreeArena(&Names->Arena);
}
