#include "document/merging.h"

#include "document/base_level.h"
#include "document/journal.h"
#include "document/moved_entries.h"
#include "document/steps.h"
#include "editor/board/conflicts.h"
#include "editor/core/dialog.h"
#include "merge/merge.h"

b32 CanMergeStored(const editor *Editor) {
    return HasBaseLevel(DesignOf(Editor));
}

static void ReportMerge(editor *Editor, const remarks *Warnings) {
    document *Document = Editor->Document;
    for (u32 Index = 0; Index < Warnings->List.Count; Index++)
        AppendFormat(&Document->Warnings, "%s\n", Warnings->List.Items[Index].Message);
    if (AnnounceConflicts(Editor))
        return;
    Editor->Workspace.Shows[Panel_Problems] |= Warnings->List.Count > 0;
    if (Warnings->List.Count)
        ShowNotice(Editor, "Merged %.*s, with %u warning%s. It is not saved yet.", Spread(NameOf(Document)),
                   Warnings->List.Count, Plural(Warnings->List.Count));
    else
        ShowNotice(Editor, "Merged %.*s. It is not saved yet.", Spread(NameOf(Document)));
}

// The file's version is the base from here on, so that the next change to it merges on its own.
static void MergeVersions(editor *Editor, const level *Base, loaded_level Theirs, u64 Hash) {
    document *Document = Editor->Document;
    merge_report Report = {0};
    if (KeepStepIf(Editor, MergeLevels(BeginStep(Editor, MERGE_STEP_LABEL), Base, Theirs.Level, &Report))) {
        if (!Document->Base.Size)
            AddBaseLevel(Document, Base, Document->Disk.Hash, 0);
        u32 Step = FinishStep(Editor) ? Document->History.Done : 0;
        AddBaseLevel(Document, Theirs.Level, Hash, Step);
        Document->Format = Theirs.Format;
        Document->Disk.IsOnlyInMemory = false;
        UpdateJournal(Editor, Document, Journal_Document);
        ReportMerge(Editor, &Report.Warnings);
    }
    FreeRemarks(&Report.Warnings);
}

void MergeStored(editor *Editor) {
    if (!FollowMovedPuzzles(Editor, Literal("")))
        return;
    document *Document = Editor->Document;
    location Where = LocationOf(Document);
    diagnostics Diagnostics = {0};
    loaded_level Theirs = {0};
    u64 Hash = 0;
    Document->Disk.Seen = StampLevel(Where.File, false);
    level *Base = MakeBaseLevel(Document);
    if (Base)
        Theirs = LoadCounterpart(Where, Base, Document->Level, &Hash, &Diagnostics);
    else
        Report(&Diagnostics, Severity_Error, InFile,
               "the version that you last saved no longer fits the game");
    if (Theirs.Level) {
        NoteLoadWarnings(Document, Theirs, &Diagnostics);
        MergeVersions(Editor, Base, Theirs, Hash);
    } else {
        ShowDiagnostics(Editor, "Could Not Merge", &Diagnostics, TextOf(Where.File));
    }
    FreeLevel(Base);
    FreeLevel(Theirs.Level);
    FreeDiagnostics(&Diagnostics);
}
