#include "bench/bench.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static buffer Table, GrowthTable;

u32 CountRounds(u32 Usual) {
    long Wanted = getenv("ROUNDS") ? strtol(getenv("ROUNDS"), NULL, 10) : Usual;
    return (u32)Clamp(Wanted, 1, MAX_SAMPLES);
}

void AddSample(samples *Samples, r64 Value) {
    assert_true(Samples->Count < MAX_SAMPLES);
    u32 At = Samples->Count++;
    for (; At && Samples->Values[At - 1] > Value; At--)
        Samples->Values[At] = Samples->Values[At - 1];
    Samples->Values[At] = Value;
}

r64 Median(const samples *Samples) {
    assert_true(Samples->Count > 0);
    return (Samples->Values[(Samples->Count - 1) / 2] + Samples->Values[Samples->Count / 2]) / 2;
}

static r64 ReadClock(clockid_t Clock) {
    struct timespec Now;
    assert_int_equal(clock_gettime(Clock, &Now), 0);
    return (r64)Now.tv_sec * 1e3 + (r64)Now.tv_nsec / 1e6;
}

r64 WallMilliseconds(void) {
    return ReadClock(CLOCK_MONOTONIC);
}

r64 CpuMilliseconds(pid_t Process) {
    clockid_t Clock;
    assert_int_equal(clock_getcpuclockid(Process, &Clock), 0);
    return ReadClock(Clock);
}

r64 PeakMebibytes(pid_t Process) {
    return strtod(ShellOk(Format("sed -n 's/^VmHWM://p' /proc/%d/status", Process)), NULL) / 1024;
}

// A child's peak memory starts at its parent's size, so memory is measured through GNU time, which is small.
// That writes files of its own, so the wall time comes from a separate run.
void MeasureProgram(process_costs *Costs, const char *Command) {
    if (!Costs->Mebibytes.Count) {
        ShellOk(Format("exec time -f %%M -o peak %s", Command));
        AddSample(&Costs->Mebibytes, strtod(GetFile("peak").Data, NULL) / 1024);
    }
    setenv("T", InBuild("tabula"), 1);
    char *Arguments[] = {"sh", "-c", (char *)Format("exec %s", Command), NULL};
    pid_t Child = 0;
    int Status = -1;
    r64 Start = WallMilliseconds();
    assert_int_equal(posix_spawnp(&Child, "sh", NULL, NULL, Arguments, environ), 0);
    assert_int_equal(waitpid(Child, &Status, 0), Child);
    assert_int_equal(Status, 0);
    AddSample(&Costs->Milliseconds, WallMilliseconds() - Start);
}

static const char *Rounded(r64 Value) {
    int Decimals = (Value < 100) + (Value < 10) + (Value < 1);
    return Format("%.*f", Decimals, Value);
}

static const char *DescribeRatio(const bench_row *Row) {
    r64 Better = Row->Theirs / Row->Ours, Times = Row->Ours / Row->Theirs;
    if (Row->TimesBetter > 0)
        return Format("%s× better | at least %g×%s", Rounded(Better), Row->TimesBetter,
                      Better < Row->TimesBetter ? ": **short**" : "");
    if (Row->TimesAtMost > 0)
        return Format("%s× | at most %g×%s", Rounded(Times), Row->TimesAtMost,
                      Times > Row->TimesAtMost ? ": **short**" : "");
    if (Row->TimesAtLeast > 0)
        return Format("%s× | at least %g×%s", Rounded(Times), Row->TimesAtLeast,
                      Times < Row->TimesAtLeast ? ": **short**" : "");
    return Format("%s× |", Rounded(Times));
}

void ReportRow(bench_row Row) {
    AppendFormat(&Table, "| %s | %s %s | %s | %s %s | %s |\n", Row.Work, Rounded(Row.Ours), Row.Unit,
                 Row.Against, Rounded(Row.Theirs), Row.Unit, DescribeRatio(&Row));
}

void AddGrowthRow(const char *Work, const char *Unit, const r64 *Figures, u32 Count, r64 TimesAtMost) {
    AppendFormat(&GrowthTable, "| %s |", Work);
    for (u32 Index = 0; Index < Count; Index++)
        AppendFormat(&GrowthTable, Figures[Index] > 0 ? " %s %s |" : " |", Rounded(Figures[Index]), Unit);
    for (u32 Index = 1; Index < Count; Index++) {
        r64 Times = Figures[Index - 1] > 0 ? Figures[Index] / Figures[Index - 1] : 0;
        AppendFormat(&GrowthTable, Times > 0 ? " %s×%s |" : " |", Rounded(Times),
                     Times > TimesAtMost ? ": **short**" : "");
    }
    AppendByte(&GrowthTable, '\n');
}

// Prints the tables in the form that docs/speed.md uses.
__attribute__((destructor)) static void PrintTables(void) {
    if (Table.Size)
        printf("\n| work | Tabula | against | its figure | ratio | aim |\n"
               "| --- | --- | --- | --- | --- | --- |\n%s",
               BufferString(&Table));
    if (GrowthTable.Size)
        printf("\n| work | a tenth | the big level | ten times | big / tenth | ten times / big |\n"
               "| --- | --- | --- | --- | --- | --- |\n%s",
               BufferString(&GrowthTable));
}
