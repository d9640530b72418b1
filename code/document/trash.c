#include "document/trash.h"

#include "document/saving.h"
#include "document/world_upkeep.h"
#include "format/io/entries.h"
#include "format/io/listing.h"
#include "world/world_file.h"

// In a deletion's folder, beside the copy of the level. The origin has the game's data folder, the entry's
// number and the file's path, each followed by a zero byte.
#define ORIGIN_FILE ".origin"
#define EDITS_FILE ".unsaved-edits" // A journal.
#define WORLD_COPY_FILE ".world"    // The rows of the level's world, if that has a file.

static const char *PathInDeletion(arena *Arena, const deleted_level *Deleted, const char *Name) {
    return PushFormat(Arena, "%s%s", Deleted->Folder.Data, Name);
}

static const char *PathOfCopy(arena *Arena, const deleted_level *Deleted) {
    return PathInDeletion(Arena, Deleted, FileNameOf(TextOf(Deleted->Address.File)).Data);
}

static b32 IsOnDisk(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind != File_Missing;
}

// The files that a stored level is made of, each as what follows the level's path. So a level in one file has
// one name, which is empty. A folder level has its marker first. The caller frees the list.
static b32 ListLevelParts(const char *Path, arena *Arena, text_array *Parts, problem *Problem) {
    if (IsFolderLevel(Path))
        return GuessFormatOfPath(Path)->ListFilesInFolder(Path, Arena, Parts, Problem);
    if (Platform()->Files.Stamp(Path).Kind == File_Regular)
        PushItem(Parts, Literal(""));
    return Parts->Count || !IsOnDisk(Path) || Fail(Problem, "it is not a level");
}

static const char *PathOfPart(arena *Arena, const char *Level, text Part) {
    return PushFormat(Arena, "%s%.*s", Level, Spread(Part));
}

// Removes the parts from First on, and the folders of a folder level that are then empty.
static void RemoveParts(const char *Level, const text_array *Parts, u32 First, arena *Arena) {
    for (u32 Index = First; Index < Parts->Count; Index++)
        Platform()->Files.Remove(PathOfPart(Arena, Level, Parts->Items[Index]));
    for (u32 Index = Parts->Count; Index--;) {
        text Folder = FolderOf(Parts->Items[Index]);
        text Before = Index ? FolderOf(Parts->Items[Index - 1]) : Literal("");
        if (Folder.Size && (Before.Size != Folder.Size || !StartsWith(Before, Folder)))
            Platform()->Files.RemoveFolder(PathOfPart(Arena, Level, Folder));
    }
}

// Copies all parts or none, and never overwrites a file. The marker of a folder level goes last.
static b32 CopyParts(const char *From, const char *To, const text_array *Parts, arena *Arena,
                     problem *Problem) {
    const file_api *Files = &Platform()->Files;
    buffer Written = {0};
    u32 Left = Parts->Count;
    for (; Left; Left--) {
        ReportProgress("Copying the level", Parts->Count - Left, Parts->Count);
        const char *Copy = PathOfPart(Arena, To, Parts->Items[Left - 1]);
        if (!Files->MakeFolders(PushText(Arena, FolderOf(TextOf(Copy))).Data, Problem) ||
            !Files->Copy(PathOfPart(Arena, From, Parts->Items[Left - 1]), Copy, true, Problem))
            break;
        AppendFormat(&Written, "%s%c", Copy, 0);
    }
    b32 Ok = !Left && Files->FlushFiles(BufferText(&Written), Problem);
    if (!Ok)
        RemoveParts(To, Parts, Left, Arena);
    FreeBuffer(&Written);
    return Ok;
}

static void ForgetDeletion(const deleted_level *Deleted, const text_array *Parts, arena *Arena) {
    Platform()->Files.Remove(PathInDeletion(Arena, Deleted, ORIGIN_FILE));
    Platform()->Files.Remove(PathInDeletion(Arena, Deleted, WORLD_COPY_FILE));
    RemoveParts(PathOfCopy(Arena, Deleted), Parts, 0, Arena);
    Platform()->Files.RemoveFolder(Deleted->Folder.Data);
}

