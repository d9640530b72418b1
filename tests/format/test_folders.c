// Folder levels: what they hold, what a save touches, and how git merges them.
#include "base/hash.h"
#include "format/io/versions.h"
#include "fuzz/harness.h"
#include "support/extensions.h"
#include "support/levels.h"
#include "support/programs.h"

#include <unistd.h>

#define SMALL \
    CHUNKS "5 5 Light Light\n6 5 Light Light\n5 6 Light Light\n" ENTITIES \
           "5 5 1 1 Player 1\n6 5 1 1 Block 2\n5 6 1 1 Goal 3\n"

static const char *MessagesOf(diagnostics *Diagnostics) {
    buffer Lines = {0};
    AppendDiagnostics(&Lines, Diagnostics, Literal("L"));
    const char *Result = PushText(TestArena(), BufferText(&Lines)).Data;
    FreeBuffer(&Lines);
    FreeDiagnostics(Diagnostics);
    return Result;
}

static const char *SaveFolder(const level *Level) {
    diagnostics Diagnostics = {0};
    b32 Ok = SaveLevelAt(Level, (level_address){"L", 0}, FolderFormat(), Enums_AsNames, &Diagnostics);
    assert_int_equal(Ok, !HasErrors(&Diagnostics));
    return MessagesOf(&Diagnostics);
}

static const char *SaveText(const char *Text) {
    return SaveFolder(Open(PuzzleSchema(), TextOf(Text)).Level);
}

typedef struct {
    const char *Text, *Messages; // The text is empty if the level did not open.
} opened_folder;

static opened_folder OpenFolder(const schema *Schema) {
    diagnostics Diagnostics = {0};
    level *Level = LoadLevel(Schema, "L", &Diagnostics).Level;
    opened_folder Result = {Level ? AsText(Level) : "", MessagesOf(&Diagnostics)};
    FreeLevel(Level);
    return Result;
}

static const char *Canonical(const char *Text) {
    return AsText(Open(PuzzleSchema(), TextOf(Text)).Level);
}

static void EditFile(const char *Name, const char *Old, const char *New) {
    PutFile(Name, TextOf(Replace(GetFile(Name).Data, Old, New)));
}

// The file calls that change something pass through here, to be traced or to fail.
static struct {
    const platform_api *Real;
    platform_api Api;
    u32 Calls, FailAt;
    b32 IsFatal; // Nothing after the failure happens either, as when the process is killed.
    const char *Trace;
} Disk;

static b32 MayTouchDisk(const char *Call, const char *Path, problem *Problem) {
    Disk.Trace = Format("%s%s %s\n", Disk.Trace, Call, Path);
    Disk.Calls++;
    return !(Disk.Calls == Disk.FailAt || (Disk.IsFatal && Disk.Calls > Disk.FailAt)) ||
           Fail(Problem, "disk fault");
}

static b32 FaultyWrite(const char *Path, text Bytes, problem *Problem) {
    b32 Ok = MayTouchDisk("write", Path, Problem);
    if (Ok || Disk.Calls == Disk.FailAt)
        assert_true(
            Disk.Real->Files.Write(Path, TextBefore(Bytes, Ok ? Bytes.Size : Bytes.Size / 2), Problem));
    return Ok;
}

// Stands in for Files.Save, without its slow flushes. test_saving.c shows that the real one is atomic.
static b32 FaultySave(const char *Path, text Bytes, problem *Problem) {
    return MayTouchDisk("save", Path, Problem) && Disk.Real->Files.Write(Path, Bytes, Problem) &&
           MayTouchDisk("flush", Path, Problem);
}

static b32 FaultyFlushFiles(text Paths, problem *Problem) {
    return MayTouchDisk("flush", Paths.Size ? "files" : "nothing", Problem);
}

static b32 FaultyFlushFolder(const char *Path, problem *Problem) {
    return MayTouchDisk("flush", Path, Problem);
}

static b32 FaultyRename(const char *From, const char *To, problem *Problem) {
    return MayTouchDisk("rename", To, Problem) && Disk.Real->Files.Rename(From, To, Problem);
}

