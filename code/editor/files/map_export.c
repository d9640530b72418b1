// File › Export to Tiled. It writes the open level as it is in memory, and leaves the document as it is.
#include "editor/files/maps.h"
#include "format/io/saving.h"

#define MAP_EXTENSION ".tmx"
#define EXPORT_FOLDER "exports/"

// All of the data folder is shipped, so the maps of data/levels go to exports/levels, beside it. An installed
// editor's data is the user's copy, which is not shipped.
static text FolderForExport(files *Files) {
    arena *Scratch = &Files->Gui->Scratch;
    text Folder = FolderOfDocument(Files->Documents->Open);
    text Data =
        WithoutFinalSeparators(Platform()->Files.AbsolutePath(Platform()->Files.KnownFolder(Folder_Data)));
    if (!StartsWith(Folder, TextOf(PushFormat(Scratch, "%.*s/", Spread(Data)))))
        return Folder;
    return TextOf(PushFormat(Scratch, "%.*s" EXPORT_FOLDER "%.*s", Spread(FolderOf(Data)),
                             Spread(TextFrom(Folder, Data.Size + 1))));
}

static void PromptForExport(files *Files, text Name, const char *Fault) {
    gui *Gui = Files->Gui;
    text Folder = FolderForExport(Files);
    OpenDialog(Gui, Dialog_Prompt, "Export to Tiled", Name);
    if (Fault)
        AppendFormat(&Gui->Dialog.Message, "%s\n", Fault);
    AppendFormat(&Gui->Dialog.Message, "In %.*s", Spread(Folder));
    AddAnswer(Gui, "Export", "Export Map As: ");
    AddAnswer(Gui, "Cancel", "");
}

// A level that has just been exported goes to the same file again.
void AskToExportMap(files *Files) {
    const document *Open = Files->Documents->Open;
    text Folder = FolderForExport(Files), Path = BufferText(&Files->Maps.Exported);
    if (!TextsMatch(Open->Path, BufferText(&Files->Maps.ExportedLevel)))
        Path = TextOf(ScratchFormat(Files->Gui, "%.*s" MAP_EXTENSION,
                                    Spread(FileNameOf(StemOf(Open, &Files->Gui->Scratch)))));
    PromptForExport(Files, StartsWith(Path, Folder) ? TextFrom(Path, Folder.Size) : Path, NULL);
}

static void ReportExport(files *Files, const char *Path, const char *Copy, const diagnostics *Losses) {
    gui *Gui = Files->Gui;
    map_exchange *Maps = &Files->Maps;
    const char *Summary = ScratchFormat(Gui, "Exported %s as %s.", Files->Documents->Open->Name.Data,
                                        FileNameOf(TextOf(Path)).Data);
    Maps->Report.Size = 0;
    Maps->ShowsReport = false;
    AddReportLine(Files, Toast_Success, "%s", Summary);
    if (Copy)
        AddReportLine(Files, Toast_Notice, REPLACED_NOTICE, Copy);
    ForEach(const diagnostic, Loss, &Losses->List)
        AddReportLine(Files, Toast_Warning, "%s", Loss->Message);
    u32 Count = Losses->Counts[Severity_Warning] + Losses->Counts[Severity_Finding];
    if (Count > Losses->List.Count)
        AddReportLine(Files, Toast_Warning, "and %u more", Count - Losses->List.Count);
    if (Count || Copy)
        QueueCommand(&Gui->UI, "Show Report");
    else
        ShowSuccess(Gui, "%s", Summary);
}

static b32 IsOwnExport(const files *Files, const char *Path) {
    const map_exchange *Maps = &Files->Maps;
    return TextsMatch(TextOf(Path), BufferText(&Maps->Exported)) &&
           TextsMatch(Files->Documents->Open->Path, BufferText(&Maps->ExportedLevel)) &&
           StampsMatch(Maps->ExportedStamp, Platform()->Files.Stamp(Path));
}

static void WriteExport(files *Files, const char *Path) {
    gui *Gui = Files->Gui;
    const document *Open = Files->Documents->Open;
    diagnostics Diagnostics = {0};
    buffer Old = {0};
    problem Problem;
    const char *Copy = NULL;
    if (IsRegularFile(Path) && !IsOwnExport(Files, Path) &&
        !(ReadWholeFile(Path, &Old, &Problem) &&
          (Copy = KeepCopy(REPLACED_FOLDER, FileNameOf(TextOf(Path)), BufferText(&Old), &Gui->Scratch,
                           &Problem))))
        Report(&Diagnostics, Severity_Error, InFile, "no copy of it can be kept: %s", Problem.Text);
    if (!HasErrors(&Diagnostics) &&
        SaveLevelAt(Open->Level, (level_address){Path, 0}, TmxFormat(), Enums_AsNames, &Diagnostics)) {
        SetBuffer(&Files->Maps.Exported, TextOf(Path));
        SetBuffer(&Files->Maps.ExportedLevel, Open->Path);
        Files->Maps.ExportedStamp = Platform()->Files.Stamp(Path);
        ReportExport(Files, Path, Copy, &Diagnostics);
    } else {
        ShowDiagnostics(Gui, "Not Exported", &Diagnostics, TextOf(Path));
    }
    FreeBuffer(&Old);
    FreeDiagnostics(&Diagnostics);
}

static void ExportMapAs(files *Files, text Typed) {
    gui *Gui = Files->Gui;
    text Name = TrimSpace(Typed);
    if (!FileNameOf(Name).Size) {
        PromptForExport(Files, Typed, "The map needs a file name.");
        return;
    }
    if (!EndsWithAnyCase(Name, Literal(MAP_EXTENSION)))
        Name = TextOf(ScratchFormat(Gui, "%.*s" MAP_EXTENSION, Spread(Name)));
    const char *Usual = PushText(&Gui->Scratch, FolderForExport(Files)).Data;
    if (!IsAbsolutePath(Name)) {
        Platform()->Files.MakeFolders(Usual, &(problem){0}); // A failure is reported below.
        Name = TextOf(ScratchFormat(Gui, "%s%.*s", Usual, Spread(Name)));
    }
    const char *Path = ResolvePath(Files->Documents, Name, &Gui->Scratch);
    const char *Folder = PushText(&Gui->Scratch, FolderOf(TextOf(Path))).Data;
    const char *Write = ScratchFormat(Gui, "Write Export: %s", Path);
    if (Platform()->Files.Stamp(Folder).Kind != File_Folder) {
        PromptForExport(Files, Typed, ScratchFormat(Gui, "%s is not a folder.", Folder));
    } else if (Platform()->Files.Stamp(Path).Kind == File_Missing || IsOwnExport(Files, Path)) {
        QueueCommand(&Gui->UI, Write);
    } else {
        Ask(Gui, "File Exists", "%s already exists. Exporting would overwrite it.",
            FileNameOf(TextOf(Path)).Data);
        AddAnswer(Gui, "Cancel", "");
        AddAnswer(Gui, "Overwrite", Write);
    }
}

void DeclareMapExportAnswers(commands *Commands, files *Files) {
    if (IsCommandWithArgument(Commands, "Export Map As"))
        ExportMapAs(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Write Export"))
        WriteExport(Files, Commands->Argument.Data);
}
