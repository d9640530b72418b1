#include "editor/inspector/inspector.h"
#include "meta/leaves.h"
#include "meta/sizes.h"
#include "ui/input/reordering.h"

#define ITEMS_PER_PAGE 100       // Further items are in closed groups of this many, and groups of those.
#define FIRST_PAGE_OF_LIST 1000  // For a list whose items take one line each.
#define MAX_OPEN_ITEMS 16        // A longer fixed array starts closed, as does a later struct item of a list.
#define MAX_OPEN_FIXED_STRUCTS 4 // In a longer fixed array, all struct items start closed.
#define MAX_SIZES_CHECKED 256    // Of the selected rows.
#define MAX_PREVIEW_SIZE 40
#define INDEX_WIDTH 28
#define FIXED_SIZE_HELP "The game gives this type a fixed size."
#define NARROWEST_FOR_WIDE_VALUES 240 // In a narrower panel, a point or a colour goes below its label.

// Pos and Type have no default worth going back to.
static void DeclareReset(inspector *Inspector, const field_path *Field, const u8 *Value) {
    const inspection *Inspection = Inspector->Inspection;
    const member *Member = Field->Member;
    b32 CanReset;
    if (Field->Outer)
        CanReset = DifferencesOf(Inspection, Field) ||
                   !ValuesMatch(&Inspector->Level->Pool, &Member->Type, Value,
                                Field->Outer->Member->Type.Struct->Defaults + Member->Offset);
    else
        CanReset = (Member->Role == Role_Optional || Member == InspectedLayout(Inspection)->Dim) &&
                   SummaryOf(Inspection, Member)->CanBeReset;
    if (CanReset)
        AddFieldButton(Inspector, Field, Symbol_Reset, "Reset", "Reset Member", false);
}

static void AppendLeafPreview(inspector *Inspector, const leaf *Leaf) {
    gui *Gui = Inspector->Gui;
    const level *Level = Inspector->Level;
    value_type Type = ItemTypeOf(&Leaf->Member->Type);
    if (IsTextKind(Type.Kind))
        AppendText(&Gui->Text, CutAtCharacter(LoadText(&Level->Pool, &Type, Leaf->Item), MAX_PREVIEW_SIZE));
    else if (Type.Kind == Kind_Reference)
        AppendText(&Gui->Text,
                   TextOf(DescribeRow(Gui, Level, Type.Target, (u32)LoadBits(Leaf->Item, Type.ItemSize))));
    else if (IsLinkKind(Type.Kind))
        AppendText(&Gui->Text, TextOf(DescribeLink(&Inspector->Inspection->Board->Links,
                                                   LoadLevelLink(&Type, Leaf->Item), &Gui->Scratch, NULL)));
    else if (IsNumberKind(Type.Kind))
        AppendShownNumber(&Gui->Text, Leaf->Member, Leaf->Item, 0);
    else
        AppendValue(&Gui->Text, &Level->Pool, &Type, Leaf->Item, Enums_AsNames);
}

// The first few values in a field, for the heading of its group.
static const char *PreviewField(inspector *Inspector, const field_path *Field, const u8 *Value) {
    if (DifferencesOf(Inspector->Inspection, Field))
        return "mixed";
    buffer *Text = &Inspector->Gui->Text;
    member Alone = {.Definition = Field->Member->Definition, .Type = TypeOfField(Field)};
    leaf_walk Walk = WalkLeaves(&Inspector->Level->Pool, &Alone, Value);
    for (Text->Size = 0;
         Text->Size < MAX_PREVIEW_SIZE && NextLeaf(&Walk) && Walk.Leaf.Number < MAX_PREVIEW_SIZE;) {
        size_t Before = Text->Size;
        AppendText(Text, Before ? Literal(", ") : Literal(""));
        size_t Start = Text->Size;
        AppendLeafPreview(Inspector, &Walk.Leaf);
        Text->Size = Text->Size == Start ? Before : Text->Size;
    }
    return PushText(&Inspector->Gui->Scratch, BufferText(Text)).Data;
}

static b32 CanBeReordered(const value_type *Type) {
    return IsListLike(Type) || Type->Kind == Kind_Struct;
}

static void DeclareItemGrip(inspector *Inspector, const field_path *Item) {
    if (Item->Item == WHOLE_VALUE || !CanBeReordered(&Item->Member->Type))
        return;
    gui *Gui = Inspector->Gui;
    field_path List = ItemOfField(Item, WHOLE_VALUE);
    ui_settings Settings = {
        .Name = ScratchFormat(Gui, "Move %s", NameInInspector(Inspector, Item)),
        .Type = ScratchFormat(Gui, "%s =", FormatFieldCommand(Inspector, "Move Item", &List))};
    AddGrip(Inspector->UI, Settings, Item->Item);
}

