// Writes a level as a Sokoban puzzle, or reports all that the format would lose.

#include "format/sokoban/sokoban.h"
#include "level/conflict.h"
#include "meta/tokens.h"

#define ReportSokobanLoss(Losses, ...) \
    Report(Losses, Severity_Error, InFile, "Sokoban text would lose " __VA_ARGS__)

typedef struct {
    const level *Level;
    diagnostics *Losses;
    level *Expected; // A player, a box and a goal as the reader makes them, with the IDs 1 to 3.
    cell Origin;     // The level's cell at the grid's top left corner.
    sign_grid Grid;
    u32 Players;
} board_writer;

// Reports each member that the board does not show, and that differs from what reading would give it.
static void ReportChangedMembers(board_writer *Writer, table_id Table, u64 Key, const u8 *Expected) {
    const level *Level = Writer->Level;
    const struct_layout *Layout = LayoutOf(Level, Table);
    const u8 *Row = FindRow(Level, Table, Key);
    ForEachMember(Member, Layout) {
        if ((Member->Role != Role_Optional && Member != Layout->Dim) || !IsSaved(Member))
            continue;
        if (Table == Table_Settings &&
            (Member == SokobanTitleMember(Level->Schema) || Member == SokobanSolutionMember(Level->Schema)))
            continue;
        if (!ValuesMatchAcross(&Member->Type, &Level->Pool, Row + Member->Offset, &Writer->Expected->Pool,
                               Expected + Member->Offset))
            ReportSokobanLoss(Writer->Losses, "the %s of %s", Member->Name.Data,
                              NameRow(Level, Table, Key).Text);
    }
}

static u8 *SignsAtCell(const board_writer *Writer, cell Cell) {
    return &Writer->Grid.Cells[(u32)(Cell.Y - Writer->Origin.Y) * Writer->Grid.Width +
                               (u32)(Cell.X - Writer->Origin.X)];
}

static void ReportTooLarge(board_writer *Writer) {
    ReportSokobanLoss(Writer->Losses, "the board: with its walls it passes the limit of %d by %d cells",
                      MAX_SOKOBAN_SIDE, MAX_SOKOBAN_SIDE);
}

static b32 LayOutFloor(board_writer *Writer) {
    const char *FloorName = Writer->Level->Schema->Game.Sokoban.Floor;
    const struct_layout *Layout = LayoutOf(Writer->Level, Table_Chunks);
    u32 Floor = FindEntryByName(Layout->Type->Type.Enum, TextOf(FloorName))->Value, Others = 0;
    cell_range Bounds = {{0, 0}, {0, 0}};
    row_walk Walk = BeginWalk(&Writer->Level->Tables[Table_Chunks].Rows);
    for (u32 Count = 0; NextRow(&Walk); Count++) {
        cell Cell = CellOfKey(Walk.Key);
        Bounds = Count ? RangeWith(Bounds, Cell) : RangeBetween(Cell, Cell);
        Others += TypeOfRow(Layout, Walk.Row) != Floor || MainTypeOfRow(Layout, Walk.Row) != Floor;
        ReportChangedMembers(Writer, Table_Chunks, Walk.Key, Layout->Defaults);
    }
    if (Others)
        ReportSokobanLoss(Writer->Losses, "the type of %u chunk%s: its floor is all %s", Others,
                          Plural(Others), FloorName);
    u32 Width = (u32)(Bounds.Max.X - Bounds.Min.X) + 3, Height = (u32)(Bounds.Max.Y - Bounds.Min.Y) + 3;
    if (Maximum(Width, Height) > MAX_SOKOBAN_SIDE) {
        ReportTooLarge(Writer);
    } else {
        Writer->Grid = NewSignGrid(Width, Height);
        Writer->Origin = GrowRange(Bounds, 2).Min;
        for (RestartWalk(&Walk); NextRow(&Walk);)
            *SignsAtCell(Writer, CellOfKey(Walk.Key)) = Sign_Floor;
    }
    EndWalk(&Walk);
    return Writer->Grid.Cells != NULL;
}

