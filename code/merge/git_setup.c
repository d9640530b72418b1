// Writes git's settings and .gitattributes for `tabula git-setup`.
#include "merge/git.h"

#include "format/io/loading.h"
#include "level/world_tables.h"
#include "tiles/art_paths.h"

// Arguments starts with "git". The output is valid until git is run again.
static b32 RunGit(const char *const *Arguments, text *Output, problem *Problem) {
    program_result Result;
    if (!Platform()->RunProgram(Arguments, &Result, Problem))
        return Fail(Problem, "git-setup needs git: %s", Problem->Text);
    *Output = Result.Output;
    return !Result.Status ||
           Fail(Problem, "git %s failed: %.*s", Arguments[1], Spread(TrimSpace(Result.Errors)));
}

// Git hands its drivers to a POSIX shell, on Windows too. In a merge driver it first expands percent signs.
static const char *QuoteProgram(arena *Arena, b32 DoublesPercent) {
    buffer Quoted = {0};
    for (const char *At = Platform()->ProgramPath(); *At; At++) {
        if (*At == '\'')
            AppendText(&Quoted, Literal("'\\'"));
        if (*At == '%' && DoublesPercent)
            AppendByte(&Quoted, '%');
        AppendByte(&Quoted, *At);
    }
    const char *Result = PushFormat(Arena, "'%s'", BufferString(&Quoted));
    FreeBuffer(&Quoted);
    return Result;
}

// After a failure git keeps our file, %A, which would look like a level without conflicts. So if Tabula is
// missing, lacks its game or has crashed, the shell command writes both sides into it, below UNMERGED_MARK.
static const char *FormatMergeDriver(arena *Arena) {
    const char *Program = QuoteProgram(Arena, true);
    return PushFormat(Arena,
                      "%s merge --name=%%P -- %%O %%A %%B && exit; "
                      "test $? = 1 && %s --version > /dev/null 2>&1 && exit 1; "
                      "{ echo '" UNMERGED_MARK ": build Tabula, then run `tabula resolve` on this file'; "
                      "cat %%A; echo; echo =======; cat %%B; echo; echo '>>>>>>> theirs'; } > %%O; "
                      "cat %%O > %%A; exit 1",
                      Program, Program);
}

static b32 RegisterDrivers(arena *Arena, problem *Problem) {
    const char *Program = QuoteProgram(Arena, false);
    const char *const Settings[][2] = {
        {"merge.tabula.name", "Tabula levels, by entity and member"},
        {"merge.tabula.driver", FormatMergeDriver(Arena)},
        {"diff.tabula.textconv", PushFormat(Arena, "%s git-text --", Program)},
        {"diff.tabula.xfuncname", "^//[A-Z].*"},
        {"difftool.tabula.cmd",
         PushFormat(Arena, "echo \"$BASE\"; %s diff -- \"$LOCAL\" \"$REMOTE\"; true", Program)},
    };
    for (u32 Index = 0; Index < ArrayCount(Settings); Index++) {
        const char *Arguments[] = {
            "git", "config", "--local", "--replace-all", Settings[Index][0], Settings[Index][1], NULL};
        if (!RunGit(Arguments, &(text){0}, Problem))
            return false;
    }
    return true;
}

// Returns the driver that a line of .gitattributes sets for Kind, which is "merge" or "diff". Data is null if
// the line sets none, and the text is empty if the line turns the driver off.
static text FindDriver(text Attributes, text Kind) {
    text Driver = {0};
    for (text Word = TakeWord(&Attributes); Word.Size; Word = TakeWord(&Attributes)) {
        b32 IsUnset = Word.Data[0] == '-' || Word.Data[0] == '!';
        text Value = TextFrom(Word, IsUnset ? 1 : 0), Name = TakeUntil(&Value, '=');
        if (TextsMatch(Name, Kind) || TextsMatch(Name, Literal("binary")))
            Driver = Value.Size ? Value : Literal("");
    }
    return Driver;
}