static b32 FaultyMakeFolders(const char *Path, problem *Problem) {
    return MayTouchDisk("mkdir", Path, Problem) && Disk.Real->Files.MakeFolders(Path, Problem);
}

static void FaultyRemove(const char *Path) {
    if (MayTouchDisk("remove", Path, &(problem){""}))
        Disk.Real->Files.Remove(Path);
}

static b32 FaultyRemoveFolder(const char *Path) {
    return MayTouchDisk("rmdir", Path, &(problem){""}) && Disk.Real->Files.RemoveFolder(Path);
}

static void RestoreDisk(void) {
    UsePlatform(Disk.Real);
}

// Makes the file call with this number fail. With 0, nothing fails.
static void FailAtCall(u32 Call, b32 IsFatal) {
    if (Platform() != &Disk.Api) {
        Disk.Real = Platform();
        Disk.Api = *Platform();
        file_api *Files = &Disk.Api.Files;
        Files->Write = FaultyWrite;
        Files->Save = FaultySave;
        Files->FlushFiles = FaultyFlushFiles;
        Files->FlushFolder = FaultyFlushFolder;
        Files->Rename = FaultyRename;
        Files->MakeFolders = FaultyMakeFolders;
        Files->Remove = FaultyRemove;
        Files->RemoveFolder = FaultyRemoveFolder;
        UsePlatform(&Disk.Api);
        AtTestEnd(RestoreDisk);
    }
    Disk.Calls = 0;
    Disk.FailAt = Call;
    Disk.IsFatal = IsFatal;
    Disk.Trace = "";
}

TEST(TheFrozenFolderOpens) {
    ShellOk(Format("cp -r '%s' L", InProject("tests/fixtures/folder-1")));
    const char *Text = GetFile(InProject("tests/fixtures/text-1.omm")).Data;
    opened_folder Opened = OpenFolder(PuzzleSchema());
    assert_string_equal(Opened.Text, Text);
    assert_contains(Opened.Messages, "regions/0_0.region:3: warning: unknown chunk_type Lava");
    FailAtCall(0, false);
    assert_string_equal(SaveText(Text), "");
    assert_string_equal(Disk.Trace, "");
}

TEST(CommentsAndUnknownDataSurviveARoundTrip) {
    const char *Text = Canonical(
        "// top\n\n// above chunks\n" CHUNKS
        "// c1\n// c2\n-17 40 Dark Light // c3\n// end of chunks\n\n" ENTITIES
        "// e1\n0 0 1 1 Block 1 // e2\n0 0 1 1 Block 2\n\n// names\n//NAME ID Name\n// n1\n1 \"\" // n2\n99 \"stray\"\n\n"
        "//TITLE Title\n// t1\n\"end\" // t2\n\n// z\n//MY_ZED ID Zed\n// z1\n2 = 4 // z2\n// z3\n\n//ALPHA ID Alpha\n1\n\n"
        "//HEAT X Y Heat\n-17 40 9 // h\n\n//END End\n-\n\n//MERGE_CONFLICT ID MergeConflict\n"
        "1 both-changed Name ours [ \"a\" ] theirs [ \"b\" ]\n\n// rain\n//RAIN A B\n1 2\n\n//EMPTY ID Empty\n\n// bottom\n");
    assert_string_equal(SaveText(Text), "");
    opened_folder Opened = OpenFolder(PuzzleSchema());
    assert_string_equal(Opened.Text, Canonical(Text));
    assert_contains(Opened.Messages, "entities/1.entity: warning: Block 1: merge conflict");
    assert_lacks(Opened.Messages, "unknown member MergeConflict");
}

#define CASTLE \
    "//CHUNKS X Y Type\n5 5 Stone\n" ENTITIES \
    "5 5 1 1 Knight 1\n//PATROL ID Patrol\n1 3 9\n//KEYS ID Keys\n1 4 5\n" \
    "//WAVES ID\n// The first wave.\n7\n//WAVES_LEADER ID Leader\n7 1\n//WAVES_MOOD ID Mood\n7 grim\n" \
    "//DECALS X Y Type\n5 5 Crack\n//WEATHER_WIND Wind\n1 2\n//ZONES Pos ID\n1 1 3\n//ZONES_LABEL ID Label\n3 \"Yard\"\n"

