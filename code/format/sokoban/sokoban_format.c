// The rows for Sokoban text and for the XML of .slc files.
#include "format/sokoban/sokoban.h"

// Spaces at the end do not count, and the three signs for floor count as one.
static u64 HashBoardRow(u64 Hash, text Row) {
    while (Row.Size && strchr(" \t\r", Row.Data[Row.Size - 1]))
        Row.Size--;
    for (size_t Index = 0; Index < Row.Size; Index++)
        Hash = MixBits(Hash + (Row.Data[Index] == '-' || Row.Data[Index] == '_' ? ' ' : (u8)Row.Data[Index]));
    return MixBits(Hash + 1);
}

static entry_list *ListPuzzleEntries(const level_source *Source, diagnostics *Diagnostics) {
    sokoban_collection *Collection = Allocate(sokoban_collection, 1);
    if (IsSokobanXml(Source->Schema, Source->Bytes))
        ScanSokobanXml(Source->Bytes, Collection, Diagnostics);
    else
        ScanSokobanText(Source->Schema, Source->Bytes, Collection, Diagnostics);
    ForEach(const sokoban_puzzle, Puzzle, &Collection->Puzzles) {
        collection_entry Entry = {.Title = Puzzle->Title};
        for (u32 Line = Puzzle->Board.First; Line < Puzzle->Board.End; Line++)
            Entry.Hash = HashBoardRow(Entry.Hash, Collection->Lines.Items[Line]);
        PushItem(&Collection->Entries, Entry);
    }
    return &Collection->Entries;
}

static void FreePuzzleEntries(entry_list *Entries) {
    FreeCollection((sokoban_collection *)Entries);
    Release(Entries);
}

static level *ReadPuzzleEntry(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    const sokoban_collection *Collection = (const sokoban_collection *)Source->Entries;
    level *Level = NewLevel(Source->Schema);
    Release(ReadPuzzleAndBoard(Level, Collection, &Collection->Puzzles.Items[Index], Diagnostics).Cells);
    return Level;
}

// A key for each row of a board or, with OfPieces, for each player, box and goal by its sign and place.
static key_map ListBoardFeatures(const entry_list *Entries, u32 Index, b32 OfPieces) {
    const sokoban_collection *Collection = (const sokoban_collection *)Entries;
    key_map Features = {0};
    line_span Board = Collection->Puzzles.Items[Index].Board;
    for (u32 Line = Board.First; Line < Board.End; Line++) {
        text Row = Collection->Lines.Items[Line];
        if (!OfPieces)
            SetMapped(&Features, HashBoardRow(0, TrimSpace(Row)), 1);
        for (size_t X = 0; OfPieces && X < Row.Size; X++)
            if (!strchr("#-_ \t\r", Row.Data[X]))
                SetMapped(&Features, (u64)(Line - Board.First) << 40 | X << 8 | (u8)Row.Data[X], 1);
    }
    return Features;
}

// An edited board keeps at least half of its rows, and half of its pieces.
static b32 AreBoardsSimilar(const entry_list *Old, u32 OldIndex, const entry_list *New, u32 NewIndex) {
    b32 AreSimilar = true;
    for (b32 OfPieces = false; OfPieces <= true; OfPieces++) {
        key_map Before = ListBoardFeatures(Old, OldIndex, OfPieces),
                After = ListBoardFeatures(New, NewIndex, OfPieces);
        u32 Kept = 0;
        for (map_walk Walk = {.Map = &Before}; NextKey(&Walk);)
            Kept += GetMapped(&After, Walk.Key);
        AreSimilar &= 2 * Kept >= Before.Count;
        FreeMap(&Before);
        FreeMap(&After);
    }
    return AreSimilar;
}

internal const file_format *SokobanFormat(void) {
    static const file_format Format = {
        .Name = "Sokoban text",
        .Number = 3,
        .Extensions = {".xsb", ".sok", ".txt"},
        .SharedExtension = ".txt",
        .EntryNoun = "puzzle",
        .IsFreeText = true,
        .CanLoseData = true,
        .LacksIDs = true,
        .LacksOrigin = true,
        .IsOffered = HasSokoban,
        .Recognise = IsSokobanText,
        .LooksLikeLevel = HasBoardWithPlayer,
        .Read = ReadPuzzleEntry,
        .Write = EDITOR_ONLY(WriteSokobanLevel),
        .ListEntries = ListPuzzleEntries,
        .FreeEntries = FreePuzzleEntries,
        .ReplaceEntry = EDITOR_ONLY(ReplaceSokobanPuzzle),
        .AddEntry = EDITOR_ONLY(AddSokobanPuzzle),
        .BytesOfEntry = EDITOR_ONLY(BytesOfSokobanPuzzle),
        .AreEntriesSimilar = EDITOR_ONLY(AreBoardsSimilar),
        .LossDialog = {.Title = "Not Saved As Sokoban Text",
                       .Advice = "The file is as it was. Save Text writes the whole level beside it."},
    };
    return &Format;
}

internal const file_format *SlcFormat(void) {
    static const file_format Format = {
        .Name = "Sokoban XML",
        .Number = 6,
        .Extensions = {".slc"},
        .Fallback = ".xsb",
        .EntryNoun = "puzzle",
        .IsOffered = HasSokoban,
        .Recognise = IsSokobanXml,
        .Read = ReadPuzzleEntry,
        .ListEntries = ListPuzzleEntries,
        .FreeEntries = FreePuzzleEntries,
        .ReplaceEntry = EDITOR_ONLY(ReplaceSlcPuzzle),
        .AddEntry = EDITOR_ONLY(AddSlcPuzzle),
        .IsAddedEntry = EDITOR_ONLY(IsAddedSlcPuzzle),
        .BytesOfEntry = EDITOR_ONLY(BytesOfSlcPuzzle),
        .AreEntriesSimilar = EDITOR_ONLY(AreBoardsSimilar),
        .ReadOnly = {"Tabula reads .slc collections, but does not write them", ".sok or .omm"},
    };
    return &Format;
}