// A group's identity leaves out the selection, so it stays open or closed when that changes.
static b32 BeginFieldGroup(inspector *Inspector, const field_path *Field, const u8 *Value, ui_look Look) {
    ui_settings Settings = {.Name = NameInInspector(Inspector, Field), .Help = HelpOf(Inspector, Field)};
    Look.ClosedAside = PreviewField(Inspector, Field, Value);
    PushGroup(Inspector->UI, Settings);
    DeclareItemGrip(Inspector, Field);
    return AddGroupHeading(Inspector->UI, Settings, Look);
}

static void MarkMissingFile(inspector *Inspector, const field_path *Field, const u8 *Value) {
    if (!NamesMissingFile(Inspector, Field, Value))
        return;
    ui_settings Settings = {
        .Name = ScratchFormat(Inspector->Gui, "Missing %s", NameInInspector(Inspector, Field))};
    AddStyledElement(Inspector->UI, UI_Label, Settings,
                     (ui_look){.Style = Style_Bad, .Shown = "No such file in the data folder"});
}

// The fields of such a size still work, so that a stored value can be seen and reset. The usual size needs no
// remark.
static void MarkFixedSize(inspector *Inspector, const member *Member) {
    const inspection *Inspection = Inspector->Inspection;
    const struct_layout *Layout = InspectedLayout(Inspection);
    if (Member != Layout->Dim || IsPlaying(Inspection->Board))
        return;
    u32 Fixed = 0;
    for (u32 Index = 0; Index < Minimum(Inspection->Rows.Count, MAX_SIZES_CHECKED); Index++) {
        const u8 *Row = FindRow(Inspector->Level, Inspection->Table, Inspection->Rows.Items[Index].Key);
        Fixed += Row && HasFixedSize(Layout, Row) && CanBeReset(Inspection, Member, Row);
    }
    ui_look Look = {.Style = Style_Quiet, .Symbol = Symbol_Locked, .Ink = Inspector->UI->Theme->DimText};
    Look.Shown = Fixed == Inspection->Rows.Count ? "Size has no effect here" : "Size has no effect on some";
    Look.Tooltip = FIXED_SIZE_HELP "\nOnly the types in its Resizable can be resized.";
    if (Fixed)
        AddStyledElement(Inspector->UI, UI_Label, (ui_settings){.Name = "Fixed Size"}, Look);
}

static void DeclareItemButtons(inspector *Inspector, const field_path *Item) {
    const value_type *Type = &Item->Member->Type;
    if (CanBeReordered(Type))
        AddFieldButton(Inspector, Item, Symbol_Up, "Raise", "Raise Item", Item->Item == 0);
    if (IsListLike(Type))
        AddFieldButton(Inspector, Item, Symbol_Cross, "Remove", "Remove Item", false);
}

static b32 HasGroupForEachItem(const value_type *Type) {
    return Type->Kind == Kind_Struct || Type->Kind == Kind_Flags;
}

static void DeclareStruct(inspector *Inspector, const field_path *Item, const u8 *Struct);

static void DeclareItemGroup(inspector *Inspector, const field_path *Item, const u8 *Value) {
    const value_type *Type = &Item->Member->Type;
    ui_look Look = {.Shown =
                        ScratchFormat(Inspector->Gui, "%s %u", CaptionOf(Inspector, Item), Item->Item + 1)};
    Look.StartsClosed =
        IsListLike(Type) ? Item->Item >= MAX_OPEN_ITEMS : Type->Length > MAX_OPEN_FIXED_STRUCTS;
    b32 IsOpen = BeginFieldGroup(Inspector, Item, Value, Look);
    DeclareItemButtons(Inspector, Item);
    EndGroupHeading(Inspector->UI, IsOpen);
    if (IsOpen && Type->Kind == Kind_Struct)
        DeclareStruct(Inspector, Item, Value);
    else if (IsOpen)
        DeclareCheckBoxes(Inspector, Item, Value);
    PopUIElement(Inspector->UI);
}

static void DeclareItemLine(inspector *Inspector, const field_path *Item, const u8 *Value) {
    PushUIElement(Inspector->UI, UI_Row, (ui_settings){.Help = HelpOf(Inspector, Item)});
    if (!IsListLike(&Item->Member->Type)) {
        ui_look Index = {.Style = Style_Quiet, .Shown = ScratchFormat(Inspector->Gui, "%u", Item->Item + 1)};
        Index.FitsText = Item->Item + 1 >= 1000;
        AddStyledElement(Inspector->UI, UI_Label, (ui_settings){.Width = INDEX_WIDTH}, Index);
    }
    DeclareItemGrip(Inspector, Item);
    DeclareControls(Inspector, Item, Value);
    DeclareItemButtons(Inspector, Item);
    PopUIElement(Inspector->UI);
    MarkMissingFile(Inspector, Item, Value);
}

