// Describes a diff in words, for a designer to read.
#include "merge/diff.h"

#include "merge/phases.h"
#include "world/world.h"

#define MAX_TILE_AREAS 8        // A layer with changes in more places gets one line for all.
#define MAX_TILES_GROUPED 20000 // So does one with more changes.

typedef struct {
    const level_diff *Diff;
    remarks Lines;
    member_changes Members; // Of the row being described.
    buffer Words, Value;
    arena Scratch;
} diff_describer;

static void SelectChange(diff_describer *Describer, const row_change *Row) {
    ResetArena(&Describer->Scratch);
    Describer->Members = ListMemberChanges(Describer->Diff, Row, &Describer->Scratch);
}

// Links go by their levels' files, if either version lies in their folder.
static const char *ShowLinks(diff_describer *Describer, const value_type *Type, text Value) {
    buffer Shown = {0};
    for (text Word = TakeWord(&Value); Word.Size; Word = TakeWord(&Value)) {
        u32 ID = ReadID(Word), Entity = Type->Kind == Kind_LevelLink ? ReadID(TakeWord(&Value)) : 0;
        const world_entry *Entry = ID ? FindWorldLevel(WorldOfLevel(Describer->Diff->New), ID) : NULL;
        Entry = Entry || !ID ? Entry : FindWorldLevel(WorldOfLevel(Describer->Diff->Old), ID);
        AppendText(&Shown, TextOf(Shown.Size ? " and " : ""));
        if (Entity)
            AppendFormat(&Shown, "entity %u of ", Entity);
        if (Entry || !ID)
            AppendText(&Shown, TextOf(Entry ? Entry->File : Entity ? "this level" : "nothing"));
        else
            AppendFormat(&Shown, "level %u", ID);
    }
    const char *Result = PushText(&Describer->Scratch, BufferText(&Shown)).Data;
    FreeBuffer(&Shown);
    return Result;
}

// A vector is shown as (1, 2.5). Type is null for a kept column.
static const char *ShowText(diff_describer *Describer, const value_type *Type, text Value) {
    if (!Value.Size)
        return "nothing";
    if (Type && IsLinkKind(Type->Kind))
        return ShowLinks(Describer, Type, Value);
    if (!Type || !IsOneOfKind(Type, Kind_Vector))
        return PushText(&Describer->Scratch, Value).Data;
    const char *Shown = "";
    while (Value.Size) {
        text Axis = TakeUntil(&Value, ' ');
        Axis.Size -= EndsWithAnyCase(Axis, Literal(".0")) ? 2 : 0;
        Shown = PushFormat(&Describer->Scratch, "%s%s%.*s%s", Shown, Shown[0] ? ", " : "(", Spread(Axis),
                           Value.Size ? "" : ")");
    }
    return Shown;
}

static const char *ShowValue(diff_describer *Describer, const row_field *Field, text Value) {
    return ShowText(Describer, Field->Member ? &Field->Member->Type : NULL, Value);
}

static b32 IsLayerRow(const diff_describer *Describer, table_id Table) {
    return Table == ArtTable(Describer->Diff->New->Schema, Art_Layers);
}

// Like ShowValue, but a layer, a tileset or a group of rules that the value refers to is shown by its name.
static const char *ShowValueIn(diff_describer *Describer, row_ref Row, const row_field *Field, text Value) {
    const schema *Schema = Row.Level->Schema;
    const value_type *Type = Field->Member ? &Field->Member->Type : NULL;
    table_id Target = Type && IsOneOfKind(Type, Kind_Reference) ? Type->Target : Table_Entities;
    if (!Type && Row.Table == Table_Entities && NamesMatch(Field->Name, Literal(LAYER_COLUMN)))
        Target = ArtTable(Schema, Art_Layers);
    if (!IsArtTable(Schema, Target))
        return ShowValue(Describer, Field, Value);
    return ReadID(Value)
               ? PushFormat(&Describer->Scratch, "%s", NameRow(Row.Level, Target, ReadID(Value)).Text)
               : "nothing";
}

