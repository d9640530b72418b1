#include "format/level_file.h"

#include "format/binary_format.h"
#include "format/classic_format.h"
#include "format/text_format.h"
#include "format/text_header.h"
#include "platform/platform.h"

static const char *NameForeignFile(text Bytes) {
    static const char *const Signatures[][2] = {
        {"\x89PNG", "a PNG image"},     {"\xFF\xD8\xFF", "a JPEG image"},
        {"GIF8", "a GIF image"},        {"PK\x03\x04", "a ZIP archive"},
        {"\x1F\x8B", "a gzip archive"}, {"\177ELF", "a program"},
        {"%PDF", "a PDF document"},     {"{\\rtf", "a rich-text document; save it as plain text"},
        {"<?xml", "an XML document"},   {"version https://git-lfs", "a Git LFS pointer; run `git lfs pull`"},
    };
    for (u32 Index = 0; Index < ArrayCount(Signatures); Index++)
        if (StartsWith(Bytes, TextOf(Signatures[Index][0])))
            return Signatures[Index][1];
    return NULL;
}

static b32 DetectFormat(text Bytes, level_format *Format, diagnostics *Diagnostics) {
    if (!Bytes.Size)
        return ReportError(Diagnostics, AtByte(0), "the file is empty");
    const char *Foreign = NameForeignFile(Bytes);
    if (Foreign)
        return ReportError(Diagnostics, AtByte(0), "not a level: this is %s", Foreign);

    // No text starts with a byte from 1 to 8.
    u8 Version = (u8)Bytes.Data[0];
    b32 HasMagic = StartsWith(TextFrom(Bytes, 1), Literal(BINARY_MAGIC)) && Version < ' ';
    if (Version > BINARY_VERSION && (Version < '\t' || HasMagic))
        return ReportError(Diagnostics, AtByte(0),
                           "binary version %u is newer than this Tabula, which reads up to version %d%s",
                           Version, BINARY_VERSION, HasMagic ? "" : "; or this is not a level");
    *Format = Format_Text;
    if (Version == CLASSIC_VERSION || Version == BINARY_VERSION)
        *Format = Version == CLASSIC_VERSION ? Format_Classic : Format_Binary;
    return true;
}

// A binary level keeps the tables that its writer's game did not know as text. This game may know them.
static level *AdoptKnownTables(level *Level, diagnostics *Diagnostics) {
    b32 KnowsAny = false;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++)
        if (Level->Notes.Items[Index].Kind == Note_UnknownTable)
            KnowsAny |= FindFirstHeader(Level->Schema, Level->Notes.Items[Index].Text).Kind == Header_Known;
    if (!KnowsAny || HasErrors(Diagnostics))
        return Level;
    buffer Text = {0};
    diagnostics AsText = {0};
    level *Adopted = NewLevel(Level->Schema);
    WriteTextLevel(Level, Enums_AsNames, &Text);
    ReadTextLevel(Adopted, BufferText(&Text), &AsText);
    for (const diagnostic *Item = AsText.List.Items; Item && Item <= LastItem(&AsText.List); Item++)
        if (Item->Severity != Severity_Warning)
            Report(Diagnostics, Item->Severity, InFile, "in a table that was kept as text: %s",
                   Item->Message);
    FreeDiagnostics(&AsText);
    FreeBuffer(&Text);
    FreeLevel(Level);
    return Adopted;
}

loaded_level DecodeLevel(const schema *Schema, text Bytes, diagnostics *Diagnostics) {
    loaded_level Result = {0};
    if (!DetectFormat(Bytes, &Result.Format, Diagnostics))
        return Result;
    Result.Level = NewLevel(Schema);
    switch (Result.Format) {
    case Format_Text: ReadTextLevel(Result.Level, Bytes, Diagnostics); break;
    case Format_Binary:
        ReadBinaryLevel(Result.Level, Bytes, Diagnostics);
        Result.Level = AdoptKnownTables(Result.Level, Diagnostics);
        break;
    case Format_Classic: ReadClassicLevel(Result.Level, Bytes, Diagnostics); break;
    }
    if (HasErrors(Diagnostics)) {
        FreeLevel(Result.Level);
        Result.Level = NULL;
    }
    return Result;
}

loaded_level LoadLevel(const schema *Schema, const char *Path, diagnostics *Diagnostics) {
    loaded_level Result = {0};
    buffer Bytes = {0};
    if (ReadFileOrReport(Path, &Bytes, Diagnostics))
        Result = DecodeLevel(Schema, BufferText(&Bytes), Diagnostics);
    FreeBuffer(&Bytes);
    return Result;
}

b32 EncodeLevel(const level *Level, level_format Format, enum_spelling Spelling, buffer *Out,
                diagnostics *Diagnostics) {
    if (Format == Format_Text)
        WriteTextLevel(Level, Spelling, Out);
    else if (Format == Format_Binary)
        WriteBinaryLevel(Level, Binary_File, Out);
    else if (!WriteClassicLevel(Level, Out, Diagnostics))
        return false;
    return Out->Size <= MAX_FILE_SIZE || ReportError(Diagnostics, InFile, "it would pass the limit of 2 GiB");
}

b32 FormatOfExtension(text Path, level_format *Format) {
    *Format = EndsWithAnyCase(Path, Literal(".bin")) ? Format_Binary : Format_Text;
    return *Format == Format_Binary || EndsWithAnyCase(Path, Literal(".omm"));
}

void ListLevelFiles(text Folder, arena *Arena, text_array *Paths) {
    Paths->Count = 0;
    text Names = Platform()->Files.ListFolder(Folder.Size ? PushText(Arena, Folder).Data : ".");
    while (Names.Size) {
        text Name = TakeUntil(&Names, 0);
        level_format Format;
        if (Name.Data[0] == '.' || !FormatOfExtension(Name, &Format))
            continue;
        InsertNaturally(Paths, TextOf(PushFormat(Arena, "%.*s%.*s", Spread(Folder), Spread(Name))));
    }
}
