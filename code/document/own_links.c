#include "document/own_links.h"

#include "world/links.h"

typedef struct {
    leaf_changer Changer;
    own_link_change Change;
} own_link_changer;

static b32 ChangeOwnLink(leaf_changer *Changer, const leaf *Leaf, u8 *Copy) {
    own_link_change Change = ((own_link_changer *)Changer)->Change;
    if (Leaf->Member->Type.Kind != Kind_LevelLink)
        return true;
    tabula_level_link Link = LoadLevelLink(&Leaf->Member->Type, Copy);
    if (Link.Entity && (!Link.Level || Link.Level == Change.From))
        Link.Level = Change.Detached && HasKey(Change.Detached, Link.Entity) ? 0 : Change.To;
    memcpy(Copy, &Link, sizeof(Link));
    return true;
}

b32 ChangeOwnLinks(level_writer *Writer, const row_set *Rows, own_link_change Change) {
    const level *Level = Writer->Level;
    own_link_changer Changer = {{ChangeOwnLink}, Change};
    buffer Text = {0};
    b32 Ok = true;
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        const key_set *Keys = Rows ? KeysIn(Rows, Table) : &Level->Tables[Table].Rows.Keys;
        ForEachMember(Member, LayoutOf(Level, Table)) {
            if (!HasLinkLeaves(Member))
                continue;
            for (set_walk Walk = {.Set = Keys}; Ok && NextInSet(&Walk);) {
                const u8 *Row = FindRow(Level, Table, Walk.Key);
                Text.Size = 0;
                if (Row &&
                    AppendChangedValue(&Text, &Level->Pool, Member, Row + Member->Offset, &Changer.Changer))
                    Ok = RecordValue(Writer, Table, Walk.Key, Member->Address, BufferText(&Text));
            }
        }
    }
    FreeBuffer(&Text);
    return Ok;
}
