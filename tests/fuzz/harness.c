#include "fuzz/harness.h"

#include "base/hash.h"
#include "format/binary_format.h"
#include "format/level_file.h"
#include "level/history.h"
#include "level/spatial.h"

#include <stdio.h>
#include <stdlib.h>

static void Demand(b32 Holds, const char *What, text Evidence) {
    if (Holds)
        return;
    fprintf(stderr, "%s:\n%.*s\n", What, Spread(Evidence));
    abort();
}

// Saves the level in a format, opens that, and gives the result as text.
static buffer SaveAndReopen(const level *Level, level_format Format, text Original) {
    buffer Saved = {0}, Text = {0};
    diagnostics Diagnostics = {0};
    EncodeLevel(Level, Format, Enums_AsNames, &Saved, &Diagnostics);
    level *Reopened = DecodeLevel(Level->Schema, BufferText(&Saved), &Diagnostics).Level;
    Demand(Reopened != NULL, Reopened ? "" : FirstError(&Diagnostics)->Message, Original);
    for (table_id Table = 0; Table < Table_Count; Table++)
        Demand(CountRows(Reopened, Table) == CountRows(Level, Table), "rows were lost", Original);
    EncodeLevel(Reopened, Format_Text, Enums_AsNames, &Text, &Diagnostics);
    FreeLevel(Reopened);
    FreeDiagnostics(&Diagnostics);
    FreeBuffer(&Saved);
    return Text;
}

// A comment may move across a blank line when its row is gone, so only the other bytes are counted.
static size_t CountInk(text Text) {
    size_t Count = 0;
    for (size_t Index = 0; Index < Text.Size; Index++)
        Count += Text.Data[Index] != '\n' && Text.Data[Index] != ' ';
    return Count;
}

static void TryBothFormats(const level *Level, b32 IsFromText) {
    buffer Text = {0};
    EncodeLevel(Level, Format_Text, Enums_AsNames, &Text, &(diagnostics){0});
    buffer ByBinary = SaveAndReopen(Level, Format_Binary, BufferText(&Text));
    buffer ByText = SaveAndReopen(Level, Format_Text, BufferText(&Text));
    if (IsFromText) {
        Demand(TextsMatch(BufferText(&ByBinary), BufferText(&Text)), "binary changed the level",
               BufferText(&Text));
        Demand(CountInk(BufferText(&ByText)) == CountInk(BufferText(&Text)), "text changed the level",
               BufferText(&Text));
    }
    FreeBuffer(&Text);
    FreeBuffer(&ByBinary);
    FreeBuffer(&ByText);
}

void TryAsLevel(const schema *Schema, text Bytes) {
    diagnostics Diagnostics = {0};
    loaded_level Loaded = DecodeLevel(Schema, Bytes, &Diagnostics);
    Demand((Loaded.Level == NULL) == HasErrors(&Diagnostics), "a refusal needs an error", Bytes);
    if (Loaded.Level && Loaded.Format == Format_Classic) {
        buffer Again = {0};
        EncodeLevel(Loaded.Level, Format_Classic, Enums_AsNames, &Again, &Diagnostics);
        Demand(TextsMatch(BufferText(&Again), Bytes), "a classic level changed", Bytes);
        FreeBuffer(&Again);
    } else if (Loaded.Level) {
        BuildEntityIndex(Loaded.Level);
        TryBothFormats(Loaded.Level, Loaded.Format == Format_Text);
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
        TryBothFormats(Level, false);
        SeekHistory(&History, Level, 0);
    }
    FreeHistory(&History);
    FreeLevel(Level);
}
