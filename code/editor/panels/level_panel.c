#include "editor/panels/level_panel.h"

#include "base/hash.h"
#include "base/path.h"
#include "editor/core/command_lists.h"
#include "editor/files/opening.h"

#define MAX_LEVEL_LINES 5

b32 RefreshLevelList(editor *Editor) {
    editor_cache *Cache = &Editor->Cache;
    const document *Document = DesignOf(Editor);
    text Folder = FolderOf(BufferText(&Document->Path));
    SetBuffer(&Editor->Text, Document->Puzzle ? BufferText(&Document->Collection) : Folder);
    file_stamp Stamp = Platform()->Files.Stamp(BufferString(&Editor->Text));
    // A folder's time is too coarse to show the editor's own saves, so those count by the revision.
    u64 Hash = HashText(Editor->DocumentRevision, Folder);
    if (Hash == Cache->FolderHash && StampsMatch(Stamp, Cache->FolderStamp))
        return false;
    Cache->FolderHash = Hash;
    Cache->FolderStamp = Stamp;
    ResetArena(&Cache->LevelPathArena);
    ListLevelsIn(Editor->Schema, Folder, &Cache->LevelPathArena, &Cache->LevelPaths, &Cache->LevelLabels);
    return true;
}

static void DeclareLevelItem(editor *Editor, text Path, text Label) {
    const document *Document = FindDocument(Editor, Path);
    const char *Name = PushText(&Editor->Scratch, Label).Data;
    b32 IsElsewhere = !TextsMatch(FolderOf(Path), FolderOf(BufferText(&Editor->Document->Path)));
    AddStyledElement(
        &Editor->UI, UI_Button,
        (ui_settings){.Name = Name,
                      .ID = HashText(0, Path),
                      .Type = PushFormat(&Editor->Scratch, "Switch To Level: %.*s", Spread(Path))},
        (ui_look){.Style = Style_Item,
                  .Shown =
                      Document && IsUnsaved(Document) ? PushFormat(&Editor->Scratch, "%s •", Name) : NULL,
                  .Tooltip = IsElsewhere ? PushText(&Editor->Scratch, Path).Data : NULL,
                  .IsSelected = Document == Editor->Document,
                  .WantsView = Document == Editor->Document && Editor->Workspace.WantsLevelInView});
}

static b32 IsListed(const text_array *Paths, text Path) {
    for (u32 Index = 0; Index < Paths->Count; Index++)
        if (TextsMatch(Paths->Items[Index], Path))
            return true;
    return false;
}

static void DeclareWayOutOfCollection(editor *Editor) {
    text Name = FileNameOf(BufferText(&Editor->Document->Collection));
    AddStyledElement(&Editor->UI, UI_Button,
                     (ui_settings){.Name = "..",
                                   .Type = PushFormat(&Editor->Scratch, "Browse Folder: %.*s",
                                                      Spread(FolderOfDocument(Editor->Document)))},
                     (ui_look){.Style = Style_Item,
                               .Shown = PushFormat(&Editor->Scratch, "‹ %.*s", Spread(Name)),
                               .Tooltip = "Leave the collection for the levels beside it"});
}

static void DeclareLevelList(editor *Editor) {
    const text_array *Paths = &Editor->Cache.LevelPaths;
    PushStyledElement(&Editor->UI, UI_Row, (ui_settings){.ID = 1},
                      (ui_look){.Style = Style_List, .MaxLines = MAX_LEVEL_LINES});
    if (Editor->Document->Puzzle)
        DeclareWayOutOfCollection(Editor);
    for (u32 Index = 0; Index < Paths->Count; Index++)
        DeclareLevelItem(Editor, Paths->Items[Index], Editor->Cache.LevelLabels.Items[Index]);
    // Levels that are not on disk yet, or that wait with unsaved edits in another folder.
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        const document *Document = Editor->Documents.Items[Index];
        if ((Document == Editor->Document || IsUnsaved(Document)) &&
            !IsListed(Paths, BufferText(&Document->Path)))
            DeclareLevelItem(Editor, BufferText(&Document->Path), NameOf(Document));
    }
    PopUIElement(&Editor->UI);
    Editor->Workspace.WantsLevelInView = false;
}

void DeclareLevelPanel(editor *Editor) {
    ui *UI = &Editor->UI;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Level"}, (ui_look){.Dock = Dock_Left});
    {
        DeclareLevelList(Editor);
        PushUIElement(UI, UI_Row, (ui_settings){0});
        {
            AddCommandButton(Editor, "Save Level", "Save Level", (ui_look){.Style = Style_Primary});
            AddCommandButton(Editor, "New", "New Level", (ui_look){.FitsText = true});
        }
        PopUIElement(UI);
        PushUIElement(UI, UI_Row, (ui_settings){0});
        {
            AddCommandButton(Editor, "Save Text", "Save Text", (ui_look){0});
            AddCommandButton(Editor, "Save Binary", "Save Binary", (ui_look){0});
        }
        PopUIElement(UI);
    }
    PopUIElement(UI);
}
