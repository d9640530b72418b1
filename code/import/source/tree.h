// An XML or JSON file of another editor, as a tree of nodes. Both kinds give the same tree: an XML attribute
// and a JSON member are each a named child, so one reader serves a format that has both spellings.
//
// The Get functions check what they read. After a mistake they report an error at the node and return the
// default, so a reader needs to test HasFailed only before it does much work. They also mark the node as
// read. ReportUnread then lists all that no reader has looked at, so nothing is dropped silently.
#pragma once

#include "import/source/report.h"

#define MAX_SOURCE_SIZE ((u64)512 << 20) // Of one file.
#define MAX_SOURCE_DEPTH 128
#define MAX_SOURCE_NAME 1024 // In bytes.

typedef enum {
    Node_Null,
    Node_Bool,
    Node_Number,
    Node_Text,    // A JSON string, an XML attribute, or an element's text.
    Node_Object,  // A JSON object.
    Node_Array,   // A JSON array. Its children have no names.
    Node_Numbers, // A JSON array of numbers alone, and not an empty one. It has no children.
    Node_Element, // Its children are its attributes, and then its elements and its text.
    Node_File,    // The parent of a file's root.
} node_kind;

#define ELEMENT_TEXT "#text" // The name of an element's text. Text that is only white space is left out.

typedef struct node {
    struct node *Parent, *Next;
    const char *Name; // Never null.
    union {
        struct node *First; // Use FirstChild.
        const char *Text;
        r64 Number; // 0 or 1 for a Node_Bool.
        const r64 *Numbers;
    };
    u32 Count;     // The bytes of Text, the items of Numbers, or the children of an array.
    u32 Line : 26; // In an XML file.
    u32 Kind : 4;
    u32 IsRead : 1, IsSkipped : 1;
} node;

// The files of one import. Zero it and set Report. Nodes and their texts last until it is freed.
typedef struct {
    import_report *Report;
    array_of(struct source_file *) Files;
    key_map FileByPath;
    arena Arena;
} source_files;

// files.c

// Returns the root of an XML or JSON file, whichever its content is, or null after an error. A file is read
// once, and gives the same root from then on. From is the node that names the file, and may be null.
internal node *OpenTree(source_files *Files, const char *Path, const node *From);
// The same for bytes that stand for the file at Path.
internal node *ParseTree(source_files *Files, const char *Path, text Bytes);
internal void FreeSourceFiles(source_files *Files);

internal const char *FileOfNode(const node *Node); // Absolute.
// The absolute path of a file that a node names relative to its own file. That file need not exist.
internal const char *ResolveSourcePath(const node *Node, const char *Relative);
// An absolute path as messages show it: as short as that of the file that is being imported.
internal const char *ShowPathFrom(const node *Node, const char *Path);

// These report at the node's file and line or, in JSON, at its path such as "levels[2].pxWid".
internal b32 FailAt(const node *Node, const char *Format, ...) PRINTF_LIKE(2, 3); // Returns false.
internal void WarnAt(const node *Node, const char *Format, ...) PRINTF_LIKE(2, 3);
// Warns of each attribute, member or element that was neither read nor skipped, unless it is null or empty.
internal void ReportUnread(const source_files *Files);

// nodes.c. Each function takes a null node as one without children.

static inline node *FirstChild(const node *Node) {
    b32 HasChildren =
        Node && (Node->Kind == Node_Object || Node->Kind == Node_Array || Node->Kind == Node_Element);
    return HasChildren ? Node->First : NULL;
}

// The first child of that name. Null if there is none, or if it is JSON's null.
internal node *GetChild(const node *Node, const char *Name);
internal node *RequireChild(const node *Node, const char *Name); // An error if the result is null.

// Visits the objects of a JSON array, or the XML elements of one name. Either name may be null.
//
//     ForEachItem(Object, Layer, "objects", "object")
#define ForEachItem(Item, Node, ArrayName, ElementName) \
    for (node *Item = FirstItem(Node, ArrayName, ElementName); Item; Item = NextItem(Item))
internal node *FirstItem(const node *Node, const char *ArrayName, const char *ElementName);
internal node *NextItem(const node *Item);

// Marks children as not worth a warning, with all that is in them: the other editor's own settings, and what
// it works out from the rest. Names has spaces between them.
internal void SkipChildren(const node *Node, const char *Names);
internal void SkipNode(node *Node);

// A node's own value. Text is read as a number or as "true" and "false" where one of those is wanted.
internal const char *TextOfNode(node *Node, const char *Default);
// For a name that is given once and then used by any number of objects or levels, so its length is limited.
internal const char *NameOfNode(node *Node, const char *Default);
// The index of the node's text among Words, which end with a null. A null node gives 0, and so does an error.
internal u32 ChoiceOfNode(node *Node, const char *const *Words);
internal r64 RealOfNode(node *Node, r64 Min, r64 Max, r64 Default);
internal s64 IntegerOfNode(node *Node, s64 Min, s64 Max, s64 Default);
internal b32 BoolOfNode(node *Node, b32 Default);

#define GetText(Node, Name, Default) TextOfNode(GetChild(Node, Name), Default)
#define GetName(Node, Name, Default) NameOfNode(GetChild(Node, Name), Default)
#define GetReal(Node, Name, Min, Max, Default) RealOfNode(GetChild(Node, Name), Min, Max, Default)
#define GetInteger(Node, Name, Min, Max, Default) IntegerOfNode(GetChild(Node, Name), Min, Max, Default)
#define GetBool(Node, Name, Default) BoolOfNode(GetChild(Node, Name), Default)

typedef struct {
    const r64 *Items; // They may be fractions, or infinite.
    u32 Count;
} number_list;

internal number_list NumbersOfNode(node *Node); // Empty for a null node or an empty array.
