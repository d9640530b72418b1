#include "editor/board/actions.h"
#include "editor/board/active_layer.h"
#include "editor/board/level_links.h"
#include "level/editing/cell_grids.h"
#include "merge/carried_art.h"
#include "merge/fields.h"

// These two are followed by the document's ClipboardMark and the hash of its path.
#define COPIED_FROM "/// Copied from level "
#define CUT_FROM "/// Cut from level "
#define CUT_LINKS "/// Before the cut: " // See level/editing/links.c.
// The ID, type and table of a row that was not copied, but refers to or is referred to by one that was. The
// type is there because, once the file has been loaded again, the ID may be another row's. An entity's table
// is left out.
#define LINKED_WITH "/// Linked with "
#define ART_FOLDER "/// Tilesets are found from " // The folder of the level.
#define ACTIVE_LAYER \
    "/// All of it is from the active layer" // So it is pasted into the one that is active then.

static b32 IsSelectionInActiveLayer(const board *Board) {
    const document *Document = ShownDocument(Board);
    layer Active = PaintedLayer(Board);
    return Active.CellKind && Active.HasTable && !CountSelected(Document, Table_Entities) &&
           CountSelectedCells(Document) &&
           CountSelected(Document, Active.Table) == CountSelectedCells(Document);
}

static void AppendArtComments(const board *Board, const level *Copy, buffer *Out) {
    text Folder = BufferText(&Copy->Folder);
    if (CountRows(Copy, ArtTable(Board->Schema, Art_Tilesets)) && MeasurePrintable(Folder) == Folder.Size)
        AppendFormat(Out, "\n" ART_FOLDER "%.*s", Spread(Folder));
    if (IsSelectionInActiveLayer(Board))
        AppendText(Out, Literal("\n" ACTIVE_LAYER));
}

static void AppendSelectedRows(board *Board, const char *Origin, buffer *Out, key_set *Linked) {
    document *Open = OpenDocument(Board);
    if (!Open->ClipboardMark)
        Open->ClipboardMark = MixBits(HashText(0, Open->Path) + Open->Serial + Board->Writer.Random) | 1;
    level *Copy = ExtractRows(ShownLevel(Board), &ShownDocument(Board)->Selection);
    DetachInnerLinks(Board, Copy);
    CarryArt(Copy, Copy, ShownLevel(Board));
    DefaultFormat()->Write(Copy, Enums_AsNames, Out, &(diagnostics){0});
    AppendArtComments(Board, Copy, Out);
    ListOutsideLinks(Copy, Linked);
    FreeLevel(Copy);
    AppendFormat(Out, "\n%s%016llx %016llx\n", Origin, (unsigned long long)Open->ClipboardMark,
                 (unsigned long long)HashText(0, Open->Path));
}

static void PutOnClipboard(buffer *Text, const level *Level, const key_set *Linked) {
    for (set_walk Walk = {.Set = Linked}; NextInSet(&Walk);) {
        const u8 *Row = FindTarget(Level, Walk.Key);
        table_id Table = TableOfTarget(Walk.Key);
        if (Row)
            AppendFormat(Text, LINKED_WITH "%u %.*s%s%s\n", (u32)Walk.Key,
                         Spread(TypeNameOf(Level, Table, Row)), Table == Table_Entities ? "" : " ",
                         Table == Table_Entities ? "" : LayoutOf(Level, Table)->TableName.Data);
    }
    Platform()->SetClipboard(BufferString(Text));
}

void CopyToClipboard(board *Board) {
    buffer Text = {0};
    key_set Linked = {0};
    AppendSelectedRows(Board, COPIED_FROM, &Text, &Linked);
    PutOnClipboard(&Text, ShownLevel(Board), &Linked);
    FreeKeys(&Linked);
    ShowSuccess(Board->Gui, "Copied %s", DescribeSelection(ShownDocument(Board), &Board->Gui->Scratch));
    FreeBuffer(&Text);
}

void CutToClipboard(board *Board) {
    document *Document = ShownDocument(Board);
    const char *What = DescribeSelection(Document, &Board->Gui->Scratch);
    buffer Text = {0};
    key_set Linked = {0};
    AppendSelectedRows(Board, CUT_FROM, &Text, &Linked);
    size_t Start = Document->History.Open.Size;
    if (DeleteSelectedRows(Board)) {
        AppendCutLinks(&Text, Document->Level, TextFrom(BufferText(&Document->History.Open), Start),
                       CUT_LINKS, &Linked);
        PutOnClipboard(&Text, Document->Level, &Linked);
        ClearSelection(Document);
        ShowSuccess(Board->Gui, "Cut %s", What);
    }
    FreeKeys(&Linked);
    FreeBuffer(&Text);
}

