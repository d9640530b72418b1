// Writes what all kinds of layer have, and the cells of a tile layer.
#include "format/tmx/tmx.h"

#define TMX_CHUNK_SIZE (1 << TMX_CHUNK_SHIFT)

tmx_layer PlainTmxLayer(const layer *Layer) {
    return (tmx_layer){Layer, 0, 1, PointOf(Layer->Row.Offset), Layer->Row.IsHidden};
}

void BeginTmxLayer(tmx_writer *Writer, const char *Tag, tmx_layer Layer) {
    const layer_row *Row = &Layer.Layer->Row;
    SetBuffer(&Writer->Value, TextOf(Layer.Layer->Name));
    if (Layer.Pass)
        AppendFormat(&Writer->Value, " (%u)", Layer.Pass + 1);
    BeginTmxTag(Writer, Tag);
    AddTmxInteger(Writer, "id", Layer.Pass ? Writer->NextLayerID++ : Layer.Layer->ID);
    AddTmxText(Writer, "name", BufferText(&Writer->Value));
    AddTmxNumber(Writer, "visible", !Layer.IsHidden, 1);
    AddTmxNumber(Writer, "locked", Row->IsLocked, 0);
    AddTmxNumber(Writer, "opacity", Clamp(Row->Opacity, 0, 1) * Layer.Opacity, 1);
    if ((Row->Tint.R & Row->Tint.G & Row->Tint.B & Row->Tint.A) != 0xFF)
        AddTmxColor(Writer, "tintcolor", Row->Tint);
    if (Layer.Offset.X != 0 || Layer.Offset.Y != 0) { // Tiled ignores an image's offsety without an offsetx.
        AddTmxNumber(Writer, "offsetx", Layer.Offset.X, NAN);
        AddTmxNumber(Writer, "offsety", Layer.Offset.Y, NAN);
    }
    AddTmxNumber(Writer, "parallaxx", Row->Parallax.X, 1);
    AddTmxNumber(Writer, "parallaxy", Row->Parallax.Y, 1);
    if (Row->ScalesWithParallax && Layer.Layer->Parallax.X != 1)
        WarnOfTmx(Writer, "the layer %s keeps its parallax, but Tiled does not scale it too",
                  Layer.Layer->Name);
}

// A game that was started from a map has a setting with the label "Clouds: speed" for a property of the layer
// Clouds. The result is that property's name. It is empty for any other setting, or one that has been
// written.
static text NameInTmxLayer(tmx_row Settings, const member *Member, const layer *Layer) {
    text Label = TextOf(Member->Definition->Label), Rest = TextFrom(Label, strlen(Layer->Name));
    b32 IsOwn = StartsWith(Label, TextOf(Layer->Name)) && StartsWith(Rest, Literal(": "));
    return IsOwn && IsSaved(Member) && !IsExcludedFromTmx(Settings, Member->Name) ? TextFrom(Rest, 2)
                                                                                  : Literal("");
}

void AddTmxLayerProperties(tmx_writer *Writer, const layer *Layer) {
    const level *Level = Writer->Level;
    tmx_row Settings = {Level, Table_Settings, SINGLE_KEY, .Excluded = &Writer->MovedSettings};
    tmx_row Own = {Level, ArtTable(Level->Schema, Art_Layers), .Key = Layer->ID};
    text Class = AddTmxClass(Writer, Own);
    ForEachMember(Member, LayoutOf(Level, Table_Settings)) {
        if (Class.Size || !TextsMatch(NameInTmxLayer(Settings, Member, Layer), Literal("class")))
            continue;
        AddTmxText(Writer, "class",
                   UnquoteForTmx(Writer, ReadTmxField(Writer, Settings, (tmx_field){Member, NULL})));
        PushItem(&Writer->MovedSettings, Member->Name);
        break;
    }
    ForEachMember(Member, LayoutOf(Level, Table_Settings)) {
        text Name = NameInTmxLayer(Settings, Member, Layer);
        if (!Name.Size)
            continue;
        AddTmxMember(Writer, Settings, Member, Name);
        PushItem(&Writer->MovedSettings, Member->Name);
    }
    if (Layer->Row.IsEditorOnly)
        AddTmxProperty(Writer, Literal("EditorOnly"), "bool", Literal("true"));
    Own.Excluded = &(text_array){.Items = &Class, .Count = 1};
    AddTmxUnknownData(Writer, Own);
    EndTmxProperties(Writer);
}

