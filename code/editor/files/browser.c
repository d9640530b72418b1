#include "editor/files/browser.h"

#include "base/path.h"
#include "base/unicode.h"
#include "draw/lettering.h"
#include "editor/core/dialog.h"
#include "editor/files/opening.h"
#include "editor/panels/changes_panel.h"
#include "ui/paint.h"

#define CARDS_PER_ROW 4
#define MAX_BROWSER_LINES 15
#define MAX_THUMBNAIL_BYTES (1 << 20)
#define MAX_THUMBNAIL_NAME_BYTES 20000
#define COMPARE_TITLE "Compare With"
#define MAX_THUMBNAIL_CHUNKS 40000

void EmptyBrowser(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    for (u32 Index = 0; Index < Cache->Browser.Count; Index++)
        FreeLevel(Cache->Browser.Items[Index].Level);
    FreeItems(&Cache->Browser);
    FreeArena(&Cache->BrowserArena);
}

static b32 IsChoosingComparison(const editor *Editor) {
    return TextsMatch(BufferText(&Editor->Dialog.Title), Literal(COMPARE_TITLE));
}

// The folder being shown is the dialog's message and its purpose is its title, so both survive a reload.
static void ShowFolder(editor *Editor, text Folder, b32 IsForComparison) {
    EmptyBrowser(Editor);
    OpenDialog(Editor, Dialog_Browser, IsForComparison ? COMPARE_TITLE : "Open Level", Literal(""));
    SetBuffer(&Editor->Dialog.Message, Folder);
    if (FileNameOf(Folder).Size)
        AppendByte(&Editor->Dialog.Message, '/');
    AddAnswer(Editor, IsForComparison ? "Compare" : "Open", "Open Typed: ");
    AddCancel(Editor, "Cancel");
}

void OpenBrowser(editor *Editor) {
    ShowFolder(Editor, FolderOf(BufferText(&Editor->Document->Path)), false);
}

void BrowseForComparison(editor *Editor) {
    ShowFolder(Editor, FolderOf(BufferText(&Editor->Document->Path)), true);
}

void BrowseFolder(editor *Editor, text Folder) {
    ShowFolder(Editor, Folder, false);
}

static b32 IsPlainFolder(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind == File_Folder && !IsFolderLevel(Path);
}

void BrowseTo(editor *Editor, text Path) {
    const char *Absolute = ResolvePath(Editor, Path);
    if (IsPlainFolder(Absolute))
        ShowFolder(Editor,
                   TextOf(ResolvePath(Editor, TextOf(PushFormat(&Editor->Scratch, "%s/.", Absolute)))),
                   IsChoosingComparison(Editor));
    else if (IsCollection(Editor->Schema, Absolute))
        ShowFolder(Editor, TextOf(Absolute), IsChoosingComparison(Editor));
    else if (IsChoosingComparison(Editor))
        CompareWithLevel(Editor, TextOf(Absolute));
    else
        AskToOpenLevel(Editor, TextOf(Absolute));
}

static void ListSubfolders(editor *Editor, const char *Folder) {
    editor_cache *Cache = &Editor->Cache;
    arena *Arena = &Cache->BrowserArena;
    location Inside = Locate(TextOf(PushFormat(Arena, "%s1", Folder)), Arena);
    b32 IsRoot = RootOf(TextOf(Folder)).Size == strlen(Folder);
    text Parent = Inside.Puzzle ? PushText(Arena, FolderOf(TextOf(Inside.File)))
                                : TextOf(PushFormat(Arena, "%s%s", Folder, IsRoot ? "" : ".."));
    PushItem(&Cache->Browser, (browser_entry){Parent, Literal("../"), .IsFolder = true});
    Editor->Names.Count = 0;
    for (text Names = PushText(&Editor->Scratch, Platform()->Files.ListFolder(Folder)); Names.Size;) {
        text Name = TakeUntil(&Names, 0), Path = TextOf(PushFormat(Arena, "%s%s", Folder, Name.Data));
        if (Name.Data[0] != '.' && IsPlainFolder(Path.Data))
            PushItem(&Editor->Names, Path);
    }
    SortNaturally(&Editor->Names);
    for (u32 Index = 0; Index < Editor->Names.Count; Index++) {
        text Path = Editor->Names.Items[Index],
             Label = TextOf(PushFormat(Arena, "%s/", FileNameOf(Path).Data));
        PushItem(&Cache->Browser, (browser_entry){Path, Label, .IsFolder = true});
    }
}

static void FillBrowser(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    const char *Folder = BufferString(&Editor->Dialog.Message);
    text_array Labels = {0};
    ListSubfolders(Editor, Folder);
    ListLevelsIn(Editor->Schema, TextOf(Folder), &Cache->BrowserArena, &Editor->Names, &Labels);
    for (u32 Index = 0; Index < Editor->Names.Count; Index++)
        PushItem(&Cache->Browser, (browser_entry){Editor->Names.Items[Index], .Label = Labels.Items[Index]});
    FreeItems(&Labels);
}

static b32 MatchesTyped(const browser_entry *Entry, text Typed) {
    return ContainsWords(Entry->Label, Typed);
}

