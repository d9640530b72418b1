#include "editor/core/gui.h"
#include "ui/panels/docking.h"

#define MAX_RECENT 8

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

void OpenPanel(gui *Gui, const char *Title) {
    if (FindShowFlag(Gui, Title))
        *FindShowFlag(Gui, Title) = true;
    ShowPanel(&Gui->UI, KeyOfEditorsPanel(Title));
}

b32 IsPanelInFront(gui *Gui, const char *Title) {
    const panel_state *State = StateOfPanel(&Gui->UI, KeyOfEditorsPanel(Title));
    return State->IsInFront && !State->IsCollapsed;
}

static text RecentName(gui *Gui, u32 Number) {
    return TextOf(ScratchFormat(Gui, "recent.%u", Number));
}

// The file holds none of the user's work, so lines that cannot be read are skipped without a message.
void LoadWorkspace(gui *Gui) {
    buffer *File = &Gui->Workspace.Stored;
    if (!ReadWholeFile(WorkspacePath(Gui), File, &(problem){""}))
        return;
    ReadPanelPlaces(&Gui->UI, BufferText(File));
    ForEach(const remembered_flag, Flag, &Gui->Workspace.Flags)
        *Flag->Value = TextsMatch(FindSetting(BufferText(File), Flag->Name), Literal("1"));
    for (u32 Number = MAX_RECENT; Number; Number--)
        NoteRecentLevel(Gui, FindSetting(BufferText(File), RecentName(Gui, Number)));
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
    WritePanelPlaces(Gui, File);
    ForEach(const remembered_flag, Flag, &Gui->Workspace.Flags)
        RememberSetting(File, Flag->Name, *Flag->Value ? Literal("1") : Literal("0"), Literal("0"));
    text Recent = BufferText(&Gui->Workspace.Recent);
    for (u32 Number = 1; Number <= MAX_RECENT; Number++)
        RememberSetting(File, RecentName(Gui, Number), TakeUntil(&Recent, '\n'), Literal(""));
    StoreWorkspace(Gui, File);
}

void ResetLayout(gui *Gui) {
    ResetPanels(&Gui->UI);
    ForEach(const remembered_flag, Flag, &Gui->Workspace.Flags)
        if (StartsWith(Flag->Name, Literal(SHOW_PREFIX)))
            *Flag->Value = false;
    Gui->Text.Size = 0;
    for (setting_reader Reader = {.Rest = BufferText(&Gui->Workspace.Stored)}; NextSetting(&Reader);)
        if (!IsPanelPlaceSetting(Reader.Name))
            AppendFormat(&Gui->Text, "%.*s\n", Spread(Reader.Whole));
    StoreWorkspace(Gui, &Gui->Text);
}

void ForgetRecentLevel(gui *Gui, text Path) {
    text Old = PushText(&Gui->Scratch, BufferText(&Gui->Workspace.Recent));
    Gui->Workspace.Recent.Size = 0;
    while (Old.Size) {
        text Line = TakeUntil(&Old, '\n');
        if (!TextsMatch(Line, Path))
            AppendFormat(&Gui->Workspace.Recent, "%.*s\n", Spread(Line));
    }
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
