#include "document/trash.h"
#include "editor/board/level_links.h"
#include "editor/palette/palette.h"
#include "merge/carried_art.h"

#define MAX_PREFAB_NAME 100 // In bytes.

// A prefab is shared through git, so its name must do as a file name on every system. Null if it does.
static const char *FindFaultInPrefabName(text Name) {
    if (!Name.Size)
        return "A prefab needs a name.";
    if (Name.Size > MAX_PREFAB_NAME)
        return "That name is too long for a file. Choose a shorter one.";
    if (MeasurePrintable(Name) < Name.Size || FindByte(Name, '\t') < Name.Size)
        return "A name must be one line of printable characters.";
    for (const char *Unsafe = "/\\:*?\"<>|"; *Unsafe; Unsafe++)
        if (FindByte(Name, *Unsafe) < Name.Size)
            return "A name cannot have any of / \\ : * ? \" < > |, as it is also a file's name.";
    if (Name.Data[0] == '.')
        return "A name cannot start with a dot, which would hide its file.";
    return NamesWindowsDevice(Name) ? "Windows allows no file of that name. Choose another." : NULL;
}

// The name without space around it, or the extension that the file gets anyway.
static text TidyPrefabName(gui *Gui, text Typed) {
    text Name = TrimSpace(Typed), Extension = TextOf(DefaultFormat()->Extensions[0]);
    Name.Size -= EndsWithAnyCase(Name, Extension) ? Extension.Size : 0;
    return PushText(&Gui->Scratch, TrimSpace(Name));
}

// Letter case does not tell two files apart on every system.
static const prefab *FindPrefabLike(prefabs *Prefabs, text Name) {
    FollowPrefabFiles(Prefabs);
    ForEach(const prefab, Prefab, &Prefabs->List)
        if (TextsMatchAnyCase(Prefab->Name, Name))
            return Prefab;
    return NULL;
}

// Command gets the name that is typed.
static void AskForPrefabName(gui *Gui, const char *Verb, text Name, const char *Message,
                             const char *Command) {
    OpenDialog(Gui, Dialog_Prompt, ScratchFormat(Gui, "%s Prefab", Verb), Name);
    SetBuffer(&Gui->Dialog.Message, TextOf(Message));
    AddAnswer(Gui, Verb, Command);
    AddAnswer(Gui, "Cancel", "");
}

// A copy of the selection that starts at the cell (0, 0), if the game's types allow that. Null, having said
// why, if the selection will not do. Dropped counts its links to rows that are not selected.
static level *ExtractPrefab(board *Board, u32 *Dropped) {
    const document *Document = ShownDocument(Board);
    u32 Count = CountSelectedCells(Document) + CountSelected(Document, Table_Entities);
    problem Problem;
    if (!CheckPrefabSize(Count, &Problem)) {
        ShowWarning(Board->Gui, "The selection cannot be a prefab: %s", Problem.Text);
        return NULL;
    }
    layer Grid = FindCommonGrid(Document->Level, &Document->Selection);
    cell_range Bounds;
    cell Corner =
        MeasureInGrid(Document->Level, &Document->Selection, &Grid, &Bounds) ? Bounds.Min : (cell){0, 0};
    level *Copy = ExtractRows(Document->Level, &Document->Selection);
    DetachInnerLinks(Board, Copy);
    CarryArt(Copy, Copy, Document->Level);
    *Dropped = DropOutsideLinks(Copy, &(key_set){0});
    level *Moved = CopyPlaced(Copy, PlacementOnBoard(&Grid, ShiftBy((point){-Corner.X, -Corner.Y})));
    if (!Moved)
        return Copy;
    FreeLevel(Copy);
    return Moved;
}

static void AskToSavePrefab(toolbox *Tools, text Name, const char *Fault) {
    gui *Gui = Tools->Gui;
    u32 Dropped;
    level *Level = ExtractPrefab(Tools->Board, &Dropped);
    if (!Level)
        return;
    FreeLevel(Level);
    const char *Message =
        ScratchFormat(Gui, "Saves %s in %s", DescribeSelection(ShownDocument(Tools->Board), &Gui->Scratch),
                      BufferString(&Tools->Stamp.Prefabs.Folder));
    if (Dropped)
        Message = ScratchFormat(Gui, "%s\n%u link%s to what is not selected will be dropped.", Message,
                                Dropped, Plural(Dropped));
    AskForPrefabName(Gui, "Save", Name, Fault ? Fault : Message, "Save Prefab As: ");
}

