#include "editor/list_panels.h"

#include "base/hash.h"
#include "base/unicode.h"
#include "editor/dialog.h"
#include "editor/inspector.h"
#include "editor/selection.h"
#include "editor/solving.h"
#include "editor/steps.h"

#define MAX_LIST_LINES 10
#define MAX_LISTED 200

const char *NameOfPanel(optional_panel Panel) {
    static const char *const Names[Panel_Count] = {"Entities", "Layers", "Problems", "History"};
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

// These lists walk the level, so they wait for a gesture to end, unless they have nothing to show yet.
static b32 MayRefresh(const editor *Editor, const revision *At) {
    return !IsMidGesture(Editor) || At->Document != Editor->DocumentRevision;
}

static void AddQuietLabel(editor *Editor, const char *Text) {
    AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = Text}, (ui_look){.Style = Style_Quiet});
}

// Every word must be in the entity's type, its ID or one of its strings.
static b32 MatchesSearch(editor *Editor, u64 ID, const u8 *Entity) {
    const level *Level = Editor->Document->Level;
    const struct_layout *Layout = Level->Tables[Table_Entities].Layout;
    buffer *Text = &Editor->Text;
    SetBuffer(Text, TextOf(NameRow(Level, Table_Entities, ID).Text));
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++) {
        AppendByte(Text, ' ');
        if (Member->Type.Kind == Kind_String && !Member->Type.IsList)
            AppendText(Text, LoadString(&Level->Pool, Entity + Member->Offset));
    }
    return ContainsWords(BufferText(Text), BufferText(&Editor->Workspace.Search));
}

static void RefreshMatches(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    if (!MayRefresh(Editor, &Cache->SearchedAt) ||
        !IsStale(Editor, &Cache->SearchedAt, HashText(0, BufferText(&Editor->Workspace.Search))))
        return;
    Cache->Matches.Count = 0;
    row_walk Walk = BeginWalk(&Editor->Document->Level->Tables[Table_Entities].Rows);
    while (Cache->Matches.Count <= MAX_LISTED && NextRow(&Walk))
        if (MatchesSearch(Editor, Walk.Key, Walk.Row))
            PushItem(&Cache->Matches, (u32)Walk.Key);
    EndWalk(&Walk);
}

static void DeclareEntityList(editor *Editor) {
    const u32_array *Matches = &Editor->Cache.Matches;
    AddLiveTextBox(Editor, "Search", &Editor->Workspace.Search, &Editor->Workspace.WantsSearchFocus);
    RefreshMatches(Editor);
    for (u32 Index = 0; Index < Minimum(Matches->Count, MAX_LISTED); Index++) {
        u32 ID = Matches->Items[Index];
        AddStyledElement(
            &Editor->UI, UI_Button,
            (ui_settings){.Name = DescribeEntity(Editor, ID),
                          .ID = ID,
                          .Type = PushFormat(&Editor->Scratch, "Go To: %d %u", Table_Entities, ID)},
            (ui_look){.Style = Style_Item, .IsSelected = IsSelected(Editor, Table_Entities, ID)});
    }
    if (!Matches->Count || Matches->Count > MAX_LISTED)
        AddQuietLabel(Editor,
                      Matches->Count ? "There are more. Search to narrow them." : "No entity matches.");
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

u32 CountProblems(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    if (MayRefresh(Editor, &Cache->CheckedAt) && IsDesignStale(Editor, &Cache->CheckedAt, 0)) {
        FreeFindings(&Cache->Findings);
        Cache->Findings = CheckLevel(DesignOf(Editor)->Level);
    }
    u32 Count = Cache->Findings.Count + (StoredSolutionFault(Editor) != NULL);
    for (text Lines = BufferText(&DesignOf(Editor)->Warnings); Lines.Size; Count++)
        TakeUntil(&Lines, '\n');
    return Count;
}

static void DeclareProblems(editor *Editor) {
    const findings *Findings = &Editor->Cache.Findings;
    if (!CountProblems(Editor))
        AddStyledElement(&Editor->UI, UI_Label, (ui_settings){.Name = "No problems"},
                         (ui_look){.Style = Style_Good});
    if (StoredSolutionFault(Editor))
        AddStyledElement(&Editor->UI, UI_Button,
                         (ui_settings){.Name = StoredSolutionFault(Editor), .Type = "Solver: Replay Stored"},
                         (ui_look){.Style = Style_Paragraph, .Tooltip = "Replay it"});
    for (u32 Index = 0; Index < Minimum(Findings->List.Count, MAX_LISTED); Index++) {
        const finding *Finding = &Findings->List.Items[Index];
        AddStyledElement(&Editor->UI, UI_Button,
                         (ui_settings){.Name = Finding->Message,
                                       .ID = Index,
                                       .Type = PushFormat(&Editor->Scratch, "Go To: %d %llu", Finding->Table,
                                                          (unsigned long long)Finding->Key)},
                         (ui_look){.Style = Style_Paragraph});
    }
    for (text Lines = BufferText(&DesignOf(Editor)->Warnings); Lines.Size;)
        AddQuietLabel(Editor, PushText(&Editor->Scratch, TakeUntil(&Lines, '\n')).Data);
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
    for (optional_panel Panel = 0; Panel < Panel_Count; Panel++) {
        if (!Editor->Workspace.Shows[Panel])
            continue;
        const char *Name = NameOfPanel(Panel);
        PushStyledElement(&Editor->UI, UI_Moveable, (ui_settings){.Name = Name},
                          (ui_look){.Dock = Dock_Right,
                                    .MaxLines = MAX_LIST_LINES,
                                    .CloseType = PushFormat(&Editor->Scratch, "Toggle Panel: %s", Name)});
        switch (Panel) {
        case Panel_Entities: DeclareEntityList(Editor); break;
        case Panel_Layers: DeclareLayers(Editor); break;
        case Panel_Problems: DeclareProblems(Editor); break;
        default: DeclareHistory(Editor); break;
        }
        PopUIElement(&Editor->UI);
    }
}
