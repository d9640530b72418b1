#include "document/document.h"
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
static document *TakeDocumentHistory(document *Document, byte_reader *Reader, b32 HasSameStructs,
                                     diagnostics *Diagnostics) {
    if (!HasErrors(Diagnostics) && !TakeHistory(Reader, &Document->History))
        Report(Diagnostics, Severity_Error, InFile, "the undo history is damaged");
    problem Problem;
    if (!HasErrors(Diagnostics) && !HasSameStructs &&
        !AdaptHistory(&Document->History, Document->Level->Schema, &Problem))
        Report(Diagnostics, Severity_Error, InFile, "in the undo history, %s", Problem.Text);
    if (!HasErrors(Diagnostics))
        return Document;
    FreeDocument(Document);
    return NULL;
}

document *TakeDocument(const schema *Schema, byte_reader *Reader, b32 HasSameStructs,
                       diagnostics *Diagnostics) {
    document *Document = TakeDocumentHead(Schema, Reader);
    level *Level = DecodeLevel(Schema, TakeBytes(Reader, TakeLittleEndian(Reader, 4)), Diagnostics).Level;
    if (Level)
        ReplaceLevel(Document, Level);
    return TakeDocumentHistory(Document, Reader, HasSameStructs, Diagnostics);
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
    Document = TakeDocumentHistory(Document, Reader, false, Diagnostics);
    if (Document) {
        history *History = &Document->History;
        u32 Done = History->Done;
        History->Done = Minimum(History->SavedAt, History->Steps.Count);
        SeekHistory(History, Document->Level, Done);
    }
    return Document;
}
