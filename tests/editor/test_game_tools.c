// The game's own tools, run by a click on its button.
#include "level/spatial.h"
#include "support/driver.h"
#include "support/dungeon.h"
#include "support/fort.h"

#include <math.h>

typedef void game_code_part(const game_context *Context);

static editor *Editor;
static game_code_part *TheTool, *InDeclareUI, *InDraw;
static void (*InTick)(const play_context *Play);

static void DeclareButtons(const game_context *Context) {
    b32 IsIdle = !TabulaSelectedEntities(Context).Count;
    PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = "Fort"});
    AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = "Run", .Type = "My Tool"});
    AddUIElement(Context->UI, UI_Button,
                 (ui_settings){.Name = "Picky", .Type = "My Tool", .Disabled = IsIdle});
    AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = "Stray", .Type = "Not Mine"});
    PopUIElement(Context->UI);
    if (InDeclareUI)
        InDeclareUI(Context);
}

static b32 RunTheTool(const game_context *Context, const char *Type) {
    TheTool(Context);
    return DoStringsMatch(Type, "My Tool");
}

static void DrawThing(const game_context *Context, const struct entity *Entity) {
    (void)Entity;
    if (InDraw)
        InDraw(Context);
}

static play_outcome RunTheRules(const play_context *Play) {
    if (InTick)
        InTick(Play);
    return Play_Going;
}

static void OpenWith(game Game) {
    Game.DeclareUI = DeclareButtons;
    Game.HandleCommand = RunTheTool;
    Game.DrawEntity = DrawThing;
    Game.Tick = RunTheRules;
    InDeclareUI = InDraw = NULL;
    InTick = NULL;
    Editor = StartEditorAt(Game, "a.omm", 1280, 1000);
}

static void StartFort(void) {
    PutFile("a.omm", TextOf(FortLevel()));
    OpenWith(DescribeFort());
}

static void Run(game_code_part *Tool) {
    TheTool = Tool;
    Do("click Fort/Run");
}

static document *Shown(void) {
    return ShownDocument(&Editor->Board);
}

static fort_thing *Change(const game_context *Context, u32 ID) {
    return (fort_thing *)TabulaChangeEntity(Context, ID);
}

static fort_thing *Add(const game_context *Context, fort_kind Type, float X, float Y) {
    fort_thing *Thing = (fort_thing *)TabulaAddEntity(Context, Type, NULL);
    Thing->X = X;
    Thing->Y = Y;
    return Thing;
}

static u32 OnlyEntityIn(const level *Level, s32 X, s32 Y) {
    u32 IDs[2] = {0};
    assert_true(FindEntitiesInCell(Level, X, Y, IDs, 2) < 2);
    return IDs[0];
}

static u32 NewGate, NewWave;

static void ChangeEverything(const game_context *Context) {
    fort_thing *Knight = Change(Context, 1),
               *Gate = (fort_thing *)TabulaAddEntity(Context, Fort_Gate, &NewGate);
    fort_shout Shouts[] = {{TabulaMakeString(Context, "Halt!"), 1.5F}, {{0}, 0}};
    Gate->X = 5;
    Knight->Y = 1;
    Knight->Speed = 7;
    Knight->Name = TabulaMakeString(Context, "Sir \"Kay\" é");
    Knight->Shouts = TabulaMakeList(Context, Shouts, 2, sizeof(Shouts[0]));
    Knight->Loot.Count--;
    Knight->Stops[Knight->StopCount++] = NewGate;
    strcpy(Knight->Tag, "hero");
    ((fort_wave *)TabulaAddRow(Context, "waves", &NewWave))->Entrance = NewGate;
    ((fort_wave *)TabulaChangeRow(Context, "waves", 7))->Size = 12;
    ((fort_chunk *)TabulaAddChunk(Context, 5, 0, Floor_Moat))->Height = 4;
    ((fort_chunk *)TabulaChangeChunk(Context, 1, 1))->Height = 2;
    TabulaAddChunk(Context, 1, 1, Floor_Moat);
    ((fort_settings *)TabulaChangeSettings(Context))->Title = TabulaMakeString(Context, "Keep");
    TabulaRemoveChunk(Context, 3, 1);
    TabulaRemoveEntity(Context, 3);
    TabulaClearSelection(Context);
    TabulaSelectEntity(Context, NewGate);
    Knight->Undescribed = 99;
}

