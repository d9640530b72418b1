// The inspector's controls for links to other levels, and its list of the links that lead to an entity.
#include "editor/board/level_links.h"
#include "editor/inspector/inspector.h"

#define MOST_ARRIVALS_SHOWN 12

// The wide button names the target, and picks another.
void DeclareLinkControls(inspector *Inspector, const field_path *Field, const u8 *Item, b32 IsMixed) {
    gui *Gui = Inspector->Gui;
    board *Board = Inspector->Inspection->Board;
    tabula_level_link Link = LoadLevelLink(&Field->Member->Type, Item);
    b32 IsBroken = false;
    const char *Name = NameInInspector(Inspector, Field), *Help = Field->Member->Definition->Help;
    ui_look Look = {.Shown = IsMixed ? "mixed" : DescribeLink(&Board->Links, Link, &Gui->Scratch, &IsBroken)};
    const char *GoThere = IsMixed || IsBroken ? NULL : NameFollowLinkCommand(Board, Link);
    Look.Tooltip =
        ScratchFormat(Gui, "%s%s%s%sClick to pick %s", GoThere || IsBroken ? Look.Shown : "",
                      GoThere || IsBroken ? "\n" : "", Help ? Help : "", Help ? "\n" : "",
                      Field->Member->Type.Kind == Kind_LevelRef ? "a level" : "a level, and an entity in it");
    Look.Ink = IsBroken ? Inspector->UI->Theme->Bad : Look.Ink;
    AddButton(Inspector->UI, Name, FormatFieldCommand(Inspector, "Pick Link", Field), Look);
    if (GoThere)
        AddStyledElement(Inspector->UI, UI_Button,
                         (ui_settings){.Name = ScratchFormat(Gui, "Go To %s", Name),
                                       .Type = GoThere,
                                       .Width = SYMBOL_BUTTON_WIDTH,
                                       .Help = ScratchFormat(Gui, "Go to %s", Look.Shown)},
                         (ui_look){.Style = Style_Quiet, .Symbol = Symbol_Arrow});
}

static const char *DescribeLinkSource(board *Board, const link_arrow *Link) {
    b32 IsEntity = Link->Table == Table_Entities;
    const char *Level =
        DescribeLink(&Board->Links, (tabula_level_link){Link->FromLevel, IsEntity ? (u32)Link->Key : 0},
                     &Board->Gui->Scratch, NULL);
    if (IsEntity || Link->Table >= Board->Schema->TableCount)
        return Level;
    return ScratchFormat(Board->Gui, "%s › %s", Level,
                         Link->Table == Table_Settings ? "settings"
                                                       : Board->Schema->Tables[Link->Table].Noun);
}

void DeclareArrivals(board *Board, u32 Entity) {
    gui *Gui = Board->Gui;
    if (IsPlaying(Board) || !Board->Links.Scan.List.Count)
        return;
    tabula_level_ref Own = IDInWatchedWorld(&Board->Links, OpenDocument(Board));
    u32 Count = 0;
    ForEach(const link_arrow, Link, LinksOfWorld(&Board->Links)) {
        if (Link->ToLevel != Own || (Entity ? Link->Entity != Entity : Link->FromLevel == Own) ||
            Count++ >= MOST_ARRIVALS_SHOWN)
            continue;
        if (Count == 1)
            AddLabel(&Gui->UI, "Linked from", Style_Quiet);
        const char *Source = DescribeLinkSource(Board, Link);
        AddButtonWithID(&Gui->UI, ScratchFormat(Gui, "From %s", Source), Count,
                        NameGoThereCommand(Board, Link->FromLevel, Link->Table, Link->Key),
                        (ui_look){.Style = Style_Item,
                                  .Symbol = Symbol_Arrow,
                                  .Shown = Source,
                                  .Tooltip = ScratchFormat(Gui, "Go to %s", Source)});
    }
    if (Count > MOST_ARRIVALS_SHOWN)
        AddLabel(&Gui->UI, ScratchFormat(Gui, "and %u more", Count - MOST_ARRIVALS_SHOWN), Style_Quiet);
}
