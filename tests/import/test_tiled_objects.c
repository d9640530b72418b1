// Tiled's objects, templates, properties, classes and tile data, as the reader leaves them in an import.
#include "import/reading.h"
#include "support/art.h"

#define SHEET "tilewidth='8' tileheight='8' tilecount='16' columns='4'"
#define IMAGE "<image source='a.png' width='32' height='32'/>"
#define JSON_SHEET "'tilewidth':8,'tileheight':8,'image':'a.png','imagewidth':32,'imageheight':32"

static import_job Imported;

static void ForgetImport(void) {
    FreeImport(&Imported);
    Imported = (import_job){0};
}

static const char *KeepBuffer(buffer *Buffer) {
    const char *Text = PushText(TestArena(), BufferText(Buffer)).Data;
    FreeBuffer(Buffer);
    return Text;
}

// JSON is spelled with apostrophes here.
static const char *PutSource(const char *Name, const char *Text) {
    char *Copy = PushArray(TestArena(), char, strlen(Text) + 1);
    for (size_t At = 0; Text[At]; At++)
        Copy[At] = (char)(Text[At] == '\'' ? '"' : Text[At]);
    return PutFile(Name, TextOf(Copy));
}

static void PrintValues(buffer *Out, import_values Values);

static void PrintValue(buffer *Out, const import_value *Value) {
    import_kind Kind = Value->Type.Kind;
    if (Value->IsNull) {
        AppendFormat(Out, "null");
    } else if (Value->Type.IsList || Kind == Import_Struct || Kind == Import_Flags) {
        AppendFormat(Out, "%s%s", Value->Type.TypeName ? Value->Type.TypeName : "",
                     Value->Type.IsList ? "[" : "{");
        PrintValues(Out, Value->Items);
        AppendFormat(Out, Value->Type.IsList ? " ]" : " }");
    } else if (Kind == Import_Integer || Kind == Import_Bool) {
        AppendFormat(Out, "%lld%s", (long long)Value->Integer, Kind == Import_Bool ? "b" : "");
    } else if (Kind == Import_Real || Kind == Import_Angle) {
        AppendFormat(Out, "%g%s", Value->Real, Kind == Import_Real ? "f" : "deg");
    } else if (Kind == Import_Color) {
        AppendFormat(Out, "#%02x%02x%02x%02x", Value->Color.R, Value->Color.G, Value->Color.B,
                     Value->Color.A);
    } else if (Kind == Import_Offset) {
        AppendFormat(Out, "%g,%g", Value->Point.X, Value->Point.Y);
    } else if (Kind == Import_Reference) {
        AppendFormat(Out, "->%u", Value->Target.Object);
    } else if (Kind == Import_Enum) {
        AppendFormat(Out, "%s.%s", Value->Type.TypeName, Value->Text);
    } else if (Kind == Import_File) {
        AppendFormat(Out, "<%s>", ResolveSourcePath(Value->From, Value->Text) + strlen(InSandbox("")));
    } else {
        AppendFormat(Out, "'%s'", Value->Text);
    }
}

// A built-in field has a colon, and a custom one an equals sign.
static void PrintValues(buffer *Out, import_values Values) {
    for (const import_value *Value = Values.Items; Values.Count--; Value++) {
        AppendFormat(Out, " %s%s", Value->Name ? Value->Name : "",
                     !Value->Name       ? ""
                     : Value->IsBuiltIn ? ":"
                                        : "=");
        PrintValue(Out, Value);
    }
}

// The level's fields, its objects with their middles and sizes, the tiles' data, and then the report.
static const char *ImportPath(const char *Path) {
    ForgetImport();
    AtTestEnd(ForgetImport);
    Imported = (import_job){.Schema = PuzzleSchema(), .Path = Path};
    buffer Out = {0};
    const import_level *Level = ReadImport(&Imported) ? Imported.Levels.Items : NULL;
    if (Level && Level->Fields.Count) {
        AppendFormat(&Out, "map");
        PrintValues(&Out, Level->Fields);
        AppendByte(&Out, '\n');
    }
    for (u32 Index = 0; Level && Index < Level->Objects.Count; Index++) {
        const import_object *Object = &Level->Objects.Items[Index];
        AppendFormat(&Out, "%u %s %g,%g %gx%g", Object->ID, Object->Class, Object->Middle.X, Object->Middle.Y,
                     Object->Size.X, Object->Size.Y);
        if (Object->Picture)
            AppendFormat(&Out, " @%x", Object->Picture);
        PrintValues(&Out, Object->Fields);
        AppendByte(&Out, '\n');
    }
    for (u32 Index = 0; Level && Index < Imported.Tilesets.Count; Index++)
        ForEach(const import_object, Tile, &Imported.Tilesets.Items[Index].Tiles) {
            AppendFormat(&Out, "tile %u", Tile->ID);
            PrintValues(&Out, Tile->Fields);
            AppendByte(&Out, '\n');
        }
    AppendImportReport(&Out, &Imported.Report);
    const char *Text = KeepBuffer(&Out);
    while (strstr(Text, InSandbox("")))
        Text = Replace(Text, InSandbox(""), "");
    return Text;
}

