// A game as one was written for Tabula 0.1, using every name that its header had. It stands for users' games,
// so never change it: change the header until this compiles and its test passes again.
#include "tabula.h"

#include <stdio.h>

#define WATERS(E) E(Water, None, 0) E(Water, Sea, 1)
DESCRIBED_ENUM(water, WATERS)

// clang-format off
#define CHUNK(M) M(water, Type) M(water, MainType) M(s32, X) M(s32, Y)
#define SETTINGS(M) M(string, Port, .Default = "\"Oslo\"") M(color, Sky, .Default = "#102030")
#define STATE(M) M(u32, Horns) M(u32, Wind) M(r32, Tide) M(s32, Crew) M(u16, Day) M(s8, Chill) M(u64, Fish) M(s64, Debt)
DESCRIBED_STRUCT(chunk, CHUNK)
DESCRIBED_STRUCT(level_settings, SETTINGS)
DESCRIBED_STRUCT(game_state, STATE)
// clang-format on

// This one has its table written by hand, with its members in their order and by name.
struct entity {
    u32 ID;
    u8 Type;
    v2 Pos, Dim;
    s16 Cargo;
    list_of(entity_ref) Stops;
    list_handle Sails;
    b32 IsWet;
};

static const enum_entry Vessels[] = {{"Boat", 1}, {"Buoy", 2}};
static const member_definition Members[] = {
    {"u32", "ID", offsetof(struct entity, ID)},
    {"vessel", "Type", offsetof(struct entity, Type)},
    {"v2", "Pos", offsetof(struct entity, Pos)},
    {"v2", "Dim", offsetof(struct entity, Dim), "1 1"},
    {"s16", "Cargo", offsetof(struct entity, Cargo), "5", 0, 90, "Load", "Boat", "Tons"},
    {"list_of(entity_ref)", "Stops", offsetof(struct entity, Stops), .RefersTo = "Buoy", .Creates = "Buoy",
     .Table = "CALLS"},
    {"list_of(water)", "Sails", offsetof(struct entity, Sails), .Flags = Member_IsSet | Member_TrailsRow},
    {.Type = "b32", .Name = "IsWet", .Offset = offsetof(struct entity, IsWet), .Flags = Member_NotSaved},
};
static const entity_preset Presets[] = {{"Boat", "Cargo", "12"}};
static const classic_actor Actors[] = {{1, "Buoy", NULL}, {2, "Boat", "Cargo"}};

static void DrawWater(const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y) {
    color Sky = GetLevelSettings(Context->Level)->Sky;
    if (FindChunk(Context->Level, X, Y) == Chunk && Chunk->X == X)
        DrawBox(Context->Canvas, (v2){0, 0}, (v2){1, 1}, (shape_style){Sky, {0, 0, 0, 255}, 0.02F, 0.1F});
}

static void DrawShore(const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y) {
    (void)Chunk, (void)X, (void)Y;
    DrawCircle(Context->Canvas, (v2){0, 0}, 0.7F, (shape_style){.Fill = {200, 180, 90, 255}});
}

static void DrawVessel(const game_context *Context, const struct entity *Entity) {
    static const v2 Hull[] = {{-0.4F, 0}, {0.4F, 0}, {0, 0.4F}};
    canvas *Canvas = Context->Canvas;
    if (Entity->Type == 2)
        DrawSprite(Canvas, (v2){0, 0}, Entity->Dim, (sprite_sheet){NULL, 1, 1}, 0);
    DrawPolygon(Canvas, Hull, ArrayCount(Hull), (shape_style){.Fill = {250, 20, 30, 255}});
    DrawLabel(Canvas, (v2){0, -0.2F}, 0.3F, "B", (color){.A = 255});
}

static void DrawCourse(const game_context *Context, const struct entity *Entity, b32 IsSelected) {
    const entity_ref *Stops = GetListItems(Context->Level, Entity->Stops);
    const struct entity *Next = Entity->Stops.Count ? FindEntity(Context->Level, Stops[0]) : NULL;
    if (Next && IsSelected)
        DrawLine(Context->Canvas, (v2){0, 0}, (v2){Next->Pos.X - Entity->Pos.X, 0}, 0.1F,
                 (color){9, 9, 9, 255});
}

static s32 LayerOf(const struct entity *Entity) {
    return -Entity->Type;
}

static b32 CanShare(const struct entity *A, const struct entity *B) {
    return A->Type != B->Type;
}

