#include "cli/command.h"

#include "import/starter/starter.h"

#ifdef _WIN32
#define RUN_ADVICE "build.bat run"
#else
#define RUN_ADVICE "make run"
#endif

#define DEFAULT_TEMPLATE "bricks"
#define COMMON_FOLDER "common" // Beside the templates: the Makefile and the scripts that every project gets.
#define NAME_MARK "@NAME@"     // In those files, it stands for the game's name.
#define IMPORTED_FOLDER "imported" // Likewise no template: what --from starts with.
#define MAX_GAME_NAME 64

static const char *InKit(file_tree *Tree, const char *Path) {
    return JoinPath(Tree, Platform()->Files.KnownFolder(Folder_Kit), Path);
}

static b32 CheckKitFolder(const char *Path) {
    return Platform()->Files.Stamp(Path).Kind == File_Folder ||
           ReportAbout(Path, "the template is missing. Run make where Tabula was built, or install it again");
}

// Returns Exit_Fine if the kit has a template of this name, and otherwise prints what it does have.
static int CheckTemplate(file_tree *Tree, const char *Template) {
    const char *Templates = InKit(Tree, "templates"), *Choices = "";
    if (!CheckKitFolder(Templates))
        return Exit_Failed;
    text_array Names = {0};
    int Status = ListNames(Tree, Templates, &Names) ? Exit_Usage : Exit_Failed;
    ForEach(const text, Name, &Names) {
        if (TextsMatch(*Name, Literal(COMMON_FOLDER)) || TextsMatch(*Name, Literal(IMPORTED_FOLDER)))
            continue;
        Choices = PushFormat(&Tree->Arena, "%s%s%s", Choices, Choices[0] ? ", " : "", Name->Data);
        if (TextsMatch(*Name, TextOf(Template)))
            Status = Exit_Fine;
    }
    FreeItems(&Names);
    return Status == Exit_Usage
               ? ReportUsage("there is no template '%s'. The choices are: %s", Template, Choices)
               : Status;
}

static b32 FillInName(file_tree *Tree, const char *Path, const char *Name) {
    buffer Bytes = {0};
    problem Problem;
    b32 Ok = ReadWholeFile(Path, &Bytes, &Problem);
    const char *Text = BufferString(&Bytes), *Mark = strstr(Text, NAME_MARK);
    if (Ok && Mark) {
        Text = PushFormat(&Tree->Arena, "%.*s%s%s", (int)(Mark - Text), Text, Name, Mark + strlen(NAME_MARK));
        Ok = Platform()->Files.Write(Path, TextOf(Text), &Problem);
    }
    FreeBuffer(&Bytes);
    return Ok || ReportAbout(Path, "%s", Problem.Text);
}

// Writes all that a project has besides its game. It gets its own copy of the kit, so it still builds if this
// Tabula is moved or removed. The file .tabula-kit tells `make upgrade` where the copy came from.
static b32 BeginProject(file_tree *Tree, const char *Folder, const char *Name) {
    const char *Kit = Platform()->Files.KnownFolder(Folder_Kit);
    if (StartsWith(Platform()->Files.AbsolutePath(Folder), TextOf(Kit)))
        return ReportAbout(Folder, "it is inside the kit that would be copied into it");
    const char *Origin = PushFormat(&Tree->Arena, "%.*s\n", (int)strlen(Kit) - 1, Kit);
    return BeginTree(Tree, Folder) && CopyIntoTree(Tree, InKit(Tree, "templates/" COMMON_FOLDER), Folder) &&
           FillInName(Tree, JoinPath(Tree, Folder, "Makefile"), Name) &&
           FillInName(Tree, JoinPath(Tree, Folder, "build.bat"), Name) &&
           AddFolderToTree(Tree, JoinPath(Tree, Folder, "build")) &&
           CopyIntoTree(Tree, Kit, JoinPath(Tree, Folder, "build/kit")) &&
           AddFileToTree(Tree, JoinPath(Tree, Folder, ".tabula-kit"), TextOf(Origin));
}

