// The game's own state as lines of "NAME TYPE VALUE", so that it can follow its members' names across a
// reload.
#pragma once

#include "meta/schema.h"

// The pool holds the enum values that the game no longer declares.
internal void AppendState(buffer *Out, const struct_layout *Layout, const u8 *State, const value_pool *Pool);

// Lines for members that the layout lacks go to Kept, marked so that Notices gets a line for each only once.
// Fails on a value that its member's new type cannot hold exactly.
internal b32 RestoreState(text Lines, const struct_layout *Layout, u8 *State, value_pool *Pool, buffer *Kept,
                          buffer *Notices, problem *Problem);