static const char *ShowLayerPlace(diff_describer *Describer, const level *Level, u64 ID) {
    layer Layer;
    FindLayer(Level, (u32)ID, &Layer);
    return DescribeLayerPlace(Level, Layer.ID, Layer.Row.Order, &Describer->Scratch);
}

static const u8 *RowOrDefaults(row_ref Row) {
    return Row.Row ? Row.Row : LayoutOf(Row.Level, Row.Table)->Defaults;
}

// Shows Count items from First on. Version is 0 for the old level, and 1 for the new.
static const char *ShowItems(diff_describer *Describer, u32 Version, const value_type *Type, const u8 *First,
                             u32 Count) {
    const level *Level = Version ? Describer->Diff->New : Describer->Diff->Old;
    value_type Items = ItemTypeOf(Type);
    Items.Shape = Type->Shape == Shape_One ? Shape_One : Shape_Array;
    Items.Length = Count;
    Describer->Value.Size = 0;
    AppendValue(&Describer->Value, &Level->Pool, &Items, First, Enums_AsNames);
    return ShowText(Describer, &Items, BufferText(&Describer->Value));
}

static b32 DoVersionsMatch(const diff_describer *Describer, const value_type *Type, const u8 *Old,
                           const u8 *New) {
    return ValuesMatchAcross(Type, &Describer->Diff->Old->Pool, Old, &Describer->Diff->New->Pool, New);
}

// Whether a value is too long to be read whole, so that only the items that changed are shown.
static b32 IsShownByItem(const value_type *Type) {
    return Type->Shape != Shape_One && (Type->Struct || (Type->Shape == Shape_Array && Type->Length > 8));
}

static void AppendValueChange(diff_describer *Describer, const char *Path, const value_type *Type,
                              const u8 *Old, const u8 *New);

static void AppendItemChanges(diff_describer *Describer, const char *Path, const value_type *Type,
                              value_items Old, value_items New) {
    value_type Item = ItemTypeOf(Type);
    u32 First = 0, Shared = Minimum(Old.Count, New.Count);
    for (; Shared && Old.Count != New.Count &&
           DoVersionsMatch(Describer, &Item, ItemAt(Old, Old.Count - 1), ItemAt(New, New.Count - 1));
         Shared--)
        Old.Count--, New.Count--;
    for (; First < Shared; First++)
        if (!DoVersionsMatch(Describer, &Item, ItemAt(Old, First), ItemAt(New, First)))
            AppendValueChange(Describer, PushFormat(&Describer->Scratch, "%s[%u]", Path, First), &Item,
                              ItemAt(Old, First), ItemAt(New, First));
    u32 HasGrown = New.Count > Old.Count;
    for (value_items Longer = HasGrown ? New : Old; First < Longer.Count; First++)
        AppendFormat(&Describer->Words, ", %s[%u] %s %s", Path, First,
                     HasGrown ? "added as" : "removed, which was",
                     ShowItems(Describer, HasGrown, &Item, ItemAt(Longer, First), 1));
}

// Appends to Words a comma and a phrase for each part that differs: "Waves[1].Delay went from 1.0 to 2.0".
static void AppendValueChange(diff_describer *Describer, const char *Path, const value_type *Type,
                              const u8 *Old, const u8 *New) {
    value_items Before = ItemsOf(&Describer->Diff->Old->Pool, Type, Old),
                After = ItemsOf(&Describer->Diff->New->Pool, Type, New);
    if (IsShownByItem(Type)) {
        AppendItemChanges(Describer, Path, Type, Before, After);
    } else if (!Type->Struct) {
        const char *From = ShowItems(Describer, 0, Type, Before.First, Before.Count);
        AppendFormat(&Describer->Words, ", %s went from %s to %s", Path, From,
                     ShowItems(Describer, 1, Type, After.First, After.Count));
    } else {
        ForEachMember(Member, Type->Struct)
            if (!DoVersionsMatch(Describer, &Member->Type, Old + Member->Offset, New + Member->Offset))
                AppendValueChange(Describer,
                                  PushFormat(&Describer->Scratch, "%s.%s", Path, Member->Name.Data),
                                  &Member->Type, Old + Member->Offset, New + Member->Offset);
    }
}

