#include "tiles/assistant.h"

#define ALL_SIDES (Joins_Top | Joins_Right | Joins_Bottom | Joins_Left)

// clang-format off
static const tile_layout SheetLayouts[] = {
    {"3 × 3", "A box: four corners, four sides and a middle.", Matching_OpenSides, 3, 3,
     {28, 124, 112,
      31, 255, 241,
       7, 199, 193}},
    {"16 tiles", "A box, with a column to its left, a row below it, and a single tile.", Matching_Sides, 4, 4,
     {16, 28, 124, 112,
      17, 31, 255, 241,
       1,  7, 199, 193,
       0,  4,  68,  64}},
    {"16 tiles, column right", "A box, with a column to its right, a row below it, and a single tile.",
     Matching_Sides, 4, 4,
     {28, 124, 112, 16,
      31, 255, 241, 17,
       7, 199, 193,  1,
       4,  68,  64,  0}},
    {"16 corners", "A dual grid: each tile lies where four cells meet.", Matching_Corners, 4, 4,
     {      32,  10,  168,  40,
           136,  42,  170, 162,
             2, 130,  138, 160,
      NO_SHAPE,   8,   34, 128}},
    {"47-tile blob", "Twelve tiles by four, as in Godot's template.", Matching_Blob, 12, 4,
     {16, 20, 84, 80, 213,  92, 116,  87, 28, 125,      124, 112,
      17, 21, 85, 81,  29, 127, 253, 113, 31, 119, NO_SHAPE, 245,
       1,  5, 69, 65,  23, 223, 247, 209, 95, 255,      221, 241,
       0,  4, 68, 64, 117,  71, 197,  93,  7, 199,      215, 193}},
    {"47-tile blob, 7 × 7", "The same tiles in a square.", Matching_Blob, 7, 7,
     {       0,   4,  92, 124, 116,  80, NO_SHAPE,
            16,  20,  87, 223, 241,  21,       64,
            29, 117,  85,  71, 221, 125,      112,
            31, 253, 113,  28, 127, 247,      209,
            23, 199, 213,  95, 255, 245,       81,
             5,  84,  93, 119, 215, 193,       17,
      NO_SHAPE,   1,   7, 197,  69,  68,       65}},
};
// clang-format on

const tile_layout *ListSheetLayouts(u32 *Count) {
    *Count = ArrayCount(SheetLayouts);
    return SheetLayouts;
}

// The bits of a shape that its pattern tests.
static u32 TestedBits(shape_matching Matching, u32 Shape) {
    u32 Between = (Shape << 1 & (Shape >> 1 | Shape << 7)) & ~(u32)ALL_SIDES & 0xFF;
    if (Matching == Matching_OpenSides)
        return ALL_SIDES & ~Shape;
    return Matching == Matching_Corners ? 0xFF & ~(u32)ALL_SIDES
                                        : ALL_SIDES | (Matching == Matching_Blob ? Between : 0);
}

static void AppendShapePattern(buffer *Out, shape_matching Matching, u32 Shape, text Value) {
    static const cell Around[] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    rule_pattern Pattern = {.Size = 3};
    Pattern.Cells[PATTERN_MIDDLE][PATTERN_MIDDLE].Word = Value;
    for (u32 Bit = 0; Bit < ArrayCount(Around); Bit++) {
        cell At = Around[Bit];
        if (Matching == Matching_Corners) // The rule's own cell is the tile's bottom right corner.
            At = (cell){Minimum(At.X, 0), Minimum(At.Y, 0)};
        if (TestedBits(Matching, Shape) >> Bit & 1)
            Pattern.Cells[PATTERN_MIDDLE + At.Y][PATTERN_MIDDLE + At.X] =
                (pattern_cell){Value, !(Shape >> Bit & 1)};
    }
    AppendPattern(Out, &Pattern);
}

