// The History panel: the undo steps of the level and its companions, in the order in which undo takes them,
// newest first. A click goes back or forward to that step.
#include "document/companions.h"
#include "editor/board/captions.h"
#include "editor/panels/panel.h"

// A document's place in its history, while the panel works out where undo or redo would lead.
typedef struct {
    const document *Document;
    u32 Done;
} history_cursor;

typedef struct {
    history_cursor Step; // The last step that is done here. With none, the level as it was opened.
    s32 Moves;           // So many redos lead here, or undos if it is negative.
    b32 IsSaved;
} history_line;

typedef struct {
    history_cursor *Cursors; // For the companions that have steps, and then the level.
    u32 CursorCount, LineCount;
    history_line Lines[MAX_LISTED + 1];
} history_list;

static u32 StepAtCursor(const history_cursor *Cursor, history_direction Direction) {
    return Cursor->Done - (Direction == Toward_Past ? 1 : 0);
}

// Does to the cursors what MoveInSharedHistory does to documents. Returns the step, with Done past it, or
// zero.
static history_cursor MoveCursors(history_list *List, history_direction Direction) {
    history_cursor Latest = {0};
    u64 Time = 0;
    for (const history_cursor *Cursor = List->Cursors; Cursor < List->Cursors + List->CursorCount; Cursor++) {
        u32 Step = StepAtCursor(Cursor, Direction);
        if (Step < Cursor->Document->History.Steps.Count && TimeOfStep(Cursor->Document, Step) >= Time) {
            Latest = (history_cursor){Cursor->Document, Step + 1};
            Time = TimeOfStep(Cursor->Document, Step);
        }
    }
    for (history_cursor *Cursor = List->Cursors; Cursor < List->Cursors + List->CursorCount; Cursor++) {
        u32 Step = StepAtCursor(Cursor, Direction);
        if (Cursor->Document == Latest.Document || (Time && Step < Cursor->Document->History.Steps.Count &&
                                                    TimeOfStep(Cursor->Document, Step) == Time))
            Cursor->Done = Direction == Toward_Past ? Step : Step + 1;
    }
    return Latest;
}

static b32 AreCursorsAtSave(const history_list *List) {
    b32 AreAll = true;
    for (const history_cursor *Cursor = List->Cursors; Cursor < List->Cursors + List->CursorCount; Cursor++)
        AreAll &= Cursor->Done == Cursor->Document->History.SavedAt;
    return AreAll;
}

static void ResetCursors(history_list *List, const board *Board) {
    const document *Level = OpenDocument(Board);
    List->CursorCount = 0;
    for (u32 Index = 0; Index < Board->Documents->Count; Index++) {
        const document *Document = Board->Documents->Items[Index];
        if (Document->Companion && Document->History.Steps.Count &&
            Document->Companion->IsUsedBy(Document, Level))
            List->Cursors[List->CursorCount++] = (history_cursor){Document, Document->History.Done};
    }
    List->Cursors[List->CursorCount++] = (history_cursor){Level, Level->History.Done};
}

// Of a long history, it lists the steps around the present one.
static void ListHistory(history_list *List, const board *Board) {
    history_line Undone[MAX_LISTED / 2];
    s32 Count = 0;
    List->Cursors = PushArray(&Board->Gui->Scratch, history_cursor, Board->Documents->Count + 1);
    ResetCursors(List, Board);
    for (history_cursor Step; Count < MAX_LISTED / 2 && (Step = MoveCursors(List, Toward_Future)).Document;
         Count++)
        Undone[Count] = (history_line){Step, Count + 1, AreCursorsAtSave(List)};
    for (List->LineCount = 0; Count;)
        List->Lines[List->LineCount++] = Undone[--Count];
    ResetCursors(List, Board);
    for (b32 HasMore = true; HasMore && List->LineCount <= MAX_LISTED; Count--) {
        b32 IsSaved = AreCursorsAtSave(List);
        history_cursor Step = MoveCursors(List, Toward_Past);
        HasMore = Step.Document != NULL;
        List->Lines[List->LineCount++] = (history_line){Step, Count, IsSaved};
    }
}

