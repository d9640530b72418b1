// Text in other encodings, through the host's converter.
#include "format/encoding.h"
#include "support/testing.h"

// Returns the messages, and then the text if it could be read.
static const char *Decode(text Bytes) {
    buffer Storage = {0}, Out = {0};
    diagnostics Diagnostics = {0};
    text Text;
    b32 Ok = DecodeText(Bytes, &Storage, &Text, &Diagnostics);
    AppendDiagnostics(&Out, &Diagnostics, Literal("f"));
    const char *Result = Format("%s%.*s", BufferString(&Out), Spread(Ok ? Text : Literal("")));
    FreeBuffer(&Storage);
    FreeBuffer(&Out);
    FreeDiagnostics(&Diagnostics);
    return Result;
}

TEST(SurrogatePairsAndLineEndsAreConverted) {
    assert_string_equal(Decode(Literal("\xFF\xFEx\0\r\0\n\0\x3D\xD8\x42\xDE")), "x\n🙂");
    assert_string_equal(Decode(Literal("\0\0\xFE\xFF\0\x01\xF6\x42")), "🙂");
    assert_string_equal(Decode(Literal("\xFE\xFF")), "");
}

TEST(AnErrorInWideTextNamesItsByte) {
    assert_string_equal(Decode(Literal("\xFF\xFEx\0\x3D\xD8y\0")), "f: byte 4: not valid UTF-16\n");
    assert_string_equal(Decode(Literal("\xFF\xFEx\0\x3D\xD8")), "f: byte 4: not valid UTF-16\n");
    assert_string_equal(Decode(Literal("\xFF\xFEx\0y")),
                        "f: byte 4: cut short in the middle of a UTF-16 character\n");
    assert_string_equal(Decode(Literal("\xFF\xFE\0\0x\0\0\0\0\0\x11\0")), "f: byte 8: not valid UTF-32\n");
    assert_string_equal(Decode(Literal("\xFF\xFE\0\0x\0\0\0\0\xD8\0\0")), "f: byte 8: not valid UTF-32\n");
}

TEST(AZeroByteIsRefusedAtItsPlace) {
    assert_contains(Decode(Literal("\xEF\xBB\xBFxyz\0")), "f: byte 6: a zero byte");
    assert_contains(Decode(Literal("\xFF\xFEx\0y\0\0\0")), "f: byte 6: a zero byte");
}

TEST(EveryByteOfWindows1252IsRead) {
    assert_string_equal(Decode(Literal("a\r\n\x80 \x81 \x8D \x8F \x90 \x9D \x9F \xFF")),
                        "f:2: warning: not UTF-8, so read as Windows-1252; check accented letters\n"
                        "a\n€ \xC2\x81 \xC2\x8D \xC2\x8F \xC2\x90 \xC2\x9D Ÿ ÿ");
}
