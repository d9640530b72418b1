#include "document/document.h"

#include "base/path.h"
#include "format/binary/binary.h"
#include "level/spatial.h"

void SetDocumentPath(document *Document, text Path) {
    arena Arena = {0};
    location Where = Locate(Path, &Arena);
    SetBuffer(&Document->Path, PushText(&Arena, Path));
    Document->Puzzle = Where.Puzzle;
    Document->Collection.Size = Document->PuzzleName.Size = 0;
    if (Where.Puzzle) {
        SetBuffer(&Document->Collection, TextOf(Where.File));
        AppendFormat(&Document->PuzzleName, "%s #%u", FileNameOf(TextOf(Where.File)).Data, Where.Puzzle);
    } else {
        FreeBuffer(&Document->CollectionBytes);
    }
    FreeArena(&Arena);
}

const char *PathOf(document *Document) {
    return BufferString(&Document->Path);
}

location LocationOf(document *Document) {
    return (location){BufferString(Document->Puzzle ? &Document->Collection : &Document->Path),
                      Document->Puzzle};
}

text FolderOfDocument(const document *Document) {
    return FolderOf(BufferText(Document->Puzzle ? &Document->Collection : &Document->Path));
}

text NameOf(const document *Document) {
    return Document->Puzzle ? BufferText(&Document->PuzzleName) : FileNameOf(BufferText(&Document->Path));
}

text StemOf(const document *Document, arena *Arena) {
    text Path = BufferText(&Document->Path);
    if (!Document->Puzzle)
        return Document->Format == Format_Folder ? Path : WithoutExtension(Path);
    return TextOf(PushFormat(Arena, "%.*s-%u", Spread(WithoutExtension(BufferText(&Document->Collection))),
                             Document->Puzzle));
}

const char *ExportPath(const document *Document, level_format Format, arena *Arena) {
    text Path = BufferText(&Document->Path);
    if (Document->Format != Format_Folder && EndsWithAnyCase(Path, TextOf(UsualExtension(Format))))
        return PushText(Arena, Path).Data;
    text Stem = StemOf(Document, Arena);
    return PushFormat(Arena, "%.*s%s", Spread(Stem), UsualExtension(Format));
}

void NoteExports(document *Document) {
    arena Arena = {0};
    for (level_format Format = Format_Text; Format <= Format_Binary; Format++)
        Document->Disk.Exports[Format] = Platform()->Files.Stamp(ExportPath(Document, Format, &Arena));
    FreeArena(&Arena);
}

void ForgetBase(document *Document) {
    FreeBuffer(&Document->Base);
    Document->Disk.HasSoughtBase = false;
}

b32 HasLeftItsFile(document *Document) {
    return Document->Disk.Hash &&
           HashLocation(Document->Level->Schema, LocationOf(Document)) != Document->Disk.Hash;
}

static void AdoptLevel(document *Document, level *Level) {
    // What is cached by revision must not mistake the new level for the old.
    Level->Revision = Document->Level ? Document->Level->Revision + 1 : 0;
    FreeLevel(Document->Level);
    Document->Level = Level;
    BuildEntityIndex(Level);
}

document *NewDocument(const schema *Schema, text Path) {
    document *Document = Allocate(document, 1);
    SetDocumentPath(Document, Path);
    FormatOfExtension(TextOf(LocationOf(Document).File), &Document->Format);
    if (Platform()->Files.Stamp(PathOf(Document)).Kind == File_Folder)
        Document->Format = Format_Folder;
    AdoptLevel(Document, NewLevel(Schema));
    NoteExports(Document);
    return Document;
}

void FreeDocument(document *Document) {
    FreeLevel(Document->Level);
    FreeHistory(&Document->History);
    FreeBuffer(&Document->Path);
    FreeBuffer(&Document->Collection);
    FreeBuffer(&Document->PuzzleName);
    FreeBuffer(&Document->CollectionBytes);
    FreeBuffer(&Document->Warnings);
    FreeBuffer(&Document->Base);
    FreeBuffer(&Document->Underneath);
    FreeBuffer(&Document->SelectionTrail);
    FreeLevel(Document->Uncovered);
    FreeRowSet(&Document->Selection);
    Release(Document);
}

