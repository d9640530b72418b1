#include "document/companions.h"

#include "merge/copy.h"
#include "world/edits.h"

// Unless its file loads, the document starts with a copy of the library's rows.
static document *OpenCompanion(document_list *List, const char *Path, const level *Rows, b32 HasFile) {
    document *Document = FindDocument(List, TextOf(Path));
    if (Document)
        return Document;
    Document = NewDocument(List->Schema, TextOf(Path));
    diagnostics Diagnostics = {0};
    if (!HasFile || !LoadDocument(Document, &Diagnostics))
        ReplaceLevel(Document, CopyLevel(Rows, &(key_map){0}));
    FreeDiagnostics(&Diagnostics);
    SwitchToDocument(List, Document);
    return Document;
}

document *OpenTilesetDocument(document_list *List, const tileset *Tileset) {
    return OpenCompanion(List, Tileset->Path, Tileset->Data, !Tileset->Problem.Text[0]);
}

document *OpenWorldDocumentAsItIs(document_list *List, const world *World) {
    return OpenCompanion(List, World->Path, World->Data,
                         World->Stamp.Kind != File_Missing && !World->Problem.Text[0]);
}

document *OpenWorldDocument(document_list *List, const world *World) {
    document *Document = OpenWorldDocumentAsItIs(List, World);
    level_writer Writer = {.Level = Document->Level};
    u64 Before = Document->Level->Revision;
    if (!Document->History.Open.Size)
        ListAllLevels(&Writer, WorldOfDocument(Document));
    if (Document->Level->Revision != Before)
        UpdateJournal(Document, Journal_Document);
    FreeWriter(&Writer);
    return Document;
}

b32 HasOrGetsWorldFile(const document_list *List, const world *World) {
    const document *Document = FindDocument(List, TextOf(World->Path));
    return World->Stamp.Kind != File_Missing || (Document && IsUnsaved(Document));
}

void CloseIdleWorlds(document_list *List) {
    for (u32 Index = List->Count; Index--;) {
        document *Document = List->Items[Index];
        if (Document->Companion == WorldKind() && !Document->Disk.Hash && !Document->History.Steps.Count &&
            !IsUnsaved(Document))
            CloseDocument(List, Document);
    }
}

const char *FindCompanionDamage(const document *Document) {
    return Document->Companion ? Document->Companion->FindDamage(Document) : NULL;
}

document *FindUnsavedCompanion(const document_list *List) {
    ForEach(document *, Document, List)
        if (IsSavedWithOpenLevel(*Document) && IsUnsaved(*Document))
            return *Document;
    return NULL;
}

b32 CheckCompanionStep(const document *Document, problem *Problem) {
    return !Document->Companion || !Document->History.Open.Size ||
           Document->Companion->CheckStep(Document, Problem);
}

static b32 CanMoveWithOpenLevel(const document_list *List, const document *Document,
                                history_direction Direction) {
    return NextStepOf(Document, Direction) < Document->History.Steps.Count &&
           (Document == List->Open ||
            (Document->FirstRemoteStep && NextStepOf(Document, Direction) + 1 >= Document->FirstRemoteStep) ||
            (Document->Companion && Document->Companion->IsUsedBy(Document, List->Open)));
}

static u64 TimeOfNextStep(const document *Document, history_direction Direction) {
    return TimeOfStep(Document, NextStepOf(Document, Direction));
}

document *FindNextToMove(const document_list *List, history_direction Direction) {
    document *Latest = NULL;
    for (u32 Index = 0; Index < List->Count; Index++) {
        document *Document = List->Items[Index];
        if (CanMoveWithOpenLevel(List, Document, Direction) &&
            (!Latest || TimeOfNextStep(Document, Direction) >= TimeOfNextStep(Latest, Direction)))
            Latest = Document;
    }
    return Latest;
}

// The level's step may link or unlink a tileset, so the companions are not asked whether it uses them.
void MoveInSharedHistory(document_list *List, history_direction Direction) {
    const document *First = FindNextToMove(List, Direction);
    u64 Time = First ? TimeOfNextStep(First, Direction) : 0;
    for (u32 Index = 0; Index < List->Count; Index++) {
        document *Document = List->Items[Index];
        u32 Step = NextStepOf(Document, Direction);
        if (Document == First ||
            (Time && Step < Document->History.Steps.Count && TimeOfStep(Document, Step) == Time))
            MoveInHistory(Document, Direction == Toward_Past ? Step : Step + 1);
    }
}
