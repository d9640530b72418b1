// Spells an import's values as a text level does. The level's own parser then decides whether they fit.
#include "import/fitting/fitter.h"

#include "base/color.h"
#include "base/turning.h"
#include "meta/tokens.h"
#include "meta/world_rows.h"

point LengthInGameUnits(const fitter *Fit, point Pixels) {
    const game_units *Units = &LayoutOf(Fit->Level, Table_Entities)->Units;
    r64 Cell = Fit->LevelIndex == UINT32_MAX ? Fit->Import->CellPixels : FrameOf(Fit->Level)->CellPixels;
    Cell = Maximum(Cell, 1);
    return (point){Pixels.X * Units->CellSize[0] / Cell, Pixels.Y * Units->CellSize[1] / Cell};
}

// The pixel (0, 0) is half a cell before the middle of the cell (0, 0).
point PlaceInGameUnits(const fitter *Fit, point Pixels) {
    const game_units *Units = &LayoutOf(Fit->Level, Table_Entities)->Units;
    point Length = LengthInGameUnits(Fit, Pixels);
    r64 Shift = 0.5 + Units->Origin;
    return (point){Length.X - Shift * Units->CellSize[0], Length.Y - Shift * Units->CellSize[1]};
}

// It rounds away what the change of units has added.
void AppendGamePoint(buffer *Out, point Point) {
    AppendDouble(Out, round(Point.X * 1e7) / 1e7 + 0.0);
    AppendByte(Out, ' ');
    AppendDouble(Out, round(Point.Y * 1e7) / 1e7 + 0.0);
}

static point TurnWithObject(const import_object *Object, point Offset) {
    for (u32 Index = 0; Index < Object->Fields.Count; Index++) {
        const import_value *Field = &Object->Fields.Items[Index];
        if (Field->IsBuiltIn && Field->Type.Kind == Import_Angle && !Field->IsNull)
            return TurnByDegrees(Offset, Field->Real);
    }
    return Offset;
}

// A game's offsets count from the entity's Pos, which need not be its middle.
static void SpellPoint(fitter *Fit, const member *Member, const import_value *Value) {
    const import_object *Object = Fit->Row.Object;
    b32 IsOffset = Value->Type.Kind == Import_Offset;
    b32 WantsOffset =
        Member && IsPointMember(Member) ? (Member->Definition->Flags & Member_IsOffset) != 0 : IsOffset;
    point At = Value->Point;
    if (IsOffset && Object) {
        At = WantsOffset ? At : TurnWithObject(Object, At);
        At = (point){At.X + Object->Middle.X, At.Y + Object->Middle.Y};
    }
    At = IsOffset && !Object ? LengthInGameUnits(Fit, At) : PlaceInGameUnits(Fit, At);
    if (WantsOffset && Object)
        At = (point){At.X - Fit->Row.Pos.X, At.Y - Fit->Row.Pos.Y};
    AppendGamePoint(&Fit->Text, At);
    for (u32 Axis = 2; Member && Axis < AxisCount(&Member->Type); Axis++)
        AppendText(&Fit->Text, Literal(" 0"));
}

// A name that the enum lacks becomes an unknown value if there is room for one. Text does not, as its C name
// would lose some of it. The result is empty if the value does not fit.
static text ChooseEntrySpelling(fitter *Fit, const member *Member, const import_value *Value) {
    b32 IsText = Value->Type.Kind == Import_Text;
    const char *CName = IsText ? "" : CNameOfEntry(&Fit->Names, Value->Type.TypeName, Value->Text);
    const enum_entry *Entry = FindEntryForName(Member->Type.Enum, CName, Value->Text);
    if (Entry || IsText || Fit->Level->Pool.Unknown.Count == MAX_UNKNOWN_ENTRIES)
        return TextOf(Entry ? Entry->Name : "");
    value_type Item = ItemTypeOf(&Member->Type);
    if (!ParseToScratch(&Fit->Level->Parser, &Item, TextOf(CName)))
        return Literal("");
    NoteUnknown(Fit, Unknown_Entries, TextOf(CName));
    return TextOf(CName);
}

static b32 SpellEntry(fitter *Fit, const member *Member, const import_value *Value) {
    if (!Member) {
        AppendText(&Fit->Text, TextOf(CNameOfEntry(&Fit->Names, Value->Type.TypeName, Value->Text)));
        return true;
    }
    u64 Key = HashText(HashText((uintptr_t)Member + Value->Type.Kind, TextOf(Value->Type.TypeName)),
                       TextOf(Value->Text));
    if (AddMapped(&Fit->SpellingByEntry, Key, Fit->Spellings.Count + 1))
        PushItem(&Fit->Spellings, ChooseEntrySpelling(Fit, Member, Value));
    text Spelling = Fit->Spellings.Items[GetMapped(&Fit->SpellingByEntry, Key) - 1];
    AppendText(&Fit->Text, Spelling);
    return Spelling.Size > 0;
}

