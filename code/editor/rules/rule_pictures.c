// Paints patterns and choices of tiles, large and as thumbnails.
#include "editor/rules/rules.h"
#include "scene/tile_art.h"
#include "tiles/rule_program.h"

#define SMALLEST_CROSSED_CELL 7   // In pixels. A smaller cell that is forbidden is just red.
#define SMALLEST_LETTERED_CELL 14 // In unscaled pixels.

static void PaintCrossOver(const ui *UI, rect Rect) {
    static const v2 Strokes[2][2] = {{{-1, -1}, {1, 1}}, {{1, -1}, {-1, 1}}};
    for (u32 Index = 0; Index < 2; Index++)
        PaintFigure(UI->Painter, RectCenter(Rect),
                    (figure){Strokes[Index], 2, Rect.W * 0.28F, fmaxf(Rect.W / 18, 0.6F), .IsStroke = true},
                    UI->Theme->Bad);
}

// Two letters tell values apart where their colours do not.
static void PaintLettersOfWord(const shown_rules *Shown, text Word, rect Rect, color Back) {
    const ui *UI = &Shown->Gui->UI;
    const enum_definition *Enum = Shown->Source.Member->Type.Enum;
    const enum_entry *Entry = Enum ? FindEntryByName(Enum, Word) : NULL;
    b32 IsLight = Back.R * 3 + Back.G * 6 + Back.B > 1200;
    Word = Entry                            ? TextOf(ShortEntryName(Enum, Entry))
           : TextsMatch(Word, Literal("*")) ? Literal("Any")
                                            : Word;
    Word = FitText(UI->Painter, SmallUIFont(UI), Word, Rect.W - Scaled(UI, 3));
    PaintTextIn(UI->Painter, SmallUIFont(UI), Rect, Align_Center, Word,
                IsLight ? (color){0, 0, 0, 0xD0} : (color){255, 255, 255, 0xE8});
}

// A value that is required fills its cell. One that is forbidden is a frame with a red cross.
void PaintPatternCell(const shown_rules *Shown, pattern_cell Cell, rect Rect) {
    const ui *UI = &Shown->Gui->UI;
    r32 Radius = Rect.W >= Scaled(UI, 12) ? Scaled(UI, 2) : 0;
    color Color = Cell.Word.Size ? ColorOfWord(Shown, Cell.Word) : WithAlpha(UI->Theme->Text, 0.08F);
    if (Cell.IsForbidden && Rect.W < SMALLEST_CROSSED_CELL) {
        PaintRect(UI->Painter, Rect, UI->Theme->Bad);
    } else if (Cell.IsForbidden) {
        PaintRounded(UI->Painter, Rect, Radius, 0, WithAlpha(Color, 0.15F));
        if (Radius > 0)
            PaintRounded(UI->Painter, Rect, Radius, Scaled(UI, Rect.W > Scaled(UI, 24) ? 3 : 2), Color);
        PaintCrossOver(UI, Rect);
    } else {
        PaintRounded(UI->Painter, Rect, Radius, 0, Color);
        if (Cell.Word.Size && Rect.W >= Scaled(UI, SMALLEST_LETTERED_CELL))
            PaintLettersOfWord(Shown, Cell.Word, Rect, Color);
    }
}

rect CellOfPattern(rect Square, u32 Size, cell Cell) {
    r32 Side = fminf(Square.W, Square.H), Pitch = floorf(Side / (r32)Maximum(Size, 3));
    r32 Gap = Pitch < 4 ? 0 : Pitch < 24 ? 1 : 2;
    cell Away = {Cell.X - PATTERN_MIDDLE, Cell.Y - PATTERN_MIDDLE};
    v2 Middle = {RoundToPixel(RectCenter(Square).X - (Pitch - Gap) / 2),
                 RoundToPixel(RectCenter(Square).Y - (Pitch - Gap) / 2)};
    return (rect){Middle.X + (r32)Away.X * Pitch, Middle.Y + (r32)Away.Y * Pitch, Pitch - Gap, Pitch - Gap};
}

void PaintPattern(const shown_rules *Shown, const rule_pattern *Pattern, rect Square) {
    s32 First = PATTERN_MIDDLE - (s32)Pattern->Size / 2, Last = PATTERN_MIDDLE + (s32)Pattern->Size / 2;
    for (s32 Y = First; Y <= Last; Y++)
        for (s32 X = First; X <= Last; X++)
            PaintPatternCell(Shown, Pattern->Cells[Y][X], CellOfPattern(Square, Pattern->Size, (cell){X, Y}));
}

void PaintRuleChoice(const shown_rules *Shown, rule_choice Choice, rect Rect) {
    const ui *UI = &Shown->Gui->UI;
    const tabula_tile *Tiles = ListIn(Shown->Tileset->Data, tabula_tile, Choice.Tiles);
    u32 Width = Clamp(Choice.Width, 1, MAX_STAMP_SIZE),
        Count = Minimum(Choice.Tiles.Count, Width * MAX_STAMP_SIZE);
    u32 Height = Count ? (Count - 1) / Width + 1 : 1;
    r32 Size = fminf(Rect.W / (r32)Width, Rect.H / (r32)Height);
    rect Whole = RectAround(RectCenter(Rect), (v2){Size * (r32)Width, Size * (r32)Height});
    PaintRect(UI->Painter, Rect, WithAlpha(UI->Theme->Text, 0.08F));
    for (u32 Index = 0; Index < Count; Index++) {
        u32 Column = Index % Width, Row = Index / Width;
        if (TABULA_TILE_NUMBER(Tiles[Index]))
            PaintTilesetTile(UI->Painter, Shown->Skin, Tiles[Index],
                             (rect){Whole.X + (r32)Column * Size, Whole.Y + (r32)Row * Size, Size, Size},
                             NO_TINT);
    }
}
