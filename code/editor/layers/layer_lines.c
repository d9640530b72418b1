#include "editor/layers/layers.h"

ui_symbol SymbolOfLayer(layer_kind Kind) {
    static const ui_symbol Symbols[] = {
        [Layer_Tiles] = Symbol_TileLayer, [Layer_Rules] = Symbol_RuleLayer, [Layer_Image] = Symbol_ImageLayer,
        [Layer_Grid] = Symbol_GridLayer,  [Layer_Group] = Symbol_Folder,    [Layer_Entities] = Symbol_Place,
        [Layer_Chunks] = Symbol_Chunks};
    return (u32)Kind < ArrayCount(Symbols) ? Symbols[Kind] : Symbol_Warning;
}

static u32 IndexOfFold(const layers_panel *List, u32 ID) {
    u32 Index = 0;
    while (Index < List->Folded.Count && List->Folded.Items[Index] != ID)
        Index++;
    return Index;
}

void FoldLayerGroup(layers_panel *List, u32 ID, b32 IsFolded) {
    u32 Index = IndexOfFold(List, ID);
    if (IsFolded == (Index < List->Folded.Count))
        return;
    if (IsFolded)
        PushItem(&List->Folded, ID);
    else
        List->Folded.Items[Index] = List->Folded.Items[--List->Folded.Count];
    List->ListedFor = 0;
    List->Panel.Gui->NeedsPass = true;
}

// Adds the lines of the layers from First up to End, which are in one group, and those inside them.
static void AddLayerLines(layers_panel *List, const layer *First, const layer *End, layer_line Group) {
    while (End > First) {
        const layer *Layer = End - 1;
        while (Layer->Group != Group.ID)
            Layer--;
        layer_line Line = {Layer->ID,
                           Layer->Depth,
                           Layer->Kind,
                           Layer->Name,
                           Layer->Row.IsHidden,
                           Layer->Row.IsLocked,
                           .IsInHiddenGroup = Group.IsHidden || Group.IsInHiddenGroup,
                           .IsInLockedGroup = Group.IsLocked || Group.IsInLockedGroup,
                           .IsFolded = Layer->Kind == Layer_Group &&
                                       IndexOfFold(List, Layer->ID) < List->Folded.Count,
                           .IsFoldedAway = Group.IsFolded || Group.IsFoldedAway};
        if (!Line.IsFoldedAway)
            PushItem(&List->Unfolded, List->Lines.Count);
        PushItem(&List->Lines, Line);
        List->HasGroups |= Layer->Kind == Layer_Group;
        AddLayerLines(List, Layer + 1, End, Line);
        End = Layer;
    }
}

static void LabelLayerLines(layers_panel *List) {
    key_map Uses = {0};
    ResetArena(&List->Labels);
    ForEach(layer_line, Line, &List->Lines) {
        u64 Key = HashText(0, TextOf(Line->Label)) | 1;
        u32 Count = GetMapped(&Uses, Key) + 1;
        SetMapped(&Uses, Key, Count);
        Line->Label = PushFormat(&List->Labels, Count > 1 ? "%s (%u)" : "%s", Line->Label, Count);
    }
    FreeMap(&Uses);
}

static void DropChunkLayer(layer_list *Layers) {
    u32 Kept = 0;
    ForEach(const layer, Layer, Layers)
        if (Layer->ID != LayerID_Chunks)
            Layers->Items[Kept++] = *Layer;
    Layers->Count = Kept;
}

void RefreshLayerLines(layers_panel *List) {
    const document *Document = ShownDocument(List->Panel.Board);
    const level *Level = Document->Level;
    u64 ChangedAt = Level->Tables[ArtTable(Level->Schema, Art_Layers)].ChangedAt;
    u64 Now = MixBits(MixBits(MixBits(Document->Serial) + (uintptr_t)Level) + ChangedAt) | 1;
    if (List->ListedFor == Now)
        return;
    List->ListedFor = Now;
    List->Lines.Count = List->Unfolded.Count = 0;
    List->HasGroups = false;
    if (!HasLayerRows(Level))
        return;
    layer_list Layers = {0};
    ListLayers(Level, &Layers);
    if (!HasChunks(Level->Schema))
        DropChunkLayer(&Layers);
    AddLayerLines(List, Layers.Items, Layers.Items + Layers.Count, (layer_line){0});
    LabelLayerLines(List);
    FreeItems(&Layers);
}

const layer_line *FindLayerLine(const layers_panel *List, u32 ID) {
    ForEach(const layer_line, Line, &List->Lines)
        if (Line->ID == ID)
            return Line;
    return NULL;
}

u32 FindLayerNamed(layers_panel *List, text Name) {
    s32 ID = 0;
    RefreshLayerLines(List);
    if (StartsWith(Name, Literal("#")) && ParseIntegerBetween(TextFrom(Name, 1), 0, UINT16_MAX, &ID) &&
        FindLayerLine(List, (u32)ID))
        return (u32)ID;
    ForEach(const layer_line, Line, &List->Lines)
        if (TextsMatch(TextOf(Line->Label), Name))
            return Line->ID;
    ShowError(List->Panel.Gui, "The level has no layer called '%.*s'.", Quoted(Name));
    return 0;
}

u32 HighlightedLayer(const layers_panel *List) {
    layer Layer;
    if (!FindActiveLayer(List->Panel.Board, &Layer) && UsesEntities(List->Panel.Tools))
        return LayerID_Entities;
    b32 IsListed = Layer.ID != LayerID_Chunks || HasChunks(ShownLevel(List->Panel.Board)->Schema);
    return IsListed ? Layer.ID : LayerID_Entities;
}
