#include "play/entrance.h"

#include "level/references.h"
#include "meta/tokens.h"

#define ARRIVAL_SLACK 0.001F // In cells. Entities whose edges only touch do not overlap.

static const play_state *StateOfPlay(const level *Level) {
    return (const play_state *)FindRow(Level, WorldTable(Level->Schema, World_PlayState), SINGLE_KEY);
}

static void AppendMemberLine(buffer *Out, const level *Level, const member *Member, const u8 *Row) {
    AppendFormat(Out, "%s ", Member->Name.Data);
    AppendValue(Out, &Level->Pool, &Member->Type, Row + Member->Offset, Enums_AsNames);
    AppendByte(Out, '\n');
}

// For a table with one row: the members whose names start with Prefix, unless they are at their defaults.
static void AppendChangedMembers(buffer *Out, const level *Level, world_table Which, text Prefix) {
    table_id Table = WorldTable(Level->Schema, Which);
    const u8 *Row = FindRow(Level, Table, SINGLE_KEY);
    ForEachMember(Member, LayoutOf(Level, Table))
        if (StartsWith(Member->Name, Prefix) && !IsDefault(Level, Table, Member, Row))
            AppendMemberLine(Out, Level, Member, Row);
}

// A reload may have changed the struct since the lines were written. A line that no longer fits is skipped.
static void ApplyMemberLines(level_writer *Writer, table_id Table, u64 Key, text Lines) {
    while (Lines.Size) {
        text Value = TakeUntil(&Lines, '\n');
        const member *Member = FindMember(LayoutOf(Writer->Level, Table), TakeUntil(&Value, ' '));
        if (Member)
            RecordValue(Writer, Table, Key, Member->Address, Value);
    }
}

static text CheckpointOf(const level *Level) {
    return LoadString(&Level->Pool, (const u8 *)&StateOfPlay(Level)->Checkpoint);
}

void CarryAlong(entrance *Entrance, const level *Level, carried_progress Progress) {
    FreeEntrance(Entrance);
    AppendChangedMembers(&Entrance->Music, Level, World_PlayState, Literal("Music"));
    if (Progress == Progress_AsItStands)
        AppendChangedMembers(&Entrance->Progress, Level, World_Progress, Literal(""));
    else
        SetBuffer(&Entrance->Progress, CheckpointOf(Level));
}

void PlanRestart(entrance *Entrance, const level *Level) {
    const play_state *State = StateOfPlay(Level);
    CarryAlong(Entrance, Level, Progress_AsAtCheckpoint);
    Entrance->From = State->CameFrom;
    Entrance->Entity = State->ArrivedAt;
    Entrance->HasPlace = State->HasArrivalPlace;
    Entrance->Place = State->ArrivalPlace;
}

static const u8 *FindAvatarRow(play_stage *Stage) {
    const level *Level = Stage->Writer.Level;
    return FindRow(Level, Table_Entities, FindFirstOfType(Stage, Level->Schema->Game.Avatar));
}

// References and points would mean something else in another level.
void CarryAvatar(entrance *Entrance, play_stage *Stage) {
    const level *Level = Stage->Writer.Level;
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const u8 *Avatar = FindAvatarRow(Stage);
    ForEachMember(Member, Layout)
        if (Avatar && !IsSaved(Member) && !HasReferenceLeaves(Member) &&
            !(Member->Definition->Flags & Member_IsPoint))
            AppendMemberLine(&Entrance->Avatar, Level, Member, Avatar);
}

void FreeEntrance(entrance *Entrance) {
    FreeBuffers(&Entrance->Progress, &Entrance->Music, &Entrance->Avatar);
    *Entrance = (entrance){0};
}

static void SetStateOfPlay(level_writer *Writer, text Member, text Value) {
    RecordValue(Writer, WorldTable(Writer->Level->Schema, World_PlayState), SINGLE_KEY, Member, Value);
}

void SetCheckpoint(level_writer *Writer) {
    buffer Lines = {0}, Value = {0};
    AppendChangedMembers(&Lines, Writer->Level, World_Progress, Literal(""));
    AppendQuoted(&Value, BufferText(&Lines));
    if (!TextsMatch(BufferText(&Lines), CheckpointOf(Writer->Level)))
        SetStateOfPlay(Writer, Literal("Checkpoint"), BufferText(&Value));
    FreeBuffers(&Lines, &Value);
}

// The way from a row's Pos to its centre, in cells.
static v2 OffsetToCenter(const level *Level, const u8 *Entity) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    v2 Size = RowSize(Layout, Entity);
    return (v2){(r32)Layout->Units.ToCenter[0] * Size.X, (r32)Layout->Units.ToCenter[1] * Size.Y};
}

