#include "editor/board/level_links.h"

#include "document/own_links.h"
#include "editor/board/marks.h"

// In unscaled pixels.
#define TAG_HEIGHT 18
#define TAG_ARROW_ROOM 10
#define WIDEST_TAG_TEXT 120
#define MOST_TAGS 256
#define LINK_TAG_COLOR ((color)RGB_COLOR(0x7B57C9))
#define BROKEN_TAG_COLOR ((color)RGB_COLOR(0xC93C3C))

const char *NameGoThereCommand(board *Board, tabula_level_ref ID, table_id Table, u64 Key) {
    const world_entry *Entry = FindWorldLevel(WatchedWorld(&Board->Links), ID);
    return Entry ? ScratchFormat(Board->Gui, "With Level: Go To: %u %llu/%s", Table, (unsigned long long)Key,
                                 Entry->Path)
                 : NULL;
}

const char *NameFollowLinkCommand(board *Board, tabula_level_link Link) {
    if (!Link.Level)
        return Link.Entity ? ScratchFormat(Board->Gui, "Go To: %u %u", Table_Entities, Link.Entity) : NULL;
    return NameGoThereCommand(Board, Link.Level, Link.Entity ? Table_Entities : Table_Settings, Link.Entity);
}

// All the links between one row of the open level and one other level.
typedef struct {
    u64 Row; // A hash of its table and key.
    tabula_level_ref Other;
    const link_arrow *Link; // One that leaves, if any does.
    b32 Leaves, Arrives, IsBroken;
    const char *Text;
    rect Rect;
} link_tag;

typedef struct {
    link_tag *Items;
    u32 Count;
} link_tags;

static font TagFont(const ui *UI) {
    return (font){(u16)Scaled(UI, Measure_SmallFont), true};
}

// An entity is taken where it is now, as the links wait for the end of a drag.
static b32 FindTagAnchor(const board *Board, board_view View, const link_arrow *Link, b32 Leaves,
                         v2 *Anchor) {
    u32 ID = !Leaves ? Link->Entity : Link->Table == Table_Entities ? (u32)Link->Key : 0;
    if (ID ? !FindShownEntity(Board, ID) : !(Leaves && Link->HasFrom))
        return false;
    rect Rect = ID ? EntityOnScreen(Board, View, ID)
                   : RectAround(BoardToScreen(View, Link->From), (v2){View.CellSize, View.CellSize});
    *Anchor = (v2){RectCenter(Rect).X, Rect.Y};
    v2 Window = Board->Gui->UI.Size;
    return RectsOverlap(&Rect, &(rect){0, 0, Window.X, Window.Y});
}

// The tags of one row are stacked above it.
static void AddLinkTag(board *Board, board_view View, link_tags *Tags, const link_arrow *Link, b32 Leaves) {
    ui *UI = &Board->Gui->UI;
    v2 Anchor;
    if (Tags->Count == MOST_TAGS || !FindTagAnchor(Board, View, Link, Leaves, &Anchor))
        return;
    link_tag New = {Leaves ? MixBits(Link->Key) + Link->Table : MixBits(Link->Entity) + Table_Entities,
                    .Other = Leaves ? Link->ToLevel : Link->FromLevel};
    link_tag *Tag = Tags->Items;
    for (; Tag < Tags->Items + Tags->Count && (Tag->Row != New.Row || Tag->Other != New.Other); Tag++)
        Anchor.Y -= Tag->Row == New.Row ? Scaled(UI, TAG_HEIGHT + 2) : 0;
    if (Tag == Tags->Items + Tags->Count)
        Tags->Items[Tags->Count++] = New;
    Tag->Link = Tag->Leaves ? Tag->Link : Link;
    *(Leaves ? &Tag->Leaves : &Tag->Arrives) = true;
    Tag->IsBroken |= Link->IsBroken;
    Tag->Text =
        Link->FromLevel == Link->ToLevel
            ? "this level"
            : DescribeLink(&Board->Links, (tabula_level_link){New.Other, 0}, &Board->Gui->Scratch, NULL);
    Tag->Text = Tag->Leaves ? Tag->Text : ScratchFormat(Board->Gui, "from %s", Tag->Text);
    r32 Width = Minimum(ceilf(MeasureText(UI->Painter, TagFont(UI), TextOf(Tag->Text))),
                        Scaled(UI, WIDEST_TAG_TEXT)) +
                Scaled(UI, 14 + TAG_ARROW_ROOM * (r32)(Tag->Leaves ? 1 + Tag->Arrives : 0));
    Tag->Rect = SnapToPixels(
        (rect){Anchor.X - Width / 2, Anchor.Y - Scaled(UI, TAG_HEIGHT + 6), Width, Scaled(UI, TAG_HEIGHT)});
}

static b32 AreLinksShown(board *Board, board_view View) {
    return !IsPlaying(Board) && Board->Links.Scan.List.Count && View.CellSize >= SMALLEST_MARKED_CELL / 2.0F;
}

