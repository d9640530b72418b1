#include "host/io/known_folders.h"

#include "base/path.h"
#include "host/os/os.h"

#define INSTALLED_PROGRAM "lib/tabula/"
#define INSTALLED_DATA "share/tabula/data/"

static struct { buffer Executable, Program, Project, Known[Folder_Count]; } Locations;

const char *ExecutablePath(void) {
    if (!Locations.Executable.Size)
        OsProgramPath(&Locations.Executable);
    return BufferString(&Locations.Executable);
}

text ProgramName(void) {
    return WithoutExtension(FileNameOf(TextOf(ExecutablePath())));
}

const char *ProgramFolder(void) {
    if (!Locations.Program.Size)
        SetBuffer(&Locations.Program, FolderOf(TextOf(ExecutablePath())));
    return BufferString(&Locations.Program);
}

const char *ProjectFolder(void) {
    text Program = TextOf(ProgramFolder());
    if (!Locations.Project.Size)
        SetBuffer(&Locations.Project,
                  Program.Size > 1 ? FolderOf(TextBefore(Program, Program.Size - 1)) : Program);
    return BufferString(&Locations.Project);
}

b32 IsInstalled(void) {
    return EndsWithAnyCase(TextOf(ProgramFolder()), Literal("/" INSTALLED_PROGRAM));
}

static b32 TryLocation(buffer *Out, text Folder, const char *Name) {
    Out->Size = 0;
    AppendFormat(Out, "%.*s%s", Spread(Folder), Name);
    return OsStamp(BufferString(Out)).Kind != File_Missing;
}

// No path is compiled in, so an installation can be moved.
static void FindDataFolder(buffer *Out) {
    text Program = TextOf(ProgramFolder());
    if (IsInstalled())
        TryLocation(Out, TextBefore(Program, Program.Size - strlen(INSTALLED_PROGRAM)), INSTALLED_DATA);
    else if (!TryLocation(Out, Program, "data/"))
        TryLocation(Out, TextOf(ProjectFolder()), "data/");
}

const char *GetKnownFolder(known_folder Folder) {
    buffer *Path = &Locations.Known[Folder];
    if (!Path->Size && Folder == Folder_Data)
        FindDataFolder(Path);
    else if (!Path->Size && Folder == Folder_Kit)
        AppendFormat(Path, "%skit/", ProgramFolder());
    else if (!Path->Size)
        OsUserFolder(Folder, Path);
    return BufferString(Path);
}

void FreeKnownFolders(void) {
    FreeBuffer(&Locations.Executable);
    FreeBuffer(&Locations.Program);
    FreeBuffer(&Locations.Project);
    for (u32 Index = 0; Index < Folder_Count; Index++)
        FreeBuffer(&Locations.Known[Index]);
}
