#include "base/unicode.h"
#include "host/io/io.h"
#include "host/os/os.h"

static size_t StatusLineSize;
static buffer Explanation;

static void EraseStatusLine(void) {
    if (StatusLineSize)
        fprintf(stderr, "\r%*s\r", (int)StatusLineSize, "");
    StatusLineSize = 0;
}

static size_t MeasureTabOrLineEnd(text Text) {
    if (StartsWith(Text, Literal("\r\n")))
        return 2;
    return StartsWith(Text, Literal("\n")) || StartsWith(Text, Literal("\t"));
}

static void WriteEscaped(FILE *File, text Text) {
    buffer Escape = {0};
    while (Text.Size) {
        size_t Size = MeasurePrintable(Text);
        Size += MeasureTabOrLineEnd(TextFrom(Text, Size));
        if (Size) {
            fwrite(Text.Data, 1, Size, File);
        } else {
            Escape.Size = 0;
            AppendPrintable(&Escape, TextBefore(Text, ++Size));
            fputs(BufferString(&Escape), File);
        }
        Text = TextFrom(Text, Size);
    }
    FreeBuffer(&Escape);
}

void PrintToOutput(text Text) {
    EraseStatusLine();
    WriteEscaped(stdout, Text);
}

void PrintToErrors(text Text) {
    EraseStatusLine();
    fflush(stdout);
    WriteEscaped(stderr, Text);
}

void PrintDataToOutput(text Bytes) {
    EraseStatusLine();
    if (OsIsTerminal(stdout))
        WriteEscaped(stdout, Bytes);
    else
        fwrite(Bytes.Data, 1, Bytes.Size, stdout);
}

void ShowStatusLine(text Line) {
    EraseStatusLine();
    if (!Line.Size || !OsIsTerminal(stderr))
        return;
    // A line that wrapped could not be erased. No character takes more columns than bytes.
    u32 Columns = OsCountColumns(stderr);
    if (Columns && Line.Size >= Columns)
        Line.Size = MeasureValidUtf8(TextBefore(Line, Columns - 1));
    PrintToErrors(Line);
    StatusLineSize = Line.Size;
}

void KeepExplanation(text Lines) {
    FreeBuffer(&Explanation);
    AppendText(&Explanation, Lines);
}

void AppendRefusal(buffer *Out, const char *Source, const problem *Problem) {
    AppendLine(Out, "%s: %s", Source, Problem->Text);
    AppendText(Out, BufferText(&Explanation));
    FreeBuffer(&Explanation);
}

void PrintRefusal(const char *Source, const problem *Problem) {
    buffer Lines = {0};
    AppendRefusal(&Lines, Source, Problem);
    PrintToErrors(BufferText(&Lines));
    FreeBuffer(&Lines);
}
