#include "play/playtest.h"

#include "format/binary/binary.h"
#include "format/io/loading.h"
#include "level/spatial.h"

#define MAX_TIMELINE_BYTES (256 << 20)
#define MAX_STATES_BYTES (32 << 20)

// Such rows are just their bytes, with nothing in the level's pool.
static b32 HasPlainCells(const level_table *Table) {
    return Table->Layout->Value && !Table->Kept.Count;
}

void EncodeWithoutTiles(const level *Level, buffer *Out) {
    level View = *Level;
    View.Tables = memcpy(Allocate(level_table, Level->TableCount), Level->Tables,
                         Level->TableCount * sizeof(level_table));
    for (level_table *Table = View.Tables; Table < View.Tables + View.TableCount; Table++)
        if (HasPlainCells(Table))
            Table->Rows = (row_store){.Stride = Table->Rows.Stride};
    WriteBinaryLevel(&View, Binary_Snapshot, Out);
    Release(View.Tables);
}

static void CopyCellBytes(level *Copy, const level *Level, table_id Table) {
    const row_store *Rows = &Level->Tables[Table].Rows;
    ExpectRows(Copy, Table, Rows->Keys.Count);
    for (u32 Index = 0; Index < CountBatches(&Rows->Keys); Index++) {
        key_batch Keys = BatchAt(&Rows->Keys, Index);
        memcpy(AddBatchOfRows(Copy, Table, Keys), FindStoredRowNear(Rows, LowestKey(Keys), &(u32){Index}),
               CountInBatch(Keys) * Rows->Stride);
    }
}

level *CopyLevelForPlay(const level *Level) {
    buffer Bytes = {0};
    diagnostics Diagnostics = {0};
    level *Copy = NewLevel(Level->Schema);
    CopyLevelAddress(Copy, Level);
    EncodeWithoutTiles(Level, &Bytes);
    ReadBinaryLevel(Copy, BufferText(&Bytes), &Diagnostics);
    for (table_id Table = FirstLayerTable(Level->Schema); Table < Level->TableCount; Table++)
        if (HasPlainCells(&Level->Tables[Table]))
            CopyCellBytes(Copy, Level, Table);
    MirrorLevel(Copy);
    BuildEntityIndex(Copy);
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Bytes);
    return Copy;
}

level *LoadLevelForPlay(const schema *Schema, text Path, diagnostics *Diagnostics, problem *Problem) {
    arena Arena = {0};
    level_address Address = ParseAddress(Path, &Arena);
    level *Level = RefuseTileset(LoadLevelAt(Schema, Address, Diagnostics).Level, Diagnostics);
    if (Level)
        BuildEntityIndex(Level);
    else
        SetProblem(Problem, "%.*s: %s", Spread(FileNameOf(TextOf(Address.File))),
                   FirstError(Diagnostics)->Message);
    FreeArena(&Arena);
    return Level;
}

static b32 FinishMoment(playtest *Playtest) {
    level_writer *Writer = &Playtest->Stage.Writer;
    b32 Ok = CommitStagedWrites(&Playtest->Stage);
    if (Ok)
        FollowArrival(&Playtest->Stage);
    else
        Playtest->Fault = Writer->Problem;
    CloseStep(Writer->History, Literal(""));
    Playtest->PreparedAt = Writer->Level->Revision + 1;
    return Ok;
}

static b32 ShowPuzzle(playtest *Playtest, b32 IsAfterMove) {
    const puzzle *Puzzle = &Playtest->Puzzle;
    Playtest->Stage.Requests = (play_requests){0};
    Playtest->Stage.IsPastStart = IsAfterMove || CountMovesMade(Playtest);
    Playtest->Stage.IsRepeating = !IsAfterMove && Playtest->HasBeenShown;
    Playtest->HasBeenShown = true;
    play_context Context = BeginStaging(&Playtest->Stage);
    Puzzle->Rules->Show(&Context, Puzzle->Start.Board, Puzzle->Start.State);
    Playtest->Stage.IsRepeating = false;
    return FinishMoment(Playtest);
}

// To a puzzle, what a menu's command has written is an edit, after which it reads the level again.
static void PushMoment(playtest *Playtest, play_outcome Outcome) {
    b32 IsFromMenu = Playtest->Inputs.Items[PresentMoment(Playtest)].Command.Type[0] != 0;
    b32 IsEdit = IsFromMenu && IsPuzzleGame(Playtest->Stage.Writer.Level->Schema);
    u32 Commands = LastItem(&Playtest->Moments)->Commands + (u32)IsFromMenu;
    PushItem(&Playtest->Moments, (moment){Playtest->Stage.Writer.History->Done, Outcome, IsEdit, Commands});
    Playtest->PreparedAt = IsEdit ? 0 : Playtest->PreparedAt;
    if (Playtest->States.Size > MAX_STATES_BYTES)
        Playtest->States.Size = 0;
    AppendText(&Playtest->States, PresentState(Playtest));
}