// The deletions' folders, oldest first. Each is named by a rising number and the editor that made it.
static const char *ListDeletions(arena *Arena, text_array *Names) {
    const char *Home = PushFormat(Arena, "%s" DELETED_FOLDER, Platform()->Files.KnownFolder(Folder_State));
    for (text Rest = PushText(Arena, Platform()->Files.ListFolder(Home)); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        if (Name.Size && IsDigit(Name.Data[0]))
            PushItem(Names, Name);
    }
    SortNaturally(Names);
    return Home;
}

static text NameNewDeletion(arena *Arena) {
    text_array Names = {0};
    const char *Home = ListDeletions(Arena, &Names);
    s32 Last = 0;
    if (Names.Count)
        ParseIntegerBetween(TakeUntil(LastItem(&Names), '-'), 0, INT32_MAX - 1, &Last);
    FreeItems(&Names);
    return TextOf(PushFormat(Arena, "%s%d-%08x/", Home, Last + 1, (u32)Platform()->Files.ThisInstance()));
}

void ListDeletedLevels(arena *Arena, deleted_levels *Out) {
    text_array Names = {0};
    buffer Origin = {0};
    const char *Home = ListDeletions(Arena, &Names);
    Out->Count = 0;
    for (u32 Index = Names.Count; Index--;) {
        deleted_level Deleted = {.Folder = TextOf(PushFormat(Arena, "%s%s/", Home, Names.Items[Index].Data))};
        if (!ReadWholeFile(PathInDeletion(Arena, &Deleted, ORIGIN_FILE), &Origin, &(problem){""}))
            continue;
        text Rest = PushText(Arena, BufferText(&Origin));
        s32 Entry = 0;
        if (!TextsMatch(TakeUntil(&Rest, 0), TextOf(Platform()->Files.KnownFolder(Folder_Data))) ||
            !ParseIntegerBetween(TakeUntil(&Rest, 0), 0, INT32_MAX, &Entry) || !IsAbsolutePath(Rest))
            continue;
        Deleted.Address = (level_address){Rest.Data, (u32)Entry};
        Deleted.Name = NameOfAddress(Deleted.Address, Arena);
        PushItem(Out, Deleted);
    }
    FreeItems(&Names);
    FreeBuffer(&Origin);
}

typedef struct {
    document_list *List;
    arena *Arena;
    problem *Problem;
    deleted_level Deleted;
    document *Document;   // Null if the level is not open.
    text_array Parts;     // Empty for a level that is not on disk.
    buffer Before, After; // The collection, if an entry is taken out of it. Otherwise both are empty.
} deletion;

// Whether the deletion takes the document's level with it.
static b32 IsDeletedWith(const deletion *Deletion, const document *Document) {
    b32 TakesFile = Deletion->Parts.Count && !Deletion->After.Size;
    return Document == Deletion->Document ||
           (TakesFile && DoStringsMatch(Document->Address.File, Deletion->Deleted.Address.File));
}

// The last entry of a collection is deleted with its file.
static b32 PlanDeletion(deletion *Deletion) {
    const schema *Schema = Deletion->List->Schema;
    level_address Address = Deletion->Deleted.Address;
    b32 IsNew = Deletion->Document && IsNewEntry(Deletion->Document);
    if (!IsNew && !ListLevelParts(Address.File, Deletion->Arena, &Deletion->Parts, Deletion->Problem))
        return false;
    if (!Deletion->Parts.Count)
        return Deletion->Document || Fail(Deletion->Problem, "it does not exist");
    if (Address.Entry && !ReadWholeFile(Address.File, &Deletion->Before, Deletion->Problem))
        return false;
    u32 Count = Address.Entry ? CountEntriesIn(Schema, BufferText(&Deletion->Before)) : 0;
    if (Address.Entry > Count)
        return Fail(Deletion->Problem, "it does not exist");
    if (Count > 1)
        return RemoveEntry(Schema, BufferText(&Deletion->Before), Address.Entry, &Deletion->After,
                           Deletion->Problem);
    for (u32 Index = 0; Index < Deletion->List->Count; Index++) {
        const document *Other = Deletion->List->Items[Index];
        if (Other != Deletion->Document && IsDeletedWith(Deletion, Other) && IsUnsaved(Other))
            return Fail(Deletion->Problem, "%s has unsaved edits. Save or delete that first.",
                        Other->Name.Data);
    }
    return true;
}

