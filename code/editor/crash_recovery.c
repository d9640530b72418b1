#include "editor/crash_recovery.h"

#include "document/copies.h"
#include "document/journal.h"
#include "document/selection.h"
#include "editor/core/dialog.h"
#include "editor/core/preferences.h"
#include "editor/core/workspace.h"
#include "editor/files/opening.h"
#include "editor/playtest/playing.h"
#include "editor/reload.h"
#include "editor/tools/board_input.h"
#include "merge/pairing.h"

static b32 AreStoredAlike(const level *A, const level *B, level_format Format) {
    buffer Bytes[2] = {0};
    return EncodeLevel(A, Format, Enums_AsNames, &Bytes[0], &(diagnostics){0}) &&
           EncodeLevel(B, Format, Enums_AsNames, &Bytes[1], &(diagnostics){0}) &&
           TextsMatch(BufferText(&Bytes[0]), BufferText(&Bytes[1]));
}

// The document as of its last finished gesture. Null if the one in memory is the best there is.
static const document *LoadTrusted(editor *Editor, const document *Document) {
    if (Document->Journal.Number && !Document->Journal.HasFailed)
        return LoadJournal(Editor->Schema, JournalPath(Editor, Document->Journal.Number), &(diagnostics){0});
    const history *History = &Document->History;
    document *Stored = NewDocument(Editor->Schema, BufferText(&Document->Path));
    if (History->Done != History->SavedAt ||
        (Document->Disk.Hash &&
         !(LoadDocument(Stored, &(diagnostics){0}) && Stored->Disk.Hash == Document->Disk.Hash)))
        return NULL;
    // Saving in some formats renumbers the entities, and the history knows them by their old IDs. There the
    // file is taken, without a history, only if the level in memory shows damage.
    if (!StoresIDs(Document->Format) && History->Steps.Count)
        return AreStoredAlike(Document->Level, Stored->Level, Document->Format) ? NULL : Stored;
    Stored->History = *History;
    Stored->History.Open.Size = 0;
    return Stored;
}

// Nothing is freed: the damaged memory is best left alone, and the host abandons all of it next.
void RestoreTrustedLevels(editor *Editor) {
    StopPlay(Editor);
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        document *Document = Editor->Documents.Items[Index];
        const document *Trusted = LoadTrusted(Editor, Document);
        if (Trusted) {
            Document->Level = Trusted->Level;
            Document->History = Trusted->History;
        } else {
            RevertOpenStep(&Document->History, Document->Level);
        }
    }
}

static b32 StartFromJournals(editor *Editor, const char *LevelPath, problem *Problem) {
    ReloadPreferences(Editor);
    LoadWorkspace(Editor);
    ListOwnJournals(Editor, &Editor->IDs);
    for (u32 Index = 0; Index < Editor->IDs.Count; Index++) {
        u32 Number = Editor->IDs.Items[Index];
        diagnostics Diagnostics = {0};
        document *Document = LoadJournal(Editor->Schema, JournalPath(Editor, Number), &Diagnostics);
        if (!Document)
            SetProblem(Problem, "%s: %s", JournalPath(Editor, Number), FirstError(&Diagnostics)->Message);
        FreeDiagnostics(&Diagnostics);
        if (!Document)
            return false;
        Document->Journal.Number = Number;
        Editor->JournalCount = Maximum(Editor->JournalCount, Number);
        ShowDocument(Editor, Document);
    }
    document *Open = FindDocument(Editor, TextOf(LevelPath));
    if (Open)
        ShowDocument(Editor, Open);
    else
        OpenFirstLevel(Editor, LevelPath);
    return true;
}

b32 RecoverFromCrash(editor *Editor, const crash *Crash, problem *Problem) {
    if (Crash->Snapshot.Size ? !RestoreSnapshot(Editor, Crash->Snapshot, Problem)
                             : !StartFromJournals(Editor, Crash->LevelPath, Problem))
        return false;
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        Editor->Documents.Items[Index]->PrunedAt = UINT64_MAX;
        PruneSelection(Editor->Documents.Items[Index]);
    }
    Editor->DocumentRevision++;
    Editor->Gesture = (gesture){0};
    Editor->UI.Press = (ui_press){0};
    Editor->ReloadNotice.Size = 0;

    const char *Copy = KeepLevelCopy(Editor, RECOVERY_FOLDER, Editor->Document, true, &(problem){""});
    const char *Message =
        PushFormat(&Editor->Scratch, "The game's code crashed: %s. %s %s%s%s", Crash->What,
                   Crash->WithoutGame ? "Until the next build, the editor runs without it."
                                      : "The build before it is running again.",
                   Crash->Snapshot.Size ? "Your edits are intact"
                                        : "Each level is as its journal or its file last had it",
                   Copy ? ", and a copy of the level is in " : ".", Copy ? Copy : "");
    ShowLastingError(Editor, Message);
    return true;
}
