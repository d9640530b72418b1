#include "world/links.h"

b32 HasLinkLeaves(const member *Member) {
    return IsSaved(Member) &&
           (HasLeafOfKind(&Member->Type, Kind_LevelRef) || HasLeafOfKind(&Member->Type, Kind_LevelLink));
}

static b32 HasLinkMembers(const struct_layout *Layout) {
    ForEachMember(Member, Layout)
        if (HasLinkLeaves(Member))
            return true;
    return false;
}

b32 GameHasLinks(const schema *Schema) {
    b32 HasLinks = false;
    for (table_id Table = 0; Table < Schema->FirstArtTable; Table++)
        HasLinks |= HasLinkMembers(&Schema->Tables[Table]);
    for (u32 Index = 0; Index < Schema->CellKindCount; Index++)
        HasLinks |= HasLinkMembers(&Schema->CellKinds[Index]);
    return HasLinks;
}

static b32 FindRowPosition(const level *Level, table_id Table, u64 Key, v2 *Position) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    point At = CellCenter(CellOfKey(Key));
    layer Layer;
    if (Layout->CellKind && FindLayerOfTable(Level, Table, &Layer)) {
        At = CornerOfLayerCell(&Layer, CellOfKey(Key));
        At = (point){At.X + 0.5 * Layer.CellSize.X / Layer.CellPixels,
                     At.Y + 0.5 * Layer.CellSize.Y / Layer.CellPixels};
    }
    if (Layout->Pos)
        *Position = RowPosition(Layout, FindRow(Level, Table, Key));
    else if (Layout->KeyKind == KeyKind_Cell)
        *Position = (v2){(r32)At.X, (r32)At.Y};
    return Layout->Pos || Layout->KeyKind == KeyKind_Cell;
}

static void AddFoundLink(level_summary *Summary, const level *Level, world_link Link,
                         const leaf_walk *Leaves) {
    buffer Place = {0};
    Link.To.Level = Link.To.Level ? Link.To.Level : Summary->ID;
    Link.Member = PushText(&Summary->Arena, Link.Member);
    Link.Source = HashLinkSource(Summary->ID, LayoutOf(Level, Link.Table), Link.Key);
    Link.RefersTo = Leaves->Leaf.Member->Definition->RefersTo;
    Link.HasPosition = FindRowPosition(Level, Link.Table, Link.Key, &Link.Position);
    AppendText(&Place, TextOf(NameRow(Level, Link.Table, Link.Key).Text));
    cell Cell = NearestCell(PointOf(Link.Position));
    if (LayoutOf(Level, Link.Table)->Pos)
        AppendFormat(&Place, " at (%d, %d)", Cell.X, Cell.Y);
    AppendText(&Place, Literal(": "));
    AppendLeafPath(&Place, Leaves);
    Link.Place = PushText(&Summary->Arena, BufferText(&Place)).Data;
    PushItem(&Summary->Links, Link);
    FreeBuffer(&Place);
}

// A member that does not apply to its row's type is hidden in the editor, and is no link.
static void ListLinksOfMember(level_summary *Summary, const level *Level, table_id Table,
                              const member *Member) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    for (row_walk Rows = BeginWalk(&Level->Tables[Table].Rows); NextRowOrEnd(&Rows);) {
        for (leaf_walk Walk = WalkLeaves(&Level->Pool, Member, Rows.Row + Member->Offset); NextLeaf(&Walk);) {
            const value_type *Type = &Walk.Leaf.Member->Type;
            tabula_level_link To =
                IsLinkKind(Type->Kind) ? LoadLevelLink(Type, Walk.Leaf.Item) : (tabula_level_link){0, 0};
            if ((To.Level || To.Entity) &&
                (!Layout->Type || IsAmongTypes(Layout, Member->Definition->AppliesTo, Rows.Row)))
                AddFoundLink(Summary, Level, (world_link){To, Table, Rows.Key, .Member = Member->Name},
                             &Walk);
        }
    }
}

level_summary SummariseLevel(const level *Level, tabula_level_ref ID) {
    level_summary Summary = {ID, true, .CarriedID = CarriedIDOf(Level), .Bounds = MeasureForMap(Level)};
    if (!GameHasLinks(Level->Schema))
        return Summary;
    for (table_id Table = 0; Table < Level->TableCount; Table++)
        ForEachMember(Member, LayoutOf(Level, Table))
            if (!IsReservedTable(Level->Schema, Table) && HasLinkLeaves(Member))
                ListLinksOfMember(&Summary, Level, Table, Member);
    const struct_layout *Layout = LayoutOf(Level, Table_Entities);
    for (row_walk Walk = BeginWalk(&Level->Tables[Table_Entities].Rows); NextRowOrEnd(&Walk);)
        PushItem(&Summary.Entities,
                 (summary_entity){(u32)Walk.Key, TypeOfRow(Layout, Walk.Row), RowPosition(Layout, Walk.Row)});
    Summary.Renumberings = ReadRenumberings(Level);
    return Summary;
}

const summary_entity *FindSummaryEntity(const level_summary *Summary, u32 ID) {
    for (u32 Low = 0, High = Summary->Entities.Count; Low < High;) {
        u32 Middle = Low + (High - Low) / 2;
        if (Summary->Entities.Items[Middle].ID == ID)
            return &Summary->Entities.Items[Middle];
        if (Summary->Entities.Items[Middle].ID < ID)
            Low = Middle + 1;
        else
            High = Middle;
    }
    return NULL;
}

void FreeSummary(level_summary *Summary) {
    FreeItems(&Summary->Links);
    FreeItems(&Summary->Entities);
    FreeRenumberings(&Summary->Renumberings);
    FreeArena(&Summary->Arena);
}