// The path of a prefab's file, which need not be readable. Null, having said why, if it is gone.
static const char *FindPrefabPath(toolbox *Tools, text Name) {
    FollowPrefabFiles(&Tools->Stamp.Prefabs);
    const prefab *Prefab = FindPrefab(&Tools->Stamp.Prefabs, Name);
    if (!Prefab)
        ShowError(Tools->Gui, NO_SUCH_PREFAB, Spread(Name));
    return Prefab ? ResolvePath(Tools->Board->Documents, Prefab->Path, &Tools->Gui->Scratch) : NULL;
}

// Replaced is the path of the prefab that gives way, or null. That one can be restored, as if it were
// deleted.
static b32 WritePrefabFile(files *Files, const level *Level, const char *Path, const char *Replaced,
                           problem *Problem) {
    const file_api *Disk = &Platform()->Files;
    buffer Bytes = {0};
    DefaultFormat()->Write(Level, Enums_AsNames, &Bytes, &(diagnostics){0});
    b32 Ok = CheckPrefabFileSize(Bytes.Size, Problem) &&
             Disk->MakeFolders(PushText(&Files->Gui->Scratch, FolderOf(TextOf(Path))).Data, Problem) &&
             (!Replaced || DeleteLevel(Files->Documents, TextOf(Replaced), &Files->Gui->Scratch, Problem)) &&
             Disk->Save(Path, BufferText(&Bytes), Problem);
    FreeBuffer(&Bytes);
    return Ok;
}

static void SavePrefab(panel *Panel, text Name, const char *Replaced) {
    gui *Gui = Panel->Gui;
    u32 Dropped;
    level *Level = ExtractPrefab(Panel->Board, &Dropped);
    if (!Level)
        return;
    const char *Path = ScratchFormat(Gui, "%s%s%s", BufferString(&Panel->Tools->Stamp.Prefabs.Folder),
                                     Name.Data, DefaultFormat()->Extensions[0]);
    b32 WasOpen = Replaced && TextsMatch(OpenDocument(Panel->Board)->Path, TextOf(Replaced));
    problem Problem;
    MoveLinksToFolder(Level, FolderOf(TextOf(Path)));
    b32 IsSaved = WritePrefabFile(Panel->Files, Level, Path, Replaced, &Problem);
    FreeLevel(Level);
    if (!IsSaved) {
        ShowError(Gui, "The prefab %s was not saved: %s", Name.Data, Problem.Text);
        return;
    }
    if (WasOpen)
        SwitchToLevel(Panel->Files, TextOf(Path));
    ChooseStamp(Panel->Tools, Name);
    if (Dropped)
        ShowWarning(Gui, "Saved the prefab %s. Dropped %u link%s to what was not selected.", Name.Data,
                    Dropped, Plural(Dropped));
    else
        ShowSuccess(Gui, "Saved the prefab %s. Click to stamp it.", Name.Data);
}

static void SavePrefabAs(panel *Panel, text Typed) {
    toolbox *Tools = Panel->Tools;
    gui *Gui = Tools->Gui;
    text Name = TidyPrefabName(Gui, Typed);
    const char *Fault = FindFaultInPrefabName(Name);
    const prefab *Old = FindPrefabLike(&Tools->Stamp.Prefabs, Name);
    if (Fault) {
        AskToSavePrefab(Tools, Name, Fault);
    } else if (Old) {
        Ask(Gui, "Replace Prefab", "There is a prefab called %s already.", Old->Name.Data);
        AddAnswer(Gui, "Another Name", ScratchFormat(Gui, "Name Prefab: %s", Name.Data));
        AddAnswer(Gui, "Replace", ScratchFormat(Gui, "Replace Prefab: %s", Old->Name.Data));
        AddAnswer(Gui, "Cancel", "");
    } else {
        SavePrefab(Panel, Name, NULL);
    }
}

// The answer's argument is the old name, "/: " and the new one. No file name has a slash.
static void AskToRenamePrefab(gui *Gui, text Old, text Name, const char *Fault) {
    AskForPrefabName(Gui, "Rename", Name,
                     Fault ? Fault : "The levels that it was stamped in stay as they are.",
                     ScratchFormat(Gui, "Rename Prefab To: %.*s/: ", Spread(Old)));
}

