#include "format/sokoban/signs.h"

#define MAX_GROUP_DEPTH 16
#define MAX_EXPANDED_SIZE ((size_t)(MAX_SOKOBAN_SIDE + 1) * MAX_SOKOBAN_SIDE)

b32 ReadSign(char Character, u8 *Signs) {
    switch (Character) {
    case ' ':
    case '-':
    case '_': *Signs = 0; return true;
    case '#': *Signs = Sign_Wall; return true;
    case '.': *Signs = Sign_Goal; return true;
    case '@':
    case 'p': *Signs = Sign_Player; return true;
    case '+':
    case 'P': *Signs = Sign_Player | Sign_Goal; return true;
    case '$':
    case 'b': *Signs = Sign_Box; return true;
    case '*':
    case 'B': *Signs = Sign_Box | Sign_Goal; return true;
    default: return false;
    }
}

sign_grid NewSignGrid(u32 Width, u32 Height) {
    return (sign_grid){Width + 2, Height + 2, Allocate(u8, (Width + 2) * (Height + 2))};
}

sign_grid GridOfRows(text Rows, char RowEnd) {
    size_t Width = 0, Height = 0;
    for (text Rest = Rows; Rest.Size; Height++) {
        text Row = TakeUntil(&Rest, RowEnd);
        Width = Maximum(Width, Row.Size);
    }
    if (Maximum(Width, Height) > MAX_SOKOBAN_SIDE)
        return (sign_grid){0};
    sign_grid Grid = NewSignGrid((u32)Width, (u32)Height);
    for (u32 Y = 1; Rows.Size; Y++) {
        text Row = TakeUntil(&Rows, RowEnd);
        for (u32 X = 0; X < Row.Size; X++)
            ReadSign(Row.Data[X], &Grid.Cells[Y * Grid.Width + X + 1]);
    }
    return Grid;
}

cell_range MeasureSigns(const sign_grid *Grid, u8 Signs) {
    cell_range Bounds = {{0, 0}, {0, 0}};
    for (u32 At = 0, Count = 0; At < Grid->Width * Grid->Height; At++) {
        cell Cell = {(s32)(At % Grid->Width), (s32)(At / Grid->Width)};
        if (Grid->Cells[At] & Signs)
            Bounds = Count++ ? RangeWith(Bounds, Cell) : RangeBetween(Cell, Cell);
    }
    return Bounds;
}

u32 FloodSigns(sign_grid *Grid, u32 Start, u8 Mark) {
    u32 Exit = Start;
    u32_array Queue = {0};
    PushItem(&Queue, Start);
    Grid->Cells[Start] |= Mark;
    for (u32 Next = 0; Next < Queue.Count; Next++) {
        u32 At = Queue.Items[Next], X = At % Grid->Width, Y = At / Grid->Width;
        u32 Around[] = {X ? At - 1 : At, X + 1 < Grid->Width ? At + 1 : At, Y ? At - Grid->Width : At,
                        Y + 1 < Grid->Height ? At + Grid->Width : At};
        for (u32 Side = 0; Side < ArrayCount(Around); Side++) {
            if (Around[Side] == At && Exit == Start)
                Exit = At;
            if (Grid->Cells[Around[Side]] & (Sign_Wall | Mark))
                continue;
            Grid->Cells[Around[Side]] |= Mark;
            PushItem(&Queue, Around[Side]);
        }
    }
    FreeItems(&Queue);
    return Exit;
}

static b32 RepeatTail(buffer *Out, size_t Start, size_t Count, problem *Problem) {
    size_t Size = Out->Size - Start;
    if (Start + (u64)Size * Count > MAX_EXPANDED_SIZE)
        return Fail(Problem, "the run lengths pass the limit of %d by %d cells", MAX_SOKOBAN_SIDE,
                    MAX_SOKOBAN_SIDE);
    char *To = ReserveBytes(Out, Size * (Count - 1));
    for (size_t Index = 0; Index < Size * (Count - 1); Index++)
        To[Index] = Out->Data[Start + Index];
    Out->Size += Size * (Count - 1);
    return true;
}

b32 ExpandRuns(text Runs, buffer *Out, problem *Problem) {
    struct {
        size_t Start, Count;
    } Groups[MAX_GROUP_DEPTH];
    u32 Depth = 0;
    for (size_t At = 0; At < Runs.Size; At++) {
        size_t Count = 0, First = At, Start = Out->Size;
        for (; At < Runs.Size && IsDigit(Runs.Data[At]); At++)
            Count = Minimum(Count * 10 + (size_t)(Runs.Data[At] - '0'), MAX_EXPANDED_SIZE + 1);
        if (At > First && (!Count || At == Runs.Size || Runs.Data[At] == ')'))
            return Fail(Problem, "a run length must be at least 1, and have a sign after it");
        Count = Maximum(Count, 1);
        if (Runs.Data[At] == '(') {
            if (Depth == MAX_GROUP_DEPTH)
                return Fail(Problem, "the groups pass the limit of %d inside each other", MAX_GROUP_DEPTH);
            Groups[Depth].Start = Start;
            Groups[Depth++].Count = Count;
            continue;
        }
        if (Runs.Data[At] != ')') {
            AppendByte(Out, Runs.Data[At]);
        } else if (Depth) {
            Start = Groups[--Depth].Start;
            Count = Groups[Depth].Count;
        } else {
            return Fail(Problem, "a ')' closes no group");
        }
        if (!RepeatTail(Out, Start, Count, Problem))
            return false;
    }
    return !Depth || Fail(Problem, "a '(' is not closed on its line");
}
