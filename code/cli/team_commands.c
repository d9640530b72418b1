// `tabula diff`, `merge`, `resolve`, `git-setup` and `git-text`.
#include "cli/command.h"

#include "cli/imports.h"
#include "format/io/saving.h"
#include "merge/diff.h"
#include "merge/git.h"
#include "merge/merge.h"
#include "merge/pairing.h"
#include "merge/resolve.h"
#include "world/marks.h"

// Git passes the null device or a blank file for a version that does not exist.
static b32 IsAbsentVersion(const char *Path) {
    if (DoStringsMatch(Path, "/dev/null") || TextsMatchAnyCase(TextOf(Path), Literal("nul")))
        return true;
    file_stamp Stamp = Platform()->Files.Stamp(Path);
    buffer Bytes = {0};
    b32 IsBlank = Stamp.Kind == File_Regular && Stamp.Size < 16 &&
                  ReadWholeFile(Path, &Bytes, &(problem){""}) && !SkipSpace(BufferText(&Bytes)).Size;
    FreeBuffer(&Bytes);
    return IsBlank;
}

// Refuses a level with left-out files. Several versions of a level would repeat each warning, so the
// diagnostics are printed only for a version that is refused.
static loaded_level AcceptVersion(loaded_level Loaded, diagnostics *Diagnostics, const char *Name) {
    if (Loaded.Level && CountLeftOutFiles(Loaded.Level)) {
        Report(Diagnostics, Severity_Error, InFile,
               Loaded.Format->IsFolder ? "mend its damaged files first: what they hold would look deleted"
                                       : "what it lacks would look deleted");
        FreeLevel(Loaded.Level);
        Loaded.Level = NULL;
    }
    if (Loaded.Level)
        FreeDiagnostics(Diagnostics);
    else
        PrintDiagnostics(Diagnostics, Name);
    return Loaded;
}

static loaded_level LoadVersion(const schema *Schema, const char *Path, const char *Name) {
    diagnostics Diagnostics = {0};
    return AcceptVersion(LoadLevel(Schema, Path, &Diagnostics), &Diagnostics, Name);
}

static loaded_level EmptyVersion(const schema *Schema) {
    return (loaded_level){.Level = NewLevel(Schema), .Format = DefaultFormat()};
}

static loaded_level LoadVersionOrEmpty(const schema *Schema, const char *Path, const char *Name) {
    return IsAbsentVersion(Path) ? EmptyVersion(Schema) : LoadVersion(Schema, Path, Name);
}

static b32 HaveSameRows(level *A, level *B) {
    LineUpTables(A, B);
    level_diff Diff = DiffLevels(A, B);
    b32 AreSame = !Diff.Rows.Count;
    FreeDiff(&Diff);
    return AreSame;
}

static int PrintDifferences(loaded_level *Old, loaded_level *New) {
    buffer Out = {0};
    FollowTilesets(Old, New->Level, &Out);
    if (New->Format->LacksIDs)
        PairWithModel(New, Old->Level, NULL);
    else
        PairWithModel(Old, New->Level, NULL);
    LineUpTables(New->Level, Old->Level);
    level_diff Diff = DiffLevels(Old->Level, New->Level);
    remarks Lines = DescribeDiff(&Diff);
    ForEach(const remark, Line, &Lines.List)
        AppendLine(&Out, "%s", Line->Message);
    Platform()->Print(BufferText(&Out));
    int Status = Out.Size ? Exit_Failed : Exit_Fine;
    FreeBuffer(&Out);
    FreeRemarks(&Lines);
    FreeDiff(&Diff);
    return Status;
}

static loaded_level LoadForDiff(const schema *Schema, const char *Path, u32 Index) {
    return IsImportSource(Path) && !IsAbsentVersion(Path) ? LoadImportedLevel(Schema, Path, Index, NULL)
                                                          : LoadVersionOrEmpty(Schema, Path, Path);
}

int RunDiff(const invocation *Call) {
    const char *A = Call->Words.Items[0].Data, *B = Call->Words.Items[1].Data;
    b32 ImportsA = IsImportSource(A), ImportsB = IsImportSource(B);
    u32 Index;
    if (ReadIndexFlag(Call, &Index) != Exit_Fine)
        return Exit_Usage;
    if (Index && !ImportsA && !ImportsB)
        return ReportUsage("diff takes --index only for a Tiled or LDtk file");
    loaded_level Old = LoadForDiff(Call->Schema, A, Index), New = LoadForDiff(Call->Schema, B, Index);
    if (Old.Level && ImportsA)
        ShortenTilesetLinks(Old.Level, ImportsB ? NULL : New.Level);
    if (New.Level && ImportsB)
        ShortenTilesetLinks(New.Level, Old.Level);
    if (Old.Level && New.Level && ImportsA != ImportsB) // The line with a level's ID is no difference.
        SetCarriedID(ImportsA ? Old.Level : New.Level, CarriedIDOf(ImportsA ? New.Level : Old.Level));
    int Status = Old.Level && New.Level ? PrintDifferences(&Old, &New) : Exit_Failed;
    FreeLevel(Old.Level);
    FreeLevel(New.Level);
    return Status;
}

