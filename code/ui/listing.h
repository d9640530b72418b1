// The tree as scripts see it.
#pragma once

#include "ui/ui.h"

typedef array_of(element_info) element_list;

// The strings hold until the next pass.
internal void ListUIElements(ui *UI, element_list *Out);
