#include "editor/board/actions.h"
#include "editor/board/marks.h"
#include "editor/solver/study.h"

#define SUGGESTION_COLOR ((color)RGB_COLOR(0xC92F86))
#define SUGGESTION_OPACITY 0.6F

static b32 IsAboutEntity(tweak Tweak) {
    return Tweak.Kind == Tweak_MoveEntity || Tweak.Kind == Tweak_RemoveEntity;
}

static cell CellOfGhost(tweak Tweak) {
    return Tweak.Kind == Tweak_MoveEntity ? Tweak.To : Tweak.Cell;
}

suggestions ListSuggestions(const study *Study) {
    const board *Board = Study->Play->Board;
    suggestions Listed = {0};
    if (!Study->ShowsHarder || Study->Stages[Study_Harder] == StudyStage_Waiting || !ShowsMarks(Study))
        return Listed;
    ForEach(const trial_result, Result, &Study->Harder.Results) {
        tweak Tweak = Result->Tweak;
        b32 IsWanted =
            IsAboutEntity(Tweak) ? IsRowEditable(Board, Table_Entities, Tweak.ID) : AreChunksEditable(Board);
        for (u32 Index = 0; Index < Listed.Count; Index++)
            IsWanted &= !CellsMatch(CellOfGhost(Listed.Items[Index]->Tweak), CellOfGhost(Tweak));
        if (IsWanted)
            Listed.Items[Listed.Count++] = Result;
        if (Listed.Count == MAX_SUGGESTIONS)
            break;
    }
    return Listed;
}

static text NameAddedType(const level *Level, tweak Tweak) {
    return FormatEnumValue(&Level->Pool, LayoutOf(Level, Table_Chunks)->Type->Type.Enum, Tweak.Type);
}

const char *NameSuggestion(const study *Study, const trial_result *Suggestion) {
    gui *Gui = Study->Play->Gui;
    const level *Level = ShownLevel(Study->Play->Board);
    tweak Tweak = Suggestion->Tweak;
    cell At = Tweak.Cell;
    if (Tweak.Kind == Tweak_RemoveChunk)
        return ScratchFormat(Gui, "Erase chunk (%d, %d)", At.X, At.Y);
    if (Tweak.Kind == Tweak_AddChunk)
        return ScratchFormat(Gui, "Paint %.*s (%d, %d)", Quoted(NameAddedType(Level, Tweak)), At.X, At.Y);
    text Type = TypeNameOf(Level, Table_Entities, FindRow(Level, Table_Entities, Tweak.ID));
    if (Tweak.Kind == Tweak_RemoveEntity)
        return ScratchFormat(Gui, "Delete %.*s (%d, %d)", Quoted(Type), At.X, At.Y);
    const char *Sideways = Tweak.To.X < At.X ? "left" : "right", *Upright = Tweak.To.Y < At.Y ? "up" : "down";
    return ScratchFormat(Gui, "Move %.*s %s", Quoted(Type), Tweak.To.X != At.X ? Sideways : Upright);
}

const char *DescribeGain(const study *Study, const trial_result *Suggestion) {
    return ScratchFormat(Study->Play->Gui, "+%u",
                         (u32)Suggestion->Solution.Size - CountBestMoves(Study->Solving));
}

// A shortest solution cannot survive an edit that adds moves, so the new one is stored in its place. A longer
// stored solution is the designer's intention, and stays.
void AcceptSuggestion(study *Study, const trial_result *Suggestion) {
    board *Board = Study->Play->Board;
    const solving *Solving = Study->Solving;
    b32 Restores = Solving->StoredWins && !HasShortcut(Solving);
    u32 Moves = (u32)Suggestion->Solution.Size;
    level_writer *Writer = BeginStep(Board, "%s", NameSuggestion(Study, Suggestion));
    if (KeepStepIf(Board, ApplyTweak(Writer, Suggestion->Tweak) &&
                              (!Restores || WriteStoredSolution(Board->Gui, Writer, Suggestion->Solution))) &&
        FinishStep(Board))
        ShowSuccess(Board->Gui, "The level now takes %u move%s.%s", Moves, Plural(Moves),
                    Restores ? " The stored solution is the new shortest one." : "");
}

// The badge sits on the cell's top edge, so a click in the middle of any cell still goes to the tool.
static rect BadgeOfSuggestion(const study *Study, board_view View, const trial_result *Suggestion) {
    const ui *UI = &Study->Play->Gui->UI;
    rect Cell =
        RangeToScreen(View, RangeBetween(CellOfGhost(Suggestion->Tweak), CellOfGhost(Suggestion->Tweak)));
    r32 Width = WidthOfText(UI, TextOf(DescribeGain(Study, Suggestion))) + Scaled(UI, 12);
    return RectAround((v2){Cell.X + Cell.W / 2, Cell.Y}, (v2){Width, Scaled(UI, 20)});
}

// Further out, a badge would cover the middles of cells.
static b32 HasRoomForBadges(const ui *UI, board_view View) {
    return View.CellSize >= Scaled(UI, 22);
}

