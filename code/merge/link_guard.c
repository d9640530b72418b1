#include "merge/worlds.h"

b32 IsLinkedTable(const schema *Schema, table_id Table) {
    return (Table == Table_Entities || Table == WorldTable(Schema, World_Levels)) && GameHasLinks(Schema);
}

// Their side may have renamed the file, so the ID that our version carries comes first.
static void ScanOurSide(link_guard *Guard, const level *Ours) {
    if (Guard->World)
        return;
    text Path = TextOf(Guard->Path);
    Guard->World = FindWorld(Ours->Schema, FolderOf(Path));
    ScanWorld(&Guard->Scan, Guard->World);
    const world_entry *Named = FindLevelNamed(Guard->World, FileNameOf(Path));
    const world_entry *Carried = FindWorldLevel(Guard->World, CarriedIDOf(Ours));
    const level_summary *OfNamed = Named ? FindSummary(&Guard->Scan, Named->ID) : NULL;
    b32 IsNamedOurs = OfNamed && OfNamed->CarriedID == CarriedIDOf(Ours);
    Guard->ID = Carried && !IsNamedOurs ? Carried->ID : Named ? Named->ID : 0;
}

key_map TakeUnlinkedOfOurs(link_guard *Guard, const level *Ours, key_map *NewIDs) {
    key_map Linked = {0}, Taken = {0};
    ScanOurSide(Guard, Ours);
    ForEach(level_summary *, Summary, &Guard->Scan.List) {
        ForEach(const world_link, Link, &(*Summary)->Links) {
            if (Link->To.Level == Guard->ID)
                SetMapped(&Linked, Link->To.Entity, true);
            if ((*Summary)->ID == Guard->ID && Link->Table == Table_Entities)
                SetMapped(&Linked, Link->Key, true); // The note of another merge may name it by this ID.
        }
    }
    for (map_walk Walk = {.Map = NewIDs}; Guard->ID && NextKey(&Walk);) {
        u32 New = GetMapped(NewIDs, Walk.Key);
        if (!GetMapped(&Linked, Walk.Key) && !FindRow(Ours, Table_Entities, New))
            SetMapped(&Taken, Walk.Key, New);
    }
    for (map_walk Walk = {.Map = &Taken}; NextKey(&Walk);)
        SetMapped(NewIDs, Walk.Key, 0);
    FreeMap(&Linked);
    return Taken;
}

void GuardRenumbering(link_guard *Guard, const level *Ours, table_id Table, const key_map *NewIDs,
                      b32 IsOurs) {
    ScanOurSide(Guard, Ours);
    b32 IsOfEntities = Table == Table_Entities;
    if (IsOfEntities && !Guard->ID)
        return;
    keyed_array IDs = ListMapInOrder(NewIDs);
    key_map ByOldID = {0};
    ForEach(const keyed_value, ID, &IDs) {
        PushItem(&Guard->Changes, (renumbering){(u32)ID->Key, ID->Value, .IsOurs = IsOurs});
        SetMapped(&ByOldID, ID->Key, Guard->Changes.Count);
    }
    ForEach(level_summary *, Summary, &Guard->Scan.List) {
        ForEach(const world_link, Link, &(*Summary)->Links) {
            u32 Number = !IsOfEntities                 ? GetMapped(&ByOldID, Link->To.Level)
                         : Link->To.Level == Guard->ID ? GetMapped(&ByOldID, Link->To.Entity)
                                                       : 0;
            if (Number)
                PushItem(&Guard->Changes.Items[Number - 1].OurLinks, Link->Source);
        }
    }
    FreeMap(&ByOldID);
    FreeItems(&IDs);
}

void FreeLinkGuard(link_guard *Guard) {
    FreeScan(&Guard->Scan);
    FreeRenumberings(&Guard->Changes);
}
