#include "host/io/io.h"

#ifdef TABULA_HAS_CJSON
#include <cJSON.h>

static b32 HoldsOnlyNumbers(const cJSON *Array) {
    const cJSON *Item = Array->child;
    while (cJSON_IsNumber(Item))
        Item = Item->next;
    return Array->child && !Item;
}

static b32 VisitJsonNumbers(const cJSON *Array, json_visitor *Visitor) {
    array_of(r64) Numbers = {0};
    for (const cJSON *Item = Array->child; Item; Item = Item->next)
        PushItem(&Numbers, Item->valuedouble);
    b32 Ok = Visitor->Value(Visitor, &(json_value){Json_Numbers, Array->string, .Numbers = Numbers.Items,
                                                   .Count = Numbers.Count});
    FreeItems(&Numbers);
    return Ok;
}

static json_kind KindOfJson(const cJSON *Item) {
    return cJSON_IsObject(Item)   ? Json_Object
           : cJSON_IsArray(Item)  ? Json_Array
           : cJSON_IsString(Item) ? Json_Text
           : cJSON_IsNumber(Item) ? Json_Number
           : cJSON_IsBool(Item)   ? Json_Bool
                                  : Json_Null;
}

// cJSON limits the depth of this recursion.
static b32 VisitJson(const cJSON *Item, json_visitor *Visitor) {
    json_value Value = {KindOfJson(Item), Item->string, Item->valuestring,
                        .Number = cJSON_IsTrue(Item) ? 1 : Item->valuedouble};
    if (Value.Kind == Json_Array && HoldsOnlyNumbers(Item))
        return VisitJsonNumbers(Item, Visitor);
    b32 Ok = Visitor->Value(Visitor, &Value);
    for (const cJSON *Child = Item->child; Ok && Child; Child = Child->next)
        Ok = VisitJson(Child, Visitor);
    if (Ok && (Value.Kind == Json_Object || Value.Kind == Json_Array))
        Visitor->Close(Visitor);
    return Ok;
}

// cJSON gives only the place of an error, so the cause is told from the brackets that are open.
static b32 ExplainBrokenJson(text Utf8, size_t At, json_visitor *Visitor, problem *Problem) {
    s64 Depth = 0, Deepest = 0;
    b32 IsInString = false;
    Visitor->Line = 1;
    for (size_t Index = 0; Index < Utf8.Size; Index++) {
        char Byte = Utf8.Data[Index];
        Visitor->Line += Index < At && Byte == '\n';
        IsInString ^= Byte == '"';
        Index += IsInString && Byte == '\\';
        Depth += IsInString ? 0 : (Byte == '{' || Byte == '[') - (Byte == '}' || Byte == ']');
        Deepest = Maximum(Deepest, Depth);
    }
    text Rest = TextFrom(Utf8, At), Line = TakeUntil(&Rest, '\n');
    if (Deepest > CJSON_NESTING_LIMIT)
        return Fail(Problem, "the JSON is nested more than %d deep", CJSON_NESTING_LIMIT);
    if (Depth > 0 && !SkipSpace(Rest).Size)
        return Fail(Problem, "the JSON is broken: the file is cut short");
    return Fail(Problem, "the JSON is broken at or just before '%.*s'", Quoted(Line));
}

b32 ParseJsonText(text Utf8, json_visitor *Visitor, problem *Problem) {
    const char *End = Utf8.Data;
    cJSON *Document = cJSON_ParseWithLengthOpts(Utf8.Data, Utf8.Size, &End, false);
    size_t At = (size_t)(End - Utf8.Data);
    text After = SkipSpace(TextFrom(Utf8, At));
    Visitor->Line = 0;
    b32 Ok = Document && !After.Size ? VisitJson(Document, Visitor)
                                     : ExplainBrokenJson(Utf8, Utf8.Size - After.Size, Visitor, Problem);
    cJSON_Delete(Document);
    return Ok;
}

#else

b32 ParseJsonText(text Utf8, json_visitor *Visitor, problem *Problem) {
    (void)Utf8;
    Visitor->Line = 0;
    return Fail(Problem, "this build of Tabula cannot read JSON, because it was made without cJSON");
}

#endif