// Writes the range as CSV, and returns the first of the sorted cells that is not in it.
static const keyed_value *AppendTmxRows(buffer *Out, cell_range Range, const keyed_value *Next,
                                        const keyed_value *End) {
    for (s32 Y = Range.Min.Y; Y <= Range.Max.Y; Y++) {
        AppendByte(Out, '\n');
        for (s32 X = Range.Min.X; X <= Range.Max.X; X++) {
            if (Next < End && Next->Key == KeyOfTmxCell((cell){X, Y}))
                AppendUnsigned(Out, Next++->Value);
            else
                AppendByte(Out, '0');
            AppendByte(Out, ',');
        }
    }
    Out->Data[Out->Size - 1] = '\n';
    return Next;
}

static cell CornerOfTmxChunk(u64 Key) {
    return (cell){TmxCellOfKey(Key).X & ~(TMX_CHUNK_SIZE - 1), TmxCellOfKey(Key).Y & ~(TMX_CHUNK_SIZE - 1)};
}

// Cells is sorted, and the sort is stable, so each chunk's cells stay row by row.
static void AddTmxChunks(tmx_writer *Writer, const keyed_array *Cells) {
    keyed_array Order = {0};
    for (u32 Index = 0; Index < Cells->Count; Index++)
        PushItem(&Order, (keyed_value){KeyOfTmxCell(CornerOfTmxChunk(Cells->Items[Index].Key)), Index});
    SortByKey(&Order);
    ForEach(keyed_value, Place, &Order)
        *Place = Cells->Items[Place->Value];
    for (u32 Done = 0; Done < Order.Count && Writer->Out->Size <= MAX_FILE_SIZE;) {
        cell Corner = CornerOfTmxChunk(Order.Items[Done].Key);
        cell_range Chunk = {Corner, {Corner.X + TMX_CHUNK_SIZE - 1, Corner.Y + TMX_CHUNK_SIZE - 1}};
        BeginTmxTag(Writer, "chunk");
        AppendFormat(Writer->Out, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", Corner.X, Corner.Y,
                     TMX_CHUNK_SIZE, TMX_CHUNK_SIZE);
        BeginTmxContent(Writer);
        Done = (u32)(AppendTmxRows(Writer->Out, Chunk, Order.Items + Done, Order.Items + Order.Count) -
                     Order.Items);
        EndTmxContent(Writer, "chunk");
    }
    FreeItems(&Order);
}

void AddTmxCellLayer(tmx_writer *Writer, tmx_layer Layer, keyed_array *Cells) {
    if (Writer->Out->Size > MAX_FILE_SIZE) // The export is going to fail.
        return;
    ReserveItems(Cells, 1);
    SortByKey(Cells);
    BeginTmxLayer(Writer, "layer", Layer);
    AddTmxInteger(Writer, "width", (s64)Writer->Area.Max.X - Writer->Area.Min.X + 1);
    AddTmxInteger(Writer, "height", (s64)Writer->Area.Max.Y - Writer->Area.Min.Y + 1);
    AddTmxLayerProperties(Writer, Layer.Layer);
    BeginTmxTag(Writer, "data");
    AddTmxText(Writer, "encoding", Literal("csv"));
    if (Writer->IsInfinite) {
        AddTmxChunks(Writer, Cells);
        EndTmxTag(Writer, "data");
    } else {
        BeginTmxContent(Writer);
        AppendTmxRows(Writer->Out, Writer->Area, Cells->Items, Cells->Items + Cells->Count);
        EndTmxContent(Writer, "data");
    }
    EndTmxTag(Writer, "layer");
}

void WarnOfTmxCellsOutside(tmx_writer *Writer, const layer *Layer, u64 Count) {
    if (Count)
        WarnOfTmx(Writer,
                  "the layer %s loses %llu cell%s outside the map; a larger rectangle for the level "
                  "would keep %s",
                  Layer->Name, (unsigned long long)Count, Plural(Count), Count == 1 ? "it" : "them");
}
