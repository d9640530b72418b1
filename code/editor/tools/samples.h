// A newly placed chunk or entity of each type, in a level of their own. The game draws these for the
// palette's icons and the tools' previews. Types named Null or None get no sample.
//
// A sample is made when it is first drawn, as a game may have thousands of types, and big structs.
#pragma once

#include "level/editing/operations.h"
#include "scene/scene.h"

typedef struct {
    table_id Table;
    const enum_entry *Type;
    u64 Key; // 0 until it is made.
} sample;

typedef struct {
    level *Level;
    level_writer Writer;
    array_of(sample) List; // The chunks first.
} samples;

internal void MakeSamples(samples *Samples, const schema *Schema);
internal void FreeSamples(samples *Samples);
// These two give a key in Level, which has no row if the type has no sample. They replace Level with an empty
// one when it has run out of IDs or room, so read Level after the call.
internal u64 RequireSample(samples *Samples, u32 Index);
internal u64 KeyOfSample(samples *Samples, table_id Table, text Type);
