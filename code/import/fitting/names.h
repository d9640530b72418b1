// The one rule by which a class, a field or an enum's entry gets its C name. import/starter declares these
// names, and fitting looks for them in a game and gives them to unknown data.
//
// A game's name matches if only case, underscores and dots differ, so a header may add an underscore to a
// name that is also a macro. A field finds the member that is named after its class and itself, as DoorLocked
// or Door.Locked, and otherwise the one with its own name. A struct's fields find dotted members:
// Timer.Period.
#pragma once

#include "import/model/import.h"

// The owners of the fields that are not an object's. No class can have these names.
#define LEVEL_OWNER "\xFF level"
#define TILE_OWNER "\xFF tile"

#define CUSTOM_PREFIX "Custom"

// Appends an identifier in PascalCase: "max hp" gives MaxHp, "clé" Cle, "3d" N3d, and "鍵" U9375.
internal void AppendCName(buffer *Out, text Name);

// Different names that give one C name are numbered: Door, Door2. Fields are numbered only where one object,
// or one class's definition, has both. A name that Tabula needs, such as a field "type" or a class "null",
// starts with Custom.
typedef struct {
    key_map ByOriginal; // To an index into List, plus one.
    key_map Taken;
    key_map InThisRow;
    u32 RowCount;
    text_array List;
    buffer Scratch;
    arena Arena;
} import_names;

// Names all that the import has, in the file's order. Call it first, on a zeroed import_names.
internal void NameImport(import_names *Names, const import_job *Import);
internal void FreeImportNames(import_names *Names);

// The results last as long as Names.
internal const char *CNameOfClass(import_names *Names, const char *Class);
internal const char *CNameOfEntry(import_names *Names, const char *Enum, const char *Entry);
// Owner is the object's Class, the struct's TypeName (which may be null), LEVEL_OWNER or TILE_OWNER.
internal const char *CNameOfField(import_names *Names, const char *Owner, const import_value *Field);
// Whether any class of objects has a field with this C name.
internal b32 IsNameOfObjectField(const import_names *Names, text CName);
