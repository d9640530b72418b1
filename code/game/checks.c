// All of these are warnings: a level with one may be work in progress, or may even play well.
//
// A piece is judged by its own cell and by counts, so an edit repeats only a few calls on a level of any
// size. A warning for a level that reading.c refuses starts with the words of its Fault, which tells the
// editor that the two are one problem.
#include "game/checks.h"

#include "game/layers.h"
#include "game/walking.h"

#define MAX_DOOR_CELLS 4096 // Of a larger Door, only so many cells are looked at.

static const char *NameOfType(entity_type Type) {
    enum_definition Types = Describe_entity_type();
    for (u32 Index = 0; Index < Types.EntryCount; Index++)
        if (Types.Entries[Index].Value == (u32)Type)
            return Types.Entries[Index].Name;
    return "entity";
}

static u32 CountBlocks(const level *Level) {
    u32 Count = TabulaCountEntities(Level, Entity_Block);
    for (u32 Type = Entity_BlueBlock; Type <= Entity_YellowBlock; Type++)
        Count += TabulaCountEntities(Level, Type);
    return Count;
}

// A level without an objective has only been begun, so it is not yet asked for a Player.
static void CheckCounts(const tabula_check *Check) {
    const level *Level = Check->Level;
    u32 Goals = TabulaCountEntities(Level, Entity_Goal), Homes = TabulaCountEntities(Level, Entity_Home);
    if ((Goals || Homes) && !TabulaCountEntities(Level, Entity_Player))
        TabulaWarn(Check, NULL, "there is no Player. Place one from the palette");
    if (Goals && Goals > CountBlocks(Level))
        TabulaWarn(Check, NULL, "there are more Goals than blocks. Add %u, or delete Goals",
                   Goals - CountBlocks(Level));
    if (Homes && Homes > TabulaCountEntities(Level, Entity_Philosopher))
        TabulaWarn(Check, NULL, "there are more Homes than Philosophers. Add %u, or delete Homes",
                   Homes - TabulaCountEntities(Level, Entity_Philosopher));
}

static b32 IsSolid(const entity *Entity) {
    return IsBlock(Entity->Type) || Entity->Type == Entity_Player || Entity->Type == Entity_Philosopher ||
           Entity->Type == Entity_Guru;
}

static b32 StartsOpen(const level *Level, const entity *Door) {
    const entity_ref *IDs = GetListItems(Level, Door->Plates);
    for (u32 Index = 0; Index < Door->Plates.Count; Index++)
        if (!FindEntity(Level, IDs[Index]) || !IsActivated(Level, FindEntity(Level, IDs[Index])))
            return false;
    return Door->Plates.Count > 0;
}

static b32 SharesWithEarlierBlock(const level *Level, const entity *Piece) {
    for (cell_mates Mates = MatesIn(Level, CellOf(Piece)); IsBlock(Piece->Type) && NextMate(&Mates);)
        if (IsBlock(Mates.Entity->Type) && Mates.Entity->ID < Piece->ID)
            return true;
    return false;
}

// Warns if another piece in the checked one's cell is in its way. Of two equals, the later one is blamed.
static b32 WarnOfOverlap(const tabula_check *Check, const entity *Other) {
    const entity *Piece = Check->Entity;
    entity_type Type = Piece->Type;
    b32 IsTarget = Type == Entity_Goal || Type == Entity_Home || Type == Entity_Plate;
    b32 IsLater = Other->ID < Piece->ID && !CanShare(Piece, Other) && (IsSolid(Other) || Other->Type == Type);
    if (IsLater && IsBlock(Type) && IsBlock(Other->Type))
        TabulaWarn(Check, NULL, "two blocks share (%d, %d). Move or delete this one or %s %u", Check->X,
                   Check->Y, NameOfType(Other->Type), Other->ID);
    else if (IsLater && !SharesWithEarlierBlock(Check->Level, Piece)) // That is the worse fault.
        TabulaWarn(Check, NULL, "it overlaps %s %u at (%d, %d). Move or delete one", NameOfType(Other->Type),
                   Other->ID, Check->X, Check->Y);
    else if (IsTarget && Other->Type == Entity_Guru)
        TabulaWarn(Check, NULL, "nothing can get onto it, as Guru %u stands there. Move one", Other->ID);
    else if (IsSolid(Piece) && Other->Type == Entity_Door && !StartsOpen(Check->Level, Other))
        TabulaWarn(Check, NULL, "it starts inside Door %u, which is shut. Move it, or resize the Door",
                   Other->ID);
    else
        return false;
    return true;
}

// A covered Goal in a wall is no mistake: Sokoban puzzles have them as ornaments. Likewise a pressed Plate.
static b32 IsOrnament(const level *Level, const entity *Piece) {
    for (cell_mates Mates = MatesIn(Level, CellOf(Piece)); NextMate(&Mates);)
        if (IsBlock(Piece->Type) ? Activates(Piece, Mates.Entity)
                                 : IsBlock(Mates.Entity->Type) && Activates(Mates.Entity, Piece))
            return true;
    return false;
}

// Null ground is no floor for a block. A walker may be able to walk on it, so it will do for the rest.
static b32 HasFloor(const level *Level, const entity *Piece) {
    play_cell Cell = CellOf(Piece);
    const chunk *Chunk = FindChunk(Level, Cell.X, Cell.Y);
    b32 IsWalker = Piece->Type == Entity_Player || Piece->Type == Entity_Philosopher;
    if (!Chunk || Chunk->Type != Chunk_Null)
        return Chunk != NULL;
    if (!IsWalker && !IsBlock(Piece->Type) && Piece->Type != Entity_Goal)
        return true;
    return (GroundsEverIn(Level, Cell) & (ANY_GROUND | (IsWalker ? GroundsOf(Level, Piece) : 0))) != 0;
}

