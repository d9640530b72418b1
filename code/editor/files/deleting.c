#include "editor/files/files.h"
#include "format/io/listing.h"
#include "format/io/versions.h"

#define DELETED_LEVELS_WIDTH 480
#define MAX_DELETED_LINES 10
#define RESTORE_HINT "File › Restore Deleted Level brings it back"

// An entry's number may pass to another while the question waits, so the answer carries this hash.
static const char *HashCollectionOf(gui *Gui, text Path) {
    level_address Address = ParseAddress(Path, &Gui->Scratch);
    return ScratchFormat(Gui, "%llx",
                         (unsigned long long)(Address.Entry ? HashStoredLevel(Address.File) : 0));
}

static const char *DescribeDeletion(files *Files, level_address Address, const document *Document) {
    gui *Gui = Files->Gui;
    const schema *Schema = Files->Documents->Schema;
    const char *Name = NameOfAddress(Address, &Gui->Scratch).Data,
               *Noun = EntryNounOf(GuessFormatOfPath(Address.File));
    u32 Count = CountEntries(Schema, Address.File);
    if (Document && !Document->Disk.Hash)
        return ScratchFormat(Gui, "Delete %s, which has never been saved?", Name);
    if (Count > 1 && Address.Entry)
        return ScratchFormat(Gui, "Delete %s from its collection? The %ss after it move up.", Name, Noun);
    if (Count > 1)
        return ScratchFormat(Gui, "Delete %s, with all its %u %ss?", Name, Count, Noun);
    if (Address.Entry)
        return ScratchFormat(Gui, "Delete %s? It is the only %s left, so the file goes too.", Name, Noun);
    return ScratchFormat(Gui, "Delete %s?", Name);
}

const char *WarnOfLinkers(files *Files, text Path) {
    gui *Gui = Files->Gui;
    if (!StartsWith(Path, TextOf(WatchedWorld(Files->Links)->Folder)))
        return "";
    FinishLinks(Files->Links);
    Gui->Text.Size = 0;
    u32 Count = AppendLinkers(&Gui->Text, Files->Links, Path, 0);
    return Count ? ScratchFormat(Gui, "%s link%s to it. Those links will break.\n", BufferString(&Gui->Text),
                                 Count == 1 ? "s" : "")
                 : "";
}

// Named may be the open document's path, which changes if its entry has moved.
void AskToDeleteLevel(files *Files, text Named) {
    gui *Gui = Files->Gui;
    text Path = TextOf(ResolvePath(Files->Documents, Named, &Gui->Scratch));
    const document *Document = FindDocument(Files->Documents, Path);
    if (!FollowMovedEntries(Files, Literal("")))
        return;
    Path = Document ? Document->Path : Path;
    b32 IsEdited = Document && IsUnsaved(Document);
    Ask(Gui, "Delete Level", "%s\n%s" RESTORE_HINT "%s.",
        DescribeDeletion(Files, ParseAddress(Path, &Gui->Scratch), Document), WarnOfLinkers(Files, Path),
        IsEdited ? ", with its unsaved edits" : "");
    AddAnswer(Gui, "Delete",
              ScratchFormat(Gui, "Confirm Deletion: %s %s", HashCollectionOf(Gui, Path), Path.Data));
    AddAnswer(Gui, "Cancel", "");
}

// The level that takes the place of a deleted one in its list, or else the last. Null if there is none.
static const char *FindNeighbour(files *Files, text Deleted) {
    arena *Scratch = &Files->Gui->Scratch;
    level_address Address = ParseAddress(Deleted, Scratch);
    u32 Count = Address.Entry ? CountEntries(Files->Documents->Schema, Address.File) : 0;
    if (Count)
        return PathOfAddress((level_address){Address.File, Minimum(Address.Entry, Count)}, Scratch);
    text_array Paths = {0};
    ListLevelFiles(Files->Documents->Schema, FolderOf(TextOf(Address.File)), Scratch, &Paths);
    u32 Place = FindNaturalPosition(&Paths, TextOf(Address.File));
    const char *Path = Paths.Count ? Paths.Items[Minimum(Place, Paths.Count - 1)].Data : NULL;
    FreeItems(&Paths);
    return Path;
}

b32 DeleteLevelAt(files *Files, text Path) {
    gui *Gui = Files->Gui;
    document_list *Documents = Files->Documents;
    problem Problem;
    Path = PushText(&Gui->Scratch, Path);
    level_address Address = ParseAddress(Path, &Gui->Scratch);
    const char *Name = NameOfAddress(Address, &Gui->Scratch).Data;
    b32 WasOpen =
        TextsMatch(Path, Documents->Open->Path) || DoStringsMatch(Path.Data, Documents->Open->Address.File);
    if (!DeleteLevel(Documents, Path, &Gui->Scratch, &Problem)) {
        ShowError(Gui, "%s was not deleted: %s", Name, Problem.Text);
        return false;
    }
    if (Platform()->Files.Stamp(Address.File).Kind != File_Regular)
        ForgetRecentLevel(Gui, TextOf(Address.File));
    const char *Neighbour = WasOpen ? FindNeighbour(Files, Path) : NULL;
    if (Neighbour)
        SwitchToLevel(Files, TextOf(Neighbour));
    Files->Levels.Serial = 0; // The list is made again.
    ShowSuccess(Gui, "Deleted %s. " RESTORE_HINT ".", Name);
    return true;
}

