#include "format/folder/transaction.h"

#include "base/number.h"
#include "base/path.h"
#include "base/progress.h"
#include "base/unicode.h"

// It keeps what an interrupted save leaves out of `git add`.
#define STAGE_IGNORE_FILE STAGE_FOLDER ".gitignore"
#define TRIAL_FILE ".tabula-saving-0"

// Once the list is written there is no way back, so a folder that refuses a file must show that before.
static b32 TryFolderOfPart(const folder_stage *Stage, folder_part Part, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    folder_paths From = BeginPaths(Stage->Root), To = BeginPaths(Stage->Root);
    part_name Name = NamePart(Part);
    text Folder = FolderOf(TextOf(Name.Text));
    AppendText(&To.Path, TextBefore(Folder, Folder.Size - 1));
    b32 Ok = true;
    if (Folder.Size && Files->Stamp(BufferString(&To.Path)).Kind != File_Missing) {
        AppendText(&To.Path, Literal("/" TRIAL_FILE));
        Ok = Files->Write(StagedPath(&From, Literal(TRIAL_FILE)), Literal(""), Problem) &&
             (Files->Rename(From.Path.Data, BufferString(&To.Path), Problem) ||
              Fail(Problem, "the folder %.*s cannot be written to: %s", Spread(Folder), Problem->Text));
        Files->Remove(BufferString(&To.Path));
        Ok = Ok && (Files->Stamp(To.Path.Data).Kind == File_Missing ||
                    Fail(Problem, "cannot remove %.*s" TRIAL_FILE, Spread(Folder)));
    }
    FreeBuffer(&From.Path);
    FreeBuffer(&To.Path);
    return Ok;
}

b32 StagePart(folder_stage *Stage, folder_part Part, u64 OldHash, text Bytes, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    folder_paths Paths = BeginPaths(Stage->Root);
    part_name Name = NamePart(Part);
    text FileName = FileNameOf(TextOf(Name.Text));
    // Appending nothing asks whether the file is read-only, which a rename would not.
    b32 Ok = !OldHash || Files->Append(PathInFolder(&Paths, Name.Text), Literal(""), false, Problem);
    if (Ok && !Stage->List.Size)
        Ok = Files->MakeFolders(PathInFolder(&Paths, STAGE_FOLDER), Problem) &&
             Files->Write(PathInFolder(&Paths, STAGE_IGNORE_FILE), Literal("*\n"), Problem);
    Ok = Ok && (Stage->IsTried[Part.Kind] || TryFolderOfPart(Stage, Part, Problem));
    Stage->IsTried[Part.Kind] = true;
    if (Ok && Bytes.Data) {
        Ok = Files->Write(StagedPath(&Paths, FileName), Bytes, Problem);
        AppendText(&Stage->Written, BufferText(&Paths.Path));
        AppendByte(&Stage->Written, 0);
    }
    AppendFormat(&Stage->List, "%s %s %016llx\n", Bytes.Data ? "write" : "remove", FileName.Data,
                 (unsigned long long)OldHash);
    FreeBuffer(&Paths.Path);
    return Ok;
}

typedef struct {
    folder_paths From, To;
    buffer Bytes;
    b32 IsLate; // The save was interrupted, so anything may have happened to the files since.
    b32 HasFolder[Part_KindCount];
    unfinished_save *Rest; // If it is set, changes are listed there rather than made.
    diagnostics *Diagnostics;
    problem Problem;
} stage_player;

static b32 HasChangedSince(stage_player *Player, folder_part Part, u64 OldHash) {
    if (!Player->IsLate ||
        Platform()->Files.Stamp(PathInFolder(&Player->To, NamePart(Part).Text)).Kind == File_Missing)
        return false;
    diagnostics Ignored = {0};
    ReadPart(&Player->To, Part, &Player->Bytes, &Ignored);
    FreeDiagnostics(&Ignored);
    return HashPartBytes(BufferText(&Player->Bytes)) != OldHash;
}