static b32 SpellFlags(fitter *Fit, const member *Member, import_values Entries) {
    b32 Fits = true;
    size_t Start = Fit->Text.Size;
    for (u32 Index = 0; Fits && Index < Entries.Count; Index++) {
        if (Entries.Items[Index].IsNull)
            continue;
        AppendText(&Fit->Text, TextOf(Fit->Text.Size > Start ? "|" : ""));
        Fits = SpellEntry(Fit, Member, &Entries.Items[Index]);
    }
    AppendText(&Fit->Text, TextOf(Fit->Text.Size > Start ? "" : "0"));
    return Fits;
}

// A tile belongs to no level, so its reference cannot be a link.
static b32 SpellTarget(fitter *Fit, const member *Member, const import_value *Value) {
    const import_job *Import = Fit->Import;
    b32 IsLink = Value->Type.Kind == Import_Link;
    u32 Index = IsLink ? Value->Target.Level : Fit->LevelIndex,
        ID = FittedID(Fit, Index, Value->Target.Object);
    value_kind Kind = Member ? Member->Type.Kind : IsLink ? Kind_LevelLink : Kind_Reference;
    if (Kind == Kind_LevelLink) {
        b32 IsKnown = Index < Import->Levels.Count;
        AppendUnsigned(&Fit->Text, IsKnown && (IsLink || ID) ? Fit->LevelIDs[Index] : 0);
        AppendByte(&Fit->Text, ' ');
        AppendUnsigned(&Fit->Text, ID);
        return !Member || IsKnown;
    }
    AppendUnsigned(&Fit->Text, ID);
    return !Member ||
           (Index == Fit->LevelIndex && (IsNumberKind(Kind) || Member->Type.Target == Table_Entities));
}

static void SpellFile(fitter *Fit, const member *Member, const import_value *Value) {
    b32 IsDataPath = Member && Member->Definition->FileTypes,
        IsPath = Value->Text[0] && !strstr(Value->Text, "://");
    const char *Name = Value->Text;
    if (IsPath)
        Name = Fit->Namer->NameFile(Fit->Namer, Fit->Level, ResolveSourcePath(Value->From, Name), IsDataPath);
    AppendQuoted(&Fit->Text, TextOf(Name ? Name : Value->Text));
}

// Tiled's way to link to a map is to name its file. One that is imported later gets the ID of its name.
static b32 SpellFileAsLevel(fitter *Fit, value_kind Kind, const import_value *Value) {
    text Name = FileNameOf(TextOf(ResolveSourcePath(Value->From, Value->Text)));
    u32 Number = FindLevelOfFile(Fit->Import, Value);
    b32 IsMap = EndsWithAnyCase(Name, Literal(".tmx")) || EndsWithAnyCase(Name, Literal(".tmj"));
    AppendUnsigned(&Fit->Text, Number ? Fit->LevelIDs[Number - 1] : FirstIDOfName(WithoutExtension(Name)));
    AppendText(&Fit->Text, TextOf(Kind == Kind_LevelLink ? " 0" : ""));
    return Number || IsMap;
}

b32 SpellStructMembers(fitter *Fit, const field_scope *Scope, import_values Fields) {
    b32 Fits = true;
    for (const import_value *Field = Fields.Items; Fits && Fields.Count--; Field++) {
        if (Field->IsNull)
            continue;
        const field_binding *Binding = BindField(Fit, Scope, Field);
        const member *Member = Binding->Member;
        if (IsSpreadStruct(Field, Member)) {
            field_scope Inner = ScopeOfStruct(Scope->Layout, Binding, Field);
            Fits = SpellStructMembers(Fit, &Inner, Field->Items);
            continue;
        }
        if (Scope->Layout && !Member)
            NoteUnknown(Fit, Unknown_Members, Binding->Name);
        AppendFormat(&Fit->Text, " %.*s: ", Spread(Member ? Member->Name : Binding->Name));
        Fits = SpellImportedValue(Fit, Member, Field);
    }
    return Fits;
}

