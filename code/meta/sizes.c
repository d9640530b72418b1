#include "meta/sizes.h"

// Null if the game has no Resizable, or does not declare the row's type.
static const type_size *FindTypeSize(const struct_layout *Layout, const u8 *Row) {
    if (!Layout->TypeSizes)
        return NULL;
    const enum_definition *Types = Layout->Type->Type.Enum;
    const enum_entry *Entry = FindEntryByValue(Types, TypeOfRow(Layout, Row));
    return Entry ? &Layout->TypeSizes[Entry - Types->Entries] : NULL;
}

b32 HasFixedSize(const struct_layout *Layout, const u8 *Row) {
    const type_size *Size = FindTypeSize(Layout, Row);
    return !Layout->Dim || (Size && !Size->IsResizable);
}

b32 IsListedAsResizable(const struct_layout *Layout, const u8 *Row) {
    const type_size *Size = FindTypeSize(Layout, Row);
    return Size && Size->IsResizable;
}

v2 SizeInEffect(const struct_layout *Layout, const u8 *Row) {
    const type_size *Type = FindTypeSize(Layout, Row);
    v2 Size = Type && !Type->IsResizable ? Type->Usual : RowSize(Layout, Row);
    return (v2){fabsf(Size.X), fabsf(Size.Y)};
}

cell_range CellsFilledBy(const struct_layout *Layout, const u8 *Row) {
    point Center = PointOf(RowPosition(Layout, Row)), Reach = {0, 0};
    v2 Size = Layout->TypeSizes ? RowSize(Layout, Row) : (v2){1, 1};
    r64 Width = fabsf(Size.X), Height = fabsf(Size.Y);
    if ((Width > 1 || Height > 1) && IsListedAsResizable(Layout, Row))
        Reach = (point){Width > 1 ? (Width - 1) / 2 : 0, Height > 1 ? (Height - 1) / 2 : 0};
    return (cell_range){NearestCell((point){Center.X - Reach.X, Center.Y - Reach.Y}),
                        NearestCell((point){Center.X + Reach.X, Center.Y + Reach.Y})};
}

static r64 OffsetOfSize(r64 Size) {
    return Size > 1 && fabs(Size / 2 - round(Size / 2)) < 1e-4 ? 0.5 : 0;
}

// Above -0.5 and up to 0.5, like OffsetOfSize.
static r64 OffsetToStand(r64 Height) {
    r64 Offset = (1 - Height) / 2;
    return Offset - ceil(Offset - 0.5 - 1e-4);
}

point OffsetOnGrid(const struct_layout *Layout, const u8 *Row) {
    if (Layout->Units.Origin == 0 && IsIntegerKind(AxisTypeOf(&Layout->Pos->Type).Kind))
        return (point){0, 0};
    v2 Size = SizeInEffect(Layout, Row);
    return (point){OffsetOfSize(Size.X),
                   Layout->StandsOnCells ? OffsetToStand(Size.Y) : OffsetOfSize(Size.Y)};
}

point OffsetOfNew(const struct_layout *Layout, const u8 *Row) {
    point Offset = OffsetOnGrid(Layout, Row);
    return IsListedAsResizable(Layout, Row) ? Offset : (point){0, Layout->StandsOnCells ? Offset.Y : 0};
}
