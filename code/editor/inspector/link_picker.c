#include "editor/inspector/link_picker.h"

#include "editor/board/level_links.h"
#include "ui/input/canvases.h"

// In unscaled pixels.
#define LINK_PICKER_WIDTH 760
#define LINK_LIST_WIDTH 232
#define BOTH_WAYS_WIDTH 160
#define LARGEST_PICKER_CELL 48
#define SMALLEST_TARGET 16

#define LINK_PICKER_LINES 11
#define MOST_PICKABLE 20000 // Of a level's entities. The search reaches the others.

// The dialog during one pass.
typedef struct {
    link_picker *Picker;
    board *Board;
    gui *Gui;
    const inspection *Inspection;
    const field_path *Field;
    const world *World;
    tabula_level_link Present;
    u32 LineCount;
} picker_pass;

void FreeLinkPicker(link_picker *Picker) {
    FreeLevel(Picker->Loaded);
    FreeItems(&Picker->Matches);
    *Picker = (link_picker){.Choice.LinksBack = Picker->Choice.LinksBack};
}

static void ShowLevelInPicker(link_picker *Picker, gui *Gui, tabula_level_ref ID) {
    FreeLinkPicker(Picker);
    Picker->Choice.Level = ID;
    Picker->Choice.Zoom = 1;
    Gui->Dialog.Field.Size = Gui->Dialog.Choice = 0;
    Gui->Dialog.WantsFocus = true;
    Gui->UI.IsTyping = false;
    Gui->UI.Focus = 0;
}

// Null while the levels are listed, and for one that does not load.
static const level *ChosenLevel(const link_picker *Picker, board *Board) {
    const world_entry *Entry = FindWorldLevel(WatchedWorld(&Board->Links), Picker->Choice.Level);
    const document *Document = Entry ? FindDocument(Board->Documents, TextOf(Entry->Path)) : NULL;
    return Document ? Document->Level : Picker->Loaded;
}

static void RefreshPickable(picker_pass *Pass) {
    link_picker *Picker = Pass->Picker;
    text Words = TrimSpace(BufferText(&Pass->Gui->Dialog.Field));
    diagnostics Ignored = {0};
    if (!Picker->ListedFor && !ChosenLevel(Picker, Pass->Board))
        Picker->Loaded = LoadWorldLevel(Pass->World, Picker->Choice.Level, &Ignored).Level;
    FreeDiagnostics(&Ignored);
    const level *Level = ChosenLevel(Picker, Pass->Board);
    u64 Search = HashText(Level ? Level->Revision : 0, Words) | 1;
    if (Picker->ListedFor == Search)
        return;
    Picker->ListedFor = Search;
    Picker->Matches.Count = 0;
    if (!Level)
        return;
    row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows);
    while (Picker->Matches.Count < MOST_PICKABLE && NextRow(&Walk))
        if (IsAmongTypes(LayoutOf(Level, Table_Entities), Pass->Field->Member->Definition->RefersTo,
                         Walk.Row) &&
            RowMatchesSearch(Pass->Gui, Level, Table_Entities, Walk.Key, Words))
            PushItem(&Picker->Matches, (u32)Walk.Key);
    EndWalk(&Walk);
}

static b32 WouldLinkBack(const picker_pass *Pass, u32 Entity) {
    const level *Level = ChosenLevel(Pass->Picker, Pass->Board);
    return Level && FindMemberBack(Pass->Inspection, Pass->Field, Level, Entity);
}

// A pick for a whole list is added to it.
static const char *NamePickCommand(const picker_pass *Pass, tabula_level_link Link) {
    value_type Type = TypeOfField(Pass->Field);
    const char *Verb = Pass->Picker->Choice.LinksBack && WouldLinkBack(Pass, Link.Entity) ? "Link Both Ways"
                       : IsListLike(&Type)                                                ? "Add Item"
                                                                                          : "Set Member";
    return ScratchFormat(Pass->Gui, "Answer: %s: %s = %u%s", Verb,
                         AddressField(Pass->Inspection, Pass->Field), Link.Level,
                         Type.Kind == Kind_LevelLink ? ScratchFormat(Pass->Gui, " %u", Link.Entity) : "");
}

