// The writing half of level_file.h.
#include "format/level_file.h"

#include "base/path.h"
#include "format/binary/binary.h"
#include "format/classic/classic.h"
#include "format/json/json.h"
#include "format/text/text.h"
#include "platform/platform.h"

b32 EncodeLevel(const level *Level, level_format Format, enum_spelling Spelling, buffer *Out,
                diagnostics *Diagnostics) {
    b32 Ok = true;
    switch (Format) {
    case Format_Text: WriteTextLevel(Level, Spelling, Out); break;
    case Format_Binary: WriteBinaryLevel(Level, Binary_File, Out); break;
    case Format_Classic: Ok = WriteClassicLevel(Level, Out, Diagnostics); break;
    case Format_Json: WriteJsonLevel(Level, Spelling, Out); break;
    case Format_Folder:
        Ok = ReportError(Diagnostics, InFile, "a folder level does not go in one file");
        break;
    case Format_Sokoban: Ok = WriteSokobanLevel(Level, Out, Diagnostics); break;
    }
    return Ok && (Out->Size <= MAX_FILE_SIZE ||
                  ReportError(Diagnostics, InFile, "it would pass the limit of 2 GiB"));
}

b32 IsReadOnlyFormat(text Path, text Bytes) {
    return EndsWithAnyCase(Path, Literal(".slc")) || IsSokobanXml(Bytes);
}

static b32 CheckWritableFormat(text Path, text Bytes, diagnostics *Diagnostics) {
    return !IsReadOnlyFormat(Path, Bytes) ||
           ReportError(Diagnostics, InFile, READ_ONLY_FORMAT ": write the level to a .sok or .omm file");
}

b32 EncodeLevelOver(const level *Level, text Old, save_options Options, buffer *Out,
                    diagnostics *Diagnostics) {
    if (!CheckWritableFormat(Literal(""), Old, Diagnostics))
        return false;
    sokoban_collection Collection = {0};
    diagnostics Ignored = {0};
    if (Old.Size && (u8)Old.Data[0] != CLASSIC_VERSION && (u8)Old.Data[0] != BINARY_VERSION)
        ScanSokoban(Level->Schema, Old, &Collection, &Ignored);
    u32 Count = Collection.Puzzles.Count;
    b32 IsInPlace = Options.Format == Format_Sokoban && Options.Puzzle && Count, Ok;
    if (Count > 1 && !IsInPlace)
        Ok = ReportError(Diagnostics, InFile, "not replaced with one level: it is a collection of %u puzzles",
                         Count);
    else if (!IsInPlace)
        Ok = EncodeLevel(Level, Options.Format, Options.Spelling, Out, Diagnostics);
    else if (Options.Puzzle > Count)
        Ok = ReportError(Diagnostics, InFile, "there is no puzzle %u to replace: the file holds %u",
                         Options.Puzzle, Count);
    else
        Ok = ReplaceSokobanPuzzle(Level, Old, &Collection, Options.Puzzle - 1, Out, Diagnostics);
    FreeDiagnostics(&Ignored);
    FreeCollection(&Collection);
    return Ok;
}

// As a level itself, the folder would hide the levels in it.
static b32 CheckHoldsNoLevels(const schema *Schema, const char *Path, diagnostics *Diagnostics) {
    arena Arena = {0};
    text_array Levels = {0};
    ListLevelFiles(Schema, TextOf(PushFormat(&Arena, "%s%s", Path, FileNameOf(TextOf(Path)).Size ? "/" : "")),
                   &Arena, &Levels);
    b32 Ok = !Levels.Count ||
             ReportError(Diagnostics, InFile,
                         "this folder holds other levels, such as %s: name a folder for this one alone",
                         FileNameOf(Levels.Items[0]).Data);
    FreeItems(&Levels);
    FreeArena(&Arena);
    return Ok;
}

// Most files show in their first bytes that they are no collection, and need not be read to their end.
static b32 MayHoldPuzzles(const schema *Schema, const char *Path) {
    char Bytes[4096];
    text Head = {Bytes, 0};
    problem Problem;
    stream *Stream = Platform()->Streams.OpenFile(Path, &Problem);
    if (!Stream)
        return true;
    b32 IsRead = Platform()->Streams.ReadBulk(Stream, Bytes, sizeof(Bytes), &Head.Size, &Problem);
    Platform()->Streams.Close(Stream);
    if (!IsRead || !Head.Size)
        return true;
    if (Bytes[0] == CLASSIC_VERSION || Bytes[0] == BINARY_VERSION)
        return false;
    while (Head.Size && Bytes[Head.Size - 1] != '\n')
        Head.Size--;
    return !HasMainTableHeader(Schema, Head);
}

b32 SaveLevelFile(const level *Level, const char *Path, save_options Options, diagnostics *Diagnostics) {
    if (Options.Format == Format_Folder)
        return CheckHoldsNoLevels(Level->Schema, Path, Diagnostics) &&
               SaveFolderLevel(Level, Path, Diagnostics);
    if (!CheckWritableFormat(TextOf(Path), Literal(""), Diagnostics))
        return false;
    buffer Old = {0}, New = {0};
    problem Problem;
    // Only a collection needs the old bytes, but one that cannot be read must not be taken for none.
    b32 Ok = Platform()->Files.Stamp(Path).Kind != File_Regular || !MayHoldPuzzles(Level->Schema, Path) ||
             ReadFileOrReport(Path, &Old, Diagnostics);
    if (Ok && !Old.Data && Options.Format == Format_Text)
        return SaveTextLevel(Level, Options.Spelling, Path, &Problem) ||
               ReportError(Diagnostics, InFile, "%s", Problem.Text);
    Ok = Ok && EncodeLevelOver(Level, BufferText(&Old), Options, &New, Diagnostics);
    FreeBuffer(&Old);
    if (Ok && !Platform()->Files.Save(Path, BufferText(&New), &Problem))
        Ok = ReportError(Diagnostics, InFile, "%s", Problem.Text);
    FreeBuffer(&New);
    return Ok;
}
