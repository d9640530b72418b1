#include "cli/command_line.h"

#include "cli/command.h"
#include "play/playable.h"

#include <stdio.h>

#define HELP_COLUMN 31
#define MAX_COMMAND_FLAGS 6

typedef struct {
    const char *Name;  // With its dashes.
    const char *Value; // What the help calls its value. Null for a flag that takes none.
    const char *Help;
    b32 (*IsOffered)(const schema *Schema); // Null for a flag that suits every game.
} cli_flag;

typedef struct {
    const char *Name;
    const char *Words; // As the help shows them: "IN OUT". The last may end in "..." or be in brackets.
    const char *Help;
    int (*Run)(const invocation *Call); // Null for the editor.
    cli_flag Flags[MAX_COMMAND_FLAGS];
    b32 (*IsOffered)(const schema *Schema); // Null for a command that suits every game.
} cli_command;

#define INDEX_FLAG \
    { "--index", "N", .Help = "which level of a project, world or collection, from 1" }
// clang-format off
#define LIMIT_FLAGS \
    {"--max-states", "N", "give up after this many states (100000000)", IsPuzzleGame}, \
    {"--seconds", "N", "or after this long (120)", IsPuzzleGame}, \
    {"--max-memory", "MIB", "or at this much memory (2048)", IsPuzzleGame}
// clang-format on

// In the order of the help. The editor comes first.
static const cli_command CliCommands[] = {
    {"", "[LEVEL]", "open the editor",
     .Flags = {{"--script", "FILE", .Help = "feed it the input in FILE, or - for standard input, then exit"},
               {"--headless", .Help = "with --script: open no window"},
               {"--size", "WIDTHxHEIGHT", .Help = "the window's size, before scaling (1280x720)"},
               {"--scale", "N", .Help = "pixels to a point, in place of the display's"}}},
    {"convert", "IN OUT", "write a level as .omm, .bin, .json, .tmx or FOLDER/; - prints text", RunConvert,
     .Flags = {{"--numbers", .Help = "write enum values as numbers"},
               {"--classic", .Help = "write binary version 1, or refuse if that would lose anything"},
               INDEX_FLAG,
               {"--all", .Help = "import all levels of a Tiled or LDtk file into the folder OUT"}}},
    {"check", "PATH...", "report what is wrong with levels, or with those in a folder", RunCheck,
     .Flags = {{"--strict", .Help = "fail on warnings too"},
               {"--solve", NULL, "also search each level, for a solution or a shorter one", IsPuzzleGame},
               LIMIT_FLAGS,
               INDEX_FLAG}},
    {"world", "DIR", "make or refresh the world file of a folder of levels", RunWorld,
     .Flags = {{"--prune", .Help = "also remove the levels whose files are missing"},
               {"--list", .Help = "only print the levels in order, with their IDs"}}},
    {"render", "LEVEL OUT", "draw a level as .png or .bmp", RunRender,
     .Flags = {{"--art", .Help = "draw only the tile art, at its own size, on transparent ground"},
               INDEX_FLAG}},
    {"play", "LEVEL", "play some moves; prints won, lost or playing", RunPlay,
     .Flags = {{"--moves", "STRING", .Help = "a letter for each move, in either case"}, INDEX_FLAG},
     .IsOffered = IsPuzzleGame},
    {"solve", "LEVEL", "find a solution with the fewest moves, or prove that there is none", RunSolve,
     .Flags = {{"--any", .Help = "take any solution, which reaches larger puzzles"}, LIMIT_FLAGS, INDEX_FLAG},
     .IsOffered = IsPuzzleGame},
    {"analyze", "LEVEL", "count its solutions and states, and list what it does not need", RunAnalyze,
     .Flags = {LIMIT_FLAGS, INDEX_FLAG}, .IsOffered = IsPuzzleGame},
    {"suggest", "LEVEL", "list single edits that make the shortest solution longer, best first", RunSuggest,
     .Flags = {LIMIT_FLAGS, INDEX_FLAG}, .IsOffered = IsPuzzleGame},
    {"diff", "A B", "say what changed, by entity and member; status 1 if anything did", RunDiff,
     .Flags = {INDEX_FLAG}},
    {"merge", "BASE OURS THEIRS", "three-way merge into OURS; status 1 if conflicts remain", RunMerge,
     .Flags = {{"--name", "PATH", .Help = "what messages call the level"}}},
    {"resolve", "LEVEL", "list a merge's open conflicts", RunResolve,
     .Flags = {{"--ours", .Help = "settle them all for our side"}, {"--theirs", .Help = "or for theirs"}}},
    {"git-setup", NULL, "make this git repository merge and diff levels through Tabula", .Run = RunGitSetup},
    {"git-text", "FILE", "print a file as text, for git diff", .Run = RunGitText},
    {"new", "DIR", "start a game of your own in a new folder", RunNew,
     .Flags = {{"--template", "NAME", .Help = "the game to start from: bricks (the default) or platformer"},
               {"--from", "FILE", .Help = "or start from a Tiled map or world, or an LDtk project"}}},
    {"pack", "DATA OUT", "copy a data folder for shipping, with its levels as binary", .Run = RunPack},
};

