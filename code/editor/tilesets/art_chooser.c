#include "editor/files/files.h"
#include "editor/tilesets/art_files.h"
#include "editor/tilesets/importing.h"

#define CHOOSER_WIDTH 520
#define CHOOSER_LINES 12
#define MOST_CHOOSER_NAMES 500

static const struct {
    const char *Title, *Command;
} ArtChoices[] = {[Choose_AnyArt] = {"Choose an Image or a Tileset", "Import File"},
                  [Choose_Images] = {"Choose Images", "Add To Collection"},
                  [Choose_Tileset] = {"Choose a Tileset", "Relink Tileset To"}};

void OpenArtChooser(board *Board, art_chooser *Chooser, art_choice Choice) {
    gui *Gui = Board->Gui;
    const char *Usual = PathInOwnData(Board, TILESET_FOLDER);
    if (!Chooser->Folder.Size || Platform()->Files.Stamp(BufferString(&Chooser->Folder)).Kind != File_Folder)
        SetBuffer(&Chooser->Folder,
                  IsPlainFolder(Usual) ? TextOf(Usual) : FolderOfDocument(OpenDocument(Board)));
    Chooser->Choice = Choice;
    Chooser->Names.Count = 0;
    OpenDialog(Gui, Dialog_ArtFile, ArtChoices[Choice].Title, Literal(""));
    AddAnswer(Gui, "Choose", "Choose Art File: ");
    if (Choice != Choose_Tileset)
        AddAnswer(Gui, "All Images Here",
                  ScratchFormat(Gui, "%s: %s", ArtChoices[Choice].Command, BufferString(&Chooser->Folder)));
    AddAnswer(Gui, "Cancel", "");
}

static void ListArtChoices(art_chooser *Chooser) {
    arena *Arena = &Chooser->Arena;
    const char *Folder = BufferString(&Chooser->Folder);
    text_array Files = {0};
    ResetArena(Arena);
    for (text Names = PushText(Arena, Platform()->Files.ListFolder(Folder)); Names.Size;) {
        text Name = TakeUntil(&Names, 0);
        if (Name.Data[0] == '.')
            continue;
        if (IsPlainFolder(PushFormat(Arena, "%s%s", Folder, Name.Data)))
            PushItem(&Chooser->Names, TextOf(PushFormat(Arena, "%s/", Name.Data)));
        else if ((Chooser->Choice != Choose_Tileset && IsImageName(Name)) ||
                 (Chooser->Choice != Choose_Images && IsTilesetName(Name)))
            PushItem(&Files, Name);
    }
    PushItem(&Chooser->Names, Literal("../"));
    SortNaturally(&Chooser->Names);
    SortNaturally(&Files);
    ForEach(const text, File, &Files)
        PushItem(&Chooser->Names, *File);
    FreeItems(&Files);
}

void DeclareArtChooser(gui *Gui, art_chooser *Chooser) {
    if (!PushDialog(Gui, Dialog_ArtFile, CHOOSER_WIDTH))
        return;
    if (!Chooser->Names.Count)
        ListArtChoices(Chooser);
    AddLabel(&Gui->UI, BufferString(&Chooser->Folder), Style_Quiet);
    AddLiveTextBox(Gui, "Name or path", &Gui->Dialog.Field, &Gui->Dialog.WantsFocus);
    PushFillingList(&Gui->UI, 1, CHOOSER_LINES);
    u32 Shown = 0;
    ForEach(const text, Name, &Chooser->Names) {
        if (!ContainsWords(*Name, BufferText(&Gui->Dialog.Field)) || ++Shown > MOST_CHOOSER_NAMES)
            continue;
        ui_symbol Symbol = !FileNameOf(*Name).Size ? Symbol_Open
                           : IsTilesetName(*Name)  ? Symbol_Grid
                                                   : Symbol_Map;
        AddButton(&Gui->UI, Name->Data, ScratchFormat(Gui, "Answer: Choose Art File: %s", Name->Data),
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
static void ChooseArtFile(board *Board, art_chooser *Chooser, text Typed) {
    gui *Gui = Board->Gui;
    const char *Folder = BufferString(&Chooser->Folder);
    const char *Path = ScratchFormat(Gui, "%s%s", IsAbsolutePath(Typed) ? "" : Folder, Typed.Data);
    ForEach(const text, Name, &Chooser->Names)
        if (Platform()->Files.Stamp(Path).Kind == File_Missing && ContainsWords(*Name, Typed))
            Path = ScratchFormat(Gui, "%s%s", Folder, Name->Data);
    file_kind Kind = Platform()->Files.Stamp(Path).Kind;
    if (Kind == File_Regular) {
        QueueCommand(&Gui->UI, ScratchFormat(Gui, "%s: %s", ArtChoices[Chooser->Choice].Command, Path));
        return;
    }
    if (Kind == File_Folder) {
        SetBuffer(&Chooser->Folder, Platform()->Files.AbsolutePath(ScratchFormat(Gui, "%s/.", Path)));
        AppendText(&Chooser->Folder, TextOf(FileNameOf(BufferText(&Chooser->Folder)).Size ? "/" : ""));
    }
    OpenArtChooser(Board, Chooser, Chooser->Choice);
    if (Kind != File_Folder)
        SetBuffer(&Gui->Dialog.Field, Typed);
}

void DeclareArtChooserCommands(commands *Commands, board *Board, art_chooser *Chooser) {
    if (IsCommandWithArgument(Commands, "Choose Art File"))
        ChooseArtFile(Board, Chooser, Commands->Argument);
}

void FreeArtChooser(art_chooser *Chooser) {
    FreeBuffer(&Chooser->Folder);
    FreeItems(&Chooser->Names);
    FreeArena(&Chooser->Arena);
}
