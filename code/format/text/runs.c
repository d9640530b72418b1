#include "format/text/runs.h"

#include "format/text/spaces.h"

#define MAX_LINES_AT_ONCE 2048
#define MAX_RUN_CACHE_BITS 13
#define WORD_SIZE 8 // A word of fewer letters than this is handled as one u64.

// A small table gets a small cache, as clearing a large one would take longer than the table.
static u32 CacheBitsFor(u64 Cells) {
    return Minimum(HighestBitIndex(Cells | 1) + 2, MAX_RUN_CACHE_BITS);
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
    key_batch Cells;
    u32 Count;
    u32 Values[MAX_RUN_LENGTH + RUN_LENGTH];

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
    Reader->Cache[0].Letters =
        UINT64_MAX; // A word that is empty or too long has the Letters 0, and looks here.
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

// A word is in the slot that its hash gives, or in that slot's partner.
static b32 FindWordSlowly(run_reader *Reader, text Word, u64 Letters, size_t Slot, u32 *Value) {
    parsed_word *Partner = &Reader->Cache[Slot ^ 1];
    if (Letters && Partner->Letters == Letters) {
        *Value = Partner->Value;
        return true;
    }
    if (!Word.Size || !ParsePlainWord(Reader, Word, Value))
        return false;
    if (Letters)
        *(Reader->Cache[Slot].Letters ? Partner : &Reader->Cache[Slot]) = (parsed_word){Letters, *Value};
    return true;
}

// The words that end in the next SPACES_AT_ONCE bytes of a line. Finding all their ends first lets the
// processor work on several words at once.
typedef struct {
    const char *Window;
    u64 Ends;     // A bit for the byte after each word that is still to be scanned.
    size_t Start; // Of the next word, in the window.
} word_scan;

static inline u64 LettersOfNextWord(const word_scan *Scan) {
    static const u64 Masks[SPACES_AT_ONCE] = {0,          0xFF,         0xFFFF,         0xFFFFFF,
                                              0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF};
    return LoadBits((const u8 *)Scan->Window + Scan->Start, WORD_SIZE) &
           Masks[LowestBitIndex(Scan->Ends) - Scan->Start];
}

static inline void SkipNextWord(word_scan *Scan) {
    Scan->Start = (size_t)LowestBitIndex(Scan->Ends) + 1;
    Scan->Ends &= Scan->Ends - 1;
}

static inline size_t SlotOfLetters(u64 Letters, size_t SlotMask) {
    return (size_t)(Letters * 0x9E3779B97F4A7C15U >> (64 - MAX_RUN_CACHE_BITS)) & SlotMask;
}

// Scans words as long as they are in the cache, and returns the end of their values. This loop calls nothing,
// so all that it needs stays in registers.
static inline u32 *ScanCachedWords(const parsed_word *Cache, size_t SlotMask, word_scan *Scan, u32 *Values) {
    for (; Scan->Ends; SkipNextWord(Scan)) {
        u64 Letters = LettersOfNextWord(Scan);
        const parsed_word *Slot = &Cache[SlotOfLetters(Letters, SlotMask)];
        if (Slot->Letters != Letters)
            break;
        *Values++ = Slot->Value;
    }
    return Values;
}

// Scans the words of a line into Values. Returns a bit for each that is no gap, or 0 unless all are plain.
// SPACES_AT_ONCE bytes can be read beyond the line.
static inline u32 ScanRunValues(run_reader *Reader, const char *At, const char *End, u32 *Values) {
    const u32 *First = Values;
    u32 Gaps = 0, GapCount = 0;
    size_t SlotMask = ((size_t)1 << Reader->CacheBits) - 1;
    while (At <= End) {
        u64 LineEnd = End - At < SPACES_AT_ONCE ? (u64)1 << (End - At) : 0;
        word_scan Scan = {At, (FindSpaces(At) & (LineEnd - 1)) | LineEnd, 0};
        if (!Scan.Ends || (u32)(Values - First) + GapCount + CountBits(Scan.Ends) > RUN_LENGTH)
            return 0;
        for (;; SkipNextWord(&Scan)) {
            Values = ScanCachedWords(Reader->Cache, SlotMask, &Scan, Values);
            if (!Scan.Ends)
                break;
            u64 Letters = LettersOfNextWord(&Scan);
            text Word = TextBetween(At + Scan.Start, At + LowestBitIndex(Scan.Ends));
            if (Letters == (u8)RUN_GAP[0])
                Gaps |= 1U << ((u32)(Values - First) + GapCount++);
            else if (!FindWordSlowly(Reader, Word, Letters, SlotOfLetters(Letters, SlotMask), Values++))
                return 0;
        }
        At += Scan.Start;
    }
    return ~Gaps & (u32)(((u64)1 << ((u32)(Values - First) + GapCount)) - 1);
}

// Keys that only rise cannot be duplicates, and the room has been checked, so adding the rows cannot fail.
static void AddScannedCells(run_reader *Reader) {
    size_t Stride = Reader->Level->Tables[Reader->Table].Rows.Stride;
    u32 Size = Reader->Member->Type.ItemSize;
    if (!Reader->Count)
        return;
    u8 *To = AddBatchOfRows(Reader->Level, Reader->Table, Reader->Cells);
    if (Stride == sizeof(u32) && Size == sizeof(u32))
        memcpy(To, Reader->Values, Reader->Count * sizeof(u32));
    else
        for (u32 Index = 0; Index < Reader->Count; Index++)
            StoreBits(To + Index * Stride + Reader->Member->Offset, Size, Reader->Values[Index]);
    Reader->Cells = (key_batch){0};
    Reader->Count = 0;
}

// Adds the cells of one line to those scanned. False, with none added, unless the whole line is plain.
static inline b32 ScanRun(run_reader *Reader, const char *At, const char *End) {
    cell Cell;
    At = ScanCoordinate(At, &Cell.X);
    At = At ? ScanCoordinate(At + 1, &Cell.Y) : NULL;
    if (!At || KeyOfCell(Cell) <= Reader->HighestKey)
        return false;
    key_batch Cells = Reader->Cells;
    if (!AddToBatch(&Cells, KeyOfCell(Cell)))
        AddScannedCells(Reader);
    u32 Present = ScanRunValues(Reader, At + 1, End, Reader->Values + Reader->Count);
    if (!Present || !AddPatternToBatch(&Reader->Cells, KeyOfCell(Cell), Present))
        return false;
    Reader->Count += CountBits(Present);
    Reader->HighestKey = HighestKey(Reader->Cells);
    return true;
}

b32 ReadPlainRuns(run_reader *Reader, line_cursor *Cursor, u64 LastKey) {
    Reader->HighestKey = Maximum(Reader->HighestKey, LastKey);
    const char *At = Cursor->Rest.Data, *End = At + Cursor->Rest.Size;
    u32 Lines = 0;
    if (!CheckRoomForRows(Reader->Level, Reader->Table, (u64)MAX_LINES_AT_ONCE * RUN_LENGTH, &(problem){""}))
        return false;
    for (; Lines < MAX_LINES_AT_ONCE && End - At > SPACES_AT_ONCE; Lines++) {
        const char *LineEnd = memchr(At, '\n', (size_t)(End - At) - SPACES_AT_ONCE);
        if (!LineEnd || !ScanRun(Reader, At, LineEnd))
            break;
        At = LineEnd + 1;
    }
    AddScannedCells(Reader);
    *Cursor = (line_cursor){TextBetween(At, End), Cursor->Number + Lines};
    return Lines > 0;
}

typedef struct {
    char Text[11]; // A space, and the value.
    u8 Size;
    u32 Value; // In an empty slot, a value that does not belong there.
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
    Printer->Cache[0].Value = 1;
    return Printer;
}

static void PrintAndCache(buffer *Out, const run_printer *Printer, const u8 *Item, printed_word *Slot) {
    const value_type *Type = &Printer->Member->Type;
    size_t Start = Out->Size;
    AppendByte(Out, ' ');
    AppendValue(Out, &Printer->Level->Pool, Type, Item, Printer->Spelling);
    if (Out->Size - Start > sizeof(Slot->Text))
        return;
    *Slot = (printed_word){.Size = (u8)(Out->Size - Start), .Value = (u32)LoadBits(Item, Type->ItemSize)};
    memcpy(Slot->Text, Out->Data + Start, Slot->Size);
}

// The tiles of one tileset get neighbouring slots, which keeps the cache's busy part small. Those of other
// tilesets, and flipped ones, start elsewhere.
static inline size_t SlotOfValue(u32 Value, u32 Bits) {
    return (size_t)((u64)Value * 0x1009E3 >> 20) & (((size_t)1 << Bits) - 1);
}

// Copies the words of values as long as they are in the cache, and returns how many that were. This loop
// calls nothing, so all that it needs stays in registers.
static inline u32 AppendCachedValues(buffer *Out, const run_printer *Printer, const u8 *Item, u32 Count,
                                     u32 Size) {
    char *To = ReserveBytes(Out, Count * sizeof(printed_word));
    size_t Stride = Printer->Stride;
    u32 Left = Count, Bits = Printer->CacheBits;
    const printed_word *Cache = Printer->Cache;
    for (; Left; Left--, Item += Stride) {
        u32 Value = (u32)LoadBits(Item, Size);
        const printed_word *Slot = &Cache[SlotOfValue(Value, Bits)];
        size_t Printed = Slot->Size;
        if (Slot->Value != Value)
            break;
        memcpy(To, Slot, sizeof(printed_word)); // A copy of a fixed size needs no library call.
        To += Printed;
    }
    Out->Size = (size_t)(To - Out->Data);
    return Count - Left;
}

void AppendRunValues(buffer *Out, run_printer *Printer, const u8 *Row, u32 Count) {
    const u8 *Items = Row + Printer->Member->Offset;
    u32 Size = Printer->Member->Type.ItemSize;
    for (u32 Done = 0; Done < Count; Done++) {
        const u8 *Item = Items + Done * Printer->Stride;
        Done += Size == sizeof(u32) // The usual size gets a loop of its own.
                    ? AppendCachedValues(Out, Printer, Item, Count - Done, sizeof(u32))
                    : AppendCachedValues(Out, Printer, Item, Count - Done, Size);
        Item = Items + Done * Printer->Stride;
        if (Done < Count)
            PrintAndCache(Out, Printer, Item,
                          &Printer->Cache[SlotOfValue((u32)LoadBits(Item, Size), Printer->CacheBits)]);
    }
}
