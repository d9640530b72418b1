// Helps a reader to write art into the rows of a new level or tileset. From is the place for any message.
#pragma once

#include "import/model/import.h"

// Adds a row of defaults, which stays where it is until the table gains another. Null after an error.
internal u8 *AddImportedRow(level *Data, art_table Table, u64 ID, const node *From);
internal u8 *ChangeImportedRow(level *Data, art_table Table, u64 ID); // Null if there is no such row.
internal string ImportString(level *Data, const char *Text, const node *From);
internal list_handle ImportList(level *Data, text Items, u32 Count, const node *From);
#define ImportItems(Data, Items, Count, From) \
    ImportList(Data, (text){(const char *)(Items), (Count) * sizeof(*(Items))}, Count, From)

// "png", "jpg", "gif" or "bmp", by the first IMAGE_SIGNATURE_SIZE bytes of a file. Null if it is no image.
#define IMAGE_SIGNATURE_SIZE 18
internal const char *ExtensionOfImage(text Bytes);
// Loads an image that FindImportedImage named. One that is there but cannot be read gets a warning.
internal const art_image *LoadImportedImage(const char *Path, const node *From);
// Gives a path to the bytes of an image file that lie inside the source. See FindEmbeddedImage.
internal const char *EmbedImportedImage(import_job *Import, text Bytes, const node *From);
