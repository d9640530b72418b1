// A game whose own names are those that Tabula has as short names, and that raylib and C++ have. It is
// compiled as C99, C11 and C++17.
#ifdef __cplusplus
#include <algorithm>
#include <string>
using namespace std;
#else
#include <stdbool.h>
typedef char *string;
#endif

typedef struct {
    float x, y;
} v2;
typedef unsigned long u32;
typedef int color, Color, Camera, level, game, ui, canvas;
enum { UI_Button, Play_Won, MAX_STOPS = 4 };

int DrawCircle(int Radius) {
    return 2 * Radius;
}

typedef struct actor {
    int id;
    unsigned char kind;
    v2 pos;
    bool awake;
    double mass;
    char name[8];
    short weights[2];
    struct {
        float period;
    } timer;
    unsigned stops[MAX_STOPS];
    int stop_count;
} actor;

#define TABULA_NO_SHORT_NAMES
#define TABULA_ENTITY actor
#include "tabula.h"

#define KINDS(E) E(Kind, Guard, 0) E(Kind, Post, 1, "Guards visit it.")
TABULA_DESCRIBED_ENUM(kind, KINDS)

#define CELL_MEMBERS(M) M(kind, Type) M(char[6], Sign) M(tabula_list_of(tabula_v2), Marks, .Help = "Dots.")
TABULA_DESCRIBED_STRUCT(cell, CELL_MEMBERS)

static const tabula_member_definition ActorMembers[] = {
    TABULA_MEMBER_OF(actor, id),
    TABULA_MEMBER_AS(actor, kind, "kind"),
    TABULA_MEMBER_AS(actor, pos, "v2"),
    TABULA_MEMBER_OF(actor, awake),
    TABULA_MEMBER_OF(actor, mass, .Max = 99, .Default = "2.5"),
    TABULA_MEMBER_OF(actor, name),
    TABULA_MEMBER_OF(actor, weights),
    TABULA_MEMBER_OF(actor, timer.period),
    TABULA_MEMBER_AS(actor, stops, "entity_ref[]", .CountMember = "stop_count"),
    TABULA_MEMBER_OF(actor, stop_count),
};

// Paints the actor in a colour that is made of what it holds.
static void DrawActor(const tabula_game_context *Context, const actor *Actor) {
    const actor *Stop = Actor->stop_count ? TabulaFindEntity(Context->Level, Actor->stops[0]) : Actor;
    tabula_shape_style Style = {
        {(uint8_t)(Actor->mass * 4), (uint8_t)Actor->name[0], 0, 255}, {0, 0, 0, 0}, 0, 0};
    Style.Fill.B = (uint8_t)DrawCircle(Stop->weights[1]);
    tabula_v2 Center = {0, 0}, Size = {1, 1};
    TabulaDrawBox(Context->Canvas, Center, Size, Style);
}

tabula_game TabulaDescribeGame(void) {
    static tabula_game Game;
    static tabula_enum_definition Enums[1];
    const tabula_struct_definition Actor = TABULA_STRUCT(actor, ActorMembers);
    Enums[0] = Describe_kind();
    Enums[0].Size = 0; // An actor holds it in one byte, and a cell in four.
    Game.Entity = Actor;
    Game.Chunk = Describe_cell();
    Game.Roles.Type = "kind";
    Game.Enums = Enums;
    Game.EnumCount = 1;
    Game.DrawEntity = DrawActor;
    return Game;
}