static void DeclarePage(inspector *Inspector, const field_path *List, value_items Items, u32 First, u32 End) {
    for (field_path Item = ItemOfField(List, First); Item.Item < End; Item.Item++) {
        if (HasGroupForEachItem(&List->Member->Type))
            DeclareItemGroup(Inspector, &Item, ItemAt(Items, Item.Item));
        else
            DeclareItemLine(Inspector, &Item, ItemAt(Items, Item.Item));
    }
}

// Closed groups cost next to nothing, so any item of a long array can be reached and frames stay quick.
static void DeclareClosedPages(inspector *Inspector, const field_path *List, value_items Items, u32 First,
                               u32 End) {
    u32 Span = ITEMS_PER_PAGE;
    while ((End - First - 1) / Span >= ITEMS_PER_PAGE)
        Span *= ITEMS_PER_PAGE;
    for (u32 Last; First < End; First = Last) {
        Last = First + Minimum(Span, End - First);
        ui_settings Settings = {.ID = Span};
        Settings.Name = ScratchFormat(Inspector->Gui, "%s %u to %u", NameInInspector(Inspector, List),
                                      First + 1, First + Span);
        ui_look Look = {.Shown = ScratchFormat(Inspector->Gui, "%u to %u", First + 1, Last),
                        .StartsClosed = true};
        b32 IsOpen = BeginGroupHeading(Inspector->UI, Settings, Look);
        EndGroupHeading(Inspector->UI, IsOpen);
        if (IsOpen && Span == ITEMS_PER_PAGE)
            DeclarePage(Inspector, List, Items, First, Last);
        else if (IsOpen)
            DeclareClosedPages(Inspector, List, Items, First, Last);
        PopUIElement(Inspector->UI);
    }
}

static void DeclareItems(inspector *Inspector, const field_path *List, const u8 *Value) {
    const value_type *Type = &List->Member->Type;
    value_items Items = ItemsOf(&Inspector->Level->Pool, Type, Value);
    u32 FirstPage =
        Type->Shape == Shape_List && !HasGroupForEachItem(Type) ? FIRST_PAGE_OF_LIST : ITEMS_PER_PAGE;
    DeclarePage(Inspector, List, Items, 0, Minimum(Items.Count, FirstPage));
    if (Items.Count > FirstPage)
        DeclareClosedPages(Inspector, List, Items, FirstPage, Items.Count);
}

static void DeclareFixedArray(inspector *Inspector, const field_path *Array, const u8 *Value) {
    ui_look Look = {.Shown = CaptionOf(Inspector, Array),
                    .StartsClosed = Array->Member->Type.Length > MAX_OPEN_ITEMS};
    b32 IsOpen = BeginFieldGroup(Inspector, Array, Value, Look);
    DeclareReset(Inspector, Array, Value);
    EndGroupHeading(Inspector->UI, IsOpen);
    if (IsOpen)
        DeclareItems(Inspector, Array, Value);
    PopUIElement(Inspector->UI);
}

// For a member whose controls need the panel's whole width. Note goes at the right, and may be null.
static void DeclareCaptionLine(inspector *Inspector, const field_path *Field, const u8 *Value,
                               const char *Caption, const char *Note) {
    ui *UI = Inspector->UI;
    PushUIElement(UI, UI_Row, (ui_settings){.Help = HelpOf(Inspector, Field)});
    // A colour's text box has the member's name, and scripts read its value by that.
    b32 IsColor = IsOneOfKind(&Field->Member->Type, Kind_Color);
    AddStyledElement(UI, UI_Label, (ui_settings){.Name = IsColor ? "" : NameInInspector(Inspector, Field)},
                     (ui_look){.Style = Style_Quiet, .Shown = Caption});
    if (Note)
        AddStyledElement(UI, UI_Label, (ui_settings){.Name = Note},
                         (ui_look){.Style = Style_Quiet, .FitsText = true});
    DeclareReset(Inspector, Field, Value);
    PopUIElement(UI);
}

