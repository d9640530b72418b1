#include "editor/tools/board_input.h"

#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/camera.h"
#include "editor/tools/paint_tools.h"
#include "editor/tools/place_tool.h"
#include "editor/tools/route_tool.h"
#include "editor/tools/select_tool.h"

#define DRAG_DISTANCE 4
#define PAN_PER_NOTCH 40

const char *NameOfTool(tool Tool) {
    static const char *const Names[Tool_Count] = {"Select", "Place", "Brush", "Line", "Rect",
                                                  "Fill",   "Erase", "Pick",  "Route"};
    return Names[Tool];
}

void ChooseTool(editor *Editor, text Name) {
    for (tool Tool = 0; Tool < Tool_Count; Tool++)
        if (TextsMatch(Name, TextOf(NameOfTool(Tool))))
            Editor->Tools.Tool = Tool;
}

void BackOut(editor *Editor) {
    if (Editor->Tools.Tool == Tool_Select)
        ClearSelection(Editor);
    Editor->Tools.Tool = Tool_Select;
}

void CancelGesture(editor *Editor) {
    if (Editor->Gesture.Kind != Gesture_None) {
        AbandonStep(Editor);
        PruneSelection(Editor->Document);
    }
    Editor->Gesture = (gesture){0};
}

// Only a trackpad scrolls sideways or by a part of a notch. On X11 it too sends whole notches, so there its
// up and down cannot be told from a wheel's, and panning takes Shift or the setting.
static void TurnWheelOnBoard(editor *Editor, const input_event *Event) {
    b32 IsTrackpad = Event->Wheel.X != 0 || Event->Wheel.Y != floorf(Event->Wheel.Y);
    u32 Mode = Editor->Preferences.Wheel;
    b32 Pans =
        (Event->Modifiers & Modifier_Shift) || Mode == Wheel_Pans || (Mode == Wheel_Auto && IsTrackpad);
    if ((Event->Modifiers & Modifier_Ctrl) || !Pans)
        ZoomAt(Editor, Event->Mouse, Event->Wheel.Y);
    else
        PanBy(Editor, ScaleV2((v2){-Event->Wheel.X, Event->Wheel.Y}, Scaled(&Editor->UI, PAN_PER_NOTCH)));
}

static gesture_kind PressWithTool(editor *Editor) {
    b32 IsRight = Editor->Gesture.Button == Button_Right;
    if (Editor->Gesture.Button == Button_Middle || Editor->IsSpaceHeld)
        return Gesture_Pan;
    switch (Editor->Tools.Tool) {
    case Tool_Select: return IsRight ? Gesture_Pan : PressToSelect(Editor);
    case Tool_Place: return IsRight ? PressToErase(Editor, true) : Gesture_Place;
    case Tool_Pick: PickUpType(Editor); return Gesture_None;
    case Tool_Route: return PressOnRoute(Editor);
    case Tool_Erase: return PressToErase(Editor, WouldEraseEntities(Editor));
    default: return PressToPaint(Editor);
    }
}

static void FollowMouse(editor *Editor, v2 Mouse) {
    gesture *Gesture = &Editor->Gesture;
    Gesture->HasMoved |=
        LengthV2(SubtractV2(Mouse, Gesture->StartMouse)) >= Scaled(&Editor->UI, DRAG_DISTANCE) ||
        !CellsMatch(NearestCell(BoardAtMouse(Editor)), NearestCell(Gesture->Start));
    b32 Ok = true;
    if (Gesture->Kind == Gesture_Pan) {
        PanBy(Editor, SubtractV2(Mouse, Gesture->StartMouse));
        Gesture->StartMouse = Mouse;
    } else if (Gesture->Kind == Gesture_Stroke) {
        Ok = ContinueStroke(Editor);
    } else if (Gesture->Kind == Gesture_Move && Gesture->HasMoved) {
        Ok = DragSelection(Editor);
    } else if (Gesture->Kind == Gesture_Stop && Gesture->HasMoved) {
        Ok = DragStop(Editor);
    }
    // A step that is going well is checked when it ends, as it may grow with every move.
    if (!Ok) {
        KeepStepIf(Editor, false);
        CancelGesture(Editor);
    }
}

static void ReleaseOnBoard(editor *Editor) {
    gesture_kind Kind = Editor->Gesture.Kind;
    b32 IsDrop = Kind == Gesture_Move || Kind == Gesture_Place || Kind == Gesture_Stop;
    if (IsDrop && !IsOverBoard(Editor, Editor->UI.Mouse)) {
        CancelGesture(Editor);
        return;
    }
    switch (Kind) {
    case Gesture_Move: DropSelection(Editor); break;
    case Gesture_Box: FinishBox(Editor); break;
    case Gesture_Place: PlaceAtMouse(Editor, BufferText(&Editor->Tools.EntityType)); break;
    case Gesture_Shape: FinishShape(Editor); break;
    case Gesture_Stop: DropStop(Editor); break;
    default: break;
    }
    Editor->Gesture = (gesture){0};
}

void HandleBoardMouse(editor *Editor, const input_event *Event) {
    gesture *Gesture = &Editor->Gesture;
    if (Event->Kind == Event_Wheel) {
        TurnWheelOnBoard(Editor, Event);
    } else if (Gesture->Kind == Gesture_None && Event->Kind == Event_MouseDown) {
        point At = BoardAtMouse(Editor);
        *Gesture = (gesture){
            .Button = Event->Button, .StartMouse = Event->Mouse, .Start = At, .Last = NearestCell(At)};
        Gesture->Kind = PressWithTool(Editor);
    }
    if (Gesture->Kind != Gesture_None)
        FollowMouse(Editor, Event->Mouse);
    if (Gesture->Kind != Gesture_None && Event->Kind == Event_MouseUp && Event->Button == Gesture->Button)
        ReleaseOnBoard(Editor);
}

void ClickAtPointer(editor *Editor) {
    if (Editor->Tools.Tool == Tool_Select || !IsOverBoard(Editor, Editor->UI.Mouse))
        return;
    HandleBoardMouse(Editor, &(input_event){.Kind = Event_MouseDown, .Mouse = Editor->UI.Mouse});
    HandleBoardMouse(Editor, &(input_event){.Kind = Event_MouseUp, .Mouse = Editor->UI.Mouse});
}
