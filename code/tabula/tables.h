// Offset tables, which tell Tabula what a game's structs hold. A table has a line for each member:
//
//     static const tabula_member_definition ActorMembers[] = {
//         TABULA_MEMBER_AS(actor, kind, "actor_kind"),
//         TABULA_MEMBER_OF(actor, speed, .Default = "2", .Max = 9, .Help = "Cells a second."),
//         TABULA_MEMBER_OF(actor, timer.period),
//         TABULA_MEMBER_AS(actor, stops, "entity_ref[]", .CountMember = "stop_count"),
//         TABULA_MEMBER_OF(actor, stop_count),
//     };
//
// A member that the table leaves out is zero. The type strings are:
//
//     u8 to u64, s8 to s64, r32, r64, b32    and C's own: bool, char, short, int, unsigned, float, double,
//                                            int8_t to uint64_t, and so on
//     v2, v3, v4, v2i                        two to four floats, or two ints
//     v2_of(short), v3_of(u8), v4_of(double) two to four numbers of any one type
//     color                                  four bytes: red, green, blue and alpha
//     char[32]                               zero-terminated UTF-8, in place
//     string                                 a tabula_string
//     entity_ref, ref_to(waves)              the ID of an entity, or of a row of the game's own table
//     actor_kind                             one of the game's Enums or Structs
//     flags_of(ability)                      an integer with any of an enum's values as its bits
//     float[3]                               an array of any of those. [] takes its length from Size.
//     list_of(float)                         a tabula_list_handle for any number of them
#ifndef TABULA_TABLES_H
#define TABULA_TABLES_H

#include "macros.h"

enum {
    TabulaMember_NotSaved = 1 << 0,  // Survives a reload, but is not saved. A file's values stay, unused.
    TabulaMember_IsSet = 1 << 1,     // A list of enum values in no order: the inspector shows checkboxes.
    TabulaMember_TrailsRow = 1 << 2, // An entity's list, which the flat text form puts on its ENTITIES row.
    TabulaMember_InPlay = 1 << 3 | TabulaMember_NotSaved, // Set by the rules, and shown only during play.
    TabulaMember_IsPoint = 1 << 4,   // A place on the board, or several, in the unit of positions.
    TabulaMember_IsOffset = 1 << 5,  // Likewise, but measured from the entity's position.
    TabulaMember_IsDegrees = 1 << 6, // An angle, clockwise from the X axis. It turns with the entity.
    TabulaMember_IsRadians = 1 << 7,
    TabulaMember_IsLoop = 1 << 8,    // A route or a list of points whose last item leads back to its first.
    TabulaMember_HasGuides = 1 << 9, // References or points that the game draws, so they need no lines.
};

// One member of a struct. Written by hand, it is {"u32", "ID", offsetof(entity, ID)}.
typedef struct {
    const char *Type;
    const char *Name; // With dots for a member of a nested struct: "Timer.Period".
    size_t Offset;

    const char *Default;    // As a level file spells it: "32", "1.0 1.0", "Light Dark".
    double Min, Max;        // The range of a number. If the two are equal, there is no limit.
    const char *FormerName; // Files and snapshots that use this name still load.
    // The types that the inspector shows it for: "Player Philosopher". Members of a union need this, and no
    // type may be in two of them.
    const char *AppliesTo;
    const char *Label;    // What the inspector calls it, in place of its name.
    const char *RefersTo; // For references: the entity types that can be picked.
    const char *Creates;  // For references: the entity type that picking an empty cell creates.
    const char *Table;    // Names its text table, which is then written even when it is empty.
    uint32_t Flags;

    // For an array: the integer member, also in this table, that says how many of its items are used. The
    // array then acts as a list, and the count is neither shown nor stored.
    const char *CountMember;
    const char *Help;      // Its tooltip.
    const char *FileTypes; // Makes a string the path of a file in the data folder: "png bmp", or "*".
    size_t Size;           // The member's sizeof, or 0. A Type of another size is refused.
} tabula_member_definition;

