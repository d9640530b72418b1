// A file in the player's own folder that holds lines of text. It is replaced atomically. One that is damaged,
// cut short or from a newer version is set aside under another name, and never overwritten.
//
//     // Tabula save 1
//     Coins u32 12
//     // End
#pragma once

#include "meta/layout.h"
#include "platform/platform.h"

// Zero it before OpenSaveFile.
typedef struct {
    buffer Path;
    buffer Lines;    // As last read or written, without the first and the last.
    file_stamp Seen; // The file at that time.
    b32 IsBlocked;   // The file could be neither used nor set aside, so nothing may replace it.
    buffer Kept;     // See saved_struct.c.
    problem Notice;  // For the player. Whoever shows it empties it.
} save_file;

// Reads NAME.txt of a game's folder into Lines, which stay empty if there is no usable file.
internal void OpenSaveFile(save_file *File, const char *GameName, const char *Name);
internal b32 RereadSaveFile(save_file *File); // Only if another program has written it, and true then.
// Each line ends with a newline. Does nothing if the file has them already. A failure sets the Notice.
internal b32 WriteSaveFile(save_file *File, text Lines);
// For a reader that finds the Lines damaged. Reason ends the sentence "The saved game ...".
internal void SetSaveAside(save_file *File, const char *Reason);
internal void FreeSaveFile(save_file *File);

// Appends a name that is one folder on any system. Different games get different names.
internal void AppendSafeFolderName(buffer *Out, text GameName);

// saved_struct.c: a described struct as lines of "NAME TYPE VALUE". Values find their members by name, so the
// struct may have changed. Those that fit no member stay in the file, and return when one fits again.
// Row starts with the defaults, and keeps them if the file is damaged.
internal void ReadSavedStruct(save_file *File, const struct_layout *Layout, u8 *Row, value_pool *Pool);
internal b32 WriteSavedStruct(save_file *File, const struct_layout *Layout, const u8 *Row,
                              const value_pool *Pool);