TEST(AGamesOwnTablesAndTypesSurviveARoundTrip) {
    const schema *Schema = CastleSchema();
    level *Level = Open(Schema, Literal(CASTLE)).Level;
    assert_int_equal(CountRows(Level, Table_Waves), 1);
    assert_string_equal(SaveFolder(Level), "");
    assert_contains(GetFile("L/regions/0_0.region").Data, "\n5 5 = Stone\n");
    assert_contains(GetFile("L/tables/waves-7.row").Data, "\n7 Mood = grim\n");
    assert_contains(GetFile("L/level.notes").Data, "\n3 \"Yard\"\n");
    assert_string_equal(OpenFolder(Schema).Text, AsText(Level));

    PutFile("L/level.notes", Literal("//WAVES ID\nnonsense\n"));
    assert_contains(SaveFolder(Open(Schema, Literal("//ZONES Pos ID\n0 0 8\n")).Level),
                    "cannot be saved over it");
}

TEST(AMainTypeThatTheGameLacksIsKept) {
    const schema *Schema = CastleSchema();
    assert_string_equal(SaveFolder(Open(Schema, Literal("//CHUNKS X Y Type\n5 5 Stone\n")).Level), "");
    EditFile("L/regions/0_0.region", "= Stone", "= Stone Grass");
    opened_folder Opened = OpenFolder(Schema);
    assert_contains(Opened.Messages, "unknown member MainType");
    assert_contains(Opened.Text, "Grass");
}

TEST(RandomLevelsComeBackAfterEachSave) {
    FailAtCall(0, false);
    const schema *Schema = SchemaOf(DescribeStarships());
    history History = {0};
    level_writer Writer = {.Level = Open(Schema, Literal(CHUNKS)).Level, .History = &History};
    u64 Random = 11;
    for (u32 Round = 0; Round < 25; Round++) {
        for (u32 Edit = 0; Edit < 16; Edit++)
            EditAtRandom(&Writer, &Random);
        FailAtCall(0, false);
        assert_string_equal(SaveFolder(Writer.Level), "");
        assert_string_equal(OpenFolder(Schema).Text, AsText(Writer.Level));
    }
    FreeWriter(&Writer);
    FreeHistory(&History);
}

TEST(ASaveTouchesOnlyWhatChangedAndFlushesInOrder) {
    SaveText(SMALL);
    const char *Foreign[] = {"L/README.md",
                             "L/old.omm",
                             "L/entities/notes.txt",
                             "L/entities/03.entity",
                             "L/entities/3.entity.orig",
                             "L/regions/1_1.region",
                             "L/3.entity",
                             "L/art/9.entity"};
    for (u32 Index = 0; Index < ArrayCount(Foreign); Index++)
        PutFile(Foreign[Index], Literal("mine"));
    ShellOk(
        "sed -i 's/$/\\r/' L/level.* L/regions/0_0.region && sed -i '/Says/d; s/5.0 5.0/5 5/' L/entities/1.entity");
    assert_contains(OpenFolder(PuzzleSchema()).Messages, "entities/03.entity is not read");
    FailAtCall(0, false);
    SaveText(Replace(Replace(SMALL, "5 6 1 1 Goal 3\n", ""), "6 5 1 1", "5 6 1 1"));
    assert_string_equal(
        Disk.Trace,
        "mkdir L/.tabula-save/\nwrite L/.tabula-save/.gitignore\n"
        "write L/.tabula-save/.tabula-saving-0\nrename L/entities/.tabula-saving-0\nremove L/entities/.tabula-saving-0\n"
        "write L/.tabula-save/2.entity\n"
        "flush files\nflush L/.tabula-save/\nflush L/\n"
        "save L/.tabula-save/commit\nflush L/.tabula-save/commit\n"
        "mkdir L/entities/\nrename L/entities/2.entity\nremove L/entities/3.entity\n"
        "flush L/entities\nflush L/regions\nflush L/\n"
        "remove L/.tabula-save/commit\nflush L/.tabula-save/\n"
        "remove L/.tabula-save/.gitignore\nrmdir L/.tabula-save/\n");
    for (u32 Index = 0; Index < ArrayCount(Foreign); Index++)
        assert_string_equal(GetFile(Foreign[Index]).Data, "mine");
}

