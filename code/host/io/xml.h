// Parses XML for the DLL. Expat is linked into the host, because a game's Makefile links its DLL with no
// library.
#pragma once

#include "platform/platform.h"

internal b32 ParseXmlBytes(text Bytes, xml_visitor *Visitor, problem *Problem);
