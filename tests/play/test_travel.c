// Travel between levels, progress and saves, in a playtest and in a shipped game.
#include "editor/entry.h"
#include "player/player.h"
#include "support/driver.h"
#include "support/random_games.h"
#include "support/shipped.h"
#include "world/edits.h"

// A game in pixels, whose Pos is a top left corner. The Hero steps a cell at each press, in real time or in
// turns. A Coin counts whenever he steps on it, a Shrine saves, a Pit loses, a Flag wins and a Bed quits.
#define CELL 16

// clang-format off
#define SORTS(E) \
    E(Sort, Hero, 1) E(Sort, Door, 2) E(Sort, Coin, 3) E(Sort, Shrine, 4) E(Sort, Pit, 5) E(Sort, Flag, 6) \
    E(Sort, Bed, 7)
#define MOODS(E) E(Mood, Calm, 0) E(Mood, Glad, 1)
#define THING(M) \
    M(u32, ID) M(sort, Type) M(v2, Pos) M(v2, Dim) M(tabula_level_link, To) M(u32, Steps, .Flags = Member_InPlay)
#define POUCH(M) M(u32, Count) M(r32, Weight)
#define PURSE(M) \
    M(u32, Coins) M(u8[4], Stars) M(char[16], Name) M(mood, Mood) M(r32, Best, .Default = "99") \
    M(tabula_level_link, Home) M(pouch[2], Bag) M(u32, Visits, .Flags = Member_NotSaved)
DESCRIBED_ENUM(sort, SORTS)
DESCRIBED_ENUM(mood, MOODS)
DESCRIBED_STRUCT(thing, THING)
DESCRIBED_STRUCT(pouch, POUCH)
DESCRIBED_STRUCT(purse, PURSE)

// The same game after an update.
#define NEW_PURSE(M) \
    M(u64, Gold, .FormerName = "Coins") M(u8[2], Stars) M(u32, Best, .Default = "7") M(s32, Lives) \
    M(u32, Keys, .Default = "3") M(pouch[1], Bag)
#define SMALL_PURSE(M) M(u8, Coins)
DESCRIBED_STRUCT(new_purse, NEW_PURSE)
DESCRIBED_STRUCT(small_purse, SMALL_PURSE)
// clang-format on

static play_outcome StepTo(const play_context *Play, r32 X, b32 HasMoved) {
    thing *Hero = NULL;
    for (u32 Index = 0; Index < Play->EntityCount; Index++)
        if (((const thing *)FindEntity(Play->Level, Play->Entities[Index]))->Type == Sort_Hero)
            Hero = (thing *)PlayChangeEntity(Play, Play->Entities[Index]);
    tabula_arrival Arrival = TabulaPlayGetArrival(Play);
    u8 *Coins = (u8 *)TabulaPlayChangeProgress(Play); // The first member of each purse.
    Hero->Pos.X = X;
    Hero->Steps += HasMoved ? 1 : 0;
    if (Arrival.IsNew && Play->Level->Schema->Game.Progress.Size == sizeof(purse))
        ((purse *)Coins)->Visits++;
    TabulaPlayGoToNeighbour(Play, Hero->Pos);
    play_outcome Outcome = Play_Going;
    for (u32 Index = 0; Index < Play->EntityCount; Index++) {
        const thing *Thing = (const thing *)FindEntity(Play->Level, Play->Entities[Index]);
        sort Under = Thing->Pos.X == X ? Thing->Type : Sort_Hero;
        if (Under == Sort_Door && !(Arrival.IsStillThere && Arrival.Entity == Thing->ID))
            TabulaPlayGoTo(Play, Thing->To);
        *Coins = (u8)(*Coins + (Under == Sort_Coin && HasMoved));
        if (Under == Sort_Shrine && HasMoved)
            TabulaPlaySave(Play);
        if (Under == Sort_Bed)
            TabulaPlayQuit(Play);
        Outcome = Under == Sort_Pit ? Play_Lost : Under == Sort_Flag ? Play_Won : Outcome;
    }
    return Outcome;
}

