#include "import/source/parsing.h"

#include "format/encoding.h"

#define MAX_NODE_LINE ((1U << 26) - 1)
#define NAMES_PER_HASH 4
#define LONGEST_SHARED_WORD 32
#define USUAL_BYTES_PER_NODE 12 // For the progress bar, as the parsers do not tell how far they are.

typedef struct {
    arena *Arena;
    node *Open; // The element, object or array that new nodes go into.
    node *Last; // Its last child so far.
    u32 Depth;
    u64 NodeCount, FileSize;
    const char *Names[64][NAMES_PER_HASH]; // Recent names, so that equal ones share their memory.
    text Words[256];                       // Likewise for values.
    problem Problem;
} tree_builder;

typedef struct {
    xml_visitor Visitor;
    tree_builder Builder;
    buffer Text; // What has come since the last tag.
} xml_tree_builder;

typedef struct {
    json_visitor Visitor;
    tree_builder Builder;
} json_tree_builder;

static const char *ShareNodeName(tree_builder *Builder, const char *Name) {
    const char **Slots = Builder->Names[HashNodeName(Name)];
    for (u32 Index = 0; Index < NAMES_PER_HASH && Slots[Index]; Index++)
        if (strcmp(Slots[Index], Name) == 0)
            return Slots[Index];
    memmove(Slots + 1, Slots, (NAMES_PER_HASH - 1) * sizeof(*Slots));
    return Slots[0] = PushText(Builder->Arena, TextOf(Name)).Data;
}

// Size includes what follows the node in memory.
static node *AddTreeNode(tree_builder *Builder, node_kind Kind, const char *Name, u64 Line, size_t Size) {
    node *Node = (node *)PushUnzeroedBytes(Builder->Arena, Size), *Parent = Builder->Open;
    *Node = (node){Parent, .Name = ShareNodeName(Builder, Name ? Name : ""), .Kind = Kind & 15U,
                   .Line = Minimum(Line, MAX_NODE_LINE) & MAX_NODE_LINE};
    *(Builder->Last ? &Builder->Last->Next : &Parent->First) = Node;
    Parent->Count++;
    ((parent_node *)Parent)->NameBits |= (u64)1 << HashNodeName(Node->Name);
    if (++Builder->NodeCount % PROGRESS_STEP == 0)
        ReportProgress("Reading the file", Builder->NodeCount, Builder->FileSize / USUAL_BYTES_PER_NODE);
    return Builder->Last = Node;
}

// Text must be zero-terminated. Words such as a class's name come again and again, and are read in several
// passes, so they share a copy that stays in the processor's cache.
static void AddTextNode(tree_builder *Builder, const char *Name, text Text, u64 Line) {
    b32 IsWord = Text.Size <= LONGEST_SHARED_WORD && Text.Data[0] > '9';
    text *Recent = IsWord ? &Builder->Words[HashText(0, Text) % ArrayCount(Builder->Words)] : &(text){0};
    b32 IsShared = IsWord && TextsMatch(*Recent, Text);
    node *Node = AddTreeNode(Builder, Node_Text, Name, Line, sizeof(node) + (IsShared ? 0 : Text.Size + 1));
    if (!IsShared)
        *Recent = (text){memcpy(Node + 1, Text.Data, Text.Size + 1), Text.Size};
    Node->Text = Recent->Data;
    Node->Count = (u32)Text.Size;
}

static b32 OpenTreeNode(tree_builder *Builder, node_kind Kind, const char *Name, u64 Line) {
    Builder->Open = AddTreeNode(Builder, Kind, Name, Line, sizeof(parent_node));
    ((parent_node *)Builder->Open)->NameBits = 0;
    Builder->Last = NULL;
    return ++Builder->Depth <= MAX_SOURCE_DEPTH ||
           Fail(&Builder->Problem, "the file is nested more than %d deep", MAX_SOURCE_DEPTH);
}

static void CloseTreeNode(tree_builder *Builder) {
    Builder->Last = Builder->Open;
    Builder->Open = Builder->Open->Parent;
    Builder->Depth--;
}

static void EndElementText(xml_tree_builder *Xml) {
    text Text = BufferText(&Xml->Text);
    size_t Blank = 0;
    while (Blank < Text.Size && (u8)Text.Data[Blank] <= ' ')
        Blank++;
    if (Blank < Text.Size)
        AddTextNode(&Xml->Builder, ELEMENT_TEXT, (text){BufferString(&Xml->Text), Text.Size},
                    Xml->Builder.Open->Line);
    Xml->Text.Size = 0;
}

static b32 OpenTreeElement(xml_visitor *Visitor, const char *Name, const char *const *Attributes) {
    xml_tree_builder *Xml = (xml_tree_builder *)Visitor;
    EndElementText(Xml);
    b32 Ok = OpenTreeNode(&Xml->Builder, Node_Element, Name, Visitor->Line);
    for (; *Attributes; Attributes += 2)
        AddTextNode(&Xml->Builder, Attributes[0], TextOf(Attributes[1]), Visitor->Line);
    return Ok;
}

