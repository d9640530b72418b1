#include "import/starter/c_text.h"
#include "import/starter/printing.h"

#define MACRO_BREAK " \\\n      "

static void AppendListMacroName(buffer *Out, const char *Type, const char *Ending) {
    AppendUpperSnake(Out, TextOf(Type));
    AppendText(Out, TextOf(Ending));
}

static void PrintDesignedEnum(buffer *Out, const enum_definition *Enum, enum_style Style) {
    const char *Parameter = FindEntryByName(Enum, Literal("E")) ? "entry" : "E";
    if (Style.IsOfGrid)
        AppendText(Out, Literal("// The numbers in a grid layer's cells. ValueAt in rules.c reads them.\n"));
    AppendText(Out, Literal("#define "));
    AppendListMacroName(Out, Enum->Name, "_ENTRIES");
    AppendFormat(Out, "(%s)", Parameter);
    for (const enum_entry *Entry = Enum->Entries; Entry < Enum->Entries + Enum->EntryCount; Entry++) {
        AppendFormat(Out, " \\\n    %s(%s, %s, %s%u", Parameter, Style.Prefix, Entry->Name,
                     Style.IsBits ? "1 << " : "", Style.IsBits ? LowestBitIndex(Entry->Value) : Entry->Value);
        AppendCStringItem((c_writer){Out, MACRO_BREAK}, NULL, Entry->Help);
        AppendByte(Out, ')');
    }
    AppendFormat(Out, "\nDESCRIBED_ENUM(%s, ", Enum->Name);
    AppendListMacroName(Out, Enum->Name, "_ENTRIES)\n\n");
}

static void PrintMemberFlags(c_writer Writer, u32 Flags) {
    static const struct {
        u32 Flag;
        const char *Name;
    } Names[] = {{Member_IsPoint, "Member_IsPoint"},     {Member_IsOffset, "Member_IsOffset"},
                 {Member_IsDegrees, "Member_IsDegrees"}, {Member_IsSet, "Member_IsSet"},
                 {Member_IsLoop, "Member_IsLoop"},       {Member_HasGuides, "Member_HasGuides"}};
    buffer Item = {0};
    for (u32 Index = 0; Index < ArrayCount(Names); Index++)
        if (Flags & Names[Index].Flag)
            AppendFormat(&Item, "%s%s", Item.Size ? " | " : ".Flags = ", Names[Index].Name);
    if (Item.Size)
        AppendCItem(Writer, BufferText(&Item));
    FreeBuffer(&Item);
}

static void PrintMemberOptions(c_writer Writer, const member_definition *Member) {
    AppendCStringItem(Writer, "Label", Member->Label);
    AppendCStringItem(Writer, "Default", Member->Default);
    if (Member->Min != 0)
        AppendCNumberItem(Writer, "Min", Member->Min);
    if (Member->Min != Member->Max)
        AppendCNumberItem(Writer, "Max", Member->Max);
    AppendCStringItem(Writer, "AppliesTo", Member->AppliesTo);
    AppendCStringItem(Writer, "RefersTo", Member->RefersTo);
    AppendCStringItem(Writer, "FileTypes", Member->FileTypes);
    AppendCStringItem(Writer, "Table", Member->Table);
    PrintMemberFlags(Writer, Member->Flags);
    AppendCStringItem(Writer, "Help", Member->Help);
}

static void PrintDesignedStruct(buffer *Out, const char *Comment, struct_definition Struct) {
    const char *Parameter = "M";
    if (!Struct.MemberCount)
        return;
    for (u32 Index = 0; Index < Struct.MemberCount; Index++)
        Parameter = DoStringsMatch(Struct.Members[Index].Name, "M") ? "member" : Parameter;
    AppendFormat(Out, "%s#define ", Comment);
    AppendListMacroName(Out, Struct.Name, "_MEMBERS");
    AppendFormat(Out, "(%s)", Parameter);
    for (u32 Index = 0; Index < Struct.MemberCount; Index++) {
        const member_definition *Member = &Struct.Members[Index];
        AppendFormat(Out, " \\\n    %s(%s, %s", Parameter, Member->Type, Member->Name);
        PrintMemberOptions((c_writer){Out, MACRO_BREAK}, Member);
        AppendByte(Out, ')');
    }
    AppendFormat(Out, "\nDESCRIBED_STRUCT(%s, ", Struct.Name);
    AppendListMacroName(Out, Struct.Name, "_MEMBERS)\n\n");
}

void PrintGameHeader(buffer *Out, const game_design *Design) {
    const import_job *Import = Design->Survey.Import;
    AppendFormat(Out, "// The game's enums and structs, first made from %s's file ", Import->Editor);
    AppendCString(Out, FileNameOf(TextOf(Import->Path)));
    AppendFormat(
        Out,
        ". They are yours to edit.\n"
        "//\n"
        "// A member added to one of these lists is in the inspector and in the files at once. Levels leave out the\n"
        "// values that equal a Default, so changing one changes them. Lengths are in pixels, and Y grows down.\n"
        "#pragma once\n\n#include \"tabula.h\"\n\n#define CELL_PIXELS %u\n\n"
        "// An enum's numbers end up in files, so never reuse one. The texts are tooltips. List a new enum, or a struct\n"
        "// that members hold, in DescribeGame too.\n"
        "// clang-format off\n",
        Import->CellPixels);
    for (u32 Index = 0; Index < Design->Enums.Count; Index++)
        PrintDesignedEnum(Out, &Design->Enums.Items[Index], Design->EnumStyles.Items[Index]);
    ForEach(const struct_definition, Struct, &Design->Structs)
        PrintDesignedStruct(Out, "", *Struct);
    PrintDesignedStruct(
        Out, "// All types share one struct. The inspector shows a member for the types in its AppliesTo.\n",
        Design->Game.Entity);
    PrintDesignedStruct(Out, "// One for each level, from GetLevelSettings.\n", Design->Game.Settings);
    PrintDesignedStruct(Out, "// One for each tile of a tileset, from TabulaGetTileData.\n",
                        Design->Game.TileData);
    Out->Size--;
    AppendText(Out, Literal("// clang-format on\n"));
}
