#include "support/programs.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE 6000 // In pauses of 10 ms.

static process Processes[64];
static u32 ProcessCount;

static void KillAll(void) {
    while (ProcessCount)
        KillProcess(&Processes[--ProcessCount]);
}

static void StartShell(process *Process, const char *Command) {
    int In[2], Out[2];
    assert_int_equal(pipe2(In, O_CLOEXEC), 0);
    assert_int_equal(pipe2(Out, O_CLOEXEC), 0);
    posix_spawn_file_actions_t Actions;
    posix_spawn_file_actions_init(&Actions);
    posix_spawn_file_actions_adddup2(&Actions, In[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&Actions, Out[1], STDOUT_FILENO);
    setenv("T", InBuild("tabula"), 1);
    assert_int_equal(posix_spawnp(&Process->ID, "sh", &Actions, NULL,
                                  (char *[]){"sh", "-c", (char *)Command, NULL}, environ),
                     0);
    posix_spawn_file_actions_destroy(&Actions);
    close(In[0]);
    close(Out[1]);
    Process->In = fdopen(In[1], "w");
    Process->Out = fdopen(Out[0], "r");
}

process *Launch(const char *Command) {
    AtTestEnd(KillAll);
    assert_true(ProcessCount < ArrayCount(Processes));
    StartShell(&Processes[ProcessCount], Command);
    return &Processes[ProcessCount++];
}

int Finish(process *Process) {
    int Status = 0;
    fclose(Process->In);
    waitpid(Process->ID, &Status, 0);
    fclose(Process->Out);
    Process->ID = 0;
    return WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
}

void KillProcess(process *Process) {
    if (Process->ID && kill(Process->ID, SIGKILL) == 0)
        Finish(Process);
}

void StopProcess(process *Process) {
    kill(Process->ID, SIGTERM);
    Finish(Process);
}

outcome Shell(const char *Command) {
    process Process;
    StartShell(&Process, Format("(%s) >'%s' 2>'%s'", Command, InSandbox(".out"), InSandbox(".err")));
    int Status = Finish(&Process);
    return (outcome){Status, GetFile(".out").Data, GetFile(".err").Data};
}

const char *ShellOk(const char *Command) {
    outcome Outcome = Shell(Command);
    if (Outcome.Status)
        fail_msg("%s: status %d\n%s%s", Command, Outcome.Status, Outcome.Out, Outcome.Err);
    return Outcome.Out;
}

const char *ReadLine(process *Process) {
    char Line[4096];
    return fgets(Line, sizeof(Line), Process->Out) ? Format("%s", Line) : NULL;
}

const char *Tell(process *Editor, const char *Script) {
    static buffer Output;
    Output.Size = 0;
    for (text Lines = TextOf(Script); Lines.Size;) {
        text Line = TakeUntil(&Lines, '\n');
        fprintf(Editor->In, "%.*s\n", Spread(Line));
        fflush(Editor->In);
        for (const char *Answer = ReadLine(Editor); !DoStringsMatch(Answer, "ok\n");
             Answer = ReadLine(Editor)) {
            if (!Answer || StartsWith(TextOf(Answer), Literal("error: ")))
                fail_msg("%.*s: %s", Spread(Line), Answer ? Answer : "the editor has gone");
            AppendText(&Output, TextOf(Answer));
        }
    }
    return PushText(TestArena(), BufferText(&Output)).Data;
}

const char *AwaitOutput(process *Editor, const char *Script, const char *Text) {
    const char *Output = Tell(Editor, Script);
    for (u32 Try = 0; Try < PATIENCE && !strstr(Output, Text); Try++) {
        usleep(10000);
        Output = Tell(Editor, Script);
    }
    assert_contains(Output, Text);
    return Output;
}

void AwaitShell(const char *Condition) {
    for (u32 Try = 0; Try < PATIENCE / 5 && Shell(Condition).Status; Try++)
        usleep(50000);
    ShellOk(Condition);
}
