#include "format/sokoban/sokoban.h"

#define WALLS_KEY "Sokoban walls"

typedef struct {
    sign_grid Grid; // Each cell is Sign_Wall, Sign_Floor or Sign_Outside.
    cell Shift;     // From a cell of Grid to the one that it lies on in the writer's grid.
    u32 Covered;    // How many of the drawing's floor cells then lie on the level's floor.
} wall_drawing;

static u8 SignsAt(const sign_grid *Grid, s32 X, s32 Y) {
    b32 IsInside = (u32)X < Grid->Width && (u32)Y < Grid->Height;
    return IsInside ? Grid->Cells[(u32)Y * Grid->Width + (u32)X] : Sign_Outside;
}

static b32 TouchesFloor(const sign_grid *Grid, s32 X, s32 Y) {
    u8 Around = 0;
    for (s32 Near = 0; Near < 9; Near++)
        Around |= SignsAt(Grid, X + Near % 3 - 1, Y + Near / 3 - 1);
    return (Around & Sign_Floor) != 0;
}

typedef struct {
    b32 HasSpareWalls; // Walls on the outside that touch no floor.
    b32 HasGaps;       // Floor without a wall beside it, as at a missing corner or a box outside.
} wall_survey;

static wall_survey SurveyWalls(const sign_grid *Grid) {
    wall_survey Survey = {0};
    for (s32 Y = 0; Y < (s32)Grid->Height; Y++) {
        for (s32 X = 0; X < (s32)Grid->Width; X++) {
            u8 Signs = SignsAt(Grid, X, Y);
            if (Signs & Sign_Outside)
                Survey.HasGaps |= TouchesFloor(Grid, X, Y);
            else if ((Signs & Sign_Wall) && !TouchesFloor(Grid, X, Y))
                Survey.HasSpareWalls |= ((SignsAt(Grid, X - 1, Y) | SignsAt(Grid, X + 1, Y) |
                                          SignsAt(Grid, X, Y - 1) | SignsAt(Grid, X, Y + 1)) &
                                         Sign_Outside) != 0;
        }
    }
    return Survey;
}

static char DrawnSign(u8 Signs) {
    return *(Signs & Sign_Floor ? "." : Signs & Sign_Wall ? "#" : "-");
}

void NoteUnusualWalls(level *Level, const sign_grid *Board) {
    wall_survey Survey = SurveyWalls(Board);
    if (!Survey.HasSpareWalls && !Survey.HasGaps)
        return;
    cell_range Bounds = MeasureSigns(Board, Sign_Wall | Sign_Floor);
    buffer Comment = {0};
    AppendText(&Comment, Literal("// " WALLS_KEY ": "));
    for (s32 Y = 1; Y <= Bounds.Max.Y; Y++) {
        for (s32 X = Bounds.Min.X, Count = 1; X <= Bounds.Max.X; X++, Count++) {
            char Sign = DrawnSign(SignsAt(Board, X, Y));
            if (X < Bounds.Max.X && Sign == DrawnSign(SignsAt(Board, X + 1, Y)))
                continue;
            if (X < Bounds.Max.X || Sign != '-')
                AppendFormat(&Comment, "%.0d%c", Count > 1 ? Count : 0, Sign);
            Count = 0;
        }
        if (Y < Bounds.Max.Y)
            AppendByte(&Comment, '|');
    }
    AddNote(Level, (note){.Kind = Note_Top, .Text = BufferText(&Comment)});
    FreeBuffer(&Comment);
}

// Cells is null if the comment is not a drawing.
static sign_grid ReadWallDrawing(text Comment) {
    text Runs;
    buffer Rows = {0};
    sign_grid Grid = {0};
    if (HasNoteKey(Comment, WALLS_KEY, &Runs) && HoldsOnly(Runs, Literal("#.-|0123456789")) &&
        ExpandRuns(Runs, &Rows, &(problem){""}))
        Grid = GridOfRows(BufferText(&Rows), '|');
    FreeBuffer(&Rows);
    for (u32 At = 0; Grid.Cells && At < Grid.Width * Grid.Height; At++)
        Grid.Cells[At] = Grid.Cells[At] == Sign_Goal ? Sign_Floor : Grid.Cells[At] ? Sign_Wall : Sign_Outside;
    return Grid;
}