// Nested lists end together, so their buttons say which list they add to.
static const char *CaptionAddButton(const inspector *Inspector, const field_path *List) {
    b32 IsNested = (List->Outer && !IsPointMember(List->Member)) || List->Member->Type.Kind == Kind_Struct;
    return IsNested ? ScratchFormat(Inspector->Gui, "+ Add to %s", CaptionOf(Inspector, List)) : "+ Add";
}

static void DeclareAddButtons(inspector *Inspector, const field_path *List, b32 IsFull) {
    gui *Gui = Inspector->Gui;
    const value_type *Type = &List->Member->Type;
    const char *Name = NameInInspector(Inspector, List);
    b32 RefersToEntities = Type->Kind == Kind_Reference && Type->Target == Table_Entities;
    PushRow(Inspector->UI);
    if (!RefersToEntities) {
        const char *Verb = Type->Kind == Kind_Reference ? "Choose Value"
                           : IsLinkKind(Type->Kind)     ? "Pick Link"
                                                        : "Add Item";
        const char *Command = FormatFieldCommand(Inspector, Verb, List);
        AddStyledElement(
            Inspector->UI, UI_Button,
            (ui_settings){.Name = ScratchFormat(Gui, "Add %s", Name), .Type = Command, .Disabled = IsFull},
            (ui_look){.Shown = CaptionAddButton(Inspector, List)});
    }
    if (RefersToEntities || IsPointMember(List->Member)) {
        b32 IsPicked = IsBeingPicked(Inspector->Tools, List);
        const char *Offer = IsFull ? "Edit on board" : "+ Pick on board";
        Offer = RefersToEntities ? Offer : "On board"; // It shares the line with Add.
        AddButton(Inspector->UI, ScratchFormat(Gui, "Pick %s", Name),
                  FormatFieldCommand(Inspector, "Pick On Board", List),
                  (ui_look){.Shown = IsPicked ? "Done picking" : Offer, .IsSelected = IsPicked});
    }
    if (RefersToEntities)
        AddFieldButton(Inspector, List, Symbol_Search, "Choose", "Choose Value", IsFull);
    PopUIElement(Inspector->UI);
}

// Lists of different lengths show no items, but can each be given one more.
static void DeclareList(inspector *Inspector, const field_path *List, const u8 *Value) {
    gui *Gui = Inspector->Gui;
    const value_type *Type = &List->Member->Type;
    const char *Caption = CaptionOf(Inspector, List);
    u32 Count = ItemsOf(&Inspector->Level->Pool, Type, Value).Count;
    b32 IsMixed = (DifferencesOf(Inspector->Inspection, List) & Differs_InCount) != 0;
    b32 ShowsRoom = Type->Shape == Shape_Counted && !IsMixed;
    DeclareCaptionLine(Inspector, List, Value, IsMixed ? ScratchFormat(Gui, "%s: mixed", Caption) : Caption,
                       ShowsRoom ? ScratchFormat(Gui, "%u of %u", Count, Type->Length) : NULL);
    if (!IsMixed)
        DeclareItems(Inspector, List, Value);
    DeclareAddButtons(Inspector, List, ShowsRoom && Count == Type->Length);
}

static b32 NeedsLineOfItsOwn(const inspector *Inspector, const member *Member) {
    b32 IsWide = IsPointMember(Member) || Member->Type.Kind == Kind_Color;
    return AxisCount(&Member->Type) > 2 || Member->Type.Kind == Kind_LevelLink ||
           (IsWide && InnerWidthOfPanel(Inspector->UI) < NARROWEST_FOR_WIDE_VALUES);
}

static void DeclareMember(inspector *Inspector, const field_path *Field, const u8 *Value) {
    const member *Member = Field->Member;
    ui_settings Line = {.Help = HelpOf(Inspector, Field)};
    const struct_layout *Layout = InspectedLayout(Inspector->Inspection);
    if (Member == Layout->Dim && HasFixedSize(Layout, Value - Member->Offset))
        Line.Help = ScratchFormat(Inspector->Gui, FIXED_SIZE_HELP "\n%s", Line.Help ? Line.Help : "");
    if (IsShownAsSet(Member) || IsOneOfKind(&Member->Type, Kind_Flags)) {
        DeclareCaptionLine(Inspector, Field, Value, CaptionOf(Inspector, Field), NULL);
        DeclareCheckBoxes(Inspector, Field, Value);
    } else if (IsListLike(&Member->Type)) {
        DeclareList(Inspector, Field, Value);
    } else if (Member->Type.Shape == Shape_Array) {
        DeclareFixedArray(Inspector, Field, Value);
    } else if (NeedsLineOfItsOwn(Inspector, Member)) {
        DeclareCaptionLine(Inspector, Field, Value, CaptionOf(Inspector, Field), NULL);
        PushUIElement(Inspector->UI, UI_Row, Line);
        DeclareControls(Inspector, Field, Value);
        PopUIElement(Inspector->UI);
    } else {
        PushStyledElement(Inspector->UI, UI_Row, Line, (ui_look){.Shown = CaptionOf(Inspector, Field)});
        DeclareControls(Inspector, Field, Value);
        DeclareReset(Inspector, Field, Value);
        PopUIElement(Inspector->UI);
        MarkMissingFile(Inspector, Field, Value);
    }
    MarkFixedSize(Inspector, Member);
}

