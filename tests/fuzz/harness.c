#include "fuzz/harness.h"

#include "base/hash.h"
#include "format/binary/binary.h"
#include "format/folder/files.h"
#include "format/io/loading.h"
#include "format/io/saving.h"
#include "level/history.h"
#include "level/spatial.h"
#include "support/random_edits.h"
#include "support/random_games.h"
#include "world/refresh.h"
#include "world/world_file.h"

#include <stdio.h>
#include <stdlib.h>

static void Demand(b32 Holds, const char *What, text Evidence) {
    if (Holds)
        return;
    fprintf(stderr, "%s:\n%.*s\n", What, Spread(Evidence));
    abort();
}

// Saves the level in a format, opens that, and gives the result as text.
static buffer SaveAndReopen(const level *Level, const file_format *Format, text Original) {
    buffer Saved = {0}, Text = {0};
    diagnostics Diagnostics = {0};
    EncodeLevel(Level, Format, Enums_AsNames, &Saved, &Diagnostics);
    level *Reopened = DecodeLevel(Level->Schema, BufferText(&Saved), &Diagnostics).Level;
    Demand(Reopened != NULL, Reopened ? "" : FirstError(&Diagnostics)->Message, Original);
    for (table_id Table = 0, Other; Table < Level->TableCount; Table++) {
        b32 IsFound = FindTable(Reopened->Schema, LayoutOf(Level, Table)->TableName, &Other);
        Demand((IsFound ? CountRows(Reopened, Other) : 0) == CountRows(Level, Table), "rows were lost",
               Original);
    }
    EncodeLevel(Reopened, TextFormat(), Enums_AsNames, &Text, &Diagnostics);
    FreeLevel(Reopened);
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Saved);
    return Text;
}

// A comment may move across a blank line when its row is gone, so only the other bytes are counted.
static size_t CountVisibleBytes(text Text) {
    size_t Count = 0;
    for (size_t Index = 0; Index < Text.Size; Index++)
        Count += Text.Data[Index] != '\n' && Text.Data[Index] != ' ';
    return Count;
}

static void TryTextAndBinary(const level *Level, b32 IsFromText) {
    buffer Text = {0};
    EncodeLevel(Level, TextFormat(), Enums_AsNames, &Text, &(diagnostics){0});
    buffer ByBinary = SaveAndReopen(Level, BinaryFormat(), BufferText(&Text));
    buffer ByText = SaveAndReopen(Level, TextFormat(), BufferText(&Text));
    if (IsFromText) {
        Demand(TextsMatch(BufferText(&ByBinary), BufferText(&Text)), "binary changed the level",
               BufferText(&Text));
        Demand(CountVisibleBytes(BufferText(&ByText)) == CountVisibleBytes(BufferText(&Text)),
               "text changed the level", BufferText(&Text));
    }
    FreeBuffer(&Text);
    FreeBuffer(&ByBinary);
    FreeBuffer(&ByText);
}

void TryAsLevel(const schema *Schema, text Bytes) {
    diagnostics Diagnostics = {0};
    loaded_level Loaded = DecodeLevel(Schema, Bytes, &Diagnostics);
    Demand((Loaded.Level == NULL) == HasErrors(&Diagnostics), "a refusal needs an error", Bytes);
    if (Loaded.Level && Loaded.Format == ClassicFormat()) {
        buffer Again = {0};
        EncodeLevel(Loaded.Level, ClassicFormat(), Enums_AsNames, &Again, &Diagnostics);
        Demand(TextsMatch(BufferText(&Again), Bytes), "a classic level changed", Bytes);
        FreeBuffer(&Again);
    } else if (Loaded.Level) {
        BuildEntityIndex(Loaded.Level);
        TryTextAndBinary(Loaded.Level, Loaded.Format == TextFormat());
    }
    FreeLevel(Loaded.Level);
    FreeDiagnostics(&Diagnostics);
}

void TryAsBinarySections(const schema *Schema, text Sections) {
    buffer File = {0};
    AppendByte(&File, BINARY_VERSION);
    AppendText(&File, Literal(BINARY_MAGIC));
    AppendLittleEndian(&File, BINARY_HEADER_SIZE + Sections.Size + 4, 4);
    AppendText(&File, Sections);
    AppendLittleEndian(&File, Crc32(BufferText(&File)), 4);
    TryAsLevel(Schema, BufferText(&File));
    FreeBuffer(&File);
}

