// The phases of a merge, which merge.c runs. Diffs and resolving use some of them too.
#pragma once

#include "level/conflict.h"
#include "level/layers.h"
#include "merge/remarks.h"

// identity.c: works out which row is which in a table keyed by ID, where the IDs alone would mislead a merge.
// Both functions give a map from a row's ID to its new ID, which leaves out the rows that keep theirs.

// Finds the rows that they added under an ID that we gave to a different row. Each new ID is derived from the
// old one, so that FindRenumbered can work it out again. Fails if the IDs run out.
internal b32 FindCollisions(const level *Base, const level *Ours, const level *Theirs, table_id Table,
                            key_map *NewIDs, problem *Problem);

// Finds the rows of Base that an earlier merge renumbered in Side, while Other still has them under their old
// IDs. This happens in a rebase, from its second commit on.
internal key_map FindRenumbered(const level *Base, const level *Side, const level *Other, table_id Table);

// Whether a row has its ID for a reason, and so is the same row wherever it has that ID: a tile in its
// tileset, the chunks' layer or the entities'. Such a row is left out while it holds only defaults.
static inline b32 HasFixedID(const schema *Schema, table_id Table, u64 ID) {
    return Table == ArtTable(Schema, Art_Tiles) || Table == ArtTable(Schema, Art_TileData) ||
           (Table == ArtTable(Schema, Art_Layers) && ID <= LayerID_Entities);
}

// art_identity.c: the same for the links to tilesets.
internal b32 HaveSameLinks(const level *A, const level *B);
// Finds new numbers for the tilesets of Base and of Other, so that a number means the same file in all three
// levels. A link that a side has given another file counts as the same. Fails if the numbers run out.
internal b32 NumberTilesetsAlike(const level *Base, const level *Model, const level *Other, key_map *ForBase,
                                 key_map *ForOther, problem *Problem);

// rows.c: the three-way merge of rows. An ID must already mean the same row in all three levels.

// Appends the edits that turn our rows into the merged ones, conflicts included. Each Edit_RemoveRow stands
// for a call of EraseRow. LevelConflicts belong to no row, and are stored with the settings.
internal void PlanRowMerge(const level *Base, const level *Ours, const level *Theirs, text LevelConflicts,
                           buffer *Edits);

// notes.c: compares and merges a level's notes, which are its comments and unknown tables, line by line.
// Notes are not changed by edits, so undo does not restore them.
internal void DescribeNoteChanges(const level *Old, const level *New, remarks *Lines);

// Returns a level that holds only the merged notes. Where both sides changed a comment, both versions stay,
// with a remark. Where both changed a line of an unknown table, a conflict is appended to Conflicts.
internal level *MergeNotes(const level *Base, const level *Ours, const level *Theirs, buffer *Conflicts,
                           remarks *Remarks);

// Gives Level the notes of Source, and returns whether they differed.
internal b32 ReplaceNotes(level *Level, const level *Source);

// table_conflicts.c: records and resolves conflicts over the lines of an unknown table.

// Appends a conflict over the lines from the first difference to the last. Earlier counts the tables of that
// name before this one. Returns the version to hold until it is resolved: ours, unless we have no such lines.
internal const text_array *RecordTableConflict(buffer *Conflicts, text Name, u32 Earlier,
                                               const text_array Versions[Side_Count]);

// Puts one side's lines into the table. Tables is an index that is shared between calls: zero it before the
// first, and call EndTableEdits after the last, which also frees it.
internal b32 KeepTableLines(level *Level, key_map *Tables, const conflict *Conflict, merge_side Side,
                            problem *Problem);
internal void EndTableEdits(level *Level, key_map *Tables);
