#include "meta/named_types.h"

static b32 FitsTypePattern(text Name, text Pattern) {
    size_t Star = FindByte(Pattern, '*');
    if (Star == Pattern.Size)
        return NamesMatch(Name, Pattern);
    return TextsMatchAnyCase(TextBefore(Name, Star), TextBefore(Pattern, Star)) &&
           EndsWithAnyCase(TextFrom(Name, Star), TextFrom(Pattern, Star + 1));
}

b32 NextNamedType(type_walk *Walk) {
    size_t Colon = FindByte(Walk->Word, ':');
    b32 HasNoun = Colon < Walk->Word.Size;
    text Pattern = HasNoun ? TextFrom(Walk->Word, Colon + 1) : Walk->Word;
    for (; Walk->Table <= Table_Entities; Walk->Table++, Walk->Next = 0) {
        const struct_layout *Layout = &Walk->Schema->Tables[Walk->Table];
        if (HasNoun && !TextsMatchAnyCase(TextBefore(Walk->Word, Colon), TextOf(Layout->Noun)))
            continue;
        const enum_definition *Types = Layout->Type->Type.Enum;
        while (Walk->Next < Types->EntryCount) {
            Walk->Type = &Types->Entries[Walk->Next++];
            if (FitsTypePattern(TextOf(Walk->Type->Name), Pattern))
                return true;
        }
    }
    return false;
}
