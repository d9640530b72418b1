// Which of a folder's files are levels, and in which order.
#include "support/levels.h"
#include "support/programs.h"

static const char *Listed(const char *Folder) {
    text_array Paths = {0};
    ListLevelFiles(PuzzleSchema(), TextOf(Folder), TestArena(), &Paths);
    const char *Joined = "";
    for (u32 Index = 0; Index < Paths.Count; Index++) {
        const char *Source = FindSourceOf(&Paths, Paths.Items[Index]);
        Joined =
            Format("%s%s%s%s ", Joined, Paths.Items[Index].Data, Source ? "<" : "", Source ? Source : "");
    }
    FreeItems(&Paths);
    return Joined;
}

TEST(LevelsAreListedInNaturalOrderWithTheirSources) {
    PutFile("b.omm", Literal(CHUNKS));
    ShellOk(
        "touch a10.omm a2.omm A2.omm a2.bin a02.omm a.bin A.omm a.1.omm a-1.omm a.sok c.bin b.x.bin d.bin && "
        "$T convert b.omm d/");
    assert_string_equal(Listed(""),
                        "a-1.omm a.1.omm a.bin<a.sok A.omm a.sok a2.bin<a2.omm A2.omm a2.omm a02.omm "
                        "a10.omm b.omm b.x.bin c.bin d d.bin<d ");
}

TEST(PipesAndPlainFoldersAreNotListed) {
    ShellOk("mkfifo pipe.omm pipe.txt && mkdir folder.omm && touch real.omm && ln -s real.omm link.omm && "
            "ln -s gone dangling.omm");
    assert_string_equal(Listed(""), "dangling.omm link.omm real.omm ");
}

TEST(AHundredThousandNamesAreSortedAndPairedWithTheirSources) {
    enum { Count = 50000 };
    text_array Paths = {0};
    for (u32 Number = Count; Number; Number--) {
        PushItem(&Paths, TextOf(Format("l%u.omm", Number)));
        PushItem(&Paths, TextOf(Format("l%u.bin", Number)));
    }
    SortNaturally(&Paths);
    for (u32 Index = 0; Index < 2 * Count; Index += 2)
        assert_string_equal(FindSourceOf(&Paths, Paths.Items[Index]), Format("l%u.omm", Index / 2 + 1));
    FreeItems(&Paths);
}
