#include "editor/solver/path.h"

#include "platform/platform.h"

typedef struct {
    v2 Pos;
    u32 LastLeg; // An index into the path's legs, plus one.
} traced_entity;

typedef struct {
    u32 ID;
    v2 From, To;
    b32 IsAvatar;
} entity_motion;

typedef struct path_tracer {
    level *Level;
    history History;
    playtest Playtest;
    buffer Moves;
    u32 Played, Skipped;
    u32 Avatar; // The ID of the first one, or 0.

    array_of(traced_entity) Entities;
    key_map NumberByID;              // An index into Entities, plus one.
    array_of(entity_motion) Motions; // Of the latest move.
    path_stops Changes;              // For each move, the middle of the rows that it changed.
    u32 Pushed, PushedAt;            // The entity of the latest stop, and the move that last pushed it.
} path_tracer;

static void FreeTracer(solution_path *Path) {
    path_tracer *Tracer = Path->Tracer;
    if (!Tracer)
        return;
    FreePlaytest(&Tracer->Playtest);
    FreeHistory(&Tracer->History);
    FreeLevel(Tracer->Level);
    FreeBuffer(&Tracer->Moves);
    FreeItems(&Tracer->Entities);
    FreeMap(&Tracer->NumberByID);
    FreeItems(&Tracer->Motions);
    FreeItems(&Tracer->Changes);
    Release(Tracer);
    Path->Tracer = NULL;
}

void FreePath(solution_path *Path) {
    FreeTracer(Path);
    FreeItems(&Path->Legs);
    FreeItems(&Path->Stops);
    *Path = (solution_path){0};
}

// An entity that is new to the tracer starts at Pos.
static traced_entity *TracedEntity(path_tracer *Tracer, u32 ID, v2 Pos) {
    if (AddMapped(&Tracer->NumberByID, ID, Tracer->Entities.Count + 1))
        PushItem(&Tracer->Entities, (traced_entity){.Pos = Pos});
    return &Tracer->Entities.Items[GetMapped(&Tracer->NumberByID, ID) - 1];
}

void StartPath(solution_path *Path, const level *Level, text Moves, u32 Skipped) {
    FreePath(Path);
    path_tracer *Tracer = Path->Tracer = Allocate(path_tracer, 1);
    Tracer->Level = CopyLevelForPlay(Level);
    Tracer->Skipped = Skipped;
    SetBuffer(&Tracer->Moves, TextBefore(Moves, Minimum(Moves.Size, MAX_PATH_MOVES)));
    BeginPlaytest(&Tracer->Playtest, Tracer->Level, &Tracer->History, NULL);
    CatchUpWithEdits(&Tracer->Playtest);
    for (row_walk Walk = BeginUnorderedWalk(&Tracer->Level->Tables[Table_Entities].Rows); NextRow(&Walk);)
        TracedEntity(Tracer, (u32)Walk.Key, PosOf(Tracer->Level, Walk.Row));
    Tracer->Avatar = FindFirstOfType(&Tracer->Playtest.Stage, Level->Schema->Game.Avatar);
    Path->HasAvatar = Tracer->Avatar != 0;
    Path->IsCut = Moves.Size > MAX_PATH_MOVES;
}

static b32 AreSamePlace(v2 A, v2 B) {
    return LengthV2(SubtractV2(A, B)) < 0.01F;
}

static v2 DirectionBetween(v2 From, v2 To) {
    v2 Step = SubtractV2(To, From);
    return AreSamePlace(From, To) ? (v2){0} : ScaleV2(Step, 1 / LengthV2(Step));
}

static b32 GoesStraightOn(v2 From, v2 To, const entity_motion *Motion) {
    return AreSamePlace(To, Motion->From) &&
           AreSamePlace(DirectionBetween(From, To), DirectionBetween(Motion->From, Motion->To));
}