static void RenamePrefabTo(panel *Panel, text Argument) {
    gui *Gui = Panel->Gui;
    stamp *Stamp = &Panel->Tools->Stamp;
    text Old = TakeUntil(&Argument, '/'), Name = TidyPrefabName(Gui, TextFrom(Argument, strlen(": ")));
    const char *From = FindPrefabPath(Panel->Tools, Old), *Fault = FindFaultInPrefabName(Name);
    if (!From || TextsMatch(Old, Name))
        return;
    const prefab *Other = FindPrefabLike(&Stamp->Prefabs, Name);
    const char *To = ScratchFormat(Gui, "%.*s%s%s", Spread(FolderOf(TextOf(From))), Name.Data,
                                   From + WithoutExtension(TextOf(From)).Size);
    b32 IsTaken = Other ? !TextsMatch(Other->Name, Old) || FindPrefab(&Stamp->Prefabs, Name)
                        : Platform()->Files.Stamp(To).Kind != File_Missing;
    if (!Fault && (IsTaken || FindDocument(Panel->Board->Documents, TextOf(To))))
        Fault = ScratchFormat(Gui, "There is a prefab called %s already. Choose another name.", Name.Data);
    if (Fault)
        AskToRenamePrefab(Gui, Old, Name, Fault);
    else if (RenameLevelFile(Panel->Files, From, To) && TextsMatch(BufferText(&Stamp->Chosen), Old))
        SetBuffer(&Stamp->Chosen, Name);
    FollowPrefabFiles(&Stamp->Prefabs);
}

static void OpenLevelToSelect(panel *Panel, const char *Path) {
    if (!Path)
        return;
    SwitchToLevel(Panel->Files, TextOf(Path));
    ChooseTool(Panel->Tools, "Select");
}

static void LeavePrefab(palette_panel *Palette) {
    if (Palette->LevelBefore.Size)
        OpenLevelToSelect(&Palette->Panel, BufferString(&Palette->LevelBefore));
}

static void DeletePrefab(palette_panel *Palette, text Name) {
    panel *Panel = &Palette->Panel;
    const char *Path = FindPrefabPath(Panel->Tools, Name);
    if (!Path)
        return;
    b32 WasOpen = TextsMatch(OpenDocument(Panel->Board)->Path, TextOf(Path));
    if (DeleteLevelAt(Panel->Files, TextOf(Path)) && WasOpen)
        LeavePrefab(Palette);
    FollowPrefabFiles(&Panel->Tools->Stamp.Prefabs);
}

static void DeclarePrefabFileCommands(commands *Commands, palette_panel *Palette) {
    panel *Panel = &Palette->Panel;
    text Argument = Commands->Argument;
    if (IsCommandWithArgument(Commands, "Edit Prefab"))
        OpenLevelToSelect(Panel, FindPrefabPath(Panel->Tools, Argument));
    b32 CanLeave = Palette->LevelBefore.Size && IsPrefabOpen(Panel->Board);
    if (IsCommand(Commands, "Leave Prefab", "File", .Help = "Go back to the level that was open before",
                  .IsUnavailable = !CanLeave, .Symbol = Symbol_Left))
        LeavePrefab(Palette);
    if (IsCommandWithArgument(Commands, "Delete Prefab"))
        DeletePrefab(Palette, Argument);
    if (IsCommandWithArgument(Commands, "Rename Prefab"))
        AskToRenamePrefab(Panel->Gui, Argument, Argument, NULL);
    if (IsCommandWithArgument(Commands, "Rename Prefab To"))
        RenamePrefabTo(Panel, Argument);
}

void DeclarePrefabCommands(commands *Commands, palette_panel *Palette) {
    toolbox *Tools = Palette->Panel.Tools;
    const document *Shown = ShownDocument(Tools->Board);
    text Argument = Commands->Argument;
    if (IsCommand(Commands, "Save As Prefab", "Edit", "ctrl+shift+c", "Save as Prefab…",
                  "Keep the selection in the palette, to stamp it in any level", InPlay_Never,
                  .IsDisabled = !HasSelection(Shown) || IsSelectionOffBoard(Shown), .Symbol = Symbol_Prefab,
                  .StartsSection = true))
        AskToSavePrefab(Tools, Literal(""), NULL);
    if (IsCommandWithArgument(Commands, "Name Prefab"))
        AskToSavePrefab(Tools, Argument, NULL);
    if (IsCommandWithArgument(Commands, "Save Prefab As"))
        SavePrefabAs(&Palette->Panel, Argument);
    if (IsCommandWithArgument(Commands, "Replace Prefab"))
        SavePrefab(&Palette->Panel, Argument, FindPrefabPath(Tools, Argument));
    if (IsCommandWithArgument(Commands, "Choose Prefab"))
        ChooseStamp(Tools, Argument);
    if (IsCommandWithArgument(Commands, "Drop Prefab") && StampAtMouse(&Tools->Stamp, Argument))
        ChooseTool(Tools, "Select");
    DeclarePrefabFileCommands(Commands, Palette);
}
