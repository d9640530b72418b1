#include "support/random_edits.h"

#include "base/hash.h"
#include "level/editing/transfer.h"
#include "level/spatial.h"
#include "meta/tokens.h"

static u32 Below(u64 *Random, u32 Count) {
    return (u32)(NextRandom(Random) % Count);
}

static u64 RandomKey(const level *Level, table_id Table, u64 *Random) {
    const key_set *Rows = &Level->Tables[Table].Rows.Keys;
    if (!Rows->Count)
        return 0;
    return LowestKey(BatchAt(Rows, Below(Random, CountBatches(Rows))));
}

static void AppendRandomString(buffer *Out, size_t MaxSize, u64 *Random) {
    static const char *const Pieces[] = {"\\", "\"", "\n",  "\r",   "//",           " ", "\t", "é",
                                         "第", "😀",  "\\n", "\x01", "\xE2\x80\xA8", "-", "“",  "x}"};
    buffer String = {0};
    for (u32 Left = Below(Random, 6); Left; Left--)
        AppendText(&String, TextOf(Pieces[Below(Random, ArrayCount(Pieces))]));
    AppendQuoted(Out, CutAtCharacter(BufferText(&String), MaxSize));
    FreeBuffer(&String);
}

// Some of the entries, and now and then a bit or a name that the game does not declare.
static void AppendRandomFlags(buffer *Out, const enum_definition *Enum, u64 *Random) {
    static const char *const Starts[] = {"32", "Unheard", "0", "0", "0", "0", "0", "0"};
    AppendText(Out, TextOf(Starts[Below(Random, ArrayCount(Starts))]));
    for (u32 Index = 0; Index < Enum->EntryCount; Index++)
        if (!Below(Random, 3))
            AppendFormat(Out, "|%s", Enum->Entries[Index].Name);
}

static void AppendRandomBits(buffer *Out, const level *Level, value_type Type, u64 *Random) {
    u8 *Item = Allocate(u8, Type.ItemSize + sizeof(u64));
    for (u32 At = 0; At < Type.ItemSize; At += sizeof(u64))
        StoreBits(Item + At, 8, NextRandom(Random) >> (Below(Random, 2) ? 0 : 56));
    if (Type.Kind == Kind_Enum)
        StoreBits(Item, Type.ItemSize, Type.Enum->Entries[Below(Random, Type.Enum->EntryCount)].Value);
    if (Type.Kind == Kind_Reference)
        StoreBits(Item, Type.ItemSize, RandomKey(Level, Type.Target, Random));
    AppendValue(Out, &Level->Pool, &Type, Item, Enums_AsNames);
    Release(Item);
}

static void AppendRandomValue(buffer *Out, const level *Level, const value_type *Type, u64 *Random);

static void AppendRandomStruct(buffer *Out, const level *Level, const struct_layout *Struct, u64 *Random) {
    AppendText(Out, Literal("{ "));
    ForEachMember(Member, Struct) {
        if (Below(Random, 2))
            continue;
        AppendFormat(Out, "%.*s: ", Spread(Member->Name));
        AppendRandomValue(Out, Level, &Member->Type, Random);
    }
    AppendByte(Out, '}');
}

static void AppendRandomValue(buffer *Out, const level *Level, const value_type *Type, u64 *Random) {
    u32 Most = Type->Shape == Shape_List ? 3 : Type->Length;
    for (u32 Left = IsListLike(Type) ? Below(Random, Most + 1) : Most; Left; Left--) {
        if (Type->Kind == Kind_Struct)
            AppendRandomStruct(Out, Level, Type->Struct, Random);
        else if (IsTextKind(Type->Kind))
            AppendRandomString(Out, Type->Kind == Kind_Chars ? Type->ItemSize - 1 : SIZE_MAX, Random);
        else if (Type->Kind == Kind_Flags)
            AppendRandomFlags(Out, Type->Enum, Random);
        else
            AppendRandomBits(Out, Level, ItemTypeOf(Type), Random);
        AppendByte(Out, ' ');
    }
}

static b32 SetAtRandom(level_writer *Writer, table_id Table, u64 *Random) {
    const struct_layout *Layout = Writer->Level->Tables[Table].Layout;
    if (!Layout->MemberCount)
        return true;
    const member *Member = &Layout->Members[Below(Random, Layout->MemberCount)];
    buffer Value = {0};
    AppendRandomValue(&Value, Writer->Level, &Member->Type, Random);
    b32 Ok = !IsSaved(Member) ||
             SetValue(Writer, Table, RandomKey(Writer->Level, Table, Random), Member, BufferText(&Value));
    FreeBuffer(&Value);
    return Ok;
}