TEST(AToolChangesRowsOfEveryKind) {
    StartFort();
    Run(ChangeEverything);
    const char *Level = LevelNow();
    assert_contains(Level, "0.0 1.0 Knight 1\n");
    assert_contains(Level, Format("5.0 0.0 Gate %u\n", NewGate));
    assert_contains(Level, "//SPEED ID Speed\n1 7.0\n");
    assert_contains(Level, Format("//STRENGTH ID Strength\n%u 40\n", NewGate));
    assert_contains(Level, Format("//LOOT ID Loot\n1 8\n%u 5 6\n", NewGate));
    assert_contains(Level, "1 \"Sir \\\"Kay\\\" é\"\n");
    assert_contains(Level, "1 { Words: \"Halt!\" Delay: 1.5 } { }\n");
    assert_contains(Level, "//TAG ID Tag\n1 \"hero\"\n");
    assert_contains(Level, Format("//STOPS ID Stops\n1 2 %u\n", NewGate));
    assert_contains(Level, Format("7 2\n%u %u\n", NewWave, NewGate));
    assert_contains(Level, "Waves.ID Size\n7 12\n");
    assert_contains(Level,
                    "1 1 Moat Moat\n2 0 Stone Stone\n2 1 Stone Stone\n3 0 Stone Stone\n5 0 Moat Moat\n");
    assert_contains(Level, "//HEIGHT X Y Height\n1 1 2\n5 0 4\n");
    assert_contains(Level, "\"Keep\"");
    assert_lacks(Level, "Key");
    assert_int_equal(FindThing(Shown()->Level, 1)->Undescribed, 0);
    assert_int_equal(OnlyEntityIn(Shown()->Level, 5, 0), NewGate);
    assert_int_equal(OnlySelectedEntity(Shown()), NewGate);
}

TEST(AToolIsOneStepThatTheJournalHolds) {
    StartFort();
    const char *Before = LevelNow();
    Run(ChangeEverything);
    const char *After = LevelNow();
    assert_int_equal(Shown()->History.Steps.Count, 1);
    assert_string_equal(Shown()->History.Steps.Items[0].Label, "My Tool");
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), Before);
    Do("key ctrl+y");
    assert_string_equal(LevelNow(), After);
    CrashEditor();
    OpenWith(DescribeFort());
    Do("click Recover");
    assert_string_equal(LevelNow(), After);
}

static void OnlyLook(const game_context *Context) {
    Change(Context, 1)->Name = TabulaMakeString(Context, "Bors");
    TabulaRemoveEntity(Context, Add(Context, Fort_Key, 9, 9)->ID);
    TabulaRemoveEntity(Context, 1234);
}

TEST(AToolThatChangesNothingMakesNoStep) {
    StartFort();
    Run(OnlyLook);
    assert_int_equal(Shown()->History.Steps.Count, 0);
    assert_string_equal(TakeErrors(), "");
}

static void QueryOwnWrites(const game_context *Context) {
    const level *Level = Context->Level;
    tabula_id_list Before = TabulaListEntities(Level);
    const fort_thing *Seen = FindThing(Level, 1);
    fort_thing *Knight = Change(Context, 1), *Key = Add(Context, Fort_Key, 6, 6);
    Knight->Health = 50;
    assert_int_equal(Seen->Health, 50);
    assert_ptr_equal(FindThing(Level, Key->ID), Key);
    assert_int_equal(OnlyEntityIn(Level, 6, 6), Key->ID);
    assert_int_equal(TabulaCountEntities(Level, Fort_Key), 2);
    Knight->X = 8;
    assert_int_equal(OnlyEntityIn(Level, 0, 0), 0);
    assert_int_equal(OnlyEntityIn(Level, 8, 0), 1);

    TabulaRemoveEntity(Context, 3);
    assert_null(FindEntity(Level, 3));
    assert_null(TabulaChangeEntity(Context, 3));
    assert_int_equal(OnlyEntityIn(Level, 3, 1), 0);
    assert_int_equal(TabulaCountEntities(Level, Fort_Key), 1);
    Key->Type = Fort_Gate;
    assert_int_equal(TabulaCountEntities(Level, Fort_Gate), 2);
    assert_int_equal(TabulaListEntities(Level).Count, 3);
    assert_int_equal(TabulaListEntities(Level).IDs[2], Key->ID);
    assert_int_equal(Before.IDs[2], 3);

    TabulaRemoveChunk(Context, 0, 0);
    TabulaAddChunk(Context, -1, 4, Floor_Moat);
    assert_null(FindChunk(Level, 0, 0));
    assert_int_equal(FindFloor(Level, -1, 4)->Type, Floor_Moat);
    assert_int_equal(TabulaListChunks(Level).Count, 8);
    assert_int_equal(TabulaListChunks(Level).Cells[0].Y, 4);
    TabulaRemoveRow(Context, "waves", 7);
    assert_null(TabulaFindRow(Level, "waves", 7));
    assert_int_equal(TabulaListRows(Level, "waves").Count, 0);
}

