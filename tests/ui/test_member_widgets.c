// The inspector's colour picker, grips and captions, and long IDs, through real input.
#include "editor/entry.h"
#include "editor/inspector/inspector.h"
#include "support/driver.h"
#include "ui/layout.h"

// clang-format off
#define LAMP_TYPES(E) E(Lamp, Torch, 1)
#define STAGE_MEMBERS(M) M(u8, PowerLevel) M(list_of(u8), Notes)
#define WIRE_MEMBERS(M) M(u32, ID) M(u32, SerialNumber) M(tabula_ref_to(wires), nextWire) M(u8, Gauge, .Label = "AWG")
DESCRIBED_ENUM(lamp_type, LAMP_TYPES)
DESCRIBED_STRUCT(lamp_stage, STAGE_MEMBERS)
DESCRIBED_STRUCT(wire, WIRE_MEMBERS)
// clang-format on

typedef struct {
    u32 ID, Type;
    v2 Pos, Dim;
    color GlowColor;
    list_handle Steps, Links, Stages;
    u8 Slots[4], SlotCount;
    struct {
        r32 max_hp;
    } fuel_tank;
} lamp;

static editor *Editor;

static game LampGame(void) {
    static const member_definition Members[] = {TABULA_MEMBER_OF(lamp, ID),
                                                TABULA_MEMBER_AS(lamp, Type, "lamp_type"),
                                                TABULA_MEMBER_OF(lamp, Pos),
                                                TABULA_MEMBER_OF(lamp, Dim),
                                                TABULA_MEMBER_OF(lamp, GlowColor, .Help = "Its light."),
                                                TABULA_MEMBER_OF(lamp, fuel_tank.max_hp),
                                                TABULA_MEMBER_AS(lamp, Steps, "list_of(s32)"),
                                                TABULA_MEMBER_AS(lamp, Links, "list_of(entity_ref)"),
                                                TABULA_MEMBER_OF(lamp, Slots, .CountMember = "SlotCount"),
                                                TABULA_MEMBER_OF(lamp, SlotCount),
                                                TABULA_MEMBER_AS(lamp, Stages, "list_of(lamp_stage)")};
    static enum_definition Types;
    static struct_definition Stage;
    static tabula_table_definition Wires;
    Types = Describe_lamp_type();
    Stage = Describe_lamp_stage();
    Wires = (tabula_table_definition){.Name = "wires", .Noun = "connection", .Struct = Describe_wire()};
    return (game){.Entity = TABULA_STRUCT(lamp, Members),
                  .Enums = &Types,
                  .EnumCount = 1,
                  .Structs = &Stage,
                  .StructCount = 1,
                  .Tables = &Wires,
                  .TableCount = 1};
}

static const char LampLevel[] =
    "//ENTITIES Pos Dim Type ID\n0 0 1 1 Torch 1\n2 0 1 1 Torch 2\n3 0 1 1 Torch 4000000088\n"
    "//GLOW_COLOR ID GlowColor\n1 #ff000040\n2 #0000ff\n//STEPS ID Steps\n1 10 20 30\n2 1 2 3\n"
    "//LINKS ID Links\n1 2 4000000088 1\n//SLOTS ID Slots\n1 7 8 9\n"
    "//STAGES ID Stages\n1 { PowerLevel: 1 Notes: 4 5 6 } { PowerLevel: 2 } { PowerLevel: 3 }\n"
    "//WIRES Wires.ID\n7\n4000000088\n//WIRES_SERIAL_NUMBER Wires.ID SerialNumber\n7 4000000099\n"
    "//WIRES_NEXT_WIRE Wires.ID nextWire\n7 4000000088\n";

static void StartLamps(const char *Level, u32 Height) {
    Editor = StartEditorAt(LampGame(), PutFile("levels/a.omm", TextOf(Level)), 1280, Height);
    Do("key escape\nclick-cell 0 0");
}

static u32 CountSteps(void) {
    return OpenDocument(&Editor->Board)->History.Done;
}

