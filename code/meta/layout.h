// One struct of the game, after its offset table has been checked: its members, and what they are for.
//
// A text level spreads a table over text tables: a main one, like ENTITIES, and one per optional member.
//
// A row is the game's struct, and then a spare area for the members that are no plain run of bytes of their
// own: see `mirror`.
#pragma once

#include "meta/value.h"

#define UNSAVED_PREFIX "unsaved " // No name in a level file can start with it, as it ends in a space.

typedef enum {
    Role_Key,      // ID, X or Y. It holds the row's key, and no edit changes it.
    Role_Core,     // The table's type, position or size. A column of its main text table, always written.
    Role_Optional, // Has a text table of its own, with a line for each row where it is not at its default.
} member_role;

typedef struct member {
    // A copy of the game's line, with what it inherits from the structs around it.
    const member_definition *Definition;
    text Name;  // Dotted inside a nested struct. With a role it is ID, Type, Pos or Dim in every game.
    text Alias; // The game's own name for a member with a role, if that differs. It may be two: "x y".
    // What edits and snapshots call the member: its name, after UNSAVED_PREFIX if it is not saved. The bare
    // name of an unsaved member stands for the values that a file holds, which go into a kept column.
    text Address;
    text TableName;       // The name of an optional member's text table.
    text FormerTableName; // Likewise, from the definition's FormerName. It may be empty.
    value_type Type;
    size_t Offset;
    member_role Role;
} member;

// A nested struct whose members are in the layout under dotted names.
typedef struct {
    text Name;                // What precedes a dot in those names: "Timer", or "Door.Timer".
    const char *Label, *Help; // Either may be null.
} member_group;

// A member of a union, a counted array and a position made of two numbers have their values in the row's
// spare area, where they act as any other member. A mirror says where the game's struct has its copy.
typedef enum {
    Mirror_Bytes,
    Mirror_Count, // The number of items in a counted array. Size is its width in the struct.
} mirror_kind;

typedef struct {
    mirror_kind Kind;
    const member *Member;
    size_t InStruct, InSpare; // Both count from the start of the row.
    u32 Size;
    b32 IsShared; // It overlaps another member, so it is in the struct only for the types that it applies to.
} mirror;

// How the game's positions, sizes and points map to the board, whose unit is a cell.
typedef struct {
    r64 CellSize[2]; // In the game's units.
    r64 Origin;      // Where the game's 0 lies on the board: 0, or -0.5 if the game gives a CellSize.
    r64 ToCenter[2]; // From an entity's Pos to its centre, as a share of its size.
} game_units;

// What the game says of the size of one entity type. See sizes.h.
typedef struct {
    b32 IsResizable;
    v2 Usual; // Of a new entity, in cells.
} type_size;

// What tells the rows of a table apart. In memory every key is a u64.
typedef enum {
    KeyKind_Cell,   // A cell of the board. See KeyOfCell.
    KeyKind_ID,     // A u32 other than 0.
    KeyKind_Single, // The table has exactly one row, whose key is 0.
} key_kind;

#define MAX_CORE_MEMBERS 4

typedef struct struct_layout {
    const char *Name; // "entities"
    const char *Noun; // "entity"
    const char *Help; // May be null.
    text TableName;   // "ENTITIES"
    text TablePrefix; // Starts the names of its members' text tables: "WAVES_". Empty for a built-in table.

    key_kind KeyKind;
    const char *KeyColumns; // " X Y", " ID" or "".
    value_type KeyType;     // The type of each key column.
    u32 MaxRows;
    u32 MaxID;    // The highest ID that the ID member can hold.
    u32 MaxNewID; // The highest that also fits every reference to this table.

    size_t StructSize; // The game's sizeof.
    size_t Size;       // Of a row: the struct, and the spare area.
    u8 *Defaults;      // A whole row.
    member *Members;
    member_group *Groups;
    mirror *Mirrors;
    u32 MemberCount, GroupCount, MirrorCount;

    // The members with a role. Any of them may be null.
    const member *Keys[2];  // ID, or X and Y.
    const member *Type;     // An enum that says what the row is.
    const member *MainType; // A second member of that enum. Painting sets both.
    const member *Pos;      // Read it through RowPosition.
    const member *Dim;      // Read it through RowSize.
    const member *Value;    // The only member of a cell that is just a tile or a number.
    game_units Units;       // The same in every table, as any of them may hold points.
    b32 HasPlainPlacement;  // Pos and Dim are v2, and in cells.

    const type_size *TypeSizes; // One for each entry of Type's enum. Null if the game has no Resizable.
    b32 StandsOnCells;          // As the game says.

    // These are set in the table of a layer's cells. See level/layers.h.
    const struct struct_layout *CellKind;
    u32 LayerID;

    const member *Core[MAX_CORE_MEMBERS]; // Those that exist of Pos, Dim, Type, MainType and Value.
    u32 CoreCount;
    const char *Columns[MAX_CORE_MEMBERS + 3]; // Of the main text table, keys included, ending with a null.
} struct_layout;