static void QueryAndCancel(const game_context *Context) {
    TabulaCancel(Context, "Not %d\x1b[2J times.", 3);
    QueryOwnWrites(Context);
    TabulaCancel(Context, "A second reason.");
}

TEST(QueriesSeeAToolsWritesAtOnce) {
    StartFort();
    Run(QueryOwnWrites);
    assert_int_equal(OnlyEntityIn(Shown()->Level, 8, 0), 1);
    assert_int_equal(TabulaCountEntities(Shown()->Level, Fort_Gate), 2);
    assert_int_equal(TabulaCountEntities(Shown()->Level, Fort_Key), 0);
    assert_int_equal(FindThing(Shown()->Level, 1)->Wave, 0);
}

static void ExpectNoChange(game_code_part *Tool, const char *Message) {
    const char *Before = LevelNow();
    Do("click-cell 2 0");
    Run(Tool);
    assert_contains(TakeErrors(), Message);
    assert_string_equal(LevelNow(), Before);
    assert_int_equal(Shown()->History.Steps.Count, 0);
    assert_int_equal(OnlySelectedEntity(Shown()), 2);
    assert_int_equal(OnlyEntityIn(Shown()->Level, 0, 0), 1);
    assert_int_equal(OnlyEntityIn(Shown()->Level, 3, 1), 3);
    assert_int_equal(OnlyEntityIn(Shown()->Level, 6, 6), 0);
    assert_int_equal(TabulaCountEntities(Shown()->Level, Fort_Key), 1);
    assert_int_equal(TabulaCountEntities(Shown()->Level, Fort_Gate), 1);
}

TEST(ACancelledToolLeavesNoTrace) {
    StartFort();
    ExpectNoChange(QueryAndCancel, "tabula: Not 3\\x1b[2J times.\n");
    assert_contains(Screen(), "times.");
}

TEST(AnUnhandledCommandLeavesNoTrace) {
    StartFort();
    const char *Before = LevelNow();
    TheTool = ChangeEverything;
    Do("click Fort/Stray");
    assert_contains(TakeErrors(), "Unhandled command \"Not Mine\"");
    assert_string_equal(LevelNow(), Before);
}

static const char *const Complaints[] = {
    "the tool gave Knight 1 a value that it cannot hold: Speed: ",
    "Knight 1 a value that it cannot hold: Pos: ",
    "Knight 1 a value that it cannot hold: Pos: out of range",
    "Knight 1 a value that it cannot hold: Health: 101 is out of range (1 to 100)",
    "Knight 1 a value that it cannot hold: Name: the handle is not that of a string",
    "Knight 1 a value that it cannot hold: Name: the text is not UTF-8 at byte 2",
    "Knight 1 a value that it cannot hold: Tag: the text fills all 8 bytes",
    "Knight 1 a value that it cannot hold: Stops: its count is 4, and the array has room for 3",
    "Knight 1 a value that it cannot hold: Stops: its count is -1",
    "Knight 1 a value that it cannot hold: Loot: the handle is not that of a list",
    "Knight 1 a value that it cannot hold: Loot: its count is 3, and the list was made with 2",
    "Knight 1 a value that it cannot hold: Loot: the list was made of items of 1 byte, and these have 4",
    "Knight 1 a value that it cannot hold: Shouts: item 1: Words: the handle is not that of a string",
    "Knight 1 a value that it cannot hold: Type: fort_kind has no entry 9",
    "chunk (7, 7) a value that it cannot hold: Height: 10 is out of range",
    "TabulaAddEntity: the game has no entity type 9",
    "TabulaAddChunk: (2000000000, 0) is out of range",
    "TabulaAddRow: the game has no table \"wave\"",
    "TabulaMakeList: Items is null",
};
static u32 Mistake;

