#include "format/io/loading.h"
#include "format/io/saving.h"
#include "play/session.h"

// Past this or MAX_PAST_VISITS, the oldest visits are dropped until a quarter of it is free.
#define MAX_VISITS_BYTES ((size_t)128 << 20)

u32 EarliestMoment(const play_session *Session) {
    const play_journey *Journey = &Session->Journey;
    b32 HasVisits = Journey->Visits.Count && !Session->Playtest.Forgotten;
    return HasVisits ? Journey->Visits.Items[0].Earliest : Journey->Start + Session->Playtest.Forgotten;
}

static u32 CountCommands(const played_inputs *Inputs, u32 From, u32 To) {
    u32 Count = 0;
    for (u32 Index = From; Index < To; Index++)
        Count += Inputs->Items[Index].Command.Type[0] != 0;
    return Count;
}

u32 CountMovesUpTo(const play_session *Session, u32 Moment) {
    const playtest *Playtest = &Session->Playtest;
    const played_inputs *Past = &Session->Journey.Inputs;
    u32 Present = PresentMoment(Playtest);
    return Moment - CountCommands(Past, 0, Past->Count) - LastItem(&Playtest->Moments)->Commands -
           CountCommands(&Playtest->Inputs, Present, Present + Moment - SessionMoment(Session));
}

#define DropFirstItems(Array, Dropped) \
    ((Array)->Count -= (Dropped), \
     memmove((Array)->Items, (Array)->Items + (Dropped), (Array)->Count * sizeof(*(Array)->Items)))

static void DropOldestVisit(play_journey *Journey, size_t *DroppedBytes, u32 *DroppedInputs) {
    past_visit Oldest = Journey->Visits.Items[0];
    DropFirstItems(&Journey->Visits, 1);
    *DroppedBytes += Oldest.Size;
    *DroppedInputs +=
        (Journey->Visits.Count ? Journey->Visits.Items[0].Start : Journey->Start) - Oldest.Earliest;
}

static b32 ArePastVisitsWithin(const play_journey *Journey, size_t DroppedBytes, u32 DroppedInputs,
                               u32 Quarters) {
    size_t Size = Journey->VisitBytes.Size - DroppedBytes +
                  (size_t)(Journey->Inputs.Count - DroppedInputs) * sizeof(played_input);
    return Size <= MAX_VISITS_BYTES / 4 * Quarters && Journey->Visits.Count <= MAX_PAST_VISITS / 4 * Quarters;
}

// Once the present visit has forgotten its start, no way leads back to the others.
static void LimitPastVisits(play_session *Session) {
    play_journey *Journey = &Session->Journey;
    size_t Bytes = 0;
    u32 Inputs = 0, Doors = 0;
    u32 Quarters = Session->Playtest.Forgotten ? 0 : ArePastVisitsWithin(Journey, 0, 0, 4) ? 4 : 3;
    while (Journey->Visits.Count && !ArePastVisitsWithin(Journey, Bytes, Inputs, Quarters))
        DropOldestVisit(Journey, &Bytes, &Inputs);
    if (Bytes) {
        Journey->VisitBytes.Size -= Bytes;
        memmove(Journey->VisitBytes.Data, Journey->VisitBytes.Data + Bytes, Journey->VisitBytes.Size);
    }
    if (Inputs)
        DropFirstItems(&Journey->Inputs, Inputs);
    while (Doors + 1 < Journey->Doors.Count &&
           Journey->Doors.Items[Doors + 1].Moment <= EarliestMoment(Session))
        Doors++;
    if (Doors)
        DropFirstItems(&Journey->Doors, Doors);
}

static void KeepPresentVisit(play_session *Session) {
    play_journey *Journey = &Session->Journey;
    playtest *Playtest = &Session->Playtest;
    buffer *Out = &Journey->VisitBytes, Level = {0};
    size_t Start = Out->Size;
    EncodeSnapshot(PlayedLevel(Session), &Level);
    AppendBlob(Out, BufferText(&Journey->Path));
    AppendBlob(Out, BufferText(&Level));
    AppendHistory(Out, Playtest->Stage.Writer.History);
    SyncMoments(&(snapshot){.Out = Out}, Playtest);
    PushItem(&Journey->Visits,
             (past_visit){Journey->Start, Journey->Start + Playtest->Forgotten, Out->Size - Start});
    for (u32 Index = 0; Index < PresentMoment(Playtest); Index++)
        PushItem(&Journey->Inputs, Playtest->Inputs.Items[Index]);
    FreeBuffer(&Level);
}

// The host sees the level before any of the game's code does, as that may crash.
static void SwitchPlayedLevel(play_session *Session, level *Level, text Path) {
    play_journey *Journey = &Session->Journey;
    SetBuffer(&Journey->Path, Path);
    ChangePlayedLevel(&Session->Playtest, Level);
    Session->Avatar = 0;
    Session->Scene->Glide.Left = 0;
    Journey->Host->Adopt(Journey->Host, Level, BufferText(&Journey->Path));
}

