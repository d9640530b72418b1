#include "editor/core/commands.h"

b32 DeclareCommand(commands *Commands, const command *Command) {
    if (Commands->Running)
        return Commands->HasRun = DoStringsMatch(Command->Name, Commands->Running);
    PushItem(&Commands->List, *Command);
    LastItem(&Commands->List)->Label = Command->Label ? Command->Label : Command->Name;
    return false;
}

const command *FindCommand(const commands *Commands, const char *Sent, text *Argument) {
    text Rest = TextOf(Sent), Name = TakeUntil(&Rest, ':');
    b32 HasArgument = Name.Size < strlen(Sent);
    if (Argument)
        *Argument = TextFrom(Rest, StartsWith(Rest, Literal(" ")) ? 1 : 0);
    ForEach(const command, Command, &Commands->List)
        if (Command->Name[0] == Sent[0] && // Each button looks its command up in each pass.
            (Command->TakesArgument ? HasArgument && TextsMatch(TextOf(Command->Name), Name)
                                    : DoStringsMatch(Command->Name, Sent)))
            return Command;
    return NULL;
}

b32 IsCommandEnabled(const commands *Commands, const command *Command) {
    return !Command->IsUnavailable && !Command->IsDisabled &&
           Command->InPlay != (Commands->IsPlaying ? InPlay_Never : InPlay_Only);
}
