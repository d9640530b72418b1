// The game's own tools, which change the level, and its own checks, which find faults in it.
#ifndef TABULA_TOOLS_H
#define TABULA_TOOLS_H

#include "game.h"
#include "queries.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define TABULA_PRINTF_LIKE(Format, First) __attribute__((format(gnu_printf, Format, First)))
#elif defined(__GNUC__)
#define TABULA_PRINTF_LIKE(Format, First) __attribute__((format(printf, Format, First)))
#else
#define TABULA_PRINTF_LIKE(Format, First)
#endif

//
// Tools. A button sends a command, and HandleCommand writes to the game's own structs:
//
//     tabula_id_list Selected = TabulaSelectedEntities(Context);
//     for (uint32_t Index = 0; Index < Selected.Count; Index++)
//         TabulaChangeEntity(Context, Selected.IDs[Index])->Health *= 2;
//     return 1;
//
// The queries see each change at once, and every pointer stays valid until HandleCommand returns. The changes
// then become one undo step, named after the command. Either all of them are made or none is: none if the
// tool cancels, crashes or returns false, writes a value that its member cannot hold or that is outside its
// Min and Max, or touches a hidden or locked layer. During play, a tool changes the copy that is played.
//
// Only HandleCommand can change the level or the selection. In DeclareUI these calls change nothing, and the
// editor shows an error. In any other entry point they do nothing and return null.
//

// What was selected when HandleCommand or DeclareUI was called. In any other entry point, nothing is.
tabula_id_list TabulaSelectedEntities(const tabula_game_context *Context);
tabula_cell_list TabulaSelectedChunks(const tabula_game_context *Context);
tabula_id_list TabulaSelectedRows(const tabula_game_context *Context, const char *Table);

// These take effect when HandleCommand returns. The last three add to the selection.
void TabulaClearSelection(const tabula_game_context *Context);
void TabulaSelectEntity(const tabula_game_context *Context, tabula_entity_ref ID);
void TabulaSelectChunk(const tabula_game_context *Context, int32_t X, int32_t Y);
void TabulaSelectRow(const tabula_game_context *Context, const char *Table, uint32_t ID);

// Each returns a struct to write to, or null if there is none. Writes to an ID, or to a chunk's X and Y, are
// dropped, so one struct can be copied over another.
//
// TabulaFindEntitiesInCell and TabulaCountEntities notice a new position or type by looking again at the
// entities that were asked for. In a tool with thousands of those and of such queries, they look only at the
// latest 16. So ask for an entity just before you move it.
tabula_entity *TabulaChangeEntity(const tabula_game_context *Context, tabula_entity_ref ID);
tabula_chunk *TabulaChangeChunk(const tabula_game_context *Context, int32_t X, int32_t Y);
void *TabulaChangeRow(const tabula_game_context *Context, const char *Table, uint32_t ID);
tabula_level_settings *TabulaChangeSettings(const tabula_game_context *Context);

// Each returns a struct to write to, with the defaults and, for an entity, the presets of its type. The new
// ID is also stored at NewID, unless that is null. A chunk that exists already just gets the type, as in
// painting. If the row cannot be added, the tool is cancelled and the struct is a spare one. Only an
// unknown table gives null.
tabula_entity *TabulaAddEntity(const tabula_game_context *Context, uint32_t Type, tabula_entity_ref *NewID);
tabula_chunk *TabulaAddChunk(const tabula_game_context *Context, int32_t X, int32_t Y, uint32_t Type);
void *TabulaAddRow(const tabula_game_context *Context, const char *Table, uint32_t *NewID);

// These do nothing if there is no such row. References to it are cleared when HandleCommand returns.
void TabulaRemoveEntity(const tabula_game_context *Context, tabula_entity_ref ID);
void TabulaRemoveChunk(const tabula_game_context *Context, int32_t X, int32_t Y);
void TabulaRemoveRow(const tabula_game_context *Context, const char *Table, uint32_t ID);

// These are as TabulaPlaySetTile and the two after it. One that fails also cancels the tool, and says why.
tabula_b32 TabulaSetTile(const tabula_game_context *Context, uint32_t Layer, int32_t X, int32_t Y,
                         tabula_tile Tile);
void *TabulaPutCell(const tabula_game_context *Context, uint32_t Layer, const char *Grid, int32_t X,
                    int32_t Y);
tabula_b32 TabulaRemoveCell(const tabula_game_context *Context, uint32_t Layer, int32_t X, int32_t Y);

// A string or a list cannot be changed, but a member can be given another. These copy their arguments.
tabula_string TabulaMakeString(const tabula_game_context *Context, const char *Text); // UTF-8.
tabula_list_handle TabulaMakeList(const tabula_game_context *Context, const void *Items, uint32_t Count,
                                  size_t ItemSize);

// Drops all that the tool has done or goes on to do, and shows the message.
void TabulaCancel(const tabula_game_context *Context, const char *Format, ...) TABULA_PRINTF_LIKE(2, 3);

//
// Checks. The game's Validate is called once for the level as a whole, and once for each entity, chunk and
// row. What it reports is listed in the Problems panel, and fails `tabula check`:
//
//     if (Check->IsLevel && TabulaCountEntities(Check->Level, Entity_Player) != 1)
//         TabulaReport(Check, NULL, "there must be exactly one player");
//     if (Check->Entity && !TabulaFindChunk(Check->Level, Check->X, Check->Y))
//         TabulaReport(Check, "Pos", "there is no ground at (%d, %d)", Check->X, Check->Y);
//
// Tabula notes what each call reads through the queries. After an edit, it repeats only the calls whose row
// or whose reads have changed. So Validate must keep nothing between calls, and depend on the level alone.
//

struct tabula_check {
    const tabula_game_level *Level;

    // What to check. Exactly one of these is set. Rows of a type that the game does not declare are left out.
    tabula_b32 IsLevel;
    const tabula_entity *Entity;
    const tabula_chunk *Chunk;
    const void *Row; // Of one of the game's own tables.

    const char *Table; // "entities", "chunks", or the Name of an own table. Null for the level.
    uint32_t ID;       // Of an entity or a row.
    int32_t X, Y;      // A chunk's cell, or the one nearest to an entity.

    struct tabula_validator *Validator; // Not for the game.
};

// Where a click on a finding goes: {"entities", 7}, {"chunks", 0, X, Y}, {"waves", 2}, or {0} for the level.
typedef struct {
    const char *Table;
    uint32_t ID;
    int32_t X, Y;
} tabula_place;

// These report a finding about what is being checked, or about another place. Member may be null.
void TabulaReport(const tabula_check *Check, const char *Member, const char *Format, ...)
    TABULA_PRINTF_LIKE(3, 4);
void TabulaReportAt(const tabula_check *Check, tabula_place Place, const char *Member, const char *Format,
                    ...) TABULA_PRINTF_LIKE(4, 5);

// Likewise for a warning. The editor lists it as any finding, but the level can be shipped, and it fails
// `tabula check` only with --strict.
void TabulaWarn(const tabula_check *Check, const char *Member, const char *Format, ...)
    TABULA_PRINTF_LIKE(3, 4);
void TabulaWarnAt(const tabula_check *Check, tabula_place Place, const char *Member, const char *Format, ...)
    TABULA_PRINTF_LIKE(4, 5);

#endif
