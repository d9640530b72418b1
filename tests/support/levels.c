#include "support/levels.h"

#include "base/hash.h"
#include "base/number.h"
#include "level/spatial.h"
#include "meta/tokens.h"

static array_of(level *) Levels;
static array_of(schema *) Schemas;
static const schema *Puzzle;

static void FreeTestLevels(void) {
    for (u32 Index = 0; Index < Levels.Count; Index++)
        FreeLevel(Levels.Items[Index]);
    for (u32 Index = 0; Index < Schemas.Count; Index++)
        FreeSchema(Schemas.Items[Index]);
    FreeItems(&Levels);
    FreeItems(&Schemas);
    Puzzle = NULL;
}

const schema *ExtendedSchemaOf(game Game, schema_extensions Extensions) {
    problem Problem;
    AtTestEnd(FreeTestLevels);
    PushItem(&Schemas, PushArray(TestArena(), schema, 1));
    if (!BuildExtendedSchema(*LastItem(&Schemas), &Game, &Extensions, &Problem))
        fail_msg("%s", Problem.Text);
    return *LastItem(&Schemas);
}

const schema *SchemaOf(game Game) {
    return ExtendedSchemaOf(Game, (schema_extensions){0});
}

const schema *PuzzleSchema(void) {
    if (!Puzzle)
        Puzzle = SchemaOf(DescribeGame());
    return Puzzle;
}

opened_level Open(const schema *Schema, text Bytes) {
    diagnostics Diagnostics = {0};
    buffer Messages = {0};
    // An exact copy, so that ASan sees a read past the end.
    char *Copy = memcpy(Reallocate(NULL, Bytes.Size), Bytes.Data, Bytes.Size);
    level *Level = DecodeLevel(Schema, (text){Copy, Bytes.Size}, &Diagnostics).Level;
    Release(Copy);
    AppendDiagnostics(&Messages, &Diagnostics, Literal("f"));
    opened_level Result = {Level, PushText(TestArena(), BufferText(&Messages)).Data,
                           Diagnostics.Counts[Severity_Warning], Diagnostics.Counts[Severity_Finding],
                           Diagnostics.Counts[Severity_Error]};
    if (Level) {
        BuildEntityIndex(Level);
        PushItem(&Levels, Level);
    }
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Messages);
    return Result;
}

level *OpenCleanly(const char *Text) {
    opened_level Opened = Open(PuzzleSchema(), TextOf(Text));
    assert_string_equal(Opened.Messages, "");
    return Opened.Level;
}

text Encode(const level *Level, const file_format *Format) {
    buffer Bytes = {0};
    diagnostics Diagnostics = {0};
    assert_non_null(Level);
    if (!EncodeLevel(Level, Format, Enums_AsNames, &Bytes, &Diagnostics))
        fail_msg("%s", FirstError(&Diagnostics)->Message);
    text Result = PushText(TestArena(), BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return Result;
}

const char *AsText(const level *Level) {
    return Encode(Level, TextFormat()).Data;
}

static u32 Below(u64 *Random, u32 Count) {
    return (u32)(NextRandom(Random) % Count);
}

static u64 RandomKey(const level *Level, table_id Table, u64 *Random) {
    const key_set *Rows = &Level->Tables[Table].Rows.Keys;
    if (!Rows->Count)
        return 0;
    return LowestKey(BatchAt(Rows, Below(Random, CountBatches(Rows))));
}

static void AppendRandomString(buffer *Out, u64 *Random) {
    static const char *const Pieces[] = {"\\", "\"", "\n",  "\r",   "//",           " ", "\t", "é",
                                         "第", "😀",  "\\n", "\x01", "\xE2\x80\xA8", "-", "“",  "x"};
    buffer String = {0};
    for (u32 Left = Below(Random, 6); Left; Left--)
        AppendText(&String, TextOf(Pieces[Below(Random, ArrayCount(Pieces))]));
    AppendQuoted(Out, BufferText(&String));
    FreeBuffer(&String);
}

static void AppendRandomItem(buffer *Out, const level *Level, value_type Type, u64 *Random) {
    u8 *Item = PushBytes(TestArena(), Type.ItemSize + sizeof(u64));
    for (u32 At = 0; At < Type.ItemSize; At += sizeof(u64))
        StoreBits(Item + At, 8, NextRandom(Random) >> (Below(Random, 2) ? 0 : 56));
    if (Type.Kind == Kind_Enum)
        StoreBits(Item, Type.ItemSize, Type.Enum->Entries[Below(Random, Type.Enum->EntryCount)].Value);
    if (Type.Kind == Kind_Reference)
        StoreBits(Item, Type.ItemSize, RandomKey(Level, Table_Entities, Random));
    if (Type.Kind == Kind_String)
        AppendRandomString(Out, Random);
    else
        AppendValue(Out, &Level->Pool, &Type, Item, Enums_AsNames);
    AppendByte(Out, ' ');
}

static b32 SetAtRandom(level_writer *Writer, table_id Table, u64 *Random) {
    const struct_layout *Layout = Writer->Level->Tables[Table].Layout;
    if (!Layout->MemberCount)
        return true;
    const member *Member = &Layout->Members[Below(Random, Layout->MemberCount)];
    buffer Value = {0};
    for (u32 Left = Member->Type.Shape == Shape_List ? Below(Random, 4) : Member->Type.Length; Left; Left--)
        AppendRandomItem(&Value, Writer->Level, ItemTypeOf(&Member->Type), Random);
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
static b32 EditAddedTable(level_writer *Writer, cell Cell, u64 *Random) {
    table_id Table = BUILT_IN_TABLE_COUNT + Below(Random, Writer->Level->TableCount - BUILT_IN_TABLE_COUNT);
    key_kind KeyKind = LayoutOf(Writer->Level, Table)->KeyKind;
    if (KeyKind == KeyKind_Single || Below(Random, 3))
        return SetAtRandom(Writer, Table, Random);
    return KeyKind == KeyKind_ID ? AddBlankRow(Writer, Table) != 0
                                 : RecordRow(Writer, Edit_AddRow, Table, KeyOfCell(Cell));
}

void EditAtRandom(level_writer *Writer, u64 *Random) {
    cell Cell = {(s32)Below(Random, 9) - 4, (s32)Below(Random, 140) - 70};
    u32 Kind = Below(Random, 10);
    b32 Ok = true;
    if (Writer->Level->TableCount > BUILT_IN_TABLE_COUNT && Below(Random, 2))
        Ok = EditAddedTable(Writer, Cell, Random);
    else if (Kind < 2)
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
