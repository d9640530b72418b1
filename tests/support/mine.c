#include "support/mine.h"

game DescribeMine(void) {
    static enum_definition Enums[3];
    static tabula_grid_definition Pools;
    Enums[0] = Describe_mine_kind();
    Enums[1] = Describe_mine_rock();
    Enums[2] = Describe_mine_fluid();
    Pools = (tabula_grid_definition){"pools", Describe_mine_pool(), .Help = "Water and lava."};
    return (game){.Entity = Describe_mine_thing(),
                  .Chunk = Describe_mine_chunk(),
                  .Enums = Enums,
                  .EnumCount = TABULA_ARRAY_COUNT(Enums),
                  .TileData = Describe_mine_tile(),
                  .Grids = &Pools,
                  .GridCount = 1};
}
