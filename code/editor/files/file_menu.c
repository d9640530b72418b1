#include "editor/files/maps.h"

// A classic file stays classic, as some game is reading it.
static void Export(files *Files, const file_format *Format) {
    const document *Open = Files->Documents->Open;
    const char *Path = ExportPath(Open, Format, &Files->Gui->Scratch);
    if (Format == BinaryFormat() &&
        (Open->Format == ClassicFormat() || PeekFormat(Files->Documents->Schema, Path) == ClassicFormat()))
        Format = ClassicFormat();
    StartSave(Files, ExportPath(Open, Format, &Files->Gui->Scratch), Format, false, Literal(""));
}

static void DeclareFileAnswers(commands *Commands, files *Files) {
    DeclareOpeningAnswers(Commands, Files);
    DeclareSavingAnswers(Commands, Files);
    DeclareNamingAnswers(Commands, Files);
    DeclareDeletingAnswers(Commands, Files);
    DeclareDiskAnswers(Commands, Files);
    DeclareRecoveryAnswers(Commands, Files);
    DeclareBrowserAnswers(Commands, Files);
    DeclareChooserAnswers(Commands, Files);
    DeclareMapImportAnswers(Commands, Files);
    DeclareMapExportAnswers(Commands, Files);
}

void DeclareFileCommands(commands *Commands, files *Files) {
    const disk_state *Disk = &Files->Documents->Open->Disk;
    b32 IsOnDisk = Disk->Hash && Disk->Seen.Kind != File_Missing;
    if (IsCommand(Commands, "New Level", "File", "ctrl+n",
                  .Help = "Start an empty level in this folder or collection", .Symbol = Symbol_New))
        AskBeforeLeaving(Files, "Start Level");
    if (IsCommand(Commands, "New Level Like This", "File",
                  .Help = "Start an empty level with this one's layers, tilesets and size",
                  .IsOfferedLast = true, .IsUnavailable = !HasLayerRows(Files->Documents->Open->Level)))
        AskBeforeLeaving(Files, START_ALIKE_COMMAND);
    if (IsCommand(Commands, "Browse Levels", "File", "ctrl+o", "Open…", .Symbol = Symbol_Open))
        OpenBrowser(Files, FolderOf(Files->Documents->Open->Path), false);
    if (IsCommand(Commands, "Save Level", "File", "ctrl+s", .Help = "Save the open file, in its own format",
                  InPlay_Continues, .Symbol = Symbol_Save, .StartsSection = true))
        SaveLevel(Files, Literal(""));
    if (IsCommand(Commands, "Save All", "File", .Help = "Also save the levels that wait with unsaved edits",
                  InPlay_Continues, .IsOfferedLast = true))
        SaveAllLevels(Files);
    if (IsCommand(Commands, "Save As", "File", "ctrl+shift+s", "Save As…"))
        AskToSaveAs(Files);
    if (IsCommand(Commands, "Save Text", "File", .Help = "Write the same name with .omm", InPlay_Continues))
        Export(Files, TextFormat());
    if (IsCommand(Commands, "Save Binary", "File", .Help = "Write the same name with .bin", InPlay_Continues))
        Export(Files, BinaryFormat());
    if (IsCommand(Commands, "Import From Tiled Or LDtk", "File", .Label = "Import…",
                  .Help = "Bring in a map, world or tileset from Tiled, or a project from LDtk",
                  .Symbol = Symbol_Map, .StartsSection = true))
        OpenFileChooser(Files, Choose_Map);
    if (IsCommand(Commands, "Export To Tiled", "File", .Label = "Export to Tiled…",
                  .Help = "Write the level, as it is now, to a .tmx file", .Symbol = Symbol_Arrow))
        AskToExportMap(Files);
    if (IsCommand(Commands, "Rename Level", "File", "f2", "Rename Level…", .Symbol = Symbol_Rename,
                  .StartsSection = true))
        AskToRename(Files);
    if (IsCommand(Commands, "Duplicate Level", "File", .Label = "Duplicate Level…",
                  .Symbol = Symbol_Duplicate))
        AskToDuplicateLevel(Files);
    if (IsCommand(Commands, "Revert Level", "File", .IsDisabled = !IsOnDisk, .Symbol = Symbol_Reset))
        AskToRevert(Files, Files->Documents->Open);
    if (IsCommand(Commands, "Delete Level", "File", .Label = "Delete Level…", .Symbol = Symbol_Delete,
                  .StartsSection = true, .IsOfferedLast = true,
                  .IsDisabled = !Disk->Hash && !IsUnsaved(Files->Documents->Open)))
        AskToDeleteLevel(Files, Files->Documents->Open->Path);
    if (IsCommand(Commands, "Restore Deleted Level", "File", .Label = "Restore Deleted Level…",
                  .IsOfferedLast = true, .Symbol = Symbol_Undo))
        OfferDeletedLevels(Files);
    if (IsCommand(Commands, "Quit", "File", "ctrl+q", .StartsSection = true))
        AskToQuit(Files);
    DeclareFileAnswers(Commands, Files);
}

void AddRecentLevels(files *Files) {
    gui *Gui = Files->Gui;
    text Lines = BufferText(&Gui->Workspace.Recent);
    for (u32 Count = 0; Lines.Size;) {
        text Path = PushText(&Gui->Scratch, TakeUntil(&Lines, '\n'));
        if (DoStringsMatch(Path.Data, Files->Documents->Open->Address.File))
            continue;
        if (!Count++)
            AddUIElement(&Gui->UI, UI_Separator, (ui_settings){.Name = "  Recent"});
        text Folder = FileNameOf(TextBefore(Path, Maximum(FolderOf(Path).Size, 1) - 1));
        const char *Aside = PushText(&Gui->Scratch, CutAtCharacter(Folder, 20)).Data;
        const char *Command = ScratchFormat(Gui, "Open Level: %s", Path.Data);
        AddButtonWithID(
            &Gui->UI, FileNameOf(Path).Data, Count, Command,
            (ui_look){.Style = Style_Item, .Symbol = Symbol_Blank, .Aside = Aside, .Tooltip = Path.Data});
    }
}
