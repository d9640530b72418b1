// The Problems panel and its count in the status bar: merge conflicts, faults, and warnings from loading.
#include "editor/board/active_layer.h"
#include "editor/panels/panel.h"
#include "editor/tiles/tileset_editing.h"
#include "level/access/validation.h"
#include "scene/tile_art.h"
#include "tiles/art_check.h"

#define MAX_PROBLEM_LINES 7

typedef struct {
    panel Panel;
    check_tracker Tracker; // Counts the faults, and follows each edit.
    validator Validator;   // Likewise for those that the game finds.
    art_tracker Art;       // Likewise for those of layers and tilesets.
    u64 ArtSerial;         // Of the document that it follows.
    u32 ImagesVersion;
    findings Findings; // The first of them in words. Written only while the panel is shown.
    revision TrackedAt, FindingsAt;
} problems_panel;

// Why the status bar says "Not playable", or null. It is left out if one of the game's findings says so too.
static const char *FindUnlistedFault(const problems_panel *Problems) {
    const solving *Solving = Problems->Panel.Solving;
    const char *Fault = IsPrefabOpen(Solving->Board) ? NULL : FaultOfDesign(Solving);
    return Fault && !DoesAnyFindingSay(&Problems->Validator, TextOf(Fault)) ? Fault : NULL;
}

static void TrackArtOfDocument(problems_panel *Problems, const document *Open) {
    if (Problems->ArtSerial != Open->Serial)
        FreeArtTracker(&Problems->Art);
    if (Problems->ImagesVersion != Platform()->Atlas.ArtVersion())
        RecheckArtFiles(&Problems->Art);
    Problems->ArtSerial = Open->Serial;
    Problems->ImagesVersion = Platform()->Atlas.ArtVersion();
    Problems->Art.FindImage = ImageNamedIn;
    TrackArt(&Problems->Art, Open->Level);
}

static u32 CountProblems(problems_panel *Problems) {
    board *Board = Problems->Panel.Board;
    const document *Open = OpenDocument(Board);
    revision Before = Problems->TrackedAt;
    Problems->Tracker.Files.Test = IsRegularFile;
    Problems->Tracker.Files.Folder = Platform()->Files.KnownFolder(Folder_Data);
    // A step goes to the journal before the game's Validate sees it, in case that crashes.
    b32 IsStepOpen = Open->History.Open.Size && Before.Serial == Open->Serial;
    if (!IsStepOpen && (!IsMidGesture(Board->Gui) || Problems->ArtSerial != Open->Serial))
        TrackArtOfDocument(Problems, Open);
    u64 ArtRead = Problems->Validator.Reads.ReadsArt ? VersionOfArt(Open->Level) : 0;
    if (!IsStepOpen && IsListStale(Board, &Problems->TrackedAt, ArtRead)) {
        change_walk Changes;
        if (IsPrefabOpen(Board)) {
            FreeValidator(&Problems->Validator);
            Problems->Validator = (validator){0};
            TrackAllRows(&Problems->Tracker, Open->Level);
        } else if (ListChangesSince(Open->Level, Before, Problems->TrackedAt, &Changes)) {
            ValidateChangedRows(&Problems->Validator, Open->Level, Changes);
            TrackChangedRows(&Problems->Tracker, Open->Level, &Changes);
        } else {
            ValidateAllRows(&Problems->Validator, Open->Level);
            TrackAllRows(&Problems->Tracker, Open->Level);
        }
        Problems->TrackedAt.Other = Problems->Validator.Reads.ReadsArt ? VersionOfArt(Open->Level) : 0;
    }
    u32 Count = Problems->Tracker.Count + Problems->Art.Findings.Count + Problems->Validator.Count +
                OpenConflicts(Board)->List.Count + (Problems->Panel.Solving->StoredFault.Text[0] != 0) +
                (WarnsOfShortcut(Problems->Panel.Solving) ? 1U : 0U) +
                (FindUnlistedFault(Problems) ? 1U : 0U) + (FaultOfPlay(Problems->Panel.Advice) ? 1U : 0U);
    for (text Lines = BufferText(&Open->Warnings); Lines.Size; Count++)
        TakeUntil(&Lines, '\n');
    return Count + CountWorldProblems(Board);
}

