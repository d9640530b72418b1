// A session's way through several levels, as one timeline.
//
// A visit is one stay in one level. The playtest holds the present visit, and counts moments from its start.
// The earlier ones are kept here as bytes, so they outlast a reload. Going back through a door restores one.
// Going forward runs the rules again, and they lead to a fresh copy of the next level.
#pragma once

#include "play/playtest.h"

#define MAX_PAST_VISITS 1024

// What the editor or a shipped game does for its session. Make this the first member of your struct.
typedef struct play_host {
    // A new copy of a level to play, with its entity index built. Null, with a Problem, if there is none.
    level *(*Load)(struct play_host *Host, text Path, problem *Problem);
    // Takes over the level that the session now plays, and frees the one before.
    void (*Adopt)(struct play_host *Host, level *Level, text Path);
    void (*Save)(struct play_host *Host, const level *Level); // Never called while the timeline is sought.
    void (*Warn)(struct play_host *Host, const char *Message);
    b32 KeepsVisits; // Without it, play cannot go back through a door.
} play_host;

// Moments are counted from the start of play here, through all levels.
typedef struct {
    u32 Start;
    u32 Earliest; // Its first moment that has not been forgotten.
    size_t Size;  // Of its bytes.
} past_visit;

// Where a visit begins on the timeline.
typedef struct {
    u32 Moment;
    char Name[44]; // The level's title, cut short.
} door_mark;

typedef struct {
    play_host *Host;
    buffer Path; // Of the level that is being played.
    u32 Start;   // The moment at which it was entered.
    b32 WantsToQuit;

    array_of(past_visit) Visits; // Oldest first.
    buffer VisitBytes;
    played_inputs Inputs;      // Those of all past visits.
    array_of(door_mark) Doors; // Rising, from that of the oldest visit on. Some may lie ahead.
} play_journey;
