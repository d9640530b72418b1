#include "editor/panels/layers_panel.h"

#include "document/selection.h"
#include "editor/panels/changes_panel.h"
#include "editor/panels/entities_panel.h"
#include "editor/panels/problems_panel.h"

#define MAX_LIST_LINES 10
#define MAX_PROBLEM_LINES 7
#define MAX_LISTED 200

const char *NameOfPanel(optional_panel Panel) {
    static const char *const Names[Panel_Count] = {"Entities", "Layers", "Problems", "History", "Changes"};
    return Names[Panel];
}

b32 IsPanelShown(const editor *Editor, text Name) {
    for (optional_panel Panel = 0; Panel < Panel_Count; Panel++)
        if (TextsMatch(Name, TextOf(NameOfPanel(Panel))))
            return Editor->Workspace.Shows[Panel];
    return false;
}

void TogglePanel(editor *Editor, text Name) {
    for (optional_panel Panel = 0; Panel < Panel_Count; Panel++)
        if (TextsMatch(Name, TextOf(NameOfPanel(Panel))))
            Editor->Workspace.Shows[Panel] = !Editor->Workspace.Shows[Panel];
}

void FindEntities(editor *Editor) {
    Editor->Workspace.Shows[Panel_Entities] = Editor->Workspace.WantsSearchFocus = true;
}

static void DeclareLayerToggle(editor *Editor, const char *Verb, const char *Layer, key_map *Set,
                               b32 IsInverse) {
    b32 IsOn = (GetMapped(Set, KeyOfLayer(TextOf(Layer))) != 0) != IsInverse;
    if (AddStyledElement(&Editor->UI, UI_CheckBox,
                         (ui_settings){.Name = PushFormat(&Editor->Scratch, "%s %s", Verb, Layer),
                                       .ValueLinkedToPtr = &IsOn,
                                       .Width = 62},
                         (ui_look){.Shown = Verb})) {
        SetMapped(Set, KeyOfLayer(TextOf(Layer)), IsOn != IsInverse);
        DeselectUneditable(Editor);
    }
}

static void DeclareLayer(editor *Editor, const char *Layer) {
    PushUIElement(&Editor->UI, UI_Row, (ui_settings){0});
    AddStyledElement(
        &Editor->UI, UI_Button,
        (ui_settings){.Name = Layer, .Type = PushFormat(&Editor->Scratch, "Select Layer: %s", Layer)},
        (ui_look){.Style = Style_Item, .Tooltip = "Select all of these"});
    DeclareLayerToggle(Editor, "Show", Layer, &Editor->Tools.HiddenLayers, true);
    DeclareLayerToggle(Editor, "Lock", Layer, &Editor->Tools.LockedLayers, false);
    PopUIElement(&Editor->UI);
}

static void DeclareLayers(editor *Editor) {
    const enum_definition *Types = Editor->Schema->Tables[Table_Entities].Type->Type.Enum;
    DeclareLayer(Editor, CHUNK_LAYER);
    for (u32 Index = 0; Index < Types->EntryCount; Index++)
        if (!IsNullEntry(&Types->Entries[Index]))
            DeclareLayer(Editor, Types->Entries[Index].Name);
}

// Newest first. A long history shows the part around the present.
static void DeclareHistory(editor *Editor) {
    const history *History = &DesignOf(Editor)->History;
    u32 Newest = Minimum(History->Steps.Count, History->Done + MAX_LISTED / 2);
    for (u32 Shown = 0; Shown <= Minimum(Newest, MAX_LISTED); Shown++) {
        u32 Step = Newest - Shown;
        const char *Aside = Step > History->Done ? "undone" : NULL;
        AddStyledElement(&Editor->UI, UI_Button,
                         (ui_settings){.Name = Step ? History->Steps.Items[Step - 1].Label : "Opened",
                                       .ID = Step,
                                       .Type = PushFormat(&Editor->Scratch, "Go To Step: %u", Step)},
                         (ui_look){.Style = Style_Item,
                                   .Aside = Step == History->SavedAt ? "saved" : Aside,
                                   .IsSelected = Step == History->Done});
    }
}

void DeclareListPanels(editor *Editor) {
    if (!Editor->Workspace.Shows[Panel_Changes])
        DropComparison(&Editor->Comparison);
    for (optional_panel Panel = 0; Panel < Panel_Count; Panel++) {
        if (!Editor->Workspace.Shows[Panel])
            continue;
        const char *Name = NameOfPanel(Panel);
        PushStyledElement(&Editor->UI, UI_Moveable, (ui_settings){.Name = Name},
                          (ui_look){.Dock = Panel == Panel_Problems ? Dock_Bottom : Dock_Right,
                                    .MaxLines = Panel == Panel_Problems ? MAX_PROBLEM_LINES : MAX_LIST_LINES,
                                    .CloseType = PushFormat(&Editor->Scratch, "Toggle Panel: %s", Name)});
        switch (Panel) {
        case Panel_Entities: DeclareEntityList(Editor, MAX_LISTED); break;
        case Panel_Layers: DeclareLayers(Editor); break;
        case Panel_Problems: DeclareProblems(Editor, MAX_LISTED); break;
        case Panel_Changes: DeclareChanges(Editor, MAX_LISTED); break;
        default: DeclareHistory(Editor); break;
        }
        PopUIElement(&Editor->UI);
    }
}