// A word that is no command's name is a level for the editor.
static const cli_command *FindCliCommand(text Name) {
    for (u32 Index = 1; Index < ArrayCount(CliCommands); Index++)
        if (TextsMatch(Name, TextOf(CliCommands[Index].Name)))
            return &CliCommands[Index];
    return &CliCommands[0];
}

static const cli_flag *FindFlag(const cli_command *Command, text Name) {
    for (const cli_flag *Flag = Command->Flags; Flag < Command->Flags + MAX_COMMAND_FLAGS; Flag++)
        if (Flag->Name && TextsMatch(Name, TextOf(Flag->Name)))
            return Flag;
    return NULL;
}

// A flag may come before its command, so whether it takes a value must not depend on the command.
static const cli_flag *FindAnyFlag(text Name) {
    static const cli_flag Help = {.Name = "--help"}, Version = {.Name = "--version"};
    if (TextsMatch(Name, Literal("-h")) || TextsMatch(Name, TextOf(Help.Name)))
        return &Help;
    const cli_flag *Flag = TextsMatch(Name, TextOf(Version.Name)) ? &Version : NULL;
    for (u32 Index = 0; !Flag && Index < ArrayCount(CliCommands); Index++)
        Flag = FindFlag(&CliCommands[Index], Name);
    return Flag;
}

static void PrintHelpLine(const char *Indent, const char *Name, const char *Words, const char *Help) {
    char Left[80];
    snprintf(Left, sizeof(Left), "%s%s%s%s", Indent, Name, Name[0] && Words ? " " : "", Words ? Words : "");
    PrintLine("%-*s %s", HELP_COLUMN, Left, Help);
}

static void PrintHelp(const schema *Schema) {
    Platform()->Print(Literal("Tabula is a level editor that lives inside a C game.\n\n"));
    for (u32 Index = 0; Index < ArrayCount(CliCommands); Index++) {
        const cli_command *Command = &CliCommands[Index];
        if (Command->IsOffered && !Command->IsOffered(Schema))
            continue;
        PrintHelpLine("  tabula ", Command->Name, Command->Words, Command->Help);
        for (const cli_flag *Flag = Command->Flags; Flag < Command->Flags + MAX_COMMAND_FLAGS; Flag++)
            if (Flag->Name && (!Flag->IsOffered || Flag->IsOffered(Schema)))
                PrintHelpLine("      ", Flag->Name, Flag->Value, Flag->Help);
    }
    Platform()->Print(Literal(
        "  tabula --help | --version\n\nIN, LEVEL, PATH, A and B may also be a Tiled map or world, or an LDtk project.\n"
        "Exit status: 0 fine, 1 bad input or a finding, 2 wrong usage.\n"));
}

static int SplitArguments(int Count, const char *const *List, invocation *Call) {
    b32 AreFlagsOver = false;
    for (int Index = 0; Index < Count; Index++) {
        text Word = TextOf(List[Index]);
        if (AreFlagsOver || Word.Size < 2 || Word.Data[0] != '-') {
            PushItem(&Call->Words, Word);
            continue;
        }
        AreFlagsOver = TextsMatch(Word, Literal("--"));
        if (AreFlagsOver)
            continue;
        size_t Equals = FindByte(Word, '=');
        const cli_flag *Flag = FindAnyFlag(TextBefore(Word, Equals));
        if (!Flag || (Equals < Word.Size && !Flag->Value))
            return ReportUsage("unknown option '%s'", Word.Data);
        if (Flag->Value && Equals == Word.Size && ++Index == Count)
            return ReportUsage("%s needs a value", Word.Data);
        PushItem(&Call->Flags,
                 (given_flag){TextOf(Flag->Name), Equals < Word.Size ? Word.Data + Equals + 1 : List[Index]});
    }
    return Exit_Fine;
}

