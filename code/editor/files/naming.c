#include "editor/files/files.h"

static void Prompt(files *Files, const char *Title, text Name, const char *Label, const char *Command) {
    OpenDialog(Files->Gui, Dialog_Prompt, Title, Name);
    AppendFormat(&Files->Gui->Dialog.Message, "In %.*s", Spread(FolderOfDocument(Files->Documents->Open)));
    AddAnswer(Files->Gui, Label, ScratchFormat(Files->Gui, "%s: ", Command));
    AddAnswer(Files->Gui, "Cancel", "");
}

// Opens the prompt that has just closed again, with what was typed and the reason why it will not do.
// Returns null, for a caller that was to give a path.
static const char *AskAgain(files *Files, text Name, const char *Reason) {
    dialog *Dialog = &Files->Gui->Dialog;
    Dialog->Kind = Dialog_Prompt;
    Dialog->WantsFocus = true;
    SetBuffer(&Dialog->Message, TextOf(ScratchFormat(Files->Gui, "%.*s %s", Spread(Name), Reason)));
    return NULL;
}

// The level's name as it would be typed. A folder level's ends with a separator. An entry gets a file name.
static text SuggestName(files *Files) {
    const document *Document = Files->Documents->Open;
    if (!Document->Address.Entry && !Document->Format->IsFolder)
        return Document->Name;
    text Stem = FileNameOf(StemOf(Document, &Files->Gui->Scratch));
    return TextOf(ScratchFormat(Files->Gui, "%.*s%s", Spread(Stem), Document->Format->Extensions[0]));
}

// Returns null, having said why, for a name that will not do.
static const char *PathForName(files *Files, text Name, b32 MustBeNew, const file_format **Format) {
    const document *Open = Files->Documents->Open;
    Name = TrimSpace(Name);
    // A separator at the end asks for a folder level, unless some other folder is there.
    if (!FileNameOf(Name).Size && IsPlainFolder(ResolvePath(Files->Documents, Name, &Files->Gui->Scratch)))
        return AskAgain(Files, Literal("A level"), "needs a file name.");
    const file_format *Named = FindFormatByExtension(Name);
    if (Named && !Named->Read)
        return AskAgain(Files, TextOf(Named->Name),
                        EndsWithAnyCase(Name, Literal(".tmx"))
                            ? "is written by File › Export to Tiled."
                            : "cannot be opened again. \"tabula convert\" writes it.");
    const companion_kind *Kind =
        EndsWithAnyCase(Name, Literal(WORLD_EXTENSION)) ? WorldKind() : FindCompanionKind(Name);
    if (Kind)
        return AskAgain(Files, Name,
                        ScratchFormat(Files->Gui, "is a name for a %s. Choose another name.", Kind->Noun));
    if (!FindFormatToOpen(Files->Documents->Schema, Name))
        Name = TextOf(ScratchFormat(Files->Gui, "%.*s%s", Spread(Name), Open->Format->Extensions[0]));
    const char *Path = ResolvePath(Files->Documents, Name, &Files->Gui->Scratch);
    *Format = ChooseFormatForName(Name, Open->Format, Open->Name);
    text Folder = PushText(&Files->Gui->Scratch, FolderOf(TextOf(Path)));
    if (Platform()->Files.Stamp(Folder.Data).Kind != File_Folder)
        return AskAgain(Files, Folder, "is not a folder.");
    const document *Other = FindDocument(Files->Documents, TextOf(Path));
    if (Other && Other != Open && IsUnsaved(Other))
        return AskAgain(Files, Other->Name, "is open with unsaved edits. Choose another name.");
    if (MustBeNew && Platform()->Files.Stamp(Path).Kind != File_Missing)
        return AskAgain(Files, FileNameOf(TextOf(Path)), "already exists. Choose another name.");
    return Path;
}

void AskToSaveAs(files *Files) {
    text Name = SuggestName(Files);
    const file_format *ReadOnly = FindReadOnlyFormat(Files->Documents->Schema, Name, Literal(""));
    if (ReadOnly)
        Name = TextOf(ScratchFormat(Files->Gui, "%.*s%s", Spread(WithoutExtension(Name)),
                                    FallbackOf(ReadOnly)->Extensions[0]));
    Prompt(Files, "Save As", Name, "Save", "Save Level As");
}

