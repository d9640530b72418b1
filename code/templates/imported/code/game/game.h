// What the game's sources share.
#pragma once

#include "structs.h"

#include <math.h>

// In the order of Actions in game.c.
enum { Action_ZoomIn = 1 << 0, Action_ZoomOut = 1 << 1, Action_NextLevel = 1 << 2 };

// How an image fills an entity: stretched, as large as fits inside, at its own size, or repeated.
typedef enum { Fit_Stretch, Fit_Inside, Fit_OwnSize, Fit_Repeat } fit;

// How one entity is drawn: as its type's image if it has one, and otherwise as a shape in its type's colour.
typedef struct {
    const char *Initials;
    color Color;
    tabula_image Image;
    fit Fit;
    v2 Pivot; // Where an image of another size meets the entity. 0.5, 1 is the middle of the bottom.
    struct {
        int Top, Right, Bottom, Left;
    } Borders; // The edges of a repeated image, which are drawn once, as a frame.
    shape Shape;
    list_of(v2) Points; // Of a polygon or a polyline, from the entity's middle.
    r32 Degrees, Transparency;
    bool IsHidden; // It then shows only in the editor.
    string Label;  // A shape shows it in place of the initials.

    string Text;
    r32 FontSize;
    color TextColor;
    v2 TextAnchor;
    bool Wraps;
} look;

// Gives a look the initials and image of an enum's entry, as far as that has them.
static inline void ShowEntry(look *Look, const look *Entries, size_t Count, u32 Value) {
    if (Value >= Count || !Entries[Value].Initials)
        return;
    Look->Initials = Entries[Value].Initials;
    Look->Image = Entries[Value].Image.File ? Entries[Value].Image : Look->Image;
}

// The number in a grid layer at a position, or 0: ValueAt(Level, "Collisions", Entity->Pos).
u32 ValueAt(const level *Level, const char *LayerName, v2 Pos);

look GetLook(const entity *Entity);
void DrawEntity(const game_context *Context, const entity *Entity);
play_outcome Tick(const play_context *Play);
const char *GetCaption(const game_context *Context);
