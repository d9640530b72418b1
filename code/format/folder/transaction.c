#include "format/folder/files.h"

#define IGNORE_FILE PENDING_FOLDER ".gitignore" // Keeps the files of an interrupted save out of `git add`.
#define TRIAL_FILE ".tabula-saving-0"

// A committed save cannot be taken back, so a subfolder that refuses files must be found before the commit.
static b32 TestSubfolder(level_folder *Folder, const char *Subfolder, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    if (!Subfolder[0])
        return true;
    PathInFolder(Folder, Subfolder);
    Folder->Path.Size--; // With the separator, a file that is in the way would seem to be missing.
    if (IsPathMissing(BufferString(&Folder->Path)))
        return true;
    AppendText(&Folder->Path, Literal("/" TRIAL_FILE));
    const char *From = PendingPathOf(Folder, TRIAL_FILE), *To = BufferString(&Folder->Path);
    b32 Ok = Files->Write(From, Literal(""), Problem) &&
             (Files->Rename(From, To, Problem) ||
              Fail(Problem, "the folder %s cannot be written to: %s", Subfolder, Problem->Text));
    Files->Remove(To);
    return Ok && (IsPathMissing(To) || Fail(Problem, "cannot remove %s" TRIAL_FILE, Subfolder));
}

void AddFileChange(folder_transaction *Transaction, folder_file File, u64 OldHash, text Bytes) {
    subfolder Subfolder = SubfolderOf(File);
    problem Problem;
    const file_api *Files = &Platform()->Files;
    level_folder *Folder = Transaction->Folder;
    folder_file_name Name = NameFolderFile(Folder, File);
    // Appending nothing fails for a read-only file, which a rename would replace.
    b32 Ok = !OldHash || Files->Append(PathInFolder(Folder, Name.Text), Literal(""), false, &Problem);
    if (Ok && !Transaction->List.Size)
        Ok = Files->MakeFolders(PathInFolder(Folder, PENDING_FOLDER), &Problem) &&
             Files->Write(PathInFolder(Folder, IGNORE_FILE), Literal("*\n"), &Problem);
    Ok =
        Ok && (Transaction->IsTested[Subfolder] || TestSubfolder(Folder, NameSubfolder(Subfolder), &Problem));
    Transaction->IsTested[Subfolder] = true;
    if (Ok && Bytes.Data) {
        Ok = Files->Write(PendingPathOf(Folder, Name.Text), Bytes, &Problem);
        AppendText(&Transaction->Written, BufferText(&Folder->PendingPath));
        AppendByte(&Transaction->Written, 0);
    }
    AppendFormat(&Transaction->List, "%s %s %016llx\n", Bytes.Data ? "write" : "remove",
                 FileNameOf(TextOf(Name.Text)).Data, (unsigned long long)OldHash);
    if (!Ok)
        ReportOfFile(Folder, File, Severity_Error, InFile, Problem.Text);
}

typedef struct {
    level_folder *Folder;
    b32 IsRecovering; // The save was interrupted, so anything may have happened to the files since.
    b32 HasSubfolder[Subfolder_Count];
    problem Problem;
} change_applier;

// Carries out one line of the list, or with OnlyFlags just flags its file. Repeating a change is harmless.
static b32 ApplyFileChange(change_applier *Applier, text Line, b32 OnlyFlags) {
    level_folder *Folder = Applier->Folder;
    const file_api *Files = &Platform()->Files;
    problem *Problem = &Applier->Problem;
    text Verb = TakeWord(&Line);
    b32 IsWrite = TextsMatch(Verb, Literal("write"));
    folder_file File;
    u64 OldHash = 0;
    if ((!IsWrite && !TextsMatch(Verb, Literal("remove"))) ||
        !ParseFolderFileName(Folder, TakeWord(&Line), &File) || !ParseHex(TakeWord(&Line), &OldHash))
        return Fail(Problem, "its list is damaged; remove " PENDING_FOLDER " to go on without it");
    folder_file_name Name = NameFolderFile(Folder, File);
    const char *From = PendingPathOf(Folder, Name.Text);
    if (IsWrite && Applier->IsRecovering && IsPathMissing(From))
        return true;
    b32 HasChanged = Applier->IsRecovering && !IsPathMissing(PathOfFile(Folder, File)) &&
                     HashFolderFile(Folder, File) != OldHash;
    if (OnlyFlags && !HasChanged)
        FlagFile(Folder, File, IsWrite ? FileIs_Pending : FileIs_Removed);
    if (OnlyFlags)
        return true;
    subfolder Subfolder = SubfolderOf(File);
    if (IsWrite && !Applier->HasSubfolder[Subfolder] &&
        !Files->MakeFolders(PathInFolder(Folder, NameSubfolder(Subfolder)), Problem))
        return false;
    Applier->HasSubfolder[Subfolder] |= IsWrite;
    const char *To = PathInFolder(Folder, Name.Text);
    if (HasChanged) {
        ReportOfFile(
            Folder, File, Severity_Warning, InFile,
            IsWrite ? "changed since a save was interrupted, so that save's version is beside it, as .unsaved"
                    : "changed since a save was interrupted, so it stays, although that save removed it");
        AppendText(&Folder->Path, Literal(".unsaved"));
        return !IsWrite || Files->Rename(From, BufferString(&Folder->Path), Problem);
    }
    if (IsWrite)
        return Files->Rename(From, To, Problem) || Fail(Problem, "%s: %s", Name.Text, Problem->Text);
    Files->Remove(To);
    return IsPathMissing(To) || Fail(Problem, "cannot remove %s", Name.Text);
}

