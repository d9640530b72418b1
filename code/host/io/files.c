#include "host/io/io.h"
#include "host/os/os.h"

#include <errno.h>

#define MAX_COPY_DEPTH 8
#define SAVED_AT_ONCE ((size_t)2 << 20)

static buffer ReturnedText; // Holds the latest text that was given to the DLL.

static open_file *OpenToRead(const char *Path, problem *Problem) {
    return (open_file *)OsOpenToRead(Path, Problem);
}

static b32 ReadPiece(open_file *Opened, char *To, size_t Capacity, size_t *Size, problem *Problem) {
    FILE *File = (FILE *)Opened;
    *Size = feof(File) ? 0 : fread(To, 1, Capacity, File); // A terminal signals its end only once.
    return *Size || !ferror(File) || Fail(Problem, "cannot read it: %s", strerror(errno));
}

static void CloseOpenFile(open_file *File) {
    fclose((FILE *)File);
}

b32 SaveFileSafely(const char *Path, text Bytes, problem *Problem) {
    os_replacement *Replacement = OsBeginReplacing(Path, Problem);
    b32 Ok = Replacement != NULL;
    for (size_t At = 0; Ok && At < Bytes.Size; At += SAVED_AT_ONCE) {
        Ok = OsWriteReplacement(Replacement, TextBefore(TextFrom(Bytes, At), SAVED_AT_ONCE), Problem);
        ReportProgress("Saving to the disk", At + SAVED_AT_ONCE, Bytes.Size);
    }
    return Replacement && OsEndReplacing(Replacement, Ok, Problem);
}

static text MakeAbsolutePath(const char *Relative) {
    return OsAbsolutePath(Relative, &ReturnedText);
}

static b32 IsInKnownFolder(const char *Path, known_folder Folder) {
    text Known = TextOf(GetKnownFolder(Folder));
    return StartsWith(TextOf(Path), TextBefore(Known, Known.Size - 1));
}

b32 MakeFolderTree(const char *Path, problem *Problem) {
    buffer Ancestor = {0};
    b32 Ok = true, IsPrivate = IsInKnownFolder(Path, Folder_Config) || IsInKnownFolder(Path, Folder_State);
    for (size_t End = RootOf(TextOf(Path)).Size + 1; Ok && End <= strlen(Path); End++) {
        if (Path[End] && !IsPathSeparator(Path[End]))
            continue;
        SetBuffer(&Ancestor, (text){Path, End});
        Ok = OsMakeFolder(BufferString(&Ancestor), IsPrivate, Problem);
    }
    FreeBuffer(&Ancestor);
    return Ok;
}

static text ListFolderNames(const char *Path) {
    ReturnedText.Size = 0;
    OsListFolder(Path, &ReturnedText);
    return BufferText(&ReturnedText);
}

static b32 CopyMissing(buffer *From, buffer *To, u32 Depth) {
    problem Problem;
    buffer Bytes = {0};
    b32 Ok = true;
    if (OsStamp(BufferString(From)).Kind == File_Folder) {
        size_t FromSize = From->Size, ToSize = To->Size;
        Ok = Depth < MAX_COPY_DEPTH && MakeFolderTree(BufferString(To), &Problem);
        OsListFolder(From->Data, &Bytes);
        for (text Names = BufferText(&Bytes); Ok && Names.Size; From->Size = FromSize, To->Size = ToSize) {
            const char *Name = TakeUntil(&Names, 0).Data;
            AppendFormat(From, "/%s", Name);
            AppendFormat(To, "/%s", Name);
            Ok = Name[0] == '.' || CopyMissing(From, To, Depth + 1);
        }
    } else if (OsStamp(BufferString(To)).Kind == File_Missing) {
        Ok = ReadWholeFile(From->Data, &Bytes, &Problem) &&
             SaveFileSafely(To->Data, BufferText(&Bytes), &Problem);
    }
    FreeBuffer(&Bytes);
    return Ok;
}

// If the copy fails this returns the installed level, which can still be viewed and saved under another name.
static text FindEditablePath(const char *File) {
    buffer From = {0}, To = {0};
    b32 IsCopied = IsInstalled();
    if (IsCopied) {
        AppendFormat(&From, "%s%.*s", GetKnownFolder(Folder_Data), Spread(FolderOf(TextOf(File))));
        AppendFormat(&To, "%s%.*s", GetKnownFolder(Folder_Copies), Spread(FolderOf(TextOf(File))));
        IsCopied = CopyMissing(&From, &To, 0);
    }
    FreeBuffers(&From, &To);
    ReturnedText.Size = 0;
    AppendFormat(&ReturnedText, "%s%s", GetKnownFolder(IsCopied ? Folder_Copies : Folder_Data), File);
    return BufferText(&ReturnedText);
}

void FreeFiles(void) {
    FreeBuffer(&ReturnedText);
}

file_api HostFiles(void) {
    return (file_api){
        .Stamp = OsStamp,
        .Open = OpenToRead,
        .Read = ReadPiece,
        .Close = CloseOpenFile,
        .Save = SaveFileSafely,
        .BeginSave = OsBeginReplacing,
        .SavePiece = OsWriteReplacement,
        .EndSave = OsEndReplacing,
        .Append = OsAppend,
        .Write = OsWrite,
        .FlushFiles = OsFlushFiles,
        .FlushFolder = OsFlushFolder,
        .Copy = OsCopy,
        .Rename = OsRename,
        .Remove = OsRemove,
        .IsLink = OsIsLink,
        .RemoveFolder = OsRemoveFolder,
        .MakeFolders = MakeFolderTree,
        .LockFolder = OsLockFolder,
        .UnlockFolder = OsUnlockFolder,
        .ListFolder = ListFolderNames,
        .AbsolutePath = MakeAbsolutePath,
        .KnownFolder = GetKnownFolder,
        .EditablePath = FindEditablePath,
    };
}
