// Saves a folder level. It compares each file with what that should now hold, and changes those that differ.
#include "format/folder/transaction.h"

#include "base/path.h"
#include "base/progress.h"
#include "format/encoding.h"
#include "format/folder/file_text.h"

typedef struct {
    folder_printer Printer;
    folder_paths Paths;
    folder_transaction Transaction;
    file_set Present; // The files on disk.
    file_set Wanted;  // The files that the level needs.
    file_set LeftOut; // The files that were damaged when the level was opened.
    buffer Old, New;  // One file's bytes on disk, and what they should be.
    buffer Reprinted; // Old, after parsing and printing.
    diagnostics *Diagnostics;
} folder_writer;

// Line ends, spelling, and lines for members that the game has gained are no reason to write a file.
static b32 MeansTheSame(folder_writer *Writer, folder_file File, const level *Old) {
    text Reprinted = {0};
    if (File.Kind == FolderFile_Notes) {
        diagnostics Ignored = {0};
        DecodeText(BufferText(&Writer->Old), &Writer->Reprinted, &Reprinted, &Ignored);
        FreeDiagnostics(&Ignored);
    } else {
        folder_printer Printer = BeginPrinting(Old);
        PrintFolderFile(&Printer, File, &Writer->Reprinted);
        Reprinted = BufferText(&Writer->Reprinted);
        if (Printer.LooseNoteCount) // Those notes move to level.notes, so this file must change.
            Reprinted.Size = 0;
        EndPrinting(&Printer);
    }
    return TextsMatch(Reprinted, BufferText(&Writer->New));
}

static void ReportUntouchedFile(folder_writer *Writer, folder_file File, const diagnostics *Damage) {
    b32 IsInTheWay = HasContentFor(&Writer->Printer, File);
    problem Message;
    SetProblem(
        &Message, "%s; %s",
        HasErrors(Damage) ? FirstError(Damage)->Message : "it could not be read when the level was opened",
        IsInTheWay ? "the level cannot be saved over it, so mend or remove it" : "it is left as it is");
    ReportOfFile(Writer->Diagnostics, File, IsInTheWay ? Severity_Error : Severity_Warning,
                 HasErrors(Damage) ? FirstError(Damage)->Place : InFile, Message.Text);
}

// Whether the file on disk should be replaced with New, or removed if New is empty.
static b32 ShouldReplaceFile(folder_writer *Writer, folder_file File) {
    diagnostics Damage = {0};
    b32 IsRead = ReadFolderFile(PathOfFile(&Writer->Paths, File), &Writer->Old, &Damage);
    text Bytes = BufferText(&Writer->Old);
    if (IsRead && Writer->New.Size && TextsMatch(Bytes, BufferText(&Writer->New)))
        return false;
    if (IsRead && File.Kind == FolderFile_Marker && !CheckFolderVersion(Bytes, Writer->Diagnostics))
        return false;
    level *Old = NewLevel(Writer->Printer.Level->Schema);
    b32 IsUndamaged = IsRead && ParseFolderFile(Old, File, Bytes, &Damage);
    b32 Differs = !IsUndamaged || !Writer->New.Size || !MeansTheSame(Writer, File, Old);
    b32 IsUntouchable = !IsUndamaged || IsInFileSet(&Writer->LeftOut, File);
    if (Differs && IsUntouchable)
        ReportUntouchedFile(Writer, File, &Damage);
    FreeLevel(Old);
    FreeDiagnostics(&Damage);
    return Differs && !IsUntouchable;
}

static void AddChangeIfNeeded(folder_writer *Writer, folder_file File) {
    b32 IsPresent = IsInFileSet(&Writer->Present, File), IsWanted = IsInFileSet(&Writer->Wanted, File);
    Writer->New.Size = 0;
    if (IsWanted)
        PrintFolderFile(&Writer->Printer, File, &Writer->New);
    if (IsPresent && !ShouldReplaceFile(Writer, File))
        return;
    problem Problem;
    if (!AddFileChange(&Writer->Transaction, File, IsPresent ? HashFileBytes(BufferText(&Writer->Old)) : 0,
                       IsWanted ? BufferText(&Writer->New) : (text){0}, &Problem))
        ReportOfFile(Writer->Diagnostics, File, Severity_Error, InFile, Problem.Text);
}

