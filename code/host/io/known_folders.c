#include "host/io/known_folders.h"

#include "base/path.h"
#include "host/os/os.h"

#define INSTALLED_PROGRAM "lib/tabula/"
#define INSTALLED_DATA "share/tabula/data/"

static struct { buffer Executable, Program, Project, Known[Folder_Count]; } Places;

const char *ExecutablePath(void) {
    if (!Places.Executable.Size)
        OsProgramPath(&Places.Executable);
    return BufferString(&Places.Executable);
}

text ProgramName(void) {
    return WithoutExtension(FileNameOf(TextOf(ExecutablePath())));
}

const char *ProgramFolder(void) {
    if (!Places.Program.Size)
        SetBuffer(&Places.Program, FolderOf(TextOf(ExecutablePath())));
    return BufferString(&Places.Program);
}

const char *ProjectFolder(void) {
    text Program = TextOf(ProgramFolder());
    if (!Places.Project.Size)
        SetBuffer(&Places.Project,
                  Program.Size > 1 ? FolderOf(TextBefore(Program, Program.Size - 1)) : Program);
    return BufferString(&Places.Project);
}

b32 IsInstalled(void) {
    return EndsWithAnyCase(TextOf(ProgramFolder()), Literal("/" INSTALLED_PROGRAM));
}

static b32 TryPlace(buffer *Out, text Folder, const char *Name) {
    Out->Size = 0;
    AppendFormat(Out, "%.*s%s", Spread(Folder), Name);
    return OsStamp(BufferString(Out)).Kind != File_Missing;
}

// No path is compiled in, so an installation can be moved.
static void FindDataFolder(buffer *Out) {
    text Program = TextOf(ProgramFolder());
    if (IsInstalled())
        TryPlace(Out, TextBefore(Program, Program.Size - strlen(INSTALLED_PROGRAM)), INSTALLED_DATA);
    else if (!TryPlace(Out, Program, "data/"))
        TryPlace(Out, TextOf(ProjectFolder()), "data/");
}

const char *GetKnownFolder(known_folder Folder) {
    buffer *Path = &Places.Known[Folder];
    if (!Path->Size && Folder == Folder_Data)
        FindDataFolder(Path);
    else if (!Path->Size && Folder == Folder_Kit)
        AppendFormat(Path, "%skit/", ProgramFolder());
    else if (!Path->Size)
        OsUserFolder(Folder, Path);
    return BufferString(Path);
}

void FreePlaces(void) {
    FreeBuffer(&Places.Executable);
    FreeBuffer(&Places.Program);
    FreeBuffer(&Places.Project);
    for (u32 Index = 0; Index < Folder_Count; Index++)
        FreeBuffer(&Places.Known[Index]);
}
