// The play session on its own, with neither the editor nor the shipped player around it.
#include "play/playable.h"
#include "play/session.h"
#include "support/boards.h"

static play_session Session;
static history History;
static scene Scene;
static level *Level;

static void EndSession(void) {
    FreeSession(&Session);
    FreeHistory(&History);
    FreeScene(&Scene);
    FreeLevel(Level);
}

static play_outcome TickForever(const play_context *Play) {
    (void)Play;
    return Play_Going;
}

static void StartGame(game Game) {
    Level = CopyLevelForPlay(Open(SchemaOf(Game), TextOf(BoardText(".P. . . .B.o"))).Level);
    AtTestEnd(EndSession);
    AttachSession(&Session, Level, &History, &Scene);
    StartSession(&Session, 0);
}

static void Start(b32 IsRealTime) {
    game Game = DescribeGame();
    if (IsRealTime) {
        Game.Puzzle = (puzzle_rules){0};
        Game.Tick = TickForever;
    }
    StartGame(Game);
}

static u32 MomentAt(r64 Now) {
    RunDueMoments(&Session, (point){0}, Now);
    return PresentMoment(&Session.Playtest);
}

TEST(AStallIsNotMadeUpFor) {
    Start(true);
    assert_int_equal(MomentAt(0), 1);
    assert_int_equal(MomentAt(PLAY_TICK_SECONDS), 2);
    assert_int_equal(MomentAt(10), 6);
    assert_int_equal(MomentAt(10 + PLAY_TICK_SECONDS), 7);
}

TEST(NoTicksAreOwedAfterAPause) {
    Start(true);
    SetPaused(&Session, true, 0);
    assert_int_equal(MomentAt(5), 0);
    SetPaused(&Session, false, 10);
    assert_int_equal(MomentAt(10), 1);
}

TEST(QueuedMovesAreReplayedOneByOne) {
    Start(false);
    QueueMoves(&Session, Literal("r R"), 0);
    assert_int_equal(MomentAt(0.3), 0);
    assert_int_equal(MomentAt(0.4), 1);
    assert_int_equal(MomentAt(0.6), 2);
    assert_false(IsSessionRunning(&Session));
}

TEST(AnUndoneMoveIsNotReplayed) {
    Start(false);
    assert_true(PlayMove(&Session, PlayInput_Right, 0));
    UndoMove(&Session, 0);
    assert_int_equal(MomentAt(1), 0);
    assert_int_equal(CellOfEntity(Level, FindAvatar(&Session)).X, 0);
}

TEST(ALoopGoesOnAfterASnapshot) {
    Start(false);
    CycleLoop(&Session, 0);
    PlayMove(&Session, PlayInput_Right, 0);
    CycleLoop(&Session, 0);
    buffer Bytes = {0};
    SyncSession(&(snapshot){.Out = &Bytes}, &Session);
    FreeSession(&Session);
    SyncSession(&(snapshot){.In = BufferText(&Bytes)}, &Session);
    FreeBuffer(&Bytes);
    AttachSession(&Session, Level, &History, &Scene);
    assert_int_equal(MomentAt(0), 0);
    assert_int_equal(MomentAt(0.4), 1);
}

static u32 SoundsPlayed;

static void CountSound(const char *File, r32 Volume) {
    (void)File, (void)Volume;
    SoundsPlayed++;
}

static puzzle_start PrepareWithFanfare(const play_context *Play) {
    PlayEmitSound(Play, "fanfare.wav", 1);
    return DescribeGame().Puzzle.Prepare(Play);
}

TEST(ASoundFromPrepareIsHeardInPlayButNotFromTheSolver) {
    static platform_api Api;
    const platform_api *Real = Platform();
    Api = *Real;
    Api.PlaySound = CountSound;
    UsePlatform(&Api);
    game Game = DescribeGame();
    Game.Puzzle.Prepare = PrepareWithFanfare;
    StartGame(Game);
    puzzle Puzzle = {0};
    PreparePuzzle(&Puzzle, Level);
    FreePuzzle(&Puzzle);
    UsePlatform(Real);
    assert_int_equal(SoundsPlayed, 1);
}
