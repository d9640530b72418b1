// Works out which file is which level. A row names its file, and a file carries its row's ID. Either can be
// stale: a rename leaves the name behind, and a copy takes the ID along. So a row gets, in this order:
//
//   1. the file that it names, if that carries its ID;
//   2. a file that carries its ID, which has been renamed;
//   3. the file that it names.
//
// A file that is left over is new. It keeps an ID that no row has, and otherwise gets one from its name.
#include "world/files.h"

typedef struct {
    world_files *Files;
    const level *Data;
    key_map Given; // The IDs that have a file.
    key_map Named; // The indices, plus one, of the files that a row names.
    u32 LostCount; // How many rows name no file.
} file_matcher;

tabula_level_ref NthIDOfName(text Name, u32 Attempt) {
    u32 ID = FirstIDOfName(Name);
    return Attempt ? (u32)(MixBits((u64)ID << 32 | Attempt) >> 33) | 1 : ID;
}

static world_file *FileNamedByRow(const file_matcher *Matcher, const world_level *Row) {
    return FindWorldFile(Matcher->Files, StringIn(Matcher->Data, Row->File));
}

static void GiveID(file_matcher *Matcher, world_file *File, u64 ID) {
    if (File && !File->ID && AddMapped(&Matcher->Given, ID, true))
        File->ID = (u32)ID;
}

static void FindNamedFiles(file_matcher *Matcher) {
    for (row_walk Walk = BeginUnorderedWalk(WorldRowsOf(Matcher->Data)); NextRow(&Walk);) {
        const world_file *File = FileNamedByRow(Matcher, (const world_level *)Walk.Row);
        if (File)
            SetMapped(&Matcher->Named, (u64)(File - Matcher->Files->List.Items) + 1, true);
        Matcher->LostCount += File ? 0 : 1;
    }
}

// Peeks the files that no row names. Returns whether those explain every difference between rows and files.
// If not, names may have shifted, as when level2 becomes level3 to make room for a new one.
static b32 PeekUnlistedFiles(file_matcher *Matcher) {
    world_files *Files = Matcher->Files;
    b32 IsExplained = true;
    key_map Found = {0};
    for (u32 Index = 0; Index < Files->List.Count; Index++) {
        u32 ID =
            GetMapped(&Matcher->Named, (u64)Index + 1) ? 0 : PeekCarriedID(Files, &Files->List.Items[Index]);
        const world_level *Row = ID ? FindWorldRow(Matcher->Data, ID) : NULL;
        world_file *Original = Row ? FileNamedByRow(Matcher, Row) : NULL;
        if (Original)
            IsExplained &= PeekCarriedID(Files, Original) == ID;
        else if (Row)
            SetMapped(&Found, ID, true);
    }
    IsExplained &= Found.Count == Matcher->LostCount;
    FreeMap(&Found);
    return IsExplained;
}

// A row that spells out its file's whole name comes before one that only has the same Name.
static void MatchByNames(file_matcher *Matcher, b32 NeedsID) {
    for (b32 IsExact = true; IsExact >= false; IsExact--) {
        for (row_walk Walk = BeginWalk(WorldRowsOf(Matcher->Data)); NextRowOrEnd(&Walk);) {
            const world_level *Row = (const world_level *)Walk.Row;
            world_file *File = FileNamedByRow(Matcher, Row);
            if (File && (!NeedsID || File->Carried == Walk.Key) &&
                (!IsExact || TextsMatch(File->File, StringIn(Matcher->Data, Row->File))))
                GiveID(Matcher, File, Walk.Key);
        }
    }
}

static u64 KeyOfCopy(const world_file *File) {
    return HashText(File->Carried, File->File);
}

// Where several files carry one ID, those that no row names and that are not known to be copies come first.
// Among them it is a guess, which goes to the one that was changed longest ago.
static void MatchRenamedFiles(file_matcher *Matcher) {
    keyed_array Claims = {0};
    key_map Winners = {0}; // From an ID to an index in Claims, plus one.
    world_file *Files = Matcher->Files->List.Items;
    for (u32 Index = 0; Index < Matcher->Files->List.Count; Index++) {
        const world_file *File = &Files[Index];
        if (File->ID || !File->Carried || !FindWorldRow(Matcher->Data, File->Carried))
            continue;
        u64 IsDoubted =
            GetMapped(&Matcher->Named, (u64)Index + 1) || GetMapped(&Matcher->Files->Copies, KeyOfCopy(File));
        if (GetMapped(&Matcher->Given, File->Carried))
            SetMapped(&Matcher->Files->Copies, KeyOfCopy(File), true);
        else
            PushItem(&Claims,
                     (keyed_value){IsDoubted << 63 | Platform()->Files.Stamp(File->Path).Time >> 1, Index});
    }
    SortByKey(&Claims);
    for (u32 Index = 0; Index < Claims.Count; Index++) {
        world_file *File = &Files[Claims.Items[Index].Value];
        GiveID(Matcher, File, File->Carried);
        if (AddMapped(&Winners, File->Carried, Index + 1))
            continue;
        keyed_value Winner = Claims.Items[GetMapped(&Winners, File->Carried) - 1];
        if (Winner.Key >> 63 == Claims.Items[Index].Key >> 63)
            Files[Winner.Value].Rival = File->File.Data;
    }
    FreeMap(&Winners);
    FreeItems(&Claims);
}

static void GiveIDIfUnlisted(file_matcher *Matcher, world_file *File, u32 ID) {
    if (ID && !FindWorldRow(Matcher->Data, ID))
        GiveID(Matcher, File, ID);
}

// A file that carries the ID of its own name comes first, so that its copy cannot take that.
static void NumberNewFiles(file_matcher *Matcher) {
    ForEach(world_file, File, &Matcher->Files->List)
        if (!File->ID && File->Carried == FirstIDOfName(File->Name))
            GiveIDIfUnlisted(Matcher, File, File->Carried);
    ForEach(world_file, File, &Matcher->Files->List)
        GiveIDIfUnlisted(Matcher, File, File->Carried);
    ForEach(world_file, File, &Matcher->Files->List)
        for (u32 Attempt = 0; !File->ID; Attempt++)
            GiveIDIfUnlisted(Matcher, File, NthIDOfName(File->Name, Attempt));
}

void IdentifyFiles(world_files *Files, const level *Data, b32 IsThorough) {
    file_matcher Matcher = {Files, Data, .Given = {0}};
    FindNamedFiles(&Matcher);
    b32 PeeksAll = IsWorld(Data) && (IsThorough || !PeekUnlistedFiles(&Matcher));
    ForEach(world_file, File, &Files->List) {
        File->ID = 0;
        File->Rival = NULL;
        if (PeeksAll)
            PeekCarriedID(Files, File);
        if (!IsWorld(Data))
            *File = (world_file){File->File, File->Name, File->Path, .IsPeeked = false};
    }
    MatchByNames(&Matcher, true);
    MatchRenamedFiles(&Matcher);
    MatchByNames(&Matcher, false);
    NumberNewFiles(&Matcher);
    FreeMap(&Matcher.Given);
    FreeMap(&Matcher.Named);
}
