#include "editor/palette/palette.h"
#include "ui/layout.h"

#define HEADING_HEIGHT 20
#define TYPE_BUTTON_HEIGHT 34 // Without the label.
#define PREFAB_BUTTON_HEIGHT 42

b32 IsItemInUse(const palette_panel *Palette, const palette_item *Item) {
    toolbox *Tools = Palette->Panel.Tools;
    if (!Item->IsPrefab)
        return IsTypeInUse(Tools, Tools->Samples.List.Items[Item->Index].Table, TextOf(Item->Name));
    return IsToolChosen(Tools, "Prefab") && TextsMatch(BufferText(&Tools->Stamp.Chosen), TextOf(Item->Words));
}

static const char *DescribePrefab(gui *Gui, const prefab *Prefab) {
    if (!Prefab->Level)
        return Prefab->IsRead ? ScratchFormat(Gui, "It cannot be stamped: %s", Prefab->Remark.Text) : "";
    cell_range Bounds = Prefab->Bounds;
    return ScratchFormat(Gui, "%d × %d cells. Click to stamp it, or drag it onto the board.%s%s",
                         Bounds.Max.X - Bounds.Min.X + 1, Bounds.Max.Y - Bounds.Min.Y + 1,
                         Prefab->Remark.Text[0] ? "\nWarning: " : "", Prefab->Remark.Text);
}

static const char *ComposeButtonTooltip(toolbox *Tools, const palette_item *Item) {
    gui *Gui = Tools->Gui;
    if (Item->IsPrefab)
        return ScratchFormat(Gui, "%s\n%s\nRight-click to edit, rename or delete it.", Item->Words,
                             DescribePrefab(Gui, &Tools->Stamp.Prefabs.List.Items[Item->Index]));
    b32 IsChunk = Tools->Samples.List.Items[Item->Index].Table == Table_Chunks;
    return ScratchFormat(Gui, "%s\n%s%sClick to %s it, or drag it onto the board.", Item->Words,
                         Item->Help ? Item->Help : "", Item->Help ? "\n" : "", IsChunk ? "paint" : "place");
}

static void OfferPrefabMenu(gui *Gui, const char *Name) {
    if (!OpensContextMenu(Gui))
        return;
    AddContextAction(Gui, "Edit", Symbol_Open, ScratchFormat(Gui, "Edit Prefab: %s", Name));
    AddContextAction(Gui, "Rename…", Symbol_Rename, ScratchFormat(Gui, "Rename Prefab: %s", Name));
    AddContextSeparator(Gui);
    AddContextAction(Gui, "Delete", Symbol_Delete, ScratchFormat(Gui, "Delete Prefab: %s", Name));
}

static void OfferTypeMenu(gui *Gui, const palette_item *Item, b32 IsChunk) {
    const char *Layer = IsChunk ? CHUNK_LAYER : Item->Name;
    if (!OpensContextMenu(Gui))
        return;
    AddContextAction(Gui, IsChunk ? "Paint" : "Place", IsChunk ? Symbol_Brush : Symbol_Place, Item->Choose);
    AddContextAction(Gui, IsChunk ? "Select All Chunks" : "Select All of These", Symbol_SelectAll,
                     ScratchFormat(Gui, "Select Layer: %s", Layer));
}

// While the search box is typed in, the highlight shows what Enter would choose.
static void DeclarePaletteButton(palette_panel *Palette, const palette_button *Button, u32 Height,
                                 u32 Lines) {
    gui *Gui = Palette->Panel.Gui;
    const palette_item *Item = Button->Item;
    u32 Index = (u32)(Item - Palette->Catalog.Items.Items);
    b32 IsInUse = IsItemInUse(Palette, Item);
    b32 IsChoosing = Gui->UI.Focus == Palette->SearchBox && IsPaletteSearched(Palette);
    b32 IsCandidate = IsChoosing && Palette->Matches.Items[Palette->Candidate] == Index;
    // Only the button under the mouse needs its text, and there may be hundreds.
    const ui_element *List = &Gui->UI.Elements.Items[*LastItem(&Gui->UI.Open)];
    u64 ID = Item->IsPrefab ? 0 : Palette->Panel.Tools->Samples.List.Items[Item->Index].Table;
    b32 IsHot = Gui->UI.Hot.Key == HashIdentity(List->Key, TextOf(Item->Name), ID);
    AddButtonWithID(&Gui->UI, Item->Name, ID, Item->Choose,
                    (ui_look){.Style = Style_Icon,
                              .Shown = Button->Label,
                              .Tooltip = IsHot ? ComposeButtonTooltip(Palette->Panel.Tools, Item) : "",
                              .DropType = Item->Drop,
                              .Height = (r32)(Height + Lines * Measure_SmallLine),
                              .MaxLines = Lines,
                              .Icon = Index,
                              .IsSelected = IsChoosing ? IsCandidate : IsInUse,
                              .WantsView = (IsInUse && Palette->FollowsChoice) ||
                                           (IsCandidate && Palette->FollowsCandidate)});
    if (Item->IsPrefab)
        OfferPrefabMenu(Gui, Item->Words);
    else
        OfferTypeMenu(Gui, Item, ID == Table_Chunks);
}

