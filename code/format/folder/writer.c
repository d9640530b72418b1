// Saves a folder level. It compares each file with what that should now hold, and changes those that differ.

#include "format/encoding.h"
#include "format/folder/files.h"
#include "format/text/header.h"
#include "format/text/text.h"

typedef struct {
    level_folder Folder;
    level *Unfolded; // See UnfoldLackedTables. Null unless there are such tables.
    folder_printer Printer;
    folder_transaction Transaction;
    buffer New;       // What one file should hold. What it holds now is in Folder.Bytes.
    buffer Reprinted; // Folder.Bytes, after parsing and printing.
} folder_writer;

// Line ends, spelling, and lines for members that the game has gained are no reason to write a file.
static b32 MeansTheSame(folder_writer *Writer, folder_file File, const level *Old) {
    text Reprinted = {0};
    if (File == NOTES_FILE || File == MARKER_FILE) {
        diagnostics Ignored = {0};
        DecodeText(BufferText(&Writer->Folder.Bytes), &Writer->Reprinted, &Reprinted, &Ignored);
        FreeDiagnostics(&Ignored);
    } else {
        folder_printer Printer = BeginPrinting(Old);
        PrintFolderFile(&Printer, File, &Writer->Reprinted);
        Reprinted = BufferText(&Writer->Reprinted);
        if (Printer.LooseNoteCount) // Those notes move to level.notes, so this file must change.
            Reprinted.Size = 0;
        EndPrinting(&Printer);
    }
    return File == MARKER_FILE ? VersionOfMarker(Reprinted) == VersionOfMarker(BufferText(&Writer->New))
                               : TextsMatch(Reprinted, BufferText(&Writer->New));
}

static void ReportUntouchedFile(folder_writer *Writer, folder_file File, diagnostics *Damage) {
    if (!HasErrors(Damage))
        Report(Damage, Severity_Error, InFile, "it could not be read when the level was opened");
    b32 IsInTheWay = HasContentFor(&Writer->Printer, File);
    const char *Outcome =
        IsInTheWay ? "the level cannot be saved over it, so mend or remove it" : "it is left as it is";
    ReportOfFile(&Writer->Folder, File, IsInTheWay ? Severity_Error : Severity_Warning,
                 FirstError(Damage)->Place,
                 PushFormat(&Damage->Arena, "%s; %s", FirstError(Damage)->Message, Outcome));
}

// Whether the file on disk should be replaced with New, or removed if New is empty.
static b32 ShouldReplaceFile(folder_writer *Writer, folder_file File, u32 Flags) {
    diagnostics Damage = {0};
    b32 IsRead = ReadFolderFile(&Writer->Folder, File, &Damage);
    text Bytes = BufferText(&Writer->Folder.Bytes);
    if (IsRead && ((Bytes.Size && TextsMatch(Bytes, BufferText(&Writer->New))) ||
                   !CheckFolderVersion(&Writer->Folder, File)))
        return false;
    level *Old = NewLevel(Writer->Printer.Level->Schema);
    b32 IsUndamaged = IsRead && ParseFolderFile(Old, File, Bytes, &Damage);
    b32 Differs = !IsUndamaged || !Writer->New.Size || !MeansTheSame(Writer, File, Old);
    b32 IsUntouchable = !IsUndamaged || (Flags & FileIs_Damaged);
    if (Differs && IsUntouchable)
        ReportUntouchedFile(Writer, File, &Damage);
    FreeLevel(Old);
    FreeDiagnostics(&Damage);
    return Differs && !IsUntouchable;
}

static void AddChangeIfNeeded(folder_writer *Writer, folder_file File, u32 Flags) {
    Writer->New.Size = 0;
    if (Flags & FileIs_Wanted)
        PrintFolderFile(&Writer->Printer, File, &Writer->New);
    if (!(Flags & FileIs_Present) || ShouldReplaceFile(Writer, File, Flags))
        AddFileChange(&Writer->Transaction, File,
                      Flags & FileIs_Present ? HashFileBytes(BufferText(&Writer->Folder.Bytes)) : 0,
                      Flags & FileIs_Wanted ? BufferText(&Writer->New) : (text){0});
}

// Whether a note is the main text table of a table that the game lacks, and whose rows would have files.
static b32 WouldHaveRowFiles(const level *Level, const text_header *Header) {
    text Columns = Header->Columns;
    TakeWord(&Columns);
    if (Header->Kind != Header_Unknown || Header->Keys.Table.Size != Header->Name.Size ||
        Header->Name.Size > MAX_TABLE_IN_FILE_NAME)
        return false;
    if (Header->Keys.Kind == KeyKind_ID)
        return !TakeWord(&Columns).Size;
    TakeWord(&Columns);
    return HasLayerRows(Level) && LayerIDInName(Header->Name, &(text){0}) &&
           TextsMatch(TrimSpace(Columns), Literal(LACKED_GRID_TYPE));
}

// A layer that has never been painted has no table, but has files.
static void NumberEmptyLayers(level_folder *Folder, const level *Level) {
    layer_list Layers = {0};
    ListLayers(Level, &Layers);
    ForEach(const layer, Layer, &Layers)
        if (Layer->CellKind && !Layer->HasTable)
            NumberTable(
                Folder,
                TextOf(PushFormat(&Folder->Arena, "%s%u", Layer->CellKind->TableName.Data, Layer->ID)),
                KeyKind_Cell);
    FreeItems(&Layers);
}

