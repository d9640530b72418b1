#include "cli/convert_command.h"

static int WriteConverted(const level *Level, level_format Format, enum_spelling Spelling, const char *Out) {
    diagnostics Diagnostics = {0};
    buffer Bytes = {0};
    problem Problem;
    if (EncodeLevel(Level, Format, Spelling, &Bytes, &Diagnostics)) {
        if (DoStringsMatch(Out, "-"))
            Platform()->Print(BufferText(&Bytes));
        else if (!Platform()->Files.Save(Out, BufferText(&Bytes), &Problem))
            Report(&Diagnostics, Severity_Error, InFile, "%s", Problem.Text);
    }
    FreeBuffer(&Bytes);
    return PrintDiagnostics(&Diagnostics, Out);
}

static int RunConvert(const invocation *Call) {
    const char *In = Call->Words.Items[0].Data, *Out = Call->Words.Items[1].Data;
    b32 IsClassic = FlagValue(Call, "--classic") != NULL, UsesNumbers = FlagValue(Call, "--numbers") != NULL;
    level_format Format = Format_Text;
    if (!DoStringsMatch(Out, "-") && !FormatOfExtension(TextOf(Out), &Format))
        return ReportUsage("cannot tell which format '%s' should have: use .omm, .bin, or - to print text",
                           Out);
    if (Format == Format_Text ? IsClassic : UsesNumbers)
        return ReportUsage(Format == Format_Text ? "--classic needs a .bin file"
                                                 : "--numbers needs text output");

    loaded_level Loaded = LoadAndReport(Call->Schema, In);
    if (!Loaded.Level)
        return Exit_Failed;
    if (Format == Format_Binary && (IsClassic || Loaded.Format == Format_Classic))
        Format = Format_Classic;
    int Status = WriteConverted(Loaded.Level, Format, UsesNumbers ? Enums_AsNumbers : Enums_AsNames, Out);
    FreeLevel(Loaded.Level);
    return Status;
}

cli_commands ConvertCommands(void) {
    static const cli_command List[] = {
        {"convert", "IN OUT", "write a level as .omm text or .bin binary; - prints text", RunConvert,
         .Flags = {{"--numbers", .Help = "write enum values as numbers"},
                   {"--classic", .Help = "write binary version 1, or refuse if that would lose anything"}}},
    };
    return (cli_commands){List, ArrayCount(List)};
}
