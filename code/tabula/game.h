// The game: its structs and its entry points, as one value. Start reading at the end.
#ifndef TABULA_GAME_H
#define TABULA_GAME_H

#include "play.h"
#include "screen.h"
#include "tables.h"
#include "tiles.h"
#include "worlds.h"

// What the editor draws over and under the level. Link checkboxes to these.
typedef struct {
    tabula_b32 ShowGrid, ShowIDs, ShowBounds, ShowFrameTime;
} tabula_view_options;

typedef struct {
    const tabula_game_level *Level;
    tabula_game_state *State; // Starts with its members' defaults, and survives a reload.
    tabula_view_options *View;
    tabula_canvas *Canvas;    // Set in the Draw entry points.
    tabula_ui *UI;            // Set in DeclareUI and DeclareMenu.
    tabula_b32 IsPlaying;     // Level is the copy that is being played.
    struct tabula_tool *Tool; // Not for the game. See tools.h.

    // These are set in the Draw entry points.
    double Seconds;       // A clock for animation. During play it stops and rewinds with the timeline.
    tabula_camera Camera; // What is in view.
    tabula_v2 ScreenSize; // In the unit of DrawScreen.
} tabula_game_context;

typedef struct tabula_check tabula_check; // See tools.h.

// A value that newly placed entities of a type start with: {"Player", "ChunkTypes", "Light Dark"}.
typedef struct {
    const char *EntityType, *Member, *Value;
} tabula_entity_preset;

// A row of the factory table for classic .bin levels: {2, "GreenBlock", "SomeNumber SomeArray"}.
typedef struct {
    uint8_t Number;
    const char *EntityType;
    // The members that follow the actor's column, in order: integers of up to 32 bits, or lists of them.
    const char *ExtraData;
} tabula_classic_actor;

// What the symbols of Sokoban text stand for, by the names of the game's types. A wall is a missing chunk.
typedef struct {
    const char *Floor;  // A chunk type.
    const char *Player; // An entity type, as are the next two. The presets apply.
    const char *Box;
    const char *Goal;
    const char *Title; // Optional: the string in the settings that holds a puzzle's title.
} tabula_sokoban_legend;

// The members that the editor must understand, by their names in the offset tables. A name that is left out
// is that of its role, in any letter case.
typedef struct {
    const char *ID;        // Any integer. An entity may have none.
    const char *Type;      // An enum, or a small integer.
    const char *Pos;       // One vector, or two numbers: "x y".
    const char *Dim;       // Likewise. An entity without a size is one cell large.
    const char *ChunkType; // A chunk's Type.

    // Positions and sizes are in cells, and Pos is an entity's centre, unless CellSize is set. With a
    // CellSize of 16, the cell (0, 0) reaches from 0 to 16, and Pos is the entity's Pivot: (0, 0) for its top
    // left corner, (0.5, 0.5) for its centre, or (0.5, 1) for its feet.
    float CellSize;
    tabula_v2 Pivot;
} tabula_roles;

// One of the game's own tables, such as lines of dialogue. Its rows have IDs and no position.
typedef struct {
    const char *Name; // A C name in the plural: "waves". A member of type ref_to(waves) refers to a row.
    const char *Noun; // A C name for one row: "wave".
    tabula_struct_definition Struct;
    const char *ID; // The integer member that holds a row's ID, if it is not called ID. There may be none.
    const char *Help;
} tabula_table_definition;

// A heading in the editor's palette, and the types under it, in order: {"Enemies", "Bat Slime Ghost*"}.
// A * stands for any letters. If a chunk and an entity type share a name, "chunk:Door" or "entity:Door" names
// one of them. A type goes into the first group that names it.
typedef struct {
    const char *Name, *Types;
} tabula_palette_group;

