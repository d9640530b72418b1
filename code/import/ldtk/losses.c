// Gathers the features of an LDtk project that only guide its editing, and that Tabula lacks.
#include "import/ldtk/art.h"

void NoteLdtkLoss(ldtk_art *Art, ldtk_loss Kind, const char *Phrase) {
    buffer *List = &Art->Losses[Kind];
    if (!strstr(BufferString(List), Phrase))
        AppendFormat(List, "%s%s", List->Size ? ", " : "", Phrase);
}

void WarnOfLdtkLosses(ldtk_art *Art, const node *Project) {
    static const char *const Starts[] = {[LdtkLoss_Limit] =
                                             "these limits are not kept, but your Validate can test them",
                                         [LdtkLoss_Aid] = "these aids to editing are not kept"};
    for (u32 Kind = 0; Kind < LdtkLoss_KindCount; Kind++)
        if (Art->Losses[Kind].Size)
            WarnAt(Project, "%s: %s", Starts[Kind], BufferString(&Art->Losses[Kind]));
}
