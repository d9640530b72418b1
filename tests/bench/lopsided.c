// Inputs with very many of one thing, where a search for each would make the time grow with the square. The
// figure is the wall time of a whole command.
#include "bench/big_level.h"
#include "support/levels.h"

#define MEMBER_ROWS 500

typedef struct {
    const char *Name;
    u32 Count;                   // In the middle size.
    void (*PutFiles)(u32 Count); // Into the folder `in`.
    const char *Command;         // Runs there. It fails unless the work was done.
} lopsided_input;

static void PutBuffer(const char *Name, buffer *Text) {
    PutFile(Name, BufferText(Text));
    FreeBuffer(Text);
}

static void PutStack(u32 Count) {
    buffer Text = {0};
    AppendText(&Text, Literal(ENTITIES));
    for (u32 ID = 1; ID <= Count; ID++)
        AppendFormat(&Text, "0 0 1 1 CheckPoint %u\n", ID);
    PutBuffer("in/stack.omm", &Text);
    PutFile("in/script", Literal("key ctrl+a\nkey ctrl+c\nkey ctrl+d\nkey ctrl+v\nkey ctrl+s\n"));
}

static void PutManyLevels(u32 Count) {
    PutFile("in/script", Literal("dump-ui\n"));
    for (u32 Number = 1; Number <= Count; Number++) {
        char Name[32];
        snprintf(Name, sizeof(Name), "in/level%u.omm", Number);
        FILE *File = fopen(Name, "w");
        assert_true(File);
        assert_true(fputs(CHUNKS, File) >= 0);
        assert_int_equal(fclose(File), 0);
    }
}

// Each side changes every member, ours in the first entity and theirs in the second.
static void PutUnknownMembers(u32 Count) {
    static const char *const Names[] = {"in/base.omm", "in/ours.omm", "in/theirs.omm"};
    for (u32 Version = 0; Version < ArrayCount(Names); Version++) {
        buffer Text = {0};
        AppendText(&Text, Literal(ENTITIES));
        for (u32 ID = 1; ID <= MEMBER_ROWS; ID++)
            AppendFormat(&Text, "%u 0 1 1 Block %u\n", ID, ID);
        for (u32 Member = 0; Member < Count; Member++) {
            AppendFormat(&Text, "//EXTRA%u ID Extra%u\n", Member, Member);
            for (u32 ID = 1; ID <= MEMBER_ROWS; ID++)
                AppendFormat(&Text, "%u %s\n", ID, ID == Version ? Names[Version] : "old");
        }
        PutBuffer(Names[Version], &Text);
    }
}

static void PutRepeatedHeaders(u32 Count) {
    for (u32 Version = 0; Version < 2; Version++) {
        buffer Text = {0};
        AppendText(&Text, Literal(CHUNKS));
        for (u32 Day = 1; Day <= Count; Day++)
            AppendFormat(&Text, "//WEATHER Day Kind\n%u %s\n", Day, Version && Day == Count ? "hail" : "fog");
        PutBuffer(Version ? "in/b.omm" : "in/a.omm", &Text);
    }
}

static const lopsided_input Inputs[] = {
    {"duplicate and paste 100,000 entities in one cell", 100000, PutStack,
     "cp stack.omm a.omm && \"$T\" a.omm --headless --script script && "
     "test $(grep -c CheckPoint a.omm) = $((3 * $(grep -c CheckPoint stack.omm)))"},
    {"start in a folder of 10,000 levels", 10000, PutManyLevels,
     "\"$T\" level1.omm --headless --script script | grep -q level2.omm"},
    {"merge 200 unknown members of 500 entities", 200, PutUnknownMembers,
     "cp ours.omm a.omm && \"$T\" merge base.omm a.omm theirs.omm && grep -q theirs a.omm"},
    {"diff a table with its header repeated 100,000 times", 100000, PutRepeatedHeaders,
     "\"$T\" diff a.omm b.omm | grep -q 'added: .* hail'"},
};

TEST(LopsidedInputs) {
    for (const lopsided_input *Input = Inputs; Input < Inputs + ArrayCount(Inputs); Input++) {
        r64 Milliseconds[Size_Count] = {0};
        for (u32 Size = 0, Count = Input->Count / 10; Size < Size_Count; Size++, Count *= 10) {
            if (!IsSizeWanted(Size))
                continue;
            ShellOk("rm -rf in && mkdir in");
            Input->PutFiles(Count);
            samples Times = {0};
            for (u32 Round = 0; Round < CountRounds(3); Round++) {
                r64 Start = WallMilliseconds();
                ShellOk(Format("cd in && %s", Input->Command));
                AddSample(&Times, WallMilliseconds() - Start);
            }
            Milliseconds[Size] = Median(&Times);
        }
        ReportGrowth(Input->Name, "ms", Milliseconds);
    }
}
