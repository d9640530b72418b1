#include "editor/core/game_calls.h"

static game RealGame;
static volatile u32 *CallCount;

// The entry points that return nothing, and those that return a value. Each row has the member of `game`, a
// name for the wrapper, the parameters, and the same as arguments.
// clang-format off
#define ENTRY_POINTS(Void, Value) \
    Void(DrawChunk, DrawChunk, (const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y), (Context, Chunk, X, Y)) \
    Void(DrawUnderChunk, DrawUnderChunk, (const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y), (Context, Chunk, X, Y)) \
    Void(DrawEntity, DrawEntity, (const game_context *Context, const struct entity *Entity), (Context, Entity)) \
    Void(DrawGuides, DrawGuides, (const game_context *Context, const struct entity *Entity, b32 IsChosen), (Context, Entity, IsChosen)) \
    Void(BeginPicture, BeginPicture, (const game_context *Context), (Context)) \
    Void(DrawBehind, DrawBehind, (const game_context *Context), (Context)) \
    Void(DrawAbove, DrawAbove, (const game_context *Context), (Context)) \
    Void(DrawScreen, DrawScreen, (const game_context *Context), (Context)) \
    Void(DeclareUI, DeclareUI, (const game_context *Context), (Context)) \
    Void(DeclareMenu, DeclareMenu, (const game_context *Context), (Context)) \
    Void(HandleMenuCommand, HandleMenuCommand, (const play_context *Play, const char *Type), (Play, Type)) \
    Void(Validate, Validate, (const tabula_check *Check), (Check)) \
    Void(Puzzle.Show, Show, (const play_context *Play, struct puzzle_board *Board, const u8 *State), (Play, Board, State)) \
    Void(Hints.StepBack, StepBack, (struct puzzle_board *Board, u8 *State, u32 Move), (Board, State, Move)) \
    Value(GetLayer, GetLayer, (const struct entity *Entity), (Entity), s32) \
    Value(CanShareCell, CanShareCell, (const struct entity *A, const struct entity *B), (A, B), b32) \
    Value(HandleCommand, HandleCommand, (const game_context *Context, const char *Type), (Context, Type), b32) \
    Value(Tick, Tick, (const play_context *Play), (Play), play_outcome) \
    Value(GetCaption, GetCaption, (const game_context *Context), (Context), const char *) \
    Value(Puzzle.Prepare, Prepare, (const play_context *Play), (Play), puzzle_start) \
    Value(Puzzle.Step, Step, (struct puzzle_board *Board, u8 *State, u32 Move), (Board, State, Move), play_outcome) \
    Value(Puzzle.IsHopeless, IsHopeless, (struct puzzle_board *Board, const u8 *State), (Board, State), b32) \
    Value(Hints.Estimate, Estimate, (struct puzzle_board *Board, const u8 *State), (Board, State), tabula_puzzle_estimate) \
    Value(Hints.OnlyWalks, OnlyWalks, (struct puzzle_board *Board, const u8 *Before, const u8 *After), (Board, Before, After), b32) \
    Value(Hints.CanWait, CanWait, (struct puzzle_board *Board, const u8 *Before, const u8 *After), (Board, Before, After), b32) \
    Value(Hints.MakeWon, MakeWon, (struct puzzle_board *Board, u8 *State, u32 Index), (Board, State, Index), b32) \
    Value(Hints.EstimateBack, EstimateBack, (struct puzzle_board *Board, const u8 *State, const u8 *First), (Board, State, First), tabula_puzzle_estimate)
// clang-format on

#define DEFINE_VOID_WRAPPER(Member, Name, Parameters, Arguments) \
    static void Counted##Name Parameters { \
        *CallCount += 1; \
        RealGame.Member Arguments; \
        *CallCount += 1; \
    }

#define DEFINE_VALUE_WRAPPER(Member, Name, Parameters, Arguments, type) \
    static type Counted##Name Parameters { \
        *CallCount += 1; \
        type Result = RealGame.Member Arguments; \
        *CallCount += 1; \
        return Result; \
    }

ENTRY_POINTS(DEFINE_VOID_WRAPPER, DEFINE_VALUE_WRAPPER)

#define WRAP_ENTRY_POINT(Member, Name, ...) Game->Member = Game->Member ? Counted##Name : NULL;
#define CLEAR_ENTRY_POINT(Member, ...) Game->Member = NULL;

void CountGameCalls(game *Game) {
    RealGame = *Game;
    CallCount = Platform()->GameCalls;
    ENTRY_POINTS(WRAP_ENTRY_POINT, WRAP_ENTRY_POINT)
}

void SilenceGame(game *Game) {
    ENTRY_POINTS(CLEAR_ENTRY_POINT, CLEAR_ENTRY_POINT)
}