static b32 TakeTreeText(xml_visitor *Visitor, text Text) {
    xml_tree_builder *Xml = (xml_tree_builder *)Visitor;
    AppendText(&Xml->Text, Text);
    return Xml->Text.Size <= MAX_SOURCE_SIZE || Fail(&Xml->Builder.Problem, "an element's text is too long");
}

static b32 CloseTreeElement(xml_visitor *Visitor, const char *Name) {
    (void)Name;
    xml_tree_builder *Xml = (xml_tree_builder *)Visitor;
    EndElementText(Xml);
    CloseTreeNode(&Xml->Builder);
    return true;
}

static b32 TakeTreeValue(json_visitor *Visitor, const json_value *Value) {
    static const node_kind Kinds[] = {
        [Json_Null] = Node_Null,     [Json_Bool] = Node_Bool,   [Json_Number] = Node_Number,
        [Json_Object] = Node_Object, [Json_Array] = Node_Array, [Json_Numbers] = Node_Numbers};
    tree_builder *Builder = &((json_tree_builder *)Visitor)->Builder;
    if (Value->Kind == Json_Object || Value->Kind == Json_Array)
        return OpenTreeNode(Builder, Kinds[Value->Kind], Value->Name, 0);
    if (Value->Kind == Json_Text) {
        AddTextNode(Builder, Value->Name, TextOf(Value->Text), 0);
        return true;
    }
    node *Node = AddTreeNode(Builder, Kinds[Value->Kind], Value->Name, 0, sizeof(node));
    Node->Count = Value->Count;
    if (Value->Kind == Json_Numbers)
        Node->Numbers =
            memcpy(PushArray(Builder->Arena, r64, Value->Count), Value->Numbers, Value->Count * sizeof(r64));
    else
        Node->Number = Value->Number;
    return true;
}

static void CloseTreeValue(json_visitor *Visitor) {
    CloseTreeNode(&((json_tree_builder *)Visitor)->Builder);
}

static b32 FailInSourceFile(const source_file *File, u64 Line, const char *Text) {
    const char *Place =
        Line ? PushFormat(&File->Files->Arena, "%s:%llu", File->ShownPath, (unsigned long long)Line)
             : File->ShownPath;
    return FailImport(File->Files->Report, Place, "%s", Text);
}

static b32 ParseXmlTree(source_file *File, text Bytes) {
    xml_tree_builder Xml = {
        {OpenTreeElement, TakeTreeText, CloseTreeElement, 0},
        .Builder = {.Arena = &File->Files->Arena, .Open = &File->Top.Node, .FileSize = Bytes.Size}};
    b32 Ok = Platform()->ParseXml(Bytes, &Xml.Visitor, &Xml.Builder.Problem);
    FreeBuffer(&Xml.Text);
    return Ok || FailInSourceFile(File, Xml.Visitor.Line, Xml.Builder.Problem.Text);
}

static b32 ParseJsonTree(source_file *File, text Bytes) {
    json_tree_builder Json = {
        {TakeTreeValue, CloseTreeValue, 0},
        .Builder = {.Arena = &File->Files->Arena, .Open = &File->Top.Node, .FileSize = Bytes.Size}};
    diagnostics Diagnostics = {0};
    buffer Storage = {0};
    b32 Ok = DecodeAnyEncoding(Bytes, &Storage, &Bytes, &Diagnostics);
    ForEach(const diagnostic, Item, &Diagnostics.List)
        AddImportMessage(File->Files->Report, Item->Severity, TextOf(File->ShownPath), TextOf(Item->Message));
    Ok = Ok && (Platform()->ParseJson(Bytes, &Json.Visitor, &Json.Builder.Problem) ||
                FailInSourceFile(File, Json.Visitor.Line, Json.Builder.Problem.Text));
    FreeBuffer(&Storage);
    FreeDiagnostics(&Diagnostics);
    return Ok;
}

b32 ParseSourceFile(source_file *File, text Bytes) {
    // Zero bytes and byte-order marks are skipped, so the test serves UTF-16 too.
    static const char Skipped[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    text Start = Bytes;
    while (Start.Size && memchr(Skipped, Start.Data[0], sizeof(Skipped)))
        Start = TextFrom(Start, 1);
    if (!Start.Size)
        return FailInSourceFile(File, 0, "the file is empty");
    if (StartsWith(Start, Literal("version https://git-lfs")))
        return FailInSourceFile(File, 0, "this is a Git LFS pointer; run \"git lfs pull\"");
    if (Start.Data[0] == '<')
        return ParseXmlTree(File, Bytes);
    if (Start.Data[0] == '{' || Start.Data[0] == '[')
        return ParseJsonTree(File, Bytes);
    return FailInSourceFile(File, 0, "this is neither XML nor JSON");
}
