// The DLL's one export. Everything that the host does to the editor comes through here.
#pragma once

#include "editor/editor.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED module_export TabulaConnect;

// For a program that links the editor directly, as the tests do. The game need not be DescribeGame's.
internal const module_api *ConnectGame(const game *Game, const schema_extensions *Extensions,
                                       const platform_api *Api, problem *Problem);
internal editor *RunningEditor(void);
internal void DisconnectGame(void); // Frees what the host would otherwise free by dropping the heap.
