#include "level/access/validation.h"

#include "level/spatial.h"

#define MAX_KEPT_TEXT_SIZE ((size_t)1 << 20)

// Gives the row that a place names. If the game lacks its table, the message says so and the row stays.
static void FindRowOfPlace(const tabula_check *Check, tabula_place Place, table_id *Table, u64 *Key) {
    table_id Named = Table_Settings;
    if (Place.Table && !FindTableByName(Check->Level->Schema, Place.Table, &Named)) {
        AppendFormat(&Check->Validator->Message, " (reported for a table \"%s\", which the game lacks)",
                     Place.Table);
        return;
    }
    key_kind Kind = LayoutOf(Check->Level, Named)->KeyKind;
    *Table = Named;
    *Key = Kind == KeyKind_Cell ? KeyOfCell((cell){Place.X, Place.Y}) : Place.ID;
    *Key = Kind == KeyKind_Single ? SINGLE_KEY : *Key;
}

// Counts a finding, and keeps its text if that is wanted. A null Place stands for the row being checked.
PRINTF_LIKE(5, 0)
static void AddGameFinding(const tabula_check *Check, b32 IsWarning, const tabula_place *Place,
                           const char *Member, const char *Format, va_list Arguments) {
    validator *Validator = Check->Validator;
    Validator->Pending.WarningCount += IsWarning != 0;
    if (Validator->Pending.Count++ >= MAX_FINDINGS || !Validator->KeepsTexts)
        return;
    Validator->Message.Size = 0;
    if (Format)
        AppendFormatList(&Validator->Message, Format, Arguments);
    table_id Table = Validator->Table;
    u64 Key = Validator->Key;
    if (Place)
        FindRowOfPlace(Check, *Place, &Table, &Key);
    buffer *Texts = &Validator->Pending.Texts;
    AppendVarint(Texts, Table);
    AppendVarint(Texts, Key);
    AppendVarint(Texts, IsWarning != 0);
    AppendBlob(Texts, TextOf(Member ? Member : ""));
    AppendBlob(Texts, BufferText(&Validator->Message));
}

void TabulaReport(const tabula_check *Check, const char *Member, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    AddGameFinding(Check, false, NULL, Member, Format, Arguments);
    va_end(Arguments);
}

void TabulaReportAt(const tabula_check *Check, tabula_place Place, const char *Member, const char *Format,
                    ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    AddGameFinding(Check, false, &Place, Member, Format, Arguments);
    va_end(Arguments);
}

void TabulaWarn(const tabula_check *Check, const char *Member, const char *Format, ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    AddGameFinding(Check, true, NULL, Member, Format, Arguments);
    va_end(Arguments);
}

void TabulaWarnAt(const tabula_check *Check, tabula_place Place, const char *Member, const char *Format,
                  ...) {
    va_list Arguments;
    va_start(Arguments, Format);
    AddGameFinding(Check, true, &Place, Member, Format, Arguments);
    va_end(Arguments);
}

static void CallValidate(validator *Validator, const level *Level, table_id Table, u64 Key, const u8 *Row) {
    const struct_layout *Layout = LayoutOf(Level, Table);
    tabula_check Check = {.Level = Level, .IsLevel = Table == Table_Settings, .Validator = Validator};
    if (Layout->Type && !IsKnownType(Layout, Row))
        return;
    if (Table == Table_Chunks) {
        Check.Chunk = (const tabula_chunk *)Row;
        Check.X = CellOfKey(Key).X;
        Check.Y = CellOfKey(Key).Y;
    } else if (Table == Table_Entities) {
        cell Cell = CellOfEntity(Level, Row);
        Check.Entity = (const tabula_entity *)Row;
        Check.X = Cell.X;
        Check.Y = Cell.Y;
        if (Level->Reads && Layout->Type)
            NoteReadingEntity(Level->Reads, (u32)Key, TypeOfRow(Layout, Row), Cell);
    } else if (!Check.IsLevel) {
        Check.Row = Row;
    }
    Check.Table = Check.IsLevel ? NULL : Layout->Name;
    Check.ID = Layout->KeyKind == KeyKind_ID ? (u32)Key : 0;
    Validator->Table = Table;
    Validator->Key = Key;
    Level->Schema->Game.Validate(&Check);
}

