#include "editor/layers/layers.h"

// The editor alone hides and locks the chunks, but it also undoes what a file says of them.
void ToggleLayerFlag(board *Board, const layer_line *Line, b32 IsLock) {
    b32 IsSet = IsLock ? Line->IsLocked : Line->IsHidden;
    key_map *Set = IsLock ? &Board->LockedLayers : &Board->HiddenLayers;
    if (Line->ID == LayerID_Chunks && (!IsSet || IsTypeLayerIn(Set, CHUNK_LAYER)))
        ToggleTypeLayer(Board, Set, CHUNK_LAYER);
    if (Line->ID == LayerID_Chunks && !IsSet)
        return;
    const char *Verb = IsLock ? (IsSet ? "Unlock" : "Lock") : (IsSet ? "Show" : "Hide");
    level_writer *Writer = BeginStep(Board, "%s %s", Verb, Line->Label);
    KeepStepIf(Board,
               RequireLayerRow(Writer, Line->ID) &&
                   SetArtValue(Writer, Art_Layers, Line->ID, IsLock ? "IsLocked" : "IsHidden", "%d", !IsSet));
    DeselectUneditable(Board);
}

// Locks all that are not in or around the layer or, if those are all locked already, unlocks them.
static void LockOtherLayers(layers_panel *List, u32 ID) {
    board *Board = List->Panel.Board;
    const level *Level = ShownLevel(Board);
    u32_array Others = {0};
    b32 Locks = false, Ok = true;
    ForEach(const layer_line, Line, &List->Lines) {
        if (Line->Kind == Layer_Group || IsLayerWithin(Level, Line->ID, ID))
            continue;
        PushItem(&Others, Line->ID);
        Locks |= !Line->IsLocked;
    }
    level_writer *Writer = BeginStep(Board, "%s the other layers", Locks ? "Lock" : "Unlock");
    ForEach(const u32, Other, &Others)
        Ok = Ok && RequireLayerRow(Writer, *Other) &&
             SetArtValue(Writer, Art_Layers, *Other, "IsLocked", "%d", Locks);
    KeepStepIf(Board, Ok);
    DeselectUneditable(Board);
    FreeItems(&Others);
}

// The next line that is not folded away, upwards for a Step of -1. Null past the end.
static const layer_line *LineBeside(const layers_panel *List, const layer_line *Line, s32 Step) {
    for (s64 Index = Line - List->Lines.Items + Step; Index >= 0 && Index < List->Lines.Count; Index += Step)
        if (!List->Lines.Items[Index].IsFoldedAway)
            return &List->Lines.Items[Index];
    return NULL;
}

// Likewise, the next one in the same group.
static const layer_line *SiblingBeside(const layers_panel *List, const layer_line *Line, s32 Step) {
    for (s64 Index = Line - List->Lines.Items + Step; Index >= 0 && Index < List->Lines.Count; Index += Step)
        if (List->Lines.Items[Index].Depth <= Line->Depth)
            return List->Lines.Items[Index].Depth == Line->Depth ? &List->Lines.Items[Index] : NULL;
    return NULL;
}

static void MoveLayerLine(layers_panel *List, const layer_line *Line, layer_side Side, u32 Target) {
    board *Board = List->Panel.Board;
    if (KeepStepIf(Board, MoveLayer(BeginStep(Board, "Reorder %s", Line->Label), Line->ID, Side, Target)))
        ChooseLayerAndTool(List->Panel.Tools, Line->ID);
    List->ScrolledTo = 0;
    DeselectUneditable(Board);
}

// The argument is "LAYER before|after|into LAYER", by the list's order. "#0" stands for the list's end.
static void DropLayer(layers_panel *List, text Argument) {
    static const char *const Words[] = {
        [Beside_Above] = " before ", [Beside_Below] = " after ", [Beside_Inside] = " into "};
    for (layer_side Side = 0; Side < ArrayCount(Words); Side++) {
        const char *Word = strstr(Argument.Data, Words[Side]);
        if (!Word)
            continue;
        text Other = TextOf(Word + strlen(Words[Side]));
        b32 IsEnd = TextsMatch(Other, Literal("#0"));
        u32 ID = FindLayerNamed(List, TextBefore(Argument, (size_t)(Word - Argument.Data)));
        u32 Target = ID && !IsEnd ? FindLayerNamed(List, Other) : 0;
        if (ID && (Target || IsEnd))
            MoveLayerLine(List, FindLayerLine(List, ID), IsEnd ? Beside_Below : Side, Target);
        return;
    }
    ShowError(List->Panel.Gui, "Reorder Layer needs two layers, as in \"Sky after Hills\".");
}

static void PutInNewGroup(layers_panel *List, const layer_line *Line) {
    board *Board = List->Panel.Board;
    level_writer *Writer = BeginStep(Board, "Group %s", Line->Label);
    u32 Group = AddLayer(Writer, Layer_Group, MakeUniqueLayerName(Board, Literal("Group")), Line->ID);
    KeepStepIf(Board, Group && MoveLayer(Writer, Line->ID, Beside_Inside, Group));
}

