#include "editor/files/opening.h"

#include "base/path.h"
#include "document/copies.h"
#include "document/journal.h"
#include "document/moved_entries.h"
#include "document/selection.h"
#include "editor/board/conflicts.h"
#include "editor/core/dialog.h"
#include "editor/core/workspace.h"
#include "editor/panels/level_panel.h"

document *FindDocument(const editor *Editor, text Path) {
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++)
        if (TextsMatch(BufferText(&Editor->Documents.Items[Index]->Path), Path))
            return Editor->Documents.Items[Index];
    return NULL;
}

static void UnlistDocument(editor *Editor, const document *Document) {
    u32 Kept = 0;
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++)
        if (Editor->Documents.Items[Index] != Document)
            Editor->Documents.Items[Kept++] = Editor->Documents.Items[Index];
    Editor->Documents.Count = Kept;
}

static void CloseDocument(editor *Editor, document *Document) {
    UnlistDocument(Editor, Document);
    RemoveJournal(Editor, Document);
    FreeDocument(Document);
}

// Two documents must never share a path. If the old one's unsaved work cannot be copied, it takes another.
static b32 GivePathAway(editor *Editor, document *Document) {
    if (!IsUnsaved(Document) || KeepLevelCopy(Editor, REPLACED_FOLDER, Document, true, &(problem){""}))
        return true;
    SeparateFromFile(Editor, Document, Format_Text);
    return false;
}

static b32 ShouldClose(editor *Editor, document *Document, const document *Shown) {
    if (TextsMatch(BufferText(&Document->Path), BufferText(&Shown->Path)))
        return GivePathAway(Editor, Document);
    return !Document->History.Steps.Count && MayDropDocument(Editor, Document);
}

void ShowDocument(editor *Editor, document *Document) {
    UnlistDocument(Editor, Document);
    for (u32 Index = Editor->Documents.Count; Index--;)
        if (ShouldClose(Editor, Editor->Documents.Items[Index], Document))
            CloseDocument(Editor, Editor->Documents.Items[Index]);
    PushItem(&Editor->Documents, Document);
    Editor->Document = Document;
    Editor->DocumentRevision++;
    Editor->Workspace.WantsLevelInView = true;
    if (Document->Disk.Hash)
        NoteRecentLevel(Editor, TextOf(LocationOf(Document).File));
    RefreshLevelList(Editor);
}

const char *ResolvePath(editor *Editor, text Name) {
    arena *Scratch = &Editor->Scratch;
    Name = WithoutFinalSeparators(Name);
    text Folder =
        Editor->Document && !IsAbsolutePath(Name) ? FolderOfDocument(Editor->Document) : Literal("");
    location Where = Locate(TextOf(PushFormat(Scratch, "%.*s%.*s", Spread(Folder), Spread(Name))), Scratch);
    text File = PushText(Scratch, Platform()->Files.AbsolutePath(Where.File));
    return Where.Puzzle ? PushFormat(Scratch, "%s/%u", File.Data, Where.Puzzle) : File.Data;
}

const char *FindFreePath(editor *Editor, text Stem, const char *Extension) {
    const char *Path = PushFormat(&Editor->Scratch, "%.*s%s", Spread(Stem), Extension);
    for (u32 Number = 2;
         Platform()->Files.Stamp(Path).Kind != File_Missing || FindDocument(Editor, TextOf(Path)); Number++)
        Path = PushFormat(&Editor->Scratch, "%.*s%u%s", Spread(Stem), Number, Extension);
    return Path;
}

void SeparateFromFile(editor *Editor, document *Document, level_format Format) {
    text Stem = StemOf(Document, &Editor->Scratch);
    SetDocumentPath(Document, TextOf(FindFreePath(Editor, Stem, UsualExtension(Format))));
    ForgetBase(Document);
    Document->Format = Format;
    Document->Disk = (disk_state){0};
    Document->History.SavedAt = NEVER_SAVED;
    NoteExports(Document);
    UpdateJournal(Editor, Document, Journal_Document);
}

static void StartLevelIn(editor *Editor, text Folder) {
    text Stem = TextOf(PushFormat(&Editor->Scratch, "%.*suntitled", Spread(Folder)));
    ShowDocument(Editor, NewDocument(Editor->Schema, TextOf(FindFreePath(Editor, Stem, ".omm"))));
}

void StartLevel(editor *Editor) {
    StartLevelIn(Editor, FolderOfDocument(Editor->Document));
    Editor->Tools.Tool = Tool_Brush;
}

