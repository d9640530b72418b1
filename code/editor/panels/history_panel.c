// The History panel: the undo steps, newest first. A click goes back or forward to that step.
#include "editor/board/captions.h"
#include "editor/panels/panel.h"

static void OfferStepMenu(gui *Gui, const history *History, u32 Step) {
    if (!OpensContextMenu(Gui))
        return;
    if (Step != History->Done)
        AddContextAction(Gui, Step < History->Done ? "Go Back to Here" : "Go Forward to Here", Symbol_Arrow,
                         ScratchFormat(Gui, "Go To Step: %u", Step));
    if (History->SavedAt <= History->Steps.Count && History->SavedAt != History->Done)
        AddContextAction(Gui, "Go to the Last Save", Symbol_Save,
                         ScratchFormat(Gui, "Go To Step: %u", History->SavedAt));
    AddContextCommands(Gui, "", "Undo", "Redo");
}

// Of a long history, it lists the steps around the present one.
static void DeclareHistory(panel *Panel) {
    const history *History = &OpenDocument(Panel->Board)->History;
    u32 Newest = Minimum(History->Steps.Count, History->Done + MAX_LISTED / 2);
    for (u32 Shown = 0; Shown <= Minimum(Newest, MAX_LISTED); Shown++) {
        u32 Step = Newest - Shown;
        const char *Aside = Step == History->SavedAt ? "saved" : Step > History->Done ? "undone" : NULL;
        const char *Label = Step ? History->Steps.Items[Step - 1].Label : "Opened";
        AddButtonWithID(&Panel->Gui->UI, Label, Step, ScratchFormat(Panel->Gui, "Go To Step: %u", Step),
                        (ui_look){.Style = Style_Item,
                                  .Shown = CaptionOfStep(&Panel->Gui->Scratch, Panel->Board->Schema, Label),
                                  .Aside = Aside,
                                  .IsSelected = Step == History->Done});
        OfferStepMenu(Panel->Gui, History, Step);
    }
}

static void DeclareHistoryCommands(commands *Commands, panel *Panel) {
    s32 Step = 0;
    if (IsCommandWithArgument(Commands, "Go To Step") &&
        ParseIntegerBetween(Commands->Argument, 0, INT32_MAX, &Step))
        MoveInHistory(OpenDocument(Panel->Board), (u32)Step);
}

panel_type DescribeHistoryPanel(void) {
    return (panel_type){"History",
                        Dock_Right,
                        DeclareHistory,
                        LIST_PANEL_LINES,
                        .TabOf = "Entities",
                        .IsOptional = true,
                        .Keys = "ctrl+h",
                        .DeclareCommands = DeclareHistoryCommands,
                        .Symbol = Symbol_History};
}
