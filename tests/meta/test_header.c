// The public header, which is kept for good.
#include "support/levels.h"
#include "support/projects.h"

TEST(AGameOfTheFirstReleaseStillWorks) {
    ShellOk(Format(
        "${CC:-cc} -std=c11 -Wall -Werror -shared -fPIC -fvisibility=hidden -Wl,--no-undefined -I'%s' '%s' '%s' -lm -o old.so",
        InProject("code"), InProject("tests/games/first_release.c"), InBuild("editor_unit.o")));
    Install("old");
    PutFile("run/data/sea.omm",
            Literal(CHUNKS
                    "0 0 Sea Sea\n1 0 Sea Sea\n2 0 Sea Sea\n" ENTITIES
                    "0 0 1 1 Boat 1 Sea\n0 0 1 1 Buoy 2\n//LOAD ID Load\n1 40\n//CALLS ID Stops\n1 2\n"));
    process *Editor = LaunchProbe("");
    const char *Screen = Tell(Editor, "click Harbour/Horn\nclick-cell 0 0\ndump-ui");
    assert_contains(Screen, "Harbour/Oslo: 2 here, 1 horns");
    assert_contains(Screen, "Inspector/Boat");
    assert_contains(Screen, "\tNorth\n");
    assert_lacks(Screen, "Tools/Play");
    assert_true(ShowsColor(Editor, 0x102030));
    assert_true(ShowsColor(Editor, 0xFA141E));
    assert_true(ShowsColor(Editor, 0xC8B45A));
    Tell(Editor, "click Palette/Boat\nclick-cell 2 0\nkey ctrl+s");
    assert_int_equal(Finish(Editor), 0);
    const char *Saved = GetFile("run/data/sea.omm").Data;
    assert_contains(Saved, "//CARGO ID Cargo\n1 40\n");
    assert_contains(Saved, " 12\n");
    assert_contains(Saved, "//SAILS ID Sails\n1 Sea\n");
    PutFile("old.bin", Literal("\1\2\1\1\0\0\0\2\0\1\7\0"));
    assert_contains(ShellOk("run/tabula convert old.bin -"), "//CARGO ID Cargo\n1 7\n");
}

#define PEDANTIC "-pedantic-errors -Wall -Wextra -Wconversion -Wshadow -Werror"

static const char *const Languages[] = {"${CC:-cc} -x c -std=c99", "${CC:-cc} -x c -std=c11",
                                        "${CXX:-c++} -x c++ -std=c++17"};

TEST(TheShortNamesCompileInEveryLanguage) {
    PutFile("short.c",
            Literal("struct earlier { int DrawLabel, PlaySpawn; };\n"
                    "#include \"tabula.h\"\n"
                    "int Sum(struct earlier Options) { return Options.DrawLabel + Options.PlaySpawn; }\n"
                    "#define TYPES(E) E(Entity, Boat, 1)\n"
                    "DESCRIBED_ENUM(entity_type, TYPES)\n"
                    "#define MEMBERS(M) M(entity_type, Type) M(list_of(v2), Path, .Max = 9) M(u8, Crew, )\n"
                    "DESCRIBED_STRUCT(entity, MEMBERS)\n"
                    "u32 Count(const level *Level) {\n"
                    "    return FindEntity(Level, 1)->Path.Count + Describe_entity().MemberCount +\n"
                    "           Describe_entity_type().EntryCount;\n"
                    "}\n"));
    for (u32 Index = 0; Index < ArrayCount(Languages); Index++)
        ShellOk(Format("%s " PEDANTIC " -fsyntax-only -I'%s' short.c", Languages[Index], InProject("code")));
}

TEST(AGameWithTheSameNamesLinksAndRunsInEveryLanguage) {
    const char *Level = "//CHUNKS X Y Type\n0 0 Post\n\n//SIGN X Y Sign\n0 0 \"Keep\"\n\n"
                        "//ENTITIES Pos Type ID\n0.0 0.0 Guard 1\n2.0 0.0 Post 2\n\n"
                        "//AWAKE ID awake\n1 1\n\n//NAME ID name\n1 \"Ada\"\n\n"
                        "//WEIGHTS ID weights\n2 -1 40\n\n//TIMER_PERIOD ID timer.period\n1 0.5\n\n"
                        "//STOPS ID stops\n1 2\n";
    PutFile("keep.omm", TextOf(Level));
    for (u32 Index = 0; Index < ArrayCount(Languages); Index++) {
        ShellOk(Format("%s " PEDANTIC " -shared -fPIC -fvisibility=hidden -Wl,--no-undefined -I'%s' '%s' "
                       "-x none '%s' -lm -o own.so",
                       Languages[Index], InProject("code"), InProject("tests/games/own_names.c"),
                       InBuild("editor_unit.o")));
        Install("own");
        ShellOk("run/tabula check keep.omm 2> errors && run/tabula convert keep.omm keep.bin");
        assert_string_equal(GetFile("errors").Data, "");
        process *Editor = LaunchProbe("keep.bin");
        assert_true(ShowsColor(Editor, 10 << 16 | 'A' << 8 | 80));
        assert_int_equal(Finish(Editor), 0);
    }
}

