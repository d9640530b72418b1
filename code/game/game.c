// Describes the game to the editor: its tables, its panel and its entry points.
#include "game/art.h"
#include "game/checks.h"
#include "game/hints.h"
#include "game/hopeless.h"
#include "game/layers.h"
#include "game/reading.h"
#include "game/rules.h"
#include "game/showing.h"

static const entity_preset Presets[] = {
    {"Player", "ChunkTypes", "Light Dark"},
    {"Philosopher", "ChunkTypes", "Light"},
    {"ChunkChanger", "Cycle", "Light Dark"},
    {"Camera", "Dim", "0 0"},
};

static const tabula_palette_group PaletteGroups[] = {
    {"Room", "Light Dark Door Plate"},
    {"Actors", "Player Philosopher CheckPoint ChunkChanger Home Guru Camera"},
    {"Blocks", "Block Goal *Block"},
};

static const classic_actor ClassicActors[] = {
    {1, "BlueBlock", NULL}, {2, "GreenBlock", "SomeNumber SomeArray"},
    {3, "CyanBlock", NULL}, {4, "OrangeBlock", NULL},
    {5, "RedBlock", NULL},  {6, "YellowBlock", NULL},
};

static const puzzle_move Moves[] = {
    [Way_Up] = {'u', PlayInput_Up},        [Way_Down] = {'d', PlayInput_Down},
    [Way_Left] = {'l', PlayInput_Left},    [Way_Right] = {'r', PlayInput_Right},
    [MOVE_WAIT] = {'.', PlayInput_Action},
};

static void AddCheckBox(ui *UI, const char *Name, b32 *Value, const char *Help) {
    AddUIElement(UI, UI_CheckBox, (ui_settings){.Name = Name, .ValueLinkedToPtr = Value, .Help = Help});
}

static void DeclareDebugPanel(const game_context *Context) {
    ui *UI = Context->UI;
    view_options *View = Context->View;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Debug"});
    {
        AddCheckBox(UI, "Render Main Chunk Type", &Context->State->RenderMainChunkType,
                    "Draws the ground as designed, with its present type as a dot.");
        AddCheckBox(UI, "Render Routes", &Context->State->RenderRoutes,
                    "Draws the way that each Philosopher walks on its patrol.");
        AddCheckBox(UI, "Render Entity IDs", &View->ShowIDs, "Writes each entity's ID under it.");
        AddCheckBox(UI, "Render Bounds", &View->ShowBounds, "Outlines each entity's size.");
        AddCheckBox(UI, "Render Grid", &View->ShowGrid, "Draws lines between the cells.");
        AddCheckBox(UI, "Render Frame Time", &View->ShowFrameTime,
                    "Shows where the latest frames spent their time.");
        if (View->ShowFrameTime)
            AddUIElement(UI, UI_FrameGraph, (ui_settings){.Name = "Frame Time"});
    }
    PopUIElement(UI);
}

game DescribeGame(void) {
    static enum_definition Enums[3];
    Enums[0] = Describe_chunk_type();
    Enums[1] = Describe_entity_type();
    Enums[2] = Describe_goal_color();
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
        .ClassicGround = "Light",
        .BeginPicture = BeginRoutes,
        .DrawChunk = DrawGround,
        .DrawUnderChunk = DrawWall,
        .DrawEntity = DrawPiece,
        .DrawGuides = DrawRoute,
        .GetLayer = LayerOf,
        .CanShareCell = CanShare,
        .Validate = FindMistakes,
        .DeclareUI = DeclareDebugPanel,
        .Puzzle = {Moves, ArrayCount(Moves), PrepareBoard, TakeTurn, ShowState, IsHopeless},
        .Hints = {EstimateToWin, OnlyWalks, CanWait, MakeWon, StepBackwards, BACK_MOVE_COUNT,
                  EstimateFromFirst},
        .GetCaption = GuruCaption,
        .Avatar = "Player",
        .Camera = "Camera",
        .Resizable = "Door Camera",
        .SolutionMember = "Solution",
        .Sokoban = {"Light", "Player", "Block", "Goal", "Title"},
        .PaletteGroups = PaletteGroups,
        .PaletteGroupCount = ArrayCount(PaletteGroups),
    };
}
