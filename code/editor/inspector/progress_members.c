#include "editor/inspector/inspector.h"
#include "editor/inspector/row_members.h"

void DeclareProgressMembers(panel *Panel) {
    board *Board = Panel->Board;
    gui *Gui = Panel->Gui;
    if (!IsPlaying(Board) || !HasProgress(Board->Schema))
        return;
    u32 Saves = Panel->Play->SaveCount;
    ui_settings Heading = {.Name = "Progress",
                           .Help = "What the player carries along. A restart keeps what you change here."};
    b32 IsOpen = BeginGroupHeading(&Gui->UI, Heading, (ui_look){0});
    EndGroupHeading(&Gui->UI, IsOpen);
    if (IsOpen)
        DeclareRowMembers(Panel, Board->PlayCopy, WorldTable(Board->Schema, World_Progress),
                          &(u64){SINGLE_KEY}, 1, NULL);
    if (IsOpen && Saves)
        AddLabel(&Gui->UI,
                 ScratchFormat(Gui, "Saved %u time%s, but a playtest writes no file.", Saves, Plural(Saves)),
                 Style_Quiet);
    PopUIElement(&Gui->UI);
}
