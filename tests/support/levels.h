// Levels for tests, which are freed when the test ends.
#pragma once

#include "format/io/listing.h"
#include "format/io/loading.h"
#include "format/io/saving.h"
#include "level/editing/transfer.h"
#include "support/random_edits.h"
#include "support/testing.h"

#define CHUNKS "//CHUNKS X Y Type MainType\n"
#define ENTITIES "//ENTITIES Pos Dim Type ID\n"
#define WALKS "//CHUNKTYPES_CAN_WALK_ON ID ChunkTypes\n"
#define CHECKPOINTS "//CHECKPOINTS ID CheckpointIds\n"

const schema *SchemaOf(game Game);
const schema *ExtendedSchemaOf(game Game, schema_extensions Extensions);
const schema *PuzzleSchema(void);
// A game that shares nothing with the bundled one, with a hand-written table and a member of every type.
game DescribeStarships(void);

typedef struct {
    level *Level;         // Null if it was refused.
    const char *Messages; // For a file called "f".
    u32 Warnings, Findings, Errors;
} opened_level;

opened_level Open(const schema *Schema, text Bytes);
level *OpenCleanly(const char *Text); // With the bundled game, and without a message.
text Encode(const level *Level, const file_format *Format);
const char *AsText(const level *Level);
