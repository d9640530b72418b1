#include "document/link_watch.h"

#include "format/io/listing.h"

#define SCAN_SLICE_SECONDS 0.004
#define POLL_SLICE_SECONDS 0.0005
#define MOST_ROWS_SUMMARISED_AT_ONCE 5000
#define EDITING_PAUSE_SECONDS 0.5
#define MOST_NAMED_LINKERS 4

void FreeLinkWatch(link_watch *Watch) {
    FreeScan(&Watch->Scan);
    FreeMap(&Watch->Held);
    FreeMap(&Watch->NextHeld);
    FreeItems(&Watch->Links);
    FreeWorldFindings(&Watch->Findings);
    FreeConflicts(&Watch->Conflicts);
    FreeBuffer(&Watch->Loss);
    *Watch = (link_watch){.Documents = Watch->Documents};
}

const world *WatchedWorld(link_watch *Watch) {
    const schema *Schema = Watch->Documents->Schema;
    const document *Open = Watch->Documents->Open;
    const world *World =
        Schema->Game.FirstLevel && IsPrefabPath(Schema, Open->Path)
            ? FindWorld(Schema, FolderOf(Platform()->Files.EditablePath(Schema->Game.FirstLevel)))
            : WorldOfDocument(Open);
    if (World != Watch->World)
        FreeLinkWatch(Watch);
    return Watch->World = World;
}

tabula_level_ref IDInWatchedWorld(link_watch *Watch, const document *Document) {
    return !Document->Companion && WorldOfDocument(Document) == WatchedWorld(Watch)
               ? IDOfLevel(Document->Level)
               : 0;
}

static u64 VersionOfLinks(link_watch *Watch) {
    u64 Version = WatchedWorld(Watch)->Version;
    return MixBits(Version) + Watch->Scan.Version + 1;
}

static link_arrow MakeLinkArrow(const link_watch *Watch, tabula_level_ref From, const world_link *Found) {
    const level_summary *Target = FindSummary(&Watch->Scan, Found->To.Level);
    const summary_entity *Entity = Target ? FindSummaryEntity(Target, Found->To.Entity) : NULL;
    return (link_arrow){From,
                        Found->To.Level,
                        Found->Table,
                        Found->Key,
                        Found->To.Entity,
                        PointOf(Found->Position),
                        Entity ? PointOf(Entity->Position) : (point){0, 0},
                        Found->HasPosition,
                        Entity != NULL,
                        !FindWorldLevel(Watch->World, Found->To.Level) ||
                            (Found->To.Entity && Target && Target->IsRead && !Entity)};
}

const link_arrows *LinksOfWorld(link_watch *Watch) {
    u64 Version = VersionOfLinks(Watch);
    if (Watch->LinksAt == Version)
        return &Watch->Links;
    Watch->LinksAt = Version;
    Watch->Links.Count = 0;
    ForEach(const world_entry, Entry, &Watch->World->Levels) {
        const level_summary *Summary = FindSummary(&Watch->Scan, Entry->ID);
        for (u32 Index = 0; Summary && Index < Summary->Links.Count; Index++)
            PushItem(&Watch->Links, MakeLinkArrow(Watch, Entry->ID, &Summary->Links.Items[Index]));
    }
    return &Watch->Links;
}

// A folder without a world file, in a game without links, is just a folder.
const world_findings *FindingsOfWorld(link_watch *Watch) {
    u64 Version = VersionOfLinks(Watch);
    const world *World = Watch->World;
    if (Watch->FindingsAt == Version)
        return &Watch->Findings;
    Watch->FindingsAt = Version;
    FreeWorldFindings(&Watch->Findings);
    ForEach(const world_entry, Entry, &World->Levels)
        if (FindSummary(&Watch->Scan, Entry->ID))
            CheckLinks(World, &Watch->Scan, FindSummary(&Watch->Scan, Entry->ID), &Watch->Findings);
    if (HasOrGetsWorldFile(Watch->Documents, World) || GameHasLinks(World->Schema))
        CheckWorld(World, &Watch->Scan, &Watch->Findings);
    return &Watch->Findings;
}

const conflicts *ConflictsOfWorld(link_watch *Watch) {
    const world *World = WatchedWorld(Watch);
    if (Watch->ConflictsAt != World->Version) {
        FreeConflicts(&Watch->Conflicts);
        Watch->Conflicts = ListConflicts(World->Data);
    }
    Watch->ConflictsAt = World->Version;
    return &Watch->Conflicts;
}

