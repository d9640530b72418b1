// One struct of the game, after its offset table has been checked: its members, and what they are for.
//
// A text level spreads a table over text tables: a main one, like ENTITIES, and one per optional member.
#pragma once

#include "meta/value.h"

#define UNSAVED_PREFIX "unsaved " // No name in a level file can start with it, as it ends in a space.

typedef enum {
    Role_Key,      // ID, X or Y. It holds the row's key, and no edit changes it.
    Role_Core,     // The table's type, position or size. A column of its main text table, always written.
    Role_Optional, // Has a text table of its own, with a line for each row where it is not at its default.
} member_role;

typedef struct {
    const member_definition *Definition;
    text Name;
    // What edits and snapshots call the member: its name, after UNSAVED_PREFIX if it is not saved. The bare
    // name of an unsaved member stands for the values that a file holds, which go into a kept column.
    text Address;
    text TableName;       // The name of an optional member's text table.
    text FormerTableName; // Likewise, from the definition's FormerName. It may be empty.
    value_type Type;
    size_t Offset;
    member_role Role;
} member;

// What tells the rows of a table apart. In memory every key is a u64.
typedef enum {
    KeyKind_Cell,   // A cell of the board. See KeyOfCell.
    KeyKind_ID,     // A u32 other than 0.
    KeyKind_Single, // The table has exactly one row, whose key is 0.
} key_kind;

#define MAX_CORE_MEMBERS 4

typedef struct {
    const char *Name; // "entities"
    const char *Noun; // "entity"
    text TableName;   // "ENTITIES"
    text TablePrefix; // Starts the names of its members' text tables: "WAVES_". Empty for a built-in table.

    key_kind KeyKind;
    const char *KeyColumns; // " X Y", " ID" or "".
    value_type KeyType;     // The type of each key column.
    u32 MaxRows;

    size_t Size;
    member *Members;
    u32 MemberCount;
    u8 *Defaults; // A whole row.

    // The members with a role. Any of them may be null.
    const member *Keys[2];  // ID, or X and Y.
    const member *Type;     // An enum that says what the row is.
    const member *MainType; // A second member of that enum. Painting sets both.
    const member *Pos;      // Read it through RowPosition.
    const member *Dim;      // Read it through RowSize.

    const member *Core[MAX_CORE_MEMBERS]; // Those of Pos, Dim, Type and MainType that exist, in that order.
    u32 CoreCount;
    const char *Columns[MAX_CORE_MEMBERS + 3]; // Of the main text table, keys included, ending with a null.
} struct_layout;

#define ForEachMember(Member, Layout) \
    for (const member *Member = (Layout)->Members; Member < (Layout)->Members + (Layout)->MemberCount; \
         Member++)

// Finds a member by its name, its former name or its text table's name, in any letter case.
internal const member *FindMember(const struct_layout *Layout, text Name);
// Finds a member by its Address, or by a name from a file. The bare name of an unsaved member gives null.
internal const member *FindAddressed(const struct_layout *Layout, text Address);

static inline b32 IsUnsavedAddress(text Address) {
    return StartsWith(Address, Literal(UNSAVED_PREFIX));
}

static inline b32 HasRange(const member *Member) {
    return Member->Definition->Min != Member->Definition->Max;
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

// All reading of positions and sizes goes through these. The first two need a layout with a Pos.
static inline v2 RowPosition(const struct_layout *Layout, const u8 *Row) {
    return LoadVector(Row + Layout->Pos->Offset);
}

static inline void SetRowPosition(const struct_layout *Layout, u8 *Row, v2 Pos) {
    memcpy(Row + Layout->Pos->Offset, &Pos, sizeof(Pos));
}

// A row without a Dim is one cell large. A stored size may be negative.
static inline v2 RowSize(const struct_layout *Layout, const u8 *Row) {
    return Layout->Dim ? LoadVector(Row + Layout->Dim->Offset) : (v2){1, 1};
}
