// The Tileset panel's page for a tile's animation. It stays on that tile while others are selected as frames.
#include "editor/inspector/inspector.h"
#include "editor/tilesets/tileset_panel.h"
#include "scene/tile_art.h"
#include "ui/input/reordering.h"

#define MOST_FRAMES 1024
#define MOST_FRAME_MILLISECONDS 600000
#define ANIMATION_PREVIEW 48
#define PLAYS_FRAMES ((u64)1 << 32) // In the Icon of a canvas, beside the number of its tile.

static list_handle FramesOfTile(const tileset_panel *Editor, u32 Number) {
    return RowOfTile(CurrentTileset(Editor->Panel.Board), Number)->Frames;
}

static tile_frame FrameInPanel(const tileset_panel *Editor, u32 Index) {
    list_handle Frames = FramesOfTile(Editor, Editor->Chosen.AnimatedTile);
    const tile_frame *Items = ListIn(CurrentTileset(Editor->Panel.Board)->Data, tile_frame, Frames);
    return Items && Index < Frames.Count ? Items[Index] : (tile_frame){0};
}

static void AddTilePicture(ui *UI, u64 Icon, r32 Side) {
    AddStyledElement(UI, UI_Label, (ui_settings){.Width = Side},
                     (ui_look){.Style = Style_Canvas, .Height = Side, .Icon = Icon});
}

static void DeclareFrameLine(tileset_panel *Editor, u32 Index) {
    gui *Gui = Editor->Panel.Gui;
    ui *UI = &Gui->UI;
    u32 Tile = FrameInPanel(Editor, Index).Tile;
    PushUIElement(UI, UI_Row, (ui_settings){.ID = Index + 1});
    AddGrip(UI, (ui_settings){.Name = ScratchFormat(Gui, "Move Frame %u", Index + 1), .Type = "Move Frame:"},
            Index);
    AddTilePicture(UI, TABULA_TILE_NUMBER(Tile), Measure_Control);
    AddLabel(UI, ScratchFormat(Gui, "Tile %u", Tile), Style_Quiet);
    AddTilesetControl(Editor, UI_NumberField,
                      (ui_settings){.Name = ScratchFormat(Gui, "Frame %u", Index + 1),
                                    .ID = Editor->Chosen.AnimatedTile,
                                    .IsInteger = true,
                                    .Min = 1,
                                    .Max = MOST_FRAME_MILLISECONDS},
                      (ui_look){.Aside = "ms"},
                      (row_writer){NULL, TableInPanel(Editor, Art_Tiles), Editor->Chosen.AnimatedTile},
                      TilesetField(Editor, Art_Tiles, "Frames %u Milliseconds", Index),
                      "Set a frame's duration");
    AddSymbolButton(UI, Symbol_Cross, ScratchFormat(Gui, "Remove Frame %u", Index + 1),
                    ScratchFormat(Gui, "Remove Frame: %u", Index), false);
    PopUIElement(UI);
}

static void DeclareCommonDuration(tileset_panel *Editor, u32 Count) {
    gui *Gui = Editor->Panel.Gui;
    u32 First = FrameInPanel(Editor, 0).Milliseconds;
    ui_look Look = {.Aside = "ms", .Tooltip = "The duration of every frame"};
    for (u32 Index = 1; Index < Count; Index++)
        Look.IsMixed |= FrameInPanel(Editor, Index).Milliseconds != First;
    ui_settings Settings = {.Name = "All Frames",
                            .ID = Editor->Chosen.AnimatedTile,
                            .IsInteger = true,
                            .Min = 1,
                            .Max = MOST_FRAME_MILLISECONDS};
    const ui_change *Change =
        AddValueElement(&Gui->UI, UI_NumberField, Settings, Look, TextOf(ScratchFormat(Gui, "%u", First)));
    if (!Change)
        return;
    AbandonSteps(Editor->Panel.Board);
    row_writer Row = BeginRowStep(Editor, Art_Tiles, Editor->Chosen.AnimatedTile, "Set the frames' duration");
    b32 Ok = true;
    for (u32 Index = 0; Ok && !Change->IsCancelled && Index < Minimum(Count, MOST_FRAMES); Index++)
        Ok = SetField(Row, TilesetField(Editor, Art_Tiles, "Frames %u Milliseconds", Index),
                      BufferText(&Change->Text));
    KeepStepIf(Editor->Panel.Board, Ok);
}

