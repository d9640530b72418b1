#include "host/io/io.h"
#include "host/os/os.h"

#ifdef TABULA_HAS_EXPAT
#include <expat.h>

#define XML_PIECE_SIZE ((size_t)1 << 20) // Expat copies what it is given, and counts it in an int.

// Expat's handlers are given the parser, whose user data is the visitor.
static xml_visitor *VisitorAtCurrentLine(XML_Parser Parser) {
    xml_visitor *Visitor = XML_GetUserData(Parser);
    Visitor->Line = XML_GetCurrentLineNumber(Parser);
    return Visitor;
}

static void StopXmlParser(XML_Parser Parser) {
    // Expat may call handlers after it has been stopped.
    XML_SetElementHandler(Parser, 0, 0);
    XML_SetCharacterDataHandler(Parser, 0);
    XML_SetSkippedEntityHandler(Parser, 0);
    XML_StopParser(Parser, XML_FALSE);
}

static void XMLCALL OnXmlOpen(void *Parser, const XML_Char *Name, const XML_Char **Attributes) {
    xml_visitor *Visitor = VisitorAtCurrentLine(Parser);
    if (!Visitor->Open(Visitor, Name, Attributes))
        StopXmlParser(Parser);
}

static void XMLCALL OnXmlText(void *Parser, const XML_Char *Text, int Size) {
    xml_visitor *Visitor = VisitorAtCurrentLine(Parser);
    if (!Visitor->Text(Visitor, (text){Text, (size_t)Size}))
        StopXmlParser(Parser);
}

static void XMLCALL OnXmlClose(void *Parser, const XML_Char *Name) {
    xml_visitor *Visitor = VisitorAtCurrentLine(Parser);
    if (!Visitor->Close(Visitor, Name))
        StopXmlParser(Parser);
}

// In a document that names a DTD, expat takes an unknown entity for one of the DTD's, and would leave it out.
// This passes it on as text, such as "&name;".
static void XMLCALL OnXmlSkippedEntity(void *Parser, const XML_Char *Name, int IsParameter) {
    buffer Spelled = {0};
    AppendFormat(&Spelled, "&%s;", Name);
    if (!IsParameter)
        OnXmlText(Parser, Spelled.Data, (int)Spelled.Size);
    FreeBuffer(&Spelled);
}

// Expat knows UTF-8, UTF-16 and ISO-8859-1. For a code page like windows-1252 it wants each byte's character.
static int XMLCALL DescribeCodePage(void *Unused, const XML_Char *Name, XML_Encoding *Encoding) {
    (void)Unused;
    for (u32 Byte = 0; Byte < ArrayCount(Encoding->map); Byte++) {
        char Utf8[8];
        conversion Result = OsConvertToUtf8(Name, (text){&(char){(char)Byte}, 1}, Utf8, sizeof(Utf8));
        // A byte that only begins a character means a multi-byte encoding, like GB2312, which fits no map.
        if (Result.End == Conversion_UnknownEncoding || Result.End == Conversion_CutShort)
            return XML_STATUS_ERROR;
        Encoding->map[Byte] = Result.Written ? (int)TakeCharacter(&(text){Utf8, Result.Written}) : -1;
    }
    return XML_STATUS_OK;
}

static const char *HintForXmlError(enum XML_Error Error) {
    if (Error == XML_ERROR_INVALID_TOKEN)
        return "; look for a bare & or <, or a letter that is not in the encoding that the first line names";
    if (Error == XML_ERROR_UNKNOWN_ENCODING || Error == XML_ERROR_INCORRECT_ENCODING)
        return "; save the file as UTF-8, and name that in its first line";
    return Error == XML_ERROR_NO_ELEMENTS || Error == XML_ERROR_UNCLOSED_TOKEN ? "; the file is cut short"
                                                                               : "";
}

b32 ParseXmlBytes(text Bytes, xml_visitor *Visitor, problem *Problem) {
    Visitor->Line = 0;
    XML_Parser Parser = XML_ParserCreate(0);
    if (!Parser)
        return Fail(Problem, "out of memory");
    XML_SetUserData(Parser, Visitor);
    XML_UseParserAsHandlerArg(Parser);
    XML_SetElementHandler(Parser, OnXmlOpen, OnXmlClose);
    XML_SetCharacterDataHandler(Parser, OnXmlText);
    XML_SetSkippedEntityHandler(Parser, OnXmlSkippedEntity);
    XML_SetUnknownEncodingHandler(Parser, DescribeCodePage, 0);

    b32 Ok = true;
    do {
        text Piece = TextBefore(Bytes, XML_PIECE_SIZE);
        Bytes = TextFrom(Bytes, Piece.Size);
        Ok = XML_Parse(Parser, Piece.Size ? Piece.Data : "", (int)Piece.Size, !Bytes.Size) == XML_STATUS_OK;
    } while (Ok && Bytes.Size);

    enum XML_Error Error = XML_GetErrorCode(Parser);
    if (!Ok && Error != XML_ERROR_ABORTED) {
        Visitor->Line = XML_GetCurrentLineNumber(Parser);
        SetProblem(Problem, "the XML is broken: %s%s", XML_ErrorString(Error), HintForXmlError(Error));
    }
    XML_ParserFree(Parser);
    return Ok;
}

#else

b32 ParseXmlBytes(text Bytes, xml_visitor *Visitor, problem *Problem) {
    (void)Bytes;
    Visitor->Line = 0;
    return Fail(Problem, "this build of Tabula cannot read XML, because it was made without expat");
}

#endif