static void SaveLevelAs(files *Files, text Name) {
    const file_format *Format;
    const char *Path = PathForName(Files, Name, false, &Format);
    if (Path)
        StartSave(Files, Path, Format, true, Literal(""));
    Files->Naming.IsOffered = false; // The user has just chosen the name.
}

// The command in AfterSave follows. If the name will not do, a prompt asks for another.
static void SaveUntitledAs(files *Files, text Name) {
    const file_format *Format;
    Prompt(Files, "Name Level", Name, "Save", "Save Untitled As");
    CloseDialog(Files->Gui);
    const char *Path = PathForName(Files, Name, true, &Format);
    if (Path)
        StartSave(Files, Path, Format, true, PushText(&Files->Gui->Scratch, BufferText(&Files->AfterSave)));
}

void SaveLevel(files *Files, text Then) {
    const document *Open = Files->Documents->Open;
    if (Then.Size && IsUntitled(Open) && !TextsMatch(BufferText(&Open->WantedName), Open->Name)) {
        SetBuffer(&Files->AfterSave, Then);
        SaveUntitledAs(Files, BufferText(&Open->WantedName));
    } else {
        StartSave(Files, Open->Path.Data, Open->Format, true, Then);
    }
}

// The others join the open level's save as a level that is linked both ways does, but with none of their
// undo steps. One that has no name yet, or is in a collection, must be opened to be saved.
void SaveAllLevels(files *Files) {
    ForEach(document *, Each, Files->Documents) {
        document *Document = *Each;
        if (Document != Files->Documents->Open && IsUnsaved(Document) && !IsSavedWithOpenLevel(Document) &&
            !IsUntitled(Document) && !Document->Address.Entry)
            Document->FirstRemoteStep = Document->History.Steps.Count + 1;
    }
    SaveLevel(Files, Literal(""));
}

// Saves the first document that needs it, and comes back here afterwards.
static void SaveAllAndQuit(files *Files) {
    document_list *Documents = Files->Documents;
    for (u32 Index = 0; Index < Documents->Count; Index++) {
        document *Document = Documents->Items[Index];
        if (MayDropDocument(Document))
            continue;
        SwitchToDocument(Documents, Document);
        if (Document->Companion)
            StartSave(Files, Document->Path.Data, Document->Format, true, Literal("Save All And Quit"));
        else
            SaveLevel(Files, Literal("Save All And Quit"));
        return;
    }
    Files->WantsToQuit = true;
}

void AskToDuplicateLevel(files *Files) {
    gui *Gui = Files->Gui;
    const document *Document = Files->Documents->Open;
    text Original = StemOf(Document, &Gui->Scratch);
    text Stem = TextOf(ScratchFormat(Gui, "%.*s-copy", Spread(Original)));
    text Path = TextOf(FindFreePath(Files->Documents, Stem, Document->Format->Extensions[0], &Gui->Scratch));
    Prompt(Files, "Duplicate Level", TextFrom(Path, FolderOfDocument(Document).Size), "Duplicate",
           "Duplicate Level As");
}

static void DuplicateLevelAs(files *Files, text Name) {
    const file_format *Format;
    const char *Path = PathForName(Files, Name, true, &Format);
    if (Path)
        StartSave(Files, Path, Format, false, TextOf(ScratchFormat(Files->Gui, "Switch To Level: %s", Path)));
}

void AskToRename(files *Files) {
    if (Files->Documents->Open->Address.Entry)
        ShowWarning(Files->Gui, "A %s has no file of its own. Its title is among the level's settings.",
                    EntryNounOf(Files->Documents->Open->Format));
    else
        Prompt(Files, "Rename Level", SuggestName(Files), "Rename", "Rename Level To");
}