static const char *XmlMap(const char *Content) {
    return Format("<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>%s</map>",
                  Content);
}

static const char *ImportXml(const char *Before, const char *Objects) {
    if (!FileExists("a.png"))
        PutTestSheet("a.png");
    return ImportPath(PutSource("m.tmx", XmlMap(Format("%s<objectgroup>%s</objectgroup>", Before, Objects))));
}

static const char *ImportJson(const char *Before, const char *Objects) {
    if (!FileExists("a.png"))
        PutTestSheet("a.png");
    return ImportPath(PutSource(
        "m.tmj",
        Format("{'type':'map','orientation':'orthogonal','width':4,'height':4,'tilewidth':8,'tileheight':8,"
               "%s'layers':[{'type':'objectgroup','objects':[%s]}]}",
               Before, Objects)));
}

static const char *ImportXmlProperties(const char *Properties) {
    return ImportXml("", Format("<object id='1'><properties>%s</properties></object>", Properties));
}

static const char *ImportJsonProperties(const char *Properties) {
    return ImportJson("", Format("{'id':1,'properties':[%s]}", Properties));
}

static const char *XmlTileset(const char *Attributes, const char *Content) {
    return Format("<tileset firstgid='1' name='a' " SHEET " %s>" IMAGE "%s</tileset>", Attributes, Content);
}

TEST(EveryShapeIsReadFromXmlAndJson) {
    const char *Wanted =
        "1 Door 14,22 8x4 Name:'é'\n"
        "2 Pool 8,24 8x4 Shape:Shape.Ellipse Angle:90deg IsHidden:1b\n"
        "3 Object 5,6 0x0 Shape:Shape.Point\n"
        "4 Object 8,13 4x10 Shape:Shape.Polygon Points:[ 2,-3 2,5 -2,-5 ]\n"
        "5 Object 3,0 6x0 Shape:Shape.Polyline Points:[ -3,0 3,0 ]\n"
        "6 Object 1,2 2x4 Shape:Shape.Capsule Opacity:0.5f\n"
        "7 Object 0,0 0x0 Shape:Shape.Text Text:'a\nb' FontSize:9 TextColor:#11223380 FontFamily:'Serif' "
        "IsBold:1b Wraps:1b HasNoKerning:1b TextAlignX:TextAlignX.Justify TextAlignY:TextAlignY.Bottom\n"
        "8 Object -2,1 4x2\n";
    assert_string_equal(
        ImportXml("",
                  "<object id='1' name='é' type='Door' x='10' y='20' width='8' height='4'/>"
                  "<object id='2' class='Pool' x='10' y='20' width='8' height='4' rotation='90' visible='0'>"
                  "<ellipse/></object><object id='3' x='5' y='6'><point/></object>"
                  "<object id='4' x='10' y='10' rotation='90'><polygon points='0,0  8,0 -2,4'/></object>"
                  "<object id='5'><polyline points='0,0 6,0'/></object>"
                  "<object id='6' width='2' height='4' opacity='0.5'><capsule/></object>"
                  "<object id='7'><text fontfamily='Serif' pixelsize='9' color='#80112233' bold='1' wrap='1' "
                  "kerning='0' halign='justify' valign='bottom'>a\nb</text></object>"
                  "<object id='8' width='-4' height='2'/>"),
        Wanted);
    assert_string_equal(
        ImportJson(
            "", "{'id':1,'name':'é','type':'Door','x':10,'y':20,'width':8,'height':4,'ellipse':false},"
                "{'id':2,'class':'Pool','x':10,'y':20,'width':8,'height':4,'rotation':90,'visible':false,"
                "'ellipse':true},{'id':3,'x':5,'y':6,'point':true,'type':'','properties':{}},"
                "{'id':4,'x':10,'y':10,'rotation':90,'polygon':[{'x':0,'y':0},{'x':8,'y':0},{'x':-2,'y':4}]},"
                "{'id':5,'polyline':[{'x':0,'y':0},{'x':6,'y':0}]},"
                "{'id':6,'width':2,'height':4,'opacity':0.5,'capsule':true},"
                "{'id':7,'text':{'text':'a\\nb','fontfamily':'Serif','pixelsize':9,'color':'#80112233',"
                "'bold':true,'wrap':true,'kerning':false,'halign':'justify','valign':'bottom'}},"
                "{'id':8,'width':-4,'height':2}"),
        Wanted);
}