static b32 KeepUnsavedEdits(const deletion *Deletion) {
    document *Document = Deletion->Document;
    if (!Document || MayDropDocument(Document))
        return true;
    UpdateJournal(Document, Journal_Document);
    if (Document->Journal.HasFailed)
        return Fail(Deletion->Problem, "%s", Document->Journal.Failure.Text);
    const char *Copy = PathInDeletion(Deletion->Arena, &Deletion->Deleted, EDITS_FILE);
    return Platform()->Files.Copy(JournalPath(Document->Journals, Document->Journal.Number), Copy, true,
                                  Deletion->Problem) &&
           Platform()->Files.FlushFiles((text){Copy, strlen(Copy) + 1}, Deletion->Problem);
}

static b32 KeepWorldRows(const deletion *Deletion, const world *World) {
    if (!HasOrGetsWorldFile(Deletion->List, World))
        return true;
    buffer Bytes = {0};
    DefaultFormat()->Write(World->Data, Enums_AsNames, &Bytes, &(diagnostics){0});
    b32 Ok = Platform()->Files.Save(PathInDeletion(Deletion->Arena, &Deletion->Deleted, WORLD_COPY_FILE),
                                    BufferText(&Bytes), Deletion->Problem);
    FreeBuffer(&Bytes);
    return Ok;
}

static b32 KeepDeletedLevel(const deletion *Deletion, const world *World) {
    const file_api *Files = &Platform()->Files;
    const deleted_level *Deleted = &Deletion->Deleted;
    arena *Arena = Deletion->Arena;
    buffer Origin = {0};
    AppendFormat(&Origin, "%s%c%u%c%s%c", Files->KnownFolder(Folder_Data), 0, Deleted->Address.Entry, 0,
                 Deleted->Address.File, 0);
    b32 Ok = Files->MakeFolders(Deleted->Folder.Data, Deletion->Problem) && KeepUnsavedEdits(Deletion) &&
             KeepWorldRows(Deletion, World) &&
             CopyParts(Deleted->Address.File, PathOfCopy(Arena, Deleted), &Deletion->Parts, Arena,
                       Deletion->Problem) &&
             Files->Save(PathInDeletion(Arena, Deleted, ORIGIN_FILE), BufferText(&Origin), Deletion->Problem);
    FreeBuffer(&Origin);
    return Ok || Fail(Deletion->Problem, "no copy of it can be kept in %s: %s", Deleted->Folder.Data,
                      Deletion->Problem->Text);
}

// If some parts cannot be removed, the others are copied back. IsWhole is false if that failed too.
static b32 RemoveStoredLevel(const deletion *Deletion, b32 *IsWhole) {
    const char *File = Deletion->Deleted.Address.File;
    arena *Arena = Deletion->Arena;
    if (Deletion->After.Size)
        return Platform()->Files.Save(File, BufferText(&Deletion->After), Deletion->Problem);
    RemoveParts(File, &Deletion->Parts, 0, Arena);
    text_array Gone = {0};
    ForEach(const text, Part, &Deletion->Parts)
        if (!IsOnDisk(PathOfPart(Arena, File, *Part)))
            PushItem(&Gone, *Part);
    b32 Ok = Gone.Count == Deletion->Parts.Count;
    *IsWhole = Ok || CopyParts(PathOfCopy(Arena, &Deletion->Deleted), File, &Gone, Arena, Deletion->Problem);
    FreeItems(&Gone);
    return Ok || Fail(Deletion->Problem, "it cannot be removed. Its folder may be read-only.");
}

