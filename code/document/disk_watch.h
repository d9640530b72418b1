// Notices when someone else changes a document's file.
#pragma once

#include "document/document.h"

// A cheap look at the file's stamp, for between frames. If it is true, pass the stamp to ExamineFile.
internal b32 HasStampChanged(document *Document, r64 Now, file_stamp *Stamp);

typedef enum {
    Disk_Same,     // The file still holds the saved version.
    Disk_Returned, // It holds that version again, after having lost it.
    Disk_Removed,
    Disk_Changed,     // The document is saved, so it can be reloaded without a question.
    Disk_BothChanged, // The document has unsaved work too.
} disk_change;

internal disk_change ExamineFile(document *Document, file_stamp Stamp);
