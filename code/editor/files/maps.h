// Importing from Tiled and LDtk, and exporting to Tiled, as the user sees it. import/ and format/ do the
// work.
//
// An import only ever writes levels of our own, and opens those. Its source never becomes a document.
#pragma once

#include "editor/files/files.h"
#include "import/model/import.h"

// A class of objects in a file.
typedef struct {
    const char *Name;
    u32 Count;
    b32 IsKnown; // The game has a type of that name.
} map_class;

typedef struct map_offer {
    import_job Import;
    array_of(map_class) Classes; // Of the chosen levels.
    u32 CountedLevel;            // The choice that Classes is for, plus one.
} map_offer;

// Where the dialog's answer would put the levels.
typedef struct {
    const char *Folder; // Absolute, with a separator at its end.
    const char *Name;   // Of the one level's file, without its extension. Null if there are several.
    const char *Path;   // Of that file, or else Folder.
    b32 IsTaken;        // There is a level of that name already.
    const char *Fault;  // Why nothing can go there, or null.
} map_destination;

// map_dialog.c: shows what a file holds, and asks what to take and where to put it.
internal void DeclareMapDialog(files *Files);
internal void DeclareMapImportAnswers(commands *Commands, files *Files);

// map_import.c
// Reads the Source, or only one of its levels. Null, having shown the error, if that fails.
internal map_offer *ReadMapOffer(files *Files, u32 WantedLevel);
internal void ForgetMapOffer(map_exchange *Maps);
internal b32 TakesOneLevel(const map_exchange *Maps);
internal text SuggestMapDestination(files *Files); // A free one, as it would be typed.
internal map_destination FindMapDestination(files *Files, text Typed);
// These write the offer, use it up, and show the result. A level at a taken destination is replaced.
internal void ImportLevels(files *Files, map_destination Destination);
internal void ImportTilesets(files *Files);

#define REPLACED_NOTICE "What it replaced is kept as %s"
#define AddReportLine(Files, Kind, ...) AppendToReport(Files, Kind, ScratchFormat((Files)->Gui, __VA_ARGS__))
internal void AppendToReport(files *Files, toast_kind Kind, const char *Line);
internal void SyncMapExchange(snapshot *Snapshot, map_exchange *Maps);
internal void FreeMapExchange(map_exchange *Maps);

// map_export.c
internal void AskToExportMap(files *Files);
internal void DeclareMapExportAnswers(commands *Commands, files *Files);
