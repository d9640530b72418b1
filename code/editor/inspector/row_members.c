#include "editor/inspector/row_members.h"

#include "editor/inspector/inspector.h"

void DeclareRowMembers(panel *Panel, document *Document, table_id Table, const u64 *Keys, u32 Count,
                       const char *Members) {
    gui *Gui = Panel->Gui;
    inspection *Inspection = InspectRows(Panel->Tools->Inspection, Document, Table, Keys, Count);
    u64 Identity = HashText(HashText(0, Document->Name), TextOf(Inspection->Address));
    inspector Inspector = {.Gui = Gui, &Gui->UI, Panel->Tools, Inspection, Document->Level, Identity};
    if (Members)
        DeclareNamedMembers(&Inspector, TextOf(Members));
    else
        DeclareInspectedMembers(&Inspector);
    if (Inspector.Change)
        ChangeInspected(Inspection, Inspector.Changed, Inspector.Change);
}