b32 IsWallDrawing(text Comment) {
    sign_grid Grid = ReadWallDrawing(Comment);
    b32 IsDrawing = Grid.Cells != NULL;
    Release(Grid.Cells);
    return IsDrawing;
}

static u32 CountSharedFloor(const sign_grid *Drawing, const sign_grid *Floor, cell Shift) {
    u32 Count = 0;
    for (s32 Y = 0; Y < (s32)Drawing->Height; Y++)
        for (s32 X = 0; X < (s32)Drawing->Width; X++)
            Count += (SignsAt(Drawing, X, Y) & SignsAt(Floor, X + Shift.X, Y + Shift.Y) & Sign_Floor) != 0;
    return Count;
}

// The drawing stays where it was made, unless its floor fits better along an edge of the level's.
static wall_drawing FitDrawing(sign_grid Drawing, const sign_grid *Floor, cell Origin) {
    cell_range Drawn = MeasureSigns(&Drawing, Sign_Floor), Actual = MeasureSigns(Floor, Sign_Floor);
    const cell Tries[] = {{-1 - Origin.X, -1 - Origin.Y},
                          {Actual.Min.X - Drawn.Min.X, Actual.Min.Y - Drawn.Min.Y},
                          {Actual.Max.X - Drawn.Max.X, Actual.Max.Y - Drawn.Max.Y}};
    wall_drawing Best = {.Grid = Drawing};
    for (u32 Try = 0; Try < 9; Try++) {
        cell Shift = {Tries[Try % 3].X, Tries[Try / 3].Y};
        u32 Covered = CountSharedFloor(&Drawing, Floor, Shift);
        if (Covered > Best.Covered)
            Best = (wall_drawing){Drawing, Shift, Covered};
    }
    return Best;
}

// The bits of Turn ask for X and Y to be swapped, X to be mirrored, and Y to be mirrored.
static sign_grid TurnGrid(const sign_grid *Grid, u32 Turn) {
    sign_grid Turned = Turn & 1 ? NewSignGrid(Grid->Height - 2, Grid->Width - 2)
                                : NewSignGrid(Grid->Width - 2, Grid->Height - 2);
    for (u32 At = 0; At < Turned.Width * Turned.Height; At++) {
        u32 X = At % Turned.Width, Y = At / Turned.Width;
        cell From = {(s32)(Turn & 2 ? Turned.Width - 1 - X : X), (s32)(Turn & 4 ? Turned.Height - 1 - Y : Y)};
        Turned.Cells[At] = Turn & 1 ? SignsAt(Grid, From.Y, From.X) : SignsAt(Grid, From.X, From.Y);
    }
    return Turned;
}

// The drawing is turned or flipped only if its floor is then exactly the level's. Takes ownership of Grid.
static wall_drawing OrientDrawing(sign_grid Grid, const sign_grid *Floor, cell Origin) {
    wall_drawing Upright = FitDrawing(Grid, Floor, Origin);
    u32 Count = CountSharedFloor(Floor, Floor, (cell){0, 0});
    if (Upright.Covered == Count || CountSharedFloor(&Grid, &Grid, (cell){0, 0}) != Count)
        return Upright;
    for (u32 Turn = 1; Turn < 8; Turn++) {
        wall_drawing Turned = FitDrawing(TurnGrid(&Grid, Turn), Floor, Origin);
        Release(Turned.Covered == Count ? Grid.Cells : Turned.Grid.Cells);
        if (Turned.Covered == Count)
            return Turned;
    }
    return Upright;
}

// A merge can leave a level with several drawings. The one that fits best counts.
static wall_drawing FindDrawing(const level *Level, const sign_grid *Floor, cell Origin) {
    wall_drawing Best = {0};
    ForEach(const note, Note, &Level->Notes) {
        sign_grid Grid = ReadWallDrawing(WithoutSlashes(Note->Text));
        wall_drawing Drawing = Grid.Cells ? OrientDrawing(Grid, Floor, Origin) : (wall_drawing){0};
        b32 IsBetter = Drawing.Covered && Drawing.Covered >= Best.Covered;
        Release(IsBetter ? Best.Grid.Cells : Drawing.Grid.Cells);
        Best = IsBetter ? Drawing : Best;
    }
    return Best;
}

