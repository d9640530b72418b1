#include "document/document_list.h"
#include "format/io/saving.h"
#include "level/access/stage.h"

static b32 AreStoredAlike(const level *A, const level *B, const file_format *Format) {
    buffer Bytes[2] = {0};
    return EncodeLevel(A, Format, Enums_AsNames, &Bytes[0], &(diagnostics){0}) &&
           EncodeLevel(B, Format, Enums_AsNames, &Bytes[1], &(diagnostics){0}) &&
           TextsMatch(BufferText(&Bytes[0]), BufferText(&Bytes[1]));
}

// The document as of its last finished gesture. Null if the one in memory is the best there is.
static const document *LoadTrusted(document_list *List, const document *Document) {
    diagnostics Ignored = {0};
    if (Document->Journal.Number && !Document->Journal.HasFailed)
        return LoadJournal(List->Schema, JournalPath(&List->Journals, Document->Journal.Number), &Ignored);
    const history *History = &Document->History;
    document *Stored = NewDocument(List->Schema, Document->Path);
    if (History->Done != History->SavedAt ||
        (Document->Disk.Hash &&
         !(LoadDocument(Stored, &Ignored) && Stored->Disk.Hash == Document->Disk.Hash)))
        return NULL;
    // Loading this format renumbers the entities, so the history would not fit the file's level. The file is
    // then taken, without a history, only if the level in memory differs from it.
    if (Document->Format->LacksIDs && History->Steps.Count)
        return AreStoredAlike(Document->Level, Stored->Level, Document->Format) ? NULL : Stored;
    Stored->History = *History;
    Stored->History.Open.Size = 0;
    return Stored;
}

// Nothing is freed: the damaged memory is best left alone, and the host abandons all of it next.
void RestoreTrustedLevels(document_list *List) {
    for (u32 Index = 0; Index < List->Count; Index++) {
        document *Document = List->Items[Index];
        if (Document->Level->Stage) // One of the game's tools was running.
            DiscardStage(Document->Level->Stage);
        const document *Trusted = LoadTrusted(List, Document);
        if (Trusted) {
            Document->Level = Trusted->Level;
            Document->History = Trusted->History;
        } else {
            RevertOpenStep(&Document->History, Document->Level);
        }
    }
}

b32 LoadOwnJournals(document_list *List, problem *Problem) {
    u32_array Numbers = {0};
    diagnostics Diagnostics = {0};
    b32 Ok = true;
    ListOwnJournals(&List->Journals, &Numbers);
    for (u32 Index = 0; Ok && Index < Numbers.Count; Index++) {
        const char *Path = JournalPath(&List->Journals, Numbers.Items[Index]);
        document *Document = LoadJournal(List->Schema, Path, &Diagnostics);
        Ok = Document || Fail(Problem, "%s: %s", Path, FirstError(&Diagnostics)->Message);
        if (Document) {
            Document->Journal.Number = Numbers.Items[Index];
            List->Journals.Count = Maximum(List->Journals.Count, Document->Journal.Number);
            SwitchToDocument(List, Document);
        }
    }
    FreeItems(&Numbers);
    FreeDiagnostics(&Diagnostics);
    return Ok;
}
