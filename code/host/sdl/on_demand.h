// Makes the editor's executable load SDL and its companions at the first call to any of them. With the 70
// libraries behind them they take 15 ms to load, which most commands have no use for.
//
// The Makefile lists their functions, and each becomes a macro, so calls are written as usual. Merely taking
// a function's address loads the libraries too. A shipped game, the tests and Windows link to them instead.
#pragma once

#ifdef TABULA_LOADS_ON_DEMAND

#include "host/os/os.h"
#include "platform/module.h"

#include <stdlib.h>

// Every header of these libraries must come before the macros.
#include <SDL.h>
#include <SDL_ttf.h>
#ifdef TABULA_HAS_SDL_IMAGE
#include <SDL_image.h>
#endif

// Each place that names a function looks it up once.
#define ON_DEMAND(Name) \
    __extension__({ \
        static os_function *Found; \
        if (!Found) \
            Found = FindOnDemand(#Name); \
        (__typeof__(&Name))Found; \
    })

#include <on_demand.inc>

// All the libraries are loaded together, so an editor that has started cannot miss one later.
static os_function *FindOnDemand(const char *Name) {
    static const char *const Libraries[] = {ON_DEMAND_LIBRARIES};
    problem Problem;
    os_function *Function = OsFindInLibraries(Libraries, Name, &Problem);
    if (!Function) {
        PrintErrorLine("tabula: cannot load a library: %s", Problem.Text);
        exit(Exit_Failed);
    }
    return Function;
}

#endif
