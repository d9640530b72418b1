// Writes XML's tags and attributes.
#include "format/tmx/tmx.h"

void WarnOfTmx(tmx_writer *Writer, const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    if (AddMapped(&Writer->Warned, HashText(0, BufferText(&Message)), true))
        Report(Writer->Diagnostics, Severity_Warning, InFile, "%s", BufferString(&Message));
    FreeBuffer(&Message);
}

static void IndentTmxLine(const tmx_writer *Writer) {
    memset(ReserveBytes(Writer->Out, Writer->Depth), ' ', Writer->Depth);
    Writer->Out->Size += Writer->Depth;
}

void BeginTmxTag(tmx_writer *Writer, const char *Name) {
    if (Writer->IsTagOpen)
        AppendText(Writer->Out, Literal(">\n"));
    IndentTmxLine(Writer);
    AppendByte(Writer->Out, '<');
    AppendText(Writer->Out, TextOf(Name));
    Writer->IsTagOpen = true;
    Writer->Depth++;
}

void BeginTmxContent(tmx_writer *Writer) {
    AppendByte(Writer->Out, '>');
    Writer->IsTagOpen = false;
}

void EndTmxContent(tmx_writer *Writer, const char *Name) {
    Writer->Depth--;
    AppendText(Writer->Out, Literal("</"));
    AppendText(Writer->Out, TextOf(Name));
    AppendText(Writer->Out, Literal(">\n"));
}

void EndTmxTag(tmx_writer *Writer, const char *Name) {
    Writer->Depth--;
    if (Writer->IsTagOpen) {
        AppendText(Writer->Out, Literal("/>\n"));
        Writer->IsTagOpen = false;
        return;
    }
    IndentTmxLine(Writer);
    Writer->Depth++;
    EndTmxContent(Writer, Name);
}

static const char *TmxEscapeOf(u32 Character) {
    switch (Character) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\t': return "&#9;";
    case '\n': return "&#10;";
    case '\r': return "&#13;";
    default: return NULL;
    }
}

// XML has no spelling at all for most control characters.
void AppendTmxEscaped(tmx_writer *Writer, text Text) {
    b32 IsExact = true;
    for (text Rest = Text; Rest.Size;) {
        const char *Start = Rest.Data;
        u32 Character = TakeCharacter(&Rest);
        if (TmxEscapeOf(Character)) {
            AppendText(Writer->Out, TextOf(TmxEscapeOf(Character)));
        } else if (Character < ' ' || (Character | 1) == 0xFFFF || Character == INVALID_CHARACTER) {
            for (IsExact = false; Start < Rest.Data; Start++)
                AppendFormat(Writer->Out, "\\x%02x", (u8)*Start);
        } else {
            AppendText(Writer->Out, TextBetween(Start, Rest.Data));
        }
    }
    if (!IsExact)
        WarnOfTmx(Writer, "XML cannot hold some bytes of the text \"%.*s\", so they are spelled out with \\x",
                  Quoted(Text));
}

static void BeginTmxAttribute(const tmx_writer *Writer, const char *Name) {
    AppendByte(Writer->Out, ' ');
    AppendText(Writer->Out, TextOf(Name));
    AppendText(Writer->Out, Literal("=\""));
}

void AddTmxText(tmx_writer *Writer, const char *Name, text Value) {
    BeginTmxAttribute(Writer, Name);
    AppendTmxEscaped(Writer, Value);
    AppendByte(Writer->Out, '"');
}

void AddTmxInteger(tmx_writer *Writer, const char *Name, s64 Value) {
    BeginTmxAttribute(Writer, Name);
    AppendSigned(Writer->Out, Value);
    AppendByte(Writer->Out, '"');
}

// Most numbers come from an r32, whose shortest text is the one that the designer typed.
void AppendTmxNumber(buffer *Out, r64 Value) {
    Value = fabs(Value) >= 0 ? Clamp(Value, -1e15, 1e15) : 0; // Only a NaN gives 0.
    if (Value == floor(Value))
        AppendSigned(Out, (s64)Value);
    else if (Value == (r32)Value)
        AppendReal(Out, (r32)Value);
    else
        AppendDouble(Out, Value);
}

void AddTmxNumber(tmx_writer *Writer, const char *Name, r64 Value, r64 Default) {
    if (Value == Default)
        return;
    BeginTmxAttribute(Writer, Name);
    AppendTmxNumber(Writer->Out, Value);
    AppendByte(Writer->Out, '"');
}

void AddTmxColor(tmx_writer *Writer, const char *Name, color Color) {
    BeginTmxAttribute(Writer, Name);
    AppendByte(Writer->Out, '#');
    if (Color.A != 0xFF)
        AppendFormat(Writer->Out, "%02x", Color.A);
    AppendFormat(Writer->Out, "%02x%02x%02x\"", Color.R, Color.G, Color.B);
}