// A path if it is one, and otherwise the first level that the words match.
void OpenTyped(editor *Editor, text Typed) {
    text Folder = PushText(&Editor->Scratch, BufferText(&Editor->Dialog.Message));
    text Path =
        IsAbsolutePath(Typed) ? Typed : TextOf(PushFormat(&Editor->Scratch, "%s%s", Folder.Data, Typed.Data));
    b32 IsFound = Platform()->Files.Stamp(Locate(Path, &Editor->Scratch).File).Kind != File_Missing;
    FillBrowser(Editor);
    for (u32 Index = 0; !IsFound && Index < Editor->Cache.Browser.Count; Index++) {
        const browser_entry *Entry = &Editor->Cache.Browser.Items[Index];
        IsFound = !Entry->IsFolder && MatchesTyped(Entry, Typed);
        Path = IsFound ? PushText(&Editor->Scratch, Entry->Path) : Path;
    }
    EmptyBrowser(Editor);
    BrowseTo(Editor, IsFound ? Path : Folder);
    if (!IsFound)
        SetBuffer(&Editor->Dialog.Field, Typed);
}

static void DeclareEntries(editor *Editor, b32 Folders) {
    u32_array *Shown = &Editor->IDs;
    Shown->Count = 0;
    for (u32 Index = 0; Index < Editor->Cache.Browser.Count; Index++)
        if (Editor->Cache.Browser.Items[Index].IsFolder == Folders &&
            MatchesTyped(&Editor->Cache.Browser.Items[Index], BufferText(&Editor->Dialog.Field)))
            PushItem(Shown, Index);
    if (!Folders && !Shown->Count)
        AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = "No level here matches."},
                         (ui_look){.Style = Style_Quiet});
    for (u32 Row = 0; Row < Shown->Count; Row += CARDS_PER_ROW) {
        PushUIElement(&Editor->UI, UI_Row, (ui_settings){0});
        for (u32 Index = Row; Index < Row + CARDS_PER_ROW; Index++) {
            if (Index >= Shown->Count) {
                AddUIElement(&Editor->UI, UI_Label, (ui_settings){0});
                continue;
            }
            const browser_entry *Entry = &Editor->Cache.Browser.Items[Shown->Items[Index]];
            AddStyledElement(&Editor->UI, UI_Button,
                             (ui_settings){.Name = Entry->Label.Data,
                                           .Type = PushFormat(&Editor->Scratch, "Answer: Browse To: %s",
                                                              Entry->Path.Data)},
                             (ui_look){.Style = Entry->IsFolder ? Style_Normal : Style_Card,
                                       .Icon = Shown->Items[Index],
                                       .IsSelected = FindDocument(Editor, Entry->Path) == Editor->Document});
        }
        PopUIElement(&Editor->UI);
    }
}

void DeclareBrowser(editor *Editor) {
    if (!Editor->Cache.Browser.Count)
        FillBrowser(Editor);
    AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = BufferString(&Editor->Dialog.Message)},
                     (ui_look){.Style = Style_Quiet});
    AddLiveTextBox(Editor, "Name or path", &Editor->Dialog.Field, &Editor->Dialog.WantsFocus);
    PushStyledElement(&Editor->UI, UI_Row, (ui_settings){.ID = 1},
                      (ui_look){.Style = Style_List, .MaxLines = MAX_BROWSER_LINES});
    DeclareEntries(Editor, true);
    DeclareEntries(Editor, false);
    PopUIElement(&Editor->UI);
}

// The names in a folder level's two folders tell about how many files it has.
static b32 IsSmallEnoughToShow(editor *Editor, const char *File) {
    file_stamp Stamp = Platform()->Files.Stamp(File);
    if (Stamp.Kind != File_Folder)
        return Stamp.Kind == File_Regular && Stamp.Size <= MAX_THUMBNAIL_BYTES;
    size_t Size = Platform()->Files.ListFolder(PushFormat(&Editor->Scratch, "%s/entities", File)).Size;
    return Size + Platform()->Files.ListFolder(PushFormat(&Editor->Scratch, "%s/regions", File)).Size <=
           MAX_THUMBNAIL_NAME_BYTES;
}

static void LoadThumbnail(editor *Editor, browser_entry *Entry) {
    diagnostics Diagnostics = {0};
    location Where = Locate(Entry->Path, &Editor->Scratch);
    if (IsSmallEnoughToShow(Editor, Where.File))
        Entry->Level = LoadPuzzle(Editor->Schema, Where.File, Maximum(Where.Puzzle, 1), &Diagnostics).Level;
    Entry->Excuse = HasErrors(&Diagnostics) ? "has errors" : "too large to show";
    if (Entry->Level && CountRows(Entry->Level, Table_Chunks) <= MAX_THUMBNAIL_CHUNKS) {
        BuildEntityIndex(Entry->Level);
        Entry->Excuse = MeasureLevel(Entry->Level, &Entry->Bounds) ? "" : "empty";
    }
    FreeDiagnostics(&Diagnostics);
}

void PaintThumbnail(editor *Editor, const ui_element *Card) {
    rect Area = IconAreaOf(&Editor->UI, Card), Clip = IntersectRects(Area, Card->Clip);
    if (IsRectEmpty(Clip) || Card->Icon >= Editor->Cache.Browser.Count)
        return;
    browser_entry *Entry = &Editor->Cache.Browser.Items[Card->Icon];
    if (!Entry->Excuse)
        LoadThumbnail(Editor, Entry);
    SetClip(&Editor->Painter, Clip);
    if (Entry->Excuse[0]) {
        PaintTextIn(&Editor->Painter, UIFont(&Editor->UI), Area, Align_Center, TextOf(Entry->Excuse),
                    Editor->UI.Theme->DimText);
        return;
    }
    Editor->Scene.Selected = NULL;
    Editor->Scene.HiddenLayers = NULL;
    r32 CellSize = Minimum(CellSizeToFit(Entry->Bounds, Area), Scaled(&Editor->UI, 24));
    PaintScene(&Editor->Scene, Entry->Level,
               ViewAround(RangeCenter(Entry->Bounds), RectCenter(Area), CellSize));
    Editor->Scene.HiddenLayers = &Editor->Tools.HiddenLayers;
}