static void MakeMistake(const game_context *Context) {
    fort_thing *Knight = Change(Context, 1);
    ChangeEverything(Context);
    Knight->Loot.Count++;
    switch (Mistake) {
    case 0: Knight->Speed = NAN; break;
    case 1: Knight->X = INFINITY; break;
    case 2: Knight->X = 1e9F; break;
    case 3: Knight->Health = 101; break;
    case 4: Knight->Name.At = UINT32_MAX; break;
    case 5: Knight->Name = TabulaMakeString(Context, "ab\xFF"); break;
    case 6: memset(Knight->Tag, 'x', sizeof(Knight->Tag)); break;
    case 7: Knight->StopCount = 4; break;
    case 8: Knight->StopCount = -1; break;
    case 9: Knight->Loot = (list_handle){1, 1U << 30}; break;
    case 10: Knight->Loot.Count++; break;
    case 11: Knight->Loot = TabulaMakeList(Context, "abcd", 4, 1); break;
    case 12:
        Knight->Shouts = TabulaMakeList(Context, &(fort_shout){{~0U, 5}, 0}, 1, sizeof(fort_shout));
        break;
    case 13: Knight->Type = (fort_kind)9; break;
    case 14: ((fort_chunk *)TabulaAddChunk(Context, 7, 7, Floor_Moat))->Height = 10; break;
    case 15: Add(Context, (fort_kind)9, 0, 0); break;
    case 16: ((fort_chunk *)TabulaAddChunk(Context, 2000000000, 0, Floor_Moat))->Height = 1; break;
    case 17: assert_null(TabulaAddRow(Context, "wave", NULL)); break;
    default: TabulaMakeList(Context, NULL, 1, 4); break;
    }
    TabulaCountEntities(Context->Level, Fort_Knight); // This shows the entity index the bad value.
}

TEST(OneBadValueRefusesTheWholeTool) {
    StartFort();
    for (Mistake = 0; Mistake < ArrayCount(Complaints); Mistake++)
        ExpectNoChange(MakeMistake, Complaints[Mistake]);
    assert_contains(Screen(), "\"My Tool\" changed nothing");
}

TEST(AToolKeepsToTheLayers) {
    StartFort();
    SetMapped(&Editor->Board.LockedLayers, KeyOfLayer(Literal("Key")), 1);
    ExpectNoChange(ChangeEverything, "\"My Tool\" changed nothing: Key is hidden or locked");
}

static void GrowThePool(const game_context *Context) {
    fort_thing *Knight = Change(Context, 1);
    const char *Name = GetString(Context->Level, Knight->Name);
    const s32 *Loot = GetListItems(Context->Level, Knight->Loot);
    for (u32 Index = 0; Index < 3000; Index++) {
        Knight->Name = TabulaMakeString(Context, GetString(Context->Level, Knight->Name));
        Knight->Loot = TabulaMakeList(Context, GetListItems(Context->Level, Knight->Loot), 2, sizeof(s32));
        TabulaRemoveEntity(Context, Add(Context, Fort_Gate, 0, 0)->ID);
    }
    Knight->Health = Loot[1];
    Change(Context, 2)->Name = TabulaMakeString(Context, Name);
}

TEST(PointersOutliveNewStringsListsAndRows) {
    StartFort();
    Run(GrowThePool);
    assert_contains(LevelNow(), "//NAME ID Name\n1 \"Bors\"\n2 \"Bors\"\n");
    assert_contains(LevelNow(), "//HEALTH ID Health\n1 9\n");
}

static void CopyAndRenew(const game_context *Context) {
    *(fort_thing *)TabulaAddEntity(Context, Fort_Key, &NewGate) = *FindThing(Context->Level, 1);
    fort_thing *Passing = Add(Context, Fort_Key, 0, 0);
    Change(Context, 2)->Key = Passing->ID;
    TabulaRemoveEntity(Context, Passing->ID);
    TabulaRemoveChunk(Context, 0, 0);
    TabulaAddChunk(Context, 0, 0, Floor_Stone);
}

