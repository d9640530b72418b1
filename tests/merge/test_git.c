// Runs diff, merge, resolve and git-setup as programs, alone and under a real git.
#include "support/levels.h"
#include "support/programs.h"

#include <stdlib.h>

#define LEVEL \
    CHUNKS "0 0 Light Light\n\n" ENTITIES "0.0 0.0 1.0 1.0 Player 1\n1.0 0.0 1.0 1.0 Block 2\n\n" WALKS \
           "\n" CHECKPOINTS
#define CLASSIC_BOARD CHUNKS "0 0 Light Light\n" ENTITIES

static void PutLevel(const char *Name, const char *Text) {
    PutFile("source.omm", TextOf(Text));
    ShellOk(Format("$T convert source.omm '%s'", Name));
}

static const char *GetLevel(const char *Name) {
    return ShellOk(Format("$T convert '%s' -", Name));
}

static outcome InRepository(const char *Command) {
    return Shell(Format("cd 'my repo' && %s", Command));
}

static const char *InRepositoryOk(const char *Command) {
    return ShellOk(Format("cd 'my repo' && %s", Command));
}

// Keeps the user's git settings, and any repository around the test's folder, from affecting the test.
static void IsolateGit(void) {
    setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CEILING_DIRECTORIES", InSandbox(".."), 1);
    unsetenv("GIT_DIR");
    unsetenv("GIT_INDEX_FILE");
    unsetenv("GIT_WORK_TREE");
}

static void StartRepository(void) {
    IsolateGit();
    ShellOk("git init -q 'my repo' && mkdir 'my repo/the levels'");
    InRepositoryOk(
        "git config user.name Test && git config user.email test@example.com && git checkout -qb ours");
}

#define IN_BOTH_FORMATS(Name) \
    for (const char *const *Name = \
             (const char *const[]){"my repo/the levels/a b.omm", "my repo/the levels/a b.bin", NULL}; \
         *Name; Name++)

static void CommitLevel(const char *Text) {
    IN_BOTH_FORMATS(Name)
    PutLevel(*Name, Text);
    InRepositoryOk("git add -A && git commit -qm Change");
}

// Leaves the branch `ours` checked out.
static void Diverge(const char *Base, const char *Ours, const char *Theirs) {
    StartRepository();
    InRepositoryOk("$T git-setup && git add -A && git commit -qm Start");
    if (Base)
        CommitLevel(Base);
    InRepositoryOk("git checkout -qb theirs");
    CommitLevel(Theirs);
    InRepositoryOk("git checkout -q ours && mkdir -p 'the levels'");
    CommitLevel(Ours);
}

static void ExpectLevels(const char *Text) {
    IN_BOTH_FORMATS(Name)
    assert_string_equal(GetLevel(*Name), Text);
    assert_int_equal(GetFile("my repo/the levels/a b.bin").Data[0], 2);
}

TEST(GitMergesNeighbouringRows) {
    const char *Ours = Replace(LEVEL, "0.0 0.0", "0.0 5.0");
    Diverge(LEVEL, Ours, Replace(LEVEL, "1.0 0.0", "1.0 6.0"));
    InRepositoryOk("git merge -q --no-edit theirs");
    ExpectLevels(Replace(Ours, "1.0 0.0", "1.0 6.0"));
    const char *Log = InRepositoryOk("git diff HEAD~1 -- '*.bin'");
    assert_contains(Log, "-1.0 0.0 1.0 1.0 Block 2\n+1.0 6.0 1.0 1.0 Block 2\n");
    assert_string_equal(InRepositoryOk("git difftool -y -t tabula HEAD~1 -- '*.bin'"),
                        "the levels/a b.bin\nBlock 2: moved from (1, 0) to (1, 6)\n");
}

TEST(GitMergesALevelThatBothAdded) {
    const char *Theirs = Replace(LEVEL, "1.0 0.0 1.0 1.0 Block 2", "4.0 0.0 1.0 1.0 Guru 3");
    Diverge(NULL, LEVEL, Theirs);
    InRepositoryOk("git merge -q --no-edit theirs");
    ExpectLevels(Replace(LEVEL, "Block 2\n", "Block 2\n4.0 0.0 1.0 1.0 Guru 3\n"));
}

