#include "support/damage.h"

#include "base/hash.h"

text Patched(text Bytes, size_t At, text New) {
    text Copy = PushText(TestArena(), Bytes);
    memcpy((char *)Copy.Data + At, New.Data, New.Size);
    return Copy;
}

text Resealed(text Bytes) {
    u32 Checksum = Crc32(TextBefore(Bytes, Bytes.Size - 4));
    return Patched(Bytes, Bytes.Size - 4, (text){(const char *)&Checksum, 4});
}

size_t FindPart(text Bytes, text Part) {
    const char *At = memmem(Bytes.Data, Bytes.Size, Part.Data, Part.Size);
    assert_non_null(At);
    return (size_t)(At - Bytes.Data);
}

text Mutate(text Bytes, u64 *Random) {
    for (u64 Left = 1 + NextRandom(Random) % 3; Left; Left--) {
        u64 Bits = NextRandom(Random);
        size_t To = (Bits >> 8) % Bytes.Size, From = (Bits >> 32) % Bytes.Size;
        text New =
            Bits & 128 ? (text){(const char *)&Bits + 1, 1} : TextBefore(TextFrom(Bytes, From), Bits % 16);
        Bytes = Patched(Bytes, To, TextBefore(New, Bytes.Size - To));
    }
    return Bytes;
}
