// Reads values from the nodes of a tree.
#include "import/source/parsing.h"

#include <math.h>

static node *FindNamedNode(node *From, const char *Name) {
    while (From && (From->Name[0] != Name[0] || strcmp(From->Name, Name) != 0))
        From = From->Next;
    if (From)
        From->IsRead = true;
    return From;
}

node *GetChild(const node *Node, const char *Name) {
    if (!FirstChild(Node) || !(((const parent_node *)Node)->NameBits >> HashNodeName(Name) & 1))
        return NULL;
    node *Child = FindNamedNode(Node->First, Name);
    return Child && Child->Kind != Node_Null ? Child : NULL;
}

node *RequireChild(const node *Node, const char *Name) {
    node *Child = GetChild(Node, Name);
    if (Node && !Child)
        FailAt(Node, "'%s' is missing", Name);
    return Child;
}

static void RefuseNodeValue(const node *Node, const char *Wanted) {
    text Name = TextOf(Node->Name[0] ? Node->Name : Node->Parent->Name);
    if (Node->Kind == Node_Text)
        FailAt(Node, "'%.*s' must be %s, not '%.*s'", Quoted(Name), Wanted, Quoted(TextOf(Node->Text)));
    else if (Node->Kind == Node_Number)
        FailAt(Node, "'%.*s' must be %s, not %.15g", Quoted(Name), Wanted, Node->Number);
    else
        FailAt(Node, "'%.*s' must be %s", Quoted(Name), Wanted);
}

static node *CheckIsItem(node *Item) {
    if (!Item || Item->Kind == Node_Object || Item->Kind == Node_Element)
        return Item;
    RefuseNodeValue(Item, Item->Line ? "an element" : "a list of objects");
    return NULL;
}

node *FirstItem(const node *Node, const char *ArrayName, const char *ElementName) {
    if (Node && Node->Kind == Node_Element)
        return ElementName ? CheckIsItem(FindNamedNode(Node->First, ElementName)) : NULL;
    const node *Array = ArrayName ? GetChild(Node, ArrayName) : NULL;
    if (Array && Array->Kind != Node_Array)
        RefuseNodeValue(Array, "a list of objects");
    return Array && Array->Kind == Node_Array ? CheckIsItem(Array->First) : NULL;
}

node *NextItem(const node *Item) {
    return CheckIsItem(Item->Kind == Node_Element ? FindNamedNode(Item->Next, Item->Name) : Item->Next);
}

void SkipNode(node *Node) {
    if (Node)
        Node->IsSkipped = true;
}

void SkipChildren(const node *Node, const char *Names) {
    for (node *Child = FirstChild(Node); Child; Child = Child->Next) {
        size_t Size = strlen(Child->Name);
        for (const char *At = Names; Size && !Child->IsSkipped && (At = strstr(At, Child->Name)); At++)
            Child->IsSkipped = (At == Names || At[-1] == ' ') && (!At[Size] || At[Size] == ' ');
    }
}

static b32 HasNodeValue(node *Node) {
    if (Node)
        Node->IsRead = true;
    return Node && Node->Kind != Node_Null;
}

const char *TextOfNode(node *Node, const char *Default) {
    if (HasNodeValue(Node) && Node->Kind != Node_Text)
        RefuseNodeValue(Node, "text");
    return Node && Node->Kind == Node_Text ? Node->Text : Default;
}

const char *NameOfNode(node *Node, const char *Default) {
    if (!Node || Node->Kind != Node_Text || Node->Count <= MAX_SOURCE_NAME)
        return TextOfNode(Node, Default);
    FailAt(Node, "'%s' is longer than the limit of %d bytes for a name", Node->Name, MAX_SOURCE_NAME);
    return Default;
}

u32 ChoiceOfNode(node *Node, const char *const *Words) {
    const char *Text = TextOfNode(Node, "");
    for (u32 Index = 0; Words[Index]; Index++)
        if (!Text[0] || DoStringsMatch(Text, Words[Index]))
            return Index;
    buffer List = {0};
    for (const char *const *Word = Words; *Word; Word++)
        if (**Word)
            AppendFormat(&List, "%s%s", !List.Size ? "" : Word[1] ? ", " : " or ", *Word);
    FailAt(Node, "'%s' must be %s, not '%.*s'", Node->Name, BufferString(&List), Quoted(TextOf(Text)));
    FreeBuffer(&List);
    return 0;
}

static b32 ReadNodeNumber(const node *Node, r64 *Number) {
    number_separator Separator = Separator_None;
    if (Node->Kind == Node_Number)
        *Number = Node->Number;
    return Node->Kind == Node_Number ||
           (Node->Kind == Node_Text &&
            ParseDouble((text){Node->Text, Node->Count}, Number, &Separator) == Number_Ok &&
            Separator != Separator_CommaOrThousands);
}

static void RefuseNodeNumber(const node *Node, const char *Noun, r64 Min, r64 Max) {
    problem Wanted;
    SetProblem(&Wanted, "%s from %.15g to %.15g", Noun, Min, Max);
    RefuseNodeValue(Node, Min < -1e15 && Max > 1e15 ? Noun : Wanted.Text);
}

r64 RealOfNode(node *Node, r64 Min, r64 Max, r64 Default) {
    r64 Number = 0;
    if (!HasNodeValue(Node))
        return Default;
    if (ReadNodeNumber(Node, &Number) && Number >= Min && Number <= Max)
        return Number;
    RefuseNodeNumber(Node, "a number", Min, Max);
    return Default;
}

s64 IntegerOfNode(node *Node, s64 Min, s64 Max, s64 Default) {
    static const r64 Largest = 9007199254740992.0; // Above it, a double skips integers.
    r64 Number = 0;
    if (!HasNodeValue(Node))
        return Default;
    if (ReadNodeNumber(Node, &Number) && fabs(Number) <= Largest && Number == floor(Number) &&
        (s64)Number >= Min && (s64)Number <= Max)
        return (s64)Number;
    RefuseNodeNumber(Node, "a whole number", (r64)Min, (r64)Max);
    return Default;
}

b32 BoolOfNode(node *Node, b32 Default) {
    r64 Number = 0;
    if (!HasNodeValue(Node))
        return Default;
    if (Node->Kind == Node_Bool)
        return Node->Number != 0;
    if (Node->Kind == Node_Text &&
        (DoStringsMatch(Node->Text, "true") || DoStringsMatch(Node->Text, "false")))
        return Node->Text[0] == 't';
    if (ReadNodeNumber(Node, &Number) && (Number == 0 || Number == 1))
        return Number == 1;
    RefuseNodeValue(Node, "true or false");
    return Default;
}

number_list NumbersOfNode(node *Node) {
    if (HasNodeValue(Node) && Node->Kind == Node_Numbers)
        return (number_list){Node->Numbers, Node->Count};
    if (HasNodeValue(Node) && (Node->Kind != Node_Array || Node->Count))
        RefuseNodeValue(Node, "a list of numbers");
    return (number_list){0};
}
