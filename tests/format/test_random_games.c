// Properties of every level of every game, tested on seeded random games, levels and changes of structs.
#include "base/hash.h"
#include "format/folder/files.h"
#include "fuzz/harness.h"
#include "level/spatial.h"
#include "merge/diff.h"
#include "support/levels.h"
#include "support/programs.h"
#include "support/random_games.h"

#include <stdio.h>
#include <stdlib.h>

#define EDITS 60

static u64 Seed;
static const schema *Schema;
static level *Original; // A random level of that game.

static void FreeOriginal(void) {
    FreeLevel(Original);
    Original = NULL;
}

// Calls Test for each of Count games. TABULA_GAME_ROUNDS multiplies that, for a longer search.
static void TryGames(u32 Count, void (*Test)(void)) {
    const char *Rounds = getenv("TABULA_GAME_ROUNDS");
    AtTestEnd(FreeOriginal);
    for (Seed = 0; Seed < Count * (Rounds ? strtoull(Rounds, NULL, 10) : 1); Seed++) {
        Schema = SchemaOf(RandomGame(TestArena(), Seed));
        Original = NewRandomLevel(Schema, Seed, EDITS);
        Test();
        FreeOriginal();
    }
}

static void FailInGame(const schema *Failing, const char *What) {
    buffer Tables = {0};
    AppendGameTables(&Tables, &Failing->Game);
    fprintf(stderr, "%s\n%s\n", BufferString(&Tables), AsText(Original));
    FreeBuffer(&Tables);
    fprintf(stderr, "%s\n", What);
    fail_msg("in game %u", (u32)Seed);
}

static level *Reopen(const schema *With, text Bytes) {
    opened_level Opened = Open(With, Bytes);
    if (!Opened.Level)
        FailInGame(With, Opened.Messages);
    return Opened.Level;
}

static void ExpectOriginal(const level *Level, const schema *Via, const char *Route) {
    level_diff Diff = DiffLevels(Original, Level);
    u32 Changes = Diff.Rows.Count;
    FreeDiff(&Diff);
    if (Changes || strcmp(AsText(Level), AsText(Original)) != 0)
        FailInGame(Via, Format("after %s, %u rows differ:\n%s", Route, Changes, AsText(Level)));
}

static text EncodeAsSnapshot(const level *Level) {
    buffer Bytes = {0};
    EncodeSnapshot(Level, &Bytes);
    text Snapshot = PushText(TestArena(), BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return Snapshot;
}

static const char *const Routes[] = {"text", "binary", "a snapshot", "text with numbers"};

static text EncodeByRoute(const level *Level, u32 Route) {
    if (Route < 3)
        return Route == 2 ? EncodeAsSnapshot(Level) : Encode(Level, Route ? BinaryFormat() : TextFormat());
    buffer Bytes = {0};
    assert_true(EncodeLevel(Level, TextFormat(), Enums_AsNumbers, &Bytes, &(diagnostics){0}));
    text Text = PushText(TestArena(), BufferText(&Bytes));
    FreeBuffer(&Bytes);
    return Text;
}

// Whether each row's struct is what its members make it. It is not if someone forgot to mirror them.
static void ExpectMirrored(const level *Level) {
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const struct_layout *Layout = LayoutOf(Level, Table);
        u8 *Copy = PushBytes(TestArena(), Layout->Size);
        for (row_walk Rows = BeginUnorderedWalk(&Level->Tables[Table].Rows); NextRow(&Rows);) {
            MirrorToStruct(Layout, memcpy(Copy, Rows.Row, Layout->Size));
            assert_memory_equal(Copy, Rows.Row, Layout->StructSize);
        }
    }
}

static void GoThroughEachFile(void) {
    ExpectMirrored(Original);
    for (u32 Route = 0; Route < ArrayCount(Routes); Route++) {
        text Bytes = EncodeByRoute(Original, Route);
        const level *Reopened = Reopen(Schema, Bytes);
        ExpectOriginal(Reopened, Schema, Routes[Route]);
        ExpectMirrored(Reopened);
        if (!TextsMatch(EncodeByRoute(Reopened, Route), Bytes))
            FailInGame(Schema, Format("%s is not canonical", Routes[Route]));
    }
}

