// Lists the UI's elements for scripts, which find them by name.
#pragma once

#include "ui/ui.h"

typedef array_of(element_info) element_list;

// The strings are valid until the next pass.
internal void ListUIElements(ui *UI, element_list *Out);
