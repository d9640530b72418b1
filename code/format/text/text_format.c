// Relational text's row in the table of file formats.
#include "format/text/text.h"

#include "format/encoding.h"
#include "format/file_format.h"
#include "format/text/header.h"

b32 HasMainTableHeader(const schema *Schema, text Bytes) {
    while (Bytes.Size) {
        size_t Size = 0;
        while (Size < Bytes.Size && Bytes.Data[Size] != '\n' && Bytes.Data[Size] != '\r')
            Size++;
        text Line = TrimSpace(TextBefore(Bytes, Size));
        text_header Header = StartsWith(Line, Literal("//")) ? ReadHeader(Schema, Line) : (text_header){0};
        if (IsDefiningHeader(Schema, &Header))
            return true;
        Bytes = TextFrom(Bytes, Size + 1);
    }
    return false;
}

static b32 LooksLikeTextLevel(const schema *Schema, text Bytes) {
    (void)Schema;
    buffer Storage = {0};
    diagnostics Ignored = {0};
    text Rest = {0};
    b32 IsLevel = false, IsText = DecodeText(Bytes, &Storage, &Rest, &Ignored);
    while (IsText && Rest.Size && !IsLevel) {
        text Line = TakeUntil(&Rest, '\n'), Word = TakeWord(&Line);
        IsLevel = TextsMatch(Word, Literal("//CHUNKS")) || TextsMatch(Word, Literal("//ENTITIES"));
    }
    FreeDiagnostics(&Ignored);
    FreeBuffer(&Storage);
    return IsLevel;
}

static level *ReadTextSource(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    (void)Index;
    level *Level = NewLevel(Source->Schema);
    ReadTextLevel(Level, Source->Bytes, Diagnostics);
    return Level;
}

static b32 WriteTextFile(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Losses;
    WriteTextLevel(Level, Spelling, Out);
    return true;
}

internal const file_format *TextFormat(void) {
    static const file_format Format = {
        .Name = "relational text",
        .Number = 0,
        .Extensions = {".omm"},
        .SharedExtension = ".txt",
        .IsFreeText = true,
        .IsExact = true,
        .HasEnumSpelling = true,
        .Recognise = HasMainTableHeader,
        .LooksLikeLevel = LooksLikeTextLevel,
        .Read = ReadTextSource,
        .Write = EDITOR_ONLY(WriteTextFile),
        .Save = EDITOR_ONLY(SaveTextLevel),
    };
    return &Format;
}