static void DeclareHarbour(const game_context *Context) {
    static const char *const Winds[] = {"North", "South"};
    static char Call[16] = "Ahoy";
    const level *Level = Context->Level;
    view_options *View = Context->View;
    game_state *State = Context->State;
    ui *UI = Context->UI;
    entity_ref IDs[4];
    char Line[80];
    snprintf(Line, sizeof(Line), "%s: %u here, %u horns", GetString(Level, GetLevelSettings(Level)->Port),
             FindEntitiesInCell(Level, 0, 0, IDs, ArrayCount(IDs)), State->Horns);
    View->ShowIDs = View->ShowBounds = View->ShowFrameTime;
    PushUIElement(UI, UI_Moveable, (ui_settings){.Name = "Harbour", .Width = 260});
    AddUIElement(UI, UI_Label, (ui_settings){.Name = Line});
    PushUIElement(UI, UI_Row, (ui_settings){.ID = 1});
    AddUIElement(UI, UI_Button, (ui_settings){"Horn", "Sound Horn"});
    AddUIElement(UI, UI_Button, (ui_settings){.Name = "Sink", .Disabled = true});
    PopUIElement(UI);
    AddUIElement(UI, UI_CheckBox, (ui_settings){.Name = "Grid", .ValueLinkedToPtr = &View->ShowGrid});
    AddUIElement(UI, UI_TextBox,
                 (ui_settings){.Name = "Call", .ValueLinkedToPtr = Call, .Capacity = sizeof(Call)});
    AddUIElement(UI, UI_NumberField,
                 (ui_settings){.Name = "Crew", .ValueLinkedToPtr = &State->Crew, .IsInteger = true});
    AddUIElement(UI, UI_Slider,
                 (ui_settings){.Name = "Tide", .ValueLinkedToPtr = &State->Tide, .Min = -1, .Max = 1});
    AddUIElement(
        UI, (ui_element_type)UI_DropDown,
        (ui_settings){.Name = "Wind", .ValueLinkedToPtr = &State->Wind, .Options = Winds, .OptionCount = 2});
    PopUIElement(UI);
}

static b32 HandleHorn(const game_context *Context, const char *Type) {
    b32 IsHorn = DoStringsMatch(Type, "Sound Horn");
    Context->State->Horns += IsHorn ? 1 : 0;
    return IsHorn;
}

// The names of the members that are filled in by their order here.
#define HAS(type, Member) _Static_assert(sizeof(((type *)0)->Member) > 0, #Member);
// clang-format off
HAS(member_definition, Default) HAS(member_definition, FormerName) HAS(member_definition, AppliesTo)
HAS(member_definition, Label) HAS(member_definition, Min) HAS(member_definition, Max) HAS(string, At)
HAS(struct_definition, Size) HAS(struct_definition, Members) HAS(struct_definition, MemberCount)
HAS(enum_entry, Name) HAS(enum_entry, Value) HAS(enum_definition, Name) HAS(enum_definition, Entries)
HAS(enum_definition, EntryCount) HAS(enum_definition, Size) HAS(color, R) HAS(color, G) HAS(color, B)
HAS(shape_style, Outline) HAS(shape_style, OutlineWidth) HAS(shape_style, Rounding) HAS(v2, Y)
HAS(sprite_sheet, File) HAS(sprite_sheet, Columns) HAS(sprite_sheet, Rows) HAS(ui_settings, Type)
HAS(entity_preset, EntityType) HAS(entity_preset, Member) HAS(entity_preset, Value)
HAS(classic_actor, Number) HAS(classic_actor, EntityType) HAS(classic_actor, ExtraData)
HAS(game, FirstLevel) HAS(game, Entity) HAS(game, Chunk) HAS(game, Settings) HAS(game, State) HAS(game, Enums)
HAS(game, EnumCount) HAS(game, Presets) HAS(game, PresetCount) HAS(game, ClassicActors)
HAS(game, ClassicActorCount) HAS(game, ClassicGround) HAS(game, DrawChunk) HAS(game, DrawUnderChunk)
HAS(game, DrawEntity) HAS(game, DrawGuides) HAS(game, GetLayer) HAS(game, CanShareCell) HAS(game, DeclareUI)
typedef r64 wide_number;
// clang-format on

// In the members' order, which a later header may only add to.
game DescribeGame(void) {
    static enum_definition Enums[2];
    Enums[0] = Describe_water();
    Enums[1] = (enum_definition){"vessel", Vessels, ArrayCount(Vessels), sizeof(u8)};
    struct_definition Entity = {sizeof(struct entity), Members, ArrayCount(Members)};
    return (game){"sea.omm",
                  Entity,
                  Describe_chunk(),
                  Describe_level_settings(),
                  Describe_game_state(),
                  Enums,
                  2,
                  Presets,
                  1,
                  Actors,
                  2,
                  "Sea",
                  DrawWater,
                  DrawShore,
                  DrawVessel,
                  DrawCourse,
                  LayerOf,
                  CanShare,
                  DeclareHarbour,
                  .HandleCommand = HandleHorn};
}
