#include "cli/command.h"

#ifdef _WIN32
#define RUN_ADVICE "build.bat run"
#else
#define RUN_ADVICE "make run"
#endif

// The project gets its own copy of the kit, so it still builds if this Tabula is moved or removed. The file
// .tabula-kit tells `make upgrade` where the copy came from.
static b32 WriteProject(file_tree *Tree, const char *Folder) {
    const char *Kit = Platform()->Files.KnownFolder(Folder_Kit), *Template = JoinPath(Tree, Kit, "template");
    if (Platform()->Files.Stamp(Template).Kind != File_Folder)
        return ReportAbout(Template,
                           "the template is missing. Run make where Tabula was built, or install it again");
    if (StartsWith(Platform()->Files.AbsolutePath(Folder), TextOf(Kit)))
        return ReportAbout(Folder, "it is inside the kit that would be copied into it");
    const char *Origin = PushFormat(&Tree->Arena, "%.*s\n", (int)strlen(Kit) - 1, Kit);
    return BeginTree(Tree, Folder) && CopyIntoTree(Tree, Template, Folder) &&
           AddFolderToTree(Tree, JoinPath(Tree, Folder, "build")) &&
           CopyIntoTree(Tree, Kit, JoinPath(Tree, Folder, "build/kit")) &&
           AddFileToTree(Tree, JoinPath(Tree, Folder, ".tabula-kit"), TextOf(Origin));
}

int RunNew(const invocation *Call) {
    const char *Folder = Call->Words.Items[0].Data;
    if (!Folder[0])
        return ReportUsage("new needs the name of a folder");
    file_tree Tree = {0};
    int Status = EndTree(&Tree, WriteProject(&Tree, Folder));
    if (Status == Exit_Fine)
        PrintLine("%s: a new game. To open it in the editor, go there and run: " RUN_ADVICE, Folder);
    return Status;
}
