#include "bench/imgui_peer.h"

#include <imgui.h>

void StartImGui(void) {
    ImGui::CreateContext();
    ImGuiIO &IO = ImGui::GetIO();
    IO.IniFilename = nullptr;
    IO.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    IO.Fonts->Build();
}

void StopImGui(void) {
    ImGui::DestroyContext();
}

int RunImGuiFrame(const char *const *Names, unsigned Count, float Width, float Height) {
    ImGui::GetIO().DisplaySize = ImVec2(Width, Height);
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(0, 0));
    ImGui::SetNextWindowSize(ImVec2(280, Height));
    ImGui::Begin("Widgets");
    for (unsigned Index = 0; Index < Count; Index++) {
        bool IsOn = Index % 2;
        if (Index % 3 == 0)
            ImGui::Button(Names[Index]);
        else if (Index % 3 == 1)
            ImGui::Checkbox(Names[Index], &IsOn);
        else
            ImGui::TextUnformatted(Names[Index]);
    }
    ImGui::End();
    ImGui::Render();
    return ImGui::GetDrawData()->TotalVtxCount;
}
