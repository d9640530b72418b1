#include "editor/board/actions.h"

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

b32 KeepStepIf(board *Board, b32 Succeeded) {
    if (Succeeded && CheckStepKeepsToLayers(Board))
        return true;
    AbandonStep(ShownDocument(Board));
    ShowError(Board->Gui, "%s", Board->Writer.Problem.Text);
    return false;
}

b32 FinishStep(board *Board) {
    return KeepStepIf(Board, true) && CommitStep(ShownDocument(Board), BufferText(&Board->StepLabel));
}