TEST(TheMacrosDescribeEnumClassesAndStdArrays) {
    ShellOk(Format("${CXX:-c++} -std=c++17 " PEDANTIC " -I'%s' '%s' '%s' -lm -o classes", InProject("code"),
                   InProject("tests/games/classes.cpp"), InBuild("kit/libtabula-loader.a")));
    PutFile("a.omm", Literal("//CHUNKS X Y Type\n0 0 Spike\n//ENTITIES Pos Dim Type ID\n64 32 32 16 Slime 1\n"
                             "//DROPS ID drops\n1 4 5 6\n//TAG ID tag\n1 \"Bob\"\n"));
    assert_string_equal(ShellOk("./classes a.omm"),
                        "Bob: kind 1, team -1, x 64, height 16, drop 6, tile 2\n");
}

// Macros come from the preprocessor, tags and functions from its text, and the rest from debug information.
// "format" is a compiler's attribute.
TEST(WithoutShortNamesEveryNameHasThePrefix) {
    PutFile("system.c", Literal("#include <stddef.h>\n#include <stdint.h>\n"));
    PutFile("ours.c", Literal("#define TABULA_NO_SHORT_NAMES\n#include \"tabula.h\"\n"));
    const char *Names = ShellOk(Format(
        "for name in system ours; do {"
        "  ${CC:-cc} -I'%s' -E -dM $name.c | awk '{ sub(/\\(.*/, \"\", $2); print $2 }';"
        "  ${CC:-cc} -I'%s' -E -P $name.c | grep -oE '(struct|enum|union) +\\w+|\\w+\\(' | sed 's/.* //; s/($//';"
        "  ${CC:-cc} -I'%s' -g -fno-eliminate-unused-debug-types -c $name.c && readelf --debug-dump=info $name.o |"
        "    awk '/DW_TAG/ { wanted = /typedef|enumerator/ } wanted && /DW_AT_name/ { print $NF }';"
        "} | sort -u > $name.txt; done; comm -13 system.txt ours.txt | tee names.txt",
        InProject("code"), InProject("code"), InProject("code")));
    assert_contains(Names, "TABULA_MEMBER_OF\n");
    assert_contains(Names, "TabulaDrawBox\n");
    assert_contains(Names, "TabulaUI_Button\n");
    assert_contains(Names, "tabula_v2\n");
    assert_string_equal(ShellOk("sed -E '/^(tabula_|Tabula|TABULA_|__|format$)/d' names.txt"), "");
}

#define CHECKBOXES(M) M(b32, DrawLine) M(u32[2], PlaySpawn, .Help = "Why.")
DESCRIBED_STRUCT(checkboxes, CHECKBOXES)

TEST(AMemberThatIsNamedLikeAShortNameKeepsItsName) {
    const member_definition *Members = Describe_checkboxes().Members;
    assert_string_equal(Members[0].Name, "DrawLine");
    assert_string_equal(Members[1].Name, "PlaySpawn");
    assert_string_equal(Members[1].Type, "u32[2]");
    assert_int_equal(Members[1].Size, 8);
    const member_definition Row = TABULA_MEMBER_OF(checkboxes, DrawLine);
    assert_string_equal(Row.Name, "DrawLine");
}

#define LOOSE_MEMBERS(M) M(u8, Bare, ) M(u16, Named, .Max = 3, ) M(u32, InOrder, "2", 1, 5)
DESCRIBED_STRUCT(loose, LOOSE_MEMBERS)

TEST(OptionsMayEndInACommaOrHaveNoDesignators) {
    const member_definition *Members = Describe_loose().Members;
    assert_string_equal(Members[0].Name, "Bare");
    assert_int_equal(Members[1].Max, 3);
    assert_int_equal(Members[2].Offset, 4);
    assert_string_equal(Members[2].Default, "2");
    assert_int_equal(Members[2].Max, 5);
}

TEST(TheCompilerTellsAnArrayFromAPointer) {
    typedef struct {
        char InPlace[8], *Elsewhere;
    } sign;
    static const member_definition Members[] = {TABULA_MEMBER_OF(sign, InPlace),
                                                TABULA_MEMBER_OF(sign, Elsewhere)};
    assert_string_equal(Members[0].Type, "char[]");
    assert_null(Members[1].Type);
}

static const char *ListDefined(const char *Library, const char *Entry) {
    return ShellOk(Format("nm -g --defined-only '%s' | awk 'NF == 3 && $3 != \"%s\" { print $3 }' | sort",
                          InBuild(Library), Entry));
}

// A function that only the editor's library had would fail a game at the moment of shipping.
TEST(BothLibrariesDefineEveryFunctionOfTheHeaderAndNoOther) {
    const char *Declared = ShellOk(Format(
        "cd '%s' && sed -n 's/^\\([a-z][a-z0-9_ ]*[ *]\\)\\{0,1\\}\\(Tabula[A-Za-z]*\\)(.*/\\2/p' $(ls | grep -v loader.h) | "
        "grep -v DescribeGame | sort",
        InProject("code/tabula")));
    assert_contains(Declared, "PlaySpawn\n");
    assert_string_equal(ListDefined("kit/libtabula-editor.a", "TabulaConnect"), Declared);
    assert_string_equal(ListDefined("kit/libtabula-player.a", "main"), Declared);
}
