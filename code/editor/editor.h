// The editor's state, and its frame.
#pragma once

#include "document/document.h"
#include "editor/core/frame_graph.h"
#include "level/check_tracker.h"
#include "level/conflict.h"
#include "level/painting.h"
#include "merge/diff.h"
#include "merge/remarks.h"
#include "play/controls.h"
#include "play/playtest.h"
#include "scene/overview.h"
#include "solver/solver.h"
#include "ui/listing.h"

typedef enum {
    Tool_Select,
    Tool_Place,
    Tool_Brush,
    Tool_Line,
    Tool_Rect,
    Tool_Fill,
    Tool_Erase,
    Tool_Pick,
    Tool_Route,
    Tool_Count,
} tool;

typedef enum {
    Gesture_None,
    Gesture_Pan,
    Gesture_Move,
    Gesture_Box,
    Gesture_Place,
    Gesture_Stroke,
    Gesture_Shape, // A line, a rectangle or a fill, which is painted on release.
    Gesture_Stop,  // Dragging a stop of a route.
} gesture_kind;

// From a press on the board to its release.
typedef struct {
    gesture_kind Kind;
    mouse_button Button;
    v2 StartMouse;
    point Start, SubjectStart, Shift;
    cell Last;
    b32 HasMoved, HasPainted, Erases, ErasesEntities;
    b32 WasSelected; // The subject, before the press.
    b32 IsNewStop;
    u32 Subject; // The entity that was pressed.
    u32 StopIndex;
    b32 HasBounds;
    cell_range Bounds; // Of the selection before it moved.
} gesture;

typedef struct {
    tool Tool;
    buffer EntityType, ChunkType; // What Place and the painting tools put down.
    buffer RouteMember;
    s32 BrushSize;
    b32 MovesFreely, HidesReferences;
    key_map HiddenLayers, LockedLayers;
} tool_state;

typedef enum {
    Dialog_None,
    Dialog_Question,
    Dialog_Prompt,
    Dialog_Commands,
    Dialog_Browser,
    Dialog_Help
} dialog_kind;

typedef struct {
    dialog_kind Kind;
    buffer Title, Message;
    buffer Field;   // What is typed into it.
    buffer Answers; // A label and a command for each button, each followed by a zero byte.
    u32 Choice;     // In the list of commands.
    b32 WantsFocus;
} dialog;

typedef struct {
    buffer Text;
    b32 IsError;
    r64 Until;
} toast;

// A save that may stop to ask a question.
typedef struct {
    buffer Path;
    level_format Format;
    b32 BecomesFile; // The document's own file, from now on.
    b32 IsConfirmed;
    buffer Then; // The command that follows success.
} pending_save;

typedef struct {
    b32 WatchesSource;
    b32 IsRunning, ShowsErrors;
    u32 SeenCount;
} build_view;

typedef struct {
    key_chord Chord;
    const char *Command;
    b32 IsFromSettings; // Not one of the defaults.
} key_binding;

enum { Theme_Dark, Theme_Light };
enum { Wheel_Auto, Wheel_Zooms, Wheel_Pans };

typedef struct {
    file_stamp Stamp;
    r32 Scale;
    u32 Theme, Wheel;
    array_of(key_binding) Bindings;
    arena Arena;
} preferences;

typedef enum {
    Panel_Entities,
    Panel_Layers,
    Panel_Problems,
    Panel_History,
    Panel_Changes,
    Panel_Count
} optional_panel;

typedef struct {
    b32 Shows[Panel_Count];
    buffer Recent; // Paths, newest first, a line each.
    buffer Search; // In the list of entities.
    buffer Stored; // The file, as last read or written.
    b32 MayHaveChanged, WantsSearchFocus, WantsLevelInView;
} workspace;

typedef struct {
    text Path, Label;
    b32 IsFolder;
    const char *Excuse; // For having no thumbnail. Empty if it has one, and null until it is first drawn.
    level *Level;
    cell_range Bounds;
} browser_entry;

// Tells when what was worked out from the document must be worked out again.
typedef struct {
    u64 Document, Playtest, Level, Other;
} revision;

typedef enum { Loop_Off, Loop_Recording, Loop_Playing } loop_mode;

typedef struct {
    b32 IsPaused, IsFollowing;
    r64 DueAt; // The next moment that needs no input.
    loop_mode Loop;
    u32 LoopStart, LoopEnd; // Moments, counting the forgotten ones.
    b32 StartsElsewhere;
    cell Start;
    tool ToolBefore;
} play_pace;

