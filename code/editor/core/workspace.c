#include "editor/core/gui.h"

#define MAX_RECENT 8
#define PANEL_PREFIX "panel."
#define UNTOUCHED_PANEL "0 0 0 0 0 0"

static const char *WorkspacePath(gui *Gui) {
    return ScratchFormat(Gui, "%sworkspace.ini", Platform()->Files.KnownFolder(Folder_State));
}

void RememberFlag(workspace *Workspace, text Name, b32 *Value) {
    PushItem(&Workspace->Flags, (remembered_flag){.Name = PushText(&Workspace->Names, Name)});
    LastItem(&Workspace->Flags)->Value = Value;
}

b32 *FindShowFlag(gui *Gui, const char *Panel) {
    text Name = TextOf(ScratchFormat(Gui, SHOW_PREFIX "%s", Panel));
    ForEach(const remembered_flag, Flag, &Gui->Workspace.Flags)
        if (TextsMatch(Flag->Name, Name))
            return Flag->Value;
    return NULL;
}

static text RecentName(gui *Gui, u32 Number) {
    return TextOf(ScratchFormat(Gui, "recent.%u", Number));
}

// A panel is stored as "X Y WIDTH HEIGHT MOVED COLLAPSED".
static void ReadPanel(gui *Gui, text Name, text Value) {
    s32 Numbers[6];
    for (u32 Index = 0; Index < ArrayCount(Numbers); Index++)
        if (!ParseIntegerBetween(TakeWord(&Value), -100000, 100000, &Numbers[Index]))
            return;
    ui_container *Panel = ContainerOf(&Gui->UI, KeyOfPanel(Name));
    Panel->Position = (v2){(r32)Numbers[0], (r32)Numbers[1]};
    if (Numbers[2] >= Measure_MinPanelWidth && Numbers[3] >= Measure_MinPanelHeight)
        Panel->Size = (v2){(r32)Numbers[2], (r32)Numbers[3]};
    Panel->IsMoved = Numbers[4] != 0;
    Panel->IsCollapsed = Numbers[5] != 0;
}

// The file holds none of the user's work, so lines that cannot be read are skipped without a message.
void LoadWorkspace(gui *Gui) {
    buffer *File = &Gui->Workspace.Stored;
    if (!ReadWholeFile(WorkspacePath(Gui), File, &(problem){""}))
        return;
    for (setting_reader Reader = {.Rest = BufferText(File)}; NextSetting(&Reader);)
        if (StartsWith(Reader.Name, Literal(PANEL_PREFIX)))
            ReadPanel(Gui, TextFrom(Reader.Name, strlen(PANEL_PREFIX)), Reader.Value);
    ForEach(const remembered_flag, Flag, &Gui->Workspace.Flags)
        *Flag->Value = TextsMatch(FindSetting(BufferText(File), Flag->Name), Literal("1"));
    for (u32 Number = MAX_RECENT; Number; Number--)
        NoteRecentLevel(Gui, FindSetting(BufferText(File), RecentName(Gui, Number)));
}

static void Remember(buffer *File, text Name, text Value, text Default) {
    text Old = FindSetting(BufferText(File), Name);
    if (!TextsMatch(Old.Data ? Old : Default, Value))
        ChangeSetting(File, Name, Value);
}

static void RememberPanels(gui *Gui, buffer *File) {
    ui *UI = &Gui->UI;
    for (u32 Index = 0; Index < UI->Panels.Count; Index++) {
        const ui_element *Panel = PanelAt(UI, Index);
        const ui_container *State = ContainerOf(UI, Panel->Key);
        b32 IsStorable =
            FindByte(Panel->Name, '=') == Panel->Name.Size && FindByte(Panel->Name, '\n') == Panel->Name.Size;
        if (!IsMoveablePanel(Panel) || Panel->Key != KeyOfPanel(Panel->Name) || !IsStorable)
            continue;
        const char *Value =
            ScratchFormat(Gui, "%d %d %d %d %d %d", (s32)State->Position.X, (s32)State->Position.Y,
                          (s32)State->Size.X, (s32)State->Size.Y, State->IsMoved, State->IsCollapsed);
        Remember(File, TrimSpace(TextOf(ScratchFormat(Gui, PANEL_PREFIX "%s", Panel->Name.Data))),
                 TextOf(Value), Literal(UNTOUCHED_PANEL));
    }
}

