#include "document/document.h"

#include "document/companion_kinds.h"
#include "format/io/versions.h"

text NameOfAddress(level_address Address, arena *Arena) {
    text Name = FileNameOf(TextOf(Address.File));
    return Address.Entry ? TextOf(PushFormat(Arena, "%s #%u", Name.Data, Address.Entry)) : Name;
}

// Path may be the document's own, so the old arena is freed last.
void SetDocumentPath(document *Document, text Path) {
    arena Arena = {0};
    Document->Path = PushText(&Arena, Path);
    Document->Address = ParseAddress(Path, &Arena);
    Document->Name = NameOfAddress(Document->Address, &Arena);
    if (!Document->Address.Entry)
        FreeBuffer(&Document->Collection);
    FreeArena(&Document->PathArena);
    Document->PathArena = Arena;
    Document->IDInWorld = 0;
    if (Document->Level)
        SetLevelAddress(Document->Level, TextOf(Document->Address.File), Document->Address.Entry);
}

text FolderOfDocument(const document *Document) {
    return FolderOf(TextOf(Document->Address.File));
}

text StemOf(const document *Document, arena *Arena) {
    text Path = Document->Path;
    if (!Document->Address.Entry)
        return Document->Format->IsFolder ? Path : WithoutExtension(Path);
    return TextOf(PushFormat(Arena, "%.*s-%u", Spread(WithoutExtension(TextOf(Document->Address.File))),
                             Document->Address.Entry));
}

const char *ExportPath(const document *Document, const file_format *Format, arena *Arena) {
    text Path = Document->Path;
    if (!Document->Format->IsFolder && EndsWithAnyCase(Path, TextOf(Format->Extensions[0])))
        return PushText(Arena, Path).Data;
    text Stem = StemOf(Document, Arena);
    return PushFormat(Arena, "%.*s%s", Spread(Stem), Format->Extensions[0]);
}

// The formats that can be exports. Null past the last.
static const file_format *NthExportFormat(u32 Export) {
    for (u32 Index = 0; NthFormat(Index); Index++)
        if (NthFormat(Index)->IsExact && !Export--)
            return NthFormat(Index);
    return NULL;
}

file_stamp *FindExportStamp(document *Document, const char *Path, arena *Arena) {
    for (u32 Export = 0; Export < MAX_EXPORTS && NthExportFormat(Export); Export++)
        if (DoStringsMatch(Path, ExportPath(Document, NthExportFormat(Export), Arena)))
            return &Document->Disk.Exports[Export];
    return NULL;
}

void NoteExports(document *Document) {
    arena Arena = {0};
    for (u32 Export = 0; Export < MAX_EXPORTS && NthExportFormat(Export); Export++)
        Document->Disk.Exports[Export] =
            Platform()->Files.Stamp(ExportPath(Document, NthExportFormat(Export), &Arena));
    FreeArena(&Arena);
}

void ForgetBase(document *Document) {
    FreeBuffer(&Document->Base);
    Document->Disk.HasSoughtBase = false;
}

b32 HasLeftItsFile(const document *Document) {
    return Document->Disk.Hash &&
           HashLevelAt(Document->Level->Schema, Document->Address) != Document->Disk.Hash;
}

void LendDocument(const document *Document, const level *Level) {
    if (Document->Companion && Document->Clock)
        Document->Companion->Lend((Level ? Level : Document->Level)->Schema, Document->Path.Data, Level);
}

void ReplaceLevel(document *Document, level *Level) {
    // What is cached by revision must not mistake the new level for the old.
    Level->Revision = Document->Level ? Document->Level->Revision + 1 : 0;
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        Level->Tables[Table].ChangedAt = Level->Revision;
    LendDocument(Document, Level);
    FreeLevel(Document->Level);
    Document->Level = Level;
    SetLevelAddress(Level, TextOf(Document->Address.File), Document->Address.Entry);
    BuildEntityIndex(Level);
}

document *NewDocument(const schema *Schema, text Path) {
    document *Document = Allocate(document, 1);
    SetDocumentPath(Document, Path);
    Document->Format = GuessFormatOfPath(Document->Address.File);
    Document->Companion = FindCompanionKind(Path);
    ReplaceLevel(Document, NewLevel(Schema));
    NoteExports(Document);
    return Document;
}

void FreeDocument(document *Document) {
    if (!Document)
        return;
    LendDocument(Document, NULL);
    FreeLevel(Document->Level);
    FreeHistory(&Document->History);
    FreeArena(&Document->PathArena);
    FreeBuffers(&Document->Collection, &Document->Warnings, &Document->Base, &Document->Covered,
                &Document->SelectionTrail, &Document->WantedName, &Document->StepTimes);
    FreeLevel(Document->CoveredLevel);
    FreeRowSet(&Document->Selection);
    Release(Document);
}

// Findings are left out, as the editor keeps its own list of those up to date. The exception is a folder
// level's damaged files, which are the first findings.
void NoteLoadWarnings(document *Document, loaded_level Loaded, const diagnostics *Diagnostics) {
    u32 Damaged = CountLeftOutFiles(Loaded.Level);
    SetBuffer(&Document->Warnings, TextOf(Damaged && !Loaded.Format->IsFolder ? INCOMPLETE_COPY "\n" : ""));
    ForEach(const diagnostic, Item, &Diagnostics->List) {
        b32 IsDamage = Item->Severity == Severity_Finding && Item->File && Damaged;
        Damaged -= IsDamage ? 1 : 0;
        if (Item->Severity == Severity_Warning || IsDamage)
            AppendFormat(&Document->Warnings, "%s%s%s\n", Item->File ? Item->File : "",
                         Item->File ? ": " : "", Item->Message);
    }
}

b32 LoadDocument(document *Document, diagnostics *Diagnostics) {
    // The stamp is taken first, so a change during the read is noticed later rather than missed.
    Document->Disk.Seen = StampLevel(Document->Address.File, false);
    u64 Hash = 0;
    buffer Bytes = {0};
    loaded_level Loaded =
        LoadAndHashLevel(Document->Level->Schema, Document->Address, &Hash, &Bytes, Diagnostics);
    if (Loaded.Level && Document->Address.Entry)
        SetBuffer(&Document->Collection, BufferText(&Bytes));
    FreeBuffer(&Bytes);
    if (!Loaded.Level)
        return false;

    ReplaceLevel(Document, Loaded.Level);
    FreeHistory(&Document->History);
    Document->Format = Loaded.Format;
    Document->Disk.Hash = Hash;
    Document->Disk.Same = Document->Disk.Seen;
    Document->Disk.IsOnlyInMemory = Document->Disk.MayHaveMovedComments = false;
    Document->Covered.Size = Document->SelectionTrail.Size = 0;
    ForgetBase(Document);
    NoteLoadWarnings(Document, Loaded, Diagnostics);
    return true;
}

b32 IsStale(const document *Document, revision *At, u64 Other) {
    revision Before = *At;
    *At = (revision){Document->Serial, Document->Level->Revision, Other};
    return memcmp(At, &Before, sizeof(Before)) != 0;
}

b32 ListChangesSince(const level *Level, revision Before, revision Now, change_walk *Changes) {
    return Before.Serial == Now.Serial && Before.Other == Now.Other &&
           BeginChanges(Level, Before.Level, Changes);
}