static void DuplicateLayerLine(layers_panel *List, const layer *Layer) {
    board *Board = List->Panel.Board;
    text Name = MakeUniqueLayerName(Board, TextOf(Layer->Name));
    u32 Copy = DuplicateLayer(BeginStep(Board, "Duplicate %s", Layer->Name), Layer->ID, Name);
    if (KeepStepIf(Board, Copy != 0))
        ChooseLayerAndTool(List->Panel.Tools, Copy);
}

static void DeleteLayerLine(layers_panel *List, const layer_line *Line) {
    board *Board = List->Panel.Board;
    const layer_line *Next = SiblingBeside(List, Line, 1), *End = List->Lines.Items + List->Lines.Count;
    Next = Next ? Next : LineBeside(List, Line, -1);
    level_writer *Writer = BeginStep(Board, "Delete %s", Line->Label);
    b32 Ok = true;
    for (const layer_line *Inner = Line; Ok && Inner < End && (Inner == Line || Inner->Depth > Line->Depth);
         Inner++)
        Ok = Inner->ID <= LayerID_Entities || !(Inner->IsLocked || Inner->IsInLockedGroup) ||
             Fail(&Writer->Problem, "The layer %s is locked.", Inner->Label);
    if (KeepStepIf(Board, Ok && DeleteLayer(Writer, Line->ID)))
        ChooseLayerAndTool(List->Panel.Tools, Next ? Next->ID : LayerID_Chunks);
    PruneSelection(ShownDocument(Board));
}

// A command for the active layer. A level without layers has none of them.
#define IsLayerCommand(Name, ...) \
    IsCommand(Commands, "Layer: " Name, "Edit", __VA_ARGS__, .Submenu = "Layer", \
              .IsUnavailable = !List->Lines.Count, .IsOfferedLast = true)

static void DeclareChoosingCommands(commands *Commands, layers_panel *List, const layer_line *Line) {
    board *Board = List->Panel.Board;
    toolbox *Tools = List->Panel.Tools;
    const layer_line *Above = Line->ID ? LineBeside(List, Line, -1) : NULL,
                     *Below = Line->ID ? LineBeside(List, Line, 1) : NULL;
    if (IsLayerCommand("Above", "ctrl+pageup", "Choose the Layer Above", .InPlay = InPlay_Never,
                       .Repeats = true, .IsDisabled = !Above, .Symbol = Symbol_Layers) &&
        Above)
        ChooseLayerAndTool(Tools, Above->ID);
    if (IsLayerCommand("Below", "ctrl+pagedown", "Choose the Layer Below", .InPlay = InPlay_Never,
                       .Repeats = true, .IsDisabled = !Below) &&
        Below)
        ChooseLayerAndTool(Tools, Below->ID);
    if (IsLayerCommand("Dim Others", "shift+d", "Dim the Other Layers", .InPlay = InPlay_Never,
                       .IsOn = Board->DimsOthers, .Symbol = Symbol_Dim)) {
        Board->DimsOthers = !Board->DimsOthers;
        ChooseLayer(Board, Line->ID);
    }
    if (IsLayerCommand("Solo", "shift+s", "Show Only This Layer", .InPlay = InPlay_Never,
                       .IsOn = Board->HidesOthers, .Symbol = Symbol_Solo)) {
        Board->HidesOthers = !Board->HidesOthers;
        ChooseLayer(Board, Line->ID);
        DeselectUneditable(Board);
    }
    if (IsLayerCommand("Hide", "shift+h", "Hide or Show", .InPlay = InPlay_Never, .Symbol = Symbol_Hidden))
        ToggleLayerFlag(Board, Line, false);
    if (IsLayerCommand("Lock", "shift+l", "Lock or Unlock", .InPlay = InPlay_Never, .Symbol = Symbol_Locked))
        ToggleLayerFlag(Board, Line, true);
    if (IsLayerCommand("Lock Others", NULL, "Lock or Unlock the Others", .InPlay = InPlay_Never))
        LockOtherLayers(List, Line->ID);
}

