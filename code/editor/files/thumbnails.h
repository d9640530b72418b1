// Pictures of levels that need not be open: for the Open dialog, the world's views and a level's neighbours.
//
// A level is read only when it is painted, and only a few are read in a frame. Painted large, it stays in
// memory and is drawn as on the board. Painted small, it leaves a sketch of a few pixels, and is freed. Both
// are limited in number, so neither the time of a frame nor the memory depends on how many levels there are.
#pragma once

#include "document/document_list.h"
#include "scene/overview.h"
#include "ui/ui.h"

#define SKETCH_SIZE 64 // So four sketches share one of the host's patches.
#define SKETCHES_IN_SHEET 4
#define SMALLEST_THUMBNAIL 6 // Pixels. A smaller level is not worth reading.
#define MOST_THUMBNAILS 2048
#define MOST_HELD_LEVELS 96

_Static_assert(2 * SKETCH_SIZE == PIXEL_PATCH_SIZE, "a sheet holds two rows of two sketches");

typedef enum {
    Thumbnail_Unread,
    Thumbnail_Ready,
    Thumbnail_Empty,
    Thumbnail_Missing,
    Thumbnail_Faulty,
    Thumbnail_TooLarge,
} thumbnail_state;

typedef struct {
    thumbnail_state State;
    cell_range Bounds; // If it is ready.
    rect Rect;         // From MeasureForMap.
    buffer Title;      // The one among its settings, in a game that has that.

    buffer Path;
    u32 Slot;
    b32 IsCurrent; // The members above are those of Version.
    u64 Version;   // Of what was read: a hash of the file's stamp, or of its document's revision.
    u64 Bytes;     // About how much there is to read.
    b32 IsOpen;    // It comes from a document, which may have unsaved edits.
    level *Level;
    overview *Overview; // For a large level from afar.
    u64 Looks;          // See the member of `thumbnails`. It is 0 while a new sketch is due.
    s32 Halvings;       // Of its art when that was last drawn, plus one. 0 if it has not been.
    cell SketchSize;
    u64 ShownIn, DrawnIn; // The last picture that had it at all, and the last that needed its level.
} thumbnail;

typedef struct {
    color Pixels[PIXEL_PATCH_SIZE * PIXEL_PATCH_SIZE];
    patch_ticket Ticket;
} sketch_sheet;

// Set the first three, and zero the rest.
typedef struct {
    ui *UI;
    const document_list *Documents;
    const scene *Model; // The board's, for the game's state and options.

    array_of(thumbnail *) Items;
    key_map SlotByPath; // From a hash to an index in Items, plus one.
    thumbnail Unread;   // Stands for those that have no slot yet.
    u64 FullIn;         // The last picture that had more thumbnails than there are slots.
    sketch_sheet *Sheets[MOST_THUMBNAILS / SKETCHES_IN_SHEET];
    scene Scene;
    overview Sketcher;
    u32 NextToCheck;
    u32 LoadCount; // Of all files that were ever read.

    u64 Picture;             // The one that the rest is about.
    u64 Looks;               // A hash of all that a sketch depends on, other than its level.
    s64 WorkLeft, QuadsLeft; // For reading and sketching, and for drawing in detail.
} thumbnails;

// Call these while painting. The result is valid until the next request.
// It reads the level if the frame has time left, and otherwise asks for another frame.
internal thumbnail *RequestThumbnail(thumbnails *Thumbnails, const char *Path);
// Paints within the painter's clip rectangle, and nothing unless the thumbnail is ready.
internal void PaintThumbnailAt(thumbnails *Thumbnails, thumbnail *Thumbnail, board_view View);
// Fits the level into an area, or writes there why it cannot be shown. The view is zero in that case.
internal board_view PaintThumbnailIn(thumbnails *Thumbnails, const char *Path, rect Area, r32 LargestCell);
internal const char *
ExplainThumbnail(const thumbnail *Thumbnail); // Such as "empty". "" if it is not a fault.

// Like ViewAround, but only large cells get an even size, and the smallest keep their fractions.
internal board_view ViewOfThumbnails(point Center, v2 Pixel, r32 CellSize);
// The level that PaintThumbnailAt drew in detail, or null. It is valid until the next call.
internal level *LevelOfThumbnail(const thumbnails *Thumbnails, const thumbnail *Thumbnail);

// Call it between frames. It frees the levels that are out of view, and is true if one in view has changed.
internal b32 PollThumbnails(thumbnails *Thumbnails);
internal void FreeThumbnails(thumbnails *Thumbnails);

// level_files.c: reads a level that is not open, unless that would take longer than a frame.
typedef struct {
    level *Level; // The caller frees it.
    thumbnail_state State;
    u64 Bytes;
} peeked_level;

internal peeked_level PeekLevel(const schema *Schema, const char *Path);
// Changes when the level does: with its document if it has one, and otherwise with its file.
internal u64 VersionOfLevelAt(const document_list *Documents, const char *Path);

// sketches.c: draws a level into pixels, whose rows are PIXEL_PATCH_SIZE apart. Returns the size that it
// used.
internal cell SketchLevel(overview *Sketcher, scene *Scene, const level *Level, cell_range Bounds,
                          color *Pixels);
