#include "document/document_list.h"
#include "document/selection.h"

#include <stdio.h>

// All but what AppendDocument stores.
static void SyncDocumentState(snapshot *Snapshot, document *Document) {
    SyncValue(Snapshot, Document->Serial);
    SyncValue(Snapshot, Document->Disk);
    SyncValue(Snapshot, Document->Journal);
    SyncText(Snapshot, Document->Warnings);
    SyncText(Snapshot, Document->Base);
    SyncText(Snapshot, Document->Collection);
    SyncText(Snapshot, Document->WantedName);
    SyncValue(Snapshot, Document->Camera);
    SyncValue(Snapshot, Document->ActiveLayer);
    SyncValue(Snapshot, Document->ClipboardMark);
    SyncText(Snapshot, Document->Covered);
    SyncText(Snapshot, Document->SelectionTrail);
    SyncText(Snapshot, Document->StepTimes);
    SyncValue(Snapshot, Document->CurrentTileset);
    SyncValue(Snapshot, Document->FirstRemoteStep);
}

// The order of the members does not count.
static u64 HashNamesIn(const struct_layout *Layout, u64 Seed) {
    u64 Sum = Seed;
    ForEachMember(Member, Layout) {
        u64 Hash = HashText(Seed, Member->Address);
        Sum += Member->Type.Kind == Kind_Struct ? HashNamesIn(Member->Type.Struct, Hash) : Hash;
    }
    return Sum;
}

static u64 HashMemberNames(const schema *Schema) {
    u64 Sum = 0;
    for (table_id Table = 0; Table < Schema->TableCount; Table++)
        Sum += HashNamesIn(&Schema->Tables[Table], HashText(0, Schema->Tables[Table].TableName));
    return Sum;
}

// A hash of all that decides whether a member can hold a value.
static u64 HashTypesIn(const struct_layout *Layout, u64 Hash) {
    ForEachMember(Member, Layout) {
        const value_type *Type = &Member->Type;
        Hash = HashText(MixBits(Hash + ValueSize(Type)) + Type->Shape, TextOf(Member->Definition->Type));
        Hash = HashText(MixBits(Hash + Type->Length) + Type->Kind, Member->Address);
        for (u32 Index = 0; Type->Enum && Index < Type->Enum->EntryCount; Index++)
            Hash = HashText(Hash, TextOf(Type->Enum->Entries[Index].Name));
        if (Type->Kind == Kind_Struct)
            Hash = HashTypesIn(Type->Struct, Hash);
    }
    return MixBits(Hash);
}

static u64 HashMemberTypes(const schema *Schema) {
    u64 Hash = 0;
    for (const struct_layout *Table = Schema->Tables; Table < Schema->Tables + Schema->TableCount; Table++)
        Hash = HashTypesIn(Table, HashText(Hash + Table->MaxID, Table->TableName));
    return Hash;
}

b32 SyncMemberTypes(snapshot *Snapshot, const schema *Schema) {
    u64 MemberTypes = IsRestoring(Snapshot) ? 0 : HashMemberTypes(Schema);
    SyncValue(Snapshot, MemberTypes);
    return MemberTypes == HashMemberTypes(Schema);
}

// What the level holds and the game no longer knows gets a warning, as it would when loading a file.
static void NoteNewWarnings(document *Document, const diagnostics *Diagnostics, buffer *Notice) {
    buffer *Warnings = &Document->Warnings;
    Warnings->Size = 0;
    ForEach(const diagnostic, Item, &Diagnostics->List)
        if (Item->Severity == Severity_Warning)
            AppendFormat(Warnings, "%s\n", Item->Message);
    if (Warnings->Size)
        AppendFormat(Notice, "%.*s: %.*s", Spread(Document->Name), Spread(BufferText(Warnings)));
}

void WriteDocument(snapshot *Snapshot, const char *RecordName, document *Document) {
    size_t Start = BeginRecord(Snapshot, RecordName);
    AppendDocument(Snapshot->Out, Document, true);
    AppendLittleEndian(Snapshot->Out, HashMemberNames(Document->Level->Schema), 8);
    AppendLittleEndian(Snapshot->Out, HashUnknown(Document->Level), 8);
    SyncDocumentState(Snapshot, Document);
    size_t SelectionStart = BeginRecord(Snapshot, "Selection");
    AppendSelection(Snapshot->Out, Document->Level, &Document->Selection);
    EndRecord(Snapshot, SelectionStart);
    EndRecord(Snapshot, Start);
}

document *RestoreDocument(const schema *Schema, text Record, b32 HasSameStructs, buffer *Notice,
                          diagnostics *Diagnostics) {
    byte_reader Reader = {Record, false};
    document *Document = TakeDocument(Schema, &Reader, Diagnostics);
    if (!Document)
        return NULL;
    u64 Names = TakeLittleEndian(&Reader, 8), Unknown = TakeLittleEndian(&Reader, 8);
    snapshot Rest = {.In = Reader.Rest};
    SyncDocumentState(&Rest, Document);
    RestoreSelection(Document, FindRecord(&Rest, "Selection"));
    Document->Journal.IsOutdated |= Names != HashMemberNames(Schema);
    if (!HasSameStructs)
        Document->Disk.Same = (file_stamp){0}; // The file may now read as something else.
    history_cut Cut = {0};
    if (!HasSameStructs && !FitHistory(Document, &Cut, Diagnostics)) {
        FreeDocument(Document);
        return NULL;
    }
    if (Notice && Cut.Count) {
        AppendFormat(Notice, "%.*s: ", Spread(Document->Name));
        AppendCutNotice(Notice, &Cut);
    }
    if (Notice && Unknown != HashUnknown(Document->Level))
        NoteNewWarnings(Document, Diagnostics, Notice);
    return Document;
}

static b32 RestoreIntoList(document_list *List, text Record, b32 HasSameStructs, buffer *Notice,
                           problem *Problem) {
    diagnostics Diagnostics = {0};
    document *Document = RestoreDocument(List->Schema, Record, HasSameStructs, Notice, &Diagnostics);
    text Name = FileNameOf(TakeBlob(&(byte_reader){Record, false}));
    if (Document)
        AddDocument(List, Document);
    else
        SetProblem(Problem, "%.*s: %s", Spread(Name), FirstError(&Diagnostics)->Message);
    FreeDiagnostics(&Diagnostics);
    return Document != NULL;
}

b32 SyncDocuments(snapshot *Snapshot, document_list *List, b32 HasSameStructs, buffer *Notice,
                  problem *Problem) {
    document *Before = List->Open;
    u32 Count = IsRestoring(Snapshot) ? 0 : List->Count;
    SyncBytes(Snapshot, "Document count", (u8 *)&Count, sizeof(Count));
    SyncValue(Snapshot, List->Journals.Count);
    SyncValue(Snapshot, List->LastSerial);
    SyncValue(Snapshot, List->Clock);
    for (u32 Index = 0; Index < Count; Index++) {
        char Name[32];
        snprintf(Name, sizeof(Name), "Document %u", Index);
        if (!IsRestoring(Snapshot))
            WriteDocument(Snapshot, Name, List->Items[Index]);
        else if (!RestoreIntoList(List, FindRecord(Snapshot, Name), HasSameStructs, Notice, Problem))
            return false;
    }
    if (List->Open != Before)
        CloseDocument(List, Before); // The empty one that a new list starts with.
    return Count || Fail(Problem, "the snapshot holds no level");
}
