#include "format/io/loading.h"

#include "level/world_tables.h"

// A missing file counts if it has a collection's extension, so unsaved edits to its entries can be saved.
static b32 MayHoldEntries(const char *File) {
    file_kind Kind = Platform()->Files.Stamp(File).Kind;
    const file_format *Format = Kind == File_Missing ? FindFormatByExtension(TextOf(File)) : NULL;
    return Kind == File_Regular || (Format && Format->ListEntries);
}

level_address ParseAddress(text Path, arena *Arena) {
    s32 Entry = 0;
    if (FolderOf(Path).Size && ParseIntegerBetween(FileNameOf(Path), 1, INT32_MAX, &Entry)) {
        const char *File = PushText(Arena, TextBefore(Path, FolderOf(Path).Size - 1)).Data;
        if (MayHoldEntries(File))
            return (level_address){File, (u32)Entry};
    }
    return (level_address){PushText(Arena, Path).Data, 0};
}

const char *PathOfAddress(level_address Address, arena *Arena) {
    return Address.Entry ? PushFormat(Arena, "%s/%u", Address.File, Address.Entry) : Address.File;
}

void PrintDiagnosticsOf(const diagnostics *Diagnostics, text Path) {
    buffer Lines = {0};
    AppendDiagnostics(&Lines, Diagnostics, Path);
    Platform()->PrintError(BufferText(&Lines));
    FreeBuffer(&Lines);
}

#define IMPORT_HINT "; \"tabula convert\" imports it"

// Tiled sorts the members of its JSON, so the telling ones may come last.
static const char *NameFileToImport(text Bytes) {
    static const char *const Marks[][3] = {
        {"{", "\"LDtk Project JSON\"", "an LDtk file" IMPORT_HINT},
        {"{", "\"defaultGridSize\"", "an LDtk file" IMPORT_HINT},
        {"{", "\"tilewidth\"", "a Tiled file" IMPORT_HINT},
        {"{", "\"fileName\"", "a Tiled world" IMPORT_HINT},
        {"<", "<template>", "a Tiled template; import a map that uses it"},
        {"<", "<map ", "a Tiled map" IMPORT_HINT},
        {"<", "<tileset ", "a Tiled tileset" IMPORT_HINT},
    };
    Bytes = SkipSpace(Bytes);
    const text Ends[] = {TextBefore(Bytes, 4096), TextFrom(Bytes, Bytes.Size - Minimum(Bytes.Size, 4096))};
    for (u32 Index = 0; Index < 2 * ArrayCount(Marks); Index++) {
        const char *const *Mark = Marks[Index / 2];
        for (text Rest = Ends[Index % 2]; Rest.Size && Bytes.Data[0] == Mark[0][0]; Rest = TextFrom(Rest, 1))
            if (StartsWith(Rest, TextOf(Mark[1])))
                return Mark[2];
    }
    return NULL;
}

static const char *NameForeignFile(text Bytes) {
    static const char *const Signatures[][2] = {
        {"\x89PNG", "a PNG image"},
        {"\xFF\xD8\xFF", "a JPEG image"},
        {"GIF8", "a GIF image"},
        {"PK\x03\x04", "a ZIP archive"},
        {"\x1F\x8B", "a gzip archive"},
        {"\177ELF", "a program"},
        {"%PDF", "a PDF document"},
        {"{\\rtf", "a rich-text document; save it as plain text"},
        {"{\n  \"format\": \"tabula\"", "JSON, which Tabula writes but does not read"},
        {"version https://git-lfs", "a Git LFS pointer; run \"git lfs pull\""},
    };
    for (u32 Index = 0; Index < ArrayCount(Signatures); Index++)
        if (StartsWith(Bytes, TextOf(Signatures[Index][0])))
            return Signatures[Index][1];
    const char *ToImport = NameFileToImport(Bytes);
    return ToImport || !StartsWith(Bytes, Literal("<?xml")) ? ToImport : "an XML document";
}

level_source OpenSource(const schema *Schema, const char *Path, text Bytes, diagnostics *Diagnostics) {
    level_source Source = {Schema, Path, Bytes, .Format = RecogniseFormat(Schema, Bytes)};
    diagnostics Ignored = {0};
    if (Source.Format->ListEntries)
        Source.Entries = Source.Format->ListEntries(&Source, Diagnostics ? Diagnostics : &Ignored);
    FreeDiagnostics(&Ignored);
    return Source;
}

void CloseSource(level_source *Source) {
    if (Source->Entries)
        Source->Format->FreeEntries(Source->Entries);
    Source->Entries = NULL;
}

static b32 CheckIsLevel(const level_source *Source, diagnostics *Diagnostics) {
    const file_format *Format = Source->Format;
    const char *Foreign = Format->IsFreeText ? NameForeignFile(Source->Bytes) : NULL;
    if (!Source->Bytes.Size && !Format->IsFolder)
        return ReportError(Diagnostics, AtByte(0), "the file is empty");
    if (StartsWith(Source->Bytes, Literal(UNMERGED_MARK)))
        return ReportError(
            Diagnostics, InFile,
            "git could not run Tabula to merge this level; \"tabula resolve\" merges it, unless "
            "it has been edited since");
    if (Foreign)
        return ReportError(Diagnostics, AtByte(0), "not a level: this is %s", Foreign);
    if (Source->Entries && !Source->Entries->Count)
        return !HasErrors(Diagnostics) && ReportError(Diagnostics, InFile, "the collection is empty");
    return IsFormatOffered(Source->Schema, Format) ||
           ReportError(Diagnostics, InFile, "not a level: this is %s, which this game does not read",
                       Format->Name);
}