static void SaveIfAsked(play_session *Session) {
    play_stage *Stage = &Session->Playtest.Stage;
    play_host *Host = Session->Journey.Host;
    if (Stage->Requests.Saves && Stage->IsAudible && Host)
        Host->Save(Host, PlayedLevel(Session));
    Stage->Requests.Saves = false;
}

level *LoadAndEnter(play_host *Host, text Path, const entrance *Entrance, problem *Problem) {
    problem Reason, Warning;
    level *Level = Host->Load(Host, Path, Problem);
    if (Level && !ApplyEntrance(Level, Entrance, &Reason)) {
        SetProblem(&Warning, "%.*s is played from its start, as %s.", Spread(FileNameOf(Path)), Reason.Text);
        Host->Warn(Host, Warning.Text);
    }
    return Level;
}

static b32 TravelTo(play_session *Session, text Path, const entrance *Entrance) {
    play_journey *Journey = &Session->Journey;
    playtest *Playtest = &Session->Playtest;
    problem Problem;
    level *Level = LoadAndEnter(Journey->Host, Path, Entrance, &Problem);
    if (!Level)
        return Fail(&Playtest->Fault, "%s", Problem.Text);
    if (Journey->Host->KeepsVisits)
        KeepPresentVisit(Session);
    Journey->Start = SessionMoment(Session);
    DropFirstItems(&Playtest->Inputs, PresentMoment(Playtest));
    FreeHistory(Playtest->Stage.Writer.History);
    SwitchPlayedLevel(Session, Level, Path);
    CatchUpWithEdits(Playtest);
    SaveIfAsked(Session);
    return true;
}

// True if another visit has begun.
static b32 TravelIfAsked(play_session *Session) {
    entrance Entrance = {0};
    buffer Path = {0};
    b32 HasLeft = Session->Journey.Host &&
                  PlanDeparture(&Session->Playtest, BufferText(&Session->Journey.Path), &Path, &Entrance) &&
                  TravelTo(Session, BufferText(&Path), &Entrance);
    FreeEntrance(&Entrance);
    FreeBuffer(&Path);
    return HasLeft;
}

static door_mark MarkOfVisit(const play_session *Session) {
    const level *Level = PlayedLevel(Session);
    const world_entry *Entry =
        Session->Journey.Host ? FindWorldLevel(WorldOfLevel(Level), IDOfLevel(Level)) : NULL;
    door_mark Mark = {Session->Journey.Start, ""};
    text Name =
        Entry ? TextOf(Entry->Title) : WithoutExtension(FileNameOf(BufferText(&Session->Journey.Path)));
    memcpy(Mark.Name, Name.Data, CutAtCharacter(Name, sizeof(Mark.Name) - 1).Size);
    return Mark;
}

// The marks ahead stay while recorded input still passes the same doors at the same moments.
static void MarkDoor(play_session *Session, b32 IsDoor, b32 IsNewInput) {
    play_journey *Journey = &Session->Journey;
    u32 Index = Journey->Doors.Count;
    while (Index && Journey->Doors.Items[Index - 1].Moment >= SessionMoment(Session))
        Index--;
    b32 WasDoor =
        Index < Journey->Doors.Count && Journey->Doors.Items[Index].Moment == SessionMoment(Session);
    if (IsNewInput || !IsDoor != !WasDoor)
        Journey->Doors.Count = Index;
    if (IsDoor && Index < Journey->Doors.Count)
        Journey->Doors.Items[Index] = MarkOfVisit(Session);
    else if (IsDoor)
        PushItem(&Journey->Doors, MarkOfVisit(Session));
}

void BeginJourney(play_session *Session) {
    MarkDoor(Session, true, true);
    SaveIfAsked(Session);
}

// A puzzle reads its level again after a menu's command, and may then find it won or lost.
static b32 TravelIfCommandEnded(play_session *Session) {
    playtest *Playtest = &Session->Playtest;
    problem Fault = Playtest->Fault; // That of a way which the command could not take.
    b32 WasGoing = CanGoOn(Playtest);
    CatchUpWithEdits(Playtest);
    if (Fault.Text[0])
        Playtest->Fault = Fault;
    return WasGoing && !CanGoOn(Playtest) && TravelIfAsked(Session);
}

static b32 FollowRequests(play_session *Session, b32 IsNewInput) {
    play_journey *Journey = &Session->Journey;
    play_stage *Stage = &Session->Playtest.Stage;
    LimitPastVisits(Session);
    SaveIfAsked(Session);
    Journey->WantsToQuit |= Stage->Requests.Quits && Stage->IsAudible;
    b32 HasLeft = TravelIfAsked(Session) || TravelIfCommandEnded(Session);
    MarkDoor(Session, HasLeft, IsNewInput);
    LimitPastVisits(Session);
    return true;
}

b32 PlayMoment(play_session *Session, played_input Input) {
    return PlayInput(&Session->Playtest, Input) && FollowRequests(Session, true);
}

