#include "editor/document.h"

#include "base/hash.h"
#include "base/path.h"
#include "format/binary_format.h"
#include "level/spatial.h"

const char *PathOf(document *Document) {
    return BufferString(&Document->Path);
}

text NameOf(const document *Document) {
    return FileNameOf(BufferText(&Document->Path));
}

u64 HashFile(text Bytes) {
    return HashText(0, Bytes) | 1;
}

const char *ExportPath(const document *Document, level_format Format, arena *Arena) {
    text Path = BufferText(&Document->Path);
    const char *Extension = Format == Format_Text ? ".omm" : ".bin";
    if (EndsWithAnyCase(Path, TextOf(Extension)))
        return PushText(Arena, Path).Data;
    return PushFormat(Arena, "%.*s%s", Spread(WithoutExtension(Path)), Extension);
}

void NoteExports(document *Document) {
    arena Arena = {0};
    for (level_format Format = Format_Text; Format <= Format_Binary; Format++)
        Document->Disk.Exports[Format] = Platform()->Files.Stamp(ExportPath(Document, Format, &Arena));
    FreeArena(&Arena);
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
    SetBuffer(&Document->Path, Path);
    FormatOfExtension(Path, &Document->Format);
    AdoptLevel(Document, NewLevel(Schema));
    NoteExports(Document);
    return Document;
}

void FreeDocument(document *Document) {
    FreeLevel(Document->Level);
    FreeHistory(&Document->History);
    FreeBuffer(&Document->Path);
    FreeBuffer(&Document->Warnings);
    FreeBuffer(&Document->Underneath);
    FreeRowSet(&Document->Selection);
    Release(Document);
}

b32 LoadDocument(document *Document, diagnostics *Diagnostics) {
    // The stamp is taken first, so a change during the read is noticed later rather than missed.
    Document->Disk.Seen = Platform()->Files.Stamp(PathOf(Document));
    buffer Bytes = {0};
    loaded_level Loaded = {0};
    if (ReadFileOrReport(PathOf(Document), &Bytes, Diagnostics))
        Loaded = DecodeLevel(Document->Level->Schema, BufferText(&Bytes), Diagnostics);
    u64 Hash = HashFile(BufferText(&Bytes));
    FreeBuffer(&Bytes);
    if (!Loaded.Level)
        return false;

    AdoptLevel(Document, Loaded.Level);
    FreeHistory(&Document->History);
    Document->Format = Loaded.Format;
    Document->Disk.Hash = Hash;
    Document->Disk.IsMissing = false;
    Document->Warnings.Size = Document->Underneath.Size = 0;
    for (u32 Index = 0; Index < Diagnostics->List.Count; Index++)
        if (Diagnostics->List.Items[Index].Severity == Severity_Warning)
            AppendFormat(&Document->Warnings, "%s\n", Diagnostics->List.Items[Index].Message);
    return true;
}

void AppendDocument(buffer *Out, const document *Document) {
    AppendBlob(Out, BufferText(&Document->Path));
    AppendVarint(Out, Document->Format);
    AppendLittleEndian(Out, Document->Disk.Hash, 8);
    AppendLittleEndian(Out, 0, 4);
    size_t Start = Out->Size;
    WriteBinaryLevel(Document->Level, Binary_Snapshot, Out);
    PatchLittleEndian32(Out, Start - 4, (u32)(Out->Size - Start));
    AppendHistory(Out, &Document->History);
}

document *TakeDocument(const schema *Schema, byte_reader *Reader, diagnostics *Diagnostics) {
    document *Document = NewDocument(Schema, TakeBlob(Reader));
    u64 Format = TakeVarint(Reader);
    Document->Format = (level_format)Minimum(Format, Format_Classic);
    Document->Disk.Hash = TakeLittleEndian(Reader, 8);
    level *Level = DecodeLevel(Schema, TakeBytes(Reader, TakeLittleEndian(Reader, 4)), Diagnostics).Level;
    if (Level)
        AdoptLevel(Document, Level);
    if (Level && !TakeHistory(Reader, &Document->History))
        Report(Diagnostics, Severity_Error, InFile, "the undo history is damaged");
    problem Problem;
    if (!HasErrors(Diagnostics) && !AdaptHistory(&Document->History, Schema, &Problem))
        Report(Diagnostics, Severity_Error, InFile, "in the undo history, %s", Problem.Text);
    if (!HasErrors(Diagnostics))
        return Document;
    FreeDocument(Document);
    return NULL;
}