static void NoteMotion(path_tracer *Tracer, u32 ID, const u8 *Entity) {
    const level *Level = Tracer->Level;
    v2 Pos = PosOf(Level, Entity);
    traced_entity *Traced = TracedEntity(Tracer, ID, Pos);
    b32 IsAvatar = Tracer->Avatar &&
                   NamesMatch(TypeNameOf(Level, Table_Entities, Entity), TextOf(Level->Schema->Game.Avatar));
    if (!AreSamePlace(Traced->Pos, Pos))
        PushItem(&Tracer->Motions, (entity_motion){ID, Traced->Pos, Pos, IsAvatar});
    Traced->Pos = Pos;
}

// Fills in Motions, and returns the range of the cells that changed.
static cell_range ReadChanges(path_tracer *Tracer, change_walk Walk) {
    const level *Level = Tracer->Level;
    cell_range Changed = NO_CELLS;
    Tracer->Motions.Count = 0;
    while (NextChange(&Walk)) {
        if (Walk.Change.Table == Table_Chunks)
            Changed = RangeWith(Changed, CellOfKey(Walk.Change.Key));
        if (Walk.Change.Table != Table_Entities)
            continue;
        const u8 *Entity = FindRow(Level, Table_Entities, Walk.Change.Key);
        Changed = RangeWith(Changed, Entity ? CellOfEntity(Level, Entity) : Walk.Change.Was);
        if (Entity)
            NoteMotion(Tracer, (u32)Walk.Change.Key, Entity);
        else // The game may give its ID to a new entity somewhere else.
            SetMapped(&Tracer->NumberByID, Walk.Change.Key, 0);
    }
    return Changed;
}

// Returns false if the motion only made the entity's last leg longer.
static b32 AddLeg(solution_path *Path, const entity_motion *Motion) {
    traced_entity *Traced = TracedEntity(Path->Tracer, Motion->ID, Motion->To);
    path_leg *Last = Traced->LastLeg ? &Path->Legs.Items[Traced->LastLeg - 1] : NULL;
    b32 IsJump = LengthV2(SubtractV2(Motion->To, Motion->From)) > 1.5F;
    if (Last && !IsJump && !Last->IsJump && GoesStraightOn(Last->From, Last->To, Motion)) {
        Last->To = Motion->To;
        return false;
    }
    PushItem(&Path->Legs, (path_leg){Motion->From, Motion->To, Traced->LastLeg, IsJump});
    Traced->LastLeg = Path->Legs.Count;
    return true;
}

// An entity was pushed if it left a place that the Avatar entered. One that the Avatar stopped short of was
// pushed if it went off the way that the move points. After a plain step that is not so, as it may be
// walking.
static b32 WasPushed(const entity_motion *Other, const entity_motion *Avatar, v2 Pointed) {
    v2 Along = DirectionBetween(Avatar->From, Avatar->To);
    r32 Length = LengthV2(SubtractV2(Avatar->To, Avatar->From));
    r32 Reach = Clamp(DotV2(SubtractV2(Other->From, Avatar->From), Along), Minimum(Length, 1), Length);
    if (Length > 0.5F && LengthV2(SubtractV2(AddV2(Avatar->From, ScaleV2(Along, Reach)), Other->From)) < 0.5F)
        return true;
    return (Length < 0.5F || Length > 1.5F) && AreSamePlace(AddV2(Avatar->To, Pointed), Other->From) &&
           AreSamePlace(DirectionBetween(Other->From, Other->To), Pointed);
}

static void AddPushes(solution_path *Path, const entity_motion *Avatar, v2 Pointed) {
    path_tracer *Tracer = Path->Tracer;
    ForEach(const entity_motion, Other, &Tracer->Motions) {
        if (Other->IsAvatar || !WasPushed(Other, Avatar, Pointed))
            continue;
        path_stop *Last = Path->Stops.Count ? LastItem(&Path->Stops) : NULL;
        if (Last && Tracer->Pushed == Other->ID && Tracer->PushedAt + 1 == Tracer->Played &&
            GoesStraightOn(Last->From, Last->To, Other))
            *Last = (path_stop){Last->From, Other->To, Path->Legs.Count};
        else
            PushItem(&Path->Stops, (path_stop){Other->From, Other->To, Path->Legs.Count});
        Tracer->Pushed = Other->ID;
        Tracer->PushedAt = Tracer->Played;
    }
}

