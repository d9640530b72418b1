// Finds the game's members and enum entries for the names of an import.
#include "import/fitting/fitter.h"

const enum_entry *FindImportedEntry(const enum_definition *Enum, text CName) {
    const enum_entry *Found = FindEntryByName(Enum, CName);
    size_t Shared =
        Enum->EntryCount ? (size_t)(ShortEntryName(Enum, Enum->Entries) - Enum->Entries->Name) : 0;
    for (u32 Index = 0; !Found && Index < Enum->EntryCount; Index++) {
        text Name = TextOf(Enum->Entries[Index].Name);
        if (NamesMatch(Name, CName) || NamesMatch(TextFrom(Name, Shared), CName))
            Found = &Enum->Entries[Index];
    }
    return Found;
}

const enum_entry *FindEntryForName(const enum_definition *Enum, const char *CName, const char *Name) {
    buffer Plain = {0};
    AppendCName(&Plain, TextOf(Name));
    const enum_entry *Entry = FindImportedEntry(Enum, TextOf(CName));
    Entry = Entry ? Entry : FindImportedEntry(Enum, BufferText(&Plain));
    FreeBuffer(&Plain);
    return Entry ? Entry : FindImportedEntry(Enum, TextOf(Name)); // An integer type has numbers as its names.
}

static u64 ExtendMemberKey(u64 Key, text Name) {
    for (size_t At = 0; At < Name.Size; At++)
        if (Name.Data[At] != '_' && Name.Data[At] != '.')
            Key = MixBits(Key + (u8)ToLower(Name.Data[At]));
    return Key;
}

static b32 TakesFields(const member *Member) {
    return Member->Role == Role_Optional && IsSaved(Member);
}

// Puts the layout's members into MemberByName, once: LayoutKey itself is in that map from then on.
static void IndexMembers(fitter *Fit, const struct_layout *Layout, u64 LayoutKey) {
    if (!AddMapped(&Fit->MemberByName, LayoutKey, UINT32_MAX))
        return;
    for (b32 IsFormer = false; IsFormer <= true; IsFormer++) {
        ForEachMember(Member, Layout) {
            text Name = IsFormer ? TextOf(Member->Definition->FormerName) : Member->Name;
            if (TakesFields(Member) && Name.Size)
                AddMapped(&Fit->MemberByName, ExtendMemberKey(LayoutKey, Name),
                          (u32)(Member - Layout->Members) + 1);
        }
    }
}

static const member *FindMemberNamed(fitter *Fit, const struct_layout *Layout, text Prefix, text Name) {
    u64 LayoutKey = MixBits((uintptr_t)Layout->Members);
    IndexMembers(Fit, Layout, LayoutKey);
    u32 Number = GetMapped(&Fit->MemberByName, ExtendMemberKey(ExtendMemberKey(LayoutKey, Prefix), Name));
    return Number && Number <= Layout->MemberCount ? &Layout->Members[Number - 1] : NULL;
}

static b32 AppliesToRow(const fitter *Fit, const struct_layout *Layout, const member *Member) {
    return IsAmongTypes(Layout, Member->Definition->AppliesTo, Fit->Row.Bytes);
}

static const member *FindAngleMember(const fitter *Fit, const struct_layout *Layout) {
    ForEachMember(Member, Layout)
        if (IsAngleMember(Member) && TakesFields(Member) && AppliesToRow(Fit, Layout, Member))
            return Member;
    return NULL;
}

// MaxHealth is not for the field Health of a class Max, if another field has that name. Nor is Max.Health,
// if a field is called Max and the game has a Health too.
static const member *FindMemberOfClass(fitter *Fit, const struct_layout *Layout, text Name, b32 HasPlain) {
    text Class = TextOf(CNameOfClass(&Fit->Names, Fit->Row.Object->Class));
    const member *Member = FindMemberNamed(Fit, Layout, Class, Name);
    if (!Member || !AppliesToRow(Fit, Layout, Member) || IsNameOfObjectField(&Fit->Names, Member->Name))
        return NULL;
    text Struct = TextBefore(Member->Name, FindByte(Member->Name, '.'));
    return HasPlain && IsNameOfObjectField(&Fit->Names, Struct) ? NULL : Member;
}

static const member *FindEntityMember(fitter *Fit, const struct_layout *Layout, text Name, b32 IsAngle) {
    const member *Plain = FindMemberNamed(Fit, Layout, Literal(""), Name),
                 *OfClass = FindMemberOfClass(Fit, Layout, Name, Plain != NULL);
    if (!OfClass && StartsWith(Name, Literal(CUSTOM_PREFIX)))
        OfClass = FindMemberOfClass(Fit, Layout, TextFrom(Name, strlen(CUSTOM_PREFIX)), Plain != NULL);
    if (OfClass && (OfClass->Definition->AppliesTo || !Plain || !AppliesToRow(Fit, Layout, Plain)))
        return OfClass;
    const member *Angle = IsAngle && !(Plain && IsAngleMember(Plain)) ? FindAngleMember(Fit, Layout) : NULL;
    return Angle ? Angle : Plain;
}

field_binding *BindField(fitter *Fit, const field_scope *Scope, const import_value *Field) {
    u64 Key = HashText(Scope->Key + (Field->IsBuiltIn ? 1 : 0), TextOf(Field->Name));
    u32 Number = GetMapped(&Fit->BindingByKey, Key);
    if (Number)
        return Fit->Bindings.Items[Number - 1];
    const char *CName = CNameOfField(&Fit->Names, Scope->Owner, Field);
    field_binding *Binding = PushArray(&Fit->Arena, field_binding, 1);
    Binding->Key = Key;
    Binding->Name =
        TextOf(Scope->Prefix.Size ? PushFormat(&Fit->Arena, "%s.%s", Scope->Prefix.Data, CName) : CName);
    if (Fit->Row.Object && Scope->Layout == LayoutOf(Fit->Level, Table_Entities))
        Binding->Member =
            FindEntityMember(Fit, Scope->Layout, Binding->Name, Field->Type.Kind == Import_Angle);
    else if (Scope->Layout)
        Binding->Member = FindMemberNamed(Fit, Scope->Layout, Literal(""), Binding->Name);
    const struct_layout *TileData = LayoutOf(Fit->Level, ArtTable(Fit->Level->Schema, Art_TileData));
    Binding->IsForTiles = Fit->Row.Object && Scope->Layout == LayoutOf(Fit->Level, Table_Entities) &&
                          !(Binding->Member && AppliesToRow(Fit, Scope->Layout, Binding->Member)) &&
                          FindMemberNamed(Fit, TileData, Literal(""), Binding->Name);
    PushItem(&Fit->Bindings, Binding);
    SetMapped(&Fit->BindingByKey, Key, Fit->Bindings.Count);
    return Binding;
}

void NoteUnknown(fitter *Fit, unknown_kind Kind, text Name) {
    if (AddMapped(&Fit->IsListed, HashName(Name) + Kind, true))
        PushItem(&Fit->Unknown[Kind], PushText(&Fit->Arena, Name));
}
