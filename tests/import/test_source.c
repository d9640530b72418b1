// XML and JSON as a tree, the import's report, and the host's decompression.
#include "fuzz/harness.h"
#include "import/source/tree.h"
#include "support/levels.h"
#include "support/programs.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

static import_report Said;
static source_files Sources = {.Report = &Said};

static void ForgetSources(void) {
    FreeSourceFiles(&Sources);
    FreeImportReport(&Said);
}

static node *ParseBytes(text Bytes) {
    ForgetSources();
    return ParseTree(&Sources, "map", Bytes);
}

static node *Parse(const char *Text) {
    return ParseBytes(TextOf(Text));
}

static const char *Messages(void) {
    buffer Out = {0};
    AppendImportReport(&Out, &Said);
    const char *Text = PushText(TestArena(), BufferText(&Out)).Data;
    FreeBuffer(&Out);
    return Text;
}

static const char *ErrorIn(const char *Text) {
    assert_null(Parse(Text));
    return Messages();
}

static const char *Repeat(const char *Piece, u32 Count) {
    char *Text = PushArray(TestArena(), char, strlen(Piece) * Count + 1);
    for (u32 Index = 0; Index < Count; Index++)
        memcpy(Text + Index * strlen(Piece), Piece, strlen(Piece) + 1);
    return Text;
}

TEST(XmlAndJsonAreReadAlike) {
    static const char *const Spellings[] = {
        "<map width='3' opacity='0.5' open='true' name='é &lt;'><object id='7'/><object id='9'/></map>",
        "\xEF\xBB\xBF{\"width\":3,\"opacity\":0.5,\"open\":true,\"name\":\"\\u00e9 <\",\"gone\":null,\r\n"
        "\"objects\":[{\"id\":7},{\"id\":9}]}\r\n"};
    for (u32 Index = 0; Index < ArrayCount(Spellings); Index++) {
        const node *Map = Parse(Spellings[Index]);
        assert_int_equal(GetInteger(Map, "width", 0, 9, 0), 3);
        assert_true(GetReal(Map, "opacity", 0, 1, 1) == 0.5);
        assert_true(GetBool(Map, "open", false));
        assert_string_equal(GetText(Map, "name", ""), "é <");
        assert_int_equal(GetInteger(Map, "gone", 0, 9, 4), 4);
        s64 Digits = 0;
        ForEachItem(Object, Map, "objects", "object")
            Digits = Digits * 10 + GetInteger(Object, "id", 1, 9, 0);
        assert_int_equal(Digits, 79);
        ReportUnread(&Sources);
        assert_string_equal(Messages(), "");
    }
}

TEST(JsonIsReadInOtherEncodings) {
    assert_string_equal(GetText(ParseBytes(Literal("\xFF\xFE{\0\"\0a\0\"\0:\0\"\0\xE9\0\"\0}\0")), "a", ""),
                        "é");
    assert_string_equal(GetText(Parse("{\"a\":\"\xE9\"}"), "a", ""), "é");
    assert_contains(Messages(), "warning: not UTF-8, so read as Windows-1252");
    assert_string_equal(GetText(Parse("{\"a\":\"\xE2\x80\xA8\"}"), "a", ""), "\xE2\x80\xA8");
}

TEST(AWrongValueIsAnErrorWithItsPlace) {
    assert_int_equal(
        GetInteger(GetChild(Parse("<map>\n\n<layer width='x'/></map>"), "layer"), "width", 1, 9, 5), 5);
    assert_string_equal(Messages(), "map:3: 'width' must be a whole number from 1 to 9, not 'x'\n");
    ForEachItem(Level, Parse("{\"levels\":[{\"wide\":1},{\"wide\":1.5},{\"wide\":1e99}]}"), "levels", NULL)
        GetInteger(Level, "wide", 1, 9, 1);
    assert_string_equal(Messages(),
                        "map: levels[1].wide: 'wide' must be a whole number from 1 to 9, not 1.5\n");
    assert_null(FirstItem(Parse("{\"levels\":[1,2]}"), "levels", NULL));
    assert_string_equal(Messages(), "map: levels: 'levels' must be a list of objects\n");
    assert_int_equal(NumbersOfNode(GetChild(Parse("{\"data\":[1,null]}"), "data")).Count, 0);
    assert_string_equal(Messages(), "map: data: 'data' must be a list of numbers\n");
}

TEST(WhatNoReaderTookIsListedOnce) {
    const node *Map =
        Parse("<map version='1' new='1' empty=''>\n<o a='1'/>\n<o a='2'/><tool><x/></tool></map>");
    SkipChildren(Map, "versions version tool");
    ForEachItem(Object, Map, NULL, "o")
        assert_null(GetChild(Object, "b"));
    ReportUnread(&Sources);
    assert_string_equal(Messages(), "map:1: warning: 'new' of 'map' is not imported\n"
                                    "map:2: warning: 'a' of 'o' is not imported (2 times)\n");
}

TEST(BrokenFilesNameTheCause) {
    assert_string_equal(ErrorIn(" \n"), "map: the file is empty\n");
    assert_contains(ErrorIn("{\"a\":\n[1,2"), "map:2: the JSON is broken: the file is cut short");
    assert_contains(ErrorIn("{\"a\":\n\"te"), "map:2: the JSON is broken: the file is cut short");
    assert_contains(ErrorIn("{\"a\":1,\n<<<<<<< ours\n\"b\":2}"),
                    "map:2: the JSON is broken at or just before");
    assert_contains(ErrorIn("{}\n\n{}"), "map:3: the JSON is broken at or just before '{}'");
    assert_contains(ErrorIn("<map>\n<layer"), "the file is cut short");
    assert_contains(ErrorIn(Repeat("<a>", 200)), "nested more than 128 deep");
    assert_contains(ErrorIn(Format("%s%s", Repeat("[", 200), Repeat("]", 200))), "nested more than 128 deep");
    assert_contains(ErrorIn(Repeat("[", 5000)), "nested more than");
}

