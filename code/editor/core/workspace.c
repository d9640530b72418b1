#include "editor/core/workspace.h"

#include "base/number.h"
#include "base/settings.h"
#include "base/unicode.h"
#include "document/steps.h"
#include "editor/panels/layers_panel.h"

#define MAX_RECENT 8
#define PANEL_PREFIX "panel."
#define UNTOUCHED_PANEL "0 0 0 0 0 0"

static const char *WorkspacePath(editor *Editor) {
    return PushFormat(&Editor->Scratch, "%sworkspace.ini", Platform()->Files.KnownFolder(Folder_State));
}

typedef struct {
    const char *Name;
    b32 *Value;
} stored_flag;

static stored_flag FlagAt(editor *Editor, u32 Index) {
    if (Index < Panel_Count)
        return (stored_flag){PushFormat(&Editor->Scratch, "show.%s", NameOfPanel((optional_panel)Index)),
                             &Editor->Workspace.Shows[Index]};
    stored_flag Others[] = {{"move-freely", &Editor->Tools.MovesFreely},
                            {"hide-references", &Editor->Tools.HidesReferences},
                            {"watch-source", &Editor->Build.WatchesSource},
                            {"solve-on-request", &Editor->Solving.WaitsToBeAsked},
                            {0}};
    return Others[Index - Panel_Count];
}

static text RecentName(editor *Editor, u32 Number) {
    return TextOf(PushFormat(&Editor->Scratch, "recent.%u", Number));
}

// "X Y WIDTH HEIGHT MOVED COLLAPSED"
static void ReadPanel(editor *Editor, text Name, text Value) {
    s32 Numbers[6];
    for (u32 Index = 0; Index < ArrayCount(Numbers); Index++)
        if (!ParseIntegerBetween(TakeWord(&Value), -100000, 100000, &Numbers[Index]))
            return;
    ui_container *Panel = ContainerOf(&Editor->UI, KeyOfPanel(Name));
    Panel->Position = (v2){(r32)Numbers[0], (r32)Numbers[1]};
    if (Numbers[2] >= Measure_MinPanelWidth && Numbers[3] >= Measure_MinPanelHeight)
        Panel->Size = (v2){(r32)Numbers[2], (r32)Numbers[3]};
    Panel->IsMoved = Numbers[4] != 0;
    Panel->IsCollapsed = Numbers[5] != 0;
}

// The file is the editor's own and holds no work, so what cannot be read is passed over.
void LoadWorkspace(editor *Editor) {
    buffer *File = &Editor->Workspace.Stored;
    if (!ReadWholeFile(WorkspacePath(Editor), File, &(problem){""}))
        return;
    for (setting_reader Reader = {.Rest = BufferText(File)}; NextSetting(&Reader);)
        if (StartsWith(Reader.Name, Literal(PANEL_PREFIX)))
            ReadPanel(Editor, TextFrom(Reader.Name, strlen(PANEL_PREFIX)), Reader.Value);
    for (u32 Index = 0; FlagAt(Editor, Index).Name; Index++)
        *FlagAt(Editor, Index).Value =
            TextsMatch(FindSetting(BufferText(File), TextOf(FlagAt(Editor, Index).Name)), Literal("1"));
    for (u32 Number = MAX_RECENT; Number; Number--)
        NoteRecentLevel(Editor, FindSetting(BufferText(File), RecentName(Editor, Number)));
}

static void Remember(buffer *File, text Name, text Value, text Default) {
    text Old = FindSetting(BufferText(File), Name);
    if (!TextsMatch(Old.Data ? Old : Default, Value))
        ChangeSetting(File, Name, Value);
}

static void RememberPanels(editor *Editor, buffer *File) {
    ui *UI = &Editor->UI;
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        const ui_element *Panel = &UI->Elements.Items[UI->Panels.Items[Index].Value];
        const ui_container *State = ContainerOf(UI, Panel->Key);
        b32 IsStorable =
            FindByte(Panel->Name, '=') == Panel->Name.Size && FindByte(Panel->Name, '\n') == Panel->Name.Size;
        if (!IsMoveablePanel(Panel) || Panel->Key != KeyOfPanel(Panel->Name) || !IsStorable)
            continue;
        const char *Value =
            PushFormat(&Editor->Scratch, "%d %d %d %d %d %d", (s32)State->Position.X, (s32)State->Position.Y,
                       (s32)State->Size.X, (s32)State->Size.Y, State->IsMoved, State->IsCollapsed);
        Remember(File, TrimSpace(TextOf(PushFormat(&Editor->Scratch, PANEL_PREFIX "%s", Panel->Name.Data))),
                 TextOf(Value), Literal(UNTOUCHED_PANEL));
    }
}

static void StoreWorkspace(editor *Editor, buffer *File) {
    problem Problem;
    if (!TextsMatch(BufferText(File), BufferText(&Editor->Workspace.Stored)) &&
        Platform()->Files.MakeFolders(Platform()->Files.KnownFolder(Folder_State), &Problem))
        Platform()->Files.Save(WorkspacePath(Editor), BufferText(File), &Problem);
    SetBuffer(&Editor->Workspace.Stored, BufferText(File));
}

void SaveWorkspace(editor *Editor) {
    if (!Editor->Workspace.MayHaveChanged || IsMidGesture(Editor))
        return;
    Editor->Workspace.MayHaveChanged = false;
    buffer *File = &Editor->Text;
    SetBuffer(File, BufferText(&Editor->Workspace.Stored));
    RememberPanels(Editor, File);
    for (u32 Index = 0; FlagAt(Editor, Index).Name; Index++)
        Remember(File, TextOf(FlagAt(Editor, Index).Name),
                 *FlagAt(Editor, Index).Value ? Literal("1") : Literal("0"), Literal("0"));
    text Recent = BufferText(&Editor->Workspace.Recent);
    for (u32 Number = 1; Number <= MAX_RECENT; Number++)
        Remember(File, RecentName(Editor, Number), TakeUntil(&Recent, '\n'), Literal(""));
    StoreWorkspace(Editor, File);
}

void ResetLayout(editor *Editor) {
    Editor->UI.Containers.Count = 0;
    memset(Editor->Workspace.Shows, 0, sizeof(Editor->Workspace.Shows));
    Editor->Text.Size = 0;
    for (setting_reader Reader = {.Rest = BufferText(&Editor->Workspace.Stored)}; NextSetting(&Reader);)
        if (!StartsWith(Reader.Name, Literal(PANEL_PREFIX)))
            AppendFormat(&Editor->Text, "%.*s\n", Spread(Reader.Whole));
    StoreWorkspace(Editor, &Editor->Text);
}

void NoteRecentLevel(editor *Editor, text Path) {
    if (!Path.Size || FindByte(Path, '\n') < Path.Size)
        return;
    buffer New = {0};
    AppendFormat(&New, "%.*s\n", Spread(Path));
    text Old = BufferText(&Editor->Workspace.Recent);
    for (u32 Count = 1; Old.Size && Count < MAX_RECENT;) {
        text Line = PushText(&Editor->Scratch, TakeUntil(&Old, '\n'));
        if (!TextsMatch(Line, Path) && Platform()->Files.Stamp(Line.Data).Kind != File_Missing) {
            AppendFormat(&New, "%s\n", Line.Data);
            Count++;
        }
    }
    FreeBuffer(&Editor->Workspace.Recent);
    Editor->Workspace.Recent = New;
}
