#include "format/text/chunks.h"

#define MAX_COORDINATE_DIGITS 7 // So that it cannot pass MAX_COORDINATE.
#define SHORTEST_ENDING 4       // "1 1", after its space.
#define MAX_ROWS_AT_ONCE 65535  // The caller reports progress in between.

b32 CanRepeatChunkRows(const text_header *Header, const row_plan *Plan) {
    b32 Can = Header->Kind == Header_Known && Header->Table == Table_Chunks && !Header->Member &&
              Plan->Columns[0].Kind == Column_X && Plan->Columns[1].Kind == Column_Y;
    for (u32 Index = 2; Can && Index < Plan->Count; Index++)
        Can = Plan->Columns[Index].Kind == Column_Member && Plan->Columns[Index].Member->Role == Role_Core;
    return Can;
}

// A valid row has a space after both numbers, and any other a line end, so this stays inside. Returns the
// space after the number, or null.
static inline const char *ScanCoordinate(const char *At, s32 *Coordinate) {
    b32 IsNegative = *At == '-';
    const char *First = At += IsNegative;
    u32 Value = 0;
    for (; IsDigit(*At); At++)
        Value = Value * 10 + (u32)(*At - '0');
    if (At == First || At - First > MAX_COORDINATE_DIGITS || *At != ' ')
        return NULL;
    *Coordinate = IsNegative ? -(s32)Value : (s32)Value;
    return At;
}

static inline b32 SplitChunkLine(text Line, cell *Cell, text *Ending) {
    const char *At = ScanCoordinate(Line.Data, &Cell->X);
    At = At ? ScanCoordinate(At + 1, &Cell->Y) : NULL;
    if (At)
        *Ending = TextBetween(At, Line.Data + Line.Size);
    return At && Ending->Size >= SHORTEST_ENDING;
}

static inline u32 SlotOfEnding(text Ending) {
    const u8 *Bytes = (const u8 *)Ending.Data;
    u64 Sample = LoadBits(Bytes, 4) << 32 | LoadBits(Bytes + Ending.Size - 4, 4);
    return (u32)((Sample + Ending.Size + Bytes[Ending.Size / 3]) * 0x9E3779B97F4A7C15U >> 56) %
           CHUNK_ENDING_SLOTS;
}

void RememberChunkRow(chunk_endings *Endings, const level *Level, text Line, u64 Key) {
    const member *MainType = Level->Schema->MainType;
    const u8 *Row = FindRow(Level, Table_Chunks, Key);
    cell Cell;
    text Ending;
    if (SplitChunkLine(Line, &Cell, &Ending))
        Endings->Slots[SlotOfEnding(Ending)] =
            (chunk_ending){Ending, TypeOfRow(Level->Tables[Table_Chunks].Layout, Row),
                           (u32)LoadBits(Row + MainType->Offset, MainType->Type.ItemSize)};
}

// Rows that rise within one strip, which the level does not have yet.
typedef struct {
    u64 FirstKey, Present;
    u32 Count;
    const chunk_ending *Endings[STRIP_SIZE];
} chunk_run;

static void SetChunkTypes(const level *Level, u8 *Row, const chunk_ending *const *Endings, u32 Count) {
    member Type = *Level->Tables[Table_Chunks].Layout->Type, MainType = *Level->Schema->MainType;
    size_t Stride = Level->Tables[Table_Chunks].Rows.Stride;
    for (u32 Index = 0; Index < Count; Index++, Row += Stride) {
        StoreBits(Row + Type.Offset, Type.Type.ItemSize, Endings[Index]->Type);
        StoreBits(Row + MainType.Offset, MainType.Type.ItemSize, Endings[Index]->MainType);
    }
}

static void EndChunkRun(level *Level, chunk_run *Run) {
    SetChunkTypes(Level, AddStripOfRows(Level, Table_Chunks, Run->FirstKey, Run->Present), Run->Endings,
                  Run->Count);
    Run->Present = Run->Count = 0;
}

static b32 AddKnownChunk(level *Level, chunk_run *Run, u64 Key, const chunk_ending *Ending) {
    u64 Bit = (u64)1 << (Key & STRIP_MASK);
    if (!Run->Count || (Key & ~STRIP_MASK) != Run->FirstKey || Bit <= Run->Present) {
        EndChunkRun(Level, Run);
        if (FindStrip(&Level->Tables[Table_Chunks].Rows, Key) ||
            CountRows(Level, Table_Chunks) > MAX_CHUNKS - STRIP_SIZE) {
            problem Problem;
            u8 *Row = AddRow(Level, Table_Chunks, Key, &Problem);
            SetChunkTypes(Level, Row, &Ending, Row ? 1 : 0);
            return Row != NULL;
        }
        Run->FirstKey = Key & ~STRIP_MASK;
    }
    Run->Present |= Bit;
    Run->Endings[Run->Count++] = Ending;
    return true;
}

u32 RepeatChunkRows(const chunk_endings *Endings, level *Level, text *Rest) {
    chunk_run Run;
    Run.FirstKey = Run.Present = Run.Count = 0;
    u32 Count = 0;
    const char *At = Rest->Data, *End = At + Rest->Size;
    for (const char *LineEnd;
         Count < MAX_ROWS_AT_ONCE && (LineEnd = memchr(At, '\n', (size_t)(End - At))) != NULL;
         At = LineEnd + 1, Count++) {
        cell Cell;
        text Ending;
        if (!SplitChunkLine(TextBetween(At, LineEnd), &Cell, &Ending))
            break;
        const chunk_ending *Known = &Endings->Slots[SlotOfEnding(Ending)];
        if (!TextsMatch(Known->Text, Ending) || !AddKnownChunk(Level, &Run, KeyOfCell(Cell), Known))
            break;
    }
    EndChunkRun(Level, &Run);
    *Rest = TextBetween(At, End);
    return Count;
}
