// Hot reload, with libraries that really differ.
#include "editor/entry.h"
#include "support/driver.h"
#include "support/projects.h"

#define PROBE_LEVEL CHUNKS "0 2 Crate Crate\n" ENTITIES "0 0 1 1 Crate 1\n2 0 1 1 Barrel 2\n"
#define MEMBERS(List) "'-DMEMBERS(M,N)=" List "' "
#define KIND_AND_RATE "M(kind,N##Kind,.Default=\"Crate\") M(r32,N##Rate)"

static process *Editor;

static void Type(const char *Path, const char *Text) {
    Tell(Editor, Format("click %s\nkey ctrl+a\ntype %s\nkey enter", Path, Text));
}

static void StartProbe(const char *Flags) {
    BuildProbe("one", Flags);
    Install("one");
    PutFile("a.omm", Literal(PROBE_LEVEL));
    Editor = LaunchProbe("a.omm");
}

// Leaves unsaved values in an entity, a chunk, the settings and the game's state.
static void EditEverything(void) {
    Type("WorldPower", "300");
    Type("Probe/Power", "400");
    Tell(Editor, "click-cell 0 2");
    Type("ChunkPower", "200");
    Tell(Editor, "click-cell 0 0\nclick UnitKind\nclick Options/Barrel");
    Type("UnitPower", "100");
}

static const char *Reload(const char *Flags) {
    BuildProbe("next", Format("'-DNAME=\"next\"' %s", Flags));
    Install("next");
    return Tell(Editor, "dump-ui");
}

static const char *SavedText(void) {
    Tell(Editor, "key ctrl+s");
    return GetFile("a.omm").Data;
}

static void ExpectAllValues(const char *Member, const char *Suffix) {
    const char *Saved = SavedText();
    assert_contains(Saved, Format(" Unit%s\n1 100%s\n", Member, Suffix));
    assert_contains(Saved, Format(" Chunk%s\n0 2 200%s\n", Member, Suffix));
    assert_contains(Saved, Format(" World%s\n300%s\n", Member, Suffix));
    assert_contains(Saved, " UnitKind\n1 Barrel\n");
    assert_contains(Saved, "2.0 0.0 1.0 1.0 Barrel 2\n");
}

static void ExpectUndoToTheStart(void) {
    Tell(Editor, "key ctrl+z\nkey ctrl+z\nkey ctrl+z\nkey ctrl+z");
    assert_string_equal(SavedText(), CHUNKS "0 2 Crate Crate\n\n" ENTITIES
                                            "0.0 0.0 1.0 1.0 Crate 1\n2.0 0.0 1.0 1.0 Barrel 2\n");
}

TEST(ValuesFollowTheirNamesAndNewMembersShowAtOnce) {
    StartProbe("");
    EditEverything();
    Tell(Editor, "drag Probe -400 -50\nclick Inspector/Tag\ntype half");
    const char *Dump =
        Reload(MEMBERS("M(u8,N##New,.Default=\"7\") " KIND_AND_RATE
                       " M(s32,N##Power)") "'-DKINDS(E)=E(K,Jar,1) E(K,Barrel,5) E(K,Crate,2)'");
    assert_contains(Dump, "Probe/build next");
    assert_contains(Dump, "Moveable\tProbe\t596 ");
    assert_contains(Dump, "Inspector/UnitNew\t1104 104 160 24\t7\n");
    assert_contains(Dump, "24\t400\n");
    Tell(Editor, "type way\nkey enter");
    assert_contains(SavedText(), "1 \"halfway\"");
    ExpectAllValues("Power", "");
    Tell(Editor, "key ctrl+z");
    ExpectUndoToTheStart();
}