// Replaces a reader's verdict with the pending one.
static void StoreVerdict(validator *Validator, table_id Table, u64 Reader) {
    key_map *Faulty = &Validator->Faulty.Items[Table];
    u32 Number = GetMapped(Faulty, Reader);
    if (Number) {
        verdict *Old = &Validator->Verdicts.Items[Number - 1];
        Validator->Count -= Old->Count;
        Validator->WarningCount -= Old->WarningCount;
        Validator->TextSize -= Old->Texts.Size;
        FreeBuffer(&Old->Texts);
        Old->Count = Validator->FirstFree;
        Validator->FirstFree = Number;
        SetMapped(Faulty, Reader, 0);
    }
    if (!Validator->Pending.Count)
        return;
    if (!Validator->FirstFree) {
        PushItem(&Validator->Verdicts, (verdict){0});
        Validator->FirstFree = Validator->Verdicts.Count;
    }
    verdict *New = &Validator->Verdicts.Items[Validator->FirstFree - 1];
    SetMapped(Faulty, Reader, Validator->FirstFree);
    Validator->FirstFree = New->Count;
    *New = Validator->Pending;
    Validator->Count += New->Count;
    Validator->WarningCount += New->WarningCount;
    Validator->TextSize += New->Texts.Size;
    Validator->Pending = (verdict){0};
}

static void ValidateReader(validator *Validator, level *Level, table_id Table, u64 Reader, b32 NeedsTexts) {
    key_batch Keys = Table == Table_Chunks ? FullBatchAround(Reader) : BatchOfKey(Reader);
    Validator->KeepsTexts = NeedsTexts || Validator->TextSize < MAX_KEPT_TEXT_SIZE;
    if (!Validator->IsOneOff)
        BeginReads(&Validator->Reads, Level);
    for (batch_walk Rows = BeginBatchWalk(&Level->Tables[Table].Rows, Keys); NextInBatch(&Rows);)
        CallValidate(Validator, Level, Table, Rows.Key, Rows.Row);
    if (!Validator->IsOneOff)
        StoreReads(&Validator->Reads, Level, Table, Reader);
    StoreVerdict(Validator, Table, Reader);
}

static void ValidateKeys(validator *Validator, level *Level, table_id Table, const key_set *Keys) {
    // Validate is called only for the rows that tabula_check can describe.
    if (Table >= Level->Schema->FirstArtTable ||
        (Table >= BUILT_IN_TABLE_COUNT && LayoutOf(Level, Table)->KeyKind != KeyKind_ID))
        return;
    for (group_walk Walk = {.Set = Keys, .AreCells = Table == Table_Chunks}; NextKeyGroup(&Walk);) {
        ReportProgress("Validating", Walk.BatchesTaken, CountBatches(Keys));
        ValidateReader(Validator, Level, Table, Walk.Name, false);
    }
}

void ValidateAllRows(validator *Validator, level *Level) {
    b32 IsOneOff = Validator->IsOneOff;
    FreeValidator(Validator);
    Validator->IsOneOff = IsOneOff;
    for (table_id Table = 0; Level->Schema->Game.Validate && Table < Level->TableCount; Table++) {
        PushItem(&Validator->Faulty, (key_map){0});
        ValidateKeys(Validator, Level, Table, &Level->Tables[Table].Rows.Keys);
    }
}

void ValidateChangedRows(validator *Validator, level *Level, change_walk Changes) {
    if (!Level->Schema->Game.Validate || !Validator->Faulty.Count) {
        ValidateAllRows(Validator, Level);
        return;
    }
    FindStaleReaders(&Validator->Reads, Level, &Changes, &Validator->Stale);
    for (table_id Table = 0; Table < Level->TableCount; Table++) {
        ValidateKeys(Validator, Level, Table, KeysIn(&Validator->Stale, Table));
        ClearKeys(WritableKeysIn(&Validator->Stale, Table));
    }
}