TEST(GitStopsAtAConflictAndTheLevelStillOpens) {
    Diverge(LEVEL, Replace(LEVEL, "1.0 0.0 1.0 1.0 Block 2\n", ""), LEVEL "1 2\n");
    outcome Merge = InRepository("git merge theirs");
    assert_int_equal(Merge.Status, 1);
    assert_contains(Merge.Err,
                    "the levels/a b.bin: Block 2: merge conflict: ours deleted it, but in theirs Player 1");
    IN_BOTH_FORMATS(Name) {
        outcome Check = Shell(Format("$T check '%s'", *Name));
        assert_int_equal(Check.Status, 1);
        assert_contains(Check.Err, "Block 2: merge conflict");
        assert_lacks(Check.Err, "unknown");
        assert_int_equal(Shell(Format("$T resolve '%s'", *Name)).Status, 1);
        assert_contains(ShellOk(Format("$T resolve '%s' --theirs && $T check '%s'", *Name, *Name)),
                        "1 conflict resolved");
    }
    ExpectLevels(LEVEL "1 2\n");
    InRepositoryOk("git commit -qam Merge");
}

// Git is set up with a copy of the program, from which the test can then take files.
static void DivergeWithACopy(const char *Theirs) {
    Diverge(LEVEL, Replace(LEVEL, "0.0 0.0", "0.0 5.0"), Theirs);
    InRepositoryOk("mkdir ../build && cp \"$T\" \"${T%/*}/game.so\" ../build && ../build/tabula git-setup");
}

TEST(ALevelThatGitCouldNotMergeSaysSo) {
    const char *Theirs = Replace(LEVEL, "1.0 0.0", "1.0 6.0");
    DivergeWithACopy(Theirs);
    static const char *const Removals[] = {"rm ../build/game.so", "rm -r ../build"};
    for (u32 Index = 0; Index < ArrayCount(Removals); Index++) {
        InRepositoryOk(Format("git reset -q --hard && %s", Removals[Index]));
        assert_int_equal(InRepository("git merge theirs").Status, 1);
        assert_contains(GetFile("my repo/the levels/a b.omm").Data, "1.0 6.0");
        IN_BOTH_FORMATS(Name) {
            outcome Check = Shell(Format("$T check '%s'", *Name));
            assert_int_equal(Check.Status, 1);
            assert_contains(Check.Err, "git could not run Tabula to merge this level");
            assert_contains(ShellOk(Format("$T resolve '%s'", *Name)), "they are merged now");
        }
        ExpectLevels(Replace(Theirs, "0.0 0.0", "0.0 5.0"));
    }
    const char *Name = "my repo/the levels/a b.omm";
    InRepository("git reset -q --hard && git merge theirs");
    const char *Edited = Replace(GetFile(Name).Data, "1.0 6.0", "1.0 8.0");
    PutFile(Name, TextOf(Edited));
    assert_contains(Shell(Format("$T resolve '%s' --ours", Name)).Err, "unless it has been edited");
    assert_string_equal(GetFile(Name).Data, Edited);
}

TEST(ResolveMergesInACloneThatWasNotSetUp) {
    const char *Theirs = Replace(LEVEL, "1.0 0.0", "1.0 6.0");
    Diverge(LEVEL, Replace(LEVEL, "0.0 0.0", "0.0 5.0"), Theirs);
    assert_int_equal(InRepository("git config --remove-section merge.tabula && git merge theirs").Status, 1);
    assert_contains(GetFile("my repo/the levels/a b.omm").Data, "=======");
    InRepositoryOk("cd 'the levels' && $T resolve 'a b.omm' && $T resolve 'a b.bin'");
    ExpectLevels(Replace(Theirs, "0.0 0.0", "0.0 5.0"));
}

TEST(ResolveMergesWhatAMissingDriverLeftAsOurs) {
    const char *Theirs = Replace(Replace(LEVEL, "0.0 0.0", "0.0 7.0"), "1.0 0.0", "1.0 6.0");
    DivergeWithACopy(Theirs);
    // The driver is set up as the first release did it. The second merge leaves no record, and the level is
    // edited after the third.
    InRepositoryOk("git config merge.tabula.driver '/nowhere/tabula merge --name=%P -- %O %A %B'");
    for (u32 Round = 0; Round < 3; Round++) {
        assert_int_equal(InRepository("git reset -q --hard && git merge theirs").Status, 1);
        const char *Added = Round == 2 ? "1 2\n" : "";
        if (Round == 1)
            InRepositoryOk("git update-ref -d AUTO_MERGE");
        IN_BOTH_FORMATS(Name) {
            if (Round == 2)
                PutLevel(*Name, Format("%s%s", GetLevel(*Name), Added));
            outcome Listed = Shell(Format("$T resolve '%s'", *Name));
            assert_int_equal(Listed.Status, 1);
            assert_contains(Listed.Out, "Player 1: merge conflict");
            assert_contains(ShellOk(Format("$T resolve '%s' --ours", *Name)), "1 conflict resolved");
            assert_string_equal(ShellOk(Format("$T resolve '%s'", *Name)),
                                Format("%s: no conflicts\n", *Name));
        }
        ExpectLevels(Format("%s%s", Replace(Theirs, "0.0 7.0", "0.0 5.0"), Added));
    }
}

