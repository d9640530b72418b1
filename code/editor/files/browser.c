#include "editor/files/files.h"
#include "format/io/listing.h"
#include "import/reading.h"
#include "ui/paint/paint.h"

#define BROWSER_WIDTH 680
#define CARDS_PER_ROW 4
#define MAX_BROWSER_LINES 15
#define COMPARE_TITLE "Compare With"

// The dialog's message is the folder and its title tells the purpose, so both survive a reload.
void OpenBrowser(files *Files, text Folder, b32 IsForComparison) {
    EmptyBrowser(Files);
    OpenDialog(Files->Gui, Dialog_Browser, IsForComparison ? COMPARE_TITLE : "Open Level", Literal(""));
    SetBuffer(&Files->Gui->Dialog.Message, Folder);
    if (FileNameOf(Folder).Size)
        AppendByte(&Files->Gui->Dialog.Message, '/');
    AddAnswer(Files->Gui, IsForComparison ? "Compare" : "Open", "Open Typed: ");
    AddAnswer(Files->Gui, "Cancel", "");
}

// Shows a folder or a collection, or opens a level.
static void BrowseTo(files *Files, text Path) {
    gui *Gui = Files->Gui;
    b32 IsForComparison = TextsMatch(BufferText(&Gui->Dialog.Title), Literal(COMPARE_TITLE));
    const char *Absolute = ResolvePath(Files->Documents, Path, &Gui->Scratch);
    b32 IsFolder = IsPlainFolder(Absolute);
    if (IsFolder)
        Absolute = ResolvePath(Files->Documents, TextOf(ScratchFormat(Gui, "%s/.", Absolute)), &Gui->Scratch);
    if (IsFolder || (!IsImportSource(Absolute) && HoldsSeveralLevels(Files->Documents->Schema, Absolute)))
        OpenBrowser(Files, TextOf(Absolute), IsForComparison);
    else if (IsForComparison)
        QueueCommand(&Gui->UI, ScratchFormat(Gui, "Compare With Level: %s", Absolute));
    else
        AskToOpenLevel(Files, TextOf(Absolute));
}

static void ListSubfoldersAndMaps(files *Files, const char *Folder) {
    arena *Arena = &Files->BrowserArena;
    level_address Inside = ParseAddress(TextOf(PushFormat(Arena, "%s1", Folder)), Arena);
    b32 IsRoot = RootOf(TextOf(Folder)).Size == strlen(Folder);
    text Parent = Inside.Entry ? PushText(Arena, FolderOf(TextOf(Inside.File)))
                               : TextOf(PushFormat(Arena, "%s%s", Folder, IsRoot ? "" : ".."));
    PushItem(&Files->Browser, (browser_entry){Parent, Literal("../"), .IsFolder = true});
    text_array Paths = {0};
    for (text Names = PushText(&Files->Gui->Scratch, Platform()->Files.ListFolder(Folder)); Names.Size;) {
        text Name = TakeUntil(&Names, 0), Path = TextOf(PushFormat(Arena, "%s%s", Folder, Name.Data));
        if (Name.Data[0] != '.' && (IsPlainFolder(Path.Data) || HasImportExtension(Name)))
            PushItem(&Paths, Path);
    }
    SortNaturally(&Paths);
    ForEach(const text, Path, &Paths) {
        b32 IsFolder = IsPlainFolder(Path->Data);
        text Label = TextOf(PushFormat(Arena, "%s%s", FileNameOf(*Path).Data, IsFolder ? "/" : ""));
        PushItem(&Files->Browser, (browser_entry){*Path, Label, IsFolder, .IsMap = !IsFolder});
    }
    FreeItems(&Paths);
}

static void FillBrowser(files *Files) {
    const char *Folder = BufferString(&Files->Gui->Dialog.Message);
    text_array Paths = {0}, Labels = {0};
    ListSubfoldersAndMaps(Files, Folder);
    ListLabelledLevels(Files->Documents->Schema, TextOf(Folder), &Files->BrowserArena, &Paths, &Labels);
    for (u32 Index = 0; Index < Paths.Count; Index++)
        PushItem(&Files->Browser, (browser_entry){Paths.Items[Index], .Label = Labels.Items[Index]});
    FreeItems(&Paths);
    FreeItems(&Labels);
}