// The last line to set the driver wins, as in git. Narrower patterns, the user's exceptions, are ignored.
static b32 IsRegistered(text File, text Pattern, text Kind) {
    b32 IsOurs = false;
    while (File.Size) {
        text Line = TakeUntil(&File, '\n'), Files = TakeWord(&Line), Driver = FindDriver(Line, Kind);
        if (Driver.Data && (TextsMatch(Files, Pattern) || TextsMatch(Files, Literal("*"))))
            IsOurs = TextsMatch(Driver, Literal("tabula"));
    }
    return IsOurs;
}

static void LogOverriddenLines(text File, text Pattern, buffer *Log) {
    while (File.Size) {
        text Whole = TakeUntil(&File, '\n'), Line = Whole, Files = TakeWord(&Line);
        text Driver = FindDriver(Line, Literal("merge"));
        if (Driver.Size && !TextsMatch(Driver, Literal("tabula")) && Files.Data[0] != '#' &&
            EndsWithAnyCase(Files, TextFrom(Pattern, 1)))
            AppendFormat(Log, "It overrides '%.*s'; move that line below it to keep its driver.\n",
                         Spread(TrimSpace(Whole)));
    }
}

static b32 RegisterPatterns(const char *Path, buffer *Log, problem *Problem) {
    static const char *const Lines[] = {
        "*.omm merge=tabula diff=tabula", "*.bin merge=tabula diff=tabula -text",
        "*" TILESET_EXTENSION " merge=tabula diff=tabula", "*" WORLD_EXTENSION " merge=tabula diff=tabula"};
    buffer Old = {0}, New = {0};
    b32 Ok = Platform()->Files.Stamp(Path).Kind == File_Missing || ReadWholeFile(Path, &Old, Problem);
    text File = BufferText(&Old);
    const char *LineEnd = FindByte(File, '\r') < File.Size ? "\r\n" : "\n";
    SetBuffer(&New, File);
    for (u32 Index = 0; Ok && Index < ArrayCount(Lines); Index++) {
        text Pattern = TakeWord(&(text){Lines[Index], strlen(Lines[Index])});
        if (IsRegistered(File, Pattern, Literal("merge")) && IsRegistered(File, Pattern, Literal("diff")))
            continue;
        b32 IsMidLine = New.Size && New.Data[New.Size - 1] != '\n';
        AppendFormat(&New, "%s%s%s", IsMidLine ? LineEnd : "", Lines[Index], LineEnd);
        AppendFormat(Log, "Added '%s' to %s.\n", Lines[Index], Path);
        LogOverriddenLines(File, Pattern, Log);
    }
    Ok = Ok && (New.Size == Old.Size || Platform()->Files.Save(Path, BufferText(&New), Problem));
    FreeBuffers(&Old, &New);
    return Ok || Fail(Problem, "%s: %s", Path, Problem->Text);
}

b32 SetUpGit(buffer *Log, problem *Problem) {
    text Top;
    if (!RunGit((const char *[]){"git", "rev-parse", "--show-toplevel", NULL}, &Top, Problem))
        return false;
    while (Top.Size && (Top.Data[Top.Size - 1] == '\n' || Top.Data[Top.Size - 1] == '\r'))
        Top.Size--;
    if (!Top.Size)
        return Fail(Problem, "this is not the working tree of a git repository");
    arena Arena = {0};
    const char *Path = PushFormat(&Arena, "%.*s/.gitattributes", Spread(Top));
    b32 Ok = RegisterDrivers(&Arena, Problem) && RegisterPatterns(Path, Log, Problem);
    AppendFormat(Log,
                 "Git now merges and shows levels through %s.\n"
                 "Commit .gitattributes, and run git-setup once in every other clone.\n",
                 Platform()->ProgramPath());
    FreeArena(&Arena);
    return Ok;
}
