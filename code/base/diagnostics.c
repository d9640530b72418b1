#include "base/diagnostics.h"

#include "base/unicode.h"

#include <stdio.h>

void SetProblem(problem *Problem, const char *Format, ...) {
    problem New; // The arguments may point into the old text.
    va_list Arguments;
    va_start(Arguments, Format);
    vsnprintf(New.Text, sizeof(New.Text), Format, Arguments);
    va_end(Arguments);
    *Problem = New;
}

// Messages quote files, whose bytes must not break the line or steer a terminal.
static void MakePrintable(buffer *Message) {
    for (text Rest = BufferText(Message); Rest.Size;) {
        size_t At = Message->Size - Rest.Size;
        u32 Character = TakeCharacter(&Rest);
        if (Character < ' ' || Character == INVALID_CHARACTER)
            Message->Data[At] = Character == '\t' ? ' ' : '?';
    }
}

void Report(diagnostics *Diagnostics, severity Severity, place Place, const char *Format, ...) {
    if (++Diagnostics->Counts[Severity] > MAX_DIAGNOSTICS)
        return;
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    MakePrintable(&Message);
    diagnostic New = {Severity, Place, PushText(&Diagnostics->Arena, BufferText(&Message)).Data, NULL};
    FreeBuffer(&Message);

    PushItem(&Diagnostics->List, New);
    diagnostic *Items = Diagnostics->List.Items;
    u32 At = Diagnostics->List.Count - 1;
    for (; At && Items[At - 1].Place.Number > Place.Number; At--)
        Items[At] = Items[At - 1];
    Items[At] = New;
}

void ReportInPart(diagnostics *Diagnostics, const char *Part, const diagnostic *Item) {
    if (++Diagnostics->Counts[Item->Severity] > MAX_DIAGNOSTICS)
        return;
    arena *Arena = &Diagnostics->Arena;
    diagnostic Copy = {Item->Severity, Item->Place, PushText(Arena, TextOf(Item->Message)).Data,
                       Part ? PushText(Arena, TextOf(Part)).Data : NULL};
    PushItem(&Diagnostics->List, Copy);
}

void AppendDiagnostics(buffer *Out, const diagnostics *Diagnostics, text FileName) {
    for (u32 Index = 0; Index < Diagnostics->List.Count; Index++) {
        const diagnostic *Item = &Diagnostics->List.Items[Index];
        AppendText(Out, FileName);
        if (Item->Part)
            AppendFormat(Out, "%s%s", EndsWithAnyCase(FileName, Literal("/")) ? "" : "/", Item->Part);
        if (Item->Place.Kind != Place_File)
            AppendFormat(Out, "%s%llu", Item->Place.Kind == Place_Line ? ":" : ": byte ",
                         (unsigned long long)Item->Place.Number);
        AppendFormat(Out, ": %s%s\n", Item->Severity == Severity_Error ? "" : "warning: ", Item->Message);
    }
    u32 Unlisted = 0;
    for (u32 Severity = 0; Severity < Severity_Error; Severity++)
        Unlisted += Maximum(Diagnostics->Counts[Severity], MAX_DIAGNOSTICS) - MAX_DIAGNOSTICS;
    if (Unlisted)
        AppendFormat(Out, "%.*s: and %u more warning%s\n", Spread(FileName), Unlisted, Plural(Unlisted));
    if (HasTooManyErrors(Diagnostics))
        AppendFormat(Out, "%.*s: stopped after %d errors\n", Spread(FileName), MAX_DIAGNOSTICS);
}

void FreeDiagnostics(diagnostics *Diagnostics) {
    FreeItems(&Diagnostics->List);
    FreeArena(&Diagnostics->Arena);
    *Diagnostics = (diagnostics){0};
}
