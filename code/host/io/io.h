// The host's services for files, the terminal and text. None of them needs a window.
#pragma once

#include "platform/platform.h"

#include <SDL.h>

// console.c: standard output and standard error, which no other file writes to. Messages quote file names,
// arguments and levels, so control characters other than tabs and line ends are escaped here.
internal void PrintToOutput(text Text);
internal void PrintToErrors(text Text);
// Writes a file's contents to standard output. They are escaped only if that is a terminal.
internal void PrintDataToOutput(text Bytes);

// Shows a line on standard error, if that is a terminal, until the next line or output. Empty text erases it.
internal void ShowStatusLine(text Line);

// Keeps the lines that say why the game's module refused to connect, in place of any earlier ones.
internal void KeepExplanation(text Lines);
// Appends a line with the source and the problem, and then the kept lines, which it forgets.
internal void AppendRefusal(buffer *Out, const char *Source, const problem *Problem);
internal void PrintRefusal(const char *Source, const problem *Problem); // The same, to standard error.

// known_folders.c: finds the program's folders and the user's, each ending with a separator. The program runs
// in a project's build folder, in an installation's lib/tabula, or beside its data: see docs/install.md.
internal const char *ExecutablePath(void);
internal text ProgramName(void);
internal text ProgramFolder(void);
internal text ProjectFolder(void); // The parent of ProgramFolder, where a project's Makefile is.
internal b32 IsInstalled(void);
internal const char *GetKnownFolder(known_folder Folder);
internal void FreeKnownFolders(void);

// instances.c: tells apart the editors that run at the same time. Each has a random number, its instance, and
// holds a lock file with that number in its name. Files whose instance has no lock were left by a crash.
internal u64 MakeRandomSeed(void);

// Picks a number and takes its lock, then removes the files of editors that have ended.
internal b32 ClaimInstance(problem *Problem);
internal void ReleaseInstance(void);
internal u64 GetThisInstance(void); // 0 unless one is claimed.
internal b32 IsInstanceLocked(u64 Instance);
// Appends a path for this editor's own use. The file is removed when the editor has ended.
internal void AppendInstancePath(buffer *Out, const char *Suffix);

// files.c: the platform's functions for files and folders.
internal file_api HostFiles(void); // Without the two functions that instances.c provides.
internal b32 SaveFileSafely(const char *Path, text Bytes, problem *Problem);
internal b32 MakeFolderTree(const char *Path, problem *Problem);
internal void FreeFiles(void);

// streams.c: streams of bytes in memory, as SDL_RWops, for the DLL and for SDL's own loaders.
internal stream_api HostStreams(void);
internal stream *OpenBytesStream(text Bytes);
internal stream *OpenScratchStream(void);
internal text GetScratchBytes(stream *Stream);

// xml.c, json.c, compression.c and patterns.c: expat, cJSON, zlib, zstd and PCRE2 for the DLL. The host links
// them, as a game's Makefile links its DLL with no library. Without one, its function says what is lacking.
internal b32 ParseXmlBytes(text Bytes, xml_visitor *Visitor, problem *Problem);
internal b32 ParseJsonText(text Utf8, json_visitor *Visitor, problem *Problem);
internal b32 DecompressBytes(packing Packing, text Packed, u8 *Out, size_t Size, problem *Problem);
internal b32 MatchNamesToPattern(const char *Pattern, name_match *Names, u32 Count, problem *Problem);
