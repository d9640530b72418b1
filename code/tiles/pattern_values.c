// Finds the values that the words of a pattern name, in the layer that the rules read.
#include "tiles/patterns.h"

static u64 BlankValueOf(const enum_definition *Enum) {
    if (!Enum || IsNumberedEnum(Enum))
        return 0;
    for (u32 Index = 0; Index < Enum->EntryCount; Index++)
        if (IsNullEntry(&Enum->Entries[Index]))
            return Enum->Entries[Index].Value;
    return FindEntryByValue(Enum, 0) ? NO_CELL_VALUE : 0;
}

b32 FindRuleSource(const level *Level, const layer *Layer, rule_source *Source) {
    *Source = (rule_source){.Level = Level};
    if (!FindLayer(Level, Layer->Row.Source ? Layer->Row.Source : LayerID_Chunks, &Source->Layer))
        return false;
    const struct_layout *Kind =
        Source->Layer.Kind == Layer_Chunks ? LayoutOf(Level, Table_Chunks) : Source->Layer.CellKind;
    Source->Member = !Kind ? NULL : Kind->Type ? Kind->Type : Kind->Value;
    Source->Mask = Source->Layer.Kind == Layer_Tiles ? TABULA_MAX_TILE_NUMBER : UINT32_MAX;
    Source->Blank = Source->Member ? BlankValueOf(Source->Member->Type.Enum) : 0;
    return Source->Member != NULL;
}

void AppendNameAsWord(buffer *Out, text Name) {
    static const char Signs[] = "/!@*.";
    for (text Word = TakeWord(&Name); Word.Size; Word = TakeWord(&Name)) {
        for (size_t At = 0; At < Word.Size; At++)
            AppendByte(Out, (char)(memchr(Signs, Word.Data[At], sizeof(Signs)) ? '_' : Word.Data[At]));
        AppendText(Out, TextOf(TrimSpace(Name).Size ? "_" : ""));
    }
}

static b32 IsWordForName(text Word, text Name) {
    buffer Spelled = {0};
    AppendNameAsWord(&Spelled, Name);
    b32 IsSame = NamesMatch(Word, BufferText(&Spelled));
    FreeBuffer(&Spelled);
    return IsSame;
}

static b32 FindNamedValue(const rule_source *Source, text Word, u64 *Value) {
    const enum_definition *Enum = Source->Member->Type.Enum;
    const enum_entry *Entry = Enum ? FindEntryByName(Enum, Word) : NULL;
    const grid_value *Named = ListIn(Source->Level, grid_value, Source->Layer.Row.Values);
    for (u32 Index = 0; !Entry && Index < Source->Layer.Row.Values.Count; Index++) {
        *Value = Named[Index].Number;
        if (IsWordForName(Word, StringIn(Source->Level, Named[Index].Name)))
            return true;
    }
    *Value = Entry ? Entry->Value : 0;
    return Entry != NULL;
}

b32 FindPatternValue(const rule_source *Source, text Word, u64 *Value) {
    integer Number;
    if (ParseInteger(Word, &Number, NULL) == Number_Ok && !Number.IsNegative &&
        Number.Magnitude <= UINT32_MAX)
        *Value = Number.Magnitude;
    else if (TextsMatch(Word, Literal(NO_VALUE_WORD)))
        *Value = NO_CELL_VALUE;
    else if (!FindNamedValue(Source, Word, Value))
        return false;
    *Value = *Value == Source->Blank ? NO_CELL_VALUE : *Value;
    return true;
}

void AppendValueWord(buffer *Out, const rule_source *Source, u64 Value) {
    const enum_definition *Enum = Source->Member->Type.Enum;
    const enum_entry *Entry = Enum && Value != NO_CELL_VALUE ? FindEntryByValue(Enum, (u32)Value) : NULL;
    const grid_value *Named = ListIn(Source->Level, grid_value, Source->Layer.Row.Values);
    size_t Start = Out->Size;
    AppendText(Out, TextOf(Value == NO_CELL_VALUE ? NO_VALUE_WORD : Entry ? Entry->Name : ""));
    for (u32 Index = 0; Out->Size == Start && Index < Source->Layer.Row.Values.Count; Index++)
        if (Named[Index].Number == Value)
            AppendNameAsWord(Out, StringIn(Source->Level, Named[Index].Name));
    u64 Found;
    if (FindPatternValue(Source, TextFrom(BufferText(Out), Start), &Found) && Found == Value)
        return;
    Out->Size = Start; // It has no name, or one that another value has too.
    AppendUnsigned(Out, Value);
}

u32 FindValueGroup(const level *TilesetData, text Word) {
    u32 Lowest = 0;
    const row_store *Rows = &TilesetData->Tables[ArtTable(TilesetData->Schema, Art_ValueGroups)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Rows); NextRow(&Walk);)
        if ((!Lowest || Walk.Key < Lowest) &&
            IsWordForName(Word, StringIn(TilesetData, ((const value_group *)Walk.Row)->Name)))
            Lowest = (u32)Walk.Key;
    return Lowest;
}
