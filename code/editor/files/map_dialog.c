#include "editor/files/maps.h"
#include "import/fitting/fitting.h"

#define MAP_DIALOG_WIDTH 560
#define MAP_LEVEL_LINES 5
#define MAP_CONTENT_LINES 8
#define MOST_LISTED_LEVELS 1000
#define MOST_NAMES_IN_LINE 12

static void OpenMapDialog(files *Files, text Destination) {
    gui *Gui = Files->Gui;
    OpenDialog(Gui, Dialog_MapImport, "Import", Destination);
    AddAnswer(Gui, "Import", "Import Map To: ");
    if (Files->Maps.Waiting.Size)
        AddAnswer(Gui, "Skip", "Skip Map");
    AddAnswer(Gui, "Cancel", "");
}

static void OfferMap(files *Files, text Path) {
    map_exchange *Maps = &Files->Maps;
    SetBuffer(&Maps->Source, Path);
    SetBuffer(&Files->Chooser.MapFolder, FolderOf(Path));
    Maps->ChosenLevel = 0;
    if (!ReadMapOffer(Files, 0))
        return;
    if (Maps->Offer->Import.Levels.Count)
        OpenMapDialog(Files, SuggestMapDestination(Files));
    else
        ImportTilesets(Files);
}

// A file waits while a question is open: about another file of the same drop, or about a crashed editor's
// work.
static void ReceiveMap(files *Files, text Named) {
    gui *Gui = Files->Gui;
    map_exchange *Maps = &Files->Maps;
    text Path = TextOf(ResolvePath(Files->Documents, Named, &Gui->Scratch));
    if (Gui->Dialog.Kind == Dialog_None) {
        Maps->ContinuesReport = false;
        OfferMap(Files, Path);
        return;
    }
    AppendFormat(&Maps->Waiting, "%s%c", Path.Data, 0);
    if (Gui->Dialog.Kind == Dialog_MapImport)
        OpenMapDialog(Files, PushText(&Gui->Scratch, BufferText(&Gui->Dialog.Field)));
}

static void OfferWaitingMap(files *Files) {
    map_exchange *Maps = &Files->Maps;
    text Rest = PushText(&Files->Gui->Scratch, BufferText(&Maps->Waiting)), Path = TakeUntil(&Rest, 0);
    SetBuffer(&Maps->Waiting, Rest);
    Maps->ContinuesReport = true;
    OfferMap(Files, Path);
}

// If the dialog has gone and its file is still there, it was cancelled, and so are the files that wait.
static void FollowClosedDialog(files *Files) {
    map_exchange *Maps = &Files->Maps;
    if (Maps->Source.Size)
        Maps->Source.Size = Maps->Waiting.Size = 0;
    ForgetMapOffer(Maps);
    if (Maps->Waiting.Size)
        QueueCommand(&Files->Gui->UI, "Offer Waiting Map");
}

// After a reload the file is read again, for the game as it is now. The file may have changed too.
static b32 RequireMapOffer(files *Files) {
    map_exchange *Maps = &Files->Maps;
    if (!Maps->Offer && !ReadMapOffer(Files, 0))
        return false;
    if (Maps->ChosenLevel > Maps->Offer->Import.Levels.Count)
        Maps->ChosenLevel = 0;
    if (!Maps->Offer->Import.Levels.Count)
        CloseDialog(Files->Gui);
    return Maps->Offer->Import.Levels.Count > 0;
}

static void CountMapClasses(map_offer *Offer, u32 ChosenLevel) {
    const import_job *Import = &Offer->Import;
    key_map ByName = {0};
    Offer->Classes.Count = 0;
    Offer->CountedLevel = ChosenLevel + 1;
    for (u32 Index = 0; Index < Import->Levels.Count; Index++) {
        if (ChosenLevel && ChosenLevel != Index + 1)
            continue;
        ForEach(const import_object, Object, &Import->Levels.Items[Index].Objects) {
            u64 Key = HashText(0, TextOf(Object->Class));
            if (AddMapped(&ByName, Key, Offer->Classes.Count + 1))
                PushItem(&Offer->Classes,
                         (map_class){Object->Class, 0, KnowsImportedClass(Import->Schema, Object->Class)});
            Offer->Classes.Items[GetMapped(&ByName, Key) - 1].Count++;
        }
    }
    FreeMap(&ByName);
}

static void PushCaptionedRow(ui *UI, const char *Caption) {
    PushRow(UI);
    AddStyledElement(
        UI, UI_Label,
        (ui_settings){.Name = PushFormat(&UI->Strings, "%s:", Caption), .Width = Measure_LabelColumn},
        (ui_look){.Style = Style_Quiet, .Shown = Caption});
}

