// Reads another editor's file, decides where its levels go, writes them, and reports what was not kept.
#include "editor/files/data_files.h"
#include "editor/files/maps.h"
#include "format/io/listing.h"
#include "import/reading.h"
#include "import/writing.h"

void ForgetMapOffer(map_exchange *Maps) {
    if (!Maps->Offer)
        return;
    FreeImport(&Maps->Offer->Import);
    FreeItems(&Maps->Offer->Classes);
    Release(Maps->Offer);
    Maps->Offer = NULL;
}

void SyncMapExchange(snapshot *Snapshot, map_exchange *Maps) {
    SyncText(Snapshot, Maps->Source);
    SyncValue(Snapshot, Maps->ChosenLevel);
    SyncText(Snapshot, Maps->Waiting);
    SyncText(Snapshot, Maps->Report);
    SyncValue(Snapshot, Maps->ShowsReport);
    SyncValue(Snapshot, Maps->ContinuesReport);
    SyncText(Snapshot, Maps->Exported);
    SyncText(Snapshot, Maps->ExportedLevel);
    SyncValue(Snapshot, Maps->ExportedStamp);
}

void FreeMapExchange(map_exchange *Maps) {
    ForgetMapOffer(Maps);
    FreeBuffers(&Maps->Source, &Maps->Waiting, &Maps->Report, &Maps->Exported, &Maps->ExportedLevel);
}

void AppendToReport(files *Files, toast_kind Kind, const char *Line) {
    AppendLine(&Files->Maps.Report, "%d%s", (int)Kind, Line);
}

static void EndMapImport(map_exchange *Maps) {
    ForgetMapOffer(Maps);
    Maps->Source.Size = 0;
}

// The dialog names the source, so places need not repeat its folder.
static const char *ShortenPlace(const import_job *Import, const char *Place) {
    text Folder = FolderOf(TextOf(Import->Path));
    return Place + (StartsWith(TextOf(Place), Folder) ? Folder.Size : 0);
}

static void ShowImportError(files *Files, const import_job *Import) {
    gui *Gui = Files->Gui;
    const import_message *Error = &Import->Report.Error;
    PrintErrorLine("%s: %s", Error->Place, Error->Text);
    Ask(Gui, "Could Not Import", "%s: %s\nNothing was changed.", ShortenPlace(Import, Error->Place),
        Error->Text);
    AddAnswer(Gui, "OK", "");
    AddAnswer(Gui, "Copy Message", ScratchFormat(Gui, "Copy Text: %s: %s\n", Error->Place, Error->Text));
    EndMapImport(&Files->Maps);
}

map_offer *ReadMapOffer(files *Files, u32 WantedLevel) {
    map_exchange *Maps = &Files->Maps;
    ForgetMapOffer(Maps);
    Maps->Offer = Allocate(map_offer, 1);
    import_job *Import = &Maps->Offer->Import;
    Import->Schema = Files->Documents->Schema;
    Import->Path = PushText(&Import->Arena, BufferText(&Maps->Source)).Data;
    Import->WantedLevel = WantedLevel;
    if (!ReadImport(Import))
        ShowImportError(Files, Import);
    else if (Import->WantedLevel) // The file of one LDtk level also gives that level of its project.
        Maps->ChosenLevel = Import->WantedLevel;
    return Maps->Offer;
}

b32 TakesOneLevel(const map_exchange *Maps) {
    return Maps->ChosenLevel || Maps->Offer->Import.Levels.Count == 1;
}