// Takes the text as a path if something is there, and otherwise opens the first level that its words match.
static void OpenTyped(files *Files, text Typed) {
    gui *Gui = Files->Gui;
    text Folder = PushText(&Gui->Scratch, BufferText(&Gui->Dialog.Message));
    text Path = IsAbsolutePath(Typed) ? Typed : TextOf(ScratchFormat(Gui, "%s%s", Folder.Data, Typed.Data));
    b32 IsFound = Platform()->Files.Stamp(ParseAddress(Path, &Gui->Scratch).File).Kind != File_Missing;
    FillBrowser(Files);
    for (u32 Index = 0; !IsFound && Index < Files->Browser.Count; Index++) {
        const browser_entry *Entry = &Files->Browser.Items[Index];
        IsFound = !Entry->IsFolder && ContainsWords(Entry->Label, Typed);
        Path = IsFound ? PushText(&Gui->Scratch, Entry->Path) : Path;
    }
    EmptyBrowser(Files);
    BrowseTo(Files, IsFound ? Path : Folder);
    if (!IsFound)
        SetBuffer(&Gui->Dialog.Field, Typed);
}

// Returns how many of that kind match what has been typed.
static u32 DeclareEntries(files *Files, b32 Folders, b32 Maps) {
    u32 *Shown = PushArray(&Files->Gui->Scratch, u32, Files->Browser.Count), Count = 0;
    for (u32 Index = 0; Index < Files->Browser.Count; Index++)
        if (Files->Browser.Items[Index].IsFolder == Folders && Files->Browser.Items[Index].IsMap == Maps &&
            ContainsWords(Files->Browser.Items[Index].Label, BufferText(&Files->Gui->Dialog.Field)))
            Shown[Count++] = Index;
    if (Maps && Count)
        AddLabel(&Files->Gui->UI, "From Tiled or LDtk:", Style_Quiet);
    for (u32 Row = 0; Row < Count; Row += CARDS_PER_ROW) {
        PushRow(&Files->Gui->UI);
        for (u32 Index = Row; Index < Row + CARDS_PER_ROW; Index++) {
            if (Index >= Count) {
                AddSpace(&Files->Gui->UI, 0);
                continue;
            }
            const browser_entry *Entry = &Files->Browser.Items[Shown[Index]];
            ui_look Look = {.Style = Entry->IsFolder || Entry->IsMap ? Style_Normal : Style_Card,
                            .Icon = Shown[Index]};
            Look.IsSelected = FindDocument(Files->Documents, Entry->Path) == Files->Documents->Open;
            const char *Command = ScratchFormat(Files->Gui, "Answer: Browse To: %s", Entry->Path.Data);
            AddButton(&Files->Gui->UI, Entry->Label.Data, Command, Look);
        }
        PopUIElement(&Files->Gui->UI);
    }
    return Count;
}

void DeclareBrowser(files *Files) {
    gui *Gui = Files->Gui;
    if (!PushDialog(Gui, Dialog_Browser, BROWSER_WIDTH)) {
        EmptyBrowser(Files);
        return;
    }
    if (!Files->Browser.Count)
        FillBrowser(Files);
    AddLabel(&Gui->UI, BufferString(&Gui->Dialog.Message), Style_Quiet);
    AddLiveTextBox(Gui, "Name or path", &Gui->Dialog.Field, &Gui->Dialog.WantsFocus);
    PushFillingList(&Gui->UI, 1, MAX_BROWSER_LINES);
    DeclareEntries(Files, true, false);
    u32 LevelCount = DeclareEntries(Files, false, false);
    if (!DeclareEntries(Files, false, true) && !LevelCount)
        AddLabel(&Gui->UI, "No level here matches.", Style_Quiet);
    PopUIElement(&Gui->UI);
    PopDialog(Gui);
}

void PaintBrowserCard(files *Files, const ui_element *Card) {
    ui *UI = &Files->Gui->UI;
    rect Area = IconAreaOf(UI, Card), Clip = IntersectRects(Area, Card->Clip);
    if (IsRectEmpty(Clip) || Card->Icon >= Files->Browser.Count)
        return;
    SetClip(UI->Painter, Clip);
    PaintThumbnailIn(&Files->Thumbnails, Files->Browser.Items[Card->Icon].Path.Data, Area, Scaled(UI, 24));
}

void DeclareBrowserAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Browse To"))
        BrowseTo(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Browse Folder"))
        OpenBrowser(Files, Commands->Argument, false);
    if (IsCommandWithArgument(Commands, "Open Typed"))
        OpenTyped(Files, Commands->Argument);
}
