// The test runner, built on cmocka. Each test gets scratch memory and a temporary folder, which also holds
// its settings and state.
#pragma once

#include "base/diagnostics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// Defines a test and adds it to the program's list.
#define TEST(Name) \
    static void Name(void); \
    static void Run##Name(void **State) { \
        (void)State; \
        Name(); \
    } \
    __attribute__((constructor)) static void Register##Name(void) { \
        RegisterTest(#Name, Run##Name); \
    } \
    static void Name(void)

void RegisterTest(const char *Name, CMUnitTestFunction Function);
void AtTestEnd(void (*Cleanup)(void)); // They run in reverse order, even after a failure.
void SkipBecause(const char *Reason);

// All of these last until the test ends. Paths are relative to the test's folder.
arena *TestArena(void);
#define Format(...) PushFormat(TestArena(), __VA_ARGS__)
const char *InSandbox(const char *Name);
const char *PutFile(const char *Name, text Bytes); // Returns its full path.
text GetFile(const char *Name);
b32 FileExists(const char *Name);
u32 CountFiles(const char *Folder);
const char *Replace(const char *Text, const char *Old,
                    const char *New); // Replaces the first Old, which must exist.

const char *InProject(const char *Name);
const char *InBuild(const char *Name);

void CheckContains(const char *Text, const char *Needle, b32 Wanted, const char *File, int Line);
#define assert_contains(Text, Needle) CheckContains(Text, Needle, true, __FILE__, __LINE__)
#define assert_lacks(Text, Needle) CheckContains(Text, Needle, false, __FILE__, __LINE__)
#define assert_same_bytes(A, B) assert_true(TextsMatch(A, B))
