// OLD: include the headers in format/io in place of this one.
#pragma once

#include "format/io/listing.h"
#include "format/io/loading.h"
#include "format/io/saving.h"

#define READ_ONLY_FORMAT "Tabula reads .slc collections, but does not write them"
#define DecodePuzzle DecodeEntry
#define ListPuzzleTitles ListEntryTitles
#define LoadPuzzle(Schema, Path, Puzzle, Diagnostics) \
    LoadLevelAt(Schema, (level_address){Path, Puzzle}, Diagnostics)
#define IsReadOnlyFormat(Path, Bytes) (FindReadOnlyFormat(NULL, Path, Bytes) != NULL)

typedef struct {
    level_format Format;
    enum_spelling Spelling;
    u32 Puzzle;
} save_options;

static inline b32 SaveLevelFile(const level *Level, const char *Path, save_options Options,
                                diagnostics *Diagnostics) {
    return SaveLevelAt(Level, (level_address){Path, Options.Puzzle}, FindFormatByNumber(Options.Format),
                       Options.Spelling, Diagnostics);
}

static inline b32 EncodeLevelOver(const level *Level, text Old, save_options Options, buffer *Out,
                                  diagnostics *Diagnostics) {
    return EncodeOver(Level, Old, Options.Puzzle, FindFormatByNumber(Options.Format), Options.Spelling, Out,
                      Diagnostics);
}

static inline b32 FormatOfExtension(text Path, level_format *Format) {
    const file_format *Found = FindFormatByExtension(Path);
    *Format = Found && Found->Read ? (level_format)WritableFormatOf(Found)->Number : Format_Text;
    return Found && Found->Read;
}

static inline b32 FormatOfName(const schema *Schema, text Name, level_format *Format) {
    return FormatOfExtension(Name, Format) && FindFormatToOpen(Schema, Name);
}