void TryAsEdits(const schema *Schema, text Bytes) {
    level *Level = NewLevel(Schema);
    history History = {0};
    problem Problem;
    byte_reader Reader = {Bytes, false};
    BuildEntityIndex(Level);
    if (TakeHistory(&Reader, &History) && AdaptHistory(&History, Schema, &Problem)) {
        RevertOpenStep(&History, Level);
        SeekHistory(&History, Level, History.Steps.Count);
        ReplayEdits(&History, Level, Reader.Rest, &Problem);
        CloseStep(&History, Literal("Fuzz"));
        TryTextAndBinary(Level, false);
        SeekHistory(&History, Level, 0);
    }
    FreeHistory(&History);
    FreeLevel(Level);
}

static void TryPuzzle(const level *Level, text Bytes, u32 Puzzle) {
    diagnostics Diagnostics = {0};
    buffer Alone = {0}, Again = {0}, Replaced = {0};
    TryTextAndBinary(Level, false);
    // The writer walls in what lay outside, which can take the board past the limit.
    if (EncodeLevel(Level, SokobanFormat(), Enums_AsNames, &Alone, &Diagnostics)) {
        level *Reopened = DecodeLevel(Level->Schema, BufferText(&Alone), &Diagnostics).Level;
        Demand(Reopened && EncodeLevel(Reopened, SokobanFormat(), Enums_AsNames, &Again, &Diagnostics) &&
                   TextsMatch(BufferText(&Again), BufferText(&Alone)) &&
                   CountRows(Reopened, Table_Chunks) == CountRows(Level, Table_Chunks),
               "a puzzle changed", BufferText(&Alone));
        Demand(EncodeOver(Level, Bytes, Puzzle, SokobanFormat(), Enums_AsNames, &Replaced, &Diagnostics)
                   ? TextsMatch(BufferText(&Replaced), Bytes)
                   : RecogniseFormat(Level->Schema, Bytes) == SlcFormat(),
               "a collection changed", Bytes);
        FreeLevel(Reopened);
    } else {
        Demand(strstr(FirstError(&Diagnostics)->Message, "limit") != NULL, FirstError(&Diagnostics)->Message,
               Bytes);
    }
    FreeBuffer(&Alone);
    FreeBuffer(&Again);
    FreeBuffer(&Replaced);
    FreeDiagnostics(&Diagnostics);
}

static void TryReplacingPuzzle(const schema *Schema, text Bytes, u32 Puzzle, u32 Count) {
    diagnostics Diagnostics = {0};
    buffer Replaced = {0};
    level *New =
        DecodeLevel(Schema, Literal("4#|#@*#|4#\nTitle: New\n; Remark\nSolution: r"), &Diagnostics).Level;
    if (EncodeOver(New, Bytes, Puzzle, SokobanFormat(), Enums_AsNames, &Replaced, &Diagnostics)) {
        loaded_level Loaded = DecodeEntry(Schema, BufferText(&Replaced), Puzzle, &Diagnostics);
        Demand(Loaded.Level && Loaded.EntryCount == Count && CountRows(Loaded.Level, Table_Entities) == 3,
               "a puzzle was not replaced", BufferText(&Replaced));
        Demand(RecogniseFormat(Schema, Bytes) != SlcFormat(), "XML was written over", Bytes);
        FreeLevel(Loaded.Level);
    }
    FreeLevel(New);
    FreeBuffer(&Replaced);
    FreeDiagnostics(&Diagnostics);
}

void TryAsSokoban(const schema *Schema, text Bytes) {
    for (u32 Puzzle = 1, Count = 1; Puzzle <= Minimum(Count, 4); Puzzle++) {
        diagnostics Diagnostics = {0};
        loaded_level Loaded = DecodeEntry(Schema, Bytes, Puzzle, &Diagnostics);
        Demand((Loaded.Level == NULL) == HasErrors(&Diagnostics), "a refusal needs an error", Bytes);
        Count = Loaded.EntryCount;
        // A file that starts as one of another kind, such as JSON, stays refused whatever its puzzles are.
        b32 IsForeign = !Loaded.Level && strstr(FirstError(&Diagnostics)->Message, "not a level: this is");
        if (Loaded.Format == SokobanFormat() && !IsForeign)
            TryReplacingPuzzle(Schema, Bytes, Puzzle, Count);
        if (Loaded.Format == SokobanFormat() && Loaded.Level && CountRows(Loaded.Level, Table_Chunks) < 10000)
            TryPuzzle(Loaded.Level, Bytes, Puzzle);
        FreeLevel(Loaded.Level);
        FreeDiagnostics(&Diagnostics);
    }
}

