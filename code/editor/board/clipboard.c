#include "editor/board/clipboard.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/unicode.h"
#include "document/layers.h"
#include "document/selection.h"
#include "document/steps.h"
#include "editor/board/arranging.h"
#include "editor/board/camera.h"
#include "editor/core/dialog.h"
#include "format/text/text.h"
#include "level/links.h"
#include "merge/fields.h"
#include "ui/docking.h"

// The first two are followed by the document's mark and the hash of its path. For the third, see links.h.
#define COPIED_FROM "/// Copied from level "
#define CUT_FROM "/// Cut from level "
#define CUT_LINKS "/// Before the cut: "
// The ID and type of an entity that stayed behind, at either end of a link. After a reload the ID may be
// another's.
#define LINKED_WITH "/// Linked with "

static u64 HashPathOf(const document *Document) {
    return HashText(0, BufferText(&Document->Path));
}

static void AppendSelectedRows(editor *Editor, const char *Origin, buffer *Out, key_set *Linked) {
    document *Design = DesignOf(Editor);
    if (!Design->ClipboardMark)
        Design->ClipboardMark =
            MixBits(HashPathOf(Design) + Editor->DocumentRevision + Editor->Writer.Random) | 1;
    level *Copy = ExtractRows(Editor->Document->Level, &Editor->Document->Selection);
    WriteTextLevel(Copy, Enums_AsNames, Out);
    ListOutsideLinks(Copy, Linked);
    FreeLevel(Copy);
    AppendFormat(Out, "\n%s%016llx %016llx\n", Origin, (unsigned long long)Design->ClipboardMark,
                 (unsigned long long)HashPathOf(Design));
}

static void PutOnClipboard(buffer *Text, const level *Level, const key_set *Linked) {
    for (set_walk Walk = {.Set = Linked}; NextInSet(&Walk);) {
        const u8 *Row = FindRow(Level, Table_Entities, Walk.Key);
        if (Row)
            AppendFormat(Text, LINKED_WITH "%u %.*s\n", (u32)Walk.Key,
                         Spread(TypeNameOf(Level, Table_Entities, Row)));
    }
    Platform()->SetClipboard(BufferString(Text));
}

void CopyToClipboard(editor *Editor) {
    buffer Text = {0};
    key_set Linked = {0};
    AppendSelectedRows(Editor, COPIED_FROM, &Text, &Linked);
    PutOnClipboard(&Text, Editor->Document->Level, &Linked);
    FreeKeys(&Linked);
    ShowNotice(Editor, "Copied %s", DescribeSelection(Editor));
    FreeBuffer(&Text);
}

void CutToClipboard(editor *Editor) {
    document *Document = Editor->Document;
    const char *What = DescribeSelection(Editor);
    buffer Text = {0};
    key_set Linked = {0};
    AppendSelectedRows(Editor, CUT_FROM, &Text, &Linked);
    size_t Start = Document->History.Open.Size;
    if (KeepStepIf(Editor, DeleteRows(BeginStep(Editor, "Delete %s", What), &Document->Selection))) {
        AppendCutLinks(&Text, Document->Level, TextFrom(BufferText(&Document->History.Open), Start),
                       CUT_LINKS, &Linked);
        PutOnClipboard(&Text, Document->Level, &Linked);
        ClearSelection(Editor);
        ShowNotice(Editor, "Cut %s", What);
    }
    FreeKeys(&Linked);
    FreeBuffer(&Text);
}

// False if the comment does not start with the prefix.
static b32 ReadComment(const note *Note, const char *Prefix, text *Rest) {
    *Rest = TextFrom(Note->Text, strlen(Prefix));
    return StartsWith(Note->Text, TextOf(Prefix));
}

// The mark follows a document through a rename. The path serves once that is closed, and in another process.
static b32 NamesOpenLevel(const editor *Editor, text Origin) {
    u64 Mark = 0, Path = 0;
    if (!ParseHex(TakeWord(&Origin), &Mark) || !ParseHex(TakeWord(&Origin), &Path) || !Mark)
        return false;
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++)
        if (Editor->Documents.Items[Index]->ClipboardMark == Mark)
            return Editor->Documents.Items[Index] == Editor->Document;
    return Path == HashPathOf(Editor->Document);
}

// Origin is COPIED_FROM or CUT_FROM.
static b32 IsFromOpenLevel(const editor *Editor, const level *Source, const char *Origin) {
    text Rest;
    for (u32 Index = 0; Index < Source->Notes.Count; Index++)
        if (ReadComment(&Source->Notes.Items[Index], Origin, &Rest))
            return NamesOpenLevel(Editor, Rest);
    return false;
}

