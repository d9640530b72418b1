// The binary format's row in the table of file formats.
#include "format/binary/binary.h"

#include "format/file_format.h"

static b32 HasBinaryMagic(text Bytes) {
    return StartsWith(TextFrom(Bytes, 1), Literal(BINARY_MAGIC));
}

// The first byte is the version. Newer ones count too, for a clear error. No text starts with a byte below 9.
static b32 IsBinaryFile(const schema *Schema, text Bytes) {
    (void)Schema;
    u8 Version = Bytes.Size ? (u8)Bytes.Data[0] : 0;
    return Version >= OLDEST_BINARY_VERSION && Version < (HasBinaryMagic(Bytes) ? ' ' : '\t');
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
    return Level;
}

static b32 WriteBinaryFile(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Spelling, (void)Losses;
    WriteBinaryLevel(Level, Binary_File, Out);
    return true;
}

internal const file_format *BinaryFormat(void) {
    static const file_format Format = {
        .Name = "binary version 2 or 3",
        .Number = 1,
        .Extensions = {".bin"},
        .IsExact = true,
        .Recognise = IsBinaryFile,
        .Read = ReadBinarySource,
        .Write = EDITOR_ONLY(WriteBinaryFile),
    };
    return &Format;
}