// The changes must be on the disk before the list is removed, and the list must be gone before the next save.
static b32 ApplyChangeList(level_folder *Folder, text List, b32 IsRecovering, b32 IsOnlyReading) {
    static const char *const Folders[] = {"entities", "regions", "tables", "layers", ""};
    const file_api *Files = &Platform()->Files;
    change_applier Applier = {Folder, .IsRecovering = IsRecovering};
    b32 Ok = true;
    for (text Left = List; Ok && Left.Size;
         ReportProgress(PROGRESS_WRITING, List.Size - Left.Size, List.Size))
        Ok = ApplyFileChange(&Applier, TakeUntil(&Left, '\n'), false);
    for (u32 Index = 0; Ok && Index < ArrayCount(Folders); Index++)
        if (Files->Stamp(PathInFolder(Folder, Folders[Index])).Kind == File_Folder)
            Ok = Files->FlushFolder(BufferString(&Folder->Path), &Applier.Problem);
    if (Ok) {
        Files->Remove(PathInFolder(Folder, COMMIT_FILE));
        Ok = (IsPathMissing(BufferString(&Folder->Path)) ||
              Fail(&Applier.Problem, "cannot remove " COMMIT_FILE)) &&
             Files->FlushFolder(PathInFolder(Folder, PENDING_FOLDER), &Applier.Problem);
    }
    if (Ok)
        return true;
    b32 IsFlagged = IsOnlyReading;
    while (IsFlagged && List.Size)
        IsFlagged = ApplyFileChange(&Applier, TakeUntil(&List, '\n'), true);
    Report(Folder->Diagnostics, IsFlagged ? Severity_Warning : Severity_Error, InFile,
           "a save is half done, and the next open will try to finish it: %s", Applier.Problem.Text);
    return false;
}

static void RemovePendingFolder(level_folder *Folder) {
    const file_api *Files = &Platform()->Files;
    buffer Names = {0};
    SetBuffer(&Names, Files->ListFolder(PathInFolder(Folder, PENDING_FOLDER)));
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        folder_file File;
        if (ParseFolderFileName(Folder, Name, &File) || StartsWith(Name, Literal(".tabula-saving-")))
            Files->Remove(PendingPathOf(Folder, Name.Data));
    }
    Files->Remove(PathInFolder(Folder, IGNORE_FILE));
    Files->RemoveFolder(PathInFolder(Folder, PENDING_FOLDER));
    FreeBuffer(&Names);
}

static b32 CommitTransaction(const folder_transaction *Transaction) {
    const file_api *Files = &Platform()->Files;
    level_folder *Folder = Transaction->Folder;
    text List = BufferText(&Transaction->List);
    problem Problem;
    if (Files->FlushFiles(BufferText(&Transaction->Written), &Problem) &&
        Files->FlushFolder(PathInFolder(Folder, PENDING_FOLDER), &Problem) &&
        Files->FlushFolder(PathInFolder(Folder, ""), &Problem) &&
        Files->Save(PathInFolder(Folder, COMMIT_FILE), List, &Problem))
        return ApplyChangeList(Folder, List, false, false);
    Files->Remove(PathInFolder(Folder, COMMIT_FILE)); // It exists if only its last flush failed.
    return ReportError(Folder->Diagnostics, InFile, "%s", Problem.Text);
}

b32 EndTransaction(folder_transaction *Transaction, b32 ShouldCommit) {
    b32 Ok = ShouldCommit && (!Transaction->List.Size || CommitTransaction(Transaction));
    if (Transaction->List.Size && IsPathMissing(PathInFolder(Transaction->Folder, COMMIT_FILE)))
        RemovePendingFolder(Transaction->Folder);
    FreeBuffers(&Transaction->List, &Transaction->Written);
    return Ok;
}

b32 RecoverTransaction(level_folder *Folder, b32 IsOnlyReading) {
    if (Platform()->Files.Stamp(PathInFolder(Folder, PENDING_FOLDER)).Kind != File_Folder)
        return true;
    buffer List = {0};
    problem Problem;
    b32 Ok = true, IsCommitted = !IsPathMissing(PathInFolder(Folder, COMMIT_FILE));
    if (IsCommitted && !ReadWholeFile(BufferString(&Folder->Path), &List, &Problem))
        Ok = ReportError(Folder->Diagnostics, InFile, COMMIT_FILE ": %s", Problem.Text);
    else if (IsCommitted)
        Ok = ApplyChangeList(Folder, BufferText(&List), true, IsOnlyReading);
    if (Ok) {
        RemovePendingFolder(Folder);
        Report(Folder->Diagnostics, Severity_Warning, InFile, "a save was interrupted: %s",
               IsCommitted ? "it is now complete" : "the level is as the last complete one left it");
    }
    FreeBuffer(&List);
    return Ok || !HasErrors(Folder->Diagnostics);
}