static const char *NameLevelCommand(const picker_pass *Pass, tabula_level_ref ID) {
    return Pass->Field->Member->Type.Kind == Kind_LevelLink
               ? ScratchFormat(Pass->Gui, "Pick In Level: %u", ID)
               : NamePickCommand(Pass, (tabula_level_link){ID, 0});
}

// The line that the mouse comes to is highlighted, so that the picture follows it. Returns whether this one
// is.
static b32 AddPickerLine(picker_pass *Pass, const char *Name, const char *Command, ui_look Look,
                         b32 IsWanted) {
    gui *Gui = Pass->Gui;
    u32 Line = Pass->LineCount++;
    Look.Style = Style_Item;
    Look.WantsView = IsWanted;
    Gui->Dialog.Choice = IsWanted ? Line : Gui->Dialog.Choice;
    Look.IsSelected = Line == Gui->Dialog.Choice;
    AddButtonWithID(&Gui->UI, Name, Line + 1, Command, Look);
    return Look.IsSelected || LastItem(&Gui->UI.Elements)->Key == Gui->UI.Hot.Key;
}

static void DeclareLevelLines(picker_pass *Pass, b32 IsNew) {
    gui *Gui = Pass->Gui;
    text Words = TrimSpace(BufferText(&Gui->Dialog.Field));
    tabula_level_ref Own = IDInWatchedWorld(&Pass->Board->Links, OpenDocument(Pass->Board));
    const world_entry *Wanted = FindWorldLevel(Pass->World, Pass->Present.Level ? Pass->Present.Level : Own);
    u32 First = Wanted && !Words.Size && Wanted->Index >= MAX_LISTED ? Wanted->Index - MAX_LISTED / 2 : 0,
        Count = 0;
    b32 IsHovered = false;
    for (u32 Index = First; Index < Pass->World->Levels.Count && Count < MAX_LISTED; Index++) {
        const world_entry *Entry = &Pass->World->Levels.Items[Index];
        if (Words.Size &&
            !ContainsWords(TextOf(ScratchFormat(Gui, "%s %s", Entry->Title, Entry->File)), Words))
            continue;
        Count++;
        ui_look Look = {.Shown = Entry->Title, .Aside = Entry->ID == Own ? "open" : NULL};
        if (AddPickerLine(Pass, Entry->Name, NameLevelCommand(Pass, Entry->ID), Look,
                          IsNew && Entry == Wanted) &&
            !IsHovered) {
            Pass->Picker->Shown = Entry->ID;
            IsHovered = LastItem(&Gui->UI.Elements)->Key == Gui->UI.Hot.Key;
        }
    }
    if (!Count)
        AddLabel(&Gui->UI, Words.Size ? "No level matches." : "No level has been saved yet.", Style_Quiet);
    else if (First || Count == MAX_LISTED)
        AddLabel(&Gui->UI, "There are more. Search to narrow them.", Style_Quiet);
}