// A level alone can go straight to a step.
static const char *CommandOfLine(gui *Gui, const history_list *List, const history_line *Line) {
    return List->CursorCount == 1 ? ScratchFormat(Gui, "Go To Step: %u", Line->Step.Done)
                                  : ScratchFormat(Gui, "Move In History: %d", Line->Moves);
}

static void OfferStepMenu(panel *Panel, const history_list *List, const history_line *Line) {
    gui *Gui = Panel->Gui;
    const history *History = &OpenDocument(Panel->Board)->History;
    if (!OpensContextMenu(Gui))
        return;
    if (Line->Moves)
        AddContextAction(Gui, Line->Moves < 0 ? "Go Back to Here" : "Go Forward to Here", Symbol_Arrow,
                         CommandOfLine(Gui, List, Line));
    const char *ToSave = History->SavedAt <= History->Steps.Count && History->SavedAt != History->Done
                             ? ScratchFormat(Gui, "Go To Step: %u", History->SavedAt)
                             : NULL;
    for (const history_line *Other = List->Lines; Other < List->Lines + List->LineCount; Other++)
        if (Other->IsSaved && Other->Moves)
            ToSave = CommandOfLine(Gui, List, Other);
    if (ToSave)
        AddContextAction(Gui, "Go to the Last Save", Symbol_Save, ToSave);
    AddContextCommands(Gui, "", "Undo", "Redo");
}

static void DeclareHistory(panel *Panel) {
    gui *Gui = Panel->Gui;
    history_list List;
    ListHistory(&List, Panel->Board);
    for (const history_line *Line = List.Lines; Line < List.Lines + List.LineCount; Line++) {
        const document *Document = Line->Step.Document;
        const char *Label = Document ? Document->History.Steps.Items[Line->Step.Done - 1].Label : "Opened";
        ui_look Look = {.Style = Style_Item,
                        .Shown = CaptionOfStep(&Gui->Scratch, Panel->Board->Schema, Label),
                        .Aside = Line->IsSaved     ? "saved"
                                 : Line->Moves > 0 ? "undone"
                                                   : NULL,
                        .IsSelected = !Line->Moves};
        u64 ID = Line->Step.Done;
        if (Document && Document->Companion) {
            Look.Shown = Look.Tooltip = ScratchFormat(Gui, "%s, in %s", Look.Shown, Document->Name.Data);
            ID |= (u64)Document->Serial << 32;
        }
        AddButtonWithID(&Gui->UI, Label, ID, CommandOfLine(Gui, &List, Line), Look);
        OfferStepMenu(Panel, &List, Line);
    }
}

// Each move gets a time of its own, or the steps would afterwards count as finished together.
static void MoveSeveralSteps(document_list *Documents, s32 Moves) {
    for (; Moves; Moves += Moves < 0 ? 1 : -1, Documents->Clock++)
        MoveInSharedHistory(Documents, Moves < 0 ? Toward_Past : Toward_Future);
}

static void DeclareHistoryCommands(commands *Commands, panel *Panel) {
    s32 Number = 0;
    if (IsCommandWithArgument(Commands, "Go To Step") &&
        ParseIntegerBetween(Commands->Argument, 0, INT32_MAX, &Number))
        MoveInHistory(OpenDocument(Panel->Board), (u32)Number);
    if (IsCommandWithArgument(Commands, "Move In History") &&
        ParseIntegerBetween(Commands->Argument, -MAX_LISTED, MAX_LISTED, &Number))
        MoveSeveralSteps(Panel->Board->Documents, Number);
}

panel_type DescribeHistoryPanel(void) {
    return (panel_type){"History",
                        Dock_Right,
                        DeclareHistory,
                        LIST_PANEL_LINES,
                        .TabOf = "Entities",
                        .IsOptional = true,
                        .Keys = "ctrl+h",
                        .DeclareCommands = DeclareHistoryCommands,
                        .Symbol = Symbol_History};
}