b32 RenameLevelFile(files *Files, const char *From, const char *To) {
    document *Document = FindDocument(Files->Documents, TextOf(From));
    problem Problem;
    former_level Former = RememberLevel(Files->Documents, TextOf(From), true, &Files->Gui->Scratch);
    if (Document)
        UpdateJournal(Document, Journal_Document); // It must not build on a file that is about to move.
    if (Platform()->Files.Stamp(From).Kind != File_Missing && !Platform()->Files.Rename(From, To, &Problem)) {
        ShowError(Files->Gui, "%s: %s", FileNameOf(TextOf(From)).Data, Problem.Text);
        return false;
    }
    if (Document) {
        SetDocumentPath(Document, TextOf(To));
        NoteExports(Document);
        UpdateJournal(Document, Journal_Document);
    }
    NoteLevelRenamed(Files->Documents, &Former, TextOf(To));
    if (Document == Files->Documents->Open)
        SwitchToDocument(Files->Documents, Document);
    return true;
}

// Links lead to levels of the same folder. True if any would break, and the user has been asked.
static b32 AskToLeaveWorld(files *Files, const char *To) {
    gui *Gui = Files->Gui;
    const document *Open = Files->Documents->Open;
    if (TextsMatch(FolderOf(TextOf(To)), FolderOfDocument(Open)))
        return false;
    const char *Linkers = WarnOfLinkers(Files, Open->Path);
    tabula_level_ref Own = IDInWatchedWorld(Files->Links, Open);
    b32 LinksOut = false;
    ForEach(const link_arrow, Link, LinksOfWorld(Files->Links))
        LinksOut |= Link->FromLevel == Own;
    if (!Linkers[0] && !LinksOut)
        return false;
    Ask(Gui, "Move Level", "Move %s to another folder? It then leaves this world.\n%s%s", Open->Name.Data,
        Linkers, LinksOut ? "Its own links will break." : "");
    AddAnswer(Gui, "Move", ScratchFormat(Gui, "Move Level To: %s", To));
    AddAnswer(Gui, "Cancel", "");
    return true;
}

static void RenameLevelTo(files *Files, text Name, b32 MayBreakLinks) {
    document *Document = Files->Documents->Open;
    const file_format *Format;
    if (Document->Address.Entry || TextsMatch(TrimSpace(Name), SuggestName(Files)))
        return;
    const char *Path = PathForName(Files, Name, true, &Format);
    if (!Path)
        return;
    if (Platform()->Files.Stamp(Document->Path.Data).Kind == File_Missing)
        Document->Format = Format;
    if (!DoStringsMatch(Format->Extensions[0], Document->Format->Extensions[0]))
        AskAgain(Files, Literal("Renaming"), "keeps the format. Use Save As to change it.");
    else if (MayBreakLinks || !AskToLeaveWorld(Files, Path))
        RenameLevelFile(Files, Document->Path.Data, Path);
}

// For the field that the first save shows. If the name will not do, the Rename prompt takes over.
static void NameSavedLevel(files *Files, text Name) {
    const document *Open = Files->Documents->Open;
    if (!TrimSpace(Name).Size || TextsMatch(TrimSpace(Name), WithoutExtension(Open->Name)))
        return;
    u64 Serial = Open->Serial;
    Prompt(Files, "Rename Level", Name, "Rename", "Rename Level To");
    CloseDialog(Files->Gui);
    RenameLevelTo(Files, Name, false);
    if (Open->Serial != Serial)
        ShowSuccess(Files->Gui, "Saved %s", Open->Name.Data);
}

void DeclareNamingAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Save Then"))
        SaveLevel(Files, Commands->Argument);
    if (IsCommand(Commands, "Save All And Quit"))
        SaveAllAndQuit(Files);
    if (IsCommandWithArgument(Commands, "Save Untitled As"))
        SaveUntitledAs(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Name Saved Level", .InPlay = InPlay_Continues))
        NameSavedLevel(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Save Level As"))
        SaveLevelAs(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Duplicate Level As"))
        DuplicateLevelAs(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Rename Level To"))
        RenameLevelTo(Files, Commands->Argument, false);
    if (IsCommandWithArgument(Commands, "Move Level To"))
        RenameLevelTo(Files, Commands->Argument, true);
}