static b32 MakeFolderOfPart(stage_player *Player, folder_part Part) {
    if (Player->HasFolder[Part.Kind])
        return true;
    Player->HasFolder[Part.Kind] = true;
    PathInFolder(&Player->To, NamePart(Part).Text);
    Player->To.Path.Size = FolderOf(BufferText(&Player->To.Path)).Size;
    return Platform()->Files.MakeFolders(BufferString(&Player->To.Path), &Player->Problem);
}

// Doing a change twice is the same as doing it once.
static b32 PlayChange(stage_player *Player, text Line) {
    const file_api *Files = &Platform()->Files;
    text Verb = TakeWord(&Line), FileName = TakeWord(&Line);
    b32 IsWrite = TextsMatch(Verb, Literal("write"));
    folder_part Part;
    u64 OldHash = 0;
    if ((!IsWrite && !TextsMatch(Verb, Literal("remove"))) || !ParsePartName(FileName, &Part) ||
        !ParseHex(TakeWord(&Line), &OldHash))
        return Fail(&Player->Problem, "its list is damaged; remove " STAGE_FOLDER " to go on without it");
    const char *From = StagedPath(&Player->From, FileName);
    if (IsWrite && Player->IsLate && Files->Stamp(From).Kind == File_Missing)
        return true;
    b32 IsTaken = HasChangedSince(Player, Part, OldHash);
    if (Player->Rest && !IsTaken)
        AddPart(IsWrite ? &Player->Rest->Written : &Player->Rest->Removed, Part);
    if (Player->Rest)
        return true;
    if (IsWrite && !MakeFolderOfPart(Player, Part))
        return false;
    const char *To = PathInFolder(&Player->To, NamePart(Part).Text);
    if (IsTaken) {
        ReportOfPart(
            Player->Diagnostics, Part,
            (diagnostic){
                .Severity = Severity_Warning,
                .Message =
                    IsWrite
                        ? "changed since a save was interrupted, so that save's version is beside it, as .unsaved"
                        : "changed since a save was interrupted, so it stays, although that save removed it"});
        AppendText(&Player->To.Path, Literal(".unsaved"));
        return !IsWrite || Files->Rename(From, BufferString(&Player->To.Path), &Player->Problem);
    }
    if (IsWrite)
        return Files->Rename(From, To, &Player->Problem) ||
               Fail(&Player->Problem, "%s: %s", NamePart(Part).Text, Player->Problem.Text);
    Files->Remove(To);
    return Files->Stamp(To).Kind == File_Missing ||
           Fail(&Player->Problem, "cannot remove %s", NamePart(Part).Text);
}

static b32 ListUnfinished(stage_player *Player, text List, unfinished_save *Rest) {
    Player->Rest = Rest;
    b32 Ok = Rest != NULL;
    while (Ok && List.Size)
        Ok = PlayChange(Player, TakeUntil(&List, '\n'));
    return Ok;
}

// The changes must be on the disk before the list goes, and the list must be gone before the next save
// starts.
static b32 PlayList(const char *Root, text Whole, b32 IsLate, unfinished_save *Rest,
                    diagnostics *Diagnostics) {
    static const char *const Folders[] = {"entities", "regions", ""};
    const file_api *Files = &Platform()->Files;
    stage_player Player = {
        .From = BeginPaths(Root), .To = BeginPaths(Root), .IsLate = IsLate, .Diagnostics = Diagnostics};
    b32 Ok = true;
    for (text List = Whole; Ok && List.Size;
         ReportProgress(PROGRESS_WRITING, Whole.Size - List.Size, Whole.Size))
        Ok = PlayChange(&Player, TakeUntil(&List, '\n'));
    for (u32 Index = 0; Ok && Index < ArrayCount(Folders); Index++)
        if (Files->Stamp(PathInFolder(&Player.To, Folders[Index])).Kind == File_Folder)
            Ok = Files->FlushFolder(BufferString(&Player.To.Path), &Player.Problem);
    if (Ok) {
        Files->Remove(PathInFolder(&Player.To, COMMIT_FILE));
        Ok = (Files->Stamp(BufferString(&Player.To.Path)).Kind == File_Missing ||
              Fail(&Player.Problem, "cannot remove " COMMIT_FILE)) &&
             Files->FlushFolder(PathInFolder(&Player.To, STAGE_FOLDER), &Player.Problem);
    }
    if (!Ok)
        Report(Diagnostics, ListUnfinished(&Player, Whole, Rest) ? Severity_Warning : Severity_Error, InFile,
               "a save is half done, and the next open will try to finish it: %s", Player.Problem.Text);
    FreeBuffer(&Player.From.Path);
    FreeBuffer(&Player.To.Path);
    FreeBuffer(&Player.Bytes);
    return Ok;
}

