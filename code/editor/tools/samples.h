// A newly placed chunk or entity of each type, in a level of their own. The game draws these for the
// palette's icons and the tools' previews. Types named Null or None get no sample.
#pragma once

#include "scene/scene.h"

typedef struct {
    table_id Table;
    const enum_entry *Type;
    u64 Key;
} sample;

typedef struct {
    level *Level;
    array_of(sample) List; // The chunks first.
} samples;

internal void MakeSamples(samples *Samples, const schema *Schema);
internal void FreeSamples(samples *Samples);
internal u64 KeyOfSample(const samples *Samples, table_id Table, text Type); // 0 if the type has no sample.