static void DeclareShortcutProblem(gui *Gui, const solving *Solving) {
    u32 Moves = CountBestMoves(Solving);
    AddButton(&Gui->UI,
              ScratchFormat(Gui, "there is a shortcut: %u move%s can win, and the stored solution takes %u",
                            Moves, Plural(Moves), Solving->StoredMoves),
              "Solver: Replay", (ui_look){.Style = Style_Paragraph, .Tooltip = "Replay the shortcut"});
    OfferMessageMenu(Gui, "Replay");
}

// An ID says little to a designer, so an entity is called what the other lists call it: "Player (2, 3)".
static const char *CaptionOfFinding(gui *Gui, const level *Level, const finding *Finding) {
    if (Finding->Table != Table_Entities || !FindRow(Level, Table_Entities, Finding->Key))
        return NULL;
    const char *Start = ScratchFormat(Gui, "%s:", NameRow(Level, Table_Entities, Finding->Key).Text);
    if (!StartsWith(TextOf(Finding->Message), TextOf(Start)))
        return NULL;
    return ScratchFormat(Gui, "%s:%s", DescribeRow(Gui, Level, Table_Entities, (u32)Finding->Key),
                         Finding->Message + strlen(Start));
}

static void DeclareFindings(gui *Gui, const level *Level, const findings *Findings, u32 FirstID) {
    for (u32 Index = 0; Index < Minimum(Findings->List.Count, MAX_LISTED); Index++) {
        const finding *Finding = &Findings->List.Items[Index];
        if (Finding->Table < Level->Schema->FirstArtTable) {
            AddPlaceButton(Gui, Finding->Message, CaptionOfFinding(Gui, Level, Finding), FirstID + Index,
                           Finding->Table, Finding->Key);
            continue;
        }
        AddButtonWithID(
            &Gui->UI, Finding->Message, FirstID + Index,
            ScratchFormat(Gui, "Go To Art: %u %llu", Finding->Table, (unsigned long long)Finding->Key),
            (ui_look){.Style = Style_Paragraph});
        OfferMessageMenu(Gui, "Go There");
    }
}

static void DeclareProblems(panel *Panel) {
    board *Board = Panel->Board;
    problems_panel *Problems = (problems_panel *)Panel;
    gui *Gui = Panel->Gui;
    const document *Open = OpenDocument(Board);
    const char *StoredFault = Panel->Solving->StoredFault.Text;
    if (!CountProblems(Problems))
        AddLabel(&Gui->UI, "No problems", Style_Good);
    DeclareConflicts(Board);
    if (FaultOfPlay(Panel->Advice))
        AddButton(
            &Gui->UI,
            ScratchFormat(Gui, "the copy in play cannot go on: %s. Restart it", FaultOfPlay(Panel->Advice)),
            "Play: Restart", (ui_look){.Style = Style_Paragraph, .Tooltip = "Restart from the design"});
    if (FindUnlistedFault(Problems))
        AddPlaceButton(Gui, ScratchFormat(Gui, "the level cannot be played: %s", FindUnlistedFault(Problems)),
                       NULL, 0, Table_Settings, SINGLE_KEY);
    if (StoredFault[0]) {
        AddButton(&Gui->UI, StoredFault, "Solver: Replay Stored",
                  (ui_look){.Style = Style_Paragraph, .Tooltip = "Replay it"});
        OfferMessageMenu(Gui, "Replay");
    }
    if (WarnsOfShortcut(Panel->Solving))
        DeclareShortcutProblem(Gui, Panel->Solving);
    // The findings come from the tracker, so they wait while it does.
    if (Problems->TrackedAt.Level == Open->Level->Revision &&
        IsListStale(Board, &Problems->FindingsAt, Problems->TrackedAt.Other)) {
        FreeFindings(&Problems->Findings);
        Problems->Findings = ListTrackedFindings(&Problems->Tracker, Open->Level, MAX_LISTED);
        ListValidated(&Problems->Validator, Open->Level, MAX_LISTED, &Problems->Findings);
    }
    DeclareFindings(Gui, Open->Level, &Problems->Findings, 0);
    DeclareFindings(Gui, Open->Level, &Problems->Art.Findings, MAX_FINDINGS);
    DeclareWorldProblems(Board);
    text Lines = BufferText(&Open->Warnings);
    for (u32 Shown = 0; Lines.Size && Shown < MAX_LISTED; Shown++)
        AddLabel(&Gui->UI, PushText(&Gui->Scratch, TakeUntil(&Lines, '\n')).Data, Style_Quiet);
}

