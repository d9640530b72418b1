#include "editor/files/files.h"

#include "editor/files/maps.h"
#include "format/io/listing.h"
#include "level/conflict.h"

void SyncFileState(snapshot *Snapshot, files *Files) {
    u32 SaveFormat = Files->Save.Format ? Files->Save.Format->Number : 0;
    SyncValue(Snapshot, SaveFormat);
    Files->Save.Format = FindFormatByNumber(SaveFormat);
    SyncText(Snapshot, Files->Save.Path);
    SyncValue(Snapshot, Files->Save.BecomesFile);
    SyncValue(Snapshot, Files->Save.IsConfirmed);
    SyncText(Snapshot, Files->AfterSave);
    SyncText(Snapshot, Files->SavedNames);
    SyncValue(Snapshot, Files->Naming);
    SyncValue(Snapshot, Files->Chooser.Choice);
    SyncText(Snapshot, Files->Chooser.ArtFolder);
    SyncText(Snapshot, Files->Chooser.MapFolder);
    SyncMapExchange(Snapshot, &Files->Maps);
}

void EmptyBrowser(files *Files) {
    FreeItems(&Files->Browser);
    FreeArena(&Files->BrowserArena);
}

void FreeFileState(files *Files) {
    FreeBuffers(&Files->Save.Path, &Files->AfterSave, &Files->SavedNames);
    FreeItems(&Files->Levels.Paths);
    FreeItems(&Files->Levels.Labels);
    FreeArena(&Files->Levels.Arena);
    FreeItems(&Files->Deleted);
    FreeArena(&Files->DeletedArena);
    EmptyBrowser(Files);
    FreeBuffers(&Files->Chooser.ArtFolder, &Files->Chooser.MapFolder);
    FreeItems(&Files->Chooser.Names);
    FreeArena(&Files->Chooser.Arena);
    FreeMapExchange(&Files->Maps);
    FreeThumbnails(&Files->Thumbnails);
}

// A binary copy stays after its level, and other files that the world does not have come last.
static void PutInWorldOrder(level_list *Levels, const world *World, arena *Scratch) {
    keyed_array Order = {0};
    u32 Count = Levels->Paths.Count;
    text *Old = PushArray(Scratch, text, 2 * Count);
    for (u32 Index = 0; Index < Count; Index++) {
        text Path = Old[Index] = Levels->Paths.Items[Index];
        text File = TextFrom(Path, Minimum(strlen(World->Folder), Path.Size));
        const world_entry *Own = FindLevelNamed(World, File);
        const world_entry *Entry = Own ? Own : FindLevelNamed(World, WithoutExtension(File));
        Entry = Entry ? Entry : FindLevelNamed(World, TextOf(PushFormat(Scratch, "%.*s/1", Spread(File))));
        Old[Count + Index] = Levels->Labels.Items[Index];
        PushItem(&Order, (keyed_value){
                             (u64)(Entry ? Entry->Index : INT32_MAX) << 33 | (u64)!Own << 32 | Index, Index});
    }
    SortByKey(&Order);
    for (u32 Index = 0; Index < Count; Index++) {
        Levels->Paths.Items[Index] = Old[Order.Items[Index].Value];
        Levels->Labels.Items[Index] = Old[Count + Order.Items[Index].Value];
    }
    FreeItems(&Order);
}

// A folder's timestamp is too coarse to show the editor's own saves, so the document's serial is checked too.
static b32 RefreshLevelList(files *Files) {
    level_list *Levels = &Files->Levels;
    const document *Open = Files->Documents->Open;
    buffer *Listed = &Files->Gui->Text;
    SetBuffer(Listed, Open->Address.Entry ? TextOf(Open->Address.File) : FolderOf(Open->Path));
    file_stamp Stamp = Platform()->Files.Stamp(BufferString(Listed));
    const world *World = WorldOfDocument(Open);
    if (Levels->Serial == Open->Serial && StampsMatch(Stamp, Levels->Stamp) &&
        (Levels->WorldVersion == World->Version || IsMidGesture(Files->Gui)))
        return false;
    Levels->WorldVersion = World->Version;
    Levels->Serial = Open->Serial;
    Levels->Stamp = Stamp;
    ResetArena(&Levels->Arena);
    ListLabelledLevels(Files->Documents->Schema, FolderOf(Open->Path), &Levels->Arena, &Levels->Paths,
                       &Levels->Labels);
    if (IsWorldExplicit(World))
        PutInWorldOrder(Levels, World, &Files->Gui->Scratch);
    return true;
}

