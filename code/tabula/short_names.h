// The short names, which TABULA_NO_SHORT_NAMES turns off. Each is a long name without its prefix.
//
// A new name gets a short form only if it starts with Play, Draw, UI_ or Member_, as a game may be using any
// other.
#ifndef TABULA_SHORT_NAMES_H
#define TABULA_SHORT_NAMES_H

#include "drawing.h"
#include "game.h"
#include "queries.h"
#include "ui.h"

#include <stdbool.h>

typedef tabula_u8 u8;
typedef tabula_u16 u16;
typedef tabula_u32 u32;
typedef tabula_u64 u64;
typedef tabula_s8 s8;
typedef tabula_s16 s16;
typedef tabula_s32 s32;
typedef tabula_s64 s64;
typedef tabula_r32 r32;
typedef tabula_r64 r64;
typedef tabula_b32 b32;
typedef tabula_v2 v2;
typedef tabula_color color;
typedef tabula_entity_ref entity_ref;
typedef tabula_string string;
typedef tabula_list_handle list_handle;
typedef tabula_member_definition member_definition;
typedef tabula_struct_definition struct_definition;
typedef tabula_enum_entry enum_entry;
typedef tabula_enum_definition enum_definition;
typedef tabula_game_level level;
typedef tabula_canvas canvas;
typedef tabula_shape_style shape_style;
typedef tabula_sprite_sheet sprite_sheet;
typedef tabula_ui ui;
typedef tabula_ui_element_type ui_element_type;
typedef tabula_ui_settings ui_settings;
typedef tabula_play_outcome play_outcome;
typedef tabula_play_input play_input;
typedef tabula_play_cell play_cell;
typedef tabula_play_context play_context;
typedef tabula_puzzle_start puzzle_start;
typedef tabula_puzzle_move puzzle_move;
typedef tabula_puzzle_rules puzzle_rules;
typedef tabula_view_options view_options;
typedef tabula_game_context game_context;
typedef tabula_entity_preset entity_preset;
typedef tabula_classic_actor classic_actor;
typedef tabula_sokoban_legend sokoban_legend;
typedef tabula_game game;

// These are functions and not macros, so that a struct declared before the include may have a member of the
// same name.
static inline b32 DoStringsMatch(const char *A, const char *B) {
    return TabulaDoStringsMatch(A, B);
}

static inline const tabula_entity *FindEntity(const level *Level, entity_ref ID) {
    return TabulaFindEntity(Level, ID);
}

static inline const tabula_chunk *FindChunk(const level *Level, s32 X, s32 Y) {
    return TabulaFindChunk(Level, X, Y);
}

static inline u32 FindEntitiesInCell(const level *Level, s32 X, s32 Y, entity_ref *IDs, u32 Capacity) {
    return TabulaFindEntitiesInCell(Level, X, Y, IDs, Capacity);
}

static inline const tabula_level_settings *GetLevelSettings(const level *Level) {
    return TabulaGetLevelSettings(Level);
}

static inline const char *GetString(const level *Level, string String) {
    return TabulaGetString(Level, String);
}

static inline const void *GetListItems(const level *Level, list_handle List) {
    return TabulaGetListItems(Level, List);
}

static inline void DrawBox(canvas *Canvas, v2 Center, v2 Size, shape_style Style) {
    TabulaDrawBox(Canvas, Center, Size, Style);
}

static inline void DrawCircle(canvas *Canvas, v2 Center, float Radius, shape_style Style) {
    TabulaDrawCircle(Canvas, Center, Radius, Style);
}

static inline void DrawPolygon(canvas *Canvas, const v2 *Points, u32 Count, shape_style Style) {
    TabulaDrawPolygon(Canvas, Points, Count, Style);
}

static inline void DrawLine(canvas *Canvas, v2 From, v2 To, float Width, color Color) {
    TabulaDrawLine(Canvas, From, To, Width, Color);
}

static inline void DrawLabel(canvas *Canvas, v2 Center, float Height, const char *Text, color Color) {
    TabulaDrawLabel(Canvas, Center, Height, Text, Color);
}