// Whether an entity's Pos is what reading would give it in its cell. With whole numbers that need not be the
// cell's exact centre, and a third axis has its default.
static b32 IsPlacedAsRead(const level *Level, const u8 *Entity, const u8 *Expected) {
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    const member *Pos = Layout->Pos;
    cell Cell = CellOfEntity(Level, Entity);
    u8 Read[MAX_PLACEMENT_SIZE];
    memcpy(Read, Expected + Pos->Offset, Pos->Type.ItemSize);
    b32 Matches = StorePosition(Layout, Entity, (v2){(r32)Cell.X, (r32)Cell.Y}, Read);
    for (u32 Axis = 0; Axis < AxisCount(&Pos->Type); Axis++)
        Matches &= LoadNumber(&Pos->Type, Read, Axis) == LoadNumber(&Pos->Type, Entity + Pos->Offset, Axis);
    return Matches;
}

static void PlacePiece(board_writer *Writer, u64 ID, const u8 *Entity) {
    const level *Level = Writer->Level;
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    u32 Piece = 1;
    while (Piece <= 3 &&
           TypeOfRow(Layout, FindRow(Writer->Expected, Table_Entities, Piece)) != TypeOfRow(Layout, Entity))
        Piece++;
    cell Cell = CellOfEntity(Level, Entity);
    u8 Sign = (u8)(Sign_Player << (Piece - 1)),
       Rivals = Sign == Sign_Goal ? Sign_Goal : Sign_Player | Sign_Box;
    const char *Reason = NULL;
    if (Piece > 3)
        Reason = "it has no sign for that";
    else if (!FindRow(Level, Table_Chunks, KeyOfCell(Cell)))
        Reason = "it is inside a wall";
    else if (*SignsAtCell(Writer, Cell) & Rivals)
        Reason = "another has that cell";
    Writer->Players += Sign == Sign_Player;
    if (Reason) {
        ReportSokobanLoss(Writer->Losses, "%s at (%d, %d): %s", NameRow(Level, Table_Entities, ID).Text,
                          Cell.X, Cell.Y, Reason);
        return;
    }
    *SignsAtCell(Writer, Cell) |= Sign;
    if (!IsPlacedAsRead(Level, Entity, FindRow(Writer->Expected, Table_Entities, Piece)))
        ReportSokobanLoss(Writer->Losses, "the position of %s: it holds whole cells",
                          NameRow(Level, Table_Entities, ID).Text);
    ReportChangedMembers(Writer, Table_Entities, ID, FindRow(Writer->Expected, Table_Entities, Piece));
}

static void ReportOtherLosses(board_writer *Writer) {
    const level *Level = Writer->Level;
    ReportChangedMembers(Writer, Table_Settings, SINGLE_KEY, LayoutOf(Level, Table_Settings)->Defaults);
    ReportLostExtraTables(Level, "Sokoban text", Writer->Losses);
    text Title = GetSettingString(Level, SokobanTitleMember(Level->Schema));
    text Solution = GetSettingString(Level, SokobanSolutionMember(Level->Schema));
    if (Title.Size && !IsCleanLine(Title))
        ReportSokobanLoss(Writer->Losses, "the title: it holds one line, with no space around it");
    if (Solution.Size && !CanWriteSolution(Solution))
        ReportSokobanLoss(Writer->Losses, "the solution: it holds only the moves u, d, l, r and .");
    for (const level_table *Table = Level->Tables; Table < Level->Tables + BUILT_IN_TABLE_COUNT; Table++)
        ForEach(const kept_column, Column, &Table->Kept)
            if (Column->Values.Count)
                ReportSokobanLoss(Writer->Losses, "%s", NameKeptColumn(Column).Text);
    u32 Count = 0;
    ForEach(const note, Note, &Level->Notes)
        Count += Note->Kind == Note_UnknownTable || Note->Kind == Note_StrayRow;
    if (Count)
        ReportSokobanLoss(Writer->Losses, "the unknown tables and the rows that belong to nothing (%u)",
                          Count);
}

