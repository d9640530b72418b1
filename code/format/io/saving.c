#include "format/io/saving.h"

#include "format/binary/binary.h"
#include "format/io/listing.h"

static b32 CheckIsWritable(const file_format *ReadOnly, diagnostics *Diagnostics) {
    return !ReadOnly || ReportError(Diagnostics, InFile, "%s: write the level to a %s file",
                                    ReadOnly->ReadOnly.Reason, ReadOnly->ReadOnly.Alternatives);
}

b32 EncodeLevel(const level *Level, const file_format *Format, enum_spelling Spelling, buffer *Out,
                diagnostics *Diagnostics) {
    if (Format->IsFolder)
        return ReportError(Diagnostics, InFile, "%s does not go in one file", Format->Name);
    return CheckIsWritable(IsFormatReadOnly(Format) ? Format : NULL, Diagnostics) &&
           Format->Write(Level, Spelling, Out, Diagnostics) &&
           (Out->Size <= MAX_FILE_SIZE ||
            ReportError(Diagnostics, InFile, "it would pass the limit of 2 GiB"));
}

b32 FindLosses(const level *Level, const file_format *Format, diagnostics *Losses) {
    buffer Unused = {0};
    b32 Loses = Format->CanLoseData && !Format->Write(Level, Enums_AsNames, &Unused, Losses);
    FreeBuffer(&Unused);
    return Loses;
}

void EncodeSnapshot(const level *Level, buffer *Out) {
    WriteBinaryLevel(Level, Binary_Snapshot, Out);
}

b32 EncodeOver(const level *Level, text Old, u32 Entry, const file_format *Format, enum_spelling Spelling,
               buffer *Out, diagnostics *Diagnostics) {
    if (!CheckIsWritable(FindReadOnlyFormat(Level->Schema, Literal(""), Old), Diagnostics))
        return false;
    level_source Source = OpenSource(Level->Schema, NULL, Old, NULL);
    const char *Noun = EntryNounOf(Source.Format);
    u32 Count = CountSourceEntries(&Source);
    b32 IsInPlace = Format == Source.Format && Format->ReplaceEntry && Entry && Count, Ok;
    if (Count > 1 && !IsInPlace)
        Ok = ReportError(Diagnostics, InFile, "not replaced with one level: it is a collection of %u %ss",
                         Count, Noun);
    else if (!IsInPlace)
        Ok = EncodeLevel(Level, Format, Spelling, Out, Diagnostics);
    else if (Entry > Count)
        Ok = ReportError(Diagnostics, InFile, "there is no %s %u to replace: the file holds %u", Noun, Entry,
                         Count);
    else
        Ok = Format->ReplaceEntry(Level, &Source, Entry - 1, Out, Diagnostics);
    CloseSource(&Source);
    return Ok;
}

// A folder that became a level would hide the levels in it.
static b32 CheckHoldsNoLevels(const schema *Schema, const char *Path, diagnostics *Diagnostics) {
    arena Arena = {0};
    text_array Levels = {0};
    ListLevelFiles(Schema, TextOf(Path), &Arena, &Levels);
    b32 Ok = !Levels.Count ||
             ReportError(Diagnostics, InFile,
                         "this folder holds other levels, such as %s: name a folder for this one alone",
                         FileNameOf(Levels.Items[0]).Data);
    FreeItems(&Levels);
    FreeArena(&Arena);
    return Ok;
}

b32 SaveLevelAt(const level *Level, level_address Address, const file_format *Format, enum_spelling Spelling,
                diagnostics *Diagnostics) {
    const char *Path = Address.File;
    if (Format->IsFolder)
        return CheckHoldsNoLevels(Level->Schema, Path, Diagnostics) &&
               Format->Save(Level, Spelling, Path, Diagnostics);
    if (!CheckIsWritable(FindReadOnlyFormat(Level->Schema, TextOf(Path), Literal("")), Diagnostics))
        return false;
    // The old bytes matter only if they may be a collection. A file that cannot be read may be one.
    b32 NeedsOld = Platform()->Files.Stamp(Path).Kind == File_Regular && !PeekFormat(Level->Schema, Path);
    if (Format->Save && (!NeedsOld || !Format->Read))
        return Format->Save(Level, Spelling, Path, Diagnostics);
    buffer Old = {0}, New = {0};
    problem Problem;
    b32 Ok = (!NeedsOld || ReadFileOrReport(Path, &Old, Diagnostics)) &&
             EncodeOver(Level, BufferText(&Old), Address.Entry, Format, Spelling, &New, Diagnostics);
    FreeBuffer(&Old);
    if (Ok && !Platform()->Files.Save(Path, BufferText(&New), &Problem))
        Ok = ReportError(Diagnostics, InFile, "%s", Problem.Text);
    FreeBuffer(&New);
    return Ok;
}
