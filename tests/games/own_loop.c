// A program that checks the loader library as a game links it. It is C99 and C++17, and runs on Windows too.
// It writes its levels into the current folder, and exits with 1 at the first check that fails.
#define TABULA_NO_SHORT_NAMES
#define TABULA_ENTITY struct actor
#include "tabula.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(Fact) ((Fact) ? (void)0 : (fprintf(stderr, "own_loop.c:%d: %s\n", __LINE__, #Fact), exit(1)))

#define RELEASED_MEMORY 29968 // The least that the level has needed in a release. Programs may rely on it.

struct actor {
    int kind;
    tabula_v2 pos;
    tabula_string says;
    int health;
};

static const tabula_enum_entry Kinds[] = {{"Ghost", 1, NULL}};
static const tabula_enum_definition Enums[] = {{"kind", Kinds, 1, 0}};
static const tabula_member_definition Members[] = {
    TABULA_MEMBER_AS(struct actor, kind, "kind"),
    TABULA_MEMBER_OF(struct actor, pos),
    TABULA_MEMBER_OF(struct actor, says, .FormerName = "line"),
    TABULA_MEMBER_OF(struct actor, health, .Default = "3"),
};

tabula_game TabulaDescribeGame(void) {
    static tabula_game Empty;
    const tabula_struct_definition Actor = TABULA_STRUCT(struct actor, Members);
    tabula_game Game = Empty;
    Game.Entity = Actor;
    Game.Enums = Enums;
    Game.EnumCount = 1;
    Game.Roles.Type = "kind";
    return Game;
}

// Writes Latin-1 text with UnitSize bytes to a character: as Windows-1252, UTF-16LE or UTF-32LE.
static void WriteLevel(const char *Path, int X, int UnitSize) {
    char Text[200];
    snprintf(Text, sizeof(Text),
             "//ENTITIES Pos Type ID\r\n%d 2 Ghost 5\r\n//LINE ID line\r\n5 \"caf\xE9\"\r\n", X);
    FILE *File = fopen(Path, "wb");
    CHECK(File);
    for (const char *At = Text; *At; At++)
        for (int Byte = 0; Byte < UnitSize; Byte++)
            fputc(Byte ? 0 : *At, File);
    CHECK(fclose(File) == 0);
}

static void CheckLevel(const tabula_loader *Loader, int X) {
    CHECK(Loader->EntityCount == 1);
    CHECK(TabulaFindEntity(Loader->Level, 5) == Loader->Entities);
    CHECK(TabulaFindRow(Loader->Level, "entities", 5) == Loader->Entities);
    CHECK(TabulaListEntities(Loader->Level).IDs[0] == 5);
    CHECK(TabulaListChunks(Loader->Level).Count == 0);
    CHECK(TabulaCountEntities(Loader->Level, 1) == 1);
    CHECK((int)Loader->Entities->pos.X == X);
    CHECK(Loader->Entities->health == 3);
    CHECK(strcmp(TabulaGetString(Loader->Level, Loader->Entities->says), "caf\xC3\xA9") == 0);
}

static void *FollowLevel(void *Path) {
    static tabula_loader Empty;
    tabula_loader Loader = Empty;
    Loader.Game = TabulaDescribeGame();
    Loader.Path = (const char *)Path;
    Loader.Memory = malloc(1 << 20);
    Loader.MemorySize = 1000;
    WriteLevel(Loader.Path, 0, 1);
    CHECK(!TabulaLoadLevel(&Loader));
    CHECK(Loader.IsOutOfMemory);
    Loader.MemorySize = 1 << 20;
    for (int Round = 1; Round < 200; Round++) {
        CHECK(!TabulaHasLevelChanged(&Loader));
        WriteLevel(Loader.Path, Round, 1 << Round / 2 % 3);
        CHECK(TabulaHasLevelChanged(&Loader));
        CHECK(TabulaLoadLevel(&Loader));
        CHECK(Loader.MemoryUsed <= RELEASED_MEMORY);
        CheckLevel(&Loader, Round);
    }
    CHECK(remove(Loader.Path) == 0);
    CHECK(!TabulaHasLevelChanged(&Loader));
    CHECK(!TabulaLoadLevel(&Loader));
    CHECK(strstr(Loader.Messages, ".omm: cannot open it"));
    CheckLevel(&Loader, 199);
    free(Loader.Memory);
    return NULL;
}

#ifdef WITH_THREADS
#include <pthread.h>

int main(void) {
    static char Paths[][16] = {"own-loop-1.omm", "own-loop-2.omm", "own-loop-3.omm", "own-loop-4.omm"};
    pthread_t Threads[4];
    for (int Index = 0; Index < 4; Index++)
        CHECK(pthread_create(&Threads[Index], NULL, FollowLevel, Paths[Index]) == 0);
    for (int Index = 0; Index < 4; Index++)
        CHECK(pthread_join(Threads[Index], NULL) == 0);
    return 0;
}
#else
int main(void) {
    static char Path[] = "own-loop.omm";
    FollowLevel(Path);
    return 0;
}
#endif
