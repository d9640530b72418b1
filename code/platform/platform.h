// The host's services to the DLL. Paths are UTF-8. A returned text is valid until the next one is returned.
#pragma once

#include "platform/graphics.h"
#include "platform/input.h"

// The DLL never looks into these.
typedef struct SDL_RWops stream;
typedef struct open_file open_file;
typedef struct os_replacement os_replacement; // A save that is under way.
typedef struct worker worker;

typedef enum { File_Missing, File_Regular, File_Folder, File_Other } file_kind;

// Shows whether a file has changed. Never compare stamps for order: two writes can share a second, and a
// checkout can set an earlier time.
typedef struct {
    file_kind Kind;
    u64 Size, Time, Identity;
} file_stamp;

static inline b32 StampsMatch(file_stamp A, file_stamp B) {
    return A.Kind == B.Kind && A.Size == B.Size && A.Time == B.Time && A.Identity == B.Identity;
}

typedef enum {
    Folder_Data,   // The game's data.
    Folder_Config, // The user's settings.
    Folder_State,  // The user's recovery files and panel layout.
    Folder_Copies, // The user's copies of installed levels.
    Folder_Kit,    // What a game is built with. docs/install.md lists it.
    Folder_Count,
} known_folder;

// SDL's streams, over memory.
typedef struct {
    stream *(*OpenBytes)(text Bytes);
    stream *(*OpenScratch)(void); // For writing. It grows, and ScratchBytes gives what it holds.
    text (*ScratchBytes)(stream *Stream);
    int (*Close)(stream *Stream);

    // SDL's readers give 0 for a short read, so check BytesLeft first.
    u64 (*BytesLeft)(stream *Stream);
    u8 (*ReadU8)(stream *Stream);
    u16 (*ReadLE16)(stream *Stream);
    u32 (*ReadLE32)(stream *Stream);

    size_t (*WriteU8)(stream *Stream, u8 Value);
    size_t (*WriteLE16)(stream *Stream, u16 Value);
    size_t (*WriteLE32)(stream *Stream, u32 Value);
} stream_api;

typedef struct {
    file_stamp (*Stamp)(const char *Path);
    // For reading a file in pieces. Read sets Size to 0 at the end.
    open_file *(*Open)(const char *Path, problem *Problem);
    b32 (*Read)(open_file *File, char *To, size_t Capacity, size_t *Size, problem *Problem);
    void (*Close)(open_file *File);
    // Leaves the file wholly old or wholly new, whatever happens.
    b32 (*Save)(const char *Path, text Bytes, problem *Problem);
    // Saves as safely, in pieces. Without Commit, EndSave leaves the file as it was and returns false.
    os_replacement *(*BeginSave)(const char *Path, problem *Problem);
    b32 (*SavePiece)(os_replacement *Save, text Bytes, problem *Problem);
    b32 (*EndSave)(os_replacement *Save, b32 Commit, problem *Problem);
    b32 (*Append)(const char *Path, text Bytes, b32 Flush, problem *Problem);
    // Creates or overwrites a file in place, and does not wait for the disk.
    b32 (*Write)(const char *Path, text Bytes, problem *Problem);
    // Waits until files are on the disk. Each path ends with a zero byte, and all are on one file system.
    b32 (*FlushFiles)(text Paths, problem *Problem);
    b32 (*FlushFolder)(const char *Path, problem *Problem); // Makes its file names survive a power cut.
    // Fails if To exists. Without KeepsPermissions the copy gets the usual ones, and is executable if From
    // is.
    b32 (*Copy)(const char *From, const char *To, b32 KeepsPermissions, problem *Problem);
    b32 (*Rename)(const char *From, const char *To, problem *Problem);
    void (*Remove)(const char *Path);
    b32 (*RemoveFolder)(const char *Path); // Fails unless it is empty.
    b32 (*MakeFolders)(const char *Path, problem *Problem);
    // Waits until no other process holds the folder, then holds it until UnlockFolder or this process ends.
    // Only one is held at a time. No file is written, and on a file system without locks this does nothing.
    void (*LockFolder)(const char *Path);
    void (*UnlockFolder)(void);
    // Returns the names, each followed by a zero byte. "." is one of them unless the folder cannot be read.
    text (*ListFolder)(const char *Path);
    text (*AbsolutePath)(const char *Path);
    const char *(*KnownFolder)(known_folder Folder); // Ends with a separator, and stays valid.
    // The path at which to edit a level of the data folder. The user cannot change installed levels, so an
    // installed editor first copies the level's folder to Folder_Copies, keeping any copies that exist.
    text (*EditablePath)(const char *File);

    // Each running editor has a random number, which tells a crashed editor's files from a running one's.
    u64 (*ThisInstance)(void);
    b32 (*IsInstanceRunning)(u64 Instance);

    // Shows a big file as memory, without copying it. If the result is empty, read the file. Map is set only
    // while a command runs: a file that shrinks meanwhile causes a fault, which the editor must not risk.
    text (*Map)(const char *Path);
    void (*Unmap)(text Bytes);
    b32 (*IsLink)(const char *Path); // A symbolic one. Stamp and Save follow it, but Rename replaces it.
} file_api;

