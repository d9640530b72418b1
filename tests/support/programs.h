// Runs shell commands, and drives the built editor through a pipe.
#pragma once

#include "support/testing.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    int Status;
    const char *Out, *Err;
} outcome;

// These run a command in the test's folder, with the built program as $T. ShellOk asserts success and returns
// the output.
outcome Shell(const char *Command);
const char *ShellOk(const char *Command);

typedef struct {
    pid_t ID;
    FILE *In, *Out;
} process;

// The command must `exec` its program. It is killed when the test ends, if it still runs.
process *Launch(const char *Command);
const char *Tell(process *Editor, const char *Script); // Every line must be answered with ok.
const char *ReadLine(process *Process);                // Null at the end.
int Finish(process *Process);                          // Closes its input, and returns its status.
void KillProcess(process *Process);
void StopProcess(process *Process); // Lets it tidy up first.

// Repeats the script until its output has the text, for a minute at most.
const char *AwaitOutput(process *Editor, const char *Script, const char *Text);
void AwaitShell(const char *Condition);
