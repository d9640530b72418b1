// What `tabula check` and `tabula pack` say about a world and the links between its levels.
#pragma once

#include "world/check.h"

// A zeroed one is ready for use. It keeps its scan for as long as it is asked about one world.
typedef struct {
    const world *World;
    link_scan Scan;
    world_findings Findings;
} world_reporter;

// Loads those of the level's targets that it has not seen.
internal void ReportBrokenLinks(world_reporter *Reporter, const level *Level, diagnostics *Diagnostics,
                                const char *Prefix);
// The broken links of all levels come too if WithLinks is set.
internal void ReportOnWorld(world_reporter *Reporter, const world *World, b32 WithLinks,
                            diagnostics *Diagnostics);
internal void FreeWorldReporter(world_reporter *Reporter);