static const char *Changed(void) {
    return Canonical(Replace(Replace(Replace(SMALL, "Goal 3", "Goal 4"), "6 5 1 1", "9 9 1 1"),
                             "5 6 Light Light", "40 6 Dark Dark"));
}

// Returns whether the fault came before the save's end. Old is empty for a first save.
static b32 InterruptSave(const char *Old, u32 Call, b32 IsFatal, u32 *NewCount) {
    FailAtCall(0, false);
    if (Old[0])
        assert_string_equal(SaveText(Old), "");
    else
        ShellOk("rm -rf L");
    FailAtCall(Call, IsFatal);
    b32 ClaimsSuccess = !SaveText(Changed())[0], WasReached = Disk.Calls >= Call;
    // The recovery is interrupted too, one step later each time.
    opened_folder Opened;
    u32 Step = 0;
    do {
        FailAtCall(++Step, true);
        Opened = OpenFolder(PuzzleSchema());
        if (!DoStringsMatch(Opened.Text, Old))
            assert_string_equal(Opened.Text, Changed());
    } while (Disk.Calls >= Step);
    b32 IsNew = DoStringsMatch(Opened.Text, Changed());
    if (!IsNew) {
        assert_false(ClaimsSuccess);
        assert_string_equal(Opened.Text, Old);
        assert_int_equal(*NewCount, 0);
    }
    assert_false(FileExists("L/.tabula-save"));
    *NewCount += IsNew ? 1 : 0;
    return WasReached;
}

TEST(ASaveInterruptedAtAnyStepIsWhollyOldOrNew) {
    for (u32 Mode = 0; Mode < 3; Mode++) {
        u32 Call = 1, NewCount = 0;
        while (InterruptSave(Mode == 2 ? "" : Canonical(SMALL), Call, Mode > 0, &NewCount))
            Call++;
        assert_in_range(NewCount, 8, Call - 8);
    }
}

// Root may write anywhere, so a test that runs as root acts as another user.
static void BecomeOrdinaryUser(b32 IsOrdinary) {
    if (getuid() == 0)
        assert_int_equal(seteuid(IsOrdinary ? 65534 : 0), 0);
}

TEST(AReadOnlySubfolderIsFoundBeforeAnythingChanges) {
    static const char *const Folders[] = {"regions", "entities"};
    for (u32 Index = 0; Index < ArrayCount(Folders); Index++) {
        SaveText(SMALL);
        ShellOk(Format("chmod -R a+rwX . && chmod a-w L/%s && cp -r L before", Folders[Index]));
        BecomeOrdinaryUser(true);
        const char *Messages = SaveText(Changed());
        BecomeOrdinaryUser(false);
        ShellOk("chmod -R u+w L before && diff -r L before && rm -r before");
        assert_contains(Messages, Format("%s/ cannot be written to", Folders[Index]));
    }
}

TEST(ASaveThatCannotBeCompletedStillOpens) {
    SaveText(SMALL);
    for (u32 Call = 1; !FileExists("L/.tabula-save/commit"); Call++) {
        FailAtCall(Call, true);
        SaveText(Changed());
        FailAtCall(0, false);
    }
    ShellOk("chmod -R a+rwX . && chmod a-w L/regions");
    BecomeOrdinaryUser(true);
    opened_folder Opened = OpenFolder(PuzzleSchema());
    BecomeOrdinaryUser(false);
    ShellOk("chmod u+w L/regions");
    assert_string_equal(Opened.Text, Changed());
    assert_contains(Opened.Messages, "warning: a save is half done");
    assert_contains(OpenFolder(PuzzleSchema()).Messages, "it is now complete");
}

