// Dear ImGui's side of the UI benchmark.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void StartImGui(void);
void StopImGui(void);

// One window with a button, a checkbox and a label in turn. Returns the number of vertices drawn.
int RunImGuiFrame(const char *const *Names, unsigned Count, float Width, float Height);

#ifdef __cplusplus
}
#endif
