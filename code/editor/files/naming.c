#include "editor/files/naming.h"

#include "base/path.h"
#include "base/unicode.h"
#include "document/journal.h"
#include "document/saving.h"
#include "editor/core/dialog.h"
#include "editor/files/opening.h"

// The prompt has only just closed, so it comes back with what was typed.
static void AskAgain(editor *Editor, text Name, const char *Reason) {
    Editor->Dialog.Kind = Dialog_Prompt;
    Editor->Dialog.WantsFocus = true;
    Editor->Dialog.Message.Size = 0;
    AppendFormat(&Editor->Dialog.Message, "%.*s %s", Spread(Name), Reason);
}

// As it would be typed: a folder level ends with a separator, and a puzzle gets a file of its own.
static text SuggestName(editor *Editor) {
    const document *Document = Editor->Document;
    if (!Document->Puzzle && Document->Format != Format_Folder)
        return NameOf(Document);
    text Stem = FileNameOf(StemOf(Document, &Editor->Scratch));
    return TextOf(PushFormat(&Editor->Scratch, "%.*s%s", Spread(Stem), UsualExtension(Document->Format)));
}

// A separator at the end asks for a folder level, unless some other folder is there.
static b32 LacksName(editor *Editor, text Name) {
    if (FileNameOf(Name).Size)
        return false;
    const char *Path = ResolvePath(Editor, Name);
    return Platform()->Files.Stamp(Path).Kind == File_Folder && !IsFolderLevel(Path);
}

// Returns null, having said why, for a name that will not do.
static const char *PathForName(editor *Editor, text Name, level_format *Format) {
    Name = TrimSpace(Name);
    if (LacksName(Editor, Name)) {
        AskAgain(Editor, Literal("A level"), "needs a file name.");
        return NULL;
    }
    if (EndsWithAnyCase(Name, TextOf(UsualExtension(Format_Json)))) {
        AskAgain(Editor, Literal("JSON"), "cannot be opened again. `tabula convert` writes it.");
        return NULL;
    }
    if (!FormatOfName(Editor->Schema, Name, Format))
        Name = TextOf(
            PushFormat(&Editor->Scratch, "%.*s%s", Spread(Name), UsualExtension(Editor->Document->Format)));
    const char *Path = ResolvePath(Editor, Name);
    FormatOfExtension(Name, Format);
    if (*Format == Format_Binary && Editor->Document->Format == Format_Classic)
        *Format = Format_Classic;
    if (Editor->Document->Format == Format_Text && EndsWithAnyCase(Name, Literal(".txt")) &&
        EndsWithAnyCase(NameOf(Editor->Document), Literal(".txt")))
        *Format = Format_Text;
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
    text Name = SuggestName(Editor);
    if (IsReadOnlyFormat(Name, Literal("")))
        Name = TextOf(PushFormat(&Editor->Scratch, "%.*s%s", Spread(WithoutExtension(Name)),
                                 UsualExtension(Format_Sokoban)));
    Prompt(Editor, "Save As", Name, "Save", "Save Level As");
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
    const document *Document = Editor->Document;
    text Original = StemOf(Document, &Editor->Scratch);
    text Stem = TextOf(PushFormat(&Editor->Scratch, "%.*s-copy", Spread(Original)));
    text Path = TextOf(FindFreePath(Editor, Stem, UsualExtension(Document->Format)));
    Prompt(Editor, "Duplicate Level", TextFrom(Path, FolderOfDocument(Document).Size), "Duplicate",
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
    if (Editor->Document->Puzzle)
        ShowNotice(Editor, "A puzzle has no file of its own. Its title is among the level's settings.");
    else
        Prompt(Editor, "Rename Level", SuggestName(Editor), "Rename", "Rename Level To");
}

// The file moves as it is, and unsaved edits stay unsaved.
void RenameLevelTo(editor *Editor, text Name) {
    document *Document = Editor->Document;
    level_format Format;
    problem Problem;
    if (Document->Puzzle || TextsMatch(TrimSpace(Name), SuggestName(Editor)))
        return;
    const char *Path = NewPathForName(Editor, Name, &Format);
    if (!Path)
        return;
    UpdateJournal(Editor, Document, Journal_Document); // It must not build on a file that is about to move.
    b32 IsOnDisk = Platform()->Files.Stamp(PathOf(Document)).Kind != File_Missing;
    if (IsOnDisk && !DoStringsMatch(UsualExtension(Format), UsualExtension(Document->Format))) {
        AskAgain(Editor, Literal("Renaming"), "keeps the format. Use Save As to change it.");
    } else if (IsOnDisk && !Platform()->Files.Rename(PathOf(Document), Path, &Problem)) {
        ShowError(Editor, "%.*s: %s", Spread(NameOf(Document)), Problem.Text);
    } else {
        SetDocumentPath(Document, TextOf(Path));
        Document->Format = IsOnDisk ? Document->Format : Format;
        NoteExports(Document);
        UpdateJournal(Editor, Document, Journal_Document);
        ShowDocument(Editor, Document);
    }
}