TEST(AConflictThatWasSettledForOursStaysSettled) {
    const char *Ours = Replace(LEVEL, "0.0 0.0", "0.0 5.0");
    Diverge(LEVEL, Ours, Replace(LEVEL, "0.0 0.0", "0.0 7.0"));
    // Merges once with the driver, and then twice without it.
    for (u32 Round = 0; Round < 3; Round++) {
        assert_int_equal(InRepository("git reset -q --hard && git merge theirs").Status, 1);
        IN_BOTH_FORMATS(Name) {
            assert_contains(ShellOk(Format("$T resolve '%s' --ours", *Name)), "1 conflict resolved");
            assert_string_equal(ShellOk(Format("$T resolve '%s'", *Name)),
                                Format("%s: no conflicts\n", *Name));
        }
        ExpectLevels(Ours);
        InRepositoryOk("git config merge.tabula.driver '/nowhere/tabula merge %O %A %B'");
    }
}

TEST(ResolveNamesASideThatDoesNotOpen) {
    Diverge(LEVEL, Replace(LEVEL, "0.0 0.0", "0.0 5.0"), LEVEL "1 2\n");
    InRepositoryOk(
        "git checkout -q theirs && echo 'x x' >> 'the levels/a b.omm' && git commit -qam X && git checkout -q ours");
    assert_int_equal(InRepository("git merge theirs").Status, 1);
    outcome Resolve = InRepository("$T resolve the*/*.omm");
    assert_int_equal(Resolve.Status, 1);
    assert_contains(Resolve.Err, "a b.omm (theirs)");
    assert_lacks(Resolve.Out, "no conflicts");
}

TEST(WithAutoCrlfOnlyTheEditedLineShowsAsChanged) {
    const char *Ours = Replace(LEVEL, "0.0 0.0", "0.0 5.0");
    Diverge(LEVEL, Ours, Replace(LEVEL, "1.0 0.0", "1.0 6.0"));
    InRepositoryOk("git config core.autocrlf true && git merge -q --no-edit theirs");
    assert_contains(GetFile("my repo/the levels/a b.omm").Data, "Block 2\r\n");
    PutLevel("my repo/the levels/a b.omm", Ours);
    assert_string_equal(InRepositoryOk("git diff | grep '^[-+][^-+]'"),
                        "-1.0 6.0 1.0 1.0 Block 2\n+1.0 0.0 1.0 1.0 Block 2\n");
}

TEST(ARebaseFollowsARenumberedEntityThroughEveryCommit) {
    const char *Added = Replace(LEVEL, "Block 2\n", "Block 2\n3.0 3.0 1.0 1.0 Block 3\n");
    Diverge(LEVEL, Added, Replace(Added, "3.0 3.0", "7.0 7.0"));
    CommitLevel(Format("%s1 3\n", Replace(Added, "3.0 3.0", "3.0 4.0")));
    CommitLevel(Format("%s1 3\n//NAME\n3 Mine\n", Replace(Added, "3.0 3.0", "3.0 5.0")));
    InRepositoryOk("git rebase -q theirs");
    const char *Text = GetLevel("my repo/the levels/a b.omm");
    ExpectLevels(Text);
    assert_contains(Text, "7.0 7.0 1.0 1.0 Block 3\n3.0 5.0 1.0 1.0 Block ");
    unsigned long ID = strtoul(strstr(strstr(Text, "3.0 5.0"), "Block") + 5, NULL, 10);
    assert_contains(Text, Format("CheckpointIds\n1 %lu\n\n//NAME ID Name\n%lu \"Mine\"\n", ID, ID));
}

TEST(OtherBinaryFilesDiffAndConflictAsUsual) {
    StartRepository();
    InRepositoryOk(
        "$T git-setup && printf 'a\\0' > font.bin && git add -A && git commit -qm A && git branch theirs");
    assert_contains(InRepositoryOk("printf 'b\\0' > font.bin && git diff"), "+Binary file of 2 bytes");
    InRepositoryOk(
        "git commit -qam B && git checkout -q theirs && printf 'c\\0' > font.bin && git commit -qam C");
    outcome Merge = InRepository("git merge ours");
    assert_int_equal(Merge.Status, 1);
    assert_contains(Merge.Err, "font.bin: not merged, and left as it was");
    assert_same_bytes(GetFile("my repo/font.bin"), Literal("c\0"));
}