// False if the comment does not start with the prefix.
static b32 ReadComment(const note *Note, const char *Prefix, text *Rest) {
    *Rest = TextFrom(Note->Text, strlen(Prefix));
    return StartsWith(Note->Text, TextOf(Prefix));
}

// The mark finds a document even after a rename. The path finds one that is closed or in another process.
static b32 NamesOpenLevel(const board *Board, text Origin) {
    u64 Mark = 0, Path = 0;
    if (!ParseHex(TakeWord(&Origin), &Mark) || !ParseHex(TakeWord(&Origin), &Path) || !Mark)
        return false;
    for (u32 Index = 0; Index < Board->Documents->Count; Index++)
        if (Board->Documents->Items[Index]->ClipboardMark == Mark)
            return Board->Documents->Items[Index] == ShownDocument(Board);
    return Path == HashText(0, ShownDocument(Board)->Path);
}

static b32 FindComment(const level *Source, const char *Prefix, text *Rest) {
    ForEach(const note, Note, &Source->Notes)
        if (ReadComment(Note, Prefix, Rest))
            return true;
    return false;
}

// Origin is COPIED_FROM or CUT_FROM.
static b32 IsFromOpenLevel(const board *Board, const level *Source, const char *Origin) {
    text Rest;
    return FindComment(Source, Origin, &Rest) && NamesOpenLevel(Board, Rest);
}

// The LINKED_WITH rows that the level still has, with the same type.
static key_set FindLinkedRows(const level *Level, const level *Source) {
    key_set Linked = {0};
    text Rest;
    ForEach(const note, Note, &Source->Notes) {
        u32 ID = ReadComment(Note, LINKED_WITH, &Rest) ? ReadID(TakeWord(&Rest)) : 0;
        text Type = TakeWord(&Rest), TableName = TakeWord(&Rest);
        table_id Table = Table_Entities;
        b32 HasTable = !TableName.Size || FindTable(Level->Schema, TableName, &Table);
        const u8 *Row = ID && HasTable ? FindRow(Level, Table, ID) : NULL;
        if (Row && TextsMatch(TypeNameOf(Level, Table, Row), Type))
            AddKey(&Linked, KeyOfTarget(Table, ID));
    }
    return Linked;
}

// Cut rows get their old IDs and the references to them back, unless an earlier paste took those IDs.
static b32 PasteCutRows(level_writer *Writer, const level *Source, const key_set *Linked, placement Placement,
                        landing *Landing) {
    key_set Returned = {0};
    for (table_id Table = 0; Table < Source->TableCount; Table++)
        for (row_walk Walk = BeginWalk(&Source->Tables[Table].Rows); NextRowOrEnd(&Walk);)
            if (LayoutOf(Source, Table)->KeyKind == KeyKind_ID && !FindRow(Writer->Level, Table, Walk.Key))
                AddKey(&Returned, KeyOfTarget(Table, (u32)Walk.Key));
    b32 Ok = PasteRowsKeepingIDs(Writer, Source, &Returned, Placement, Landing);
    text Line;
    ForEach(const note, Note, &Source->Notes)
        Ok = Ok && (!ReadComment(Note, CUT_LINKS, &Line) || RestoreCutLinks(Writer, Line, &Returned, Linked));
    FreeKeys(&Returned);
    return Ok;
}

placement PlaceAtPointer(board *Board, const layer *Grid, cell_range Bounds) {
    cell To = LayerCellAt(Grid, ScreenToBoard(BoardView(Board), MouseOrCenter(Board)));
    point From = RangeCenter(Bounds);
    return ShiftBy((point){To.X - floor(From.X), To.Y - floor(From.Y)});
}