static b32 AddShapeRule(level_writer *Writer, const assistant_request *Request, u32 Group, u32 Place,
                        u32 Order) {
    const tile_layout *Layout = Request->Layout;
    tileset_sheet Sheet = *(const tileset_sheet *)FindArtRow(Writer->Level, Art_Sheet, SINGLE_KEY);
    u32 Tile = Request->FirstTile + Place / Layout->Width * Sheet.Columns + Place % Layout->Width;
    Tile = Request->Tiles ? Request->Tiles[Place] : Tile;
    b32 IsGroup = StartsWith(Request->Value, Literal("@"));
    buffer Pattern = {0};
    AppendShapePattern(&Pattern, Layout->Matching, (u32)Layout->Shapes[Place], Request->Value);
    u32 ID = AddBlankRow(Writer, ArtTable(Writer->Level->Schema, Art_Rules));
    b32 Ok =
        ID && SetArtValue(Writer, Art_Rules, ID, "Group", "%u", Group) &&
        SetArtValue(Writer, Art_Rules, ID, "Order", "%u", Order) &&
        SetArtString(Writer, Art_Rules, ID, "Pattern", BufferText(&Pattern)) &&
        SetArtString(Writer, Art_Rules, ID, "Outside", IsGroup ? Literal(NO_VALUE_WORD) : Request->Value) &&
        SetArtValue(Writer, Art_Rules, ID, "Choices", "{ Tiles: %u }", Tile);
    FreeBuffer(&Pattern);
    // Such a rule also fires in cells of other ground, which later groups must still get.
    return Ok && (Layout->Matching != Matching_Corners ||
                  (SetArtValue(Writer, Art_Rules, ID, "Stops", "0") &&
                   SetArtValue(Writer, Art_Rules, ID, "Offset", "%d %d", -Sheet.TileSize.X / 2,
                               -Sheet.TileSize.Y / 2)));
}

static b32 CheckLayoutFits(level_writer *Writer, const assistant_request *Request) {
    const tileset_sheet *Sheet = (const tileset_sheet *)FindArtRow(Writer->Level, Art_Sheet, SINGLE_KEY);
    const tile_layout *Layout = Request->Layout;
    u64 Last = Request->FirstTile + (u64)(Layout->Height - 1) * Sheet->Columns + Layout->Width - 1;
    if (!Sheet->Columns)
        return Fail(&Writer->Problem, "the assistant needs a sheet, and this tileset is a collection");
    return (Request->FirstTile &&
            (Request->FirstTile - 1) % Sheet->Columns + Layout->Width <= Sheet->Columns &&
            Last <= Sheet->Count) ||
           Fail(&Writer->Problem, "this layout is %u × %u tiles, and does not fit on the sheet from tile %u",
                Layout->Width, Layout->Height, Request->FirstTile);
}

static r64 OrderAfterAllGroups(const level *Data) {
    r64 Order = 0;
    for (row_walk Walk = BeginUnorderedWalk(&Data->Tables[ArtTable(Data->Schema, Art_RuleGroups)].Rows);
         NextRow(&Walk);)
        Order = fmax(Order, ((const rule_group *)Walk.Row)->Order);
    return Order + 1;
}

u32 AddRulesForLayout(level_writer *Writer, const assistant_request *Request) {
    const tile_layout *Layout = Request->Layout;
    r64 GroupOrder = OrderAfterAllGroups(Writer->Level);
    u32 Group = Request->Tiles || CheckLayoutFits(Writer, Request)
                    ? AddBlankRow(Writer, ArtTable(Writer->Level->Schema, Art_RuleGroups))
                    : 0;
    b32 Ok = Group && SetArtString(Writer, Art_RuleGroups, Group, "Name", Request->Name) &&
             SetArtString(Writer, Art_RuleGroups, Group, "RuleSet", Request->RuleSet) &&
             SetArtValue(Writer, Art_RuleGroups, Group, "Order", "%.17g", GroupOrder);
    // The rules that test the most cells come first, as the others would fire in their place.
    u32 Order = 0;
    for (u32 Tests = 9; Tests--;) {
        for (u32 Place = 0; Ok && Place < Layout->Width * Layout->Height; Place++) {
            s32 Shape = Layout->Shapes[Place];
            if (Shape != NO_SHAPE && CountBits(TestedBits(Layout->Matching, (u32)Shape)) == Tests)
                Ok = AddShapeRule(Writer, Request, Group, Place, ++Order);
        }
    }
    return Ok ? Group : 0;
}