typedef struct {
    u32 (*Generation)(void);
    sprite (*Glyph)(typeface Typeface, font Font, u32 Character);
    b32 (*FindMask)(u64 Key, sprite *Sprite);
    sprite (*AddMask)(u64 Key, u32 Width, u32 Height, const u8 *Coverage);
    u32 (*FindImage)(const char *File); // In the data folder. 0 if it cannot be loaded.
    // Copies a patch, row by row, into a slot. Returns its image number, or 0 if there is no room.
    u32 (*StorePixels)(u32 Slot, const color *Pixels);
    color (*AverageColor)(u32 Image, v2 TexelMin, v2 TexelMax); // From a few samples.
    // Loads a PNG, JPEG, GIF or BMP file, and from then on follows it as it changes, goes or appears. Places
    // has absolute paths, each followed by a zero byte, and the first that exists counts. Unless Key is
    // clear, pixels of that colour become clear. A problem is never sent to Notify.
    const art_image *(*FindArtImage)(text Places, color Key);
    u32 (*ArtVersion)(void); // Changes when any image that was asked for has changed.
    // The same for a file of the data folder, whose problems do go to Notify. Calling it often is cheap.
    const art_image *(*FindDataImage)(const char *File);

    // Loads a font of the data folder, and follows it as it changes, so ask again for each picture. If it
    // cannot be loaded, the result is the system's and the problem goes to Notify.
    typeface (*FindFont)(const char *File);
    font_metrics (*MeasureFont)(typeface Typeface, u16 Size);
    b32 (*CheckFont)(const char *Path, problem *Problem);
    // From now on, FindArtImage takes a copy of Bytes as the file at Path. A path keeps its first bytes.
    // False if too much has been lent.
    b32 (*LendImage)(const char *Path, text Bytes);
} atlas_api;

typedef struct {
    b32 IsRunning, HasFailed;
    u32 Count;   // How many builds have ended.
    text Output; // What the last finished build printed.
} build_status;

// Builds the game in the background. The host notices the new DLL as it does any other.
typedef struct {
    void (*Start)(void);
    void (*WatchSource)(b32 IsOn);
    build_status (*Status)(void);
} build_api;

typedef enum { Worker_Busy, Worker_Replied, Worker_Failed } worker_state;

// A worker is another process, which has loaded the same DLL and answers one request at a time. The host ends
// a DLL's workers when it unloads it. None of these functions waits for a worker, unless it says so.
typedef struct {
    u32 (*MaxCount)(void);  // One for each core but the first.
    worker *(*Start)(void); // Null if that fails, or if MaxCount are running.
    void (*Send)(worker *Worker, text Request);
    // Waits at most Milliseconds for the reply, which is valid until the next Send or Stop.
    worker_state (*Poll)(worker *Worker, u32 Milliseconds, text *Reply);
    void (*Stop)(worker *Worker);     // Also for one that has failed.
    const char *(*LibraryPath)(void); // The file of the running DLL. Null if that is linked in directly.
} worker_api;

// The texts are valid until the next program is run.
typedef struct {
    int Status; // 128 plus the signal's number if one ended it.
    text Output, Errors;
} program_result;

// Receives an XML document's tags and text, in order and in UTF-8. To keep more state, make this the first
// member of a larger struct. A function that returns false stops the parse.
typedef struct xml_visitor xml_visitor;
struct xml_visitor {
    // Attributes holds names and values in turn, and ends with a null.
    b32 (*Open)(xml_visitor *Visitor, const char *Name, const char *const *Attributes);
    b32 (*Text)(xml_visitor *Visitor, text Text); // An element's text may come in several pieces.
    b32 (*Close)(xml_visitor *Visitor, const char *Name);
    u64 Line; // Set by the parser: the line of the current tag or text, or of the error. 0 if there is none.
};

typedef enum {
    Json_Null,
    Json_Bool,
    Json_Number,
    Json_Text,
    Json_Object,
    Json_Array,
    Json_Numbers
} json_kind;

// Json_Numbers is an array of numbers alone, which is given whole, as a map may have millions.
typedef struct {
    json_kind Kind;
    const char *Name; // Null for an item of an array, and for the document.
    const char *Text;
    r64 Number; // 0 or 1 for a Json_Bool.
    const r64 *Numbers;
    u32 Count; // Of Numbers.
} json_value;