TEST(RowsCanBeCopiedRenewedAndTakenBack) {
    PutFile("a.omm", TextOf(Format("%s//HEIGHT X Y Height\n0 0 5\n//MOSS X Y Moss\n0 0 1\n", FortLevel())));
    OpenWith(DescribeFort());
    Run(CopyAndRenew);
    assert_int_equal(FindThing(Shown()->Level, NewGate)->ID, NewGate);
    assert_contains(LevelNow(), Format("1 \"Bors\"\n%u \"Bors\"\n", NewGate));
    assert_int_equal(FindThing(Shown()->Level, 2)->Key, 0);
    assert_int_equal(FindFloor(Shown()->Level, 0, 0)->Height, 0);
    assert_lacks(LevelNow(), "\n0 0 1\n");
}

static const char *SeenSelection;

static void SpellSelection(const game_context *Context) {
    tabula_id_list Entities = TabulaSelectedEntities(Context), Waves = TabulaSelectedRows(Context, "waves");
    tabula_cell_list Chunks = TabulaSelectedChunks(Context);
    SeenSelection = "";
    for (u32 Index = 0; Index < Entities.Count; Index++)
        SeenSelection = Format("%s%u ", SeenSelection, Entities.IDs[Index]);
    for (u32 Index = 0; Index < Chunks.Count; Index++)
        SeenSelection = Format("%s(%d %d) ", SeenSelection, Chunks.Cells[Index].X, Chunks.Cells[Index].Y);
    for (u32 Index = 0; Index < Waves.Count; Index++)
        SeenSelection = Format("%swave %u ", SeenSelection, Waves.IDs[Index]);
}

static void SelectMore(const game_context *Context) {
    TabulaSelectChunk(Context, 3, 0);
    TabulaSelectChunk(Context, 1, 1);
    TabulaSelectChunk(Context, 50, 50);
    TabulaSelectRow(Context, "waves", 7);
    TabulaSelectEntity(Context, 99);
}

TEST(TheGameSeesAndSetsTheSelection) {
    StartFort();
    TheTool = SpellSelection;
    SeenSelection = "not called";
    Do("click Fort/Picky");
    assert_string_equal(SeenSelection, "not called");
    Do("click-cell 3 1\nhold shift\nclick-cell 0 0\nhold none\nclick Fort/Picky");
    assert_string_equal(SeenSelection, "1 3 ");
    InDeclareUI = SpellSelection;
    Run(SelectMore);
    assert_string_equal(SeenSelection, "1 3 (1 1) (3 0) wave 7 ");
    assert_int_equal(Shown()->History.Steps.Count, 0);
    Do("click-cell 2 0");
    assert_string_equal(SeenSelection, "2 ");
    Do("key delete");
    assert_string_equal(SeenSelection, "");
}

static void TryToWriteWhileDrawing(const game_context *Context) {
    u32 ID = 5;
    assert_null(TabulaChangeEntity(Context, 1));
    assert_null(TabulaAddEntity(Context, Fort_Key, &ID));
    assert_int_equal(ID, 0);
    assert_int_equal(TabulaMakeString(Context, "a").Count, 0);
    TabulaRemoveEntity(Context, 1);
    SpellSelection(Context);
}

TEST(OnlyHandleCommandCanWrite) {
    StartFort();
    const char *Before = LevelNow();
    InDeclareUI = ChangeEverything;
    Do("click-cell 2 0\nframes 3");
    assert_string_equal(TakeErrors(), "tabula: TabulaChangeEntity: it works only in HandleCommand, and was "
                                      "called from DeclareUI\n");
    InDeclareUI = NULL;
    InDraw = TryToWriteWhileDrawing;
    SeenSelection = "not called";
    Do("frames 1");
    assert_string_equal(SeenSelection, "");
    assert_string_equal(LevelNow(), Before);
    assert_int_equal(OnlySelectedEntity(Shown()), 2);
}

TEST(DuringPlayAToolChangesOnlyTheCopy) {
    StartFort();
    const char *Before = LevelNow();
    Do("key g\nframes 5");
    Run(ChangeEverything);
    Do("frames 5");
    assert_contains(LevelNow(), "0.0 1.0 Knight 1\n");
    Do("key g");
    assert_string_equal(LevelNow(), Before);
    assert_false(IsUnsaved(Shown()));
}

