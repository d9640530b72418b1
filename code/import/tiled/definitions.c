// Finds and reads the files that define a map's classes and enums. A map does not name them, so they are
// looked for in its folder and in those above. Nothing in them can make an import fail.
#include "import/tiled/definitions.h"

#define MAX_FOLDERS_UP 8

static const u32 ClassUses[] = {ClassUse_Object, ClassUse_Level,  ClassUse_Tile,
                                ClassUse_Value,  CLASS_USE_LAYER, CLASS_USE_ANY_CASE};

static u32 ReadClassUses(const node *Class) {
    static const char *const Names[] = {"object", "map", "tile", "property", "layer"};
    const node *UseAs = GetChild(Class, "useAs");
    u32 Uses = UseAs ? 0 : ClassUse_Value;
    for (node *Use = FirstChild(UseAs); Use; Use = Use->Next)
        for (u32 Index = 0; Index < ArrayCount(Names); Index++)
            Uses |= DoStringsMatch(TextOfNode(Use, ""), Names[Index]) ? ClassUses[Index] : 0;
    return Uses;
}

static void ReadEnumValues(tiled_types *Types, tiled_type *Enum) {
    const node *Values = GetChild(Enum->Node, "values");
    Enum->IsFlags = GetBool(Enum->Node, "valuesAsFlags", false);
    Enum->Values = PushArray(&Types->Import->Arena, const char *, Values ? Values->Count : 0);
    for (node *Value = FirstChild(Values); Value; Value = Value->Next) {
        Enum->Values[Enum->ValueCount] = TextOfNode(Value, "");
        RequireTiledEntry(Enum, Enum->Values[Enum->ValueCount++]);
    }
}

// A name keeps its first definition for each use.
static void DefineTiledType(tiled_types *Types, node *Node) {
    if (Node->Kind != Node_Object && Node->Kind != Node_Element) {
        FailAt(Node, "this is no class and no enum");
        return;
    }
    b32 IsEnum = GetChild(Node, "values") || DoStringsMatch(GetText(Node, "type", ""), "enum");
    u32 Uses = IsEnum                      ? ClassUse_Value
               : GetChild(Node, "members") ? ReadClassUses(Node)
                                           : ClassUse_Object | ClassUse_Tile;
    if (Uses & ClassUse_Object)
        Uses |= CLASS_USE_ANY_CASE;
    tiled_type Type = {.Name = GetText(Node, "name", ""), .Node = Node, .IsEnum = IsEnum};
    for (u32 Index = 0; Type.Name[0] && Index < ArrayCount(ClassUses); Index++)
        if (Uses & ClassUses[Index] &&
            AddMapped(&Types->TypeByName, KeyOfTiledType(Type.Name, ClassUses[Index]),
                      Types->Defined.Count + 1))
            Type.Uses |= ClassUses[Index];
    if (!Type.Uses)
        return;
    Type.Color = TiledColorOfNode(GetChild(Node, "color"), (color){0});
    if (IsEnum)
        ReadEnumValues(Types, &Type);
    PushItem(&Types->Defined, PushArray(&Types->Import->Arena, tiled_type, 1));
    **LastItem(&Types->Defined) = Type;
}

static void FreeTiledType(tiled_type *Type) {
    FreeItems(&Type->Entries);
    FreeMap(&Type->EntryByName);
}

static void ForgetTypesFrom(tiled_types *Types, u32 First) {
    while (Types->Defined.Count > First) {
        tiled_type *Type = Types->Defined.Items[--Types->Defined.Count];
        for (u32 Index = 0; Index < ArrayCount(ClassUses); Index++)
            if (Type->Uses & ClassUses[Index])
                SetMapped(&Types->TypeByName, KeyOfTiledType(Type->Name, ClassUses[Index]), 0);
        FreeTiledType(Type);
    }
}

// Root is that of a project, of objecttypes.xml, or of a JSON array of types.
static void ReadDefinitionTree(tiled_types *Types, node *Root) {
    u32 First = Types->Defined.Count;
    SkipNode(Root);
    ForEachItem(Node, Root, "propertyTypes", "objecttype")
        DefineTiledType(Types, Node);
    for (node *Node = Root && Root->Kind == Node_Array ? Root->First : NULL; Node; Node = Node->Next)
        DefineTiledType(Types, Node);
    for (u32 Index = First; Index < Types->Defined.Count && !HasTiledFailed(Types); Index++)
        DefaultsOfClass(Types, Types->Defined.Items[Index]);
}

static void CopyImportWarnings(import_report *To, const import_report *From) {
    ForEach(const import_message, Warning, &From->Warnings)
        AddImportMessage(To, Severity_Warning, TextOf(Warning->Place), TextOf(Warning->Text));
}

