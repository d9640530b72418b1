// Describes the game to the editor: its tables, its panel and its entry points.
#include "bricks.h"

static const entity_preset Presets[] = {
    {"Paddle", "Dim", "2.5 0.4"},
    {"Ball", "Dim", "0.4 0.4"},
    {"Capsule", "Dim", "0.9 0.5"},
    {"Capsule", "Holds", "Wide"},
};

// What each actor of a classic .bin level becomes, and the members that follow it in the file.
static const classic_actor ClassicActors[] = {
    {1, "Sapphire", NULL}, {2, "Jade", "Points Shells"}, {3, "Opal", NULL}, {4, "Amber", NULL},
    {5, "Ruby", NULL},     {6, "Citrine", NULL},
};

static void DeclarePanel(const game_context *Context) {
    ui *UI = Context->UI;
    game_state *State = Context->State;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Tuning"});
    {
        AddUIElement(
            UI, UI_Slider,
            (ui_settings){.Name = "Ball Speed", .ValueLinkedToPtr = &State->BallSpeed, .Min = 2, .Max = 30});
        AddUIElement(UI, UI_CheckBox,
                     (ui_settings){.Name = "Autopilot", .ValueLinkedToPtr = &State->Autopilot});
        AddUIElement(UI, UI_Button, (ui_settings){.Name = "Faster", .Type = "Faster"});
    }
    PopUIElement(UI);
}

// A button sends its Type, and this is where it arrives.
static b32 HandleButton(const game_context *Context, const char *Type) {
    game_state *State = Context->State;
    if (DoStringsMatch(Type, "Faster")) {
        State->BallSpeed = State->BallSpeed < 27 ? State->BallSpeed + 3 : 30;
        return true;
    }
    return false;
}

static b32 CanShare(const entity *A, const entity *B) {
    return !IsBrick(A) || !IsBrick(B);
}

game DescribeGame(void) {
    static enum_definition Enums[3];
    Enums[0] = Describe_ground_type();
    Enums[1] = Describe_entity_type();
    Enums[2] = Describe_prize();
    return (game){
        .FirstLevel = "levels/level1.omm",
        .Entity = Describe_entity(),
        .Chunk = Describe_chunk(),
        .Settings = Describe_level_settings(),
        .State = Describe_game_state(),
        .Enums = Enums,
        .EnumCount = ArrayCount(Enums),
        .Presets = Presets,
        .PresetCount = ArrayCount(Presets),
        .ClassicActors = ClassicActors,
        .ClassicActorCount = ArrayCount(ClassicActors),
        .ClassicGround = "Court",
        .DrawChunk = DrawGround,
        .DrawGuides = DrawCourt,
        .DrawEntity = DrawEntity,
        .CanShareCell = CanShare,
        .DeclareUI = DeclarePanel,
        .HandleCommand = HandleButton,
        .Tick = Tick,
        .Avatar = "Paddle",
    };
}