static b32 SpellStructItem(fitter *Fit, const member *Member, const import_value *Value) {
    const struct_layout *Layout = Member ? Member->Type.Struct : NULL;
    const char *Class = Value->Type.TypeName;
    field_scope Scope = {Layout, Class, .Key = HashText(MixBits((uintptr_t)Layout + 1), TextOf(Class))};
    AppendByte(&Fit->Text, '{');
    b32 Fits = SpellStructMembers(Fit, &Scope, Value->Items);
    AppendText(&Fit->Text, Literal(" }"));
    return Fits;
}

// The kind of member that suits a value best.
static value_kind BestKindFor(import_kind Kind) {
    static const value_kind Kinds[] = {
        [Import_Integer] = Kind_Signed,      [Import_Real] = Kind_Real,      [Import_Bool] = Kind_Bool,
        [Import_Text] = Kind_String,         [Import_Color] = Kind_Color,    [Import_File] = Kind_String,
        [Import_Enum] = Kind_Enum,           [Import_Flags] = Kind_Flags,    [Import_Point] = Kind_Vector,
        [Import_Offset] = Kind_Vector,       [Import_Angle] = Kind_Real,     [Import_Tile] = Kind_Tile,
        [Import_Reference] = Kind_Reference, [Import_Link] = Kind_LevelLink, [Import_Struct] = Kind_Struct};
    return Kinds[Kind];
}

// For an item of a list that has no value, as the others must keep their places.
static void SpellBlankItem(fitter *Fit, const member *Member, import_kind Kind) {
    static const char *const Blanks[Kind_Other + 1] = {
        [Kind_String] = "\"\"", [Kind_Color] = "#00000000", [Kind_Enum] = "None",
        [Kind_Vector] = "0 0",  [Kind_LevelLink] = "0 0",   [Kind_Struct] = "{ }"};
    if (!Member) {
        AppendText(&Fit->Text, TextOf(Blanks[BestKindFor(Kind)] ? Blanks[BestKindFor(Kind)] : "0"));
        return;
    }
    value_type Item = ItemTypeOf(&Member->Type);
    u8 *Blank = ReserveValue(&Fit->Word, &Item);
    ClearValue(&Item, Blank);
    AppendValue(&Fit->Text, &Fit->Level->Pool, &Item, Blank, Enums_AsNames);
}

// As unknown data, the word shows that it is a bool.
static b32 SpellBool(fitter *Fit, b32 IsTrue) {
    AppendText(&Fit->Text, TextOf(IsTrue ? "true" : "false"));
    return true;
}

static b32 SpellInteger(fitter *Fit, const member *Member, value_kind Kind, s64 Number) {
    AppendSigned(&Fit->Text, Number);
    if (Member && Kind == Kind_Enum)
        return Number >= 0 && Number <= UINT32_MAX && FindEntryByValue(Member->Type.Enum, (u32)Number);
    if (Member && Kind == Kind_Real && Member->Type.ItemSize == sizeof(r32))
        return (r64)(r32)Number == (r64)Number;
    return IsNumberKind(Kind) || Kind == Kind_Bool || Kind == Kind_Flags || Kind == Kind_Other;
}

// Old maps have nothing but text, so that may stand for a number, a colour or an entry.
static b32 SpellText(fitter *Fit, const member *Member, value_kind Kind, const import_value *Value) {
    if (Kind == Kind_Enum || Kind == Kind_Flags)
        return SpellEntry(Fit, Member, Value);
    AppendQuoted(&Fit->Text, TextOf(Value->Text));
    return IsTextKind(Kind) || IsNumberKind(Kind) || Kind == Kind_Bool || Kind == Kind_Color ||
           Kind == Kind_LevelRef;
}

static b32 SpellItemAsKind(fitter *Fit, const member *Member, value_kind Kind, const import_value *Value) {
    b32 IsRadians = Member && Member->Definition->Flags & Member_IsRadians;
    switch (Value->Type.Kind) {
    case Import_Integer: return SpellInteger(Fit, Member, Kind, Value->Integer);
    case Import_Bool:
        return Member ? SpellInteger(Fit, Member, Kind, Value->Integer) : SpellBool(Fit, Value->Integer != 0);
    case Import_Real: AppendDouble(&Fit->Text, Value->Real); return IsNumberKind(Kind);
    case Import_Angle:
        AppendDouble(&Fit->Text, IsRadians ? Value->Real / 360 * FULL_TURN_IN_RADIANS : Value->Real);
        return IsNumberKind(Kind);
    case Import_Text: return SpellText(Fit, Member, Kind, Value);
    case Import_Color: AppendHexColor(&Fit->Text, Value->Color); return Kind == Kind_Color;
    case Import_File:
        if (Kind == Kind_LevelLink || Kind == Kind_LevelRef)
            return SpellFileAsLevel(Fit, Kind, Value);
        SpellFile(Fit, Member, Value);
        return IsTextKind(Kind);
    case Import_Enum: return (Kind == Kind_Enum || Kind == Kind_Flags) && SpellEntry(Fit, Member, Value);
    case Import_Flags: return Kind == Kind_Flags && SpellFlags(Fit, Member, Value->Items);
    case Import_Point:
    case Import_Offset: SpellPoint(Fit, Member, Value); return Kind == Kind_Vector;
    case Import_Reference:
    case Import_Link:
        return (Kind == Kind_Reference || Kind == Kind_LevelLink || IsIntegerKind(Kind)) &&
               SpellTarget(Fit, Member, Value);
    case Import_Tile: AppendTile(&Fit->Text, Value->Tile); return Kind == Kind_Tile;
    case Import_Struct: return Kind == Kind_Struct && SpellStructItem(Fit, Member, Value);
    }
    return false;
}