// The findings are left out, as the editor keeps those up to date, but for a folder's damaged files. They
// come first.
void NoteLoadWarnings(document *Document, loaded_level Loaded, const diagnostics *Diagnostics) {
    u32 Damaged = CountLeftOutFiles(Loaded.Level);
    SetBuffer(&Document->Warnings,
              Damaged && Loaded.Format != Format_Folder ? Literal(INCOMPLETE_COPY "\n") : Literal(""));
    for (u32 Index = 0; Index < Diagnostics->List.Count; Index++) {
        const diagnostic *Item = &Diagnostics->List.Items[Index];
        b32 IsDamage = Item->Severity == Severity_Finding && Item->Part && Damaged;
        Damaged -= IsDamage ? 1 : 0;
        if (Item->Severity == Severity_Warning || IsDamage)
            AppendFormat(&Document->Warnings, "%s%s%s\n", Item->Part ? Item->Part : "",
                         Item->Part ? ": " : "", Item->Message);
    }
}

b32 LoadDocument(document *Document, diagnostics *Diagnostics) {
    // The stamp is taken first, so a change during the read is noticed later rather than missed.
    Document->Disk.Seen = StampLevel(LocationOf(Document).File, false);
    u64 Hash = 0;
    buffer Bytes = {0};
    loaded_level Loaded =
        LoadLocationAndBytes(Document->Level->Schema, LocationOf(Document), &Hash, &Bytes, Diagnostics);
    if (Loaded.Level && Document->Puzzle)
        SetBuffer(&Document->CollectionBytes, BufferText(&Bytes));
    FreeBuffer(&Bytes);
    if (!Loaded.Level)
        return false;

    AdoptLevel(Document, Loaded.Level);
    FreeHistory(&Document->History);
    Document->Format = Loaded.Format;
    Document->Disk.Hash = Hash;
    Document->Disk.Same = Document->Disk.Seen;
    Document->Disk.IsOnlyInMemory = Document->Disk.MayHaveMovedComments = false;
    Document->Underneath.Size = Document->SelectionTrail.Size = 0;
    ForgetBase(Document);
    NoteLoadWarnings(Document, Loaded, Diagnostics);
    return true;
}

static void AppendDocumentHead(buffer *Out, const document *Document) {
    AppendBlob(Out, BufferText(&Document->Path));
    AppendVarint(Out, Document->Format);
    AppendLittleEndian(Out, Document->Disk.Hash, 8);
}

void AppendDocument(buffer *Out, const document *Document) {
    AppendDocumentHead(Out, Document);
    AppendLittleEndian(Out, 0, 4);
    size_t Start = Out->Size;
    WriteBinaryLevel(Document->Level, Binary_Snapshot, Out);
    PatchLittleEndian32(Out, Start - 4, (u32)(Out->Size - Start));
    AppendHistory(Out, &Document->History);
}

void AppendDocumentOnFile(buffer *Out, const document *Document) {
    AppendDocumentHead(Out, Document);
    AppendHistory(Out, &Document->History);
}

static document *TakeDocumentHead(const schema *Schema, byte_reader *Reader) {
    document *Document = NewDocument(Schema, TakeBlob(Reader));
    u64 Format = TakeVarint(Reader);
    Document->Format = (level_format)Minimum(Format, Format_Folder);
    Document->Disk.Hash = TakeLittleEndian(Reader, 8);
    return Document;
}

// Frees the document after an error, whether now or earlier.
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
        AdoptLevel(Document, Level);
    return TakeDocumentHistory(Document, Reader, HasSameStructs, Diagnostics);
}

document *TakeDocumentOnFile(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics) {
    document *Document = TakeDocumentHead(Schema, Reader);
    u64 Hash = Document->Disk.Hash;
    if (HashLocation(Schema, LocationOf(Document)) != Hash)
        Report(
            Diagnostics, Severity_Error, InFile,
            "its edits build on %s, which has changed since; put the earlier version back, and start again",
            PathOf(Document));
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