TEST(FinishingASaveKeepsAFileThatChangedSince) {
    SaveText(SMALL);
    for (u32 Call = 1; !FileExists("L/.tabula-save/commit"); Call++) {
        FailAtCall(0, false);
        OpenFolder(PuzzleSchema());
        FailAtCall(Call, true);
        SaveText(Changed());
    }
    FailAtCall(0, false);
    EditFile("L/entities/2.entity", "2 Name", "2 Name = \"later\"");
    EditFile("L/entities/3.entity", "3 Name", "3 Name = \"later\"");
    opened_folder Opened = OpenFolder(PuzzleSchema());
    assert_contains(Opened.Text, "2 \"later\"\n3 \"later\"\n");
    assert_contains(Opened.Text, "Goal 4");
    assert_contains(Opened.Messages, "2.entity: warning: changed since a save was interrupted");
    assert_contains(GetFile("L/entities/2.entity.unsaved").Data, "9.0 9.0");
}

TEST(ADamagedFileIsReportedAndLeftAlone) {
    const char *Cases[][4] = {
        {"entities/2.entity", "2 Pos = 6.0 5.0",
         "<<<<<<< ours\n2 Pos = 1 1\n=======\n2 Pos = 2 2\n>>>>>>> theirs",
         ":3: warning: git conflict markers"},
        {"entities/2.entity", "6.0", "six", ":3: warning: Pos: "},
        {"entities/2.entity", "2 Dim", "8 Dim", ":5: warning: a line must start with the ID"},
        {"entities/2.entity", "2 Dim", "2 Pos", ":5: warning: duplicate Pos; the first is on line 3"},
        {"entities/2.entity", "2 Name", "2 Name \"x\"", ":7: warning: expected a member's name, then ="},
        {"entities/2.entity", "2 Type = Block", "", "warning: the entity has no Type"},
        {"entities/2.entity", "end\n", "", "warning: cut short"},
        {"regions/0_0.region", "\n15 15", "\n16 15",
         ":511: warning: a line must start with a cell from 0 0 to 15 15"},
        {"regions/0_0.region", "\n15 15", "\n5 5 = Dark", ":511: warning: duplicate chunk (5, 5)"},
        {"level.settings", "WallColor", "WallColor = green-ish", ":3: warning: WallColor: "},
        {"level.notes", "\n", "\n<<<<<<< ours\n", ":2: warning: git conflict markers"},
        {"level.tabula", "TABULA", "", ":1: warning: this line should be"},
    };
    FailAtCall(0, false);
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_string_equal(SaveText(SMALL), "");
        const char *Path = Format("L/%s", Cases[Index][0]), *Sound = GetFile(Path).Data;
        EditFile(Path, Cases[Index][1], Cases[Index][2]);
        text Damaged = GetFile(Path);
        opened_folder Opened = OpenFolder(PuzzleSchema());
        assert_contains(Opened.Messages,
                        Format("%s%s", Path, Cases[Index][3][0] == ':' ? Cases[Index][3] : ":"));
        assert_contains(Opened.Messages, Cases[Index][3]);
        assert_lacks(Opened.Text, Index < 7 ? "Block" : Index < 9 ? "Light" : "green");
        assert_contains(SaveText(Replace(Opened.Text, "Goal 3", "Home 3")), "it is left as it is");
        assert_same_bytes(GetFile(Path), Damaged);
        // Once the file is mended, saving the level that opened without it does not remove it.
        PutFile(Path, TextOf(Sound));
        SaveText(Replace(Opened.Text, "Goal 3", "Door 3"));
        assert_string_equal(OpenFolder(PuzzleSchema()).Text, Canonical(Replace(SMALL, "Goal 3", "Door 3")));
    }
}

TEST(ASaveThatNeedsADamagedFileWritesNothing) {
    SaveText(SMALL);
    PutFile("L/regions/0_0.region", Literal(""));
    u64 Hash = HashStoredLevel("L");
    assert_contains(
        SaveText(Changed()),
        "0_0.region:1: cut short: the last line should be 'end'; the level cannot be saved over it");
    assert_int_equal(HashStoredLevel("L"), Hash);
    assert_false(FileExists("L/.tabula-save"));
    outcome Converted = Shell("$T convert L a.omm");
    assert_int_equal(Converted.Status, 1);
    assert_contains(GetFile("a.omm").Data, "Goal 3");
    PutFile("L/level.tabula", Literal("TABULA FOLDER 4\n"));
    assert_contains(OpenFolder(PuzzleSchema()).Messages, "L: folder version 4 is newer");
    assert_contains(SaveText(SMALL), "L: folder version 4 is newer");
}

