// Paints the palette's icons. The game draws a sample of each type, and a prefab's whole level.
#include "editor/palette/palette.h"
#include "ui/input/pointer.h"
#include "ui/paint/paint.h"

#define MAX_WHOLE_THUMBNAIL_ROWS 1000 // A larger prefab shows only its middle, which keeps the frame cheap.
#define DRAGGED_ICON_SIZE 32

// Null unless the element is one of the palette's buttons, and no prefab has changed since it was declared.
static const palette_item *ItemOfButton(const panel_list *Panels, const ui_element *Element) {
    const palette_panel *Palette = (const palette_panel *)FindPanelByTitle(Panels, "Palette");
    const catalog *Catalog = &Palette->Catalog;
    b32 IsButton = Element && Element->Style == Style_Icon &&
                   Catalog->Revision == Palette->Panel.Tools->Stamp.Prefabs.Revision;
    return IsButton ? &Catalog->Items.Items[Element->Icon] : NULL;
}

// An entity that is larger than a cell is drawn smaller, to fit.
static void PaintTypeIcon(toolbox *Tools, u32 Index, rect Area, r32 Opacity) {
    u64 Key = RequireSample(&Tools->Samples, Index);
    const level *Level = Tools->Samples.Level;
    table_id Table = Tools->Samples.List.Items[Index].Table;
    const u8 *Entity = Table == Table_Entities ? FindRow(Level, Table_Entities, Key) : NULL;
    v2 Dim = Entity ? DimOf(Level, Entity) : (v2){1, 1};
    r32 CellSize =
        Area.H * (Table == Table_Chunks ? 0.86F : 1.16F) / Maximum(Maximum(Dim.X * 0.6F, Dim.Y), 1);
    PaintRowAt(&Tools->Board->Scene, Level, Table, Key, RectCenter(Area), SnapCellSize(CellSize), Opacity);
}

static void PaintPrefabIcon(toolbox *Tools, u32 Index, rect Area, r32 Opacity) {
    ui *UI = &Tools->Gui->UI;
    prefab *Prefab = &Tools->Stamp.Prefabs.List.Items[Index];
    if (!ReadPrefab(&Tools->Stamp.Prefabs, Prefab)) {
        PaintSymbol(UI, RectCenter(Area), Symbol_Warning, UI->Theme->Bad);
        return;
    }
    cell_range Bounds = Prefab->Bounds;
    v2 Cells = {(r32)(Bounds.Max.X - Bounds.Min.X + 1), (r32)(Bounds.Max.Y - Bounds.Min.Y + 1)};
    r32 CellSize = Minimum(CellSizeToShow(Cells, Area), Scaled(UI, 20));
    if (CountCellsInSet(Prefab->Level, NULL) + CountRows(Prefab->Level, Table_Entities) >
        MAX_WHOLE_THUMBNAIL_ROWS)
        CellSize = Maximum(CellSize, Scaled(UI, 2));
    SetClip(UI->Painter, IntersectRects(UI->Painter->Clip, InsetRect(Area, -Scaled(UI, 1), -Scaled(UI, 1))));
    if (!IsRectEmpty(UI->Painter->Clip))
        PaintLooseLevel(&Tools->Stamp, Prefab->Level,
                        ViewAround(RangeCenter(Bounds), RectCenter(Area), CellSize), Opacity);
}

static void PaintItemIcon(toolbox *Tools, const palette_item *Item, rect Area, r32 Opacity) {
    (Item->IsPrefab ? PaintPrefabIcon : PaintTypeIcon)(Tools, Item->Index, Area, Opacity);
}

void PaintPaletteIcon(const panel_list *Panels, toolbox *Tools, const ui_element *Button) {
    rect Visible = IntersectRects(Button->Rect, Button->Clip);
    const palette_item *Item = IsRectEmpty(Visible) ? NULL : ItemOfButton(Panels, Button);
    if (!Item)
        return;
    SetClip(&Tools->Gui->Painter, Visible);
    PaintItemIcon(Tools, Item, IconAreaOf(&Tools->Gui->UI, Button), 1);
}

void PreviewPaletteDrop(const panel_list *Panels, toolbox *Tools, board_view View) {
    ui *UI = &Tools->Gui->UI;
    const palette_item *Item = ItemOfButton(Panels, FindElement(UI, UI->Press.Target.Key));
    if (!Item || !PendingDrop(UI))
        return;
    if (Item->IsPrefab)
        PreviewStamp(&Tools->Stamp, View, TextOf(Item->Words));
    else
        PreviewNewRow(Tools, View, Tools->Samples.List.Items[Item->Index].Table, TextOf(Item->Name));
}

void PaintDraggedIcon(const panel_list *Panels, toolbox *Tools) {
    ui *UI = &Tools->Gui->UI;
    const palette_item *Item = ItemOfButton(Panels, FindElement(UI, UI->Press.Target.Key));
    if (!Item || !UI->Press.HasMoved || PendingDrop(UI))
        return;
    r32 Size = Scaled(UI, DRAGGED_ICON_SIZE);
    SetClip(&Tools->Gui->Painter, (rect){0, 0, UI->Size.X, UI->Size.Y});
    PaintItemIcon(Tools, Item, RectAround(UI->Mouse, (v2){2 * Size, Size}), 0.7F);
}