// The members of the inspected rows, or of one struct item.
typedef struct {
    const struct_layout *Layout;
    const field_path *Outer;
    const u8 **Values; // For each member. Null if it is not shown, or has been declared.
} struct_to_show;

static void DeclareMembersFrom(inspector *Inspector, struct_to_show Struct, u32 First, text Prefix);

// Prefix is the name of a nested struct, and a dot. Its members need not be neighbours in the offset table.
static void DeclareNestedStruct(inspector *Inspector, struct_to_show Struct, u32 First, text Prefix) {
    gui *Gui = Inspector->Gui;
    text Name = PushText(&Gui->Scratch, TextBefore(Prefix, Prefix.Size - 1));
    const member_group *Group = FindGroup(Struct.Layout, Name);
    const char *Caption = CaptionOfGroup(&Gui->Scratch, Struct.Layout, Name);
    ui_settings Settings = {.Name = Name.Data,
                            .Help = HelpWithName(&Gui->Scratch, Group ? Group->Help : NULL, Name, Caption)};
    if (Struct.Outer)
        Settings.Name = ScratchFormat(Gui, "%s %s", NameInInspector(Inspector, Struct.Outer), Name.Data);
    Settings.ID = 1; // A member with a role may have the same name.
    b32 IsOpen = BeginGroupHeading(Inspector->UI, Settings, (ui_look){.Shown = Caption});
    EndGroupHeading(Inspector->UI, IsOpen);
    if (IsOpen)
        DeclareMembersFrom(Inspector, Struct, First, Prefix);
    PopUIElement(Inspector->UI);
    for (u32 Index = First; Index < Struct.Layout->MemberCount; Index++)
        if (StartsWith(Struct.Layout->Members[Index].Name, Prefix))
            Struct.Values[Index] = NULL;
}

// Declares those members, from the index First on, whose names start with Prefix.
static void DeclareMembersFrom(inspector *Inspector, struct_to_show Struct, u32 First, text Prefix) {
    for (u32 Index = First; Index < Struct.Layout->MemberCount; Index++) {
        const member *Member = &Struct.Layout->Members[Index];
        if (!Struct.Values[Index] || !StartsWith(Member->Name, Prefix))
            continue;
        size_t Dot = Prefix.Size + FindByte(TextFrom(Member->Name, Prefix.Size), '.');
        if (Dot < Member->Name.Size)
            DeclareNestedStruct(Inspector, Struct, Index, TextBefore(Member->Name, Dot + 1));
        else
            DeclareMember(Inspector, &(field_path){Struct.Outer, Member, WHOLE_VALUE}, Struct.Values[Index]);
    }
}

// Item and Struct are null for the rows themselves, as each member may be shown by another of them.
static void DeclareStruct(inspector *Inspector, const field_path *Item, const u8 *Struct) {
    const inspection *Inspection = Inspector->Inspection;
    const struct_layout *Layout = Item ? Item->Member->Type.Struct : InspectedLayout(Inspection);
    const u8 **Values = PushArray(&Inspector->Gui->Scratch, const u8 *, Layout->MemberCount);
    ForEachMember(Member, Layout) {
        const u8 *Holder =
            Item ? Struct : FirstRowShowing(Inspection, &(field_path){NULL, Member, WHOLE_VALUE});
        if (Holder)
            Values[Member - Layout->Members] = Holder + Member->Offset;
    }
    DeclareMembersFrom(Inspector, (struct_to_show){Layout, Item, Values}, 0, Literal(""));
}

void DeclareInspectedMembers(inspector *Inspector) {
    DeclareStruct(Inspector, NULL, NULL);
}

void DeclareNamedMembers(inspector *Inspector, text Names) {
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names)) {
        field_path Field = {NULL, FindMember(InspectedLayout(Inspector->Inspection), Name), WHOLE_VALUE};
        const u8 *Row = Field.Member ? FirstRowShowing(Inspector->Inspection, &Field) : NULL;
        if (Row)
            DeclareMember(Inspector, &Field, Row + Field.Member->Offset);
    }
}