static const char *OfLamp(u32 ID, const char *Name) {
    const level *Level = ShownLevel(&Editor->Board);
    const member *Member = FindMember(LayoutOf(Level, Table_Entities), TextOf(Name));
    buffer *Text = &Editor->Gui.Text;
    Text->Size = 0;
    AppendValue(Text, &Level->Pool, &Member->Type, FindRow(Level, Table_Entities, ID) + Member->Offset,
                Enums_AsNames);
    return Format("%s", BufferString(Text));
}

// Null if there is none.
static const ui_element *FindShowing(const char *Text) {
    ForEach(const ui_element, Element, &Editor->Gui.UI.Elements)
        if (TextsMatch(Element->Shown, TextOf(Text)))
            return Element;
    return NULL;
}

// Presses one grip, and holds it at the top of another.
static void HoldAbove(const char *From, const char *To) {
    Do(Format("hover Inspector/Move %s\npress", From));
    rect Target = RectOf(Format("Inspector/Move %s", To));
    Do(Format("mouse %d %d", (s32)Target.X, (s32)Target.Y));
}

TEST(ADragInThePickerIsOneStepThatEscapeGivesUp) {
    StartLamps(LampLevel, 720);
    assert_contains(Screen(), "TextBox\tInspector/GlowColor\t");
    Do("click Inspector/GlowColor Picker\nhover Color Picker/Hue\npress\nmouse 0 0\nhover Color Picker/Hue");
    assert_string_equal(OfLamp(1, "GlowColor"), "#00ffff40");
    Do("key escape\nrelease");
    assert_string_equal(OfLamp(1, "GlowColor"), "#ff000040");
    assert_int_equal(CountSteps(), 0);
    Do("hover Color Picker/Alpha\npress\nmouse 0 0\nmouse 1279 0\nrelease");
    assert_string_equal(OfLamp(1, "GlowColor"), "#ff0000");
    assert_int_equal(CountSteps(), 1);
    Do("key delete\nkey ctrl+z");
    assert_string_equal(ValueOf("Color Picker/Alpha"), "64");
    Do("key escape");
    Enter("Inspector/GlowColor", "#123456");
    assert_string_equal(OfLamp(1, "GlowColor"), "#123456");
}

TEST(MixedColorsKeepTheChannelsThatAreNotPicked) {
    StartLamps(LampLevel, 720);
    Do("hold shift\nclick-cell 2 0\nhold none\nclick Inspector/GlowColor Picker");
    assert_string_equal(ValueOf("Color Picker/Old"), "mixed");
    Do("hover Color Picker/Hue\npress\nkey escape\nrelease");
    assert_string_equal(OfLamp(2, "GlowColor"), "#0000ff");
    Enter("Color Picker/G", "17");
    assert_string_equal(OfLamp(1, "GlowColor"), "#ff110040");
    assert_string_equal(OfLamp(2, "GlowColor"), "#0011ff");
    Do("click Color Picker/Hue");
    assert_string_equal(OfLamp(1, "GlowColor"), "#00ffff40");
    assert_string_equal(OfLamp(2, "GlowColor"), "#00ffff");
    Do("click Color Picker/Alpha");
    assert_string_equal(ValueOf("Inspector/GlowColor"), "#00ffff80");
    assert_int_equal(CountSteps(), 3);
}

