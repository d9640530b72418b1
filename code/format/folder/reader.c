// Reads a folder level, file by file.

#include "format/folder/files.h"
#include "format/text/header.h"
#include "format/text/lacked_tables.h"
#include "format/text/text.h"
#include "level/check.h"
#include "level/conflict.h"
#include "level/item_columns.h"

// Returns false for a damaged file. Warnings go to their own list, because all files may be read again.
static b32 ReadOneFile(level_folder *Folder, level *Level, folder_file File, diagnostics *Warnings) {
    diagnostics Own = {0};
    b32 Ok = ReadFolderFile(Folder, File, &Own) && CheckFolderVersion(Folder, File) &&
             ParseFolderFile(Level, File, BufferText(&Folder->Bytes), &Own);
    if (HasErrors(&Own)) {
        const char *Outcome = "the level opens without this file, and saving leaves it alone";
        ReportOfFile(Folder, File, Severity_Finding, FirstError(&Own)->Place,
                     PushFormat(&Own.Arena, "%s; %s", FirstError(&Own)->Message, Outcome));
        FlagFile(Folder, File, FileIs_Damaged);
    }
    // Unknown tables and findings in level.notes are reported later, for the whole level.
    for (u32 Index = 0; Ok && File != NOTES_FILE && Index < Own.List.Count; Index++)
        ReportInFile(Warnings, NameFolderFile(Folder, File).Text, &Own.List.Items[Index]);
    FreeDiagnostics(&Own);
    return Ok;
}

// Returns null on finding more damaged files, because those have left some of their content in the level.
static level *ReadUndamagedFiles(level_folder *Folder, const schema *Schema) {
    level *Level = NewLevelOfFolder(Folder, Schema);
    if (!Level)
        return NULL;
    keyed_array Files = ListMapInOrder(&Folder->Files);
    diagnostics Warnings = {0};
    b32 IsClean = true;
    for (u32 Index = 0; Index < Files.Count && !HasErrors(Folder->Diagnostics); Index++) {
        ReportFileProgress(PROGRESS_READING, Index, Files.Count);
        if (!(Files.Items[Index].Value & (FileIs_Damaged | FileIs_Removed)))
            IsClean &= ReadOneFile(Folder, Level, Files.Items[Index].Key, &Warnings);
    }
    if (IsClean) {
        ForEach(const diagnostic, Warning, &Warnings.List)
            ReportInFile(Folder->Diagnostics, Warning->File, Warning);
        Folder->Diagnostics->Counts[Severity_Warning] +=
            Warnings.Counts[Severity_Warning] - Warnings.List.Count;
        ForEach(const keyed_value, File, &Files)
            if (File->Value & FileIs_Damaged)
                NoteLeftOutFile(Level, NameFolderFile(Folder, File->Key).Text);
    } else {
        FreeLevel(Level);
    }
    FreeDiagnostics(&Warnings);
    FreeItems(&Files);
    return IsClean ? Level : NULL;
}

// An unknown table in level.notes may be just the header of a kept column. Returns that column, or null.
static kept_column *FindDeclaredColumn(level *Level, text Lines, text_header *Header) {
    for (text Rest = Lines; Rest.Size;)
        if (!StartsWith(TakeUntil(&Rest, '\n'), Literal("//")))
            return NULL;
    *Header = FindFirstHeader(Level->Schema, Lines);
    kept_column *Column = NULL;
    buffer Keys = {0};
    for (table_id Table = 0; !Column && Table < Level->TableCount; Table++) {
        Keys.Size = 0;
        AppendKeyColumns(&Keys, Level->Schema, Table);
        if (StartsWith(Header->Columns, BufferText(&Keys)) && HasRowFiles(Level, Table))
            Column = FindKeptColumn(Level, Table, TrimSpace(TextFrom(Header->Columns, Keys.Size)));
    }
    FreeBuffer(&Keys);
    Header->Table = Column ? Column->Table : 0;
    return !Header->Comment.Size && Column && IsUpper(Header->Name.Data[0]) ? Column : NULL;
}

// Gives a kept column the table name, the position and the comments that its header has. Placed counts, for
// each table, the columns that have their position.
static b32 AdoptColumnHeader(level *Level, text Lines, u32 *Placed) {
    text_header Header;
    kept_column *Column = FindDeclaredColumn(Level, Lines, &Header);
    kept_column *Place = Column ? Level->Tables[Header.Table].Kept.Items + Placed[Header.Table] : NULL;
    if (!Column || Column < Place)
        return false;
    Column->TableName = PushText(&Level->Arena, Header.Name);
    SwapKeptColumns(Level, Column, Place);
    Placed[Header.Table]++;
    note Note = {.Kind = Note_AboveHeader, .Table = Header.Table, .Member = Place->Name};
    while (Lines.Size) {
        Note.Text = TakeUntil(&Lines, '\n');
        if (Note.Text.Data < Header.Name.Data && Header.Name.Data < Note.Text.Data + Note.Text.Size)
            Note.Kind = Note_TableEnd;
        else
            AddNote(Level, Note);
    }
    return true;
}