void FollowDocuments(files *Files) {
    const document *Open = Files->Documents->Open;
    if (Files->Levels.Serial != Open->Serial && RefreshLevelList(Files) && Open->Disk.Hash)
        NoteRecentLevel(Files->Gui, TextOf(Open->Address.File));
    if (!IsMidGesture(Files->Gui) && !Open->History.Open.Size)
        FollowLinks(Files->Links, Files->Gui->UI.Now);
    if (Files->Links->Loss.Size)
        ShowWarning(Files->Gui, "%s", BufferString(&Files->Links->Loss));
    Files->Links->Loss.Size = 0;
    for (u32 Index = 0; Index < Files->Documents->Count; Index++) {
        journal_state *Journal = &Files->Documents->Items[Index]->Journal;
        if (Journal->IsFailureNew)
            ShowError(Files->Gui, JOURNAL_WARNING ". %s", Journal->Failure.Text);
        Journal->IsFailureNew = false;
    }
}

b32 PollDocuments(files *Files) {
    document_list *Documents = Files->Documents;
    const problem *Failure = FindJournalFailure(Documents);
    for (u32 Index = 0; Index < Documents->Count; Index++)
        MaintainJournal(Documents->Items[Index], IsMidGesture(Files->Gui));
    if (!IsMidGesture(Files->Gui))
        CloseIdleWorlds(Documents);
    FollowDocuments(Files);
    b32 HasNewPicture = PollThumbnails(&Files->Thumbnails);
    return RefreshLevelList(Files) || HasNewPicture || FindJournalFailure(Documents) != Failure;
}

b32 FollowMovedEntries(files *Files, text AfterSave) {
    gui *Gui = Files->Gui;
    document_list *Documents = Files->Documents;
    document *Open = Documents->Open;
    text OldName = PushText(&Gui->Scratch, Open->Name);
    b32 IsInPlace = FollowMovedEntry(Documents, Open);
    for (u32 Index = 0; Index < Documents->Count; Index++)
        FollowMovedEntry(Documents, Documents->Items[Index]);
    if (IsInPlace)
        return true;
    const char *Noun = EntryNounOf(Open->Format);
    Ask(Gui, ScratchFormat(Gui, "%c%s Removed", IsLower(Noun[0]) ? Noun[0] - 'a' + 'A' : Noun[0], Noun + 1),
        "The %s that was %s is no longer in its collection. Your version is open as %s, which is not saved yet.",
        Noun, OldName.Data, Open->Name.Data);
    AddAnswer(Gui, "Save", ScratchFormat(Gui, "Save Then: %.*s", Spread(AfterSave)));
    AddAnswer(Gui, "Not Now", "");
    return false;
}

const char *NameDiskAnswer(gui *Gui, const document *Document, const char *Command) {
    return IsSavedWithOpenLevel(Document)
               ? ScratchFormat(Gui, "For Companion: %s/%s", Command, Document->Path.Data)
               : Command;
}

b32 AnnounceConflicts(files *Files, const document *Document) {
    conflicts Conflicts = ListConflicts(Document->Level);
    u32 Count = Conflicts.List.Count;
    FreeConflicts(&Conflicts);
    if (Count) {
        if (Document->Companion)
            QueueCommand(&Files->Gui->UI, ScratchFormat(Files->Gui, "Show %s: %s", Document->Companion->Title,
                                                        Document->Path.Data));
        else
            OpenPanel(Files->Gui, "Problems");
        ShowError(Files->Gui, "%s has %u merge conflict%s to settle.", Document->Name.Data, Count,
                  Plural(Count));
    }
    return Count > 0;
}

void ReportLoad(files *Files, const document *Document, const diagnostics *Diagnostics) {
    gui *Gui = Files->Gui;
    u32 Count = Diagnostics->Counts[Severity_Warning] + Diagnostics->Counts[Severity_Finding];
    PrintDiagnosticsOf(Diagnostics, TextOf(Document->Address.File));
    if (CountLeftOutFiles(Document->Level)) {
        OpenPanel(Gui, "Problems");
        ShowError(Gui, "A part of %s is missing. The Problems panel has the details.", Document->Name.Data);
    } else if (Count && !AnnounceConflicts(Files, Document) && !Document->Companion) {
        ShowWarning(Gui, "%s opened with %u warning%s. The Problems panel has the details.",
                    Document->Name.Data, Count, Plural(Count));
    }
}
