#include "document/journal.h"
#include "document/selection.h"

void AbandonStep(document *Document) {
    RevertOpenStep(&Document->History, Document->Level);
}

b32 CommitStep(document *Document, text Label) {
    if (!CloseStep(&Document->History, Label))
        return false;
    EndStepInSelectionTrail(Document);
    UpdateJournal(Document, Journal_Step);
    PruneSelection(Document);
    return true;
}

void MoveInHistory(document *Document, u32 Done) {
    Document->Covered.Size = 0;
    u32 Before = Document->History.Done;
    SeekHistory(&Document->History, Document->Level, Done);
    RetraceSelectionTrail(Document, Before);
    UpdateJournal(Document, Journal_Position);
    PruneSelection(Document);
}
