#include "cli/command_line.h"

#include "base/number.h"
#include "base/path.h"
#include "cli/commands.h"

static const char UsageText[] =
    "Tabula is a level editor that lives inside a C game.\n"
    "\n"
    "  tabula [LEVEL]               open the editor\n"
    "      --script FILE            feed it the input in FILE, or - for standard input, then exit\n"
    "      --headless               with --script: open no window\n"
    "      --size WIDTHxHEIGHT      the window's size, before scaling (1280x720)\n"
    "      --scale N                pixels to a point, in place of the display's\n"
    "  tabula convert IN OUT        write a level as .omm text or .bin binary; - prints text\n"
    "      --numbers                write enum values as numbers\n"
    "      --classic                write binary version 1, or refuse if that would lose anything\n"
    "  tabula check PATH...         report errors and dangling references in levels or folders of them\n"
    "  tabula render LEVEL OUT      draw a level as .png or .bmp\n"
    "  tabula --help | --version\n"
    "\n"
    "Exit status: 0 fine, 1 bad input or a finding, 2 wrong usage.\n";

typedef enum {
    Flag_Help,
    Flag_Version,
    Flag_Numbers,
    Flag_Classic,
    Flag_Headless,
    Flag_Script,
    Flag_Size,
    Flag_Scale,
    Flag_Count,
} flag;

static const struct {
    const char *Name;
    const char *Command; // That it belongs to. Empty for the editor.
    b32 HasValue;
} FlagTable[Flag_Count] = {
    {"--help", "", false},
    {"--version", "", false},
    {"--numbers", "convert", false},
    {"--classic", "convert", false},
    {"--headless", "", false},
    {"--script", "", true},
    {"--size", "", true},
    {"--scale", "", true},
};

typedef struct {
    text_array Words;
    const char *Values[Flag_Count]; // Not null if the flag was given.
} arguments;

static flag FindFlag(text Name) {
    flag Flag = 0;
    while (Flag < Flag_Count && !TextsMatch(Name, TextOf(FlagTable[Flag].Name)))
        Flag++;
    return TextsMatch(Name, Literal("-h")) ? Flag_Help : Flag;
}

static int SplitArguments(int Count, const char *const *List, arguments *Arguments) {
    b32 AreFlagsOver = false;
    for (int Index = 0; Index < Count; Index++) {
        text Word = TextOf(List[Index]);
        if (AreFlagsOver || Word.Size < 2 || Word.Data[0] != '-') {
            PushItem(&Arguments->Words, Word);
            continue;
        }
        AreFlagsOver = TextsMatch(Word, Literal("--"));
        size_t Equals = FindByte(Word, '=');
        flag Flag = FindFlag(TextBefore(Word, Equals));
        if (AreFlagsOver)
            continue;
        if (Flag == Flag_Count || (Equals < Word.Size && !FlagTable[Flag].HasValue))
            return ReportUsage("unknown option '%s'", Word.Data);
        if (FlagTable[Flag].HasValue && Equals == Word.Size && ++Index == Count)
            return ReportUsage("%s needs a value", Word.Data);
        Arguments->Values[Flag] = Equals < Word.Size ? Word.Data + Equals + 1 : List[Index];
    }
    return Exit_Fine;
}

static int PrepareEditor(const arguments *Arguments, launch *Launch) {
    const char *const *Values = Arguments->Values;
    const char *Level = Arguments->Words.Count ? Arguments->Words.Items[0].Data : NULL;
    if (Level && FindByte(FileNameOf(TextOf(Level)), '.') == FileNameOf(TextOf(Level)).Size &&
        Platform()->Files.Stamp(Level).Kind == File_Missing)
        return ReportUsage("'%s' is neither a command nor a level", Level);
    if (Arguments->Words.Count > 1)
        return ReportUsage("the editor opens one level, but '%s' follows it", Arguments->Words.Items[1].Data);
    if (Values[Flag_Headless] && !Values[Flag_Script])
        return ReportUsage("--headless needs --script");

    s32 Width = 0, Height = 0;
    r32 Scale = 0;
    text Size = TextOf(Values[Flag_Size] ? Values[Flag_Size] : "1280x720"), Across = TakeUntil(&Size, 'x');
    if (!ParseIntegerBetween(Across, 320, 8192, &Width) || !ParseIntegerBetween(Size, 240, 8192, &Height))
        return ReportUsage("--size takes WIDTHxHEIGHT, from 320x240 to 8192x8192");
    if (Values[Flag_Scale] &&
        (ParseReal(TextOf(Values[Flag_Scale]), &Scale, NULL) != Number_Ok || Scale < 0.5F || Scale > 4))
        return ReportUsage("--scale takes a number from 0.5 to 4");
    *Launch = (launch){true,       Exit_Fine,   Level, Values[Flag_Script], Values[Flag_Headless] != NULL,
                       (u32)Width, (u32)Height, Scale};
    return Exit_Fine;
}

static int RunArguments(const schema *Schema, const arguments *Arguments, launch *Launch) {
    if (Arguments->Values[Flag_Help] || Arguments->Values[Flag_Version]) {
        Platform()->Print(Arguments->Values[Flag_Help] ? TextOf(UsageText)
                                                       : Literal("tabula " TABULA_VERSION "\n"));
        return Exit_Fine;
    }
    const text *Words = Arguments->Words.Items;
    u32 Count = Arguments->Words.Count;
    const char *Command = Count ? Words[0].Data : "";
    if (!DoStringsMatch(Command, "convert") && !DoStringsMatch(Command, "check") &&
        !DoStringsMatch(Command, "render"))
        Command = "";
    for (flag Flag = 0; Flag < Flag_Count; Flag++)
        if (Arguments->Values[Flag] && !DoStringsMatch(FlagTable[Flag].Command, Command))
            return ReportUsage("%s is not an option of %s", FlagTable[Flag].Name,
                               Command[0] ? Command : "the editor");

    if (!Command[0])
        return PrepareEditor(Arguments, Launch);
    if (DoStringsMatch(Command, "check"))
        return Count > 1 ? CheckCommand(Schema, Words + 1, Count - 1)
                         : ReportUsage("check needs a level or a folder");
    if (Count != 3)
        return ReportUsage("%s needs a level and an output file", Command);
    if (DoStringsMatch(Command, "render"))
        return RenderCommand(Schema, Words[1].Data, Words[2].Data);
    convert_options Options = {Arguments->Values[Flag_Numbers] != NULL,
                               Arguments->Values[Flag_Classic] != NULL};
    return ConvertCommand(Schema, Words[1].Data, Words[2].Data, Options);
}

launch ReadCommandLine(const schema *Schema, int Count, const char *const *List) {
    launch Launch = {0};
    arguments Arguments = {0};
    int Status = SplitArguments(Count, List, &Arguments);
    if (Status == Exit_Fine)
        Status = RunArguments(Schema, &Arguments, &Launch);
    Launch.ExitStatus = Status;
    FreeItems(&Arguments.Words);
    return Launch;
}