// Also warns of the unknown tables that remain, and of unknown members.
static void AdoptColumnHeaders(level *Level, diagnostics *Diagnostics) {
    u32 *Placed = Allocate(u32, Level->TableCount), Remaining = 0;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        note Note = Level->Notes.Items[Index];
        if (Note.Kind == Note_UnknownTable && AdoptColumnHeader(Level, Note.Text, Placed))
            continue;
        Level->Notes.Items[Remaining++] = Note;
        if (Note.Kind == Note_UnknownTable)
            Report(Diagnostics, Severity_Warning, InFile, UNKNOWN_TABLE_WARNING,
                   Quoted(FindFirstHeader(Level->Schema, Note.Text).Name));
    }
    Level->Notes.Count = Remaining;
    Release(Placed);
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        ForEach(const kept_column, Column, &Level->Tables[Table].Kept)
            if (Column->Values.Count && !IsReservedColumn(Column->Name) && !IsLackedTable(Level, Table))
                Report(Diagnostics, Severity_Warning, InFile,
                       "unknown member %.*s: kept, but the game does not use it", Quoted(Column->Name));
}

static void ReportFolderFindings(level_folder *Folder, const level *Level) {
    findings Findings = CheckLevel(Level);
    ForEach(const finding, Finding, &Findings.List) {
        const struct_layout *Layout = LayoutOf(Level, Finding->Table);
        b32 HasRow = HasRowFiles(Level, Finding->Table) && FindRow(Level, Finding->Table, Finding->Key);
        table_id Table =
            NumberTable(Folder, Layout->TableName, Layout->KeyKind); // Folding may have moved it.
        ReportOfFile(Folder, HasRow ? FileOfRow(Table, Layout->KeyKind, Finding->Key) : NOTES_FILE,
                     Severity_Finding, InFile, Finding->Message);
    }
    Folder->Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}

// A release without tile art puts the frame's values in level.settings, and leaves their headers in Notes.
static void NameFrameSettings(level *Level, text Notes) {
    table_id Frame = ArtTable(Level->Schema, Art_Frame);
    while (Level->Tables[Table_Settings].Kept.Count && Notes.Size) {
        text Line = TrimSpace(TakeUntil(&Notes, '\n'));
        text_header Header =
            StartsWith(Line, Literal("//")) ? ReadHeader(Level->Schema, Line) : (text_header){0};
        b32 IsOfFrame = Header.Kind == Header_Known && Header.Table == Frame && Header.Member;
        kept_column *Column = IsOfFrame ? FindKeptColumn(Level, Table_Settings, Header.Member->Name) : NULL;
        if (Column && IsDefault(Level, Frame, Header.Member, FindRow(Level, Frame, SINGLE_KEY)))
            Column->TableName = Header.Member->TableName;
    }
}

// A committed save is read as if it were complete, so that a folder which cannot be written still opens.
level *ReadFolderLevel(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    (void)Index;
    level_folder Folder = OpenLevelFolder(Source->Path, Diagnostics);
    level *Level = NULL;
    NumberGamesTables(&Folder, Source->Schema);
    Platform()->Files.LockFolder(Source->Path);
    if (RecoverTransaction(&Folder, true) && ListFolderFiles(&Folder) &&
        !GetMapped(&Folder.Files, MARKER_FILE))
        Report(Diagnostics, Severity_Error, InFile, "this is a folder, and not a level: it has no %s",
               NameFolderFile(&Folder, MARKER_FILE).Text);
    while (!Level && !HasErrors(Diagnostics))
        Level = ReadUndamagedFiles(&Folder, Source->Schema);
    Platform()->Files.UnlockFolder();
    if (Level) {
        NameFrameSettings(Level, BufferText(&Folder.Bytes));
        TakeBackFrameSettings(Level, Diagnostics);
        TakeBackItemColumns(Level, Diagnostics);
        AdoptColumnHeaders(Level, Diagnostics);
        FoldLackedTables(Level, Diagnostics);
        ReportFolderFindings(&Folder, Level);
    }
    CloseLevelFolder(&Folder);
    return Level;
}