static void AppendSignRows(board_writer *Writer, buffer *Out) {
    static const char PieceSigns[] = " @$?.+*?"; // By the bits for player, box and goal.
    const sign_grid *Grid = &Writer->Grid;
    cell_range Bounds = MeasureSigns(Grid, Sign_Wall | Sign_Pieces);
    if (Maximum(Bounds.Max.X - Bounds.Min.X, Bounds.Max.Y - Bounds.Min.Y) >= MAX_SOKOBAN_SIDE) {
        ReportTooLarge(Writer);
        return;
    }
    for (u32 Y = (u32)Bounds.Min.Y; Y <= (u32)Bounds.Max.Y; Y++) {
        size_t Start = Out->Size;
        for (u32 X = (u32)Bounds.Min.X; X <= (u32)Bounds.Max.X; X++) {
            u8 Signs = Grid->Cells[Y * Grid->Width + X];
            AppendByte(Out, *(Signs & Sign_Wall ? "#" : &PieceSigns[(Signs & Sign_Pieces) / Sign_Player]));
        }
        while (Out->Size > Start && Out->Data[Out->Size - 1] == ' ')
            Out->Size--;
        // A blank line would end the board.
        AppendText(Out, Out->Size > Start ? Literal("\n") : Literal("-\n"));
    }
}

b32 WriteSokobanBoard(const level *Level, const level *Old, buffer *Out, diagnostics *Losses) {
    if (!CheckSokobanLegend(Level->Schema, Losses))
        return false;
    const sokoban_legend *Legend = &Level->Schema->Game.Sokoban;
    board_writer Writer = {.Level = Level, .Losses = Losses, .Expected = NewLevel(Level->Schema)};
    const char *Types[] = {Legend->Player, Legend->Box, Legend->Goal};
    for (u32 Index = 0; Index < ArrayCount(Types); Index++)
        AddSokobanPiece(Writer.Expected, Types[Index], (cell){0}, &(problem){""});
    if (LayOutFloor(&Writer)) {
        for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);)
            PlacePiece(&Writer, Walk.Key, Walk.Row);
        if (Writer.Players != 1)
            Report(Losses, Severity_Error, InFile, "Sokoban text needs one %s, and the level has %u",
                   Legend->Player, Writer.Players);
    }
    ReportOtherLosses(&Writer);
    if (!HasErrors(Losses)) {
        AddWalls(&Writer.Grid, Writer.Origin, Level, Old);
        AppendSignRows(&Writer, Out);
    }
    Release(Writer.Grid.Cells);
    FreeLevel(Writer.Expected);
    return !HasErrors(Losses);
}

b32 WriteSokobanLevel(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Spelling;
    size_t Start = Out->Size;
    if (!WriteSokobanBoard(Level, NULL, Out, Losses))
        return false;
    const member *TitleMember = SokobanTitleMember(Level->Schema);
    text Title = GetSettingString(Level, TitleMember);
    buffer Moves = {0}, Comments = {0}, SavedGames = {0};
    FormatSolution(Level, TextFrom(BufferText(Out), Start), &Moves);
    WriteSokobanComments(Level, &(key_map){0}, &Comments, &SavedGames);
    // An empty title keeps a comment from being taken for one.
    if (Title.Size || (TitleMember && (Comments.Size || SavedGames.Size)))
        AppendFormat(Out, "Title:%s%.*s\n", Title.Size ? " " : "", Spread(Title));
    AppendText(Out, BufferText(&Comments));
    if (Moves.Size)
        AppendMoveList(Out, Literal("Solution"), BufferText(&Moves));
    AppendText(Out, BufferText(&SavedGames));
    FreeBuffers(&Moves, &Comments, &SavedGames);
    return true;
}