// A line of a table, with any options after the member. The compiler gives the offset and the size.
//
// TABULA_MEMBER_OF also takes the type from the compiler, for C's own types, Tabula's, and an array or a
// std::array of either. An enum, a reference, a b32, a struct of your own or an array of arrays needs
// TABULA_MEMBER_AS and its type string.
#define TABULA_MEMBER_OF(struct_type, ...) \
    TABULA_DEFINE(struct_type, TABULA_TYPE_OF(&((struct_type *)0)->TABULA_FIRST(__VA_ARGS__, )), \
                  TABULA_SPELL(_##__VA_ARGS__, ), __VA_ARGS__)
#define TABULA_MEMBER_AS(struct_type, member, ...) \
    TABULA_DEFINE(struct_type, TABULA_FIRST(__VA_ARGS__, ), #member, member, TABULA_REST(__VA_ARGS__, ))

// The only line for a chunk that is no struct, but just its type: TABULA_CELL_AS(uint8_t, "tile").
#define TABULA_CELL_AS(cell_type, type_string) TABULA_DEFINE_CELL(type_string, sizeof(cell_type))

typedef struct {
    size_t Size;
    const tabula_member_definition *Members;
    uint32_t MemberCount;
    const char *Name; // For type strings. Only the game's Structs need one.
} tabula_struct_definition;

// Initialises a tabula_struct_definition: .Entity = TABULA_STRUCT(actor, ActorMembers).
#define TABULA_STRUCT(struct_type, Members) \
    { sizeof(struct_type), Members, TABULA_ARRAY_COUNT(Members), #struct_type }

// Files store an enum's numbers, so declare them explicitly and never reuse one.
typedef struct {
    const char *Name;
    uint32_t Value;
    const char *Help; // Its tooltip.
} tabula_enum_entry;

typedef struct {
    const char *Name;
    const tabula_enum_entry *Entries;
    uint32_t EntryCount;
    size_t Size; // 1, 2 or 4 bytes in the struct. The default is the member's Size, or else 4.
} tabula_enum_definition;

// These describe an enum that the game has already, also an enum class. Help may follow an entry's value.
//
//     static const tabula_enum_entry Kinds[] = {TABULA_ENUM_ENTRY("Hero", ACTOR_HERO, "The player."), ...};
//     static const tabula_enum_definition Enums[] = {TABULA_ENUM(actor_kind, Kinds)};
#define TABULA_ENUM_ENTRY(Name, ...) \
    { Name, (uint32_t)(TABULA_FIRST(__VA_ARGS__, )), TABULA_SECOND(__VA_ARGS__, NULL, ) }
#define TABULA_ENUM(enum_type, Entries) \
    { #enum_type, Entries, TABULA_ARRAY_COUNT(Entries), sizeof(enum_type) }

// For a new struct, one list yields both the struct and its table:
//
//     #define CHUNK_MEMBERS(M) M(chunk_type, Type) M(uint8_t, Height, .Max = 9) M(char[16], Sign)
//     TABULA_DESCRIBED_STRUCT(chunk, CHUNK_MEMBERS)
//
// defines the type `chunk`, and Describe_chunk(), which returns its tabula_struct_definition.
#define TABULA_DESCRIBED_STRUCT(name, MEMBERS) \
    typedef struct name { \
        MEMBERS(TABULA_MEMBER) \
    } name; \
    static inline tabula_struct_definition Describe_##name(void) { \
        typedef name tabula_described; \
        static const tabula_member_definition Members[] = {MEMBERS(TABULA_MEMBER_ROW)}; \
        const tabula_struct_definition Struct = TABULA_STRUCT(name, Members); \
        return Struct; \
    }

// Likewise for an enum. Help may follow an entry's value.
//
//     #define CHUNK_TYPES(E) E(Chunk, Null, 0) E(Chunk, Ice, 1, "Boxes slide on it.")
//     TABULA_DESCRIBED_ENUM(chunk_type, CHUNK_TYPES)
//
// defines `chunk_type`, with Chunk_Null and Chunk_Ice, and Describe_chunk_type().
#define TABULA_DESCRIBED_ENUM(name, ENTRIES) \
    typedef enum { ENTRIES(TABULA_ENTRY) } name; \
    static inline tabula_enum_definition Describe_##name(void) { \
        static const tabula_enum_entry Entries[] = {ENTRIES(TABULA_ENTRY_ROW)}; \
        const tabula_enum_definition Enum = TABULA_ENUM(name, Entries); \
        return Enum; \
    }

#endif
