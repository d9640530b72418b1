#include "editor/game_calls.h"

#include "platform/platform.h"

static game RealGame;

#define COUNTED(Statement) \
    do { \
        *Platform()->GameCalls += 1; \
        Statement; \
        *Platform()->GameCalls += 1; \
    } while (0)

static void CountedDrawChunk(const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y) {
    COUNTED(RealGame.DrawChunk(Context, Chunk, X, Y));
}

static void CountedDrawUnderChunk(const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y) {
    COUNTED(RealGame.DrawUnderChunk(Context, Chunk, X, Y));
}

static void CountedDrawEntity(const game_context *Context, const struct entity *Entity) {
    COUNTED(RealGame.DrawEntity(Context, Entity));
}

static void CountedDrawGuides(const game_context *Context, const struct entity *Entity, b32 IsChosen) {
    COUNTED(RealGame.DrawGuides(Context, Entity, IsChosen));
}

static s32 CountedGetLayer(const struct entity *Entity) {
    s32 Layer;
    COUNTED(Layer = RealGame.GetLayer(Entity));
    return Layer;
}

static b32 CountedCanShareCell(const struct entity *A, const struct entity *B) {
    b32 CanShare;
    COUNTED(CanShare = RealGame.CanShareCell(A, B));
    return CanShare;
}

static void CountedDeclareUI(const game_context *Context) {
    COUNTED(RealGame.DeclareUI(Context));
}

static b32 CountedHandleCommand(const game_context *Context, const char *Type) {
    b32 IsHandled;
    COUNTED(IsHandled = RealGame.HandleCommand(Context, Type));
    return IsHandled;
}

#define ENTRY_POINTS(X) \
    X(DrawChunk) \
    X(DrawUnderChunk) X(DrawEntity) X(DrawGuides) X(GetLayer) X(CanShareCell) X(DeclareUI) X(HandleCommand)
#define COUNT_ENTRY_POINT(Name) Game->Name = Game->Name ? Counted##Name : NULL;
#define CLEAR_ENTRY_POINT(Name) Game->Name = NULL;

void CountGameCalls(game *Game) {
    RealGame = *Game;
    ENTRY_POINTS(COUNT_ENTRY_POINT)
}

void SilenceGame(game *Game) {
    ENTRY_POINTS(CLEAR_ENTRY_POINT)
}
