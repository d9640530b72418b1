#include "support/shipped.h"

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