static void GrowTheWave(const play_context *Play) {
    fort_thing *Knight = (fort_thing *)PlayChangeEntity(Play, 1);
    fort_wave *Wave = TabulaPlayChangeRow(Play, "waves", TabulaListRows(Play->Level, "waves").IDs[0]);
    Knight->X += 1;
    Knight->Undescribed++;
    if (++Wave->Size == 3)
        Knight->StopCount = 4;
}

TEST(TheRulesWriteThroughTheSameStage) {
    StartFort();
    InTick = GrowTheWave;
    assert_contains(Do("key g\nframes 10\ndump-ui"),
                    "the rules gave Knight 1 a value that it cannot hold: Stops: its count is 4");
    assert_contains(LevelNow(), "2.0 0.0 Knight 1\n");
    assert_contains(LevelNow(), "Waves.ID Size\n7 2\n");
    assert_int_equal(FindThing(Shown()->Level, 1)->StopCount, 2);
    assert_int_equal(FindThing(Shown()->Level, 1)->Undescribed, 3);
}

static u32 NewChest, NewLine;

static void AddTalkingChest(const game_context *Context) {
    dungeon_actor *Chest = (dungeon_actor *)TabulaAddEntity(Context, Actor_Chest, &NewChest);
    dungeon_line *Line = TabulaAddRow(Context, "lines", &NewLine);
    Chest->x = 40 * DUNGEON_TILE_SIZE;
    Chest->y = 3 * DUNGEON_TILE_SIZE;
    Chest->as.chest.drops[0] = (loot_drop){"sword", 2};
    Chest->as.chest.drop_count = 1;
    Chest->greeting = NewLine;
    Line->speaker = Chest->handle;
    Line->words = TabulaMakeString(Context, "Open me");
    assert_int_equal(OnlyEntityIn(Context->Level, 40, 3), NewChest);
}

TEST(AToolWorksInTheGamesOwnUnitsAndTypes) {
    PutFile("a.omm", TextOf(DungeonLevel));
    OpenWith(DescribeDungeon());
    Run(AddTalkingChest);
    const dungeon_actor *Chest = (const dungeon_actor *)FindEntity(Shown()->Level, NewChest);
    const dungeon_line *Line = TabulaFindRow(Shown()->Level, "lines", Chest->greeting);
    assert_int_equal(Chest->x, 40 * DUNGEON_TILE_SIZE);
    assert_int_equal(Chest->as.chest.drop_count, 1);
    assert_string_equal(Chest->as.chest.drops[0].item, "sword");
    assert_int_equal(Line->speaker, NewChest);
    assert_string_equal(GetString(Shown()->Level, Line->words), "Open me");
    Do("key ctrl+z");
    assert_string_equal(LevelNow(), DungeonLevel);
}

#define CROWD 20000

// Each key asks for a free cell and refers to the one before, so a step that walked the stage would not end.
static void AddCrowd(const game_context *Context) {
    u32 Last = 0;
    for (s32 Index = 0; Index < CROWD; Index++) {
        s32 X = Index % 200, Y = 2 + Index / 200;
        if (Last && OnlyEntityIn(Context->Level, (Index - 1) % 200, 2 + (Index - 1) / 200) != Last)
            TabulaCancel(Context, "key %d is not in its cell", Index - 1);
        fort_thing *Key = Add(Context, Fort_Key, (float)X, (float)Y);
        Key->Key = Last;
        Last = Key->ID;
        TabulaAddChunk(Context, X, Y, Floor_Moat);
    }
}

static void RemoveKeysAndMoats(const game_context *Context) {
    tabula_id_list Things = TabulaListEntities(Context->Level);
    for (u32 Index = 0; Index < Things.Count; Index++) {
        const fort_thing *Thing = FindThing(Context->Level, Things.IDs[Index]);
        if (Thing->Y < 2)
            continue;
        TabulaRemoveEntity(Context, Thing->ID);
        TabulaRemoveChunk(Context, (s32)Thing->X, (s32)Thing->Y);
    }
}

