#include "level/painting.h"

#include <stdlib.h>

b32 CoverRange(cell_range Range, cell_list *Out) {
    if (Out->Count + CountCells(Range) > MAX_TOOL_CELLS)
        return false;
    for (s32 X = Range.Min.X; X <= Range.Max.X; X++)
        for (s32 Y = Range.Min.Y; Y <= Range.Max.Y; Y++)
            PushItem(Out, (cell){X, Y});
    return true;
}

static cell_range BrushAt(cell Center, u32 Size) {
    cell Min = {Center.X - ((s32)Size - 1) / 2, Center.Y - ((s32)Size - 1) / 2};
    return (cell_range){Min, {Min.X + (s32)Size - 1, Min.Y + (s32)Size - 1}};
}

void CoverLine(cell From, cell To, u32 Size, cell_list *Out) {
    s64 Across = llabs((s64)To.X - From.X), Down = llabs((s64)To.Y - From.Y);
    cell_range Fresh = BrushAt(From, Size);
    // After the first square, each step adds only the brush's leading edge.
    for (s64 X = 0, Y = 0; CoverRange(Fresh, Out) && (X < Across || Y < Down);) {
        b32 IsAcross = (2 * X + 1) * Down < (2 * Y + 1) * Across;
        b32 IsForward = IsAcross ? To.X > From.X : To.Y > From.Y;
        *(IsAcross ? &X : &Y) += 1;
        *(IsAcross ? &From.X : &From.Y) += IsForward ? 1 : -1;
        Fresh = BrushAt(From, Size);
        if (IsAcross)
            Fresh.Min.X = Fresh.Max.X = IsForward ? Fresh.Max.X : Fresh.Min.X;
        else
            Fresh.Min.Y = Fresh.Max.Y = IsForward ? Fresh.Max.Y : Fresh.Min.Y;
    }
}

// 0 for an empty cell.
static u64 GroundAt(const level *Level, cell Cell) {
    const u8 *Chunk = FindRow(Level, Table_Chunks, KeyOfCell(Cell));
    return Chunk ? (u64)TypeOfRow(Level->Tables[Table_Chunks].Layout, Chunk) + 1 : 0;
}

static u64 FencedBits(u64 FirstKey, cell_range Fence) {
    cell Top = CellOfKey(FirstKey);
    s64 Low = Maximum((s64)Fence.Min.Y - Top.Y, 0), High = Minimum((s64)Fence.Max.Y - Top.Y, STRIP_SIZE - 1);
    if (Top.X < Fence.Min.X || Top.X > Fence.Max.X || Low > High)
        return 0;
    return UINT64_MAX >> (STRIP_SIZE - 1 - High) & UINT64_MAX << Low;
}

static u64 BitsWithGround(const level *Level, u64 FirstKey, u64 Ground) {
    const level_table *Chunks = &Level->Tables[Table_Chunks];
    const strip *Strip = FindStrip(&Chunks->Rows, FirstKey);
    if (!Ground || !Strip)
        return Ground ? 0 : ~(Strip ? Strip->Present : 0);
    const member *Type = Chunks->Layout->Type;
    const u8 *Value = Strip->Rows + Type->Offset;
    u64 Bits = 0;
    for (u64 Left = Strip->Present; Left; Left &= Left - 1, Value += Chunks->Rows.Stride)
        Bits |= (u64)(LoadBits(Value, Type->Type.ItemSize) + 1 == Ground) << LowestBitIndex(Left);
    return Bits;
}

// Spreads the seeds through the runs of open bits that they are in, twice as far with each turn.
static u64 SpreadBits(u64 Seeds, u64 Open) {
    u64 Up = Open, Down = Open;
    Seeds &= Open;
    for (u32 Reach = 1; Reach < STRIP_SIZE; Reach *= 2) {
        Seeds |= (Seeds << Reach & Up) | (Seeds >> Reach & Down);
        Up &= Up << Reach;
        Down &= Down >> Reach;
    }
    return Seeds;
}

// A strip is a piece of one column, and is filled at once. What is new in it seeds its four neighbours.
b32 CoverRegion(level_writer *Writer, cell Start, cell_range Fence, u32 Limit) {
    const u64 Column = (u64)1 << 32;
    u64 Ground = GroundAt(Writer->Level, Start);
    key_strips *Seeds = &Writer->Seeds;
    ClearKeys(&Writer->Cells);
    Seeds->Count = 0;
    PushItem(Seeds, StripOfKey(KeyOfCell(Start)));
    while (Seeds->Count && Writer->Cells.Count <= Limit) {
        key_strip Seed = Seeds->Items[--Seeds->Count];
        u64 Key = Seed.FirstKey, Open = FencedBits(Key, Fence) & ~KeysInStrip(&Writer->Cells, Key);
        if (!(Seed.Present & Open))
            continue;
        u64 New = SpreadBits(Seed.Present, Open & BitsWithGround(Writer->Level, Key, Ground));
        AddKeys(&Writer->Cells, (key_strip){Key, New});
        key_strip Around[] = {{Key - Column, New},
                              {Key + Column, New},
                              {Key - STRIP_SIZE, New << (STRIP_SIZE - 1)},
                              {Key + STRIP_SIZE, New >> (STRIP_SIZE - 1)}};
        for (u32 Index = 0; Index < ArrayCount(Around); Index++)
            if (Around[Index].Present)
                PushItem(Seeds, Around[Index]);
    }
    return Writer->Cells.Count <= Limit;
}