static const thing *HeroOf(const level *Level) {
    tabula_id_list IDs = TabulaListEntities(Level);
    for (u32 Index = 0; Index < IDs.Count; Index++)
        if (((const thing *)FindEntity(Level, IDs.IDs[Index]))->Type == Sort_Hero)
            return (const thing *)FindEntity(Level, IDs.IDs[Index]);
    fail();
    return NULL;
}

static play_outcome TickHero(const play_context *Play) {
    s32 Step = !!(Play->Input.Pressed & PlayInput_Right) - !!(Play->Input.Pressed & PlayInput_Left);
    if (Play->Input.Pressed & PlayInput_Action)
        TabulaPlayMusic(Play, (tabula_music){.File = "tune.wav"}, 1);
    return StepTo(Play, HeroOf(Play->Level)->Pos.X + (r32)(Step * CELL), Step != 0);
}

// The state is the Hero's cell, and a bit that each wait flips.
static puzzle_start PrepareHero(const play_context *Play) {
    u8 *State = PlayAllocate(Play, 2);
    State[0] = (u8)(HeroOf(Play->Level)->Pos.X / CELL);
    return (puzzle_start){(tabula_puzzle_board *)State, State, 2, .HasNoObjective = true};
}

static play_outcome MoveHero(tabula_puzzle_board *Board, u8 *State, u32 Move) {
    (void)Board;
    State[0] = (u8)(State[0] + (Move == 0) - (Move == 1));
    State[1] ^= Move == 2;
    return Play_Going;
}

static void ShowHero(const play_context *Play, tabula_puzzle_board *Board, const u8 *State) {
    (void)Board;
    StepTo(Play, (r32)(State[0] * CELL), !TabulaPlayGetArrival(Play).IsNew);
}

static const char *CaptionOfHero(const game_context *Context) {
    const level *Level = Context->Level;
    return Format("%s at %g with %u", TabulaGetLevelInfo(Level, TabulaThisLevel(Level)).Name,
                  (r64)HeroOf(Level)->Pos.X / CELL, *(const u8 *)TabulaGetProgress(Level));
}

static game Quest(b32 HasTurns, struct_definition Progress) {
    static const tabula_puzzle_move Moves[] = {
        {'r', PlayInput_Right}, {'l', PlayInput_Left}, {'.', PlayInput_Action}};
    static enum_definition Enums[2];
    static struct_definition Pouch;
    Enums[0] = Describe_sort();
    Enums[1] = Describe_mood();
    Pouch = Describe_pouch();
    game Game = {.Entity = Describe_thing(),
                 .Enums = Enums,
                 .EnumCount = 2,
                 .Structs = &Pouch,
                 .StructCount = 1,
                 .Roles.CellSize = CELL,
                 .FirstLevel = "levels/a.omm",
                 .Avatar = "Hero",
                 .GetCaption = CaptionOfHero,
                 .Progress = Progress,
                 .Tick = HasTurns ? NULL : TickHero};
    if (HasTurns)
        Game.Puzzle = (puzzle_rules){Moves, ArrayCount(Moves), PrepareHero, MoveHero, .Show = ShowHero};
    return Game;
}

// A letter for each cell: the first of a sort, or a dot. An entity's ID is its cell plus one.
static void PutRoom(const char *Name, const char *Cells, const char *Links) {
    static const char *const Sorts[] = {"Hero", "Door", "Coin", "Shrine", "Pit", "Flag", "Bed"};
    const char *Text = ENTITIES;
    for (u32 X = 0; Cells[X]; X++)
        if (Cells[X] != '.')
            Text = Format("%s%u 0 16 16 %s %u\n", Text, X * CELL,
                          Sorts[FindByte(Literal("HDCSPFB"), Cells[X])], X + 1);
    PutFile(Format("data/levels/%s.omm", Name), TextOf(Format("%s//TO ID To\n%s", Text, Links)));
}

