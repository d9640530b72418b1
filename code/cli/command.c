#include "cli/command.h"

const char *FlagValue(const invocation *Call, const char *Name) {
    for (u32 Index = Call->Flags.Count; Index-- > 0;)
        if (TextsMatch(Call->Flags.Items[Index].Name, TextOf(Name)))
            return Call->Flags.Items[Index].Value;
    return NULL;
}

int ReportUsage(const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendText(&Message, Literal("tabula: "));
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    AppendText(&Message, Literal("\nTry 'tabula --help'.\n"));
    Platform()->PrintError(BufferText(&Message));
    FreeBuffer(&Message);
    return Exit_Usage;
}

void PrintFormat(const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    Platform()->Print(BufferText(&Message));
    FreeBuffer(&Message);
}

int PrintDiagnostics(diagnostics *Diagnostics, const char *Path) {
    int Status = HasErrors(Diagnostics) ? Exit_Failed : Exit_Fine;
    buffer Lines = {0};
    AppendDiagnostics(&Lines, Diagnostics, TextOf(Path));
    Platform()->PrintError(BufferText(&Lines));
    FreeBuffer(&Lines);
    FreeDiagnostics(Diagnostics);
    return Status;
}

loaded_level LoadAndReport(const schema *Schema, const char *Path) {
    diagnostics Diagnostics = {0};
    loaded_level Loaded = LoadLevel(Schema, Path, &Diagnostics);
    PrintDiagnostics(&Diagnostics, Path);
    return Loaded;
}