// Whether the level is at Path, or is an entry of the collection there.
static b32 IsLevelStoredAt(const world *World, tabula_level_ref ID, text Path) {
    const world_entry *Entry = FindWorldLevel(World, ID);
    return Entry && StartsWith(TextOf(Entry->Path), Path) &&
           (!Entry->Path[Path.Size] || Entry->Path[Path.Size] == '/');
}

u32 AppendLinkers(buffer *Out, link_watch *Watch, text Path, u32 Entity) {
    u32_array Linkers = {0};
    ForEach(const link_arrow, Link, LinksOfWorld(Watch))
        if (IsLevelStoredAt(Watch->World, Link->ToLevel, Path) &&
            !IsLevelStoredAt(Watch->World, Link->FromLevel, Path) && (!Entity || Link->Entity == Entity) &&
            !(Linkers.Count && *LastItem(&Linkers) == Link->FromLevel))
            PushItem(&Linkers, Link->FromLevel);
    u32 Count = Linkers.Count, Named = Count > MOST_NAMED_LINKERS + 1 ? MOST_NAMED_LINKERS : Count;
    for (u32 Index = 0; Index < Named; Index++)
        AppendFormat(Out, "%s%s",
                     !Index               ? ""
                     : Index + 1 == Count ? " and "
                                          : ", ",
                     FindWorldLevel(Watch->World, Linkers.Items[Index])->File);
    if (Named < Count)
        AppendFormat(Out, " and %u other levels", Count - Named);
    FreeItems(&Linkers);
    return Count;
}

static const char *DescribeSummaryEntity(const schema *Schema, const summary_entity *Entity, arena *Arena) {
    const enum_entry *Type = FindEntryByValue(Schema->Tables[Table_Entities].Type->Type.Enum, Entity->Type);
    cell Cell = NearestCell(PointOf(Entity->Position));
    return PushFormat(Arena, "%s (%d, %d)", Type ? Type->Name : "entity", Cell.X, Cell.Y);
}

const char *DescribeLink(link_watch *Watch, tabula_level_link Link, arena *Arena, b32 *IsBroken) {
    const world *World = WatchedWorld(Watch);
    tabula_level_ref Own = IDInWatchedWorld(Watch, Watch->Documents->Open),
                     ID = Link.Level ? Link.Level : Own;
    const world_entry *Entry = FindWorldLevel(World, ID), *Missing = FindMissingLevel(World, ID);
    const level_summary *Summary = FindSummary(&Watch->Scan, ID);
    const summary_entity *Entity = Summary ? FindSummaryEntity(Summary, Link.Entity) : NULL;
    b32 LacksEntity = Link.Entity && Summary && Summary->IsRead && !Entity;
    if (IsBroken)
        *IsBroken = (Link.Level && !Entry) || LacksEntity;
    if (!Link.Level && !Link.Entity)
        return "none";
    if (Link.Level && !Entry)
        return Missing ? PushFormat(Arena, "%s (missing)", Missing->Title) : "missing level";
    const char *Title = Entry ? Entry->Title : "this level";
    if (!Link.Entity)
        return PushText(Arena, TextOf(Title)).Data;
    return PushFormat(Arena, "%s › %s", Title,
                      Entity ? DescribeSummaryEntity(World->Schema, Entity, Arena)
                             : PushFormat(Arena, "%sentity %u", LacksEntity ? "missing " : "", Link.Entity));
}

// Call it before the level's summary is replaced.
static void NoteLostTargets(link_watch *Watch, tabula_level_ref ID, const level *Level) {
    const level_summary *Old = FindSummary(&Watch->Scan, ID);
    const summary_entity *Lost = NULL;
    b32 AreSeveral = false;
    if (!Old || !Old->IsHeld)
        return;
    ForEach(const link_arrow, Link, LinksOfWorld(Watch)) {
        if (Link->ToLevel != ID || Link->FromLevel == ID || !Link->HasTo ||
            FindRow(Level, Table_Entities, Link->Entity))
            continue;
        AreSeveral |= Lost && Lost->ID != Link->Entity;
        Lost = Lost ? Lost : FindSummaryEntity(Old, Link->Entity);
    }
    if (!Lost)
        return;
    arena Arena = {0};
    Watch->Loss.Size = 0;
    AppendFormat(&Watch->Loss, "%s is gone, but ", DescribeSummaryEntity(Level->Schema, Lost, &Arena));
    u32 Count = AppendLinkers(&Watch->Loss, Watch, TextOf(FindWorldLevel(Watch->World, ID)->Path), Lost->ID);
    AppendFormat(&Watch->Loss, " link%s to it.%s", Count == 1 ? "s" : "",
                 AreSeveral ? " More links have broken: the Problems panel lists them." : "");
    FreeArena(&Arena);
}

