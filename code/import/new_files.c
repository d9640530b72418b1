// Gives an import's files safe names that are free, and makes them.
#include "import/writer.h"

#include "format/io/formats.h"

#define MAX_SAFE_NAME 100 // In bytes, which leaves room for a number and an extension.

static b32 IsSafeInName(u32 Character) {
    if (Character < 0x80)
        return Character >= ' ' && Character != 0x7F && !strchr("<>:\"/\\|?*", (int)Character);
    b32 TurnsText =
        (Character >= 0x202A && Character <= 0x202E) || (Character >= 0x2066 && Character <= 0x2069);
    return Character >= 0xA0 && Character != INVALID_CHARACTER && !IsWideLineEnd(Character) && !TurnsText;
}

// A first dot would hide the file, and a first dash would make it a flag. Windows drops final dots and
// spaces.
const char *MakeSafeName(import_writer *Writer, text Name, const char *Fallback) {
    buffer Safe = {0};
    while (Name.Size && Safe.Size < MAX_SAFE_NAME) {
        u32 Character = TakeCharacter(&Name);
        b32 IsSafe = IsSafeInName(Character);
        if (Safe.Size || (IsSafe && Character != '.' && Character != ' ' && Character != '-'))
            AppendCharacter(&Safe, IsSafe ? Character : '_');
    }
    while (Safe.Size && (Safe.Data[Safe.Size - 1] == '.' || Safe.Data[Safe.Size - 1] == ' '))
        Safe.Size--;
    text Whole = Safe.Size ? BufferText(&Safe) : TextOf(Fallback);
    b32 IsDevice = NamesWindowsDevice(Whole);
    const char *Result = PushFormat(&Writer->Written->Arena, "%s%.*s", IsDevice ? "_" : "", Spread(Whole));
    FreeBuffer(&Safe);
    return Result;
}

// The platform resolves links and dots only in a folder that exists.
const char *AbsoluteFolder(import_writer *Writer, text Folder) {
    arena *Arena = &Writer->Written->Arena;
    Folder = WithoutFinalSeparators(Folder.Size ? Folder : Literal("."));
    text Name = FileNameOf(Folder),
         Path = TextOf(PushFormat(Arena, "%.*s%s", Spread(Folder), Name.Size ? "/" : ""));
    if (Platform()->Files.Stamp(Path.Data).Kind == File_Folder || !Name.Size ||
        TextsMatch(Folder, Literal("."))) {
        Path = Platform()->Files.AbsolutePath(Path.Data);
        return PushFormat(Arena, "%.*s%s", Spread(Path), FileNameOf(Path).Size ? "/" : "");
    }
    const char *Above = AbsoluteFolder(Writer, FolderOf(Folder));
    if (TextsMatch(Name, Literal("..")))
        return PushText(Arena, FolderOf(WithoutFinalSeparators(TextOf(Above)))).Data;
    return TextsMatch(Name, Literal(".")) ? Above : PushFormat(Arena, "%s%.*s/", Above, Spread(Name));
}

// Both cases of a Latin, Greek or Cyrillic letter give one number. So do a few different letters, which does
// no harm.
static u32 FoldLetterCase(u32 C) {
    if ((C >= 'A' && C <= 'Z') || (C >= 0xC0 && C <= 0xDE) || (C >= 0x391 && C <= 0x3AB) ||
        (C >= 0x410 && C <= 0x42F))
        return C + 0x20;
    if (C >= 0x400 && C <= 0x40F)
        return C + 0x50;
    if ((C >= 0x139 && C <= 0x148) || (C >= 0x179 && C <= 0x17E))
        return (C - 1) | 1;
    b32 IsInPairs = (C >= 0x100 && C <= 0x24F) || (C >= 0x460 && C <= 0x52F) || (C >= 0x1E00 && C <= 0x1EFF);
    return IsInPairs ? C | 1 : C;
}

static u64 KeyOfFileName(const char *Folder, text Stem, const char *Extension) {
    u64 Key = HashText(0, TextOf(Folder));
    for (text Rest = Stem; Rest.Size;)
        Key = MixBits(Key + FoldLetterCase(TakeCharacter(&Rest)));
    for (text Rest = TextOf(Extension); Rest.Size;)
        Key = MixBits(Key + FoldLetterCase(TakeCharacter(&Rest)));
    return Key;
}

// A level is known by its name alone, so cave.bin and a folder cave both take cave.omm.
static void TakeExistingNames(import_writer *Writer, const char *Folder) {
    if (!AddMapped(&Writer->ListedFolders, HashText(0, TextOf(Folder)), true))
        return;
    for (text Names = Platform()->Files.ListFolder(Folder); Names.Size;) {
        text Name = TakeUntil(&Names, 0), Stem = WithoutExtension(Name);
        AddMapped(&Writer->TakenNames, KeyOfFileName(Folder, Name, ""), 1);
        if (Stem.Size == Name.Size ||
            (FindFormatToOpen(Writer->Import->Schema, Name) && !EndsWithAnyCase(Name, Literal(".txt"))))
            AddMapped(&Writer->TakenNames, KeyOfFileName(Folder, Stem, DefaultFormat()->Extensions[0]), 1);
    }
}

