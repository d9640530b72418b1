#include "editor/tiles/tileset_editing.h"

u32 CurrentTilesetNumber(const board *Board) {
    const level *Level = ShownLevel(Board);
    u32 Chosen = OpenDocument(Board)->CurrentTileset, Lowest = 0;
    if (FindArtRow(Level, Art_Tilesets, Chosen))
        return Chosen;
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);)
        Lowest = Lowest ? Minimum(Lowest, (u32)Walk.Key) : (u32)Walk.Key;
    return Lowest;
}

const tileset *CurrentTileset(const board *Board) {
    return TilesetOf(ShownLevel(Board), CurrentTilesetNumber(Board));
}

void ChooseTileset(board *Board, u32 Number) {
    OpenDocument(Board)->CurrentTileset = Number;
    Board->Gui->NeedsPass = true;
}

b32 IsTilesetUnsaved(const board *Board, const tileset *Tileset) {
    const document *Document = FindDocument(Board->Documents, TextOf(Tileset->Path));
    return Document && IsUnsaved(Document);
}

// That is where the game's first level is edited.
const char *PathInOwnData(const board *Board, const char *File) {
    return EditableDataPath(Board->Documents, File, &Board->Gui->Scratch);
}

const char *LabelTileset(const board *Board, const tileset *Tileset) {
    const char *Mark = IsTilesetUnsaved(Board, Tileset)      ? " •"
                       : Tileset->Stamp.Kind == File_Missing ? " (missing)"
                       : Tileset->Problem.Text[0]            ? " (broken)"
                                                             : "";
    return ScratchFormat(Board->Gui, "%.*s%s", Spread(NameOfTileset(Tileset)), Mark);
}

void AddTilesetDropDown(board *Board) {
    gui *Gui = Board->Gui;
    const level *Level = ShownLevel(Board);
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    const char **Names = PushArray(&Gui->Scratch, const char *, Links->Keys.Count + 1);
    u32 *Numbers = PushArray(&Gui->Scratch, u32, Links->Keys.Count + 1);
    u32 Count = 0, Index = 0, Current = CurrentTilesetNumber(Board);
    for (row_walk Walk = BeginWalk(Links); NextRowOrEnd(&Walk); Count++) {
        Names[Count] = LabelTileset(Board, TilesetOf(Level, (u32)Walk.Key));
        Numbers[Count] = (u32)Walk.Key;
        Index = Walk.Key == Current ? Count : Index;
    }
    ui_settings Settings = {
        .Name = "Tileset", .ValueLinkedToPtr = &Index, .Options = Names, .OptionCount = Count};
    if (Count && AddUIElement(&Gui->UI, UI_DropDown, Settings))
        ChooseTileset(Board, Numbers[Index]);
}
