// `tabula new --from` replaces this file. It is here so that the rest of the template compiles.
#include "game.h"

#include <string.h>

// In the order of the Action_ bits: a name, its keys, and its buttons on a controller.
static const tabula_action Actions[] = {
    {"ZoomIn", "E", "RT"},
    {"ZoomOut", "Q", "LT"},
    {"NextLevel", "Space", "A"},
};

game DescribeGame(void) {
    const enum_definition Enums[] = {
        Describe_entity_type(),
        Describe_shape(),
    };
    static enum_definition KeptEnums[ArrayCount(Enums)]; // Tabula keeps a pointer.
    return (game){
        .Name = "game",
        .FirstLevel = "levels/empty.omm",

        .Entity = Describe_entity(),
        .Enums = memcpy(KeptEnums, Enums, sizeof(Enums)),
        .EnumCount = ArrayCount(Enums),
        .Roles = {.CellSize = CELL_PIXELS, .Pivot = {0.5F, 0.5F}},

        .Actions = Actions,
        .ActionCount = ArrayCount(Actions),
        .Tick = Tick,
        .GetCaption = GetCaption,
        .Screen = {.DrawsInPositionUnits = true},
        .DrawEntity = DrawEntity,

        // The rest is for the editor alone.
        .Resizable = "Object",
    };
}
