#include "editor/tables/tables.h"

#define MAX_REFERRER_WIDTH 140.0F
#define MIN_REFERRER_WIDTH 60.0F
#define REFERRER_PADDING 18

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

// Returns the width that the button took.
static r32 DeclareReferrer(gui *Gui, const level *Level, referrer Row, u32 Number, r32 Room) {
    const char *Plain = ScratchFormat(Gui, "%s", NameRow(Level, Row.Table, Row.Key).Text);
    const char *Name = LayoutOf(Level, Row.Table)->KeyKind == KeyKind_ID
                           ? DescribeRow(Gui, Level, Row.Table, (u32)Row.Key)
                           : Plain;
    r32 Width =
        Minimum(MeasureUnscaled(&Gui->UI, Name) + REFERRER_PADDING, Minimum(Room, MAX_REFERRER_WIDTH));
    ui_settings Settings = {.Name = ScratchFormat(Gui, "Used by %s", Name),
                            .Type =
                                ScratchFormat(Gui, "Go To: %u %llu", Row.Table, (unsigned long long)Row.Key),
                            .ID = Number,
                            .Width = Width,
                            .Help = ScratchFormat(Gui, "Go to %s", Plain)};
    AddStyledElement(&Gui->UI, UI_Button, Settings,
                     (ui_look){.Style = Style_Item, .Shown = Name, .IsSelected = true});
    return Width + Measure_Gap;
}

static void AddFooterLabel(gui *Gui, const char *Text) {
    AddStyledElement(&Gui->UI, UI_Label, (ui_settings){.Name = Text},
                     (ui_look){.Style = Style_Quiet, .FitsText = true});
}

void DeclareReferrers(referrers *Referrers, gui *Gui, const document *Document, u64 Target, r32 Width) {
    const level *Level = Document->Level;
    revision Before = Referrers->FoundAt;
    u64 Subject = MixBits(Target) + CountReferencesTo(Level, Target);
    if (IsStale(Document, &Referrers->FoundAt, Subject) &&
        (Before.Serial != Document->Serial || Before.Other != Subject ||
         !StillRefer(Referrers, Level, Target)))
        FindReferrers(Referrers, Level, Target);

    AddFooterLabel(Gui, Referrers->Count ? "Used by" : "Nothing refers to it.");
    Width -= MeasureUnscaled(&Gui->UI, "Used by and more") + Measure_Gap;
    u32 Shown = 0;
    for (; Shown < Referrers->Count && Width >= MIN_REFERRER_WIDTH; Shown++)
        Width -= DeclareReferrer(Gui, Level, Referrers->Rows[Shown], Shown + 1, Width);
    if (Referrers->HasMore || Shown < Referrers->Count)
        AddFooterLabel(Gui, Shown ? "and more" : "others");
}
