#include "document/saving.h"
#include "editor/board/actions.h"
#include "editor/board/marks.h"

#define SMALLEST_LABELLED_CELL 24

const char *NameResolution(resolution Keep) {
    static const char *const Names[] = {
        [Keep_Ours] = "ours", [Keep_Theirs] = "theirs", [Keep_Present] = "present"};
    return Names[Keep];
}

const conflicts *OpenConflicts(board *Board) {
    if (IsListStale(Board, &Board->ConflictsAt, 0)) {
        FreeConflicts(&Board->Conflicts);
        Board->Conflicts = ListConflicts(OpenDocument(Board)->Level);
    }
    return &Board->Conflicts;
}

static b32 ReadPosition(text Value, v2 *Pos) {
    return ParseReal(TakeWord(&Value), &Pos->X, NULL) == Number_Ok &&
           ParseReal(TakeWord(&Value), &Pos->Y, NULL) == Number_Ok;
}

// Marks where each side of the merge put an entity, with a ghost at each place that it is not in now.
static void PaintRivalPlaces(board *Board, board_view View, const conflict *Conflict, v2 Present) {
    color Color = Board->Gui->UI.Theme->Bad;
    for (merge_side Side = 0; Side < Side_Count; Side++) {
        v2 Pos;
        if (!ReadPosition(Conflict->Values[Side], &Pos))
            continue;
        v2 Center = BoardToScreen(View, PointOf(Pos));
        if (LengthV2(SubtractV2(Center, Present)) >= 1) {
            PaintGhostOf(Board, View, ShownLevel(Board), (u32)Conflict->Key, PointOf(Pos), Color);
            PaintArrow(Board->Gui, View, Present, Center, Color);
        }
        if (View.CellSize >= SMALLEST_LABELLED_CELL)
            PaintBadge(Board->Gui, (v2){Center.X, Center.Y + View.CellSize / 2},
                       NameResolution((resolution)Side), Color, Board->Gui->UI.Theme->Board);
    }
}

static void PaintConflict(board *Board, board_view View, const conflict *Conflict) {
    const theme *Theme = Board->Gui->UI.Theme;
    cell Cell = CellOfKey(Conflict->Key);
    rect Rect = Conflict->Table == Table_Chunks ? RangeToScreen(View, (cell_range){Cell, Cell})
                                                : EntityOnScreen(Board, View, (u32)Conflict->Key);
    r32 Least = Scaled(&Board->Gui->UI, 8);
    Rect = RectAround(RectCenter(Rect), (v2){Maximum(Rect.W, Least), Maximum(Rect.H, Least)});
    PaintOutline(Board->Gui, InsetRect(Rect, 1, 1), Theme->Bad);
    if (Conflict->Table == Table_Entities &&
        TextsMatch(Conflict->Member, Board->Schema->Tables[Table_Entities].Pos->Name))
        PaintRivalPlaces(Board, View, Conflict, RectCenter(Rect));
    if (View.CellSize >= SMALLEST_LABELLED_CELL)
        PaintBadge(Board->Gui, (v2){Rect.X + Least / 2, Rect.Y + Least / 2}, "!", Theme->Bad, Theme->Board);
}

void PaintConflicts(board *Board, board_view View) {
    const conflicts *Open = OpenConflicts(Board);
    ForEach(const conflict, Conflict, &Open->List)
        if (!IsPlaying(Board) && Conflict->Table <= Table_Entities &&
            FindRow(ShownLevel(Board), Conflict->Table, Conflict->Key))
            PaintConflict(Board, View, Conflict);
}

void SettleConflictsIn(board *Board, document *Document, const conflicts *Open, text Argument) {
    text Side = TakeWord(&Argument);
    resolution Keep = Keep_Ours;
    while (Keep < Keep_Present && !TextsMatch(Side, TextOf(NameResolution(Keep))))
        Keep++;
    s32 First = 0;
    u32 Count = ParseIntegerBetween(TakeWord(&Argument), 0, INT32_MAX, &First) ? 1 : Open->List.Count;
    if ((u32)First >= Open->List.Count)
        return;

    // Undo does not take back a change to an unknown table, so it could no longer lead to the base level.
    b32 IsLasting = false;
    for (u32 Index = 0; Index < Count; Index++)
        IsLasting |= Open->List.Items[(u32)First + Index].Kind == Conflict_Table;
    if (IsLasting)
        KeepBaseLevel(Document);
    level_writer *Writer = Keep == Keep_Present ? BeginStepIn(Board, Document, "Settle a conflict")
                                                : BeginStepIn(Board, Document, "Keep %s in %u conflict%s",
                                                              NameResolution(Keep), Count, Plural(Count));
    KeepStepIf(Board, ResolveConflicts(Writer, &Open->List.Items[First], Count, Keep));
    FinishStep(Board);
    if (IsLasting)
        UpdateJournal(Document, Journal_Document);
}

void SettleConflicts(board *Board, text Argument) {
    SettleConflictsIn(Board, ShownDocument(Board), OpenConflicts(Board), Argument);
}
