#include "meta/layout.h"

static b32 IsInStruct(const struct_layout *Layout, const mirror *Mirror, const u8 *Row) {
    return !Mirror->IsShared || IsAmongTypes(Layout, Mirror->Member->Definition->AppliesTo, Row);
}

void MirrorToStruct(const struct_layout *Layout, u8 *Row) {
    const mirror *End = Layout->MirrorCount ? Layout->Mirrors + Layout->MirrorCount : Layout->Mirrors;
    for (const mirror *Mirror = Layout->Mirrors; Mirror != End; Mirror++)
        if (Mirror->IsShared)
            memset(Row + Mirror->InStruct, 0, Mirror->Size);
    for (const mirror *Mirror = Layout->Mirrors; Mirror != End; Mirror++) {
        if (!IsInStruct(Layout, Mirror, Row))
            continue;
        if (Mirror->Kind == Mirror_Count)
            StoreBits(Row + Mirror->InStruct, Mirror->Size, LoadBits(Row + Mirror->InSpare, sizeof(u32)));
        else
            CopyValue(Row + Mirror->InStruct, Row + Mirror->InSpare, Mirror->Size);
    }
}

// The items have just been read. Those past the count are cleared, so that equal values have equal bytes.
static void ReadCount(const mirror *Mirror, u8 *Row) {
    const value_type *Type = &Mirror->Member->Type;
    const u8 *Stored = Row + Mirror->InStruct;
    u64 Count = LoadBits(Stored, Mirror->Size);
    if (Count > Type->Length)
        Count = LoadSigned(Stored, Mirror->Size) < 0 ? 0 : Type->Length;
    StoreBits(Row + Mirror->InSpare, sizeof(u32), Count);
    memset(Row + Mirror->Member->Offset + Count * Type->ItemSize, 0, (Type->Length - Count) * Type->ItemSize);
}

void MirrorFromStruct(const struct_layout *Layout, u8 *Row) {
    for (u32 Index = 0; Index < Layout->MirrorCount; Index++) {
        const mirror *Mirror = &Layout->Mirrors[Index];
        if (!IsInStruct(Layout, Mirror, Row))
            continue;
        if (Mirror->Kind == Mirror_Count)
            ReadCount(Mirror, Row);
        else
            CopyValue(Row + Mirror->InSpare, Row + Mirror->InStruct, Mirror->Size);
    }
}