// Adds to the list in the gui's Text, and counts.
static void AppendListedName(gui *Gui, u32 *Count, const char *Name) {
    if (++*Count > MOST_NAMES_IN_LINE)
        return;
    AppendText(&Gui->Text, TextOf(*Count > 1 ? ", " : ""));
    AppendPrintable(&Gui->Text, TextOf(Name));
}

static void DeclareNameList(gui *Gui, const char *Caption, u32 Count) {
    if (Count > MOST_NAMES_IN_LINE)
        AppendFormat(&Gui->Text, " and %u more", Count - MOST_NAMES_IN_LINE);
    if (Count)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "%s: %s", Caption, BufferString(&Gui->Text)), Style_Normal);
    Gui->Text.Size = 0;
}

static u32 DeclareMapClasses(gui *Gui, const map_offer *Offer, b32 AreKnown) {
    u32 Count = 0;
    ForEach(const map_class, Class, &Offer->Classes)
        if (!Class->IsKnown == !AreKnown)
            AppendListedName(Gui, &Count, ScratchFormat(Gui, "%s (%u)", Class->Name, Class->Count));
    DeclareNameList(Gui, AreKnown ? "Types that the game knows" : "Types that the game lacks", Count);
    return Count;
}

static void DeclareMapContent(gui *Gui, map_offer *Offer, u32 ChosenLevel) {
    const import_job *Import = &Offer->Import;
    if (Offer->CountedLevel != ChosenLevel + 1)
        CountMapClasses(Offer, ChosenLevel);
    u32 Count = 0;
    Gui->Text.Size = 0;
    if (ChosenLevel) {
        ForEach(const u32, Index, &Import->Levels.Items[ChosenLevel - 1].Tilesets)
            AppendListedName(Gui, &Count, Import->Tilesets.Items[*Index].Name);
    } else {
        ForEach(const import_tileset, Tileset, &Import->Tilesets)
            if (Tileset->Data) // A reader leaves out one that it has no use for.
                AppendListedName(Gui, &Count, Tileset->Name);
    }
    DeclareNameList(Gui, Count == 1 ? "Tileset" : "Tilesets", Count);
    DeclareMapClasses(Gui, Offer, true);
    if (DeclareMapClasses(Gui, Offer, false))
        AddLabel(&Gui->UI, "They are kept with their fields, and work once the game has them.", Style_Quiet);
}

static const char *DescribeMapLevel(gui *Gui, const import_level *Level) {
    pixels Size = FrameOf(Level->Data)->Size;
    const char *Objects =
        ScratchFormat(Gui, "%u object%s", Level->Objects.Count, Plural(Level->Objects.Count));
    return Size.X && Size.Y ? ScratchFormat(Gui, "%d × %d pixels, %s", Size.X, Size.Y, Objects) : Objects;
}

static void DeclareMapLevels(gui *Gui, const import_job *Import, u32 ChosenLevel) {
    u32 Count = Import->Levels.Count;
    if (Count == 1 || Import->WantedLevel) {
        const import_level *Only = &Import->Levels.Items[Maximum(Import->WantedLevel, 1) - 1];
        AddLabel(&Gui->UI,
                 ScratchFormat(Gui, "One level from %s: %s", Import->Editor, DescribeMapLevel(Gui, Only)),
                 Style_Normal);
        return;
    }
    PushList(&Gui->UI, 1, MAP_LEVEL_LINES);
    AddButton(&Gui->UI, "All Levels", "Choose Map Level: 0",
              (ui_look){.Style = Style_Item,
                        .Symbol = Symbol_World,
                        .Shown = ScratchFormat(Gui, "All %u levels", Count),
                        .Aside = "in a folder, with their world",
                        .IsSelected = !ChosenLevel});
    for (u32 Number = 1; Number <= Minimum(Count, MOST_LISTED_LEVELS); Number++) {
        const import_level *Level = &Import->Levels.Items[Number - 1];
        AddButtonWithID(&Gui->UI, Level->Name, Number, ScratchFormat(Gui, "Choose Map Level: %u", Number),
                        (ui_look){.Style = Style_Item,
                                  .Symbol = Symbol_Blank,
                                  .Aside = DescribeMapLevel(Gui, Level),
                                  .IsSelected = ChosenLevel == Number});
    }
    PopUIElement(&Gui->UI);
}

static void DeclareMapDestination(files *Files) {
    gui *Gui = Files->Gui;
    b32 IsOne = TakesOneLevel(&Files->Maps);
    PushCaptionedRow(&Gui->UI, IsOne ? "File name" : "Folder");
    AddLiveTextBox(Gui, "Destination", &Gui->Dialog.Field, &Gui->Dialog.WantsFocus);
    PopUIElement(&Gui->UI);
    map_destination Destination = FindMapDestination(Files, BufferText(&Gui->Dialog.Field));
    if (Destination.Fault)
        AddLabel(&Gui->UI, Destination.Fault, Style_Bad);
    else if (Destination.IsTaken)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "%s already exists.", Destination.Path), Style_Bad);
    else
        AddLabel(&Gui->UI, ScratchFormat(Gui, "In %s", Destination.Folder), Style_Quiet);
}

