#include "editor/naming.h"

#include "base/path.h"
#include "base/unicode.h"
#include "editor/dialog.h"
#include "editor/journal.h"
#include "editor/opening.h"
#include "editor/saving.h"

// The prompt has only just closed, so it comes back with what was typed.
static void AskAgain(editor *Editor, text Name, const char *Reason) {
    Editor->Dialog.Kind = Dialog_Prompt;
    Editor->Dialog.WantsFocus = true;
    Editor->Dialog.Message.Size = 0;
    AppendFormat(&Editor->Dialog.Message, "%.*s %s", Spread(Name), Reason);
}

static const char *ExtensionOf(const document *Document) {
    return Document->Format == Format_Text ? ".omm" : ".bin";
}

// Returns null, having said why, for a name that will not do.
static const char *PathForName(editor *Editor, text Name, level_format *Format) {
    Name = TrimSpace(Name);
    if (!FileNameOf(Name).Size) {
        AskAgain(Editor, Literal("A level"), "needs a file name.");
        return NULL;
    }
    if (!FormatOfExtension(Name, Format))
        Name = TextOf(PushFormat(&Editor->Scratch, "%.*s%s", Spread(Name), ExtensionOf(Editor->Document)));
    const char *Path = ResolvePath(Editor, Name);
    FormatOfExtension(Name, Format);
    if (*Format == Format_Binary && Editor->Document->Format == Format_Classic)
        *Format = Format_Classic;
    text Folder = PushText(&Editor->Scratch, FolderOf(TextOf(Path)));
    if (Platform()->Files.Stamp(Folder.Data).Kind != File_Folder) {
        AskAgain(Editor, Folder, "is not a folder.");
        return NULL;
    }
    const document *Other = FindDocument(Editor, TextOf(Path));
    if (Other && Other != Editor->Document && IsUnsaved(Other)) {
        AskAgain(Editor, NameOf(Other), "is open with unsaved edits. Choose another name.");
        return NULL;
    }
    return Path;
}

void AskToSaveAs(editor *Editor) {
    Prompt(Editor, "Save As", NameOf(Editor->Document), "Save", "Save Level As");
}

void SaveLevelAs(editor *Editor, text Name) {
    level_format Format;
    const char *Path = PathForName(Editor, Name, &Format);
    if (Path)
        StartSave(Editor, Path, Format, true, Literal(""));
}

static const char *NewPathForName(editor *Editor, text Name, level_format *Format) {
    const char *Path = PathForName(Editor, Name, Format);
    if (Path && Platform()->Files.Stamp(Path).Kind != File_Missing) {
        AskAgain(Editor, FileNameOf(TextOf(Path)), "already exists. Choose another name.");
        return NULL;
    }
    return Path;
}

void AskToDuplicateLevel(editor *Editor) {
    text Stem = TextOf(PushFormat(&Editor->Scratch, "%.*s-copy",
                                  Spread(WithoutExtension(BufferText(&Editor->Document->Path)))));
    Prompt(Editor, "Duplicate Level",
           FileNameOf(TextOf(FindFreePath(Editor, Stem, ExtensionOf(Editor->Document)))), "Duplicate",
           "Duplicate Level As");
}

void DuplicateLevelAs(editor *Editor, text Name) {
    level_format Format;
    const char *Path = NewPathForName(Editor, Name, &Format);
    if (Path)
        StartSave(Editor, Path, Format, false,
                  TextOf(PushFormat(&Editor->Scratch, "Switch To Level: %s", Path)));
}

void AskToRename(editor *Editor) {
    Prompt(Editor, "Rename Level", NameOf(Editor->Document), "Rename", "Rename Level To");
}

// The file moves as it is, and unsaved edits stay unsaved.
void RenameLevelTo(editor *Editor, text Name) {
    document *Document = Editor->Document;
    level_format Format;
    problem Problem;
    if (TextsMatch(TrimSpace(Name), NameOf(Document)))
        return;
    const char *Path = NewPathForName(Editor, Name, &Format);
    if (!Path)
        return;
    b32 IsOnDisk = Platform()->Files.Stamp(PathOf(Document)).Kind != File_Missing;
    if (IsOnDisk && (Format == Format_Text) != (Document->Format == Format_Text)) {
        AskAgain(Editor, Literal("Renaming"), "keeps the format. Use Save As to change it.");
    } else if (IsOnDisk && !Platform()->Files.Rename(PathOf(Document), Path, &Problem)) {
        ShowError(Editor, "%.*s: %s", Spread(NameOf(Document)), Problem.Text);
    } else {
        SetBuffer(&Document->Path, TextOf(Path));
        Document->Format = IsOnDisk ? Document->Format : Format;
        NoteExports(Document);
        UpdateJournal(Editor, Document, Journal_Document);
        ShowDocument(Editor, Document);
    }
}
