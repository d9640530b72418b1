#include "document/saving.h"
#include "format/io/versions.h"
#include "merge/merge.h"

// The file's version is the base from here on, so that the next change to the file is merged on its own.
static void FinishMerge(document *Document, const level *Base, loaded_level Theirs, u64 Hash) {
    if (!Document->Base.Size)
        AddBaseLevel(Document, Base, Document->Disk.Hash, 0);
    u32 Step = CommitStep(Document, Literal(MERGE_STEP_LABEL)) ? Document->History.Done : 0;
    AddBaseLevel(Document, Theirs.Level, Hash, Step);
    Document->Format = Theirs.Format;
    Document->Disk.IsOnlyInMemory = false;
    UpdateJournal(Document, Journal_Document);
}

b32 MergeWithFile(document *Document, u32 *WarningCount, diagnostics *Diagnostics, problem *Problem) {
    Document->Disk.Seen = StampLevel(Document->Address.File, false);
    level *Base = MakeBaseLevel(Document);
    if (!Base)
        return ReportError(Diagnostics, InFile, "the version that you last saved no longer fits the game");
    u64 Hash = 0;
    loaded_level Theirs = LoadCounterpart(Document->Address, Base, Document->Level, &Hash, Diagnostics);
    level_writer Writer = {Document->Level, &Document->History, .Random = Platform()->RandomSeed()};
    merge_report Report = {0};
    if (Theirs.Level)
        NoteLoadWarnings(Document, Theirs, Diagnostics);
    b32 Ok = Theirs.Level && MergeLevels(&Writer, Base, Theirs.Level, &Report);
    if (Ok)
        FinishMerge(Document, Base, Theirs, Hash);
    else
        AbandonStep(Document);
    for (u32 Index = 0; Ok && Index < Report.Warnings.List.Count; Index++)
        AppendFormat(&Document->Warnings, "%s\n", Report.Warnings.List.Items[Index].Message);
    *WarningCount = Report.Warnings.List.Count;
    *Problem = Writer.Problem;
    FreeRemarks(&Report.Warnings);
    FreeWriter(&Writer);
    FreeLevel(Base);
    FreeLevel(Theirs.Level);
    return Ok;
}
