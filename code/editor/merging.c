#include "editor/merging.h"

#include "editor/base_level.h"
#include "editor/conflicts.h"
#include "editor/dialog.h"
#include "editor/journal.h"
#include "editor/steps.h"
#include "merge/merge.h"

#define NOT_MERGED_TITLE "Could Not Merge"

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
static b32 MergeVersions(editor *Editor, const level *Base, const level *Theirs) {
    merge_report Report = {0};
    b32 Ok = KeepStepIf(Editor, MergeLevels(BeginStep(Editor, "Merge with the file"), Base, Theirs, &Report));
    if (Ok) {
        SetBaseLevel(Editor->Document, Theirs);
        FinishStep(Editor);
        ReportMerge(Editor, &Report.Warnings);
    }
    FreeRemarks(&Report.Warnings);
    return Ok;
}

void MergeStored(editor *Editor) {
    document *Document = Editor->Document;
    location Where = LocationOf(Document);
    diagnostics Diagnostics = {0};
    level_format Format;
    u64 Hash = 0;
    Document->Disk.Seen = StampLevel(Where.File, false);
    level *Base = MakeBaseLevel(Document);
    level *Theirs = Base ? LoadCounterpart(Where, Base, Document->Level, &Hash, &Format, &Diagnostics) : NULL;
    if (!Base)
        Report(&Diagnostics, Severity_Error, InFile,
               "the version that you last saved no longer fits the game");
    if (!Theirs) {
        ShowDiagnostics(Editor, NOT_MERGED_TITLE, &Diagnostics, TextOf(Where.File));
    } else if (MergeVersions(Editor, Base, Theirs)) {
        Document->Format = Format;
        Document->Disk.Hash = Hash;
        Document->Disk.IsMissing = false;
        UpdateJournal(Editor, Document, Journal_Document);
    }
    FreeLevel(Base);
    FreeLevel(Theirs);
    FreeDiagnostics(&Diagnostics);
}
