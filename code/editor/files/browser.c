#include "draw/painter.h"
#include "editor/files/files.h"
#include "format/io/listing.h"
#include "ui/paint.h"

#define BROWSER_WIDTH 680
#define CARDS_PER_ROW 4
#define MAX_BROWSER_LINES 15
#define MAX_THUMBNAIL_BYTES (1 << 20)
#define MAX_THUMBNAIL_NAME_BYTES 20000
#define COMPARE_TITLE "Compare With"
#define MAX_THUMBNAIL_CHUNKS 40000

static b32 IsChoosingComparison(const files *Files) {
    return TextsMatch(BufferText(&Files->Gui->Dialog.Title), Literal(COMPARE_TITLE));
}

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

static b32 IsPlainFolder(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind == File_Folder && !IsFolderLevel(Path);
}

// Shows a folder or a collection, or opens a level.
static void BrowseTo(files *Files, text Path) {
    const char *Absolute = ResolvePath(Files->Documents, Path, &Files->Gui->Scratch);
    if (IsPlainFolder(Absolute))
        OpenBrowser(Files,
                    TextOf(ResolvePath(Files->Documents, TextOf(ScratchFormat(Files->Gui, "%s/.", Absolute)),
                                       &Files->Gui->Scratch)),
                    IsChoosingComparison(Files));
    else if (HoldsSeveralLevels(Files->Documents->Schema, Absolute))
        OpenBrowser(Files, TextOf(Absolute), IsChoosingComparison(Files));
    else if (IsChoosingComparison(Files))
        QueueCommand(&Files->Gui->UI, ScratchFormat(Files->Gui, "Compare With Level: %s", Absolute));
    else
        AskToOpenLevel(Files, TextOf(Absolute));
}

static void ListSubfolders(files *Files, const char *Folder) {
    arena *Arena = &Files->BrowserArena;
    level_address Inside = ParseAddress(TextOf(PushFormat(Arena, "%s1", Folder)), Arena);
    b32 IsRoot = RootOf(TextOf(Folder)).Size == strlen(Folder);
    text Parent = Inside.Entry ? PushText(Arena, FolderOf(TextOf(Inside.File)))
                               : TextOf(PushFormat(Arena, "%s%s", Folder, IsRoot ? "" : ".."));
    PushItem(&Files->Browser, (browser_entry){Parent, Literal("../"), .IsFolder = true});
    text_array Paths = {0};
    for (text Names = PushText(&Files->Gui->Scratch, Platform()->Files.ListFolder(Folder)); Names.Size;) {
        text Name = TakeUntil(&Names, 0), Path = TextOf(PushFormat(Arena, "%s%s", Folder, Name.Data));
        if (Name.Data[0] != '.' && IsPlainFolder(Path.Data))
            PushItem(&Paths, Path);
    }
    SortNaturally(&Paths);
    for (u32 Index = 0; Index < Paths.Count; Index++) {
        text Path = Paths.Items[Index], Label = TextOf(PushFormat(Arena, "%s/", FileNameOf(Path).Data));
        PushItem(&Files->Browser, (browser_entry){Path, Label, .IsFolder = true});
    }
    FreeItems(&Paths);
}

static void FillBrowser(files *Files) {
    const char *Folder = BufferString(&Files->Gui->Dialog.Message);
    text_array Paths = {0}, Labels = {0};
    ListSubfolders(Files, Folder);
    ListLabelledLevels(Files->Documents->Schema, TextOf(Folder), &Files->BrowserArena, &Paths, &Labels);
    for (u32 Index = 0; Index < Paths.Count; Index++)
        PushItem(&Files->Browser, (browser_entry){Paths.Items[Index], .Label = Labels.Items[Index]});
    FreeItems(&Paths);
    FreeItems(&Labels);
}

static b32 MatchesTyped(const browser_entry *Entry, text Typed) {
    return ContainsWords(Entry->Label, Typed);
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
        IsFound = !Entry->IsFolder && MatchesTyped(Entry, Typed);
        Path = IsFound ? PushText(&Gui->Scratch, Entry->Path) : Path;
    }
    EmptyBrowser(Files);
    BrowseTo(Files, IsFound ? Path : Folder);
    if (!IsFound)
        SetBuffer(&Gui->Dialog.Field, Typed);
}

