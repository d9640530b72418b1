#include "base/unicode.h"
#include "ui/layout.h"
#include "ui/paint/paint.h"
#include "ui/panels/docking.h"

// A box with round corners at the top alone.
static void PaintCap(ui *UI, rect Rect, r32 Radius, color Fill) {
    PaintRounded(UI->Painter, Rect, Radius, 0, Fill);
    PaintRect(UI->Painter, (rect){Rect.X, Rect.Y + Rect.H - Radius, Rect.W, Radius}, Fill);
}

// A tab that is too narrow for its title shows its icon, or else its first letter.
static void PaintTab(ui *UI, const ui_tab *Tab, const ui_slot *Slot) {
    const theme *Theme = UI->Theme;
    const ui_element *Panel = &UI->Elements.Items[Tab->Panel];
    b32 IsFront = Tab->Panel == Slot->Front;
    font Font = {UIFont(UI).Size, IsFront};
    r32 Spare = Tab->Rect.W - MeasureText(UI->Painter, Font, Panel->Shown);
    rect Label = InsetRect(Tab->Rect, Clamp(floorf(Spare / 2), Scaled(UI, 4), Scaled(UI, 10)), 0);
    color Ink = IsFront ? Theme->Text : PartColor(UI, Panel, Part_Tab, Theme->DimText);
    text Title = Panel->Shown, Rest = Title;
    if (!IsFront && Spare < Scaled(UI, 8) && Rest.Size) {
        TakeCharacter(&Rest);
        Title.Size -= Rest.Size;
    }
    if (Title.Size < Panel->Shown.Size && Panel->Symbol)
        PaintSymbol(UI, RectCenter(Tab->Rect), (ui_symbol)Panel->Symbol, Ink);
    else
        PaintTextIn(UI->Painter, Font, Label, Align_Center, Title, Ink);
    rect Mark = {Label.X, Label.Y + Label.H - Scaled(UI, 2), Label.W, Scaled(UI, 2)};
    if (IsFront && !Slot->IsCollapsed)
        PaintRect(UI->Painter, Mark, Theme->Accent);
}

static void PaintTitle(ui *UI, const ui_element *Panel) {
    const ui_slot *Slot = SlotOf(UI, Panel);
    rect Title = {Panel->Rect.X, Panel->Rect.Y, Panel->Rect.W, TitleHeight(UI, Panel)};
    color Fill =
        MixColors(UI->Theme->Title, UI->Theme->Text, IsPartActive(UI, Panel, Part_Title) ? 0.05F : 0);
    r32 Radius = Scaled(UI, Measure_PanelRadius);
    if (Slot && Slot->IsCollapsed)
        PaintRounded(UI->Painter, Title, Radius, 0, Fill);
    else
        PaintCap(UI, Title, Radius, Fill);
    rect Label = InsetRect(Title, Scaled(UI, Measure_Padding), 0);
    Label.W -= Slot ? 2 * Title.H - Scaled(UI, 8) : 0;
    if (!Slot || Slot->TabCount == 1)
        PaintTextIn(UI->Painter, (font){UIFont(UI).Size, true}, Label, Align_Left, Panel->Shown,
                    UI->Theme->Text);
    if (!Slot)
        return;
    ForEach(const ui_tab, Tab, &UI->Docks.Tabs)
        if (&UI->Docks.Slots.Items[Tab->Slot] == Slot && Slot->TabCount > 1)
            PaintTab(UI, Tab, Slot);
    PaintSymbol(UI, RectCenter(PartOf(UI, Panel, Part_Close)), Symbol_Cross,
                PartColor(UI, Panel, Part_Close, UI->Theme->DimText));
    PaintSymbol(UI, RectCenter(PartOf(UI, Panel, Part_Collapse)), Slot->IsCollapsed ? Symbol_Up : Symbol_Down,
                PartColor(UI, Panel, Part_Collapse, UI->Theme->DimText));
}

static void PaintGrip(ui *UI, const ui_element *Panel) {
    static const v2 Corner[] = {{-3, 2}, {2, -3}};
    rect Grip = PartOf(UI, Panel, Part_Grip);
    if (!IsRectEmpty(Grip))
        PaintFigure(UI->Painter, RectCenter(Grip), (figure){Corner, 2, UI->Scale, 0.7F * UI->Scale, 0, true},
                    PartColor(UI, Panel, Part_Grip, WithAlpha(UI->Theme->DimText, 0.6F)));
}

// The ground of all docks, the splitter under the mouse, and the place that a dragged panel has left.
static void PaintDocks(ui *UI) {
    r32 Gap = Scaled(UI, Measure_Gap);
    ForEach(const ui_slot, Slot, &UI->Docks.Slots) {
        if (IsDocked(Slot->Side))
            PaintRect(UI->Painter, InsetRect(Slot->Rect, -Gap, -Gap), UI->Theme->Board);
        if (IsDocked(Slot->Side) && !Slot->TabCount)
            PaintRounded(UI->Painter, Slot->Rect, Scaled(UI, Measure_PanelRadius), Scaled(UI, 1),
                         UI->Theme->Border);
    }
    ui_target Target = ActiveTarget(UI);
    const ui_slot *Held = SlotOf(UI, FindElement(UI, Target.Key));
    ForEach(const ui_slot, Slot, &UI->Docks.Slots) {
        b32 IsLit = Target.Part == Part_DockEdge ? Held && Held->Side == Slot->Side
                                                 : Target.Part == Part_Splitter && Held == Slot;
        rect Bar = IsLit ? PartOf(UI, FrontOf(UI, Slot), Target.Part) : (rect){0};
        r32 Inset = Minimum(Bar.W, Bar.H) / 2 - Scaled(UI, 1);
        if (!IsRectEmpty(Bar))
            PaintRect(UI->Painter, SnapToPixels(InsetRect(Bar, Inset, Inset)), UI->Theme->Accent);
    }
}

