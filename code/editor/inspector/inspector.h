// The parts of the Inspector panel. Every control in it comes from the game's offset tables.
#pragma once

#include "editor/board/captions.h"
#include "editor/panels/panel.h"

#define SYMBOL_BUTTON_WIDTH 20

// What one control stands for.
typedef struct {
    const field_path *Field;
    u32 Part; // The axis of a vector, or the index of the enum's entry for a checkbox of flags or of a set.
} field_part;

// For one pass. The level must not change while its rows are read, so a control's change is applied last.
typedef struct {
    gui *Gui;
    ui *UI;
    toolbox *Tools;
    const inspection *Inspection;
    const level *Level;
    u64 Identity; // A hash of the selection. It is in the controls' IDs, so typing ends when that changes.
    field_part Changed;
    const ui_change *Change;
} inspector;

static inline const char *NameInInspector(const inspector *Inspector, const field_path *Field) {
    return NameField(Field, &Inspector->Gui->Scratch);
}

// The field as a command's argument, which InspectAddressed and ParseFieldPath read.
static inline const char *AddressField(const inspection *Inspection, const field_path *Field) {
    gui *Gui = Inspection->Board->Gui;
    const char *Spelling = SpellField(Field, &Gui->Scratch);
    return Inspection->Document ? ScratchFormat(Gui, "%s%s", Inspection->Address, Spelling) : Spelling;
}

static inline const char *FormatFieldCommand(const inspector *Inspector, const char *Command,
                                             const field_path *Field) {
    return ScratchFormat(Inspector->Gui, "%s: %s", Command, AddressField(Inspector->Inspection, Field));
}

static inline const char *CaptionOf(const inspector *Inspector, const field_path *Field) {
    return CaptionOfMember(&Inspector->Gui->Scratch, Field->Member);
}

static inline const char *HelpOf(const inspector *Inspector, const field_path *Field) {
    return HelpOfMember(&Inspector->Gui->Scratch, Field->Member);
}

// members.c: arranges the members of the inspected rows in lines, lists and groups.
internal void DeclareInspectedMembers(inspector *Inspector);
internal void DeclareNamedMembers(inspector *Inspector, text Names); // Only these, in this order.

// controls.c: the controls for one value. Value is that of the first row which shows the field.
internal void DeclareControls(inspector *Inspector, const field_path *Field,
                              const u8 *Value); // Side by side.
internal void DeclareCheckBoxes(inspector *Inspector, const field_path *Field,
                                const u8 *Value); // For flags or a set.
internal b32 NamesMissingFile(const inspector *Inspector, const field_path *Field, const u8 *Value);
internal void AddSymbolButton(ui *UI, ui_symbol Symbol, const char *Name, const char *Command,
                              b32 IsDisabled);
// A button that is named by a verb and the field, and sends a command about that field.
internal void AddFieldButton(inspector *Inspector, const field_path *Field, ui_symbol Symbol,
                             const char *Verb, const char *Command, b32 IsDisabled);

// link_controls.c: links to other levels.
internal void DeclareLinkControls(inspector *Inspector, const field_path *Field, const u8 *Item, b32 IsMixed);
internal void DeclareArrivals(board *Board, u32 Entity); // The links to it or, for 0, to the open level.

// layer_members.c: the properties of the active layer, if there is one.
internal void DeclareActiveLayerMembers(panel *Panel);

// progress_members.c: the game's Progress, during a playtest.
internal void DeclareProgressMembers(panel *Panel);

// angles.c: the inspector shows every angle in degrees, whatever unit its member stores.
internal r64 ToShownUnit(const member *Member, r64 Stored); // Degrees, if the member is in radians.
internal void AppendShownNumber(buffer *Out, const member *Member, const u8 *Item, u32 Axis);
// Appends the stored form of an angle that was given in degrees.
internal b32 AppendGivenAngle(buffer *Out, const member *Member, text Degrees, problem *Problem);

// member_edits.c: the inspector's changes to the inspected rows.
// Applies what a control gave to every row that shows the field, or refuses it with the reason.
internal void ChangeInspected(inspection *Inspection, field_part Changed, const ui_change *Change);
internal void DeclareMemberCommands(commands *Commands, toolbox *Tools);

// selected_layers.c: what is shown for selected tiles and cells of grids, above their members.
internal b32 SpansLayers(const document *Document); // Such cells are selected, and rows of another layer too.
internal void DeclareSelectedLayers(board *Board);
internal void DeclareSelectedLayerCommands(commands *Commands, board *Board);

// choices.c: the dialog in which the user searches for a row to refer to, or for a file of the data folder.
// The dialog's message is the field, so a zeroed struct can carry on after a reload.
typedef struct {
    u64 ListedFor;     // A hash of the search that Matches are for. 0 if nothing is listed yet.
    u32_array Matches; // IDs of rows, or indices into Files.
    text_array Files;  // Their paths in the data folder.
    b32 HasMoreFiles;  // The data folder was too large to list in full.
    arena Arena;
} choices;

internal void OpenChoices(choices *Choices, inspection *Main, text Argument);
internal void DeclareChoices(choices *Choices, inspection *Main);
internal void FreeChoices(choices *Choices);