TEST(ALevelComesBackFromTextBinaryAndSnapshots) {
    TryGames(100, GoThroughEachFile);
}

// The caller frees the result, which is null if the folder does not open.
static level *GoThroughFolder(const level *Level, const schema *With) {
    static u32 FolderCount;
    const char *Path = InSandbox(Format("level-%u", FolderCount++));
    diagnostics Diagnostics = {0};
    if (!SaveFolderLevel(Level, Enums_AsNames, Path, &Diagnostics))
        FailInGame(Level->Schema, FirstError(&Diagnostics)->Message);
    level *Loaded = LoadLevel(With, Path, &Diagnostics).Level;
    FreeDiagnostics(&Diagnostics);
    return Loaded;
}

static void GoThroughAFolder(void) {
    level *Loaded = GoThroughFolder(Original, Schema);
    assert_non_null(Loaded);
    ExpectOriginal(Loaded, Schema, "a folder");
    ExpectMirrored(Loaded);
    FreeLevel(Loaded);
}

TEST(ALevelComesBackFromAFolder) {
    TryGames(15, GoThroughAFolder);
}

static u32 EntityCount;

static void WriteJson(void) {
    PutFile(Format("%u.json", (u32)Seed), Encode(Original, JsonFormat()));
    EntityCount += CountRows(Original, Table_Entities);
}

TEST(TheJsonOfEveryLevelParses) {
    TryGames(30, WriteJson);
    assert_string_equal(
        ShellOk("perl -MJSON::PP -0777 -ne '$N += @{decode_json($_)->{entities}}; END { print $N }' *.json"),
        Format("%u", EntityCount));
}

static void UndoAndRedoEverything(void) {
    history History = {0};
    level *Level = Reopen(Schema, Encode(Original, TextFormat()));
    level_writer Writer = {.Level = Level, .History = &History, .Random = Seed};
    for (u64 Left = EDITS, Random = ~Seed; Left; Left--)
        EditAtRandom(&Writer, &Random);
    const char *Edited = AsText(Level);
    assert_string_not_equal(Edited, AsText(Original));
    SeekHistory(&History, Level, 0);
    ExpectOriginal(Level, Schema, "undoing");
    ExpectMirrored(Level);
    assert_true(AdaptHistory(&History, Schema, &Writer.Problem));
    SeekHistory(&History, Level, History.Steps.Count);
    assert_string_equal(AsText(Level), Edited);
    assert_true(AdoptRows(&Writer, Original));
    ExpectOriginal(Level, Schema, "applying a diff");
    FreeWriter(&Writer);
    FreeHistory(&History);
}

TEST(UndoAndADiffBothLeadBackToTheStart) {
    TryGames(60, UndoAndRedoEverything);
}

static struct { u32 Refused, Kept, Opened; } Outcomes;

// The only good reason to refuse is a value that its member can no longer hold.
static void ExpectClearRefusal(const schema *Changed, const char *Messages) {
    static const char *const Causes[] = {"at most", "out of range", "does not convert exactly"};
    b32 HasCause = false;
    for (u32 Index = 0; Index < ArrayCount(Causes); Index++)
        HasCause |= strstr(Messages, Causes[Index]) != NULL;
    if (!HasCause)
        FailInGame(Changed, Messages);
    Outcomes.Refused++;
}

static void GoThroughChangedGames(void) {
    for (u32 Round = 0; Round < 9; Round++) {
        const schema *Changed = SchemaOf(ChangedRandomGame(TestArena(), Seed, Round));
        opened_level Opened = Open(Changed, EncodeByRoute(Original, Round % 3));
        if (!Opened.Level) {
            ExpectClearRefusal(Changed, Opened.Messages);
            continue;
        }
        Outcomes.Opened++;
        Outcomes.Kept += strstr(Opened.Messages, "kept") != NULL;
        ExpectMirrored(Opened.Level);
        ExpectOriginal(Reopen(Schema, EncodeByRoute(Opened.Level, Round / 3)), Changed,
                       Format("%s, changed structs, and %s", Routes[Round % 3], Routes[Round / 3]));
    }
}

