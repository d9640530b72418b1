#include "document/tilesets.h"

#include "merge/copy.h"

document *OpenTilesetDocument(document_list *List, const tileset *Tileset) {
    document *Document = FindDocument(List, TextOf(Tileset->Path));
    if (Document)
        return Document;
    Document = NewDocument(List->Schema, TextOf(Tileset->Path));
    Document->IsTileset = true;
    diagnostics Diagnostics = {0};
    if (Tileset->Problem.Text[0] || !LoadDocument(Document, &Diagnostics))
        ReplaceLevel(Document, CopyLevel(Tileset->Data, &(key_map){0}));
    FreeDiagnostics(&Diagnostics);
    SwitchToDocument(List, Document);
    return Document;
}

const char *FindTilesetDamage(const document *Document) {
    if (!Document->IsTileset)
        return NULL;
    const tileset *Tileset = FindTileset(Document->Level->Schema, Document->Path.Data);
    return Tileset->Problem.Text[0] && Tileset->Stamp.Kind != File_Missing ? Tileset->Problem.Text : NULL;
}

document *FindUnsavedTileset(const document_list *List) {
    ForEach(document *, Document, List)
        if ((*Document)->IsTileset && IsUnsaved(*Document))
            return *Document;
    return NULL;
}

// A file that was removed while its document was open can be written again, so that may still be edited.
b32 CheckTilesetStep(const document *Document, problem *Problem) {
    if (!Document->IsTileset || !Document->History.Open.Size)
        return true;
    const tileset *Tileset = FindTileset(Document->Level->Schema, Document->Path.Data);
    if (!Document->Disk.Hash || FindTilesetDamage(Document))
        return Fail(Problem, "The tileset cannot be edited until its file loads. %s", Tileset->Problem.Text);
    pixels Size = SheetOf(Tileset)->TileSize;
    return (Size.X > 0 && Size.Y > 0) || Fail(Problem, "A tile must be at least one pixel wide and high.");
}

u32 NumberOfTileset(const level *Level, const tileset *Tileset) {
    const row_store *Links = &Level->Tables[ArtTable(Level->Schema, Art_Tilesets)].Rows;
    for (row_walk Walk = BeginUnorderedWalk(Links); NextRow(&Walk);)
        if (TilesetOf(Level, (u32)Walk.Key) == Tileset)
            return (u32)Walk.Key;
    return 0;
}

static b32 CanMoveWithOpenLevel(const document_list *List, const document *Document,
                                history_direction Direction) {
    return NextStepOf(Document, Direction) < Document->History.Steps.Count &&
           (Document == List->Open ||
            (Document->IsTileset &&
             NumberOfTileset(List->Open->Level, FindTileset(List->Schema, Document->Path.Data))));
}

static u64 TimeOfNextStep(const document *Document, history_direction Direction) {
    return TimeOfStep(Document, NextStepOf(Document, Direction));
}

document *FindNextToMove(const document_list *List, history_direction Direction) {
    document *Latest = NULL;
    for (u32 Index = 0; Index < List->Count; Index++) {
        document *Document = List->Items[Index];
        if (CanMoveWithOpenLevel(List, Document, Direction) &&
            (!Latest || TimeOfNextStep(Document, Direction) >= TimeOfNextStep(Latest, Direction)))
            Latest = Document;
    }
    return Latest;
}

// The level's step may link or unlink a tileset, so the tilesets are not asked whether they are linked.
void MoveInSharedHistory(document_list *List, history_direction Direction) {
    const document *First = FindNextToMove(List, Direction);
    u64 Time = First ? TimeOfNextStep(First, Direction) : 0;
    for (u32 Index = 0; Index < List->Count; Index++) {
        document *Document = List->Items[Index];
        u32 Step = NextStepOf(Document, Direction);
        if (Document == First ||
            (Time && Step < Document->History.Steps.Count && TimeOfStep(Document, Step) == Time))
            MoveInHistory(Document, Direction == Toward_Past ? Step : Step + 1);
    }
}
