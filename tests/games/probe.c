// A small game that the reload tests build in many ways. Each -D flag changes one thing.
#include "tabula.h"

#include <assert.h>

#ifndef NAME
#define NAME "one"
#endif
#ifndef KINDS
#define KINDS(E) E(Kind, Crate, 1) E(Kind, Barrel, 2)
#endif

// Every described struct has these members, so one build changes all four.
#ifndef MEMBERS
#define MEMBERS(M, Name) M(s32, Name##Power) M(kind, Name##Kind, .Default = "Crate") M(r32, Name##Rate)
#endif

// clang-format off
#define ENTITY(M) MEMBERS(M, Unit) M(u32, ID) M(kind, Type) M(v2, Pos) M(v2, Dim, .Default = "1 1") M(string, Tag)
#define CHUNK(M) MEMBERS(M, Chunk) M(kind, Type) M(kind, MainType)
#define SETTINGS(M) MEMBERS(M, World)
#define STATE(M) MEMBERS(M, Own) M(s32, Clicks)

DESCRIBED_ENUM(kind, KINDS)
DESCRIBED_STRUCT(entity, ENTITY)
DESCRIBED_STRUCT(chunk, CHUNK)
DESCRIBED_STRUCT(level_settings, SETTINGS)
DESCRIBED_STRUCT(game_state, STATE)
// clang-format on

#ifdef PADDING
// Moves every address in the library.
const char Padding[PADDING] = {1};
#endif

#ifdef FAULT
static volatile int Zero, Sink;
static int *volatile Nowhere;

static int Descend(int Depth) {
    volatile char Frame[512] = {0};
    return Depth < 0 ? 0 : Descend(Depth + 1) + Frame[0];
}

static void BreakOnPurpose(const game_context *Context) {
    entity *Victim = Context ? (entity *)FindEntity(Context->Level, 1) : NULL;
    if (Victim)
        Victim->Pos.X = 777;
    FAULT;
}
#endif

static void DeclareProbe(const game_context *Context) {
    PushUIElement(Context->UI, UI_Moveable, (ui_settings){.Name = "Probe"});
    AddUIElement(Context->UI, UI_Label, (ui_settings){.Name = "build " NAME});
    AddUIElement(Context->UI, UI_Button, (ui_settings){.Name = "Poke", .Type = "Poke"});
    AddUIElement(
        Context->UI, UI_NumberField,
        (ui_settings){.Name = "Clicks", .ValueLinkedToPtr = &Context->State->Clicks, .IsInteger = true});
#ifndef WITHOUT_POWER
    AddUIElement(
        Context->UI, UI_NumberField,
        (ui_settings){.Name = "Power", .ValueLinkedToPtr = &Context->State->OwnPower, .IsInteger = true});
#endif
    PopUIElement(Context->UI);
#ifdef IN_EVERY_FRAME
    BreakOnPurpose(Context);
#endif
}

static b32 HandlePoke(const game_context *Context, const char *Type) {
#ifdef FAULT
    BreakOnPurpose(Context);
#endif
    Context->State->Clicks++;
    return DoStringsMatch(Type, "Poke");
}

static void DrawProbe(const game_context *Context, const entity *Entity) {
#ifdef SHEET
    DrawSprite(Context->Canvas, (v2){0, 0}, Entity->Dim, (sprite_sheet){SHEET, 2, 1}, 1);
#else
    DrawBox(Context->Canvas, (v2){0, 0}, Entity->Dim, (shape_style){.Fill = {200, 100, 0, 255}});
#endif
}

#ifdef IN_VALIDATE
static void ValidateProbe(const tabula_check *Check) {
    if (Check->Entity && Check->X == 3)
        BreakOnPurpose(NULL);
}
#else
#define ValidateProbe NULL
#endif

game DescribeGame(void) {
    static enum_definition Kinds;
    Kinds = Describe_kind();
#ifdef WHILE_LOADING
    BreakOnPurpose(NULL);
#endif
    return (game){.Entity = Describe_entity(),
                  .Chunk = Describe_chunk(),
                  .Settings = Describe_level_settings(),
                  .State = Describe_game_state(),
                  .Enums = &Kinds,
                  .EnumCount = 1,
                  .DrawEntity = DrawProbe,
                  .DeclareUI = DeclareProbe,
                  .HandleCommand = HandlePoke,
                  .Validate = ValidateProbe};
}
