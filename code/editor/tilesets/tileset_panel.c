// The Tileset panel: the choice of tileset, what is wrong with it, its sheet, and the tabs for its pages.
#include "editor/board/marks.h"
#include "editor/inspector/inspector.h"
#include "editor/tilesets/terrain_marks.h"
#include "scene/tile_art.h"

#define SHEET_SHARE 0.28F // Of the window's height.
#define PAGE_LINES 3
#define ROOM_FOR_PAGE_TABS 252

enum { Fit_Follows = 1, Fit_Differs };

static b32 HasTilesetToEdit(const panel *Panel) {
    return CurrentTilesetNumber(Panel->Board) != 0;
}

static void DeclareTilesetChoice(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    PushRow(&Gui->UI);
    AddTilesetDropDown(Editor->Panel.Board);
    AddSheetZoomButtons(Gui, &Editor->View);
    AddSymbolButton(&Gui->UI, Symbol_More, "Tileset Menu", "Open Tileset Menu", false);
    PopUIElement(&Gui->UI);
}

// These walk all the tiles, so they wait until a gesture has ended. Most edits need no look at the pixels.
static void CheckTilesetInPanel(tileset_panel *Editor) {
    const tileset *Tileset = CurrentTileset(Editor->Panel.Board);
    const level *Data = Tileset->Data;
    u64 Files = MixBits(MixBits((uintptr_t)Tileset + Tileset->Loads) + Platform()->Atlas.ArtVersion());
    if (Files + Data->Revision == Editor->CheckedAt || IsMidGesture(Editor->Panel.Gui))
        return;
    Editor->CheckedAt = Files + Data->Revision;
    FreeConflicts(&Editor->Conflicts);
    Editor->Conflicts = ListConflicts(Data);
    u64 Sheet =
        MixBits(Files + Data->Tables[TableInPanel(Editor, Art_Sheet)].ChangedAt) + FindHighestTile(Data);
    if (Sheet != Editor->FitCheckedAt)
        Editor->FitsImages = DoesFitImages(Data);
    Editor->FitCheckedAt = Sheet;
}

static void DeclareTilesetConflicts(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    for (u32 Index = 0; Index < Minimum(Editor->Conflicts.List.Count, MAX_LISTED); Index++) {
        const conflict *Conflict = &Editor->Conflicts.List.Items[Index];
        const level *Data = CurrentTileset(Editor->Panel.Board)->Data;
        AddLabel(&Gui->UI,
                 ScratchFormat(Gui, "Conflict in %s: %s", NameRow(Data, Conflict->Table, Conflict->Key).Text,
                               Conflict->Message),
                 Style_Bad);
        PushRow(&Gui->UI);
        AddConflictChoices(Gui, "Settle Tileset Conflict", Conflict, Index, false);
        PopUIElement(&Gui->UI);
    }
}

// False if there is nothing to edit.
static b32 DeclareTilesetProblems(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    const tileset *Tileset = CurrentTileset(Editor->Panel.Board);
    if (Tileset->Problem.Text[0]) {
        AddLabel(&Gui->UI, Tileset->Problem.Text, Style_Bad);
        if (IsTilesetUnsaved(Editor->Panel.Board, Tileset) && Tileset->Stamp.Kind == File_Missing)
            return true;
        AddLabel(&Gui->UI, "The level keeps its tiles. The tileset comes back as soon as its file loads.",
                 Style_Quiet);
        PushRow(&Gui->UI);
        AddCommandButton(Gui, "Relink…", "Relink Tileset", (ui_look){0});
        AddCommandButton(Gui, "Unlink", "Unlink Tileset", (ui_look){0});
        PopUIElement(&Gui->UI);
        return false;
    }
    CheckTilesetInPanel(Editor);
    DeclareTilesetConflicts(Editor);
    if (!IsCollection(Tileset->Data) && !SheetImageOf(Tileset)->Pixels)
        AddLabel(&Gui->UI, SheetImageOf(Tileset)->Problem, Style_Bad);
    if (!Editor->FitsImages)
        AddCommandButton(Gui, "Follow Images", "Follow Images",
                         (ui_look){.Style = Style_Primary, .Shown = "Update from the Image"});
    return true;
}

// A panel that is too narrow for a line of tabs gets a drop-down.
static void DeclarePageChoice(ui *UI, u32 *Chosen) {
    static const char *const Titles[] = {"Sheet", "Tiles", "Animation", "Terrains"};
    ui_settings Settings = {
        .Name = "Page", .ValueLinkedToPtr = Chosen, .Options = Titles, .OptionCount = ArrayCount(Titles)};
    if (InnerWidthOfPanel(UI) < ROOM_FOR_PAGE_TABS) {
        AddUIElement(UI, UI_DropDown, Settings);
        return;
    }
    PushUIElement(UI, UI_Tabs, (ui_settings){.ValueLinkedToPtr = Chosen});
    for (u32 Page = 0; Page < ArrayCount(Titles); Page++) {
        PushUIElement(UI, UI_Tab, (ui_settings){.Name = Titles[Page]});
        PopUIElement(UI);
    }
    PopUIElement(UI);
}

