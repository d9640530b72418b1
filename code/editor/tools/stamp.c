#include "editor/tools/stamp.h"

#include "editor/board/actions.h"
#include "editor/board/active_layer.h"
#include "editor/board/marks.h"
#include "format/io/listing.h"

#define STAMP_OPACITY 0.75F

void SyncStamp(snapshot *Snapshot, stamp *Stamp) {
    SyncText(Snapshot, Stamp->Prefabs.Folder);
    SyncText(Snapshot, Stamp->Chosen);
    SyncValue(Snapshot, Stamp->Turn);
}

void FreeStamp(stamp *Stamp) {
    FreePrefabs(&Stamp->Prefabs);
    FreeBuffer(&Stamp->Chosen);
    FreeLevel(Stamp->Turned);
    FreeScene(&Stamp->Scene);
}

b32 IsPrefabOpen(const board *Board) {
    return IsPrefabPath(Board->Schema, OpenDocument(Board)->Path);
}

const prefab *RequirePrefab(stamp *Stamp, text Name) {
    gui *Gui = Stamp->Board->Gui;
    FollowPrefabFiles(&Stamp->Prefabs);
    prefab *Prefab = FindPrefab(&Stamp->Prefabs, Name);
    if (Prefab && ReadPrefab(&Stamp->Prefabs, Prefab))
        return Prefab;
    if (Prefab)
        ShowError(Gui, "%s cannot be stamped: %s", FileNameOf(Prefab->Path).Data, Prefab->Remark.Text);
    else if (Name.Size)
        ShowError(Gui, NO_SUCH_PREFAB, Spread(Name));
    else
        ShowWarning(Gui, "Choose a prefab in the palette. To make one, select something and save it as one.");
    return NULL;
}

b32 ChoosePrefab(stamp *Stamp, text Name) {
    const prefab *Prefab = RequirePrefab(Stamp, Name);
    if (!Prefab)
        return false;
    if (Prefab->Remark.Text[0])
        ShowWarning(Stamp->Board->Gui, "%s has a warning: %s", FileNameOf(Prefab->Path).Data,
                    Prefab->Remark.Text);
    SetBuffer(&Stamp->Chosen, Name);
    Stamp->Turn = ShiftBy((point){0, 0});
    Stamp->TurnedAt = 0;
    return true;
}

static b32 IsPrefabChosen(const stamp *Stamp, const prefab *Prefab) {
    return TextsMatch(Prefab->Name, BufferText(&Stamp->Chosen));
}

static cell TurnCell(placement Turn, cell Cell) {
    return (cell){Turn.XX * Cell.X + Turn.XY * Cell.Y, Turn.YX * Cell.X + Turn.YY * Cell.Y};
}

// The placement that turns a prefab and puts its middle under the pointer. It is in the cells of the prefab's
// grid, and Covered gets those that it takes.
static placement PlaceStamp(stamp *Stamp, const prefab *Prefab, cell_range *Covered) {
    placement Placement = IsPrefabChosen(Stamp, Prefab) ? Stamp->Turn : ShiftBy((point){0, 0});
    cell_range Turned =
        RangeBetween(TurnCell(Placement, Prefab->Cells.Min), TurnCell(Placement, Prefab->Cells.Max));
    Placement.Offset = PlaceAtPointer(Stamp->Board, &Prefab->Grid, Turned).Offset;
    cell Shift = {(s32)Placement.Offset.X, (s32)Placement.Offset.Y};
    *Covered = (cell_range){{Turned.Min.X + Shift.X, Turned.Min.Y + Shift.Y},
                            {Turned.Max.X + Shift.X, Turned.Max.Y + Shift.Y}};
    return Placement;
}

b32 StampAtMouse(stamp *Stamp, text Name) {
    const prefab *Prefab = RequirePrefab(Stamp, Name);
    if (!Prefab)
        return false;
    BeginStep(Stamp->Board, "Stamp %.*s", Spread(Name));
    return PasteCopies(Stamp->Board, Prefab->Level,
                       PlacementOnBoard(&Prefab->Grid, PlaceStamp(Stamp, Prefab, &(cell_range){0})));
}

void PaintLooseLevel(stamp *Stamp, const level *Level, board_view View, r32 Opacity) {
    const scene *Boards = &Stamp->Board->Scene;
    Stamp->Scene.Painter = Boards->Painter;
    Stamp->Scene.GameState = Boards->GameState;
    Stamp->Scene.Options = Boards->Options;
    Stamp->Scene.IgnoresParallax = Stamp->Scene.MustFinish = true;
    Stamp->Scene.Transparency = 1 - Opacity;
    PaintScene(&Stamp->Scene, Level, View);
}

// The copy keeps the prefab's top left corner, so that its positions fit the game's types as the prefab's do.
static const level *RequireTurnedCopy(stamp *Stamp, const prefab *Prefab) {
    if (Stamp->TurnedAt == Stamp->Prefabs.Revision)
        return Stamp->Turned;
    placement Placement = Stamp->Turn;
    cell Corner = Prefab->Cells.Min;
    cell Turned = RangeBetween(TurnCell(Placement, Corner), TurnCell(Placement, Prefab->Cells.Max)).Min;
    Placement.Offset = (point){(r64)Corner.X - Turned.X, (r64)Corner.Y - Turned.Y};
    FreeLevel(Stamp->Turned);
    Stamp->Turned = CopyPlaced(Prefab->Level, PlacementOnBoard(&Prefab->Grid, Placement));
    cell_range Bounds;
    if (Stamp->Turned && MeasureLevel(Stamp->Turned, &Bounds))
        ConfineArt(Stamp->Turned, Bounds);
    Stamp->TurnedAt = Stamp->Prefabs.Revision;
    return Stamp->Turned;
}

void PreviewStamp(stamp *Stamp, board_view View, text Name) {
    gui *Gui = Stamp->Board->Gui;
    prefab *Prefab = FindPrefab(&Stamp->Prefabs, Name);
    if (!Prefab || !ReadPrefab(&Stamp->Prefabs, Prefab))
        return;
    cell_range Covered;
    PlaceStamp(Stamp, Prefab, &Covered);
    const level *Shown = IsPrefabChosen(Stamp, Prefab) ? RequireTurnedCopy(Stamp, Prefab) : Prefab->Level;
    board_view Shifted = View;
    point From = CornerOfLayerCell(&Prefab->Grid, Prefab->Cells.Min),
          To = CornerOfLayerCell(&Prefab->Grid, Covered.Min);
    Shifted.Origin.X += (To.X - From.X) * View.CellSize;
    Shifted.Origin.Y += (To.Y - From.Y) * View.CellSize;
    if (Shown)
        PaintLooseLevel(Stamp, Shown, Shifted, STAMP_OPACITY);
    PaintOutline(Gui,
                 IntersectRects(LayerCellsOnScreen(Stamp->Board, &Prefab->Grid, Covered),
                                InsetRect(Gui->Painter.Clip, -16, -16)),
                 Gui->UI.Theme->Accent);
}

void TurnStamp(stamp *Stamp, placement Turn) {
    cell Right = TurnCell(Turn, (cell){Stamp->Turn.XX, Stamp->Turn.YX});
    cell Down = TurnCell(Turn, (cell){Stamp->Turn.XY, Stamp->Turn.YY});
    Stamp->Turn = (placement){Right.X, Down.X, Right.Y, Down.Y, {0, 0}};
    Stamp->TurnedAt = 0;
}
