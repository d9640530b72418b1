// The bundled game's rules, as the level shows them after some moves.
#include "base/hash.h"
#include "game/walking.h"
#include "play/playtest.h"
#include "support/boards.h"

static playtest Playtest;
static history History;
static level *Level;

static void EndPlay(void) {
    FreePlaytest(&Playtest);
    FreeHistory(&History);
    FreeLevel(Level);
    Level = NULL;
}

static play_outcome Move(const char *Moves) {
    for (; *Moves; Moves++)
        PlayInput(&Playtest, (played_input){.Letter = *Moves});
    return PresentOutcome(&Playtest);
}

static play_outcome PlayText(const char *Text, const char *Moves) {
    AtTestEnd(EndPlay);
    EndPlay();
    Level = CopyLevelForPlay(OpenCleanly(Text));
    ForgetGround();
    BeginPlaytest(&Playtest, Level, &History, NULL);
    CatchUpWithEdits(&Playtest);
    return Move(Moves);
}

static play_outcome Play(const char *Picture, const char *Moves) {
    return PlayText(BoardText(Picture), Moves);
}

static const char *Where(u32 ID) {
    play_cell Cell = CellOf(FindEntity(Level, ID));
    return Format("%d %d", Cell.X, Cell.Y);
}

// Where an entity is after each of the moves.
static const char *Trail(u32 ID, const char *Moves) {
    const char *Cells = "";
    for (; *Moves; Moves++) {
        Move(Format("%c", *Moves));
        Cells = Format("%s%s%s", Cells, Cells[0] ? ", " : "", Where(ID));
    }
    return Cells;
}

TEST(ThePlayerWalksOnlyOnItsGround) {
    Play(".P. :   . ", "");
    assert_string_equal(Trail(1, "urrrl"), "0 0, 1 0, 2 0, 2 0, 1 0");
    assert_int_equal(PresentMoment(&Playtest), 3);
    PlayText(Replace(BoardText(".P. : "), "1 Light Dark", "1 Light"), "rr");
    assert_string_equal(Where(1), "1 0");
}

TEST(PositionsCountAsTheirNearestCell) {
    const char *Text =
        Replace(Replace(BoardText(".P.B.o"), "0 0 1 1 P", "0.4 -0.3 1 1 P"), "1 0 1 1 B", "0.6 0.49 1 1 B");
    assert_int_equal(PlayText(Text, "r"), Play_Won);
}

TEST(OneBlockIsPushedAtATime) {
    Play(".P.B. .B. ", "rrr");
    assert_string_equal(Format("%s, %s, %s", Where(1), Where(2), Where(3)), "1 0, 2 0, 3 0");
    Play(".P.B. .G. ", "rrr");
    assert_string_equal(Where(2), "2 0");
    Play(".P.B", "r");
    assert_string_equal(Where(1), "0 0");
}

TEST(EveryGoalWantsABlockOfItsColour) {
    assert_int_equal(Play(".P.r.u", "r"), Play_Going);
    assert_int_equal(Play(".P.B.u", "r"), Play_Going);
    assert_int_equal(Play(".P.b.u", "r"), Play_Won);
    assert_int_equal(Play(".u.b.P.r.o", "l"), Play_Going);
    assert_true(FindEntity(Level, 1)->IsActive);
    assert_false(FindEntity(Level, 5)->IsActive);
    assert_int_equal(Move("rr"), Play_Won);
    assert_int_equal(Play(".P.B. ", "r"), Play_Going);
}

TEST(APhilosopherWalksItsLoopAroundBlocks) {
    Play(":P.F.B.1|  .2. . ", "");
    assert_string_equal(Trail(2, "........"), "1 1, 2 1, 3 1, 3 0, 3 1, 2 1, 1 1, 2 1");
}

TEST(AStopThatCannotBeReachedIsPassedOver) {
    Play(":P.1.F.3:2", "");
    assert_string_equal(Trail(3, "....."), "1 0, 2 0, 3 0, 2 0, 1 0");
}

TEST(APhilosopherAsItsOwnStopMeansWhereItStarted) {
    PlayText(Replace(BoardText(":P.F. .1"), "\n2  3\n", "\n2 3 2\n"), "");
    assert_string_equal(Trail(2, "......"), "2 0, 3 0, 2 0, 1 0, 2 0, 3 0");
}

TEST(APhilosopherChasesOnlyWhileItCanReach) {
    Play(":P. . . .F.1", "");
    assert_string_equal(Trail(2, "rlr.."), "3 0, 4 0, 3 0, 2 0, 1 0");
    assert_int_equal(PresentOutcome(&Playtest), Play_Lost);
    assert_false(PlayInput(&Playtest, (played_input){.Letter = 'l'}));
    assert_int_equal(Play(":P.F", "r"), Play_Lost);
    assert_int_equal(Play(".P.B. .F", "r.r."), Play_Going);
    assert_string_equal(Where(2), "2 0");
}

