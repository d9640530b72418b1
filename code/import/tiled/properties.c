// Reads properties in XML and in both of JSON's spellings. MAX_VALUE_DEPTH limits the recursion.
#include "import/tiled/properties.h"

static import_value ReadTypedProperty(tiled_types *Types, node *Property);
static import_value ReadBareValue(tiled_types *Types, node *Node, const import_type *Declared);

const char *TiledClassOfNode(const node *Node) {
    const char *Type = GetName(Node, "type", ""), *Class = GetName(Node, "class", "");
    if (Type[0] && Class[0] && !DoStringsMatch(Type, Class))
        WarnAt(Node, "the class '%.*s' is not kept, as the type '%.*s' takes its place",
               Quoted(TextOf(Class)), Quoted(TextOf(Type)));
    return Type[0] ? Type : Class;
}

tiled_type *FindTiledType(tiled_types *Types, const char *Name, u32 Use) {
    if (!Name || !Name[0])
        return NULL;
    u32 Number = Types->Defined.Count ? GetMapped(&Types->TypeByName, KeyOfTiledType(Name, Use)) : 0;
    Types->WasAsked = true;
    Types->WasUsed |= Number != 0;
    return Number ? Types->Defined.Items[Number - 1] : NULL;
}

static tiled_type *FindPropertyType(tiled_types *Types, const char *Name, b32 IsEnum, const node *From) {
    tiled_type *Type = FindTiledType(Types, Name, ClassUse_Value);
    if (Type && Type->IsEnum == IsEnum)
        return Type;
    if (Name && Name[0])
        WarnAt(From, "no .tiled-project beside or above the map defines the %s '%.*s', so %s",
               IsEnum ? "enum" : "class", Quoted(TextOf(Name)),
               IsEnum ? "its values are kept as text or numbers" : "members at their defaults are missing");
    return NULL;
}

static void ReadPropertyItems(tiled_fields *Fields, const node *Owner, const char *ArrayName) {
    ForEachItem(Property, Owner, ArrayName, "property") {
        const char *Name = TextOfNode(RequireChild(Property, "name"), "");
        import_value Value = ReadTypedProperty(Fields->Types, Property);
        if (HasTiledFailed(Fields->Types))
            return;
        Value.Name = Name;
        Fields->Types->ValuesLeft += (s64)(strlen(Name) / sizeof(Value));
        PutCustomField(Fields, Value);
    }
}

import_values DefaultsOfClass(tiled_types *Types, tiled_type *Class) {
    if (!Class || Class->IsEnum)
        return (import_values){0};
    if (Class->State == Defaults_BeingRead)
        FailAt(Class->Node, "the class '%.*s' holds itself", Quoted(TextOf(Class->Name)));
    if (Class->State == Defaults_Unread) {
        Class->State = Defaults_BeingRead;
        tiled_fields Fields = BeginFields(Types);
        ReadPropertyItems(&Fields, Class->Node, GetChild(Class->Node, "members") ? "members" : "properties");
        import_values Defaults = EndFields(&Fields, Class->Node);
        if (SpendValues(Types, Defaults, Class->Node))
            Class->Defaults = ResolveReferences(Types, Defaults, NULL);
        Class->State = Defaults_Read;
    }
    return Class->Defaults;
}

// A value that the definition lacks becomes a further entry, so that it is not lost.
static import_value EntryOfEnum(tiled_types *Types, tiled_type *Enum, text Name, const node *From) {
    u32 Number = GetMapped(&Enum->EntryByName, HashText(0, Name));
    if (!Number) {
        WarnAt(From, "the enum '%.*s' has no value '%.*s', so that is added to it",
               Quoted(TextOf(Enum->Name)), Quoted(Name));
        Number = RequireTiledEntry(Enum, PushText(&Types->Import->Arena, Name).Data) + 1;
    }
    return (import_value){
        .Type = {Import_Enum, false, Enum->Name}, .From = From, .Text = Enum->Entries.Items[Number - 1].Name};
}