// The page is a list below the tabs, so that it scrolls while the sheet stays in view.
static void DeclareTilesetPages(tileset_panel *Editor, sheet_input Input) {
    ui *UI = &Editor->Panel.Gui->UI;
    DeclarePageChoice(UI, &Editor->Chosen.Page);
    PushFillingList(UI, 1 + Editor->Chosen.Page, PAGE_LINES);
    switch ((tileset_page)Editor->Chosen.Page) {
    case Page_Sheet: DeclareSheetPage(Editor, Input); break;
    case Page_Tiles: DeclareTilesPage(Editor); break;
    case Page_Animation: DeclareAnimationPage(Editor, Input); break;
    case Page_Terrains: DeclareTerrainPage(Editor, Input); break;
    }
    PopUIElement(UI);
}

// A flat sheet leaves the room below it to the page.
static r32 ChooseSheetHeight(tileset_panel *Editor) {
    ui *UI = &Editor->Panel.Gui->UI;
    ShowInSheetView(&Editor->View, CurrentTileset(Editor->Panel.Board));
    Editor->View.Scale = UI->Scale;
    if (IsRectEmpty(Editor->View.State.Rect)) // It has not been painted yet.
        Editor->View.State.Rect.W = Scaled(UI, InnerWidthOfPanel(UI));
    r32 Needed = (r32)(Editor->View.Layout.Size.Y * ZoomOfSheet(&Editor->View)),
        Most = UI->Size.Y * SHEET_SHARE;
    return ceilf(Clamp(Needed, Most / 2, Most) / UI->Scale);
}

static void DeclareTilesetPanel(panel *Panel) {
    tileset_panel *Editor = (tileset_panel *)Panel;
    tileset_choices *Chosen = &Editor->Chosen;
    gui *Gui = Panel->Gui;
    const tileset *Tileset = CurrentTileset(Panel->Board);
    DeclareTilesetChoice(Editor);
    if (Tileset != CurrentTileset(Panel->Board) || !DeclareTilesetProblems(Editor))
        return;
    document *Document = DocumentInPanel(Editor);
    Chosen->IsPickingKey &= Chosen->Page == Page_Sheet;
    Editor->View.Mode =
        Chosen->IsPickingKey || Chosen->Page == Page_Terrains ? Sheet_SelectsNone : Sheet_SelectsMany;
    sheet_input Input = AddSheetView(Gui, &Editor->View, "Sheet View", Tileset,
                                     (ui_look){.Height = ChooseSheetHeight(Editor)});
    if (Chosen->Subject != Editor->View.State.Subject)
        *Chosen = (tileset_choices){Editor->View.State.Subject, Chosen->Page, .Overlay = Chosen->Overlay};
    if (Chosen->Page == Page_Terrains)
        ClearKeys(&Editor->View.Selected);
    ListSelectedTiles(Editor);
    DeclareTilesetPages(Editor, Input);
    CompleteTilesetStep(Panel->Board, Document);
}

// A command may have changed a tileset since the last pass.
static void PrepareTilesetPanel(panel *Panel) {
    ForEach(document *, Document, Panel->Board->Documents)
        CompleteTilesetStep(Panel->Board, *Document);
}

static void FollowImages(tileset_panel *Editor, const tileset *Tileset) {
    board *Board = Editor->Panel.Board;
    SetMapped(&Editor->FitByTileset, (uintptr_t)Tileset, Fit_Follows);
    KeepStepIf(Board, FitToImages(BeginTilesetStep(Board, Tileset, "Follow the changed image")));
}

// When an image changes on disk, the level's tilesets follow it. One that did not fit its images in the first
// place is left as it is, until the user updates it.
static b32 PollTilesetPanel(panel *Panel) {
    tileset_panel *Editor = (tileset_panel *)Panel;
    const level *Level = OpenDocument(Panel->Board)->Level;
    if (IsMidGesture(Panel->Gui) || !HasTilesetToEdit(Panel))
        return false;
    u32 Version = Platform()->Atlas.ArtVersion();
    b32 HasChanged = Version != Editor->SeenArtVersion;
    Editor->SeenArtVersion = Version;
    for (u32 Number = 1; Number <= TABULA_MAX_TILESETS; Number++) {
        const tileset *Tileset = TilesetOf(Level, Number);
        if (!Tileset || Tileset->Problem.Text[0])
            continue;
        u32 Fit = GetMapped(&Editor->FitByTileset, (uintptr_t)Tileset);
        if (!Fit) {
            SetMapped(&Editor->FitByTileset, (uintptr_t)Tileset,
                      DoesFitImages(Tileset->Data) ? Fit_Follows : Fit_Differs);
        } else if (HasChanged && Fit == Fit_Follows && !DoesFitImages(Tileset->Data)) {
            ShowNotice(Panel->Gui,
                       "%.*s has followed its image, and is not saved yet. Its tiles keep their numbers.",
                       Spread(NameOfTileset(Tileset)));
            FollowImages(Editor, Tileset);
        }
    }
    return HasChanged;
}