static void DeclareEntityLines(picker_pass *Pass, b32 IsNew) {
    gui *Gui = Pass->Gui;
    link_picker *Picker = Pass->Picker;
    tabula_level_ref ID = Picker->Shown = Picker->Choice.Level;
    const level *Level = ChosenLevel(Picker, Pass->Board);
    b32 IsHovered = false;
    for (u32 Index = 0; Level && Index < Minimum(Picker->Matches.Count, MAX_LISTED); Index++) {
        u32 Entity = Picker->Matches.Items[Index];
        b32 IsPresent = Pass->Present.Level == ID && Pass->Present.Entity == Entity;
        if (AddPickerLine(Pass, DescribeRow(Gui, Level, Table_Entities, Entity),
                          NamePickCommand(Pass, (tabula_level_link){ID, Entity}), (ui_look){0},
                          IsNew && IsPresent) &&
            !IsHovered) {
            Picker->Highlighted = Entity;
            IsHovered = LastItem(&Gui->UI.Elements)->Key == Gui->UI.Hot.Key;
        }
    }
    const char *Types = Pass->Field->Member->Definition->RefersTo;
    if (!Level)
        AddLabel(&Gui->UI, "The level has errors.", Style_Bad);
    else if (Picker->Matches.Count > MAX_LISTED)
        AddLabel(&Gui->UI, "There are more. Search to narrow them.", Style_Quiet);
    else if (!Picker->Matches.Count)
        AddLabel(&Gui->UI,
                 Types && !Gui->Dialog.Field.Size ? ScratchFormat(Gui, "It has none of these: %s", Types)
                                                  : "No entity matches.",
                 Style_Quiet);
    AddPickerLine(Pass, "Whole Level", NamePickCommand(Pass, (tabula_level_link){ID, 0}),
                  (ui_look){.Shown = "The level as a whole"}, false);
}

// False if the picture has no entities to click.
static b32 FindPickerView(const link_picker *Picker, panel *Panel, rect Area, board_view *View,
                          thumbnail **Picture) {
    const world_entry *Entry = FindWorldLevel(WatchedWorld(&Panel->Board->Links), Picker->Choice.Level);
    *Picture = Entry ? RequestThumbnail(&Panel->Files->Thumbnails, Entry->Path) : NULL;
    if (!*Picture || (*Picture)->State != Thumbnail_Ready || !ChosenLevel(Picker, Panel->Board))
        return false;
    const ui *UI = &Panel->Gui->UI;
    r32 Fit = Minimum(CellSizeToFit((*Picture)->Bounds, InsetRect(Area, Scaled(UI, 8), Scaled(UI, 8))),
                      Scaled(UI, LARGEST_PICKER_CELL));
    point Center = RangeCenter((*Picture)->Bounds);
    *View = ViewAround((point){Center.X + Picker->Choice.Pan.X, Center.Y + Picker->Choice.Pan.Y},
                       RectCenter(Area),
                       SnapCellSize(Minimum(Fit * Picker->Choice.Zoom, Scaled(UI, 2 * LARGEST_PICKER_CELL))));
    return true;
}

static rect TargetOnScreen(const ui *UI, const level *Level, board_view View, u32 ID) {
    const u8 *Row = FindRow(Level, Table_Entities, ID);
    if (!Row)
        return (rect){0};
    v2 Size = SizeInEffect(LayoutOf(Level, Table_Entities), Row);
    r32 Least = Maximum(Scaled(UI, SMALLEST_TARGET), SMALLEST_PICK_SIZE * View.CellSize);
    return RectAround(BoardToScreen(View, PointOf(PosOf(Level, Row))),
                      (v2){Maximum(Size.X * View.CellSize, Least), Maximum(Size.Y * View.CellSize, Least)});
}

// Of several, it is the one whose centre is nearest.
static u32 FindTargetAtMouse(const link_picker *Picker, const ui *UI, const level *Level, board_view View) {
    u32 Found = 0;
    r32 Nearest = INFINITY;
    ForEach(const u32, ID, &Picker->Matches) {
        rect Rect = TargetOnScreen(UI, Level, View, *ID);
        r32 Distance = LengthV2(SubtractV2(RectCenter(Rect), UI->Mouse));
        if (RectContains(Rect, UI->Mouse) && Distance < Nearest) {
            Nearest = Distance;
            Found = *ID;
        }
    }
    return Found;
}

