#include "editor/board/piece_help.h"

#include "editor/board/actions.h"
#include "editor/board/marks.h"
#include "ui/paint/paint.h"

#define MAX_EXPLAINED_TYPES 3

void NoteEventForHelp(piece_help *Help, const input_event *Event) {
    Help->IsResting = Help->HasMoved = Event->Kind == Event_MouseMove;
    Help->ID = Help->IsResting ? Help->ID : 0;
}

// A line for each type in the stack, from the top down, so that a piece under another is explained too.
static void ExplainStack(const level *Level, const keyed_array *Stack, buffer *Out) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const enum_entry *Explained[MAX_EXPLAINED_TYPES];
    u32 Count = 0;
    for (u32 Left = Stack->Count; Left && Count < MAX_EXPLAINED_TYPES; Left--) {
        const u8 *Entity = FindRow(Level, Table_Entities, Stack->Items[Left - 1].Value);
        const enum_entry *Type = FindEntryByValue(Layout->Type->Type.Enum, TypeOfRow(Layout, Entity));
        b32 IsNew = Type && Type->Help && Type->Help[0];
        for (u32 Index = 0; Index < Count; Index++)
            IsNew &= Explained[Index] != Type;
        if (!IsNew)
            continue;
        AppendFormat(Out, "%s%s: %s", Count ? "\n" : "", Type->Name, Type->Help);
        Explained[Count++] = Type;
    }
}

void PaintPieceHelp(piece_help *Help, board *Board, b32 IsWanted) {
    gui *Gui = Board->Gui;
    ui *UI = &Gui->UI;
    b32 HasMoved = Help->HasMoved;
    Help->HasMoved = false;
    if (!Help->IsResting || (!HasMoved && !Help->ID))
        return;
    IsWanted = IsWanted && !IsMidGesture(Gui) && !UI->Press.Target.Key && IsMouseOnBoard(Board);
    u32 Top = IsWanted ? ListEntitiesAt(Board, BoardAtMouse(Board), true) : 0;
    if (Top != Help->ID || (HasMoved && UI->Now < Help->ShowsAt))
        Help->ShowsAt = UI->Now + TOOLTIP_DELAY;
    // An entity that comes under a still mouse, as in play, has not been asked about.
    Help->ID = HasMoved || Top == Help->ID ? Top : 0;
    if (!Help->ID || UI->Now < Help->ShowsAt)
        return;
    Gui->Text.Size = 0;
    ExplainStack(ShownLevel(Board), &Board->Picked, &Gui->Text);
    // Below the entity, or below the mouse if the entity is large.
    r32 Reach = 2 * Scaled(UI, Measure_Control);
    rect Near = RectAround(UI->Mouse, (v2){Reach, Reach});
    if (Gui->Text.Size)
        PaintTooltip(UI,
                     IntersectRects(InsetRect(EntityOnScreen(Board, BoardView(Board), Top), -1, -1), Near),
                     BufferText(&Gui->Text));
}
