#include "cli/command.h"

#include "cli/imports.h"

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
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    PrintErrorLine("tabula: %s", BufferString(&Message));
    PrintErrorLine("Try 'tabula --help'.");
    FreeBuffer(&Message);
    return Exit_Usage;
}

b32 ReportAbout(const char *Path, const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    PrintErrorLine("%s: %s", Path, BufferString(&Message));
    FreeBuffer(&Message);
    return false;
}

int ReportFailure(const char *Path, const problem *Problem) {
    ReportAbout(Path, "%s", Problem->Text);
    return Exit_Failed;
}

void PrintLine(const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendLineList(&Message, Format, Arguments);
    va_end(Arguments);
    Platform()->Print(BufferText(&Message));
    FreeBuffer(&Message);
}

int PrintDiagnostics(diagnostics *Diagnostics, const char *Path) {
    int Status = HasErrors(Diagnostics) ? Exit_Failed : Exit_Fine;
    PrintDiagnosticsOf(Diagnostics, TextOf(Path));
    FreeDiagnostics(Diagnostics);
    return Status;
}

int ReadIndexFlag(const invocation *Call, u32 *Entry) {
    const char *Given = FlagValue(Call, "--index");
    s32 Number = 0;
    if (Given && !ParseIntegerBetween(TextOf(Given), 1, INT32_MAX, &Number))
        return ReportUsage("--index takes a whole number from 1, not '%s'", Given);
    *Entry = (u32)Number;
    return Exit_Fine;
}

int LoadLevelOrTileset(const invocation *Call, const char *Path, loaded_level *Loaded) {
    level_address Address = {Path, 0};
    *Loaded = (loaded_level){0};
    if (ReadIndexFlag(Call, &Address.Entry) != Exit_Fine)
        return Exit_Usage;
    if (IsImportSource(Path)) {
        const char *Out = Call->Words.Count > 1 ? LastItem(&Call->Words)->Data : NULL;
        *Loaded = LoadImportedLevel(Call->Schema, Path, Address.Entry, Out);
        return Loaded->Level ? Exit_Fine : Exit_Failed;
    }
    diagnostics Diagnostics = {0};
    *Loaded = LoadLevelAt(Call->Schema, Address, &Diagnostics);
    if (!Address.Entry && Loaded->EntryCount > 1) {
        FreeDiagnostics(&Diagnostics);
        Report(&Diagnostics, Severity_Error, InFile, "a collection of %u %ss: pick one with --index N",
               Loaded->EntryCount, EntryNounOf(Loaded->Format));
    }
    return PrintDiagnostics(&Diagnostics, Path);
}

int LoadPicked(const invocation *Call, const char *Path, loaded_level *Loaded) {
    int Status = LoadLevelOrTileset(Call, Path, Loaded);
    diagnostics Diagnostics = {0};
    Loaded->Level = RefuseTileset(Loaded->Level, &Diagnostics);
    return Status == Exit_Fine ? PrintDiagnostics(&Diagnostics, Path) : Status;
}

void ReportAndFree(findings Findings, diagnostics *Diagnostics, const char *Prefix) {
    u32 UnlistedWarnings = Findings.WarningCount;
    ForEach(const finding, Finding, &Findings.List) {
        Report(Diagnostics, Finding->IsWarning ? Severity_Warning : Severity_Finding, InFile, "%s%s", Prefix,
               Finding->Message);
        UnlistedWarnings -= Finding->IsWarning != 0;
    }
    Diagnostics->Counts[Severity_Warning] += UnlistedWarnings;
    Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count - UnlistedWarnings;
    FreeFindings(&Findings);
}
