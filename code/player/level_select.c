#include "player/level_select.h"

#include "play/game_menu.h"
#include "play/screen.h"

// In points.
#define LEVEL_CARD_WIDTH 176
#define LEVEL_PICTURE_HEIGHT 108
#define LEVEL_CARD_GAP 10
#define LEVEL_SELECT_MARGINS 80

#define MOST_LEVEL_COLUMNS 5
#define LARGEST_PREVIEWED_FILE (256 << 10)

void ShowLevelSelect(level_select *Select, b32 IsOpen, tabula_level_ref Current) {
    Select->IsOpen = IsOpen;
    Select->Current = Current;
    BeginMenu(&Select->Menu);
    EndMenu(&Select->Menu);
}

static void AddLevelCard(level_select *Select, const world_entry *Entry) {
    menu *Menu = &Select->Menu;
    u32 Moves;
    AddMenuElement(Menu, UI_Button,
                   &(ui_settings){Entry->Name, "Play", Entry->ID, .Width = LEVEL_CARD_WIDTH});
    menu_item *Card = LastItem(&Menu->Items);
    Card->PictureHeight = LEVEL_PICTURE_HEIGHT;
    Card->IsDone = FindBestMoves(&Select->Records, Entry->ID, &Moves);
    Card->Detail =
        Card->IsDone ? PushFormat(&Menu->Strings, "%u move%s", Moves, Plural(Moves)) : "Not solved";
}

static void DeclareLevelSelect(level_select *Select) {
    menu *Menu = &Select->Menu;
    const world *World = Select->World;
    r32 Room = Menu->Screen.Area.W / Menu->Screen.Unit - LEVEL_SELECT_MARGINS + LEVEL_CARD_GAP;
    u32 Fitting = (u32)Maximum(Room / (LEVEL_CARD_WIDTH + LEVEL_CARD_GAP), 0);
    u32 Columns = Clamp(Fitting, 1, MOST_LEVEL_COLUMNS), Count = 0, Solved = 0;
    TabulaStyleMenu(BeginMenu(Menu), (tabula_menu_style){.FirstID = Select->Current});
    PushMenuElement(Menu, UI_Moveable, &(ui_settings){.Name = "Levels", .Type = "Back"});
    PushMenuElement(Menu, UI_Row, &(ui_settings){0});
    for (const world_entry *Entry = StartOfWorld(World); Entry; Entry = NextWorldLevel(World, Entry->ID)) {
        if (Count && Count % Columns == 0) {
            PopMenuElement(Menu);
            PushMenuElement(Menu, UI_Row, &(ui_settings){0});
        }
        AddLevelCard(Select, Entry);
        Count++;
        Solved += LastItem(&Menu->Items)->IsDone ? 1 : 0;
    }
    // Empty labels keep the last row in line with the others.
    for (u32 Filled = Count; Count > Columns && Filled % Columns; Filled++)
        AddMenuElement(Menu, UI_Label, &(ui_settings){.Width = LEVEL_CARD_WIDTH});
    PopMenuElement(Menu);
    PopMenuElement(Menu);
    const char *Help =
        PushFormat(&Menu->Strings, "%u of %u solved · Enter plays · Esc goes back", Solved, Count);
    ForEach(menu_item, Item, &Menu->Items)
        Item->Help = Help;
    EndMenu(Menu);
}

// A click beside the list goes back too.
tabula_level_ref HandleLevelSelectEvent(level_select *Select, const input_event *Event, r64 Now) {
    menu_command Command;
    b32 IsTaken = OfferEventToMenu(&Select->Menu, Event, Now);
    if (!TakeMenuCommand(&Select->Menu, &Command) && (IsTaken || Event->Kind != Event_MouseDown))
        return 0;
    ShowLevelSelect(Select, false, 0);
    return Command.Type[0] ? (tabula_level_ref)Command.Value : 0;
}

