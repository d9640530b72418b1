#include "cli/check_command.h"

#include "base/path.h"

static b32 CheckFile(const schema *Schema, const char *Path) {
    diagnostics Diagnostics = {0};
    FreeLevel(LoadLevel(Schema, Path, &Diagnostics).Level);
    b32 Passes = !HasErrors(&Diagnostics) && !Diagnostics.Counts[Severity_Finding];
    PrintDiagnostics(&Diagnostics, Path);
    if (Passes) {
        Platform()->Print(TextOf(Path));
        Platform()->Print(Literal(": ok\n"));
    }
    return Passes;
}

// A folder stands for the levels in it. One without any is reported as what it is.
static b32 CheckPath(const schema *Schema, text Path) {
    arena Arena = {0};
    text_array Files = {0};
    if (Platform()->Files.Stamp(Path.Data).Kind == File_Folder)
        ListLevelFiles(TextOf(PushFormat(&Arena, "%s%s", Path.Data, FileNameOf(Path).Size ? "/" : "")),
                       &Arena, &Files);
    b32 Passes = Files.Count || CheckFile(Schema, Path.Data);
    for (u32 Index = 0; Index < Files.Count; Index++)
        Passes &= CheckFile(Schema, Files.Items[Index].Data);
    FreeItems(&Files);
    FreeArena(&Arena);
    return Passes;
}

static int RunCheck(const invocation *Call) {
    b32 Passes = true;
    for (u32 Index = 0; Index < Call->Words.Count; Index++)
        Passes &= CheckPath(Call->Schema, Call->Words.Items[Index]);
    return Passes ? Exit_Fine : Exit_Failed;
}

cli_commands CheckCommands(void) {
    static const cli_command List[] = {
        {"check", "PATH...", "report errors and dangling references in levels or folders of them",
         .Run = RunCheck},
    };
    return (cli_commands){List, ArrayCount(List)};
}
