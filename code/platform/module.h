// What the DLL offers the host, through its one export.
#pragma once

#include "platform/platform.h"

// Raise it with any change to the structs in this folder.
#define MODULE_VERSION 12
#define MODULE_EXPORT_NAME "TabulaConnect"

enum { Exit_Fine = 0, Exit_Failed = 1, Exit_Usage = 2 };

// What the command line asked for. The paths point into its arguments.
typedef struct {
    b32 OpensEditor; // If false, a command has already run and ended with ExitStatus.
    int ExitStatus;
    const char *LevelPath, *ScriptPath;
    b32 IsHeadless;
    u32 Width, Height;
    r32 Scale;             // 0 leaves it to the settings and the display.
    const char *GameTitle; // Set only for a shipped game, where F11 switches to full screen.
    // A shipped game's fixed resolution, or 0. Its window is not made smaller than that.
    u32 LeastWidth, LeastHeight;
} launch;

typedef struct {
    const input_event *Events;
    u32 EventCount;
    v2 Size;
    r32 Scale;
    r64 Now;             // In seconds.
    r64 LastFrameCost;   // Seconds that the DLL took for the last frame.
    r64 LastPresentCost; // Seconds that the renderer took, not counting vsync. 0 without a window.
} frame_input;

typedef enum {
    Cursor_Arrow,
    Cursor_Text,
    Cursor_Resize, // From the top left to the bottom right.
    Cursor_Move,
    Cursor_ResizeX,
    Cursor_ResizeY,
    Cursor_ResizeRising, // From the bottom left to the top right.
    Cursor_Hand,
    Cursor_Count,
} cursor_shape;

// The pointers are valid until the next call into the DLL.
typedef struct {
    picture Picture;
    const char *Title, *LevelPath;
    cursor_shape Cursor;
    // Where an input method shows its window. Empty turns text input off, so the method takes no keys.
    rect Caret;
    b32 WantsToQuit;
    b32 WantsAnotherFrame; // While it is set, frames follow each other at the display's rate.
    b32 WantsControllers;  // Controllers are read only while this is set.
    r64 NextFrameAt;       // Unless it is 0, a frame is due when Now reaches it.
} frame_output;

// An element of the UI, for scripts.
typedef struct {
    const char *Kind;
    const char *Panel; // Empty if the element is itself a panel.
    const char *Label, *Value;
    rect Rect;
    v2 Handle;          // Where to click it.
    const char *Hidden; // Why the mouse cannot reach it, or null.
    b32 IsControl;
    b32 IsFolded;      // Its panel is collapsed.
    b32 CanBeRevealed; // RevealElement will bring it into view.
    b32 YieldsName;    // Any other control with its label is meant first.
} element_info;

typedef enum { Notice_Reloaded, Notice_NotReloaded, Notice_Error } notice_kind;

typedef struct {
    const char *What;      // A description for the user.
    text Snapshot;         // From SnapshotAfterCrash. Empty if that failed.
    const char *LevelPath; // The level to open if the snapshot is empty.
    b32 WithoutGame;       // None of the game's code may run until the next build.
} crash;

// A shipped game has only Start, RunFrame, Notify and the two calls for scripts.
typedef struct {
    launch (*RunCommandLine)(int Count, const char *const *Arguments);

    // An editor begins with Start, Restore (after a reload) or Recover (after a crash). Start returns false
    // if the level did not open, but the editor still runs.
    b32 (*Start)(const char *LevelPath);
    b32 (*Restore)(text Snapshot, problem *Problem);
    b32 (*Recover)(const crash *Crash, problem *Problem);
    text (*Snapshot)(void);
    void (*Stop)(void); // Called when the editor ends, but not for a reload.

    void (*RunFrame)(const frame_input *Input, frame_output *Output);
    b32 (*Poll)(r64 Now); // Called between frames. True if a frame should be drawn.
    void (*Notify)(notice_kind Kind, const char *Message);

    const element_info *(*ListElements)(u32 *Count);
    // Pans, and zooms out if it must, until no panel covers either cell. Returns their centres in pixels.
    b32 (*RevealCells)(const cell Cells[2], v2 Centers[2]);

    // About 2 ms of background work, when the host has nothing else to do. True if more remains. To show a
    // result, return true from the next Poll. May be null.
    b32 (*Work)(void);

    // A snapshot for Recover. It takes the levels from their journals and files, as the crash may have
    // damaged those in memory. Nothing is called after it.
    text (*SnapshotAfterCrash)(void);

    // All that a worker process calls. See worker_api. The reply is valid until the next call.
    text (*AnswerRequest)(text Request);

    // Takes a step towards bringing one of ListElements into view. If it returns true, run a frame and list
    // them again. May be null.
    b32 (*RevealElement)(u32 Index);
} module_api;

// Returns null if Version is not the DLL's own, or if the game's offset tables have a mistake. `problem` and
// this signature never change, so any host can read the answer of any DLL.
typedef const module_api *module_export(u32 Version, const platform_api *Api, problem *Problem);
