// A library with the right export, which either refuses the host or, with -DCRASHES, faults while restoring.
#include "platform/module.h"

#include <stdio.h>
#include <stdlib.h>

static b32 CrashOnRestore(text Snapshot, problem *Problem) {
    (void)Snapshot, (void)Problem;
    abort();
}

const module_api *TabulaConnect(u32 Version, const platform_api *Api, problem *Problem) {
    static const module_api Module = {.Restore = CrashOnRestore};
    (void)Version, (void)Api;
    snprintf(Problem->Text, sizeof(Problem->Text), "it was built for another interface version");
#ifndef CRASHES
    if (Version == MODULE_VERSION)
        return NULL;
#endif
    return &Module;
}
