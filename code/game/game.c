// Introduces the game to the editor.
#include "game/art.h"
#include "game/hopeless.h"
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

static void DeclareDebugPanel(const game_context *Context) {
    ui *UI = Context->UI;
    game_state *State = Context->State;
    view_options *View = Context->View;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Debug"});
    {
        AddUIElement(
            UI, UI_CheckBox,
            (ui_settings){.Name = "Render Main Chunk Type", .ValueLinkedToPtr = &State->RenderMainChunkType});
        AddUIElement(UI, UI_CheckBox,
                     (ui_settings){.Name = "Render Routes", .ValueLinkedToPtr = &State->RenderRoutes});
        AddUIElement(UI, UI_CheckBox,
                     (ui_settings){.Name = "Render Entity IDs", .ValueLinkedToPtr = &View->ShowIDs});
        AddUIElement(UI, UI_CheckBox,
                     (ui_settings){.Name = "Render Bounds", .ValueLinkedToPtr = &View->ShowBounds});
        AddUIElement(UI, UI_CheckBox,
                     (ui_settings){.Name = "Render Grid", .ValueLinkedToPtr = &View->ShowGrid});
        AddUIElement(UI, UI_CheckBox,
                     (ui_settings){.Name = "Render Frame Time", .ValueLinkedToPtr = &View->ShowFrameTime});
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
        .Puzzle = {Moves, ArrayCount(Moves), PrepareBoard, TakeTurn, ShowState, IsBeyondHope},
        .GetCaption = SpeakersLine,
        .Avatar = "Player",
        .Camera = "Camera",
        .SolutionMember = "Solution",
        .Sokoban = {"Light", "Player", "Block", "Goal", "Title"},
    };
}
