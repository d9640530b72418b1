#include "document/saving.h"
#include "format/io/versions.h"
#include "level/editing/cell_grids.h"

#define MAX_WATCHED_FILES 1000
#define FILE_WATCH_SECONDS 1
#define CHUNKS_PER_FILE 256

// A folder's quick stamp misses a file that is overwritten in place. Looking at each file costs more, so that
// is done less often, and only in a small level.
static b32 HasFileInFolderChanged(document *Document, r64 Now) {
    disk_state *Disk = &Document->Disk;
    u32 Files =
        CountRows(Document->Level, Table_Entities) + CountCellsInSet(Document->Level, NULL) / CHUNKS_PER_FILE;
    if (!Document->Format->IsFolder || Now < Disk->FilesDueAt || Files > MAX_WATCHED_FILES)
        return false;
    u64 Before = Disk->SeenFiles;
    Disk->SeenFiles = StampLevel(Document->Path.Data, true).Identity;
    Disk->FilesDueAt = Now + FILE_WATCH_SECONDS;
    return Disk->SeenFiles != Before;
}

b32 HasStampChanged(document *Document, r64 Now, file_stamp *Stamp) {
    *Stamp = StampLevel(Document->Address.File, false);
    return (HasFileInFolderChanged(Document, Now) || !StampsMatch(*Stamp, Document->Disk.Seen)) &&
           Stamp->Kind != File_Other;
}

disk_change ExamineFile(document *Document, file_stamp Stamp) {
    disk_state *Disk = &Document->Disk;
    b32 IsMissing = Stamp.Kind == File_Missing, WasUnsaved = IsUnsaved(Document),
        WasGone = Disk->IsOnlyInMemory;
    b32 IsSame = (IsMissing ? 0 : HashLevelAt(Document->Level->Schema, Document->Address)) == Disk->Hash;
    Disk->Seen = Stamp;
    // For Disk_Changed this stays false, as reloading keeps a backup copy.
    Disk->IsOnlyInMemory = !IsSame && Disk->Hash && (IsMissing || WasUnsaved);
    UpdateJournal(Document, Journal_Position);
    if (!IsSame)
        return IsMissing ? Disk_Removed : WasUnsaved ? Disk_BothChanged : Disk_Changed;
    Disk->Same = Stamp;
    return WasGone ? Disk_Returned : Disk_Same;
}
