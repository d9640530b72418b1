// Windows' rules for paths, which can be checked on any system.
#define WINDOWS_PATHS
#include "base/path.h"

#include "support/testing.h"

static const char *AsString(text Text) {
    return PushText(TestArena(), Text).Data;
}

TEST(ARootIsADriveOrAShare) {
    static const char *const Cases[][2] = {{"", ""},
                                           {"a\\b", ""},
                                           {"1:\\b", ""},
                                           {"ab:\\c", ""},
                                           {"\\a", "\\"},
                                           {"C:", "C:"},
                                           {"C:a\\b", "C:"},
                                           {"c:/a", "c:/"},
                                           {"\\\\server", "\\\\server"},
                                           {"\\\\server\\share", "\\\\server\\share"},
                                           {"\\\\server\\share\\a\\b", "\\\\server\\share\\"},
                                           {"//server/UNC/a/b/c", "//server/UNC/"},
                                           {"\\\\?\\C:\\a", "\\\\?\\C:\\"},
                                           {"\\\\.\\C:\\a", "\\\\.\\C:\\"},
                                           {"\\\\?\\Volume{1}\\a", "\\\\?\\Volume{1}\\"},
                                           {"\\\\?\\UNC\\server\\share\\a", "\\\\?\\UNC\\server\\share\\"},
                                           {"//?/unc/server/share/a", "//?/unc/server/share/"}};
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        assert_string_equal(AsString(RootOf(TextOf(Cases[Index][0]))), Cases[Index][1]);
        assert_int_equal(IsAbsolutePath(TextOf(Cases[Index][0])), Cases[Index][1][0] != 0);
    }
}

TEST(ADriveIsNoPartOfAName) {
    assert_string_equal(AsString(FileNameOf(Literal("C:a.omm"))), "a.omm");
    assert_string_equal(AsString(FolderOf(Literal("C:a.omm"))), "C:");
    assert_string_equal(AsString(FileNameOf(Literal("C:\\b\\a.omm"))), "a.omm");
}

TEST(ARootKeepsItsSeparator) {
    assert_string_equal(AsString(WithoutFinalSeparators(Literal("C:\\a\\/"))), "C:\\a");
    assert_string_equal(AsString(WithoutFinalSeparators(Literal("C:\\\\"))), "C:\\");
    assert_string_equal(AsString(WithoutFinalSeparators(Literal("\\\\?\\C:\\"))), "\\\\?\\C:\\");
}
