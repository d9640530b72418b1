// Finds the notes of one text table, or of one value, without going through all of a level's notes.
//
//     for (u32 Next = FirstNoteAt(&Index, Place); Next; Next = Index.NextNote[Next - 1])
//         Use(&Level->Notes.Items[Next - 1]);
#pragma once

#include "level/level.h"

typedef struct {
    key_map FirstNote; // From a place to the index of its first note, plus one.
    u32 *NextNote;     // For each note, the index of the next at its place plus one, or 0.
} note_index;

// A place is a hash that stands for a text table, or for one value in it. Member is empty for a main table.
static inline u64 PlaceOfTable(table_id Table, text Member) {
    return MixBits(HashName(Member)) + Table;
}

static inline u64 PlaceOfValue(table_id Table, text Member, u64 Key) {
    return MixBits(PlaceOfTable(Table, Member)) + Key;
}

static inline note_index BeginNoteIndex(const level *Level) {
    return (note_index){.NextNote = Allocate(u32, Level->Notes.Count + 1)};
}

// A place's notes are visited in the opposite order to that in which they were added.
static inline void IndexNote(note_index *Index, u64 Place, u32 Note) {
    Index->NextNote[Note] = SwapMapped(&Index->FirstNote, Place, Note + 1);
}

static inline note_index IndexNotesByTable(const level *Level) {
    note_index Index = BeginNoteIndex(Level);
    for (u32 Note = Level->Notes.Count; Note-- > 0;)
        IndexNote(&Index, PlaceOfTable(Level->Notes.Items[Note].Table, Level->Notes.Items[Note].Member),
                  Note);
    return Index;
}

static inline u32 FirstNoteAt(const note_index *Index, u64 Place) {
    return GetMapped(&Index->FirstNote, Place);
}

static inline void FreeNoteIndex(note_index *Index) {
    FreeMap(&Index->FirstNote);
    Release(Index->NextNote);
}