static void CloseDeletedDocuments(const deletion *Deletion) {
    document_list *List = Deletion->List;
    level_address Address = Deletion->Deleted.Address;
    b32 WasOpen = IsDeletedWith(Deletion, List->Open);
    for (u32 Index = List->Count; Index--;)
        if (IsDeletedWith(Deletion, List->Items[Index]))
            CloseDocument(List, List->Items[Index]);
    if (Deletion->After.Size)
        ShiftEntries(List, Address, -1, BufferText(&Deletion->Before), BufferText(&Deletion->After));
    if (WasOpen)
        OpenUntitledLevel(List, FolderOf(TextOf(Address.File)));
    NumberNewEntries(List, Address.File);
}

b32 DeleteLevel(document_list *List, text Path, arena *Arena, problem *Problem) {
    deletion Deletion = {List,
                         Arena,
                         Problem,
                         {NameNewDeletion(Arena), .Address = ParseAddress(Path, Arena)},
                         .Document = FindDocument(List, Path)};
    b32 Ok = PlanDeletion(&Deletion), IsWhole = true;
    b32 HoldsWork = Ok && (Deletion.Parts.Count || !MayDropDocument(Deletion.Document));
    former_level Former = RememberLevel(List, Path, Ok && Deletion.After.Size, Arena);
    if (HoldsWork)
        Ok = KeepDeletedLevel(&Deletion, Former.World) && RemoveStoredLevel(&Deletion, &IsWhole);
    if (Ok) {
        CloseDeletedDocuments(&Deletion);
        NoteLevelDeleted(List, &Former);
    } else if (HoldsWork && IsWhole) {
        Platform()->Files.Remove(PathInDeletion(Arena, &Deletion.Deleted, EDITS_FILE));
        ForgetDeletion(&Deletion.Deleted, &Deletion.Parts, Arena);
    }
    FreeItems(&Deletion.Parts);
    FreeBuffers(&Deletion.Before, &Deletion.After);
    return Ok;
}

// Returns the entry's number, or 0 if its collection is gone or cannot take it.
static u32 ReturnToCollection(document_list *List, const deleted_level *Deleted, arena *Arena) {
    level_address Address = Deleted->Address;
    buffer Old = {0}, Now = {0}, New = {0};
    problem Problem;
    b32 Ok = ReadWholeFile(PathOfCopy(Arena, Deleted), &Old, &Problem) &&
             ReadWholeFile(Address.File, &Now, &Problem) &&
             CountEntriesIn(List->Schema, BufferText(&Old)) > 1;
    Address.Entry =
        Ok ? ReturnEntry(List->Schema, BufferText(&Old), Address.Entry, BufferText(&Now), &New) : 0;
    Ok = Address.Entry && Platform()->Files.Save(Address.File, BufferText(&New), &Problem);
    if (Ok)
        ShiftEntries(List, Address, 1, BufferText(&Now), BufferText(&New));
    FreeBuffers(&Old, &Now, &New);
    return Ok ? Address.Entry : 0;
}

// What is left of a folder level, the user's own files, does not take its name.
static b32 IsNameTaken(const document_list *List, const char *File, const text_array *Parts, arena *Arena) {
    const document *Document = FindDocument(List, TextOf(File));
    if (Document && IsUnsaved(Document))
        return true;
    if (Parts->Count < 1 || !Parts->Items[0].Size || Platform()->Files.Stamp(File).Kind != File_Folder)
        return IsOnDisk(File);
    text_array Levels = {0};
    ListLevelFiles(List->Schema, TextOf(File), Arena, &Levels);
    b32 IsTaken = Levels.Count > 0;
    FreeItems(&Levels);
    ForEach(const text, Part, Parts)
        IsTaken = IsTaken || IsOnDisk(PathOfPart(Arena, File, *Part));
    return IsTaken;
}

