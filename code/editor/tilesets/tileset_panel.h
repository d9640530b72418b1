// The parts of the Tileset panel, which edits the current tileset. Below its sheet it has a page for each
// subject.
#pragma once

#include "editor/board/fields.h"
#include "editor/inspector/row_members.h"
#include "editor/tiles/sheet_view.h"
#include "editor/tilesets/importing.h"
#include "editor/tilesets/sheet_edits.h"

typedef enum { Page_Sheet, Page_Tiles, Page_Animation, Page_Terrains } tileset_page;

// What the user has chosen in the panel. It holds no pointer.
typedef struct {
    u64 Subject; // The view's, when the rest was chosen.
    u32 Page;    // A tileset_page.
    b32 IsPickingKey;
    u64 Overlay; // The hash of the name of the member that the sheet shows, or 0.
    u32 AnimatedTile;
    u32 TerrainSet; // An ID.
    u32 Terrain;    // From 1, as in the marks.
    u32 StrokeMark; // What the held mouse button puts down.
    v2 StrokeAt;
} tileset_choices;

typedef struct {
    panel Panel;
    sheet_view View;
    tileset_choices Chosen;
    image_import Import;

    // These are worked out again after a reload.
    u32 SeenArtVersion;
    key_map FitByTileset;        // From a tileset's address to whether it follows changes to its images.
    u64 CheckedAt, FitCheckedAt; // Hashes of what Conflicts and FitsImages were worked out from.
    b32 FitsImages;
    conflicts Conflicts;
    u64_array Keys; // The selected tiles, in order.
} tileset_panel;

// The current tileset, which the panel shows, must exist for all of these.
static inline document *DocumentInPanel(const tileset_panel *Editor) {
    return DocumentOfTileset(Editor->Panel.Board, CurrentTileset(Editor->Panel.Board));
}

static inline table_id TableInPanel(const tileset_panel *Editor, art_table Table) {
    return ArtTable(Editor->Panel.Board->Schema, Table);
}

// panel_parts.c
internal void ListSelectedTiles(tileset_panel *Editor); // Into Keys.
// Spelling is a format for a field of that table, such as "Frames %u Tile". The result lasts until the next
// pass.
internal const field_path *TilesetField(const tileset_panel *Editor, art_table Table, const char *Spelling,
                                        ...) PRINTF_LIKE(3, 4);
internal row_writer BeginRowStep(const tileset_panel *Editor, art_table Table, u64 Key, const char *Label);
// A control for a field, whose changes are steps with that label. The row must have the field.
internal void AddTilesetControl(tileset_panel *Editor, ui_element_type Type, ui_settings Settings,
                                ui_look Look, row_writer Row, const field_path *Field, const char *Label);

// Each page has a function that adds its elements, one that declares its commands, and one that marks the
// sheet.
internal void DeclareSheetPage(tileset_panel *Editor, sheet_input Input);
internal void DeclareSheetPageCommands(commands *Commands, tileset_panel *Editor);

internal void DeclareTilesPage(tileset_panel *Editor);
internal void PaintMemberOverlay(tileset_panel *Editor);

internal void DeclareAnimationPage(tileset_panel *Editor, sheet_input Input);
internal void DeclareAnimationCommands(commands *Commands, tileset_panel *Editor);
internal void PaintAnimationMarks(tileset_panel *Editor);
internal void PaintAnimationCanvas(tileset_panel *Editor, const ui_element *Canvas);

internal void DeclareTerrainPage(tileset_panel *Editor, sheet_input Input);
internal void DeclareTerrainCommands(commands *Commands, tileset_panel *Editor);

// tileset_commands.c: those that make, link and unlink tilesets.
internal void DeclareTilesetFileCommands(commands *Commands, tileset_panel *Editor);