// Progress that the designer has typed in outlasts a restart.
static void KeepEditedProgress(playtest *Playtest) {
    level_writer *Writer = &Playtest->Stage.Writer;
    const level *Level = Writer->Level;
    if (Level->Tables[WorldTable(Level->Schema, World_Progress)].ChangedAt < Playtest->PreparedAt)
        return;
    SetCheckpoint(Writer);
    CloseStep(Writer->History, Literal(""));
}

void CatchUpWithEdits(playtest *Playtest) {
    const level_writer *Writer = &Playtest->Stage.Writer;
    moment *Present = LastItem(&Playtest->Moments);
    if (Playtest->PreparedAt == Writer->Level->Revision + 1)
        return;
    b32 WasEdited = Present->Done != Writer->History->Done;
    if (WasEdited)
        KeepEditedProgress(Playtest);
    Playtest->PreparedAt = Writer->Level->Revision + 1;
    Playtest->PreparedMoment = PresentMoment(Playtest);
    Playtest->Preparations++;
    Present->IsEdited |= WasEdited;
    Playtest->Fault.Text[0] = 0;
    Playtest->States.Size = 0;
    if (IsPuzzleGame(Writer->Level->Schema)) {
        const puzzle_start *Start = &Playtest->Puzzle.Start;
        Playtest->Puzzle.Stage.IsAudible = Playtest->Stage.IsAudible;
        Playtest->Puzzle.Stage.IsPastStart = CountMovesMade(Playtest) > 0;
        PreparePuzzle(&Playtest->Puzzle, Writer->Level);
        if (Start->Fault)
            SetProblem(&Playtest->Fault, "%s", Start->Fault);
        else if (ShowPuzzle(Playtest, false) && (WasEdited || Present->Outcome == Play_Going))
            Present->Outcome = Start->Outcome;
        if (!Start->Fault)
            SetBuffer(&Playtest->States, PresentState(Playtest));
    }
    Present->Done = Writer->History->Done;
}

void BeginPlaytest(playtest *Playtest, level *Level, history *History, const u8 *GameState) {
    Playtest->Stage.Writer = (level_writer){.Level = Level, .History = History};
    Playtest->GameState = GameState;
    if (!Playtest->Moments.Count)
        PushItem(&Playtest->Moments, (moment){History->Done, .Outcome = Play_Going});
    if (History->WasCut) // The moments no longer match the steps.
        ForgetThePast(Playtest);
}

void ChangePlayedLevel(playtest *Playtest, level *Level) {
    play_stage *Stage = &Playtest->Stage;
    FreeKeyList(&Stage->Entities);
    FreeKeyList(&Stage->Chunks);
    FreeStage(&Stage->Writes);
    FreePuzzle(&Playtest->Puzzle);
    Stage->Writer.Level = Level;
    Stage->Requests = (play_requests){0};
    Playtest->Moments.Items[0] = (moment){.Outcome = Play_Going};
    Playtest->Moments.Count = 1;
    Playtest->Forgotten = Playtest->PreparedMoment = 0;
    Playtest->PreparedAt = Playtest->States.Size = 0;
    Playtest->HasBeenShown = false;
    Playtest->Fault.Text[0] = 0;
}

void SyncMoments(snapshot *Snapshot, playtest *Playtest) {
    SyncItems(Snapshot, Playtest->Moments);
    SyncValue(Snapshot, Playtest->Forgotten);
    SyncValue(Snapshot, Playtest->HasBeenShown);
}

void SyncPlaytest(snapshot *Snapshot, playtest *Playtest) {
    SyncItems(Snapshot, Playtest->Inputs);
    SyncMoments(Snapshot, Playtest);
}

void FreePlaytest(playtest *Playtest) {
    FreePlayStage(&Playtest->Stage);
    FreeItems(&Playtest->Inputs);
    FreeItems(&Playtest->Moments);
    FreePuzzle(&Playtest->Puzzle);
    FreeBuffer(&Playtest->States);
    *Playtest = (playtest){0};
}

// Returns false if the move changed nothing.
static b32 RunTurn(playtest *Playtest, char Letter, play_outcome *Outcome) {
    const puzzle *Puzzle = &Playtest->Puzzle;
    text State = PresentState(Playtest),
         Before = TextFrom(BufferText(&Playtest->States), Playtest->States.Size - State.Size);
    u32 Move = FindMove(Puzzle->Rules, Letter);
    if (Move == Puzzle->Rules->MoveCount)
        return false;
    *Outcome = Puzzle->Rules->Step(Puzzle->Start.Board, Puzzle->Start.State, Move);
    return (*Outcome != Play_Going || !TextsMatch(State, Before)) && ShowPuzzle(Playtest, true);
}

static b32 RunMenuCommand(playtest *Playtest, const menu_command *Command) {
    play_context Context = BeginStaging(&Playtest->Stage);
    Context.State = (const struct game_state *)Playtest->GameState;
    Context.MenuValue = Command->Value;
    if (Context.Level->Schema->Game.HandleMenuCommand)
        Context.Level->Schema->Game.HandleMenuCommand(&Context, Command->Type);
    return FinishMoment(Playtest);
}

