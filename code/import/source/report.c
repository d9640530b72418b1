#include "import/source/report.h"

static const char *PushPrintable(arena *Arena, text Text) {
    buffer Printable = {0};
    AppendPrintable(&Printable, Text);
    const char *Copy = PushText(Arena, BufferText(&Printable)).Data;
    FreeBuffer(&Printable);
    return Copy;
}

b32 CountRepeatedWarning(import_report *Report, text Text) {
    u32 Number = GetMapped(&Report->WarningByText, HashText(0, Text));
    if (Number)
        Report->Warnings.Items[Number - 1].Count++;
    else if (Report->Warnings.Count == MAX_IMPORT_WARNINGS)
        Report->UnlistedCount++;
    return Number || Report->Warnings.Count == MAX_IMPORT_WARNINGS;
}

void AddImportMessage(import_report *Report, severity Severity, text Place, text Text) {
    if (Report->HasFailed || (Severity != Severity_Error && CountRepeatedWarning(Report, Text)))
        return;
    import_message Message = {PushPrintable(&Report->Arena, Place), PushPrintable(&Report->Arena, Text), 1};
    Report->HasFailed = Severity == Severity_Error;
    if (Report->HasFailed) {
        Report->Error = Message;
    } else {
        PushItem(&Report->Warnings, Message);
        SetMapped(&Report->WarningByText, HashText(0, Text), Report->Warnings.Count);
    }
}

PRINTF_LIKE(4, 0)
static void ReportOfImport(import_report *Report, severity Severity, const char *Path, const char *Format,
                           va_list Arguments) {
    buffer Text = {0};
    AppendFormatList(&Text, Format, Arguments);
    AddImportMessage(Report, Severity, TextOf(Path), BufferText(&Text));
    FreeBuffer(&Text);
}

b32 FailImport(import_report *Report, const char *Path, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    ReportOfImport(Report, Severity_Error, Path, Format, Arguments);
    va_end(Arguments);
    return false;
}

void WarnOfImport(import_report *Report, const char *Path, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    ReportOfImport(Report, Severity_Warning, Path, Format, Arguments);
    va_end(Arguments);
}

void AppendImportReport(buffer *Out, const import_report *Report) {
    if (Report->HasFailed) {
        AppendFormat(Out, "%s: %s\n", Report->Error.Place, Report->Error.Text);
        return;
    }
    ForEach(const import_message, Warning, &Report->Warnings) {
        AppendFormat(Out, "%s: warning: %s", Warning->Place, Warning->Text);
        if (Warning->Count > 1)
            AppendFormat(Out, " (%u times)", Warning->Count);
        AppendByte(Out, '\n');
    }
    if (Report->UnlistedCount)
        AppendFormat(Out, "and %u more warning%s\n", Report->UnlistedCount, Plural(Report->UnlistedCount));
}

void FreeImportReport(import_report *Report) {
    FreeItems(&Report->Warnings);
    FreeMap(&Report->WarningByText);
    FreeArena(&Report->Arena);
    *Report = (import_report){0};
}