// One level goes beside the open one, unless that is a prefab or an installed file. The folders of whole
// projects go side by side, and not one inside the other.
static const char *FindHomeForLevels(files *Files) {
    arena *Scratch = &Files->Gui->Scratch;
    const document_list *Documents = Files->Documents;
    const char *First = Documents->Schema->Game.FirstLevel ? Documents->Schema->Game.FirstLevel : "";
    text Usual = FolderOf(TextOf(EditableDataPath(Documents, First, Scratch)));
    text Folder = FolderOfDocument(Documents->Open), Own = TextOf(EditableDataPath(Documents, "", Scratch));
    text Data = Platform()->Files.AbsolutePath(Platform()->Files.KnownFolder(Folder_Data));
    text Installed = TextOf(PushFormat(Scratch, "%.*s/", Spread(WithoutFinalSeparators(Data))));
    b32 IsUsual = (StartsWith(Folder, Installed) && !TextsMatch(Installed, Own)) ||
                  IsPrefabPath(Documents->Schema, Documents->Open->Path) ||
                  (!TakesOneLevel(&Files->Maps) && StartsWith(Folder, Usual));
    return PushText(Scratch, IsUsual ? Usual : Folder).Data;
}

static const char *StemOfChoice(files *Files) {
    const map_exchange *Maps = &Files->Maps;
    const import_job *Import = &Maps->Offer->Import;
    text Name = Maps->ChosenLevel ? TextOf(Import->Levels.Items[Maps->ChosenLevel - 1].Name)
                                  : WithoutExtension(FileNameOf(BufferText(&Maps->Source)));
    return MakePortableName(Files->Gui, Name);
}

text SuggestMapDestination(files *Files) {
    gui *Gui = Files->Gui;
    const char *Stem = ScratchFormat(Gui, "%s%s", FindHomeForLevels(Files), StemOfChoice(Files));
    const char *Extension = TakesOneLevel(&Files->Maps) ? DefaultFormat()->Extensions[0] : "";
    const char *Path = ScratchFormat(Gui, "%s%s", Stem, Extension);
    for (u32 Number = 2;
         Platform()->Files.Stamp(Path).Kind != File_Missing || FindDocument(Files->Documents, TextOf(Path));
         Number++)
        Path = ScratchFormat(Gui, "%s-%u%s", Stem, Number, Extension); // Many levels' names end in a digit.
    return FileNameOf(TextOf(Path));
}

// The innermost folder of a path that exists must really be a folder, and not a folder level.
static const char *FindFaultOfFolder(files *Files, const char *Folder) {
    text Existing = WithoutFinalSeparators(TextOf(Folder));
    const char *Path = PushText(&Files->Gui->Scratch, Existing).Data;
    while (Platform()->Files.Stamp(Path).Kind == File_Missing && FileNameOf(Existing).Size) {
        Existing = WithoutFinalSeparators(FolderOf(Existing));
        Path = PushText(&Files->Gui->Scratch, Existing).Data;
    }
    return IsPlainFolder(Path) ? NULL : ScratchFormat(Files->Gui, "%s is not a folder.", Path);
}

static void NameMapDestination(files *Files, map_destination *Destination, text Name) {
    gui *Gui = Files->Gui;
    text Extension = TextOf(DefaultFormat()->Extensions[0]);
    Name = EndsWithAnyCase(Name, Extension) ? TextBefore(Name, Name.Size - Extension.Size) : Name;
    Destination->Name = Name.Size ? MakePortableName(Gui, Name) : StemOfChoice(Files);
    Destination->Path = ScratchFormat(Gui, "%s%s%s", Destination->Folder, Destination->Name, Extension.Data);
    file_kind Kind = Platform()->Files.Stamp(Destination->Path).Kind;
    const document *Other = FindDocument(Files->Documents, TextOf(Destination->Path));
    Destination->IsTaken = Kind == File_Regular;
    if (Other && IsUnsaved(Other))
        Destination->Fault =
            ScratchFormat(Gui, "%s has unsaved edits. Choose another name.", Other->Name.Data);
    else if (Kind != File_Missing && Kind != File_Regular)
        Destination->Fault = ScratchFormat(Gui, "%s is not a level's file.", Destination->Path);
}

