#include "format/io/formats.h"

#define LIST_FORMAT(Function) Function,
static const file_format *(*const BuiltInFormats[])(void) = {BUILT_IN_FORMATS(LIST_FORMAT)};

static const file_format *RegisteredFormats[8];
static u32 RegisteredFormatCount;

b32 RegisterFormat(const file_format *Format) {
    b32 HasRoom = RegisteredFormatCount < ArrayCount(RegisteredFormats);
    if (!HasRoom || FindFormatByNumber(Format->Number)->Number == Format->Number)
        return false;
    RegisteredFormats[RegisteredFormatCount++] = Format;
    return true;
}

static u32 CountFormats(void) {
    return ArrayCount(BuiltInFormats) + RegisteredFormatCount;
}

const file_format *NthFormat(u32 Index) {
    if (Index < ArrayCount(BuiltInFormats))
        return BuiltInFormats[Index]();
    return Index < CountFormats() ? RegisteredFormats[Index - ArrayCount(BuiltInFormats)] : NULL;
}

const file_format *DefaultFormat(void) {
    return TextFormat();
}

const file_format *FallbackOf(const file_format *Format) {
    return Format->Fallback ? FindFormatByExtension(TextOf(Format->Fallback)) : DefaultFormat();
}

b32 IsFormatReadOnly(const file_format *Format) {
    return Format->ReadOnly.Reason != NULL;
}

const file_format *WritableFormatOf(const file_format *Format) {
    return IsFormatReadOnly(Format) ? FallbackOf(Format) : Format;
}

const file_format *FindFormatByNumber(u64 Number) {
    for (u32 Index = 0; Index < CountFormats(); Index++)
        if (NthFormat(Index)->Number == Number)
            return NthFormat(Index);
    return DefaultFormat();
}

static b32 HasExtensionOf(text Name, const file_format *Format) {
    if (Format->IsFolder)
        return Name.Size && !FileNameOf(Name).Size;
    for (u32 Index = 0; Format->Extensions[Index]; Index++)
        if (EndsWithAnyCase(Name, TextOf(Format->Extensions[Index])))
            return true;
    return false;
}

b32 HasSharedExtension(text Name, const file_format *Format) {
    return Format->SharedExtension && EndsWithAnyCase(Name, TextOf(Format->SharedExtension));
}

const file_format *FindFormatByExtension(text Name) {
    for (u32 Index = 0; Index < CountFormats(); Index++)
        if (HasExtensionOf(Name, NthFormat(Index)))
            return NthFormat(Index);
    return NULL;
}

const file_format *FindFormatToOpen(const schema *Schema, text Name) {
    const file_format *Format = FindFormatByExtension(Name);
    return Format && Format->Read && IsFormatOffered(Schema, Format) ? WritableFormatOf(Format) : NULL;
}

const file_format *ChooseFormatForName(text Name, const file_format *Old, text OldName) {
    if (HasExtensionOf(Name, Old) || (HasSharedExtension(Name, Old) && HasSharedExtension(OldName, Old)))
        return Old;
    const file_format *Format = FindFormatByExtension(Name);
    return Format ? WritableFormatOf(Format) : NULL;
}

static const file_format *RecogniseFolderFormat(const char *Path) {
    for (u32 Index = CountFormats(); Index-- > 0;)
        if (NthFormat(Index)->IsFolder && NthFormat(Index)->RecogniseFolder(Path))
            return NthFormat(Index);
    return NULL;
}

b32 IsFolderLevel(const char *Path) {
    return RecogniseFolderFormat(Path) != NULL;
}

const file_format *GuessFormatOfPath(const char *Path) {
    if (Platform()->Files.Stamp(Path).Kind == File_Folder) {
        const file_format *Format = RecogniseFolderFormat(Path);
        return Format ? Format : FolderFormat();
    }
    const file_format *Format = FindFormatByExtension(TextOf(Path));
    return Format && Format->Read ? WritableFormatOf(Format) : DefaultFormat();
}

// The formats with a signature come first, because free text is slow to rule out and may be inside them.
const file_format *RecogniseFormat(const schema *Schema, text Bytes) {
    for (b32 IsFreeText = false; IsFreeText <= true; IsFreeText++) {
        for (u32 Index = 1; Index < CountFormats(); Index++) {
            const file_format *Format = NthFormat(Index);
            if (Format->IsFreeText == IsFreeText && Format->Recognise && Format->Recognise(Schema, Bytes))
                return Format;
        }
    }
    return DefaultFormat();
}

const file_format *PeekFormat(const schema *Schema, const char *Path) {
    char Bytes[4096];
    size_t Size = 0;
    problem Problem;
    b32 IsFile = Platform()->Files.Stamp(Path).Kind == File_Regular;
    open_file *File = IsFile ? Platform()->Files.Open(Path, &Problem) : NULL;
    if (!File)
        return NULL;
    b32 IsRead = Platform()->Files.Read(File, Bytes, sizeof(Bytes), &Size, &Problem);
    Platform()->Files.Close(File);
    size_t WholeLines = Size; // A line that is cut short could be misread.
    while (WholeLines && Bytes[WholeLines - 1] != '\n')
        WholeLines--;
    for (u32 Index = CountFormats(); IsRead && Index-- > 0;) {
        const file_format *Format = NthFormat(Index);
        if (Format->Recognise && Format->Write && !Format->ListEntries &&
            Format->Recognise(Schema, (text){Bytes, Format->IsFreeText ? WholeLines : Size}))
            return Format;
    }
    return NULL;
}

const file_format *FindReadOnlyFormat(const schema *Schema, text Name, text Bytes) {
    for (u32 Index = 0; Index < CountFormats(); Index++) {
        const file_format *Format = NthFormat(Index);
        if (IsFormatReadOnly(Format) && (HasExtensionOf(Name, Format) || Format->Recognise(Schema, Bytes)))
            return Format;
    }
    return NULL;
}
