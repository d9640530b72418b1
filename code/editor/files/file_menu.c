#include "editor/files/files.h"

static void Export(files *Files, const file_format *Format) {
    StartSave(Files, ExportPath(Files->Documents->Open, Format, &Files->Gui->Scratch), Format, false,
              Literal(""));
}

// A classic file stays classic, as some game is reading it.
static void SaveBinary(files *Files) {
    const document *Open = Files->Documents->Open;
    const char *Path = ExportPath(Open, BinaryFormat(), &Files->Gui->Scratch);
    b32 IsClassic =
        Open->Format == ClassicFormat() || PeekFormat(Files->Documents->Schema, Path) == ClassicFormat();
    Export(Files, IsClassic ? ClassicFormat() : BinaryFormat());
}

static b32 IsOnDisk(const document *Document) {
    return Document->Disk.Hash && Document->Disk.Seen.Kind != File_Missing;
}

void DeclareFileCommands(commands *Commands, files *Files) {
    if (IsCommand(Commands, "New Level", "File", "ctrl+n", .Help = "Start an empty level in this folder"))
        AskBeforeLeaving(Files, "Start Level");
    if (IsCommand(Commands, "Browse Levels", "File", "ctrl+o", "Open…"))
        OpenBrowser(Files, FolderOf(Files->Documents->Open->Path), false);
    if (IsCommand(Commands, "Save Level", "File", "ctrl+s", .Help = "Save the open file, in its own format",
                  InPlay_Continues))
        SaveLevel(Files, Literal(""));
    if (IsCommand(Commands, "Save As", "File", "ctrl+shift+s", "Save As…"))
        AskToSaveAs(Files);
    if (IsCommand(Commands, "Save Text", "File", .Help = "Write the same name with .omm", InPlay_Continues))
        Export(Files, TextFormat());
    if (IsCommand(Commands, "Save Binary", "File", .Help = "Write the same name with .bin", InPlay_Continues))
        SaveBinary(Files);
    if (IsCommand(Commands, "Rename Level", "File", "f2", "Rename Level…"))
        AskToRename(Files);
    if (IsCommand(Commands, "Duplicate Level", "File", .Label = "Duplicate Level…"))
        AskToDuplicateLevel(Files);
    if (IsCommand(Commands, "Revert Level", "File", .IsDisabled = !IsOnDisk(Files->Documents->Open)))
        AskToRevert(Files);
    if (IsCommand(Commands, "Quit", "File", "ctrl+q"))
        AskToQuit(Files);
    DeclareOpeningAnswers(Commands, Files);
    DeclareSavingAnswers(Commands, Files);
    DeclareNamingAnswers(Commands, Files);
    DeclareDiskAnswers(Commands, Files);
    DeclareRecoveryAnswers(Commands, Files);
    DeclareBrowserAnswers(Commands, Files);
}

void AddRecentLevels(files *Files) {
    gui *Gui = Files->Gui;
    text Lines = BufferText(&Gui->Workspace.Recent);
    for (u32 Count = 0; Lines.Size;) {
        text Path = PushText(&Gui->Scratch, TakeUntil(&Lines, '\n'));
        if (DoStringsMatch(Path.Data, Files->Documents->Open->Address.File))
            continue;
        if (!Count++)
            AddLabel(&Gui->UI, "  Recent", Style_Quiet);
        text Folder = FileNameOf(TextBefore(Path, Maximum(FolderOf(Path).Size, 1) - 1));
        AddButtonWithID(&Gui->UI, FileNameOf(Path).Data, Count,
                        ScratchFormat(Gui, "Open Level: %s", Path.Data),
                        (ui_look){.Style = Style_Item,
                                  .Aside = PushText(&Gui->Scratch, CutAtCharacter(Folder, 20)).Data,
                                  .Tooltip = Path.Data});
    }
}
