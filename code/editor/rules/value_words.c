// The words that a pattern can have, with their labels and colours.
#include "editor/rules/rules.h"
#include "scene/grid_colors.h"

#define MOST_CELLS_SAMPLED 4096
#define ROOM_FOR_GROUP_WORDS 40 // Of a list of words.

void AddValueWord(value_words *List, const char *Word, const char *Label) {
    for (u32 Index = 0; Index < List->Count; Index++)
        if (DoStringsMatch(List->Words[Index], Word))
            return;
    if (List->Count == MAX_LISTED)
        return;
    List->Words[List->Count] = Word;
    List->Labels[List->Count++] = Label;
}

static const char *WordOfValue(const shown_rules *Shown, u64 Value) {
    Shown->Gui->Text.Size = 0;
    AppendValueWord(&Shown->Gui->Text, &Shown->Source, Value);
    return PushText(&Shown->Gui->Scratch, BufferText(&Shown->Gui->Text)).Data;
}

static void AddSourceValue(const shown_rules *Shown, value_words *List, u64 Value, const char *Name) {
    if (List->Count >= MAX_LISTED - ROOM_FOR_GROUP_WORDS) {
        List->IsComplete = false;
    } else if (Value != Shown->Source.Blank) {
        const char *Word = WordOfValue(Shown, Value);
        AddValueWord(List, Word, Name && Name[0] ? ScratchFormat(Shown->Gui, "%s", Name) : Word);
    }
}

// Counts the values in some of the source's cells, and lists them in order. The caller frees the list.
static keyed_array SampleValues(const rule_source *Source) {
    key_map Counts = {0};
    row_walk Walk =
        BeginUnorderedWalk(&Source->Level->Tables[Source->Layer.HasTable ? Source->Layer.Table : 0].Rows);
    for (u32 Left = Source->Layer.HasTable ? MOST_CELLS_SAMPLED : 0; Left && NextRow(&Walk); Left--) {
        u64 Value = ValueOfSourceRow(Source, Walk.Row);
        if (Value != NO_CELL_VALUE)
            SetMapped(&Counts, Value, GetMapped(&Counts, Value) + 1);
    }
    keyed_array Sorted = ListMapInOrder(&Counts);
    FreeMap(&Counts);
    return Sorted;
}

void ListValueWords(const shown_rules *Shown, value_words *Out) {
    const rule_source *Source = &Shown->Source;
    const enum_definition *Enum = Source->Member->Type.Enum;
    const grid_value *Named = ListIn(Shown->Level, grid_value, Source->Layer.Row.Values);
    Out->Count = 0;
    Out->IsComplete = Enum != NULL;
    for (u32 Index = 0; Enum && Index < Minimum(Enum->EntryCount, MAX_LISTED); Index++)
        AddSourceValue(Shown, Out, Enum->Entries[Index].Value, ShortEntryName(Enum, &Enum->Entries[Index]));
    for (u32 Index = 0; !Enum && Index < Minimum(Source->Layer.Row.Values.Count, MAX_LISTED); Index++)
        AddSourceValue(Shown, Out, Named[Index].Number, StringIn(Shown->Level, Named[Index].Name).Data);
    if (Out->Count)
        return;
    keyed_array Found = SampleValues(Source);
    ForEach(const keyed_value, Value, &Found)
        AddSourceValue(Shown, Out, Value->Key, NULL);
    FreeItems(&Found);
}

void AddGroupWords(const shown_rules *Shown, value_words *List) {
    gui *Gui = Shown->Gui;
    const level *Data = Shown->Tileset->Data;
    AddValueWord(List, ANY_VALUE_WORD, "Anything");
    for (row_walk Walk = BeginWalk(&Data->Tables[ArtTable(Data->Schema, Art_ValueGroups)].Rows);
         NextRowOrEnd(&Walk);) {
        text Name = StringIn(Data, ((const value_group *)Walk.Row)->Name);
        SetBuffer(&Gui->Text, Literal("@"));
        AppendNameAsWord(&Gui->Text, Name);
        if (Gui->Text.Size > 1)
            AddValueWord(List, PushText(&Gui->Scratch, BufferText(&Gui->Text)).Data,
                         ScratchFormat(Gui, "@%.*s", Spread(Name)));
    }
}

b32 DoWordsAgree(const shown_rules *Shown, text A, text B) {
    u64 ValueA, ValueB;
    if (FindPatternValue(&Shown->Source, A, &ValueA) && FindPatternValue(&Shown->Source, B, &ValueB))
        return ValueA == ValueB;
    return NamesMatch(A, B);
}

u32 FindValueWord(const shown_rules *Shown, const value_words *List, text Word) {
    u32 Index = 0;
    while (Index < List->Count &&
           !(Word.Size ? DoWordsAgree(Shown, TextOf(List->Words[Index]), Word) : !List->Words[Index][0]))
        Index++;
    return Index;
}

const char *CommonestWord(const shown_rules *Shown) {
    keyed_array Found = SampleValues(&Shown->Source);
    keyed_value Best = {0};
    ForEach(const keyed_value, Value, &Found)
        Best = Value->Value > Best.Value ? *Value : Best;
    FreeItems(&Found);
    if (Best.Value)
        return WordOfValue(Shown, Best.Key);
    value_words List;
    ListValueWords(Shown, &List);
    return List.Count ? List.Words[0] : ANY_VALUE_WORD;
}

// Neighbouring numbers get hues that are far apart. None is red, which is for what a pattern forbids.
static color ColorOfNumber(u64 Number, r32 Saturation) {
    return ColorOfHSV((hsv){(r32)(35 + Number % 1000 * 103 % 270), Saturation, 0.85F}, 255);
}

color ColorOfWord(const shown_rules *Shown, text Word) {
    u64 Value;
    if (StartsWith(Word, Literal("@")))
        return ColorOfNumber(FindValueGroup(Shown->Tileset->Data, TextFrom(Word, 1)), 0.3F);
    if (!FindPatternValue(&Shown->Source, Word, &Value))
        return (color)RGB_COLOR(0xA9B0BA);
    if (Shown->Source.Layer.Kind == Layer_Grid) {
        color Own = ColorOfGridValue(Shown->Level, &Shown->Source.Layer, (u32)Value);
        return (color){Own.R, Own.G, Own.B, 255};
    }
    return ColorOfNumber(Value, 0.6F);
}
