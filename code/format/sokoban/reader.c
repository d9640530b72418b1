// Builds a level from one puzzle's board.

#include "format/sokoban/sokoban.h"

typedef struct {
    level *Level;
    diagnostics *Diagnostics;
    buffer Rows;        // The board's signs, with a '|' after each row.
    u32_array RowLines; // The line of the file that each row came from.
    u32 Indent;         // How many empty columns are left of the board.
    sign_grid Grid;
} board_reader;

static b32 CheckSigns(board_reader *Reader, text Line, place Place) {
    for (text Rest = Line; Rest.Size;) {
        text Before = Rest;
        u32 Character = TakeCharacter(&Rest);
        u8 Signs;
        if (Character < 0x80 &&
            (ReadSign((char)Character, &Signs) || strchr("0123456789|()", (int)Character)))
            continue;
        if (Character <= ' ' || MeasureSpace(Before))
            return ReportError(Reader->Diagnostics, Place,
                               "a board cannot hold a tab or other special space (U+%04X): use spaces or -",
                               Character);
        return ReportError(Reader->Diagnostics, Place, "'%.*s' is not a sign of a Sokoban board (#@+$*.-_)",
                           Spread(TextBetween(Before.Data, Rest.Data)));
    }
    return true;
}

static b32 ExpandBoardLine(board_reader *Reader, text Line, u32 Number) {
    text Trimmed = TrimSpace(Line);
    Line = TextBetween(Line.Data, Trimmed.Data + Trimmed.Size);
    size_t Start = Reader->Rows.Size;
    problem Problem;
    if (!CheckSigns(Reader, Line, AtLine(Number)))
        return false;
    if (!ExpandRuns(Line, &Reader->Rows, &Problem))
        return ReportError(Reader->Diagnostics, AtLine(Number), "%s", Problem.Text);
    if (!EndsWithAnyCase(TextFrom(BufferText(&Reader->Rows), Start), Literal("|")))
        AppendByte(&Reader->Rows, '|');
    for (text Rest = TextFrom(BufferText(&Reader->Rows), Start); Rest.Size;) {
        text Row = TakeUntil(&Rest, '|');
        if (Row.Size > MAX_SOKOBAN_SIDE || Reader->RowLines.Count == MAX_SOKOBAN_SIDE)
            return ReportError(Reader->Diagnostics, AtLine(Number),
                               "the board passes the limit of %d by %d cells", MAX_SOKOBAN_SIDE,
                               MAX_SOKOBAN_SIDE);
        PushItem(&Reader->RowLines, Number);
    }
    return true;
}

// The margin counts as the nearest row.
static place PlaceOfSign(const board_reader *Reader, u32 At) {
    u32 Y = At / Reader->Grid.Width;
    return AtLine(Reader->RowLines.Items[Clamp(Y, 1, Reader->RowLines.Count) - 1]);
}

static b32 FloodFromPlayer(board_reader *Reader) {
    sign_grid *Grid = &Reader->Grid;
    u32 Player = 0;
    for (u32 At = 0; At < Grid->Width * Grid->Height; At++) {
        if (!(Grid->Cells[At] & Sign_Player))
            continue;
        if (Player)
            return ReportError(Reader->Diagnostics, PlaceOfSign(Reader, At),
                               "a second player; the first is on line %u",
                               (u32)PlaceOfSign(Reader, Player).Number);
        Player = At;
    }
    if (!Player)
        return ReportError(Reader->Diagnostics, PlaceOfSign(Reader, 0), "the board has no player (@ or +)");
    u32 Exit = FloodSigns(Grid, Player, Sign_Reached);
    return Exit == Player || ReportError(Reader->Diagnostics, PlaceOfSign(Reader, Exit),
                                         "the walls are not closed: the player can leave the board here");
}

// A piece outside the walls gets a cell of floor to itself, so it is kept and still out of reach.
static b32 AddSignsToLevel(board_reader *Reader, u32 At) {
    const sokoban_legend *Legend = &Reader->Level->Schema->Game.Sokoban;
    u8 Signs = Reader->Grid.Cells[At];
    if (!(Signs & Sign_Pieces) && (Signs & (Sign_Wall | Sign_Outside)))
        return true;
    Reader->Grid.Cells[At] |= Sign_Floor;
    cell Cell = {(s32)(At % Reader->Grid.Width - 1 - Reader->Indent), (s32)(At / Reader->Grid.Width - 1)};
    problem Problem;
    b32 Ok = AddSokobanFloor(Reader->Level, Cell, &Problem) &&
             (!(Signs & Sign_Goal) || AddSokobanPiece(Reader->Level, Legend->Goal, Cell, &Problem)) &&
             (!(Signs & Sign_Box) || AddSokobanPiece(Reader->Level, Legend->Box, Cell, &Problem)) &&
             (!(Signs & Sign_Player) || AddSokobanPiece(Reader->Level, Legend->Player, Cell, &Problem));
    return Ok || ReportError(Reader->Diagnostics, PlaceOfSign(Reader, At), "%s", Problem.Text);
}

static void BuildBoard(board_reader *Reader) {
    u32 Boxes = 0, Goals = 0;
    Reader->Indent = (u32)MeasureSigns(&Reader->Grid, Sign_Wall | Sign_Pieces).Min.X - 1;
    FloodSigns(&Reader->Grid, 0, Sign_Outside);
    for (u32 At = 0; At < Reader->Grid.Width * Reader->Grid.Height; At++) {
        if (!AddSignsToLevel(Reader, At))
            return;
        u8 Signs = Reader->Grid.Cells[At];
        u32 IsBox = (Signs & Sign_Box) != 0, IsGoal = (Signs & Sign_Goal) != 0;
        Boxes += IsBox;
        Goals += IsGoal;
        if (IsBox != IsGoal && !(Signs & Sign_Reached))
            Report(Reader->Diagnostics, Severity_Warning, PlaceOfSign(Reader, At),
                   "the %s in column %u is walled off from the player", IsBox ? "box" : "goal",
                   At % Reader->Grid.Width);
    }
    if (Boxes != Goals)
        Report(Reader->Diagnostics, Severity_Warning, PlaceOfSign(Reader, 0),
               "the board has %u box%s but %u goal%s", Boxes, Boxes == 1 ? "" : "es", Goals, Plural(Goals));
}

sign_grid ReadPuzzleAndBoard(level *Level, const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                             diagnostics *Diagnostics) {
    board_reader Reader = {.Level = Level, .Diagnostics = Diagnostics};
    b32 Ok = CheckSokobanLegend(Level->Schema, Diagnostics);
    ReserveItems(&Reader.RowLines, Puzzle->Board.End - Puzzle->Board.First);
    for (u32 Line = Puzzle->Board.First; Ok && Line < Puzzle->Board.End; Line++)
        Ok = ExpandBoardLine(&Reader, Collection->Lines.Items[Line], NumberOfLine(Collection, Line));
    if (Ok)
        Reader.Grid = GridOfRows(BufferText(&Reader.Rows), '|');
    if (Ok && FloodFromPlayer(&Reader)) {
        BuildBoard(&Reader);
        ReadPuzzleText(Level, Collection, Puzzle, &Reader.Grid, Diagnostics);
        NoteUnusualWalls(Level, &Reader.Grid);
    } else {
        Release(Reader.Grid.Cells);
        Reader.Grid = (sign_grid){0};
    }
    FreeItems(&Reader.RowLines);
    FreeBuffer(&Reader.Rows);
    return Reader.Grid;
}
