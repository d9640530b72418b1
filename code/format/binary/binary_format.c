// Binary version 2's row in the table of file formats.
#include "format/binary/binary.h"

#include "format/file_format.h"
#include "format/text/header.h"
#include "format/text/text.h"

static b32 HasBinaryMagic(text Bytes) {
    return StartsWith(TextFrom(Bytes, 1), Literal(BINARY_MAGIC));
}

// The first byte is the version. Newer ones count too, for a clear error. No text starts with a byte below 9.
static b32 IsBinaryFile(const schema *Schema, text Bytes) {
    (void)Schema;
    u8 Version = Bytes.Size ? (u8)Bytes.Data[0] : 0;
    return Version >= BINARY_VERSION && Version < (HasBinaryMagic(Bytes) ? ' ' : '\t');
}

// A binary level holds, as text, the tables that the writing game did not know. If this game knows any of
// them, the level is converted to text and read again.
static level *ReadKnownTables(level *Level, diagnostics *Diagnostics) {
    b32 KnowsAny = false;
    ForEach(const note, Note, &Level->Notes)
        if (Note->Kind == Note_UnknownTable)
            KnowsAny |= FindFirstHeader(Level->Schema, Note->Text).Kind == Header_Known;
    if (!KnowsAny || HasErrors(Diagnostics))
        return Level;
    buffer Text = {0};
    diagnostics AsText = {0};
    level *Reread = NewLevel(Level->Schema);
    WriteTextLevel(Level, Enums_AsNames, &Text);
    ReadTextLevel(Reread, BufferText(&Text), &AsText);
    ForEach(const diagnostic, Item, &AsText.List)
        if (Item->Severity != Severity_Warning)
            Report(Diagnostics, Item->Severity, InFile, "in a table that was kept as text: %s",
                   Item->Message);
    FreeDiagnostics(&AsText);
    FreeBuffer(&Text);
    FreeLevel(Level);
    return Reread;
}

static level *ReadBinarySource(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    (void)Index;
    u8 Version = (u8)Source->Bytes.Data[0];
    if (Version > BINARY_VERSION) {
        Report(Diagnostics, Severity_Error, AtByte(0),
               "binary version %u is newer than this Tabula, which reads up to version %d%s", Version,
               BINARY_VERSION, HasBinaryMagic(Source->Bytes) ? "" : "; or this is not a level");
        return NULL;
    }
    level *Level = NewLevel(Source->Schema);
    ReadBinaryLevel(Level, Source->Bytes, Diagnostics);
    return ReadKnownTables(Level, Diagnostics);
}

static b32 WriteBinaryFile(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Spelling, (void)Losses;
    WriteBinaryLevel(Level, Binary_File, Out);
    return true;
}

internal const file_format *BinaryFormat(void) {
    static const file_format Format = {
        .Name = "binary version 2",
        .Number = 1,
        .Extensions = {".bin"},
        .IsExact = true,
        .Recognise = IsBinaryFile,
        .Read = ReadBinarySource,
        .Write = EDITOR_ONLY(WriteBinaryFile),
    };
    return &Format;
}
