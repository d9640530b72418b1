#include "loader/watch.h"

#include "host/os/os.h"
#include "loader/loaded_level.h"

#include <time.h>

// Two writes within one tick of the file system's clock can leave the same stamp, and FAT's tick is two
// seconds. So a small file's content is compared too, until a tick has surely passed.
#define CLOCK_TICK_SECONDS 2
#define MAX_HASHED_SIZE (256 << 10)

// Saving or checking out a folder level changes the stamp of a folder. Only a file that is overwritten in
// place does not, so a few files are looked at in each call.
#define FILES_PER_CALL 8

static u64 HashOfStamp(file_stamp Stamp) {
    return MixBits(MixBits(MixBits(Stamp.Size + 1) + Stamp.Time) + Stamp.Identity);
}

// 0 for a file that is large or cannot be read.
static u64 HashSmallFile(const char *Path, file_stamp Stamp) {
    problem Problem;
    b32 IsSmall = Stamp.Kind == File_Regular && Stamp.Size <= MAX_HASHED_SIZE;
    open_file *File = IsSmall ? OsOpenUnbuffered(Path, &Problem) : NULL;
    if (!File)
        return 0;
    char Piece[8192];
    u64 Hash = 0;
    for (size_t Size = 0; OsReadUnbuffered(File, Piece, sizeof(Piece), &Size, &Problem) && Size;)
        Hash = HashText(Hash, (text){Piece, Size}) | 1;
    OsCloseUnbuffered(File);
    return Hash;
}

static void RememberVersion(tabula_loader *Loader, file_stamp Stamp) {
    Loader->Private.Stamp = HashOfStamp(Stamp);
    Loader->Private.HashUntil = (s64)time(NULL) + CLOCK_TICK_SECONDS;
    Loader->Private.Hash = HashSmallFile(Loader->Path, Stamp);
}

void BeginWatching(tabula_loader *Loader) {
    RememberVersion(Loader, OsStamp(Loader->Path));
}

void WatchInFolder(folder_watch *Watch, const char *Path) {
    file_stamp Stamp = OsStamp(Path);
    watched_paths *Paths = Stamp.Kind == File_Folder ? &Watch->Folders : &Watch->Files;
    PushItem(Paths, (watched_path){PushText(&Watch->Arena, TextOf(Path)).Data, HashOfStamp(Stamp)});
}

static b32 UpdateWatchedPath(watched_path *Watched) {
    u64 Before = Watched->Stamp;
    Watched->Stamp = HashOfStamp(OsStamp(Watched->Path));
    return Watched->Stamp != Before;
}

static b32 HasFolderContentChanged(folder_watch *Watch) {
    b32 HasChanged = false;
    ForEach(watched_path, Folder, &Watch->Folders)
        HasChanged |= UpdateWatchedPath(Folder);
    for (u32 Left = Minimum(Watch->Files.Count, FILES_PER_CALL); Left; Left--)
        HasChanged |= UpdateWatchedPath(&Watch->Files.Items[Watch->NextFile++ % Watch->Files.Count]);
    // One save may change several files, and must not count again when their turns come.
    for (u32 Index = 0; HasChanged && Index < Watch->Files.Count; Index++)
        UpdateWatchedPath(&Watch->Files.Items[Index]);
    return HasChanged;
}

// The last comparison is made after the time is up, however late that call comes.
static b32 HasFileContentChanged(tabula_loader *Loader, file_stamp Stamp) {
    if (!Loader->Private.Hash)
        return false;
    b32 IsLast = (s64)time(NULL) > Loader->Private.HashUntil;
    u64 Hash = HashSmallFile(Loader->Path, Stamp);
    b32 HasChanged = Hash && Hash != Loader->Private.Hash;
    if (IsLast)
        Loader->Private.Hash = 0;
    return HasChanged;
}

b32 TabulaHasLevelChanged(tabula_loader *Loader) {
    loaded_arrays *Loaded = (loaded_arrays *)Loader->Private.Loaded;
    if (Loaded && Loaded->HasLackedMemory) {
        Loaded->HasLackedMemory = false;
        Loader->IsOutOfMemory = true;
    }
    file_stamp Stamp = Loader->Path ? OsStamp(Loader->Path) : (file_stamp){0};
    if (Stamp.Kind != File_Folder && (Stamp.Kind != File_Regular || !Stamp.Size))
        return false;
    b32 HasChanged = HashOfStamp(Stamp) != Loader->Private.Stamp || HasFileContentChanged(Loader, Stamp);
    if (HasChanged)
        RememberVersion(Loader, Stamp);
    return (Loader->Private.Folder && HasFolderContentChanged(Loader->Private.Folder)) || HasChanged;
}