static void SaveFolderAndReopen(const level *Level, const char *Path) {
    diagnostics Diagnostics = {0};
    buffer Before = {0}, After = {0};
    EncodeLevel(Level, TextFormat(), Enums_AsNames, &Before, &Diagnostics);
    level *Reopened = SaveFolderLevel(Level, Enums_AsNames, Path, &Diagnostics)
                          ? LoadLevel(Level->Schema, Path, &Diagnostics).Level
                          : NULL;
    Demand(Reopened != NULL, Reopened ? "" : FirstError(&Diagnostics)->Message, BufferText(&Before));
    EncodeLevel(Reopened, TextFormat(), Enums_AsNames, &After, &Diagnostics);
    b32 IsSame = CountVisibleBytes(BufferText(&After)) == CountVisibleBytes(BufferText(&Before));
    AppendFormat(&Before, "--- became ---\n%s", BufferString(&After));
    Demand(IsSame, "the folder changed the level", BufferText(&Before));
    FreeLevel(Reopened);
    FreeBuffer(&Before);
    FreeBuffer(&After);
    FreeDiagnostics(&Diagnostics);
}

void TryAsFolder(const schema *Schema, text Bytes, const char *Path) {
    level_folder Folder = OpenLevelFolder(Path, NULL);
    NumberGamesTables(&Folder, Schema);
    const folder_file Files[] = {FileOfRow(ArtTable(Schema, Art_Layers), KeyKind_ID, 3),
                                 FileOfRow(NumberTable(&Folder, Literal("TILES3"), KeyKind_Cell),
                                           KeyKind_Cell, KeyOfCell((cell){0, 0})),
                                 FileOfRow(NumberTable(&Folder, Literal("POOLS7"), KeyKind_Cell),
                                           KeyKind_Cell, KeyOfCell((cell){0, 0})),
                                 LEVEL_SETTINGS_FILE,
                                 NOTES_FILE,
                                 FileOfRow(Table_Entities, KeyKind_ID, 7),
                                 FileOfRow(Table_Chunks, KeyKind_Cell, KeyOfCell((cell){0, 0}))};
    diagnostics Diagnostics = {0};
    level *Level = DecodeLevel(Schema, Bytes, &Diagnostics).Level;
    FreeDiagnostics(&Diagnostics);
    if (Level && CountRows(Level, Table_Entities) + CountRows(Level, Table_Chunks) < 1000 &&
        !CountLeftOutFiles(Level))
        SaveFolderAndReopen(Level, Path);
    FreeLevel(Level);

    Level =
        DecodeLevel(Schema, Literal("//CHUNKS\n5 5 1 1\n//ENTITIES\n0 0 1 1 1 1\n//ART_LAYERS\nTiles 3\n"),
                    &Diagnostics)
            .Level;
    SaveFolderLevel(Level, Enums_AsNames, Path, &Diagnostics);
    FreeLevel(Level);
    for (u32 Index = 0; Index < ArrayCount(Files); Index++)
        Platform()->Files.Write(PathOfFile(&Folder, Files[Index]), Bytes, &(problem){""});
    Level = LoadLevel(Schema, Path, &Diagnostics).Level;
    Demand(Level && FindRow(Level, Table_Entities, 1), "damage spread to a sound file", Bytes);
    TryTextAndBinary(Level, false);
    // It may refuse, where rows from the notes belong in a damaged file.
    SaveFolderLevel(Level, Enums_AsNames, Path, &Diagnostics);
    for (u32 Index = 0; Index < ArrayCount(Files); Index++)
        Platform()->Files.Remove(PathOfFile(&Folder, Files[Index]));
    FreeLevel(Level);
    CloseLevelFolder(&Folder);
    FreeDiagnostics(&Diagnostics);
}

// A patch is a position, a byte that says how much to remove and to insert there, and the bytes to insert.
static void ApplyPatches(buffer *File, byte_reader Patches) {
    buffer Patched = {0};
    while (Patches.Rest.Size && !Patches.Failed) {
        size_t At = TakeLittleEndian(&Patches, 2) % (File->Size + 1);
        u64 Sizes = TakeLittleEndian(&Patches, 1);
        SetBuffer(&Patched, TextBefore(BufferText(File), At));
        AppendText(&Patched, TakeBytes(&Patches, Sizes & 15));
        AppendText(&Patched, TextFrom(BufferText(File), At + (Sizes >> 4 & 7)));
        SetBuffer(File, BufferText(&Patched));
    }
    FreeBuffer(&Patched);
}

static void BuildRandomSchema(schema *Schema, game Game) {
    problem Problem = {""};
    Demand(BuildSchema(Schema, &Game, &Problem), Problem.Text, Literal(""));
}