static void MarkAvatarsMove(solution_path *Path, v2 Pointed) {
    path_tracer *Tracer = Path->Tracer;
    b32 HasMoved = false;
    ForEach(const entity_motion, Motion, &Tracer->Motions) {
        if (!Motion->IsAvatar)
            continue;
        HasMoved = true;
        AddLeg(Path, Motion);
        AddPushes(Path, Motion, Pointed);
    }
    const u8 *Avatar = FindRow(Tracer->Level, Table_Entities, Tracer->Avatar);
    if (HasMoved || !Avatar)
        return;
    entity_motion Standing = {Tracer->Avatar, PosOf(Tracer->Level, Avatar), PosOf(Tracer->Level, Avatar),
                              true};
    AddLeg(Path, &Standing);
    AddPushes(Path, &Standing, Pointed);
}

// The first entity to turn or to set off gets the move's number.
static void MarkEveryMotion(solution_path *Path) {
    u32 StopsBefore = Path->Stops.Count;
    ForEach(const entity_motion, Motion, &Path->Tracer->Motions)
        if (AddLeg(Path, Motion) && Path->Stops.Count == StopsBefore)
            PushItem(&Path->Stops, (path_stop){Motion->From, Motion->From, 0});
    if (Path->Stops.Count)
        LastItem(&Path->Stops)->LegEnd = Path->Legs.Count;
}

// Returns false if the path cannot go on.
static b32 TraceMove(solution_path *Path) {
    path_tracer *Tracer = Path->Tracer;
    const puzzle_rules *Rules = &Tracer->Level->Schema->Game.Puzzle;
    char Letter = Tracer->Moves.Data[Tracer->Played++];
    u64 Before = Tracer->Level->Revision;
    change_walk Walk;
    b32 HasCounted = PlayInput(&Tracer->Playtest, (played_input){.Letter = Letter});
    if (Tracer->Playtest.Fault.Text[0] || !BeginChanges(Tracer->Level, Before, &Walk))
        return false;
    cell_range Changed = ReadChanges(Tracer, Walk);
    if (!HasCounted || Tracer->Played <= Tracer->Skipped)
        return true;
    if (Path->HasAvatar)
        MarkAvatarsMove(Path, DirectionOfInput(Rules->Moves[FindMove(Rules, Letter)].Input));
    else
        MarkEveryMotion(Path);
    if (Changed.Min.X <= Changed.Max.X) {
        v2 Middle = {((r32)Changed.Min.X + (r32)Changed.Max.X) / 2,
                     ((r32)Changed.Min.Y + (r32)Changed.Max.Y) / 2};
        PushItem(&Tracer->Changes, (path_stop){Middle, Middle, 0});
    }
    return Path->Legs.Count <= MAX_PATH_MOVES;
}

static void FinishPath(solution_path *Path) {
    b32 HasMoved = false;
    ForEach(const path_leg, Leg, &Path->Legs)
        HasMoved |= !AreSamePlace(Leg->From, Leg->To);
    if (!HasMoved && !Path->Stops.Count) {
        Path->Legs.Count = 0;
        Path->HasAvatar = false;
        ForEach(const path_stop, Change, &Path->Tracer->Changes)
            PushItem(&Path->Stops, *Change);
    }
    FreeTracer(Path);
}

void TracePath(solution_path *Path, r64 Seconds) {
    path_tracer *Tracer = Path->Tracer;
    r64 End = Platform()->Seconds() + Seconds;
    b32 IsGoing = true;
    while (IsGoing && Tracer->Played < Tracer->Moves.Size) {
        IsGoing = TraceMove(Path);
        if (Platform()->Seconds() > End)
            break;
    }
    ForgetThePast(&Tracer->Playtest);
    Path->IsCut |= !IsGoing;
    if (!IsGoing || Tracer->Played == Tracer->Moves.Size)
        FinishPath(Path);
}
