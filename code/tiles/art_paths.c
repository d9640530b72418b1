#include "tiles/art_paths.h"

static void AppendAbsolute(buffer *Out, text Path) {
    buffer Copy = {0};
    SetBuffer(&Copy, Path.Size ? Path : Literal("."));
    AppendText(Out, Platform()->Files.AbsolutePath(BufferString(&Copy)));
    FreeBuffer(&Copy);
}

static void SetAbsoluteFolder(buffer *Out, text Folder) {
    AppendAbsolute(Out, Folder);
    if (!Out->Size || !IsPathSeparator(Out->Data[Out->Size - 1]))
        AppendByte(Out, '/');
}

// Files from Windows may have backslashes.
static void AppendArtPlace(buffer *Out, text Folder, text File) {
    AppendText(Out, IsAbsolutePath(File) ? Literal("") : Folder);
    for (size_t At = 0; At < File.Size && File.Data[At]; At++)
        AppendByte(Out, (char)(File.Data[At] == '\\' ? '/' : File.Data[At]));
    AppendByte(Out, 0);
}

void ListArtPlaces(buffer *Out, text Folder, text File) {
    const char *Data = Platform()->Files.KnownFolder ? Platform()->Files.KnownFolder(Folder_Data) : NULL;
    buffer Start = {0};
    SetAbsoluteFolder(&Start, Folder.Size ? Folder : TextOf(Data));
    text Above = BufferText(&Start);
    AppendArtPlace(Out, Above, File);
    while (!IsAbsolutePath(File) && !StartsWith(File, Literal("..")) && Above.Size > RootOf(Above).Size) {
        Above = FolderOf(WithoutFinalSeparators(Above));
        AppendArtPlace(Out, Above, File);
    }
    if (Data && !IsAbsolutePath(File))
        AppendArtPlace(Out, TextOf(Data), File);
    FreeBuffer(&Start);
}

b32 FindArtFile(buffer *Out, text Folder, text File) {
    buffer Places = {0};
    ListArtPlaces(&Places, Folder, File);
    size_t At = 0;
    while (At < Places.Size && !IsRegularFile(Places.Data + At))
        At += strlen(Places.Data + At) + 1;
    b32 IsFound = At < Places.Size;
    AppendAbsolute(Out, TextOf(Places.Data + (IsFound ? At : 0)));
    FreeBuffer(&Places);
    return IsFound;
}

// Both are absolute, and Folder ends with a separator. A path on another drive stays as it is.
static void AppendRelativePath(buffer *Out, text Folder, text Path) {
    size_t Shared = 0;
    for (size_t At = 0; At < Folder.Size && At < Path.Size; At++) {
        b32 IsSeparator = IsPathSeparator(Folder.Data[At]) && IsPathSeparator(Path.Data[At]);
        if (!IsSeparator && Folder.Data[At] != Path.Data[At])
            break;
        Shared = IsSeparator ? At + 1 : Shared;
    }
    Shared = Shared < RootOf(Path).Size ? 0 : Shared;
    for (size_t At = Shared; Shared && At < Folder.Size; At++)
        AppendText(Out, TextOf(IsPathSeparator(Folder.Data[At]) ? "../" : ""));
    for (size_t At = Shared; At < Path.Size; At++)
        AppendByte(Out, (char)(IsPathSeparator(Path.Data[At]) ? '/' : Path.Data[At]));
}

void AppendArtPath(buffer *Out, text Folder, const char *Path, b32 PrefersData) {
    buffer Whole = {0}, Data = {0}, InData = {0}, Found = {0}, From = {0};
    AppendAbsolute(&Whole, TextOf(Path));
    SetAbsoluteFolder(&From, Folder);
    if (PrefersData) {
        SetAbsoluteFolder(&Data, TextOf(Platform()->Files.KnownFolder(Folder_Data)));
        AppendRelativePath(&InData, BufferText(&Data), BufferText(&Whole));
    }
    if (InData.Size && !StartsWith(BufferText(&InData), Literal("../")) &&
        (!FindArtFile(&Found, Folder, BufferText(&InData)) ||
         TextsMatch(BufferText(&Found), BufferText(&Whole))))
        AppendText(Out, BufferText(&InData));
    else
        AppendRelativePath(Out, BufferText(&From), BufferText(&Whole));
    FreeBuffers(&Whole, &Data, &InData, &Found, &From);
}
