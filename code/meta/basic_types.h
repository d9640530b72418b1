// The functions of the built-in item types other than enums, for their rows in type_table.c.
#pragma once

#include "meta/value.h"

internal item_parser ParseIntegerItem, ParseRealItem, ParseBoolItem, ParseColorItem, ParseStringItem;
internal item_printer PrintUnsignedItem, PrintSignedItem, PrintRealItem, PrintBoolItem, PrintColorItem,
    PrintStringItem;
internal item_matcher StringItemsMatch;
internal item_encoder EncodeNumberItem, EncodeColorItem, EncodeStringItem;

internal b32 FailOnFullPool(value_parser *Parser);
