#include "support/grid_format.h"

#include "base/hash.h"
#include "format/io/formats.h"
#include "support/testing.h"

#define GRID_SIGNATURE "!grids\n"
#define MAX_GRID_SIDE 64

typedef struct {
    entry_list Entries;
    text_array Rows; // All the rows of each entry.
} grid_list;

static b32 IsGridFile(const schema *Schema, text Bytes) {
    (void)Schema;
    return StartsWith(Bytes, Literal(GRID_SIGNATURE));
}

static entry_list *ListGrids(const level_source *Source, diagnostics *Diagnostics) {
    (void)Diagnostics;
    grid_list *List = Allocate(grid_list, 1);
    for (text Rest = TextFrom(Source->Bytes, strlen(GRID_SIGNATURE)); StartsWith(Rest, Literal("= "));) {
        text Title = TextFrom(TakeUntil(&Rest, '\n'), 2), Rows = TextBefore(Rest, FindByte(Rest, '='));
        PushItem(&List->Entries, (collection_entry){Title, HashText(0, Rows)});
        PushItem(&List->Rows, Rows);
        Rest = TextFrom(Rest, Rows.Size);
    }
    return &List->Entries;
}

static void FreeGrids(entry_list *Entries) {
    grid_list *List = (grid_list *)Entries;
    FreeItems(&List->Entries);
    FreeItems(&List->Rows);
    Release(List);
}

static level *ReadGrid(const level_source *Source, u32 Index, diagnostics *Diagnostics) {
    level *Level = NewLevel(Source->Schema);
    const struct_layout *Layout = &Source->Schema->Tables[Table_Chunks];
    text Rest = ((const grid_list *)Source->Entries)->Rows.Items[Index];
    for (s32 Y = 0; Rest.Size; Y++) {
        text Row = TakeUntil(&Rest, '\n');
        for (s32 X = 0; X < (s32)Row.Size; X++) {
            if (Row.Data[X] == '.')
                continue;
            if (!IsDigit(Row.Data[X]))
                Report(Diagnostics, Severity_Error, InFile, "'%c' is not a chunk", Row.Data[X]);
            u8 *Chunk = AddRow(Level, Table_Chunks, KeyOfCell((cell){X, Y}), &(problem){""});
            SetRowType(Layout, Chunk, (u32)(Row.Data[X] - '0'));
        }
    }
    return Level;
}

static b32 AppendGridRows(const level *Level, buffer *Out, diagnostics *Losses) {
    ReportLostExtraTables(Level, "a grid", Losses);
    if (CountRows(Level, Table_Entities))
        Report(Losses, Severity_Error, InFile, "a grid would lose the entities (%u)",
               CountRows(Level, Table_Entities));
    u32 Left = CountRows(Level, Table_Chunks);
    for (s32 Y = 0; Left && Y < MAX_GRID_SIDE; Y++) {
        for (s32 X = 0; X < MAX_GRID_SIDE; X++) {
            const u8 *Chunk = FindRow(Level, Table_Chunks, KeyOfCell((cell){X, Y}));
            AppendByte(Out, (char)(Chunk ? '0' + TypeOfRow(LayoutOf(Level, Table_Chunks), Chunk) : '.'));
            Left -= Chunk != NULL;
        }
        while (Out->Data[Out->Size - 1] == '.')
            Out->Size--;
        AppendByte(Out, '\n');
    }
    if (Left)
        Report(Losses, Severity_Error, InFile, "a grid would lose the chunks outside it (%u)", Left);
    return !HasErrors(Losses);
}

// Appends Before, the level's rows and After, or nothing.
static b32 AppendGridBetween(const level *Level, text Before, text After, buffer *Out, diagnostics *Losses) {
    size_t Start = Out->Size;
    AppendText(Out, Before);
    b32 Ok = AppendGridRows(Level, Out, Losses);
    AppendText(Out, After);
    Out->Size = Ok ? Out->Size : Start;
    return Ok;
}

static b32 WriteGrid(const level *Level, enum_spelling Spelling, buffer *Out, diagnostics *Losses) {
    (void)Spelling;
    return AppendGridBetween(Level, Literal(GRID_SIGNATURE "= Untitled\n"), Literal(""), Out, Losses);
}

static b32 ReplaceGrid(const level *Level, const level_source *Old, u32 Index, buffer *Out,
                       diagnostics *Losses) {
    text Rows = ((const grid_list *)Old->Entries)->Rows.Items[Index];
    text Before = TextBetween(Old->Bytes.Data, Rows.Data);
    return AppendGridBetween(Level, Before, TextFrom(Old->Bytes, Before.Size + Rows.Size), Out, Losses);
}

const file_format *GridFormat(void) {
    static const file_format Row = {
        .Name = "a grid file",
        .Number = 100,
        .Extensions = {".grids"},
        .EntryNoun = "grid",
        .CanLoseData = true,
        .Recognise = IsGridFile,
        .Read = ReadGrid,
        .Write = WriteGrid,
        .ListEntries = ListGrids,
        .FreeEntries = FreeGrids,
        .ReplaceEntry = ReplaceGrid,
        .LossDialog = {.Title = "Not Saved As A Grid", .Advice = "A grid holds only chunks."},
    };
    if (FindFormatByNumber(Row.Number) != &Row)
        assert_true(RegisterFormat(&Row));
    return &Row;
}