// A null among the buttons leaves its column empty. A row without any button is left out.
static void DeclareButtonRow(palette_panel *Palette, const palette_button *const *Buttons, u32 Columns) {
    ui *UI = &Palette->Panel.Gui->UI;
    u32 Height = 0, Lines = 1;
    for (u32 Column = 0; Column < Columns; Column++) {
        if (!Buttons[Column])
            continue;
        Height = Maximum(Height, Buttons[Column]->Item->IsPrefab ? PREFAB_BUTTON_HEIGHT : TYPE_BUTTON_HEIGHT);
        Lines = strchr(Buttons[Column]->Label, '\n') ? 2 : Lines;
    }
    if (!Height)
        return;
    PushRow(UI);
    for (u32 Column = 0; Column < Columns; Column++) {
        if (Buttons[Column])
            DeclarePaletteButton(Palette, Buttons[Column], Height, Lines);
        else
            AddSpace(UI, 0);
    }
    PopUIElement(UI);
}

static b32 HoldsItemInUse(const palette_panel *Palette, const button_section *Section) {
    for (u32 Index = Section->First; Index < Section->First + Section->Count; Index++)
        if (IsItemInUse(Palette, Palette->Plan.Buttons.Items[Index].Item))
            return true;
    return false;
}

// The group holds only its heading, so that the buttons of several groups can share a row. Its name has a
// prefix, or a script's "Entities" would find it in place of that panel. Returns whether it is open.
static b32 DeclareSectionHeading(palette_panel *Palette, const button_section *Section, r32 Width) {
    gui *Gui = Palette->Panel.Gui;
    ui_settings Settings = {.Name = ScratchFormat(Gui, "Group: %s", Section->Title), .Width = Width};
    b32 IsOpen = BeginGroupHeading(&Gui->UI, Settings,
                                   (ui_look){.Shown = Section->Title,
                                             .ClosedAside = ScratchFormat(Gui, "%u", Section->Count),
                                             .Height = HEADING_HEIGHT});
    if (!IsOpen && Palette->FollowsChoice && HoldsItemInUse(Palette, Section)) {
        ToggleGroup(&Gui->UI, LastItem(&Gui->UI.Elements));
        IsOpen = Gui->NeedsPass = true;
    }
    EndGroupHeading(&Gui->UI, true);
    PopUIElement(&Gui->UI);
    return IsOpen;
}

// A band is one section with any number of rows, or several sections side by side in one row. Pitch is the
// distance from one column to the next.
static void DeclareBand(palette_panel *Palette, const button_section *First, const button_section *End,
                        r32 Pitch) {
    gui *Gui = Palette->Panel.Gui;
    u32 Columns = Palette->Plan.Columns, SlotCount = (First->Count + Columns - 1) / Columns * Columns,
        Used = 0;
    const palette_button **Slots = PushArray(&Gui->Scratch, const palette_button *, SlotCount);
    if (First->Title)
        PushRow(&Gui->UI);
    for (const button_section *Section = First; Section < End; Used += Section++->Span) {
        r32 Width = Section + 1 < End ? (r32)Section->Span * Pitch - Measure_Gap : 0;
        b32 IsOpen = !Section->Title || DeclareSectionHeading(Palette, Section, Width);
        for (u32 Index = 0; IsOpen && Index < Section->Count; Index++)
            Slots[Used + Index] = &Palette->Plan.Buttons.Items[Section->First + Index];
    }
    if (First->Title)
        PopUIElement(&Gui->UI);
    for (u32 Slot = 0; Slot < SlotCount; Slot += Columns)
        DeclareButtonRow(Palette, Slots + Slot, Columns);
}

void DeclarePaletteButtons(palette_panel *Palette) {
    ui *UI = &Palette->Panel.Gui->UI;
    const button_plan *Plan = &Palette->Plan;
    b32 Scrolls = ContainerOf(UI, UI->Elements.Items[*LastItem(&UI->Open)].Key)->MaxScroll > 0;
    r32 Width = Scrolls ? Plan->Width : InnerWidthOfPanel(UI);
    for (u32 Index = 0, Next = 0; Index < Plan->Sections.Count; Index = Next) {
        const button_section *Sections = Plan->Sections.Items;
        u32 Columns = Plan->Columns, Used = 0;
        while (Next < Plan->Sections.Count && Used + Sections[Next].Span <= Columns)
            Used += Sections[Next++].Span;
        DeclareBand(Palette, Sections + Index, Sections + Next, (Width + Measure_Gap) / (r32)Columns);
    }
}