static void ReportLoad(editor *Editor, document *Document, const diagnostics *Diagnostics) {
    u32 Count = Diagnostics->Counts[Severity_Warning] + Diagnostics->Counts[Severity_Finding];
    PrintDiagnosticsOf(Diagnostics, TextOf(LocationOf(Document).File));
    if (CountLeftOutFiles(Document->Level)) {
        Editor->Workspace.Shows[Panel_Problems] = true;
        ShowError(Editor, "A part of %.*s is missing. The Problems panel has the details.",
                  Spread(NameOf(Document)));
    } else if (Count && !AnnounceConflicts(Editor)) {
        ShowNotice(Editor, "%.*s opened with %u warning%s. The Problems panel has the details.",
                   Spread(NameOf(Document)), Count, Plural(Count));
    }
}

static b32 OpenOneLevel(editor *Editor, const char *Path) {
    document *Document = FindDocument(Editor, TextOf(Path));
    if (Document) {
        ShowDocument(Editor, Document);
        return true;
    }
    Document = NewDocument(Editor->Schema, TextOf(Path));
    diagnostics Diagnostics = {0};
    b32 Loaded = LoadDocument(Document, &Diagnostics);
    if (Loaded) {
        ShowDocument(Editor, Document);
        ReportLoad(Editor, Document, &Diagnostics);
    } else {
        ShowDiagnostics(Editor, "Could Not Open", &Diagnostics, TextOf(LocationOf(Document).File));
        FreeDocument(Document);
    }
    FreeDiagnostics(&Diagnostics);
    return Loaded;
}

// A collection opens at its first puzzle, and the Level panel then lists the others.
static b32 OpenPath(editor *Editor, const char *Path) {
    if (!IsCollection(Editor->Schema, Path))
        return OpenOneLevel(Editor, Path);
    for (level_walk Walk = {.Schema = Editor->Schema, .Path = Path}; NextLevel(&Walk);) {
        if (!Walk.Loaded.Level)
            continue;
        ShowNotice(Editor, "%s holds %u puzzles. The Level panel lists them, and File › Open shows them.",
                   FileNameOf(TextOf(Path)).Data, Walk.Loaded.PuzzleCount);
        const char *First = PushFormat(&Editor->Scratch, "%s/%u", Path, Walk.Loaded.Puzzle);
        EndLevelWalk(&Walk);
        return OpenOneLevel(Editor, First);
    }
    return OpenOneLevel(Editor, PushFormat(&Editor->Scratch, "%s/1", Path));
}

void SwitchToLevel(editor *Editor, text Path) {
    if (FollowMovedPuzzles(Editor, Literal("")))
        OpenPath(Editor, ResolvePath(Editor, Path));
}

const char *OpenFirstLevel(editor *Editor, const char *Given) {
    const char *First = Editor->Schema->Game.FirstLevel ? Editor->Schema->Game.FirstLevel : "untitled.omm";
    text Name = PushText(&Editor->Scratch, Given ? TextOf(Given) : Platform()->Files.EditablePath(First));
    const char *Path = ResolvePath(Editor, Name), *File = Locate(TextOf(Path), &Editor->Scratch).File;
    text Folder = PushText(&Editor->Scratch, FolderOf(TextOf(File)));
    level_format Format;
    if (Platform()->Files.Stamp(File).Kind == File_Missing && FormatOfName(Editor->Schema, Name, &Format) &&
        Platform()->Files.Stamp(Folder.Data).Kind == File_Folder) {
        document *Document = NewDocument(Editor->Schema, TextOf(Path));
        Document->Format = Format;
        ShowDocument(Editor, Document);
        ShowNotice(Editor, "%.*s does not exist yet. Saving will create it.",
                   Spread(NameOf(Editor->Document)));
        PrintErrorLine("%s: warning: no such file; starting a new level", Path);
        return NULL;
    }
    if (OpenPath(Editor, Path))
        return NULL;
    StartLevelIn(Editor, Folder);
    return File;
}

static void AskBeforeLeaving(editor *Editor, const char *Then) {
    if (!IsUnsaved(Editor->Document)) {
        QueueCommand(&Editor->UI, Then);
        return;
    }
    Ask(Editor, "Unsaved Edits", "%.*s has unsaved edits. If you keep them, they wait in the Level panel.",
        Spread(NameOf(Editor->Document)));
    AddAnswer(Editor, "Save", "Save Then: %s", Then);
    AddAnswer(Editor, "Keep Unsaved", "%s", Then);
    AddAnswer(Editor, "Discard", "Discard Then: %s", Then);
    AddCancel(Editor, "Cancel");
}

