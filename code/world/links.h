// Which levels link to what. A summary is the little that this takes of one level, and a scan keeps one for
// each level of a world.
#pragma once

#include "meta/leaves.h"
#include "world/renumbering.h"
#include "world/world.h"

// One level_ref or level_link that is set, at any depth of a member's value.
typedef struct {
    tabula_level_link To; // Its Level is never 0: a link that names only an entity leads to its own level.
    table_id Table;
    u64 Key;
    text Member;
    const char *Place;    // For messages: "Door 3 at (4, 2): Exits[1]".
    u64 Source;           // See HashLinkSource.
    const char *RefersTo; // The types that its entity may have, or null for any.
    b32 HasPosition;
    v2 Position; // The centre of its entity or cell, on the board.
} world_link;

typedef struct {
    u32 ID, Type;
    v2 Position;
} summary_entity;

typedef struct {
    tabula_level_ref ID;
    b32 IsRead; // False if the level did not load. The rest is then empty.
    array_of(world_link) Links;
    array_of(summary_entity) Entities; // By rising ID. Left out in a game without links.
    tabula_level_ref CarriedID;
    rect Bounds; // From MeasureForMap.
    renumberings Renumberings;
    file_stamp Stamp;
    b32 IsHeld; // It is of a level in memory, so the scan does not look at its file.
    arena Arena;
} level_summary;

// links.c
internal b32 HasLinkLeaves(const member *Member);
internal b32 GameHasLinks(const schema *Schema); // Whether any row of a level can hold one.
internal level_summary SummariseLevel(const level *Level, tabula_level_ref ID);
internal const summary_entity *FindSummaryEntity(const level_summary *Summary, u32 ID); // Or null.
internal void FreeSummary(level_summary *Summary);

// scan.c: a zeroed scan is empty. It is for one world.
typedef struct {
    array_of(level_summary *) List; // It may hold levels that the world has since lost.
    key_map ByID;                   // To an index plus one.
    u32 Next;                       // The index in the world's Levels at which the pass goes on.
    u64 Version;                    // Grows whenever a summary is replaced.
} link_scan;

internal const level_summary *FindSummary(const link_scan *Scan, tabula_level_ref ID); // Null until scanned.
// Loads the level, unless its summary is of its file as that is now. Null if the world has no such level.
internal const level_summary *ScanLevel(link_scan *Scan, const world *World, tabula_level_ref ID);
// Goes on through the world's levels for about this long, and for at least one. True once it has passed the
// last, after which the next call starts over. A level that has not changed costs one system call.
internal b32 ContinueScan(link_scan *Scan, const world *World, r64 Seconds);
// Scans all that CheckWorld needs, which is nothing in a game without links and a world without places.
internal void ScanWorld(link_scan *Scan, const world *World);
// Summarises a level that is open, in place of its file. A null Level goes back to the file.
internal void HoldSummary(link_scan *Scan, tabula_level_ref ID, const level *Level);
internal void FreeScan(link_scan *Scan);
