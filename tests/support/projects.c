#include "support/projects.h"

#include "platform/platform.h"

void CopyProject(void) {
    ShellOk(Format("mkdir -p project/build && cd '%s' && cp -a Makefile code data '%s' && cd '%s' && "
                   "cp -a *_unit.o tabula game.so '%s' && for unit in *_unit.d; do "
                   "sed '1s|^[^:]*/|build/|' $unit > '%s'/$unit; done",
                   InProject("."), InSandbox("project"), InBuild("."), InSandbox("project/build"),
                   InSandbox("project/build")));
}

void EditProjectFile(const char *Name, const char *Old, const char *New) {
    const char *Path = Format("project/%s", Name);
    PutFile(Path, TextOf(Replace(GetFile(Path).Data, Old, New)));
}

void BuildTestGame(const char *Game, const char *Name, const char *Flags) {
    ShellOk(Format("${CC:-cc} -std=c11 -g -shared -fPIC -fvisibility=hidden -I'%s' %s '%s' '%s' -lm -o %s.so",
                   InProject("code"), Flags, InProject(Format("tests/games/%s.c", Game)),
                   InBuild("editor_unit.o"), Name));
}

void BuildProbe(const char *Name, const char *Flags) {
    BuildTestGame("probe", Name, Flags);
}

void Install(const char *Name) {
    if (!FileExists("run"))
        ShellOk("mkdir -p run/data && cp \"$T\" run/");
    ShellOk(Format("cp %s.so run/new && mv run/new run/game.so", Name));
}

process *LaunchProbe(const char *Level) {
    return Launch(Format("exec run/tabula %s --script - --headless 2>>errors", Level));
}

void TouchBuild(const char *Library, const char *Build) {
    static buffer Bytes;
    assert_true(ReadWholeFile(InSandbox(Library), &Bytes, &(problem){""}));
    assert_int_equal(rename(PutFile("fresh", BufferText(&Bytes)), InSandbox(Build)), 0);
}

b32 ShowsColor(process *Editor, u32 Color) {
    Tell(Editor, Format("screenshot %s", InSandbox("shot.bmp")));
    u8 Run[8 * 3];
    for (u32 Index = 0; Index < sizeof(Run); Index++)
        Run[Index] = (u8)(Color >> (Index % 3 * 8));
    text Picture = GetFile("shot.bmp");
    return memmem(Picture.Data, Picture.Size, Run, sizeof(Run)) != NULL;
}
