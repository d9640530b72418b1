#include "ui/paint/paint.h"

#include "ui/input/reordering.h"
#include "ui/layout.h"
#include "ui/panels/docking.h"

void PaintShadowedBox(ui *UI, rect Rect, r32 Radius, color Fill) {
    rect Shadow = InsetRect(Rect, -Scaled(UI, 1), -Scaled(UI, 1));
    Shadow.Y += Scaled(UI, 2);
    PaintRounded(UI->Painter, Shadow, Radius + Scaled(UI, 1), 0, UI->Theme->Shadow);
    PaintRounded(UI->Painter, Rect, Radius, 0, Fill);
}

b32 IsPartActive(const ui *UI, const ui_element *Container, ui_part Part) {
    return ActiveTarget(UI).Key == Container->Key && ActiveTarget(UI).Part == Part;
}

color PartColor(const ui *UI, const ui_element *Container, ui_part Part, color Resting) {
    return IsPartActive(UI, Container, Part) ? UI->Theme->Text : Resting;
}

void PaintScrollThumb(ui *UI, const ui_element *Container) {
    rect Thumb = InsetRect(PartOf(UI, Container, Part_Scrollbar), Scaled(UI, 2), 0);
    PaintRounded(UI->Painter, Thumb, Scaled(UI, 2), 0,
                 PartColor(UI, Container, Part_Scrollbar, WithAlpha(UI->Theme->DimText, 0.6F)));
}

static color LabelColor(const theme *Theme, const ui_element *Label) {
    if (Label->Ink.A)
        return Label->Ink;
    if (Label->Style == Style_Good || Label->Style == Style_Bad)
        return Label->Style == Style_Good ? Theme->Good : Theme->Bad;
    return Label->Style == Style_Quiet || Label->IsDisabled ? Theme->DimText : Theme->Text;
}

// A bar's label may be a list of hints. Those that do not fit are left out whole.
static text FitHints(const ui *UI, const ui_element *Label) {
    text Fitting = Label->Shown;
    for (size_t End = IsBar(ParentOf(UI, Label)) ? Fitting.Size : 0; End; End--)
        if (StartsWith(TextFrom(Fitting, End), Literal(" · ")) && WidthOfText(UI, Fitting) > Label->Rect.W)
            Fitting.Size = End;
    return Fitting;
}

static void PaintLabel(ui *UI, const ui_element *Label) {
    color Color = LabelColor(UI->Theme, Label);
    rect Rect = Label->Rect;
    r32 Line = Scaled(UI, Measure_Line);
    if (Label->Symbol) {
        rect Rest = PaintSymbolBefore(UI, (rect){Rect.X, Rect.Y, Rect.W, Line}, Label, Color);
        Rect = (rect){Rest.X, Rect.Y, Rest.W, Rect.H};
        Color = UI->Theme->Text;
    }
    if (Rect.H > Line)
        PaintWrapped(UI, Rect, Label->Shown, Color);
    else
        PaintTextIn(UI->Painter, UIFont(UI), Rect, Align_Left, FitHints(UI, Label), Color);
}

// A line down the left of an open group shows where it ends.
static void PaintGroupLine(ui *UI, const ui_element *Group) {
    r32 Heading = Group[1].Rect.H + Scaled(UI, Measure_Gap);
    rect Line = {Group->Rect.X + Scaled(UI, 1), Group->Rect.Y + Heading, Scaled(UI, 1),
                 Group->Rect.H - Heading};
    if (Line.H > 0 && IndentOf(UI, Group) > 0)
        PaintRect(UI->Painter, Line, UI->Theme->Border);
}

// Every other line is tinted, which leads the eye along it.
static void PaintLineOfList(ui *UI, const ui_element *Line) {
    color Tint = Line->IsSelected ? WithAlpha(UI->Theme->Accent, 0.2F) : WithAlpha(UI->Theme->Text, 0.04F);
    if (Line->IsSelected || Line->Line % 2 == 0)
        PaintRounded(UI->Painter, Line->Rect, Scaled(UI, Measure_Radius), 0, Tint);
}

// In a row it is upright. In a column it follows its caption, if it has one.
static void PaintSeparator(ui *UI, const ui_element *Separator) {
    const ui_element *Parent = ParentOf(UI, Separator);
    rect Rect = Separator->Rect;
    r32 Line = Scaled(UI, 1);
    if (Rect.H > Rect.W || IsBar(Parent) || (Parent->Type == UI_Row && !IsStacking(Parent))) {
        PaintRect(UI->Painter, (rect){Rect.X + floorf((Rect.W - Line) / 2), Rect.Y, Line, Rect.H},
                  UI->Theme->Border);
        return;
    }
    r32 Taken = Separator->Shown.Size ? WidthOfText(UI, Separator->Shown) + Scaled(UI, 8) : 0;
    PaintTextIn(UI->Painter, UIFont(UI), Rect, Align_Left, Separator->Shown, UI->Theme->DimText);
    PaintRect(UI->Painter, (rect){Rect.X + Taken, Rect.Y + floorf((Rect.H - Line) / 2), Rect.W - Taken, Line},
              UI->Theme->Border);
}