static const char *ShowMemberChange(diff_describer *Describer, const row_change *Row,
                                    const member_change *Change) {
    const member *Member = Change->Field.Member;
    row_ref Before = RowRef(Describer->Diff->Old, Row->Table, Row->Key),
            After = RowRef(Describer->Diff->New, Row->Table, Row->Key);
    if (IsLayerRow(Describer, Row->Table) && TextsMatch(Change->Field.Name, Literal("Order")))
        return PushFormat(&Describer->Scratch, "now lies %s",
                          ShowLayerPlace(Describer, After.Level, Row->Key));
    if (Member && IsShownByItem(&Member->Type)) {
        Describer->Words.Size = 0;
        AppendValueChange(Describer, Member->Name.Data, &Member->Type, RowOrDefaults(Before) + Member->Offset,
                          RowOrDefaults(After) + Member->Offset);
        return PushText(&Describer->Scratch, TextFrom(BufferText(&Describer->Words), strlen(", "))).Data;
    }
    const char *Old = ShowValueIn(Describer, Before, &Change->Field, Change->Old),
               *New = ShowValueIn(Describer, After, &Change->Field, Change->New);
    if (Member && Member == LayoutOf(Describer->Diff->New, Row->Table)->Pos)
        return PushFormat(&Describer->Scratch, "moved from %s to %s", Old, New);
    if (IsConflictColumn(Change->Field.Name))
        return Change->New.Size >= Change->Old.Size ? "merge conflict opened" : "merge conflict resolved";
    return PushFormat(&Describer->Scratch, "%.*s went from %s to %s", Spread(Change->Field.Name), Old, New);
}

// The name of a row of art, and the place of a layer, are in the line already.
static b32 IsInLineAlready(row_ref Row, text Field) {
    return IsArtTable(Row.Level->Schema, Row.Table) &&
           (TextsMatch(Field, Literal("Order")) ||
            (TextsMatch(Field, Literal("Name")) && Row.Table != ArtTable(Row.Level->Schema, Art_TileData)));
}

// Lists the values of a row that was added or removed, apart from its type, its position and a default size.
static void AppendRowContents(diff_describer *Describer, row_ref Row, buffer *Out) {
    const char *Separator = ", with";
    ForEach(const member_change, Change, &Describer->Members) {
        const member *Member = Change->Field.Member;
        if (Member && Member->Role == Role_Core &&
            (Member != LayoutOf(Row.Level, Row.Table)->Dim ||
             IsDefault(Row.Level, Row.Table, Member, Row.Row)))
            continue;
        if (IsInLineAlready(Row, Change->Field.Name))
            continue;
        text Value = Row.Level == Describer->Diff->New ? Change->New : Change->Old;
        if (IsConflictColumn(Change->Field.Name))
            AppendFormat(Out, "%s a merge conflict", Separator);
        else
            AppendFormat(Out, "%s %.*s %s", Separator, Spread(Change->Field.Name),
                         ShowValueIn(Describer, Row, &Change->Field, Value));
        Separator = ",";
    }
}

// The chunks' and the entities' layers have a kind and an order even without a row.
static b32 IsImplied(const diff_describer *Describer, const row_change *Row, const row_field *Field) {
    layer Old, New;
    if (!IsLayerRow(Describer, Row->Table) || Row->Kind == Change_Changed || !Field->Member)
        return false;
    FindLayer(Describer->Diff->Old, (u32)Row->Key, &Old);
    FindLayer(Describer->Diff->New, (u32)Row->Key, &New);
    return Field->Member->Role == Role_Core ||
           (TextsMatch(Field->Name, Literal("Order")) && Old.Row.Order == New.Row.Order);
}