static int PrepareEditor(const invocation *Call, launch *Launch) {
    const char *Script = FlagValue(Call, "--script"), *ScaleText = FlagValue(Call, "--scale");
    b32 IsHeadless = FlagValue(Call, "--headless") != NULL;
    const char *Level = Call->Words.Count ? Call->Words.Items[0].Data : NULL;
    b32 IsPlainWord = Level && !strchr(Level, '.') && !FolderOf(TextOf(Level)).Size;
    if (IsPlainWord && Platform()->Files.Stamp(Level).Kind == File_Missing)
        return ReportUsage("'%s' is neither a command nor a level", Level);
    if (Call->Words.Count > 1)
        return ReportUsage("the editor opens one level, but '%s' follows it", Call->Words.Items[1].Data);
    if (IsHeadless && !Script)
        return ReportUsage("--headless needs --script");

    s32 Width = 0, Height = 0;
    r32 Scale = 0;
    text Size = TextOf(FlagValue(Call, "--size") ? FlagValue(Call, "--size") : "1280x720"),
         WidthText = TakeUntil(&Size, 'x');
    if (!ParseIntegerBetween(WidthText, 320, 8192, &Width) || !ParseIntegerBetween(Size, 240, 8192, &Height))
        return ReportUsage("--size takes WIDTHxHEIGHT, from 320x240 to 8192x8192");
    if (ScaleText && (ParseReal(TextOf(ScaleText), &Scale, NULL) != Number_Ok || Scale < 0.5F || Scale > 4))
        return ReportUsage("--scale takes a number from 0.5 to 4");
    *Launch = (launch){true, Exit_Fine, Level, Script, IsHeadless, (u32)Width, (u32)Height, .Scale = Scale};
    return Exit_Fine;
}

static b32 HasRightWordCount(const cli_command *Command, u32 Count) {
    u32 Least = 0, Most = 0;
    for (text Rest = TextOf(Command->Words); Rest.Size;) {
        text Word = TakeUntil(&Rest, ' ');
        Least += Word.Data[0] != '[';
        Most = EndsWithAnyCase(Word, Literal("...")) ? UINT32_MAX : Most + 1;
    }
    return Count >= Least && Count <= Most;
}

static int RunInvocation(invocation Call, launch *Launch) {
    if (FlagValue(&Call, "--help")) {
        PrintHelp(Call.Schema);
        return Exit_Fine;
    }
    if (FlagValue(&Call, "--version")) {
        PrintLine("tabula " TABULA_VERSION);
        return Exit_Fine;
    }
    const cli_command *Command = FindCliCommand(Call.Words.Count ? Call.Words.Items[0] : Literal(""));
    if (Command->IsOffered && !Command->IsOffered(Call.Schema))
        return ReportUsage("this game does not have what %s needs", Command->Name);
    ForEach(const given_flag, Flag, &Call.Flags)
        if (!FindFlag(Command, Flag->Name))
            return ReportUsage("%s is not an option of %s", Flag->Name.Data,
                               Command->Run ? Command->Name : "the editor");
    if (!Command->Run)
        return PrepareEditor(&Call, Launch);
    Call.Words.Items++;
    if (!HasRightWordCount(Command, --Call.Words.Count))
        return ReportUsage("%s takes %s", Command->Name, Command->Words ? Command->Words : "no arguments");
    return Command->Run(&Call);
}

launch ReadCommandLine(const schema *Schema, int Count, const char *const *List) {
    launch Launch = {0};
    invocation Call = {.Schema = Schema};
    int Status = SplitArguments(Count, List, &Call);
    Launch.ExitStatus = Status == Exit_Fine ? RunInvocation(Call, &Launch) : Status;
    FreeItems(&Call.Words);
    FreeItems(&Call.Flags);
    return Launch;
}