TEST(SetupKeepsWhatIsThereAndCanBeRunTwice) {
    IsolateGit();
    outcome Outside = Shell("$T git-setup");
    assert_int_equal(Outside.Status, 1);
    assert_contains(Outside.Err, "git rev-parse failed");
    assert_false(FileExists(".gitattributes"));
    assert_contains(Shell("PATH=/nowhere $T git-setup").Err, "needs git");

    StartRepository();
    const char *Old = "# Ours\r\n*.bin binary\r\nfonts/*.bin merge=lfs\r\n*.png binary";
    PutFile("my repo/.gitattributes", TextOf(Old));
    assert_contains(InRepositoryOk("cd 'the levels' && $T git-setup"), "overrides 'fonts/*.bin merge=lfs'");
    text Attributes = GetFile("my repo/.gitattributes"), Config = GetFile("my repo/.git/config");
    assert_string_equal(
        Attributes.Data,
        Format("%s\r\n*.omm merge=tabula diff=tabula\r\n*.bin merge=tabula diff=tabula -text\r\n"
               "*.tileset merge=tabula diff=tabula\r\n*.omw merge=tabula diff=tabula\r\n",
               Old));
    assert_string_equal(InRepositoryOk("git check-attr merge a.bin"), "a.bin: merge: tabula\n");
    assert_lacks(InRepositoryOk("$T git-setup"), "Added");
    assert_same_bytes(GetFile("my repo/.gitattributes"), Attributes);
    assert_same_bytes(GetFile("my repo/.git/config"), Config);

    PutFile("my repo/.gitattributes",
            TextOf(Replace(Attributes.Data, "*.omw merge=tabula diff=tabula\r\n", "")));
    assert_contains(InRepositoryOk("$T git-setup"), "Added '*.omw");
    assert_same_bytes(GetFile("my repo/.gitattributes"), Attributes);
}

TEST(TheProgramMayLiveInAnAwkwardFolder) {
    Diverge(LEVEL, Replace(LEVEL, "0.0 0.0", "0.0 5.0"), Replace(LEVEL, "1.0 0.0", "1.0 6.0"));
    ShellOk("D=\"it's 100%A\" && mkdir \"$D\" && cp \"$T\" \"${T%/*}/game.so\" \"$D\"");
    InRepositoryOk("../it*/tabula git-setup && git merge -q --no-edit theirs");
    assert_contains(InRepositoryOk("git diff HEAD~1 -- '*.bin'"), "+1.0 6.0");
}

TEST(DiffWorksAcrossFormats) {
    PutLevel("a.omm", LEVEL);
    PutLevel("a.bin", LEVEL);
    PutLevel("b.bin", Replace(LEVEL, "Block", "Guru"));
    assert_string_equal(ShellOk("$T diff a.omm a.bin"), "");
    outcome Diff = Shell("$T diff a.omm b.bin");
    assert_int_equal(Diff.Status, 1);
    assert_string_equal(Diff.Out, "Guru 2: Type went from Block to Guru\n");
    assert_contains(Shell("$T diff /dev/null a.bin").Out, "Player 1: added at (0, 0)\n");
    assert_contains(Shell("$T diff a.omm missing.omm").Err, "missing.omm: ");
}

TEST(DamagedInputNeverHarmsOurs) {
    const char *Ours = "  " LEVEL "//NAME\n1 Hero\n";
    PutFile("ours", TextOf(Ours));
    PutLevel("good.bin", LEVEL);
    ShellOk("head -c 40 good.bin > cut && : > empty");
    static const char *const Cases[] = {"cut ours good.bin", "good.bin ours cut", "good.bin ours empty",
                                        "missing ours good.bin"};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        outcome Merge = Shell(Format("$T merge %s", Cases[Index]));
        assert_int_equal(Merge.Status, 1);
        assert_contains(Merge.Err, "ours: not merged");
    }
    ShellOk("$T merge good.bin ours good.bin");
    assert_string_equal(GetFile("ours").Data, Ours);
    assert_int_equal(Shell("$T merge good.bin ours").Status, 2);
    assert_int_equal(Shell("$T resolve ours --ours --theirs").Status, 2);
}

static void PutClassic(const char *Name, const char *Actors) {
    PutFile("source.omm", TextOf(Format(CLASSIC_BOARD "%s", Actors)));
    ShellOk(Format("$T convert source.omm %s --classic", Name));
}