static void ZoomPicker(link_picker *Picker, panel *Panel, canvas_input Input, board_view View) {
    v2 Mouse = Panel->Gui->UI.Mouse;
    thumbnail *Picture;
    link_choice Before = Picker->Choice;
    board_view Zoomed = View;
    Picker->Choice.Zoom = Maximum(Before.Zoom * powf(1.4F, Input.Amount.Y), 1);
    FindPickerView(Picker, Panel, Input.Rect, &Zoomed, &Picture);
    point Old = ScreenToBoard(View, Mouse), New = ScreenToBoard(Zoomed, Mouse);
    Picker->Choice.Pan = AddV2(Before.Pan, (v2){(r32)(Old.X - New.X), (r32)(Old.Y - New.Y)});
    if (Picker->Choice.Zoom == 1)
        Picker->Choice.Pan = (v2){0, 0};
    else if (Zoomed.CellSize == View.CellSize && Input.Amount.Y >= 1)
        Picker->Choice = Before;
}

static void DeclarePickerPicture(picker_pass *Pass, panel *Panel) {
    link_picker *Picker = Pass->Picker;
    ui *UI = &Pass->Gui->UI;
    const char *Command = Picker->Shown && !Picker->Choice.Level
                              ? NameLevelCommand(Pass, Picker->Shown)
                              : ScratchFormat(Pass->Gui, "Pick In Level: %u", Picker->Choice.Level);
    canvas_input Input =
        AddMouseCanvas(UI, (ui_settings){.Name = "Picture", .Type = Command},
                       (ui_look){.Height = LINK_PICKER_LINES * (Measure_Control + Measure_Gap)});
    board_view View;
    thumbnail *Picture;
    if (Input.Kind == Canvas_Click && Picker->Shown && !Picker->Choice.Level)
        QueueCommand(UI, Command);
    if (!Input.Kind || !FindPickerView(Picker, Panel, Input.Rect, &View, &Picture))
        return;
    u32 Entity = FindTargetAtMouse(Picker, UI, ChosenLevel(Picker, Pass->Board), View);
    if (Input.Kind == Canvas_Click && Entity)
        QueueCommand(UI, NamePickCommand(Pass, (tabula_level_link){Picker->Choice.Level, Entity}));
    else if (Input.Kind == Canvas_Press)
        Picker->DraggedFrom = Picker->Choice.Pan;
    else if (Input.Kind == Canvas_Drag)
        Picker->Choice.Pan =
            AddV2(Picker->DraggedFrom, ScaleV2(SubtractV2(UI->Press.Mouse, UI->Mouse), 1 / View.CellSize));
    else if (Input.Kind == Canvas_Pan)
        Picker->Choice.Pan = SubtractV2(Picker->Choice.Pan, ScaleV2(Input.Amount, 1 / View.CellSize));
    else if (Input.Kind == Canvas_Wheel)
        ZoomPicker(Picker, Panel, Input, View);
}

static void DeclarePickerFooter(picker_pass *Pass) {
    ui *UI = &Pass->Gui->UI;
    link_picker *Picker = Pass->Picker;
    b32 CanLinkBack = false;
    for (u32 Index = 0; Index < Minimum(Picker->Matches.Count, MAX_LISTED); Index++)
        CanLinkBack = CanLinkBack || WouldLinkBack(Pass, Picker->Matches.Items[Index]);
    PushRow(UI);
    if (Picker->Choice.Level)
        AddButton(UI, "All Levels", "Pick In Level: 0", (ui_look){.Shown = "‹ All Levels", .FitsText = true});
    ui_settings Box = {.Name = "Both Ways",
                       .Width = BOTH_WAYS_WIDTH,
                       .Help = "The entity that you pick also leads back to this one"};
    const ui_change *Change =
        CanLinkBack ? AddValueElement(UI, UI_CheckBox, Box, (ui_look){.Shown = "Link both ways"},
                                      Picker->Choice.LinksBack ? Literal("1") : Literal("0"))
                    : NULL;
    if (Change)
        Picker->Choice.LinksBack = TextsMatch(BufferText(&Change->Text), Literal("1"));
    AddSpace(UI, 0);
    if (TypeOfField(Pass->Field).Shape == Shape_One)
        AddButton(UI, "Clear", NamePickCommand(Pass, (tabula_level_link){0, 0}), (ui_look){.FitsText = true});
    AddButton(UI, "Cancel", "Answer: ", (ui_look){.FitsText = true});
    PopUIElement(UI);
}