TEST(StampsAndHashesFollowChangesOnDisk) {
    SaveText(SMALL);
    file_stamp Quick = StampLevel("L", false), Thorough = StampLevel("L", true);
    u64 Hash = HashStoredLevel("L");
    SaveText(SMALL);
    PutFile("L/README", Literal("mine"));
    assert_true(StampsMatch(StampLevel("L/", false), Quick));
    assert_true(StampsMatch(StampLevel("L", true), Thorough));
    assert_int_equal(HashStoredLevel("L/"), Hash);
    EditFile("L/entities/2.entity", "6.0", "16.0");
    assert_false(StampsMatch(StampLevel("L", true), Thorough));
    assert_int_not_equal(HashStoredLevel("L"), Hash);
    ShellOk("sleep 0.02");
    SaveText(SMALL);
    assert_false(StampsMatch(StampLevel("L", false), Quick));
    assert_int_equal(HashStoredLevel("L"), Hash);
}

TEST(AFolderOfLevelsIsNotALevel) {
    PutFile("all/a.omm", Literal(SMALL));
    PutFile("all/rows.txt", Literal(SMALL));
    PutFile("all/set.txt", Literal("3#|#@#|3#\n"));
    PutFile("all/readme.txt", Literal("#####\n# # #\n#####\nProse.\n"));
    ShellOk(
        "$T convert all/a.omm all/b/ && $T convert all/a.omm all/b && $T convert all/set.txt all/c.sok && mkdir all/art && cp all/a.omm all/b");
    text_array Paths = {0};
    ListLevelFiles(PuzzleSchema(), Literal("all/"), TestArena(), &Paths);
    const char *Listed = "";
    for (u32 Index = 0; Index < Paths.Count; Index++)
        Listed = Format("%s%s ", Listed, Paths.Items[Index].Data);
    FreeItems(&Paths);
    assert_string_equal(Listed, "all/a.omm all/b all/c.sok all/rows.txt all/set.txt ");
    assert_contains(Shell("$T check all/b").Out, "all/b: ok");
    assert_contains(Shell("$T check all").Out, "all/b: ok");
    assert_contains(Shell("$T convert all/a.omm all/").Err, "this folder holds other levels");
    assert_contains(Shell("$T convert all/a.omm all/a.omm/").Err, "this is a file, where a folder is needed");
    assert_contains(Shell("rm all/b/a.omm all/b/level.tabula && $T convert all/a.omm all/b/").Err,
                    "is in the way");
}

// Returns git's status. Merging and rebasing must give the same files.
static int MergeWithGit(const char *Base, const char *Ours, const char *Theirs) {
    FailAtCall(0, false);
    ShellOk(
        "rm -rf L .git && git init -q -b base . && git config user.name test && git config user.email test@example.com && git config core.fsync none");
    const char *Sides[][2] = {
        {Base, "true"}, {Theirs, "git checkout -qb theirs"}, {Ours, "git checkout -qb ours base"}};
    for (u32 Side = 0; Side < ArrayCount(Sides); Side++) {
        ShellOk(Sides[Side][1]);
        assert_string_equal(SaveText(Sides[Side][0]), "");
        ShellOk("git add -A L && git commit -qm change");
    }
    return Shell(
               "git branch again && git merge -q --no-edit theirs && git rebase -q theirs again && git diff --exit-code ours")
        .Status;
}