static void DescribeRowChange(diff_describer *Describer, const row_change *Row) {
    const level *Level = Row->Kind == Change_Removed ? Describer->Diff->Old : Describer->Diff->New;
    row_name Name = NameRow(Level, Row->Table, Row->Key);
    SelectChange(Describer, Row);
    if (Row->Kind == Change_Changed || HasFixedID(Level->Schema, Row->Table, Row->Key)) {
        ForEach(const member_change, Change, &Describer->Members)
            if (!IsImplied(Describer, Row, &Change->Field))
                AddRemark(&Describer->Lines, Row->Table, Row->Key, "%s: %s", Name.Text,
                          ShowMemberChange(Describer, Row, Change));
        return;
    }
    row_ref Only = RowRef(Level, Row->Table, Row->Key);
    const member *Pos = LayoutOf(Level, Row->Table)->Pos;
    buffer Line = {0};
    if (Pos) {
        row_field Field = {Pos->Name, Pos};
        const char *Place = ShowValue(Describer, &Field, FormatField(Only, &Field, &Line));
        Line.Size = 0;
        AppendFormat(&Line, " %s %s", Row->Kind == Change_Added ? "at" : "from", Place);
    }
    if (IsLayerRow(Describer, Row->Table) && Row->Kind == Change_Added)
        AppendFormat(&Line, " as %s %s", TypeNameOf(Level, Row->Table, Only.Row).Data,
                     ShowLayerPlace(Describer, Level, Row->Key));
    AppendRowContents(Describer, Only, &Line);
    AddRemark(&Describer->Lines, Row->Table, Row->Key, "%s: %s%s", Name.Text,
              Row->Kind == Change_Added ? "added" : "deleted", BufferString(&Line));
    FreeBuffer(&Line);
}

// Describes a change to a row keyed by cell. Neighbouring cells with the same description form one area.
static text DescribeCellChange(diff_describer *Describer, const row_change *Row, buffer *Out) {
    if (Row->Kind == Change_Removed)
        return Literal(" erased");
    const level *Level = Describer->Diff->New;
    row_ref Cell = RowRef(Level, Row->Table, Row->Key);
    const struct_layout *Layout = LayoutOf(Level, Row->Table);
    const member *Type = Layout->Value ? Layout->Value : Layout->Type, *MainType = Layout->MainType;
    b32 IsPlain = !MainType || ValuesMatch(&Level->Pool, &Type->Type, Cell.Row + Type->Offset,
                                           Cell.Row + MainType->Offset);
    SelectChange(Describer, Row);
    // Painting changes Type and MainType to one value, and nothing else.
    b32 IsRepainted = IsPlain && Describer->Members.Count == Layout->CoreCount;
    ForEach(const member_change, Change, &Describer->Members)
        IsRepainted &= Change->Field.Member && Change->Field.Member->Role == Role_Core;
    Out->Size = 0;
    if (Row->Kind == Change_Added || IsRepainted) {
        AppendText(Out, Type ? Literal(" painted ") : Literal(" added"));
        if (Type)
            AppendValue(Out, &Level->Pool, &Type->Type, Cell.Row + Type->Offset, Enums_AsNames);
        if (!IsPlain) {
            AppendText(Out, Literal(" over "));
            AppendValue(Out, &Level->Pool, &Type->Type, Cell.Row + MainType->Offset, Enums_AsNames);
        }
        AppendRowContents(Describer, Cell, Out);
        return BufferText(Out);
    }
    for (u32 Index = 0; Index < Describer->Members.Count; Index++)
        AppendFormat(Out, "%s %s", Index ? "," : ":",
                     ShowMemberChange(Describer, Row, &Describer->Members.Items[Index]));
    return BufferText(Out);
}

