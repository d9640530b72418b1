// When a member gains Member_NotSaved or Member_InPlay, the values that files hold for it must be kept, as
// they are for a member that was removed.
#include "merge/merge.h"
#include "merge/resolve.h"
#include "support/driver.h"

#define ROWS \
    CHUNKS "0 0 Light Light\n\n" ENTITIES "0.0 0.0 1.0 1.0 Player 1\n1.0 0.0 1.0 1.0 GreenBlock 2\n\n"
#define LEVEL \
    ROWS WALKS \
        "1 Dark Light\n\n" CHECKPOINTS "\n// Names\n//NAME ID Name\n1 \"Hero\" // Or Heroine\n" \
        "\n//SOME_NUMBER ID SomeNumber\n2 7\n\n//SOME_ARRAY ID SomeArray\n2\n\n//TITLE Title\n\"T\"\n"
#define SECTORS \
    CHUNKS "0 0 Void Void\n\n" ENTITIES "0.0 0.0 1.0 1.0 Tug 1\n\n//WAYPOINTS ID Waypoints\n1 1.0 2.0\n" \
           "\n//HEAT X Y Heat\n0 0 9\n\n//HINTS Hints\n-\n"

static void FlagMembers(struct_definition *Struct, const char *Names, u32 Flag) {
    member_definition *Members = PushArray(TestArena(), member_definition, Struct->MemberCount);
    for (u32 Index = 0; Index < Struct->MemberCount; Index++) {
        Members[Index] = Struct->Members[Index];
        if (strstr(Format(" %s ", Names), Format(" %s ", Members[Index].Name)))
            Members[Index].Flags |= Flag;
    }
    Struct->Members = Members;
}

static game Flagged(game Game, const char *Names, u32 Flag) {
    FlagMembers(&Game.Entity, Names, Flag);
    FlagMembers(&Game.Chunk, Names, Flag);
    FlagMembers(&Game.Settings, Names, Flag);
    return Game;
}

static const schema *NotSaving(const char *Names) {
    return SchemaOf(Flagged(DescribeGame(), Names, Member_NotSaved));
}

// The result is what the game without the flag reads.
static const char *Unflagged(text Bytes) {
    opened_level Opened = Open(PuzzleSchema(), Bytes);
    assert_string_equal(Opened.Messages, "");
    return AsText(Opened.Level);
}

// Saves the level as a folder, and returns what a game with the other schema reads there.
static const char *ThroughFolder(const level *Level, const schema *Reader) {
    diagnostics Diagnostics = {0};
    assert_true(SaveLevelAt(Level, (level_address){"L", 0}, FolderFormat(), Enums_AsNames, &Diagnostics));
    level *Read = LoadLevel(Reader, "L", &Diagnostics).Level;
    const char *Text = AsText(Read);
    FreeLevel(Read);
    FreeDiagnostics(&Diagnostics);
    return Text;
}

static void ExpectKeptInEveryFormat(game Game, const char *Names, u32 Flag, const char *Text) {
    const schema *Plain = SchemaOf(Game), *Schema = SchemaOf(Flagged(Game, Names, Flag));
    const level *Original = Open(Plain, TextOf(Text)).Level;
    const char *Sources[] = {Text, ThroughFolder(Original, Schema),
                             AsText(Open(Schema, Encode(Original, BinaryFormat())).Level)};
    for (u32 Index = 0; Index < ArrayCount(Sources); Index++) {
        opened_level Opened = Open(Schema, TextOf(Sources[Index]));
        assert_contains(Opened.Messages, "the game does not use it (the member has Member_NotSaved");
        assert_string_equal(AsText(Open(Plain, Encode(Opened.Level, TextFormat())).Level), Text);
        assert_string_equal(AsText(Open(Plain, Encode(Opened.Level, BinaryFormat())).Level), Text);
        assert_string_equal(ThroughFolder(Opened.Level, Plain), Text);
    }
}

TEST(StoredValuesSurviveInEveryFormatAndReturn) {
    const char *Names = "ChunkTypes CheckpointIds Name SomeNumber SomeArray Title";
    ExpectKeptInEveryFormat(DescribeGame(), Names, Member_NotSaved, LEVEL);
    ExpectKeptInEveryFormat(DescribeStarships(), "Waypoints Heat Hints", Member_InPlay, SECTORS);
    const char *Json = Encode(Open(NotSaving(Names), Literal(LEVEL)).Level, JsonFormat()).Data;
    assert_contains(Json,
                    "\"unknown-members\": {\"ChunkTypes\": \"Dark Light\", \"Name\": \"\\\"Hero\\\"\"}");
}

