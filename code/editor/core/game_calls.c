#include "editor/core/game_calls.h"

#include "platform/platform.h"

static game RealGame;
static volatile u32 *CallCount;

#define COUNTED(Statement) \
    do { \
        *CallCount += 1; \
        Statement; \
        *CallCount += 1; \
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

static void CountedBeginPicture(const game_context *Context) {
    COUNTED(RealGame.BeginPicture(Context));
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

static play_outcome CountedTick(const play_context *Play) {
    play_outcome Outcome;
    COUNTED(Outcome = RealGame.Tick(Play));
    return Outcome;
}

static const char *CountedGetCaption(const game_context *Context) {
    const char *Caption;
    COUNTED(Caption = RealGame.GetCaption(Context));
    return Caption;
}

static puzzle_start CountedPrepare(const play_context *Play) {
    puzzle_start Start;
    COUNTED(Start = RealGame.Puzzle.Prepare(Play));
    return Start;
}

static play_outcome CountedStep(struct puzzle_board *Board, u8 *State, u32 Move) {
    play_outcome Outcome;
    COUNTED(Outcome = RealGame.Puzzle.Step(Board, State, Move));
    return Outcome;
}

static void CountedShow(const play_context *Play, struct puzzle_board *Board, const u8 *State) {
    COUNTED(RealGame.Puzzle.Show(Play, Board, State));
}

static b32 CountedIsHopeless(struct puzzle_board *Board, const u8 *State) {
    b32 IsHopeless;
    COUNTED(IsHopeless = RealGame.Puzzle.IsHopeless(Board, State));
    return IsHopeless;
}

// clang-format off
#define ENTRY_POINTS(X) \
    X(*Game, DrawChunk) X(*Game, DrawUnderChunk) X(*Game, DrawEntity) X(*Game, DrawGuides) X(*Game, GetLayer) \
    X(*Game, CanShareCell) X(*Game, DeclareUI) X(*Game, HandleCommand) X(*Game, Tick) X(*Game, GetCaption) \
    X(*Game, BeginPicture) \
    X(Game->Puzzle, Prepare) X(Game->Puzzle, Step) X(Game->Puzzle, Show) X(Game->Puzzle, IsHopeless)
// clang-format on
#define COUNT_ENTRY_POINT(Owner, Name) (Owner).Name = (Owner).Name ? Counted##Name : NULL;
#define CLEAR_ENTRY_POINT(Owner, Name) (Owner).Name = NULL;

void CountGameCalls(game *Game) {
    RealGame = *Game;
    CallCount = Platform()->GameCalls;
    ENTRY_POINTS(COUNT_ENTRY_POINT)
}

void SilenceGame(game *Game) {
    ENTRY_POINTS(CLEAR_ENTRY_POINT)
}
