// Carries the game's State struct across a reload, as lines of "NAME TYPE VALUE". Values find their members
// by name, so the struct may have changed.
#pragma once

#include "meta/schema.h"

// The pool holds the enum values that the game no longer declares.
internal void AppendState(buffer *Out, const struct_layout *Layout, const u8 *State, const value_pool *Pool);

// Lines for members that the layout lacks are appended to Kept. Notices gets a line for each such member, but
// not again when the kept line comes back in a later call.
// Fails on a value that its member's new type cannot hold exactly.
internal b32 RestoreState(text Lines, const struct_layout *Layout, u8 *State, value_pool *Pool, buffer *Kept,
                          buffer *Notices, problem *Problem);
