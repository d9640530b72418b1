// A level is reached if the game starts with it, if its code or its Progress opens it, or if a level that is
// reached links to it or comes before it in the order of play.
#include "world/check.h"

typedef struct {
    const world *World;
    level_reach *Levels;
    u32_array Waiting; // Indices of reached levels whose ways out have not been followed.
} reach_search;

static void ReachLevel(reach_search *Search, const world_entry *Entry) {
    if (!Entry || Search->Levels[Entry->Index].IsReached)
        return;
    Search->Levels[Entry->Index].IsReached = true;
    PushItem(&Search->Waiting, Entry->Index);
}

static void ReachFromProgress(reach_search *Search) {
    const schema *Schema = Search->World->Schema;
    const struct_layout *Layout = &Schema->Tables[WorldTable(Schema, World_Progress)];
    ForEachMember(Member, Layout) {
        for (leaf_walk Walk = WalkLeaves(&Schema->Pool, Member, Layout->Defaults + Member->Offset);
             NextLeaf(&Walk);) {
            const value_type *Type = &Walk.Leaf.Member->Type;
            if (IsLinkKind(Type->Kind))
                ReachLevel(Search, FindWorldLevel(Search->World, LoadLevelLink(Type, Walk.Leaf.Item).Level));
        }
    }
}

// For each level, the index of the next in the order of play, or Count. A search from each would be
// quadratic.
static u32 *ListNextLevels(const world *World) {
    u32 Count = World->Levels.Count, *Next = Allocate(u32, Count + 1);
    for (u32 Index = Count, Later = Count; Index-- > 0;) {
        Next[Index] = Later;
        Later = World->Levels.Items[Index].IsSide ? Later : Index;
    }
    return Next;
}

static void NoteLinkers(const world *World, const link_scan *Scan, level_reach *Levels) {
    ForEach(const world_entry, Entry, &World->Levels) {
        const level_summary *Summary = FindSummary(Scan, Entry->ID);
        for (u32 Index = 0; Summary && Index < Summary->Links.Count; Index++) {
            const world_entry *Target = FindWorldLevel(World, Summary->Links.Items[Index].To.Level);
            if (Target && Target != Entry)
                Levels[Target->Index].Linker = Entry->ID;
        }
    }
}

level_reach *FindReachedLevels(const world *World, const link_scan *Scan) {
    reach_search Search = {World, Allocate(level_reach, World->Levels.Count + 1), {0}};
    u32 *Next = ListNextLevels(World);
    b32 HasLinks = GameHasLinks(World->Schema), IsKnown = true;
    ReachLevel(&Search, StartOfWorld(World));
    ReachFromProgress(&Search);
    ForEach(const world_entry, Entry, &World->Levels)
        ReachLevel(&Search, Entry->IsOpenedByCode ? Entry : NULL);
    while (Search.Waiting.Count) {
        u32 Index = Search.Waiting.Items[--Search.Waiting.Count];
        const level_summary *Summary = FindSummary(Scan, World->Levels.Items[Index].ID);
        ReachLevel(&Search, Next[Index] < World->Levels.Count ? &World->Levels.Items[Next[Index]] : NULL);
        IsKnown &= !HasLinks || (Summary && Summary->IsRead);
        for (u32 At = 0; Summary && At < Summary->Links.Count; At++)
            ReachLevel(&Search, FindWorldLevel(World, Summary->Links.Items[At].To.Level));
    }
    NoteLinkers(World, Scan, Search.Levels);
    Release(Next);
    FreeItems(&Search.Waiting);
    if (IsKnown)
        return Search.Levels;
    Release(Search.Levels);
    return NULL;
}
