// Reads a folder level, file by file.
#include "format/folder/transaction.h"

#include "base/progress.h"
#include "base/unicode.h"
#include "format/folder/file_text.h"
#include "format/text/header.h"
#include "level/check.h"
#include "level/conflict.h"

typedef struct {
    folder_paths Paths;
    folder_file_array Files;
    file_set Damaged;
    unfinished_save Unfinished;
    buffer Bytes;
    diagnostics *Diagnostics;
} folder_reader;

// Returns false for a damaged file. Warnings go to their own list, because all files may be read again.
static b32 ReadOneFile(folder_reader *Reader, level *Level, folder_file File, diagnostics *Warnings) {
    diagnostics Own = {0};
    const char *Path = IsInFileSet(&Reader->Unfinished.Written, File)
                           ? PendingPathOf(&Reader->Paths, NameFolderFile(File).Text)
                           : PathOfFile(&Reader->Paths, File);
    b32 Ok = ReadFolderFile(Path, &Reader->Bytes, &Own) &&
             (File.Kind != FolderFile_Marker ||
              CheckFolderVersion(BufferText(&Reader->Bytes), Reader->Diagnostics)) &&
             ParseFolderFile(Level, File, BufferText(&Reader->Bytes), &Own);
    if (HasErrors(&Own)) {
        problem Message;
        SetProblem(&Message, "%s; the level opens without this file, and saving leaves it alone",
                   FirstError(&Own)->Message);
        ReportOfFile(Reader->Diagnostics, File, Severity_Finding, FirstError(&Own)->Place, Message.Text);
        AddToFileSet(&Reader->Damaged, File);
    }
    // The warnings of level.notes are dropped. Unknown tables and findings are reported later, for the whole
    // level.
    for (u32 Index = 0; Ok && File.Kind != FolderFile_Notes && Index < Own.List.Count; Index++)
        ReportInPart(Warnings, NameFolderFile(File).Text, &Own.List.Items[Index]);
    FreeDiagnostics(&Own);
    return Ok;
}

// Returns null on finding more damaged files, because those have left some of their content in the level.
static level *ReadUndamagedFiles(folder_reader *Reader, const schema *Schema, diagnostics *Warnings) {
    level *Level = NewLevel(Schema);
    b32 IsClean = true;
    for (u32 Index = 0; Index < Reader->Files.Count && !HasErrors(Reader->Diagnostics); Index++) {
        ReportFileProgress(PROGRESS_READING, Index, Reader->Files.Count);
        if (!IsInFileSet(&Reader->Damaged, Reader->Files.Items[Index]))
            IsClean &= ReadOneFile(Reader, Level, Reader->Files.Items[Index], Warnings);
    }
    if (IsClean)
        return Level;
    FreeLevel(Level);
    return NULL;
}

// An unknown table in level.notes may be just the header of a kept column. Returns that column, or null.
static kept_column *FindDeclaredColumn(level *Level, text Lines, text_header *Header) {
    for (text Rest = Lines; Rest.Size;)
        if (!StartsWith(TakeUntil(&Rest, '\n'), Literal("//")))
            return NULL;
    *Header = FindFirstHeader(Level->Schema, Lines);
    for (Header->Table = 0; Header->Table < BUILT_IN_TABLE_COUNT; Header->Table++) {
        text Keys = TextOf(LayoutOf(Level, Header->Table)->KeyColumns);
        kept_column *Column =
            FindKeptColumn(Level, Header->Table, TrimSpace(TextFrom(Header->Columns, Keys.Size)));
        if (Column && StartsWith(Header->Columns, Keys) && !Header->Comment.Size &&
            IsUpper(Header->Name.Data[0]))
            return Column;
    }
    return NULL;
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
    u32 Placed[BUILT_IN_TABLE_COUNT] = {0}, Remaining = 0;
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        note Note = Level->Notes.Items[Index];
        if (Note.Kind == Note_UnknownTable && AdoptColumnHeader(Level, Note.Text, Placed))
            continue;
        Level->Notes.Items[Remaining++] = Note;
        if (Note.Kind == Note_UnknownTable)
            Report(Diagnostics, Severity_Warning, InFile,
                   "unknown table %.*s: kept, but the game does not use it",
                   Quoted(FindFirstHeader(Level->Schema, Note.Text).Name));
    }
    Level->Notes.Count = Remaining;
    for (const level_table *Table = Level->Tables; Table < Level->Tables + Level->TableCount; Table++)
        for (u32 Index = 0; Index < Table->Kept.Count; Index++)
            if (Table->Kept.Items[Index].Values.Count && !IsConflictColumn(Table->Kept.Items[Index].Name))
                Report(Diagnostics, Severity_Warning, InFile,
                       "unknown member %.*s: kept, but the game does not use it",
                       Quoted(Table->Kept.Items[Index].Name));
}