static b32 RunMoment(playtest *Playtest, played_input Input, play_outcome *Outcome) {
    *Outcome = Play_Going;
    Playtest->Stage.Requests = (play_requests){0};
    Playtest->Stage.IsPastStart = CountMovesMade(Playtest) > 0;
    if (Input.Command.Type[0])
        return RunMenuCommand(Playtest, &Input.Command);
    if (IsPuzzleGame(Playtest->Stage.Writer.Level->Schema))
        return RunTurn(Playtest, Input.Letter, Outcome);
    play_context Context = BeginStaging(&Playtest->Stage);
    Context.Input = Input.Input;
    Context.State = (const struct game_state *)Playtest->GameState;
    *Outcome = Context.Level->Schema->Game.Tick(&Context);
    return FinishMoment(Playtest);
}

void ForgetThePast(playtest *Playtest) {
    Playtest->Forgotten += PresentMoment(Playtest);
    Playtest->Moments.Items[0] =
        (moment){.Outcome = PresentOutcome(Playtest), .Commands = LastItem(&Playtest->Moments)->Commands};
    Playtest->PreparedMoment = 0;
    Playtest->Moments.Count = 1;
    Playtest->Inputs.Count = 0;
    FreeHistory(Playtest->Stage.Writer.History);
}

b32 PlayInput(playtest *Playtest, played_input Input) {
    const history *History = Playtest->Stage.Writer.History;
    play_outcome Outcome;
    CatchUpWithEdits(Playtest);
    if (!CanGoOn(Playtest) || !RunMoment(Playtest, Input, &Outcome))
        return false;
    Playtest->Inputs.Count = PresentMoment(Playtest);
    PushItem(&Playtest->Inputs, Input);
    PushMoment(Playtest, Outcome);
    if (History->Edits.Size + (size_t)Playtest->Inputs.Count * (sizeof(undo_step) + sizeof(Input)) >
        MAX_TIMELINE_BYTES)
        ForgetThePast(Playtest);
    return true;
}

// A recorded move keeps its moment even if it no longer changes anything, so the timeline keeps its length.
b32 PlayAhead(playtest *Playtest) {
    play_outcome Outcome;
    CatchUpWithEdits(Playtest);
    if (!CanGoOn(Playtest) || !HasRecordedInput(Playtest))
        return false;
    RunMoment(Playtest, Playtest->Inputs.Items[PresentMoment(Playtest)], &Outcome);
    if (Playtest->Fault.Text[0])
        return false;
    PushMoment(Playtest, Outcome);
    return true;
}

static void GoBackTo(playtest *Playtest, u32 Moment) {
    const level_writer *Writer = &Playtest->Stage.Writer;
    const puzzle_start *Start = &Playtest->Puzzle.Start;
    size_t Dropped = (size_t)(PresentMoment(Playtest) - Moment) * Start->StateSize;
    Playtest->Moments.Count = Moment + 1;
    SeekHistory(Writer->History, Writer->Level, LastItem(&Playtest->Moments)->Done);
    Playtest->PreparedAt = 0;
    if (Dropped < Playtest->States.Size && !Playtest->Fault.Text[0]) {
        Playtest->States.Size -= Dropped;
        memcpy(Start->State, Playtest->States.Data + Playtest->States.Size - Start->StateSize,
               Start->StateSize);
        ShowPuzzle(Playtest, false);
        LastItem(&Playtest->Moments)->Done = Writer->History->Done;
    }
    CatchUpWithEdits(Playtest);
}

void SeekMoment(playtest *Playtest, u32 Moment) {
    b32 WasAudible = Playtest->Stage.IsAudible;
    Playtest->Stage.IsAudible = false;
    if (Moment < PresentMoment(Playtest))
        GoBackTo(Playtest, Moment);
    while (PresentMoment(Playtest) < Moment && PlayAhead(Playtest))
        continue;
    Playtest->Stage.IsAudible = WasAudible;
}

// An unedited first moment gives the level as it came, without what Show has written.
level *CopyLevelAtMoment(const playtest *Playtest, u32 Moment) {
    const moment *Wanted = &Playtest->Moments.Items[Moment];
    history *History = Playtest->Stage.Writer.History;
    level *Copy = CopyLevelForPlay(Playtest->Stage.Writer.Level);
    u32 Done = History->Done;
    SeekHistory(History, Copy, Moment || Wanted->IsEdited ? Wanted->Done : 0);
    History->Done = Done;
    return Copy;
}

void AppendRecordedMoves(buffer *Out, const playtest *Playtest, u32 Moment) {
    for (; Moment < Playtest->Inputs.Count; Moment++)
        if (Playtest->Inputs.Items[Moment].Letter)
            AppendByte(Out, Playtest->Inputs.Items[Moment].Letter);
}
