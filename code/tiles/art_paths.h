// Finds the tilesets and images that a level or a tileset names.
//
// A relative path is looked for in the folder of the file that has it, then in each folder above that, and
// last in the data folder. So "tilesets/cave.tileset" is right for every level and prefab of a game, however
// deep it lies, and moving a level changes nothing in it.
#pragma once

#include "platform/platform.h"

#define TILESET_EXTENSION ".tileset"

// Appends each path at which the file is looked for, in order, and a zero byte after each.
internal void ListArtPlaces(buffer *Out, text Folder, text File);

// Appends where the file is. If it is nowhere, it appends where it was first looked for, and returns false.
internal b32 FindArtFile(buffer *Out, text Folder, text File);

// Appends what a file in Folder should call the file at Path: its path in the data folder if PrefersData is
// set and that finds it, or else its path from Folder. It always has forward slashes.
internal void AppendArtPath(buffer *Out, text Folder, const char *Path, b32 PrefersData);