// Number is the entry's index, or its bit if the enum is one of flags.
static import_value NumberedEntryOfEnum(tiled_types *Types, tiled_type *Enum, s64 Number, const node *From) {
    buffer Name = {0};
    if (Number >= 0 && Number < Enum->ValueCount)
        AppendText(&Name, TextOf(Enum->Values[Number]));
    else
        AppendSigned(&Name, Enum->IsFlags ? (s64)1 << Number : Number);
    import_value Entry = EntryOfEnum(Types, Enum, BufferText(&Name), From);
    FreeBuffer(&Name);
    return Entry;
}

// Stored is the text or the integer that the file has.
static import_value ValueOfEnum(tiled_types *Types, tiled_type *Enum, import_value Stored) {
    b32 IsText = Stored.Type.Kind == Import_Text;
    if (!Enum->IsFlags && IsText && !Stored.Text[0])
        return (import_value){.Type = {Import_Enum, false, Enum->Name}, .IsNull = true, .From = Stored.From};
    if (!Enum->IsFlags)
        return IsText ? EntryOfEnum(Types, Enum, TextOf(Stored.Text), Stored.From)
                      : NumberedEntryOfEnum(Types, Enum, Stored.Integer, Stored.From);
    tiled_fields Flags = BeginFields(Types);
    for (text Rest = TextOf(IsText ? Stored.Text : ""); Rest.Size;) {
        text Name = TakeUntil(&Rest, ',');
        if (Name.Size)
            PushItem(&Types->Stack, EntryOfEnum(Types, Enum, Name, Stored.From));
    }
    // Tiled keeps flags in an int, whose top bit makes it negative.
    u64 Bits = IsText ? 0 : Stored.Integer < 0 ? (u32)Stored.Integer : (u64)Stored.Integer;
    for (s64 Bit = 0; Bits; Bit++, Bits >>= 1)
        if (Bits & 1)
            PushItem(&Types->Stack, NumberedEntryOfEnum(Types, Enum, Bit, Stored.From));
    return (import_value){.Type = {Import_Flags, false, Enum->Name},
                          .From = Stored.From,
                          .Items = EndFields(&Flags, Stored.From)};
}

// In JSON a member has no type of its own: its class declares that.
static import_values ReadClassValue(tiled_types *Types, const char *Class, node *Node, const node *From) {
    import_values Defaults = DefaultsOfClass(Types, FindPropertyType(Types, Class, false, From));
    if (Node && Node->Kind != Node_Element && Node->Kind != Node_Object)
        FailAt(Node, "the value of a class must be an object");
    if (!(Node && Node->Kind == Node_Element ? GetChild(Node, "properties") : FirstChild(Node)))
        return Defaults;
    tiled_fields Fields = BeginFields(Types);
    InheritFields(&Fields, Defaults);
    if (Node->Kind == Node_Element)
        ReadTiledProperties(&Fields, Node);
    else
        ReadOldProperties(&Fields, Node, NULL);
    return EndFields(&Fields, From);
}

static b32 AreImportTypesEqual(import_type A, import_type B) {
    return A.Kind == B.Kind && A.IsList == B.IsList && TextsMatch(TextOf(A.TypeName), TextOf(B.TypeName));
}

static b32 IsPlainValue(const import_value *Value, import_kind Kind) {
    return !Value->Type.IsList && Value->Type.Kind == Kind;
}

// Gives all items one type if that loses nothing: whole numbers among reals become reals, and an empty list
// is of any type.
static b32 UnifyListItems(import_values List) {
    const import_value *Model = List.Items;
    for (u32 Index = 0; Index < List.Count; Index++)
        if (IsPlainValue(&List.Items[Index], Import_Real) ||
            (List.Items[Index].Type.IsList && List.Items[Index].Items.Count))
            Model = &List.Items[Index];
    for (u32 Index = 0; Index < List.Count; Index++) {
        import_value *Item = &List.Items[Index];
        if (IsPlainValue(Item, Import_Integer) && IsPlainValue(Model, Import_Real))
            *Item = (import_value){.Type = Model->Type, .From = Item->From, .Real = (r64)Item->Integer};
        if (Item->Type.IsList && !Item->Items.Count && Model->Type.IsList)
            Item->Type = Model->Type;
        if (!AreImportTypesEqual(Item->Type, Model->Type))
            return false;
    }
    return true;
}