void TryWithRandomGame(text Bytes) {
    byte_reader Reader = {Bytes, false};
    u64 Seed = TakeLittleEndian(&Reader, 2), ChangeSeed = TakeLittleEndian(&Reader, 1);
    b32 IsBinary = (b32)(TakeLittleEndian(&Reader, 1) & 1);
    arena Arena = {0};
    schema Schema, Changed;
    BuildRandomSchema(&Schema, RandomGame(&Arena, Seed));
    BuildRandomSchema(&Changed, ChangedRandomGame(&Arena, Seed, ChangeSeed));
    level *Level = NewRandomLevel(&Schema, Seed, 40);
    buffer File = {0};
    EncodeLevel(Level, IsBinary ? BinaryFormat() : TextFormat(), Enums_AsNames, &File, &(diagnostics){0});
    ApplyPatches(&File, Reader);
    if (IsBinary && File.Size >= BINARY_HEADER_SIZE + 4) { // The size and the checksum must be right again.
        PatchLittleEndian32(&File, BINARY_HEADER_SIZE - 4, (u32)File.Size);
        PatchLittleEndian32(&File, File.Size - 4, Crc32(TextBefore(BufferText(&File), File.Size - 4)));
    }
    TryAsLevel(ChangeSeed % 2 ? &Changed : &Schema, BufferText(&File));
    FreeBuffer(&File);
    FreeLevel(Level);
    FreeSchema(&Changed);
    FreeSchema(&Schema);
    FreeArena(&Arena);
}

static void PutFuzzedWorld(text Bytes, const char *Path) {
    static const char *const Files[][2] = {{"/cave.omm", "/// Level 7 in world.omw\n\n//ENTITIES\n"},
                                           {"/hall.omm", "/// Level 7 in world.omw\n\n//ENTITIES\n"},
                                           {"/vault.omm", "//ENTITIES\n"},
                                           {"/" WORLD_FILE, NULL}};
    buffer Name = {0};
    problem Problem;
    Platform()->Files.MakeFolders(Path, &Problem);
    for (u32 Index = 0; Index < ArrayCount(Files); Index++) {
        SetBuffer(&Name, TextOf(Path));
        AppendText(&Name, TextOf(Files[Index][0]));
        if (!Files[Index][1] || !IsRegularFile(BufferString(&Name)))
            Platform()->Files.Write(BufferString(&Name), Files[Index][1] ? TextOf(Files[Index][1]) : Bytes,
                                    &Problem);
    }
    FreeBuffer(&Name);
}

// Lists all levels and moves the last to the front, which must leave the others as they were.
static void TryWorldEdits(const world *World, level *Data, text Bytes) {
    level_writer Writer = {.Level = Data};
    u32 IDs[3];
    b32 IsListed = ListAllLevels(&Writer, World);
    LendToWorld(World->Schema, World->Path, Data);
    for (u32 Index = 0; Index < ArrayCount(IDs); Index++)
        IDs[Index] = World->Levels.Items[Index].ID;
    b32 IsMoved = IsListed && MoveWorldLevel(&Writer, IDs[2], IDs[0]);
    World = FindWorld(World->Schema, TextOf(World->Folder));
    for (u32 Index = 0; IsMoved && Index < ArrayCount(IDs); Index++)
        Demand(World->Levels.Items[Index].ID == IDs[(Index + 2) % 3], "a move gave another order", Bytes);
    LendToWorld(World->Schema, World->Path, NULL);
    FreeWriter(&Writer);
}

void TryAsWorld(const schema *Schema, text Bytes, const char *Path) {
    PutFuzzedWorld(Bytes, Path);
    const world *World = FindWorld(Schema, TextOf(Path));
    ReloadWorld(World);
    Demand(World->Levels.Count == 3, "a level was lost or doubled", Bytes);
    ForEach(const world_entry, Entry, &World->Levels)
        Demand(Entry->ID && FindWorldLevel(World, Entry->ID) == Entry, "two levels have one ID", Bytes);
    link_scan Scan = {0};
    world_findings Findings = {0};
    diagnostics Diagnostics = {0};
    ScanWorld(&Scan, World);
    CheckWorld(World, &Scan, &Findings);
    level *Data = DecodeWorld(Schema, Bytes, &Diagnostics);
    Demand(!Data == (World->Problem.Text[0] != 0), "a refusal needs a message", Bytes);
    if (Data) {
        TryTextAndBinary(Data, false);
        TryWorldEdits(World, Data, Bytes);
    }
    FreeLevel(Data);
    FreeDiagnostics(&Diagnostics);
    FreeWorldFindings(&Findings);
    FreeScan(&Scan);
}
