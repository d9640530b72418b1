#include "document/selection.h"

#include "level/editing/cell_grids.h"

// The tables go by name, as a reload may add, remove or reorder them.
void AppendSelection(buffer *Out, const level *Level, const row_set *Set) {
    AppendVarint(Out, Level->TableCount);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        AppendBlob(Out, LayoutOf(Level, Table)->TableName);
        AppendBlob(Out, KeysAsBytes(KeysIn(Set, Table)));
    }
}

void RestoreSelection(document *Document, text Bytes) {
    byte_reader Reader = {Bytes, false};
    table_id Table;
    for (Table = 0; Table < Document->Level->TableCount; Table++)
        ClearKeys(WritableKeysIn(&Document->Selection, Table));
    for (u64 Left = TakeVarint(&Reader); Left && !Reader.Failed; Left--) {
        text Name = TakeBlob(&Reader), Keys = TakeBlob(&Reader);
        if (FindTable(Document->Level->Schema, Name, &Table))
            AddStoredKeys(WritableKeysIn(&Document->Selection, Table), Keys);
    }
}

// A record is a step's number, and what was selected after that step.
static void AppendTrailRecord(document *Document, u32 Step, const row_set *Set) {
    AppendVarint(&Document->SelectionTrail, Step);
    AppendSelection(&Document->SelectionTrail, Document->Level, Set);
}

// The last record up to a step, or an empty text at the start if there is none.
static text FindTrailRecord(const document *Document, u32 Step) {
    byte_reader Reader = {BufferText(&Document->SelectionTrail), false};
    text Found = TextBefore(Reader.Rest, 0);
    for (const char *Start = Reader.Rest.Data; Reader.Rest.Size && TakeVarint(&Reader) <= Step;
         Start = Reader.Rest.Data) {
        for (u64 Left = 2 * TakeVarint(&Reader); Left; Left--)
            TakeBlob(&Reader);
        Found = TextBetween(Start, Reader.Rest.Data);
    }
    return Found;
}

static void CutTrailAfter(document *Document, u32 Step) {
    text Last = FindTrailRecord(Document, Step);
    buffer *Trail = &Document->SelectionTrail;
    Trail->Size = Trail->Data ? (size_t)(Last.Data + Last.Size - Trail->Data) : 0;
}

void ExtendSelectionTrail(document *Document, const row_set *Landed) {
    CutTrailAfter(Document, Document->History.Done);
    if (!CountCellsInSet(Document->Level, Landed)) {
        Document->SelectionTrail.Size = 0;
        return;
    }
    if (!Document->SelectionTrail.Size)
        AppendTrailRecord(Document, 0, &Document->Selection);
    // A move that changed nothing makes no step.
    AppendTrailRecord(Document, Document->History.Done + (Document->History.Open.Size ? 1 : 0), Landed);
    Document->HasLandedInStep = Document->History.Open.Size > 0;
}

void EndStepInSelectionTrail(document *Document) {
    if (!Document->HasLandedInStep)
        CutTrailAfter(Document, Document->History.Done - 1);
    Document->HasLandedInStep = false;
}

void RetraceSelectionTrail(document *Document, u32 DoneBefore) {
    byte_reader Reader = {FindTrailRecord(Document, Document->History.Done), false};
    if (Reader.Rest.Data == FindTrailRecord(Document, DoneBefore).Data)
        return;
    TakeVarint(&Reader);
    RestoreSelection(Document, Reader.Rest);
    Document->SelectionRevision++;
}
