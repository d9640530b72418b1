// Describes the game to Tabula: its tables, its screen, its input and its entry points.
#include "sprites.h"

// In the order of the Action_ bits: a name, its keys, and its buttons on a controller.
static const tabula_action Actions[] = {
    {"Left", "Left A", "Left"},
    {"Right", "Right D", "Right"},
    {"Jump", "Space Up W", "A"},
    {"Pause", "Escape", "Start"},
};

// What a newly placed entity starts with.
static const entity_preset Presets[] = {
    {"Fox", "Dim", "10 14"},     {"Beetle", "Dim", "12 8"}, {"Bat", "Dim", "10 12"},
    {"Bat", "Speed", "45"},      {"Lift", "Dim", "48 16"},  {"Mushroom", "Dim", "12 8"},
    {"Lantern", "Dim", "16 48"}, {"Gate", "Dim", "16 48"},  {"Door", "Dim", "12 32"},
    {"Beacon", "Dim", "40 32"},
};

static const tabula_palette_group PaletteGroups[] = {
    {"Ground", "Rock Plank Spikes Pool"},
    {"Things", "Fox Coin Mushroom Lantern Trigger Gate Door Beacon"},
    {"On routes", MOVERS " Stop"},
    {"Effects", "Puff Sparkle"},
};

static void DeclarePanel(const game_context *Context) {
    ui *UI = Context->UI;
    game_state *State = Context->State;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Tuning"});
    AddUIElement(UI, UI_Slider,
                 (ui_settings){.Name = "Run", .ValueLinkedToPtr = &State->RunSpeed, .Min = 0.5F, .Max = 4});
    AddUIElement(UI, UI_Slider,
                 (ui_settings){.Name = "Jump", .ValueLinkedToPtr = &State->JumpSpeed, .Min = 2, .Max = 9});
    AddUIElement(
        UI, UI_Slider,
        (ui_settings){.Name = "Gravity", .ValueLinkedToPtr = &State->Gravity, .Min = 0.1F, .Max = 0.6F});
    PopUIElement(UI);
}

static b32 HasWayOut(const level *Level) {
    tabula_id_list Entities = TabulaListEntities(Level);
    for (u32 Index = 0; Index < Entities.Count; Index++) {
        const entity *Entity = FindEntity(Level, Entities.IDs[Index]);
        if (Entity->Type == Entity_Beacon || (Entity->Type == Entity_Door && Entity->To.Level))
            return true;
    }
    return GetLevelSettings(Level)->Menu == Menu_Title;
}

// What this reports is in the Problems panel, and fails `make test` and `make ship`.
static void Validate(const tabula_check *Check) {
    const entity *Entity = Check->Entity;
    if (Check->IsLevel && TabulaCountEntities(Check->Level, Entity_Fox) != 1)
        TabulaReport(Check, NULL, "a level needs exactly one Fox");
    if (Check->IsLevel && !HasWayOut(Check->Level))
        TabulaReport(Check, NULL, "a level needs a Beacon, or a Door that leads somewhere");
    if (!Entity)
        return;
    if (Entity->Type != Entity_Trigger &&
        IsGroundAt(Check->Level, Entity->Pos.X, Entity->Pos.Y - 1, Ground_Rock))
        TabulaReport(Check, "Pos", "it is inside rock");
    if (Entity->Type == Entity_Trigger && !Entity->Says.Count && !Entity->Opens.Count)
        TabulaWarn(Check, "Says", "it neither says nor opens anything");
}

game DescribeGame(void) {
    static enum_definition Enums[3];
    Enums[0] = Describe_ground_type();
    Enums[1] = Describe_entity_type();
    Enums[2] = Describe_menu();
    return (game){
        .Name = "Foxlight", // The folder of the player's save is named after it.
        .FirstLevel = "levels/title.omm",

        .Entity = Describe_entity(),
        .Chunk = Describe_chunk(),
        .Settings = Describe_level_settings(),
        .Progress = Describe_progress(),
        .State = Describe_game_state(),
        .Enums = Enums,
        .EnumCount = ArrayCount(Enums),
        .Roles = {.CellSize = CELL, .Pivot = {0.5F, 1}},
        .Avatar = "Fox",

        .Actions = Actions,
        .ActionCount = ArrayCount(Actions),
        .Tick = Tick,
        .DeclareMenu = DeclareMenu,
        .HandleMenuCommand = HandleMenuCommand,

        .Screen = {.Width = SCREEN_WIDTH,
                   .Height = SCREEN_HEIGHT,
                   .Background = Ink,
                   .Font = "fonts/foxlight.ttf",
                   .HiddenOverlay = TabulaOverlay_All,
                   .DrawsInPositionUnits = true},
        .DrawChunk = DrawGround,
        .DrawEntity = DrawEntity,
        .GetLayer = GetDepth,
        .DrawScreen = DrawHud,

        // The rest is for the editor alone.
        .Presets = Presets,
        .PresetCount = ArrayCount(Presets),
        .PaletteGroups = PaletteGroups,
        .PaletteGroupCount = ArrayCount(PaletteGroups),
        .StandsOnCells = true,
        .Resizable = "Trigger Gate",
        .DrawGuides = DrawGuides,
        .DeclareUI = DeclarePanel,
        .Validate = Validate,
    };
}