// A row is named only now, as its type may have changed without Validate being called again.
static void ListVerdict(validator *Validator, const level *Level, text Texts, u32 Most, findings *Findings) {
    buffer *Message = &Validator->Message;
    for (byte_reader Reader = {Texts, false}; Reader.Rest.Size && Findings->List.Count < Most;) {
        finding Finding = {.Table = (table_id)TakeVarint(&Reader)};
        Finding.Key = TakeVarint(&Reader);
        Finding.IsWarning = TakeVarint(&Reader) != 0;
        Finding.Member = PushText(&Findings->Arena, TakeBlob(&Reader));
        Message->Size = 0;
        AppendFormat(Message, "%s: ", NameRow(Level, Finding.Table, Finding.Key).Text);
        AppendPrintable(Message, Finding.Member);
        AppendText(Message, TextOf(Finding.Member.Size ? ": " : ""));
        AppendPrintable(Message, TrimSpace(TakeBlob(&Reader)));
        Finding.Message = PushText(&Findings->Arena, BufferText(Message)).Data;
        PushItem(&Findings->List, Finding);
    }
}

static void ListValidatedTable(validator *Validator, level *Level, table_id Table, u32 Most,
                               findings *Findings) {
    const key_map *Faulty = &Validator->Faulty.Items[Table];
    keyed_array Readers = Findings->List.Count < Most ? ListMapInOrder(Faulty) : (keyed_array){0};
    for (u32 Index = 0; Index < Readers.Count && Findings->List.Count < Most; Index++) {
        keyed_value Reader = Readers.Items[Index];
        if (!Validator->Verdicts.Items[Reader.Value - 1].Texts.Size)
            ValidateReader(Validator, Level, Table, Reader.Key, true);
        u32 Number = GetMapped(Faulty, Reader.Key);
        if (Number)
            ListVerdict(Validator, Level, BufferText(&Validator->Verdicts.Items[Number - 1].Texts), Most,
                        Findings);
    }
    FreeItems(&Readers);
}

void ListValidated(validator *Validator, level *Level, u32 Most, findings *Findings) {
    if (!Validator->Count || !Level->Schema->Game.Validate)
        return;
    ListValidatedTable(Validator, Level, Table_Settings, Most, Findings);
    ListValidatedTable(Validator, Level, Table_Entities, Most, Findings);
    for (table_id Table = BUILT_IN_TABLE_COUNT; Table < Level->TableCount; Table++)
        ListValidatedTable(Validator, Level, Table, Most, Findings);
    ListValidatedTable(Validator, Level, Table_Chunks, Most, Findings);
    Findings->Count += Validator->Count;
    Findings->WarningCount += Validator->WarningCount;
}

b32 DoesAnyFindingSay(const validator *Validator, text Words) {
    ForEach(const verdict, Verdict, &Validator->Verdicts)
        for (size_t At = 0; At < Verdict->Texts.Size; At++)
            if (StartsWith(TextFrom(BufferText(&Verdict->Texts), At), Words))
                return true;
    return false;
}

void FreeValidator(validator *Validator) {
    FreeReadTracker(&Validator->Reads);
    ForEach(key_map, Faulty, &Validator->Faulty)
        FreeMap(Faulty);
    FreeItems(&Validator->Faulty);
    ForEach(verdict, Verdict, &Validator->Verdicts)
        FreeBuffer(&Verdict->Texts);
    FreeItems(&Validator->Verdicts);
    FreeBuffer(&Validator->Message);
    FreeRowSet(&Validator->Stale);
    *Validator = (validator){0};
}

findings ValidateLevel(level *Level) {
    findings Findings = {0};
    if (!Level->Schema->Game.Validate)
        return Findings;
    validator Validator = {.IsOneOff = true};
    BuildEntityIndex(Level);
    ValidateAllRows(&Validator, Level);
    ListValidated(&Validator, Level, MAX_FINDINGS, &Findings);
    FreeValidator(&Validator);
    return Findings;
}
