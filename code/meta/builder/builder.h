// The steps that turn a game's offset tables into a schema. Every mistake in those tables is reported here,
// by name, so that no later code has to check them.
//
// Each struct becomes a list of drafts, with its nested structs flattened. The drafts get their roles, and
// then become the members of a layout. A draft with a mistake is passed over, so that it causes no others.
#pragma once

#include "meta/schema.h"

#define MAX_STRUCT_SIZE (1 << 28)
#define MAX_FLATTENED_MEMBERS 4096 // In one struct, counting those of its nested structs.

typedef struct {
    member_definition Definition; // Its Name and Offset are those in the outermost struct.
    value_type Type;
    const char *Where; // The line that declares it, for messages: "timer member Period".
    b32 IsBroken;
    b32 IsPart;       // It is an array's count or the second number of a role, and no member of its own.
    s32 PartDistance; // From this draft to its part, in drafts. 0 if it has none.
    b32 IsShared;     // It overlaps another draft, as a union's members do.
    member_role Role;
    const char *RoleName; // Replaces the name of a draft with a role.
} draft;

// An AppliesTo as the game wrote it. It is checked once the table's types are known.
typedef struct {
    const char *Where, *Names;
} type_list;

typedef struct {
    const char *Name; // For messages.
    size_t Size;
    array_of(draft) Members;
    array_of(member_group) Groups;
    array_of(type_list) TypeLists;
    u32 Depth; // How many described structs lie inside one another below this one.
    enum { Draft_Waiting, Draft_Begun, Draft_Done } Progress;
    b32 HasTypes, HasPos; // Its table has a member with the role Type or Pos, or should have.
    b32 HasMistakes;
} struct_draft;

typedef struct {
    schema *Schema;
    struct_draft *Structs;      // One for each of the game's Structs.
    struct_layout *ItemLayouts; // Likewise. One is filled in when its struct is first needed as an item.
} schema_builder;

// For `return Reject(Schema, Draft, ...)`: reports a mistake in a member, and marks its draft.
#define Reject(Schema, Draft, ...) (AddMistake(Schema, (Draft)->Where, __VA_ARGS__), MarkBroken(Draft))

static inline b32 MarkBroken(draft *Draft) {
    Draft->IsBroken = true;
    return false;
}

// Whether a list of names, such as an AppliesTo, has this one, in any letter case.
static inline b32 ListHasName(const char *List, text Name) {
    text Names = TextOf(List), Word = TakeWord(&Names);
    while (Word.Size && !NamesMatch(Word, Name))
        Word = TakeWord(&Names);
    return Word.Size > 0;
}

static inline u64 HighestInteger(const value_type *Type) {
    return UINT64_MAX >> (64 - 8 * Type->ItemSize + (Type->Kind == Kind_Signed ? 1 : 0));
}

// A built-in type, or else Enum, which may be null.
static inline value_type TypeNamed(const char *Name, const enum_definition *Enum) {
    value_type Type;
    FindValueType(&(type_scope){.Enums = Enum, .EnumCount = Enum ? 1 : 0}, TextOf(Name), 0, &Type,
                  &(problem){""});
    return Type;
}

// Whether the member is an enum or flags, and neither its line nor its enum says how many bytes it has.
static inline b32 IsWidthGuessed(const draft *Draft) {
    return Draft->Type.Enum && !Draft->Type.Enum->Size && !Draft->Definition.Size;
}

static inline draft *PartOfDraft(draft *Draft) {
    return Draft->PartDistance ? Draft + Draft->PartDistance : NULL;
}

// drafts.c: checks each line of a table, and flattens nested structs.
internal void DraftStruct(schema_builder *Builder, struct_definition Struct, struct_draft *Drafts);
internal void DraftDescribedStruct(schema_builder *Builder, u32 Index); // Does nothing the second time.
internal void FreeDrafts(struct_draft *Drafts);

// options.c: checks a member's flags and options against its type.
internal draft *FindDraft(const struct_draft *Drafts, text Name); // Prefers the exact spelling.
internal u32 FlagsThatFit(const value_type *Type, u32 Flags);
internal b32 CheckOptions(schema *Schema, draft *Draft);
internal b32 CheckOptionsOfNested(schema *Schema, draft *Outer, const struct_draft *Inner);
internal void LinkCount(schema *Schema, struct_draft *Drafts, draft *Array); // If it has a CountMember.
// To may be null, to check the text only. Without a text, it stores the blank value.
internal b32 ParseDefault(schema *Schema, const value_type *Type, const char *Text, u8 *To, problem *Problem);

// roles.c: finds the members that hold a table's key, type, position and size.
internal game_units CheckUnits(schema *Schema);
internal void AssignRoles(schema *Schema, table_id ID, const table_definition *Table, struct_draft *Drafts);
internal void LinkRoles(struct_layout *Layout); // Once it has its members.

// members.c: gives drafts their places, text tables and defaults. Only a table's rows have a spare area.
internal void FillLayout(schema *Schema, struct_layout *Layout, struct_draft *Drafts, b32 IsTable);
internal text NameTextTable(schema *Schema, text Prefix, const char *Name); // Empty for a null name.

// enums.c: checks the game's enums.
internal void NarrowNegativeEntries(schema *Schema); // In an enum of one byte, the entry -1 becomes 255.
internal void CheckEnums(schema *Schema);
internal b32 IsUsableEnum(const enum_definition *Enum); // False if it cannot even be searched.
internal const char *ListSomeEntries(schema *Schema, const enum_definition *Enum); // For a message.

// names.c: checks what refers to types and members by name, once all tables are there.
// Layout is null for a described struct, whose AppliesTo lists are checked in the tables that use it.
internal void CheckTypeLists(schema *Schema, const struct_layout *Layout, const struct_draft *Drafts);
internal void CheckEntityDeclarations(schema *Schema, const struct_draft *Entity);

// tables.c
internal void AddTable(schema *Schema, const table_definition *Table, game_units Units); // Without members.
internal void NameStructs(schema_builder *Builder); // Of the schema's Types.
internal void BuildTable(schema_builder *Builder, table_id ID, const table_definition *Table,
                         struct_draft *Drafts);

// reserved.c: call it once the game's tables are built.
internal void BuildReservedTables(schema_builder *Builder, b32 WithMembers);

// sizes.c: fills in the entities' TypeSizes. It comes last, and does nothing after a mistake.
internal void ReadResizableTypes(schema *Schema);
