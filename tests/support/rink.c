#include "rink.h"

typedef enum { Surface_None, Surface_Ice, Surface_Sand } rink_surface;
typedef enum { Thing_None, Thing_Puck, Thing_Rock, Thing_Gem } rink_sort;

typedef struct {
    rink_surface surface;
} rink_tile;

typedef struct {
    rink_sort sort;
    int left, top, width, height;
} rink_thing;

// The cells have a margin of one, which has no ground.
typedef struct {
    struct {
        uint8_t Surface, IsRock, Gems;
    } Cells[RINK_SIZE + 2][RINK_SIZE + 2];
} rink;

typedef struct {
    uint8_t X, Y, Gems;
} rink_state;

static tabula_puzzle_start PrepareRink(const tabula_play_context *Play) {
    rink *Rink = TabulaPlayAllocate(Play, sizeof(rink));
    rink_state *State = TabulaPlayAllocate(Play, sizeof(rink_state));
    for (const tabula_play_cell *At = Play->Chunks; At < Play->Chunks + Play->ChunkCount; At++)
        if (At->X >= 0 && At->Y >= 0 && At->X < RINK_SIZE && At->Y < RINK_SIZE)
            Rink->Cells[At->X + 1][At->Y + 1].Surface =
                (uint8_t)((const rink_tile *)TabulaFindChunk(Play->Level, At->X, At->Y))->surface;
    for (uint32_t Index = 0; Index < Play->EntityCount; Index++) {
        const rink_thing *Thing = (const rink_thing *)TabulaFindEntity(Play->Level, Play->Entities[Index]);
        uint8_t X = (uint8_t)(Thing->left / RINK_CELL + 1), Y = (uint8_t)(Thing->top / RINK_CELL + 1);
        uint8_t Gem = (uint8_t)(Thing->sort == Thing_Gem ? 1 << Index : 0);
        for (int Part = 0; Part < Thing->width / RINK_CELL; Part++)
            Rink->Cells[X + Part][Y].IsRock |= Thing->sort == Thing_Rock;
        Rink->Cells[X][Y].Gems |= Gem;
        State->Gems |= Gem;
        if (Thing->sort == Thing_Puck)
            *State = (rink_state){X, Y, State->Gems};
    }
    return (tabula_puzzle_start){(tabula_puzzle_board *)Rink, (uint8_t *)State, sizeof(*State),
                                 State->Gems ? TabulaPlay_Going : TabulaPlay_Won,
                                 .Fault = State->X ? NULL : "there is no Puck"};
}

static tabula_play_outcome SlidePuck(tabula_puzzle_board *Board, uint8_t *Bytes, uint32_t Move) {
    static const tabula_play_cell Ways[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    static tabula_play_cell Ahead;
    const rink *Rink = (const rink *)Board;
    rink_state *State = (rink_state *)Bytes;
    do {
        Ahead = (tabula_play_cell){State->X + Ways[Move].X, State->Y + Ways[Move].Y};
        if (Ahead.X < 0 || Ahead.Y < 0 || Rink->Cells[Ahead.X][Ahead.Y].IsRock ||
            !Rink->Cells[Ahead.X][Ahead.Y].Surface)
            break;
        *State = (rink_state){(uint8_t)Ahead.X, (uint8_t)Ahead.Y,
                              (uint8_t)(State->Gems & ~Rink->Cells[Ahead.X][Ahead.Y].Gems)};
    } while (Rink->Cells[Ahead.X][Ahead.Y].Surface == Surface_Ice);
    return State->Gems ? TabulaPlay_Going : TabulaPlay_Won;
}

static tabula_b32 CanShareOnRink(const tabula_entity *A, const tabula_entity *B) {
    return ((const rink_thing *)A)->sort == Thing_Gem && ((const rink_thing *)B)->sort == Thing_Gem;
}

static void ValidateRink(const tabula_check *Check) {
    const rink_thing *Thing = (const rink_thing *)Check->Entity;
    if (!Thing || Thing->sort != Thing_Rock)
        return;
    const rink_tile *Tile =
        (const rink_tile *)TabulaFindChunk(Check->Level, Thing->left / RINK_CELL, Thing->top / RINK_CELL);
    if (Tile && Tile->surface == Surface_Sand)
        TabulaReport(Check, NULL, "it would sink");
}

tabula_game DescribeRink(void) {
    static const tabula_enum_entry Surfaces[] = {TABULA_ENUM_ENTRY("None", Surface_None),
                                                 TABULA_ENUM_ENTRY("Ice", Surface_Ice),
                                                 TABULA_ENUM_ENTRY("Sand", Surface_Sand)};
    static const tabula_enum_entry Sorts[] = {
        TABULA_ENUM_ENTRY("None", Thing_None), TABULA_ENUM_ENTRY("Puck", Thing_Puck),
        TABULA_ENUM_ENTRY("Rock", Thing_Rock), TABULA_ENUM_ENTRY("Gem", Thing_Gem)};
    static const tabula_enum_definition Enums[] = {TABULA_ENUM(rink_surface, Surfaces),
                                                   TABULA_ENUM(rink_sort, Sorts)};
    static const tabula_member_definition Tile[] = {TABULA_MEMBER_AS(rink_tile, surface, "rink_surface")};
    static const tabula_member_definition Thing[] = {
        TABULA_MEMBER_AS(rink_thing, sort, "rink_sort"), TABULA_MEMBER_OF(rink_thing, left),
        TABULA_MEMBER_OF(rink_thing, top), TABULA_MEMBER_OF(rink_thing, width),
        TABULA_MEMBER_OF(rink_thing, height)};
    static const tabula_puzzle_move Moves[] = {{'n', TabulaPlayInput_Up},
                                               {'s', TabulaPlayInput_Down},
                                               {'w', TabulaPlayInput_Left},
                                               {'e', TabulaPlayInput_Right}};
    return (tabula_game){
        .Entity = TABULA_STRUCT(rink_thing, Thing),
        .Chunk = TABULA_STRUCT(rink_tile, Tile),
        .Enums = Enums,
        .EnumCount = TABULA_ARRAY_COUNT(Enums),
        .Roles = {.Type = "sort",
                  .Pos = "left top",
                  .Dim = "width height",
                  .ChunkType = "surface",
                  .CellSize = RINK_CELL},
        .CanShareCell = CanShareOnRink,
        .Validate = ValidateRink,
        .Puzzle = {Moves, TABULA_ARRAY_COUNT(Moves), PrepareRink, .Step = SlidePuck},
    };
}