// A string holds any value, as its text. It has entries as the file spells them.
static b32 SpellAsString(fitter *Fit, const import_value *Value) {
    import_kind Kind = Value->Type.Kind;
    size_t Start = Fit->Text.Size;
    if (Value->Type.IsList || (Kind != Import_Enum && Kind != Import_Flags))
        SpellImportedValue(Fit, NULL, Value);
    else if (Kind == Import_Enum)
        AppendText(&Fit->Text, TextOf(Value->Text));
    else
        for (u32 Index = 0; Index < Value->Items.Count; Index++)
            AppendFormat(&Fit->Text, "%s%s", Index ? "," : "", Value->Items.Items[Index].Text);
    SetBuffer(&Fit->Word, TextFrom(BufferText(&Fit->Text), Start));
    Fit->Text.Size = Start;
    AppendQuoted(&Fit->Text, BufferText(&Fit->Word));
    Fit->Word.Size = 0;
    return true;
}

static b32 SpellItem(fitter *Fit, const member *Member, const import_value *Value) {
    value_kind Best = BestKindFor(Value->Type.Kind), Kind = Member ? Member->Type.Kind : Best;
    if (Value->IsNull) {
        SpellBlankItem(Fit, Member, Value->Type.Kind);
        return true;
    }
    if (Member && IsTextKind(Kind) && (Best != Kind_String || Value->Type.IsList))
        return SpellAsString(Fit, Value);
    if (Value->Type.IsList) { // No member is a list of lists, but one may be a list of structs with lists.
        AppendText(&Fit->Text, Literal("{ Items: "));
        SpellImportedValue(Fit, NULL, Value);
        AppendText(&Fit->Text, Literal(" }"));
        return !Member || Kind == Kind_Struct;
    }
    return SpellItemAsKind(Fit, Member, Kind, Value);
}

static b32 IsListOfEntries(const import_value *Value) {
    for (u32 Index = 0; Value->Type.IsList && Index < Value->Items.Count; Index++)
        if (Value->Items.Items[Index].Type.Kind != Import_Enum || Value->Items.Items[Index].Type.IsList)
            return false;
    return Value->Type.IsList;
}

b32 SpellImportedValue(fitter *Fit, const member *Member, const import_value *Value) {
    if (Member && IsOneOfKind(&Member->Type, Kind_Flags) && IsListOfEntries(Value))
        return SpellFlags(Fit, Member, Value->Items);
    b32 IsSetOfEntries = Value->Type.Kind == Import_Flags && Member && Member->Type.Kind == Kind_Enum;
    b32 IsOneString = Member && Member->Type.Shape == Shape_One && IsTextKind(Member->Type.Kind);
    if ((!Value->Type.IsList && !IsSetOfEntries) || IsOneString)
        return SpellItem(Fit, Member, Value);
    b32 Fits = !Member || Member->Type.Shape != Shape_One || Value->Items.Count == 1;
    b32 IsOfReferences = Member ? Member->Type.Kind == Kind_Reference : Value->Type.Kind == Import_Reference;
    size_t Start = Fit->Text.Size;
    for (u32 Index = 0; Fits && Index < Value->Items.Count; Index++) {
        const import_value *Item = &Value->Items.Items[Index];
        if (Item->IsNull && IsOfReferences) { // In a list, 0 would be a reference to a missing entity.
            WarnAt(Value->From, "an empty item in a list of references is left out");
            continue;
        }
        AppendText(&Fit->Text, TextOf(Fit->Text.Size > Start ? " " : ""));
        Fits = SpellItem(Fit, Member, Item);
    }
    return Fits;
}
