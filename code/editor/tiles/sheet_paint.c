// The look of a sheet view.
#include "editor/board/marks.h"
#include "editor/tiles/sheet_view.h"
#include "scene/tile_art.h"

#define SHEET_CHECK_SIZE 8 // Unscaled pixels, as is the next.
#define SMALLEST_RULED_TILE 20

void PaintChecks(gui *Gui, rect Area) {
    const theme *Theme = Gui->UI.Theme;
    r32 Side = Scaled(&Gui->UI, SHEET_CHECK_SIZE);
    rect Shown = IntersectRects(Area, Gui->Painter.Clip);
    if (IsRectEmpty(Shown))
        return;
    PaintRect(&Gui->Painter, Shown, MixColors(Theme->Field, Theme->Text, 0.06F));
    v2 First = {floorf((Shown.X - Area.X) / Side), floorf((Shown.Y - Area.Y) / Side)};
    for (s32 Y = (s32)First.Y; Area.Y + (r32)Y * Side < Shown.Y + Shown.H; Y++)
        for (s32 X = (s32)First.X + (((s32)First.X + Y) & 1); Area.X + (r32)X * Side < Shown.X + Shown.W;
             X += 2)
            PaintRect(
                &Gui->Painter,
                IntersectRects((rect){Area.X + (r32)X * Side, Area.Y + (r32)Y * Side, Side, Side}, Shown),
                MixColors(Theme->Field, Theme->Text, 0.11F));
}

// Only the part in view is painted, as a renderer may be slow or inexact with a huge rectangle.
static void PaintSheetImage(gui *Gui, const sheet_view *View, const art_image *Image) {
    rect Rect = View->State.Rect;
    point Min = ScreenToSheet(View, (v2){Rect.X, Rect.Y});
    point Max = ScreenToSheet(View, (v2){Rect.X + Rect.W, Rect.Y + Rect.H});
    Min = (point){fmax(floor(Min.X), 0), fmax(floor(Min.Y), 0)};
    Max = (point){fmin(ceil(Max.X), Image->Width), fmin(ceil(Max.Y), Image->Height)};
    if (Max.X <= Min.X || Max.Y <= Min.Y)
        return;
    point From = SheetToScreen(View, Min), To = SheetToScreen(View, Max);
    PaintImagePart(&Gui->Painter, Image,
                   (pixel_rect){(s32)Min.X, (s32)Min.Y, (s32)(Max.X - Min.X), (s32)(Max.Y - Min.Y)},
                   (rect){(r32)From.X, (r32)From.Y, (r32)(To.X - From.X), (r32)(To.Y - From.Y)}, NO_TINT);
}

// A tile that has a picture of its own, or that the image lacks, is painted by itself.
static void PaintSheetTiles(gui *Gui, const sheet_view *View, const tileset *Tileset) {
    const art_image *Image = SheetImageOf(Tileset);
    b32 IsCollection = !SheetOf(Tileset)->Image.Count;
    point Min = SheetToScreen(View, (point){0, 0}), Max = SheetToScreen(View, View->Layout.Size);
    if (!IsCollection) {
        PaintChecks(Gui, (rect){(r32)Min.X, (r32)Min.Y, (r32)(Max.X - Min.X), (r32)(Max.Y - Min.Y)});
        PaintSheetImage(Gui, View, Image);
    }
    for (sheet_walk Walk = WalkSheet(View); NextSheetTile(&Walk);) {
        const tile_look *Look = LookOfTile(Tileset, Walk.Number);
        if (!IsCollection && Look->Image == Image)
            continue;
        PaintRect(&Gui->Painter, Walk.Rect, MixColors(Gui->UI.Theme->Field, Gui->UI.Theme->Text, 0.08F));
        PaintLook(&Gui->Painter, Look, 0, FitArtInRect(SizeOfLook(Look, 0), Walk.Rect), NO_TINT);
    }
}

static void RuleSheet(gui *Gui, const sheet_view *View) {
    const sheet_layout *Layout = &View->Layout;
    color Color = WithAlpha(Gui->UI.Theme->Field, 0.3F);
    if (Layout->Pitch.X > Layout->Tile.X ||
        Layout->Tile.X * ZoomOfSheet(View) < Scaled(&Gui->UI, SMALLEST_RULED_TILE))
        return;
    for (sheet_walk Walk = WalkSheet(View); NextSheetTile(&Walk);) {
        rect Rect = Walk.Rect;
        PaintRect(&Gui->Painter, (rect){Rect.X + Rect.W - 1, Rect.Y, 1, Rect.H - 1}, Color);
        PaintRect(&Gui->Painter, (rect){Rect.X, Rect.Y + Rect.H - 1, Rect.W, 1}, Color);
    }
}

