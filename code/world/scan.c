// Keeps a summary of each level of a world, and loads only the levels that have changed.
#include "format/io/versions.h"
#include "world/links.h"

const level_summary *FindSummary(const link_scan *Scan, tabula_level_ref ID) {
    u32 Number = GetMapped(&Scan->ByID, ID);
    return Number ? Scan->List.Items[Number - 1] : NULL;
}

static const level_summary *PutSummary(link_scan *Scan, level_summary Summary) {
    if (AddMapped(&Scan->ByID, Summary.ID, Scan->List.Count + 1))
        PushItem(&Scan->List, Allocate(level_summary, 1));
    level_summary *Kept = Scan->List.Items[GetMapped(&Scan->ByID, Summary.ID) - 1];
    FreeSummary(Kept);
    *Kept = Summary;
    Scan->Version++;
    return Kept;
}

static file_stamp StampWorldLevel(const world_entry *Entry) {
    buffer Path = {0};
    text Whole = TextOf(Entry->Path);
    SetBuffer(&Path, FolderOf(TextOf(Entry->File)).Size ? WithoutFinalSeparators(FolderOf(Whole)) : Whole);
    file_stamp Stamp = StampLevel(BufferString(&Path), false);
    FreeBuffer(&Path);
    return Stamp;
}

const level_summary *ScanLevel(link_scan *Scan, const world *World, tabula_level_ref ID) {
    const level_summary *Old = FindSummary(Scan, ID);
    if (!FindWorldLevel(World, ID) || (Old && Old->IsHeld))
        return FindWorldLevel(World, ID) ? Old : NULL;
    file_stamp Stamp = StampWorldLevel(FindWorldLevel(World, ID));
    if (Old && StampsMatch(Old->Stamp, Stamp))
        return Old;
    diagnostics Ignored = {0};
    level *Level = LoadWorldLevel(World, ID, &Ignored).Level;
    level_summary Summary = Level ? SummariseLevel(Level, ID) : (level_summary){.ID = ID};
    Summary.Stamp = Stamp;
    FreeLevel(Level);
    FreeDiagnostics(&Ignored);
    return PutSummary(Scan, Summary);
}

b32 ContinueScan(link_scan *Scan, const world *World, r64 Seconds) {
    r64 End = Platform()->Seconds() + Seconds;
    while (Scan->Next < World->Levels.Count) {
        ScanLevel(Scan, World, World->Levels.Items[Scan->Next++].ID);
        if (Scan->Next < World->Levels.Count && Platform()->Seconds() >= End)
            return false;
    }
    Scan->Next = 0;
    return true;
}

void ScanWorld(link_scan *Scan, const world *World) {
    b32 HasLinks = GameHasLinks(World->Schema);
    VerifyWorld(World);
    for (u32 Index = 0; Index < World->Levels.Count; Index++)
        if (HasLinks || World->Levels.Items[Index].IsPlaced)
            ScanLevel(Scan, World, World->Levels.Items[Index].ID);
}

void HoldSummary(link_scan *Scan, tabula_level_ref ID, const level *Level) {
    u32 Number = GetMapped(&Scan->ByID, ID);
    if (Level) {
        level_summary Summary = SummariseLevel(Level, ID);
        Summary.IsHeld = true;
        PutSummary(Scan, Summary);
    } else if (Number) { // It keeps what it has until the scan comes by, as no file has its empty stamp.
        Scan->List.Items[Number - 1]->IsHeld = false;
    }
}

void FreeScan(link_scan *Scan) {
    ForEach(level_summary *, Summary, &Scan->List) {
        FreeSummary(*Summary);
        Release(*Summary);
    }
    FreeItems(&Scan->List);
    FreeMap(&Scan->ByID);
    Scan->Next = 0;
}