TEST(ABigToolFinishes) {
    StartFort();
    const char *Before = LevelNow();
    Run(AddCrowd);
    assert_string_equal(TakeErrors(), "");
    assert_int_equal(TabulaCountEntities(Shown()->Level, Fort_Key), CROWD + 1);
    assert_int_equal(CountRows(Shown()->Level, Table_Chunks), CROWD + 8);
    Run(RemoveKeysAndMoats);
    assert_string_equal(LevelNow(), Before);
}

typedef struct {
    u8 ID;
    fort_kind Type;
    v2 Pos;
} narrow_thing;

static void AddTooMany(const game_context *Context) {
    for (u32 Index = 0; Index < 300; Index++)
        ((narrow_thing *)TabulaAddEntity(Context, Fort_Key, NULL))->Pos.X = 1;
}

static void SpawnMany(const play_context *Play) {
    for (u32 Index = 0; Index < 100; Index++)
        ((narrow_thing *)PlaySpawn(Play))->Type = Fort_Key;
}

TEST(RunningOutOfIDsStopsAToolAndPlay) {
    static const member_definition Members[] = {TABULA_MEMBER_OF(narrow_thing, ID),
                                                TABULA_MEMBER_AS(narrow_thing, Type, "fort_kind"),
                                                TABULA_MEMBER_OF(narrow_thing, Pos)};
    PutFile("a.omm", Literal("//ENTITIES Pos Type ID\n0 0 Knight 1\n"));
    OpenWith((game){
        .Entity = TABULA_STRUCT(narrow_thing, Members), .Enums = DescribeFort().Enums, .EnumCount = 1});
    Run(AddTooMany);
    assert_contains(TakeErrors(), "\"My Tool\" changed nothing: TabulaAddEntity: ");
    assert_int_equal(CountRows(Shown()->Level, Table_Entities), 1);
    InTick = SpawnMany;
    assert_contains(Do("key g\nframes 10\ndump-ui"), "all IDs up to 255 are taken");
    assert_int_equal(CountRows(Shown()->Level, Table_Entities), 201);
}

static void DeclareNamesakes(const game_context *Context) {
    static const char *const Names[] = {"Tools", "Tables"};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = Names[Index]});
        AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = "Mine", .Type = "My Tool"});
        PopUIElement(Context->UI);
    }
}

TEST(AGamesPanelMayHaveTheNameOfOneOfTheEditors) {
    StartFort();
    InDeclareUI = DeclareNamesakes;
    Do("frames 1\ndrag Tables -500 -500");
    rect Before = RectOf("Tables/Mine");
    assert_lacks(Do("key ctrl+t\ndump-ui"), "Duplicate key");
    assert_int_equal(RectOf("Tables/Mine").Y, Before.Y);
    Do("hover Tables/Add\nhover Tools/Mine\nhover Tools/Select");
}

TEST(TheTopBarHoldsEveryToolInANarrowWindow) {
    game Game = DescribeDungeon();
    Game.Tick = RunTheRules;
    Editor = StartEditorAt(Game, PutFile("a.omm", TextOf(DungeonLevel)), 800, 600);
    Do("hover Tools/Route\nhover Tools/Point");
    rect Play = RectOf("Tools/Play");
    assert_int_equal(Play.X + Play.W, 800 - Measure_Padding);
}

static const char *ButtonLabel, *ButtonType, *KnownType;
static u32 TimesRun;

static void DeclareOneButton(const game_context *Context) {
    PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = "Mine"});
    AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = ButtonLabel, .Type = ButtonType});
    PopUIElement(Context->UI);
}

// Without a KnownType it claims every command.
static b32 CountRuns(const game_context *Context, const char *Type) {
    (void)Context;
    b32 IsKnown = !KnownType || DoStringsMatch(Type, KnownType);
    TimesRun += IsKnown;
    return IsKnown;
}

static void StartWithButton(const char *Label, const char *Type) {
    game Game = DescribeGame();
    Game.DeclareUI = DeclareOneButton;
    Game.HandleCommand = CountRuns;
    ButtonLabel = Label;
    ButtonType = KnownType = Type;
    TimesRun = 0;
    Editor = StartEditorAt(Game, PutFile("levels/a.omm", TextOf(RoomLevel())), 1280, 720);
}

