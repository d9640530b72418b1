#include "editor/panels/panel.h"
#include "ui/paint.h"
#include "ui/pointer.h"

// The button's Icon is the index of its sample.
static void DeclareTypeButton(toolbox *Tools, u32 Index) {
    gui *Gui = Tools->Gui;
    const sample *Sample = &Tools->Samples.List.Items[Index];
    b32 IsChunk = Sample->Table == Table_Chunks;
    const char *Noun = IsChunk ? "Chunk" : "Entity", *Type = Sample->Type->Name;
    ui_look Look = {
        .Style = Style_Icon, .Icon = Index, .DropType = ScratchFormat(Gui, "Drop %s: %s", Noun, Type)};
    Look.Shown = ShortEntryName(LayoutOf(Tools->Samples.Level, Sample->Table)->Type->Type.Enum, Sample->Type);
    Look.Tooltip = ScratchFormat(Gui, "%s %s, or drag it onto the board", IsChunk ? "Paint" : "Place", Type);
    if (Sample->Type->Help)
        Look.Tooltip = ScratchFormat(Gui, "%s\n%s", Sample->Type->Help, Look.Tooltip);
    Look.IsSelected = IsTypeInUse(Tools, Sample->Table, TextOf(Type));
    AddButtonWithID(&Gui->UI, Type, Sample->Table, ScratchFormat(Gui, "Choose %s: %s", Noun, Type), Look);
}

static void DeclarePalette(panel *Panel) {
    ui *UI = &Panel->Gui->UI;
    u32 Count = Panel->Tools->Samples.List.Count;
    u32 PerRow = Maximum((u32)InnerWidthOfPanel(UI) / (Measure_IconButton + Measure_Gap), 1);
    for (u32 First = 0; First < Count; First += PerRow) {
        PushRow(UI);
        for (u32 Index = First; Index < First + PerRow; Index++) {
            if (Index < Count)
                DeclareTypeButton(Panel->Tools, Index);
            else
                AddSpace(UI, 0);
        }
        PopUIElement(UI);
    }
}

static b32 IsEditing(const panel *Panel) {
    return !IsPlaying(Panel->Board);
}

panel_type DescribePalettePanel(void) {
    return (panel_type){"Palette",      Dock_Left,           DeclarePalette,
                        .IsMain = true, .TabOf = "Playtest", .IsWanted = IsEditing};
}

static void PaintIconAt(toolbox *Tools, const ui_element *Button, v2 Center, r32 CellSize, r32 Opacity) {
    const sample *Sample = &Tools->Samples.List.Items[Button->Icon];
    u64 Key = RequireSample(&Tools->Samples, (u32)Button->Icon);
    PaintRowAt(&Tools->Board->Scene, Tools->Samples.Level, Sample->Table, Key, Center, SnapCellSize(CellSize),
               Opacity);
}

// An entity that is larger than a cell is drawn smaller, to fit.
void PaintPaletteIcon(toolbox *Tools, const ui_element *Button) {
    rect Visible = IntersectRects(Button->Rect, Button->Clip);
    if (Visible.W <= 0 || Visible.H <= 0)
        return;
    u64 Key = RequireSample(&Tools->Samples, (u32)Button->Icon);
    const level *Level = Tools->Samples.Level;
    const sample *Sample = &Tools->Samples.List.Items[Button->Icon];
    const u8 *Entity = Sample->Table == Table_Entities ? FindRow(Level, Table_Entities, Key) : NULL;
    v2 Dim = Entity ? DimOf(Level, Entity) : (v2){1, 1};
    rect Area = IconAreaOf(&Tools->Gui->UI, Button);
    r32 CellSize =
        Area.W * (Sample->Table == Table_Chunks ? 0.82F : 1.13F) / Maximum(Maximum(Dim.X * 0.7F, Dim.Y), 1);
    SetClip(&Tools->Gui->Painter, Visible);
    PaintIconAt(Tools, Button, RectCenter(Area), CellSize, 1);
}

void PreviewPaletteDrop(toolbox *Tools, board_view View) {
    ui *UI = &Tools->Gui->UI;
    const ui_element *Button = PendingDrop(UI) ? FindElement(UI, UI->Press.Target.Key) : NULL;
    if (Button)
        PreviewNewRow(Tools, View, Tools->Samples.List.Items[Button->Icon].Table, Button->Name);
}

void PaintDraggedIcon(toolbox *Tools) {
    ui *UI = &Tools->Gui->UI;
    const ui_element *Button = FindElement(UI, UI->Press.Target.Key);
    if (!Button || Button->Style != Style_Icon || !UI->Press.HasMoved || PendingDrop(UI))
        return;
    SetClip(&Tools->Gui->Painter, (rect){0, 0, UI->Size.X, UI->Size.Y});
    PaintIconAt(Tools, Button, UI->Mouse, IconAreaOf(UI, Button).W, 0.7F);
}
