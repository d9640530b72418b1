// Sokoban collections in XML, which are only read.
#include "base/hash.h"
#include "fuzz/harness.h"
#include "support/driver.h"
#include "support/programs.h"

#define SHORT "<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n"
#define LONG "<L> ####</L>\n<L>#@ $.#</L>\n<L> ####</L>\n"
#define SLC(Levels) \
    "<SokobanLevels>\n<Title>Set</Title><LevelCollection Copyright=\"All\">\n" Levels \
    "</LevelCollection></SokobanLevels>\n"
#define DECLARATION(Encoding) "<?xml version=\"1.0\" encoding=\"" Encoding "\"?>\n"
#define TWO \
    DECLARATION("ISO-8859-1") \
    SLC("<Level Id=\"Short\">\n" SHORT "</Level>\n<Level Id=\"Long\">\n" LONG "</Level>\n")

static const char *AsSokoban(const char *Xml) {
    return Encode(OpenCleanly(Xml), SokobanFormat()).Data;
}

TEST(APuzzleReadsAsItsTextWould) {
    assert_string_equal(
        AsSokoban(SLC("<Level Id=\" A &amp;&#10;B \" Copyright=\"Me\" Width=\"9\">" LONG "</Level>")),
        " ####\n#@ $.#\n ####\nTitle: A & B\nCopyright: Me\n");
    assert_string_equal(
        AsSokoban("<!-- Mine -->\n" SLC("<Level><L>5#</L><!-- x --><L><![CDATA[#@]]>&#36;.&#x23;</L>"
                                        "<Extra>#</Extra><L>#####  </L><L/></Level>")),
        "#####\n#@$.#\n#####\n");
}

TEST(TheDeclaredEncodingIsFollowed) {
    const char *Encodings[] = {"UTF-8", "ISO-8859-15", "windows-1252", "UTF-16", "UTF-16BE"};
    for (u32 Index = 0; Index < ArrayCount(Encodings); Index++) {
        PutFile("in", TextOf(Format(DECLARATION("%s") SLC("<Level Id=\"Zoë €\">" SHORT "</Level>"),
                                    Encodings[Index])));
        ShellOk(Format("iconv -f UTF-8 -t %s in > a.slc", Encodings[Index]));
        opened_level Opened = Open(PuzzleSchema(), GetFile("a.slc"));
        assert_string_equal(Opened.Messages, "");
        assert_contains(AsText(Opened.Level), "\"Zoë €\"");
    }
    assert_contains(AsSokoban(DECLARATION("ISO-8859-1") SLC("<Level Id=\"Zo\xEB\">" SHORT "</Level>")),
                    "Zoë");
    assert_contains(AsSokoban("\xEF\xBB\xBF" SLC("<Level Id=\"Zoë\">" SHORT "</Level>")), "Zoë");
}