TEST(EveryKindOfListIsReorderedByDraggingInOneStep) {
    StartLamps(LampLevel, 1200);
    const char *Before = LevelNow();
    const char *Cases[][3] = {{"Steps", "Steps", "30 10 20"},
                              {"Links", "Links", "1 2 4000000088"},
                              {"Slots", "Slots", "9 7 8"},
                              {"Stages 1 Notes", "Stages", "Notes: 6 4 5"},
                              {"Stages", "Stages", "{ PowerLevel: 3 } { PowerLevel: 1"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        HoldAbove(Format("%s 3", Cases[Index][0]), Format("%s 1", Cases[Index][0]));
        Do("release");
        assert_contains(OfLamp(1, Cases[Index][1]), Cases[Index][2]);
        assert_int_equal(CountSteps(), 1);
        Do("key ctrl+z");
        assert_string_equal(LevelNow(), Before);
    }
    Do("hold shift\nclick-cell 2 0\nhold none\ndrag \"Inspector/Move Steps 1\" 0 300\nclick Inspector/Raise Steps 2");
    assert_string_equal(OfLamp(1, "Steps"), "30 20 10");
    assert_string_equal(OfLamp(2, "Steps"), "3 2 1");
}

TEST(AHeldItemShowsItsPlaceAndCanBeGivenUp) {
    StartLamps(LampLevel, 720);
    color Accent = Editor->Gui.UI.Theme->Accent;
    u32 Before = CountPixels(Accent);
    HoldAbove("Steps 3", "Steps 2");
    assert_true(CountPixels(Accent) > Before + 400);
    Do("key escape\nrelease\nclick Inspector/Move Steps 2\ndrag \"Inspector/Move Steps 2\" 0 8");
    assert_int_equal(CountSteps(), 0);
    HoldAbove("Steps 3", "Steps 2");
    ReloadWith(LampGame());
    Editor = RunningEditor();
    Do("release");
    assert_string_equal(OfLamp(1, "Steps"), "10 30 20");
    QueueCommand(&Editor->Gui.UI, "Move Item: Steps = 1");
    assert_contains(Do("frames 1\ndump-ui"), "needs a list and two indices");
}

TEST(AHeldItemScrollsThePanelAtItsEdges) {
    const char *Numbers = "";
    for (u32 Number = 1; Number <= 40; Number++)
        Numbers = Format("%s %u", Numbers, Number);
    StartLamps(Format("//ENTITIES Pos Dim Type ID\n0 0 1 1 Torch 1\n//STEPS ID Steps\n1%s\n", Numbers), 600);
    Do("hover Inspector/Move Steps 1\npress\nmouse 1100 800\nframes 25\nrelease");
    assert_contains(OfLamp(1, "Steps"), "39 40 1");
    Do("hover Inspector/Move Steps 40\npress\nmouse 1100 -200\nframes 25\nrelease");
    assert_string_equal(OfLamp(1, "Steps"), Numbers + 1);
}

TEST(NamesBecomeWords) {
    const char *Cases[][2] = {{"WallColor", "Wall color"},
                              {"wall_color", "Wall color"},
                              {"wallColor", "Wall color"},
                              {"WALL_COLOR", "Wall color"},
                              {"ID", "ID"},
                              {"MaxHP", "Max HP"},
                              {"max_hp", "Max HP"},
                              {"HPBar", "HP bar"},
                              {"BaseDPS", "Base DPS"},
                              {"DPS", "DPS"},
                              {"TargetIDs", "Target IDs"},
                              {"CheckpointIds", "Checkpoint IDs"},
                              {"offset_x", "Offset X"},
                              {"Slot12", "Slot 12"},
                              {"Is3D", "Is 3D"},
                              {"Phase2Boss", "Phase 2 boss"},
                              {"SpawnPos", "Spawn position"},
                              {"PosPosPos", "Position position position"},
                              {"m_speed", "Speed"},
                              {"__a__b_", "A b"},
                              {"_", "_"},
                              {"größe", "Größe"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_string_equal(NameInWords(TestArena(), TextOf(Cases[Index][0])), Cases[Index][1]);
}

TEST(CaptionsAreWordsWhilePathsKeepTheNames) {
    StartLamps(LampLevel, 1200);
    Do("key ctrl+t");
    const char *Cases[][3] = {{"Position", "Inspector/Pos X", "In code: Pos"},
                              {"Size", "Inspector/Dim X", "In code: Dim"},
                              {"Glow color", "Inspector/GlowColor", "Its light.\nIn code: GlowColor"},
                              {"Fuel tank", "Inspector/fuel_tank", "In code: fuel_tank"},
                              {"Max HP", "Inspector/fuel_tank.max_hp", "In code: fuel_tank.max_hp"},
                              {"Power level", "Inspector/Stages 1 PowerLevel", "In code: PowerLevel"},
                              {"Next wire", "Tables/Sort by nextWire", "In code: nextWire"},
                              {"AWG", "Tables/Sort by AWG", "In code: Gauge"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_non_null(FindShowing(Cases[Index][0]));
        Do(Format("hover %s", Cases[Index][1]));
        assert_string_equal(TippedElement(&Editor->Gui.UI)->Tooltip, Cases[Index][2]);
    }
}

static const char *TooltipOf(const char *Path) {
    Do(Format("hover %s", Path));
    return TippedElement(&Editor->Gui.UI)->Tooltip;
}

TEST(StepsMessagesAndDialogsUseTheCaptionsToo) {
    StartLamps(LampLevel, 1600);
    Do("key ctrl+h");
    const char *Cases[][4] = {{"GlowColor", "#123456", "Set Glow color", "Glow color: "},
                              {"Dim X", "2", "Set Size", "Size: "},
                              {"fuel_tank.max_hp", "2", "Set Fuel tank: Max HP", "Max HP: "},
                              {"Stages 2 PowerLevel", "9", "Set Stages 2 Power level", "Power level: "}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        const char *Path = Format("Inspector/%s", Cases[Index][0]);
        Enter(Path, "wrong");
        assert_contains(BufferString(&Editor->Gui.UI.Refusal), Cases[Index][3]);
        Do("key escape");
        Enter(Path, Cases[Index][1]);
        assert_non_null(FindShowing(Cases[Index][2]));
        assert_contains(TooltipOf("Tools/Undo"), Cases[Index][2]);
    }
    Do("click History/Set GlowColor");
    assert_contains(TooltipOf("Tools/Redo"), "Set Size");
    Do("key ctrl+t\nclick Tables/7\nclick Inspector/nextWire");
    assert_contains(Screen(), "Choose nextWire/none");
    assert_non_null(FindShowing("Choose Next wire"));
}

TEST(AProblemNamesAnEntityByItsPlace) {
    Editor = StartEditor(RoomLevel());
    Do("click Palette/Player\nclick-cell 2 2\nkey ctrl+m");
    assert_contains(Screen(), "Problems/Player 1: ");
    assert_non_null(FindShowing("Player (0, 0): there is more than one Player. Delete all but one"));
}

// Returns how many cells and fields show a long number.
static u32 CheckLongNumbersFit(void) {
    const ui *UI = &Editor->Gui.UI;
    u32 Count = 0;
    ForEach(const ui_element, Element, &UI->Elements) {
        text Shown = IsTextField(Element) ? Element->Value : Element->Shown;
        if (!IsControl(Element) || !strstr(Shown.Data, "40000000"))
            continue;
        assert_true(WidthOfText(UI, Shown) <= TextAreaOf(UI, Element).W);
        Count++;
    }
    return Count;
}

TEST(TenDigitIDsFitTheirCellsAtAnyScale) {
    StartLamps(LampLevel, 900);
    Do("click-cell 3 0\nkey ctrl+t");
    for (u32 Step = 0; Step < 3; Step++) {
        assert_int_equal(CheckLongNumbersFit(), 4);
        QueueCommand(&Editor->Gui.UI, "Interface: Smaller");
        Do("frames 2");
    }
}

TEST(ALongIDOnTheBoardLeavesItsNeighboursInView) {
    StartLamps(LampLevel, 720);
    Do("key escape\nhover-cell 3 0\nwheel -3\nmouse 0 0");
    board_view View = BoardView(&Editor->Board);
    v2 Center = BoardToScreen(View, (point){3, 0});
    rect Beside = {Center.X + View.CellSize / 2 + 5, Center.Y, View.CellSize, View.CellSize};
    u64 Before = HashPixels(Beside);
    Editor->Board.Options.ShowIDs = true;
    Do("frames 1");
    assert_int_equal(HashPixels(Beside), Before);
    Do("click-cell 3 0\nmouse 0 0");
    assert_int_not_equal(HashPixels(Beside), Before);
}
