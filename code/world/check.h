// Finds what is wrong between the levels of a world. It loads none: what a scan has not reached counts as
// fine.
#pragma once

#include "level/check.h"
#include "world/links.h"

typedef struct {
    tabula_level_ref Level; // The level that it is about. 0 for the world itself.
    b32 IsInLevel;          // Finding names a row of that level. Otherwise it names one of the world's.
    finding Finding;
    b32 IsFromMerge; // FollowMerges mends it.
} world_finding;

// A zeroed list is empty.
typedef struct {
    array_of(world_finding) List;
    key_map ByFirstID; // Made when a message needs it, so a list is for one version of one world.
    arena Arena;
} world_findings;

// These append to Findings. The first gives the broken links of one level, whose summary need not be the
// scan's.
internal void CheckLinks(const world *World, const link_scan *Scan, const level_summary *Summary,
                         world_findings *Findings);
// Gives all the rest: levels that are missing, unlisted or renamed, stale rectangles and unreachable levels.
internal void CheckWorld(const world *World, const link_scan *Scan, world_findings *Findings);
internal void FreeWorldFindings(world_findings *Findings);

// Where a link leads once the renumberings of merges are followed. OfWorld holds those of the world's Data.
internal tabula_level_link MeaningOfLink(const link_scan *Scan, const renumberings *OfWorld,
                                         tabula_level_link To, u64 Source);

// reach.c: how each level is reached. The caller releases the result, which has an item for each of Levels.
typedef struct {
    b32 IsReached;
    tabula_level_ref Linker; // Another level that links to it, or 0.
} level_reach;

// Null if a level that is reached has not been scanned or did not load, as its links might lead anywhere.
internal level_reach *FindReachedLevels(const world *World, const link_scan *Scan);