static void PutTwoRooms(void) {
    PutRoom("a", "HCD", "3 \"b\" 3\n");
    PutRoom("b", "H.DCSCP", "3 \"a\" 3\n");
}

static editor *StartQuest(game Game) {
    editor *Editor = StartEditorAt(Game, InSandbox("data/levels/a.omm"), 1000, 800);
    Do("key g");
    return Editor;
}

// Returns a script that presses these arrows: r and l, or a dot for Space.
static const char *Walk(const char *Way) {
    const char *Script = "frames 1";
    for (; *Way; Way++)
        Script = Format("%s\nkey %s\nframes 1", Script,
                        *Way == 'r'   ? "right"
                        : *Way == 'l' ? "left"
                                      : "space");
    return Script;
}

static const char *After(const char *Script) {
    return Do(Format("%s\ndump-ui", Script));
}

static const purse *PurseIn(const editor *Editor) {
    return (const purse *)TabulaGetProgress(ShownLevel(&Editor->Board));
}

TEST(ADoorLeadsToItsEntityAndDoesNotSendStraightBack) {
    PutTwoRooms();
    for (b32 HasTurns = false; HasTurns <= true; HasTurns++) {
        editor *Editor = StartQuest(Quest(HasTurns, Describe_purse()));
        assert_contains(After(Walk("rr..")), "Caption/b at 2 with 1");
        assert_contains(Screen(), "Playtest/Playing b");
        assert_int_equal(PurseIn(Editor)->Visits, 2);
        assert_contains(After(Walk("rl")), "Caption/a at 2 with 2");
        assert_string_equal(TheApp()->Output.Title, "a.omm - Tabula");
        StopEditor();
    }
}

TEST(TheTimelineGoesBothWaysThroughDoorsAndAReload) {
    PutTwoRooms();
    editor *Editor = StartQuest(Quest(true, Describe_purse()));
    assert_contains(After(Walk("rrrll")), "Playtest/Move 5 of 5");
    static const char *const Moments[] = {"a at 0 with 0", "a at 1 with 1", "b at 2 with 1",
                                          "b at 3 with 2", "a at 2 with 2", "a at 1 with 3"};
    for (u32 Moment = 5; Moment--;)
        assert_contains(After("key z"), Moments[Moment]);
    assert_int_equal(Editor->Play.Session.Journey.Doors.Count, 3);
    assert_int_equal(PurseIn(Editor)->Visits, 1);
    for (u32 Moment = 1; Moment <= 5; Moment++) {
        assert_contains(After("key n"), Moments[Moment]);
        if (Moment == 3)
            ReloadWith(Quest(true, Describe_new_purse()));
    }
    assert_contains(After("click Playtest/Visits"), Moments[2]);
    assert_contains(After("key n\nkey n\nkey n"), Moments[5]);
    SeekPlay(&RunningEditor()->Play, 1);
    assert_contains(After("frames 1"), Moments[1]);
    assert_contains(After(Walk("l")), "Playtest/Move 2 of 2");
    assert_lacks(Screen(), "Playtest/Visits");
}

TEST(ALoopRepeatsThroughADoor) {
    PutTwoRooms();
    editor *Editor = StartQuest(Quest(false, Describe_purse()));
    Do(Format("key l\n%s\nkey l", Walk("rrr")));
    u32 Changes = 0;
    for (u32 Frame = 0, Start = Editor->Play.Session.Journey.Start; Frame < 100; Frame++) {
        Do("frames 1");
        Changes += Start != Editor->Play.Session.Journey.Start;
        Start = Editor->Play.Session.Journey.Start;
        assert_in_range(PurseIn(Editor)->Coins, 0, 2);
    }
    assert_in_range(Changes, 4, 8);
}

