// How the macros in tables.h work. A game has no need to read this, or to use what is here.
//
// C and C++ want at least one argument for a macro's "...", so callers add an empty one at the end.
#ifndef TABULA_MACROS_H
#define TABULA_MACROS_H

#include "types.h"

// clang-format off
#define TABULA_FIRST(first, ...) first
#define TABULA_SECOND(first, second, ...) second
#define TABULA_REST(first, ...) __VA_ARGS__
// A member's name as text. The caller puts _ before it, so that one named like a macro keeps its name.
#define TABULA_SPELL(marked_name, ...) (&#marked_name[1])

// The types that TABULA_MEMBER_OF knows.
#define TABULA_KNOWN_TYPES(T) \
    T(char, "char") T(signed char, "signed char") T(unsigned char, "unsigned char") T(short, "short") \
    T(unsigned short, "unsigned short") T(int, "int") T(unsigned, "unsigned") T(long, "long") \
    T(unsigned long, "unsigned long") T(long long, "long long") T(unsigned long long, "unsigned long long") \
    T(float, "float") T(double, "double") \
    T(tabula_v2, "v2") T(tabula_color, "color") T(tabula_string, "string") \
    T(tabula_level_link, "tabula_level_link")

// TABULA_DEFINE(struct_type, type_string, name_string, member, options...) is a tabula_member_definition.
// TABULA_DEFINE_CELL(type_string, size) is the one for a chunk that is just its type.
// TABULA_TYPE_OF gives the type string for a pointer to a member, or null.
#ifndef __cplusplus

// The last sizeof only uses up the member's name. The options then follow as written, with or without a final
// comma, and one without a designator is the Default.
#define TABULA_DEFINE(struct_type, type_string, name_string, ...) \
    {.Size = sizeof(((struct_type *)0)->TABULA_FIRST(__VA_ARGS__, )), .Type = type_string, .Name = name_string, \
     .Offset = offsetof(struct_type, TABULA_FIRST(__VA_ARGS__, )) + 0 * sizeof((struct_type *)0)->__VA_ARGS__}
#define TABULA_DEFINE_CELL(type_string, size) {.Type = type_string, .Name = "Type", .Size = size}

#ifdef __GNUC__
#define TABULA_GENERIC __extension__ _Generic // GCC and Clang have it in C99 too.
#else
#define TABULA_GENERIC _Generic
#endif
#define TABULA_TYPE_CASE(type, name) type *: name, type (*)[]: name "[]",
#define TABULA_TYPE_OF(pointer) \
    TABULA_GENERIC(pointer, TABULA_KNOWN_TYPES(TABULA_TYPE_CASE) TABULA_TYPE_CASE(_Bool, "bool") \
                   default: (const char *)0)

#else

// C++17 has no designated initialisers, so each option, such as .Max = 9, becomes an assignment.
#define TABULA_DEFINE(struct_type, type_string, name_string, ...) \
    [] { \
        tabula_member_definition Row = {}; \
        Row.Type = type_string, Row.Name = name_string; \
        Row.Size = sizeof(((struct_type *)0)->TABULA_FIRST(__VA_ARGS__, )); \
        Row.Offset = offsetof(struct_type, TABULA_FIRST(__VA_ARGS__, )); \
        TABULA_ASSIGN(__VA_ARGS__, , , , , , , , , , , , , , , , , ) \
        return Row; \
    }()
#define TABULA_DEFINE_CELL(type_string, size) \
    [] { \
        tabula_member_definition Row = {}; \
        Row.Type = type_string, Row.Name = "Type", Row.Size = size; \
        return Row; \
    }()
#define TABULA_ASSIGN(member, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
    (void)(Row a), (void)(Row b), (void)(Row c), (void)(Row d), (void)(Row e), (void)(Row f), (void)(Row g), \
    (void)(Row h), (void)(Row i), (void)(Row j), (void)(Row k), (void)(Row l), (void)(Row m), (void)(Row n), \
    (void)(Row o), (void)(Row p);

// The third form matches a std::array, without the need to include its header.
#define TABULA_TYPE_CASE(type, name) \
    template <> inline constexpr const char *TabulaTypeString<type *> = name; \
    template <size_t Length> inline constexpr const char *TabulaTypeString<type (*)[Length]> = name "[]"; \
    template <template <typename, size_t> class box, size_t Length> \
    inline constexpr const char *TabulaTypeString<box<type, Length> *> = \
        __is_aggregate(box<type, Length>) && sizeof(box<type, Length>) == Length * sizeof(type) ? name "[]" \
                                                                                                : nullptr;
extern "C++" {
template <typename pointer> inline constexpr const char *TabulaTypeString = nullptr;
TABULA_KNOWN_TYPES(TABULA_TYPE_CASE) TABULA_TYPE_CASE(bool, "bool")
}
#define TABULA_TYPE_OF(pointer) TabulaTypeString<decltype(pointer)>

#endif

// The lines of TABULA_DESCRIBED_STRUCT and TABULA_DESCRIBED_ENUM. With __typeof__, a type may be an array.
#if defined(__GNUC__) || (defined(_MSC_VER) && _MSC_VER >= 1939 && !defined(__cplusplus))
#define TABULA_MEMBER(type, ...) __typeof__(type) TABULA_FIRST(__VA_ARGS__, );
#else
#define TABULA_MEMBER(type, ...) type TABULA_FIRST(__VA_ARGS__, );
#endif
#define TABULA_MEMBER_ROW(type, ...) \
    TABULA_DEFINE(tabula_described, #type, TABULA_SPELL(_##__VA_ARGS__, ), __VA_ARGS__),
#define TABULA_ENTRY(prefix, name, ...) prefix##_##name = (TABULA_FIRST(__VA_ARGS__, )),
#define TABULA_ENTRY_ROW(prefix, name, ...) TABULA_ENUM_ENTRY(#name, __VA_ARGS__),
// clang-format on

#endif
