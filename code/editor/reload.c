#include "editor/reload.h"

#include "base/hash.h"
#include "base/path.h"
#include "editor/core/dialog.h"
#include "editor/core/preferences.h"
#include "editor/panels/level_panel.h"
#include "editor/playtest/playing.h"
#include "meta/state_text.h"

static void SyncKeys(snapshot *Snapshot, const char *Name, key_map *Map) {
    if (IsRestoring(Snapshot)) {
        for (byte_reader Reader = {FindRecord(Snapshot, Name), false}; Reader.Rest.Size >= 8;)
            SetMapped(Map, TakeLittleEndian(&Reader, 8), 1);
        return;
    }
    size_t Start = BeginRecord(Snapshot, Name);
    for (map_walk Walk = {.Map = Map}; NextKey(&Walk);)
        AppendLittleEndian(Snapshot->Out, Walk.Key, 8);
    EndRecord(Snapshot, Start);
}

static void SyncKeySet(snapshot *Snapshot, const char *Name, key_set *Set) {
    if (!IsRestoring(Snapshot)) {
        SyncBytes(Snapshot, Name, (u8 *)Set->Strips.Items, Set->Strips.Count * sizeof(key_strip));
        return;
    }
    AddStoredKeys(Set, FindRecord(Snapshot, Name));
}

static void SyncDocumentView(snapshot *Snapshot, document *Document) {
    SyncValue(Snapshot, Document->Disk);
    SyncValue(Snapshot, Document->Journal);
    SyncText(Snapshot, Document->Warnings);
    SyncText(Snapshot, Document->Base);
    SyncText(Snapshot, Document->CollectionBytes);
    SyncValue(Snapshot, Document->Camera);
    SyncValue(Snapshot, Document->ClipboardMark);
    SyncText(Snapshot, Document->Underneath);
    SyncText(Snapshot, Document->SelectionTrail);
    SyncKeySet(Snapshot, "Strips of chunks", &Document->Selection.Keys[Table_Chunks]);
    SyncKeySet(Snapshot, "Strips of entities", &Document->Selection.Keys[Table_Entities]);
}

static void SyncTools(snapshot *Snapshot, tool_state *Tools) {
    SyncValue(Snapshot, Tools->Tool);
    SyncText(Snapshot, Tools->EntityType);
    SyncText(Snapshot, Tools->ChunkType);
    SyncText(Snapshot, Tools->RouteMember);
    SyncValue(Snapshot, Tools->BrushSize);
    SyncValue(Snapshot, Tools->MovesFreely);
    SyncValue(Snapshot, Tools->HidesReferences);
    SyncKeys(Snapshot, "Hidden layers", &Tools->HiddenLayers);
    SyncKeys(Snapshot, "Locked layers", &Tools->LockedLayers);
}

static void SyncConversation(snapshot *Snapshot, editor *Editor) {
    SyncValue(Snapshot, Editor->Dialog.Kind);
    SyncText(Snapshot, Editor->Dialog.Title);
    SyncText(Snapshot, Editor->Dialog.Message);
    SyncText(Snapshot, Editor->Dialog.Field);
    SyncText(Snapshot, Editor->Dialog.Answers);
    SyncValue(Snapshot, Editor->Dialog.Choice);
    SyncValue(Snapshot, Editor->Dialog.WantsFocus);
    SyncText(Snapshot, Editor->Toast.Text);
    SyncValue(Snapshot, Editor->Toast.IsError);
    SyncValue(Snapshot, Editor->Toast.Until);
    SyncText(Snapshot, Editor->Save.Path);
    SyncValue(Snapshot, Editor->Save.Format);
    SyncValue(Snapshot, Editor->Save.BecomesFile);
    SyncValue(Snapshot, Editor->Save.IsConfirmed);
    SyncText(Snapshot, Editor->Save.Then);
}