b32 ReplayMoment(play_session *Session) {
    return PlayAhead(&Session->Playtest) && FollowRequests(Session, false);
}

// The game's structs may have changed since the visit was kept.
static level *TakePastLevel(const schema *Schema, byte_reader *Reader, history *History, problem *Problem) {
    diagnostics Diagnostics = {0};
    level *Level = DecodeLevel(Schema, TakeBlob(Reader), &Diagnostics).Level;
    if (!Level)
        SetProblem(Problem, "%s", FirstError(&Diagnostics)->Message);
    FreeDiagnostics(&Diagnostics);
    if (Level && TakeHistory(Reader, History) && AdaptHistory(History, Level->Schema, Problem)) {
        BuildEntityIndex(Level);
        return Level;
    }
    FreeLevel(Level);
    FreeHistory(History);
    return NULL;
}

// Hands the inputs from a moment on back to the playtest, where they lie ahead.
static void ReturnInputs(play_journey *Journey, playtest *Playtest, u32 Moment) {
    u32 Count = Journey->Start - Moment, Ahead = Playtest->Inputs.Count;
    if (!Count)
        return;
    ReserveItems(&Playtest->Inputs, Ahead + Count);
    Journey->Inputs.Count -= Count;
    memmove(Playtest->Inputs.Items + Count, Playtest->Inputs.Items, Ahead * sizeof(played_input));
    memcpy(Playtest->Inputs.Items, Journey->Inputs.Items + Journey->Inputs.Count,
           Count * sizeof(played_input));
    Playtest->Inputs.Count += Count;
}

static void ForgetPastVisits(play_session *Session, const char *Reason) {
    play_journey *Journey = &Session->Journey;
    problem Warning;
    Journey->VisitBytes.Size = Journey->Visits.Count = Journey->Inputs.Count = 0;
    LimitPastVisits(Session);
    SetProblem(&Warning,
               "The timeline now starts in this level, as an earlier one no longer fits the game: %s",
               Reason);
    Journey->Host->Warn(Journey->Host, Warning.Text);
}

// Makes the visit that holds an earlier moment the present one, as it was when play left it.
static void ReturnToVisit(play_session *Session, u32 Moment) {
    play_journey *Journey = &Session->Journey;
    playtest *Playtest = &Session->Playtest;
    const schema *Schema = PlayedLevel(Session)->Schema;
    const past_visit *Visit = LastItem(&Journey->Visits);
    size_t Start = Journey->VisitBytes.Size - Visit->Size;
    while (Visit->Start > Moment)
        Start -= (--Visit)->Size;
    byte_reader Reader = {{Journey->VisitBytes.Data + Start, Visit->Size}, false};
    text Path = TakeBlob(&Reader);
    history History = {0};
    problem Problem = {""};
    level *Level = TakePastLevel(Schema->Original ? Schema->Original : Schema, &Reader, &History, &Problem);
    if (!Level) {
        ForgetPastVisits(Session, Problem.Text);
        return;
    }
    ReturnInputs(Journey, Playtest, Visit->Earliest);
    FreeHistory(Playtest->Stage.Writer.History);
    *Playtest->Stage.Writer.History = History;
    Journey->Start = Visit->Start;
    Journey->Visits.Count = (u32)(Visit - Journey->Visits.Items);
    Journey->VisitBytes.Size = Start;
    SwitchPlayedLevel(Session, Level, Path);
    SyncMoments(&(snapshot){.In = Reader.Rest}, Playtest);
}

void SeekJourney(play_session *Session, u32 Moment) {
    playtest *Playtest = &Session->Playtest;
    b32 WasAudible = Playtest->Stage.IsAudible;
    Playtest->Stage.IsAudible = false;
    if (Maximum(Moment, EarliestMoment(Session)) < Session->Journey.Start)
        ReturnToVisit(Session, Maximum(Moment, EarliestMoment(Session)));
    Moment = Maximum(Moment, EarliestMoment(Session));
    if (Moment < SessionMoment(Session))
        SeekMoment(Playtest, Moment - Session->Journey.Start - Playtest->Forgotten);
    while (SessionMoment(Session) < Moment && ReplayMoment(Session))
        continue;
    Playtest->Stage.IsAudible = WasAudible;
}

void SyncJourney(snapshot *Snapshot, play_journey *Journey) {
    SyncText(Snapshot, Journey->Path);
    SyncValue(Snapshot, Journey->Start);
    SyncItems(Snapshot, Journey->Visits);
    SyncText(Snapshot, Journey->VisitBytes);
    SyncItems(Snapshot, Journey->Inputs);
    SyncItems(Snapshot, Journey->Doors);
}

void FreeJourney(play_journey *Journey) {
    FreeBuffers(&Journey->Path, &Journey->VisitBytes);
    FreeItems(&Journey->Visits);
    FreeItems(&Journey->Inputs);
    FreeItems(&Journey->Doors);
}
