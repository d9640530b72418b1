#include "world/refresh.h"

#include "format/io/saving.h"

b32 RefreshWorldRows(level_writer *Writer, const world *World, const link_scan *Scan) {
    b32 Ok = ListAllLevels(Writer, World);
    for (u32 Index = 0; Ok && Index < World->Levels.Count; Index++) {
        const level_summary *Summary = FindSummary(Scan, World->Levels.Items[Index].ID);
        Ok = !Summary || !Summary->IsRead || SetWorldBounds(Writer, Summary->ID, Summary->Bounds);
    }
    return Ok;
}

typedef struct {
    leaf_changer Changer;
    const link_scan *Scan;
    const renumberings *OfWorld;
    tabula_level_ref Own;
    u64 Source;
} link_mender;

static b32 MendLinkLeaf(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    const link_mender *Mender = (const link_mender *)Changer;
    const value_type *Type = &Leaf->Member->Type;
    if (!IsLinkKind(Type->Kind))
        return true;
    tabula_level_link Old = LoadLevelLink(Type, Copy),
                      Whole = {Old.Level ? Old.Level : Mender->Own, Old.Entity};
    tabula_level_link New = MeaningOfLink(Mender->Scan, Mender->OfWorld, Whole, Mender->Source);
    New.Level = Old.Level ? New.Level : 0;
    memcpy(Copy, &New, Type->ItemSize);
    return true;
}

// Writer's level is the one that Summary describes.
static b32 MendLinks(level_writer *Writer, const level_summary *Summary, const link_scan *Scan,
                     const renumberings *OfWorld, buffer *Log) {
    level *Level = Writer->Level;
    buffer Value = {0};
    b32 Ok = true;
    ForEach(const world_link, Link, &Summary->Links) {
        tabula_level_link Meant = MeaningOfLink(Scan, OfWorld, Link->To, Link->Source);
        if (!Ok || (Meant.Level == Link->To.Level && Meant.Entity == Link->To.Entity))
            continue;
        AppendFormat(Log, "%s: changed from %u %u to %u %u\n", Link->Place, Link->To.Level, Link->To.Entity,
                     Meant.Level, Meant.Entity);
        const member *Member = FindMember(LayoutOf(Level, Link->Table), Link->Member);
        link_mender Mender = {{MendLinkLeaf}, Scan, OfWorld, Summary->ID, Link->Source};
        Value.Size = 0;
        Ok = !AppendChangedValue(&Value, &Level->Pool, Member,
                                 FindRow(Level, Link->Table, Link->Key) + Member->Offset, &Mender.Changer) ||
             RecordValue(Writer, Link->Table, Link->Key, Member->Address, BufferText(&Value));
    }
    FreeBuffer(&Value);
    return Ok;
}

// Changes the level's links or, with a null OfWorld, removes its notes of renumberings.
static b32 RewriteLevel(const world *World, const link_scan *Scan, const world_entry *Entry,
                        const renumberings *OfWorld, mend_listener *Listener) {
    diagnostics Diagnostics = {0};
    loaded_level Loaded = LoadWorldLevel(World, Entry->ID, &Diagnostics);
    if (!Loaded.Level) {
        Listener->Hear(Listener, Entry, Literal(""), &Diagnostics);
        return false;
    }
    FreeDiagnostics(&Diagnostics);
    diagnostics Saving = {0};
    buffer Log = {0};
    arena Arena = {0};
    level_summary Summary = SummariseLevel(Loaded.Level, Entry->ID);
    level_writer Writer = {.Level = Loaded.Level};
    if (!OfWorld)
        RemoveRenumberings(Loaded.Level);
    if (OfWorld && !MendLinks(&Writer, &Summary, Scan, OfWorld, &Log))
        Report(&Saving, Severity_Error, InFile, "%s", Writer.Problem.Text);
    else
        SaveLevelAt(Loaded.Level, ParseAddress(TextOf(Entry->Path), &Arena), Loaded.Format, Enums_AsNames,
                    &Saving);
    b32 Ok = !HasErrors(&Saving);
    Listener->Hear(Listener, Entry, Ok ? BufferText(&Log) : Literal(""), &Saving);
    FreeSummary(&Summary);
    FreeWriter(&Writer);
    FreeLevel(Loaded.Level);
    FreeBuffer(&Log);
    FreeArena(&Arena);
    return Ok;
}

static b32 HasLinksToMend(const link_scan *Scan, const level_summary *Summary, const renumberings *OfWorld) {
    ForEach(const world_link, Link, &Summary->Links) {
        tabula_level_link Meant = MeaningOfLink(Scan, OfWorld, Link->To, Link->Source);
        if (Meant.Level != Link->To.Level || Meant.Entity != Link->To.Entity)
            return true;
    }
    return false;
}

b32 FollowMerges(const world *World, const link_scan *Scan, mend_listener *Listener) {
    renumberings OfWorld = ReadRenumberings(World->Data);
    b32 IsDone = true;
    ForEach(const world_entry, Entry, &World->Levels) {
        const level_summary *Summary = FindSummary(Scan, Entry->ID);
        if (Summary && (!Summary->IsRead || HasLinksToMend(Scan, Summary, &OfWorld)))
            IsDone &= RewriteLevel(World, Scan, Entry, &OfWorld, Listener);
    }
    ForEach(const world_entry, Entry, &World->Levels) {
        const level_summary *Summary = FindSummary(Scan, Entry->ID);
        if (IsDone && Summary && Summary->Renumberings.Count)
            IsDone = RewriteLevel(World, Scan, Entry, NULL, Listener);
    }
    FreeRenumberings(&OfWorld);
    return IsDone;
}