// Such a link is an arrow, as a reference is, and has tags only at its selected ends.
static b32 IsArrowOnBoard(const link_arrow *Link) {
    return Link->FromLevel == Link->ToLevel && Link->HasFrom && Link->HasTo && !Link->IsBroken;
}

// They last until the next pass.
static link_tags ListLinkTags(board *Board, board_view View) {
    link_tags Tags = {0};
    if (!AreLinksShown(Board, View))
        return Tags;
    tabula_level_ref Own = IDInWatchedWorld(&Board->Links, OpenDocument(Board));
    Tags.Items = PushArray(&Board->Gui->Scratch, link_tag, MOST_TAGS);
    ForEach(const link_arrow, Link, LinksOfWorld(&Board->Links)) {
        const document *Open = OpenDocument(Board);
        b32 IsShown = !Board->HidesReferences && !IsArrowOnBoard(Link);
        if (Link->FromLevel == Own && (IsShown || IsSelected(Open, Link->Table, Link->Key)))
            AddLinkTag(Board, View, &Tags, Link, true);
        if (Link->ToLevel == Own && (IsShown || IsSelected(Open, Table_Entities, Link->Entity)))
            AddLinkTag(Board, View, &Tags, Link, false);
    }
    return Tags;
}

static void PaintLinkTag(gui *Gui, const link_tag *Tag) {
    ui *UI = &Gui->UI;
    rect Rect = Tag->Rect, Text = InsetRect(Rect, Scaled(UI, 6), 0);
    r32 Room = Scaled(UI, TAG_ARROW_ROOM), Y = RectCenter(Rect).Y;
    color Back = Tag->IsBroken ? BROKEN_TAG_COLOR : LINK_TAG_COLOR;
    PaintRounded(UI->Painter, Rect, Rect.H, 0, Back);
    if (Tag->Leaves && Tag->Arrives) {
        PaintArrowhead(Gui, (v2){Text.X + Room * 0.4F, Y}, (v2){-1, 0}, Room * 0.4F, MARK_WHITE);
        Text.X += Room;
        Text.W -= Room;
    }
    if (Tag->Leaves) {
        Text.W -= Room;
        PaintArrowhead(Gui, (v2){Text.X + Text.W + Room * 0.6F, Y}, (v2){1, 0}, Room * 0.4F, MARK_WHITE);
    }
    PaintTextIn(UI->Painter, TagFont(UI), Text, Align_Center, TextOf(Tag->Text), MARK_WHITE);
}

void PaintLinkTags(board *Board, board_view View) {
    if (!AreLinksShown(Board, View))
        return;
    const document *Open = OpenDocument(Board);
    tabula_level_ref Own = IDInWatchedWorld(&Board->Links, OpenDocument(Board));
    ForEach(const link_arrow, Link, LinksOfWorld(&Board->Links))
        if (Link->FromLevel == Own && IsArrowOnBoard(Link) &&
            (!Board->HidesReferences || IsSelected(Open, Link->Table, Link->Key)) &&
            FindShownEntity(Board, Link->Table == Table_Entities ? (u32)Link->Key : Link->Entity))
            PaintArrow(Board->Gui, View, BoardToScreen(View, Link->From), BoardToScreen(View, Link->To),
                       LINK_TAG_COLOR);
    link_tags Tags = ListLinkTags(Board, View);
    for (u32 Index = 0; Index < Tags.Count; Index++)
        PaintLinkTag(Board->Gui, &Tags.Items[Index]);
}

const char *FindLinkTagCommand(board *Board) {
    link_tags Tags = IsMouseOnBoard(Board) ? ListLinkTags(Board, BoardView(Board)) : (link_tags){0};
    for (u32 Index = Tags.Count; Index--;) {
        const link_tag *Tag = &Tags.Items[Index];
        const link_arrow *Link = Tag->Link;
        if (!RectContains(Tag->Rect, Board->Gui->UI.Mouse))
            continue;
        if (Tag->IsBroken)
            return "Show Panel: Problems";
        return Tag->Leaves ? NameFollowLinkCommand(Board, (tabula_level_link){Link->ToLevel, Link->Entity})
                           : NameGoThereCommand(Board, Link->FromLevel, Link->Table, Link->Key);
    }
    return NULL;
}

static b32 ChangeLinksToOpenLevel(board *Board, level_writer *Writer, const row_set *Rows,
                                  const key_set *Detached) {
    if (!GameHasLinks(Board->Schema))
        return true;
    tabula_level_ref Own = IDInWatchedWorld(&Board->Links, OpenDocument(Board));
    return ChangeOwnLinks(Writer, Rows, (own_link_change){Own, Own, Detached});
}

void DetachInnerLinks(board *Board, level *Copy) {
    level_writer Writer = {.Level = Copy};
    ChangeLinksToOpenLevel(Board, &Writer, NULL, &Copy->Tables[Table_Entities].Rows.Keys);
    FreeWriter(&Writer);
}

b32 AttachInnerLinks(board *Board, const row_set *Pasted) {
    return ChangeLinksToOpenLevel(Board, &Board->Writer, Pasted, NULL);
}
