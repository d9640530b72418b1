#include "editor/files/data_files.h"
#include "editor/inspector/inspector.h"
#include "meta/tokens.h"

#define CHOICES_WIDTH 480
#define MAX_CHOICE_LINES 12

static void SearchFiles(choices *Choices, const member *Member, text Words) {
    if (!Choices->ListedFor)
        Choices->HasMoreFiles =
            !ListDataFiles(Platform()->Files.KnownFolder(Folder_Data), Member->Definition->FileTypes,
                           &Choices->Arena, &Choices->Files);
    for (u32 Index = 0; Index < Choices->Files.Count && Choices->Matches.Count <= MAX_LISTED; Index++)
        if (ContainsWords(Choices->Files.Items[Index], Words))
            PushItem(&Choices->Matches, Index);
}

static void SearchTargets(choices *Choices, const inspection *Inspection, const member *Member, text Words) {
    const level *Level = InspectedLevel(Inspection);
    table_id Table = Member->Type.Target;
    const struct_layout *Layout = LayoutOf(Level, Table);
    row_walk Walk = BeginWalk(&Level->Tables[Table].Rows);
    while (Choices->Matches.Count <= MAX_LISTED && NextRow(&Walk))
        if ((!Layout->Type || IsAmongTypes(Layout, Member->Definition->RefersTo, Walk.Row)) &&
            RowMatchesSearch(Inspection->Board->Gui, Level, Table, Walk.Key, Words))
            PushItem(&Choices->Matches, (u32)Walk.Key);
    EndWalk(&Walk);
}

// The level is searched only when the words change, as the dialog shuts out the user's edits.
static void RefreshChoices(choices *Choices, const inspection *Inspection, const member *Member) {
    text Words = TrimSpace(BufferText(&Inspection->Board->Gui->Dialog.Field));
    u64 Search = HashText(0, Words) | 1;
    if (Choices->ListedFor == Search)
        return;
    Choices->Matches.Count = 0;
    if (Member->Type.Kind == Kind_Reference)
        SearchTargets(Choices, Inspection, Member, Words);
    else
        SearchFiles(Choices, Member, Words);
    Choices->ListedFor = Search;
}

// Null unless the inspected rows have that field, and its value is one that is chosen from a list.
static const field_path *FindFieldToChoose(const inspection *Inspection, text Spelling) {
    if (!Inspection)
        return NULL;
    const field_path *Field =
        ParseFieldPath(InspectedLayout(Inspection), Spelling, &Inspection->Board->Gui->Scratch);
    if (!Field)
        return NULL;
    value_type Type = TypeOfField(Field);
    b32 HasChoices =
        Type.Kind == Kind_Reference || (IsTextKind(Type.Kind) && Field->Member->Definition->FileTypes);
    return HasChoices && Type.Shape != Shape_Array ? Field : NULL;
}

void OpenChoices(choices *Choices, inspection *Main, text Argument) {
    gui *Gui = Main->Board->Gui;
    text Spelling = Argument;
    const inspection *Inspection = InspectAddressed(Main, &Spelling);
    const field_path *Field = FindFieldToChoose(Inspection, Spelling);
    if (!Field)
        return;
    FreeChoices(Choices);
    OpenDialog(Gui, Dialog_Choices, ScratchFormat(Gui, "Choose %s", NameField(Field, &Gui->Scratch)),
               Literal(""));
    SetBuffer(&Gui->Dialog.Message, Argument);
}

// The lines of the dialog, as they are added.
typedef struct {
    gui *Gui;
    const char *Command; // The text of a value completes it.
    const char *Present; // The value to highlight, in the pass that opens the dialog. Otherwise null.
    u32 Count;
} choice_lines;

static void AddChoiceLine(choice_lines *Lines, const char *Label, const char *Aside, const char *Value) {
    gui *Gui = Lines->Gui;
    ui_look Look = {.Style = Style_Item, .Aside = Aside, .WantsView = DoStringsMatch(Value, Lines->Present)};
    if (Look.WantsView)
        Gui->Dialog.Choice = Lines->Count;
    Look.IsSelected = Lines->Count == Gui->Dialog.Choice;
    AddButtonWithID(&Gui->UI, Label, ++Lines->Count, ScratchFormat(Gui, "%s = %s", Lines->Command, Value),
                    Look);
}

static void AddMatchLine(choice_lines *Lines, const choices *Choices, const level *Level,
                         const value_type *Type, u32 Match) {
    gui *Gui = Lines->Gui;
    if (Type->Kind == Kind_Reference) {
        const char *ID = ScratchFormat(Gui, "%u", Match);
        AddChoiceLine(Lines, DescribeRow(Gui, Level, Type->Target, Match), ID, ID);
        return;
    }
    Gui->Text.Size = 0;
    AppendQuoted(&Gui->Text, Choices->Files.Items[Match]);
    AddChoiceLine(Lines, Choices->Files.Items[Match].Data, NULL, BufferString(&Gui->Text));
}

