#include "support/extensions.h"

#include "base/number.h"

static b32 ParseSpan(value_parser *Parser, const value_type *Type, const text *Tokens, u8 *To) {
    integer First, Last;
    if (ParseInteger(Tokens[0], &First, NULL) != Number_Ok ||
        ParseInteger(Tokens[1], &Last, NULL) != Number_Ok || First.IsNegative || Last.IsNegative ||
        Last.Magnitude < First.Magnitude)
        return Fail(&Parser->Problem, "a span is two rising numbers");
    memcpy(To, &(span){First.Magnitude, Last.Magnitude}, Type->ItemSize);
    return true;
}

static void PrintSpan(buffer *Out, const value_pool *Pool, const value_type *Type, const u8 *Item,
                      enum_spelling Spelling) {
    (void)Pool, (void)Spelling;
    span Span;
    memcpy(&Span, Item, Type->ItemSize);
    AppendFormat(Out, "%llu %llu", (unsigned long long)Span.First, (unsigned long long)Span.Last);
}

typedef struct {
    u32 ID, Type;
    v2 Pos, Dim;
    span Patrol;
    u32 Keys[16];
} knight;

typedef struct {
    u32 ID;
    r32 Delay;
    entity_ref Leader;
    span Spawn;
    u8 Counts[3];
    entity_ref Guards[2];
} wave;

typedef struct {
    u32 Type;
    color Tint;
} decal;

typedef struct {
    v2 Pos;
    string Label;
} zone;

#define ROW(owner, type, name, ...) \
    { .Type = type, .Name = #name, .Offset = offsetof(owner, name), __VA_ARGS__ }

game DescribeCastle(void) {
    static const enum_entry Units[] = {{"Knight", 0, NULL}, {"Flag", 1, NULL}},
                            Grounds[] = {{"Grass", 0, NULL}, {"Stone", 1, NULL}},
                            Marks[] = {{"Moss", 0, NULL}, {"Crack", 1, NULL}};
    static const enum_definition Enums[] = {
        {"unit", Units, 2, 4}, {"ground", Grounds, 2, 1}, {"mark", Marks, 2, 4}};
    static const member_definition ChunkMembers[] = {{.Type = "ground", .Name = "Type"}};
    static const member_definition KnightMembers[] = {
        ROW(knight, "u32", ID),      ROW(knight, "unit", Type),
        ROW(knight, "v2", Pos),      ROW(knight, "v2", Dim, .Default = "1 1"),
        ROW(knight, "span", Patrol), ROW(knight, "u32[16]", Keys),
    };
    return (game){.Entity = TABULA_STRUCT(knight, KnightMembers),
                  .Chunk = TABULA_STRUCT(u8, ChunkMembers),
                  .Enums = Enums,
                  .EnumCount = ArrayCount(Enums)};
}

schema_extensions CastleExtensions(void) {
    static const item_type Types[] = {{"span", sizeof(span), 2, Kind_Other, ParseSpan, PrintSpan, NULL}};
    static const member_definition WaveMembers[] = {
        ROW(wave, "u32", ID),
        ROW(wave, "r32", Delay, .Max = 60),
        ROW(wave, "entity_ref", Leader),
        ROW(wave, "span", Spawn, .Default = "1 2"),
        ROW(wave, "u8[3]", Counts, .Default = "5 6", .Max = 50),
        ROW(wave, "entity_ref[2]", Guards),
    };
    static const member_definition DecalMembers[] = {ROW(decal, "mark", Type), ROW(decal, "color", Tint)};
    static const member_definition WeatherMembers[] = {{.Type = "v2", .Name = "Wind"}};
    static const member_definition ZoneMembers[] = {ROW(zone, "v2", Pos), ROW(zone, "string", Label)};
    static const table_definition Tables[] = {
        {"waves", "wave", KeyKind_ID, .Struct = TABULA_STRUCT(wave, WaveMembers)},
        {"decals", "decal", KeyKind_Cell, TABULA_STRUCT(decal, DecalMembers), .Type = "Type"},
        {"weather", "weather", KeyKind_Single, .Struct = TABULA_STRUCT(v2, WeatherMembers)},
        {"zones", "zone", KeyKind_ID, TABULA_STRUCT(zone, ZoneMembers), .Pos = "Pos"},
    };
    return (schema_extensions){Tables, ArrayCount(Tables), Types, ArrayCount(Types), NULL};
}

const schema *CastleSchema(void) {
    return ExtendedSchemaOf(DescribeCastle(), CastleExtensions());
}
