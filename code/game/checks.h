// Finds mistakes in a level's design, for the Problems panel and `tabula check`.
#pragma once

#include "game/world.h"

void FindMistakes(const tabula_check *Check);
