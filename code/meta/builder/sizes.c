// Reads the game's Resizable and StandsOnCells into the layout of its entities.
#include "meta/builder/builder.h"

// The size that a new entity of the type gets: that of its last preset for Dim, or else the default.
static v2 FindUsualSize(schema *Schema, const struct_layout *Layout, const enum_entry *Type, u8 *Row) {
    const game *Game = &Schema->Game;
    memcpy(Row, Layout->Defaults, Layout->Size);
    for (u32 Index = 0; Index < Game->PresetCount; Index++) {
        const entity_preset *Preset = &Game->Presets[Index];
        if (NamesMatch(TextOf(Preset->EntityType), TextOf(Type->Name)) &&
            FindMember(Layout, TextOf(Preset->Member)) == Layout->Dim)
            ParseDefault(Schema, &Layout->Dim->Type, Preset->Value, Row + Layout->Dim->Offset,
                         &(problem){""});
    }
    return RowSize(Layout, Row);
}

void ReadResizableTypes(schema *Schema) {
    struct_layout *Layout = &Schema->Tables[Table_Entities];
    text Names = TrimSpace(TextOf(Schema->Game.Resizable));
    Layout->StandsOnCells = Schema->Game.StandsOnCells;
    if (!Schema->Game.Resizable || Schema->Mistakes.Count)
        return;
    if (!Layout->Dim) {
        if (Names.Size)
            AddMistake(
                Schema, "the game",
                "Resizable names types, and entities have no size; give them a member Dim, or set Roles.Dim");
        return;
    }
    const enum_definition *Types = Layout->Type->Type.Enum;
    type_size *Sizes = PushArray(&Schema->Arena, type_size, Types->EntryCount);
    u8 *Row = PushBytes(&Schema->Arena, Layout->Size);
    for (u32 Index = 0; Index < Types->EntryCount; Index++)
        Sizes[Index].Usual = FindUsualSize(Schema, Layout, &Types->Entries[Index], Row);
    // Two names may have one value, and a row is looked up by its value.
    for (text Name = TakeWord(&Names); Name.Size; Name = TakeWord(&Names))
        Sizes[FindEntryByValue(Types, FindEntryByName(Types, Name)->Value) - Types->Entries].IsResizable =
            true;
    Layout->TypeSizes = Sizes;
}
