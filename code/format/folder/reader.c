#include "format/folder/transaction.h"

#include "base/progress.h"
#include "base/unicode.h"
#include "format/folder/file_text.h"
#include "format/text/header.h"
#include "level/check.h"
#include "level/conflict.h"

typedef struct {
    folder_paths Paths;
    part_array Parts;
    part_set Damaged;
    buffer Bytes;
    diagnostics *Diagnostics;
} folder_reader;

// Returns whether the file was sound. Warnings go to their own list, as the pass may have to be repeated.
static b32 ReadOnePart(folder_reader *Reader, level *Level, folder_part Part, diagnostics *Warnings) {
    diagnostics Own = {0};
    b32 Ok =
        ReadPart(&Reader->Paths, Part, &Reader->Bytes, &Own) &&
        (Part.Kind != Part_Marker || CheckFolderVersion(BufferText(&Reader->Bytes), Reader->Diagnostics)) &&
        ParsePart(Level, Part, BufferText(&Reader->Bytes), &Own);
    if (HasErrors(&Own)) {
        problem Message;
        SetProblem(&Message, "%s; the level opens without this file, and saving leaves it alone",
                   FirstError(&Own)->Message);
        ReportOfPart(Reader->Diagnostics, Part,
                     (diagnostic){.Severity = Severity_Finding,
                                  .Place = FirstError(&Own)->Place,
                                  .Message = Message.Text});
        AddPart(&Reader->Damaged, Part);
    }
    // What the notes would say of unknown tables and findings is said later, of the whole level.
    for (u32 Index = 0; Ok && Part.Kind != Part_Notes && Index < Own.List.Count; Index++)
        ReportOfPart(Warnings, Part, Own.List.Items[Index]);
    FreeDiagnostics(&Own);
    return Ok;
}

// Null if a file proved damaged, which has then left some of its content in the level.
static level *ReadSoundParts(folder_reader *Reader, const schema *Schema, diagnostics *Warnings) {
    level *Level = NewLevel(Schema);
    b32 IsClean = true;
    for (u32 Index = 0; Index < Reader->Parts.Count && !HasErrors(Reader->Diagnostics); Index++) {
        ReportFileProgress(PROGRESS_READING, Index, Reader->Parts.Count);
        if (!HasPart(&Reader->Damaged, Reader->Parts.Items[Index]))
            IsClean &= ReadOnePart(Reader, Level, Reader->Parts.Items[Index], Warnings);
    }
    if (IsClean)
        return Level;
    FreeLevel(Level);
    return NULL;
}

// The column that an unknown table is only the header of, if there is one.
static kept_column *FindDeclaredColumn(level *Level, text Lines, text_header *Header) {
    for (text Rest = Lines; Rest.Size;)
        if (!StartsWith(TakeUntil(&Rest, '\n'), Literal("//")))
            return NULL;
    *Header = FindFirstHeader(Level->Schema, Lines);
    for (Header->Table = 0; Header->Table < Table_Count; Header->Table++) {
        text Keys = TextOf(KeyColumnsOf(Header->Table));
        kept_column *Column =
            FindKeptColumn(Level, Header->Table, TrimSpace(TextFrom(Header->Columns, Keys.Size)));
        if (Column && StartsWith(Header->Columns, Keys) && !Header->Comment.Size &&
            IsUpper(Header->Name.Data[0]))
            return Column;
    }
    return NULL;
}

// Gives the column the name, the place in the order and the comments of its header.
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

static void SettleUnknownTables(level *Level, diagnostics *Diagnostics) {
    u32 Placed[Table_Count] = {0}, Remaining = 0;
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
    for (const level_table *Table = Level->Tables; Table < Level->Tables + Table_Count; Table++)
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
        ReportOfPart(Diagnostics,
                     HasRow ? PartOfRow(Finding->Table, Finding->Key) : (folder_part){Part_Notes, 0},
                     (diagnostic){.Severity = Severity_Finding, .Message = Finding->Message});
    }
    Diagnostics->Counts[Severity_Finding] += Findings.Count - Findings.List.Count;
    FreeFindings(&Findings);
}

static level *ReadListedParts(folder_reader *Reader, const schema *Schema) {
    diagnostics Warnings = {0};
    level *Level = NULL;
    while (!Level && !HasErrors(Reader->Diagnostics)) {
        FreeDiagnostics(&Warnings);
        Level = ReadSoundParts(Reader, Schema, &Warnings);
    }
    for (u32 Index = 0; Index < Warnings.List.Count; Index++)
        ReportInPart(Reader->Diagnostics, Warnings.List.Items[Index].Part, &Warnings.List.Items[Index]);
    Reader->Diagnostics->Counts[Severity_Warning] += Warnings.Counts[Severity_Warning] - Warnings.List.Count;
    FreeDiagnostics(&Warnings);
    if (!Level)
        return NULL;
    SettleUnknownTables(Level, Reader->Diagnostics);
    for (u32 Index = 0; Index < Reader->Parts.Count; Index++)
        if (HasPart(&Reader->Damaged, Reader->Parts.Items[Index]))
            NoteLeftOutFile(Level, NamePart(Reader->Parts.Items[Index]).Text);
    ReportFolderFindings(Level, Reader->Diagnostics);
    return Level;
}

// A save that counts is read as if it were complete, so that a folder which cannot be written still opens.
static void ApplyUnfinishedSave(part_set *Present, const unfinished_save *Rest) {
    for (part_kind Kind = 0; Kind < Part_KindCount; Kind++) {
        for (map_walk Walk = {.Map = &Rest->Written.Keys[Kind]}; NextKey(&Walk);)
            AddPart(Present, (folder_part){Kind, Walk.Key});
        for (map_walk Walk = {.Map = &Rest->Removed.Keys[Kind]}; NextKey(&Walk);)
            SetMapped(&Present->Keys[Kind], Walk.Key, 0);
    }
}

level *ReadFolderLevel(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    (void)Index;
    const char *Path = Source->Path;
    folder_reader Reader = {.Paths = BeginPaths(Path), .Diagnostics = Diagnostics};
    part_set Present = {0};
    unfinished_save Rest = {0};
    level *Level = NULL;
    Platform()->Files.LockFolder(Path);
    b32 Ok = SettleStage(Path, &Rest, Diagnostics) && ListParts(&Reader.Paths, &Present, Diagnostics);
    ApplyUnfinishedSave(&Present, &Rest);
    Reader.Paths.Staged = &Rest.Written;
    Reader.Parts = SortParts(&Present);
    if (Ok && !HasPart(&Present, (folder_part){Part_Marker, 0}))
        Report(Diagnostics, Severity_Error, InFile, "this is a folder, and not a level: it has no %s",
               NamePart((folder_part){Part_Marker, 0}).Text);
    else if (Ok)
        Level = ReadListedParts(&Reader, Source->Schema);
    Platform()->Files.UnlockFolder();
    FreePartSet(&Present);
    FreePartSet(&Rest.Written);
    FreePartSet(&Rest.Removed);
    FreePartSet(&Reader.Damaged);
    FreeItems(&Reader.Parts);
    FreeBuffer(&Reader.Bytes);
    FreeBuffer(&Reader.Paths.Path);
    return Level;
}
