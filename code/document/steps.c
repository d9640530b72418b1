#include "document/steps.h"

#include "base/number.h"
#include "document/base_level.h"
#include "document/journal.h"
#include "document/layers.h"
#include "document/selection.h"
#include "document/selection_trail.h"
#include "editor/core/dialog.h"
#include "editor/playtest/timeline.h"

level_writer *BeginStep(editor *Editor, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    Editor->StepLabel.Size = 0;
    AppendFormatList(&Editor->StepLabel, Format, Arguments);
    va_end(Arguments);
    Editor->Writer.Level = Editor->Document->Level;
    Editor->Writer.History = &Editor->Document->History;
    return &Editor->Writer;
}

void AbandonStep(editor *Editor) {
    RevertOpenStep(&Editor->Document->History, Editor->Document->Level);
}

// A merge brings in someone else's work, which this editor's layers have no say in.
b32 KeepStepIf(editor *Editor, b32 Succeeded) {
    b32 IsMerge = TextsMatch(BufferText(&Editor->StepLabel), Literal(MERGE_STEP_LABEL));
    if (Succeeded && (IsMerge || CheckStepKeepsToLayers(Editor)))
        return true;
    AbandonStep(Editor);
    ShowError(Editor, "%s", Editor->Writer.Problem.Text);
    return false;
}

b32 IsMidGesture(const editor *Editor) {
    return Editor->Gesture.Kind != Gesture_None || Editor->UI.Press.Target.Key;
}

b32 FinishStepIfIdle(editor *Editor) {
    return !IsMidGesture(Editor) && FinishStep(Editor);
}

b32 FinishStep(editor *Editor) {
    if (!KeepStepIf(Editor, true) || !CloseStep(&Editor->Document->History, BufferText(&Editor->StepLabel)))
        return false;
    EndStepInSelectionTrail(Editor->Document);
    UpdateJournal(Editor, Editor->Document, Journal_Step);
    PruneSelection(Editor->Document);
    return true;
}

b32 CanUndo(const editor *Editor) {
    return IsPlaying(Editor) ? CanStepBack(Editor) : Editor->Document->History.Done > 0;
}

b32 CanRedo(const editor *Editor) {
    if (IsPlaying(Editor))
        return PresentMoment(&Editor->Play.Playtest) < Editor->Play.Playtest.Inputs.Count;
    return Editor->Document->History.Done < Editor->Document->History.Steps.Count;
}

static void MoveInHistory(editor *Editor, u32 Target) {
    document *Document = Editor->Document;
    Document->Underneath.Size = 0;
    u32 Before = Document->History.Done;
    SeekHistory(&Document->History, Document->Level, Target);
    RetraceSelectionTrail(Document, Before);
    UpdateJournal(Editor, Document, Journal_Position);
    PruneSelection(Document);
}

void UndoStep(editor *Editor) {
    if (IsPlaying(Editor))
        StepBack(Editor);
    else
        MoveInHistory(Editor, Editor->Document->History.Done - 1);
}

void RedoStep(editor *Editor) {
    if (IsPlaying(Editor))
        StepForward(Editor);
    else
        MoveInHistory(Editor, Editor->Document->History.Done + 1);
}

void GoToStep(editor *Editor, text Number) {
    s32 Target = 0;
    if (ParseIntegerBetween(Number, 0, INT32_MAX, &Target))
        MoveInHistory(Editor, (u32)Target);
}