static const char *NumberFileName(import_writer *Writer, const char *Safe, u32 Number) {
    return Number > 1 ? PushFormat(&Writer->Written->Arena, "%s-%u", Safe, Number) : Safe;
}

const char *TakeFreeName(import_writer *Writer, const char *Folder, const char *Safe, const char *Extension) {
    TakeExistingNames(Writer, Folder);
    u64 Plain = KeyOfFileName(Folder, TextOf(Safe), Extension);
    u32 Number = GetMapped(&Writer->TakenNames, Plain);
    const char *Name;
    do
        Name = NumberFileName(Writer, Safe, ++Number);
    while (!AddMapped(&Writer->TakenNames, KeyOfFileName(Folder, TextOf(Name), Extension), 1));
    SetMapped(&Writer->TakenNames, Plain, Number);
    return Name;
}

b32 MakeImportFolder(import_writer *Writer, const char *Folder) {
    text Path = WithoutFinalSeparators(TextOf(Folder));
    if (Platform()->Files.Stamp(Folder).Kind == File_Folder || Path.Size <= RootOf(Path).Size)
        return true;
    problem Problem;
    Path = PushText(&Writer->Written->Arena, Path);
    if (!MakeImportFolder(Writer, PushText(&Writer->Written->Arena, FolderOf(Path)).Data))
        return false;
    if (Platform()->Files.Stamp(Path.Data).Kind != File_Missing || Platform()->Files.IsLink(Path.Data))
        return FailImport(&Writer->Import->Report, Path.Data, "this is a file, where a folder is needed");
    if (!Platform()->Files.MakeFolders(Path.Data, &Problem))
        return FailImport(&Writer->Import->Report, Path.Data, "%s", Problem.Text);
    PushItem(&Writer->Written->Created, Path);
    return true;
}

// Never replaces a file: a file system may take two names for one where KeyOfFileName does not.
b32 SaveNewFile(import_writer *Writer, const char *Path, text Bytes, b32 Flushes) {
    problem Problem = {"a file of this name exists"};
    const file_api *Files = &Platform()->Files;
    b32 IsFree = Files->Stamp(Path).Kind == File_Missing && !Files->IsLink(Path);
    if (IsFree) // A failed write may leave a part of the file.
        PushItem(&Writer->Written->Created, TextOf(Path));
    return (IsFree && (Flushes ? Files->Save : Files->Write)(Path, Bytes, &Problem)) ||
           FailImport(&Writer->Import->Report, Path, "%s", Problem.Text);
}

static b32 HasTheseBytes(const char *Path, text Bytes) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    buffer Old = {0};
    b32 Matches = Stamp.Kind == File_Regular && Stamp.Size == Bytes.Size &&
                  ReadWholeFile(Path, &Old, &(problem){""}) && TextsMatch(BufferText(&Old), Bytes);
    FreeBuffer(&Old);
    return Matches;
}

const char *StoreSharedFile(import_writer *Writer, const char *Folder, const char *Safe,
                            const char *Extension, text Bytes) {
    if (!MakeImportFolder(Writer, Folder))
        return NULL;
    TakeExistingNames(Writer, Folder);
    buffer Path = {0};
    b32 IsFree = false;
    for (u32 Number = 1; !IsFree && (Number == 1 || !HasTheseBytes(BufferString(&Path), Bytes)); Number++) {
        Path.Size = 0;
        AppendFormat(&Path, Number > 1 ? "%s%s-%u" : "%s%s", Folder, Safe, Number);
        AppendText(&Path, TextOf(Extension));
        IsFree = AddMapped(&Writer->TakenNames, KeyOfFileName(Folder, FileNameOf(BufferText(&Path)), ""), 1);
    }
    const char *Result = PushText(&Writer->Written->Arena, BufferText(&Path)).Data;
    FreeBuffer(&Path);
    return !IsFree || SaveNewFile(Writer, Result, Bytes, true) ? Result : NULL;
}

void RemoveWrittenImport(written_import *Written) {
    while (Written->Created.Count) {
        const char *Path = Written->Created.Items[--Written->Created.Count].Data;
        if (Platform()->Files.Stamp(Path).Kind == File_Folder)
            Platform()->Files.RemoveFolder(Path);
        else
            Platform()->Files.Remove(Path);
    }
}

void FreeWrittenImport(written_import *Written) {
    FreeItems(&Written->Levels);
    FreeItems(&Written->Tilesets);
    FreeItems(&Written->Created);
    FreeArena(&Written->Arena);
}
