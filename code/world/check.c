#include "world/check.h"

#define RUN_WORLD "run \"tabula world\" on the folder"

static void AddWorldFinding(world_findings *Findings, world_finding New, const char *Format, ...)
    PRINTF_LIKE(3, 4);

static void AddWorldFinding(world_findings *Findings, world_finding New, const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    New.Finding.Message = PushText(&Findings->Arena, BufferText(&Message)).Data;
    New.Finding.Member = PushText(&Findings->Arena, New.Finding.Member);
    PushItem(&Findings->List, New);
    FreeBuffer(&Message);
}

void FreeWorldFindings(world_findings *Findings) {
    FreeItems(&Findings->List);
    FreeMap(&Findings->ByFirstID);
    FreeArena(&Findings->Arena);
}

tabula_level_link MeaningOfLink(const link_scan *Scan, const renumberings *OfWorld, tabula_level_link To,
                                u64 Source) {
    To.Level = FollowRenumberings(OfWorld, To.Level, Source);
    const level_summary *Target = FindSummary(Scan, To.Level);
    To.Entity = Target ? FollowRenumberings(&Target->Renumberings, To.Entity, Source) : To.Entity;
    return To;
}

// A name in a level's text is read as the ID that the name starts with, which a renamed level does not have.
static const world_entry *FindLevelWithNameOfID(const world *World, key_map *ByFirstID, tabula_level_ref ID) {
    for (u32 Index = ByFirstID->Count ? World->Levels.Count : 0; Index < World->Levels.Count; Index++)
        SetMapped(ByFirstID, FirstIDOfName(TextOf(World->Levels.Items[Index].Name)), Index + 1);
    return GetMapped(ByFirstID, ID) ? &World->Levels.Items[GetMapped(ByFirstID, ID) - 1] : NULL;
}

static void ReportLostLevel(const world *World, const world_link *Link, world_finding At,
                            world_findings *Findings) {
    const world_entry *Missing = FindMissingLevel(World, Link->To.Level);
    const world_entry *Named =
        Missing ? NULL : FindLevelWithNameOfID(World, &Findings->ByFirstID, Link->To.Level);
    if (Missing)
        AddWorldFinding(Findings, At, "%s: broken link: the level's file, %s, is missing", Link->Place,
                        Missing->File);
    else if (Named)
        AddWorldFinding(Findings, At, "%s: broken link: no level has the ID %u; for %s, write its ID, %u",
                        Link->Place, Link->To.Level, Named->File, Named->ID);
    else
        AddWorldFinding(Findings, At, "%s: broken link: no level has the ID %u; it was deleted, or %s",
                        Link->Place, Link->To.Level,
                        IsWorldExplicit(World) ? "is in another folder"
                                               : "renamed in a folder without a " WORLD_FILE);
}

static void CheckLinkedType(const world *World, const world_link *Link, const summary_entity *Entity,
                            world_finding At, world_findings *Findings) {
    const struct_layout *Layout = &World->Schema->Tables[Table_Entities];
    u8 *Row = Allocate(u8, Layout->Size);
    SetRowType(Layout, Row, Entity->Type);
    const enum_entry *Type = FindEntryByValue(Layout->Type->Type.Enum, Entity->Type);
    const world_entry *Entry = FindWorldLevel(World, Link->To.Level);
    if (!IsAmongTypes(Layout, Link->RefersTo, Row))
        AddWorldFinding(Findings, At,
                        "%s: broken link: it leads to %s %u of %s, but only these types will do: %s",
                        Link->Place, Type ? Type->Name : "entity", Entity->ID,
                        Entry ? Entry->File : "this level", Link->RefersTo);
    Release(Row);
}

void CheckLinks(const world *World, const link_scan *Scan, const level_summary *Summary,
                world_findings *Findings) {
    renumberings OfWorld = ReadRenumberings(World->Data);
    ForEach(const world_link, Link, &Summary->Links) {
        world_finding At = {Summary->ID, true, .Finding = {Link->Table, Link->Key, .Member = Link->Member}};
        tabula_level_link Meant = MeaningOfLink(Scan, &OfWorld, Link->To, Link->Source);
        const world_entry *Entry = FindWorldLevel(World, Meant.Level);
        const level_summary *Target = Meant.Level == Summary->ID ? Summary : FindSummary(Scan, Meant.Level);
        const summary_entity *Entity = Target ? FindSummaryEntity(Target, Meant.Entity) : NULL;
        At.IsFromMerge = Entry && (Meant.Level != Link->To.Level || Meant.Entity != Link->To.Entity);
        if (!Entry && Target != Summary)
            ReportLostLevel(World, Link, At, Findings);
        else if (Entry && Meant.Level != Link->To.Level)
            AddWorldFinding(Findings, At, "%s: broken link: a merge gave %s a new ID; " RUN_WORLD,
                            Link->Place, Entry->File);
        else if (Entry && Meant.Entity != Link->To.Entity)
            AddWorldFinding(Findings, At,
                            "%s: broken link: a merge renumbered entity %u of %s to %u; " RUN_WORLD,
                            Link->Place, Link->To.Entity, Entry->File, Meant.Entity);
        else if (Meant.Entity && Target && Target->IsRead && !Entity)
            AddWorldFinding(Findings, At, "%s: broken link: %s has no entity %u", Link->Place,
                            Entry ? Entry->File : "this level", Meant.Entity);
        else if (Entity && Link->RefersTo)
            CheckLinkedType(World, Link, Entity, At, Findings);
    }
    FreeRenumberings(&OfWorld);
}