TEST(ARenamedMemberKeepsItsValuesByItsFormerName) {
    StartProbe("");
    EditEverything();
    Reload("-DWITHOUT_POWER " MEMBERS("M(s32,N##Might,.FormerName=#N \"Power\") " KIND_AND_RATE));
    assert_contains(Reload(MEMBERS("M(s32,N##Power,.FormerName=#N \"Might\") " KIND_AND_RATE)), "24\t400\n");
    Reload("-DWITHOUT_POWER " MEMBERS("M(s32,N##Might,.FormerName=#N \"Power\") " KIND_AND_RATE));

    // Once it has been read, neither the history nor the journal may need the former name.
    Reload("-DWITHOUT_POWER " MEMBERS("M(s32,N##Might) " KIND_AND_RATE));
    KillProcess(Editor);
    Editor = LaunchProbe("a.omm");
    Tell(Editor, "click Recover");
    ExpectAllValues("Might", "");
    ExpectUndoToTheStart();
}

TEST(RemovedMembersAndEntriesAreKeptAndReturn) {
    StartProbe("");
    EditEverything();
    const char *Dump =
        Reload("-DWITHOUT_POWER " MEMBERS(KIND_AND_RATE) "'-DKINDS(E)=E(K,Crate,1) E(K,Jar,2)'");
    assert_contains(Dump, "unknown entity member UnitPower");
    assert_contains(Dump, "unknown state member OwnPower");
    assert_contains(Dump, "unknown kind Barrel");
    ExpectAllValues("Power", "");
    Install("one");
    Dump = Tell(Editor, "dump-ui");
    assert_contains(Dump, "NumberField\tInspector/UnitPower");
    assert_contains(Dump, "24\t400\n");
    assert_contains(Dump, "No problems");
    ExpectUndoToTheStart();
}

TEST(AMemberThatIsNoLongerSavedKeepsItsStoredValues) {
    StartProbe("");
    EditEverything();
    const char *Dump = Reload(MEMBERS("M(s32,N##Power,.Flags=Member_NotSaved) " KIND_AND_RATE));
    assert_contains(Dump, "unknown entity member UnitPower");
    assert_contains(Dump, "24\t400\n");
    ExpectAllValues("Power", "");
    Tell(Editor, "key ctrl+z");
    assert_lacks(SavedText(), "UnitPower");
    Tell(Editor, "key ctrl+y");

    // The value that the game sees survives a reload and a crash, and never replaces the stored one.
    Type("UnitPower", "55");
    assert_contains(Reload("-DPADDING=9 " MEMBERS("M(s32,N##Power,.Flags=Member_NotSaved) " KIND_AND_RATE)),
                    "\t55\n");
    ExpectAllValues("Power", "");
    Tell(Editor, "key right");
    KillProcess(Editor);
    Editor = LaunchProbe("a.omm");
    assert_contains(Tell(Editor, "click Recover\nkey ctrl+z\nclick-cell 0 0\ndump-ui"), "\t55\n");
    Install("one");
    Dump = Tell(Editor, "dump-ui");
    assert_contains(Dump, "No problems");
    assert_lacks(Dump, "\t55\n");
    Tell(Editor, "key ctrl+z");
    ExpectAllValues("Power", "");
    ExpectUndoToTheStart();
}

TEST(AChangedTypeConvertsExactlyOrIsRefused) {
    StartProbe("");
    EditEverything();
    const char *Narrow = "-DWITHOUT_POWER " MEMBERS("M(u8,N##Power) " KIND_AND_RATE);
    const char *Dump = Reload(Narrow);
    assert_contains(Dump, "OwnPower: 400 does not convert exactly from s32 to u8");
    assert_contains(Dump, "Probe/build one");
    Type("Probe/Power", "4");
    Type("UnitPower", "16777217");
    assert_contains(Reload("-DWITHOUT_POWER " MEMBERS("M(r32,N##Power) " KIND_AND_RATE)),
                    "column UnitPower: Crate 1: 16777217 does not convert exactly from s32 to r32");
    Tell(Editor, "key ctrl+z");
    Install("next");
    assert_contains(Tell(Editor, "dump-ui"), "in the undo history, entity 1: UnitPower: 16777217");
    Tell(Editor, "key left\nkey right");
    Install("next");
    assert_contains(Tell(Editor, "dump-ui"), "Probe/build next");
    ExpectAllValues("Power", ".0");
}