void DeclareAnimationPage(tileset_panel *Editor, sheet_input Input) {
    gui *Gui = Editor->Panel.Gui;
    ui *UI = &Gui->UI;
    u32 *Animated = &Editor->Chosen.AnimatedTile;
    if (Editor->Keys.Count == 1 && (Input.HasSelected || !FramesOfTile(Editor, *Animated).Count) &&
        FramesOfTile(Editor, (u32)Editor->Keys.Items[0]).Count)
        *Animated = (u32)Editor->Keys.Items[0];
    u32 Count = FramesOfTile(Editor, *Animated).Count;
    PushRow(UI);
    AddCommandButton(Gui, "Animate", "Animate Tiles", (ui_look){0});
    AddCommandButton(Gui, "Add Frames", "Add Frames", (ui_look){0});
    PopUIElement(UI);
    if (!Count) {
        AddLabel(
            UI,
            "Select the frames in the sheet, and click Animate. The first of them is the tile to paint with.",
            Style_Quiet);
        return;
    }
    PushRow(UI);
    AddTilePicture(UI, PLAYS_FRAMES | *Animated, ANIMATION_PREVIEW);
    AddLabel(UI, ScratchFormat(Gui, "Tile %u", *Animated), Style_Normal);
    DeclareCommonDuration(Editor, Count);
    AddSymbolButton(UI, Symbol_Delete, "Remove Animation", "Remove Animation", false);
    PopUIElement(UI);
    for (u32 Index = 0; Index < Minimum(Count, MOST_FRAMES); Index++)
        DeclareFrameLine(Editor, Index);
}

// The selected tiles become frames. Without IsAddition they replace those of the first of them.
static void MakeFramesOfSelection(tileset_panel *Editor, b32 IsAddition) {
    gui *Gui = Editor->Panel.Gui;
    ListSelectedTiles(Editor);
    if (!Editor->Keys.Count)
        return;
    u32 Tile = IsAddition ? Editor->Chosen.AnimatedTile : (u32)Editor->Keys.Items[0];
    row_writer Row = BeginRowStep(Editor, Art_Tiles, Tile, IsAddition ? "Add frames" : "Animate a tile");
    u32 Old = FramesOfTile(Editor, Tile).Count, Kept = IsAddition ? Old : 0;
    if (Kept + Editor->Keys.Count > MOST_FRAMES) {
        ShowWarning(Gui, "An animation can have at most %d frames.", MOST_FRAMES);
        return;
    }
    const char *Duration =
        Kept ? ScratchFormat(Gui, " Milliseconds: %u", FrameInPanel(Editor, Kept - 1).Milliseconds) : "";
    Gui->Text.Size = 0;
    ForEach(const u64, Key, &Editor->Keys)
        AppendFormat(&Gui->Text, "{ Tile: %u%s } ", (u32)*Key, Duration);
    Editor->Chosen.AnimatedTile = Tile;
    KeepStepIf(Editor->Panel.Board, AddMissingRows(Row.Writer, Row.Table, BatchOfKey(Tile)) &&
                                        SpliceField(Row, TilesetField(Editor, Art_Tiles, "Frames"), Kept,
                                                    Old - Kept, BufferText(&Gui->Text)));
}

