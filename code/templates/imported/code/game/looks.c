// `tabula new --from` replaces this file. It is here so that the rest of the template compiles.
#include "game.h"

// How each type is drawn, unless an entity has been given a tile as its picture.
static const look Looks[] = {
    [Entity_Object] = {"Ob", .Color = {247, 198, 99, 255}},
};

look GetLook(const entity *Entity) {
    look Look = Looks[(u32)Entity->Type < ArrayCount(Looks) ? Entity->Type : 0];
    return Look;
}
