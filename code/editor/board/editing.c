#include "document/companions.h"
#include "editor/board/actions.h"
#include "editor/board/captions.h"

static level_writer *BeginLabelledStep(board *Board, document *Document, const char *Format,
                                       va_list Arguments) {
    Board->StepLabel.Size = 0;
    AppendFormatList(&Board->StepLabel, Format, Arguments);
    Board->Writer.Level = Document->Level;
    Board->Writer.History = &Document->History;
    Board->Writer.ScattersArtIDs = Document->Format->IsFolder;
    return &Board->Writer;
}

level_writer *BeginStep(board *Board, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    level_writer *Writer = BeginLabelledStep(Board, ShownDocument(Board), Format, Arguments);
    va_end(Arguments);
    return Writer;
}

level_writer *BeginStepIn(board *Board, document *Document, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    level_writer *Writer = BeginLabelledStep(Board, Document, Format, Arguments);
    va_end(Arguments);
    return Writer;
}

void AbandonSteps(board *Board) {
    AbandonStep(ShownDocument(Board));
    ForEach(document *, Document, Board->Documents)
        if ((*Document)->Companion)
            AbandonStep(*Document);
}

const char *RefuseStep(board *Board) {
    AbandonSteps(Board);
    CaptionProblemOfStep(&Board->Gui->Scratch, Board->Schema, BufferString(&Board->StepLabel),
                         &Board->Writer.Problem);
    return Board->Writer.Problem.Text;
}

b32 KeepStepIf(board *Board, b32 Succeeded) {
    ForEach(document *, Document, Board->Documents)
        Succeeded = Succeeded && CheckCompanionStep(*Document, &Board->Writer.Problem);
    if (Succeeded && CheckStepKeepsToLayers(Board))
        return true;
    ShowError(Board->Gui, "%s", RefuseStep(Board));
    return false;
}

b32 FinishStep(board *Board) {
    text Label = BufferText(&Board->StepLabel);
    b32 IsKept = KeepStepIf(Board, true) && CommitStep(ShownDocument(Board), Label);
    ForEach(document *, Document, Board->Documents)
        IsKept |= (*Document)->Companion && CommitStep(*Document, Label);
    Board->Documents->Clock++;
    return IsKept;
}
