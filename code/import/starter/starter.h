// `tabula new --from`: makes a game's structs, levels and images from a file of another editor.
//
// The file is read twice: once to design the game, and once more with that game's schema.
#pragma once

#include "import/starter/printing.h"

// Start with a zeroed one, which must not move, and free it either way.
typedef struct {
    import_job Surveyed, Import;
    game_design Design;
    schema Schema;
    written_import StandIns, Written;
    buffer Header, Looks, Source; // The text of structs.h, looks.c and game.c.
} game_starter;

// Reads the file and designs its game. It writes nothing. Schema is that of any game.
internal b32 PlanImportedGame(game_starter *Starter, const schema *Schema, const char *Path);
// Fills the project's folder "data", and prints the sources. Name has only letters, digits, - and _.
internal b32 WriteImportedGame(game_starter *Starter, const char *Folder, const char *Name);
internal void RemoveImportedGame(game_starter *Starter); // Removes what that has made.
internal void AppendStarterReport(buffer *Out, const game_starter *Starter);
internal void FreeGameStarter(game_starter *Starter);