// A level that no longer fits its format, as when that cannot hold conflicts, is saved in the fallback.
static int SaveInOwnFormat(loaded_level Loaded, const char *Path, const char *Name) {
    diagnostics Diagnostics = {0}, Losses = {0};
    const file_format *Format = Loaded.Format;
    if (FindLosses(Loaded.Level, Format, &Losses)) {
        Format = FallbackOf(Format);
        Report(&Diagnostics, Severity_Warning, InFile, "written as %s, because %s", Format->Name,
               FirstError(&Losses)->Message);
    }
    SaveLevelAt(Loaded.Level, (level_address){Path, Loaded.Entry}, Format, Enums_AsNames, &Diagnostics);
    FreeDiagnostics(&Losses);
    return PrintDiagnostics(&Diagnostics, Name);
}

// After a merge, conflicts go to standard error with some advice. Otherwise they are the command's output.
static int PrintOpenConflicts(const level *Level, const char *Name, b32 IsAfterMerge) {
    conflicts Open = ListConflicts(Level);
    u32 Count = Open.List.Count;
    buffer Out = {0};
    for (u32 Index = 0; Index < Count;) {
        conflict_entry Entry = DescribeConflictsFrom(Level, &Open, Index, &Open.Arena);
        AppendLine(&Out, "%s: %s: merge conflict: %s", Name, Entry.Name, Entry.Message);
        Index += Entry.Count;
    }
    if (Count && IsAfterMerge)
        AppendLine(&Out, "%s: %u conflict%s left: open the level in the editor, or use 'tabula resolve'",
                   Name, Count, Plural(Count));
    if (!Count && !IsAfterMerge)
        AppendLine(&Out, "%s: no conflicts", Name);
    (IsAfterMerge ? Platform()->PrintError : Platform()->Print)(BufferText(&Out));
    FreeBuffer(&Out);
    FreeConflicts(&Open);
    return Count ? Exit_Failed : Exit_Fine;
}

// Merges into our version. Links is null if git has merged the other files already. The result is then always
// saved, and otherwise only if the merge changed anything.
static int MergeAndSave(loaded_level Versions[Version_Count], const char *Path, const char *Name,
                        link_guard *Links) {
    level *Base = Versions[Version_Base].Level;
    loaded_level *Ours = &Versions[Version_Ours], *Theirs = &Versions[Version_Theirs];
    if (!Base || !Ours->Level || !Theirs->Level)
        return ReportFailure(Name, &(problem){"not merged, and left as it was"});
    // Pairing is skipped if our version has neither IDs nor changes, so their entities keep their order.
    if (!Ours->Format->LacksIDs || !HaveSameRows(Base, Ours->Level)) {
        PairWithModel(Ours, Base, Theirs->Format->LacksIDs ? NULL : Theirs->Level);
        PairWithModel(Theirs, Base, Ours->Level);
    }
    history History = {0};
    level_writer Writer = {.Level = Ours->Level, .History = &History};
    merge_report Outcome = {.Links = Links};
    int Status = MergeLevels(&Writer, Base, Theirs->Level, &Outcome) ? Exit_Fine
                                                                     : ReportFailure(Name, &Writer.Problem);
    if (Status == Exit_Fine && (!Links || History.Open.Size || Outcome.HasChangedNotes))
        Status = SaveInOwnFormat(*Ours, Path, Name);
    for (u32 Index = 0; Status == Exit_Fine && Index < Outcome.Warnings.List.Count; Index++)
        PrintErrorLine("%s: warning: %s", Name, Outcome.Warnings.List.Items[Index].Message);
    FreeRemarks(&Outcome.Warnings);
    FreeWriter(&Writer);
    FreeHistory(&History);
    return Status;
}

static const char *NameVersion(arena *Arena, const char *Name, level_version Version) {
    static const char *const Roles[Version_Count] = {"base", "ours", "theirs"};
    return PushFormat(Arena, "%s (%s)", Name, Roles[Version]);
}

int RunMerge(const invocation *Call) {
    const char *Given = FlagValue(Call, "--name"), *OurPath = Call->Words.Items[Version_Ours].Data;
    loaded_level Versions[Version_Count];
    arena Arena = {0};
    for (level_version Version = 0; Version < Version_Count; Version++) {
        const char *Path = Call->Words.Items[Version].Data;
        Versions[Version] = (Version == Version_Base ? LoadVersionOrEmpty : LoadVersion)(
            Call->Schema, Path, Given ? NameVersion(&Arena, Given, Version) : Path);
    }
    const char *Name = Given ? Given : OurPath;
    link_guard Links = {.Path = Name};
    int Status = MergeAndSave(Versions, OurPath, Name, &Links);
    FreeLinkGuard(&Links);
    if (Status == Exit_Fine)
        Status = PrintOpenConflicts(Versions[Version_Ours].Level, Name, true);
    for (level_version Version = 0; Version < Version_Count; Version++)
        FreeLevel(Versions[Version].Level);
    FreeArena(&Arena);
    return Status;
}