// Numbers maps each changed cell to a number for its description. Removes the area of cells that have the
// same number as First and are connected to it, diagonally too. Returns how many there were.
static u32 TakeCellArea(key_map *Numbers, u64 First, cell_range *Area) {
    u32 Number = GetMapped(Numbers, First), Count = 0;
    u64_array Pending = {0};
    *Area = (cell_range){CellOfKey(First), CellOfKey(First)};
    SetMapped(Numbers, First, 0);
    for (PushItem(&Pending, First); Pending.Count; Count++) {
        cell Cell = CellOfKey(Pending.Items[--Pending.Count]);
        *Area = RangeWith(*Area, Cell);
        for (s32 Step = 0; Step < 9; Step++) {
            u64 Key = KeyOfCell((cell){Cell.X + Step / 3 - 1, Cell.Y + Step % 3 - 1});
            if (GetMapped(Numbers, Key) == Number) {
                SetMapped(Numbers, Key, 0);
                PushItem(&Pending, Key);
            }
        }
    }
    FreeItems(&Pending);
    return Count;
}

static const char *ShowCellArea(diff_describer *Describer, cell_range Area) {
    return CountCells(Area) == 1 ? PushFormat(&Describer->Scratch, "at (%d, %d)", Area.Min.X, Area.Min.Y)
                                 : PushFormat(&Describer->Scratch, "between (%d, %d) and (%d, %d)",
                                              Area.Min.X, Area.Min.Y, Area.Max.X, Area.Max.Y);
}

// "Ground: " for the cells of a layer, and nothing for the chunks.
static const char *ShowLayerOf(diff_describer *Describer, table_id Table) {
    layer Layer;
    u32 ID = LayoutOf(Describer->Diff->New, Table)->LayerID;
    if (FindLayer(Describer->Diff->New, ID, &Layer) || FindLayer(Describer->Diff->Old, ID, &Layer))
        return PushFormat(&Describer->Scratch, "%s: ", Layer.Name);
    return ID ? PushFormat(&Describer->Scratch, "layer %u: ", ID) : "";
}

// Rows are all the changes of a tile layer, and the line is for those in an area.
static void DescribeTilesIn(diff_describer *Describer, const row_change *Rows, u32 Count, cell_range Area) {
    static const char *const Verbs[] = {"painted", "erased", "changed"};
    u32 Counts[ArrayCount(Verbs)] = {0}, Total = 0;
    const row_change *First = NULL;
    for (const row_change *Row = Rows; Row < Rows + Count; Row++) {
        if (!RangeContains(Area, CellOfKey(Row->Key)))
            continue;
        First = First ? First : Row;
        Counts[Row->Kind]++;
        Total++;
    }
    if (!First)
        return;
    SelectChange(Describer, First);
    const member_change *Change = Describer->Members.Items;
    b32 IsAlike = Counts[First->Kind] == Total;
    const char *Detail = "";
    if (Total == 1 && First->Kind == Change_Changed)
        Detail = PushFormat(&Describer->Scratch, ": %s", ShowMemberChange(Describer, First, Change));
    else if (Total == 1 && First->Kind == Change_Added)
        Detail = PushFormat(&Describer->Scratch, ": %s", Change->New.Data);
    for (change_kind Kind = Change_Added; !IsAlike && Kind <= Change_Removed; Kind++)
        if (Counts[Kind])
            Detail = PushFormat(&Describer->Scratch, "%s, %u %s", Detail, Counts[Kind],
                                Kind == Change_Added ? "of them new" : "of them erased");
    AddRemark(&Describer->Lines, First->Table, First->Key, "%s%u tile%s %s %s%s",
              ShowLayerOf(Describer, First->Table), Total, Plural(Total),
              Verbs[IsAlike ? First->Kind : Change_Changed], ShowCellArea(Describer, Area), Detail);
}

// Adds an area to a list in which none overlaps another, joining it with those that it does overlap.
static void AddTileArea(cell_range *Areas, u32 *Count, cell_range New) {
    for (u32 Index = 0; Index < *Count;) {
        if (!RangesOverlap(Areas[Index], New)) {
            Index++;
            continue;
        }
        New = JoinRanges(New, Areas[Index]);
        memmove(Areas + Index, Areas + Index + 1, (--*Count - Index) * sizeof(*Areas));
        Index = 0;
    }
    Areas[(*Count)++] = New;
}

