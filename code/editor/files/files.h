// Opening, saving and naming levels, as the user sees it. document/ does the work, and this folder asks the
// questions and shows the results. All of it is about the open document and its edited companions, never
// the copy that is played.
#pragma once

#include "document/companions.h"
#include "document/link_watch.h"
#include "document/saving.h"
#include "document/trash.h"
#include "document/world_upkeep.h"
#include "editor/core/gui.h"
#include "editor/files/thumbnails.h"

// The levels in the open level's folder or collection.
typedef struct {
    text_array Paths, Labels;
    arena Arena;
    file_stamp Stamp; // Of that folder or collection, when it was listed.
    u64 Serial;       // Of the open document then.
    u64 WorldVersion; // The list is in that world's order.
} level_list;

// See browser.c.
typedef struct {
    text Path, Label;
    b32 IsFolder;
    b32 IsMap; // A file to import.
} browser_entry;

// See first_name.c.
typedef struct {
    b32 IsOffered; // The field for the name of the level that was just saved is shown.
    b32 WantsFocus;
    b32 AsksForAll; // The open question has a field for each untitled level, and not only the open one.
} first_naming;

// See file_chooser.c.
typedef enum { Choose_AnyArt, Choose_Images, Choose_Tileset, Choose_Map } file_choice;

typedef struct {
    file_choice Choice;
    buffer ArtFolder, MapFolder; // They are kept from one use to the next.
    text_array Names; // Of its folders, each with a slash, and then its files. Empty until it is listed.
    arena Arena;
} file_chooser;

// The exchange of levels with Tiled and LDtk. See maps.h.
typedef struct {
    buffer Source;           // The file that is being imported. Empty once that is done or cancelled.
    struct map_offer *Offer; // What it holds. Null until it has been read, and again after a reload.
    u32 ChosenLevel;         // From 1. With 0, all are taken.
    buffer Waiting;          // The paths of the files whose turn comes next, each followed by a zero byte.
    r64 DroppedAt;           // The time of the frame of the latest drop. A drop's files come in one frame.
    buffer Report;           // The lines of the Report panel. Each starts with its toast_kind, as a digit.
    b32 ShowsReport;
    b32 ContinuesReport; // This file was dropped along with the last, so its import adds to the report.
    buffer Exported, ExportedLevel; // The paths of the latest export, and of its level.
    file_stamp ExportedStamp;
} map_exchange;

// Set Gui, Documents and Links, and zero the rest.
typedef struct {
    gui *Gui;
    document_list *Documents;
    link_watch *Links;
    save_request Save; // The latest. It may be waiting for an answer.
    buffer AfterSave;  // The command to send once that succeeds.
    buffer SavedNames; // Of the level and the companions that this save has written so far.
    level_list Levels;
    array_of(browser_entry) Browser;
    arena BrowserArena;
    file_chooser Chooser;
    map_exchange Maps;
    thumbnails Thumbnails;
    first_naming Naming;
    deleted_levels Deleted; // As last listed.
    arena DeletedArena;
    b32 WantsToQuit;
} files;

internal void SyncFileState(snapshot *Snapshot, files *Files);
internal void FreeFileState(files *Files);
internal void EmptyBrowser(files *Files);
internal b32 IsPlainFolder(const char *Path); // A folder that is not a folder level.

// Call it in each pass. It notices when another level has been opened, and reports journals that have failed.
internal void FollowDocuments(files *Files);
// Call it between frames. It also looks at the disk. True if anything on the screen has changed.
internal b32 PollDocuments(files *Files);
#define JOURNAL_WARNING "Unsaved edits would not survive a crash"

// Call it before the open document's path is used, as its collection may have changed. If its entry is gone,
// this tells the user and is false. AfterSave is the command to send if the user then saves it.
internal b32 FollowMovedEntries(files *Files, text AfterSave);

// The command for an answer about a document's file. For a companion it is "For Companion: COMMAND/PATH".
internal const char *NameDiskAnswer(gui *Gui, const document *Document, const char *Command);

// If the document has merge conflicts, says so, shows the panel that lists them, and is true.
internal b32 AnnounceConflicts(files *Files, const document *Document);
internal void ReportLoad(files *Files, const document *Document, const diagnostics *Diagnostics);

