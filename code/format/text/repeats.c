#include "format/text/rows.h"

#define SHORTEST_ENDING 4 // SlotOfEnding reads this many bytes.

repeat_reader *NewRepeatReader(level *Level, const text_header *Header, const row_plan *Plan) {
    b32 Suits = IsMainTable(Header) && !Plan->Run && Plan->Count > 2 && Plan->Keys[0] == &Plan->Columns[0] &&
                Plan->Keys[1] == &Plan->Columns[1];
    for (u32 Index = 2; Suits && Index < Plan->Count; Index++)
        Suits = Plan->Columns[Index].Kind == Column_Member && Plan->Columns[Index].Member->Role == Role_Core;
    if (!Suits)
        return NULL;
    repeat_reader *Reader = Allocate(repeat_reader, 1);
    Reader->Level = Level;
    Reader->Table = Header->Table;
    return Reader;
}

// The line is followed by a line end, or is a valid row with a value after Y, so the scan stays inside it.
static inline b32 SplitCellLine(text Line, cell *Cell, text *Ending) {
    const char *At = ScanCoordinate(Line.Data, &Cell->X);
    At = At ? ScanCoordinate(At + 1, &Cell->Y) : NULL;
    if (At)
        *Ending = TextBetween(At, Line.Data + Line.Size);
    return At && Ending->Size >= SHORTEST_ENDING;
}

// Hashes only a few bytes of the ending. A collision just sends a line to ReadRow.
static inline u32 SlotOfEnding(text Ending) {
    const u8 *Bytes = (const u8 *)Ending.Data;
    u64 Sample = LoadBits(Bytes, 4) << 32 | LoadBits(Bytes + Ending.Size - 4, 4);
    return (u32)((Sample + Ending.Size + Bytes[Ending.Size / 3]) * 0x9E3779B97F4A7C15U >> 56) % ENDING_SLOTS;
}

void RememberEnding(repeat_reader *Reader, text Line, u64 Key) {
    const struct_layout *Layout = LayoutOf(Reader->Level, Reader->Table);
    const u8 *Row = FindRow(Reader->Level, Reader->Table, Key);
    cell Cell;
    row_ending Ending = {0};
    if (!SplitCellLine(Line, &Cell, &Ending.Text))
        return;
    for (u32 Core = 0; Core < Layout->CoreCount; Core++)
        Ending.Values[Core] =
            (u32)LoadBits(Row + Layout->Core[Core]->Offset, Layout->Core[Core]->Type.ItemSize);
    Reader->Slots[SlotOfEnding(Ending.Text)] = Ending;
}

// Returns how many rows it added. It stops at a key that is taken or past a limit, which ReadRow will report.
static u32 AddScannedRows(const repeat_reader *Reader, u32 Total) {
    const struct_layout *Layout = LayoutOf(Reader->Level, Reader->Table);
    size_t Stride = Reader->Level->Tables[Reader->Table].Rows.Stride;
    problem Problem;
    for (u32 Done = 0, Count; Done < Total; Done += Count) {
        Count = Total - Done;
        u8 *Rows = AddRows(Reader->Level, Reader->Table, Reader->Keys + Done, &Count, &Problem);
        if (!Rows)
            return Done;
        for (u32 Core = 0; Core < Layout->CoreCount; Core++) {
            u8 *To = Rows + Layout->Core[Core]->Offset;
            u32 Size = Layout->Core[Core]->Type.ItemSize;
            for (size_t Index = 0, End = Count; Index < End; Index++)
                StoreBits(To + Index * Stride, Size, Reader->Endings[Done + Index]->Values[Core]);
        }
    }
    return Total;
}

b32 ReadRepeatedRows(repeat_reader *Reader, line_cursor *Cursor) {
    u32 Count = 0;
    const char *At = Cursor->Rest.Data, *End = At + Cursor->Rest.Size;
    for (; Count < MAX_REPEATS_AT_ONCE; Count++) {
        const char *LineEnd = memchr(At, '\n', (size_t)(End - At));
        cell Cell;
        text Ending;
        if (!LineEnd || !SplitCellLine(TextBetween(At, LineEnd), &Cell, &Ending))
            break;
        Reader->Endings[Count] = &Reader->Slots[SlotOfEnding(Ending)];
        if (!TextsMatch(Reader->Endings[Count]->Text, Ending))
            break;
        Reader->Keys[Count] = KeyOfCell(Cell);
        At = LineEnd + 1;
    }
    u32 Added = AddScannedRows(Reader, Count);
    if (Added == Count)
        *Cursor = (line_cursor){TextBetween(At, End), Cursor->Number + Count};
    for (u32 Index = 0; Added < Count && Index < Added; Index++)
        TakeLine(Cursor, &(text){0});
    return Added > 0;
}
