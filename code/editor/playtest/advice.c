#include "editor/playtest/advice.h"

void InitAdvice(advice *Advice, play_mode *Play, const solving *Solving) {
    *Advice = (advice){.Play = Play, .Solving = Solving};
    RememberFlag(&Play->Gui->Workspace, Literal("hide-advice"), &Advice->IsOff);
}

void DeclareAdviceCommands(commands *Commands, advice *Advice) {
    if (IsCommand(Commands, "Toggle: Advice", "Game", NULL, "Advice During Play",
                  "Say whether the game can still be won", InPlay_Continues, .IsOn = !Advice->IsOff,
                  .IsUnavailable = !IsPuzzleGame(Advice->Play->Board->Schema)))
        Advice->IsOff = !Advice->IsOff;
}
