// Opening, saving and naming levels, as the user sees it. document/ does the work, and this folder asks the
// questions and shows the results. All of it is about the open document, never the copy that is played.
#pragma once

#include "document/saving.h"
#include "editor/core/gui.h"

// The levels in the open level's folder or collection.
typedef struct {
    text_array Paths, Labels;
    arena Arena;
    file_stamp Stamp; // Of that folder or collection, when it was listed.
    u64 Serial;       // Of the open document then.
} level_list;

// See browser.h.
typedef struct {
    text Path, Label;
    b32 IsFolder;
    const char *NoThumbnail; // Why it has none. Empty if it has one, and null until it is first drawn.
    level *Level;
    cell_range Bounds;
} browser_entry;

// Set Gui and Documents, and zero the rest.
typedef struct {
    gui *Gui;
    document_list *Documents;
    save_request Save; // The latest. It may be waiting for an answer.
    buffer AfterSave;  // The command to send once that succeeds.
    level_list Levels;
    array_of(browser_entry) Browser;
    arena BrowserArena;
    b32 WantsToQuit;
} files;

internal void SyncFileState(snapshot *Snapshot, files *Files);
internal void FreeFileState(files *Files);
internal void EmptyBrowser(files *Files);

// Call it in each pass. It notices when another level has been opened, and reports journals that have failed.
internal void FollowDocuments(files *Files);
// Call it between frames. It also looks at the disk. True if anything on the screen has changed.
internal b32 PollDocuments(files *Files);
#define JOURNAL_WARNING "Unsaved edits would not survive a crash"

// Call it before the open document's path is used, as its collection may have changed. If its entry is gone,
// this tells the user and is false. AfterSave is the command to send if the user then saves it.
internal b32 FollowMovedEntries(files *Files, text AfterSave);

// If the open document has merge conflicts, says so, shows the Problems panel, and is true.
internal b32 AnnounceConflicts(files *Files);
internal void ReportLoad(files *Files, const diagnostics *Diagnostics); // For the open document.
