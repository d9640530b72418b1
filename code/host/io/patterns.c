#include "host/io/io.h"

#ifdef TABULA_HAS_PCRE2_8
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define MOST_MATCH_STEPS 10000 // From one place in one name. Some patterns would take years without a limit.

static b32 FailWithPcre(int Error, problem *Problem) {
    PCRE2_UCHAR Message[sizeof(Problem->Text)];
    pcre2_get_error_message(Error, Message, sizeof(Message));
    return Fail(Problem, "%s", (const char *)Message);
}

static b32 MatchCompiledPattern(const pcre2_code *Code, name_match *Names, u32 Count, problem *Problem) {
    pcre2_match_data *Data = pcre2_match_data_create_from_pattern(Code, NULL);
    pcre2_match_context *Limits = pcre2_match_context_create(NULL);
    int Result = Data && Limits ? pcre2_set_match_limit(Limits, MOST_MATCH_STEPS) : PCRE2_ERROR_NOMEMORY;
    for (u32 Index = 0; Index < Count && Result >= PCRE2_ERROR_NOMATCH; Index++) {
        text Name = Names[Index].Name;
        Result = pcre2_match(Code, (PCRE2_SPTR)Name.Data, Name.Size, 0, 0, Data, Limits);
        Names[Index] = (name_match){Name, .Matches = Result > 0};
        const PCRE2_SIZE *Ends = pcre2_get_ovector_pointer(Data);
        for (size_t Group = 1; (int)Group < Result; Group++) // An unused group lies past the name's end.
            Names[Index].Groups[Group - 1] = TextFrom(TextBefore(Name, Ends[2 * Group + 1]), Ends[2 * Group]);
    }
    pcre2_match_context_free(Limits);
    pcre2_match_data_free(Data);
    return Result >= PCRE2_ERROR_NOMATCH || FailWithPcre(Result, Problem);
}

b32 MatchNamesToPattern(const char *Pattern, name_match *Names, u32 Count, problem *Problem) {
    int Error = 0;
    u32 GroupCount = 0;
    pcre2_code *Code = pcre2_compile((PCRE2_SPTR)Pattern, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &Error, &(PCRE2_SIZE){0}, NULL);
    if (!Code)
        return FailWithPcre(Error, Problem);
    pcre2_pattern_info(Code, PCRE2_INFO_CAPTURECOUNT, &GroupCount);
    b32 Ok = GroupCount == ArrayCount(Names->Groups)
                 ? MatchCompiledPattern(Code, Names, Count, Problem)
                 : Fail(Problem, "it needs two groups in parentheses, and has %u", GroupCount);
    pcre2_code_free(Code);
    return Ok;
}

#else

b32 MatchNamesToPattern(const char *Pattern, name_match *Names, u32 Count, problem *Problem) {
    (void)Pattern, (void)Names, (void)Count;
    return Fail(Problem,
                "this build of Tabula has no regular expressions, because it was made without PCRE2");
}

#endif