// At the end of its group, a layer that is raised or lowered leaves the group.
static void DeclareOrderCommands(commands *Commands, layers_panel *List, const layer_line *Line,
                                 const layer *Layer) {
    const layer_line *Above = Line->ID ? SiblingBeside(List, Line, -1) : NULL,
                     *Below = Line->ID ? SiblingBeside(List, Line, 1) : NULL;
    const layer_line *Group = Above && Above->Kind == Layer_Group   ? Above
                              : Below && Below->Kind == Layer_Group ? Below
                                                                    : NULL;
    if (IsLayerCommand("Raise", "ctrl+shift+pageup", "Raise Layer", .InPlay = InPlay_Never, .Repeats = true,
                       .IsDisabled = !Above && !Layer->Group, .Symbol = Symbol_Up, .StartsSection = true))
        MoveLayerLine(List, Line, Beside_Above, Above ? Above->ID : Layer->Group);
    if (IsLayerCommand("Lower", "ctrl+shift+pagedown", "Lower Layer", .InPlay = InPlay_Never, .Repeats = true,
                       .IsDisabled = !Below && !Layer->Group, .Symbol = Symbol_Down))
        MoveLayerLine(List, Line, Beside_Below, Below ? Below->ID : Layer->Group);
    if (IsLayerCommand("Into Group", NULL, "Into the Next Group", .InPlay = InPlay_Never,
                       .IsDisabled = !Group, .Symbol = Symbol_Right) &&
        Group)
        MoveLayerLine(List, Line, Beside_Inside, Group->ID);
    if (IsLayerCommand("Out of Group", NULL, "Out of Its Group", .InPlay = InPlay_Never,
                       .IsDisabled = !Layer->Group, .Symbol = Symbol_Left))
        MoveLayerLine(List, Line, Beside_Above, Layer->Group);
    if (IsLayerCommand("Group", NULL, "Put in a New Group", .InPlay = InPlay_Never, .Symbol = Symbol_Folder))
        PutInNewGroup(List, Line);
}

static void DeclareContentCommands(commands *Commands, layers_panel *List, const layer_line *Line,
                                   const layer *Layer) {
    board *Board = List->Panel.Board;
    if (IsLayerCommand("Rename", "shift+f2", "Rename Layer", .InPlay = InPlay_Never, .Symbol = Symbol_Rename,
                       .StartsSection = true)) {
        if (IsToolChosen(List->Panel.Tools, "Frame"))
            ChooseTool(List->Panel.Tools, "Select");
        OpenPanel(Board->Gui, List->Panel.Type.Title);
        List->Renamed = Line->ID;
        List->ScrolledTo = 0;
        List->Panel.WantsFocus = true;
    }
    if (IsLayerCommand("Duplicate", NULL, "Duplicate Layer", .InPlay = InPlay_Never,
                       .IsDisabled = Line->ID == LayerID_Chunks, .Symbol = Symbol_Duplicate))
        DuplicateLayerLine(List, Layer);
    if (IsLayerCommand("Delete", NULL, "Delete Layer", .InPlay = InPlay_Never,
                       .IsDisabled = Line->ID <= LayerID_Entities, .Symbol = Symbol_Delete))
        DeleteLayerLine(List, Line);
    if (IsLayerCommand("Properties", NULL, "Layer Properties", .InPlay = InPlay_Never,
                       .Symbol = Symbol_Sliders)) {
        ChooseLayer(Board, Line->ID);
        ClearSelection(ShownDocument(Board));
        OpenPanel(Board->Gui, "Inspector");
    }
    if (IsLayerCommand("Move", "shift+o", "Move Layer", "Drag the layer on the board", .InPlay = InPlay_Never,
                       .IsOn = IsToolChosen(List->Panel.Tools, "Offset"), .Symbol = Symbol_Move,
                       .StartsSection = true))
        ChooseTool(List->Panel.Tools, IsToolChosen(List->Panel.Tools, "Offset") ? "Select" : "Offset");
    if (IsLayerCommand("Select Contents", NULL, "Select All in the Layer", .InPlay = InPlay_Never,
                       .IsDisabled = Layer->Kind == Layer_Image || Layer->Kind == Layer_Rules,
                       .Symbol = Symbol_SelectAll)) {
        SelectLayerContents(Board, Line->ID);
        ChooseTool(List->Panel.Tools, "Select");
    }
    if (IsLayerCommand("Take Selection", "shift+m", "Move Selection to This Layer", .InPlay = InPlay_Never,
                       .IsDisabled = !Line->ID || !CanMoveSelectionTo(Board, Layer), .Symbol = Symbol_Arrow))
        MoveSelectionTo(Board, Layer);
}

void DeclareLayerCommands(commands *Commands, layers_panel *List) {
    static const layer_line NoLine = {0};
    RefreshLayerLines(List);
    const layer_line *Line = FindLayerLine(List, HighlightedLayer(List));
    Line = Line ? Line : &NoLine;
    layer Layer;
    FindLayer(ShownLevel(List->Panel.Board), Line->ID, &Layer);
    DeclareChoosingCommands(Commands, List, Line);
    DeclareOrderCommands(Commands, List, Line, &Layer);
    DeclareContentCommands(Commands, List, Line, &Layer);
    if (IsCommandWithArgument(Commands, "Reorder Layer", .InPlay = InPlay_Never))
        DropLayer(List, Commands->Argument);
    u32 ID = 0;
    if (IsCommandWithArgument(Commands, "Choose Layer", .InPlay = InPlay_Continues) &&
        (ID = FindLayerNamed(List, Commands->Argument)) != 0)
        ChooseLayerAndTool(List->Panel.Tools, ID);
    if (IsCommandWithArgument(Commands, "Fold Layer", .InPlay = InPlay_Continues) &&
        (ID = FindLayerNamed(List, Commands->Argument)) != 0)
        FoldLayerGroup(List, ID, !FindLayerLine(List, ID)->IsFolded);
}
