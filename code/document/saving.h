// Writing the open document. A save never replaces someone else's work unasked: it stops with an outcome that
// says what to ask, and is tried again with IsConfirmed set.
#pragma once

#include "document/document_list.h"

typedef struct {
    buffer Path;
    const file_format *Format;
    b32 BecomesFile; // The path is the document's own from now on.
    b32 IsConfirmed;
} save_request;

typedef enum {
    Save_Done,          // Diagnostics may hold a warning about what the format made of the level.
    Save_ReadOnly,      // The file is in the format ReadOnly.
    Save_DoesNotFit,    // The format cannot hold the level. Diagnostics says why.
    Save_Incomplete,    // Needs confirming: the level was loaded without some damaged files.
    Save_ChangedOnDisk, // Needs confirming: someone else has changed the file.
    Save_FileExists,    // Needs confirming.
    Save_Failed,        // The file could not be written. Diagnostics says why.
} save_outcome;

typedef struct {
    save_outcome Outcome;
    diagnostics Diagnostics; // The caller frees it.
    level_address Address;
    text Name; // For messages.
    const file_format *ReadOnly;
    b32 IsOwnFile;
    b32 ReplacesOtherWork; // The file holds neither the document's saved version nor the new one.
    b32 ReplacesLegacy;    // It is in a format that older programs read, and is about to be converted.
    const char *Copy;      // The backup copy of what the save replaces, or null.
    problem CopyFailure;   // Empty unless such a copy is needed and could not be made.
} save_result;

internal save_result SaveOpenDocument(document_list *List, const save_request *Request, arena *Arena);
