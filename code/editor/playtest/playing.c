#include "editor/playtest/playing.h"

#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/camera.h"
#include "editor/core/dialog.h"
#include "editor/files/opening.h"

b32 CanPlay(const editor *Editor) {
    return IsPlayableGame(Editor->Schema);
}

void TurnToDesign(editor *Editor) {
    if (IsPlaying(Editor))
        Editor->Document = Editor->Play.Design;
}

void TurnBackToPlay(editor *Editor) {
    if (!IsPlaying(Editor))
        return;
    Editor->Play.Design = Editor->Document;
    Editor->Document = Editor->Play.Copy;
}

void StopPlay(editor *Editor) {
    play_session *Play = &Editor->Play;
    if (!IsPlaying(Editor))
        return;
    Platform()->StopSounds();
    Editor->Document = Play->Design;
    Editor->Tools.Tool = Play->Pace.ToolBefore;
    Editor->Gesture = (gesture){0};
    Editor->Scene.Glide.Left = 0;
    FreePlaytest(&Play->Playtest);
    FreeDocument(Play->Copy);
    *Play = (play_session){.Number = Play->Number};
}

void AdoptPlayCopy(editor *Editor, document *Copy) {
    play_session *Play = &Editor->Play;
    Play->Design = Editor->Document;
    Play->Copy = Editor->Document = Copy;
    Play->Number++;
    BeginPlaytest(&Play->Playtest, Copy->Level, &Copy->History, Editor->GameState);
    Play->Playtest.Stage.IsAudible = true;
}

static b32 MoveAvatar(editor *Editor, cell To, problem *Problem) {
    level_writer *Writer = &Editor->Play.Playtest.Stage.Writer;
    u32 Avatar = FindOnStage(&Editor->Play.Playtest.Stage, Editor->Schema->Game.Avatar);
    if (!Avatar)
        return Fail(Problem, "there is no %s", Editor->Schema->Game.Avatar);
    if (IsPuzzleGame(Editor->Schema) && !FindRow(Writer->Level, Table_Chunks, KeyOfCell(To)))
        return Fail(Problem, "there is no ground at (%d, %d)", To.X, To.Y);
    if (!MoveEntity(Writer, Avatar, (v2){(r32)To.X, (r32)To.Y}))
        return Fail(Problem, "%s", Writer->Problem.Text);
    CloseStep(Writer->History, Literal(""));

    key_set Moved = {0};
    AddKey(&Moved, Avatar);
    ListDisplaced(Writer->Level, &Moved, &Editor->IDs);
    FreeKeys(&Moved);
    return !Editor->IDs.Count ||
           Fail(Problem, "%s is in the way at (%d, %d)",
                NameRow(Writer->Level, Table_Entities, Editor->IDs.Items[0]).Text, To.X, To.Y);
}

static void TakeStartingView(editor *Editor) {
    const level *Level = Editor->Document->Level;
    const u8 *Camera = FindRow(Level, Table_Entities,
                               FindOnStage(&Editor->Play.Playtest.Stage, Editor->Schema->Game.Camera));
    if (Camera)
        FrameView(Editor, PointOf(PosOf(Level, Camera)), DimOf(Level, Camera));
    Editor->Play.Pace.IsFollowing = !Camera;
}

static document *CopyForPlay(const document *Design) {
    document *Copy = Allocate(document, 1);
    Copy->Level = CopyLevelForPlay(Design->Level);
    Copy->Camera = Design->Camera;
    SetBuffer(&Copy->Path, BufferText(&Design->Path));
    for (set_walk Walk = {.Set = &Design->Selection.Keys[Table_Entities]}; NextInSet(&Walk);)
        AddKey(&Copy->Selection.Keys[Table_Entities], Walk.Key);
    return Copy;
}

static b32 StartPlayAt(editor *Editor, b32 IsElsewhere, cell Start) {
    play_session *Play = &Editor->Play;
    problem Problem = {""};
    StopPlay(Editor);
    FinishStep(Editor);
    Play->Pace = (play_pace){.ToolBefore = Editor->Tools.Tool,
                             .StartsElsewhere = IsElsewhere,
                             .Start = Start,
                             .DueAt = Editor->UI.Now + PLAY_TICK_SECONDS};
    Editor->Tools.Tool = Tool_Select;
    AdoptPlayCopy(Editor, CopyForPlay(Editor->Document));
    b32 Ok = !IsElsewhere || MoveAvatar(Editor, Start, &Problem);
    if (Ok) {
        CatchUpWithEdits(&Play->Playtest);
        Problem = Play->Playtest.Fault;
    }
    if (Problem.Text[0]) {
        StopPlay(Editor);
        ShowError(Editor, "Cannot play%s: %s.", IsElsewhere ? " from here" : "", Problem.Text);
        return false;
    }
    if (!IsElsewhere)
        TakeStartingView(Editor);
    return true;
}

b32 StartPlay(editor *Editor) {
    return StartPlayAt(Editor, false, (cell){0});
}

void TogglePlay(editor *Editor) {
    if (IsPlaying(Editor))
        StopPlay(Editor);
    else
        StartPlay(Editor);
}

// The camera stays where it is, and what was being inspected still is.
static void StartInSameView(editor *Editor, b32 IsElsewhere, cell Start) {
    camera View = Editor->Document->Camera;
    u32 Inspected = OnlySelectedEntity(Editor);
    if (!StartPlayAt(Editor, IsElsewhere, Start))
        return;
    Editor->Document->Camera = View;
    if (FindRow(Editor->Document->Level, Table_Entities, Inspected))
        SelectOnly(Editor, Table_Entities, Inspected);
}

void PlayFromPointer(editor *Editor) {
    if (!Editor->Schema->Game.Avatar)
        ShowError(Editor, "The game names no Avatar, so there is nothing to put at the pointer.");
    else if (!IsOverBoard(Editor, Editor->UI.Mouse))
        ShowNotice(Editor, "Point at the board first.");
    else
        StartInSameView(Editor, true, NearestCell(BoardAtMouse(Editor)));
}

void RestartPlay(editor *Editor) {
    StartInSameView(Editor, Editor->Play.Pace.StartsElsewhere, Editor->Play.Pace.Start);
    Editor->Play.Pace.IsFollowing = IsPlaying(Editor);
}

static const char *NextLevelPath(const editor *Editor) {
    const text_array *Paths = &Editor->Cache.LevelPaths;
    b32 IsPast = false;
    for (u32 Index = 0; Index < Paths->Count; Index++) {
        if (IsPast && !FindSourceOf(Paths, Paths->Items[Index]) &&
            !DoStringsMatch(FindSourceOf(Paths, BufferText(&Editor->Document->Path)),
                            Paths->Items[Index].Data))
            return Paths->Items[Index].Data;
        IsPast |= TextsMatch(Paths->Items[Index], BufferText(&Editor->Document->Path));
    }
    return NULL;
}

b32 HasNextLevel(const editor *Editor) {
    return PresentOutcome(&Editor->Play.Playtest) == Play_Won && NextLevelPath(Editor);
}

void PlayNextLevel(editor *Editor) {
    text Path = PushText(&Editor->Scratch, TextOf(NextLevelPath(Editor)));
    StopPlay(Editor);
    SwitchToLevel(Editor, Path);
    FitCameraIfNew(Editor);
    if (TextsMatch(Path, BufferText(&Editor->Document->Path)))
        StartPlay(Editor);
}