map_destination FindMapDestination(files *Files, text Typed) {
    gui *Gui = Files->Gui;
    Typed = TrimSpace(Typed);
    b32 IsOne = TakesOneLevel(&Files->Maps);
    text Folder = IsOne ? FolderOf(Typed) : Typed;
    const char *Joined =
        ScratchFormat(Gui, "%s%.*s", IsAbsolutePath(Typed) ? "" : FindHomeForLevels(Files), Spread(Folder));
    if (IsPlainFolder(Joined))
        Joined = ScratchFormat(Gui, "%s/.", Joined); // That resolves a ".." at its end too.
    text Absolute = WithoutFinalSeparators(Platform()->Files.AbsolutePath(Joined));
    map_destination Destination = {0};
    Destination.Path = Destination.Folder =
        ScratchFormat(Gui, "%.*s%s", Spread(Absolute), FileNameOf(Absolute).Size ? "/" : "");
    Destination.Fault = FindFaultOfFolder(Files, Destination.Folder);
    const document *World =
        FindDocument(Files->Documents, TextOf(ScratchFormat(Gui, "%s" WORLD_FILE, Destination.Folder)));
    if (IsOne)
        NameMapDestination(Files, &Destination, FileNameOf(Typed));
    else if (World && IsUnsaved(World))
        Destination.Fault = "The world of that folder has unsaved edits. Save them first, or choose another.";
    return Destination;
}

// The sentence comes first, as a place in JSON is long. The summary has named the source already.
static void ReportImportWarning(files *Files, const import_job *Import, const import_message *Warning) {
    gui *Gui = Files->Gui;
    const char *Place = ShortenPlace(Import, Warning->Place);
    text Source = FileNameOf(TextOf(Import->Path));
    const char *Where = ScratchFormat(Gui, "in %s", Place);
    if (StartsWith(TextOf(Place), TextOf(ScratchFormat(Gui, "%.*s:", Spread(Source))))) {
        Place += Source.Size + 1;
        Where = ScratchFormat(Gui, StartsWith(TextOf(Place), Literal(" ")) ? "at%s" : "at line %s", Place);
    }
    if (Warning->Count > 1)
        Where = ScratchFormat(Gui, "%u times, first %s", Warning->Count, Where);
    if (Warning->Count == 1 && TextsMatch(TextOf(Place), Source))
        AddReportLine(Files, Toast_Warning, "%s", Warning->Text);
    else
        AddReportLine(Files, Toast_Warning, "%s (%s)", Warning->Text, Where);
}

// Without a warning or a Copy of a replaced level, a message is enough.
static void ReportImport(files *Files, const char *Summary, const char *Copy) {
    map_exchange *Maps = &Files->Maps;
    const import_job *Import = &Maps->Offer->Import;
    const import_report *Report = &Import->Report;
    if (!Maps->ContinuesReport) {
        Maps->Report.Size = 0;
        Maps->ShowsReport = false;
    }
    AddReportLine(Files, Toast_Success, "%s", Summary);
    if (Copy)
        AddReportLine(Files, Toast_Notice, REPLACED_NOTICE, Copy);
    ForEach(const import_message, Warning, &Report->Warnings)
        ReportImportWarning(Files, Import, Warning);
    if (Report->UnlistedCount)
        AddReportLine(Files, Toast_Warning, "and %u more", Report->UnlistedCount);
    if (Report->Warnings.Count || Copy)
        QueueCommand(&Files->Gui->UI, "Show Report");
    else
        QueueCommand(&Files->Gui->UI, ScratchFormat(Files->Gui, "Announce Import: %s", Summary));
    EndMapImport(Maps);
}

static import_target TargetInOwnData(files *Files, const char *LevelFolder) {
    return (import_target){LevelFolder, EditableDataPath(Files->Documents, "", &Files->Gui->Scratch),
                           .CopiesImages = true};
}

void ImportTilesets(files *Files) {
    gui *Gui = Files->Gui;
    import_job *Import = &Files->Maps.Offer->Import;
    import_target Target = TargetInOwnData(Files, FindHomeForLevels(Files));
    written_import Written = {0};
    if (!WriteImport(Import, &Target, &Written)) {
        ShowImportError(Files, Import);
    } else {
        const char *Name = "no tileset";
        ForEach(const text, Path, &Written.Tilesets) {
            if (!Path->Data)
                continue;
            QueueCommand(&Gui->UI, ScratchFormat(Gui, "Use File: %s", Path->Data));
            Name = ScratchFormat(Gui, TILESET_FOLDER "%s", FileNameOf(*Path).Data);
        }
        ReportImport(Files,
                     ScratchFormat(Gui, "Imported %s as %s.", FileNameOf(TextOf(Import->Path)).Data, Name),
                     NULL);
    }
    FreeWrittenImport(&Written);
}