TEST(BrokenBuildsLeaveTheOldCodeRunning) {
    StartProbe("");
    EditEverything();
    BuildProbe("loading", "-DWHILE_LOADING '-DFAULT=*Nowhere=1'");
    BuildProbe("framing", "-DIN_EVERY_FRAME '-DFAULT=*Nowhere=1'");
    BuildProbe("mistaken", MEMBERS("M(size_t*,N##Rate) M(s32,N##Power,.Min=1)"));
    ShellOk(
        ": > empty.so; head -c 20000 one.so > half.so; cp half.so padded.so; truncate -r one.so padded.so; cp a.omm foreign.so;"
        "echo 'int Other;' | ${CC:-cc} -shared -x c - -o exportless.so");
    const char *Flags = Format("-shared -fPIC -I'%s'", InProject("code"));
    ShellOk(Format("${CC:-cc} %s '%s' -o newer.so && ${CC:-cc} %s -DCRASHES '%s' -o restoring.so", Flags,
                   InProject("tests/games/impostor.c"), Flags, InProject("tests/games/impostor.c")));
    static const char *const Cases[][2] = {{"empty", "it is empty"},
                                           {"half", "only half written"},
                                           {"padded", "only half written"},
                                           {"foreign", "not a shared library"},
                                           {"exportless", "does not export TabulaConnect"},
                                           {"newer", "another interface version"},
                                           {"restoring", "crashed while restoring"},
                                           {"loading", "crashed while loading"},
                                           {"framing", "crashed in its first frame"},
                                           {"mistaken", "8 mistakes in the game's tables"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        Install(Cases[Index][0]);
        const char *Dump = Tell(Editor, "dump-ui");
        assert_contains(Dump, Cases[Index][1]);
        assert_contains(Dump, "Probe/build one");
    }
    const char *Listed[] = {Tell(Editor, "dump-ui"), Shell("run/tabula check a.omm").Err};
    for (u32 Index = 0; Index < ArrayCount(Listed); Index++) {
        assert_contains(Listed[Index], "member ChunkRate: the type 'size_t*' is a pointer");
        assert_contains(Listed[Index], "state member OwnPower: Min is above Max");
    }
    const char *Dump = Reload("");
    assert_contains(Dump, "Probe/build next");
    assert_lacks(Dump, "not reloaded");
    ExpectAllValues("Power", "");
}

TEST(ALibraryRefusesAHostOfAnotherVersion) {
    problem Problem;
    assert_null(TabulaConnect(MODULE_VERSION + 1, NULL, &Problem));
    assert_contains(Problem.Text, "interface version");
}

TEST(BuildsCountEvenWithTheSameTimeSizeAndInode) {
    StartProbe("");
    BuildProbe("two", "'-DNAME=\"two\"'");
    process *Second = LaunchProbe("a.omm");
    Tell(Second, "frames 1");
    for (u32 Round = 0; Round < 4; Round++) {
        const char *Name = Round % 2 ? "one" : "two";
        ShellOk(Format("cat %s.so > run/game.so && touch -d 2020-01-01 run/game.so", Name));
        assert_contains(Tell(Editor, "dump-ui"), Format("build %s", Name));
        assert_contains(Tell(Second, "dump-ui"), Format("build %s", Name));
    }
    KillProcess(Second);
    assert_int_equal(CountFiles("state/tabula/running"), 6);
    assert_int_equal(Finish(Editor), 0);
    assert_int_equal(CountFiles("state/tabula/running"), 0);
}

TEST(AFaultGoesBackToTheLastGoodBuildWithTheEdits) {
    static const char *const Cases[][2] = {
        {"*Nowhere=1", "a bad pointer or a stack overflow in BreakOnPurpose at probe.c"},
        {"Sink=Sink/Zero", "a division by zero in BreakOnPurpose"},
        {"Descend(0)", "a stack overflow in Descend"},
        {"assert(Zero)", "a failed assert or an abort in BreakOnPurpose"},
        {"while(!Zero)", "an endless loop in BreakOnPurpose"}};
    StartProbe("");
    EditEverything();
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
#if !defined(__x86_64__) && !defined(__i386__)
        if (Index == 1) // Only x86 traps on it.
            continue;
#endif
        assert_contains(Reload(Format("'-DFAULT=%s'", Cases[Index][0])), "build next");
        const char *Dump = Tell(Editor, "click Poke\ndump-ui");
        assert_contains(Dump, Cases[Index][1]);
        assert_contains(Dump, "Probe/build one");
        assert_contains(Dump, "Inspector/UnitPower");
        assert_lacks(Dump, "\t777.0");
    }
    assert_string_equal(GetFile("a.omm").Data, PROBE_LEVEL);
    assert_contains(GetFile("state/tabula/recovery/a.unsaved.omm").Data, "1 100\n");
    ExpectAllValues("Power", "");
    ExpectUndoToTheStart();
}