TEST(AnEarlierLevelThatNoLongerFitsCutsTheTimeline) {
    PutTwoRooms();
    StartQuest(Quest(true, Describe_purse()));
    Enter("Inspector/Coins", "1000");
    Do(Walk("rr"));
    Enter("Inspector/Coins", "5");
    ReloadWith(Quest(true, Describe_small_purse()));
    assert_contains(After("key z"), "The timeline now starts in this level");
}

TEST(EndlessDoorsTakeBoundedMemory) {
    PutRoom("a", "HD", "2 \"a\" 0\n");
    play_session *Session = &StartQuest(Quest(false, Describe_small_purse()))->Play.Session;
    for (u32 Count = 0; Count < MAX_PAST_VISITS + 10; Count++)
        PlayMoment(Session, (played_input){.Input.Pressed = PlayInput_Right});
    assert_in_range(Session->Journey.Visits.Count, MAX_PAST_VISITS / 2, MAX_PAST_VISITS);
    assert_int_equal(Session->Journey.Doors.Count, Session->Journey.Visits.Count + 1);
    u32 Last = SessionMoment(Session), First = Last - Session->Journey.Visits.Count;
    SeekSession(Session, 0, 0);
    assert_int_equal(SessionMoment(Session), First);
    assert_int_equal(LastRecordedMoment(Session), Last);
}

TEST(APlaytestUsesUnsavedLevelsAndCanEditTheOneItReached) {
    PutTwoRooms();
    StartQuest(Quest(false, Describe_purse()));
    Do("key escape\nclick Level/b.omm\nclick-cell 3 0\nkey delete\nclick Level/a.omm\nkey g");
    assert_contains(After(Walk("rrr")), "b at 3 with 1");
    assert_lacks(After("key escape"), "Playtest/");
    assert_string_equal(TheApp()->Output.Title, "a.omm - Tabula");
    assert_lacks(After(Format("key g\n%s\nclick Playtest/Edit It", Walk("rr"))), "Playtest/");
    assert_string_equal(TheApp()->Output.Title, "b.omm* - Tabula");
}

TEST(BrokenLinksSayWhatIsMissing) {
    static const char *const Cases[][2] = {
        {"2 \"b\" 9\n", "b.omm is played from its start, as it has no entity 9"},
        {"2 123 0\n", "the level with the ID 123, which is not in this world"},
        {"2 \"c\" 0\n", "Cannot go on: c.omm: "},
        {"", "its link names no level"}};
    PutRoom("b", "H", "");
    PutFile("data/levels/c.omm", Literal(ENTITIES "0\n"));
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        PutRoom("a", "HD", Cases[Index][0]);
        StartQuest(Quest(true, Describe_purse()));
        assert_contains(After(Walk("r")), Cases[Index][1]);
        assert_contains(After("key z"), "Caption/a at 0");
        StopEditor();
    }
}

// Each room is three cells wide, and b lies to the right of a.
static void PlaceRooms(editor *Editor) {
    const world *World = WorldOfLevel(ShownLevel(&Editor->Board));
    level_writer Writer = {.Level = NewLevel(Editor->Board.Schema)};
    assert_true(ListAllLevels(&Writer, World));
    ForEach(const world_entry, Entry, &World->Levels)
        assert_true(
            PlaceWorldLevel(&Writer, Entry->ID, (v2){3 * (r32)Entry->Index, 0}, (rect){-0.5F, -0.5F, 3, 1}));
    PutFile("data/levels/world.omw", TextOf(AsText(Writer.Level)));
    FreeLevel(Writer.Level);
    FreeWriter(&Writer);
    ReloadWorld(World);
}

