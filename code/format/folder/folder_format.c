// The row for folder levels.
#include "format/folder/folder.h"

internal const file_format *FolderFormat(void) {
    static const file_format Format = {
        .Name = "a folder level",
        .Number = 4,
        .Extensions = {"/"},
        .IsFolder = true,
        .Read = ReadFolderLevel,
        .Save = EDITOR_ONLY(SaveFolderLevel),
        .RecogniseFolder = HasFolderMarker,
        .StampFolder = EDITOR_ONLY(StampFolderLevel),
        .HashFolder = EDITOR_ONLY(HashFolderLevel),
    };
    return &Format;
}
