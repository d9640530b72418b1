// Knows the links between the levels of the open level's world, and what is wrong with that world. It reads
// the levels between frames, and follows both their files and their unsaved edits.
#pragma once

#include "document/companions.h"
#include "level/conflict.h"
#include "world/check.h"

// A link as an arrow. Its points are on the boards of its two levels.
typedef struct {
    tabula_level_ref FromLevel, ToLevel;
    table_id Table; // Of the row that holds it.
    u64 Key;
    u32 Entity; // The one that it leads to, or 0.
    point From, To;
    b32 HasFrom, HasTo; // False where the level as a whole stands for that end.
    b32 IsBroken;
} link_arrow;

typedef array_of(link_arrow) link_arrows;

// Set Documents and zero the rest. It is worked out again after a reload.
typedef struct {
    document_list *Documents;
    const world *World; // For a prefab it is the world of the game's first level. Null at first.
    link_scan Scan;
    key_map Held;     // From the ID of a level whose document was summarised, to a hash of its revision.
    key_map NextHeld; // Scratch memory.
    b32 IsScanning;   // There is work to do between frames.
    u64 ScannedFor;   // The world's Version when that work began.
    u64 SeenEdits;    // A hash of the large documents' revisions, and since when they have had those.
    r64 SeenEditsAt;
    u64 ShownVersion; // See PollLinks.

    // These are only for the functions below.
    link_arrows Links;
    world_findings Findings;
    conflicts Conflicts;
    u64 LinksAt, FindingsAt, ConflictsAt;

    buffer
        Loss; // A warning about an entity that is gone though another level links to it. Empty it when shown.
} link_watch;

internal void FreeLinkWatch(link_watch *Watch);

// Call it in each pass in which no gesture is under way. A large level waits for a pause in the editing.
internal void FollowLinks(link_watch *Watch, r64 Now);
internal b32 WorkOnLinks(link_watch *Watch);        // A slice of the work. False if there was none.
internal b32 PollLinks(link_watch *Watch, r64 Now); // Looks at some files. True if there is news to show.
internal void FinishLinks(link_watch *Watch);       // Does all the work that is left, for a question.

internal const world *WatchedWorld(link_watch *Watch);
internal tabula_level_ref IDInWatchedWorld(link_watch *Watch, const document *Document); // Or 0.

// What is known so far. The results last until the next pass.
internal const link_arrows *LinksOfWorld(link_watch *Watch);
internal const world_findings *FindingsOfWorld(link_watch *Watch);
internal const conflicts *ConflictsOfWorld(link_watch *Watch);

// Names the other levels that link to the level or the collection at Path or, unless Entity is 0, to that
// entity of it: "a.omm and b.omm". Returns how many there are.
internal u32 AppendLinkers(buffer *Out, link_watch *Watch, text Path, u32 Entity);

// For the user: "Cellar", "Cellar › Door (3, 4)" or "none". IsBroken may be null.
internal const char *DescribeLink(link_watch *Watch, tabula_level_link Link, arena *Arena, b32 *IsBroken);
