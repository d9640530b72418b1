// What a menu sends. It holds no pointer, so that a timeline can record it.
#pragma once

#include "base/base.h"

typedef struct {
    char Type[72]; // Empty if there is no command.
    r64 Value;
} menu_command;