static u32 HashRevisionOf(const document *Document) {
    return (u32)MixBits(MixBits(Document->Serial) + Document->Level->Revision) | 1;
}

static b32 IsQuickToSummarise(const level *Level) {
    return CountRows(Level, Table_Entities) + (CountRows(Level, Table_Chunks) + Level->LayerCellCount) / 16 <=
           MOST_ROWS_SUMMARISED_AT_ONCE;
}

// Summarises the documents that stand in for their files, and gives the others back to the scan. Returns a
// hash of the revisions of the large ones that it has left for later, or 0.
static u64 HoldDocuments(link_watch *Watch, b32 WithLarge) {
    const world *World = WatchedWorld(Watch);
    key_map Held = Watch->NextHeld;
    ClearMap(&Held);
    u64 Waiting = 0;
    ForEach(document *, Each, Watch->Documents) {
        const document *Document = *Each;
        b32 StandsIn = Document == Watch->Documents->Open || IsUnsaved(Document);
        tabula_level_ref ID = StandsIn ? IDInWatchedWorld(Watch, Document) : 0;
        u32 Before = GetMapped(&Watch->Held, ID), Now = HashRevisionOf(Document);
        b32 Waits = ID && Before != Now && !WithLarge && !IsQuickToSummarise(Document->Level);
        if (ID && Before != Now && !Waits) {
            NoteLostTargets(Watch, ID, Document->Level);
            HoldSummary(&Watch->Scan, ID, Document->Level);
        }
        Waiting += Waits ? Now : 0;
        if (ID && (Before || !Waits))
            SetMapped(&Held, ID, Waits ? Before : Now);
    }
    for (map_walk Walk = {.Map = &Watch->Held}; NextKey(&Walk);) {
        if (GetMapped(&Held, Walk.Key))
            continue;
        HoldSummary(&Watch->Scan, (u32)Walk.Key, NULL);
        ScanLevel(&Watch->Scan, World, (u32)Walk.Key);
    }
    Watch->NextHeld = Watch->Held;
    Watch->Held = Held;
    return Waiting;
}

void FollowLinks(link_watch *Watch, r64 Now) {
    if (!GameHasLinks(Watch->Documents->Schema))
        return;
    const world *World = WatchedWorld(Watch);
    u64 Waiting = HoldDocuments(Watch, false);
    if (Waiting != Watch->SeenEdits)
        Watch->SeenEditsAt = Now;
    Watch->SeenEdits = Waiting;
    if (Watch->ScannedFor != World->Version) {
        Watch->ScannedFor = World->Version;
        Watch->IsScanning = true;
        Watch->Scan.Next = 0;
    }
}

b32 WorkOnLinks(link_watch *Watch) {
    if (!Watch->IsScanning)
        return false;
    const world *World = WatchedWorld(Watch);
    Watch->IsScanning = !ContinueScan(&Watch->Scan, World, SCAN_SLICE_SECONDS);
    return true;
}

// A file that has changed rarely comes alone, so the rest of that pass is done at full speed.
b32 PollLinks(link_watch *Watch, r64 Now) {
    if (!GameHasLinks(Watch->Documents->Schema))
        return false;
    FollowLinks(Watch, Now);
    if (Watch->SeenEdits && Now >= Watch->SeenEditsAt + EDITING_PAUSE_SECONDS)
        HoldDocuments(Watch, true);
    u64 Before = Watch->Scan.Version;
    if (!Watch->IsScanning)
        Watch->IsScanning =
            !ContinueScan(&Watch->Scan, Watch->World, POLL_SLICE_SECONDS) && Watch->Scan.Version != Before;
    Before = Watch->ShownVersion;
    Watch->ShownVersion = Watch->Scan.Version;
    return Before != Watch->ShownVersion;
}

void FinishLinks(link_watch *Watch) {
    if (!GameHasLinks(Watch->Documents->Schema))
        return;
    const world *World = WatchedWorld(Watch);
    HoldDocuments(Watch, true);
    for (Watch->Scan.Next = 0; !ContinueScan(&Watch->Scan, World, SCAN_SLICE_SECONDS);)
        ReportProgress("Looking for links", Watch->Scan.Next, World->Levels.Count);
}