// Returns a null File after a failure.
static level_address RestoreFiles(document_list *List, const deleted_level *Deleted, const text_array *Parts,
                                  arena *Arena, problem *Problem) {
    level_address Address = Deleted->Address;
    u32 Entry = Address.Entry && Parts->Count ? ReturnToCollection(List, Deleted, Arena) : 0;
    if (Entry || (Address.Entry && !Parts->Count))
        return (level_address){Address.File, Entry ? Entry : Address.Entry};
    if (IsNameTaken(List, Address.File, Parts, Arena)) {
        text File = TextOf(Address.File);
        text Stem = Parts->Count && Parts->Items[0].Size ? File : WithoutExtension(File);
        Address.File = FindFreePath(List, TextOf(PushFormat(Arena, "%.*s-restored", Spread(Stem))),
                                    TextFrom(File, Stem.Size).Data, Arena);
    }
    return CopyParts(PathOfCopy(Arena, Deleted), Address.File, Parts, Arena, Problem) ? Address
                                                                                      : (level_address){0};
}

// Returns the document's path, or null. An entry without a copy of its collection finds its own place.
static const char *RestoreEdits(document_list *List, const char *Journal, level_address Address, b32 HasCopy,
                                problem *Problem) {
    diagnostics Diagnostics = {0};
    arena Arena = {0};
    document *Document = LoadJournal(List->Schema, Journal, &Diagnostics);
    if (Document) {
        SetDocumentPath(Document, TextOf(PathOfAddress(Address, &Arena)));
        if (Address.Entry && HasCopy)
            ReadWholeFile(Address.File, &Document->Collection, &(problem){""});
        FollowMovedEntry(List, Document);
        Document->Disk.IsOnlyInMemory = HasLeftItsFile(Document);
        NoteExports(Document);
        SwitchToDocument(List, Document);
        UpdateJournal(Document, Journal_Document);
    } else {
        SetProblem(Problem, "its unsaved edits cannot be read from %s: %s", Journal,
                   FirstError(&Diagnostics)->Message);
    }
    if (Document && !Document->Journal.HasFailed)
        Platform()->Files.Remove(Journal);
    FreeDiagnostics(&Diagnostics);
    FreeArena(&Arena);
    return Document ? Document->Path.Data : NULL;
}

static void RestoreWorldRows(document_list *List, const deleted_level *Deleted, level_address Now,
                             arena *Arena) {
    buffer Bytes = {0};
    diagnostics Ignored = {0};
    level *Earlier = ReadWholeFile(PathInDeletion(Arena, Deleted, WORLD_COPY_FILE), &Bytes, &(problem){""})
                         ? DecodeWorld(List->Schema, BufferText(&Bytes), &Ignored)
                         : NULL;
    NoteLevelRestored(List, Deleted->Address, Now, Earlier);
    FreeLevel(Earlier);
    FreeDiagnostics(&Ignored);
    FreeBuffer(&Bytes);
}

const char *RestoreLevel(document_list *List, const deleted_level *Deleted, arena *Arena, problem *Problem) {
    const char *Journal = PathInDeletion(Arena, Deleted, EDITS_FILE), *Path = NULL;
    text_array Parts = {0};
    level_address Address = {0};
    if (ListLevelParts(PathOfCopy(Arena, Deleted), Arena, &Parts, Problem) &&
        (Parts.Count || IsOnDisk(Journal) ||
         Fail(Problem, "its copy is no longer in %s", Deleted->Folder.Data)))
        Address = RestoreFiles(List, Deleted, &Parts, Arena, Problem);
    if (Address.File && IsOnDisk(Journal))
        Path = RestoreEdits(List, Journal, Address, Parts.Count > 0, Problem);
    if (Address.File && !Path && Parts.Count)
        Path = PathOfAddress(Address, Arena);
    if (Path) {
        Path = PushText(Arena, TextOf(Path)).Data;
        if (Parts.Count)
            RestoreWorldRows(List, Deleted, Address, Arena);
        ForgetDeletion(Deleted, &Parts, Arena);
    }
    FreeItems(&Parts);
    return Path;
}
