// The commands that need no window. The table in command_line.c gives each its name, arguments and help.
// Each returns the exit status.
#pragma once

#include "cli/command.h"

internal int RunConvert(const invocation *Call);
internal int RunCheck(const invocation *Call);
internal int RunRender(const invocation *Call);
internal int RunPlay(const invocation *Call);
internal int RunSolve(const invocation *Call);
internal int RunDiff(const invocation *Call);
internal int RunMerge(const invocation *Call);
internal int RunResolve(const invocation *Call);
internal int RunGitSetup(const invocation *Call);
internal int RunGitText(const invocation *Call);
internal int RunNew(const invocation *Call);
internal int RunPack(const invocation *Call);
