#include "play/playable.h"

const member *SolutionMemberOf(const schema *Schema) {
    const char *Name = Schema->Game.SolutionMember;
    return Name ? FindMember(&Schema->Tables[Table_Settings], TextOf(Name)) : NULL;
}

static b32 CheckMoves(const puzzle_rules *Rules, problem *Problem) {
    if (!Rules->Prepare || !Rules->Step || !Rules->Show || !Rules->Moves || !Rules->MoveCount)
        return Fail(Problem, "Puzzle needs Moves, MoveCount, Prepare, Step and Show");
    for (u32 Index = 0; Index < Rules->MoveCount; Index++) {
        char Letter = Rules->Moves[Index].Letter;
        if (Letter <= ' ' || Letter > '~' || IsUpper(Letter))
            return Fail(Problem, "Puzzle.Moves[%u] needs a visible ASCII Letter that is no capital", Index);
        for (u32 Earlier = 0; Earlier < Index; Earlier++)
            if (Rules->Moves[Earlier].Letter == Letter)
                return Fail(Problem, "two of Puzzle.Moves have the Letter '%c'", Letter);
    }
    return true;
}

static b32 CheckPlayType(const schema *Schema, const char *What, const char *Name, problem *Problem) {
    return !Name || FindEntryByName(Schema->Tables[Table_Entities].Type->Type.Enum, TextOf(Name)) ||
           Fail(Problem, "%s names '%s', which is no entity type", What, Name);
}

b32 CheckPlayDeclarations(const schema *Schema, problem *Problem) {
    const game *Game = &Schema->Game;
    const puzzle_rules *Rules = &Game->Puzzle;
    const member *Solution = SolutionMemberOf(Schema);
    b32 HasRules = Rules->Prepare || Rules->Step || Rules->Show || Rules->MoveCount;
    if (HasRules && Game->Tick)
        return Fail(Problem, "a game has either Tick or Puzzle, not both");
    if (Game->SolutionMember && (!Solution || !IsOneOfKind(&Solution->Type, Kind_String)))
        return Fail(Problem, "SolutionMember names '%s', which is no string in the settings",
                    Game->SolutionMember);
    return (!HasRules || CheckMoves(Rules, Problem)) &&
           CheckPlayType(Schema, "Avatar", Game->Avatar, Problem) &&
           CheckPlayType(Schema, "Camera", Game->Camera, Problem);
}
