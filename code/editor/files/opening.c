#include "editor/files/files.h"
#include "format/io/listing.h"
#include "import/reading.h"
#include "level/editing/operations.h"

static void StartLevel(files *Files) {
    if (!OpenNewEntry(Files->Documents))
        OpenUntitledLevel(Files->Documents, FolderOfDocument(Files->Documents->Open));
    QueueCommand(&Files->Gui->UI, "Begin Painting");
}

// The new level has the open one's rectangle, layers and tilesets, as if it had been made with them.
static void StartLevelAlike(files *Files) {
    static const art_table Tables[] = {Art_Frame, Art_Tilesets, Art_Layers};
    document_list *Documents = Files->Documents;
    const level *Model = Documents->Open->Level;
    level_writer Writer = {.Level = NewLevel(Documents->Schema)};
    for (u32 Index = 0; Index < ArrayCount(Tables); Index++) {
        table_id Table = ArtTable(Documents->Schema, Tables[Index]);
        for (row_walk Walk = BeginUnorderedWalk(&Model->Tables[Table].Rows); NextRow(&Walk);)
            CopyRowFrom(&Writer, Model, Table, Walk.Key);
    }
    OpenUntitledLevel(Documents, FolderOfDocument(Documents->Open));
    ReplaceLevel(Documents->Open, Writer.Level);
    FreeWriter(&Writer);
    QueueCommand(&Files->Gui->UI, "Begin Painting");
}

static b32 OpenOneLevel(files *Files, const char *Path) {
    document *Document = FindDocument(Files->Documents, TextOf(Path));
    if (Document) {
        SwitchToDocument(Files->Documents, Document);
        return true;
    }
    Document = NewDocument(Files->Documents->Schema, TextOf(Path));
    diagnostics Diagnostics = {0};
    b32 Loaded = LoadDocument(Document, &Diagnostics) &&
                 (!IsTileset(Document->Level) ||
                  ReportError(&Diagnostics, InFile,
                              NOT_A_LEVEL_BUT_TILESET "; convert it to a " TILESET_EXTENSION " file"));
    if (Loaded) {
        SwitchToDocument(Files->Documents, Document);
        ReportLoad(Files, Document, &Diagnostics);
    } else {
        ShowDiagnostics(Files->Gui, "Could Not Open", &Diagnostics, TextOf(Document->Address.File));
        FreeDocument(Document);
    }
    FreeDiagnostics(&Diagnostics);
    return Loaded;
}

// A collection opens at its first entry that loads, and the Level panel then lists the others.
// A world opens at the level that it starts with.
static b32 OpenPath(files *Files, const char *Path) {
    if (FindCompanionKind(TextOf(Path)) == WorldKind()) {
        const world_entry *Start = StartOfWorld(FindWorld(Files->Documents->Schema, FolderOf(TextOf(Path))));
        if (!Start)
            ShowError(Files->Gui, "%s has no levels.", Path);
        else
            QueueCommand(&Files->Gui->UI, Start->IsPlaced ? "View: Map" : "View: Campaign");
        return Start && OpenOneLevel(Files, ScratchFormat(Files->Gui, "%s", Start->Path));
    }
    if (!HoldsSeveralLevels(Files->Documents->Schema, Path))
        return OpenOneLevel(Files, Path);
    for (level_walk Walk = {.Schema = Files->Documents->Schema, .Path = Path}; NextLevel(&Walk);) {
        if (!Walk.Loaded.Level)
            continue;
        ShowNotice(Files->Gui, "%s holds %u %ss. The Level panel lists them, and File › Open shows them.",
                   FileNameOf(TextOf(Path)).Data, Walk.Loaded.EntryCount, EntryNounOf(Walk.Loaded.Format));
        const char *First = PathOfAddress((level_address){Path, Walk.Loaded.Entry}, &Files->Gui->Scratch);
        EndLevelWalk(&Walk);
        return OpenOneLevel(Files, First);
    }
    return OpenOneLevel(Files, PathOfAddress((level_address){Path, 1}, &Files->Gui->Scratch));
}

// A tileset is not opened in place of the level, but in it.
static b32 OpenIfTileset(files *Files, text Path) {
    if (EndsWithAnyCase(Path, Literal(TILESET_EXTENSION)))
        QueueCommand(&Files->Gui->UI,
                     ScratchFormat(Files->Gui, "Use File: %s",
                                   ResolvePath(Files->Documents, Path, &Files->Gui->Scratch)));
    return EndsWithAnyCase(Path, Literal(TILESET_EXTENSION));
}

// Another editor's file is never opened itself, so no save can reach it.
static b32 ImportIfMap(files *Files, text Path) {
    const char *Absolute = ResolvePath(Files->Documents, Path, &Files->Gui->Scratch);
    b32 IsMap = Path.Size && !IsPlainFolder(Absolute) && IsImportSource(Absolute);
    if (IsMap)
        QueueCommand(&Files->Gui->UI, ScratchFormat(Files->Gui, IMPORT_MAP_COMMAND ": %s", Absolute));
    return IsMap;
}

void SwitchToLevel(files *Files, text Path) {
    if (!OpenIfTileset(Files, Path) && !ImportIfMap(Files, Path) && FollowMovedEntries(Files, Literal("")))
        OpenPath(Files, ResolvePath(Files->Documents, Path, &Files->Gui->Scratch));
}

