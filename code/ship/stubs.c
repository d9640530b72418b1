// Stubs for the loader, the builder, the workers, the parsers and the panels, which a shipped game lacks.
#include "host/io/io.h"
#include "host/reload/loader.h"
#include "menu/menu.h"

b32 CallGameCode(const game_code *Code, module_call *Call) {
    MakeModuleCall(Code->Module, Call);
    return true;
}

b32 ReloadIfRebuilt(loader *Loader, const frame_input *Input) {
    (void)Loader, (void)Input;
    return false;
}

b32 RecoverFromFault(loader *Loader, const char *Fault, const char *LevelPath) {
    (void)Loader, (void)Fault, (void)LevelPath;
    return false;
}

void FreeLoader(loader *Loader) {
    Loader->Code = (game_code){0};
}

build_api HostBuilder(void) {
    return (build_api){0};
}

void PollBuilder(void) {
}

b32 IsBuilderBusy(void) {
    return false;
}

void FreeBuilder(void) {
}

worker_api HostWorkers(void) {
    return (worker_api){0};
}

void CollectStoppedWorkers(void) {
}

void FreeWorkers(void) {
}

b32 ParseXmlBytes(text Bytes, xml_visitor *Visitor, problem *Problem) {
    (void)Bytes;
    Visitor->Line = 0;
    return Fail(Problem, "a shipped game cannot read XML");
}

b32 ParseJsonText(text Utf8, json_visitor *Visitor, problem *Problem) {
    (void)Utf8, (void)Visitor;
    return Fail(Problem, "a shipped game cannot read JSON");
}

// NOLINTNEXTLINE(readability-non-const-parameter): the real function writes to Out.
b32 DecompressBytes(packing Packing, text Packed, u8 *Out, size_t Size, problem *Problem) {
    (void)Packing, (void)Packed, (void)Out, (void)Size;
    return Fail(Problem, "a shipped game cannot decompress data");
}

b32 MatchNamesToPattern(const char *Pattern, name_match *Names, u32 Count, problem *Problem) {
    (void)Pattern, (void)Names, (void)Count;
    return Fail(Problem, "a shipped game has no regular expressions");
}

// A game's DeclareUI is linked in but never called, so these get only its menus.

void TabulaPushUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    if (MenuOfUI(UI))
        PushMenuElement(MenuOfUI(UI), Type, &Settings);
}

b32 TabulaAddUIElement(ui *UI, ui_element_type Type, ui_settings Settings) {
    if (MenuOfUI(UI))
        AddMenuElement(MenuOfUI(UI), Type, &Settings);
    return false;
}

void TabulaPopUIElement(ui *UI) {
    if (MenuOfUI(UI))
        PopMenuElement(MenuOfUI(UI));
}
