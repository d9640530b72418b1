// Describes the game to the editor: its tables, its panel and its entry points.
#include "game/art.h"
#include "game/hints.h"
#include "game/hopeless.h"
#include "game/reading.h"
#include "game/rules.h"
#include "game/showing.h"

static const entity_preset Presets[] = {
    {"Player", "ChunkTypes", "Light Dark"},
    {"Philosopher", "ChunkTypes", "Light"},
    {"ChunkChanger", "Cycle", "Light Dark"},
    {"Camera", "Dim", "0 0"},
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

typedef enum { Layer_Floor, Layer_Marker, Layer_Solid, Layer_Overhead } layer;

static s32 LayerOf(const entity *Entity) {
    switch (Entity->Type) {
    case Entity_Goal:
    case Entity_Plate:
    case Entity_Home:
    case Entity_Door:
    case Entity_ChunkChanger: return Layer_Floor;
    case Entity_CheckPoint: return Layer_Marker;
    case Entity_Camera: return Layer_Overhead;
    default: return Layer_Solid;
    }
}

static b32 CanShare(const entity *A, const entity *B) {
    return LayerOf(A) != LayerOf(B) || LayerOf(A) == Layer_Marker ||
           (LayerOf(A) == Layer_Floor && A->Type != B->Type);
}

static void AddCheckBox(ui *UI, const char *Name, b32 *Value) {
    AddUIElement(UI, UI_CheckBox, (ui_settings){.Name = Name, .ValueLinkedToPtr = Value});
}

static void DeclareDebugPanel(const game_context *Context) {
    ui *UI = Context->UI;
    view_options *View = Context->View;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Debug"});
    {
        AddCheckBox(UI, "Render Main Chunk Type", &Context->State->RenderMainChunkType);
        AddCheckBox(UI, "Render Routes", &Context->State->RenderRoutes);
        AddCheckBox(UI, "Render Entity IDs", &View->ShowIDs);
        AddCheckBox(UI, "Render Bounds", &View->ShowBounds);
        AddCheckBox(UI, "Render Grid", &View->ShowGrid);
        AddCheckBox(UI, "Render Frame Time", &View->ShowFrameTime);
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
    };
}
