// JSON for other engines. It is only written. docs/json.md describes it.
#pragma once

#include "level/level.h"

#define JSON_VERSION 1

internal void WriteJsonLevel(const level *Level, enum_spelling Spelling, buffer *Out);
