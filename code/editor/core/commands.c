#include "editor/core/commands.h"

#include "editor/core/dialog.h"
#include "editor/playtest/playing.h"

const command *FindCommand(const char *Type, text *Argument) {
    text Rest = TextOf(Type), Name = TakeUntil(&Rest, ':');
    b32 HasArgument = Name.Size < strlen(Type);
    *Argument = TextFrom(Rest, StartsWith(Rest, Literal(" ")) ? 1 : 0);
    u32 Count;
    const command *Commands = ListCommands(&Count);
    for (const command *Command = Commands; Command < Commands + Count; Command++) {
        b32 TakesAnyArgument = Command->RunWith && !Command->Group;
        if (TakesAnyArgument ? HasArgument && TextsMatch(TextOf(Command->Name), Name)
                             : DoStringsMatch(Command->Name, Type))
            return Command;
    }
    return NULL;
}

static b32 SendToGame(editor *Editor, const char *Type) {
    game_context Context = GameContext(Editor);
    return Editor->Schema->Game.HandleCommand && Editor->Schema->Game.HandleCommand(&Context, Type);
}

b32 IsCommandOffered(const editor *Editor, const command *Command) {
    return !Command->IsOffered || Command->IsOffered(Editor);
}

b32 IsCommandEnabled(const editor *Editor, const command *Command) {
    return IsCommandOffered(Editor, Command) &&
           Command->InPlay != (IsPlaying(Editor) ? InPlay_Never : InPlay_Only) &&
           (!Command->IsEnabled || Command->IsEnabled(Editor));
}

b32 IsOnlyForPlay(const char *Type) {
    text Argument;
    const command *Command = Type ? FindCommand(Type, &Argument) : NULL;
    return Command && Command->InPlay == InPlay_Only;
}

static void RunKnownCommand(editor *Editor, const command *Command, text Argument) {
    if (Command->InPlay == InPlay_Ends)
        StopPlay(Editor);
    if (Command->InPlay == InPlay_OnDesign)
        TurnToDesign(Editor);
    if (Command->Run)
        Command->Run(Editor);
    else
        Command->RunWith(Editor, Argument);
    if (Command->InPlay == InPlay_OnDesign)
        TurnBackToPlay(Editor);
}

void RunCommand(editor *Editor, const char *Type) {
    text Argument;
    const command *Command = FindCommand(Type, &Argument);
    if (Command && IsCommandOffered(Editor, Command)) {
        if (IsCommandEnabled(Editor, Command))
            RunKnownCommand(Editor, Command, Argument);
    } else if (!SendToGame(Editor, Type)) {
        ShowError(Editor, "Unhandled command \"%s\": neither the editor nor the game knows it.", Type);
    }
}