// Receives a JSON document's values in order, as xml_visitor does. Close ends a Json_Object or a Json_Array.
typedef struct json_visitor json_visitor;
struct json_visitor {
    b32 (*Value)(json_visitor *Visitor, const json_value *Value);
    void (*Close)(json_visitor *Visitor);
    u64 Line; // Set by the parser if the document is broken.
};

typedef enum { Packing_Zlib, Packing_Gzip, Packing_Zstd } packing;

// A name, and what the two groups of a regular expression find in it.
typedef struct {
    text Name;
    b32 Matches;
    text Groups[2];
} name_match;

// How far a conversion of text came, and why it stopped.
typedef struct {
    enum { Conversion_Done, Conversion_BadBytes, Conversion_CutShort, Conversion_UnknownEncoding } End;
    size_t Read, Written;
} conversion;

typedef struct {
    memory_source *Memory;
    stream_api Streams;
    file_api Files;
    atlas_api Atlas;
    build_api Build;
    worker_api Workers;

    // The DLL increments this on entering the game's code and on leaving it, so the host can tell an endless
    // loop there from long work in the editor.
    volatile u32 *GameCalls;
    // The level or the edit that the game's code is working on, if a command goes through many. The host
    // names it when that code crashes or hangs.
    problem *GameSubject;

    const key_layout *KeyLayout; // The host keeps it up to date.

    // These escape control characters, but for tabs and line ends. host/io/console.c has the details.
    void (*Print)(text Text);
    void (*PrintError)(text Text);
    void (*PrintData)(text Bytes); // Exact, unless standard output is a terminal.
    void (*ShowStatusLine)(text Line);
    // For a module that refuses to connect: lines that the host shows below its `problem`, which is too
    // small.
    void (*ExplainRefusal)(text Lines);

    text (*GetClipboard)(void);
    void (*SetClipboard)(const char *Text);
    u64 (*RandomSeed)(void);
    r64 (*Seconds)(void); // Real time that never goes back, under a script too.
    progress_sink *ShowProgress;

    // Starts an audio file of the data folder, over whatever is playing, at a volume from 0 to 1. A file that
    // cannot be played is reported through Notify.
    void (*PlaySound)(const char *File, r32 Volume);
    // Call it whenever the music may have changed. A file that is playing goes on, unless it has changed.
    void (*PlayMusic)(tabula_music Music, r32 Volume);
    // Pauses the music, and the sounds that are playing now. A sound that starts during the pause is heard.
    void (*PauseSounds)(b32 IsPaused);
    void (*StopSounds)(void); // Also ends a pause. Music goes on.

    // Runs a program from the PATH, with no shell and no input, and waits for it. Arguments starts with its
    // name and ends with a null. False only if it could not be started.
    b32 (*RunProgram)(const char *const *Arguments, program_result *Result, problem *Problem);
    const char *(*ProgramPath)(void); // The absolute path of this executable. It stays valid.

    // Encoding is a name such as "UTF-16LE" or "windows-1252". Out must have room for four bytes a character.
    conversion (*ConvertToUtf8)(const char *Encoding, text Bytes, char *Out, size_t Capacity);

    // False if the document is broken. Also false, without setting Problem, if the visitor stopped the parse.
    b32 (*ParseXml)(text Bytes, xml_visitor *Visitor, problem *Problem);
    b32 (*ParseJson)(text Utf8, json_visitor *Visitor, problem *Problem); // Likewise.
    // Fails unless the data gives exactly Size bytes. It never produces more than that.
    b32 (*Decompress)(packing Packing, text Packed, u8 *Out, size_t Size, problem *Problem);
    // Fails if the pattern is broken, has not two groups, or takes too many steps.
    b32 (*MatchNames)(const char *Pattern, name_match *Names, u32 Count, problem *Problem);
    // The bytes last until the next call.
    b32 (*EncodePng)(const color *Pixels, u32 Width, u32 Height, text *Out, problem *Problem);

    // These draw without a window. Call PreparePictures before using the atlas. If the atlas filled up while
    // a picture was built, IsPictureComplete empties it and returns false: build the picture again.
    b32 (*PreparePictures)(problem *Problem);
    b32 (*IsPictureComplete)(void);
    b32 (*SavePicture)(const picture *Picture, u32 Width, u32 Height, const char *Path, problem *Problem);
} platform_api;

// The DLL's link to the host, set before anything else runs.
internal void UsePlatform(const platform_api *Api);
internal const platform_api *Platform(void);

internal void PrintErrorLine(const char *Format, ...) PRINTF_LIKE(1, 2); // Escapes as AppendLine does.

internal b32 IsRegularFile(const char *Path);

#define MAX_FILE_SIZE ((u64)2 << 30)

internal b32 ReadWholeFile(const char *Path, buffer *Bytes, problem *Problem);
internal b32 ReadFileOrReport(const char *Path, buffer *Bytes, diagnostics *Diagnostics);
