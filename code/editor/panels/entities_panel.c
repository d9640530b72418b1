#include "editor/panels/entities_panel.h"

#include "base/hash.h"
#include "base/unicode.h"
#include "document/layers.h"
#include "document/selection.h"
#include "editor/core/dialog.h"
#include "editor/panels/inspector_panel.h"

// Every word must be in the entity's type, its ID or one of its strings.
static b32 MatchesSearch(editor *Editor, u64 ID, const u8 *Entity) {
    const level *Level = Editor->Document->Level;
    const struct_layout *Layout = Level->Tables[Table_Entities].Layout;
    buffer *Text = &Editor->Text;
    SetBuffer(Text, TextOf(NameRow(Level, Table_Entities, ID).Text));
    for (const member *Member = Layout->Members; Member < Layout->Members + Layout->MemberCount; Member++) {
        AppendByte(Text, ' ');
        if (Member->Type.Kind == Kind_String && !Member->Type.IsList)
            AppendText(Text, LoadString(&Level->Pool, Entity + Member->Offset));
    }
    return ContainsWords(BufferText(Text), BufferText(&Editor->Workspace.Search));
}

static void SearchEntities(editor *Editor, u32 Wanted) {
    editor_cache *Cache = &Editor->Cache;
    Cache->Matches.Count = 0;
    row_walk Walk = BeginWalk(&Editor->Document->Level->Tables[Table_Entities].Rows);
    while (Cache->Matches.Count < Wanted && NextRow(&Walk))
        if (MatchesSearch(Editor, Walk.Key, Walk.Row))
            PushItem(&Cache->Matches, (u32)Walk.Key);
    Cache->LastSearchedID = Cache->Matches.Count < Wanted ? UINT32_MAX : (u32)Walk.Key;
    EndWalk(&Walk);
}

static void SearchOneAgain(editor *Editor, u32 ID, u32 Wanted) {
    u32_array *Matches = &Editor->Cache.Matches;
    const u8 *Entity = FindRow(Editor->Document->Level, Table_Entities, ID);
    u32 Place = 0;
    while (Place < Matches->Count && Matches->Items[Place] < ID)
        Place++;
    b32 IsListed = Place < Matches->Count && Matches->Items[Place] == ID;
    if (IsListed == (Entity && MatchesSearch(Editor, ID, Entity)))
        return;
    if (IsListed) {
        memmove(&Matches->Items[Place], &Matches->Items[Place + 1], (--Matches->Count - Place) * sizeof(ID));
        return;
    }
    PushItem(Matches, ID);
    memmove(&Matches->Items[Place + 1], &Matches->Items[Place], (Matches->Count - 1 - Place) * sizeof(ID));
    Matches->Items[Place] = ID;
    if (Matches->Count > Wanted)
        Editor->Cache.LastSearchedID = Matches->Items[--Matches->Count] - 1;
}

// More are found than are shown, so that it takes many deletions before the level is searched again.
static void RefreshMatches(editor *Editor, u32 MostShown) {
    editor_cache *Cache = &Editor->Cache;
    revision Before = Cache->SearchedAt;
    if (!IsStale(Editor, &Cache->SearchedAt, HashText(0, BufferText(&Editor->Workspace.Search))))
        return;
    change_walk Changes;
    b32 IsFollowed = ListChangesSince(Editor->Document->Level, Before, Cache->SearchedAt, &Changes);
    while (IsFollowed && NextChange(&Changes))
        if (Changes.Change.Table == Table_Entities && Changes.Change.Key <= Cache->LastSearchedID)
            SearchOneAgain(Editor, (u32)Changes.Change.Key, 2 * MostShown);
    if (!IsFollowed || (Cache->Matches.Count <= MostShown && Cache->LastSearchedID != UINT32_MAX))
        SearchEntities(Editor, 2 * MostShown);
}

static const char *NameLayerState(const editor *Editor, u32 ID) {
    const level *Level = Editor->Document->Level;
    const u8 *Entity = FindRow(Level, Table_Entities, ID);
    if (IsRowEditable(Editor, Table_Entities, Entity))
        return NULL;
    return IsEntityHidden(&Editor->Scene, Level, Entity) ? "hidden" : "locked";
}

void DeclareEntityList(editor *Editor, u32 MostShown) {
    const u32_array *Matches = &Editor->Cache.Matches;
    AddLiveTextBox(Editor, "Search", &Editor->Workspace.Search, &Editor->Workspace.WantsSearchFocus);
    RefreshMatches(Editor, MostShown);
    for (u32 Index = 0; Index < Minimum(Matches->Count, MostShown); Index++) {
        u32 ID = Matches->Items[Index];
        AddStyledElement(
            &Editor->UI, UI_Button,
            (ui_settings){.Name = DescribeEntity(Editor, ID),
                          .ID = ID,
                          .Type = PushFormat(&Editor->Scratch, "Go To: %d %u", Table_Entities, ID)},
            (ui_look){.Style = Style_Item,
                      .Aside = NameLayerState(Editor, ID),
                      .IsSelected = IsSelected(Editor, Table_Entities, ID)});
    }
    if (!Matches->Count || Matches->Count > MostShown)
        AddQuietLabel(Editor,
                      Matches->Count ? "There are more. Search to narrow them." : "No entity matches.");
}
