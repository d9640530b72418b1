#include "meta/layout.h"

const member *FindMember(const struct_layout *Layout, text Name) {
    ForEachMember(Member, Layout)
        if (TextsMatch(Member->Name, Name))
            return Member;
    ForEachMember(Member, Layout)
        if (NamesMatch(Member->Name, Name) || NamesMatch(Member->TableName, Name) ||
            NamesMatch(Member->Alias, Name) || NamesMatch(TextOf(Member->Definition->FormerName), Name))
            return Member;
    return NULL;
}

const member *FindAddressed(const struct_layout *Layout, text Address) {
    const member *Member = FindMember(Layout, Address);
    if (Member)
        return IsSaved(Member) ? Member : NULL;
    Member = IsUnsavedAddress(Address) ? FindMember(Layout, TextFrom(Address, strlen(UNSAVED_PREFIX))) : NULL;
    return Member && !IsSaved(Member) ? Member : NULL;
}

const member_group *FindGroup(const struct_layout *Layout, text Name) {
    for (u32 Index = 0; Index < Layout->GroupCount; Index++)
        if (TextsMatch(Layout->Groups[Index].Name, Name))
            return &Layout->Groups[Index];
    return NULL;
}

u32 MainTypeOfRow(const struct_layout *Layout, const u8 *Row) {
    const member *Member = Layout->MainType ? Layout->MainType : Layout->Type;
    return (u32)LoadBits(Row + Member->Offset, Member->Type.ItemSize);
}

void SetRowType(const struct_layout *Layout, u8 *Row, u32 Type) {
    StoreBits(Row + Layout->Type->Offset, Layout->Type->Type.ItemSize, Type);
    if (Layout->MainType)
        StoreBits(Row + Layout->MainType->Offset, Layout->MainType->Type.ItemSize, Type);
}

b32 IsKnownType(const struct_layout *Layout, const u8 *Row) {
    return FindEntryByValue(Layout->Type->Type.Enum, TypeOfRow(Layout, Row)) != NULL;
}

b32 IsAmongTypes(const struct_layout *Layout, const char *List, const u8 *Row) {
    text Names = TextOf(List);
    if (!Names.Size || !Layout->Type)
        return true;
    const enum_entry *Type = FindEntryByValue(Layout->Type->Type.Enum, TypeOfRow(Layout, Row));
    text Own = TextOf(Type ? Type->Name : "");
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names))
        if (NamesMatch(Name, Own))
            return true;
    return false;
}

b32 IsDottedName(text Name) {
    for (size_t Dot = FindByte(Name, '.'); Dot < Name.Size; Dot = FindByte(Name, '.'))
        if (!IsIdentifier(TakeUntil(&Name, '.')))
            return false;
    return IsIdentifier(Name);
}

static text RenameTextTable(const struct_layout *Layout, text Name, arena *Arena) {
    text Rest = TextFrom(Name, Layout->CellKind->TablePrefix.Size);
    return Name.Size ? TextOf(PushFormat(Arena, "%s%s", Layout->TablePrefix.Data, Rest.Data)) : Name;
}

struct_layout LayoutForLayer(const struct_layout *Kind, u32 LayerID, arena *Arena) {
    struct_layout Layout = *Kind;
    Layout.CellKind = Kind;
    Layout.LayerID = LayerID;
    Layout.Name = PushFormat(Arena, "%s%u", Kind->Name, LayerID);
    Layout.TableName = TextOf(PushFormat(Arena, "%s%u", Kind->TableName.Data, LayerID));
    Layout.TablePrefix = TextOf(PushFormat(Arena, "%s_", Layout.TableName.Data));
    Layout.Members = PushArray(Arena, member, Kind->MemberCount + 1);
    for (u32 Index = 0; Index < Kind->MemberCount; Index++) {
        member *Member = memcpy(&Layout.Members[Index], &Kind->Members[Index], sizeof(member));
        Member->TableName = RenameTextTable(&Layout, Member->TableName, Arena);
        Member->FormerTableName = RenameTextTable(&Layout, Member->FormerTableName, Arena);
    }
    const member **const Roles[] = {&Layout.Keys[0], &Layout.Keys[1], &Layout.Type, &Layout.Value,
                                    &Layout.Core[0]};
    for (u32 Index = 0; Index < ArrayCount(Roles); Index++)
        if (*Roles[Index])
            *Roles[Index] = Layout.Members + (*Roles[Index] - Kind->Members);
    return Layout;
}