TEST(ADoorIsOpenWhileAllItsPlatesArePressed) {
    Play(".T.B.P.T.D. ", "");
    assert_string_equal(Trail(3, "rrllrrrl"), "3 0, 3 0, 2 0, 1 0, 2 0, 3 0, 4 0, 3 0");
    assert_true(FindEntity(Level, 5)->IsActive);
    Play(".P.D. ", "r");
    assert_string_equal(Where(1), "0 0");
    Play(":P:D:   .F.1.T", "");
    assert_string_equal(Trail(1, "r.r"), "0 0, 0 0, 0 0");
    Play(":P:D:   .F.T.1", "");
    assert_string_equal(Trail(1, "r.r"), "0 0, 0 0, 1 0");
}

TEST(AChunkChangerCyclesTypeAndLeavesMainType) {
    PlayText(Replace(BoardText(":P:C"), "\n2 Light Dark", "\n2 Light Light Dark"), "");
    const char *Types = "";
    for (u32 Turn = 0; Turn < 7; Turn++, Move("."))
        Types = Format("%s%d%d ", Types, FindChunk(Level, 1, 0)->Type, FindChunk(Level, 1, 0)->MainType);
    assert_string_equal(Types, "22 12 12 22 12 12 22 ");
    assert_int_equal(Play(":P:C.F", "r"), Play_Going);
    assert_int_equal(Move("."), Play_Lost);
}

TEST(APhilosopherIsLuredHomeAndStaysThere) {
    assert_int_equal(Play(":P. .H. .F", "r"), Play_Going);
    assert_int_equal(Move("."), Play_Won);
    assert_int_equal(Play(":o:B:P. .H.F", "r..r"), Play_Going);
    assert_string_equal(Format("%s, %s", Where(3), Where(5)), "3 0, 4 0");
    assert_int_equal(Move("ll"), Play_Won);
}

TEST(TheNearestGuruSpeaks) {
    Play(".G.P. . .G", "");
    assert_int_equal(GetLevelSettings(Level)->Speaker, 1);
    Move("rrr");
    assert_int_equal(GetLevelSettings(Level)->Speaker, 3);
    assert_string_equal(Where(2), "3 0");
}

TEST(ALevelThatCannotBePlayedSaysWhy) {
    Play(".B.o", "");
    assert_string_equal(Playtest.Fault.Text, "there is no Player");
    Play(".P.P", "");
    assert_string_equal(Playtest.Fault.Text, "there is more than one Player");
    PlayText(Replace(BoardText(".P.B.b"), "2 0 1 1", "1 0 1 1"), "");
    assert_string_equal(Playtest.Fault.Text, "two blocks share (1, 0)");
}

// After a rewind or a reload, the state is read back from the level. That must lose nothing.
TEST(ReadingTheStateBackFromTheLevelLosesNothing) {
    u64 Random = 1;
    for (u32 Round = 0; Round < 150; Round++) {
        const char *Text = RandomBoard(&Random, Round % 2 ? "PF12BbuTDC" : "PFF123BoHCG");
        char Moves[25] = "";
        for (u32 Index = 0; Index + 1 < sizeof(Moves); Index++)
            Moves[Index] = "udlr."[NextRandom(&Random) % 5];
        play_outcome Outcome = PlayText(Text, Moves);
        const char *Straight = AsText(Level);
        for (PlayText(Text, ""); Moves[0]; memmove(Moves, Moves + 1, sizeof(Moves) - 1)) {
            Playtest.PreparedAt = 0;
            Move(Format("%c", Moves[0]));
        }
        assert_int_equal(PresentOutcome(&Playtest), Outcome);
        assert_string_equal(AsText(Level), Straight);
    }
}

TEST(TheRouteThatIsDrawnIsTheRouteThatIsWalked) {
    u64 Random = 2;
    u32 Steps = 0;
    for (u32 Round = 0; Round < 150; Round++) {
        PlayText(Replace(RandomBoard(&Random, "F1BGD"), ENTITIES, ENTITIES "9 9 1 1 Player 9\n"), "");
        u32 ID = 1;
        while (FindEntity(Level, ID)->Type != Entity_Philosopher)
            ID++;
        const entity *Walker = FindEntity(Level, ID);
        const entity *Stop =
            FindEntity(Level, *(const entity_ref *)GetListItems(Level, Walker->CheckpointIds));
        path Path = FindPath(Level, Walker, CellOf(Walker), CellOf(Stop), &(u32){1000});
        for (u32 Step = 1; Step < Path.Count; Step++, Steps++)
            assert_string_equal(Trail(ID, "."), Format("%d %d", Path.Cells[Step].X, Path.Cells[Step].Y));
        if (!Path.Count)
            assert_false(PlayInput(&Playtest, (played_input){.Letter = '.'}));
    }
    assert_true(Steps > 100);
}

