// Compares each file with what the level wants it to say, and stages the difference.
#include "format/folder/transaction.h"

#include "base/progress.h"
#include "format/encoding.h"
#include "format/folder/file_text.h"

typedef struct {
    part_printer Printer;
    folder_paths Paths;
    folder_stage Stage;
    part_set Present, Wanted, LeftOut;
    buffer Old, New, Again;
    diagnostics *Diagnostics;
} folder_writer;

// Line ends, spelling, and lines for members that the game has gained are no reason to write a file.
static b32 MeansTheSame(folder_writer *Writer, folder_part Part, const level *Old) {
    text Again = {0};
    if (Part.Kind == Part_Notes) {
        diagnostics Ignored = {0};
        DecodeText(BufferText(&Writer->Old), &Writer->Again, &Again, &Ignored);
        FreeDiagnostics(&Ignored);
    } else {
        part_printer Printer = BeginPrinting(Old);
        PrintPart(&Printer, Part, &Writer->Again);
        Again = BufferText(&Writer->Again);
        if (Printer.LooseNoteCount) // They are about to be written with the other notes.
            Again.Size = 0;
        EndPrinting(&Printer);
    }
    return TextsMatch(Again, BufferText(&Writer->New));
}

static void LeavePartAlone(folder_writer *Writer, folder_part Part, const diagnostics *Damage) {
    b32 IsInTheWay = HasContentFor(&Writer->Printer, Part);
    problem Message;
    SetProblem(
        &Message, "%s; %s",
        HasErrors(Damage) ? FirstError(Damage)->Message : "it could not be read when the level was opened",
        IsInTheWay ? "the level cannot be saved over it, so mend or remove it" : "it is left as it is");
    ReportOfPart(Writer->Diagnostics, Part,
                 (diagnostic){.Severity = IsInTheWay ? Severity_Error : Severity_Warning,
                              .Place = HasErrors(Damage) ? FirstError(Damage)->Place : InFile,
                              .Message = Message.Text});
}

// Whether the file that is there should give way to New, or go.
static b32 ShouldReplacePart(folder_writer *Writer, folder_part Part) {
    diagnostics Damage = {0};
    b32 IsRead = ReadPart(&Writer->Paths, Part, &Writer->Old, &Damage);
    text Bytes = BufferText(&Writer->Old);
    if (IsRead && Writer->New.Size && TextsMatch(Bytes, BufferText(&Writer->New)))
        return false;
    if (IsRead && Part.Kind == Part_Marker && !CheckFolderVersion(Bytes, Writer->Diagnostics))
        return false;
    level *Old = NewLevel(Writer->Printer.Level->Schema);
    b32 IsSound = IsRead && ParsePart(Old, Part, Bytes, &Damage);
    b32 Differs = !IsSound || !Writer->New.Size || !MeansTheSame(Writer, Part, Old);
    b32 IsUntouchable = !IsSound || HasPart(&Writer->LeftOut, Part);
    if (Differs && IsUntouchable)
        LeavePartAlone(Writer, Part, &Damage);
    FreeLevel(Old);
    FreeDiagnostics(&Damage);
    return Differs && !IsUntouchable;
}

static void StageIfChanged(folder_writer *Writer, folder_part Part) {
    b32 IsPresent = HasPart(&Writer->Present, Part), IsWanted = HasPart(&Writer->Wanted, Part);
    Writer->New.Size = 0;
    if (IsWanted)
        PrintPart(&Writer->Printer, Part, &Writer->New);
    if (IsPresent && !ShouldReplacePart(Writer, Part))
        return;
    problem Problem;
    if (!StagePart(&Writer->Stage, Part, IsPresent ? HashPartBytes(BufferText(&Writer->Old)) : 0,
                   IsWanted ? BufferText(&Writer->New) : (text){0}, &Problem))
        ReportOfPart(Writer->Diagnostics, Part,
                     (diagnostic){.Severity = Severity_Error, .Message = Problem.Text});
}

static b32 StageChanges(folder_writer *Writer) {
    const level *Level = Writer->Printer.Level;
    folder_part Part;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++)
        if (IsLeftOutNote(&Level->Notes.Items[Index], &Part))
            AddPart(&Writer->LeftOut, Part);
    ListPrintedParts(&Writer->Printer, &Writer->Wanted);
    part_array Wanted = SortParts(&Writer->Wanted), Present = SortParts(&Writer->Present);
    if (Present.Count && Present.Items[0].Kind != Part_Marker)
        Report(Writer->Diagnostics, Severity_Error, InFile,
               "the folder is not a level, as it has no %s, but %s is in the way",
               NamePart((folder_part){Part_Marker, 0}).Text, NamePart(Present.Items[0]).Text);
    for (u32 Index = 0; Index < Wanted.Count && !HasErrors(Writer->Diagnostics); Index++) {
        ReportFileProgress(PROGRESS_WRITING, Index, Wanted.Count);
        StageIfChanged(Writer, Wanted.Items[Index]);
    }
    for (u32 Index = 0; Index < Present.Count && !HasErrors(Writer->Diagnostics); Index++)
        if (!HasPart(&Writer->Wanted, Present.Items[Index]))
            StageIfChanged(Writer, Present.Items[Index]);
    FreeItems(&Wanted);
    FreeItems(&Present);
    return !HasErrors(Writer->Diagnostics);
}

// Asks without the separator at the end, with which a file would seem to be missing.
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
                            .Stage = {.Root = Path},
                            .Diagnostics = Diagnostics};
    file_kind Kind = KindOfRoot(&Writer.Paths);
    b32 Ok =
        Kind == File_Folder ||
        (Kind == File_Missing ? MakeLevelFolder(&Writer.Paths, Diagnostics)
                              : ReportError(Diagnostics, InFile, "this is a file, where a folder is needed"));
    if (Ok) {
        Files->LockFolder(Path);
        Ok = SettleStage(Path, NULL, Diagnostics) && ListParts(&Writer.Paths, &Writer.Present, Diagnostics) &&
             StageChanges(&Writer);
        Ok = EndStage(&Writer.Stage, Ok, Diagnostics);
        Files->UnlockFolder();
    }
    if (!Ok && Kind == File_Missing)
        Files->RemoveFolder(Path);
    FreePartSet(&Writer.Present);
    FreePartSet(&Writer.Wanted);
    FreePartSet(&Writer.LeftOut);
    buffer *Buffers[] = {&Writer.Old, &Writer.New, &Writer.Again, &Writer.Paths.Path};
    for (u32 Index = 0; Index < ArrayCount(Buffers); Index++)
        FreeBuffer(Buffers[Index]);
    EndPrinting(&Writer.Printer);
    return Ok;
}