TEST(EveryFormOfTheTableIsKept) {
    static const char *const Forms[] = {
        ENTITIES "0 0 1 1 4 1 2 1\n",
        "//ENTITIES Pos Type ChunkTypes ID\n0 0 4 2 1 1\n",
        ENTITIES "0 0 1 1 4 1\n//CHUNKTYPES_CAN_WALK_ON\n1 2 1\n",
        ENTITIES "0 0 1 1 4 1\n// chunktypes_can_walk_on chunktypes id\n2 1 1\n",
        ENTITIES "0 0 1 1 4 1\n//Walks ID ChunkTypes\n1 2 1\n",
    };
    const schema *Schema = NotSaving("ChunkTypes");
    for (u32 Index = 0; Index < ArrayCount(Forms); Index++) {
        const level *Level = Open(Schema, TextOf(Forms[Index])).Level;
        assert_contains(AsText(Open(PuzzleSchema(), Encode(Level, TextFormat())).Level),
                        WALKS "1 Dark Light\n");
        assert_contains(AsText(Open(PuzzleSchema(), Encode(Level, BinaryFormat())).Level),
                        WALKS "1 Dark Light\n");
    }
    assert_string_equal(Open(Schema, Literal(ROWS WALKS CHECKPOINTS)).Messages, "");
    // The value need not suit the member's type, and the row need not exist.
    const char *Odd = "//PHASE ID Phase\n1 full moon\n\n//NEXT_STOP ID NextStop\n9 1\n";
    assert_contains(AsText(Open(PuzzleSchema(), TextOf(Format(ROWS "%s", Odd))).Level), Odd);
}

TEST(AClassicLevelKeepsThemToo) {
    text Classic =
        Encode(OpenCleanly(CHUNKS "0 0 1 1\n" ENTITIES "0 0 1 1 GreenBlock 1\n1 0 1 1 GreenBlock 2\n"
                                  "//SOME_NUMBER\n2 -7\n//SOME_ARRAY\n1\n2 4 5\n"),
               ClassicFormat());
    const schema *Schema = NotSaving("SomeNumber SomeArray");
    const level *Level = Open(Schema, Classic).Level;
    assert_same_bytes(Encode(Level, ClassicFormat()), Classic);
    assert_string_equal(Unflagged(Encode(Level, TextFormat())), Unflagged(Classic));

    const char *Unfit[] = {Replace(AsText(Level), "2 -7", "2 many"),
                           Replace(AsText(Level), "GreenBlock 2", "RedBlock 2")};
    for (u32 Index = 0; Index < ArrayCount(Unfit); Index++) {
        diagnostics Losses = {0};
        buffer Bytes = {0};
        assert_false(EncodeLevel(Open(Schema, TextOf(Unfit[Index])).Level, ClassicFormat(), Enums_AsNames,
                                 &Bytes, &Losses));
        assert_contains(FirstError(&Losses)->Message, "would lose the unknown column Some");
        FreeDiagnostics(&Losses);
    }
}

TEST(ASokobanTitleStaysAsAComment) {
    const level *Level = Open(NotSaving("Title"), Literal("#####\n#@$.#\n#####\nTitle: Corridor\n")).Level;
    assert_contains(AsText(Level), "Corridor");
    assert_contains(Encode(Level, SokobanFormat()).Data, "Title: Corridor\n");
}

TEST(TheyMergeAndConflictAsUnknownMembersDo) {
    const schema *Schema = NotSaving("Name SomeNumber");
    history History = {0};
    level_writer Writer = {.Level = Open(Schema, TextOf(Replace(LEVEL, "2 7", "2 8"))).Level,
                           .History = &History};
    const char *Theirs = Replace(Replace(LEVEL, "2 7", "2 9"), "\"Hero\"", "\"Zed\"");
    merge_report Report = {0};
    assert_true(MergeLevels(&Writer, Open(Schema, Literal(LEVEL)).Level, Open(Schema, TextOf(Theirs)).Level,
                            &Report));
    conflicts Open = ListConflicts(Writer.Level);
    assert_int_equal(Open.List.Count, 1);
    assert_string_equal(Open.List.Items[0].Message, "SomeNumber is 8 in ours and 9 in theirs");
    assert_true(ResolveConflicts(&Writer, Open.List.Items, 1, Keep_Theirs));
    assert_string_equal(Unflagged(Encode(Writer.Level, TextFormat())), Theirs);
    FreeConflicts(&Open);
    FreeRemarks(&Report.Warnings);
    FreeWriter(&Writer);
    FreeHistory(&History);
}

TEST(TheGameSeesItsOwnValueAndOnlyTheStoredOneIsSaved) {
    StartEditorAt(Flagged(DescribeGame(), "SomeNumber ChunkTypes", Member_NotSaved),
                  PutFile("a.omm", Literal(LEVEL)), 1280, 720);
    Do("click-cell 1 0");
    assert_string_equal(ValueOf("Inspector/SomeNumber"), "32");
    Enter("Inspector/SomeNumber", "50");
    assert_string_equal(ValueOf("Inspector/SomeNumber"), "50");
    assert_string_equal(ValueOf("Inspector/Stored SomeNumber"), "7");
    assert_string_equal(Unflagged(TextOf(LevelNow())), LEVEL);

    Do("key delete");
    assert_lacks(LevelNow(), "SomeNumber");
    Do("key ctrl+z\nclick-cell 1 0");
    assert_string_equal(ValueOf("Inspector/SomeNumber"), "50");
    assert_string_equal(Unflagged(TextOf(LevelNow())), LEVEL);

    // A new Player's preset sets the value that the game sees, and not the stored one.
    Do("click Palette/Player\nclick-cell 0 2");
    assert_true(EntityAt(0, 2));
    assert_contains(LevelNow(), WALKS "1 Dark Light\n\n");
}