TEST(EntitiesCannotExpandWithoutEnd) {
    const char *Entities = "<!ENTITY e0 'text to repeat'>";
    for (u32 Level = 1; Level < 10; Level++)
        Entities = Format("%s<!ENTITY e%u '%s'>", Entities, Level, Repeat(Format("&e%u;", Level - 1), 10));
    assert_contains(ErrorIn(Format("<!DOCTYPE map [%s]><map>&e9;</map>", Entities)), "amplification");
}

TEST(PathsFollowTheFileThatNamesThem) {
    ForgetSources();
    const node *Map = OpenTree(&Sources, PutFile("maps/a.tmx", Literal("<map/>")), NULL);
    assert_string_equal(ResolveSourcePath(Map, "..\\art/./x//../b.tsx"), InSandbox("art/b.tsx"));
    assert_ptr_equal(OpenTree(&Sources, ResolveSourcePath(Map, "../maps/a.tmx"), Map), Map);
    assert_int_equal(mkfifo(InSandbox("maps/pipe"), 0600), 0);
    assert_null(OpenTree(&Sources, ResolveSourcePath(Map, "pipe"), Map));
    assert_contains(Messages(), "a.tmx:1: cannot read ");
    assert_contains(Messages(), "maps/pipe: it is not a regular file");
}

static const char *Unpack(packing Packing, text Packed, size_t Size) {
    problem Problem;
    u8 *Out = PushBytes(TestArena(), Size + 1);
    b32 Ok = Platform()->Decompress(Packing, Packed, Out, Size, &Problem);
    assert_int_equal(Out[Size], 0);
    return Ok ? (const char *)Out : Format("%s", Problem.Text);
}

TEST(DataMustInflateToItsDeclaredSize) {
    const char *Plain = Repeat("tile", 100);
    char Zlib[200], Zstd[200];
    uLongf ZlibSize = sizeof(Zlib);
    assert_int_equal(compress((Bytef *)Zlib, &ZlibSize, (const Bytef *)Plain, 400), Z_OK);
    ShellOk(Format("printf %s | gzip > packed", Plain));
    const text Packed[] = {[Packing_Zlib] = {Zlib, ZlibSize},
                           [Packing_Gzip] = GetFile("packed"),
                           [Packing_Zstd] = {Zstd, ZSTD_compress(Zstd, sizeof(Zstd), Plain, 400, 1)}};
    for (packing Packing = 0; Packing < ArrayCount(Packed); Packing++) {
        assert_string_equal(Unpack(Packing, Packed[Packing], 400), Plain);
        assert_contains(Unpack(Packing, Packed[Packing], 40), "inflates past its declared size of 40 bytes");
        assert_contains(Unpack(Packing, Packed[Packing], 404), "inflates to 400 bytes");
        assert_contains(Unpack(Packing, TextBefore(Packed[Packing], 12), 400), "is damaged");
        assert_contains(Unpack(Packing, Literal("not compressed"), 400), "is damaged");
    }
}

TEST(AHostWithoutTheLibrariesSaysWhatItLacks) {
    PutFile(
        "lacking.c",
        Literal("#define TABULA_UNITY\n#include \"base/sources.inc\"\n#include \"host/io/compression.c\"\n"
                "#include \"host/io/json.c\"\n#include \"host/io/xml.c\"\n"
                "#include \"host/io/patterns.c\"\nint main(void) { problem P;\n"
                "if (!MatchNamesToPattern(\"\", 0, 0, &P)) puts(P.Text);\n"
                "if (!ParseXmlBytes(Literal(\"<a/>\"), &(xml_visitor){0}, &P)) puts(P.Text);\n"
                "if (!ParseJsonText(Literal(\"{}\"), &(json_visitor){0}, &P)) puts(P.Text);\n"
                "if (!DecompressBytes(Packing_Gzip, Literal(\"\"), 0, 0, &P)) puts(P.Text);\n"
                "if (!DecompressBytes(Packing_Zstd, Literal(\"\"), 0, 0, &P)) puts(P.Text); }\n"));
    assert_int_equal(symlink(InProject("code"), InSandbox("code")), 0);
    const char *Out = ShellOk("${CC:-cc} -w -Icode $(pkg-config --cflags sdl2) lacking.c -lm && ./a.out");
    static const char *const Libraries[] = {"expat", "cJSON", "zlib", "zstd", "PCRE2"};
    for (u32 Index = 0; Index < ArrayCount(Libraries); Index++)
        assert_contains(Out, Format("because it was made without %s\n", Libraries[Index]));
}

TEST(ASeededFuzzPassOverBothImportersFindsNothing) {
    static const char *const Seeds[] = {"objects.tmx", "encodings.tmx", "objects.tmj", "keep.ldtk",
                                        "rules.ldtk"};
    ShellOk(
        Format("cp -R '%s'/. '%s'/. .", InProject("tests/fixtures/tiled"), InProject("tests/fixtures/ldtk")));
    u64 Random = 1;
    for (u32 Round = 0; Round < 8 * ArrayCount(Seeds); Round++) {
        buffer Changed = {0};
        ChangeOneValue(&Changed, GetFile(Seeds[Round % ArrayCount(Seeds)]), &Random);
        TryAsImport(PuzzleSchema(), BufferText(&Changed), ".");
        FreeBuffer(&Changed);
        assert_false(FileExists("out"));
    }
}
