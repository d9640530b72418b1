// The built editor when the game's code damages a level, and when the disk has no room for its own files.
#include "support/levels.h"
#include "support/projects.h"

#define LEVEL CHUNKS ENTITIES "0 0 1 1 Crate 1\n2 0 1 1 Barrel 2\n\n//TAG ID Tag\n1 \"kept\"\n"
#define MOVED "3.0 0.0 1.0 1.0 Barrel 2\n"

static process *StartProbeAfter(const char *Setup, const char *Flags) {
    BuildProbe("one", Flags);
    Install("one");
    PutFile("a.omm", Literal(LEVEL));
    return Launch(Format("%s exec run/tabula a.omm --script - --headless 2>/dev/null", Setup));
}

TEST(ARowThatWasScribbledOnIsNeverRead) {
    static const char *const Edits[] = {"frames 1", "drag-cell 2 0 3 0", "drag-cell 2 0 3 0\nkey ctrl+s"};
    for (u32 Index = 0; Index < ArrayCount(Edits); Index++) {
        // With a limit on memory, a garbled size fails on every machine.
        process *Editor = StartProbeAfter(
            "ulimit -v 2000000;", "'-DFAULT=__builtin_memset(Victim, 0xEE, sizeof(*Victim)), *Nowhere = 1'");
        const char *Dump = Tell(Editor, Format("%s\nclick Poke\ndump-ui\nkey ctrl+s", Edits[Index]));
        assert_contains(Dump, "Your edits are intact");
        assert_contains(GetFile("a.omm").Data, "0.0 0.0 1.0 1.0 Crate 1\n");
        assert_contains(GetFile("a.omm").Data, "1 \"kept\"\n");
        assert_int_equal(strstr(GetFile("a.omm").Data, MOVED) != NULL, Index > 0);
        assert_int_equal(Finish(Editor), 0);
    }
}

// Sokoban text has no IDs, so the history does not fit the level that its file gives.
TEST(ASavedPuzzleLosesItsHistoryOnlyIfItWasDamaged) {
    CopyProject();
    const char *Head = "static void DeclareDebugPanel(const game_context *Context) {";
    EditProjectFile("code/game/game.c", Head,
                    Format("#include <stdio.h>\n%s"
                           "if (!remove(\"damage\")) ((entity *)FindEntity(Context->Level, 1))->Pos.X = 4;"
                           "if (!remove(\"crash\")) *(volatile int *)8 = 1;",
                           Head));
    ShellOk("make -s -C project game CFLAGS=-O0");
    for (b32 IsDamaged = false; IsDamaged <= 1; IsDamaged++) {
        PutFile("a.xsb", Literal("#######\n#@ $ .#\n#######\n"));
        process *Editor = Launch("exec project/build/tabula a.xsb --script - --headless 2>/dev/null");
        Tell(Editor, "drag-cell 1 1 2 1\nkey ctrl+s");
        ShellOk(IsDamaged ? "touch damage crash" : "touch crash");
        assert_contains(Tell(Editor, "frames 1\ndump-ui\nkey ctrl+z\nkey ctrl+s"),
                        "DeclareDebugPanel at game.c:");
        assert_contains(GetFile("a.xsb").Data, IsDamaged ? "# @$ .#" : "#@ $ .#");
        Finish(Editor);
    }
}

TEST(AGarbledSizeThatTheEditorMeetsLaterIsAFaultToo) {
    process *Editor = StartProbeAfter("ulimit -v 2000000;", "'-DFAULT=Victim->Tag.Count = ~0U'");
    const char *Dump = Tell(Editor, "drag-cell 2 0 3 0\nclick Poke\nkey ctrl+s\ndump-ui\nkey ctrl+s");
    assert_contains(Dump, "The game's code crashed");
    assert_contains(GetFile("a.omm").Data, "1 \"kept\"\n");
    assert_contains(GetFile("a.omm").Data, MOVED);
}

// Without a journal, the level in memory is all there is.
TEST(AToolThatCrashesChangesNothing) {
    PutFile("state/tabula/recovery", Literal("This file is in the journal's way."));
    process *Editor =
        StartProbeAfter("", "'-DFAULT=Victim->Pos.X = 0, TabulaChangeEntity(Context, 1)->Pos.Y = 8, "
                            "TabulaRemoveEntity(Context, 2), TabulaAddEntity(Context, 1, 0), "
                            "TabulaCountEntities(Context->Level, 1), *Nowhere = 1'");
    assert_contains(Tell(Editor, "drag-cell 2 0 3 0\nclick Poke\ndump-ui\nkey ctrl+s"),
                    "Your edits are intact");
    assert_contains(GetFile("a.omm").Data, ENTITIES "0.0 0.0 1.0 1.0 Crate 1\n" MOVED "\n");
}

TEST(ACrashInValidateIsTheGames) {
    process *Editor = StartProbeAfter("", "-DIN_VALIDATE '-DFAULT=*Nowhere = 1'");
    assert_contains(Tell(Editor, "drag-cell 2 0 3 0\ndump-ui\nkey ctrl+s"), "The game's code crashed");
    assert_contains(GetFile("a.omm").Data, MOVED);
    outcome Check = Shell("run/tabula check a.omm");
    assert_int_equal(Check.Status, 1);
    assert_contains(Check.Err, "tabula: the game's code crashed: a bad pointer");
}

TEST(ACrashInAUnityBuildNamesItsOwnFileAndLine) {
    PutFile("first part.c", Literal("static void Break(void) {\n    *(volatile int *)8 = 1;\n}\n"));
    static const char *const Levels[] = {"-O0", "-O2"};
    for (u32 Index = 0; Index < ArrayCount(Levels); Index++) {
        process *Editor =
            StartProbeAfter("", Format("%s -include 'first part.c' '-DFAULT=Break()'", Levels[Index]));
        assert_contains(Tell(Editor, "click Poke\ndump-ui"), "in Break at first part.c:2.");
        Finish(Editor);
    }
}

// A limit on file size simulates a full disk. The library exceeds the limit, and the level does not.
TEST(WithNoRoomForACopyTheEditorStartsAndOutlivesACrash) {
    process *Editor = StartProbeAfter("trap '' XFSZ; ulimit -f 100;", "'-DFAULT=*Nowhere = 1'");
    Tell(Editor, "drag-cell 2 0 3 0");
    Install("one");
    assert_contains(Tell(Editor, "dump-ui"), "its copy cannot be written to");
    assert_contains(Tell(Editor, "click Poke\ndump-ui\nkey ctrl+s"), "Your edits are intact");
    assert_contains(GetFile("a.omm").Data, MOVED);
}

TEST(CopiesOfTheLibraryGoToTheTemporaryFolderIfTheyMust) {
    process *Editor = StartProbeAfter("mkdir tmp; export TMPDIR=\"$PWD/tmp\";", "");
    Tell(Editor, "frames 1");
    ShellOk("rm -r state/tabula/running");
    Install("one");
    assert_contains(Tell(Editor, "dump-ui"), "Game code reloaded");
    assert_string_equal(ShellOk("ls tmp/*/ | wc -l"), "1\n");
    assert_int_equal(Finish(Editor), 0);
    assert_string_equal(ShellOk("ls tmp/*/"), "");
}
