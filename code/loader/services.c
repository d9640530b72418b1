#include "loader/services.h"

#include "host/os/os.h"

typedef struct {
    const platform_api *Previous;
    folder_watch *Watch;
    open_file *File; // The readers have one open at a time.
    buffer Names, Path;
    text Stream; // The unread bytes of the one stream that is open.
} loader_services;

static per_thread loader_services LoaderServices;

static open_file *OpenForLoader(const char *Path, problem *Problem) {
    if (LoaderServices.Watch)
        WatchInFolder(LoaderServices.Watch, Path);
    return LoaderServices.File = OsOpenUnbuffered(Path, Problem);
}

static void CloseForLoader(open_file *File) {
    OsCloseUnbuffered(File);
    LoaderServices.File = NULL;
}

static text ListForLoader(const char *Path) {
    if (LoaderServices.Watch)
        WatchInFolder(LoaderServices.Watch, Path);
    LoaderServices.Names.Size = 0;
    OsListFolder(Path, &LoaderServices.Names);
    return BufferText(&LoaderServices.Names);
}

static text MakePathAbsoluteForLoader(const char *Path) {
    return OsAbsolutePath(Path, &LoaderServices.Path);
}

// The folder reader tries to finish an interrupted save. When it cannot, it reads the level as if it had.
static b32 RefuseToChange(const char *Path, problem *Problem) {
    (void)Path;
    return Fail(Problem, "only the editor changes a level");
}

static b32 RefuseToRename(const char *From, const char *To, problem *Problem) {
    (void)To;
    return RefuseToChange(From, Problem);
}

static void LeaveFile(const char *Path) {
    (void)Path;
}

static b32 LeaveFolder(const char *Path) {
    (void)Path;
    return false;
}

static b32 RefuseXml(text Bytes, xml_visitor *Visitor, problem *Problem) {
    (void)Bytes;
    Visitor->Line = 0;
    return Fail(Problem, "the loader does not read XML; use `tabula convert` first");
}

static stream *OpenLoaderStream(text Bytes) {
    LoaderServices.Stream = Bytes;
    return (stream *)&LoaderServices.Stream;
}

static int CloseLoaderStream(stream *Stream) {
    *(text *)Stream = (text){0};
    return 0;
}

static u64 MeasureLoaderStream(stream *Stream) {
    return ((const text *)Stream)->Size;
}

static u8 TakeStreamByte(stream *Stream) {
    text *Rest = (text *)Stream;
    u8 Byte = Rest->Size ? (u8)Rest->Data[0] : 0;
    *Rest = TextFrom(*Rest, 1);
    return Byte;
}

static u16 TakeStreamLE16(stream *Stream) {
    u8 Low = TakeStreamByte(Stream);
    return (u16)(Low | TakeStreamByte(Stream) << 8);
}

static u32 TakeStreamLE32(stream *Stream) {
    u16 Low = TakeStreamLE16(Stream);
    return Low | (u32)TakeStreamLE16(Stream) << 16;
}

void BeginLoaderServices(void) {
    static const platform_api Api = {
        .Streams = {.OpenBytes = OpenLoaderStream,
                    .Close = CloseLoaderStream,
                    .BytesLeft = MeasureLoaderStream,
                    .ReadU8 = TakeStreamByte,
                    .ReadLE16 = TakeStreamLE16,
                    .ReadLE32 = TakeStreamLE32},
        .Files = {.Stamp = OsStamp,
                  .Open = OpenForLoader,
                  .Read = OsReadUnbuffered,
                  .Close = CloseForLoader,
                  .FlushFolder = RefuseToChange,
                  .Rename = RefuseToRename,
                  .Remove = LeaveFile,
                  .RemoveFolder = LeaveFolder,
                  .MakeFolders = RefuseToChange,
                  .LockFolder = OsLockFolder,
                  .UnlockFolder = OsUnlockFolder,
                  .ListFolder = ListForLoader,
                  .AbsolutePath = MakePathAbsoluteForLoader},
        .ConvertToUtf8 = OsConvertToUtf8,
        .ParseXml = RefuseXml,
    };
    LoaderServices = (loader_services){.Previous = Platform()};
    UsePlatform(&Api);
}

void WatchWhatIsRead(folder_watch *Watch) {
    LoaderServices.Watch = Watch;
}

void EndLoaderServices(void) {
    if (LoaderServices.File)
        CloseForLoader(LoaderServices.File);
    OsEndListing();
    OsUnlockFolder();
    UsePlatform(LoaderServices.Previous);
}
