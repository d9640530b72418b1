// The host's small services over SDL, which have no state that others can see.
#pragma once

#include "host/sdl/window.h"

#include <SDL.h>

// keyboard.c: translates SDL's keyboard for the DLL: the layout, keys, typed text and input methods.
internal const key_layout *CurrentKeyLayout(void); // Stays valid. Without a window it is the US layout.

internal void StartKeyboard(b32 HasFields); // Call this once the window exists.
internal void StopKeyboard(void);
internal void QueueKeyboardEvent(event_queue *Queue, const SDL_Event *Event); // Ignores other kinds of event.

// Call this after each frame. Caret is in the window's points, or null unless a field is being typed in.
internal void UpdateTextInput(const SDL_Rect *Caret);

// controllers.c: turns game controllers into input events. All that are plugged in act as one.
// Queues what has changed since the last call, and says whether anything has. While they are not wanted,
// nothing is read and every button counts as released.
internal b32 PollControllers(event_queue *Queue, b32 AreWanted);
internal b32 AreControllersInUse(void); // If so, they should be polled often.
internal void CloseControllers(void);

// clipboard.c: the system's clipboard or, without a window, one of this process's own.
//
// X11 ends a program that hands it 16 MiB in one request, which is how SDL hands over a copy. So a copy of
// that size goes into a file of the state folder, and the clipboard gets a note that names the file. Any
// editor that finds the note there reads the copy instead, and a later copy in any program replaces the note.

internal text ReadClipboard(void);
internal void WriteClipboard(const char *Text);
internal b32 TakeClipboardProblem(problem *Problem); // Returns each problem only once.
internal void FreeClipboard(void);

// sounds.c: plays the game's sounds and music, mixed so that they can overlap. The device and its thread
// exist only from the first sound until some time after the last.
#define SOUND_RATE 48000
#define MAX_VOICES 32
#define SOUND_LINGER_SECONDS 10

internal void PlaySoundFile(const char *File, r32 Volume);
internal void PlayMusicFile(tabula_music Music, r32 Volume);
internal void PauseSounds(b32 IsPaused);
internal void StopSounds(void);
internal void PollSounds(r64 Now);
internal b32 TakeSoundProblem(problem *Problem); // Returns each problem only once.
internal void FreeSounds(void);

// fonts.c: the system's font. Without a call to OpenFonts, it is looked for when it is first needed.
internal b32 OpenFonts(problem *Problem); // Does nothing the second time.
internal void CloseFonts(void);

// game_fonts.c: the fonts of the data folder. The system's supply the glyphs that they lack. See atlas_api.
internal typeface FindGameFont(const char *File);
internal sprite FetchGlyph(typeface Typeface, font Font, u32 Character);
internal font_metrics MeasureTypeface(typeface Typeface, u16 Size);
internal b32 CheckFontFile(const char *Path, problem *Problem);
internal b32 ReloadChangedFonts(void);
internal b32 TakeFontProblem(problem *Problem); // Returns each problem only once.
internal void FreeGameFonts(void);

// progress_bar.c: shows the progress of long work, which blocks the frame that it runs in. After a moment,
// the window gets a bar over its last picture, and its events are queued so that the desktop does not take it
// for hung. Without a window, a terminal gets a line.
internal void ShowProgress(const char *Doing, r64 Fraction);
// Call it when the DLL has returned. True if a bar was shown, which the next frame must replace.
internal b32 EndProgress(void);

internal void ShowProgressIn(window *Window); // Pass null when the window closes.
// Copies the picture to draw behind the bar, as the DLL's own is not valid during its next call.
internal void KeepBackdrop(const picture *Picture);

// atlas.c: the atlas: one square texture of coverage values, to which each glyph and shape mask is added when
// it is first drawn. When it is full, it is emptied between pictures and starts a new generation.
#define ATLAS_SIZE 2048

typedef struct {
    u32 X, Y, Width, Height;
} atlas_area;

typedef struct {
    const u8 *Coverage;      // Row by row.
    const atlas_area *Areas; // Those filled in this generation, oldest first.
    u32 AreaCount;
} atlas_contents;

internal u32 AtlasGeneration(void);
internal b32 FindInAtlas(u64 Key, sprite *Sprite);
// Placement gives the sprite's offset and advance. If there is no room, the result is blank.
internal sprite AddToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage, sprite Placement);
internal sprite AddMaskToAtlas(u64 Key, u32 Width, u32 Height, const u8 *Coverage);

// False if something did not fit in the picture just built. The atlas is then empty, for another try.
internal b32 DidPictureFit(void);

internal atlas_contents GetAtlasContents(void); // For a renderer to upload.
internal void FreeAtlas(void);