// Returns the path of the file of object types that a project names, or null.
static const char *ReadDefinitionFile(tiled_types *Types, const char *Path) {
    source_files *Files = &Types->Import->Files;
    if (!AddMapped(&Types->Searched, HashText(0, TextOf(Path)), 1))
        return NULL;
    tiled_types Before = *Types;
    import_report Report = {0}, *Main = Files->Report;
    Files->Report = &Report;
    node *Root = OpenTree(Files, Path, NULL);
    // A project may name a file that is being imported, whose unread parts must still be reported.
    if (Root && (Root->Kind == Node_Array || DoStringsMatch(Root->Name, "objecttypes") ||
                 EndsWithAnyCase(TextOf(Path), Literal(".tiled-project"))))
        ReadDefinitionTree(Types, Root);
    else if (Root)
        FailAt(Root, "this is no list of types");
    const char *ObjectTypes = GetText(Root, "objectTypesFile", "");
    Files->Report = Main;
    Types->WasAsked = Before.WasAsked;
    Types->WasUsed = Before.WasUsed;
    if (Report.HasFailed) {
        ForgetTypesFrom(Types, Before.Defined.Count);
        Types->ValuesLeft = Before.ValuesLeft;
        WarnOfImport(&Types->Complaints, Report.Error.Place, "%s, so this file's types are not used",
                     Report.Error.Text);
    } else {
        CopyImportWarnings(&Types->Complaints, &Report);
    }
    FreeImportReport(&Report);
    return ObjectTypes[0] ? ResolveSourcePath(Root, ObjectTypes) : NULL;
}

static b32 IsExportedTypesName(text Name) {
    return TextsMatchAnyCase(Name, Literal("objecttypes.xml")) ||
           TextsMatchAnyCase(Name, Literal("objecttypes.json")) ||
           TextsMatchAnyCase(Name, Literal("propertytypes.json"));
}

// Adds the folder's projects and its files of exported types to the lists.
static void ListDefinitionFiles(tiled_types *Types, text Folder, text_array *Projects, text_array *Others) {
    arena *Arena = &Types->Import->Arena;
    b32 WantsOthers = !Others->Count;
    for (text Rest = Platform()->Files.ListFolder(PushText(Arena, Folder).Data); Rest.Size;) {
        text Name = TakeUntil(&Rest, 0);
        b32 IsProject = EndsWithAnyCase(Name, Literal(".tiled-project")) && !StartsWith(Name, Literal("._"));
        if (IsProject || (WantsOthers && IsExportedTypesName(Name)))
            PushItem(IsProject ? Projects : Others,
                     TextOf(PushFormat(Arena, "%.*s%.*s", Spread(Folder), Spread(Name))));
    }
}

void FindTiledDefinitions(tiled_types *Types, const node *Root) {
    text Folder = FolderOf(TextOf(FileOfNode(Root)));
    if (!AddMapped(&Types->Searched, HashText(0, Folder), 1))
        return;
    text_array Projects = {0}, Others = {0};
    for (u32 Up = 0; Up <= MAX_FOLDERS_UP && !Projects.Count; Up++) {
        ListDefinitionFiles(Types, Folder, &Projects, &Others);
        if (Folder.Size <= RootOf(Folder).Size)
            break;
        Folder = FolderOf(WithoutFinalSeparators(Folder));
    }
    if (Projects.Count && !Types->Import->ProjectFolder)
        Types->Import->ProjectFolder = PushText(&Types->Import->Arena, FolderOf(Projects.Items[0])).Data;
    SortNaturally(&Projects);
    SortNaturally(&Others);
    ForEach(const text, Project, &Projects) {
        const char *ObjectTypes = ReadDefinitionFile(Types, Project->Data);
        if (ObjectTypes)
            ReadDefinitionFile(Types, ObjectTypes);
    }
    // In this order propertytypes.json is first, as the object types may use its enums.
    for (u32 Index = Others.Count; Index--;)
        ReadDefinitionFile(Types, Others.Items[Index].Data);
    FreeItems(&Projects);
    FreeItems(&Others);
}

static void PublishTiledType(import_job *Import, const tiled_type *Type) {
    if (Type->IsEnum) {
        import_entry *Entries = PushArray(&Import->Arena, import_entry, Type->Entries.Count);
        for (u32 Index = 0; Index < Type->Entries.Count; Index++)
            Entries[Index] = Type->Entries.Items[Index];
        PushItem(&Import->Enums, (import_enum){.Name = Type->Name,
                                               .Entries = Entries,
                                               .EntryCount = Type->Entries.Count,
                                               .IsFlags = Type->IsFlags});
        return;
    }
    if (Type->Uses == CLASS_USE_LAYER)
        return;
    import_field *Fields = PushArray(&Import->Arena, import_field, Type->Defaults.Count);
    for (u32 Index = 0; Index < Type->Defaults.Count; Index++)
        Fields[Index].Default = Type->Defaults.Items[Index];
    PushItem(&Import->Classes, (import_class){.Name = Type->Name,
                                              .Uses = Type->Uses & ~(CLASS_USE_LAYER | CLASS_USE_ANY_CASE),
                                              .Fields = Fields,
                                              .FieldCount = Type->Defaults.Count,
                                              .Color = Type->Color,
                                              .IsResizable = true});
}

void PublishTiledDefinitions(tiled_types *Types) {
    if (Types->WasAsked)
        CopyImportWarnings(&Types->Import->Report, &Types->Complaints);
    for (u32 Index = 0; Types->WasUsed && Index < Types->Defined.Count; Index++)
        PublishTiledType(Types->Import, Types->Defined.Items[Index]);
    for (u32 Index = 0; Index < BuiltIn_Count; Index++)
        if (Types->BuiltIn[Index].Name)
            PublishTiledType(Types->Import, &Types->BuiltIn[Index]);
}

void FreeTiledDefinitions(tiled_types *Types) {
    ForgetTypesFrom(Types, 0);
    for (u32 Index = 0; Index < BuiltIn_Count; Index++)
        FreeTiledType(&Types->BuiltIn[Index]);
    FreeItems(&Types->Defined);
    FreeMap(&Types->TypeByName);
    FreeMap(&Types->Searched);
    FreeImportReport(&Types->Complaints);
}