// A list of ours has one type of item, which is no list. So an inner list is put in a struct, and a mixed
// list becomes a struct itself.
static void SettleListType(tiled_types *Types, import_value *List) {
    import_value *Items = List->Items.Items;
    b32 IsUniform = UnifyListItems(List->Items);
    for (u32 Index = 0; Index < List->Items.Count; Index++) {
        if (!IsUniform) {
            Items[Index].Name = PushFormat(&Types->Import->Arena, "Item%u", Index + 1);
        } else if (Items[Index].Type.IsList) {
            import_value *Inner = PushArray(&Types->Import->Arena, import_value, 1);
            *Inner = Items[Index];
            Inner->Name = "Items";
            Items[Index] =
                (import_value){.Type = {.Kind = Import_Struct}, .From = Inner->From, .Items = {Inner, 1}};
        }
    }
    if (!IsUniform) {
        WarnAt(List->From,
               "a list with items of different types is kept as a struct of Item1, Item2 and so on");
        List->Type = (import_type){.Kind = Import_Struct};
    } else if (List->Items.Count) {
        List->Type = (import_type){Items[0].Type.Kind, true, Items[0].Type.TypeName};
    }
}

static void ReadListValue(tiled_types *Types, node *Node, import_value *List) {
    tiled_fields Items = BeginFields(Types);
    b32 IsXml = Node && Node->Kind == Node_Element;
    if (Node && !IsXml && Node->Kind != Node_Array)
        FailAt(Node, "the value of a list must be an array of typed items");
    for (node *Item = IsXml ? FirstItem(Node, NULL, "item") : FirstChild(Node);
         Item && !HasTiledFailed(Types); Item = IsXml ? NextItem(Item) : Item->Next) {
        import_value Value = IsXml || Item->Kind == Node_Object ? ReadTypedProperty(Types, Item)
                                                                : ReadBareValue(Types, Item, NULL);
        PushItem(&Types->Stack, Value);
    }
    List->Type = (import_type){.Kind = Import_Text, .IsList = true};
    List->Items = EndFields(&Items, List->From);
    SettleListType(Types, List);
}

static void ReadPlainValue(node *Node, import_value *Value) {
    import_kind Kind = Value->Type.Kind;
    if (Node && Node->Kind == Node_Text && !Node->Count)
        Node = NULL; // Tiled takes empty text for the zero of any type.
    if (Kind == Import_Integer) {
        Value->Integer = IntegerOfNode(Node, INT64_MIN, INT64_MAX, 0);
    } else if (Kind == Import_Real) {
        Value->Real = RealOfNode(Node, -DBL_MAX, DBL_MAX, 0);
    } else if (Kind == Import_Bool) {
        Value->Integer = BoolOfNode(Node, false);
    } else if (Kind == Import_Color) {
        Value->Color = TiledColorOfNode(Node, (color){0});
    } else if (Kind == Import_Reference) {
        Value->Target.Object = (u32)IntegerOfNode(Node, 0, INT32_MAX, 0);
        Value->IsNull = !Value->Target.Object;
    } else {
        Value->Text = TextOfNode(Node, "");
    }
}