void AskToOpenLevel(editor *Editor, text Path) {
    const char *Absolute = ResolvePath(Editor, Path);
    if (FindDocument(Editor, TextOf(Absolute)) != Editor->Document)
        AskBeforeLeaving(Editor, PushFormat(&Editor->Scratch, "Switch To Level: %s", Absolute));
}

void AskToStartLevel(editor *Editor) {
    AskBeforeLeaving(Editor, "Start Level");
}

// The edits go only once another level is really open, so a level that fails to load costs nothing.
void DiscardThen(editor *Editor, text Command) {
    document *Old = Editor->Document;
    text SwitchTo = Literal("Switch To Level: ");
    if (StartsWith(Command, SwitchTo))
        SwitchToLevel(Editor, TextFrom(Command, SwitchTo.Size));
    else
        StartLevel(Editor);
    for (u32 Index = 0; Old != Editor->Document && Index < Editor->Documents.Count; Index++)
        if (Editor->Documents.Items[Index] == Old) {
            CloseDocument(Editor, Old);
            return;
        }
}

void AskToQuit(editor *Editor) {
    buffer Names = {0};
    u32 Count = 0;
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++)
        if (!MayDropDocument(Editor, Editor->Documents.Items[Index]))
            AppendFormat(&Names, "%s%.*s", Count++ ? ", " : "",
                         Spread(NameOf(Editor->Documents.Items[Index])));
    if (Count) {
        Ask(Editor, "Unsaved Edits", "%s %s unsaved edits.", BufferString(&Names),
            Count == 1 ? "has" : "have");
        AddAnswer(Editor, Count == 1 ? "Save" : "Save All", "Save All And Quit");
        AddAnswer(Editor, "Discard", "Quit Now");
        AddCancel(Editor, "Cancel");
    } else {
        Quit(Editor);
    }
    FreeBuffer(&Names);
}

void Quit(editor *Editor) {
    Editor->WantsToQuit = true;
}

void AskToRevert(editor *Editor) {
    if (!IsUnsaved(Editor->Document)) {
        RevertLevel(Editor);
        return;
    }
    Ask(Editor, "Revert Level", "Load %.*s again, in place of your unsaved edits?",
        Spread(NameOf(Editor->Document)));
    AddAnswer(Editor, "Revert", "Reload Level");
    AddCancel(Editor, "Cancel");
}

// Copy is where the version in memory is kept, or null.
static void LoadAgain(editor *Editor, const char *Copy) {
    document *Document = Editor->Document;
    diagnostics Diagnostics = {0};
    const char *Kept = Copy ? PushFormat(&Editor->Scratch, "Your version is kept as %s", Copy) : "";
    if (LoadDocument(Document, &Diagnostics)) {
        RemoveJournal(Editor, Document);
        PruneSelection(Document);
        ShowNotice(Editor, "Reloaded %.*s%s%s", Spread(NameOf(Document)), Copy ? ". " : "", Kept);
        ReportLoad(Editor, Document, &Diagnostics);
    } else {
        ShowDiagnostics(Editor, RELOAD_FAILED_TITLE, &Diagnostics, TextOf(LocationOf(Document).File));
        AppendText(&Editor->Dialog.Message, TextOf(Kept));
    }
    FreeDiagnostics(&Diagnostics);
}

void RevertLevel(editor *Editor) {
    if (!FollowMovedPuzzles(Editor, Literal("")))
        return;
    document *Document = Editor->Document;
    problem Problem;
    b32 IsEdited = HasUnsavedEdits(&Document->History), NeedsCopy = IsEdited || HasLeftItsFile(Document);
    const char *Copy =
        NeedsCopy ? KeepLevelCopy(Editor, REPLACED_FOLDER, Document, IsEdited, &Problem) : NULL;
    if (Copy || !NeedsCopy) {
        LoadAgain(Editor, Copy);
        return;
    }
    Document->Disk.IsOnlyInMemory = HasLeftItsFile(Document);
    UpdateJournal(Editor, Document, Journal_Position);
    Ask(Editor, "Not Reloaded",
        "Reloading %.*s would lose the version that is open, as no copy of it can be kept.\n%s",
        Spread(NameOf(Document)), Problem.Text);
    AddCancel(Editor, "Keep Mine");
    AddAnswer(Editor, "Reload Anyway", "Reload Without Copy");
}

void RevertWithoutCopy(editor *Editor) {
    if (FollowMovedPuzzles(Editor, Literal("")))
        LoadAgain(Editor, NULL);
}