// The base level, with the changes of one branch if Sides has bit 0, and of the other if it has bit 1.
static const char *SidedLevel(u32 Sides) {
    const char *Text = CHUNKS;
    for (s32 Index = 0; Index < 64; Index++) {
        s32 X = Index % 8 - 1, Y = Index / 8;
        b32 IsChanged = (Sides >> (X + Y + 1) % 2) & 1;
        if (X < 0 ? IsChanged : !(IsChanged && X == 3))
            Text = Format("%s%d %d %s\n", Text, X, Y, IsChanged ? "Dark Dark" : "Light Light");
    }
    b32 A = Sides & 1, B = (Sides & 2) != 0;
    return Format("%s" ENTITIES "%s %s %s 1\n%s%s%s%s//NAME ID Name\n1 %s\n" WALKS
                  "1 %s\n//TITLE Title\n%s\n//WALL_COLOR WallColor\n%s\n",
                  Text, A ? "2 2" : "1 1", B ? "3 3" : "1 1", B ? "Guru" : "Player",
                  A ? "4 4 1 1 Block 10\n" : "", B ? "5 5 1 1 Block 11\n" : "", A ? "" : "4 5 1 1 Block 12\n",
                  Sides ? "" : "4 3 1 1 Block 13\n", A ? "\"ours\"" : "\"\"", B ? "Dark" : "",
                  A ? "\"ours\"" : "\"\"", B ? "#010203" : "#565c73");
}

TEST(PlainGitMergesNeighbouringChanges) {
    assert_int_equal(MergeWithGit(SidedLevel(0), SidedLevel(1), SidedLevel(2)), 0);
    opened_folder Merged = OpenFolder(PuzzleSchema());
    assert_string_equal(Merged.Messages, "");
    assert_string_equal(Merged.Text, Canonical(SidedLevel(3)));
}

#define WAVES SMALL "//WAVES Waves.ID\n1\n2\n"
#define DELAYS "//WAVES_DELAY Waves.ID Delay\n"

TEST(PlainGitMergesTheRowsOfAnOwnTable) {
    assert_int_equal(MergeWithGit(WAVES DELAYS "1 5\n2 5\n", WAVES "3\n" DELAYS "1 6\n2 5\n",
                                  WAVES "4\n" DELAYS "1 5\n2 7\n"),
                     0);
    assert_string_equal(OpenFolder(PuzzleSchema()).Text, Canonical(WAVES "3\n4\n" DELAYS "1 6\n2 7\n"));
}

TEST(GitDoesNotTakeANewEntityForADeletedOne) {
    assert_int_equal(
        MergeWithGit(SMALL, Replace(SMALL, "Block 2", "Block 8"), SMALL "//NAME ID Name\n2 \"x\"\n"), 1);
    assert_lacks(GetFile("L/entities/8.entity").Data, "\"x\"");
}

TEST(ARealConflictOpensWithoutItsFile) {
    assert_int_equal(
        MergeWithGit(SMALL, Replace(SMALL, "6 5 1 1", "7 7 1 1"), Replace(SMALL, "6 5 1 1", "8 8 1 1")), 1);
    outcome Checked = Shell("$T check L");
    assert_int_equal(Checked.Status, 1);
    assert_contains(Checked.Err, "L/entities/2.entity:3: warning: git conflict markers");
}

TEST(ASeededFuzzPassOverFoldersFindsNothing) {
    const char *Seeds[] = {"folder-1/entities/7.entity", "folder-1/level.settings", "folder-1/level.notes",
                           "text-1.omm"};
    u64 Random = 9;
    for (u32 Round = 0; Round < 120; Round++) {
        text Seed = GetFile(InProject(Format("tests/fixtures/%s", Seeds[Round % ArrayCount(Seeds)])));
        char *Bytes = memcpy(PushBytes(TestArena(), Seed.Size), Seed.Data, Seed.Size);
        Bytes[NextRandom(&Random) % Seed.Size] = Seed.Data[NextRandom(&Random) % Seed.Size];
        FailAtCall(0, false);
        TryAsFolder(PuzzleSchema(), (text){Bytes, Seed.Size}, "L");
    }
}

TEST(OpeningWaitsForASaveInAnotherProcess) {
    PutFile("a.omm", TextOf(Canonical(SMALL)));
    PutFile("b.omm", TextOf(Changed()));
    ShellOk(
        "$T convert a.omm L/ && { for i in 1 2 3 4; do $T convert b.omm L/ && $T convert a.omm L/ || exit 1; done & } && "
        "for i in $(seq 20); do $T convert L - > seen 2>&1 && { cmp -s seen a.omm || cmp seen b.omm; } || exit 1; done && wait $!");
}
