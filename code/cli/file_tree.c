#include "cli/command.h"

const char *JoinPath(file_tree *Tree, const char *Folder, const char *Name) {
    return PushFormat(&Tree->Arena, "%s%s%s", Folder, FileNameOf(TextOf(Folder)).Size ? "/" : "", Name);
}

b32 ListNames(file_tree *Tree, const char *Folder, text_array *Names) {
    text Rest = PushText(&Tree->Arena, Platform()->Files.ListFolder(Folder));
    if (!Rest.Size)
        return ReportAbout(Folder, "cannot read it as a folder");
    while (Rest.Size) {
        text Name = TakeUntil(&Rest, 0);
        if (!TextsMatch(Name, Literal(".")) && !TextsMatch(Name, Literal("..")))
            PushItem(Names, Name);
    }
    SortNaturally(Names);
    return true;
}

b32 BeginTree(file_tree *Tree, const char *Folder) {
    file_kind Kind = Platform()->Files.Stamp(Folder).Kind;
    if (Kind == File_Missing)
        return AddFolderToTree(Tree, Folder);
    if (Kind != File_Folder)
        return ReportAbout(Folder, "it exists and is not a folder, so nothing was written");
    text_array Names = {0};
    b32 Ok = ListNames(Tree, Folder, &Names);
    ForEach(const text, Name, &Names)
        if (Ok && !TextsMatch(*Name, Literal(".git")))
            Ok = ReportAbout(Folder, "the folder is not empty (it holds %s), so nothing was written",
                             Name->Data);
    FreeItems(&Names);
    return Ok;
}

b32 AddFolderToTree(file_tree *Tree, const char *Path) {
    problem Problem;
    if (Platform()->Files.Stamp(Path).Kind == File_Missing)
        PushItem(&Tree->Created, TextOf(Path));
    return Platform()->Files.MakeFolders(Path, &Problem) || ReportAbout(Path, "%s", Problem.Text);
}

b32 AddFileToTree(file_tree *Tree, const char *Path, text Bytes) {
    problem Problem;
    PushItem(&Tree->Created, TextOf(Path));
    return Platform()->Files.Write(Path, Bytes, &Problem) || ReportAbout(Path, "%s", Problem.Text);
}

static b32 CopyBelow(file_tree *Tree, const char *From, const char *To, u32 Depth) {
    file_kind Kind = Platform()->Files.Stamp(From).Kind;
    problem Problem;
    if (Kind == File_Other || Depth > MAX_TREE_DEPTH)
        return ReportAbout(From,
                           Kind == File_Other ? "it is neither a file nor a folder" : "it lies too deep");
    if (Kind != File_Folder) {
        if (!Platform()->Files.Copy(From, To, false, &Problem))
            return ReportAbout(From, "%s, on the way to %s", Problem.Text, To);
        PushItem(&Tree->Created, TextOf(To));
        return true;
    }
    text_array Names = {0};
    b32 Ok = AddFolderToTree(Tree, To) && ListNames(Tree, From, &Names);
    ForEach(const text, Name, &Names)
        Ok = Ok &&
             CopyBelow(Tree, JoinPath(Tree, From, Name->Data), JoinPath(Tree, To, Name->Data), Depth + 1);
    FreeItems(&Names);
    return Ok;
}

b32 CopyIntoTree(file_tree *Tree, const char *From, const char *To) {
    return CopyBelow(Tree, From, To, 0);
}

int EndTree(file_tree *Tree, b32 Succeeded) {
    for (u32 Index = Tree->Created.Count; !Succeeded && Index-- > 0;)
        if (!Platform()->Files.RemoveFolder(Tree->Created.Items[Index].Data))
            Platform()->Files.Remove(Tree->Created.Items[Index].Data);
    FreeItems(&Tree->Created);
    FreeArena(&Tree->Arena);
    return Succeeded ? Exit_Fine : Exit_Failed;
}
