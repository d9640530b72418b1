// What the benchmarks share. A benchmark is a TEST in any file of this folder: it measures Tabula and another
// program in turn, and adds rows to the tables that are printed at the end. It asserts that the work was
// done, and never a time.
#pragma once

#include "support/programs.h"

#define MAX_SAMPLES 64

typedef struct {
    r64 Values[MAX_SAMPLES];
    u32 Count;
} samples;

u32 CountRounds(u32 Usual); // ROUNDS= overrides it.
void AddSample(samples *Samples, r64 Value);
r64 Median(const samples *Samples);

r64 WallMilliseconds(void);
r64 CpuMilliseconds(pid_t Process); // So far, in all its threads. 0 stands for this one.
r64 PeakMebibytes(pid_t Process);

typedef struct {
    samples Milliseconds, Mebibytes;
} process_costs;

// Runs one program to its end, which must be a success, and adds its wall time and, once, its peak memory.
void MeasureProgram(process_costs *Costs, const char *Command);

// Set one of the limits. Without any, the row has no aim.
typedef struct {
    const char *Work, *Against, *Unit;
    r64 Ours, Theirs;
    r64 TimesBetter;  // Theirs / Ours should be at least this.
    r64 TimesAtMost;  // Ours / Theirs should be at most this.
    r64 TimesAtLeast; // Ours / Theirs should be at least this.
} bench_row;

void ReportRow(bench_row Row);
// A row of the second table. A figure of 0 was not measured.
void AddGrowthRow(const char *Work, const char *Unit, const r64 *Figures, u32 Count, r64 TimesAtMost);
