// The list of file formats, and the ways to pick one: by number, by name and by content.
#pragma once

#include "format/file_format.h"

// A look-up by extension takes the first format that has it. The first row is the default format, which gets
// the files that no other format recognises.
// clang-format off
#define BUILT_IN_FORMATS(Row) \
    Row(TextFormat) \
    Row(BinaryFormat) \
    Row(ClassicFormat) \
    Row(JsonFormat) \
    Row(FolderFormat) \
    Row(SokobanFormat) \
    Row(SlcFormat) \
    EDITOR_FORMATS(Row)

// A shipped game and the loader library have no trace of these.
#if defined(TABULA_PLAYER) || defined(TABULA_LOADER)
#define EDITOR_FORMATS(Row)
#else
#define EDITOR_FORMATS(Row) Row(TmxFormat)
#endif
// clang-format on

#define DECLARE_FORMAT(Function) internal const file_format *Function(void);
BUILT_IN_FORMATS(DECLARE_FORMAT)

// Appends a format to the list, until the DLL is unloaded. False if its number is taken or the list is full.
internal b32 RegisterFormat(const file_format *Format);
internal const file_format *NthFormat(u32 Index); // Null past the last.

// The format of a new level, of the clipboard and of backup copies. It holds every level.
internal const file_format *DefaultFormat(void);
internal const file_format *FallbackOf(const file_format *Format);
internal b32 IsFormatReadOnly(const file_format *Format);
// The format in which a level that was read from this one is saved: itself, unless it is read-only.
internal const file_format *WritableFormatOf(const file_format *Format);

internal const file_format *FindFormatByNumber(u64 Number); // The default format if none has the number.

// These three go by the name alone. A separator at its end asks for a folder level.
//
// Null for an unknown extension. The result may be read-only or write-only.
internal const file_format *FindFormatByExtension(text Name);
// The format in which a level of this name is edited. Null unless this game can open such a file.
internal const file_format *FindFormatToOpen(const schema *Schema, text Name);
// The format for saving a level under a new name. It stays Old if that fits the name: a classic level stays
// classic as a .bin. A shared extension fits only if OldName has it too. Null for an unknown extension.
internal const file_format *ChooseFormatForName(text Name, const file_format *Old, text OldName);

// The format to assume for a path before it has been read: a folder's, its extension's, or the default.
internal const file_format *GuessFormatOfPath(const char *Path);
internal b32 IsFolderLevel(const char *Path);
internal b32 HasSharedExtension(text Name, const file_format *Format);

internal const file_format *RecogniseFormat(const schema *Schema, text Bytes); // Never null.
// Reads only the start of a file. Null unless that shows a writable format with one level to a file.
internal const file_format *PeekFormat(const schema *Schema, const char *Path);
// The read-only format whose extension or bytes forbid a save here, or null. Name or Bytes may be empty.
internal const file_format *FindReadOnlyFormat(const schema *Schema, text Name, text Bytes);