static void ConfirmDeletion(files *Files, text Path) {
    text Hash = TakeUntil(&Path, ' ');
    if (TextsMatch(Hash, TextOf(HashCollectionOf(Files->Gui, Path))))
        DeleteLevelAt(Files, Path);
    else
        ShowError(Files->Gui, "The collection has just changed on disk, so nothing was deleted.");
}

static void FillDeletedList(files *Files) {
    ResetArena(&Files->DeletedArena);
    ListDeletedLevels(&Files->DeletedArena, &Files->Deleted);
}

void OfferDeletedLevels(files *Files) {
    gui *Gui = Files->Gui;
    FillDeletedList(Files);
    if (!Files->Deleted.Count) {
        ShowNotice(Gui, "There is no deleted level to restore.");
        return;
    }
    OpenDialog(Gui, Dialog_DeletedLevels, "Deleted Levels", Literal(""));
    AddAnswer(Gui, "Restore Latest",
              ScratchFormat(Gui, "Restore Deletion: %s", Files->Deleted.Items[0].Folder.Data));
    AddAnswer(Gui, "Cancel", "");
}

void DeclareDeletedLevels(files *Files) {
    gui *Gui = Files->Gui;
    if (!PushDialog(Gui, Dialog_DeletedLevels, DELETED_LEVELS_WIDTH))
        return;
    if (!Files->Deleted.Count) // After a reload.
        FillDeletedList(Files);
    AddLabel(&Gui->UI, "Click a level to put it back. The latest is first.", Style_Quiet);
    PushList(&Gui->UI, 1, MAX_DELETED_LINES);
    ForEach(const deleted_level, Deleted, &Files->Deleted) {
        text Folder = FileNameOf(WithoutFinalSeparators(FolderOf(TextOf(Deleted->Address.File))));
        AddButtonWithID(&Gui->UI, Deleted->Name.Data, HashText(0, Deleted->Folder),
                        ScratchFormat(Gui, "Answer: Restore Deletion: %s", Deleted->Folder.Data),
                        (ui_look){.Style = Style_Item,
                                  .Aside = ScratchFormat(Gui, "%.*s", Spread(CutAtCharacter(Folder, 24))),
                                  .Tooltip = Deleted->Address.File});
    }
    PopUIElement(&Gui->UI);
    const char *State = Platform()->Files.KnownFolder(Folder_State);
    AddLabel(&Gui->UI,
             ScratchFormat(Gui, "They are kept until you remove them from %s" DELETED_FOLDER, State),
             Style_Quiet);
    PopDialog(Gui);
}

static void RestoreAndOpen(files *Files, const deleted_level *Deleted) {
    gui *Gui = Files->Gui;
    problem Problem = {""};
    const char *Path = RestoreLevel(Files->Documents, Deleted, &Gui->Scratch, &Problem);
    if (!Path) {
        ShowError(Gui, "%s was not restored: %s", Deleted->Name.Data, Problem.Text);
        return;
    }
    SwitchToLevel(Files, TextOf(Path));
    Files->Levels.Serial = 0;
    level_address Now = ParseAddress(TextOf(Path), &Gui->Scratch);
    const char *Name = NameOfAddress(Now, &Gui->Scratch).Data;
    if (Problem.Text[0])
        ShowError(Gui, "Restored %s, but %s", Name, Problem.Text);
    else if (!DoStringsMatch(Now.File, Deleted->Address.File))
        ShowWarning(Gui, "Restored %s as %s, because another file has taken its place.", Deleted->Name.Data,
                    Name);
    else
        ShowSuccess(Gui, "Restored %s", Name);
}

static void RestoreDeletion(files *Files, text Folder) {
    if (!FollowMovedEntries(Files, Literal("")))
        return;
    FillDeletedList(Files);
    ForEach(const deleted_level, Deleted, &Files->Deleted) {
        if (TextsMatch(Deleted->Folder, Folder)) {
            RestoreAndOpen(Files, Deleted);
            return;
        }
    }
    ShowError(Files->Gui, "That level is no longer among the deleted ones.");
}

void DeclareDeletingAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Delete Level At"))
        AskToDeleteLevel(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Confirm Deletion"))
        ConfirmDeletion(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Restore Deletion"))
        RestoreDeletion(Files, Commands->Argument);
}
