#include "support/shipped.h"

#include "host/script/script.h"
#include "player/player.h"

static b32 FileHolds(const char *Path, const char *Needle) {
    text Bytes = GetFile(Path);
    return memmem(Bytes.Data, Bytes.Size, Needle, strlen(Needle)) != NULL;
}

// Each string must also be found in the editor, so that rewording a message cannot make this pass.
void CheckIsShipped(const char *Program) {
    static const char *const Strings[][2] = {{"tabula", "dlopen"},        {"tabula", "dlsym"},
                                             {"tabula", "TabulaConnect"}, {"tabula", "was not reloaded"},
                                             {"game.so", "Save Level"},   {"game.so", "Inspector"},
                                             {"game.so", "git-setup"},    {"game.so", "Timeline"}};
    for (u32 Index = 0; Index < ArrayCount(Strings); Index++) {
        assert_true(FileHolds(InBuild(Strings[Index][0]), Strings[Index][1]));
        if (FileHolds(Program, Strings[Index][1]))
            fail_msg("%s holds \"%s\"", Program, Strings[Index][1]);
    }
    assert_string_equal(ShellOk(Format("ls \"$(dirname '%s')\" | wc -l", Program)), "2\n");
}

app Shipped;
static platform_api Api;

static const char *FolderInSandbox(known_folder Folder) {
    return Format("%s/", InSandbox(Folder == Folder_Data ? "data" : "user"));
}

static void DropText(text Text) {
    (void)Text;
}

static const platform_api *RealApi;

void StopShipped(void) {
    if (!RealApi)
        return;
    StopApp(&Shipped);
    DisconnectPlayer();
    UsePlatform(RealApi);
    Shipped = (app){0};
    RealApi = NULL;
}

void StartShipped(game Game) {
    problem Problem;
    RealApi = Platform();
    Api = *RealApi;
    Api.Files.KnownFolder = FolderInSandbox;
    Api.PrintError = DropText;
    UsePlatform(&Api);
    AtTestEnd(StopShipped);
    Shipped.Loader.Code.Module = ConnectPlayer(&Game, "game", &Problem);
    assert_non_null(Shipped.Loader.Code.Module);
    assert_true(
        StartApp(&Shipped, &(launch){.ScriptPath = "-", .IsHeadless = true, .Width = 1280, .Height = 720}));
}

const char *PlayShipped(const char *Script) {
    static buffer Output;
    problem Problem;
    Output.Size = 0;
    for (text Lines = TextOf(Format("%s\ndump-ui", Script)); Lines.Size && !Shipped.IsOver;)
        if (!RunScriptLine(&Shipped, TakeUntil(&Lines, '\n'), &Output, &Problem))
            fail_msg("%s", Problem.Text);
    return Format("%s", BufferString(&Output));
}