TEST(AFirstBuildThatCrashesRunsWithoutTheGame) {
    StartProbe("-DIN_EVERY_FRAME '-DFAULT=*Nowhere=1'");
    const char *Dump = Tell(Editor, "frames 20\ndrag-cell 2 0 3 0\ndump-ui");
    assert_contains(Dump, "the editor runs without it");
    assert_lacks(Dump, "Probe/");
    assert_string_equal(ShellOk("grep -c crashed errors"), "1\n");
    assert_contains(Reload(""), "Probe/build next");
    assert_contains(SavedText(), "0.0 0.0 1.0 1.0 Crate 1\n3.0 0.0 1.0 1.0 Barrel 2\n");
}

static u64 ResidentKilobytes(const process *Process) {
    return strtoull(ShellOk(Format("awk '/VmRSS/ {print $2}' /proc/%d/status", Process->ID)), NULL, 10);
}

static u64 CountDescriptors(const process *Process) {
    return strtoull(ShellOk(Format("ls /proc/%d/fd | wc -l", Process->ID)), NULL, 10);
}

TEST(AThousandReloadsLeaveMemoryAndDescriptorsFlat) {
    // Without a fixed threshold, glibc may keep a large freed block at any round, which looks like a leak.
    setenv("MALLOC_MMAP_THRESHOLD_", "131072", 1);
    StartProbe("-s"); // Without its symbols, the library is half as large to copy.
    unsetenv("MALLOC_MMAP_THRESHOLD_");
    EditEverything();
    u64 Kilobytes = 0, Descriptors = 0;
    for (u32 Round = 0; Round < 1020; Round++) {
        TouchBuild("one.so", "run/game.so");
        Tell(Editor, "frames 1");
        if (Round == 19) {
            Kilobytes = ResidentKilobytes(Editor);
            Descriptors = CountDescriptors(Editor);
        }
    }
    assert_contains(Tell(Editor, "dump-ui"), "Game code reloaded");
    assert_in_range(ResidentKilobytes(Editor), 1, Kilobytes + 512);
    assert_int_equal(CountDescriptors(Editor), Descriptors);
    assert_int_equal(CountFiles("state/tabula/running"), 3);
    ExpectAllValues("Power", "");
}

static void PutSheet(u32 Right) {
    u32 Pixels[] = {0x000000, Right};
    SDL_Surface *Sheet =
        SDL_CreateRGBSurfaceWithFormatFrom(Pixels, 2, 1, 32, sizeof(Pixels), SDL_PIXELFORMAT_RGB888);
    assert_int_equal(SDL_SaveBMP(Sheet, InSandbox("run/data/sheet.bmp")), 0);
    SDL_FreeSurface(Sheet);
}

TEST(ASpriteSheetReloadsWhenItChanges) {
    StartProbe("'-DSHEET=\"sheet.bmp\"'");
    assert_contains(Tell(Editor, "frames 1\ndump-ui"), "sheet.bmp: cannot load this image");
    PutSheet(0x123456);
    assert_true(ShowsColor(Editor, 0x123456));
    PutSheet(0x654321);
    assert_true(ShowsColor(Editor, 0x654321));
    assert_false(ShowsColor(Editor, 0x123456));
}