static void ExplainChoices(gui *Gui, const choices *Choices, const level *Level, const member *Member) {
    const char *Types = Member->Definition->FileTypes;
    if (Choices->Matches.Count > MAX_LISTED)
        AddLabel(&Gui->UI, "There are more. Search to narrow them.", Style_Quiet);
    else if (!Choices->Matches.Count && Member->Type.Kind == Kind_Reference)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "No %s matches.", LayoutOf(Level, Member->Type.Target)->Noun),
                 Style_Quiet);
    else if (!Choices->Matches.Count)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "No file (%s) in the data folder matches.", Types),
                 Style_Quiet);
    if (Choices->HasMoreFiles)
        AddLabel(&Gui->UI,
                 "The data folder is too large to list in full. Any path can be typed in the inspector.",
                 Style_Quiet);
}

static const char *FormatPresentValue(const inspection *Inspection, const field_path *Field) {
    const level *Level = InspectedLevel(Inspection);
    gui *Gui = Inspection->Board->Gui;
    const u8 *Value = FindField(Level, FirstRowShowing(Inspection, Field), Field);
    value_type Type = TypeOfField(Field);
    if (!Value || Type.Shape != Shape_One)
        return NULL;
    Gui->Text.Size = 0;
    AppendValue(&Gui->Text, &Level->Pool, &Type, Value, Enums_AsNames);
    return PushText(&Gui->Scratch, BufferText(&Gui->Text)).Data;
}

// A choice for a whole list is added to it. Otherwise it replaces the value, and can be none.
static void DeclareChoiceLines(const choices *Choices, const inspection *Inspection, const field_path *Field,
                               const char *Present) {
    gui *Gui = Inspection->Board->Gui;
    value_type Type = TypeOfField(Field);
    u32 Highlighted = Gui->Dialog.Choice;
    choice_lines Lines = {.Gui = Gui, .Present = Present};
    Lines.Command = ScratchFormat(Gui, "Answer: %s: %s", IsListLike(&Type) ? "Add Item" : "Set Member",
                                  AddressField(Inspection, Field));
    PushFillingList(&Gui->UI, 1, MAX_CHOICE_LINES);
    if (!IsListLike(&Field->Member->Type) && !TrimSpace(BufferText(&Gui->Dialog.Field)).Size)
        AddChoiceLine(&Lines, "none", NULL, Type.Kind == Kind_Reference ? "0" : "\"\"");
    for (u32 Index = 0; Index < Minimum(Choices->Matches.Count, MAX_LISTED); Index++)
        AddMatchLine(&Lines, Choices, InspectedLevel(Inspection), &Type, Choices->Matches.Items[Index]);
    ExplainChoices(Gui, Choices, InspectedLevel(Inspection), Field->Member);
    PopUIElement(&Gui->UI);
    Gui->Dialog.Choice = Minimum(Gui->Dialog.Choice, Maximum(Lines.Count, 1) - 1);
    Gui->NeedsPass |= Gui->Dialog.Choice != Highlighted;
}

void DeclareChoices(choices *Choices, inspection *Main) {
    gui *Gui = Main->Board->Gui;
    dialog *Dialog = &Gui->Dialog;
    if (Dialog->Kind != Dialog_Choices)
        return;
    text Spelling = BufferText(&Dialog->Message);
    const inspection *Inspection = InspectAddressed(Main, &Spelling);
    const field_path *Field = FindFieldToChoose(Inspection, Spelling);
    if (!Field) {
        CloseDialog(Gui);
        return;
    }
    const char *Present = Dialog->WantsFocus ? FormatPresentValue(Inspection, Field) : NULL;
    PushCaptionedDialog(Gui, Dialog_Choices, CHOICES_WIDTH,
                        ScratchFormat(Gui, "Choose %s", CaptionOfField(&Gui->Scratch, Field)));
    if (AddLiveTextBox(Gui, "Search", &Dialog->Field, &Dialog->WantsFocus))
        Dialog->Choice = 0;
    RefreshChoices(Choices, Inspection, Field->Member);
    DeclareChoiceLines(Choices, Inspection, Field, Present);
    // An answer would be in the accent colour, as if Enter pressed it.
    PushRow(&Gui->UI);
    AddSpace(&Gui->UI, 0);
    AddButton(&Gui->UI, "Cancel", "Answer: ", (ui_look){.FitsText = true});
    PopUIElement(&Gui->UI);
    PopDialog(Gui);
}

void FreeChoices(choices *Choices) {
    FreeItems(&Choices->Matches);
    FreeItems(&Choices->Files);
    FreeArena(&Choices->Arena);
    *Choices = (choices){0};
}