#define ForEachMember(Member, Layout) \
    for (const member *Member = (Layout)->Members; Member < (Layout)->Members + (Layout)->MemberCount; \
         Member++)

// Finds a member by its name, its alias, its former name or its text table's name, in any letter case.
internal const member *FindMember(const struct_layout *Layout, text Name);
// Finds a member by its Address, or by a name from a file. The bare name of an unsaved member gives null.
internal const member *FindAddressed(const struct_layout *Layout, text Address);

// The layout of one layer's cells: a kind of cells, under names with the layer's ID.
internal struct_layout LayoutForLayer(const struct_layout *Kind, u32 LayerID, arena *Arena);

internal b32 IsDottedName(text Name); // One C name, or several with dots between them.
internal const member_group *FindGroup(const struct_layout *Layout, text Name); // Null if there is none.

static inline b32 IsUnsavedAddress(text Address) {
    return StartsWith(Address, Literal(UNSAVED_PREFIX));
}

static inline b32 HasRange(const member *Member) {
    return Member->Definition->Min != Member->Definition->Max;
}

static inline b32 IsPointMember(const member *Member) {
    return (Member->Definition->Flags & (Member_IsPoint | Member_IsOffset)) != 0;
}

static inline b32 IsAngleMember(const member *Member) {
    return (Member->Definition->Flags & (Member_IsDegrees | Member_IsRadians)) != 0;
}

static inline r64 FullTurnOf(const member *Angle) {
    return Angle->Definition->Flags & Member_IsRadians ? FULL_TURN_IN_RADIANS : 360;
}

static inline b32 IsSaved(const member *Member) {
    return !(Member->Definition->Flags & Member_NotSaved);
}

// The next four need a layout with a Type.
static inline u32 TypeOfRow(const struct_layout *Layout, const u8 *Row) {
    return (u32)LoadBits(Row + Layout->Type->Offset, Layout->Type->Type.ItemSize);
}

internal u32 MainTypeOfRow(const struct_layout *Layout, const u8 *Row);   // Its Type, if it has no MainType.
internal void SetRowType(const struct_layout *Layout, u8 *Row, u32 Type); // Sets MainType too.
internal b32 IsKnownType(const struct_layout *Layout, const u8 *Row);     // Whether the game declares it.

// List is a list of type names from a member's definition. An empty list stands for every type.
internal b32 IsAmongTypes(const struct_layout *Layout, const char *List, const u8 *Row);

// mirrors.c: copies between a row's spare area and the game's struct. Both do nothing without mirrors.
//
// Call this after a write to a row's members. A union gets the member for the row's type, or zeros.
internal void MirrorToStruct(const struct_layout *Layout, u8 *Row);
// Call this after the game has written to the struct. A count beyond its array is brought into range.
internal void MirrorFromStruct(const struct_layout *Layout, u8 *Row);

// placement.c: converts positions, sizes and points between the game's types and units, and cells.
//
// The functions that store round to the member's type. If that cannot hold the number, they store the nearest
// that it can, and return false. Value holds the member's present value, as a third axis stays as it is.
#define MAX_PLACEMENT_SIZE 32 // The most bytes in a Pos, a Dim or a point.

internal v2 ConvertRowPosition(const struct_layout *Layout, const u8 *Row);
internal v2 ConvertRowSize(const struct_layout *Layout, const u8 *Row);
// Makes the Pos that centres a row of its present size on Center.
internal b32 StorePosition(const struct_layout *Layout, const u8 *Row, v2 Center, u8 *Value);
internal b32 StoreSize(const struct_layout *Layout, v2 Size, u8 *Value);

// Point is one item of Member, which has Member_IsPoint or Member_IsOffset, and may be inside a struct item.
internal v2 PointOnBoard(const struct_layout *Layout, const u8 *Row, const member *Member, const u8 *Point);
internal b32 StoreBoardPoint(const struct_layout *Layout, const u8 *Row, const member *Member, v2 OnBoard,
                             u8 *Point);

// All reading of positions and sizes goes through these. They give a row's centre and size in cells.
static inline v2 RowPosition(const struct_layout *Layout, const u8 *Row) { // The layout must have a Pos.
    return Layout->HasPlainPlacement ? LoadVector(Row + Layout->Pos->Offset)
                                     : ConvertRowPosition(Layout, Row);
}

// A row without a Dim is one cell large. A stored size may be negative.
static inline v2 RowSize(const struct_layout *Layout, const u8 *Row) {
    if (!Layout->Dim)
        return (v2){1, 1};
    return Layout->HasPlainPlacement ? LoadVector(Row + Layout->Dim->Offset) : ConvertRowSize(Layout, Row);
}

// Neither of these mirrors. Set the size first, as it moves the centre of a row whose Pos is at a corner.
static inline b32 SetRowPosition(const struct_layout *Layout, u8 *Row, v2 Center) {
    return StorePosition(Layout, Row, Center, Row + Layout->Pos->Offset);
}

static inline b32 SetRowSize(const struct_layout *Layout, u8 *Row, v2 Size) {
    return !Layout->Dim || StoreSize(Layout, Size, Row + Layout->Dim->Offset);
}
