// Describes the game to the editor: its tables, its panels, its tools and its entry points.
#include "bricks.h"

#include <math.h>

static const entity_preset Presets[] = {
    {"Paddle", "Dim", "2.5 0.4"},
    {"Ball", "Dim", "0.4 0.4"},
    {"Capsule", "Dim", "0.9 0.5"},
    {"Capsule", "Holds", "Wide"},
};

// The palette's headings. A type that is in none of them goes under "Chunks" or "Entities".
static const tabula_palette_group PaletteGroups[] = {
    {"Court", "Court Steel"},
    {"Moving parts", "Paddle Ball Capsule"},
    {"Bricks", BRICKS},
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

    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Bricks"});
    {
        b32 IsIdle = !TabulaSelectedEntities(Context).Count;
        AddUIElement(UI, UI_Button,
                     (ui_settings){.Name = "Mirror", .Type = "Mirror Bricks", .Disabled = IsIdle});
    }
    PopUIElement(UI);
}

// A tool: copies the selected bricks to the other side of the court. One undo takes all of it back.
static void MirrorBricks(const game_context *Context) {
    tabula_cell_list Court = TabulaListChunks(Context->Level);
    tabula_id_list Selected = TabulaSelectedEntities(Context);
    u32 Added = 0;
    for (u32 Index = 0; Court.Count && Index < Selected.Count; Index++) {
        entity Brick = *FindEntity(Context->Level, Selected.IDs[Index]);
        Brick.Pos.X = (r32)(Court.Cells[0].X + Court.Cells[Court.Count - 1].X) - Brick.Pos.X;
        s32 X = (s32)floorf(Brick.Pos.X + 0.5F), Y = (s32)floorf(Brick.Pos.Y + 0.5F);
        entity_ref ID;
        if (!IsBrick(&Brick) || FindEntitiesInCell(Context->Level, X, Y, &ID, 1))
            continue;
        *TabulaAddEntity(Context, Brick.Type, &ID) = Brick;
        TabulaSelectEntity(Context, ID);
        Added++;
    }
    if (!Added)
        TabulaCancel(Context, "No selected brick has a free cell across the court.");
}

// A button sends its Type, and this is where it arrives.
static b32 HandleButton(const game_context *Context, const char *Type) {
    game_state *State = Context->State;
    if (DoStringsMatch(Type, "Faster")) {
        State->BallSpeed = State->BallSpeed < 27 ? State->BallSpeed + 3 : 30;
        return true;
    }
    if (DoStringsMatch(Type, "Mirror Bricks")) {
        MirrorBricks(Context);
        return true;
    }
    return false;
}

// Called for each entity and chunk. What it reports is in the Problems panel, and fails `make test`.
static void Validate(const tabula_check *Check) {
    if (!Check->Entity || !IsBrick(Check->Entity))
        return;
    const chunk *Ground = FindChunk(Check->Level, Check->X, Check->Y);
    if (Ground && Ground->Type == Ground_Steel)
        TabulaReport(Check, NULL, "it is inside steel, where the ball cannot break it");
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
        .Validate = Validate,
        .Tick = Tick,
        .Avatar = "Paddle",
        .Resizable = "Paddle Ball Capsule " BRICKS,
        .PaletteGroups = PaletteGroups,
        .PaletteGroupCount = ArrayCount(PaletteGroups),
    };
}