static void ClearStage(folder_paths *Paths) {
    const file_api *Files = &Platform()->Files;
    buffer Names = {0};
    SetBuffer(&Names, Files->ListFolder(PathInFolder(Paths, STAGE_FOLDER)));
    for (text Rest = BufferText(&Names); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        folder_part Part;
        if (ParsePartName(Name, &Part) || StartsWith(Name, Literal(".tabula-saving-")))
            Files->Remove(StagedPath(Paths, Name));
    }
    Files->Remove(PathInFolder(Paths, STAGE_IGNORE_FILE));
    Files->RemoveFolder(PathInFolder(Paths, STAGE_FOLDER));
    FreeBuffer(&Names);
}

static b32 CommitStage(const folder_stage *Stage, folder_paths *Paths, diagnostics *Diagnostics) {
    const file_api *Files = &Platform()->Files;
    problem Problem;
    if (Files->FlushFiles(BufferText(&Stage->Written), &Problem) &&
        Files->FlushFolder(PathInFolder(Paths, STAGE_FOLDER), &Problem) &&
        Files->FlushFolder(PathInFolder(Paths, ""), &Problem) &&
        Files->Save(PathInFolder(Paths, COMMIT_FILE), BufferText(&Stage->List), &Problem))
        return PlayList(Stage->Root, BufferText(&Stage->List), false, NULL, Diagnostics);
    Files->Remove(PathInFolder(Paths, COMMIT_FILE)); // It is there if only its last flush failed.
    return ReportError(Diagnostics, InFile, "%s", Problem.Text);
}

b32 EndStage(folder_stage *Stage, b32 IsWanted, diagnostics *Diagnostics) {
    folder_paths Paths = BeginPaths(Stage->Root);
    b32 Ok = IsWanted && (!Stage->List.Size || CommitStage(Stage, &Paths, Diagnostics));
    if (Stage->List.Size && Platform()->Files.Stamp(PathInFolder(&Paths, COMMIT_FILE)).Kind == File_Missing)
        ClearStage(&Paths);
    FreeBuffer(&Paths.Path);
    FreeBuffer(&Stage->List);
    FreeBuffer(&Stage->Written);
    return Ok;
}

b32 SettleStage(const char *Root, unfinished_save *Rest, diagnostics *Diagnostics) {
    folder_paths Paths = BeginPaths(Root);
    buffer List = {0};
    problem Problem;
    b32 Ok = true;
    if (Platform()->Files.Stamp(PathInFolder(&Paths, STAGE_FOLDER)).Kind == File_Folder) {
        b32 IsCommitted = Platform()->Files.Stamp(PathInFolder(&Paths, COMMIT_FILE)).Kind != File_Missing;
        if (IsCommitted && !ReadWholeFile(BufferString(&Paths.Path), &List, &Problem))
            Ok = ReportError(Diagnostics, InFile, COMMIT_FILE ": %s", Problem.Text);
        else if (IsCommitted)
            Ok = PlayList(Root, BufferText(&List), true, Rest, Diagnostics);
        if (Ok) {
            ClearStage(&Paths);
            Report(Diagnostics, Severity_Warning, InFile, "a save was interrupted: %s",
                   IsCommitted ? "it is now complete" : "the level is as the last complete one left it");
        }
    }
    FreeBuffer(&List);
    FreeBuffer(&Paths.Path);
    return Ok || !HasErrors(Diagnostics);
}