TEST(AGamesButtonKeepsACommandThatTheEditorHasToo) {
    StartWithButton("Go", "");
    commands Commands = CommandsNow();
    u32 Sent = 0;
    ForEach(const command, Command, &Commands.List) {
        if (IsReservedCommand(Command))
            continue;
        ButtonType = KnownType = Format("%s%s", Command->Name, Command->TakesArgument ? ": a.omm" : "");
        Do("frames 1\nclick Mine/Go");
        assert_int_equal(TimesRun, ++Sent);
    }
    assert_true(Sent > 30);
}

TEST(ASharedCommandGoesToWhoeverOffersIt) {
    StartWithButton("Wipe", "Delete Level");
    const char *Folder = Platform()->Files.KnownFolder(Folder_Config);
    assert_true(Platform()->Files.MakeFolders(Folder, &(problem){""}));
    assert_true(Platform()->Files.Save(Format("%s" SETTINGS_FILE, Folder), Literal("key.Delete Level = f9\n"),
                                       &(problem){""}));
    assert_lacks(Do("frames 60\nkey f9\nkey ctrl+p\ntype wipe\nkey enter\ndump-ui"), "Delete a.omm?");
    assert_int_equal(TimesRun, 2);
    assert_contains(Do("click Tools/File\nclick Delete Level…\ndump-ui"), "Delete a.omm?");
    KnownType = "Something Else";
    assert_contains(Do("key escape\nclick Wipe\ndump-ui"), "Delete a.omm?");
    assert_contains(Do("key escape\nkey f9\ndump-ui"), "Delete a.omm?");
    KnownType = NULL;
    ButtonType = "Select All";
    assert_contains(Do("key escape\nclick Wipe\ndump-ui"), "Status/27 selected");
    assert_int_equal(TimesRun, 2);
}

TEST(AKeyReachesAGamesCommandWhileTheEditorHasNoUseForItsName) {
    static const char *const Names[] = {"Toggle: Parallax", "Revert Tileset", "Toggle: Random Tiles"};
    const char *Keys = "";
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        Keys = Format("%skey.%s = ctrl+alt+%u\n", Keys, Names[Index], Index);
    StartWithButton("Go", "My Tool");
    const char *Folder = Platform()->Files.KnownFolder(Folder_Config);
    assert_true(Platform()->Files.MakeFolders(Folder, &(problem){""}));
    assert_true(Platform()->Files.Save(Format("%s" SETTINGS_FILE, Folder), TextOf(Keys), &(problem){""}));
    Do("frames 60");
    for (u32 Index = 0; Index < ArrayCount(Names); Index++) {
        KnownType = Names[Index];
        Do(Format("key ctrl+alt+%u", Index));
        assert_int_equal(TimesRun, Index + 1);
    }
}

TEST(AGamesButtonKeepsItsLabelInScriptsAndTheCommandPalette) {
    static const char *const Labels[] = {"Zoom In", "Fit Level", "Prefab", "Save as Prefab", "Align Left"};
    StartWithButton("Go", "My Tool");
    Do("key ctrl+a");
    for (u32 Index = 0; Index < ArrayCount(Labels); Index++) {
        ButtonLabel = Labels[Index];
        Do(Format("frames 1\nclick %s", ButtonLabel));
        assert_int_equal(TimesRun, Index + 1);
    }
    static const char *const Searches[][2] = {
        {"Mine Shaft", "mine"}, {"Align", "align"}, {"Debug Rays", "debug"}};
    for (u32 Index = 0; Index < ArrayCount(Searches); Index++) {
        TimesRun = 0;
        ButtonLabel = Searches[Index][0];
        Do(Format("key ctrl+p\ntype %s\nkey enter", Searches[Index][1]));
        assert_int_equal(TimesRun, 1);
    }
}

TEST(ScriptsFindTheSameElementsInASmallWindow) {
    PutFile("a.omm", TextOf(Replace(RoomLevel(), "Block 2", "RedBlock 2")));
    Editor = StartEditorAt(DescribeGame(), "a.omm", 640, 480);
    assert_string_equal(ValueOf("Inspector/WallColor"), "#565c73");
    Do("key ctrl+l\nhover Layers/RedBlock");
    assert_false(RectContains(RectOf("Palette"), RectCenter(RectOf("Palette/RedBlock"))));
    Do("click RedBlock");
    assert_string_equal(ValueOf("Palette/RedBlock"), "selected");
}
