#include "format/text/runs.h"

#define MAX_CELLS_AT_ONCE 4096
#define MAX_RUN_CACHE_BITS 13
#define WORD_SIZE 8 // A word of fewer letters than this is handled as one u64.
#define EACH_BYTE 0x0101010101010101U

// A small table gets a small cache, as clearing a large one would take longer than the table.
static u32 CacheBitsFor(u64 Cells) {
    return Minimum(HighestBitIndex(Cells | 1) + 2, MAX_RUN_CACHE_BITS);
}

static inline u32 SlotInCache(u64 Key, u32 Bits) {
    return (u32)(Key * 0x9E3779B97F4A7C15U >> (64 - Bits));
}

typedef struct {
    u64 Letters; // The first is the lowest byte. 0 in an empty slot.
    u32 Value;
} parsed_word;

struct run_reader {
    level *Level;
    table_id Table;
    const member *Member;
    u32 CacheBits;
    u64 HighestKey; // In the table, or among the scanned cells.

    // The cells that have been scanned, and whose rows are still to be added.
    u32 Count;
    u64 Keys[MAX_CELLS_AT_ONCE + RUN_LENGTH];
    u32 Values[MAX_CELLS_AT_ONCE + RUN_LENGTH];

    parsed_word Cache[];
};

run_reader *NewRunReader(level *Level, const text_header *Header, const row_plan *Plan, size_t TextSize) {
    const struct_layout *Layout = LayoutOf(Level, Header->Table);
    b32 IsMachineLittleEndian = *(const u8 *)&(u16){1};
    b32 HasUsualColumns = Plan->Count == 3 && Plan->Run == &Plan->Columns[1] && Plan->Run == Plan->Keys[1] &&
                          Plan->Columns[2].Member == Layout->Core[0];
    if (!Layout->CellKind || !IsMainTable(Header) || !HasUsualColumns || CountRows(Level, Header->Table) ||
        !IsMachineLittleEndian)
        return NULL;
    u32 Bits = CacheBitsFor(TextSize / 4);
    run_reader *Reader = AllocateZeroed(sizeof(run_reader) + (sizeof(parsed_word) << Bits));
    Reader->Level = Level;
    Reader->Table = Header->Table;
    Reader->Member = Layout->Core[0];
    Reader->CacheBits = Bits;
    return Reader;
}

// False for a word that ReadRow might refuse, warn of, or cut in two.
static b32 ParsePlainWord(const run_reader *Reader, text Word, u32 *Value) {
    const value_type *Type = &Reader->Member->Type;
    for (size_t At = 0; At < Word.Size; At++)
        if (!IsDigit(Word.Data[At]) && !IsLower(ToLower(Word.Data[At])) && Word.Data[At] != ':' &&
            Word.Data[At] != '_')
            return false;
    if (Type->Kind == Kind_Tile)
        return ParseTile(Word, Value);
    const enum_entry *Entry = Type->Kind == Kind_Enum ? FindEntryByName(Type->Enum, Word) : NULL;
    s32 Number = 0;
    b32 Ok = Entry || (Type->Kind == Kind_Unsigned && ParseIntegerBetween(Word, 0, UINT16_MAX, &Number));
    *Value = Entry ? (u32)Entry->Value : (u32)Number;
    return Ok;
}

// Returns the end of the word, or null if it is not a plain value. WORD_SIZE bytes can be read at At.
static inline const char *ScanRunValue(run_reader *Reader, const char *At, u32 *Value) {
    u64 Letters = LoadBits((const u8 *)At, WORD_SIZE);
    u64 Ends = (Letters - EACH_BYTE * (' ' + 1)) & ~Letters & EACH_BYTE * 0x80; // Exact for the first space.
    if (!Ends) {
        const char *End = At;
        while ((u8)*End > ' ')
            End++;
        return ParsePlainWord(Reader, TextBetween(At, End), Value) ? End : NULL;
    }
    u32 Size = LowestBitIndex(Ends) / 8;
    Letters &= (Ends ^ (Ends - 1)) >> 8;
    parsed_word *Slot = &Reader->Cache[SlotInCache(Letters, Reader->CacheBits)];
    if (Slot->Letters != Letters || !Size) {
        if (!Size || !ParsePlainWord(Reader, (text){At, Size}, Value))
            return NULL;
        *Slot = (parsed_word){Letters, *Value};
    }
    *Value = Slot->Value;
    return At + Size;
}