// Type is as the file stores the value: an enum is a text or an integer that has a TypeName. Node holds the
// value, and may be null.
static import_value ReadValueAs(tiled_types *Types, import_type Type, node *Node, const node *From) {
    import_value Value = {.Type = {.Kind = Type.Kind}, .From = From};
    b32 IsNested = Type.IsList || Type.Kind == Import_Struct;
    if (!IsNested)
        ReadPlainValue(Node, &Value);
    // What a file spells out does not count against the limit, although a nested value is charged twice.
    Types->ValuesLeft += 2 * (s64)WeightOfValue(&Value);
    if (!IsNested) {
        b32 MayBeEnum = Type.Kind == Import_Text || Type.Kind == Import_Integer;
        tiled_type *Enum = MayBeEnum ? FindPropertyType(Types, Type.TypeName, true, From) : NULL;
        return Enum ? ValueOfEnum(Types, Enum, Value) : Value;
    }
    if (++Types->Depth > MAX_VALUE_DEPTH) {
        FailAt(From, "classes and lists are nested more than %d deep", MAX_VALUE_DEPTH);
    } else if (Type.IsList) {
        ReadListValue(Types, Node, &Value);
    } else {
        Value.Type.TypeName = Type.TypeName && Type.TypeName[0] ? Type.TypeName : NULL;
        Value.Items = ReadClassValue(Types, Type.TypeName, Node, From);
    }
    Types->Depth--;
    return Value;
}

static import_type TypeShownByNode(const node *Node) {
    node_kind Kind = Node ? (node_kind)Node->Kind : Node_Null;
    if (Kind == Node_Number)
        return (import_type){.Kind = fabs(Node->Number) <= INT32_MAX && Node->Number == floor(Node->Number)
                                         ? Import_Integer
                                         : Import_Real};
    return (import_type){.Kind = Kind == Node_Bool     ? Import_Bool
                                 : Kind == Node_Object ? Import_Struct
                                                       : Import_Text,
                         .IsList = Kind == Node_Array || Kind == Node_Numbers};
}

// Name is the node that spells the type. Without one, and for the default, JSON's own type counts.
static import_type TypeNamedByNode(node *Name, const node *Value) {
    static const struct {
        const char *Name;
        import_type Type;
    } Known[] = {
        {"int", {.Kind = Import_Integer}},  {"float", {.Kind = Import_Real}},
        {"bool", {.Kind = Import_Bool}},    {"color", {.Kind = Import_Color}},
        {"file", {.Kind = Import_File}},    {"object", {.Kind = Import_Reference}},
        {"class", {.Kind = Import_Struct}}, {"list", {.Kind = Import_Text, .IsList = true}},
    };
    const char *Text = TextOfNode(Name, "");
    for (u32 Index = 0; Index < ArrayCount(Known); Index++)
        if (Known[Index].Name[0] == Text[0] && DoStringsMatch(Known[Index].Name, Text))
            return Known[Index].Type;
    if (Text[0] && !DoStringsMatch(Text, "string"))
        WarnAt(Name, "Tiled has no property type '%.*s', so such values are kept as they are spelled",
               Quoted(TextOf(Text)));
    return TypeShownByNode(Value);
}

// Reads a property, an item of a list, or a member of a definition.
static import_value ReadTypedProperty(tiled_types *Types, node *Property) {
    b32 IsXml = Property->Kind == Node_Element;
    node *Value = GetChild(Property, "value"), *TypeName = GetChild(Property, "propertytype");
    if (IsXml && (!Value || !Value->Count)) {
        node *Default = GetChild(Property, "default");
        Value = Default ? Default : GetChild(Property, ELEMENT_TEXT);
    }
    import_type Type = TypeNamedByNode(GetChild(Property, "type"), Value);
    Type.TypeName = NameOfNode(TypeName || IsXml ? TypeName : GetChild(Property, "propertyType"), NULL);
    b32 HoldsItsItems = IsXml && !Value && (Type.IsList || Type.Kind == Import_Struct);
    return ReadValueAs(Types, Type, HoldsItsItems ? Property : Value, Property);
}

