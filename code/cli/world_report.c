#include "cli/world_report.h"

void FreeWorldReporter(world_reporter *Reporter) {
    FreeScan(&Reporter->Scan);
    FreeWorldFindings(&Reporter->Findings);
}

static void TurnToWorld(world_reporter *Reporter, const world *World) {
    if (Reporter->World != World)
        FreeWorldReporter(Reporter);
    Reporter->World = World;
    VerifyWorld(World);
}

static void ReportWorldFindings(world_reporter *Reporter, diagnostics *Diagnostics, const char *Prefix,
                                const char *Separator) {
    ForEach(const world_finding, Each, &Reporter->Findings.List)
        Report(Diagnostics, Each->Finding.IsWarning ? Severity_Warning : Severity_Finding, InFile, "%s%s%s",
               Prefix, Separator, Each->Finding.Message);
    Reporter->Findings.List.Count = 0;
}

void ReportBrokenLinks(world_reporter *Reporter, const level *Level, diagnostics *Diagnostics,
                       const char *Prefix) {
    if (!GameHasLinks(Level->Schema))
        return;
    const world *World = WorldOfLevel(Level);
    TurnToWorld(Reporter, World);
    level_summary Summary = SummariseLevel(Level, IDOfLevel(Level));
    if (Summary.Links.Count && World->Problem.Text[0]) {
        Report(Diagnostics, Severity_Finding, InFile, "%sits links cannot be checked: %s", Prefix,
               World->Problem.Text);
    } else {
        ForEach(const world_link, Link, &Summary.Links)
            if (Link->To.Entity && !FindSummary(&Reporter->Scan, Link->To.Level))
                ScanLevel(&Reporter->Scan, World, Link->To.Level);
        CheckLinks(World, &Reporter->Scan, &Summary, &Reporter->Findings);
        ReportWorldFindings(Reporter, Diagnostics, Prefix, "");
    }
    FreeSummary(&Summary);
}

void ReportOnWorld(world_reporter *Reporter, const world *World, b32 WithLinks, diagnostics *Diagnostics) {
    TurnToWorld(Reporter, World);
    ScanWorld(&Reporter->Scan, World);
    for (u32 Index = 0; WithLinks && Index < World->Levels.Count; Index++) {
        const level_summary *Summary = FindSummary(&Reporter->Scan, World->Levels.Items[Index].ID);
        if (Summary && !Summary->IsRead)
            Report(Diagnostics, Severity_Finding, InFile, "%s does not load",
                   World->Levels.Items[Index].File);
        if (Summary)
            CheckLinks(World, &Reporter->Scan, Summary, &Reporter->Findings);
        ReportWorldFindings(Reporter, Diagnostics, World->Levels.Items[Index].File, ": ");
    }
    CheckWorld(World, &Reporter->Scan, &Reporter->Findings);
    ReportWorldFindings(Reporter, Diagnostics, "", "");
}
