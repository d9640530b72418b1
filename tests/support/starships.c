// The tables are written by hand, as for structs that a game already has.
#include "support/levels.h"

typedef struct {
    u8 Hull;
    s16 Morale;
    r32 Fuel;
    u64 Serial;
    u32 ID;
    v2 Dim, Pos;
    b32 IsCloaked;
    color Paint;
    string Motto;
    entity_ref Escort;
    list_handle Cargo, Waypoints, Crew, Wing, Bays;
    s64 Debt;
    u32 Cache;
    const char *NotDescribed;
} starship;

typedef struct {
    s32 X, Y;
    u8 Type, MainType, Heat;
    entity_ref Owner;
} sector;

typedef struct {
    r32 Gravity;
    list_handle Hints;
    entity_ref Flagship;
} galaxy;

#define ROW(owner, type, name, ...) \
    { .Type = type, .Name = #name, .Offset = offsetof(owner, name), __VA_ARGS__ }

static const member_definition StarshipMembers[] = {
    {.Type = "hull", .Name = "Type", .Offset = offsetof(starship, Hull)},
    ROW(starship, "u32", ID),
    ROW(starship, "v2", Pos),
    ROW(starship, "v2", Dim, .Default = "1 1"),
    ROW(starship, "s16", Morale, .Default = "5"),
    ROW(starship, "r32", Fuel, .Default = "50", .Min = 0, .Max = 100, .FormerName = "Petrol"),
    ROW(starship, "u64", Serial),
    ROW(starship, "s64", Debt, .AppliesTo = "Tug"),
    ROW(starship, "b32", IsCloaked),
    ROW(starship, "color", Paint, .Default = "#ffffff"),
    ROW(starship, "string", Motto, .Default = "\"Onward\""),
    ROW(starship, "entity_ref", Escort),
    ROW(starship, "list_of(u16)", Cargo),
    ROW(starship, "list_of(v2)", Waypoints),
    ROW(starship, "list_of(string)", Crew),
    ROW(starship, "list_of(entity_ref)", Wing),
    ROW(starship, "list_of(hull)", Bays),
    ROW(starship, "u32", Cache, .Flags = Member_NotSaved),
};

static const member_definition SectorMembers[] = {
    ROW(sector, "s32", X),          ROW(sector, "s32", Y),   ROW(sector, "space", Type),
    ROW(sector, "space", MainType), ROW(sector, "u8", Heat), ROW(sector, "entity_ref", Owner),
};

static const member_definition GalaxyMembers[] = {
    ROW(galaxy, "r32", Gravity, .Default = "9.8"),
    ROW(galaxy, "list_of(string)", Hints, .Default = "\"Fly\""),
    ROW(galaxy, "entity_ref", Flagship),
};

game DescribeStarships(void) {
    static const enum_entry Hulls[] = {{"Scout", 0, NULL}, {"Tug", 127, NULL}},
                            Spaces[] = {{"Void", 0, NULL}, {"Nebula", 9, NULL}};
    static const enum_definition Enums[] = {{"hull", Hulls, 2, 1}, {"space", Spaces, 2, 1}};
    return (game){
        .Entity = {sizeof(starship), StarshipMembers, ArrayCount(StarshipMembers)},
        .Chunk = {sizeof(sector), SectorMembers, ArrayCount(SectorMembers)},
        .Settings = {sizeof(galaxy), GalaxyMembers, ArrayCount(GalaxyMembers)},
        .Enums = Enums,
        .EnumCount = ArrayCount(Enums),
    };
}
