// Reading a level. A returned pointer is valid until the game's entry point returns.
#ifndef TABULA_QUERIES_H
#define TABULA_QUERIES_H

#include "play.h"
#include "types.h"

typedef struct {
    const uint32_t *IDs; // Rising.
    uint32_t Count;
} tabula_id_list;

typedef struct {
    const tabula_play_cell *Cells; // By X, and then Y.
    uint32_t Count;
} tabula_cell_list;

// These two return null if there is no such entity or chunk.
const tabula_entity *TabulaFindEntity(const tabula_game_level *Level, tabula_entity_ref ID);
const tabula_chunk *TabulaFindChunk(const tabula_game_level *Level, int32_t X, int32_t Y);

// Finds the entities whose nearest cell this is, and those of the game's Resizable types that cover its
// centre. Stores up to Capacity IDs and returns how many it stored.
uint32_t TabulaFindEntitiesInCell(const tabula_game_level *Level, int32_t X, int32_t Y,
                                  tabula_entity_ref *IDs, uint32_t Capacity);

const tabula_level_settings *TabulaGetLevelSettings(const tabula_game_level *Level);
const char *TabulaGetString(const tabula_game_level *Level, tabula_string String); // UTF-8, zero-terminated.
const void *TabulaGetListItems(const tabula_game_level *Level, tabula_list_handle List);

// Table is the Name of one of the game's own tables, or "entities". Null if it has no such row.
const void *TabulaFindRow(const tabula_game_level *Level, const char *Table, uint32_t ID);

// A list does not follow the rows that a tool goes on to add or remove. Asking again then makes a new one.
tabula_id_list TabulaListEntities(const tabula_game_level *Level);
tabula_cell_list TabulaListChunks(const tabula_game_level *Level);
tabula_id_list TabulaListRows(const tabula_game_level *Level, const char *Table);

uint32_t TabulaCountEntities(const tabula_game_level *Level, uint32_t Type); // Quick, however many there are.

#endif