const char *OpenFirstLevel(files *Files, const char *Named) {
    gui *Gui = Files->Gui;
    const char *First = Files->Documents->Schema->Game.FirstLevel;
    First = First ? First : ScratchFormat(Gui, "untitled%s", DefaultFormat()->Extensions[0]);
    // An installed game's data is edited as a copy, in which every level finds its tilesets.
    Platform()->Files.EditablePath("");
    if (OpenIfTileset(Files, TextOf(Named))) {
        text Beside = PushText(&Gui->Scratch, Platform()->Files.EditablePath(First));
        OpenUntitledLevel(Files->Documents, FolderOf(Beside));
        return NULL;
    }
    if (ImportIfMap(Files, TextOf(Named)))
        Named = NULL;
    text Name = PushText(&Gui->Scratch, Named ? TextOf(Named) : Platform()->Files.EditablePath(First));
    const char *Path = ResolvePath(Files->Documents, Name, &Gui->Scratch),
               *File = ParseAddress(TextOf(Path), &Gui->Scratch).File;
    text Folder = PushText(&Gui->Scratch, FolderOf(TextOf(File)));
    const world *World = FindWorld(Files->Documents->Schema, Folder);
    if (!Named && IsWorldExplicit(World) && World->Levels.Count &&
        OpenOneLevel(Files, ScratchFormat(Gui, "%s", StartOfWorld(World)->Path)))
        return NULL;
    const file_format *Format = FindFormatToOpen(Files->Documents->Schema, Name);
    if (Platform()->Files.Stamp(File).Kind == File_Missing && Format &&
        Platform()->Files.Stamp(Folder.Data).Kind == File_Folder) {
        document *Document = NewDocument(Files->Documents->Schema, TextOf(Path));
        Document->Format = Format;
        SwitchToDocument(Files->Documents, Document);
        ShowNotice(Gui, "%s does not exist yet. Saving will create it.", Files->Documents->Open->Name.Data);
        PrintErrorLine("%s: warning: no such file; starting a new level", Path);
        return NULL;
    }
    if (OpenPath(Files, Path))
        return NULL;
    OpenUntitledLevel(Files->Documents, Folder);
    return File;
}

void AskBeforeLeaving(files *Files, const char *Then) {
    if (!IsUnsaved(Files->Documents->Open)) {
        QueueCommand(&Files->Gui->UI, Then);
        return;
    }
    Ask(Files->Gui, "Unsaved Edits", "%s has unsaved edits. If you keep them, they wait in the Level panel.",
        Files->Documents->Open->Name.Data);
    AddAnswer(Files->Gui, "Save", ScratchFormat(Files->Gui, "Save Then: %s", Then));
    AddAnswer(Files->Gui, "Keep Unsaved", Then);
    AddAnswer(Files->Gui, "Discard", ScratchFormat(Files->Gui, "Discard Then: %s", Then));
    AddAnswer(Files->Gui, "Cancel", "");
    AddNamesToQuestion(Files, false);
}

void AskToOpenLevel(files *Files, text Path) {
    const char *Absolute = ResolvePath(Files->Documents, Path, &Files->Gui->Scratch);
    if (!OpenIfTileset(Files, Path) && !ImportIfMap(Files, Path) &&
        FindDocument(Files->Documents, TextOf(Absolute)) != Files->Documents->Open)
        AskBeforeLeaving(Files, ScratchFormat(Files->Gui, "Switch To Level: %s", Absolute));
}

// The edits are dropped only once another level is really open, so a level that fails to load loses nothing.
static void DiscardThen(files *Files, text Command) {
    document *Old = Files->Documents->Open;
    text SwitchTo = Literal("Switch To Level: ");
    if (StartsWith(Command, SwitchTo))
        SwitchToLevel(Files, TextFrom(Command, SwitchTo.Size));
    else if (TextsMatch(Command, Literal(START_ALIKE_COMMAND)))
        StartLevelAlike(Files);
    else
        StartLevel(Files);
    if (Old != Files->Documents->Open)
        CloseDocument(Files->Documents, Old);
    NumberNewEntries(Files->Documents, Files->Documents->Open->Address.File);
}

void AskToQuit(files *Files) {
    gui *Gui = Files->Gui;
    buffer Names = {0};
    u32 Count = 0;
    for (u32 Index = 0; Index < Files->Documents->Count; Index++)
        if (!MayDropDocument(Files->Documents->Items[Index]))
            AppendFormat(&Names, "%s%s", Count++ ? ", " : "", Files->Documents->Items[Index]->Name.Data);
    Files->WantsToQuit |= !Count;
    if (Count) {
        Ask(Gui, "Unsaved Edits", "%s %s unsaved edits.", BufferString(&Names), Count == 1 ? "has" : "have");
        AddAnswer(Gui, Count == 1 ? "Save" : "Save All", "Save All And Quit");
        AddAnswer(Gui, "Discard", "Quit Now");
        AddAnswer(Gui, "Cancel", "");
        AddNamesToQuestion(Files, true);
    }
    FreeBuffer(&Names);
}

void DeclareOpeningAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Open Level"))
        AskToOpenLevel(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Switch To Level"))
        SwitchToLevel(Files, Commands->Argument);
    if (IsCommand(Commands, "Start Level"))
        StartLevel(Files);
    if (IsCommand(Commands, START_ALIKE_COMMAND))
        StartLevelAlike(Files);
    if (IsCommandWithArgument(Commands, "Discard Then"))
        DiscardThen(Files, Commands->Argument);
    if (IsCommand(Commands, "Quit Now"))
        Files->WantsToQuit = true;
}