// The outline goes around each block, across the gaps between its tiles.
static void PaintSheetSelection(gui *Gui, const sheet_view *View) {
    color Accent = Gui->UI.Theme->Accent;
    cell_range Places = WalkSheet(View).Places;
    if (Places.Min.Y > Places.Max.Y && FindSelectedPlaces(View, &Places)) {
        PaintOutline(Gui, InsetRect(PlacesOnScreen(View, Places), -2, -2), Accent);
        return;
    }
    key_set Shown = {0};
    for (sheet_walk Walk = WalkSheet(View); View->Selected.Count && NextSheetTile(&Walk);)
        if (HasKey(&View->Selected, Walk.Number))
            AddKey(&Shown, KeyOfCell(Walk.Place));
    for (set_walk Walk = {.Set = &Shown}; NextInSet(&Walk);) {
        cell Place = CellOfKey(Walk.Key);
        rect Rect = PlacesOnScreen(View, (cell_range){Place, Place});
        point Next = SheetToScreen(View, CornerOfPlace(View, (cell){Place.X + 1, Place.Y + 1}));
        if (HasKey(&Shown, KeyOfCell((cell){Place.X + 1, Place.Y})))
            Rect.W = (r32)Next.X - Rect.X;
        if (HasKey(&Shown, KeyOfCell((cell){Place.X, Place.Y + 1})))
            Rect.H = (r32)Next.Y - Rect.Y;
        PaintRect(&Gui->Painter, Rect, WithAlpha(Accent, 0.2F));
        OutlineCellOfArea(Gui, Rect, &Shown, Walk.Key, Accent);
    }
    FreeKeys(&Shown);
}

static void PaintSheetControls(gui *Gui, const sheet_view *View) {
    const ui *UI = &Gui->UI;
    cell Place;
    if (FindPlaceOfTile(View, View->Hovered, &Place)) {
        rect Rect = PlacesOnScreen(View, (cell_range){Place, Place});
        r32 Line = Scaled(UI, 1);
        PaintRounded(&Gui->Painter, InsetRect(Rect, -Line, -Line), 0, Line, (color){0, 0, 0, 0xA0});
        PaintRounded(&Gui->Painter, Rect, 0, Line, MARK_WHITE);
    }
    for (b32 IsUpright = false; IsUpright <= 1; IsUpright++) {
        rect Bar = SnapToPixels(BarOfSheetView(View, IsUpright));
        if (IsRectEmpty(Bar))
            continue;
        PaintRounded(&Gui->Painter, InsetRect(Bar, UI->Scale, UI->Scale), Bar.W, 0,
                     WithAlpha(UI->Theme->Field, 0.8F));
        PaintRounded(&Gui->Painter, InsetRect(Bar, Scaled(UI, 2), Scaled(UI, 2)), Bar.W, 0,
                     RectContains(Bar, UI->Mouse) ? UI->Theme->Text : UI->Theme->DimText);
    }
    if (UI->Focus == View->Key)
        PaintRounded(&Gui->Painter, View->State.Rect, 0, Scaled(UI, 2), UI->Theme->Accent);
}

b32 PaintSheetView(gui *Gui, sheet_view *View, const tileset *Tileset, const ui_element *Canvas) {
    rect Visible = IntersectRects(Canvas->Rect, Canvas->Clip);
    if (Canvas->Key != View->Key || IsRectEmpty(Visible))
        return false;
    View->State.Rect = Canvas->Rect;
    ShowInSheetView(View, Tileset);
    SettleSheetScroll(View);
    SetClip(&Gui->Painter, Visible);
    PaintRect(&Gui->Painter, Visible, Gui->UI.Theme->Field);
    if (Tileset) {
        PaintSheetTiles(Gui, View, Tileset);
        RuleSheet(Gui, View);
        PaintSheetSelection(Gui, View);
    }
    PaintSheetControls(Gui, View);
    return true;
}
