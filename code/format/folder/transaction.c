#include "format/folder/transaction.h"

#include "base/number.h"
#include "base/path.h"
#include "base/progress.h"
#include "base/unicode.h"

#define IGNORE_FILE PENDING_FOLDER ".gitignore" // Keeps the files of an interrupted save out of `git add`.
#define TRIAL_FILE ".tabula-saving-0"

// A committed save cannot be taken back, so a subfolder that refuses files must be found before the commit.
static b32 TestSubfolder(folder_paths *Paths, const char *Subfolder, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    if (!Subfolder[0])
        return true;
    PathInFolder(Paths, Subfolder);
    Paths->Path.Size--; // With the separator, a file that is in the way would seem to be missing.
    if (IsPathMissing(BufferString(&Paths->Path)))
        return true;
    AppendText(&Paths->Path, Literal("/" TRIAL_FILE));
    const char *From = PendingPathOf(Paths, TRIAL_FILE), *To = BufferString(&Paths->Path);
    b32 Ok = Files->Write(From, Literal(""), Problem) &&
             (Files->Rename(From, To, Problem) ||
              Fail(Problem, "the folder %s cannot be written to: %s", Subfolder, Problem->Text));
    Files->Remove(To);
    return Ok && (IsPathMissing(To) || Fail(Problem, "cannot remove %s" TRIAL_FILE, Subfolder));
}

b32 AddFileChange(folder_transaction *Transaction, folder_file File, u64 OldHash, text Bytes,
                  problem *Problem) {
    const file_api *Files = &Platform()->Files;
    folder_paths *Paths = Transaction->Paths;
    folder_file_name Name = NameFolderFile(File);
    // Appending nothing fails for a read-only file, which a rename would replace.
    b32 Ok = !OldHash || Files->Append(PathInFolder(Paths, Name.Text), Literal(""), false, Problem);
    if (Ok && !Transaction->List.Size)
        Ok = Files->MakeFolders(PathInFolder(Paths, PENDING_FOLDER), Problem) &&
             Files->Write(PathInFolder(Paths, IGNORE_FILE), Literal("*\n"), Problem);
    Ok = Ok && (Transaction->IsTested[File.Kind] || TestSubfolder(Paths, SubfolderOf(File.Kind), Problem));
    Transaction->IsTested[File.Kind] = true;
    if (Ok && Bytes.Data) {
        Ok = Files->Write(PendingPathOf(Paths, Name.Text), Bytes, Problem);
        AppendText(&Transaction->Written, BufferText(&Paths->PendingPath));
        AppendByte(&Transaction->Written, 0);
    }
    AppendFormat(&Transaction->List, "%s %s %016llx\n", Bytes.Data ? "write" : "remove",
                 FileNameOf(TextOf(Name.Text)).Data, (unsigned long long)OldHash);
    return Ok;
}

typedef struct {
    folder_paths *Paths;
    diagnostics *Diagnostics;
    b32 IsRecovering; // The save was interrupted, so anything may have happened to the files since.
    b32 HasSubfolder[FolderFile_KindCount];
    problem Problem;
} change_applier;

static b32 HasChangedSince(const char *Path, u64 OldHash) {
    if (IsPathMissing(Path))
        return false;
    diagnostics Ignored = {0};
    buffer Bytes = {0};
    ReadFolderFile(Path, &Bytes, &Ignored);
    b32 HasChanged = HashFileBytes(BufferText(&Bytes)) != OldHash;
    FreeBuffer(&Bytes);
    FreeDiagnostics(&Ignored);
    return HasChanged;
}

static b32 MakeSubfolder(change_applier *Applier, folder_file_kind Kind) {
    b32 IsMade = Applier->HasSubfolder[Kind];
    Applier->HasSubfolder[Kind] = true;
    return IsMade ||
           Platform()->Files.MakeFolders(PathInFolder(Applier->Paths, SubfolderOf(Kind)), &Applier->Problem);
}

// Carries out one line of the list, or only lists it in Rest if that is not null. Doing a change twice is the
// same as doing it once.
static b32 ApplyFileChange(change_applier *Applier, text Line, unfinished_save *Rest) {
    const file_api *Files = &Platform()->Files;
    problem *Problem = &Applier->Problem;
    text Verb = TakeWord(&Line);
    b32 IsWrite = TextsMatch(Verb, Literal("write"));
    folder_file File;
    u64 OldHash = 0;
    if ((!IsWrite && !TextsMatch(Verb, Literal("remove"))) || !ParseFolderFileName(TakeWord(&Line), &File) ||
        !ParseHex(TakeWord(&Line), &OldHash))
        return Fail(Problem, "its list is damaged; remove " PENDING_FOLDER " to go on without it");
    folder_file_name Name = NameFolderFile(File);
    const char *From = PendingPathOf(Applier->Paths, Name.Text);
    if (IsWrite && Applier->IsRecovering && IsPathMissing(From))
        return true;
    b32 HasChanged =
        Applier->IsRecovering && HasChangedSince(PathInFolder(Applier->Paths, Name.Text), OldHash);
    if (Rest && !HasChanged)
        AddToFileSet(IsWrite ? &Rest->Written : &Rest->Removed, File);
    if (Rest)
        return true;
    if (IsWrite && !MakeSubfolder(Applier, File.Kind))
        return false;
    const char *To = PathInFolder(Applier->Paths, Name.Text);
    if (HasChanged) {
        ReportOfFile(
            Applier->Diagnostics, File, Severity_Warning, InFile,
            IsWrite ? "changed since a save was interrupted, so that save's version is beside it, as .unsaved"
                    : "changed since a save was interrupted, so it stays, although that save removed it");
        AppendText(&Applier->Paths->Path, Literal(".unsaved"));
        return !IsWrite || Files->Rename(From, BufferString(&Applier->Paths->Path), Problem);
    }
    if (IsWrite)
        return Files->Rename(From, To, Problem) || Fail(Problem, "%s: %s", Name.Text, Problem->Text);
    Files->Remove(To);
    return IsPathMissing(To) || Fail(Problem, "cannot remove %s", Name.Text);
}

