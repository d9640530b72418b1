// Links two entities to each other, which is one undo step in each of their levels.
#include "editor/inspector/link_picker.h"

#define LINK_STEP_LABEL "Link both ways"

const field_path *FindLinkField(const inspection *Inspection, text Spelling) {
    const field_path *Field =
        Inspection ? ParseFieldPath(InspectedLayout(Inspection), Spelling, &Inspection->Board->Gui->Scratch)
                   : NULL;
    return Field && IsLinkKind(Field->Member->Type.Kind) && TypeOfField(Field).Shape != Shape_Array ? Field
                                                                                                    : NULL;
}

static b32 CanLinkBack(const inspection *Inspection, const member *Member, const u8 *Target) {
    const struct_layout *Layout = InspectedLayout(Inspection);
    const u8 *Source = FindRow(InspectedLevel(Inspection), Table_Entities, Inspection->Rows.Items[0].Key);
    return Source && IsOneOfKind(&Member->Type, Kind_LevelLink) && IsSaved(Member) &&
           IsAmongTypes(Layout, Member->Definition->AppliesTo, Target) &&
           IsAmongTypes(Layout, Member->Definition->RefersTo, Source);
}

// The member that is being set is preferred.
const member *FindMemberBack(const inspection *Inspection, const field_path *Field, const level *Other,
                             u32 ID) {
    const u8 *Target = FindRow(Other, Table_Entities, ID);
    b32 IsItself = Other == InspectedLevel(Inspection) && ID == Inspection->Rows.Items[0].Key;
    if (!Target || IsItself || Inspection->Table != Table_Entities || Inspection->Rows.Count != 1 ||
        IsPlaying(Inspection->Board) || TypeOfField(Field).Shape != Shape_One)
        return NULL;
    if (CanLinkBack(Inspection, OutermostMember(Field), Target))
        return OutermostMember(Field);
    ForEachMember(Member, InspectedLayout(Inspection))
        if (CanLinkBack(Inspection, Member, Target))
            return Member;
    return NULL;
}

// Null, having said why, if it cannot be opened.
static document *OpenLinkedLevel(board *Board, tabula_level_ref ID) {
    const world_entry *Entry = FindWorldLevel(WatchedWorld(&Board->Links), ID);
    diagnostics Diagnostics = {0};
    document *Document = Entry ? OpenInBackground(Board->Documents, TextOf(Entry->Path), &Diagnostics) : NULL;
    if (!Entry)
        ShowError(Board->Gui, "That level is no longer in the world.");
    else if (!Document)
        ShowDiagnostics(Board->Gui, "Could Not Open", &Diagnostics, TextOf(Entry->Path));
    FreeDiagnostics(&Diagnostics);
    return Document;
}

static const char *NameLink(board *Board, tabula_level_link Link) {
    return DescribeLink(&Board->Links, Link, &Board->Gui->Scratch, NULL);
}

// KeepStepIf looks at the layers of the open level alone.
static b32 CheckLinkedLayer(board *Board, const document *Other, tabula_level_link There) {
    const level *Level = Other->Level;
    layer Layer;
    if (HasLayerRows(Level) && FindLayer(Level, LayerOfEntity(Level, There.Entity), &Layer) &&
        (Layer.IsHidden || Layer.IsLocked)) {
        ShowWarning(Board->Gui, "%s cannot link back, as its layer, %s, is %s.", NameLink(Board, There),
                    Layer.Name, Layer.IsHidden ? "hidden" : "locked");
        return false;
    }
    text Type = TypeNameOf(Level, Table_Entities, FindRow(Level, Table_Entities, There.Entity));
    if (CheckLayerEditable(Board, Type))
        return true;
    ShowWarning(Board->Gui, "%s", Board->Writer.Problem.Text);
    return false;
}

static void SetBothLinks(const inspection *Inspection, const field_path *Field, tabula_level_link Here,
                         tabula_level_link There) {
    board *Board = Inspection->Board;
    gui *Gui = Board->Gui;
    document *Open = OpenDocument(Board), *Other = OpenLinkedLevel(Board, There.Level);
    const member *Back = Other ? FindMemberBack(Inspection, Field, Other->Level, There.Entity) : NULL;
    if (Other && !Back)
        ShowWarning(Gui, "%s has no member that can link back.", NameLink(Board, There));
    if (!Back || !CheckLinkedLayer(Board, Other, There))
        return;
    tabula_level_link Old =
        LoadLevelLink(&Back->Type, FindRow(Other->Level, Table_Entities, There.Entity) + Back->Offset);
    b32 Ok = RecordValue(BeginStepIn(Board, Other, LINK_STEP_LABEL), Table_Entities, There.Entity,
                         Back->Address, TextOf(ScratchFormat(Gui, "%u %u", Here.Level, Here.Entity))) &&
             SetField((row_writer){BeginStep(Board, LINK_STEP_LABEL), Table_Entities, Here.Entity}, Field,
                      TextOf(ScratchFormat(Gui, "%u %u", There.Level, There.Entity)));
    if (!KeepStepIf(Board, Ok)) {
        AbandonStep(Other);
        return;
    }
    if (Other != Open)
        CommitStep(Other, Literal(LINK_STEP_LABEL));
    FinishStep(Board);
    if (Old.Level && (Old.Level != Here.Level || Old.Entity != Here.Entity))
        ShowWarning(Gui, "%s now leads here, and no longer to %s.", NameLink(Board, There),
                    NameLink(Board, Old));
    else
        ShowSuccess(Gui, "Linked with %s, both ways.", NameLink(Board, There));
}

void LinkBothWays(inspection *Main, text Argument) {
    board *Board = Main->Board;
    RefreshInspection(Main);
    const field_path *Field = FindLinkField(Main, TakeUntil(&Argument, '='));
    integer Level = {0}, Entity = {0};
    if (!Field || ParseInteger(TakeWord(&Argument), &Level, NULL) != Number_Ok ||
        ParseInteger(TakeWord(&Argument), &Entity, NULL) != Number_Ok)
        return;
    tabula_level_link Here = {IDInWatchedWorld(&Board->Links, OpenDocument(Board)),
                              (u32)Main->Rows.Items[0].Key};
    if (Here.Level)
        SetBothLinks(Main, Field, Here, (tabula_level_link){(u32)Level.Magnitude, (u32)Entity.Magnitude});
    else
        ShowWarning(Board->Gui, "Nothing can link to %s until it is saved among the levels.",
                    OpenDocument(Board)->Name.Data);
}
