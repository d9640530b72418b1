// The executable of a shipped game: the host's loop around the player, with the game linked in.
#include "host/io/io.h"
#include "host/services.h"
#include "player/player.h"

static b32 ReadGameArguments(int Count, char *Arguments[], launch *Launch, b32 *Remembers) {
    for (int Index = 1; Index < Count; Index++) {
        if (DoStringsMatch(Arguments[Index], "--headless"))
            Launch->IsHeadless = true;
        else if (DoStringsMatch(Arguments[Index], "--remember"))
            *Remembers = true;
        else if (DoStringsMatch(Arguments[Index], "--script") && Index + 1 < Count)
            Launch->ScriptPath = Arguments[++Index];
        else if (Arguments[Index][0] != '-' && !Launch->LevelPath)
            Launch->LevelPath = Arguments[Index];
        else
            return false;
    }
    return !Launch->IsHeadless || Launch->ScriptPath;
}

// The window opens at a multiple of a fixed resolution, so that it has no bars.
static void FitLaunchToScreen(launch *Launch, v2 Resolution) {
    if (Resolution.X == 0)
        return;
    Launch->LeastWidth = (u32)Resolution.X;
    Launch->LeastHeight = (u32)Resolution.Y;
    u32 Scale = Maximum(Minimum(Launch->Width / Launch->LeastWidth, Launch->Height / Launch->LeastHeight), 1);
    Launch->Width = Launch->LeastWidth * Scale;
    Launch->Height = Launch->LeastHeight * Scale;
}

// What a script does must not depend on the levels that an earlier run has solved, unless it asks for that.
static int RunShippedGame(launch *Launch, b32 Remembers) {
    static app App;
    problem Problem;
    game Game = DescribeGame();
    App.Loader.Code.Module = ConnectPlayer(&Game, Launch->GameTitle, &Problem);
    if (Remembers || !Launch->ScriptPath)
        RememberLevels();
    App.HasFailed = !App.Loader.Code.Module;
    OsAllowPipes(&Launch->LevelPath, Launch->LevelPath ? 1 : 0);
    if (App.HasFailed) {
        PrintRefusal(Launch->GameTitle, &Problem);
    } else {
        FitLaunchToScreen(Launch, ResolutionOf(&Game));
        RunApp(&App, Launch);
    }
    int Status = StopApp(&App);
    DisconnectPlayer();
    return Status;
}

int main(int Count, char *Arguments[]) {
    StartServices();
    buffer Name = {0};
    SetBuffer(&Name, ProgramName());
    launch Launch = {.Width = 1280, .Height = 720, .GameTitle = BufferString(&Name)};
    int Status = Exit_Usage;
    b32 Remembers = false;
    if (ReadGameArguments(Count, Arguments, &Launch, &Remembers))
        Status = RunShippedGame(&Launch, Remembers);
    else
        PrintErrorLine("Usage: %s [LEVEL] [--script FILE [--headless] [--remember]]", Launch.GameTitle);
    FreeBuffer(&Name);
    StopServices();
    SDL_Quit();
    return Status;
}