// See playing.h.
typedef struct {
    document *Design, *Copy; // Null while editing.
    u32 Number;              // Grows with each copy.
    playtest Playtest;
    play_controls Controls;
    play_pace Pace;
    u32 Avatar;
} play_session;

typedef struct {
    b32 WaitsToBeAsked;

    // None of this outlives a reload, as the rules may have changed.
    revision At;
    enum { Solving_NotAsked, Solving_Unplayable, Solving_Started } Stage;
    b32 IsFull; // It was asked for, and so has the higher limits.
    puzzle Puzzle;
    solver Solver;
    problem StoredFault;
    r64 ShownAt; // In the solver's own seconds.
    b32 HasNews;
} solving;

// See comparing.h.
typedef struct {
    buffer Path; // Empty for the last save.
    u64 Subject; // Stands for the level for which that was chosen.

    level *Old; // Null if it cannot be read.
    level_diff Diff;
    remarks Lines;
    revision At, DescribedAt;
} comparison;

// How a member varies across the rows that the inspector shows.
typedef struct {
    b32 IsShown, HasOtherThanDefault;
    u64 FirstKey;
    u32 MixedAxes;    // Bit 0, and bit 1 for a vector's Y.
    u64 InAll, InAny; // For a set, a bit for each entry of its enum.
} member_summary;

// Nothing here outlives a reload: it is all worked out again.
typedef struct {
    level *Samples;                             // A chunk and an entity of each type, for icons.
    keyed_array SampleKeys[Table_Entities + 1]; // To the entry's index in its enum.

    file_stamp FolderStamp;
    u64 FolderHash;
    text_array LevelPaths, LevelLabels;
    arena LevelPathArena;

    array_of(browser_entry) Browser;
    arena BrowserArena;

    revision InspectedAt, CheckedAt, FindingsAt, ConflictsAt, SearchedAt, PreviewedAt;
    table_id InspectedTable;
    keyed_array Inspected;
    array_of(member_summary) Summaries;
    check_tracker Tracker;
    findings Findings;
    conflicts Conflicts;
    u32_array Matches; // In order, and all of them up to the next.
    u32 LastSearchedID;
    cell_list Preview;
    key_map PreviewKeys;
} editor_cache;

typedef struct {
    const schema *Schema;
    array_of(document *) Documents; // The open one, and those with unsaved edits or a history.
    document *Document;
    u64 DocumentRevision; // Grows when another is opened.
    u32 JournalCount;
    level_writer Writer;
    buffer StepLabel;

    u8 *GameState;
    buffer KeptGameState; // Members that the game has dropped, in case they return.
    value_pool StatePool;
    buffer ReloadNotice;
    view_options Options;
    tool_state Tools;
    gesture Gesture;
    u32 Modifiers;
    b32 IsSpaceHeld, WantsToQuit;

    play_session Play;
    solving Solving;
    comparison Comparison;
    dialog Dialog;
    toast Toast;
    buffer LastingError;
    pending_save Save;
    build_view Build;
    preferences Preferences;
    workspace Workspace;
    editor_cache Cache;

    ui UI;
    painter Painter;
    scene Scene;
    overview Overview;
    r64 FrameCost;
    frame_times FrameTimes;
    b32 NeedsPass;

    arena Scratch; // Reset with each pass.
    buffer Text, Command, Title;
    text_array Names;
    keyed_array Picked;
    cell_list Cells;
    u32_array IDs;
    element_list Elements;
} editor;

internal editor *NewEditor(const schema *Schema);
internal void FreeEditor(editor *Editor);

internal void RunEditorFrame(editor *Editor, const frame_input *Input, frame_output *Output);
internal b32 PollEditor(editor *Editor, r64 Now);
internal void RunPasses(editor *Editor); // Declares the UI, and again after each command, until all is still.

internal game_context GameContext(editor *Editor);

// True, once, after the document or Other has changed.
internal b32 IsStale(const editor *Editor, revision *At, u64 Other);
internal b32 IsDesignStale(const editor *Editor, revision *At, u64 Other);
// What changed from one such revision to the next. False if that is not known, and all must be looked at.
internal b32 ListChangesSince(const level *Level, revision Before, revision Now, change_walk *Changes);
// A list that is put into words waits for a gesture to end, unless it has nothing to show yet.
internal b32 MayRefresh(const editor *Editor, const revision *At);

static inline b32 IsPlaying(const editor *Editor) {
    return Editor->Play.Copy != NULL;
}

// The level that is being edited, even while a copy of it is played.
static inline document *DesignOf(const editor *Editor) {
    return Editor->Document == Editor->Play.Copy ? Editor->Play.Design : Editor->Document;
}
