#include "support/shipped.h"

static b32 FileHolds(const char *Path, const char *Part) {
    text Bytes = GetFile(Path);
    return memmem(Bytes.Data, Bytes.Size, Part, strlen(Part)) != NULL;
}

// Each sign is first found in the editor, so a reworded message cannot make this pass.
void CheckIsShipped(const char *Program) {
    static const char *const Signs[][2] = {{"tabula", "dlopen"},        {"tabula", "dlsym"},
                                           {"tabula", "TabulaConnect"}, {"tabula", "was not reloaded"},
                                           {"game.so", "Save Level"},   {"game.so", "Inspector"},
                                           {"game.so", "git-setup"},    {"game.so", "Timeline"}};
    for (u32 Index = 0; Index < ArrayCount(Signs); Index++) {
        assert_true(FileHolds(InBuild(Signs[Index][0]), Signs[Index][1]));
        if (FileHolds(Program, Signs[Index][1]))
            fail_msg("%s holds \"%s\"", Program, Signs[Index][1]);
    }
    assert_string_equal(ShellOk(Format("ls \"$(dirname '%s')\" | wc -l", Program)), "2\n");
}
