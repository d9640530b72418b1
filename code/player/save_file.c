#include "player/save_file.h"

#include "base/hash.h"

#define SAVE_VERSION 1
#define SAVE_HEADER "// Tabula save "
#define SAVE_FOOTER "// End"
#define MAX_SAVE_SIZE ((u64)64 << 20)
#define MAX_FOLDER_NAME 96

// Windows takes these for devices, in any folder.
static b32 IsDeviceName(text Name) {
    b32 IsNumbered = Name.Size == 4 && IsDigit(Name.Data[3]);
    for (text Devices = TextOf(IsNumbered ? "com lpt" : "con prn aux nul"); Devices.Size;)
        if (TextsMatchAnyCase(TextBefore(Name, IsNumbered ? 3 : Name.Size), TakeUntil(&Devices, ' ')))
            return true;
    return false;
}

// The hash tells apart names that differ only in what was replaced.
void AppendSafeFolderName(buffer *Out, text GameName) {
    text Name = CutAtCharacter(GameName, MAX_FOLDER_NAME);
    b32 IsChanged = Name.Size != GameName.Size || !Name.Size || IsDeviceName(Name);
    b32 IsUnicode = MeasureValidUtf8(Name) == Name.Size;
    for (size_t At = 0; At < Name.Size; At++) {
        char C = Name.Data[At];
        b32 IsSafe = IsDigit(C) || IsUpper(C) || IsLower(C) || C == '_' || ((u8)C >= 0x80 && IsUnicode) ||
                     ((C == ' ' || C == '-') && At > 0 && At + 1 < Name.Size);
        AppendByte(Out, (char)(IsSafe ? C : '_'));
        IsChanged |= !IsSafe;
    }
    if (IsChanged)
        AppendFormat(Out, "_%08x", (u32)HashText(0, GameName));
}

void SetSaveAside(save_file *File, const char *Reason) {
    const file_api *Files = &Platform()->Files;
    buffer Aside = {0};
    problem Problem;
    for (u32 Number = 1; Number == 1 || Files->Stamp(BufferString(&Aside)).Kind != File_Missing; Number++) {
        Aside.Size = 0;
        AppendFormat(&Aside, "%.*s.set-aside-%u.txt", Spread(WithoutExtension(BufferText(&File->Path))),
                     Number);
    }
    File->IsBlocked = !Files->Rename(BufferString(&File->Path), BufferString(&Aside), &Problem);
    if (File->IsBlocked)
        SetProblem(&File->Notice, "The saved game %s. It stays as it is, so nothing will be saved: %s",
                   Reason, Problem.Text);
    else
        SetProblem(&File->Notice, "The saved game %s. It was set aside as %s", Reason, BufferString(&Aside));
    File->Lines.Size = 0;
    File->Seen = Files->Stamp(BufferString(&File->Path));
    FreeBuffer(&Aside);
}

// Returns what is wrong with the file, or null. An editor may have added a byte order mark, or CRs.
static const char *TakeSavedLines(text Bytes, buffer *Lines) {
    text Rest = TextFrom(Bytes, StartsWith(Bytes, Literal("\xEF\xBB\xBF")) ? 3 : 0);
    text First = TrimSpace(TakeUntil(&Rest, '\n'));
    integer Version;
    number_separator Separator;
    if (StartsWith(Literal(SAVE_HEADER), First) && !Rest.Size)
        return "is cut short";
    if (!StartsWith(First, Literal(SAVE_HEADER)) ||
        ParseInteger(TextFrom(First, strlen(SAVE_HEADER)), &Version, &Separator) != Number_Ok ||
        Version.IsNegative || !Version.Magnitude)
        return "is damaged";
    if (Version.Magnitude > SAVE_VERSION)
        return "is from a newer version of the game";
    if (FindByte(Bytes, 0) < Bytes.Size)
        return "is damaged";
    while (Rest.Size) {
        text Line = TrimSpace(TakeUntil(&Rest, '\n'));
        if (TextsMatch(Line, Literal(SAVE_FOOTER)))
            return TrimSpace(Rest).Size ? "is damaged" : NULL;
        if (Line.Size)
            AppendFormat(Lines, "%.*s\n", Spread(Line));
    }
    return "is cut short";
}

// A file that cannot be read may be sound, so it stays where it is.
static void ReadSaveFile(save_file *File) {
    const char *Path = BufferString(&File->Path), *Fault = NULL;
    buffer Bytes = {0};
    problem Problem;
    File->Lines.Size = 0;
    File->Seen = Platform()->Files.Stamp(Path);
    if (File->Seen.Kind == File_Missing)
        return;
    if (File->Seen.Kind != File_Regular || File->Seen.Size > MAX_SAVE_SIZE) {
        Fault = "is damaged";
    } else if (ReadWholeFile(Path, &Bytes, &Problem)) {
        Fault = TakeSavedLines(BufferText(&Bytes), &File->Lines);
    } else {
        File->IsBlocked = true;
        SetProblem(&File->Notice, "The saved game cannot be read, so nothing will be saved: %s: %s", Path,
                   Problem.Text);
    }
    if (Fault)
        SetSaveAside(File, Fault);
    FreeBuffer(&Bytes);
}

void OpenSaveFile(save_file *File, const char *GameName, const char *Name) {
    AppendFormat(&File->Path, "%ssaves/", Platform()->Files.KnownFolder(Folder_Copies));
    AppendSafeFolderName(&File->Path, TextOf(GameName));
    AppendFormat(&File->Path, "/%s.txt", Name);
    ReadSaveFile(File);
}

static b32 ReplaceSaveFile(save_file *File, text Lines, problem *Problem) {
    const file_api *Files = &Platform()->Files;
    buffer Folder = {0}, Bytes = {0};
    SetBuffer(&Folder, FolderOf(BufferText(&File->Path)));
    AppendFormat(&Bytes, SAVE_HEADER "%u\n%.*s" SAVE_FOOTER "\n", SAVE_VERSION, Spread(Lines));
    b32 IsSaved = Files->MakeFolders(BufferString(&Folder), Problem) &&
                  Files->Save(BufferString(&File->Path), BufferText(&Bytes), Problem);
    FreeBuffers(&Folder, &Bytes);
    return IsSaved;
}

b32 RereadSaveFile(save_file *File) {
    b32 HasChanged =
        !File->IsBlocked && !StampsMatch(File->Seen, Platform()->Files.Stamp(BufferString(&File->Path)));
    if (HasChanged)
        ReadSaveFile(File);
    return HasChanged;
}

// Another program, such as a newer copy of the game, may have written the file since it was read.
b32 WriteSaveFile(save_file *File, text Lines) {
    const file_api *Files = &Platform()->Files;
    const char *Path = BufferString(&File->Path);
    problem Problem = {"the file that is there must not be overwritten"};
    RereadSaveFile(File);
    if (!File->IsBlocked && File->Seen.Kind == File_Regular && TextsMatch(Lines, BufferText(&File->Lines)))
        return true;
    if (File->IsBlocked || !ReplaceSaveFile(File, Lines, &Problem))
        return Fail(&File->Notice, "The game was not saved to %s: %s", Path, Problem.Text);
    SetBuffer(&File->Lines, Lines);
    File->Seen = Files->Stamp(Path);
    return true;
}

void FreeSaveFile(save_file *File) {
    FreeBuffers(&File->Path, &File->Lines, &File->Kept);
    *File = (save_file){0};
}
