// The Rule panel's page for a value group: its name, and a box for each value.
#include "editor/rules/rules.h"

// Gives the patterns that name a group its new word.
static b32 RenameInPatterns(level_writer *Writer, gui *Gui, u32 Group, text Word) {
    const level *Data = Writer->Level;
    b32 Ok = true;
    for (row_walk Walk = BeginUnorderedWalk(&Data->Tables[ArtTable(Data->Schema, Art_Rules)].Rows);
         Ok && NextRow(&Walk);) {
        rule_pattern Pattern;
        b32 HasChanged = false;
        ParsePattern(StringIn(Data, ((const rule_row *)Walk.Row)->Pattern), &Pattern, &(problem){""});
        for (u32 Index = 0; Index < MAX_PATTERN_SIZE * MAX_PATTERN_SIZE; Index++) {
            text *Old = &Pattern.Cells[Index / MAX_PATTERN_SIZE][Index % MAX_PATTERN_SIZE].Word;
            b32 IsNamed = StartsWith(*Old, Literal("@")) && FindValueGroup(Data, TextFrom(*Old, 1)) == Group;
            *Old = IsNamed ? Word : *Old;
            HasChanged |= IsNamed;
        }
        Gui->Text.Size = 0;
        AppendPattern(&Gui->Text, &Pattern);
        Ok = !HasChanged || SetArtString(Writer, Art_Rules, Walk.Key, "Pattern", BufferText(&Gui->Text));
    }
    return Ok;
}

static void RenameValueGroup(const shown_rules *Shown, u32 ID, text Name) {
    gui *Gui = Shown->Gui;
    SetBuffer(&Gui->Text, Literal("@"));
    AppendNameAsWord(&Gui->Text, Name);
    text Word = PushText(&Gui->Scratch, BufferText(&Gui->Text)), Bare = TextFrom(Word, 1);
    u32 Other = FindValueGroup(Shown->Tileset->Data, Bare);
    if (!NamesMatch(Bare, Bare) || (Other && Other != ID)) {
        RefuseUIChange(&Gui->UI,
                       Other ? "Another value group has that name." : "The name needs a letter or a digit.");
        return;
    }
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Rename value group");
    KeepStepIf(Shown->Board, RenameInPatterns(Writer, Gui, ID, Word) &&
                                 SetArtString(Writer, Art_ValueGroups, ID, "Name", Name));
}

static const value_group *ValueGroupOf(const shown_rules *Shown, u32 ID) {
    return (const value_group *)FindArtRow(Shown->Tileset->Data, Art_ValueGroups, ID);
}

// The box rewrites the list with or without one value, and keeps the rest as it is spelled.
static void DeclareValueBox(const shown_rules *Shown, u32 ID, const value_words *Words, u32 Index) {
    gui *Gui = Shown->Gui;
    text Rest = StringIn(Shown->Tileset->Data, ValueGroupOf(Shown, ID)->Values);
    b32 IsIn = false;
    Gui->Text.Size = 0;
    for (text Word = TakeWord(&Rest); Word.Size; Word = TakeWord(&Rest)) {
        if (DoWordsAgree(Shown, Word, TextOf(Words->Words[Index])))
            IsIn = true;
        else
            AppendFormat(&Gui->Text, "%.*s ", Spread(Word));
    }
    if (!AddUIElement(&Gui->UI, UI_CheckBox,
                      (ui_settings){Words->Labels[Index], .ID = Index, .ValueLinkedToPtr = &IsIn}))
        return;
    text Values =
        TextOf(ScratchFormat(Gui, "%s%s", BufferString(&Gui->Text), IsIn ? Words->Words[Index] : ""));
    level_writer *Writer = BeginTilesetStep(Shown->Board, Shown->Tileset, "Change value group");
    KeepStepIf(Shown->Board, SetArtString(Writer, Art_ValueGroups, ID, "Values", TrimSpace(Values)));
}

void DeclareValueGroup(const shown_rules *Shown, u32 ID) {
    ui *UI = &Shown->Gui->UI;
    const ui_change *Change = AddValueElement(UI, UI_TextBox, (ui_settings){"Name", .ID = ID}, (ui_look){0},
                                              StringIn(Shown->Tileset->Data, ValueGroupOf(Shown, ID)->Name));
    if (Change)
        RenameValueGroup(Shown, ID, TrimSpace(BufferText(&Change->Text)));
    AddLabel(UI, "In a pattern it means any of:", Style_Quiet);
    value_words Words;
    ListValueWords(Shown, &Words);
    AddValueWord(&Words, NO_VALUE_WORD, "An empty cell");
    for (u32 Index = 0; Index < Words.Count; Index++)
        DeclareValueBox(Shown, ID, &Words, Index);
}