static b32 ArrangeAtRandom(level_writer *Writer, cell Cell, u64 *Random) {
    row_set Set = {0};
    cell_range Bounds;
    for (u32 Index = 0; Index < 3 * Writer->Level->TableCount; Index++) {
        table_id Table = Index % Writer->Level->TableCount;
        if (LayoutOf(Writer->Level, Table)->KeyKind != KeyKind_Single)
            AddKey(WritableKeysIn(&Set, Table), RandomKey(Writer->Level, Table, Random));
    }
    landing Landing = {0};
    level *Copy = ExtractRows(Writer->Level, &Set);
    u32 Kind = MeasureRowSet(Writer->Level, &Set, &Bounds) ? Below(Random, 4) : 0;
    b32 Ok = Kind == 3 ? DeleteRows(Writer, &Set) : true;
    if (Kind < 2)
        Ok = PasteRows(Writer, Copy, ShiftBy(CellCenter(Cell)), &Landing);
    if (Kind == 2)
        Ok = MoveRows(Writer, &Set, NULL, TurnWithin(Bounds), &Landing);
    FreeLanding(&Landing);
    FreeLevel(Copy);
    FreeRowSet(&Set);
    return Ok;
}

static text RandomTypeName(const level *Level, table_id Table, u64 *Random) {
    const enum_definition *Types = Level->Tables[Table].Layout->Type->Type.Enum;
    return Below(Random, 12) ? TextOf(Types->Entries[Below(Random, Types->EntryCount)].Name)
                             : Literal("Unheard");
}

// Adds a row to one of the tables that are not built in, or sets a member there.
static b32 EditAddedTable(level_writer *Writer, table_id Table, cell Cell, u64 *Random) {
    key_kind KeyKind = LayoutOf(Writer->Level, Table)->KeyKind;
    if (KeyKind == KeyKind_Single || Below(Random, 3))
        return SetAtRandom(Writer, Table, Random);
    return KeyKind == KeyKind_ID ? AddBlankRow(Writer, Table) != 0
                                 : RecordRow(Writer, Edit_AddRow, Table, KeyOfCell(Cell));
}

// No level uses the tables of worlds, which lie between those for art and the layers' cells.
static table_id RandomArtTable(const level *Level, u64 *Random) {
    table_id First = Level->Schema->FirstArtTable;
    table_id Table = First + Below(Random, Level->TableCount - First - World_TableCount);
    return IsArtTable(Level->Schema, Table) ? Table : Table + World_TableCount;
}

void EditAtRandom(level_writer *Writer, u64 *Random) {
    cell Cell = {(s32)Below(Random, 9) - 4, (s32)Below(Random, 140) - 70};
    u32 Kind = Below(Random, 10);
    b32 Ok = true;
    u32 FirstArt = Writer->Level->Schema->FirstArtTable, OwnCount = FirstArt - BUILT_IN_TABLE_COUNT;
    if (!Below(Random, 10)) // The tables for art are many, and would crowd out the game's.
        Ok = EditAddedTable(Writer, RandomArtTable(Writer->Level, Random), Cell, Random);
    else if (OwnCount && Below(Random, 2))
        Ok = EditAddedTable(Writer, BUILT_IN_TABLE_COUNT + Below(Random, OwnCount), Cell, Random);
    else if (Kind < 2 && HasChunks(Writer->Level->Schema))
        Ok = PaintChunk(Writer, Cell, RandomTypeName(Writer->Level, Table_Chunks, Random));
    else if (Kind < 4)
        Ok = CreateEntity(Writer, RandomTypeName(Writer->Level, Table_Entities, Random),
                          (v2){(r32)Cell.X / 3, (r32)Cell.Y}) != 0;
    else if (Kind < 9)
        Ok = SetAtRandom(Writer, Kind < 7 ? Table_Entities : (Kind - 7) * Table_Settings, Random);
    else
        Ok = ArrangeAtRandom(Writer, Cell, Random);
    if (!Ok)
        RevertOpenStep(Writer->History, Writer->Level);
    CloseStep(Writer->History, Literal("Random"));
}

level *NewRandomLevel(const schema *Schema, u64 Seed, u32 EditCount) {
    history History = {0};
    level_writer Writer = {.Level = NewLevel(Schema), .History = &History, .Random = ~Seed};
    level *Level = Writer.Level;
    BuildEntityIndex(Level);
    for (; EditCount; EditCount--)
        EditAtRandom(&Writer, &Seed);
    FreeWriter(&Writer);
    FreeHistory(&History);
    return Level;
}
