#include "document/saving.h"
#include "format/io/saving.h"
#include "format/io/versions.h"

void AppendDocument(buffer *Out, const document *Document, b32 WithLevel) {
    AppendBlob(Out, Document->Path);
    AppendVarint(Out, Document->Format->Number);
    AppendLittleEndian(Out, Document->Disk.Hash, 8);
    if (WithLevel) {
        AppendLittleEndian(Out, 0, 4);
        size_t Start = Out->Size;
        EncodeSnapshot(Document->Level, Out);
        PatchLittleEndian32(Out, Start - 4, (u32)(Out->Size - Start));
    }
    AppendHistory(Out, &Document->History);
}

static document *TakeDocumentHead(const schema *Schema, byte_reader *Reader) {
    document *Document = NewDocument(Schema, TakeBlob(Reader));
    Document->Format = FindFormatByNumber(TakeVarint(Reader));
    Document->Disk.Hash = TakeLittleEndian(Reader, 8);
    return Document;
}

// If there is an error, from here or from an earlier step, frees the document and returns null.
static document *TakeDocumentHistory(document *Document, byte_reader *Reader, diagnostics *Diagnostics) {
    if (!HasErrors(Diagnostics) && !TakeHistory(Reader, &Document->History))
        Report(Diagnostics, Severity_Error, InFile, "the undo history is damaged");
    if (!HasErrors(Diagnostics))
        return Document;
    FreeDocument(Document);
    return NULL;
}

document *TakeDocument(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics) {
    document *Document = TakeDocumentHead(Schema, Reader);
    level *Level = DecodeLevel(Schema, TakeBytes(Reader, TakeLittleEndian(Reader, 4)), Diagnostics).Level;
    if (Level)
        ReplaceLevel(Document, Level);
    return TakeDocumentHistory(Document, Reader, Diagnostics);
}

document *TakeDocumentOnFile(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics) {
    document *Document = TakeDocumentHead(Schema, Reader);
    u64 Hash = Document->Disk.Hash;
    if (HashLevelAt(Schema, Document->Address) != Hash)
        Report(
            Diagnostics, Severity_Error, InFile,
            "its edits build on %s, which has changed since; put the earlier version back, and start again",
            Document->Path.Data);
    else
        LoadDocument(Document, Diagnostics);
    return TakeDocumentHistory(Document, Reader, Diagnostics);
}

// The versions in Base are each under the number of a merge's step. See base_level.c.
static void RenumberBaseLevels(document *Document, u32 Forgotten) {
    buffer Renumbered = {0};
    for (byte_reader Reader = {BufferText(&Document->Base), false}; Reader.Rest.Size && !Reader.Failed;) {
        u64 Step = TakeVarint(&Reader), Hash = TakeLittleEndian(&Reader, 8);
        text Level = TakeBlob(&Reader);
        if (Step <= Forgotten && !IsMergeInEffect(&Document->History, Step))
            continue;
        AppendVarint(&Renumbered, Step - Minimum(Step, Forgotten));
        AppendLittleEndian(&Renumbered, Hash, 8);
        AppendBlob(&Renumbered, Level);
    }
    FreeBuffer(&Document->Base);
    Document->Base = Renumbered;
}

b32 FitHistory(document *Document, history_cut *Cut, diagnostics *Diagnostics) {
    history *History = &Document->History;
    const schema *Schema = Document->Level->Schema;
    problem Problem;
    *Cut = (history_cut){0};
    if (AdaptHistory(History, Schema, &Problem))
        return true;
    step_range Kept = FindFittingSteps(History, Schema, &Cut->Reason);
    Cut->Oldest = Kept.First;
    Cut->Count = History->Steps.Count - (Kept.End - Kept.First);
    RenumberBaseLevels(Document, Kept.First);
    CutHistory(History, Kept);
    Document->SelectionTrail.Size = Document->StepTimes.Size = 0;
    Document->Journal.IsOutdated = true;
    return AdaptHistory(History, Schema, &Problem) ||
           ReportError(Diagnostics, InFile, "in the undo history, %s", Problem.Text);
}

void AppendCutNotice(buffer *Out, const history_cut *Cut) {
    AppendFormat(Out, "forgot %u undo step%s, because in the undo history, %s\n", Cut->Count,
                 Plural(Cut->Count), Cut->Reason.Text);
}