TEST(ChangedStructsLoseNothingOrGiveAClearError) {
    TryGames(60, GoThroughChangedGames);
    print_message("%u refused; %u opened, %u of them with kept data\n", Outcomes.Refused, Outcomes.Opened,
                  Outcomes.Kept);
    assert_true(Outcomes.Refused > 10);
    assert_true(Outcomes.Kept > 100);
}

// What the first game keeps without knowing it, the second may know, or lack as well.
static void GoThroughTwoChangedGames(void) {
    for (u32 Route = 0; Route < 3; Route++) {
        const level *Level = Original;
        for (u32 Step = 0; Level && Step < 2; Step++) {
            const schema *Changed = SchemaOf(ChangedRandomGame(TestArena(), Seed, 2 * Route + Step));
            opened_level Opened = Open(Changed, EncodeByRoute(Level, (Route + Step) % 3));
            if (!Opened.Level)
                ExpectClearRefusal(Changed, Opened.Messages);
            Level = Opened.Level;
        }
        if (Level)
            ExpectOriginal(Reopen(Schema, EncodeByRoute(Level, Route)), Level->Schema,
                           Format("two changes of structs, from %s", Routes[Route]));
    }
}

TEST(StructsThatChangeTwiceLoseNothing) {
    TryGames(40, GoThroughTwoChangedGames);
}

// The edits copy, move and delete rows that have kept values, and replace items that have kept members.
static void EditInAChangedGame(void) {
    const schema *Changed = SchemaOf(ChangedRandomGame(TestArena(), Seed, 0));
    history History = {0};
    level_writer Writer = {.Level = Open(Changed, Encode(Original, TextFormat())).Level, .History = &History};
    if (!Writer.Level)
        return;
    for (u64 Left = EDITS, Random = ~Seed; Left; Left--)
        EditAtRandom(&Writer, &Random);
    for (u32 Route = 0; Route < 3; Route++)
        assert_string_equal(AsText(Reopen(Changed, EncodeByRoute(Writer.Level, Route))),
                            AsText(Writer.Level));
    SeekHistory(&History, Writer.Level, 0);
    ExpectOriginal(Reopen(Schema, Encode(Writer.Level, TextFormat())), Changed, "undoing in a changed game");
    FreeWriter(&Writer);
    FreeHistory(&History);
}

TEST(UndoBringsBackWhatAChangedGameKeeps) {
    TryGames(40, EditInAChangedGame);
}

static void GoThroughAChangedGamesFolder(void) {
    const schema *Changed = SchemaOf(ChangedRandomGame(TestArena(), Seed, 0));
    if (!Open(Changed, Encode(Original, TextFormat())).Level)
        return;
    level *There = GoThroughFolder(Original, Changed);
    assert_non_null(There);
    level *Back = GoThroughFolder(There, Schema);
    assert_non_null(Back);
    ExpectOriginal(Back, Changed, "a folder, changed structs, and a folder");
    FreeLevel(There);
    FreeLevel(Back);
}

TEST(ChangedStructsLoseNothingInAFolder) {
    TryGames(15, GoThroughAChangedGamesFolder);
}

// Patches are short, and mostly of the bytes that matter in text.
static void DamageFiles(void) {
    for (u64 Round = 0, Random = Seed; Round < 4; Round++) {
        buffer Input = {0};
        AppendLittleEndian(&Input, Seed | Round / 2 << 16 | Round << 24, 4);
        AppendLittleEndian(&Input, NextRandom(&Random), 2);
        AppendByte(&Input, (char)(NextRandom(&Random) % 3 << 4 | 1));
        AppendByte(&Input, "{}:|\" \n01x.\x80"[NextRandom(&Random) % 12]);
        TryWithRandomGame(BufferText(&Input));
        FreeBuffer(&Input);
    }
}

TEST(ADamagedFileIsRefusedOrSavedWithoutLoss) {
    TryGames(40, DamageFiles);
}
