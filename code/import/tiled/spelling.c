// How Tiled spells colours, bytes and weights.
#include "import/tiled/reader.h"

color TiledColorOfNode(node *Node, color Default) {
    text Text = TextOf(TextOfNode(Node, "")), Digits = TextFrom(Text, StartsWith(Text, Literal("#")) ? 1 : 0);
    u64 Bits = 0;
    if (!Text.Size)
        return Default;
    if ((Digits.Size != 6 && Digits.Size != 8) || !ParseHex(Digits, &Bits)) {
        FailAt(Node, "'%.*s' must be a colour such as #rrggbb or #aarrggbb, not '%.*s'",
               Quoted(TextOf(Node->Name)), Quoted(Text));
        return Default;
    }
    return (color){(u8)(Bits >> 16), (u8)(Bits >> 8), (u8)Bits, (u8)(Digits.Size == 8 ? Bits >> 24 : 0xFF)};
}

b32 DecodeBase64(text Text, buffer *Out, const node *From) {
    static const char Alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    u8 Values[256] = {0}; // Plus one.
    for (u32 Index = 0; Alphabet[Index]; Index++)
        Values[(u8)Alphabet[Index]] = (u8)(Index + 1);
    Out->Size = 0;
    char *To = ReserveBytes(Out, Text.Size);
    u32 Bits = 0, BitCount = 0;
    for (size_t At = 0; At < Text.Size; At++) {
        u8 Character = (u8)Text.Data[At];
        if (Values[Character]) {
            Bits = (Bits & 0xFF) << 6 | (Values[Character] - 1U);
            BitCount += 6;
        } else if (Character > ' ' && Character != '=') {
            return FailAt(From, "the data is not base64 at '%.*s'",
                          Spread(CutAtCharacter(TextFrom(Text, At), 8)));
        }
        if (BitCount >= 8) {
            BitCount -= 8;
            *To++ = (char)(u8)(Bits >> BitCount);
        }
    }
    Out->Size = (size_t)(To - Out->Data);
    return true;
}

r32 GetTiledWeight(const node *TileOrTerrain) {
    static const int Most = 1000;
    r64 Weight = GetReal(TileOrTerrain, "probability", 0, DBL_MAX, 1);
    if (Weight > Most)
        WarnAt(TileOrTerrain, "a probability above %d becomes %d", Most, Most);
    return (r32)Minimum(Weight, Most);
}