static void DeclareEntries(files *Files, b32 Folders) {
    u32 *Shown = PushArray(&Files->Gui->Scratch, u32, Files->Browser.Count), Count = 0;
    for (u32 Index = 0; Index < Files->Browser.Count; Index++)
        if (Files->Browser.Items[Index].IsFolder == Folders &&
            MatchesTyped(&Files->Browser.Items[Index], BufferText(&Files->Gui->Dialog.Field)))
            Shown[Count++] = Index;
    if (!Folders && !Count)
        AddLabel(&Files->Gui->UI, "No level here matches.", Style_Quiet);
    for (u32 Row = 0; Row < Count; Row += CARDS_PER_ROW) {
        PushRow(&Files->Gui->UI);
        for (u32 Index = Row; Index < Row + CARDS_PER_ROW; Index++) {
            if (Index >= Count) {
                AddSpace(&Files->Gui->UI, 0);
                continue;
            }
            const browser_entry *Entry = &Files->Browser.Items[Shown[Index]];
            AddButton(&Files->Gui->UI, Entry->Label.Data,
                      ScratchFormat(Files->Gui, "Answer: Browse To: %s", Entry->Path.Data),
                      (ui_look){.Style = Entry->IsFolder ? Style_Normal : Style_Card,
                                .Icon = Shown[Index],
                                .IsSelected =
                                    FindDocument(Files->Documents, Entry->Path) == Files->Documents->Open});
        }
        PopUIElement(&Files->Gui->UI);
    }
}

void DeclareBrowser(files *Files) {
    if (!PushDialog(Files->Gui, Dialog_Browser, BROWSER_WIDTH)) {
        EmptyBrowser(Files);
        return;
    }
    if (!Files->Browser.Count)
        FillBrowser(Files);
    AddLabel(&Files->Gui->UI, BufferString(&Files->Gui->Dialog.Message), Style_Quiet);
    AddLiveTextBox(Files->Gui, "Name or path", &Files->Gui->Dialog.Field, &Files->Gui->Dialog.WantsFocus);
    PushList(&Files->Gui->UI, 1, MAX_BROWSER_LINES);
    DeclareEntries(Files, true);
    DeclareEntries(Files, false);
    PopUIElement(&Files->Gui->UI);
    PopDialog(Files->Gui);
}

// For a folder level, the length of the names in its subfolders tells about how many files it has.
static b32 IsSmallEnoughToShow(arena *Arena, const char *File) {
    const file_api *Disk = &Platform()->Files;
    file_stamp Stamp = Disk->Stamp(File);
    if (Stamp.Kind != File_Folder)
        return Stamp.Kind == File_Regular && Stamp.Size <= MAX_THUMBNAIL_BYTES;
    size_t Size = 0;
    for (text Names = PushText(Arena, Disk->ListFolder(File)); Names.Size;)
        Size += Disk->ListFolder(PushFormat(Arena, "%s/%s", File, TakeUntil(&Names, 0).Data)).Size;
    return Size <= MAX_THUMBNAIL_NAME_BYTES;
}

static void LoadThumbnail(files *Files, browser_entry *Entry) {
    diagnostics Diagnostics = {0};
    level_address Address = ParseAddress(Entry->Path, &Files->Gui->Scratch);
    if (IsSmallEnoughToShow(&Files->Gui->Scratch, Address.File))
        Entry->Level = LoadLevelAt(Files->Documents->Schema,
                                   (level_address){Address.File, Maximum(Address.Entry, 1)}, &Diagnostics)
                           .Level;
    Entry->NoThumbnail = HasErrors(&Diagnostics) ? "has errors" : "too large to show";
    if (Entry->Level && CountRows(Entry->Level, Table_Chunks) <= MAX_THUMBNAIL_CHUNKS) {
        BuildEntityIndex(Entry->Level);
        Entry->NoThumbnail = MeasureLevel(Entry->Level, &Entry->Bounds) ? "" : "empty";
    }
    FreeDiagnostics(&Diagnostics);
}

void PaintThumbnail(files *Files, scene *Scene, const ui_element *Card) {
    rect Area = IconAreaOf(&Files->Gui->UI, Card), Clip = IntersectRects(Area, Card->Clip);
    if (IsRectEmpty(Clip) || Card->Icon >= Files->Browser.Count)
        return;
    browser_entry *Entry = &Files->Browser.Items[Card->Icon];
    if (!Entry->NoThumbnail)
        LoadThumbnail(Files, Entry);
    SetClip(&Files->Gui->Painter, Clip);
    if (Entry->NoThumbnail[0]) {
        PaintTextIn(&Files->Gui->Painter, UIFont(&Files->Gui->UI), Area, Align_Center,
                    TextOf(Entry->NoThumbnail), Files->Gui->UI.Theme->DimText);
        return;
    }
    const key_map *HiddenLayers = Scene->HiddenLayers;
    Scene->Selected = NULL;
    Scene->HiddenLayers = NULL;
    r32 CellSize = Minimum(CellSizeToFit(Entry->Bounds, Area), Scaled(&Files->Gui->UI, 24));
    PaintScene(Scene, Entry->Level, ViewAround(RangeCenter(Entry->Bounds), RectCenter(Area), CellSize));
    Scene->HiddenLayers = HiddenLayers;
}

void DeclareBrowserAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Browse To"))
        BrowseTo(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Browse Folder"))
        OpenBrowser(Files, Commands->Argument, false);
    if (IsCommandWithArgument(Commands, "Open Typed"))
        OpenTyped(Files, Commands->Argument);
}