// Merges the versions from git's index, after git could not run Tabula as its merge driver.
static int MergeForGit(const schema *Schema, const char *Path, const buffer Stored[Version_Count]) {
    loaded_level Versions[Version_Count];
    arena Arena = {0};
    for (level_version Version = 0; Version < Version_Count; Version++) {
        text Bytes = BufferText(&Stored[Version]);
        diagnostics Diagnostics = {0};
        b32 IsAbsent = Version == Version_Base && !SkipSpace(Bytes).Size;
        loaded_level Loaded = IsAbsent ? EmptyVersion(Schema) : DecodeLevel(Schema, Bytes, &Diagnostics);
        Versions[Version] = AcceptVersion(Loaded, &Diagnostics, NameVersion(&Arena, Path, Version));
    }
    int Status = MergeAndSave(Versions, Path, Path, NULL);
    if (Status == Exit_Fine) {
        WriteMergeReceipt(Path);
        PrintLine("%s: git had not merged their changes; they are merged now", Path);
    }
    for (level_version Version = 0; Version < Version_Count; Version++)
        FreeLevel(Versions[Version].Level);
    FreeArena(&Arena);
    return Status;
}

static int ResolveAndSave(loaded_level Loaded, const char *Path, resolution Keep) {
    history History = {0};
    level_writer Writer = {.Level = Loaded.Level, .History = &History};
    conflicts Open = ListConflicts(Loaded.Level);
    u32 Count = Open.List.Count;
    int Status = Exit_Fine;
    if (!ResolveConflicts(&Writer, Open.List.Items, Count, Keep))
        Status = ReportFailure(Path, &Writer.Problem);
    else if (Count)
        Status = SaveInOwnFormat(Loaded, Path, Path);
    if (Status == Exit_Fine)
        PrintLine("%s: %u conflict%s resolved", Path, Count, Plural(Count));
    FreeConflicts(&Open);
    FreeWriter(&Writer);
    FreeHistory(&History);
    return Status;
}

int RunResolve(const invocation *Call) {
    b32 KeepsOurs = FlagValue(Call, "--ours") != NULL, KeepsTheirs = FlagValue(Call, "--theirs") != NULL;
    if (KeepsOurs && KeepsTheirs)
        return ReportUsage("resolve takes --ours or --theirs, not both");
    const char *Path = Call->Words.Items[0].Data;
    buffer Stored[Version_Count] = {{0}};
    int Status = ReadUnmergedVersions(Path, Stored) ? MergeForGit(Call->Schema, Path, Stored) : Exit_Fine;
    FreeBuffers(&Stored[Version_Base], &Stored[Version_Ours], &Stored[Version_Theirs]);
    loaded_level Loaded = Status == Exit_Fine ? LoadVersion(Call->Schema, Path, Path) : (loaded_level){0};
    if (!Loaded.Level)
        return Exit_Failed;
    Status = KeepsOurs || KeepsTheirs ? ResolveAndSave(Loaded, Path, KeepsOurs ? Keep_Ours : Keep_Theirs)
                                      : PrintOpenConflicts(Loaded.Level, Path, false);
    FreeLevel(Loaded.Level);
    return Status;
}

int RunGitSetup(const invocation *Call) {
    (void)Call;
    buffer Log = {0};
    problem Problem;
    int Status = SetUpGit(&Log, &Problem) ? Exit_Fine : ReportFailure("tabula", &Problem);
    if (Status == Exit_Fine)
        Platform()->Print(BufferText(&Log));
    FreeBuffer(&Log);
    return Status;
}

static void AppendWithLineFeeds(buffer *Out, text Text) {
    for (size_t At = 0; At < Text.Size; At++)
        if (Text.Data[At] != '\r' || !StartsWith(TextFrom(Text, At + 1), Literal("\n")))
            AppendByte(Out, Text.Data[At]);
}

// Succeeds for any readable file: not every .bin is a level, and a failure would end git's whole diff.
int RunGitText(const invocation *Call) {
    const char *Path = Call->Words.Items[0].Data;
    buffer Bytes = {0}, Out = {0};
    diagnostics Diagnostics = {0};
    if (!ReadFileOrReport(Path, &Bytes, &Diagnostics)) {
        FreeBuffer(&Bytes);
        return PrintDiagnostics(&Diagnostics, Path);
    }
    text File = BufferText(&Bytes);
    b32 IsText = FindByte(File, 0) == File.Size;
    level *Level = IsText ? NULL : DecodeLevel(Call->Schema, File, &Diagnostics).Level;
    if (Level)
        EncodeLevel(Level, DefaultFormat(), Enums_AsNames, &Out, &Diagnostics);
    else if (IsText) // With core.autocrlf, git hands over the old version with CRLF, and a save writes LF.
        AppendWithLineFeeds(&Out, File);
    else
        AppendFormat(&Out, "Binary file of %llu bytes, CRC-32 %08x, that does not open as a level\n",
                     (unsigned long long)File.Size, Crc32(File));
    Platform()->PrintData(BufferText(&Out));
    FreeLevel(Level);
    FreeDiagnostics(&Diagnostics);
    FreeBuffers(&Bytes, &Out);
    return Exit_Fine;
}
