#include "editor/panels/palette_panel.h"

#include "editor/tools/paint_tools.h"
#include "ui/paint.h"
#include "ui/pointer.h"

#define SAMPLE_SPACING 4 // Cells, so that no sample has a neighbour.

static const enum_definition *TypesOf(const editor *Editor, table_id Table) {
    return Editor->Schema->Tables[Table].Type->Type.Enum;
}

static buffer *ChosenType(editor *Editor, table_id Table) {
    return Table == Table_Chunks ? &Editor->Tools.ChunkType : &Editor->Tools.EntityType;
}

static u64 AddSample(level_writer *Writer, table_id Table, text Type, u32 Index) {
    cell Cell = {(s32)Index * SAMPLE_SPACING, Table == Table_Chunks ? 0 : SAMPLE_SPACING};
    if (Table == Table_Entities)
        return CreateEntity(Writer, Type, (v2){(r32)Cell.X, (r32)Cell.Y});
    PaintChunk(Writer, Cell, Type);
    return KeyOfCell(Cell);
}

void BuildPalette(editor *Editor) {
    history Unused = {0};
    level_writer Writer = {.Level = NewLevel(Editor->Schema), .History = &Unused};
    for (table_id Table = Table_Chunks; Table <= Table_Entities; Table++) {
        const enum_definition *Types = TypesOf(Editor, Table);
        for (u32 Index = 0; Index < Types->EntryCount; Index++) {
            text Type = TextOf(Types->Entries[Index].Name);
            if (IsNullEntry(&Types->Entries[Index]))
                continue;
            PushItem(&Editor->Cache.SampleKeys[Table],
                     (keyed_value){AddSample(&Writer, Table, Type, Index), Index});
            if (!ChosenType(Editor, Table)->Size)
                SetBuffer(ChosenType(Editor, Table), Type);
        }
    }
    BuildEntityIndex(Writer.Level);
    Editor->Cache.Samples = Writer.Level;
    FreeWriter(&Writer);
    FreeHistory(&Unused);
}

static void DeclareTile(editor *Editor, table_id Table, const char *Type) {
    b32 IsChunk = Table == Table_Chunks;
    b32 IsInUse = IsChunk ? IsPaintingTool(Editor->Tools.Tool) : Editor->Tools.Tool == Tool_Place;
    const char *Noun = IsChunk ? "Chunk" : "Entity";
    AddStyledElement(
        &Editor->UI, UI_Button,
        (ui_settings){
            .Name = Type, .ID = Table, .Type = PushFormat(&Editor->Scratch, "Choose %s: %s", Noun, Type)},
        (ui_look){.Style = Style_Tile,
                  .Icon = Table,
                  .DropType = PushFormat(&Editor->Scratch, "Drop %s: %s", Noun, Type),
                  .Tooltip = PushFormat(&Editor->Scratch, "%s %s, or drag it onto the board",
                                        IsChunk ? "Paint" : "Place", Type),
                  .IsSelected = IsInUse && TextsMatch(BufferText(ChosenType(Editor, Table)), TextOf(Type))});
}

void DeclarePalette(editor *Editor) {
    ui *UI = &Editor->UI;
    const keyed_array *Samples = Editor->Cache.SampleKeys;
    u32 ChunkCount = Samples[Table_Chunks].Count, Count = ChunkCount + Samples[Table_Entities].Count;
    r32 Resized = ContainerOf(UI, KeyOfPanel(Literal("Palette")))->Size.X;
    u32 PerRow = (u32)((Resized > 0 ? Resized : UsualPanelWidth(UI)) - 2 * Measure_Padding) /
                 (Measure_Tile + Measure_Gap);
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Palette"}, (ui_look){.Dock = Dock_Left});
    for (u32 First = 0; First < Count; First += PerRow) {
        PushUIElement(UI, UI_Row, (ui_settings){0});
        for (u32 Tile = First; Tile < First + PerRow; Tile++) {
            table_id Table = Tile < ChunkCount ? Table_Chunks : Table_Entities;
            if (Tile >= Count)
                AddUIElement(UI, UI_Label, (ui_settings){0});
            else
                DeclareTile(
                    Editor, Table,
                    TypesOf(Editor, Table)
                        ->Entries[Samples[Table].Items[Tile < ChunkCount ? Tile : Tile - ChunkCount].Value]
                        .Name);
        }
        PopUIElement(UI);
    }
    PopUIElement(UI);
}

// 0, which no row has, if there is none.
static u64 KeyOfSample(const editor *Editor, table_id Table, text Type) {
    const enum_definition *Types = TypesOf(Editor, Table);
    const enum_entry *Entry = FindEntryByName(Types, Type);
    const keyed_array *Samples = &Editor->Cache.SampleKeys[Table];
    for (u32 Index = 0; Index < Samples->Count; Index++)
        if (&Types->Entries[Samples->Items[Index].Value] == Entry)
            return Samples->Items[Index].Key;
    return 0;
}

void PaintSample(editor *Editor, table_id Table, text Type, v2 Center, r32 CellSize, r32 Opacity) {
    PaintRowAt(&Editor->Scene, Editor->Cache.Samples, Table, KeyOfSample(Editor, Table, Type), Center,
               CellSize, Opacity);
}

table_id TableOfTile(const ui_element *Tile) {
    return (table_id)Tile->Icon;
}

// In cells, and at least 1.
static r32 SizeOfSample(const editor *Editor, const ui_element *Tile) {
    const level *Samples = Editor->Cache.Samples;
    const u8 *Entity = TableOfTile(Tile) == Table_Entities
                           ? FindRow(Samples, Table_Entities, KeyOfSample(Editor, Table_Entities, Tile->Name))
                           : NULL;
    v2 Dim = Entity ? DimOf(Samples, Entity) : (v2){1, 1};
    return Maximum(Maximum(Dim.X * 0.7F, Dim.Y), 1);
}

void PaintPaletteIcon(editor *Editor, const ui_element *Tile) {
    rect Area = IconAreaOf(&Editor->UI, Tile);
    SetClip(&Editor->Painter, IntersectRects(Tile->Rect, Tile->Clip));
    r32 Size = Area.W * (TableOfTile(Tile) == Table_Chunks ? 0.82F : 1.13F) / SizeOfSample(Editor, Tile);
    PaintSample(Editor, TableOfTile(Tile), Tile->Name, RectCenter(Area), SnapCellSize(Size), 1);
}

void PaintDraggedIcon(editor *Editor) {
    ui *UI = &Editor->UI;
    const ui_element *Tile = FindElement(UI, UI->Press.Target.Key);
    if (!Tile || Tile->Style != Style_Tile || !UI->Press.HasMoved || PendingDrop(UI))
        return;
    SetClip(&Editor->Painter, (rect){0, 0, UI->Size.X, UI->Size.Y});
    PaintSample(Editor, TableOfTile(Tile), Tile->Name, UI->Mouse, SnapCellSize(IconAreaOf(UI, Tile).W), 0.7F);
}
