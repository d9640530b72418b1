#include "editor/tools/toolbox.h"

// An arrow key moves the selection, or the view if there is none. With other tools it moves the pointer. If
// rows of an own table are selected, it goes to the next one in the Tables panel.
static void Nudge(toolbox *Tools, cell Step) {
    board *Board = Tools->Board;
    if (IsSelectionOffBoard(ShownDocument(Board)))
        QueueCommand(&Tools->Gui->UI, ScratchFormat(Tools->Gui, "Step Through Rows: %d", Step.Y));
    else if (!IsToolChosen(Tools, "Select"))
        StepPointer(Board, Step);
    else if (HasSelection(ShownDocument(Board)))
        PlaceSelection(Board, "Nudge", ShiftSelectionBy(Board, Step));
    else
        PanBy(Board, ScaleV2((v2){(r32)Step.X, (r32)Step.Y}, -Scaled(&Tools->Gui->UI, USUAL_ZOOM)));
}

// A click on the command's name leaves the pointer nowhere, and the tool then acts in the middle of the view.
static void UseToolAtPointer(toolbox *Tools) {
    ui *UI = &Tools->Gui->UI;
    if (UI->Mouse.X < 0)
        UI->Mouse = MouseOrCenter(Tools->Board);
    if (IsToolChosen(Tools, "Select") || !IsMouseOnBoard(Tools->Board))
        return;
    HandleBoardMouse(Tools, &(input_event){.Kind = Event_MouseDown, .Mouse = UI->Mouse});
    HandleBoardMouse(Tools, &(input_event){.Kind = Event_MouseUp, .Mouse = UI->Mouse});
}

static void DeclareKeyboardCommands(commands *Commands, toolbox *Tools) {
    static const struct {
        const char *Name, *Key;
        cell Step;
    } Nudges[] = {{"Nudge: Left", "left", {-1, 0}},
                  {"Nudge: Right", "right", {1, 0}},
                  {"Nudge: Up", "up", {0, -1}},
                  {"Nudge: Down", "down", {0, 1}}};
    if (IsCommand(Commands, "Brush: Larger", "Tools", "], pageup", .InPlay = InPlay_Never, .Repeats = true))
        Tools->BrushSize = Minimum(Tools->BrushSize + 1, MAX_BRUSH_SIZE);
    if (IsCommand(Commands, "Brush: Smaller", "Tools", "[, pagedown", .InPlay = InPlay_Never,
                  .Repeats = true))
        Tools->BrushSize = Maximum(Tools->BrushSize - 1, 1);
    for (u32 Index = 0; Index < ArrayCount(Nudges); Index++)
        if (IsCommand(Commands, Nudges[Index].Name, "Tools", Nudges[Index].Key, .InPlay = InPlay_Never,
                      .Repeats = true))
            Nudge(Tools, Nudges[Index].Step);
    if (IsCommand(Commands, "Use Tool", "Tools", "enter", "Use Tool at Pointer", .InPlay = InPlay_Never))
        UseToolAtPointer(Tools);
    if (IsCommand(Commands, "Back Out", "Tools", "escape", "Cancel or Deselect", .InPlay = InPlay_Never)) {
        if (IsToolChosen(Tools, "Select"))
            ClearSelection(ShownDocument(Tools->Board));
        ChooseTool(Tools, "Select");
    }
}

void DeclareToolCommands(commands *Commands, toolbox *Tools) {
    board *Board = Tools->Board;
    text Argument = Commands->Argument;
    for (u32 Index = 0; Index < Tools->List.Count; Index++) {
        const tool *Tool = &Tools->List.Items[Index];
        if (!Tool->IsUnlisted && IsCommand(Commands, ScratchFormat(Tools->Gui, "Tool: %s", Tool->Name),
                                           "Tools", Tool->Keys, .Help = Tool->Help, .Symbol = Tool->Symbol,
                                           .IsUnavailable = !IsToolAvailable(Tools, Tool)))
            ChooseTool(Tools, Tool->Name);
    }
    DeclareKeyboardCommands(Commands, Tools);
    if (IsCommand(Commands, "Begin Painting")) { // For a new level, which needs ground first.
        ChooseTool(Tools, "Brush");
        ChooseChunks(Tools);
    }
    if (IsCommandWithArgument(Commands, "Choose Entity"))
        ChooseType(Tools, Table_Entities, Argument);
    if (IsCommandWithArgument(Commands, "Choose Chunk"))
        ChooseType(Tools, Table_Chunks, Argument);
    if (IsCommandWithArgument(Commands, "Drop Entity")) {
        PlaceEntityAtMouse(Board, Argument);
        ChooseTool(Tools, "Select");
    }
    if (IsCommandWithArgument(Commands, "Drop Chunk")) {
        level_writer *Writer = BeginStep(Board, "Paint %s", Argument.Data);
        KeepStepIf(Board, CheckLayerEditable(Board, Literal(CHUNK_LAYER)) &&
                              PaintChunk(Writer, CellAtMouse(Board), Argument));
    }
    if (IsCommandWithArgument(Commands, "Pick On Board", .InPlay = InPlay_Continues))
        TogglePicking(Tools, Argument);
}