void PaintUIPanel(ui *UI, const ui_element *Panel) {
    const ui_slot *Slot = SlotOf(UI, Panel);
    b32 IsInDock = Slot && IsDocked(Slot->Side);
    r32 Radius = Scaled(UI, Measure_PanelRadius);
    SetClip(UI->Painter, Panel->Clip);
    if (Panel == PanelAt(UI, 0))
        PaintDocks(UI);
    if (Panel->Dock == Dock_Dialog)
        PaintRect(UI->Painter, Panel->Clip, (color){0, 0, 0, 0x90});
    if (IsBar(Panel))
        PaintRect(UI->Painter, Panel->Rect, UI->Theme->Panel);
    else if (IsInDock)
        PaintRounded(UI->Painter, Panel->Rect, Radius, 0, UI->Theme->Panel);
    else
        PaintShadowedBox(UI, Panel->Rect, Radius, UI->Theme->Panel);
    if (TitleHeight(UI, Panel) > 0)
        PaintTitle(UI, Panel);
    PaintContents(UI, Panel);
    PaintScrollThumb(UI, Panel);
    if (!IsInDock || IsPartActive(UI, Panel, Part_Grip))
        PaintGrip(UI, Panel);
    if (!IsBar(Panel))
        PaintRounded(UI->Painter, Panel->Rect, Radius, Scaled(UI, 1), UI->Theme->Border);
}

// A guide is a small picture of a slot or of the window, with the part that the panel would take filled in.
static void PaintGuide(ui *UI, rect Guide, b32 SplitsHeight, drop_kind Kind, b32 IsChosen) {
    if (IsRectEmpty(Guide))
        return;
    r32 Radius = Scaled(UI, Measure_Radius), Margin = floorf(Guide.W / 5);
    color Ink = IsChosen ? UI->Theme->OnAccent : UI->Theme->AccentText;
    rect Picture = InsetRect(Guide, Margin, Margin), Taken = Picture;
    r32 *Start = SplitsHeight ? &Taken.Y : &Taken.X, *Length = SplitsHeight ? &Taken.H : &Taken.W;
    if (Kind == Drop_AsTab) {
        Taken = (rect){Taken.X, Taken.Y, floorf(Taken.W / 2), floorf(Taken.H / 4)};
        Picture = (rect){Picture.X, Picture.Y + Taken.H - 1, Picture.W, Picture.H - Taken.H + 1};
    } else {
        *Start += Kind == Drop_After ? ceilf(*Length / 2) : 0;
        *Length = floorf(*Length / 2);
    }
    PaintShadowedBox(UI, Guide, Radius, IsChosen ? UI->Theme->Accent : UI->Theme->Button);
    PaintRounded(UI->Painter, Picture, Scaled(UI, 1), Scaled(UI, 1), Ink);
    PaintRect(UI->Painter, Taken, Ink);
}

b32 IsShownAsName(ui *UI, const ui_element *Panel) {
    const ui_slot *Slot = SlotOf(UI, Panel);
    if (!Slot || !Slot->IsDragged)
        return false;
    panel_drop Drop = FindPanelDrop(UI);
    return Drop.Kind != Drop_Floats || Drop.Slot;
}

void PaintPanelDrop(ui *UI) {
    if (!IsDraggingPanel(UI) || (UI->Modifiers & Modifier_Ctrl))
        return;
    panel_drop Drop = FindPanelDrop(UI);
    r32 Radius = Scaled(UI, Measure_PanelRadius);
    SetClip(UI->Painter, UI->WorkArea);
    PaintRounded(UI->Painter, UI->WorkArea, 0, Scaled(UI, Measure_Gap), WithAlpha(UI->Theme->Accent, 0.45F));
    if (Drop.Kind != Drop_Floats) {
        PaintRounded(UI->Painter, Drop.Preview, Radius, 0, WithAlpha(UI->Theme->Accent, 0.25F));
        PaintRounded(UI->Painter, Drop.Preview, Radius, Scaled(UI, 2), UI->Theme->Accent);
    }
    for (drop_kind Kind = Drop_Before; Drop.Slot && Drop.Slot->TabCount && Kind <= Drop_After; Kind++)
        PaintGuide(UI, GuideOf(UI, Drop.Slot, Kind), IsUpright(Drop.Slot->Side), Kind, Kind == Drop.Kind);
    const ui_element *Dragged = FindElement(UI, UI->Press.Target.Key);
    if (IsShownAsName(UI, Dragged))
        PaintTooltip(UI, (rect){UI->Mouse.X + Scaled(UI, 24), UI->Mouse.Y, 0, 0}, Dragged->Shown);
    for (dock_side Side = DockSide_Left; Side < DockSide_Count; Side++)
        PaintGuide(UI, GuideOfEdge(UI, Side), !IsUpright(Side),
                   Side == DockSide_Left || Side == DockSide_Top ? Drop_Before : Drop_After,
                   Drop.Kind == Drop_OnEdge && Drop.Side == Side);
}
