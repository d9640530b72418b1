// The JSON that convert writes, checked by reading it with Perl's JSON::PP. Perl comes with git.
#include "support/levels.h"
#include "support/programs.h"

// Runs Perl code with the parsed file in $J.
static const char *AskJson(const char *Code) {
    PutFile("ask.pl", TextOf(Format("use JSON::PP; local $/; open my $F, '<:raw', 'a.json' or die;\n"
                                    "my $J = JSON::PP->new->utf8->allow_bignum->decode(<$F>);\n"
                                    "binmode STDOUT, ':utf8'; $, = '|'; %s",
                                    Code)));
    return ShellOk("perl ask.pl");
}

TEST(ConvertWritesEveryMemberByName) {
    ShellOk(Format("$T convert '%s' a.json", InProject("tests/fixtures/text-1.omm")));
    assert_string_equal(
        AskJson(
            "my $E = $J->{entities}; print $J->{version}, $J->{settings}{Title}, $J->{settings}{WallColor}{A},"
            "@{$J->{chunks}[1]}{qw(X Y Type MainType)}, $E->[1]{Name}, $E->[1]{Pos}{Y}, @{$E->[1]{CheckpointIds}},"
            "$E->[0]{SomeNumber}, $E->[4]{ID}, $E->[4]{Type}, $E->[4]{'unknown-members'}{HitPoints}, @{$J->{'unknown-tables'}}"),
        "1|Frozen|128|0|-1|Dark|Light|C:\\maps // \"Zoë\"\n第二|0.17286156|1|7|12|32|4000000000|Dragon|90 100|"
        "//WEATHER Day Kind\n1 rain\n2 \"light snow\"");
    assert_contains(Shell("$T convert a.json -").Err, "JSON, which Tabula writes but does not read");
    ShellOk(Format("$T convert '%s' a.json --numbers", InProject("tests/fixtures/text-1.omm")));
    assert_string_equal(AskJson("print map { $_->{Type} } @{$J->{entities}}"), "4|3|6|16|Dragon");
}

TEST(EveryTypeIsExact) {
    const char *Controls = "", *Expected = "";
    for (u32 Character = 1; Character < 0xA1; Character++) {
        Controls = Format("%s\\u%04x", Controls, Character);
        Expected = Format("%s%u|", Expected, Character);
    }
    const char *Text = Format(
        ENTITIES
        "1e-45 -0.0 1 1 Tug 4294967295\n//SERIAL ID Serial\n4294967295 18446744073709551615\n"
        "//DEBT ID Debt\n4294967295 -9223372036854775808\n//IS_CLOAKED ID IsCloaked\n4294967295 1\n"
        "//WAYPOINTS ID Waypoints\n4294967295 3.4028235e38 0.1\n//MOTTO ID Motto\n4294967295 \"%s\\u2028😀\"\n",
        Controls);
    PutFile("a.json", Encode(Open(SchemaOf(DescribeStarships()), TextOf(Text)).Level, JsonFormat()));
    assert_string_equal(
        AskJson(
            "my $E = $J->{entities}[0]; print @$E{qw(ID Serial Debt)}, JSON::PP::is_bool($E->{IsCloaked}) && $E->{IsCloaked},"
            "map({ unpack 'H8', pack 'f>', \"$_\" } $E->{Pos}{X}, $E->{Waypoints}[0]{Y}), $E->{Waypoints}[0]{X}->bsstr,"
            "scalar @{$J->{chunks}}, exists $E->{Cache} ? 'cache' : '-', map { ord } split //, $E->{Motto}"),
        Format(
            "4294967295|18446744073709551615|-9223372036854775808|1|00000001|3dcccccd|34028235e+31|0|-|%s8232|128512",
            Expected));
}

TEST(TheFrozenJsonIsStillWhatIsWritten) {
    const char *Text = CHUNKS "0 0 Nebula Void\n" ENTITIES "0.5 1 1 1 Tug 7\n//CREW ID Crew\n7 \"a\" \"b\"\n";
    text Json = Encode(Open(SchemaOf(DescribeStarships()), TextOf(Text)).Level, JsonFormat());
    assert_string_equal(Json.Data, GetFile(InProject("tests/fixtures/json-1.json")).Data);
}
