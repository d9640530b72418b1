// Decides where a moment leads: through a door, over an edge, to the next level, or back to this one's start.
#include "play/session.h"
#include "world/world.h"

b32 TabulaPlayGoToNeighbour(const play_context *Play, v2 Pos) {
    const game_units *Units = &LayoutOf(Play->Level, Table_Entities)->Units;
    const world *World = WorldOfLevel(Play->Level);
    const world_entry *There = FindWorldLevel(World, TabulaFindNeighbour(Play->Level, Pos));
    if (!There)
        return false;
    v2 Shift = SubtractV2(FindWorldLevel(World, IDOfLevel(Play->Level))->Origin, There->Origin);
    TabulaPlayGoTo(Play, (tabula_level_link){There->ID, 0});
    Play->Stage->Requests.WalksOver = true;
    Play->Stage->Requests.Place = (v2){(r32)(Pos.X / Units->CellSize[0] + Units->Origin + Shift.X),
                                       (r32)(Pos.Y / Units->CellSize[1] + Units->Origin + Shift.Y)};
    return true;
}

// A level that has no file yet has the ID 0, and can still restart itself.
static b32 FindPathOfLevel(const level *Level, text From, tabula_level_ref ID, buffer *Path,
                           problem *Problem) {
    const world *World = WorldOfLevel(Level);
    const world_entry *Found = FindWorldLevel(World, ID), *Missing = FindMissingLevel(World, ID);
    if (ID == IDOfLevel(Level) || Found) {
        SetBuffer(Path, ID == IDOfLevel(Level) ? From : TextOf(Found->Path));
        return true;
    }
    if (Missing)
        return Fail(Problem, "the way leads to %s, whose file is missing", Missing->File);
    return ID ? Fail(Problem, "the way leads to the level with the ID %u, which is not in this world", ID)
              : Fail(Problem, "the way leads nowhere, as its link names no level");
}

static b32 PlanRequestedWay(playtest *Playtest, text From, buffer *Path, entrance *Entrance) {
    const play_requests *Requests = &Playtest->Stage.Requests;
    const level *Level = Playtest->Stage.Writer.Level;
    CarryAlong(Entrance, Level, Progress_AsItStands);
    Entrance->From = IDOfLevel(Level);
    Entrance->Entity = Requests->To.Entity;
    Entrance->HasPlace = Requests->WalksOver;
    Entrance->Place = Requests->Place;
    if (Requests->WalksOver)
        CarryAvatar(Entrance, &Playtest->Stage);
    return FindPathOfLevel(Level, From, Requests->To.Level, Path, &Playtest->Fault);
}

// After the last level, the game starts over.
static void PlanNextLevel(const level *Level, text From, buffer *Path, entrance *Entrance) {
    const world *World = WorldOfLevel(Level);
    const world_entry *Next = NextWorldLevel(World, IDOfLevel(Level));
    Next = Next ? Next : StartOfWorld(World);
    CarryAlong(Entrance, Level, Progress_AsItStands);
    SetBuffer(Path, Next ? TextOf(Next->Path) : From);
}

// The rules' own wish counts before a win or a loss. Those lead on only if no card waits for the player.
b32 PlanDeparture(playtest *Playtest, text From, buffer *Path, entrance *Entrance) {
    const level *Level = Playtest->Stage.Writer.Level;
    u32 Hidden = Level->Schema->Game.Screen.HiddenOverlay;
    if (Playtest->Stage.Requests.Travels)
        return PlanRequestedWay(Playtest, From, Path, Entrance);
    if (PresentOutcome(Playtest) == Play_Won && (Hidden & TabulaOverlay_Won)) {
        PlanNextLevel(Level, From, Path, Entrance);
    } else if (PresentOutcome(Playtest) == Play_Lost && (Hidden & TabulaOverlay_Lost)) {
        PlanRestart(Entrance, Level);
        SetBuffer(Path, From);
    }
    return Path->Size > 0;
}