// Adds the cells of one line to those scanned. False, with none added, unless the whole line is plain.
static inline b32 ScanRun(run_reader *Reader, const char *At, const char *LineEnd) {
    cell Cell;
    At = ScanCoordinate(At, &Cell.X);
    At = At ? ScanCoordinate(At + 1, &Cell.Y) : NULL;
    if (!At || KeyOfCell(Cell) <= Reader->HighestKey)
        return false;
    u32 Count = Reader->Count;
    for (u64 Key = KeyOfCell(Cell), End = Key + RUN_LENGTH; At && *At == ' ' && Key < End; Key++) {
        if (At[1] == RUN_GAP[0]) {
            At += 2;
            continue;
        }
        Reader->Keys[Count] = Key;
        At = ScanRunValue(Reader, At + 1, &Reader->Values[Count++]);
    }
    if (At != LineEnd || Count == Reader->Count)
        return false;
    Reader->Count = Count;
    Reader->HighestKey = Reader->Keys[Count - 1];
    return true;
}

static void AddScannedCells(run_reader *Reader) {
    size_t Stride = Reader->Level->Tables[Reader->Table].Rows.Stride;
    u32 Size = Reader->Member->Type.ItemSize;
    problem Problem;
    for (u32 Done = 0, Count; Done < Reader->Count; Done += Count) {
        Count = Reader->Count - Done;
        u8 *To = AddRows(Reader->Level, Reader->Table, Reader->Keys + Done, &Count, &Problem) +
                 Reader->Member->Offset;
        for (size_t Index = 0, End = Count; Index < End; Index++)
            StoreBits(To + Index * Stride, Size, Reader->Values[Done + Index]);
    }
}

// Keys that only rise cannot be duplicates, and the room is checked first, so adding the rows cannot fail.
b32 ReadPlainRuns(run_reader *Reader, line_cursor *Cursor, u64 LastKey) {
    Reader->HighestKey = Maximum(Reader->HighestKey, LastKey);
    const char *At = Cursor->Rest.Data, *End = At + Cursor->Rest.Size;
    u32 FirstLine = Cursor->Number;
    if (!CheckRoomForRows(Reader->Level, Reader->Table, ArrayCount(Reader->Keys), &(problem){""}))
        return false;
    for (Reader->Count = 0; Reader->Count < MAX_CELLS_AT_ONCE && End - At > WORD_SIZE; Cursor->Number++) {
        const char *LineEnd = memchr(At, '\n', (size_t)(End - At) - WORD_SIZE);
        if (!LineEnd || !ScanRun(Reader, At, LineEnd))
            break;
        At = LineEnd + 1;
    }
    AddScannedCells(Reader);
    Cursor->Rest = TextBetween(At, End);
    return Cursor->Number != FirstLine;
}

typedef struct {
    char Text[11]; // A space, and the value.
    u8 Size;       // 0 in an empty slot.
    u32 Value;
} printed_word;

struct run_printer {
    const level *Level;
    const member *Member;
    size_t Stride;
    enum_spelling Spelling;
    u32 CacheBits;
    printed_word Cache[];
};

run_printer *NewRunPrinter(const level *Level, table_id Table, enum_spelling Spelling) {
    if (!LayoutOf(Level, Table)->CellKind)
        return NULL;
    u32 Bits = CacheBitsFor(CountRows(Level, Table));
    run_printer *Printer = AllocateZeroed(sizeof(run_printer) + (sizeof(printed_word) << Bits));
    *Printer = (run_printer){Level, LayoutOf(Level, Table)->Core[0], Level->Tables[Table].Rows.Stride,
                             Spelling, Bits};
    return Printer;
}

static void PrintAndCache(buffer *Out, const run_printer *Printer, const u8 *Item, printed_word *Slot) {
    const value_type *Type = &Printer->Member->Type;
    size_t Start = Out->Size;
    AppendByte(Out, ' ');
    AppendValue(Out, &Printer->Level->Pool, Type, Item, Printer->Spelling);
    Slot->Value = (u32)LoadBits(Item, Type->ItemSize);
    Slot->Size = Out->Size - Start <= sizeof(Slot->Text) ? (u8)(Out->Size - Start) : 0;
    memcpy(Slot->Text, Out->Data + Start, Slot->Size);
}

void AppendRunValues(buffer *Out, run_printer *Printer, const u8 *Row, u32 Count) {
    const u8 *Item = Row + Printer->Member->Offset;
    u32 Size = Printer->Member->Type.ItemSize, Bits = Printer->CacheBits;
    size_t Stride = Printer->Stride;
    char *To = ReserveBytes(Out, Count * sizeof(printed_word));
    for (; Count; Count--, Item += Stride) {
        u32 Value = (u32)LoadBits(Item, Size);
        printed_word *Slot = &Printer->Cache[SlotInCache(Value, Bits)];
        if (Slot->Value == Value && Slot->Size) {
            size_t Printed = Slot->Size;
            memcpy(To, Slot, sizeof(printed_word)); // A copy of a fixed size needs no library call.
            To += Printed;
            continue;
        }
        Out->Size = (size_t)(To - Out->Data);
        PrintAndCache(Out, Printer, Item, Slot);
        To = ReserveBytes(Out, Count * sizeof(printed_word));
    }
    Out->Size = (size_t)(To - Out->Data);
}
