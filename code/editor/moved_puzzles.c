#include "editor/moved_puzzles.h"

#include "editor/base_level.h"
#include "editor/journal.h"
#include "format/sokoban_text.h"

static text TitleOfPuzzle(const level *Level) {
    return GetSettingString(Level, SokobanTitleMember(Level->Schema));
}

// One that is as it was beats one that only has the title, and of two alike the old place wins.
static u32 FindPuzzleAgain(document *Document) {
    level *Base = MakeBaseLevel(Document);
    text Title = Base ? TitleOfPuzzle(Base) : Literal("");
    u32 Best = Document->Puzzle, BestRank = 0;
    for (level_walk Walk = {.Schema = Document->Level->Schema, .Path = LocationOf(Document).File};
         NextLevel(&Walk);) {
        const level *Level = Walk.Loaded.Level;
        u32 Rank = Level && Title.Size && TextsMatch(TitleOfPuzzle(Level), Title) ? 2 : 0;
        Rank = Level && HashPuzzle(Level) == Document->Disk.Hash ? 4 : Rank;
        Rank += Walk.Loaded.Puzzle == Document->Puzzle ? 1 : 0;
        Best = Rank > BestRank ? Walk.Loaded.Puzzle : Best;
        BestRank = Maximum(BestRank, Rank);
    }
    FreeLevel(Base);
    return Best;
}

static void RenumberPuzzle(editor *Editor, document *Document, u32 Puzzle) {
    SetDocumentPath(Document,
                    TextOf(PushFormat(&Editor->Scratch, "%s/%u", LocationOf(Document).File, Puzzle)));
    NoteExports(Document);
    UpdateJournal(Editor, Document, Journal_Document);
    Editor->Workspace.WantsLevelInView = true;
}

void FollowMovedPuzzles(editor *Editor) {
    document *Open = Editor->Document;
    if (!Open->Puzzle || HashLocation(Editor->Schema, LocationOf(Open)) == Open->Disk.Hash)
        return;
    key_map DocumentByPuzzle = {0};
    b32 AreApart = true; // Two documents must never share a path.
    for (u32 Index = 0; Index < Editor->Documents.Count; Index++) {
        document *Document = Editor->Documents.Items[Index];
        if (TextsMatch(BufferText(&Document->Collection), BufferText(&Open->Collection)))
            AreApart &= AddMapped(&DocumentByPuzzle, FindPuzzleAgain(Document), Index + 1);
    }
    for (map_walk Walk = {.Map = &DocumentByPuzzle}; AreApart && NextKey(&Walk);) {
        document *Document = Editor->Documents.Items[GetMapped(&DocumentByPuzzle, Walk.Key) - 1];
        if (Document->Puzzle != Walk.Key)
            RenumberPuzzle(Editor, Document, (u32)Walk.Key);
    }
    FreeMap(&DocumentByPuzzle);
}
