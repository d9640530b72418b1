#include "editor/tables/tables.h"

#define MAX_REFERRER_WIDTH 120.0F

static u32 CountReferencesIn(const level *Level, table_id Table, const u8 *Row, u64 Target) {
    u32 Count = 0;
    ForEachMember(Member, LayoutOf(Level, Table))
        if (Row && HasReferenceLeaves(Member))
            for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Row + Member->Offset);
                 NextReference(&Walk);)
                Count += TargetOfLeaf(&Walk.Leaf) == Target ? 1 : 0;
    return Count;
}

// The level knows how many references there are, so the search ends with the last one. The chunks come last,
// as they are the most rows to search.
static void FindReferrers(referrers *Referrers, const level *Level, u64 Target) {
    u32 Left = CountReferencesTo(Level, Target);
    Referrers->Count = 0;
    for (table_id Next = 1; Next <= Level->TableCount; Next++) {
        table_id Table = Next % Level->TableCount;
        if (!HasReferenceMembers(LayoutOf(Level, Table)))
            continue;
        for (row_walk Walk = BeginUnorderedWalk(&Level->Tables[Table].Rows);
             Left && Referrers->Count < MAX_REFERRERS_NAMED && NextRow(&Walk);) {
            u32 Found = CountReferencesIn(Level, Table, Walk.Row, Target);
            if (Found)
                Referrers->Rows[Referrers->Count++] = (referrer){Table, Walk.Key};
            Left -= Minimum(Found, Left);
        }
    }
    Referrers->HasMore = Left > 0;
}

// An edit that keeps the count may still have moved a reference from one row to another.
static b32 StillRefer(const referrers *Referrers, const level *Level, u64 Target) {
    b32 All = true;
    for (const referrer *Row = Referrers->Rows; All && Row < Referrers->Rows + Referrers->Count; Row++)
        All = CountReferencesIn(Level, Row->Table, FindRow(Level, Row->Table, Row->Key), Target) > 0;
    return All;
}

void DeclareReferrers(referrers *Referrers, gui *Gui, const document *Document, u64 Target) {
    const level *Level = Document->Level;
    revision Before = Referrers->FoundAt;
    u64 Subject = MixBits(Target) + CountReferencesTo(Level, Target);
    if (IsStale(Document, &Referrers->FoundAt, Subject) &&
        (Before.Serial != Document->Serial || Before.Other != Subject ||
         !StillRefer(Referrers, Level, Target)))
        FindReferrers(Referrers, Level, Target);

    AddStyledElement(&Gui->UI, UI_Label,
                     (ui_settings){.Name = Referrers->Count ? "Used by" : "Nothing refers to it."},
                     (ui_look){.Style = Style_Quiet, .FitsText = true});
    for (u32 Index = 0; Index < Referrers->Count; Index++) {
        referrer Row = Referrers->Rows[Index];
        const char *Name = LayoutOf(Level, Row.Table)->KeyKind == KeyKind_ID
                               ? DescribeRow(Gui, Level, Row.Table, (u32)Row.Key)
                               : ScratchFormat(Gui, "%s", NameRow(Level, Row.Table, Row.Key).Text);
        const char *Command = ScratchFormat(Gui, "Go To: %u %llu", Row.Table, (unsigned long long)Row.Key);
        ui_look Look = {.Style = Style_Item,
                        .Shown = Name,
                        .IsSelected = true,
                        .Tooltip = ScratchFormat(Gui, "Go to %s", NameRow(Level, Row.Table, Row.Key).Text)};
        ui_settings Settings = {
            .Name = ScratchFormat(Gui, "Used by %s", Name), .Type = Command, .ID = Index + 1};
        Settings.Width =
            Minimum(WidthOfText(&Gui->UI, TextOf(Name)) / Gui->UI.Scale + 20, MAX_REFERRER_WIDTH);
        AddStyledElement(&Gui->UI, UI_Button, Settings, Look);
    }
    if (Referrers->HasMore)
        AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Name = "and more"},
                         (ui_look){.Style = Style_Quiet, .FitsText = true});
}
