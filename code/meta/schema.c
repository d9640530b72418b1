#include "meta/schema.h"

static void NoticeArtName(const schema *Schema, text Name) {
    for (u32 Index = 0; Schema->WhenArtIsNamed && Index < RESERVED_TABLE_COUNT; Index++) {
        text Start = Schema->Tables[Schema->FirstArtTable + Index].TableName;
        if (TextsMatchAnyCase(TextBefore(Name, Start.Size), Start))
            Schema->WhenArtIsNamed();
    }
}

// The keys of AddedTables are hashes that start from one of these.
enum { Seed_Table = 1, Seed_Member, Seed_Cells };

// Like NamesMatch, it ignores case and underscores.
static u64 HashNameByte(u64 Hash, char Byte) {
    return Byte == '_' ? Hash : MixBits(Hash << 8 ^ Hash >> 56 ^ (u8)ToLower(Byte));
}

static u64 HashTableName(u64 Seed, text Name) {
    for (size_t At = 0; At < Name.Size; At++)
        Seed = HashNameByte(Seed, Name.Data[At]);
    return Seed;
}

b32 NoteName(schema *Schema, const struct_layout *Scope, text Name) {
    return Name.Size && !AddMapped(&Schema->NotedNames, HashTableName(MixBits((uintptr_t)Scope), Name), true);
}

static u64 HashOfCells(const schema *Schema, const struct_layout *Kind, u32 LayerID) {
    return MixBits((u64)(Kind - Schema->CellKinds) << 40 | (u64)LayerID << 8 | Seed_Cells);
}

void IndexAddedTable(schema *Schema, table_id Table) {
    const struct_layout *Layout = &Schema->Tables[Table];
    SetMapped(&Schema->AddedTables, HashTableName(Seed_Table, Layout->TableName), Table);
    if (Layout->CellKind)
        SetMapped(&Schema->AddedTables, HashOfCells(Schema, Layout->CellKind, Layout->LayerID), Table);
    ForEachMember(Member, Layout) {
        SetMapped(&Schema->AddedTables, HashTableName(Seed_Member, Member->TableName), Table);
        SetMapped(&Schema->AddedTables, HashTableName(Seed_Member, Member->FormerTableName), Table);
    }
}

// An added table is never table 0, so that stands for none.
b32 FindTableOfCells(const schema *Schema, const struct_layout *Kind, u32 LayerID, table_id *Table) {
    table_id Found = Kind ? GetMapped(&Schema->AddedTables, HashOfCells(Schema, Kind, LayerID)) : 0;
    *Table = Found ? Found : Schema->TableCount;
    return Found != 0;
}

static u32 CountOriginalTables(const schema *Schema) {
    return (Schema->Original ? Schema->Original : Schema)->TableCount;
}

static table_id GuessAddedTable(const schema *Schema, u64 Seed, text Name) {
    return Schema->Original ? GetMapped(&Schema->AddedTables, HashTableName(Seed, Name)) : 0;
}

b32 FindTable(const schema *Schema, text Name, table_id *Table) {
    NoticeArtName(Schema, Name);
    for (*Table = 0; *Table < CountOriginalTables(Schema); (*Table)++)
        if (NamesMatch(Schema->Tables[*Table].TableName, Name))
            return true;
    *Table = GuessAddedTable(Schema, Seed_Table, Name);
    return *Table && NamesMatch(Schema->Tables[*Table].TableName, Name);
}

static b32 HasTextTableNamed(const struct_layout *Layout, text Name, const member **Member) {
    *Member = NULL;
    if (Layout->KeyKind != KeyKind_Single && NamesMatch(Layout->TableName, Name))
        return true;
    for (u32 Index = 0; Index < Layout->MemberCount; Index++) {
        *Member = &Layout->Members[Index];
        if (NamesMatch((*Member)->TableName, Name) || NamesMatch((*Member)->FormerTableName, Name))
            return true;
    }
    return false;
}

b32 FindTextTable(const schema *Schema, text Name, table_id *Table, const member **Member) {
    NoticeArtName(Schema, Name);
    for (*Table = 0; *Table < CountOriginalTables(Schema); (*Table)++)
        if (HasTextTableNamed(&Schema->Tables[*Table], Name, Member))
            return true;
    for (u64 Seed = Seed_Table; Seed <= Seed_Member; Seed++) {
        *Table = GuessAddedTable(Schema, Seed, Name);
        if (*Table && HasTextTableNamed(&Schema->Tables[*Table], Name, Member))
            return true;
    }
    return false;
}

static b32 HasPrefixOf(const struct_layout *Layout, text Name) {
    text Prefix = Layout->TablePrefix;
    return Prefix.Size && TextsMatchAnyCase(TextBefore(Name, Prefix.Size), Prefix);
}

// An added table's prefix is its name and an underscore.
b32 FindTableByPrefix(const schema *Schema, text Name, table_id *Table) {
    for (*Table = BUILT_IN_TABLE_COUNT; *Table < CountOriginalTables(Schema); (*Table)++)
        if (HasPrefixOf(&Schema->Tables[*Table], Name))
            return true;
    u64 Hash = Seed_Table;
    for (size_t At = 0; Schema->Original && At < Name.Size; Hash = HashNameByte(Hash, Name.Data[At++])) {
        *Table = Name.Data[At] == '_' ? GetMapped(&Schema->AddedTables, Hash) : 0;
        if (*Table && HasPrefixOf(&Schema->Tables[*Table], Name))
            return true;
    }
    return false;
}

void AddMistake(schema *Schema, const char *Where, const char *Format, ...) {
    buffer Line = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormat(&Line, "%s: ", Where);
    AppendFormatList(&Line, Format, Arguments);
    va_end(Arguments);
    b32 IsNew = true;
    ForEach(const text, Mistake, &Schema->Mistakes)
        IsNew = IsNew && !TextsMatch(*Mistake, BufferText(&Line));
    if (IsNew)
        PushItem(&Schema->Mistakes, PushText(&Schema->Arena, BufferText(&Line)));
    FreeBuffer(&Line);
}

void AppendMistakes(buffer *Out, const schema *Schema) {
    u32 Count = Schema->Mistakes.Count;
    AppendLine(Out, "%u mistake%s in the game's tables:", Count, Plural(Count));
    ForEach(const text, Mistake, &Schema->Mistakes)
        AppendLine(Out, "  %s", Mistake->Data);
}

void FreeSchema(schema *Schema) {
    if (Schema->Tilesets && *Schema->Tilesets)
        (*Schema->Tilesets)->Free(*Schema->Tilesets);
    if (Schema->Worlds && *Schema->Worlds)
        (*Schema->Worlds)->Free(*Schema->Worlds);
    Schema->Tilesets = Schema->Worlds = NULL;
    FreeItems(&Schema->Mistakes);
    FreePool(&Schema->Pool);
    FreeArena(&Schema->Arena);
}