static const level *FindLevelPreview(level_select *Select, tabula_level_ref ID) {
    for (u32 Index = 0; Index < ArrayCount(Select->Previews); Index++)
        if (Select->Previews[Index].ID == ID)
            return Select->Previews[Index].Level;
    level_preview *Preview = &Select->Previews[Select->NextPreview++ % ArrayCount(Select->Previews)];
    const char *Path = FindWorldLevel(Select->World, ID)->Path;
    diagnostics Diagnostics = {0};
    FreeLevel(Preview->Level);
    *Preview = (level_preview){ID, NULL};
    if (Platform()->Files.Stamp(Path).Size <= LARGEST_PREVIEWED_FILE)
        Preview->Level = LoadLevelForPlay(Select->World->Schema, TextOf(Path), &Diagnostics, &(problem){""});
    FreeDiagnostics(&Diagnostics);
    return Preview->Level;
}

static b32 IsLevelCardInView(const menu *Menu, const menu_item *Item) {
    rect Rect = ShownRectOf(Menu, Item);
    return Item->PictureHeight > 0 && RectsOverlap(&Rect, &Menu->Layout.View);
}

// Where the world gives no title, the level's own serves.
static const char *TitleOfLevelCard(level_select *Select, const menu_item *Card, u32 Number) {
    const world_entry *Entry = FindWorldLevel(Select->World, (tabula_level_ref)Card->ID);
    const level *Level = FindLevelPreview(Select, Entry->ID);
    const member *Member = FindMember(&Select->World->Schema->Tables[Table_Settings], Literal("Title"));
    text Title = {0};
    if (Level && Member && IsTextKind(Member->Type.Kind) && Member->Type.Shape == Shape_One &&
        DoStringsMatch(Entry->Title, Entry->Name))
        Title = LoadText(&Level->Pool, &Member->Type,
                         FindRow(Level, Table_Settings, SINGLE_KEY) + Member->Offset);
    Title = Title.Size ? Title : TextOf(Entry->Title);
    return PushFormat(&Select->Menu.Strings, "%u. %.*s", Number, Spread(Title));
}

static void PaintLevelPicture(level_select *Select, const menu_item *Card) {
    painter *Painter = Select->Scene.Painter;
    rect Picture = CardPictureOf(&Select->Menu, Card),
         Clip = IntersectRects(Picture, Select->Menu.Layout.View);
    cell_range Bounds;
    if (IsRectEmpty(Clip))
        return;
    SetClip(Painter, Clip);
    PaintRounded(Painter, Picture, 2 * Select->Menu.Layout.Gap, 0, USUAL_SCREEN_COLOR);
    const level *Level = FindLevelPreview(Select, (tabula_level_ref)Card->ID);
    if (Level && MeasureLevel(Level, &Bounds))
        PaintScene(&Select->Scene, Level,
                   ViewAround(RangeCenter(Bounds), RectCenter(Picture),
                              Clamp(CellSizeToFit(Bounds, Picture), 0.25F, Picture.H / 5)));
}

void PaintLevelSelect(level_select *Select, v2 Size, r32 Scale, r64 Now) {
    painter *Painter = Select->Scene.Painter;
    rect Window = {0, 0, Size.X, Size.Y};
    Select->Menu.Screen =
        (menu_screen){Painter, Window, Scale, .Typeface = Painter->Typeface, .WindowScale = 1};
    RepeatMenuInput(&Select->Menu, Now);
    DeclareLevelSelect(Select);
    for (u32 Index = 0; Index < Select->Menu.Items.Count; Index++) {
        menu_item *Item = &Select->Menu.Items.Items[Index];
        Item->Title = IsLevelCardInView(&Select->Menu, Item) ? TitleOfLevelCard(Select, Item, Index + 1) : "";
    }
    PaintMenu(&Select->Menu);
    ForEach(const menu_item, Item, &Select->Menu.Items)
        if (IsLevelCardInView(&Select->Menu, Item))
            PaintLevelPicture(Select, Item);
    SetClip(Painter, Window);
}

void FreeLevelSelect(level_select *Select) {
    for (u32 Index = 0; Index < ArrayCount(Select->Previews); Index++)
        FreeLevel(Select->Previews[Index].Level);
    FreeMenu(&Select->Menu);
    FreeScene(&Select->Scene);
    FreeLevelRecords(&Select->Records);
}
