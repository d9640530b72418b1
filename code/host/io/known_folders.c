#include "host/io/io.h"
#include "host/os/os.h"

#define INSTALLED_PROGRAM "lib/tabula/"
#define INSTALLED_DATA "share/tabula/data/"

static buffer Executable, KnownFolders[Folder_Count];

const char *ExecutablePath(void) {
    if (!Executable.Size)
        OsProgramPath(&Executable);
    return BufferString(&Executable);
}

text ProgramName(void) {
    return WithoutExtension(FileNameOf(TextOf(ExecutablePath())));
}

text ProgramFolder(void) {
    return FolderOf(TextOf(ExecutablePath()));
}

text ProjectFolder(void) {
    text Program = ProgramFolder();
    return Program.Size > 1 ? FolderOf(TextBefore(Program, Program.Size - 1)) : Program;
}

b32 IsInstalled(void) {
    return EndsWithAnyCase(ProgramFolder(), Literal("/" INSTALLED_PROGRAM));
}

static b32 TryLocation(buffer *Out, text Folder, const char *Name) {
    Out->Size = 0;
    AppendFormat(Out, "%.*s%s", Spread(Folder), Name);
    return OsStamp(BufferString(Out)).Kind != File_Missing;
}

// No path is compiled in, so an installation can be moved.
static void FindDataFolder(buffer *Out) {
    text Program = ProgramFolder();
    if (IsInstalled())
        TryLocation(Out, TextBefore(Program, Program.Size - strlen(INSTALLED_PROGRAM)), INSTALLED_DATA);
    else if (!TryLocation(Out, Program, "data/"))
        TryLocation(Out, ProjectFolder(), "data/");
}

const char *GetKnownFolder(known_folder Folder) {
    buffer *Path = &KnownFolders[Folder];
    if (!Path->Size && Folder == Folder_Data)
        FindDataFolder(Path);
    else if (!Path->Size && Folder == Folder_Kit)
        AppendFormat(Path, "%.*skit/", Spread(ProgramFolder()));
    else if (!Path->Size)
        OsUserFolder(Folder, Path);
    return BufferString(Path);
}

void FreeKnownFolders(void) {
    FreeBuffer(&Executable);
    for (u32 Index = 0; Index < Folder_Count; Index++)
        FreeBuffer(&KnownFolders[Index]);
}
