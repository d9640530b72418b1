#include "editor/panels/changes_panel.h"

#include "base/hash.h"
#include "base/path.h"
#include "document/base_level.h"
#include "draw/shapes.h"
#include "editor/board/marks.h"
#include "editor/core/dialog.h"
#include "merge/diff_text.h"

#define SMALLEST_CELL_WITH_ARROWS 12 // Further out, those of a large move would hide the board.
#define CHANGED_COLOR ((color)RGB_COLOR(0x4FA3FF))

void DropComparison(comparison *Comparison) {
    FreeLevel(Comparison->Old);
    FreeDiff(&Comparison->Diff);
    FreeRemarks(&Comparison->Lines);
    *Comparison = (comparison){.Path = Comparison->Path, .Subject = Comparison->Subject};
}

static u64 SubjectOf(const editor *Editor) {
    return HashText(0, BufferText(&DesignOf(Editor)->Path));
}

static level *LoadComparedLevel(editor *Editor, text Path, diagnostics *Diagnostics) {
    return LoadCounterpart(Locate(Path, &Editor->Scratch), DesignOf(Editor)->Level, NULL, &(u64){0},
                           Diagnostics)
        .Level;
}

static void ShowComparison(editor *Editor, text Path) {
    DropComparison(&Editor->Comparison);
    SetBuffer(&Editor->Comparison.Path, Path);
    Editor->Comparison.Subject = SubjectOf(Editor);
    Editor->Workspace.Shows[Panel_Changes] = true;
}

void CompareWithLastSave(editor *Editor) {
    ShowComparison(Editor, Literal(""));
}

void CompareWithLevel(editor *Editor, text Path) {
    diagnostics Diagnostics = {0};
    level *Level = LoadComparedLevel(Editor, Path, &Diagnostics);
    if (Level)
        ShowComparison(Editor, Path);
    else
        ShowDiagnostics(Editor, "Could Not Compare", &Diagnostics, Path);
    FreeLevel(Level);
    FreeDiagnostics(&Diagnostics);
}

static void StartComparison(editor *Editor) {
    comparison *Comparison = &Editor->Comparison;
    diagnostics Ignored = {0};
    FreeLevel(Comparison->Old);
    if (Comparison->Subject != SubjectOf(Editor))
        Comparison->Path.Size = 0;
    Comparison->Old = Comparison->Path.Size
                          ? LoadComparedLevel(Editor, BufferText(&Comparison->Path), &Ignored)
                          : MakeBaseLevel(DesignOf(Editor));
    if (Comparison->Old)
        BuildEntityIndex(Comparison->Old);
    FreeDiagnostics(&Ignored);
}

static void RefreshComparison(editor *Editor) {
    comparison *Comparison = &Editor->Comparison;
    const document *Design = DesignOf(Editor);
    revision Before = Comparison->At;
    if (!IsDesignStale(Editor, &Comparison->At, Design->Disk.Hash))
        return;
    change_walk Changes;
    if (Comparison->Old && ListChangesSince(Design->Level, Before, Comparison->At, &Changes)) {
        UpdateDiff(&Comparison->Diff, &Changes);
        return;
    }
    if (!Comparison->Old || Before.Document != Comparison->At.Document ||
        Before.Other != Comparison->At.Other)
        StartComparison(Editor);
    FreeDiff(&Comparison->Diff);
    Comparison->Diff = Comparison->Old ? DiffLevels(Comparison->Old, Design->Level) : (level_diff){0};
}

static const remarks *DescribeComparison(editor *Editor) {
    comparison *Comparison = &Editor->Comparison;
    if (MayRefresh(Editor, &Comparison->DescribedAt) &&
        IsDesignStale(Editor, &Comparison->DescribedAt, DesignOf(Editor)->Disk.Hash)) {
        FreeRemarks(&Comparison->Lines);
        Comparison->Lines = Comparison->Old ? DescribeDiff(&Comparison->Diff) : (remarks){0};
    }
    return &Comparison->Lines;
}