TEST(ClassicActorsAreMatchedByContent) {
    PutClassic("base.bin", "1 1 1 1 BlueBlock 1\n2 2 1 1 BlueBlock 2\n3 3 1 1 BlueBlock 3\n");
    PutClassic("ours.bin", "2 2 1 1 BlueBlock 2\n3 3 1 1 BlueBlock 3\n8 8 1 1 RedBlock 4\n");
    PutClassic(
        "theirs.bin",
        "1 1 1 1 BlueBlock 1\n2 5 1 1 BlueBlock 2\n3 3 1 1 BlueBlock 3\n9 9 1 1 RedBlock 4\n8 8 1 1 RedBlock 5\n");
    PutClassic("both.bin",
               "2 5 1 1 BlueBlock 2\n3 3 1 1 BlueBlock 3\n8 8 1 1 RedBlock 4\n9 9 1 1 RedBlock 5\n");
    assert_string_equal(Shell("$T diff base.bin ours.bin").Out,
                        "BlueBlock 1: deleted from (1, 1)\nRedBlock 4: added at (8, 8)\n");
    ShellOk("$T merge base.bin ours.bin theirs.bin && cmp ours.bin both.bin");
    ShellOk("cp base.bin ours.bin && $T merge base.bin ours.bin both.bin && cmp ours.bin both.bin");
}

TEST(AClassicLevelThatNoLongerFitsBecomesVersion2) {
    PutClassic("base.bin", "1 1 1 1 BlueBlock 1\n");
    PutClassic("ours.bin", "1 2 1 1 BlueBlock 1\n");
    PutClassic("theirs.bin", "1 3 1 1 BlueBlock 1\n");
    outcome Merge = Shell("$T merge base.bin ours.bin theirs.bin");
    assert_int_equal(Merge.Status, 1);
    assert_contains(Merge.Err, "written as binary version 2");
    ShellOk(
        "$T resolve ours.bin --theirs && $T convert ours.bin ours.bin --classic && cmp ours.bin theirs.bin");
}

TEST(AFolderMergesWithOtherFormatsUnlessItIsDamaged) {
    const char *Theirs = Replace(Replace(LEVEL, "0.0 0.0", "0.0 6.0"), "Block", "Guru");
    PutLevel("base.bin", LEVEL);
    PutLevel("ours/", Replace(LEVEL, "0.0 0.0", "0.0 5.0"));
    PutLevel("theirs.omm", Theirs);
    assert_int_equal(Shell("$T merge base.bin ours theirs.omm").Status, 1);
    outcome Check = Shell("$T check ours");
    assert_contains(Check.Err, "Player 1: merge conflict");
    assert_lacks(Check.Err, "unknown");
    ShellOk("$T resolve ours --theirs && $T diff ours theirs.omm && test -d ours");

    ShellOk("echo 'x x x' >> \"$(grep -rl Guru ours)\"");
    assert_contains(Shell("$T merge theirs.omm theirs.omm ours").Err, "would look deleted");
    assert_string_equal(GetFile("theirs.omm").Data, Theirs);
}

TEST(SokobanTextMergesAndStaysSokoban) {
    PutFile("base.xsb", Literal("######\n#@$ .#\n# $ .#\n######\n"));
    PutFile("ours.xsb", Literal("######\n# $ .#\n#@$ .#\n######\n"));
    PutFile("theirs.xsb", Literal("######\n#@ $.#\n# $ .#\n######\n"));
    ShellOk("$T merge base.xsb ours.xsb theirs.xsb");
    assert_contains(GetFile("ours.xsb").Data, "######\n#  $.#\n#@$ .#\n######\n");
}

TEST(DeletingAConflictsLineResolvesIt) {
    const char *Table = LEVEL "\n//MERGE_CONFLICT ID MergeConflict\n";
    PutFile("a.omm", TextOf(Table));
    const char *Warnings = Shell("$T check a.omm").Err;
    assert_string_equal(GetLevel("a.omm"), LEVEL);
    PutFile("a.omm", Literal(LEVEL));
    assert_string_equal(Warnings, Shell("$T check a.omm").Err);
    PutFile("a.omm",
            TextOf(Format("%s1 deleted-by ours changed-by theirs [ Pos ]\n9 deleted-by ours\n", Table)));
    outcome Check = Shell("$T check a.omm");
    assert_contains(Check.Err, "Player 1: merge conflict");
    assert_contains(Check.Err, "entity 9: dangling row");
}
