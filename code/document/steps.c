#include "document/journal.h"
#include "document/selection.h"

u64 TimeOfStep(const document *Document, u32 Step) {
    u64 Time = 0;
    if (Step < Document->StepTimes.Size / sizeof(Time))
        memcpy(&Time, Document->StepTimes.Data + Step * sizeof(Time), sizeof(Time));
    return Time;
}

static void NoteTimeOfStep(document *Document, u32 Step) {
    if (!Document->Clock)
        return;
    while (Document->StepTimes.Size <= Step * sizeof(u64))
        AppendLittleEndian(&Document->StepTimes, 0, sizeof(u64));
    memcpy(Document->StepTimes.Data + Step * sizeof(u64), Document->Clock, sizeof(u64));
}

void AbandonStep(document *Document) {
    RevertOpenStep(&Document->History, Document->Level);
}

b32 CommitStep(document *Document, text Label) {
    if (!CloseStep(&Document->History, Label))
        return false;
    NoteTimeOfStep(Document, Document->History.Done - 1);
    EndStepInSelectionTrail(Document);
    UpdateJournal(Document, Journal_Step);
    PruneSelection(Document);
    return true;
}

void MoveInHistory(document *Document, u32 Done) {
    Document->Covered.Size = 0;
    u32 Before = Document->History.Done;
    SeekHistory(&Document->History, Document->Level, Done);
    for (u32 Step = Minimum(Before, Document->History.Done); Step < Maximum(Before, Document->History.Done);
         Step++)
        NoteTimeOfStep(Document, Step);
    RetraceSelectionTrail(Document, Before);
    UpdateJournal(Document, Journal_Position);
    PruneSelection(Document);
}