static b32 CheckEntryNumber(const file_format *Format, u32 Entry, u32 Count, diagnostics *Diagnostics) {
    if (!Entry && Count > 1)
        return ReportError(Diagnostics, InFile, "a collection of %u %ss, where one level is needed", Count,
                           EntryNounOf(Format));
    return Entry <= Count || ReportError(Diagnostics, InFile, "there is no %s %u: the file holds %u level%s",
                                         EntryNounOf(Format), Entry, Count, Plural(Count));
}

static loaded_level ReadSource(const level_source *Source, u32 Entry, diagnostics *Diagnostics) {
    const file_format *Format = Source->Format;
    loaded_level Loaded = {.Format = WritableFormatOf(Format), .Entry = 1, .EntryCount = 1};
    if (!CheckIsLevel(Source, Diagnostics))
        return Loaded;
    Loaded.Entry = Maximum(Entry, 1);
    Loaded.EntryCount = Maximum(CountSourceEntries(Source), 1);
    if (CheckEntryNumber(Format, Entry, Loaded.EntryCount, Diagnostics))
        Loaded.Level = Format->Read(Source, Loaded.Entry - 1, Diagnostics);
    if (Loaded.Level) {
        MirrorLevel(Loaded.Level);
        SetLevelAddress(Loaded.Level, TextOf(Source->Path), Loaded.EntryCount > 1 ? Loaded.Entry : 0);
        if (Source->Path && !Loaded.Level->Folder.Size)
            SetBuffer(&Loaded.Level->Folder, Literal("./"));
    }
    if (Loaded.Level && !Format->IsFolder && CountLeftOutFiles(Loaded.Level))
        Report(Diagnostics, Severity_Finding, InFile, INCOMPLETE_COPY);
    if (Loaded.Level && IsWorld(Loaded.Level) && HeaderOfWorld(Loaded.Level)->Version > WORLD_VERSION)
        Report(Diagnostics, Severity_Error, InFile,
               "world version %u is newer than this Tabula, which reads up to version %d",
               HeaderOfWorld(Loaded.Level)->Version, WORLD_VERSION);
    if (HasErrors(Diagnostics)) {
        FreeLevel(Loaded.Level);
        Loaded.Level = NULL;
    }
    return Loaded;
}

loaded_level DecodeEntry(const schema *Schema, text Bytes, u32 Entry, diagnostics *Diagnostics) {
    level_source Source = OpenSource(Schema, NULL, Bytes, Diagnostics);
    loaded_level Loaded = ReadSource(&Source, Entry, Diagnostics);
    CloseSource(&Source);
    return Loaded;
}

loaded_level DecodeLevel(const schema *Schema, text Bytes, diagnostics *Diagnostics) {
    return DecodeEntry(Schema, Bytes, 0, Diagnostics);
}

loaded_level BeginLevelWalk(level_walk *Walk, u32 Entry, diagnostics *Diagnostics) {
    if (Platform()->Files.Stamp(Walk->Path).Kind == File_Folder)
        Walk->Source = (level_source){Walk->Schema, Walk->Path, .Format = GuessFormatOfPath(Walk->Path)};
    else if (ReadFileOrReport(Walk->Path, &Walk->Bytes, Diagnostics))
        Walk->Source = OpenSource(Walk->Schema, Walk->Path, BufferText(&Walk->Bytes), Diagnostics);
    else
        return (loaded_level){.Format = DefaultFormat(), .Entry = 1, .EntryCount = 1};
    return ReadSource(&Walk->Source, Entry, Diagnostics);
}

loaded_level LoadLevelAt(const schema *Schema, level_address Address, diagnostics *Diagnostics) {
    level_walk Walk = {.Schema = Schema, .Path = Address.File};
    const file_api *Files = &Platform()->Files;
    text Mapped = Files->Map ? Files->Map(Address.File) : (text){0};
    if (Mapped.Size)
        Walk.Source = OpenSource(Schema, Address.File, Mapped, Diagnostics);
    loaded_level Loaded = Mapped.Size ? ReadSource(&Walk.Source, Address.Entry, Diagnostics)
                                      : BeginLevelWalk(&Walk, Address.Entry, Diagnostics);
    EndLevelWalk(&Walk);
    if (Mapped.Size)
        Files->Unmap(Mapped);
    return Loaded;
}

loaded_level LoadLevel(const schema *Schema, const char *Path, diagnostics *Diagnostics) {
    return LoadLevelAt(Schema, (level_address){Path, 0}, Diagnostics);
}

level *RefuseTileset(level *Level, diagnostics *Diagnostics) {
    if (!Level || (!IsTileset(Level) && !IsWorld(Level)))
        return Level;
    Report(Diagnostics, Severity_Error, InFile,
           IsWorld(Level) ? NOT_A_LEVEL_BUT_WORLD : NOT_A_LEVEL_BUT_TILESET);
    FreeLevel(Level);
    return NULL;
}

b32 NextLevel(level_walk *Walk) {
    u32 Done = Walk->Loaded.Entry;
    if (Done && Done == Walk->Loaded.EntryCount) {
        EndLevelWalk(Walk);
        return false;
    }
    FreeLevel(Walk->Loaded.Level);
    FreeDiagnostics(&Walk->Diagnostics);
    Walk->Loaded = Done ? ReadSource(&Walk->Source, Done + 1, &Walk->Diagnostics)
                        : BeginLevelWalk(Walk, 1, &Walk->Diagnostics);
    return true;
}

void EndLevelWalk(level_walk *Walk) {
    FreeLevel(Walk->Loaded.Level);
    Walk->Loaded.Level = NULL;
    FreeDiagnostics(&Walk->Diagnostics);
    CloseSource(&Walk->Source);
    FreeBuffer(&Walk->Bytes);
}