static inline void DrawSprite(canvas *Canvas, v2 Center, v2 Size, sprite_sheet Sheet, u32 Frame) {
    TabulaDrawSprite(Canvas, Center, Size, Sheet, Frame);
}

static inline void PushUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    TabulaPushUIElement(UI, Type, Settings);
}

static inline b32 AddUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    return TabulaAddUIElement(UI, Type, Settings);
}

static inline void PopUIElement(ui *UI) {
    TabulaPopUIElement(UI);
}

static inline tabula_entity *PlayChangeEntity(const play_context *Play, entity_ref ID) {
    return TabulaPlayChangeEntity(Play, ID);
}

static inline tabula_chunk *PlayChangeChunk(const play_context *Play, s32 X, s32 Y) {
    return TabulaPlayChangeChunk(Play, X, Y);
}

static inline tabula_level_settings *PlayChangeSettings(const play_context *Play) {
    return TabulaPlayChangeSettings(Play);
}

static inline tabula_entity *PlaySpawn(const play_context *Play) {
    return TabulaPlaySpawn(Play);
}

static inline void PlayDespawn(const play_context *Play, entity_ref ID) {
    TabulaPlayDespawn(Play, ID);
}

static inline void PlayEmitSound(const play_context *Play, const char *File, float Volume) {
    TabulaPlayEmitSound(Play, File, Volume);
}

static inline void *PlayAllocate(const play_context *Play, size_t Size) {
    return TabulaPlayAllocate(Play, Size);
}

static inline void *PlayChangeRow(const play_context *Play, const char *Table, u32 ID) {
    return TabulaPlayChangeRow(Play, Table, ID);
}

#define DescribeGame TabulaDescribeGame

#define Member_NotSaved TabulaMember_NotSaved
#define Member_IsSet TabulaMember_IsSet
#define Member_TrailsRow TabulaMember_TrailsRow
#define Member_InPlay TabulaMember_InPlay
#define Member_IsPoint TabulaMember_IsPoint
#define Member_IsOffset TabulaMember_IsOffset
#define Member_IsDegrees TabulaMember_IsDegrees
#define Member_IsRadians TabulaMember_IsRadians
#define Member_IsLoop TabulaMember_IsLoop
#define Member_HasGuides TabulaMember_HasGuides
#define UI_Moveable TabulaUI_Moveable
#define UI_Row TabulaUI_Row
#define UI_Label TabulaUI_Label
#define UI_Button TabulaUI_Button
#define UI_CheckBox TabulaUI_CheckBox
#define UI_TextBox TabulaUI_TextBox
#define UI_NumberField TabulaUI_NumberField
#define UI_Slider TabulaUI_Slider
#define UI_DropDown TabulaUI_DropDown
#define UI_FrameGraph TabulaUI_FrameGraph
#define UI_Group TabulaUI_Group
#define UI_Separator TabulaUI_Separator
#define UI_ClosedGroup TabulaUI_ClosedGroup
#define UI_Tabs TabulaUI_Tabs
#define UI_Tab TabulaUI_Tab
#define UI_ColorField TabulaUI_ColorField
#define Play_Going TabulaPlay_Going
#define Play_Won TabulaPlay_Won
#define Play_Lost TabulaPlay_Lost
#define PlayInput_Up TabulaPlayInput_Up
#define PlayInput_Down TabulaPlayInput_Down
#define PlayInput_Left TabulaPlayInput_Left
#define PlayInput_Right TabulaPlayInput_Right
#define PlayInput_Action TabulaPlayInput_Action
#define PlayInput_Second TabulaPlayInput_Second

#define list_of(item_type) tabula_list_handle
#define ArrayCount(Array) TABULA_ARRAY_COUNT(Array)
#define DESCRIBED_STRUCT TABULA_DESCRIBED_STRUCT
#define DESCRIBED_ENUM TABULA_DESCRIBED_ENUM
#define PLAY_TICK_SECONDS TABULA_PLAY_TICK_SECONDS

#endif