static void CheckCell(const tabula_check *Check) {
    const entity *Piece = Check->Entity;
    if (Piece->Type != Entity_Guru && !HasFloor(Check->Level, Piece) && !IsOrnament(Check->Level, Piece))
        TabulaWarn(Check, NULL, "it is off the floor. Move it, or paint ground at (%d, %d)", Check->X,
                   Check->Y);
    for (cell_mates Mates = MatesIn(Check->Level, CellOf(Piece)); NextMate(&Mates);)
        if (Mates.Entity != Piece && WarnOfOverlap(Check, Mates.Entity))
            return;
}

static u64 AreaOf(cell_box Box) {
    return (u64)((s64)Box.Max.X - Box.Min.X + 1) * (u64)((s64)Box.Max.Y - Box.Min.Y + 1);
}

// Of two Doors that overlap, the smaller is blamed, as all of its cells are more likely to be looked at.
static const entity *FindLargerDoor(const level *Level, const entity *Door, play_cell Cell) {
    u64 Area = AreaOf(CellsOf(Door));
    for (cell_mates Mates = MatesIn(Level, Cell); NextMate(&Mates);) {
        u64 OtherArea = Mates.Entity->Type == Entity_Door ? AreaOf(CellsOf(Mates.Entity)) : 0;
        if (OtherArea > Area || (OtherArea == Area && Mates.Entity->ID < Door->ID))
            return Mates.Entity;
    }
    return NULL;
}

static void CheckDoor(const tabula_check *Check) {
    const entity *Door = Check->Entity, *Other = NULL;
    if (!Door->Plates.Count)
        TabulaWarn(Check, "Plates", "it has none, so it never opens. Click a Plate with the Route tool");
    cell_box Box = CellsOf(Door);
    u64 Width = (u64)((s64)Box.Max.X - Box.Min.X + 1);
    b32 IsOnFloor = AreaOf(Box) > MAX_DOOR_CELLS;
    for (u64 Index = 0; Index < AreaOf(Box) && Index < MAX_DOOR_CELLS; Index++) {
        play_cell Cell = {Box.Min.X + (s32)(Index % Width), Box.Min.Y + (s32)(Index / Width)};
        IsOnFloor = IsOnFloor || FindChunk(Check->Level, Cell.X, Cell.Y);
        Other = Other ? Other : FindLargerDoor(Check->Level, Door, Cell);
    }
    if (!IsOnFloor)
        TabulaWarn(Check, NULL, "it is off the floor. Move it, or paint ground at (%d, %d)", Check->X,
                   Check->Y);
    if (Other)
        TabulaWarn(Check, NULL, "it overlaps Door %u. Move or resize one", Other->ID);
}

// A Philosopher skips a stop that it cannot reach, so the next leg starts where that one did.
static void CheckRoute(const tabula_check *Check) {
    const entity *Walker = Check->Entity;
    const entity_ref *IDs = GetListItems(Check->Level, Walker->CheckpointIds);
    play_cell From = CellOf(Walker);
    u32 CellsLeft = 2 * MAX_ROUTE_CELLS;
    for (u32 Index = 0; Index < Walker->CheckpointIds.Count; Index++) {
        const entity *Stop = FindEntity(Check->Level, IDs[Index]);
        if (!Stop)
            continue;
        play_cell To = CellOf(Stop);
        if (IsWalledOff(Check->Level, Walker, From, To, &CellsLeft))
            TabulaWarn(Check, "Checkpoints",
                       "there is no way from (%d, %d) to stop %u at (%d, %d). Paint ground that it walks on, "
                       "or move the stop",
                       From.X, From.Y, Index + 1, To.X, To.Y);
        else
            From = To;
    }
}

static void CheckMembers(const tabula_check *Check) {
    const entity *Piece = Check->Entity;
    if (Piece->Type == Entity_Player && TabulaCountEntities(Check->Level, Entity_Player) > 1)
        TabulaWarn(Check, NULL, "there is more than one Player. Delete all but one");
    if (Piece->Type == Entity_Player && !Piece->ChunkTypes.Count)
        TabulaWarn(Check, "Walks on", "it walks on nothing, so it cannot move. Tick a type of ground");
    if (Piece->Type == Entity_ChunkChanger && !Piece->Cycle.Count)
        TabulaWarn(Check, "Cycle", "it is empty, so the ground never changes. Add types of ground");
    if (Piece->Type == Entity_Philosopher)
        CheckRoute(Check);
    if (Piece->Type != Entity_Goal || Piece->Wants < Goal_Blue || Piece->Wants > Goal_Yellow)
        return;
    entity_type Wanted = (entity_type)(Entity_BlueBlock + (Piece->Wants - Goal_Blue));
    if (!TabulaCountEntities(Check->Level, Wanted))
        TabulaWarn(Check, "Wants", "there is no %s. Place one, or choose another colour", NameOfType(Wanted));
}

// A Camera may be anywhere, and a CheckPoint is judged by the routes that lead to it.
void FindMistakes(const tabula_check *Check) {
    entity_type Type = Check->Entity ? Check->Entity->Type : Entity_Null;
    if (Check->IsLevel) {
        CheckCounts(Check);
    } else if (Type == Entity_Door) {
        CheckDoor(Check);
    } else if (Type != Entity_Null && Type != Entity_Camera && Type != Entity_CheckPoint) {
        CheckMembers(Check);
        CheckCell(Check);
    }
}
