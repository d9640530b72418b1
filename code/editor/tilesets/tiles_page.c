// The Tileset panel's page for the selected tiles, and the overlay that shows one of their members on the
// sheet.
#include "editor/board/captions.h"
#include "editor/tilesets/tileset_panel.h"

#define MOST_OVERLAYS 64

typedef struct {
    table_id Table;
    const member *Member;
} tile_member;

// The game's own members come first. Returns their number.
static u32 ListTileMembers(const tileset_panel *Editor, tile_member Members[MOST_OVERLAYS]) {
    const struct_layout *Tables = Editor->Panel.Board->Schema->Tables;
    table_id Data = TableInPanel(Editor, Art_TileData), Tiles = TableInPanel(Editor, Art_Tiles);
    u32 Count = 0;
    ForEachMember(Member, &Tables[Data])
        if (Member->Role != Role_Key && Count < MOST_OVERLAYS - 2)
            Members[Count++] = (tile_member){Data, Member};
    Members[Count++] = (tile_member){Tiles, FindMember(&Tables[Tiles], Literal("Name"))};
    Members[Count++] = (tile_member){Tiles, FindMember(&Tables[Tiles], Literal("Weight"))};
    return Count;
}

static u64 HashTileMember(const tileset_panel *Editor, tile_member Member) {
    return HashText(Member.Table == TableInPanel(Editor, Art_Tiles), Member.Member->Name);
}

// Until the user chooses, it is the first. An index past the last stands for none.
static u32 FindOverlay(const tileset_panel *Editor, const tile_member *Members, u32 Count) {
    u32 Index = 0;
    while (Editor->Chosen.Overlay && Index < Count &&
           HashTileMember(Editor, Members[Index]) != Editor->Chosen.Overlay)
        Index++;
    return Index;
}

static void DeclareOverlayChoice(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    tile_member Members[MOST_OVERLAYS];
    const char *Names[MOST_OVERLAYS + 1];
    u32 Count = ListTileMembers(Editor, Members), Index = FindOverlay(Editor, Members, Count);
    for (u32 At = 0; At < Count; At++)
        Names[At] = CaptionOfMember(&Gui->Scratch, Members[At].Member);
    Names[Count] = "Nothing";
    ui_settings Settings = {.Name = "Show",
                            .ValueLinkedToPtr = &Index,
                            .Options = Names,
                            .OptionCount = Count + 1,
                            .Help = "The sheet marks the tiles in which this is not at its default"};
    if (AddUIElement(&Gui->UI, UI_DropDown, Settings))
        Editor->Chosen.Overlay = Index < Count ? HashTileMember(Editor, Members[Index]) : 1;
}

void DeclareTilesPage(tileset_panel *Editor) {
    gui *Gui = Editor->Panel.Gui;
    const u64_array *Keys = &Editor->Keys;
    DeclareOverlayChoice(Editor);
    if (!Keys->Count) {
        AddLabel(&Gui->UI, "Select tiles in the sheet. Ctrl adds more.", Style_Quiet);
        return;
    }
    const char *Caption = Keys->Count == 1 ? ScratchFormat(Gui, "Tile %u", (u32)Keys->Items[0])
                                           : ScratchFormat(Gui, "%u tiles", Keys->Count);
    AddUIElement(&Gui->UI, UI_Separator, (ui_settings){.Name = Caption});
    document *Document = DocumentInPanel(Editor);
    if (Editor->Panel.Board->Schema->Game.TileData.MemberCount)
        DeclareRowMembers(&Editor->Panel, Document, TableInPanel(Editor, Art_TileData), Keys->Items,
                          Keys->Count, NULL);
    DeclareRowMembers(&Editor->Panel, Document, TableInPanel(Editor, Art_Tiles), Keys->Items, Keys->Count,
                      "Name Weight");
}

// Each value has a colour of its own, so that equal tiles are seen even where there is no room for text.
static void PaintValueOnTile(gui *Gui, const level *Data, const member *Member, const u8 *Value, rect Rect) {
    Gui->Text.Size = 0;
    if (IsTextKind(Member->Type.Kind) && Member->Type.Shape == Shape_One)
        AppendText(&Gui->Text, LoadText(&Data->Pool, &Member->Type, Value));
    else
        AppendValue(&Gui->Text, &Data->Pool, &Member->Type, Value, Enums_AsNames);
    text Text = BufferText(&Gui->Text);
    b32 IsFlag = Member->Type.Kind == Kind_Bool && Member->Type.Shape == Shape_One;
    color Color = ColorOfHSV((hsv){IsFlag ? 350 : (r32)(HashText(0, Text) % 360), 0.85F, 1}, 0xFF);
    PaintRect(&Gui->Painter, Rect, WithAlpha(MixColors(Color, (color){0, 0, 0, 0xFF}, 0.35F), 0.55F));
    PaintRounded(&Gui->Painter, Rect, 0, Scaled(&Gui->UI, 1), Color);
    if (Rect.H >= Scaled(&Gui->UI, Measure_SmallFont))
        PaintTextIn(&Gui->Painter, SmallUIFont(&Gui->UI), Rect, Align_Center,
                    !IsFlag                                  ? Text
                    : LoadBits(Value, Member->Type.ItemSize) ? Literal("✓")
                                                             : Literal("×"),
                    (color){0xFF, 0xFF, 0xFF, 0xFF});
}

void PaintMemberOverlay(tileset_panel *Editor) {
    const level *Data = CurrentTileset(Editor->Panel.Board)->Data;
    tile_member Members[MOST_OVERLAYS];
    u32 Count = ListTileMembers(Editor, Members), Index = FindOverlay(Editor, Members, Count);
    for (sheet_walk Walk = WalkSheet(&Editor->View); Index < Count && NextSheetTile(&Walk);) {
        tile_member Shown = Members[Index];
        const u8 *Row = FindRow(Data, Shown.Table, Walk.Number);
        if (Row && !IsDefault(Data, Shown.Table, Shown.Member, Row))
            PaintValueOnTile(Editor->Panel.Gui, Data, Shown.Member, Row + Shown.Member->Offset,
                             InsetRect(Walk.Rect, 1, 1));
    }
}