// Those that the level still has, with the same type.
static key_set FindLinkedEntities(const level *Level, const level *Source) {
    key_set Linked = {0};
    text Rest;
    for (u32 Index = 0; Index < Source->Notes.Count; Index++) {
        u32 ID = ReadComment(&Source->Notes.Items[Index], LINKED_WITH, &Rest) ? ReadID(TakeWord(&Rest)) : 0;
        const u8 *Row = ID ? FindRow(Level, Table_Entities, ID) : NULL;
        if (Row && TextsMatch(TypeNameOf(Level, Table_Entities, Row), TakeWord(&Rest)))
            AddKey(&Linked, ID);
    }
    return Linked;
}

// Cut entities come back as themselves, with the references to them, unless they are back already.
static b32 PasteCutRows(level_writer *Writer, const level *Source, const key_set *Linked, placement Placement,
                        landing *Landing) {
    key_set Returned = {0};
    row_walk Walk = BeginWalk(&Source->Tables[Table_Entities].Rows);
    while (NextRow(&Walk))
        if (!FindRow(Writer->Level, Table_Entities, Walk.Key))
            AddKey(&Returned, Walk.Key);
    EndWalk(&Walk);
    b32 Ok = PasteRowsKeepingIDs(Writer, Source, &Returned, Placement, Landing);
    text Line;
    for (u32 Index = 0; Ok && Index < Source->Notes.Count; Index++)
        Ok = !ReadComment(&Source->Notes.Items[Index], CUT_LINKS, &Line) ||
             RestoreCutLinks(Writer, Line, &Returned, Linked);
    FreeKeys(&Returned);
    return Ok;
}

// A paste lands under the pointer or, if that is not on the board, in the middle of the view.
static placement PlaceAtPointer(editor *Editor, cell_range Bounds) {
    v2 Pixel = IsOverBoard(Editor, Editor->UI.Mouse) ? Editor->UI.Mouse : RectCenter(FreeArea(&Editor->UI));
    cell To = NearestCell(ScreenToBoard(BoardView(Editor), Pixel));
    point From = RangeCenter(Bounds);
    return ShiftBy((point){To.X - floor(From.X), To.Y - floor(From.Y)});
}

// An ID means nothing outside its level, so a link to an entity that was not copied holds only there.
static void PasteLevel(editor *Editor, level *Source, placement Placement) {
    b32 WasCutHere = IsFromOpenLevel(Editor, Source, CUT_FROM);
    b32 IsHome = WasCutHere || IsFromOpenLevel(Editor, Source, COPIED_FROM);
    u32 Before = CountRows(Editor->Document->Level, Table_Entities);
    key_set Linked = IsHome ? FindLinkedEntities(Editor->Document->Level, Source) : (key_set){0};
    u32 Dropped = DropOutsideLinks(Source, &Linked);
    landing Pasted = {0};
    level_writer *Writer = BeginStep(Editor, "Paste");
    b32 Ok = (!CountRows(Source, Table_Chunks) || CheckLayerEditable(Editor, Literal(CHUNK_LAYER))) &&
             (WasCutHere ? PasteCutRows(Writer, Source, &Linked, Placement, &Pasted)
                         : PasteRows(Writer, Source, Placement, &Pasted)) &&
             ReplaceDisplaced(Editor, &Pasted.Rows.Keys[Table_Entities]);
    if (KeepStepIf(Editor, Ok)) {
        SelectLanded(Editor, &Pasted);
        b32 HasReplaced =
            CountRows(Editor->Document->Level, Table_Entities) < Before + CountRows(Source, Table_Entities);
        if (Dropped)
            ShowNotice(Editor, "Dropped %u link%s to what %s.%s", Dropped, Plural(Dropped),
                       IsHome ? "is no longer in this level" : "was not copied along",
                       HasReplaced ? " Replaced what was in the way." : "");
    }
    Editor->Tools.Tool = Tool_Select;
    FreeLanding(&Pasted);
    FreeKeys(&Linked);
}

void PasteFromClipboard(editor *Editor) {
    diagnostics Diagnostics = {0};
    text Text = PushText(&Editor->Scratch, Platform()->GetClipboard());
    level *Source = Text.Size ? DecodeLevel(Editor->Schema, Text, &Diagnostics).Level : NULL;
    cell_range Bounds;
    if (Source && MeasureLevel(Source, &Bounds)) {
        PasteLevel(Editor, Source, PlaceAtPointer(Editor, Bounds));
    } else if (HasErrors(&Diagnostics)) {
        const diagnostic *First = FirstError(&Diagnostics);
        ShowError(Editor, "Cannot paste: line %u of the clipboard: %s", (u32)Maximum(First->Place.Number, 1),
                  First->Message);
    } else {
        ShowError(Editor, "The clipboard holds no chunks or entities.");
    }
    FreeLevel(Source);
    FreeDiagnostics(&Diagnostics);
}
