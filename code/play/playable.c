#include "play/playable.h"

#include "platform/platform.h"
#include "play/actions.h"

const member *SolutionMemberOf(const schema *Schema) {
    const char *Name = Schema->Game.SolutionMember;
    return Name ? FindMember(&Schema->Tables[Table_Settings], TextOf(Name)) : NULL;
}

static void CheckMoves(schema *Schema, const puzzle_rules *Rules) {
    if (!Rules->Prepare || !Rules->Step || !Rules->Show || !Rules->Moves || !Rules->MoveCount)
        AddMistake(Schema, "the game", "Puzzle needs Moves, MoveCount, Prepare, Step and Show");
    for (u32 Index = 0; Rules->Moves && Index < Rules->MoveCount; Index++) {
        char Letter = Rules->Moves[Index].Letter;
        b32 IsUsable = Letter > ' ' && Letter <= '~' && !IsUpper(Letter);
        if (!IsUsable)
            AddMistake(Schema, "the game", "Puzzle.Moves[%u] needs a visible ASCII Letter that is no capital",
                       Index);
        u32 Actions = Rules->Moves[Index].Input / TABULA_ACTION_INPUT(0), Known = Schema->Game.ActionCount;
        if (Known && Known < MAX_ACTIONS && Actions >> Known)
            AddMistake(Schema, "the game", "the Input of Puzzle.Moves[%u] is an action that Actions lacks",
                       Index);
        for (u32 Earlier = 0; IsUsable && Earlier < Index; Earlier++)
            if (Rules->Moves[Earlier].Letter == Letter)
                AddMistake(Schema, "the game", "two of Puzzle.Moves have the Letter '%c'", Letter);
    }
}

static void CheckPlayType(schema *Schema, const char *What, const char *Name) {
    const member *Type = Schema->Tables[Table_Entities].Type;
    if (Name && Type && !FindEntryByName(Type->Type.Enum, TextOf(Name)))
        AddMistake(Schema, "the game", "%s names '%s', which is no entity type; use an entry of %s", What,
                   Name, Type->Type.Enum->Name);
}

static void CheckResolution(schema *Schema, const tabula_screen *Screen) {
    if (!Screen->Width != !Screen->Height || Maximum(Screen->Width, Screen->Height) > TABULA_MAX_RESOLUTION)
        AddMistake(Schema, "the game", "Screen is %u by %u pixels; give both sides, from 1 to %d, or neither",
                   Screen->Width, Screen->Height, TABULA_MAX_RESOLUTION);
}

b32 CheckPlayDeclarations(schema *Schema) {
    const game *Game = &Schema->Game;
    const puzzle_rules *Rules = &Game->Puzzle;
    const member *Solution = SolutionMemberOf(Schema);
    b32 HasRules = Rules->Prepare || Rules->Step || Rules->Show || Rules->MoveCount;
    // A member with a mistake of its own is missing from the layout.
    b32 MayBeMissing =
        Schema->Mistakes.Count && Schema->Tables[Table_Settings].MemberCount < Game->Settings.MemberCount;
    if (HasRules && Game->Tick)
        AddMistake(Schema, "the game", "it has either Tick or Puzzle, not both");
    else if (HasRules)
        CheckMoves(Schema, Rules);
    if (Game->SolutionMember &&
        (Solution ? !IsTextKind(Solution->Type.Kind) || Solution->Type.Shape != Shape_One : !MayBeMissing))
        AddMistake(Schema, "the game", "SolutionMember names '%s', which is no string in the settings",
                   Game->SolutionMember);
    CheckActions(Schema);
    CheckResolution(Schema, &Game->Screen);
    CheckPlayType(Schema, "Avatar", Game->Avatar);
    CheckPlayType(Schema, "Camera", Game->Camera);
    return !Schema->Mistakes.Count;
}

b32 AcceptGame(schema *Schema, const game *Game, const schema_extensions *Extensions, problem *Problem) {
    BuildExtendedSchema(Schema, Game, Extensions, Problem);
    if (CheckPlayDeclarations(Schema))
        return true;
    buffer Lines = {0};
    AppendMistakes(&Lines, Schema);
    text List = BufferText(&Lines), Heading = TakeUntil(&List, '\n');
    SetProblem(Problem, "%.*s", Spread(Heading));
    Platform()->ExplainRefusal(List);
    FreeBuffer(&Lines);
    return false;
}
