#include "document/selection_trail.h"

// A record is a step's number, and the strips of the chunks and of the entities that were selected after it.
static void AppendTrailRecord(buffer *Trail, u32 Step, const row_set *Set) {
    AppendVarint(Trail, Step);
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++)
        AppendBlob(Trail, (text){(const char *)Set->Keys[Table].Strips.Items,
                                 Set->Keys[Table].Strips.Count * sizeof(key_strip)});
}

// The last record up to a step, or an empty text at the start if there is none.
static text FindTrailRecord(const document *Document, u32 Step) {
    byte_reader Reader = {BufferText(&Document->SelectionTrail), false};
    text Found = TextBefore(Reader.Rest, 0);
    for (const char *Start = Reader.Rest.Data; Reader.Rest.Size && TakeVarint(&Reader) <= Step;
         Start = Reader.Rest.Data) {
        TakeBlob(&Reader);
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
    if (!Landed->Keys[Table_Chunks].Count) {
        Document->SelectionTrail.Size = 0;
        return;
    }
    if (!Document->SelectionTrail.Size)
        AppendTrailRecord(&Document->SelectionTrail, 0, &Document->Selection);
    // A move that changed nothing makes no step.
    AppendTrailRecord(&Document->SelectionTrail,
                      Document->History.Done + (Document->History.Open.Size ? 1 : 0), Landed);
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
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        ClearKeys(&Document->Selection.Keys[Table]);
        AddStoredKeys(&Document->Selection.Keys[Table], TakeBlob(&Reader));
    }
    Document->SelectionRevision++;
}