// The changes must be on the disk before the list is removed, and the list must be gone before the next save
// starts.
static b32 ApplyChangeList(change_applier Applier, text List, unfinished_save *Rest) {
    static const char *const Folders[] = {"entities", "regions", ""};
    const file_api *Files = &Platform()->Files;
    folder_paths *Paths = Applier.Paths;
    b32 Ok = true;
    for (text Left = List; Ok && Left.Size;
         ReportProgress(PROGRESS_WRITING, List.Size - Left.Size, List.Size))
        Ok = ApplyFileChange(&Applier, TakeUntil(&Left, '\n'), NULL);
    for (u32 Index = 0; Ok && Index < ArrayCount(Folders); Index++)
        if (Files->Stamp(PathInFolder(Paths, Folders[Index])).Kind == File_Folder)
            Ok = Files->FlushFolder(BufferString(&Paths->Path), &Applier.Problem);
    if (Ok) {
        Files->Remove(PathInFolder(Paths, COMMIT_FILE));
        Ok = (IsPathMissing(BufferString(&Paths->Path)) ||
              Fail(&Applier.Problem, "cannot remove " COMMIT_FILE)) &&
             Files->FlushFolder(PathInFolder(Paths, PENDING_FOLDER), &Applier.Problem);
    }
    if (Ok)
        return true;
    b32 IsListed = Rest != NULL;
    while (IsListed && List.Size)
        IsListed = ApplyFileChange(&Applier, TakeUntil(&List, '\n'), Rest);
    Report(Applier.Diagnostics, IsListed ? Severity_Warning : Severity_Error, InFile,
           "a save is half done, and the next open will try to finish it: %s", Applier.Problem.Text);
    return false;
}

static void RemovePendingFolder(folder_paths *Paths) {
    const file_api *Files = &Platform()->Files;
    buffer Names = {0};
    SetBuffer(&Names, Files->ListFolder(PathInFolder(Paths, PENDING_FOLDER)));
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        folder_file File;
        if (ParseFolderFileName(Name, &File) || StartsWith(Name, Literal(".tabula-saving-")))
            Files->Remove(PendingPathOf(Paths, Name.Data));
    }
    Files->Remove(PathInFolder(Paths, IGNORE_FILE));
    Files->RemoveFolder(PathInFolder(Paths, PENDING_FOLDER));
    FreeBuffer(&Names);
}

static b32 CommitTransaction(const folder_transaction *Transaction, diagnostics *Diagnostics) {
    const file_api *Files = &Platform()->Files;
    folder_paths *Paths = Transaction->Paths;
    text List = BufferText(&Transaction->List);
    problem Problem;
    if (Files->FlushFiles(BufferText(&Transaction->Written), &Problem) &&
        Files->FlushFolder(PathInFolder(Paths, PENDING_FOLDER), &Problem) &&
        Files->FlushFolder(PathInFolder(Paths, ""), &Problem) &&
        Files->Save(PathInFolder(Paths, COMMIT_FILE), List, &Problem))
        return ApplyChangeList((change_applier){Paths, Diagnostics, .IsRecovering = false}, List, NULL);
    Files->Remove(PathInFolder(Paths, COMMIT_FILE)); // It exists if only its last flush failed.
    return ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

b32 EndTransaction(folder_transaction *Transaction, b32 ShouldCommit, diagnostics *Diagnostics) {
    b32 Ok = ShouldCommit && (!Transaction->List.Size || CommitTransaction(Transaction, Diagnostics));
    if (Transaction->List.Size && IsPathMissing(PathInFolder(Transaction->Paths, COMMIT_FILE)))
        RemovePendingFolder(Transaction->Paths);
    FreeBuffer(&Transaction->List);
    FreeBuffer(&Transaction->Written);
    return Ok;
}

b32 RecoverTransaction(folder_paths *Paths, unfinished_save *Rest, diagnostics *Diagnostics) {
    if (Platform()->Files.Stamp(PathInFolder(Paths, PENDING_FOLDER)).Kind != File_Folder)
        return true;
    buffer List = {0};
    problem Problem;
    b32 Ok = true, IsCommitted = !IsPathMissing(PathInFolder(Paths, COMMIT_FILE));
    if (IsCommitted && !ReadWholeFile(BufferString(&Paths->Path), &List, &Problem))
        Ok = ReportError(Diagnostics, InFile, COMMIT_FILE ": %s", Problem.Text);
    else if (IsCommitted)
        Ok = ApplyChangeList((change_applier){Paths, Diagnostics, .IsRecovering = true}, BufferText(&List),
                             Rest);
    if (Ok) {
        RemovePendingFolder(Paths);
        Report(Diagnostics, Severity_Warning, InFile, "a save was interrupted: %s",
               IsCommitted ? "it is now complete" : "the level is as the last complete one left it");
    }
    FreeBuffer(&List);
    return Ok || !HasErrors(Diagnostics);
}