static void DeclareComparedWith(editor *Editor) {
    ui *UI = &Editor->UI;
    text Path = PushText(&Editor->Scratch, BufferText(&Editor->Comparison.Path));
    text Name = TextFrom(Path, FolderOf(TextOf(Locate(Path, &Editor->Scratch).File)).Size);
    PushUIElement(UI, UI_Row, (ui_settings){0});
    AddStyledElement(UI, UI_Button, (ui_settings){.Name = "Last Save", .Type = "Compare: Last Save"},
                     (ui_look){.IsSelected = !Path.Size, .Tooltip = "Show what has changed since then"});
    AddStyledElement(
        UI, UI_Button, (ui_settings){.Name = "File…", .Type = "Compare: File"},
        (ui_look){.IsSelected = Path.Size > 0,
                  .Shown = Path.Size ? Name.Data : NULL,
                  .Tooltip = Path.Size ? Path.Data : "Show how this level differs from another"});
    PopUIElement(UI);
}

void DeclareChanges(editor *Editor, u32 MostShown) {
    RefreshComparison(Editor);
    const remarks *Lines = DescribeComparison(Editor);
    DeclareComparedWith(Editor);
    for (u32 Index = 0; Index < Minimum(Lines->List.Count, MostShown); Index++) {
        const remark *Line = &Lines->List.Items[Index];
        AddPlaceButton(Editor, Line->Message, Index, Line->Table, Line->Key);
    }
    if (!Editor->Comparison.Old)
        AddQuietLabel(Editor, "That version can no longer be read.");
    else if (!Lines->List.Count)
        AddQuietLabel(Editor, "No changes");
    else if (Lines->List.Count > MostShown)
        AddQuietLabel(Editor, PushFormat(&Editor->Scratch, "and %u more", Lines->List.Count - MostShown));
}

static color ColorOfChange(const editor *Editor, change_kind Kind) {
    const theme *Theme = Editor->UI.Theme;
    return Kind == Change_Changed ? CHANGED_COLOR : Kind == Change_Added ? Theme->Good : Theme->Bad;
}

// Takes a column's like changes at once, which is what keeps a large fill cheap. Returns the row after them.
static const row_change *PaintChunkRun(editor *Editor, board_view View, const row_change *First,
                                       const row_change *End) {
    const row_change *Last = First;
    while (Last + 1 < End && Last[1].Table == Table_Chunks && Last[1].Key == Last->Key + 1 &&
           Last[1].Kind == First->Kind)
        Last++;
    rect Rect = RangeToScreen(View, (cell_range){CellOfKey(First->Key), CellOfKey(Last->Key)});
    Rect = (rect){Rect.X, Rect.Y, Maximum(Rect.W, 1), Maximum(Rect.H, 1)};
    PaintRect(&Editor->Painter, Rect, WithAlpha(ColorOfChange(Editor, First->Kind), 0.4F));
    return Last + 1;
}

static void PaintEntityChange(editor *Editor, board_view View, const row_change *Row) {
    color Color = ColorOfChange(Editor, Row->Kind);
    v2 From = BoardToScreen(View, PointOf(Row->OldPos)), To = BoardToScreen(View, PointOf(Row->NewPos));
    b32 HasMoved = LengthV2(SubtractV2(To, From)) >= 1;
    if (HasMoved || Row->Kind == Change_Removed)
        PaintGhostOf(Editor, View, Editor->Comparison.Old, (u32)Row->Key, PointOf(Row->OldPos), Color);
    if (HasMoved && View.CellSize >= SMALLEST_CELL_WITH_ARROWS)
        PaintArrow(Editor, View, From, To, Color);
    if (Row->Kind != Change_Removed)
        PaintRounded(&Editor->Painter, EntityOnScreen(Editor, View, (u32)Row->Key), Scaled(&Editor->UI, 4),
                     Scaled(&Editor->UI, 2), Color);
}

void PaintChanges(editor *Editor, board_view View) {
    if (!Editor->Workspace.Shows[Panel_Changes] || IsPlaying(Editor))
        return;
    RefreshComparison(Editor);
    const level_diff *Diff = &Editor->Comparison.Diff;
    for (u32 Index = 0; Index < Diff->Rows.Count; Index++) {
        const row_change *Row = &Diff->Rows.Items[Index];
        if (Row->Table == Table_Chunks)
            Index += (u32)(PaintChunkRun(Editor, View, Row, Diff->Rows.Items + Diff->Rows.Count) - Row) - 1;
        else if (Row->Table == Table_Entities)
            PaintEntityChange(Editor, View, Row);
    }
}
