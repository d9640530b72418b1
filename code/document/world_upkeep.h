// Keeps a world's rows right when the files of its levels come, change and go.
//
// Those changes to files are no undo steps, and neither is what follows from them here. It is written to the
// world file at once, unless the world has unsaved edits: then it waits with those. If the file cannot be
// written, the world's document is left unsaved.
#pragma once

#include "document/companions.h"
#include "world/links.h"

// A level as its world knew it before its file was renamed or deleted.
typedef struct {
    const world *World;
    level_address Address;
    tabula_level_ref ID; // 0 if the world has no such level.
} former_level;

// Call it before a level is renamed or deleted. The result points into Arena. KeepsIDs is for a change that
// would give levels other IDs in a folder without a world file. If the game has links, it makes that file.
internal former_level RememberLevel(document_list *List, text Path, b32 KeepsIDs, arena *Arena);
internal void NoteLevelRenamed(document_list *List, const former_level *Former, text NewPath);
internal void NoteLevelDeleted(document_list *List, const former_level *Former);
// Earlier holds the world's rows from before the deletion, or is null. They give the level its place back.
internal void NoteLevelRestored(document_list *List, level_address Was, level_address Now,
                                const level *Earlier);

// Call it after a document has been written to a path. A copy goes just after Original, which may be 0. A
// level with links gets a world file, as only that lets their targets be renamed outside the editor.
internal void NoteLevelSaved(document_list *List, const document *Document, text Path,
                             tabula_level_ref Original);
// Call it after the world file has been written. Each level that has no unsaved edits then carries its ID.
internal void MarkLevelsOfWorld(document_list *List, const world *World);
// Follows what was done outside the editor: lists new and renamed files, measures the placed levels, and
// mends the links that a merge has left behind.
internal b32 UpdateWorldRows(document_list *List, const world *World, link_scan *Scan, problem *Problem);
// Call it whenever the worlds have been reloaded. If the level's file has been renamed outside the editor
// since an earlier call, the document takes the new name, and this is true.
internal b32 FollowRenamedFile(document_list *List, document *Document);