// The writer takes only free names, so the old level makes way. It comes back if the import fails.
static b32 WriteOverLevel(files *Files, const char *Path, const import_target *Target,
                          written_import *Written, const char **Copy) {
    import_job *Import = &Files->Maps.Offer->Import;
    buffer Old = {0};
    problem Problem;
    if (ReadWholeFile(Path, &Old, &Problem))
        *Copy = KeepCopy(REPLACED_FOLDER, FileNameOf(TextOf(Path)), BufferText(&Old), &Files->Gui->Scratch,
                         &Problem);
    b32 Ok = *Copy || FailImport(&Import->Report, Path, "no copy of it can be kept: %s", Problem.Text);
    if (Ok) {
        Platform()->Files.Remove(Path);
        Ok = WriteImport(Import, Target, Written);
        if (!Ok && !Platform()->Files.Save(Path, BufferText(&Old), &Problem))
            ShowError(Files->Gui, "%s: %s. It is kept as %s", Path, Problem.Text, *Copy);
    }
    FreeBuffer(&Old);
    return Ok;
}

// The editor may still have a document of a level that was replaced or removed.
static void OpenImportedLevel(files *Files, const char *Path) {
    gui *Gui = Files->Gui;
    document_list *Documents = Files->Documents;
    document *Stale = FindDocument(Documents, TextOf(Path));
    if (Stale && !IsUnsaved(Stale)) {
        if (Stale == Documents->Open)
            OpenUntitledLevel(Documents, PushText(&Gui->Scratch, FolderOfDocument(Stale)));
        CloseDocument(Documents, Stale);
    }
    ReloadChangedTilesets(Documents->Schema);
    ReloadWorld(FindWorld(Documents->Schema, FolderOf(TextOf(Path))));
    QueueCommand(&Gui->UI, ScratchFormat(Gui, "Switch To Level: %s", Path));
    QueueCommand(&Gui->UI, ScratchFormat(Gui, "Finish Import: %s", Path));
}

static const char *SummariseImport(files *Files, const written_import *Written, const char *First,
                                   const map_destination *Destination) {
    const char *Source = FileNameOf(TextOf(Files->Maps.Offer->Import.Path)).Data;
    if (Destination->Name)
        return ScratchFormat(Files->Gui, "Imported %s as %s.", Source, FileNameOf(TextOf(First)).Data);
    text Folder = FileNameOf(WithoutFinalSeparators(TextOf(Destination->Folder)));
    return ScratchFormat(Files->Gui, "Imported the %u levels of %s into %.*s/.", Written->Levels.Count,
                         Source, Spread(Folder));
}

void ImportLevels(files *Files, map_destination Destination) {
    map_exchange *Maps = &Files->Maps;
    // Reading the one level alone leaves out the others' tilesets and warnings.
    if (Maps->ChosenLevel != Maps->Offer->Import.WantedLevel && !ReadMapOffer(Files, Maps->ChosenLevel))
        return;
    import_job *Import = &Maps->Offer->Import;
    import_target Target = TargetInOwnData(Files, Destination.Folder);
    Target.LevelName = Destination.Name;
    Target.MakesWorld = !Destination.Name;
    written_import Written = {0};
    const char *Copy = NULL;
    if (Destination.IsTaken ? WriteOverLevel(Files, Destination.Path, &Target, &Written, &Copy)
                            : WriteImport(Import, &Target, &Written)) {
        const char *First = Written.Levels.Items[Maps->ChosenLevel ? Maps->ChosenLevel - 1 : 0].Path;
        const char *Summary = SummariseImport(Files, &Written, First, &Destination);
        OpenImportedLevel(Files, First);
        ReportImport(Files, Summary, Copy);
    } else {
        ShowImportError(Files, Import);
    }
    FreeWrittenImport(&Written);
}