void PaintContents(ui *UI, const ui_element *Panel) {
    for (const ui_element *Element = Panel + 1; Element < UI->Elements.Items + Panel->End; Element++) {
        // A panel's children go from the top down, so all that follow this one are out of view too.
        if (Element->Rect.Y >= Panel->Rect.Y + Panel->Rect.H && ParentOf(UI, Element) == Panel)
            break;
        if (!RectsOverlap(&Element->Rect, &Element->Clip))
            continue;
        SetClip(UI->Painter, Element->Clip);
        if (Element->LabelWidth > 0)
            PaintTextIn(UI->Painter, UIFont(UI), LabelColumnOf(UI, Element), Align_Left, Element->Shown,
                        UI->Theme->DimText);
        if (IsControl(Element) && Element->Style != Style_Canvas)
            PaintControl(UI, Element);
        else if (Element->Style == Style_Separator)
            PaintSeparator(UI, Element);
        else if (Element->Type == UI_Label && Element->Style != Style_Graph)
            PaintLabel(UI, Element);
        else if (CanScroll(Element))
            PaintScrollThumb(UI, Element);
        else if (Element->Style == Style_Line)
            PaintLineOfList(UI, Element);
        else if (Element->Style == Style_Group)
            PaintGroupLine(UI, Element);
    }
    SetClip(UI->Painter, Panel->Clip);
}

static r32 MeasureWidestLine(const ui *UI, text Lines) {
    r32 Widest = 0;
    while (Lines.Size)
        Widest = fmaxf(Widest, WidthOfText(UI, TakeUntil(&Lines, '\n')));
    return Widest;
}

// Panel is the one that Beside lies in, or null.
static void PaintBubble(ui *UI, rect Beside, const ui_element *Panel, text Text, color Border) {
    r32 Padding = Scaled(UI, 8), Gap = Scaled(UI, Measure_Gap), Radius = Scaled(UI, Measure_Radius);
    r32 Width = Minimum(MeasureWidestLine(UI, Text), Scaled(UI, 360));
    r32 Height = (r32)CountWrappedLines(UI->Painter, UIFont(UI), Text, Width) * Scaled(UI, Measure_Line);
    rect Rect = {Beside.X, Beside.Y + Beside.H + Gap, Width + 2 * Padding, Height + 2 * Gap};
    if (Panel && Panel->Dock == Dock_Popup) { // Beside the popup, so that it hides no other option.
        r32 Right = Panel->Rect.X + Panel->Rect.W + Gap;
        Rect.X = Right + Rect.W <= UI->Size.X ? Right : Panel->Rect.X - Rect.W - Gap;
        Rect.Y = Minimum(Beside.Y, UI->Size.Y - Rect.H);
    }
    Rect.X = Maximum(Minimum(Rect.X, UI->Size.X - Rect.W - Gap), 0);
    if (Rect.Y + Rect.H > UI->Size.Y)
        Rect.Y = Maximum(Beside.Y - Rect.H - Gap, 0);
    PaintShadowedBox(UI, Rect, Radius, UI->Theme->Title);
    PaintRounded(UI->Painter, Rect, Radius, Scaled(UI, 1), Border);
    PaintWrapped(UI, InsetRect(Rect, Padding, Gap), Text, UI->Theme->Text);
}

void PaintTooltip(ui *UI, rect Beside, text Text) {
    SetClip(UI->Painter, (rect){0, 0, UI->Size.X, UI->Size.Y});
    PaintBubble(UI, Beside, NULL, Text, UI->Theme->Border);
}

// A label that is cut short is spelled out above the help.
static text ComposeTooltip(ui *UI, const ui_element *Element) {
    if (!IsMouseOnCutLabel(UI, Element) && UI->Hot.Part != Part_Tab)
        return TextOf(Element->Tooltip);
    SetBuffer(&UI->Scratch, Element->Shown);
    if (Element->Tooltip)
        AppendFormat(&UI->Scratch, "\n%s", Element->Tooltip);
    return BufferText(&UI->Scratch);
}

void PaintUIOverlays(ui *UI) {
    SetClip(UI->Painter, (rect){0, 0, UI->Size.X, UI->Size.Y});
    PaintDraggedItem(UI);
    const ui_element *Focused = FindElement(UI, UI->Focus), *Tipped = TippedElement(UI);
    if (Focused && UI->Refusal.Size)
        PaintBubble(UI, Focused->Rect, PanelOf(UI, Focused), BufferText(&UI->Refusal), UI->Theme->Bad);
    else if (Tipped && !UI->Press.Target.Key && !UI->IsTyping && UI->Now >= UI->HotSince + TOOLTIP_DELAY)
        PaintBubble(UI, PartOf(UI, Tipped, IsMoveablePanel(Tipped) ? UI->Hot.Part : Part_Body),
                    PanelOf(UI, Tipped), ComposeTooltip(UI, Tipped), UI->Theme->Border);
}
