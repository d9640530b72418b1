#include "editor/board/actions.h"
#include "editor/board/captions.h"

level_writer *BeginStep(board *Board, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    Board->StepLabel.Size = 0;
    AppendFormatList(&Board->StepLabel, Format, Arguments);
    va_end(Arguments);
    Board->Writer.Level = ShownLevel(Board);
    Board->Writer.History = &ShownDocument(Board)->History;
    return &Board->Writer;
}

const char *RefuseStep(board *Board) {
    AbandonStep(ShownDocument(Board));
    CaptionProblemOfStep(&Board->Gui->Scratch, Board->Schema, BufferString(&Board->StepLabel),
                         &Board->Writer.Problem);
    return Board->Writer.Problem.Text;
}

b32 KeepStepIf(board *Board, b32 Succeeded) {
    if (Succeeded && CheckStepKeepsToLayers(Board))
        return true;
    ShowError(Board->Gui, "%s", RefuseStep(Board));
    return false;
}

b32 FinishStep(board *Board) {
    return KeepStepIf(Board, true) && CommitStep(ShownDocument(Board), BufferText(&Board->StepLabel));
}
