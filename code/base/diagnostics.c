#include "base/diagnostics.h"

#include "base/path.h"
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

static b32 IsPrintable(u32 Character) {
    return Character >= ' ' && (Character < 0x7F || Character >= 0xA0) && Character != INVALID_CHARACTER;
}

size_t MeasurePrintable(text Text) {
    text Rest = Text;
    for (text Next = Rest; Next.Size && IsPrintable(TakeCharacter(&Next));)
        Rest = Next;
    return Text.Size - Rest.Size;
}

void AppendPrintable(buffer *Out, text Text) {
    while (Text.Size) {
        size_t Size = MeasurePrintable(Text);
        AppendText(Out, TextBefore(Text, Size));
        if (Size < Text.Size)
            AppendFormat(Out, "\\x%02x", (u8)Text.Data[Size]);
        Text = TextFrom(Text, Size + 1);
    }
}

void AppendLineList(buffer *Out, const char *Format, va_list Arguments) {
    buffer Line = {0};
    AppendFormatList(&Line, Format, Arguments);
    AppendPrintable(Out, BufferText(&Line));
    AppendByte(Out, '\n');
    FreeBuffer(&Line);
}

void AppendLine(buffer *Out, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    AppendLineList(Out, Format, Arguments);
    va_end(Arguments);
}

void Report(diagnostics *Diagnostics, severity Severity, place Place, const char *Format, ...) {
    if (++Diagnostics->Counts[Severity] > MAX_DIAGNOSTICS)
        return;
    buffer Raw = {0}, Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Raw, Format, Arguments);
    va_end(Arguments);
    // Tabs are common between a file's values, and read better as spaces than as escapes.
    for (size_t At = 0; At < Raw.Size; At++)
        if (Raw.Data[At] == '\t')
            Raw.Data[At] = ' ';
    AppendPrintable(&Message, BufferText(&Raw));
    diagnostic New = {Severity, Place, PushText(&Diagnostics->Arena, BufferText(&Message)).Data, NULL};
    FreeBuffers(&Raw, &Message);

    PushItem(&Diagnostics->List, New);
    diagnostic *Items = Diagnostics->List.Items;
    u32 At = Diagnostics->List.Count - 1;
    for (; At && Items[At - 1].Place.Number > Place.Number; At--)
        Items[At] = Items[At - 1];
    Items[At] = New;
}

void ReportInFile(diagnostics *Diagnostics, const char *File, const diagnostic *Item) {
    if (++Diagnostics->Counts[Item->Severity] > MAX_DIAGNOSTICS)
        return;
    arena *Arena = &Diagnostics->Arena;
    diagnostic Copy = {Item->Severity, Item->Place, PushText(Arena, TextOf(Item->Message)).Data,
                       File ? PushText(Arena, TextOf(File)).Data : NULL};
    PushItem(&Diagnostics->List, Copy);
}

void AppendDiagnostics(buffer *Out, const diagnostics *Diagnostics, text FileName) {
    ForEach(const diagnostic, Item, &Diagnostics->List) {
        AppendPrintable(Out, FileName);
        if (Item->File && FileNameOf(FileName).Size)
            AppendByte(Out, '/');
        AppendPrintable(Out, TextOf(Item->File));
        if (Item->Place.Kind != Place_File)
            AppendFormat(Out, "%s%llu", Item->Place.Kind == Place_Line ? ":" : ": byte ",
                         (unsigned long long)Item->Place.Number);
        AppendFormat(Out, ": %s%s\n", Item->Severity == Severity_Error ? "" : "warning: ", Item->Message);
    }
    u32 Unlisted = 0;
    for (u32 Severity = 0; Severity < Severity_Error; Severity++)
        Unlisted += Maximum(Diagnostics->Counts[Severity], MAX_DIAGNOSTICS) - MAX_DIAGNOSTICS;
    if (Unlisted)
        AppendLine(Out, "%.*s: and %u more warning%s", Spread(FileName), Unlisted, Plural(Unlisted));
    if (HasTooManyErrors(Diagnostics))
        AppendLine(Out, "%.*s: stopped after %d errors", Spread(FileName), MAX_DIAGNOSTICS);
}

void FreeDiagnostics(diagnostics *Diagnostics) {
    FreeItems(&Diagnostics->List);
    FreeArena(&Diagnostics->Arena);
    *Diagnostics = (diagnostics){0};
}