// The folder's name, as far as a Makefile, a batch file and C all take it. A shipped game lies beside "data".
static const char *NameGameAfterFolder(file_tree *Tree, const char *Folder) {
    text Given = FileNameOf(WithoutFinalSeparators(Platform()->Files.AbsolutePath(Folder)));
    char *Name = PushArray(&Tree->Arena, char, MAX_GAME_NAME + 1);
    size_t Size = 0;
    for (size_t At = 0; At < Given.Size && Size < MAX_GAME_NAME; At++) {
        char C = Given.Data[At];
        if (IsLower(ToLower(C)) || IsDigit(C) || C == '_')
            Name[Size++] = C;
        else if (Size && (C == '-' || C == ' '))
            Name[Size++] = '-';
    }
    return Size && !TextsMatchAnyCase(TextOf(Name), Literal("data")) ? Name : "game";
}

static b32 WriteGameFromImport(file_tree *Tree, game_starter *Starter, const char *Folder) {
    const char *Name = NameGameAfterFolder(Tree, Folder);
    return BeginProject(Tree, Folder, Name) &&
           CopyIntoTree(Tree, InKit(Tree, "templates/" IMPORTED_FOLDER), Folder) &&
           FillInName(Tree, JoinPath(Tree, Folder, "README.md"), Name) &&
           WriteImportedGame(Starter, Folder, Name) &&
           AddFileToTree(Tree, JoinPath(Tree, Folder, "code/game/structs.h"), BufferText(&Starter->Header)) &&
           AddFileToTree(Tree, JoinPath(Tree, Folder, "code/game/looks.c"), BufferText(&Starter->Looks)) &&
           AddFileToTree(Tree, JoinPath(Tree, Folder, "code/game/game.c"), BufferText(&Starter->Source));
}

static int StartGameFromImport(const schema *Schema, const char *Folder, const char *Source) {
    file_tree Tree = {0};
    game_starter Starter = {0};
    b32 Ok = CheckKitFolder(InKit(&Tree, "templates/" IMPORTED_FOLDER)) &&
             PlanImportedGame(&Starter, Schema, Source) && WriteGameFromImport(&Tree, &Starter, Folder);
    buffer Report = {0};
    if (Ok || Starter.Surveyed.Report.HasFailed || Starter.Import.Report.HasFailed)
        AppendStarterReport(&Report, &Starter);
    Platform()->PrintError(BufferText(&Report));
    u32 Levels = Starter.Import.Levels.Count, Types = Starter.Design.Survey.Classes.Count;
    if (Ok)
        PrintLine(
            "%s: a new game with %u level%s and %u entity type%s. To open it in the editor, go there and run: " RUN_ADVICE,
            Folder, Levels, Plural(Levels), Types, Plural(Types));
    else
        RemoveImportedGame(&Starter);
    FreeBuffer(&Report);
    FreeGameStarter(&Starter);
    return EndTree(&Tree, Ok);
}

int RunNew(const invocation *Call) {
    const char *Folder = Call->Words.Items[0].Data, *Chosen = FlagValue(Call, "--template");
    const char *Template = Chosen ? Chosen : DEFAULT_TEMPLATE;
    if (!Folder[0])
        return ReportUsage("new needs the name of a folder");
    const char *Source = FlagValue(Call, "--from");
    if (Source && (Chosen || !Source[0]))
        return ReportUsage(Chosen ? "give either --from or --template" : "--from needs the name of a file");
    if (Source)
        return StartGameFromImport(Call->Schema, Folder, Source);
    file_tree Tree = {0};
    int Status = CheckTemplate(&Tree, Template);
    if (Status != Exit_Fine) {
        EndTree(&Tree, false);
        return Status;
    }
    const char *Game = JoinPath(&Tree, InKit(&Tree, "templates"), Template);
    Status = EndTree(&Tree, BeginProject(&Tree, Folder, Template) && CopyIntoTree(&Tree, Game, Folder));
    if (Status == Exit_Fine)
        PrintLine("%s: a new game. To open it in the editor, go there and run: " RUN_ADVICE, Folder);
    return Status;
}