static void SyncEditor(snapshot *Snapshot, editor *Editor) {
    SyncValue(Snapshot, Editor->JournalCount);
    SyncValue(Snapshot, Editor->Writer.Random);
    SyncText(Snapshot, Editor->StepLabel);
    SyncValue(Snapshot, Editor->Options);
    SyncValue(Snapshot, Editor->Gesture);
    SyncValue(Snapshot, Editor->Build);
    SyncValue(Snapshot, Editor->Solving.WaitsToBeAsked);
    SyncValue(Snapshot, Editor->Modifiers);
    SyncValue(Snapshot, Editor->IsSpaceHeld);
    SyncValue(Snapshot, Editor->Workspace.Shows);
    SyncText(Snapshot, Editor->Workspace.Recent);
    SyncText(Snapshot, Editor->Workspace.Search);
    SyncText(Snapshot, Editor->Workspace.Stored);
    SyncText(Snapshot, Editor->Comparison.Path);
    SyncValue(Snapshot, Editor->Comparison.Subject);
    SyncTools(Snapshot, &Editor->Tools);
    SyncConversation(Snapshot, Editor);
    SyncUI(Snapshot, &Editor->UI);
    SyncOverview(Snapshot, &Editor->Overview);
}

static u64 HashMemberNames(const schema *Schema) {
    u64 Sum = 0;
    for (u32 Table = 0; Table < Table_Count; Table++)
        for (u32 Index = 0; Index < Schema->Tables[Table].MemberCount; Index++)
            Sum += HashText(Table, Schema->Tables[Table].Members[Index].Address);
    return Sum;
}

// All that decides whether a member can hold a value.
static u64 HashMemberTypes(const schema *Schema) {
    u64 Hash = 0;
    for (const struct_layout *Layout = Schema->Tables; Layout < Schema->Tables + Table_Count; Layout++) {
        for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount;
             Member++) {
            const value_type *Type = &Member->Type;
            Hash = HashText(Hash + (Type->Kind << 8 | Type->ItemSize << 1 | !Type->IsList), Member->Address);
            for (u32 Index = 0; Type->Enum && Index < Type->Enum->EntryCount; Index++)
                Hash = HashText(Hash, TextOf(Type->Enum->Entries[Index].Name));
        }
        Hash = MixBits(Hash);
    }
    return Hash;
}

// True if the snapshot was written with the same. A long history then need not be read through.
static b32 SyncMemberTypes(snapshot *Snapshot, const schema *Schema) {
    u64 MemberTypes = IsRestoring(Snapshot) ? 0 : HashMemberTypes(Schema);
    SyncValue(Snapshot, MemberTypes);
    return MemberTypes == HashMemberTypes(Schema);
}

static const char *DocumentRecord(editor *Editor, u32 Index) {
    return PushFormat(&Editor->Scratch, "Document %u", Index);
}

static void SyncPlay(snapshot *Snapshot, play_session *Play, document *Copy) {
    SyncDocumentView(Snapshot, Copy);
    SyncPlaytest(Snapshot, &Play->Playtest);
    SyncValue(Snapshot, Play->Controls);
    SyncValue(Snapshot, Play->Pace);
}

void WriteSnapshot(editor *Editor, buffer *Out) {
    snapshot Snapshot = {.Out = Out};
    SyncEditor(&Snapshot, Editor);
    SyncMemberTypes(&Snapshot, Editor->Schema);
    size_t Start = BeginRecord(&Snapshot, "Game state");
    AppendState(Out, &Editor->Schema->State, Editor->GameState, &Editor->StatePool);
    AppendText(Out, BufferText(&Editor->KeptGameState));
    EndRecord(&Snapshot, Start);
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        Start = BeginRecord(&Snapshot, DocumentRecord(Editor, Index));
        AppendDocument(Out, Editor->Documents.Items[Index]);
        AppendLittleEndian(Out, HashMemberNames(Editor->Schema), 8);
        AppendLittleEndian(Out, HashUnknown(Editor->Documents.Items[Index]->Level), 8);
        SyncDocumentView(&Snapshot, Editor->Documents.Items[Index]);
        EndRecord(&Snapshot, Start);
    }
    if (IsPlaying(Editor)) {
        Start = BeginRecord(&Snapshot, "Playtest");
        AppendDocument(Out, Editor->Play.Copy);
        SyncPlay(&Snapshot, &Editor->Play, Editor->Play.Copy);
        EndRecord(&Snapshot, Start);
    }
}