TEST(AFaultNamesItsLine) {
    const char *Cases[][2] = {
        {SLC("<Level>\n<L>#####</L><L>#@$.#</L>\n\n<L>## ##</L></Level>"), "f:6: the walls are not closed"},
        {SLC("<Level>\n<L>#x#</L></Level>"), "f:4: 'x' is not a sign"},
        {SLC("\n<Level Id=\"1\"/>"), "f:4: the board has no player"},
        {SLC("<Level Id=\"A & B\"/>"),
         "f:3: the XML is broken: not well-formed (invalid token); look for a bare &"},
        {SLC("<Level Id=\"Zo\xEB\"/>"), "f:3: the XML is broken"},
        {SLC("<Level>" SHORT), "f:6: the XML is broken: mismatched tag"},
        {"<SokobanLevels>\n<Level>" SHORT, "the file is cut short"},
        {DECLARATION("Klingon") SLC(""), "f:1: the XML is broken: unknown encoding; save the file as UTF-8"},
        {DECLARATION("GB2312") SLC(""), "unknown encoding; save the file as UTF-8"},
        {"<!DOCTYPE SokobanLevels SYSTEM \"none.dtd\">" SLC("<Level>\n<L>#@&nbsp;$.#</L></Level>"),
         "f:4: '&' is not a sign"},
        {SLC(SHORT), "f:3: a row, <L>, is outside any <Level>"},
        {SLC("<Level><Level/></Level>"), "f:3: <Level> cannot be inside <Level>"},
        {SLC("<Level><L><b/></L></Level>"), "f:3: <b> cannot be inside <L>"},
        {SLC(""), "the collection has no <Level>"},
        {"<html>" SLC("") "</html>", "f:1: not a level: this is an XML document of <html>"},
        {DECLARATION("UTF-8") "<map/>", "not a level: this is an XML document"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        opened_level Opened = Open(PuzzleSchema(), TextOf(Cases[Index][0]));
        assert_null(Opened.Level);
        assert_contains(Opened.Messages, Cases[Index][1]);
        assert_int_equal(Opened.Errors, 1);
    }
    assert_contains(Open(SchemaOf(DescribeStarships()), Literal(TWO)).Messages,
                    "which this game does not read");
}

TEST(TheFrozenCollectionOpensAndSurvivesDamage) {
    text Set = GetFile(InProject("tests/fixtures/sokoban-1.slc"));
    PutFile("set.slc", Set);
    assert_string_equal(ShellOk("$T convert set.slc a.sok --index 2 && cat a.sok"),
                        " ###\n#.$@#\n ###\nTitle: Round\n");
    u64 Random = 7;
    for (u32 Round = 0; Round < 300; Round++) {
        char *Bytes = memcpy(PushBytes(TestArena(), Set.Size), Set.Data, Set.Size);
        Bytes[NextRandom(&Random) % Set.Size] = Set.Data[NextRandom(&Random) % Set.Size];
        TryAsSokoban(PuzzleSchema(), (text){Bytes, Set.Size});
    }
}

TEST(TheCommandsReadIt) {
    ShellOk("mkdir data");
    PutFile("data/two.slc", Literal(TWO));
    assert_string_equal(ShellOk("$T play data/two.slc --index 2 --moves rr"), "won\n");
    assert_string_equal(ShellOk("$T solve data/two.slc --index 1"), "solved: 1 moves: r\n");
    assert_string_equal(ShellOk("$T check data"), "data/two.slc: ok\n");
    ShellOk("$T render data/two.slc a.bmp --index 2 && test -s a.bmp");
    assert_string_equal(ShellOk("$T pack data out && ls out && $T play out/two-2.bin --moves rr"),
                        "out: 2 levels\ntwo-1.bin\ntwo-2.bin\nwon\n");
}

TEST(NoCommandWritesIt) {
    PutFile("two.slc", Literal(TWO));
    ShellOk("$T convert two.slc a.omm --index 1 && cp two.slc renamed.sok");
    const char *Targets[] = {"two.slc", "two.slc --index 1", "renamed.sok --index 1", "new.SLC"};
    for (u32 Index = 0; Index < ArrayCount(Targets); Index++) {
        outcome Outcome = Shell(Format("$T convert a.omm %s", Targets[Index]));
        assert_int_not_equal(Outcome.Status, 0);
        assert_contains(Outcome.Err, "does not write them");
    }
    assert_string_equal(GetFile("two.slc").Data, TWO);
    assert_string_equal(GetFile("renamed.sok").Data, TWO);
    assert_false(FileExists("new.SLC"));
}

static void EditAndSaveElsewhere(const char *Xml, const char *Suggested) {
    editor *Editor = StartEditorAt(DescribeGame(), PutFile("set.slc", TextOf(Xml)), 1280, 720);
    Enter("Inspector/Title", "Mine");
    Do("key ctrl+s");
    assert_contains(Screen(), "does not write them");
    Do("click \"Save As…\"");
    assert_contains(Screen(), Suggested);
    assert_true(IsUnsaved(ShownDocument(&Editor->Board)));
    Do("key enter");
    assert_false(IsUnsaved(ShownDocument(&Editor->Board)));
    assert_string_equal(GetFile(Suggested).Data, "#####\n#@$.#\n#####\nTitle: Mine\n");
    assert_string_equal(GetFile("set.slc").Data, Xml);
}

TEST(SavingAPuzzleOfSeveralLeadsToSaveAs) {
    EditAndSaveElsewhere(TWO, "set-1.xsb");
}

TEST(SavingTheOnlyPuzzleLeadsToSaveAs) {
    EditAndSaveElsewhere(SLC("<Level Id=\"1\">" SHORT "</Level>"), "set.xsb");
}