// An open square, with Player 1 and Philosopher 2 in opposite corners and CheckPoint 3 in a third.
static const char *OpenField(u32 Side, const char *PlayersGround) {
    buffer Text = {0};
    AppendFormat(&Text, CHUNKS "0 0 %s %s\n", PlayersGround, PlayersGround);
    for (u32 Cell = 1; Cell < Side * Side; Cell++)
        AppendFormat(&Text, "%u %u Light Light\n", Cell / Side, Cell % Side);
    AppendFormat(&Text, ENTITIES "0 0 1 1 Player 1\n%u %u 1 1 Philosopher 2\n0 1 1 1 CheckPoint 3\n",
                 Side - 1, Side - 1);
    const char *Result =
        Format("%s" WALKS "1 Light Dark\n2 Light\n" CHECKPOINTS "2 3\n", BufferString(&Text));
    FreeBuffer(&Text);
    return Result;
}

TEST(NoPathIsTooLongForAPhilosopher) {
    PlayText(OpenField(160, "Light"), "..");
    assert_true(FindEntity(Level, 2)->IsActive);
    assert_string_equal(Where(2), "157 159");
    PlayText(OpenField(160, "Dark"), "..");
    assert_false(FindEntity(Level, 2)->IsActive);
    assert_string_equal(Where(2), "157 159");
}

TEST(ARouteSearchKeepsToItsAllowance) {
    PlayText(OpenField(160, "Dark"), "");
    const entity *Walker = FindEntity(Level, 2);
    u32 Left = 200;
    assert_int_equal(FindPath(Level, Walker, (play_cell){1, 80}, (play_cell){150, 80}, &Left).Count, 150);
    assert_int_equal(Left, 50);
    assert_int_equal(FindPath(Level, Walker, (play_cell){1, 1}, (play_cell){20, 20}, &Left).Result,
                     Path_TooFar);
    assert_int_equal(Left, 0);
}

// The Philosophers share one search for the Player, which must not change where any of them goes.
TEST(SeveralPhilosophersEachWalkAsIfAlone) {
    u64 Random = 5;
    u32 Steps = 0;
    for (u32 Round = 0; Round < 200; Round++) {
        PlayText(RandomBoard(&Random, "PFFFBG"), "");
        const char *Expected[7] = {0};
        const entity *Player = FindEntity(Level, FindFirstOfType(&Playtest.Stage, "Player"));
        for (u32 ID = 1; ID <= 6; ID++) {
            const entity *Walker = FindEntity(Level, ID);
            path Path = FindPath(Level, Walker, CellOf(Walker), CellOf(Player), &(u32){1000});
            b32 Moves = Walker->Type == Entity_Philosopher && Path.Count;
            Expected[ID] = Moves ? Format("%d %d", Path.Cells[1].X, Path.Cells[1].Y) : Where(ID);
            Steps += Moves;
        }
        Move(".");
        for (u32 ID = 1; ID <= 6; ID++)
            assert_string_equal(Where(ID), Expected[ID]);
    }
    assert_true(Steps > 100);
}

TEST(APhilosopherOpensADoorForTheNextInTheSameTurn) {
    Play(".F.T. .P. .D.F", ".");
    assert_string_equal(Format("%s, %s", Where(1), Where(5)), "1 0, 5 0");
}

static const char *LitEntities(void) {
    const char *Lit = "";
    for (u32 ID = 1; FindEntity(Level, ID); ID++)
        Lit = Format("%s%d", Lit, FindEntity(Level, ID)->IsActive);
    return Lit;
}

TEST(RewindingLeavesNoTraceOfTheUndoneMoves) {
    u64 Random = 6;
    for (u32 Round = 0; Round < 150; Round++) {
        const char *Text = RandomBoard(&Random, Round % 2 ? "PBBBbuoTD" : "PF12BBoHCG");
        char Kept[41] = "";
        PlayText(Text, "");
        for (u32 Turn = 0; Turn < 40; Turn++) {
            if (Turn % 7 == 6)
                SeekMoment(&Playtest, NextRandom(&Random) % (PresentMoment(&Playtest) + 1));
            else
                Move(Format("%c", "udlr."[NextRandom(&Random) % 5]));
        }
        for (u32 Index = 0; Index < PresentMoment(&Playtest); Index++)
            Kept[Index] = Playtest.Inputs.Items[Index].Letter;
        const char *Wandered = AsText(Level), *Lit = LitEntities();
        PlayText(Text, Kept);
        assert_string_equal(AsText(Level), Wandered);
        assert_string_equal(LitEntities(), Lit);
    }
}