u32 FindSuggestionAtMouse(const study *Study) {
    const board *Board = Study->Play->Board;
    const gui *Gui = Board->Gui;
    suggestions Listed = ListSuggestions(Study);
    if (!Listed.Count || Gui->IsDraggingOnBoard || !IsMouseOnBoard(Board) ||
        !HasRoomForBadges(&Gui->UI, BoardView(Board)))
        return 0;
    for (u32 Index = 0; Index < Listed.Count; Index++)
        if (RectContains(BadgeOfSuggestion(Study, BoardView(Board), Listed.Items[Index]), Gui->UI.Mouse))
            return Index + 1;
    return 0;
}

static void PaintCross(gui *Gui, rect Cell) {
    static const v2 Cross[] = {{-1, -1}, {1, 1}, {0, 0}, {-1, 1}, {1, -1}};
    PaintRounded(&Gui->Painter, Cell, Scaled(&Gui->UI, 4), 0,
                 WithAlpha(Gui->UI.Theme->Board, SUGGESTION_OPACITY));
    PaintFigure(&Gui->Painter, RectCenter(Cell),
                (figure){Cross, ArrayCount(Cross), Cell.W / 7, Maximum(Cell.W / 32, 1), .IsStroke = true},
                MixColors(SUGGESTION_COLOR, Gui->UI.Theme->Text, 0.5F));
}

static void PaintTweak(study *Study, board_view View, tweak Tweak, b32 IsHovered) {
    board *Board = Study->Play->Board;
    gui *Gui = Board->Gui;
    samples *Samples = &Study->Play->Tools->Samples;
    const level *Level = ShownLevel(Board);
    rect Cell = RangeToScreen(View, RangeBetween(CellOfGhost(Tweak), CellOfGhost(Tweak)));
    r32 Opacity = IsHovered ? 0.9F : SUGGESTION_OPACITY;
    if (Tweak.Kind == Tweak_AddChunk) {
        u64 Sample = KeyOfSample(Samples, Table_Chunks, NameAddedType(Level, Tweak));
        PaintRowAt(&Board->Scene, Samples->Level, Table_Chunks, Sample, RectCenter(Cell), View.CellSize,
                   Opacity);
    } else if (Tweak.Kind == Tweak_MoveEntity) {
        v2 Step = {(r32)(Tweak.To.X - Tweak.Cell.X), (r32)(Tweak.To.Y - Tweak.Cell.Y)};
        v2 Pos = PosOf(Level, FindRow(Level, Table_Entities, Tweak.ID));
        PaintRowAt(&Board->Scene, Level, Table_Entities, Tweak.ID,
                   BoardToScreen(View, PointOf(AddV2(Pos, Step))), View.CellSize, Opacity - 0.15F);
        PaintArrowhead(Gui, SubtractV2(RectCenter(Cell), ScaleV2(Step, View.CellSize * 0.76F)), Step,
                       View.CellSize / 7, SUGGESTION_COLOR);
    } else {
        PaintCross(Gui, Cell);
    }
    PaintRounded(&Gui->Painter, Cell, Scaled(&Gui->UI, 4), Scaled(&Gui->UI, IsHovered ? 4 : 2),
                 IsHovered ? Gui->UI.Theme->Accent : SUGGESTION_COLOR);
}

// The index, plus one, of the suggestion whose badge or line is pointed at, or whose line has the keyboard.
static u32 FindHoveredSuggestion(const study *Study) {
    const ui *UI = &Study->Play->Gui->UI;
    u64 Pointed = UI->Hot.Key ? UI->Hot.Key : UI->Focus;
    for (u32 Index = 0; Index < MAX_SUGGESTIONS && Pointed; Index++)
        if (Study->LineKeys[Index] == Pointed)
            return Index + 1;
    return FindSuggestionAtMouse(Study);
}

void PaintSuggestionGhosts(study *Study, board_view View) {
    suggestions Listed = ListSuggestions(Study);
    for (u32 Number = Listed.Count; Number; Number--)
        PaintTweak(Study, View, Listed.Items[Number - 1]->Tweak, Number == FindHoveredSuggestion(Study));
}

void PaintSuggestionBadges(const study *Study, board_view View) {
    const ui *UI = &Study->Play->Gui->UI;
    suggestions Listed = ListSuggestions(Study);
    u32 Hovered = FindHoveredSuggestion(Study);
    for (u32 Number = Listed.Count; Number && HasRoomForBadges(UI, View); Number--) {
        const trial_result *Suggestion = Listed.Items[Number - 1];
        rect Badge = BadgeOfSuggestion(Study, View, Suggestion);
        b32 IsHovered = Number == Hovered;
        PaintRounded(UI->Painter, Badge, Badge.H, 0, IsHovered ? UI->Theme->Accent : SUGGESTION_COLOR);
        PaintTextIn(UI->Painter, (font){(u16)Scaled(UI, 12), true}, Badge, Align_Center,
                    TextOf(DescribeGain(Study, Suggestion)), IsHovered ? UI->Theme->OnAccent : MARK_WHITE);
    }
}