static tabula_level_link FindPresentLink(const inspection *Inspection, const field_path *Field) {
    const u8 *Value = FindField(InspectedLevel(Inspection), FirstRowShowing(Inspection, Field), Field);
    value_type Type = TypeOfField(Field);
    return Value && Type.Shape == Shape_One ? LoadLevelLink(&Type, Value) : (tabula_level_link){0, 0};
}

static const char *CaptionOfPicker(const picker_pass *Pass) {
    const world_entry *Entry = FindWorldLevel(Pass->World, Pass->Picker->Choice.Level);
    const char *Field = CaptionOfField(&Pass->Gui->Scratch, Pass->Field);
    return Entry ? ScratchFormat(Pass->Gui, "%s: pick an entity in %s", Field, Entry->Title)
                 : ScratchFormat(Pass->Gui, "%s: pick a level", Field);
}

static void DeclarePickerLines(picker_pass *Pass, b32 IsNew) {
    gui *Gui = Pass->Gui;
    u32 Before = Gui->Dialog.Choice;
    PushStyledElement(&Gui->UI, UI_Row,
                      (ui_settings){.ID = Pass->Picker->Choice.Level + 1ULL, .Width = LINK_LIST_WIDTH},
                      (ui_look){.Style = Style_List, .MaxLines = LINK_PICKER_LINES});
    Pass->Picker->Shown = Pass->Picker->Highlighted = 0;
    if (Pass->Picker->Choice.Level) {
        RefreshPickable(Pass);
        DeclareEntityLines(Pass, IsNew);
    } else {
        DeclareLevelLines(Pass, IsNew);
    }
    PopUIElement(&Gui->UI);
    Gui->Dialog.Choice = Minimum(Gui->Dialog.Choice, Maximum(Pass->LineCount, 1) - 1);
    Gui->NeedsPass |= Gui->Dialog.Choice != Before;
}

void DeclareLinkPicker(link_picker *Picker, panel *Panel) {
    gui *Gui = Panel->Gui;
    dialog *Dialog = &Gui->Dialog;
    if (Dialog->Kind != Dialog_Links) {
        FreeLinkPicker(Picker);
        return;
    }
    text Spelling = BufferText(&Dialog->Message);
    picker_pass Pass = {Picker, Panel->Board, Gui, InspectAddressed(Panel->Tools->Inspection, &Spelling),
                        .World = WatchedWorld(&Panel->Board->Links)};
    Pass.Field = FindLinkField(Pass.Inspection, Spelling);
    if (!Pass.Field) {
        CloseDialog(Gui);
        return;
    }
    if (Picker->Choice.Level && !FindWorldLevel(Pass.World, Picker->Choice.Level))
        ShowLevelInPicker(Picker, Gui, 0);
    Pass.Present = FindPresentLink(Pass.Inspection, Pass.Field);
    b32 IsNew = Dialog->WantsFocus;
    PushCaptionedDialog(Gui, Dialog_Links, LINK_PICKER_WIDTH, CaptionOfPicker(&Pass));
    if (AddLiveTextBox(Gui, "Search", &Dialog->Field, &Dialog->WantsFocus))
        Dialog->Choice = 0;
    PushRow(&Gui->UI);
    DeclarePickerLines(&Pass, IsNew);
    DeclarePickerPicture(&Pass, Panel);
    PopUIElement(&Gui->UI);
    DeclarePickerFooter(&Pass);
    PopDialog(Gui);
}