typedef struct {
    // The level that opens when none is named, relative to the data folder. A shipped game plays it, and
    // then the levels that follow it in its folder.
    const char *FirstLevel;

    // A thing on the board. It needs a type and a position. See Roles.
    tabula_struct_definition Entity;
    // A cell of ground. It needs an enum Type. If the rules change Type, an optional MainType of the same
    // enum can keep the ground as designed: painting sets both. s32 X and Y are filled in if present.
    tabula_struct_definition Chunk;
    tabula_struct_definition Settings; // Optional: one per level.
    tabula_struct_definition State;    // Optional: one per editor, without strings or lists.
    const tabula_enum_definition *Enums;
    uint32_t EnumCount;

    const tabula_entity_preset *Presets;
    uint32_t PresetCount;

    const tabula_classic_actor *ClassicActors;
    uint32_t ClassicActorCount;
    const char *ClassicGround; // The chunk type of a classic level's grid.

    // Every entry point is optional. The editor draws a placeholder for a type that the game does not list.
    void (*DrawChunk)(const tabula_game_context *Context, const tabula_chunk *Chunk, int32_t X, int32_t Y);
    // Called for all chunks before any DrawChunk, for what reaches past a cell, such as walls and shadows.
    void (*DrawUnderChunk)(const tabula_game_context *Context, const tabula_chunk *Chunk, int32_t X,
                           int32_t Y);
    void (*DrawEntity)(const tabula_game_context *Context, const tabula_entity *Entity);
    // Draws routes and the like, above the chunks and below the entities. Not called for the palette's icons.
    void (*DrawGuides)(const tabula_game_context *Context, const tabula_entity *Entity,
                       tabula_b32 IsSelected);
    int32_t (*GetLayer)(const tabula_entity *Entity); // Higher layers are drawn later and picked first.
    // If it returns false, dropping one entity on the other replaces that one. By default any two may share.
    tabula_b32 (*CanShareCell)(const tabula_entity *A, const tabula_entity *B);

    void (*DeclareUI)(const tabula_game_context *Context); // May run several times a frame.
    // Gets the commands that the editor does not know. Returns whether it knew this one. It may change the
    // level: see tools.h.
    tabula_b32 (*HandleCommand)(const tabula_game_context *Context, const char *Type);

    // A game can be played if it has one of these two. Tick moves it on by TABULA_PLAY_TICK_SECONDS.
    tabula_play_outcome (*Tick)(const tabula_play_context *Play);
    tabula_puzzle_rules Puzzle;
    const char *(*GetCaption)(const tabula_game_context *Context); // A line to show during play, or null.
    const char *Avatar;         // The entity type that the view follows, and that Play From Pointer moves.
    const char *Camera;         // The entity type whose Pos, and Dim if it has one, give the starting view.
    const char *SolutionMember; // The string in the settings that stores a solution.

    // Called before a level is drawn, for a game that keeps something from one Draw call to the next.
    void (*BeginPicture)(const tabula_game_context *Context);

    tabula_sokoban_legend Sokoban; // Optional: with it, the game opens and writes Sokoban text.

    tabula_roles Roles;
    const tabula_struct_definition *Structs; // Those that type strings name.
    uint32_t StructCount;
    const tabula_table_definition *Tables;
    uint32_t TableCount;

    void (*Validate)(const tabula_check *Check); // Reports faults in a level's design: see tools.h.

    tabula_puzzle_hints Hints; // Optional: they let the solver reach larger puzzles.

    const tabula_palette_group *PaletteGroups; // Optional. Other types go under "Chunks" and "Entities".
    uint32_t PaletteGroupCount;

    // The entity types whose Dim the designer chooses: "Door Camera", or "" for none. These get handles, and
    // are in every cell whose centre they cover, for CanShareCell and TabulaFindEntitiesInCell. The editor
    // says of the rest that their size has no effect. If it is left out, all types get handles, and each
    // entity is in its nearest cell alone.
    const char *Resizable;

    tabula_struct_definition TileData; // Optional: what a tileset holds for each tile, such as its damage.
    const tabula_grid_definition *Grids;
    uint32_t GridCount;

    tabula_screen Screen;
    // These two draw behind and above all the level's layers, in the unit of positions and from position 0.
    void (*DrawBehind)(const tabula_game_context *Context);
    void (*DrawAbove)(const tabula_game_context *Context);
    // Draws a HUD during play, in the screen's pixels from its top left corner.
    void (*DrawScreen)(const tabula_game_context *Context);

    const tabula_action *Actions; // Up to 32. The first is the lowest bit of a tabula_play_input's Actions.
    uint32_t ActionCount;

    // Declares the menu that shows during play, if any, as menus.h describes. A shipped game has it too.
    void (*DeclareMenu)(const tabula_game_context *Context);
    // Gets a menu's command. It may do all that Tick may, and the timeline records it. In a game of turns it
    // also gets the Name of each action that is pressed and makes no move.
    void (*HandleMenuCommand)(const tabula_play_context *Play, const char *Type);

    tabula_struct_definition Progress; // Optional: what the player carries along. See worlds.h.
    const char *Name; // Names the player's folder for saves. The default is the executable's.

    // For a game seen from the side: an entity snaps with its bottom edge on that of a cell, whatever its
    // height, so it stands on the ground. Otherwise it snaps to the middle of a cell.
    tabula_b32 StandsOnCells;
} tabula_game;

// The one function that a game must define. The arrays that the result points to must be static.
tabula_game TabulaDescribeGame(void);

#endif
