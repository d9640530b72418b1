// Tabula's public header: all that a game sees of the editor.
//
// A game describes its structs as offset tables, fills in a `game`, and returns it from DescribeGame. The
// editor derives the inspector, undo, the file formats and hot reload from those tables.
//
// In every struct here, zero means "the default". Use designated initialisers: members may be added.
// Everything here keeps working in later releases, in the editor and in a shipped game.
//
// The sections are types, offset tables, level queries, drawing, UI, play, and the game. Start with the last.
#ifndef TABULA_H
#define TABULA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

//
// Types
//

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef float r32;
typedef double r64;
typedef int32_t b32;

typedef struct {
    r32 X, Y;
} v2;

typedef struct {
    u8 R, G, B, A;
} color;

// The ID of an entity, or 0 for none.
typedef u32 entity_ref;

// Strings and lists are handles into the level, so a struct holds no pointer. See GetString and GetListItems.
typedef struct {
    u32 At, Count;
} string;

typedef struct {
    u32 At, Count;
} list_handle;

#define list_of(item_type) list_handle

#define ArrayCount(Array) ((u32)(sizeof(Array) / sizeof((Array)[0])))

// Compares two zero-terminated strings exactly. A null pointer matches nothing.
b32 DoStringsMatch(const char *A, const char *B);

//
// Offset tables
//

enum {
    Member_NotSaved = 1 << 0,  // Survives a reload, but is not saved. Values in a file stay there, unused.
    Member_IsSet = 1 << 1,     // A list of enum values in no order: the inspector shows checkboxes.
    Member_TrailsRow = 1 << 2, // An entity's list, which the flat text form puts on its ENTITIES row.
    Member_InPlay = 1 << 3 | Member_NotSaved, // Set by the rules: the inspector shows it only during play.
};

// One member of a struct: {"u32", "ID", offsetof(entity, ID)}.
typedef struct {
    // u8 to u64, s8 to s64, r32, b32, v2, color, string, entity_ref, the name of one of the game's enums,
    // or list_of(any of those).
    const char *Type;
    const char *Name;
    size_t Offset;

    const char *Default;    // As a level file spells it: "32", "1.0 1.0", "Light Dark".
    r64 Min, Max;           // The range of a number. If the two are equal, there is no limit.
    const char *FormerName; // Files and snapshots that use this name still load.
    const char *AppliesTo;  // The types that the inspector shows it for: "Player Philosopher".
    const char *Label;      // What the inspector calls it, in place of its name.
    const char *RefersTo;   // For references: the entity types that can be picked.
    const char *Creates;    // For references: the entity type that picking an empty cell creates.
    const char *Table;      // Names its text table, which is then written even when it is empty.
    u32 Flags;
} member_definition;

typedef struct {
    size_t Size;
    const member_definition *Members;
    u32 MemberCount;
} struct_definition;

// Files store an enum's numbers, so declare them explicitly and never reuse one.
typedef struct {
    const char *Name;
    u32 Value;
} enum_entry;

typedef struct {
    const char *Name;
    const enum_entry *Entries;
    u32 EntryCount;
    size_t Size; // 1, 2 or 4 bytes in the struct. The default is 4.
} enum_definition;

// One list yields a struct and its table:
//
//     #define CHUNK_MEMBERS(M) M(chunk_type, Type) M(u8, Height, .Max = 9)
//     DESCRIBED_STRUCT(chunk, CHUNK_MEMBERS)
//
// defines the type `chunk`, and Describe_chunk(), which returns its struct_definition.
#define DESCRIBED_STRUCT(name, MEMBERS) \
    typedef struct name { \
        MEMBERS(TABULA_MEMBER) \
    } name; \
    static inline struct_definition Describe_##name(void) { \
        typedef name described; \
        static const member_definition Members[] = {MEMBERS(TABULA_MEMBER_ROW)}; \
        return (struct_definition){sizeof(name), Members, ArrayCount(Members)}; \
    }