static void ReportFolderFindings(const level *Level, diagnostics *Diagnostics) {
    findings Findings = CheckLevel(Level);
    for (u32 Index = 0; Index < Findings.List.Count; Index++) {
        const finding *Finding = &Findings.List.Items[Index];
        b32 HasRow = FindRow(Level, Finding->Table, Finding->Key) != NULL;
        ReportOfFile(Diagnostics, HasRow ? FileOfRow(Finding->Table, Finding->Key) : NOTES_FILE,
                     Severity_Finding, InFile, Finding->Message);
    }
    Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}

static level *ReadListedFiles(folder_reader *Reader, const schema *Schema) {
    diagnostics Warnings = {0};
    level *Level = NULL;
    while (!Level && !HasErrors(Reader->Diagnostics)) {
        FreeDiagnostics(&Warnings);
        Level = ReadUndamagedFiles(Reader, Schema, &Warnings);
    }
    for (u32 Index = 0; Index < Warnings.List.Count; Index++)
        ReportInPart(Reader->Diagnostics, Warnings.List.Items[Index].Part, &Warnings.List.Items[Index]);
    Reader->Diagnostics->Counts[Severity_Warning] += Warnings.Counts[Severity_Warning] - Warnings.List.Count;
    FreeDiagnostics(&Warnings);
    if (!Level)
        return NULL;
    AdoptColumnHeaders(Level, Reader->Diagnostics);
    for (u32 Index = 0; Index < Reader->Files.Count; Index++)
        if (IsInFileSet(&Reader->Damaged, Reader->Files.Items[Index]))
            NoteLeftOutFile(Level, NameFolderFile(Reader->Files.Items[Index]).Text);
    ReportFolderFindings(Level, Reader->Diagnostics);
    return Level;
}

// A committed save is read as if it were complete, so that a folder which cannot be written still opens.
static void ApplyUnfinishedSave(file_set *Present, const unfinished_save *Rest) {
    for (folder_file_kind Kind = 0; Kind < FolderFile_KindCount; Kind++) {
        for (map_walk Walk = {.Map = &Rest->Written.Keys[Kind]}; NextKey(&Walk);)
            AddToFileSet(Present, (folder_file){Kind, Walk.Key});
        for (map_walk Walk = {.Map = &Rest->Removed.Keys[Kind]}; NextKey(&Walk);)
            SetMapped(&Present->Keys[Kind], Walk.Key, 0);
    }
}

level *ReadFolderLevel(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    (void)Index;
    const char *Path = Source->Path;
    folder_reader Reader = {.Paths = BeginPaths(Path), .Diagnostics = Diagnostics};
    file_set Present = {0};
    level *Level = NULL;
    Platform()->Files.LockFolder(Path);
    b32 Ok = RecoverTransaction(&Reader.Paths, &Reader.Unfinished, Diagnostics) &&
             ListFolderFiles(&Reader.Paths, &Present, Diagnostics);
    ApplyUnfinishedSave(&Present, &Reader.Unfinished);
    Reader.Files = SortFileSet(&Present);
    if (Ok && !IsInFileSet(&Present, MARKER_FILE))
        Report(Diagnostics, Severity_Error, InFile, "this is a folder, and not a level: it has no %s",
               NameFolderFile(MARKER_FILE).Text);
    else if (Ok)
        Level = ReadListedFiles(&Reader, Source->Schema);
    Platform()->Files.UnlockFolder();
    FreeFileSet(&Present);
    FreeFileSet(&Reader.Unfinished.Written);
    FreeFileSet(&Reader.Unfinished.Removed);
    FreeFileSet(&Reader.Damaged);
    FreeItems(&Reader.Files);
    FreeBuffer(&Reader.Bytes);
    FreePaths(&Reader.Paths);
    return Level;
}