TEST(ATileObjectIsTheRectangleOfItsPicture) {
    static const struct {
        const char *Tileset, *Offset, *Object, *Wanted;
    } Cases[] = {
        {"", "", "gid='2'", "104,96 8x8 @2"},
        {"", "", "gid='2147483650' width='16' height='32'", "108,84 16x32 @80000002"},
        {"", "", "gid='-2147483646' width='16'", "108,96 16x8 @80000002"},
        {"", "", "gid='2' width='-16' height='8'", "92,96 16x8 @80000002"},
        {"", "", "gid='2' width='16' height='32' rotation='90'", "116,108 16x32 @2 Angle:90deg"},
        {"", "", "gid='536870914' width='16' height='32'", "116,92 32x16 @20000002"},
        {"objectalignment='topleft'", "", "gid='2'", "104,104 8x8 @2"},
        {"objectalignment='right'", "", "gid='2'", "96,100 8x8 @2"},
        {"objectalignment='bottom'", "", "gid='2'", "100,96 8x8 @2"},
        {"objectalignment='center'", "<tileoffset x='1' y='2'/>", "gid='2147483650' width='16' height='32'",
         "102,108 16x32 @80000002"},
        {"fillmode='preserve-aspect-fit'", "<tileoffset x='1' y='2'/>", "gid='2' width='16' height='32'",
         "110,88 16x16 @2"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++)
        assert_contains(ImportXml(XmlTileset(Cases[Index].Tileset, Cases[Index].Offset),
                                  Format("<object id='1' x='100' y='100' %s/>", Cases[Index].Object)),
                        Format("1 Object %s\n", Cases[Index].Wanted));
}

TEST(PropertiesOfEveryTypeAreReadInAllThreeSpellings) {
    const char *Wanted =
        "1 Object 0,0 0x0 b=1b c=#11223380 f=<x/y.lua> i=-7 o=->1 r=2f s='one\ntwo' z=null\n";
    assert_string_equal(
        ImportXmlProperties(
            "<property name='b' type='bool' value='true'/><property name='c' type='color' "
            "value='#80112233'/><property name='f' type='file' value='x/y.lua'/><property name='i' "
            "type='int' value='-7'/><property name='o' type='object' value='1'/><property name='r' "
            "type='float' value='2'/><property name='s'>one\ntwo</property><property name='z' "
            "type='object' value='0'/>"),
        Wanted);
    assert_string_equal(
        ImportJsonProperties(
            "{'name':'b','type':'bool','value':true},{'name':'c','type':'color','value':'#80112233'},"
            "{'name':'f','type':'file','value':'x/y.lua'},{'name':'i','type':'int','value':-7},"
            "{'name':'o','type':'object','value':1},{'name':'r','type':'float','value':2},"
            "{'name':'s','type':'string','value':'one\\ntwo'},{'name':'z','type':'object','value':0}"),
        Wanted);
    assert_string_equal(
        ImportJson("",
                   "{'id':1,'properties':{'b':true,'c':'#80112233','f':'x/y.lua','i':-7,'o':1,'r':2,"
                   "'s':'one\\ntwo','z':0},'propertytypes':{'z':'object','c':'color','f':'file','o':'object',"
                   "'r':'float','s':'string'}}"),
        Wanted);
}

TEST(ListsKeepAllTheirItems) {
    const char *Wanted = "1 Object 0,0 0x0 a=[ 1f 2.5f ] b=[ { Items=[ ->1 ] } { Items=[ ] } ] "
                         "c={ Item1='x' Item2=1b } d=[ ]\n";
    const char *Xml = ImportXmlProperties(
        "<property name='a' type='list'><item type='int' value='1'/><item type='float' value='2.5'/></property>"
        "<property name='b' type='list'><item type='list'><item type='object' value='1'/></item><item type='list'>"
        "<item type='object' value='0'/></item></property><property name='c' type='list'><item value='x'/>"
        "<item type='bool' value='true'/></property><property name='d' type='list'/>");
    assert_contains(Xml, Wanted);
    assert_contains(Xml, "m.tmx:1: warning: a list with items of different types is kept as a struct");
    assert_contains(Xml, "m.tmx:1: warning: an item that refers to no object is left out of its list");
    assert_contains(
        ImportJsonProperties(
            "{'name':'a','type':'list','value':[{'type':'int','value':1},{'type':'float','value':2.5}]},"
            "{'name':'b','type':'list','value':[{'type':'list','value':[{'type':'object','value':1}]},"
            "{'type':'list','value':[{'type':'object','value':0}]}]},{'name':'c','type':'list','value':"
            "[{'type':'string','value':'x'},{'type':'bool','value':true}]},{'name':'d','type':'list','value':[]}"),
        Wanted);
    assert_contains(ImportXmlProperties("<property name='a' type='list'><item type='list'/><item type='list'>"
                                        "<item type='int' value='3'/></item></property>"),
                    " a=[ { Items=[ ] } { Items=[ 3 ] } ]\n");
}

static const char Project[] =
    "{'folders':['.'],'propertyTypes':["
    "{'name':'Orc','type':'class','useAs':['object','tile'],'color':'#ff102030','members':["
    " {'name':'a','type':'int','value':1},{'name':'b','type':'int','value':1},{'name':'c','type':'int','value':1},"
    " {'name':'d','type':'int','value':1}]},"
    "{'name':'Pack','type':'class','members':[{'name':'gem','type':'class','propertyType':'Gem','value':{'w':2}},"
    " {'name':'map','type':'file','value':'p.txt'},{'name':'owner','type':'object','value':0}]},"
    "{'name':'Gem','type':'class','members':[{'name':'w','type':'float','value':1},"
    " {'name':'way','type':'int','propertyType':'Way','value':0},{'name':'tint','type':'color','value':''}]},"
    "{'name':'Cave','type':'class','useAs':['map','layer'],'members':[{'name':'dark','type':'bool','value':true}]},"
    "{'name':'Way','type':'enum','storageType':'int','values':['Up','Down']},"
    "{'name':'Tags','type':'enum','storageType':'string','values':['A','B','C'],'valuesAsFlags':true}]}";

TEST(AProjectGivesClassValuesTheirTypesAndDefaults) {
    PutSource("game.tiled-project", Project);
    const char *Wanted =
        "1 Object 0,0 0x0 p=Pack{ gem=Gem{ w=3f way=Way.Down tint=#010203ff } map=<p.txt> owner=->1 } "
        "q=Pack{ gem=Gem{ w=2f way=Way.Up tint=#00000000 } map=<p.txt> owner=null }\n";
    assert_string_equal(
        ImportXmlProperties(
            "<property name='p' type='class' propertytype='Pack'><properties><property name='gem' "
            "type='class' propertytype='Gem'><properties><property name='w' type='float' value='3'/>"
            "<property name='way' type='int' propertytype='Way' value='1'/><property name='tint' "
            "type='color' value='#ff010203'/></properties></property><property name='owner' "
            "type='object' value='1'/></properties></property>"
            "<property name='q' type='class' propertytype='Pack'/>"),
        Wanted);
    assert_string_equal(
        ImportJsonProperties("{'name':'p','type':'class','propertytype':'Pack','value':{'gem':{'w':3,"
                             "'way':1,'tint':'#ff010203'},'owner':1}},"
                             "{'name':'q','type':'class','propertytype':'Pack','value':{}}"),
        Wanted);
    assert_int_equal(Imported.Classes.Count, 4);
    assert_int_equal(Imported.Classes.Items[0].Uses, ClassUse_Object | ClassUse_Tile);
    assert_int_equal(Imported.Classes.Items[0].Color.B, 0x30);
    assert_int_equal(Imported.Enums.Count, 2);
    // A member whose type has changed since the map was saved keeps what the map says.
    assert_contains(
        ImportJsonProperties("{'name':'g','type':'class','propertytype':'Gem','value':{'w':'heavy'}}"),
        "g=Gem{ w='heavy' way");
}

TEST(EnumsAreReadAsTextOrAsNumbers) {
    const char *Properties = "<property name='a' propertytype='Way' value='Down'/>"
                             "<property name='b' propertytype='Tags' value='A,C'/>"
                             "<property name='c' type='int' propertytype='Tags' value='6'/>"
                             "<property name='d' propertytype='Tags' value=''/>"
                             "<property name='e' propertytype='Way' value='Left'/>"
                             "<property name='f' type='int' propertytype='Way' value='2'/>";
    const char *Without = ImportXmlProperties(Properties);
    assert_contains(Without, " a='Down' b='A,C' c=6 d='' e='Left' f=2\n");
    assert_contains(Without, "defines the enum 'Tags', so its values are kept as text or numbers (3 times)");
    PutSource("game.tiled-project", Project);
    const char *With = ImportXmlProperties(Properties);
    assert_contains(
        With, " a=Way.Down b=Tags{ Tags.A Tags.C } c=Tags{ Tags.B Tags.C } d=Tags{ } e=Way.Left f=Way.2\n");
    assert_contains(With, "m.tmx:1: warning: the enum 'Way' has no value 'Left', so that is added to it");
    assert_int_equal(Imported.Enums.Items[0].EntryCount, 4);
}

static const char *IntProperties(const char *Names, u32 Value) {
    const char *Text = "";
    for (; *Names; Names++)
        Text = Format("%s<property name='%c' type='int' value='%u'/>", Text, *Names, Value);
    return Format("<properties>%s</properties>", Text);
}

TEST(AnObjectInheritsFromItsTemplateThenItsTileThenItsClass) {
    PutSource("game.tiled-project", Project);
    PutSource("a.tsx",
              Format("<tileset name='a' " SHEET ">" IMAGE "<tile id='2' type='Orc'>%s</tile></tileset>",
                     IntProperties("bcd", 2)));
    PutSource("t/orc.tx",
              Format("<template><tileset firstgid='11' source='../a.tsx'/><object name='Og' gid='13' "
                     "width='16' height='16' rotation='180' visible='0'>%s</object></template>",
                     IntProperties("cd", 3)));
    PutSource("t/boss.tj", "{'type':'template','object':{'template':'orc.tx','type':'Boss','properties':"
                           "[{'name':'f','type':'file','value':'ai.lua'}]}}");
    assert_string_equal(
        ImportXml(XmlTileset("", ""),
                  Format("<object id='1' template='t/orc.tx' x='16'>%s</object>"
                         "<object id='2' template='t/orc.tx' name='Ug' gid='1' y='40' width='2' height='4' "
                         "rotation='0' visible='1'/><object id='3' template='t/boss.tj' x='16' y='80'/>",
                         IntProperties("d", 4))),
        "1 Orc 8,8 16x16 @100003 Name:'Og' Angle:180deg IsHidden:1b a=1 b=2 c=3 d=4\n"
        "2 Object 1,38 2x4 @1 Name:'Ug' c=3 d=3\n"
        "3 Boss 8,88 16x16 @100003 Name:'Og' Angle:180deg IsHidden:1b b=2 c=3 d=3 f=<t/ai.lua>\n"
        "tile 3 Class:TileClass.Orc a=1 b=2 c=2 d=2\n");
}

TEST(BadTemplatesAreErrorsThatNameThePlace) {
    const char *Object = "\n<object id='1' template='a.tx'/>";
    assert_string_equal(ImportXml("", Object), "m.tmx:2: cannot read a.tx: there is no such file\n");
    PutSource("a.tx", "<template/>");
    assert_string_equal(ImportXml("", Object), "m.tmx:2: 'a.tx' is no template, as it has no object\n");
    PutSource("a.tx", "<template><object template='b.tx'/></template>");
    PutSource("b.tx", "<template><object template='./a.tx'/></template>");
    assert_string_equal(ImportXml("", Object), "b.tx:1: the template './a.tx' is made from itself\n");
    for (u32 Index = 0; Index < 20; Index++)
        PutSource(Index ? Format("%u.tx", Index) : "a.tx",
                  Format("<template><object template='%u.tx'/></template>", Index + 1));
    assert_contains(ImportXml("", Object), "templates are nested more than 16 deep");
}

TEST(EveryObjectGetsAnIDOfItsOwnAndReferencesFollow) {
    const char *Text = ImportXml("<properties><property name='start' type='object' value='5'/></properties>",
                                 "<object/><object id='5'/>\n<object id='5'><properties>\n"
                                 "<property name='gone' type='object' value='6'/></properties></object>");
    assert_contains(
        Text, "map start=->5\n6 Object 0,0 0x0\n5 Object 0,0 0x0\n7 Object 0,0 0x0 TiledID:5 gone=null\n");
    assert_contains(Text, "m.tmx:2: warning: an object has a new ID");
    assert_contains(Text,
                    "m.tmx:3: warning: the reference to object 6 is cleared, as the map has no such object");
}

TEST(OnlyAPictureThatMustCoverAHigherIDIsRenumbered) {
    PutSource("s.tx",
              "<template><object><properties><property name='to' type='list'><item type='object' value='1'/>"
              "</property></properties></object></template>");
    const char *Objects =
        "<object id='1' gid='1' y='12'/><object id='2' gid='1' y='8'/><object id='3' gid='1' x='8' "
        "y='4'/><object id='4' template='s.tx'/><object id='5' template='s.tx'/>";
    assert_contains(ImportXml(XmlTileset("", ""), Objects),
                    "6 Object 4,8 8x8 @1 TiledID:1\n2 Object 4,4 8x8 @1\n3 Object 12,0 8x8 @1\n"
                    "4 Object 0,0 0x0 to=[ ->6 ]\n5 Object 0,0 0x0 to=[ ->6 ]\n");
    const char *ByIndex = Format("%s<objectgroup draworder='index'>%s<object id='9' gid='1' y='90'/>"
                                 "<object id='8' gid='1' y='89'/></objectgroup>",
                                 XmlTileset("", ""), Objects);
    const char *Text = ImportXml(ByIndex, "");
    assert_contains(Text, "1 Object 4,8 8x8 @1\n");
    assert_contains(Text, "9 Object 4,86 8x8 @1\n10 Object 4,85 8x8 @1 TiledID:8\n");
}

TEST(PicturesInACrowdAreDrawnInTiledsOrder) {
    buffer Objects = {0};
    u64 Seed = 1;
    for (u32 ID = 1; ID <= 400; ID++) {
        u32 Range = ID % 2 ? 30 : 600, X = (u32)(NextRandom(&Seed) % Range),
            Y = (u32)(NextRandom(&Seed) % Range);
        AppendFormat(&Objects, "<object id='%u' gid='1' x='%u' y='%u' width='%u'/>", ID, X, Y,
                     ID % 50 ? 8U : 500U);
    }
    ImportXml(XmlTileset("", ""), KeepBuffer(&Objects));
    const import_objects *All = &Imported.Levels.Items[0].Objects;
    assert_int_equal(All->Count, 400);
    ForEach(const import_object, A, All)
        ForEach(const import_object, B, All)
            if (fabs(A->Middle.X - B->Middle.X) < (A->Size.X + B->Size.X) / 2 &&
                fabs(A->Middle.Y - B->Middle.Y) < 8)
                assert_int_equal(A->ID < B->ID,
                                 A->Middle.Y == B->Middle.Y ? A < B : A->Middle.Y < B->Middle.Y);
}

TEST(ALayersOffsetMovesItsObjectsAndHiddenPicturesGetAHiddenLayer) {
    assert_string_equal(
        ImportXml(
            Format("%s<group offsetx='100'><objectgroup name='Traps' offsety='20'><object id='1' gid='1'/>"
                   "<object id='2' gid='1' visible='0'/><object id='3' visible='0'/></objectgroup></group>",
                   XmlTileset("", "")),
            ""),
        "1 Object 104,16 8x8 @1\n2 Object 104,16 8x8 @1 IsHidden:1b\n3 Object 100,20 0x0 IsHidden:1b\n");
    const import_level *Level = Imported.Levels.Items;
    for (u32 Index = 0; Index < Level->Objects.Count; Index++) {
        layer Layer;
        assert_true(FindLayer(Level->Data, Level->Objects.Items[Index].Layer, &Layer));
        assert_string_equal(Layer.Name, Index == 1 ? "Traps (hidden)" : "Traps");
        assert_int_equal(Layer.IsHidden, Index == 1);
        assert_int_equal(Layer.Depth, 1);
        assert_true(LengthV2(Layer.Offset) == 0);
    }
}

TEST(AMapAndItsLayersGiveTheLevelItsFields) {
    PutSource("game.tiled-project", Project);
    assert_string_equal(ImportJson("'class':'Cave','properties':[{'name':'Class','value':'mine'}],", ""),
                        "map Class:'Cave' dark=1b Class='mine'\n");
    const char *Layer =
        Format("<objectgroup name='Sky' class='Cave'>%s</objectgroup>", IntProperties("z", 2));
    assert_string_equal(
        ImportXml(Format("%s%s", Layer, Layer), ""),
        "map Sky: class='Cave' Sky: dark=1b Sky: z=2 Sky 2: class='Cave' Sky 2: dark=1b Sky 2: z=2\n");
}

TEST(TilesKeepTheirClassesPropertiesAndCollisionShapes) {
    const char *Wanted =
        "tile 2 Class:TileClass.Ice Collision:CollisionShape[ CollisionShape{ Shape:Shape.Rectangle CenterX:4f "
        "CenterY:6f Width:8f Height:4f Name:'floor' k=5 } CollisionShape{ Shape:Shape.Polyline CenterX:3f CenterY:1f "
        "Width:4f Height:2f Points:CollisionPoint[ CollisionPoint{ X:1f Y:0f } CollisionPoint{ X:5f Y:2f } ] } ] s=2\n";
    assert_string_equal(
        ImportXml(
            XmlTileset("", Format("<tile id='1' class='Ice'>%s<objectgroup draworder='index' id='2'><object "
                                  "id='1' name='floor' y='4' width='8' height='4'>%s</object><object id='2' "
                                  "x='1'><polyline points='0,0 4,2'/></object></objectgroup></tile>",
                                  IntProperties("s", 2), IntProperties("k", 5))),
            ""),
        Wanted);
    assert_string_equal(
        ImportJson(
            "'tilesets':[{'firstgid':1,'name':'a'," JSON_SHEET ",'tileproperties':{'1':{'s':2}},"
            "'tilepropertytypes':{'1':{'s':'int'}},'tiles':{'1':{'type':'Ice','objectgroup':{'objects':["
            "{'name':'floor','y':4,'width':8,'height':4,'properties':{'k':5}},"
            "{'x':1,'polyline':[{'x':0,'y':0},{'x':4,'y':2}]}],'opacity':1,'type':'objectgroup'}}}}],",
            ""),
        Wanted);
}

TEST(TheNearestDefinitionsAreUsedIfTheMapNamesAny) {
    const char *Map =
        PutSource("p/maps/m.tmx", XmlMap("<objectgroup><object id='1' type='Orc'/></objectgroup>"));
    const char *Types = "<objecttypes><objecttype name='Orc' color='#a0a0a4'><property name='hp' type='int' "
                        "default='7'/></objecttype></objecttypes>";
    PutSource("objecttypes.xml", Replace(Types, "Orc", "Elf"));
    assert_string_equal(ImportPath(Map), "1 Orc 0,0 0x0\n");
    assert_int_equal(Imported.Classes.Count, 0);
    PutSource("objecttypes.xml", Replace(Types, "Orc", "ORC"));
    assert_string_equal(ImportPath(Map), "1 ORC 0,0 0x0 hp=7\n");
    PutSource("objecttypes.xml", Types);
    assert_string_equal(ImportPath(Map), "1 Orc 0,0 0x0 hp=7\n");
    PutSource("p/a.tiled-project", "{}"); // The search ends at a project.
    assert_string_equal(ImportPath(Map), "1 Orc 0,0 0x0\n");
    PutSource("p/a.tiled-project", "{'objectTypesFile':'t.json'}");
    PutSource("p/t.json", "[{'name':'Orc','properties':[{'name':'hp','type':'int','value':8}]}]");
    assert_string_equal(ImportPath(Map), "1 Orc 0,0 0x0 hp=8\n");
}

// Classes C0 to C<Count>, each with Width members of the next.
static const char *NestedClasses(u32 Count, u32 Width) {
    buffer Out = {0};
    AppendFormat(&Out, "{'propertyTypes':[{'name':'C%u','type':'class','members':[]}", Count);
    for (u32 Class = Count; Class--;) {
        AppendFormat(&Out, ",{'name':'C%u','type':'class','members':[", Class);
        for (u32 Member = 0; Member < Width; Member++)
            AppendFormat(&Out, "%s{'name':'m%u','type':'class','propertyType':'C%u'}", Member ? "," : "",
                         Member, Class + 1);
        AppendFormat(&Out, "]}");
    }
    AppendFormat(&Out, "]}");
    return KeepBuffer(&Out);
}

TEST(BrokenDefinitionsOnlyGiveAWarning) {
    const char *const Cases[][2] = {
        {"{'propertyTypes':[", "a.tiled-project:1: warning: "},
        {"{'objectTypesFile':'gone.xml'}", "gone.xml: warning: there is no such file"},
        {Replace(Project, "'propertyType':'Gem'", "'propertyType':'Pack'"), "the class 'Pack' holds itself"},
        {Replace(Project, "'float','value':1", "'float','value':'x'"), "members[0].value: warning: "},
        {NestedClasses(9, 20), "more than the limit of 4 million values"},
        {NestedClasses(200, 1), "nested more than 64 deep"},
    };
    for (u32 Index = 0; Index < ArrayCount(Cases); Index++) {
        PutSource("a.tiled-project", Cases[Index][0]);
        const char *Text = ImportXml("", "<object id='1' type='Orc'/>");
        assert_contains(Text, "1 Orc 0,0 0x0\n");
        assert_contains(Text, Cases[Index][1]);
        assert_contains(Text, ", so this file's types are not used\n");
    }
    assert_string_equal(ImportXml("", "<object id='1'/>"), "1 Object 0,0 0x0\n");
}

TEST(InheritanceCannotMultiplyAMapWithoutLimit) {
    buffer Template = {0}, Objects = {0};
    AppendFormat(&Template, "<template><object><text>%01000000d</text></object></template>", 0);
    PutSource("a.tx", KeepBuffer(&Template));
    for (u32 Index = 0; Index < 300; Index++)
        AppendFormat(&Objects, "<object template='a.tx'/>");
    assert_string_equal(
        ImportXml("", KeepBuffer(&Objects)),
        "m.tmx:1: classes, templates and tiles pass on more than the limit of 4 million values\n");
}

TEST(TheNamesOfTypesHaveALimit) {
    const char *Cause = "is longer than the limit of 1024 bytes for a name";
    assert_lacks(ImportXml("", Format("<object type='%01024d'/>", 0)), Cause);
    assert_contains(ImportXml("", Format("<object type='%01025d'/>", 0)), Cause);
    assert_contains(ImportXml("", Format("<object class='%01025d'/>", 0)), Cause);
    assert_contains(
        ImportXml(
            "",
            Format(
                "<object><properties><property name='a' type='class' propertytype='%01025d'/></properties></object>",
                0)),
        Cause);
}

TEST(ManyPropertiesOverrideByName) {
    PutSource("a.tx", Format("<template><object>%s</object></template>",
                             IntProperties("abcdefghijklmnopqrstuvw", 1)));
    const char *Text = ImportXml("", Format("<object template='a.tx'>%s</object>", IntProperties("bwxx", 2)));
    assert_contains(Text, " a=1 b=2 c=1 ");
    assert_contains(Text, " v=1 w=2 x=2\nm.tmx:1: warning: the property 'x' is given twice");
}

TEST(BadValuesAreNamedWithTheirPlace) {
    static const char *const Objects[][2] = {
        {"<object x='left'/>", "m.tmx:1: 'x' must be a number from"},
        {"<object id='-1'/>", "m.tmx:1: 'id' must be a whole number"},
        {"<object gid='17'/>", "m.tmx:1: "},
        {"<object><polygon points='0,0 1;2'/></object>", "must be two numbers such as 16,-8, not '1;2'"},
        {"<object><polygon points='0,0,5'/></object>", "not '0,0,5'"},
        {"<object><text halign='middle'/></object>", "'halign' must be left, center, right or justify"},
        {"<object><properties><property value='1'/></properties></object>", "'name' is missing"},
        {"<object><properties><property name='hp' type='int' value='1.5'/></properties></object>",
         "must be a whole number, not '1.5'"},
    };
    for (u32 Index = 0; Index < ArrayCount(Objects); Index++) {
        assert_contains(ImportXml(XmlTileset("", ""), Objects[Index][0]), Objects[Index][1]);
        assert_true(Imported.Report.HasFailed);
    }
    assert_string_equal(
        ImportJsonProperties("{'name':'a','type':'class','value':3}"),
        "m.tmj: layers[0].objects[0].properties[0].value: the value of a class must be an object\n");
    const char *Text =
        ImportXml("", "<object id='1' mass='2'><star/><properties><property name='v' type='vec' "
                      "value='1 2'/></properties></object>");
    assert_contains(Text, " v='1 2'\nm.tmx:1: warning: Tiled has no property type 'vec'");
    assert_contains(Text, "'mass' of 'object' is not imported");
    assert_contains(Text, "'star' of 'object' is not imported");
}

TEST(ANewGameListsWhatOnlyUnknownDataCouldKeep) {
    import_job Import = {
        PuzzleSchema(), .IsForNewGame = true,
        .Path = PutFile("a.tsx", Literal("<tileset name='a' tilewidth='8' tileheight='8'><properties>"
                                         "<property name='by' value='me'/></properties></tileset>"))};
    buffer Report = {0};
    assert_true(ReadImport(&Import));
    AppendImportReport(&Report, &Import.Report);
    assert_contains(BufferString(&Report), "the property 'by' of the tileset 'a' is not imported");
    FreeBuffer(&Report);
    FreeImport(&Import);
}