// opening.c: opening levels, switching between them, and quitting.
// Opens a level, or the game's first if Named is null, and returns null. If that cannot be read, an empty
// level is open in its place, and the result is the file that failed.
internal const char *OpenFirstLevel(files *Files, const char *Named);
// Opens a level without a question. The previous one stays in memory if it has unsaved edits or a history.
internal void SwitchToLevel(files *Files, text Path);

// These ask about unsaved edits first.
internal void AskToOpenLevel(files *Files, text Path);
internal void AskBeforeLeaving(files *Files, const char *Then); // Then is the command that leaves.
internal void AskToQuit(files *Files);
#define START_ALIKE_COMMAND "Start Level Like This"

internal void DeclareOpeningAnswers(commands *Commands, files *Files);

// save_commands.c: the editor's side of a save: starting one, and the questions and messages that come of it.
// BecomesFile makes the path the document's own, and then saves the edited companions too. The path of one of
// those saves just them. Then is the command to send after success, or empty.
internal void StartSave(files *Files, const char *Path, const file_format *Format, b32 BecomesFile,
                        text Then);

internal void DeclareSavingAnswers(commands *Commands, files *Files);

// naming.c: which name a level is saved under: the prompts of Save As, Rename and Duplicate, and what is done
// with a name that is typed.
// Saves the open level. With a command for Then, an untitled one takes the name from the question before.
internal void SaveLevel(files *Files, text Then);
internal void SaveAllLevels(files *Files); // The open one, and those that wait with unsaved edits.
internal void AskToSaveAs(files *Files);
internal void AskToRename(files *Files);
internal void AskToDuplicateLevel(files *Files);
// Moves a file as it is. Its document follows, with any unsaved edits. False, having said why, if it fails.
internal b32 RenameLevelFile(files *Files, const char *From, const char *To);
internal void DeclareNamingAnswers(commands *Commands, files *Files);

// first_name.c: asks for a new level's name when it is first saved.
internal void OfferName(files *Files); // For the open level, which has just been saved.
// Gives the question that has just been opened a field for the name of each untitled level that it is about.
internal void AddNamesToQuestion(files *Files, b32 ForAll);
internal void DeclareNameFields(files *Files);
// Whether an event ends the typing in the offer, and is meant for the editor.
internal b32 PassesNameOffer(const files *Files, const input_event *Event);

// deleting.c: Delete Level and Restore Deleted Level. "Delete Level At: PATH" asks about any level.
internal void AskToDeleteLevel(files *Files, text Named);
// Without a question. If the level was open, a neighbour opens. False, having said why, if it fails.
internal b32 DeleteLevelAt(files *Files, text Path);
// A line that names the levels whose links would break if what is at Path were gone, or an empty text.
internal const char *WarnOfLinkers(files *Files, text Path);
internal void OfferDeletedLevels(files *Files);
internal void DeclareDeletedLevels(files *Files);
internal void DeclareDeletingAnswers(commands *Commands, files *Files);

// disk_changes.c: reloads, merges or asks when the file of the open level or of a companion differs from what
// is in memory.
internal b32 WatchOpenFiles(files *Files); // For between frames. True if anything on the screen has changed.
internal void AskToRevert(files *Files, document *Document);
internal void DeclareDiskAnswers(commands *Commands, files *Files);

// recovery.c: offers the unsaved work in the journals that a crashed editor left.
// Asks about the first journal whose path sorts later than After. Each answer goes on to the next. Unopened
// is null, or the level that the editor was started on and could not open. Its errors join the question.
internal void OfferRecovery(files *Files, const char *After, const char *Unopened);
internal void DeclareRecoveryAnswers(commands *Commands, files *Files);

// browser.c: the Open dialog, with a folder's levels as thumbnails, and a name or a path to type.
internal void OpenBrowser(files *Files, text Folder, b32 IsForComparison);
internal void DeclareBrowser(files *Files);
internal void DeclareBrowserAnswers(commands *Commands, files *Files);
internal void PaintBrowserCard(files *Files, const ui_element *Card);

// file_chooser.c: a dialog that browses folders for images, tilesets or other editors' maps.
internal void OpenFileChooser(files *Files, file_choice Choice);
internal void DeclareFileChooser(files *Files);
internal void DeclareChooserAnswers(commands *Commands, files *Files);

#define IMPORT_MAP_COMMAND "Import Map File" // It takes the path of a Tiled or LDtk file.

// file_menu.c: the File menu's commands, and the recent levels below them.
internal void DeclareFileCommands(commands *Commands, files *Files);
internal void AddRecentLevels(files *Files);