static void StoreWorkspace(gui *Gui, buffer *File) {
    problem Problem;
    if (!TextsMatch(BufferText(File), BufferText(&Gui->Workspace.Stored)) &&
        Platform()->Files.MakeFolders(Platform()->Files.KnownFolder(Folder_State), &Problem))
        Platform()->Files.Save(WorkspacePath(Gui), BufferText(File), &Problem);
    SetBuffer(&Gui->Workspace.Stored, BufferText(File));
}

void SaveWorkspace(gui *Gui) {
    if (!Gui->Workspace.MayHaveChanged || IsMidGesture(Gui))
        return;
    Gui->Workspace.MayHaveChanged = false;
    buffer *File = &Gui->Text;
    SetBuffer(File, BufferText(&Gui->Workspace.Stored));
    RememberPanels(Gui, File);
    ForEach(const remembered_flag, Flag, &Gui->Workspace.Flags)
        Remember(File, Flag->Name, *Flag->Value ? Literal("1") : Literal("0"), Literal("0"));
    text Recent = BufferText(&Gui->Workspace.Recent);
    for (u32 Number = 1; Number <= MAX_RECENT; Number++)
        Remember(File, RecentName(Gui, Number), TakeUntil(&Recent, '\n'), Literal(""));
    StoreWorkspace(Gui, File);
}

void ResetLayout(gui *Gui) {
    Gui->UI.Containers.Count = Gui->UI.ToggledGroups.Count = 0;
    ForEach(const remembered_flag, Flag, &Gui->Workspace.Flags)
        if (StartsWith(Flag->Name, Literal(SHOW_PREFIX)))
            *Flag->Value = false;
    Gui->Text.Size = 0;
    for (setting_reader Reader = {.Rest = BufferText(&Gui->Workspace.Stored)}; NextSetting(&Reader);)
        if (!StartsWith(Reader.Name, Literal(PANEL_PREFIX)))
            AppendFormat(&Gui->Text, "%.*s\n", Spread(Reader.Whole));
    StoreWorkspace(Gui, &Gui->Text);
}

void NoteRecentLevel(gui *Gui, text Path) {
    if (!Path.Size || FindByte(Path, '\n') < Path.Size)
        return;
    buffer New = {0};
    AppendFormat(&New, "%.*s\n", Spread(Path));
    text Old = BufferText(&Gui->Workspace.Recent);
    for (u32 Count = 1; Old.Size && Count < MAX_RECENT;) {
        text Line = PushText(&Gui->Scratch, TakeUntil(&Old, '\n'));
        if (!TextsMatch(Line, Path) && Platform()->Files.Stamp(Line.Data).Kind != File_Missing) {
            AppendFormat(&New, "%s\n", Line.Data);
            Count++;
        }
    }
    FreeBuffer(&Gui->Workspace.Recent);
    Gui->Workspace.Recent = New;
}

void SyncWorkspace(snapshot *Snapshot, workspace *Workspace) {
    SyncText(Snapshot, Workspace->Recent);
    SyncText(Snapshot, Workspace->Stored);
    ForEach(const remembered_flag, Flag, &Workspace->Flags)
        SyncBytes(Snapshot, Flag->Name.Data, (u8 *)Flag->Value, sizeof(*Flag->Value));
}

void FreeWorkspace(workspace *Workspace) {
    FreeItems(&Workspace->Flags);
    FreeArena(&Workspace->Names);
    FreeBuffers(&Workspace->Recent, &Workspace->Stored);
}
