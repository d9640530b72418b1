#include "editor/bars.h"

#include "document/journal.h"
#include "editor/board/camera.h"
#include "editor/core/command_lists.h"
#include "editor/core/shortcuts.h"
#include "editor/panels/problems_panel.h"
#include "editor/playtest/playing.h"
#include "editor/playtest/solver_line.h"
#include "editor/playtest/solving.h"
#include "editor/tools/board_input.h"
#include "editor/tools/paint_tools.h"
#include "editor/tools/route_tool.h"

#define ROOM_FOR_SOLVE 1080 // Unscaled. A narrower window leaves it to the menu.

static const char *const Menus[] = {"File", "Edit", "View", "Game", "Help"};

static void DeclarePlayButtons(editor *Editor) {
    b32 IsOn = IsPlaying(Editor);
    if (CanSolve(Editor) && Editor->UI.Size.X >= Scaled(&Editor->UI, ROOM_FOR_SOLVE))
        AddCommandButton(Editor, IsSolvingFully(Editor) ? "Give Up" : "Solve", "Solver: Solve",
                         (ui_look){.FitsText = true});
    ui_look Look = {.Shown = IsOn ? "■ Stop" : "▶ Play", .FitsText = true, .IsSelected = IsOn};
    if (IsWindowNarrow(&Editor->UI))
        Look =
            (ui_look){.Shown = IsOn ? "■" : "▶", .Style = Style_Item, .FitsText = true, .IsSelected = IsOn};
    if (CanPlay(Editor))
        AddCommandButton(Editor, IsOn ? "Stop" : "Play", "Play: Switch", Look);
}

static void DeclareTopBar(editor *Editor) {
    ui *UI = &Editor->UI;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Tools"}, (ui_look){.Dock = Dock_TopBar});
    for (u32 Index = 0; Index < ArrayCount(Menus); Index++)
        AddStyledElement(UI, UI_Button, (ui_settings){.Name = Menus[Index]},
                         (ui_look){.Style = Style_Menu, .FitsText = true});
    AddUIElement(UI, UI_Label, (ui_settings){0});
    for (tool Tool = 0; Tool < (HasReferences(Editor) ? Tool_Count : Tool_Route); Tool++)
        AddCommandButton(
            Editor, NameOfTool(Tool), PushFormat(&Editor->Scratch, "Tool: %s", NameOfTool(Tool)),
            (ui_look){.FitsText = true, .IsSelected = Editor->Tools.Tool == Tool && !IsPlaying(Editor)});
    if (!IsWindowNarrow(UI)) {
        AddUIElement(UI, UI_Label, (ui_settings){0});
        AddCommandButton(Editor, "Undo", "Undo", (ui_look){.FitsText = true});
        AddCommandButton(Editor, "Redo", "Redo", (ui_look){.FitsText = true});
    }
    DeclarePlayButtons(Editor);
    PopUIElement(UI);
    for (u32 Index = 0; Index < ArrayCount(Menus); Index++)
        if (IsMenuOpen(UI, Menus[Index]))
            DeclareMenu(Editor, Menus[Index]);
}

static const char *RouteHint(editor *Editor) {
    const member *Member = CurrentRoute(Editor).Member;
    if (!Member)
        return "Click the entity whose route or references you want to set";
    if (!Member->Type.IsList)
        return "Click the entity to refer to";
    return Member->Definition->Creates
               ? "Click to add a stop, + to insert one · Drag to move, or onto another to reorder · Right-click removes"
               : "Click an entity to add it · Right-click removes it";
}

static const char *HintFor(editor *Editor) {
    if (IsPlaying(Editor) && Editor->Tools.Tool == Tool_Select)
        return PlayHint(Editor);
    switch (Editor->Tools.Tool) {
    case Tool_Select:
        return "Drag to move or to box · Shift adds · Ctrl boxes entities only · Alt moves freely";
    case Tool_Place:
        return "Click to place · Right-click removes · Alt places freely · Esc goes back to Select";
    case Tool_Fill: return "Click to fill · Right-click erases";
    case Tool_Erase: return "Drag from an entity to erase entities, or from the ground to erase chunks";
    case Tool_Pick: return "Click an entity or a chunk to put down more like it";
    case Tool_Route: return RouteHint(Editor);
    default: return "Drag to paint · Right-drag erases · Esc cancels";
    }
}

static void AddStatus(editor *Editor, const char *Text) {
    AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = Text},
                     (ui_look){.Style = Style_Quiet, .FitsText = true});
    AddUIElement(&Editor->UI, UI_Label, (ui_settings){.Width = 8});
}

static void DeclareStatusBar(editor *Editor) {
    ui *UI = &Editor->UI;
    arena *Scratch = &Editor->Scratch;
    const document *Document = Editor->Document;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Status"}, (ui_look){.Dock = Dock_BottomBar});
    if (UsesBrushSize(Editor->Tools.Tool)) {
        AddStatus(Editor, "Size");
        AddUIElement(UI, UI_Slider,
                     (ui_settings){.Name = "Brush Size",
                                   .ValueLinkedToPtr = &Editor->Tools.BrushSize,
                                   .IsInteger = true,
                                   .Min = 1,
                                   .Max = MAX_BRUSH_SIZE,
                                   .Width = 120});
        AddUIElement(UI, UI_Label, (ui_settings){.Width = 8});
    }
    const problem *Failure = FindJournalFailure(Editor);
    const char *Message =
        Failure ? PushFormat(Scratch, JOURNAL_WARNING ". %s", Failure->Text) : HintFor(Editor);
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = Message},
                     (ui_look){.Style = Failure ? Style_Bad : Style_Quiet});

    AddUIElement(UI, UI_Label, (ui_settings){.Width = 8});

    cell Cell = NearestCell(BoardAtMouse(Editor));
    u32 Selected =
        Document->Selection.Keys[Table_Chunks].Count + Document->Selection.Keys[Table_Entities].Count;
    if (Editor->Build.IsRunning)
        AddStatus(Editor, "Building…");
    if (Editor->Options.ShowFrameTime)
        AddStatus(Editor, PushFormat(Scratch, "%.2f ms", Editor->FrameCost * 1000));
    if (RectContains(UI->WorkArea, UI->Mouse) && !UI->Hot.Key)
        AddStatus(Editor, PushFormat(Scratch, "(%d, %d)", Cell.X, Cell.Y));
    if (Selected)
        AddStatus(Editor, PushFormat(Scratch, "%u selected", Selected));
    r32 Percent = Document->Camera.Zoom / USUAL_ZOOM * 100;
    AddStatus(Editor, PushFormat(Scratch, Percent < 1 ? "%.1g%%" : "%.0f%%", Percent));
    DeclareSolverLine(Editor);
    u32 Problems = CountProblems(Editor);
    AddStyledElement(
        UI, UI_Button,
        (ui_settings){.Name = Problems ? PushFormat(Scratch, "%u problem%s", Problems, Plural(Problems))
                                       : "No problems",
                      .Type = "Toggle Panel: Problems"},
        (ui_look){.Style = Style_Item, .FitsText = true, .IsSelected = Problems > 0});
    PopUIElement(UI);
}

void DeclareBars(editor *Editor) {
    DeclareTopBar(Editor);
    DeclareStatusBar(Editor);
}
