// Fetches the versions of a level that is still to be merged from git's index.
#include "merge/git.h"

#include "format/io/loading.h"
#include "meta/tokens.h"

// Runs `git COMMAND OPTION ARGUMENT` in the file's folder. The repository may have come with a download, so
// git is told not to start any file watcher that its settings name. Out is empty after a failure.
static b32 AskGit(const char *Path, const char *Command, const char *Option, const char *Argument,
                  buffer *Out) {
    SetBuffer(Out, FolderOf(TextOf(Path)));
    const char *Arguments[] = {
        "git", "-C", BufferString(Out), "-c", "core.fsmonitor=", Command, Option, Argument, NULL};
    program_result Result;
    b32 Ok = Platform()->RunProgram(Arguments, &Result, &(problem){""}) && !Result.Status;
    SetBuffer(Out, Ok ? Result.Output : Literal(""));
    return Ok;
}

static b32 ReadFromGit(const char *Path, const char *Revision, buffer *Out) {
    buffer Name = {0};
    AppendFormat(&Name, "%s:./%.*s", Revision, Spread(FileNameOf(TextOf(Path))));
    b32 Exists = AskGit(Path, "cat-file", "blob", BufferString(&Name), Out);
    FreeBuffer(&Name);
    return Exists;
}

// A receipt is an empty folder in .git, whose name stands for the level and this merge. The stamp of git's
// AUTO_MERGE file tells this merge from a later attempt. False if this version of git keeps no such file.
static b32 NameMergeReceipt(const char *Path, buffer *Out) {
    buffer Folder = {0}, Prefix = {0};
    AskGit(Path, "rev-parse", "--absolute-git-dir", NULL, &Folder);
    AskGit(Path, "rev-parse", "--show-prefix", NULL, &Prefix);
    AppendFormat(Out, "%.*s/AUTO_MERGE", Spread(TrimSpace(BufferText(&Folder))));
    file_stamp Stamp = Platform()->Files.Stamp(BufferString(Out));
    u64 Hash = HashText(HashText(MixBits(Stamp.Time) + Stamp.Identity, BufferText(&Prefix)),
                        FileNameOf(TextOf(Path)));
    Out->Size -= strlen("AUTO_MERGE");
    AppendFormat(Out, "tabula-merged/%016llx", (unsigned long long)Hash);
    FreeBuffers(&Folder, &Prefix);
    return Stamp.Kind == File_Regular;
}

static b32 HasMergeReceipt(const char *Path) {
    buffer Receipt = {0};
    b32 Exists = NameMergeReceipt(Path, &Receipt) &&
                 Platform()->Files.Stamp(BufferString(&Receipt)).Kind != File_Missing;
    FreeBuffer(&Receipt);
    return Exists;
}

// A failure is ignored, as it only means that the level may be merged once more.
void WriteMergeReceipt(const char *Path) {
    buffer Receipt = {0};
    if (NameMergeReceipt(Path, &Receipt))
        Platform()->Files.MakeFolders(BufferString(&Receipt), &(problem){""});
    FreeBuffer(&Receipt);
}

// The working tree may have other line ends than git's own copy.
static b32 MatchButForLineEnds(const buffer *A, const buffer *B) {
    buffer Plain[2] = {{0}};
    AppendWithout(&Plain[0], BufferText(A), Literal("\r"));
    AppendWithout(&Plain[1], BufferText(B), Literal("\r"));
    b32 Match = TextsMatch(BufferText(&Plain[0]), BufferText(&Plain[1]));
    FreeBuffers(&Plain[0], &Plain[1]);
    return Match;
}

static b32 HasConflictMarkers(text File) {
    while (File.Size)
        if (StartsWith(TakeUntil(&File, '\n'), Literal(CONFLICT_MARKER)))
            return true;
    return false;
}

// Newer versions of git record what a merge left in the working tree, as AUTO_MERGE. Our driver always
// changes the file when it stops at a conflict, so a file left equal to our side has not been merged.
b32 ReadUnmergedVersions(const char *Path, buffer Versions[Version_Count]) {
    buffer File = {0}, Left = {0}, *Ours = &Versions[Version_Ours];
    b32 IsUnmerged = ReadFromGit(Path, ":2", Ours) && ReadFromGit(Path, ":3", &Versions[Version_Theirs]) &&
                     ReadWholeFile(Path, &File, &(problem){""});
    b32 IsRecorded = IsUnmerged && ReadFromGit(Path, "AUTO_MERGE", &Left);
    if (IsUnmerged && HasConflictMarkers(BufferText(&File))) {
        // The file will be replaced, so it must hold nothing that the user has typed since.
        IsUnmerged = IsRecorded ? MatchButForLineEnds(&File, &Left)
                                : StartsWith(BufferText(&File), Literal(UNMERGED_MARK));
    } else if (IsUnmerged) {
        IsUnmerged = MatchButForLineEnds(IsRecorded ? &Left : &File, Ours) && !HasMergeReceipt(Path);
        SetBuffer(Ours, BufferText(&File));
    }
    if (IsUnmerged)
        ReadFromGit(Path, ":1", &Versions[Version_Base]);
    FreeBuffers(&File, &Left);
    return IsUnmerged;
}