// The tables that the game lacks are notes. Their rows need files, so the level is read again with those
// tables, and with any others that have files in the folder.
static b32 UnfoldLackedTables(folder_writer *Writer, const level *Level) {
    level_folder *Folder = &Writer->Folder;
    ForEach(const note, Note, &Level->Notes) {
        text_header Header =
            Note->Kind == Note_UnknownTable ? FindFirstHeader(Level->Schema, Note->Text) : (text_header){0};
        if (WouldHaveRowFiles(Level, &Header))
            NumberTable(Folder, Header.Name, Header.Keys.Kind);
    }
    NumberEmptyLayers(Folder, Level);
    if (BUILT_IN_TABLE_COUNT + Folder->Tables.Count == Level->TableCount)
        return true;
    Writer->Unfolded = NewLevelOfFolder(Folder, Level->Schema);
    if (!Writer->Unfolded)
        return false;
    for (table_id Table = 0; Table < Writer->Unfolded->TableCount; Table++)
        KeepTypeOfLackedGrid(Writer->Unfolded, Table);
    diagnostics AsText = {0};
    WriteTextLevel(Level, Enums_AsNames, &Writer->New);
    ReadTextLevel(Writer->Unfolded, BufferText(&Writer->New), &AsText);
    if (HasErrors(&AsText))
        Report(Folder->Diagnostics, Severity_Error, InFile, "in a table that was kept as text: %s",
               FirstError(&AsText)->Message);
    FreeDiagnostics(&AsText);
    return !HasErrors(Folder->Diagnostics);
}

static b32 AddAllChanges(folder_writer *Writer, const level *Level) {
    level_folder *Folder = &Writer->Folder;
    Writer->Printer = BeginPrinting(Level);
    keyed_array Present = ListMapInOrder(&Folder->Files);
    if (Present.Count && Present.Items[0].Key != MARKER_FILE)
        Report(Folder->Diagnostics, Severity_Error, InFile,
               "the folder is not a level, as it has no %s, but %s is in the way",
               NameFolderFile(Folder, MARKER_FILE).Text, NameFolderFile(Folder, Present.Items[0].Key).Text);
    folder_file File;
    ForEach(const note, Note, &Level->Notes)
        if (ParseFolderFileName(Folder, FileNameOf(LeftOutFileOf(Note)), &File))
            FlagFile(Folder, File, FileIs_Damaged);
    FlagWantedFiles(Level, Folder);
    keyed_array All = ListMapInOrder(&Folder->Files);
    for (u32 Index = 0; Index < All.Count && !HasErrors(Folder->Diagnostics); Index++) {
        ReportFileProgress(PROGRESS_WRITING, Index, All.Count);
        if (All.Items[Index].Value & FileIs_Wanted)
            AddChangeIfNeeded(Writer, All.Items[Index].Key, All.Items[Index].Value);
    }
    for (u32 Index = 0; Index < All.Count && !HasErrors(Folder->Diagnostics); Index++)
        if ((All.Items[Index].Value & (FileIs_Present | FileIs_Wanted)) == FileIs_Present)
            AddChangeIfNeeded(Writer, All.Items[Index].Key, All.Items[Index].Value);
    FreeItems(&Present);
    FreeItems(&All);
    EndPrinting(&Writer->Printer);
    return !HasErrors(Folder->Diagnostics);
}

// Makes the folder if it is missing, and then sets IsNew.
static b32 PrepareFolder(level_folder *Folder, b32 *IsNew) {
    const file_api *Files = &Platform()->Files;
    problem Problem = {"this is a file, where a folder is needed"};
    // With the separator at the end, a file that is in the way would seem to be missing.
    SetBuffer(&Folder->Bytes, WithoutFinalSeparators(TextOf(PathInFolder(Folder, ""))));
    file_kind Kind = Files->Stamp(BufferString(&Folder->Bytes)).Kind;
    *IsNew = Kind == File_Missing;
    return Kind == File_Folder ||
           (*IsNew && Files->MakeFolders(PathInFolder(Folder, ""), &Problem) &&
            Files->FlushFolder(PathInFolder(Folder, ".."), &Problem)) ||
           ReportError(Folder->Diagnostics, InFile, "%s", Problem.Text);
}

b32 SaveFolderLevel(const level *Level, enum_spelling Spelling, const char *Path, diagnostics *Diagnostics) {
    (void)Spelling;
    folder_writer Writer = {OpenLevelFolder(Path, Diagnostics), .Transaction = {.Folder = &Writer.Folder}};
    NumberGamesTables(&Writer.Folder, Level->Schema);
    b32 IsNew, Ok = PrepareFolder(&Writer.Folder, &IsNew);
    if (Ok) {
        Platform()->Files.LockFolder(Path);
        Ok = RecoverTransaction(&Writer.Folder, false) && ListFolderFiles(&Writer.Folder) &&
             UnfoldLackedTables(&Writer, Level) &&
             AddAllChanges(&Writer, Writer.Unfolded ? Writer.Unfolded : Level);
        Ok = EndTransaction(&Writer.Transaction, Ok);
        Platform()->Files.UnlockFolder();
    }
    if (!Ok && IsNew)
        Platform()->Files.RemoveFolder(Path);
    FreeBuffers(&Writer.New, &Writer.Reprinted);
    CloseLevelFolder(&Writer.Folder);
    FreeLevel(Writer.Unfolded);
    return Ok;
}