// What the level holds that the game no longer knows is a warning, as if it had come from the file.
static void NoteNewWarnings(editor *Editor, document *Document, const diagnostics *Diagnostics) {
    buffer Warnings = {0};
    for (u32 Index = 0; Index < Diagnostics->List.Count; Index++)
        if (Diagnostics->List.Items[Index].Severity == Severity_Warning)
            AppendFormat(&Warnings, "%s\n", Diagnostics->List.Items[Index].Message);
    if (Warnings.Size)
        AppendFormat(&Editor->ReloadNotice, "%.*s: %.*s", Spread(NameOf(Document)),
                     Spread(BufferText(&Warnings)));
    SetBuffer(&Document->Warnings, BufferText(&Warnings));
    FreeBuffer(&Warnings);
}

static b32 RestoreDocument(editor *Editor, text Record, b32 HasSameStructs, problem *Problem) {
    byte_reader Reader = {Record, false};
    diagnostics Diagnostics = {0};
    document *Document = TakeDocument(Editor->Schema, &Reader, HasSameStructs, &Diagnostics);
    if (Document) {
        u64 Names = TakeLittleEndian(&Reader, 8), Unknown = TakeLittleEndian(&Reader, 8);
        SyncDocumentView(&(snapshot){.In = Reader.Rest}, Document);
        Document->Journal.IsOutdated |= Names != HashMemberNames(Editor->Schema);
        if (!HasSameStructs)
            Document->Disk.Same = (file_stamp){0}; // The file may now read as something else.
        if (Unknown != HashUnknown(Document->Level))
            NoteNewWarnings(Editor, Document, &Diagnostics);
        PushItem(&Editor->Documents, Document);
        Editor->Document = Document; // The open one is the last.
    } else {
        text Name = FileNameOf(TakeBlob(&(byte_reader){Record, false}));
        SetProblem(Problem, "%.*s: %s", Spread(Name), FirstError(&Diagnostics)->Message);
    }
    FreeDiagnostics(&Diagnostics);
    return Document != NULL;
}

// A playtest holds no work, so one that does not fit the new code ends rather than stopping the reload.
static void RestorePlay(editor *Editor, text Record, b32 HasSameStructs) {
    byte_reader Reader = {Record, false};
    diagnostics Diagnostics = {0};
    document *Copy = TakeDocument(Editor->Schema, &Reader, HasSameStructs, &Diagnostics);
    if (Copy && CanPlay(Editor)) {
        SyncPlay(&(snapshot){.In = Reader.Rest}, &Editor->Play, Copy);
        AdoptPlayCopy(Editor, Copy);
    } else {
        AppendFormat(&Editor->ReloadNotice, "The playtest has ended: %s\n",
                     Copy ? "the game has no rules now" : FirstError(&Diagnostics)->Message);
        Editor->Gesture = (gesture){0};
        if (Copy)
            FreeDocument(Copy);
    }
    FreeDiagnostics(&Diagnostics);
}

b32 RestoreSnapshot(editor *Editor, text Bytes, problem *Problem) {
    snapshot Snapshot = {.In = Bytes};
    ReloadPreferences(Editor);
    SyncEditor(&Snapshot, Editor);
    b32 HasSameStructs = SyncMemberTypes(&Snapshot, Editor->Schema);
    if (!RestoreState(FindRecord(&Snapshot, "Game state"), &Editor->Schema->State, Editor->GameState,
                      &Editor->StatePool, &Editor->KeptGameState, &Editor->ReloadNotice, Problem))
        return false;
    for (u32 Index = 0; FindRecord(&Snapshot, DocumentRecord(Editor, Index)).Data; Index++)
        if (!RestoreDocument(Editor, FindRecord(&Snapshot, DocumentRecord(Editor, Index)), HasSameStructs,
                             Problem))
            return false;
    if (!Editor->Document)
        return Fail(Problem, "the snapshot holds no level");
    if (FindRecord(&Snapshot, "Playtest").Data)
        RestorePlay(Editor, FindRecord(&Snapshot, "Playtest"), HasSameStructs);
    Editor->DocumentRevision++;
    RefreshLevelList(Editor);
    return true;
}