static world_finding AtWorldRow(const world *World, tabula_level_ref ID, b32 IsWarning) {
    return (world_finding){ID, .Finding = {WorldTable(World->Schema, ID ? World_Levels : World_Header), ID,
                                           .IsWarning = IsWarning}};
}

static void CheckMissingLevels(const world *World, world_findings *Findings) {
    const world_entry *Unlisted = World->Levels.Count ? LastItem(&World->Levels) : NULL;
    Unlisted = Unlisted && !Unlisted->IsListed ? Unlisted : NULL;
    ForEach(const world_entry, Entry, &World->Missing) {
        world_finding At = AtWorldRow(World, Entry->ID, false);
        const world_entry *Holder = FindLevelNamed(World, TextOf(Entry->File));
        if (!Entry->File[0])
            AddWorldFinding(Findings, At, "the level %u has no File; give it one, or remove its row",
                            Entry->ID);
        else if (Holder)
            AddWorldFinding(
                Findings, At,
                "the level %u names %s, which is the level %u; remove its row with \"tabula world --prune\"",
                Entry->ID, Entry->File, Holder->ID);
        else if (Unlisted)
            AddWorldFinding(
                Findings, At,
                "%s is listed, but missing; if it has another name now, such as %s, write that in its row, or else remove the row with \"tabula world --prune\"",
                Entry->File, Unlisted->File);
        else
            AddWorldFinding(
                Findings, At,
                "%s is listed, but missing; bring it back, or remove its row with \"tabula world --prune\"",
                Entry->File);
    }
}

static b32 RectsMatchOnMap(rect A, rect B) {
    return fabsf(A.X - B.X) + fabsf(A.Y - B.Y) + fabsf(A.W - B.W) + fabsf(A.H - B.H) < 1e-3F;
}

static void CheckEntryIsCurrent(const world *World, const world_entry *Entry, const level_summary *Summary,
                                world_findings *Findings) {
    world_finding At = AtWorldRow(World, Entry->ID, true);
    b32 IsExplicit = IsWorldExplicit(World);
    if (IsExplicit && !Entry->IsListed)
        AddWorldFinding(Findings, At, "%s is not listed, so it is played last; " RUN_WORLD, Entry->File);
    text Listed =
        Entry->IsRenamed ? StringIn(World->Data, FindWorldRow(World->Data, Entry->ID)->File) : Literal("");
    if (Entry->Rival)
        AddWorldFinding(Findings, AtWorldRow(World, Entry->ID, false), RIVALS_MESSAGE, Spread(Listed),
                        Entry->File, Entry->Rival);
    else if (Entry->IsRenamed)
        AddWorldFinding(Findings, At, "%.*s is now %s; " RUN_WORLD, Spread(Listed), Entry->File);
    if (Summary && Summary->IsRead && !Summary->IsHeld && Entry->IsPlaced &&
        !RectsMatchOnMap(Summary->Bounds, Entry->Bounds))
        AddWorldFinding(Findings, At, "%s has another size than its rectangle on the map; " RUN_WORLD,
                        Entry->File);
    if (Summary && Summary->Renumberings.Count)
        AddWorldFinding(Findings, At,
                        "a merge renumbered entities of %s, and links may have to follow; " RUN_WORLD,
                        Entry->File);
}

// Projects from before there were worlds must still ship, so without a world file these are warnings.
static void CheckReach(const world *World, const link_scan *Scan, world_findings *Findings) {
    level_reach *Reach = FindReachedLevels(World, Scan);
    for (u32 Index = 0; Reach && Index < World->Levels.Count; Index++) {
        const world_entry *Entry = &World->Levels.Items[Index],
                          *Linker = FindWorldLevel(World, Reach[Index].Linker);
        if (Reach[Index].IsReached)
            continue;
        const char *Start = StartOfWorld(World)->File;
        const char *Why = Entry->IsSide ? "it is a side level"
                          : IsWorldExplicit(World)
                              ? PushFormat(&Findings->Arena, "it comes before the starting level, %s", Start)
                              : PushFormat(&Findings->Arena,
                                           "its name comes before that of the game's FirstLevel, %s", Start);
        world_finding At = AtWorldRow(World, Entry->ID, !IsWorldExplicit(World));
        if (Linker)
            AddWorldFinding(Findings, At,
                            "%s can never be reached: %s, and only unreachable levels link to it, such as %s",
                            Entry->File, Why, Linker->File);
        else
            AddWorldFinding(Findings, At, "%s can never be reached: %s, and no level links to it",
                            Entry->File, Why);
    }
    Release(Reach);
}

void CheckWorld(const world *World, const link_scan *Scan, world_findings *Findings) {
    tabula_level_ref Start = HeaderOfWorld(World->Data)->Start;
    if (Start && !FindWorldLevel(World, Start) && !FindMissingLevel(World, Start))
        AddWorldFinding(Findings, AtWorldRow(World, 0, false), "Start: no level has the ID %u", Start);
    renumberings OfWorld = ReadRenumberings(World->Data);
    if (OfWorld.Count)
        AddWorldFinding(Findings, AtWorldRow(World, 0, true),
                        "a merge gave a level a new ID, and links may have to follow; " RUN_WORLD);
    FreeRenumberings(&OfWorld);
    CheckMissingLevels(World, Findings);
    ForEach(const world_entry, Entry, &World->Levels)
        CheckEntryIsCurrent(World, Entry, FindSummary(Scan, Entry->ID), Findings);
    CheckReach(World, Scan, Findings);
}