// The avatar's Pos becomes that of the place, so that in a game whose Pos is at the feet they stand alike.
static b32 PlaceAvatar(play_stage *Stage, const entrance *Entrance) {
    level_writer *Writer = &Stage->Writer;
    const level *Level = Writer->Level;
    const char *Type = Level->Schema->Game.Avatar;
    const u8 *Target = FindRow(Level, Table_Entities, Entrance->Entity);
    if (Entrance->Entity && !Target)
        return Fail(&Writer->Problem, "it has no entity %u to arrive at", Entrance->Entity);
    if (!Type || !(Target || Entrance->HasPlace))
        return true;
    v2 Pos = Target ? SubtractV2(PosOf(Level, Target), OffsetToCenter(Level, Target)) : Entrance->Place;
    u32 Avatar = FindFirstOfType(Stage, Type);
    Avatar = Avatar ? Avatar : CreateEntity(Writer, TextOf(Type), Pos);
    if (!Avatar)
        return false;
    ApplyMemberLines(Writer, Table_Entities, Avatar, BufferText(&Entrance->Avatar));
    return MoveEntity(Writer, Avatar,
                      AddV2(Pos, OffsetToCenter(Level, FindRow(Level, Table_Entities, Avatar))));
}

static void NoteArrival(level_writer *Writer, const entrance *Entrance) {
    buffer Lines = {0};
    AppendFormat(&Lines, "CameFrom %u\n", Entrance->From);
    if (FindRow(Writer->Level, Table_Entities, Entrance->Entity))
        AppendFormat(&Lines, "ArrivedAt %u\nIsStillThere 1\n", Entrance->Entity);
    if (Entrance->HasPlace) {
        const struct_layout *Layout =
            LayoutOf(Writer->Level, WorldTable(Writer->Level->Schema, World_PlayState));
        play_state State = {.ArrivalPlace = Entrance->Place};
        AppendFormat(&Lines, "HasArrivalPlace 1\n");
        AppendMemberLine(&Lines, Writer->Level, FindMember(Layout, Literal("ArrivalPlace")),
                         (const u8 *)&State);
    }
    AppendText(&Lines, BufferText(&Entrance->Music));
    ApplyMemberLines(Writer, WorldTable(Writer->Level->Schema, World_PlayState), SINGLE_KEY,
                     BufferText(&Lines));
    FreeBuffer(&Lines);
}

b32 ApplyEntrance(level *Level, const entrance *Entrance, problem *Problem) {
    play_stage Stage = {.Writer.Level = Level};
    ApplyMemberLines(&Stage.Writer, WorldTable(Level->Schema, World_Progress), SINGLE_KEY,
                     BufferText(&Entrance->Progress));
    SetCheckpoint(&Stage.Writer);
    NoteArrival(&Stage.Writer, Entrance);
    b32 IsPlaced = PlaceAvatar(&Stage, Entrance) || Fail(Problem, "%s", Stage.Writer.Problem.Text);
    FreePlayStage(&Stage);
    return IsPlaced;
}

static b32 DoEntitiesOverlap(const level *Level, const u8 *A, const u8 *B) {
    v2 Apart = SubtractV2(PosOf(Level, A), PosOf(Level, B));
    v2 Reach = ScaleV2(AddV2(DimOf(Level, A), DimOf(Level, B)), 0.5F);
    return fabsf(Apart.X) < Reach.X - ARRIVAL_SLACK && fabsf(Apart.Y) < Reach.Y - ARRIVAL_SLACK;
}

void FollowArrival(play_stage *Stage) {
    const level *Level = Stage->Writer.Level;
    if (Stage->Requests.Saves)
        SetCheckpoint(&Stage->Writer);
    if (!StateOfPlay(Level)->IsStillThere)
        return;
    const u8 *Avatar = FindAvatarRow(Stage);
    const u8 *Target = FindRow(Level, Table_Entities, StateOfPlay(Level)->ArrivedAt);
    if (!Avatar || !Target || !DoEntitiesOverlap(Level, Avatar, Target))
        SetStateOfPlay(&Stage->Writer, Literal("IsStillThere"), DefaultValue);
}

tabula_arrival TabulaPlayGetArrival(const play_context *Play) {
    const play_state *State = StateOfPlay(Play->Level);
    return (tabula_arrival){State->CameFrom, State->ArrivedAt, !Play->Stage->IsPastStart,
                            State->IsStillThere};
}