void DeclareAnimationCommands(commands *Commands, tileset_panel *Editor) {
    board *Board = Editor->Panel.Board;
    u32 Tile = Editor->Chosen.AnimatedTile;
    s32 Count = CurrentTileset(Board) ? (s32)FramesOfTile(Editor, Tile).Count : 0, From = 0, To = 0;
    text Words = Commands->Argument;
    if (IsCommand(Commands, "Animate Tiles",
                  .Help = "The first selected tile runs through all the selected ones",
                  .InPlay = InPlay_Continues, .IsUnavailable = !CurrentTileset(Board),
                  .IsDisabled = Editor->View.Selected.Count < 2))
        MakeFramesOfSelection(Editor, false);
    if (IsCommand(Commands, "Add Frames", .Help = "Add the selected tiles to the animation below",
                  .InPlay = InPlay_Continues, .IsUnavailable = !CurrentTileset(Board),
                  .IsDisabled = !Count || !Editor->View.Selected.Count))
        MakeFramesOfSelection(Editor, true);
    if (IsCommand(Commands, "Remove Animation", .InPlay = InPlay_Continues, .IsUnavailable = !Count))
        KeepStepIf(Board, SetField(BeginRowStep(Editor, Art_Tiles, Tile, "Remove an animation"),
                                   TilesetField(Editor, Art_Tiles, "Frames"), Literal("")));
    if (IsCommandWithArgument(Commands, "Remove Frame", .InPlay = InPlay_Continues,
                              .IsUnavailable = !Count) &&
        ParseIntegerBetween(Words, 0, Count - 1, &From))
        KeepStepIf(Board, SpliceField(BeginRowStep(Editor, Art_Tiles, Tile, "Remove a frame"),
                                      TilesetField(Editor, Art_Tiles, "Frames"), (u32)From, 1, Literal("")));
    if (IsCommandWithArgument(Commands, "Move Frame", .InPlay = InPlay_Continues, .IsUnavailable = !Count) &&
        ParseIntegerBetween(TakeWord(&Words), 0, Count - 1, &From) &&
        ParseIntegerBetween(TakeWord(&Words), 0, Count - 1, &To))
        KeepStepIf(Board, MoveFieldItem(BeginRowStep(Editor, Art_Tiles, Tile, "Move a frame"),
                                        TilesetField(Editor, Art_Tiles, "Frames"), (u32)From, (u32)To));
}

// Each animated tile has a triangle in its corner.
void PaintAnimationMarks(tileset_panel *Editor) {
    static const v2 Triangle[] = {{-0.25F, -0.3F}, {0.35F, 0}, {-0.25F, 0.3F}};
    gui *Gui = Editor->Panel.Gui;
    const theme *Theme = Gui->UI.Theme;
    for (sheet_walk Walk = WalkSheet(&Editor->View); NextSheetTile(&Walk);) {
        if (!FramesOfTile(Editor, Walk.Number).Count)
            continue;
        r32 Side = RoundToPixel(Minimum(Walk.Rect.W * 0.6F, Scaled(&Gui->UI, 14)));
        rect Badge = {Walk.Rect.X + Walk.Rect.W - Side, Walk.Rect.Y + Walk.Rect.H - Side, Side, Side};
        b32 IsShown = Walk.Number == Editor->Chosen.AnimatedTile;
        PaintRounded(&Gui->Painter, Badge, Side / 4, 0, IsShown ? Theme->Accent : Theme->Panel);
        PaintFigure(&Gui->Painter, RectCenter(Badge), (figure){Triangle, 3, .Scale = Side},
                    IsShown ? Theme->OnAccent : Theme->Text);
    }
}

void PaintAnimationCanvas(tileset_panel *Editor, const ui_element *Canvas) {
    gui *Gui = Editor->Panel.Gui;
    const tileset *Tileset = CurrentTileset(Editor->Panel.Board);
    u32 Number = (u32)Canvas->Icon;
    const tile_look *Look = Canvas->Icon & PLAYS_FRAMES ? LookOfTileNow(&Gui->Painter, Tileset, Number)
                                                        : LookOfTile(Tileset, Number);
    PaintChecks(Gui, Canvas->Rect);
    PaintLook(&Gui->Painter, Look, 0, FitArtInRect(SizeOfLook(Look, 0), Canvas->Rect), NO_TINT);
}