// Neighbouring tiles seldom change alike, so here an area is any changed cells that touch.
static void DescribeTileAreas(diff_describer *Describer, const row_change *Rows, u32 Count) {
    cell_range Areas[MAX_TILE_AREAS + 1], All = NO_CELLS;
    u32 AreaCount = 0;
    key_map Left = {0};
    for (u32 Index = 0; Index < Count; Index++) {
        All = JoinRanges(All, RangeBetween(CellOfKey(Rows[Index].Key), CellOfKey(Rows[Index].Key)));
        if (Count <= MAX_TILES_GROUPED)
            SetMapped(&Left, Rows[Index].Key, 1);
    }
    for (const row_change *Row = Rows; Left.Count && AreaCount <= MAX_TILE_AREAS; Row++) {
        cell_range Area;
        if (GetMapped(&Left, Row->Key) && TakeCellArea(&Left, Row->Key, &Area))
            AddTileArea(Areas, &AreaCount, Area);
    }
    FreeMap(&Left);
    if (!AreaCount || AreaCount > MAX_TILE_AREAS)
        DescribeTilesIn(Describer, Rows, Count, All);
    for (u32 Index = 0; AreaCount <= MAX_TILE_AREAS && Index < AreaCount; Index++)
        DescribeTilesIn(Describer, Rows, Count, Areas[Index]);
}

static void DescribeCellAreas(diff_describer *Describer, const row_change *Rows, u32 Count) {
    key_map NumberOfWords = {0}, Numbers = {0};
    buffer Words = {0};
    for (u32 Index = 0; Index < Count; Index++) {
        u64 Hash = HashText(0, DescribeCellChange(Describer, &Rows[Index], &Words));
        AddMapped(&NumberOfWords, Hash, Index + 1);
        SetMapped(&Numbers, Rows[Index].Key, GetMapped(&NumberOfWords, Hash));
    }
    for (const row_change *Row = Rows; Numbers.Count; Row++) {
        if (!GetMapped(&Numbers, Row->Key))
            continue;
        cell_range Area;
        u32 Size = TakeCellArea(&Numbers, Row->Key, &Area);
        text What = DescribeCellChange(Describer, Row, &Words);
        AddRemark(&Describer->Lines, Row->Table, Row->Key, "%s%u %s%s %s%.*s",
                  ShowLayerOf(Describer, Row->Table), Size, LayoutOf(Describer->Diff->New, Row->Table)->Noun,
                  Plural(Size), ShowCellArea(Describer, Area), Spread(What));
    }
    FreeBuffer(&Words);
    FreeMap(&NumberOfWords);
    FreeMap(&Numbers);
}

remarks DescribeDiff(const level_diff *Diff) {
    diff_describer Describer = {.Diff = Diff};
    const row_change *Rows = Diff->Rows.Items;
    for (u32 First = 0, End = 1; First < Diff->Rows.Count; First = End++) {
        if (LayoutOf(Diff->New, Rows[First].Table)->KeyKind != KeyKind_Cell) {
            DescribeRowChange(&Describer, &Rows[First]);
            continue;
        }
        while (End < Diff->Rows.Count && Rows[End].Table == Rows[First].Table)
            End++;
        b32 HasTiles =
            LayoutOf(Diff->New, Rows[First].Table)->CellKind == &Diff->New->Schema->CellKinds[CellKind_Tiles];
        (HasTiles ? DescribeTileAreas : DescribeCellAreas)(&Describer, &Rows[First], End - First);
    }
    DescribeNoteChanges(Diff->Old, Diff->New, &Describer.Lines);
    FreeBuffers(&Describer.Words, &Describer.Value);
    FreeArena(&Describer.Scratch);
    return Describer.Lines;
}
