// The names of members as a designer reads them: "Wall color" for WallColor, wall_color or WALL_COLOR. A
// game's Label wins. The results last as the arena's memory does.
#pragma once

#include "editor/board/fields.h"

internal const char *NameInWords(arena *Arena, text Name);
internal const char *CaptionOfMember(arena *Arena, const member *Member);
internal const char *CaptionOfGroup(arena *Arena, const struct_layout *Layout, text Name); // A nested struct.
// For a member that is not shown below the headings of its nested structs: "Timer: Period".
internal const char *CaptionWithGroups(arena *Arena, const struct_layout *Layout, const member *Member);
// These add the name in the game's code to a tooltip, if the caption is another. Help and the result may be
// null.
internal const char *HelpWithName(arena *Arena, const char *Help, text Name, const char *Caption);
internal const char *HelpOfMember(arena *Arena, const member *Member);

// "Waves 2 Start delay". The indices count from 1.
internal const char *CaptionOfField(arena *Arena, const field_path *Field);

// The label of an undo step has the name in the code, as scripts and journals know it: "Set WallColor". This
// is what the user sees of it.
internal const char *CaptionOfStep(arena *Arena, const schema *Schema, const char *Label);
// If the reason why a step failed starts with the name of the step's member, this puts the caption there.
internal void CaptionProblemOfStep(arena *Arena, const schema *Schema, const char *Label, problem *Problem);