void DeclareMapDialog(files *Files) {
    gui *Gui = Files->Gui;
    map_exchange *Maps = &Files->Maps;
    if (Gui->Dialog.Kind == Dialog_None && !Gui->UI.Commands.Size)
        FollowClosedDialog(Files);
    if (Gui->Dialog.Kind != Dialog_MapImport || !RequireMapOffer(Files))
        return;
    PushCaptionedDialog(Gui, Dialog_MapImport, MAP_DIALOG_WIDTH,
                        ScratchFormat(Gui, "Import %s", FileNameOf(TextOf(Maps->Offer->Import.Path)).Data));
    DeclareMapLevels(Gui, &Maps->Offer->Import, Maps->ChosenLevel);
    PushFillingList(&Gui->UI, 2, MAP_CONTENT_LINES);
    DeclareMapContent(Gui, Maps->Offer, Maps->ChosenLevel);
    PopUIElement(&Gui->UI);
    DeclareMapDestination(Files);
    const document *Open = Files->Documents->Open;
    if (IsUnsaved(Open))
        AddLabel(&Gui->UI,
                 ScratchFormat(Gui, "The unsaved edits of %s will wait in the Level panel.", Open->Name.Data),
                 Style_Quiet);
    u32 Count = 0;
    for (text Paths = BufferText(&Maps->Waiting); Paths.Size; Count++)
        TakeUntil(&Paths, 0);
    if (Count)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "%u more file%s will follow.", Count, Plural(Count)),
                 Style_Quiet);
    PopDialog(Gui);
}

static void ChooseMapLevel(files *Files, text Number) {
    s32 Level = 0;
    if (!ParseIntegerBetween(Number, 0, (s32)Files->Maps.Offer->Import.Levels.Count, &Level))
        return;
    if (!Files->Maps.Offer->Import.WantedLevel)
        Files->Maps.ChosenLevel = (u32)Level;
    OpenMapDialog(Files, SuggestMapDestination(Files));
}

static void ImportMapTo(files *Files, text Typed, b32 MayReplace) {
    gui *Gui = Files->Gui;
    map_destination Destination = FindMapDestination(Files, Typed);
    if (Destination.Fault) {
        OpenMapDialog(Files, Typed);
    } else if (Destination.IsTaken && !MayReplace) {
        Ask(Gui, "File Exists", "%s already exists. Importing would overwrite it.",
            FileNameOf(TextOf(Destination.Path)).Data);
        AddAnswer(Gui, "Choose Another Name",
                  ScratchFormat(Gui, "Choose Map Level: %u", Files->Maps.ChosenLevel));
        AddAnswer(Gui, "Overwrite", ScratchFormat(Gui, "Import Map Over: %s", Destination.Path));
        AddAnswer(Gui, "Cancel", "");
    } else {
        ImportLevels(Files, Destination);
    }
}

// As after a level's first save, the folder's world gets a row for it.
// The report tells of its unknown data, so the message from opening it goes.
static void FinishImport(files *Files, text Path) {
    if (Files->Gui->Toasts.Kind != Toast_Error)
        Files->Gui->Toasts.Until = 0;
    const document *Document = FindDocument(Files->Documents, Path);
    if (Document)
        NoteLevelSaved(Files->Documents, Document, Path, 0);
}

void DeclareMapImportAnswers(commands *Commands, files *Files) {
    map_exchange *Maps = &Files->Maps;
    b32 HasNone = !Maps->Source.Size;
    if (IsCommandWithArgument(Commands, IMPORT_MAP_COMMAND))
        ReceiveMap(Files, Commands->Argument);
    if (IsCommand(Commands, "Offer Waiting Map", .IsDisabled = !Maps->Waiting.Size))
        OfferWaitingMap(Files);
    if (IsCommand(Commands, "Skip Map"))
        Maps->Source.Size = 0;
    if (IsCommandWithArgument(Commands, "Choose Map Level", .IsDisabled = HasNone) && RequireMapOffer(Files))
        ChooseMapLevel(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Import Map To", .IsDisabled = HasNone) && RequireMapOffer(Files))
        ImportMapTo(Files, Commands->Argument, false);
    if (IsCommandWithArgument(Commands, "Import Map Over", .IsDisabled = HasNone) && RequireMapOffer(Files))
        ImportMapTo(Files, Commands->Argument, true);
    if (IsCommandWithArgument(Commands, "Finish Import"))
        FinishImport(Files, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Announce Import"))
        ShowSuccess(Files->Gui, "%s", Commands->Argument.Data);
}