TEST(WalkingOffAnEdgeKeepsThePlaceAndWhatTheAvatarHasInPlay) {
    PutRoom("a", ".H", "");
    PutRoom("b", ".C", "");
    editor *Editor = StartQuest(Quest(false, Describe_purse()));
    PlaceRooms(Editor);
    assert_contains(After(Walk("rr")), "b at 0 with 0");
    assert_int_equal(HeroOf(ShownLevel(&Editor->Board))->Steps, 2);
    assert_contains(After(Format("%s\nkey r\nframes 2", Walk("r"))), "b at 0 with 0");
    assert_contains(After(Walk("l")), "a at 2 with 0");
}

TEST(ProgressAndMusicFollowTheSameRulesInAPlaytestAndWhenShipped) {
    static const char *const Steps[][2] = {{"rrr", "b at 3 with 2"},  {"key r", "b at 2 with 1"},
                                           {"rrr", "b at 5 with 3"},  {"key r", "b at 2 with 2"},
                                           {"ll", "b at 0 with 2"},   {"rrl", "a at 1 with 3"},
                                           {"lll", "a at -2 with 3"}, {"key r", "a at 2 with 2"}};
    PutTwoRooms();
    editor *Editor = StartQuest(Quest(false, Describe_purse()));
    Do(Walk("."));
    for (u32 Index = 0; Index < ArrayCount(Steps); Index++)
        assert_contains(After(Steps[Index][0][0] == 'k' ? Steps[Index][0] : Walk(Steps[Index][0])),
                        Steps[Index][1]);
    const level *Level = ShownLevel(&Editor->Board);
    text Music = ReadAddress(Level, WorldTable(Level->Schema, World_PlayState), SINGLE_KEY, Literal("Music"),
                             &Editor->Gui.Text);
    assert_same_bytes(Music, Literal("\"tune.wav\""));
    assert_false(FileExists("own"));
    StopEditor();
    StartShipped(Quest(false, Describe_purse()));
    for (u32 Index = 0; Index < ArrayCount(Steps); Index++)
        assert_contains(PlayShipped(Steps[Index][0][0] == 'k' ? Steps[Index][0] : Walk(Steps[Index][0])),
                        Steps[Index][1]);
}

TEST(AWinCarriesProgressOnAndALossPutsItBack) {
    PutRoom("a", "HCF", "");
    PutRoom("b", "HCP", "");
    for (u32 Round = 0; Round < 4; Round++) {
        game Game = Quest(false, Describe_purse());
        Game.Screen.HiddenOverlay = Round & 1 ? TabulaOverlay_Won | TabulaOverlay_Lost : 0;
        const char *(*Run)(const char *) = Round & 2 ? PlayShipped : After;
        if (Round & 2)
            StartShipped(Game);
        else
            StartQuest(Game);
        assert_contains(Run(Format("%s\n%s", Walk("rr"), Round & 1 ? "" : "key enter")), "b at 0 with 1");
        assert_contains(Run(Walk("r")), "b at 1 with 2");
        assert_contains(Run(Format("%s\n%s", Walk("r"), Round & 1 ? "" : "key r")), "b at 0 with 1");
        (Round & 2 ? StopShipped : StopEditor)();
    }
}

TEST(ProgressThatIsTypedInGoesAlongAndOutlastsARestart) {
    PutTwoRooms();
    StartQuest(Quest(false, Describe_purse()));
    Enter("Inspector/Coins", "40");
    assert_contains(After(Format("%s\nkey r", Walk("r"))), "a at 0 with 40");
    assert_contains(After(Walk("rrrr")), "b at 4 with 42");
    assert_contains(Screen(), "Saved 1 time, but a playtest writes no file.");
    assert_lacks(After("key escape"), "Inspector/Coins");
    assert_contains(After("key g"), "a at 0 with 0");
}

TEST(TheRulesCanQuit) {
    PutRoom("a", "HB", "");
    StartQuest(Quest(true, Describe_purse()));
    assert_contains(After(Walk("r")), "The game has quit.");
    assert_lacks(Screen(), "Playtest/");
    StopEditor();
    StartShipped(Quest(false, Describe_purse()));
    PlayShipped(Walk("r"));
    assert_true(Shipped.IsOver);
}