void PaintLinkPicker(const link_picker *Picker, panel *Panel, const ui_element *Canvas) {
    gui *Gui = Panel->Gui;
    ui *UI = &Gui->UI;
    const world_entry *Entry = FindWorldLevel(WatchedWorld(&Panel->Board->Links), Picker->Shown);
    board_view View;
    thumbnail *Picture;
    SetClip(UI->Painter, IntersectRects(Canvas->Rect, Canvas->Clip));
    PaintRounded(UI->Painter, Canvas->Rect, Scaled(UI, Measure_Radius), 0, UI->Theme->Board);
    if (!FindPickerView(Picker, Panel, Canvas->Rect, &View, &Picture)) {
        if (Entry)
            PaintThumbnailIn(&Panel->Files->Thumbnails, Entry->Path,
                             InsetRect(Canvas->Rect, Scaled(UI, 8), Scaled(UI, 8)),
                             Scaled(UI, LARGEST_PICKER_CELL));
        return;
    }
    PaintThumbnailAt(&Panel->Files->Thumbnails, Picture, View);
    const level *Level = ChosenLevel(Picker, Panel->Board);
    u32 Hovered = UI->Hot.Key == Canvas->Key ? FindTargetAtMouse(Picker, UI, Level, View) : 0;
    ForEach(const u32, ID, &Picker->Matches) {
        rect Rect = TargetOnScreen(UI, Level, View, *ID);
        if (*ID == (Hovered ? Hovered : Picker->Highlighted))
            PaintRounded(UI->Painter, InsetRect(Rect, -Scaled(UI, 2), -Scaled(UI, 2)), Scaled(UI, 5),
                         Scaled(UI, 3), UI->Theme->Accent);
        else if (RectsOverlap(&Rect, &Canvas->Rect))
            PaintOutline(Gui, Rect, REFERENCE_COLOR);
    }
    if (Hovered)
        PaintBadge(Gui, (v2){RectCenter(Canvas->Rect).X, Canvas->Rect.Y + Canvas->Rect.H - Scaled(UI, 14)},
                   DescribeRow(Gui, Level, Table_Entities, Hovered), UI->Theme->Accent, UI->Theme->OnAccent);
}

// A link that is set opens at its level.
static void OpenLinkPicker(link_picker *Picker, panel *Panel, text Argument) {
    text Spelling = Argument;
    const inspection *Inspection = InspectAddressed(Panel->Tools->Inspection, &Spelling);
    const field_path *Field = FindLinkField(Inspection, Spelling);
    if (!Field)
        return;
    OpenDialog(Panel->Gui, Dialog_Links, LINK_PICKER_TITLE, Literal(""));
    SetBuffer(&Panel->Gui->Dialog.Message, Argument);
    ShowLevelInPicker(Picker, Panel->Gui,
                      Field->Member->Type.Kind == Kind_LevelLink ? FindPresentLink(Inspection, Field).Level
                                                                 : 0);
}

void DeclareLinkPickerCommands(commands *Commands, link_picker *Picker, panel *Panel) {
    b32 HasNone = !GameHasLinks(Panel->Board->Schema);
    integer ID = {0};
    if (IsCommandWithArgument(Commands, "Pick Link", .InPlay = InPlay_Continues))
        OpenLinkPicker(Picker, Panel, Commands->Argument);
    if (IsCommandWithArgument(Commands, "Pick In Level", .InPlay = InPlay_Continues) &&
        Panel->Gui->Dialog.Kind == Dialog_Links && ParseInteger(Commands->Argument, &ID, NULL) == Number_Ok)
        ShowLevelInPicker(Picker, Panel->Gui, (u32)ID.Magnitude);
    if (IsCommandWithArgument(Commands, "Link Both Ways", .InPlay = InPlay_Never, .IsUnavailable = HasNone))
        LinkBothWays(Panel->Tools->Inspection, Commands->Argument);
}
