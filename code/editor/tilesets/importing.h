// Images that the user drops or chooses: the dialog that asks what to make of them, and making that.
#pragma once

#include "editor/board/board.h"
#include "editor/tilesets/sheet_grid.h"

#define MAX_IMPORTED_IMAGES 4096
#define IMPORT_TITLE "Add Art"
#define IMPORT_PREVIEW_ICON UINT64_MAX // Tells the dialog's canvas from others.

typedef enum { Import_Sheet, Import_Collection, Import_Addition, Import_Layers, Import_UseCount } import_use;

// What the dialog shows. The name for a new tileset is the dialog's field.
typedef struct {
    buffer Paths; // Absolute, each followed by a zero byte.
    u32 Count;
    import_use Use; // An addition is to the current tileset, which is a collection.
    sheet_grid Grid;
    color ColorKey;
} image_import;

// import_dialog.c
// Opens the dialog for an image or a folder of them. While it is open, this adds to its images.
internal void OfferImport(board *Board, image_import *Import, const char *Path, b32 PrefersAddition);
internal void DeclareImportDialog(board *Board, image_import *Import);
internal void PaintImportPreview(board *Board, const image_import *Import, const ui_element *Canvas);

// importing.c
internal void ImportImages(board *Board, const image_import *Import, text Name);