#define SAVES "user/saves/game/"

// Plays a shipped game up to a Shrine. Returns what the screen said at first.
static const char *RunAndSave(struct_definition Progress) {
    PutRoom("a", "HCS", "");
    StartShipped(Quest(false, Progress));
    const char *First = PlayShipped("frames 1");
    PlayShipped(Walk("rr"));
    StopShipped();
    return First;
}

TEST(ASaveIsReadAndWrittenAsItsFixtureHasIt) {
    const char *Fixture = GetFile(InProject("tests/fixtures/save-1.txt")).Data;
    assert_contains(RunAndSave(Describe_purse()), "a at 0 with 0");
    assert_contains(RunAndSave(Describe_purse()), "a at 0 with 1");
    PutFile(SAVES "progress.txt", TextOf(Format("\xEF\xBB\xBF%s\r\n", Replace(Fixture, "12\n", "12\r\n\n"))));
    assert_lacks(RunAndSave(Describe_purse()), "Notice/");
    assert_string_equal(GetFile(SAVES "progress.txt").Data, Replace(Fixture, "u32 12", "u32 13"));
    assert_int_equal(CountFiles(SAVES), 1);
}

TEST(ASaveOutlivesChangesToItsStruct) {
    PutFile(SAVES "progress.txt",
            TextOf(Replace(GetFile(InProject("tests/fixtures/save-1.txt")).Data, "Glad", "Sad")));
    assert_contains(RunAndSave(Describe_new_purse()), "a at 0 with 12");
    const char *Newer = GetFile(SAVES "progress.txt").Data;
    assert_contains(Newer, "Gold u64 13\nStars u8[2] 3 2\nBest u32 7\nLives s32 -1\nKeys u32 3\n"
                           "Bag pouch[1] { Count: 2 Weight: 0.5 }\n");
    assert_contains(Newer, "\n-Stars u8[4] 3 2 0 1\n");
    assert_contains(Newer, "\n-Best r32 41.5\n");
    RunAndSave(Describe_new_purse());
    assert_string_equal(GetFile(SAVES "progress.txt").Data, Replace(Newer, "u64 13", "u64 14"));
    RunAndSave(Describe_purse());
    const char *Older = GetFile(SAVES "progress.txt").Data;
    assert_contains(Older, "\nName char[16] \"Zoë \\\"Z\\\"\"\nMood enum Sad\n");
    assert_contains(Older, "\n-Gold u64 14\n");
    assert_int_equal(CountFiles(SAVES), 1);
}

// Reads the save as an entity of this game, and writes it back. Returns the file.
static const char *Resave(const schema *Schema) {
    level *Level = NewLevel(Schema);
    u8 *Row = AddRow(Level, Table_Entities, 1, &(problem){""});
    save_file File = {0};
    OpenSaveFile(&File, "random", "row");
    ReadSavedStruct(&File, LayoutOf(Level, Table_Entities), Row, &Level->Pool);
    WriteSavedStruct(&File, LayoutOf(Level, Table_Entities), Row, &Level->Pool);
    const char *Notice = Format("%s", File.Notice.Text);
    FreeSaveFile(&File);
    FreeLevel(Level);
    assert_string_equal(Notice, "");
    return GetFile("own/tabula/saves/random/row.txt").Data;
}