static b32 AddAllChanges(folder_writer *Writer) {
    const level *Level = Writer->Printer.Level;
    folder_file File;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++)
        if (ParseFolderFileName(FileNameOf(LeftOutFileOf(&Level->Notes.Items[Index])), &File))
            AddToFileSet(&Writer->LeftOut, File);
    ListFilesToPrint(&Writer->Printer, &Writer->Wanted);
    folder_file_array Wanted = SortFileSet(&Writer->Wanted), Present = SortFileSet(&Writer->Present);
    if (Present.Count && Present.Items[0].Kind != FolderFile_Marker)
        Report(Writer->Diagnostics, Severity_Error, InFile,
               "the folder is not a level, as it has no %s, but %s is in the way",
               NameFolderFile(MARKER_FILE).Text, NameFolderFile(Present.Items[0]).Text);
    for (u32 Index = 0; Index < Wanted.Count && !HasErrors(Writer->Diagnostics); Index++) {
        ReportFileProgress(PROGRESS_WRITING, Index, Wanted.Count);
        AddChangeIfNeeded(Writer, Wanted.Items[Index]);
    }
    for (u32 Index = 0; Index < Present.Count && !HasErrors(Writer->Diagnostics); Index++)
        if (!IsInFileSet(&Writer->Wanted, Present.Items[Index]))
            AddChangeIfNeeded(Writer, Present.Items[Index]);
    FreeItems(&Wanted);
    FreeItems(&Present);
    return !HasErrors(Writer->Diagnostics);
}

// Leaves off the separator at the end, with which a file that is in the way would seem to be missing.
static file_kind KindOfRoot(const folder_paths *Paths) {
    buffer Root = {0};
    SetBuffer(&Root, (text){Paths->Path.Data, Maximum(Paths->RootSize - 1, 1)});
    file_kind Kind = Platform()->Files.Stamp(BufferString(&Root)).Kind;
    FreeBuffer(&Root);
    return Kind;
}

static b32 MakeLevelFolder(folder_paths *Paths, diagnostics *Diagnostics) {
    const file_api *Files = &Platform()->Files;
    problem Problem;
    return (Files->MakeFolders(PathInFolder(Paths, ""), &Problem) &&
            Files->FlushFolder(PathInFolder(Paths, ".."), &Problem)) ||
           ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

b32 SaveFolderLevel(const level *Level, enum_spelling Spelling, const char *Path, diagnostics *Diagnostics) {
    (void)Spelling;
    const file_api *Files = &Platform()->Files;
    folder_writer Writer = {.Printer = BeginPrinting(Level),
                            .Paths = BeginPaths(Path),
                            .Transaction = {.Paths = &Writer.Paths},
                            .Diagnostics = Diagnostics};
    file_kind Kind = KindOfRoot(&Writer.Paths);
    b32 Ok =
        Kind == File_Folder ||
        (Kind == File_Missing ? MakeLevelFolder(&Writer.Paths, Diagnostics)
                              : ReportError(Diagnostics, InFile, "this is a file, where a folder is needed"));
    if (Ok) {
        Files->LockFolder(Path);
        Ok = RecoverTransaction(&Writer.Paths, NULL, Diagnostics) &&
             ListFolderFiles(&Writer.Paths, &Writer.Present, Diagnostics) && AddAllChanges(&Writer);
        Ok = EndTransaction(&Writer.Transaction, Ok, Diagnostics);
        Files->UnlockFolder();
    }
    if (!Ok && Kind == File_Missing)
        Files->RemoveFolder(Path);
    FreeFileSet(&Writer.Present);
    FreeFileSet(&Writer.Wanted);
    FreeFileSet(&Writer.LeftOut);
    FreeBuffer(&Writer.Old);
    FreeBuffer(&Writer.New);
    FreeBuffer(&Writer.Reprinted);
    FreePaths(&Writer.Paths);
    EndPrinting(&Writer.Printer);
    return Ok;
}