// A cell by floor needs a wall. With KeepsGaps, one that the drawing leaves open by that floor does not.
static b32 NeedsWall(const sign_grid *Floor, const wall_drawing *Drawing, cell Cell, b32 KeepsGaps) {
    cell Drawn = {Cell.X - Drawing->Shift.X, Cell.Y - Drawing->Shift.Y};
    b32 IsGap = KeepsGaps && SignsAt(&Drawing->Grid, Drawn.X, Drawn.Y) == Sign_Outside;
    for (s32 Near = 0; Near < 9; Near++) {
        cell Step = {Near % 3 - 1, Near / 3 - 1};
        if ((SignsAt(Floor, Cell.X + Step.X, Cell.Y + Step.Y) & Sign_Floor) &&
            !(IsGap && SignsAt(&Drawing->Grid, Drawn.X + Step.X, Drawn.Y + Step.Y) == Sign_Floor))
            return true;
    }
    return false;
}

// If all the drawing's walls touch its floor, they follow the floor as it is edited. Otherwise they all stay.
static sign_grid BuildWalls(const sign_grid *Floor, const wall_drawing *Drawing, b32 KeepsGaps) {
    cell Shift = Drawing->Shift;
    cell_range Range = {{0, 0}, {(s32)Floor->Width - 1, (s32)Floor->Height - 1}};
    Range = RangeWith(RangeWith(Range, Shift),
                      (cell){Shift.X + (s32)Drawing->Grid.Width, Shift.Y + (s32)Drawing->Grid.Height});
    b32 KeepsWalls = SurveyWalls(&Drawing->Grid).HasSpareWalls;
    sign_grid Board = NewSignGrid((u32)(Range.Max.X - Range.Min.X) - 1, (u32)(Range.Max.Y - Range.Min.Y) - 1);
    for (u32 At = 0; At < Board.Width * Board.Height; At++) {
        cell Cell = {Range.Min.X + (s32)(At % Board.Width), Range.Min.Y + (s32)(At / Board.Width)};
        if (SignsAt(Floor, Cell.X, Cell.Y) & Sign_Floor)
            Board.Cells[At] = SignsAt(Floor, Cell.X, Cell.Y);
        else if ((KeepsWalls && SignsAt(&Drawing->Grid, Cell.X - Shift.X, Cell.Y - Shift.Y) == Sign_Wall) ||
                 NeedsWall(Floor, Drawing, Cell, KeepsGaps))
            Board.Cells[At] = Sign_Wall;
    }
    // Holes are filled, as they would otherwise read as floor.
    FloodSigns(&Board, 0, Sign_Outside);
    for (u32 At = 0; At < Board.Width * Board.Height; At++)
        Board.Cells[At] = Board.Cells[At] ? Board.Cells[At] : Sign_Wall;
    return Board;
}

// Whether gaps would make the board read back differently. Outside the walls, only a box or a goal shows that
// there is floor, and a first or last row with only goals reads as prose.
static b32 LosesFloorThroughGaps(const sign_grid *Board) {
    for (u32 At = 0; At < Board->Width * Board->Height; At++) {
        u8 Signs = Board->Cells[At];
        if ((Signs & Sign_Outside) && (Signs & Sign_Floor) &&
            (!(Signs & Sign_Pieces) || (Signs & Sign_Player)))
            return true;
    }
    cell_range Solid = MeasureSigns(Board, Sign_Wall | Sign_Box), All = MeasureSigns(Board, Sign_Floor);
    return All.Min.Y < Solid.Min.Y || All.Max.Y > Solid.Max.Y;
}

void AddWalls(sign_grid *Grid, cell Origin, const level *Level, const level *Old) {
    wall_drawing Drawing = FindDrawing(Level, Grid, Origin);
    u32 FloorCount = CountRows(Level, Table_Chunks);
    if (!Drawing.Covered && Old && CountRows(Old, Table_Chunks) == FloorCount) {
        Drawing = FindDrawing(Old, Grid, Origin);
        if (Drawing.Covered < FloorCount) {
            Release(Drawing.Grid.Cells);
            Drawing = (wall_drawing){0};
        }
    }
    sign_grid Board = BuildWalls(Grid, &Drawing, true);
    if (LosesFloorThroughGaps(&Board)) {
        Release(Board.Cells);
        Board = BuildWalls(Grid, &Drawing, false);
    }
    Release(Drawing.Grid.Cells);
    Release(Grid->Cells);
    *Grid = Board;
}