// Reads a JSON value that has no type beside it. The declared type counts only if the value can be of it, as
// a class may have changed since the map was saved.
static import_value ReadBareValue(tiled_types *Types, node *Node, const import_type *Declared) {
    import_type Type = TypeShownByNode(Node);
    Node->IsRead = true;
    if (Declared && !Declared->IsList && !Type.IsList) {
        import_kind Wanted = Declared->Kind;
        b32 IsText = Type.Kind == Import_Text, IsWhole = Type.Kind == Import_Integer;
        b32 IsColor = IsText && (!Node->Count || Node->Text[0] == '#');
        if ((IsWhole && (Wanted == Import_Real || Wanted == Import_Reference)) ||
            (IsText && Wanted == Import_File) || (IsColor && Wanted == Import_Color))
            Type.Kind = Wanted;
        if (Wanted == Import_Struct ? Type.Kind == Wanted : IsText || IsWhole)
            Type.TypeName = Declared->TypeName;
    }
    return ReadValueAs(Types, Type, Node->Kind == Node_Null ? NULL : Node, Node);
}

void ReadOldProperties(tiled_fields *Fields, const node *Values, const node *TypeNames) {
    key_map TypeByName = {0};
    array_of(node *) TypeNodes = {0};
    for (node *Type = FirstChild(TypeNames); Type; Type = Type->Next) {
        PushItem(&TypeNodes, Type);
        SetMapped(&TypeByName, HashText(0, TextOf(Type->Name)), TypeNodes.Count);
    }
    for (node *Node = FirstChild(Values); Node && !HasTiledFailed(Fields->Types); Node = Node->Next) {
        u32 Number = TypeNodes.Count ? GetMapped(&TypeByName, HashText(0, TextOf(Node->Name))) : 0;
        const import_value *Inherited = FindCustomField(Fields, Node->Name);
        import_type Declared = Inherited ? Inherited->Type : (import_type){0};
        Node->IsRead = true;
        import_value Value =
            Number
                ? ReadValueAs(Fields->Types, TypeNamedByNode(TypeNodes.Items[Number - 1], Node), Node, Node)
                : ReadBareValue(Fields->Types, Node, Inherited ? &Declared : NULL);
        Value.Name = Node->Name;
        PutCustomField(Fields, Value);
    }
    FreeMap(&TypeByName);
    FreeItems(&TypeNodes);
}

void ReadTiledProperties(tiled_fields *Fields, const node *Owner) {
    const node *Properties = GetChild(Owner, "properties");
    if (!Properties)
        return;
    if (Owner->Kind == Node_Element) {
        ForEachItem(Element, Owner, NULL, "properties")
            ReadPropertyItems(Fields, Element, NULL);
    } else if (Properties->Kind == Node_Object) {
        ReadOldProperties(Fields, Properties, GetChild(Owner, "propertytypes"));
    } else {
        ReadPropertyItems(Fields, Owner, "properties");
    }
}

static void ListLostProperties(const node *Owner, const char *Noun) {
    text Name = TextOf(GetText(Owner, "name", ""));
    const char *Class = GetText(Owner, "class", "");
    if (Class[0])
        WarnAt(Owner, "the class '%.*s' of the %s '%.*s' is not imported", Quoted(TextOf(Class)), Noun,
               Quoted(Name));
    node *List = GetChild(Owner, "properties");
    for (const node *Item = FirstChild(List); Item; Item = Item->Next) {
        // Before Tiled 1.2, JSON had an object with a member for each property.
        const char *Property = List->Kind == Node_Object ? Item->Name : GetText(Item, "name", "");
        WarnAt(Item, "the property '%.*s' of the %s '%.*s' is not imported", Quoted(TextOf(Property)), Noun,
               Quoted(Name));
    }
    SkipChildren(Owner, "properties propertytypes");
}

import_values ReadArtFields(tiled_types *Types, const node *Owner, const char *Noun) {
    if (Types->Import->IsForNewGame) {
        ListLostProperties(Owner, Noun);
        return (import_values){0};
    }
    tiled_fields Fields = BeginFields(Types);
    AddTextField(&Fields, "Class", GetText(Owner, "class", ""), Owner);
    ReadTiledProperties(&Fields, Owner);
    import_values Values = EndFields(&Fields, Owner);
    return SpendValues(Types, Values, Owner) ? ResolveReferences(Types, Values, NULL) : (import_values){0};
}
