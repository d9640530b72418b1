// Opens the files of an import, and reports at their nodes.
#include "import/source/parsing.h"

static const source_file *SourceFileOf(const node *Node) {
    while (Node->Parent)
        Node = Node->Parent;
    return (const source_file *)Node;
}

const char *FileOfNode(const node *Node) {
    return SourceFileOf(Node)->Top.Node.Name;
}

// Removes "." and ".." by the text alone, as Tiled and LDtk do. They also take backslashes for slashes.
static const char *JoinSourcePath(arena *Arena, text Folder, const char *Relative) {
    buffer Path = {0}, Clean = {0};
    AppendText(&Path, IsAbsolutePath(TextOf(Relative)) ? Literal("") : Folder);
    for (const char *At = Relative; *At; At++)
        AppendByte(&Path, (char)(*At == '\\' ? '/' : *At));
    SetCleanPath(&Clean, BufferText(&Path));
    const char *Result = PushText(Arena, BufferText(&Clean)).Data;
    FreeBuffers(&Path, &Clean);
    return Result;
}

const char *ResolveSourcePath(const node *Node, const char *Relative) {
    const source_file *File = SourceFileOf(Node);
    return JoinSourcePath(&File->Files->Arena, FolderOf(TextOf(File->Top.Node.Name)), Relative);
}

// A file below the folder of the first is shown as the user spelled that folder, and another one below the
// working folder by its path from there.
static const char *ShowSourcePath(source_files *Files, const char *Path) {
    const source_file *First = Files->Files.Count ? Files->Files.Items[0] : NULL;
    text Folder = FolderOf(TextOf(First ? First->Top.Node.Name : ""));
    if (!First || !StartsWith(TextOf(Path), Folder)) {
        text Here = WithoutFinalSeparators(Platform()->Files.AbsolutePath("."));
        b32 IsBelow = First && !IsAbsolutePath(TextOf(First->ShownPath)) && Here.Size > 1 &&
                      StartsWith(TextOf(Path), Here) && Path[Here.Size] == '/';
        return PushText(&Files->Arena, TextOf(Path + (IsBelow ? Here.Size + 1 : 0))).Data;
    }
    return PushFormat(&Files->Arena, "%.*s%s", Spread(FolderOf(TextOf(First->ShownPath))),
                      Path + Folder.Size);
}

const char *ShowPathFrom(const node *Node, const char *Path) {
    return ShowSourcePath(SourceFileOf(Node)->Files, Path);
}

node *ParseTree(source_files *Files, const char *Path, text Bytes) {
    source_file *File = PushArray(&Files->Arena, source_file, 1);
    File->Top.Node.Kind = Node_File;
    File->Top.Node.Name = PushText(&Files->Arena, Platform()->Files.AbsolutePath(Path)).Data;
    File->ShownPath = ShowSourcePath(Files, Path);
    File->Files = Files;
    if (!ParseSourceFile(File, Bytes))
        return NULL;
    PushItem(&Files->Files, File);
    SetMapped(&Files->FileByPath, HashText(0, TextOf(File->Top.Node.Name)), Files->Files.Count);
    File->Top.Node.First->IsRead = true;
    return File->Top.Node.First;
}

static b32 ReadSourceBytes(const char *Path, buffer *Bytes, problem *Problem) {
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    if (Stamp.Kind != File_Regular)
        return Fail(Problem,
                    Stamp.Kind == File_Missing ? "there is no such file" : "it is not a regular file");
    if (Stamp.Size > MAX_SOURCE_SIZE)
        return Fail(Problem, "it is over the limit of %d MiB", (int)(MAX_SOURCE_SIZE >> 20));
    return ReadWholeFile(Path, Bytes, Problem);
}

// Empty if the file must be read.
static text MapSourceBytes(const char *Path) {
    const file_api *Files = &Platform()->Files;
    file_stamp Stamp = Files->Stamp(Path);
    b32 CanMap = Files->Map && Stamp.Kind == File_Regular && Stamp.Size <= MAX_SOURCE_SIZE;
    return CanMap ? Files->Map(Path) : (text){0};
}

