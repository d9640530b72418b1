#include "host/os/os.h"
#include "host/sdl/devices.h"

#include <SDL.h>

#define LARGEST_X11_COPY (((size_t)16 << 20) - 1024)
#define LARGE_COPY_FILE "large-copy.txt"
#define NOTE_START "Tabula's copy is too large for the clipboard, and is in this file:\n"

static struct {
    buffer Own;  // This process's copy, if the system does not hold it.
    buffer Note; // The note that the system's clipboard holds instead.
    buffer Pasted;
    problem Problem;
} Clipboard;

// The checksum tells this copy from a later one in the same file.
static void WriteNote(buffer *Note, const char *Path, text Copy) {
    Note->Size = 0;
    AppendFormat(Note, NOTE_START "%s\nIts CRC-32 is %08X.\n", Path, Crc32(Copy));
}

// A file that no longer holds the copy gives an empty text.
static void ReplaceNoteWithCopy(buffer *Pasted) {
    buffer Path = {0}, Copy = {0}, Note = {0};
    text Rest = TextFrom(BufferText(Pasted), strlen(NOTE_START));
    SetBuffer(&Path, TakeUntil(&Rest, '\n'));
    if (OsStamp(BufferString(&Path)).Kind == File_Regular && ReadWholeFile(Path.Data, &Copy, &(problem){""}))
        WriteNote(&Note, Path.Data, BufferText(&Copy));
    if (!TextsMatch(BufferText(&Note), BufferText(Pasted))) {
        SetProblem(&Clipboard.Problem, "%s: the large copy is no longer there; copy it again", Path.Data);
        Copy.Size = 0;
    }
    FreeBuffers(Pasted, &Path, &Note);
    *Pasted = Copy;
}

text ReadClipboard(void) {
    if (!SDL_WasInit(SDL_INIT_VIDEO))
        return BufferText(&Clipboard.Own);
    char *Text = SDL_GetClipboardText();
    SetBuffer(&Clipboard.Pasted, TextOf(Text));
    SDL_free(Text);
    if (Clipboard.Note.Size && TextsMatch(BufferText(&Clipboard.Pasted), BufferText(&Clipboard.Note)))
        return BufferText(&Clipboard.Own);
    if (StartsWith(BufferText(&Clipboard.Pasted), Literal(NOTE_START)))
        ReplaceNoteWithCopy(&Clipboard.Pasted);
    return BufferText(&Clipboard.Pasted);
}

// Returns the note. The file outlives the editor, as a clipboard manager may keep the note.
static const char *KeepLargeCopy(text Copy) {
    const char *Folder = Platform()->Files.KnownFolder(Folder_State);
    buffer Path = {0};
    problem Problem;
    AppendFormat(&Path, "%s" LARGE_COPY_FILE, Folder);
    SetBuffer(&Clipboard.Own, Copy);
    WriteNote(&Clipboard.Note, BufferString(&Path), Copy);
    if (!Platform()->Files.MakeFolders(Folder, &Problem) || !OsWrite(Path.Data, Copy, &Problem)) {
        OsRemove(Path.Data);
        SetProblem(&Clipboard.Problem, "This copy can be pasted only in this window. %s: %s", Path.Data,
                   Problem.Text);
    }
    FreeBuffer(&Path);
    return BufferString(&Clipboard.Note);
}

void WriteClipboard(const char *Text) {
    text Copy = TextOf(Text);
    FreeBuffers(&Clipboard.Own, &Clipboard.Note);
    b32 IsTooLarge = Copy.Size > LARGEST_X11_COPY && DoStringsMatch(SDL_GetCurrentVideoDriver(), "x11");
    if (!SDL_WasInit(SDL_INIT_VIDEO))
        SetBuffer(&Clipboard.Own, Copy);
    else if (SDL_SetClipboardText(IsTooLarge ? KeepLargeCopy(Copy) : Text) != 0)
        SetProblem(&Clipboard.Problem, "The clipboard did not take the copy: %s", SDL_GetError());
}

b32 TakeClipboardProblem(problem *Problem) {
    *Problem = Clipboard.Problem;
    Clipboard.Problem.Text[0] = 0;
    return Problem->Text[0] != 0;
}

void FreeClipboard(void) {
    FreeBuffers(&Clipboard.Own, &Clipboard.Note, &Clipboard.Pasted);
    Clipboard.Problem.Text[0] = 0;
}
