#include "editor/files/data_files.h"
#include "editor/files/files.h"
#include "import/reading.h"

#define CHOOSER_WIDTH 520
#define CHOOSER_LINES 12
#define MOST_CHOOSER_NAMES 500
#define MOST_SNIFFED_BYTES (4 << 20)

static const struct {
    const char *Title, *Command;
} FileChoices[] = {[Choose_AnyArt] = {"Choose an Image or a Tileset", "Import File"},
                   [Choose_Images] = {"Choose Images", "Add To Collection"},
                   [Choose_Tileset] = {"Choose a Tileset", "Relink Tileset To"},
                   [Choose_Map] = {"Import from Tiled or LDtk", IMPORT_MAP_COMMAND}};

static buffer *FolderOfChooser(file_chooser *Chooser) {
    return Chooser->Choice == Choose_Map ? &Chooser->MapFolder : &Chooser->ArtFolder;
}

void OpenFileChooser(files *Files, file_choice Choice) {
    gui *Gui = Files->Gui;
    Files->Chooser.Choice = Choice;
    Files->Chooser.Names.Count = 0;
    buffer *Folder = FolderOfChooser(&Files->Chooser);
    const char *Tilesets = EditableDataPath(Files->Documents, TILESET_FOLDER, &Gui->Scratch);
    if (!Folder->Size || Platform()->Files.Stamp(BufferString(Folder)).Kind != File_Folder)
        SetBuffer(Folder, Choice != Choose_Map && IsPlainFolder(Tilesets)
                              ? TextOf(Tilesets)
                              : FolderOfDocument(Files->Documents->Open));
    OpenDialog(Gui, Dialog_FileChooser, FileChoices[Choice].Title, Literal(""));
    AddAnswer(Gui, "Choose", "Choose File: ");
    if (Choice == Choose_AnyArt || Choice == Choose_Images)
        AddAnswer(Gui, "All Images Here",
                  ScratchFormat(Gui, "%s: %s", FileChoices[Choice].Command, BufferString(Folder)));
    AddAnswer(Gui, "Cancel", "");
}

// Only its content shows whether a .json or .xml file is a map. A large one is listed without a look.
static b32 IsFileToChoose(file_choice Choice, text Path) {
    if (Choice == Choose_Map)
        return (HasFileType(Path, "json xml") &&
                Platform()->Files.Stamp(Path.Data).Size > MOST_SNIFFED_BYTES) ||
               IsImportSource(Path.Data);
    return (Choice != Choose_Tileset && HasFileType(Path, IMAGE_FILE_TYPES)) ||
           (Choice != Choose_Images && EndsWithAnyCase(Path, Literal(TILESET_EXTENSION)));
}

static void ListFileChoices(file_chooser *Chooser) {
    arena *Arena = &Chooser->Arena;
    const char *Folder = BufferString(FolderOfChooser(Chooser));
    text_array Files = {0};
    ResetArena(Arena);
    for (text Names = PushText(Arena, Platform()->Files.ListFolder(Folder)); Names.Size;) {
        text Name = TakeUntil(&Names, 0);
        if (Name.Data[0] == '.')
            continue;
        const char *Path = PushFormat(Arena, "%s%s", Folder, Name.Data);
        if (IsPlainFolder(Path))
            PushItem(&Chooser->Names, TextOf(PushFormat(Arena, "%s/", Name.Data)));
        else if (IsRegularFile(Path) && IsFileToChoose(Chooser->Choice, TextOf(Path)))
            PushItem(&Files, Name);
    }
    PushItem(&Chooser->Names, Literal("../"));
    SortNaturally(&Chooser->Names);
    SortNaturally(&Files);
    ForEach(const text, File, &Files)
        PushItem(&Chooser->Names, *File);
    FreeItems(&Files);
}

void DeclareFileChooser(files *Files) {
    gui *Gui = Files->Gui;
    file_chooser *Chooser = &Files->Chooser;
    if (!PushDialog(Gui, Dialog_FileChooser, CHOOSER_WIDTH))
        return;
    if (!Chooser->Names.Count)
        ListFileChoices(Chooser);
    AddLabel(&Gui->UI, BufferString(FolderOfChooser(Chooser)), Style_Quiet);
    AddLiveTextBox(Gui, "Name or path", &Gui->Dialog.Field, &Gui->Dialog.WantsFocus);
    PushFillingList(&Gui->UI, 1, CHOOSER_LINES);
    u32 Shown = 0;
    ForEach(const text, Name, &Chooser->Names) {
        if (!ContainsWords(*Name, BufferText(&Gui->Dialog.Field)) || ++Shown > MOST_CHOOSER_NAMES)
            continue;
        ui_symbol Symbol = !FileNameOf(*Name).Size                 ? Symbol_Open
                           : HasFileType(*Name, "tileset tsx tsj") ? Symbol_Grid
                                                                   : Symbol_Map;
        AddButton(&Gui->UI, Name->Data, ScratchFormat(Gui, "Answer: Choose File: %s", Name->Data),
                  (ui_look){.Style = Style_Item, .Symbol = Symbol});
    }
    PopUIElement(&Gui->UI);
    AddLabel(&Gui->UI,
             Shown > MOST_CHOOSER_NAMES ? "There are more. Type to narrow them."
                                        : "You can also drop files on the window.",
             Style_Quiet);
    PopDialog(Gui);
}

// Takes the text as a path if something is there, and otherwise the first name that its words match.
static void ChooseFile(files *Files, text Typed) {
    gui *Gui = Files->Gui;
    file_chooser *Chooser = &Files->Chooser;
    const char *Folder = BufferString(FolderOfChooser(Chooser));
    const char *Path = ScratchFormat(Gui, "%s%s", IsAbsolutePath(Typed) ? "" : Folder, Typed.Data);
    ForEach(const text, Name, &Chooser->Names)
        if (Platform()->Files.Stamp(Path).Kind == File_Missing && ContainsWords(*Name, Typed))
            Path = ScratchFormat(Gui, "%s%s", Folder, Name->Data);
    file_kind Kind = Platform()->Files.Stamp(Path).Kind;
    if (Kind == File_Regular) {
        QueueCommand(&Gui->UI, ScratchFormat(Gui, "%s: %s", FileChoices[Chooser->Choice].Command, Path));
        return;
    }
    if (Kind == File_Folder) {
        buffer *Shown = FolderOfChooser(Chooser);
        SetBuffer(Shown, Platform()->Files.AbsolutePath(ScratchFormat(Gui, "%s/.", Path)));
        AppendText(Shown, TextOf(FileNameOf(BufferText(Shown)).Size ? "/" : ""));
    }
    OpenFileChooser(Files, Chooser->Choice);
    if (Kind != File_Folder)
        SetBuffer(&Gui->Dialog.Field, Typed);
}

void DeclareChooserAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Choose File"))
        ChooseFile(Files, Commands->Argument);
}