static void DeclareTilesetCommands(commands *Commands, panel *Panel) {
    tileset_panel *Editor = (tileset_panel *)Panel;
    const tileset *Tileset = CurrentTileset(Panel->Board);
    DeclareSheetPageCommands(Commands, Editor);
    DeclareAnimationCommands(Commands, Editor);
    DeclareTerrainCommands(Commands, Editor);
    if (IsCommand(Commands, "Follow Images",
                  .Help =
                      "Adds the image's new tiles, and notes which are opaque. No tile changes its number.",
                  .IsUnavailable = !Tileset))
        FollowImages(Editor, Tileset);
    if (IsCommandWithArgument(Commands, "Settle Tileset Conflict", .IsUnavailable = !Tileset))
        SettleConflictsIn(Panel->Board, DocumentInPanel(Editor), &Editor->Conflicts, Commands->Argument);
    if (IsCommand(Commands, "Open Tileset Menu", .InPlay = InPlay_Continues, .IsUnavailable = !Tileset) &&
        Tileset) {
        OpenContextMenu(Panel->Gui);
        AddContextCommands(Panel->Gui, "New Tileset", "", "Revert Tileset", "Relink Tileset",
                           "Unlink Tileset", "Unlink Unused Tilesets", "");
        AddContextAction(Panel->Gui, "Copy Path", Symbol_Copy,
                         ScratchFormat(Panel->Gui, "Copy Text: %s", Tileset->Path));
    }
    DeclareTilesetFileCommands(Commands, Editor);
}

static void DeclareTilesetDialogs(panel *Panel) {
    DeclareImportDialog(Panel->Board, &((tileset_panel *)Panel)->Import);
}

static void PaintTilesetCanvas(panel *Panel, const ui_element *Canvas) {
    tileset_panel *Editor = (tileset_panel *)Panel;
    const tileset *Tileset = CurrentTileset(Panel->Board);
    if (Canvas->Icon == IMPORT_PREVIEW_ICON)
        PaintImportPreview(Panel->Board, &Editor->Import, Canvas);
    else if (Tileset && Canvas->Key != Editor->View.Key)
        PaintAnimationCanvas(Editor, Canvas);
    else if (!Tileset || !PaintSheetView(Panel->Gui, &Editor->View, Tileset, Canvas))
        return;
    else if (Editor->Chosen.Page == Page_Tiles)
        PaintMemberOverlay(Editor);
    else if (Editor->Chosen.Page == Page_Animation)
        PaintAnimationMarks(Editor);
    else if (Editor->Chosen.Page == Page_Terrains)
        PaintTerrainMarks(Editor);
}

static b32 HandleTilesetKey(panel *Panel, key_chord Chord) {
    tileset_choices *Chosen = &((tileset_panel *)Panel)->Chosen;
    b32 Cancels = Chosen->IsPickingKey && Chord.Key == Key_Escape && !IsMidGesture(Panel->Gui);
    Chosen->IsPickingKey &= !Cancels;
    return Cancels;
}

static void SyncTilesetPanel(snapshot *Snapshot, panel *Panel) {
    tileset_panel *Tilesets = (tileset_panel *)Panel;
    SyncSheetView(Snapshot, "Tileset view", &Tilesets->View);
    SyncValue(Snapshot, Tilesets->Chosen);
    SyncText(Snapshot, Tilesets->Import.Paths);
    SyncValue(Snapshot, Tilesets->Import.Count);
    SyncValue(Snapshot, Tilesets->Import.Use);
    SyncValue(Snapshot, Tilesets->Import.Grid);
    SyncValue(Snapshot, Tilesets->Import.ColorKey);
}

static void FreeTilesetPanel(panel *Panel) {
    tileset_panel *Editor = (tileset_panel *)Panel;
    FreeSheetView(&Editor->View);
    FreeBuffer(&Editor->Import.Paths);
    FreeConflicts(&Editor->Conflicts);
    FreeItems(&Editor->Keys);
    FreeMap(&Editor->FitByTileset);
}

panel_type DescribeTilesetPanel(void) {
    return (panel_type){"Tileset",
                        Dock_Left,
                        DeclareTilesetPanel,
                        .Symbol = Symbol_Rename,
                        .IsMain = true,
                        .TabOf = "Palette",
                        .IsOptional = true,
                        .IsWanted = HasTilesetToEdit,
                        .Prepare = PrepareTilesetPanel,
                        .DeclareCommands = DeclareTilesetCommands,
                        .DeclareDialog = DeclareTilesetDialogs,
                        .DialogTitle = IMPORT_TITLE,
                        .PaintCanvas = PaintTilesetCanvas,
                        .HandleKey = HandleTilesetKey,
                        .Poll = PollTilesetPanel,
                        .Size = sizeof(tileset_panel),
                        .Sync = SyncTilesetPanel,
                        .Free = FreeTilesetPanel};
}
