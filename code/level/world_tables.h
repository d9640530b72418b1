// Reads the tables of a world, and the comment in which a level carries its identity.
#pragma once

#include "level/layers.h"

#define WORLD_EXTENSION ".omw"
#define WORLD_FILE "world" WORLD_EXTENSION

static inline const world_header *HeaderOfWorld(const level *Data) {
    return (const world_header *)FindRow(Data, WorldTable(Data->Schema, World_Header), SINGLE_KEY);
}

static inline const world_level *FindWorldRow(const level *Data, u64 ID) {
    return (const world_level *)FindRow(Data, WorldTable(Data->Schema, World_Levels), ID);
}

static inline const row_store *WorldRowsOf(const level *Data) {
    return &Data->Tables[WorldTable(Data->Schema, World_Levels)].Rows;
}

// Whether these rows are those of a world file. A level stays a level if a world's table is put in it.
static inline b32 IsWorld(const level *Data) {
    return (HeaderOfWorld(Data)->Version || WorldRowsOf(Data)->Keys.Count) &&
           !CountRows(Data, Table_Chunks) && !CountRows(Data, Table_Entities) && !HasLayerRows(Data);
}

// A level's ID is in a comment at its top, as every release keeps comments and none needs a newer format for
// them. A format without comments drops this one silently.
#define ID_NOTE_START "/// Level "
#define ID_NOTE_END " in " WORLD_FILE ". This line lets the file be renamed."

// The ID in the note that Text starts with, or 0.
static inline u32 ReadIDNote(text Text) {
    if (!StartsWith(Text, Literal(ID_NOTE_START)))
        return 0;
    text Rest = TextFrom(Text, strlen(ID_NOTE_START)), Word = TakeUntil(&Rest, ' ');
    integer ID;
    b32 IsID = StartsWith(Rest, Literal("in " WORLD_FILE)) && ParseInteger(Word, &ID, NULL) == Number_Ok &&
               !ID.IsNegative && ID.Magnitude <= UINT32_MAX;
    return IsID ? (u32)ID.Magnitude : 0;
}

static inline b32 IsIDNote(const note *Note) {
    return Note->Kind <= Note_AboveHeader && ReadIDNote(Note->Text);
}

// 0 if the level carries none.
static inline u32 CarriedIDOf(const level *Level) {
    ForEach(const note, Note, &Level->Notes)
        if (IsIDNote(Note))
            return ReadIDNote(Note->Text);
    return 0;
}
