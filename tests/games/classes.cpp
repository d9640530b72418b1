// A C++ game with enum classes, std::array and a constructor. It loads a level and prints its first actor.
#include <array>
#include <cstdint>
#include <cstdio>
using namespace std;

struct Rectangle {
    float x, y, width, height;
};
enum class Kind : uint8_t { Player, Slime };
enum class Team : int8_t { Neutral = -1, Red };
enum class Tile : uint8_t { Air, Dirt, Spike };

struct Actor {
    explicit Actor(Kind Type) : kind(Type) {
    }
    Kind kind;
    Team team = Team::Neutral;
    Rectangle bounds{};
    array<int, 3> drops{};
    array<char, 8> tag{};
};

#define TABULA_NO_SHORT_NAMES
#define TABULA_ENTITY Actor
#define TABULA_CHUNK Tile
#include "tabula.h"

// It has the shape and the size of a std::array, but its items are elsewhere.
template <typename item, size_t Length> class View {
  public:
    explicit View(item *First) : Items(First) {
    }
    item *Items;
};
static_assert(TABULA_TYPE_OF((View<char, sizeof(char *)> *)nullptr) == nullptr);

static const tabula_member_definition ActorMembers[] = {
    TABULA_MEMBER_AS(Actor, kind, "Kind"), TABULA_MEMBER_AS(Actor, team, "Team", .Default = "Neutral"),
    TABULA_MEMBER_OF(Actor, bounds.x),     TABULA_MEMBER_OF(Actor, bounds.y),
    TABULA_MEMBER_OF(Actor, bounds.width), TABULA_MEMBER_OF(Actor, bounds.height),
    TABULA_MEMBER_OF(Actor, drops),        TABULA_MEMBER_OF(Actor, tag),
};
static const tabula_member_definition TileMembers[] = {TABULA_CELL_AS(Tile, "Tile")};

static const tabula_enum_entry Kinds[] = {TABULA_ENUM_ENTRY("Player", Kind::Player, "The hero."),
                                          TABULA_ENUM_ENTRY("Slime", Kind::Slime)};
static const tabula_enum_entry Teams[] = {TABULA_ENUM_ENTRY("Neutral", Team::Neutral),
                                          TABULA_ENUM_ENTRY("Red", Team::Red)};
static const tabula_enum_entry Tiles[] = {TABULA_ENUM_ENTRY("Dirt", Tile::Dirt),
                                          TABULA_ENUM_ENTRY("Spike", Tile::Spike)};
static const tabula_enum_definition Enums[] = {TABULA_ENUM(Kind, Kinds), TABULA_ENUM(Team, Teams),
                                               TABULA_ENUM(Tile, Tiles)};

int main(int, char **Arguments) {
    static char Memory[1 << 20];
    tabula_loader Loader{};
    Loader.Game.Entity = TABULA_STRUCT(Actor, ActorMembers);
    Loader.Game.Chunk = TABULA_STRUCT(Tile, TileMembers);
    Loader.Game.Enums = Enums;
    Loader.Game.EnumCount = TABULA_ARRAY_COUNT(Enums);
    Loader.Game.Roles.Type = "kind";
    Loader.Game.Roles.Pos = "bounds.x bounds.y";
    Loader.Game.Roles.Dim = "bounds.width bounds.height";
    Loader.Game.Roles.CellSize = 32;
    Loader.Path = Arguments[1];
    Loader.Memory = Memory;
    Loader.MemorySize = sizeof(Memory);
    bool IsLoaded = TabulaLoadLevel(&Loader);
    fputs(Loader.Messages, stdout);
    if (!IsLoaded)
        return 1;
    const Actor &First = Loader.Entities[0];
    printf("%s: kind %d, team %d, x %g, height %g, drop %d, tile %d\n", First.tag.data(), int(First.kind),
           int(First.team), double(First.bounds.x), double(First.bounds.height), First.drops[2],
           int(Loader.Chunks[0]));
}
