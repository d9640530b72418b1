// Works out which tileset is which. Each level numbers its tilesets in the order in which it linked them, so
// the files tell them apart, and the numbers do not.
#include "merge/phases.h"

static text LinkedFile(const level *Level, u32 Number) {
    const tileset_link *Link = (const tileset_link *)FindArtRow(Level, Art_Tilesets, Number);
    return Link ? StringIn(Level, Link->File) : DefaultValue;
}

static b32 HasLink(const level *Level, u32 Number) {
    return FindArtRow(Level, Art_Tilesets, Number) != NULL;
}

// The number under which To links the file that From has under Number, or 0. The same number is preferred.
static u32 FindSameLink(const level *From, u32 Number, const level *To) {
    text File = LinkedFile(From, Number);
    if (HasLink(To, Number) && TextsMatch(LinkedFile(To, Number), File))
        return Number;
    const row_store *Links = &To->Tables[ArtTable(To->Schema, Art_Tilesets)].Rows;
    u32 Found = 0;
    for (row_walk Walk = BeginUnorderedWalk(Links); File.Size && NextRow(&Walk);)
        if ((!Found || Walk.Key < Found) && TextsMatch(LinkedFile(To, (u32)Walk.Key), File))
            Found = (u32)Walk.Key;
    return Found;
}

b32 HaveSameLinks(const level *A, const level *B) {
    table_id Table = ArtTable(A->Schema, Art_Tilesets);
    for (row_walk Walk = BeginUnorderedWalk(&A->Tables[Table].Rows); NextRow(&Walk);)
        if (FindSameLink(A, (u32)Walk.Key, B) != Walk.Key)
            return false;
    return CountRows(A, Table) == CountRows(B, Table);
}

// Whether the side has given the base's link another file, and is not using the number for a second one.
static b32 IsRelinked(const level *Base, const level *Side, u32 Number) {
    return HasLink(Base, Number) && HasLink(Side, Number) && !FindSameLink(Base, Number, Side) &&
           !FindSameLink(Side, Number, Base);
}

typedef struct {
    u16 New[TABULA_MAX_TILESETS + 1]; // By the old number. 0 until it is known.
    b32 IsGiven[TABULA_MAX_TILESETS + 1];
} link_numbers;

static void GiveNumber(link_numbers *Numbers, u32 Old, u32 New) {
    if (!New || Numbers->New[Old] || Numbers->IsGiven[New])
        return;
    Numbers->New[Old] = (u16)New;
    Numbers->IsGiven[New] = true;
}

// The links that have no counterpart keep their numbers if they can, and otherwise get the lowest free ones.
static b32 NumberTheRest(link_numbers *Numbers, const level *Level, const level *Model, const b32 *IsTaken,
                         key_map *NewIDs) {
    for (u32 Old = 1; Old <= TABULA_MAX_TILESETS; Old++)
        if (HasLink(Level, Old) && !HasLink(Model, Old) && !IsTaken[Old])
            GiveNumber(Numbers, Old, Old);
    for (u32 Old = 1, Free = 1; Old <= TABULA_MAX_TILESETS; Old++) {
        if (!HasLink(Level, Old))
            continue;
        for (; !Numbers->New[Old] && Free <= TABULA_MAX_TILESETS; Free++)
            GiveNumber(Numbers, Old, HasLink(Model, Free) || IsTaken[Free] ? 0 : Free);
        if (!Numbers->New[Old])
            return false;
        if (Numbers->New[Old] != Old)
            SetMapped(NewIDs, Old, Numbers->New[Old]);
    }
    return true;
}

// A file that is linked twice keeps both numbers, so the links that match under one number go first.
static void MatchLinks(link_numbers *Numbers, const level *Level, const level *Model,
                       const link_numbers *OfModel) {
    for (u32 Round = 0; Round < 2; Round++) {
        for (u32 Old = 1; Old <= TABULA_MAX_TILESETS; Old++) {
            u32 Same = HasLink(Level, Old) ? FindSameLink(Level, Old, Model) : 0;
            Same = Same || !IsRelinked(Model, Level, Old) ? Same : Old;
            if (Round || Same == Old)
                GiveNumber(Numbers, Old, OfModel ? OfModel->New[Same] : Same);
        }
    }
}

b32 NumberTilesetsAlike(const level *Base, const level *Model, const level *Other, key_map *ForBase,
                        key_map *ForOther, problem *Problem) {
    table_id Table = ArtTable(Base->Schema, Art_Tilesets);
    if (!CountRows(Base, Table) && !CountRows(Other, Table))
        return true;
    link_numbers InBase = {0}, InOther = {0};
    MatchLinks(&InBase, Base, Model, NULL);
    b32 Ok = NumberTheRest(&InBase, Base, Model, InOther.IsGiven, ForBase);
    MatchLinks(&InOther, Other, Base, &InBase);
    for (u32 Old = 1; Old <= TABULA_MAX_TILESETS; Old++) {
        u32 Same = HasLink(Other, Old) ? FindSameLink(Other, Old, Model) : 0;
        GiveNumber(&InOther, Old, InBase.IsGiven[Same] ? 0 : Same);
    }
    return (Ok && NumberTheRest(&InOther, Other, Model, InBase.IsGiven, ForOther)) ||
           Fail(Problem, "together the two sides use more than the %u tilesets that a level can have",
                TABULA_MAX_TILESETS);
}