node *OpenTree(source_files *Files, const char *Path, const node *From) {
    u32 Number = GetMapped(&Files->FileByPath, HashText(0, Platform()->Files.AbsolutePath(Path)));
    if (Number || Files->Report->HasFailed)
        return Number ? Files->Files.Items[Number - 1]->Top.Node.First : NULL;
    buffer Bytes = {0};
    problem Problem;
    node *Root = NULL;
    text Mapped = MapSourceBytes(Path);
    if (Mapped.Size || ReadSourceBytes(Path, &Bytes, &Problem))
        Root = ParseTree(Files, Path, Mapped.Size ? Mapped : BufferText(&Bytes));
    else if (From)
        FailAt(From, "cannot read %s: %s", ShowSourcePath(Files, Path), Problem.Text);
    else
        FailImport(Files->Report, ShowSourcePath(Files, Path), "%s", Problem.Text);
    if (Mapped.Size)
        Platform()->Files.Unmap(Mapped);
    FreeBuffer(&Bytes);
    return Root;
}

void FreeSourceFiles(source_files *Files) {
    FreeItems(&Files->Files);
    FreeMap(&Files->FileByPath);
    FreeArena(&Files->Arena);
}

// MAX_SOURCE_DEPTH limits this recursion.
static void AppendJsonPath(buffer *Out, const node *Node) {
    const node *Parent = Node->Parent;
    if (Parent->Kind == Node_File)
        return;
    AppendJsonPath(Out, Parent);
    u32 Index = 0;
    for (const node *Item = Parent->First; Parent->Kind == Node_Array && Item != Node; Item = Item->Next)
        Index++;
    if (Parent->Kind == Node_Array)
        AppendFormat(Out, "%s[%u]", Parent->Parent->Kind == Node_File ? ": " : "", Index);
    else
        AppendFormat(Out, "%s%.*s", Parent->Parent->Kind == Node_File ? ": " : ".",
                     Quoted(TextOf(Node->Name)));
}

PRINTF_LIKE(3, 0)
static void ReportAtNode(const node *Node, severity Severity, const char *Format, va_list Arguments) {
    const source_file *File = SourceFileOf(Node);
    import_report *Report = File->Files->Report;
    buffer Place = {0}, Text = {0};
    AppendFormatList(&Text, Format, Arguments);
    if (!Report->HasFailed &&
        (Severity == Severity_Error || !CountRepeatedWarning(Report, BufferText(&Text)))) {
        AppendText(&Place, TextOf(File->ShownPath));
        if (Node->Line)
            AppendFormat(&Place, ":%u", (u32)Node->Line);
        else
            AppendJsonPath(&Place, Node);
        AddImportMessage(Report, Severity, BufferText(&Place), BufferText(&Text));
    }
    FreeBuffers(&Place, &Text);
}

b32 FailAt(const node *Node, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    ReportAtNode(Node, Severity_Error, Format, Arguments);
    va_end(Arguments);
    return false;
}

void WarnAt(const node *Node, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    ReportAtNode(Node, Severity_Warning, Format, Arguments);
    va_end(Arguments);
}

static b32 IsNodeEmpty(const node *Node) {
    return Node->Kind != Node_Bool && Node->Kind != Node_Number && Node->Kind != Node_Element && !Node->Count;
}

// MAX_SOURCE_DEPTH limits this recursion.
static void ReportUnreadIn(const node *Node) {
    const char *Owner = Node->Name[0]                     ? Node->Name
                        : Node->Parent->Kind == Node_File ? ""
                                                          : Node->Parent->Name;
    for (const node *Child = FirstChild(Node); Child; Child = Child->Next) {
        if (Child->IsSkipped || IsNodeEmpty(Child))
            continue;
        if (Child->IsRead || Node->Kind == Node_Array)
            ReportUnreadIn(Child);
        else
            WarnAt(Child, "'%.*s'%s%.*s%s is not imported", Quoted(TextOf(Child->Name)),
                   Owner[0] ? " of '" : "", Quoted(TextOf(Owner)), Owner[0] ? "'" : "");
    }
}

void ReportUnread(const source_files *Files) {
    for (u32 Index = 0; Index < Files->Files.Count; Index++)
        if (!Files->Files.Items[Index]->Top.Node.First->IsSkipped)
            ReportUnreadIn(Files->Files.Items[Index]->Top.Node.First);
}
