// Asks for a new level's name when it is first saved, without a dialog of its own. A save writes the file at
// once under its stand-in name, and a field over the board then renames it. The questions before leaving a
// level or quitting have such a field in them.
#include "editor/files/files.h"

#define NAME_OFFER_WIDTH 360
#define NAME_QUESTION_WIDTH 520

void OfferName(files *Files) {
    Files->Naming.IsOffered = Files->Naming.WantsFocus = true;
}

// The field goes away with the keyboard's focus.
static void DeclareNameOffer(files *Files) {
    gui *Gui = Files->Gui;
    ui *UI = &Gui->UI;
    PushStyledElement(UI, UI_Moveable, (ui_settings){.Name = "Name Level", .Width = NAME_OFFER_WIDTH},
                      (ui_look){.Dock = Dock_Toast});
    AddLabel(UI, "Name this level, and press Enter.", Style_Normal);
    const ui_change *Change =
        AddValueElement(UI, UI_TextBox, (ui_settings){.Name = "File name"},
                        (ui_look){.WantsFocus = Files->Naming.WantsFocus}, Files->Documents->Open->Name);
    Files->Naming.IsOffered = Files->Naming.WantsFocus || IsTypingIn(UI, LastItem(&UI->Elements));
    Files->Naming.WantsFocus = false;
    Gui->NeedsPass |= !Files->Naming.IsOffered;
    if (Change)
        QueueCommand(UI, ScratchFormat(Gui, "Name Saved Level: %.*s", Spread(BufferText(&Change->Text))));
    PopUIElement(UI);
}

// A script cannot see the field, so its keys go on to the editor until it has typed a name.
b32 PassesNameOffer(const files *Files, const input_event *Event) {
    const ui *UI = &Files->Gui->UI;
    return Files->Naming.IsOffered && Event->Kind == Event_KeyDown && Event->IsScripted &&
           Event->Key != Key_Enter && !IsTextChanged(&UI->Edit);
}

static b32 IsAskedForName(const files *Files, const document *Document) {
    return IsUntitled(Document) && IsUnsaved(Document) &&
           (Files->Naming.AsksForAll || Document == Files->Documents->Open);
}

void AddNamesToQuestion(files *Files, b32 ForAll) {
    Files->Naming.AsksForAll = ForAll;
    for (u32 Index = 0; Index < Files->Documents->Count; Index++) {
        document *Document = Files->Documents->Items[Index];
        SetBuffer(&Document->WantedName, Document->Name);
        if (IsAskedForName(Files, Document))
            Files->Gui->Dialog.Kind = Dialog_LevelNames;
    }
}

static void DeclareNameQuestion(files *Files) {
    gui *Gui = Files->Gui;
    const document_list *Documents = Files->Documents;
    u32 Count = 0;
    for (u32 Index = 0; Index < Documents->Count; Index++)
        Count += IsAskedForName(Files, Documents->Items[Index]) ? 1 : 0;
    AddLabel(&Gui->UI, BufferString(&Gui->Dialog.Message), Style_Normal);
    for (u32 Index = 0; Index < Documents->Count; Index++) {
        document *Document = Documents->Items[Index];
        const char *Label =
            Count == 1 ? "File name" : PushText(&Gui->Scratch, WithoutExtension(Document->Name)).Data;
        if (IsAskedForName(Files, Document))
            AddLiveTextBox(Gui, Label, &Document->WantedName, &Gui->Dialog.WantsFocus);
    }
    PopDialog(Gui);
}

void DeclareNameFields(files *Files) {
    Files->Naming.IsOffered &= Files->Gui->Dialog.Kind == Dialog_None;
    if (Files->Naming.IsOffered)
        DeclareNameOffer(Files);
    if (PushDialog(Files->Gui, Dialog_LevelNames, NAME_QUESTION_WIDTH))
        DeclareNameQuestion(Files);
}