// Cells that land on equal ones make no edit, but would still become selected.
static b32 CheckCellsCanLand(board *Board, const level *Fitted) {
    b32 Ok = !CountRows(Fitted, Table_Chunks) || CheckLayerEditable(Board, Literal(CHUNK_LAYER));
    for (table_id Table = FirstLayerTable(Board->Schema); Ok && Table < Fitted->TableCount; Table++)
        Ok = !CountRows(Fitted, Table) || CheckLayerIsOpen(Board, LayoutOf(Fitted, Table)->LayerID);
    return Ok;
}

// Linked is null, unless the rows were cut from the open level.
static b32 PasteAndSelect(board *Board, const level *Source, const key_set *Linked, placement Placement) {
    level_writer *Writer = &Board->Writer;
    landing Pasted = {0};
    level *Fitted = FitArtToLevel(Writer, Source,
                                  FindComment(Source, ACTIVE_LAYER, &(text){0}) ? PaintedLayer(Board).ID : 0);
    b32 Ok = Fitted && CheckCellsCanLand(Board, Fitted) &&
             (Linked ? PasteCutRows(Writer, Fitted, Linked, Placement, &Pasted)
                     : PasteRows(Writer, Fitted, Placement, &Pasted)) &&
             AttachInnerLinks(Board, &Pasted.Rows) &&
             ReplaceDisplaced(Board, KeysIn(&Pasted.Rows, Table_Entities));
    Ok = KeepStepIf(Board, Ok);
    if (Ok)
        SelectLanded(ShownDocument(Board), &Pasted);
    FreeLanding(&Pasted);
    FreeLevel(Fitted);
    return Ok;
}

b32 PasteCopies(board *Board, const level *Source, placement Placement) {
    return PasteAndSelect(Board, Source, NULL, Placement);
}

// An ID means nothing outside its level, so a link to a row that was not copied holds only there.
static void PasteLevel(board *Board, level *Source) {
    text Folder = BufferText(&ShownLevel(Board)->Folder), Named;
    SetBuffer(&Source->Folder, FindComment(Source, ART_FOLDER, &Named) ? Named : Folder);
    layer Grid = FindCommonGrid(Source, NULL);
    cell_range Bounds;
    placement Placement = MeasureToPlace(Source, &Grid, &Bounds)
                              ? PlacementOnBoard(&Grid, PlaceAtPointer(Board, &Grid, Bounds))
                              : ShiftBy((point){0, 0});
    b32 WasCutHere = IsFromOpenLevel(Board, Source, CUT_FROM);
    b32 IsHome = WasCutHere || IsFromOpenLevel(Board, Source, COPIED_FROM);
    u32 Total = CountRows(ShownLevel(Board), Table_Entities) + CountRows(Source, Table_Entities);
    key_set Linked = IsHome ? FindLinkedRows(ShownLevel(Board), Source) : (key_set){0};
    u32 Dropped = DropOutsideLinks(Source, &Linked);
    BeginStep(Board, "Paste");
    if (PasteAndSelect(Board, Source, WasCutHere ? &Linked : NULL, Placement) && Dropped) {
        b32 HasReplaced = CountRows(ShownLevel(Board), Table_Entities) < Total;
        ShowWarning(Board->Gui, "Dropped %u link%s to what %s.%s", Dropped, Plural(Dropped),
                    IsHome ? "is no longer in this level" : "was not copied along",
                    HasReplaced ? " Replaced what was in the way." : "");
    }
    FreeKeys(&Linked);
}

b32 PasteFromClipboard(board *Board) {
    diagnostics Diagnostics = {0};
    text Text = PushText(&Board->Gui->Scratch, Platform()->GetClipboard());
    level *Source = Text.Size ? DecodeLevel(Board->Schema, Text, &Diagnostics).Level : NULL;
    b32 HasRows = Source && MeasureLevel(Source, &(cell_range){0});
    for (table_id Table = 0; Source && Table < Source->TableCount; Table++)
        HasRows = HasRows || (IsOwnTable(Source->Schema, Table) && CountRows(Source, Table));
    if (HasRows) {
        PasteLevel(Board, Source);
    } else if (HasErrors(&Diagnostics)) {
        const diagnostic *First = FirstError(&Diagnostics);
        ShowError(Board->Gui, "Cannot paste: line %u of the clipboard: %s",
                  (u32)Maximum(First->Place.Number, 1), First->Message);
    } else {
        ShowError(Board->Gui, "The clipboard holds no chunks or entities.");
    }
    FreeLevel(Source);
    FreeDiagnostics(&Diagnostics);
    return HasRows;
}