TEST(NoValueAndNoChangeOfAStructMakesASaveLookDamaged) {
    for (u64 Seed = 0; Seed < 16; Seed++) {
        const schema *Schema = SchemaOf(RandomGame(TestArena(), Seed));
        level *Level = NewRandomLevel(Schema, Seed, 60);
        tabula_id_list IDs = TabulaListEntities(Level);
        const u8 *Row =
            IDs.Count ? FindRow(Level, Table_Entities, IDs.IDs[0]) : Schema->Tables[Table_Entities].Defaults;
        save_file File = {0};
        OpenSaveFile(&File, "random", "row");
        assert_true(WriteSavedStruct(&File, LayoutOf(Level, Table_Entities), Row, &Level->Pool));
        FreeSaveFile(&File);
        FreeLevel(Level);
        const char *Written = GetFile("own/tabula/saves/random/row.txt").Data;
        assert_string_equal(Resave(Schema), Written);
        const schema *Changed = SchemaOf(ChangedRandomGame(TestArena(), Seed, Seed));
        const char *Adapted = Resave(Changed);
        assert_string_equal(Resave(Changed), Adapted);
        Resave(Schema);
    }
}

TEST(ABadSaveIsSetAsideWithAMessage) {
    const char *Fixture = GetFile(InProject("tests/fixtures/save-1.txt")).Data;
    const char *Cases[][2] = {{"", "is cut short"},
                              {Replace(Fixture, "// End\n", ""), "is cut short"},
                              {Replace(Fixture, "save 1", "save 2"), "is from a newer version"},
                              {Replace(Fixture, "41.5", "4x"), "is damaged"},
                              {Replace(Fixture, "Mood", "\xFF"), "is damaged"},
                              {Format("%smore", Fixture), "is damaged"},
                              {"\x89PNG", "is damaged"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        PutFile(SAVES "progress.txt", TextOf(Cases[Index][0]));
        const char *First = RunAndSave(Describe_purse());
        assert_contains(First, Format("Notice/The saved game %s", Cases[Index][1]));
        assert_contains(First, "a at 0 with 0");
        assert_contains(GetFile(SAVES "progress.txt").Data, "Coins u32 1\n");
    }
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_string_equal(GetFile(Format(SAVES "progress.set-aside-%u.txt", Index + 1)).Data,
                            Cases[Index][0]);
}

TEST(ANewerSaveThatAppearsDuringPlayIsNotOverwritten) {
    PutRoom("a", "HS", "");
    StartShipped(Quest(true, Describe_purse()));
    PutFile(SAVES "progress.txt", Literal("// Tabula save 7\n"));
    assert_contains(PlayShipped(Walk("r")), "Notice/The saved game is from a newer version");
    assert_string_equal(GetFile(SAVES "progress.set-aside-1.txt").Data, "// Tabula save 7\n");
}

TEST(AFailedSaveIsShownBeforeTheGameQuits) {
    PutRoom("a", "HSB", "");
    PutFile("user/saves", Literal("in the way"));
    StartShipped(Quest(true, Describe_purse()));
    assert_contains(PlayShipped(Walk("rr")), "Notice/The game was not saved to ");
    assert_false(Shipped.IsOver);
    PlayShipped("frames 700");
    assert_true(Shipped.IsOver);
}

TEST(AnyNameOfAGameIsOneSafeFolder) {
    const char *Names[] = {"../..",
                           "..",
                           "",
                           "a/b",
                           "a\\b",
                           "a:b",
                           "NUL",
                           "com1",
                           "x.",
                           " x",
                           "-x",
                           "\xFF",
                           Format("%0300d", 1),
                           Format("%0300d", 2)};
    const char *Seen = "";
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        buffer Out = {0};
        AppendSafeFolderName(&Out, TextOf(Names[Index]));
        const char *Safe = Format("%s", BufferString(&Out));
        FreeBuffer(&Out);
        assert_in_range(strlen(Safe), 9, 120);
        assert_null(strpbrk(Safe, "./\\: -\xFF"));
        assert_lacks(Seen, Format("[%s]", Safe));
        Seen = Format("%s[%s]", Seen, Safe);
    }
    game Game = Quest(true, Describe_purse());
    Game.Name = "Zoë in-between 2";
    PutRoom("a", "HS", "");
    StartShipped(Game);
    PlayShipped(Walk("r"));
    assert_true(FileExists("user/saves/Zoë in-between 2/progress.txt"));
}