static void AddProblemCount(panel *Panel) {
    gui *Gui = Panel->Gui;
    u32 Count = CountProblems((problems_panel *)Panel);
    const char *Label = Count ? ScratchFormat(Gui, "%u problem%s", Count, Plural(Count)) : "No problems";
    AddButton(&Gui->UI, Label,
              IsPanelInFront(Gui, "Problems") ? "Toggle Panel: Problems" : "Show Panel: Problems",
              (ui_look){.Style = Style_Item, .FitsText = true, .IsSelected = Count > 0});
}

// Address is as for GoToRow. It shows a tileset or a layer in its panel, or a cell on the board.
static void GoToArt(board *Board, text Address) {
    const level *Level = ShownLevel(Board);
    s32 Number = 0;
    integer Key = {0};
    layer Layer;
    if (!ParseIntegerBetween(TakeWord(&Address), 0, (s32)Level->TableCount - 1, &Number) ||
        ParseInteger(TakeWord(&Address), &Key, NULL) != Number_Ok)
        return;
    table_id Table = (table_id)Number;
    if (Table == ArtTable(Level->Schema, Art_Tilesets)) {
        ChooseTileset(Board, (u32)Key.Magnitude);
        OpenPanel(Board->Gui, "Tileset");
    } else if (!LayoutOf(Level, Table)->CellKind) {
        if (Table == ArtTable(Level->Schema, Art_Layers))
            ChooseLayer(Board, (u32)Key.Magnitude);
        QueueCommand(&Board->Gui->UI, "Show Panel: Layers");
    } else if (FindLayerOfTable(Level, Table, &Layer)) {
        cell Cell = CellOfKey(Key.Magnitude);
        ChooseLayer(Board, Layer.ID);
        CenterOn(Board, RangeCenter(BoardCellsUnder(&Layer, (cell_range){Cell, Cell})));
    } else {
        CenterOn(Board, CellCenter(CellOfKey(Key.Magnitude)));
    }
}

static void DeclareProblemCommands(commands *Commands, panel *Panel) {
    if (IsCommandWithArgument(Commands, "Settle Conflict"))
        SettleConflicts(Panel->Board, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Go To Art", .InPlay = InPlay_Continues))
        GoToArt(Panel->Board, Commands->Argument);
    DeclareWorldProblemCommands(Commands, Panel);
}

static b32 WatchDataFiles(panel *Panel) {
    problems_panel *Problems = (problems_panel *)Panel;
    b32 HasArtMoved = HasAnyFileComeOrGone(&Problems->Art.Files);
    if (HasArtMoved)
        RecheckArtFiles(&Problems->Art);
    if (!HasAnyFileComeOrGone(&Problems->Tracker.Files))
        return HasArtMoved;
    Problems->TrackedAt = Problems->FindingsAt = (revision){0};
    return true;
}

static void FreeProblemsPanel(panel *Panel) {
    FreeTracker(&((problems_panel *)Panel)->Tracker);
    FreeArtTracker(&((problems_panel *)Panel)->Art);
    FreeValidator(&((problems_panel *)Panel)->Validator);
    FreeFindings(&((problems_panel *)Panel)->Findings);
}

panel_type DescribeProblemsPanel(void) {
    return (panel_type){"Problems",
                        Dock_Bottom,
                        DeclareProblems,
                        MAX_PROBLEM_LINES,
                        .TabOf = "Solver",
                        .IsOptional = true,
                        .Keys = "ctrl+m",
                        .DeclareCommands = DeclareProblemCommands,
                        .AddToStatusBar = AddProblemCount,
                        .Poll = WatchDataFiles,
                        .Size = sizeof(problems_panel),
                        .Free = FreeProblemsPanel,
                        .Symbol = Symbol_Warning};
}