// Likewise for an enum:
//
//     #define CHUNK_TYPES(E) E(Chunk, Null, 0) E(Chunk, Light, 1)
//     DESCRIBED_ENUM(chunk_type, CHUNK_TYPES)
//
// defines `chunk_type`, with Chunk_Null and Chunk_Light, and Describe_chunk_type().
#define DESCRIBED_ENUM(name, ENTRIES) \
    typedef enum { ENTRIES(TABULA_ENTRY) } name; \
    static inline enum_definition Describe_##name(void) { \
        static const enum_entry Entries[] = {ENTRIES(TABULA_ENTRY_ROW)}; \
        return (enum_definition){#name, Entries, ArrayCount(Entries), sizeof(name)}; \
    }

#define TABULA_MEMBER(type, name, ...) type name;
#define TABULA_MEMBER_ROW(type, name, ...) \
    {.Type = #type, .Name = #name, .Offset = offsetof(described, name), __VA_ARGS__},
#define TABULA_ENTRY(prefix, name, value) prefix##_##name = (value),
#define TABULA_ENTRY_ROW(prefix, name, value) {#name, (value)},

//
// Level queries. A returned pointer is valid until the game's entry point returns.
//

typedef struct level level;

// The game defines these four. If its structs have other names, it casts to and from these.
struct entity;
struct chunk;
struct level_settings;
struct game_state;

// These two return null if there is no such entity or chunk.
const struct entity *FindEntity(const level *Level, entity_ref ID);
const struct chunk *FindChunk(const level *Level, s32 X, s32 Y);

// Finds the entities whose nearest cell this is. Stores up to Capacity IDs and returns how many it stored.
u32 FindEntitiesInCell(const level *Level, s32 X, s32 Y, entity_ref *IDs, u32 Capacity);

const struct level_settings *GetLevelSettings(const level *Level);
const char *GetString(const level *Level, string String); // UTF-8, zero-terminated.
const void *GetListItems(const level *Level, list_handle List);

//
// Drawing. The unit is a cell, Y grows down, and (0, 0) is the centre of the thing being drawn.
//

typedef struct canvas canvas;

typedef struct {
    color Fill;
    color Outline; // Drawn inside the shape's edge.
    r32 OutlineWidth;
    r32 Rounding; // The radius of corners. A polygon grows by it.
} shape_style;

void DrawBox(canvas *Canvas, v2 Center, v2 Size, shape_style Style);
void DrawCircle(canvas *Canvas, v2 Center, r32 Radius, shape_style Style);
void DrawPolygon(canvas *Canvas, const v2 *Points, u32 Count, shape_style Style); // Up to 32 points.
void DrawLine(canvas *Canvas, v2 From, v2 To, r32 Width, color Color);
void DrawLabel(canvas *Canvas, v2 Center, r32 Height, const char *Text, color Color);

// A picture in the data folder, cut into equal frames. It is loaded again whenever the file changes.
typedef struct {
    const char *File; // PNG or BMP.
    u32 Columns, Rows;
} sprite_sheet;

// Frames count from 0, left to right and then down.
void DrawSprite(canvas *Canvas, v2 Center, v2 Size, sprite_sheet Sheet, u32 Frame);

//
// UI. Declare the whole tree each time that DeclareUI is called. Strings are copied. Panels belong to the
// editor: a shipped game never calls DeclareUI or HandleCommand.
//

typedef struct ui ui;

typedef enum {
    UI_Moveable,    // A panel. Push it at the top level; everything else goes inside one.
    UI_Row,         // Push it to set elements side by side.
    UI_Label,       // Shows Name, wrapped to the width.
    UI_Button,      // Sends Type as a command when released.
    UI_CheckBox,    // Links to a b32.
    UI_TextBox,     // Links to a char array of Capacity bytes.
    UI_NumberField, // Links to an r32, or an s32 if IsInteger. Click to type, drag to scrub.
    UI_Slider,      // Links as a number field does, and goes from Min to Max.
    UI_DropDown,    // Links to a u32: an index into Options.
    UI_FrameGraph,  // Shows where the editor's latest frames spent their time.
} ui_element_type;

typedef struct {
    const char *Name; // The label. With ID and the parent, it is the element's identity.
    const char *Type; // A button's command.
    u64 ID;           // Tells apart siblings that have the same Name.

    void *ValueLinkedToPtr; // Read and written during the call, and never kept.
    u32 Capacity;
    r32 Min, Max;
    b32 IsInteger;
    const char *const *Options;
    u32 OptionCount;

    r32 Width; // Of a panel, or of an element in a row, in unscaled pixels.
    b32 Disabled;
} ui_settings;

void PushUIElement(ui *UI, ui_element_type Type, ui_settings Settings);
b32 AddUIElement(ui *UI, ui_element_type Type, ui_settings Settings); // True if it changed the linked value.
void PopUIElement(ui *UI);

//
// Play. The rules run on a copy of the level, and must give the same result for the same input. So they
// must keep nothing in statics, and use neither the clock nor rand().
//

typedef enum { Play_Going, Play_Won, Play_Lost } play_outcome;

// Each input comes from the keyboard or from a game controller.
enum {
    PlayInput_Up = 1 << 0, // The arrows, W A S D, the pad and the left stick.
    PlayInput_Down = 1 << 1,
    PlayInput_Left = 1 << 2,
    PlayInput_Right = 1 << 3,
    PlayInput_Action = 1 << 4, // Space, or the button A.
    PlayInput_Second = 1 << 5, // X, or the button B.
};

typedef struct {
    u32 Held;    // The PlayInput_ bits that are down now.
    u32 Pressed; // The PlayInput_ bits that went down since the previous tick.
    v2 Stick;    // From -1 to 1. The arrows push it all the way.
    v2 Pointer;  // Where the mouse is on the board.
} play_input;

#define PLAY_TICK_SECONDS (1.0F / 60)

typedef struct {
    s32 X, Y;
} play_cell;

typedef struct {
    const level *Level;
    const entity_ref *Entities; // The IDs of all entities when the entry point was called, rising.
    u32 EntityCount;
    const play_cell *Chunks; // The cells of all chunks, by X and then Y.
    u32 ChunkCount;

    play_input Input;               // Set in Tick.
    const struct game_state *State; // Set in Tick, for tuning. A shipped game has the defaults.
    struct play_stage *Stage;       // Not for the game.
} play_context;

// For Tick and Show. Each returns a struct that the game may write to until the entry point returns, or null
// if there is none. Queries see the writes at once. What a game keeps in these structs shows in the
// inspector, can be rewound, and survives a reload. IDs, a chunk's X and Y, and the contents of strings and
// lists cannot change.
struct entity *PlayChangeEntity(const play_context *Play, entity_ref ID);
struct chunk *PlayChangeChunk(const play_context *Play, s32 X, s32 Y);
struct level_settings *PlayChangeSettings(const play_context *Play);

// These two take effect when the entry point returns. FindEntitiesInCell also sees a new Pos only then.
struct entity *PlaySpawn(const play_context *Play); // With a new ID and the defaults. Presets do not apply.
void PlayDespawn(const play_context *Play, entity_ref ID);

// A WAV file in the data folder, at a volume from 0 to 1.
void PlayEmitSound(const play_context *Play, const char *File, r32 Volume);

// A turn-based game splits a level in two: a board, which is its own struct for what never changes, and a
// state of a few bytes for the rest. The solver needs nothing more.
struct puzzle_board;

typedef struct {
    struct puzzle_board *Board;
    u8 *State; // Equal situations must have equal bytes. A smaller state lets the solver search further.
    u32 StateSize;
    play_outcome Outcome; // Before any move.
    b32 HasNoObjective;   // It can be played but not won, which `check` and the solver then say.
    const char *Fault;    // Why the level cannot be played. If it is set, the rest is ignored.
} puzzle_start;

// For Prepare: zeroed memory that lasts as long as the puzzle.
void *PlayAllocate(const play_context *Play, size_t Size);

typedef struct {
    char Letter; // The lower-case letter for this move in a solution.
    u32 Input;   // The PlayInput_ bit that makes this move.
} puzzle_move;

typedef struct {
    const puzzle_move *Moves;
    u32 MoveCount;
    // Reads a level into a board and a state. The level is as designed, or as Show left it.
    puzzle_start (*Prepare)(const play_context *Play);
    // Makes Moves[Move] in a state that is still being played. A move that changes nothing does not count.
    play_outcome (*Step)(struct puzzle_board *Board, u8 *State, u32 Move);
    // Writes the whole state into the level. Entities glide to their new places.
    void (*Show)(const play_context *Play, struct puzzle_board *Board, const u8 *State);
    // Optional: true only if no moves can win from here. The solver then looks no further.
    b32 (*IsHopeless)(struct puzzle_board *Board, const u8 *State);
} puzzle_rules;

//
// The game
//

// What the editor draws over and under the level. Link checkboxes to these.
typedef struct {
    b32 ShowGrid, ShowIDs, ShowBounds, ShowFrameTime;
} view_options;

typedef struct {
    const level *Level;
    struct game_state *State; // Starts with its members' defaults, and survives a reload.
    view_options *View;
    canvas *Canvas; // Set in the Draw entry points.
    ui *UI;         // Set in DeclareUI.
    b32 IsPlaying;  // Level is the copy that is being played.
} game_context;

// A value that newly placed entities of a type start with: {"Player", "ChunkTypes", "Light Dark"}.
typedef struct {
    const char *EntityType, *Member, *Value;
} entity_preset;

// A row of the factory table for classic .bin levels: {2, "GreenBlock", "SomeNumber SomeArray"}.
typedef struct {
    u8 Number;
    const char *EntityType;
    // The members that follow the actor's column, in order: integers of up to 32 bits, or lists of them.
    const char *ExtraData;
} classic_actor;

// What the symbols of Sokoban text stand for, by the names of the game's types. A wall is a missing chunk.
typedef struct {
    const char *Floor;  // A chunk type.
    const char *Player; // An entity type, as are the next two. The presets apply.
    const char *Box;
    const char *Goal;
    const char *Title; // Optional: the string in the settings that holds a puzzle's title.
} sokoban_legend;

typedef struct {
    // The level that opens when none is named, relative to the data folder. A shipped game plays it, and
    // then the levels that follow it in its folder.
    const char *FirstLevel;

    // A thing on the board. It needs v2 Pos, v2 Dim, an enum Type and u32 ID.
    struct_definition Entity;
    // A cell of ground. It needs an enum Type. If the rules change Type, an optional MainType of the same
    // enum can keep the ground as designed: painting sets both. s32 X and Y are filled in if present.
    struct_definition Chunk;
    struct_definition Settings; // Optional: one per level.
    struct_definition State;    // Optional: one per editor, without strings or lists.
    const enum_definition *Enums;
    u32 EnumCount;

    const entity_preset *Presets;
    u32 PresetCount;

    const classic_actor *ClassicActors;
    u32 ClassicActorCount;
    const char *ClassicGround; // The chunk type of a classic level's grid.

    // Every entry point is optional. The editor draws a placeholder for a type that the game does not list.
    void (*DrawChunk)(const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y);
    // Called for all chunks before any DrawChunk, for what reaches past a cell, such as walls and shadows.
    void (*DrawUnderChunk)(const game_context *Context, const struct chunk *Chunk, s32 X, s32 Y);
    void (*DrawEntity)(const game_context *Context, const struct entity *Entity);
    // Draws routes and the like, above the chunks and below the entities. Not called for the palette's icons.
    void (*DrawGuides)(const game_context *Context, const struct entity *Entity, b32 IsSelected);
    s32 (*GetLayer)(const struct entity *Entity); // Higher layers are drawn later and picked first.
    // If it returns false, dropping one entity on the other replaces that one. By default any two may share.
    b32 (*CanShareCell)(const struct entity *A, const struct entity *B);

    void (*DeclareUI)(const game_context *Context); // May run several times a frame.
    // Gets the commands that the editor does not know. Returns whether it knew this one.
    b32 (*HandleCommand)(const game_context *Context, const char *Type);

    // A game can be played if it has one of these two.
    play_outcome (*Tick)(const play_context *Play); // Moves the game on by PLAY_TICK_SECONDS.
    puzzle_rules Puzzle;
    const char *(*GetCaption)(const game_context *Context); // A line to show during play, or null.
    const char *Avatar;         // The entity type that the view follows, and that Play From Pointer moves.
    const char *Camera;         // The entity type whose Pos, and Dim if it has one, give the starting view.
    const char *SolutionMember; // The string in the settings that stores a solution.

    // Called before a level is drawn, for a game that keeps something from one Draw call to the next.
    void (*BeginPicture)(const game_context *Context);

    sokoban_legend Sokoban; // Optional: with it, the game opens and writes Sokoban text.
} game;

// The one function that a game must define. The arrays that the result points to must be static.
game DescribeGame(void);

#endif
