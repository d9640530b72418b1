#include "format/sokoban/sokoban.h"

#include "level/world_tables.h"
#include "meta/tokens.h"

// A list of moves that is not the solution becomes one comment: `Saved game (HEADING): MOVES`.
#define SAVED_GAME "Saved game"

static void AppendSavedGameComment(const sokoban_collection *Collection, const move_list *List, buffer *Out) {
    if (List->Heading.Size && !TextsMatch(List->Heading, Literal(SAVED_GAME)))
        AppendFormat(Out, SAVED_GAME " (%.*s): ", Spread(List->Heading));
    else
        AppendText(Out, Literal(SAVED_GAME ": "));
    JoinMoves(Collection, List, Out);
}

static b32 SplitSavedGameComment(text Comment, text *Heading, text *Moves) {
    if (!StartsWith(Comment, Literal(SAVED_GAME)))
        return false;
    size_t Start = Comment.Size;
    while (Start && Comment.Data[Start - 1] != ':')
        Start--;
    text Between = TextFrom(TextBefore(Comment, Start), strlen(SAVED_GAME));
    b32 HasHeading = StartsWith(Between, Literal(" (")) && EndsWithAnyCase(Between, Literal("):"));
    *Heading = HasHeading ? TextFrom(TextBefore(Between, Between.Size - 2), 2) : Literal(SAVED_GAME);
    *Moves = MovesOnLine(TextFrom(Comment, Start));
    sokoban_line Kind = KindOfLine(*Heading);
    return (HasHeading || Between.Size == 1) && Moves->Size && !HoldsAnyOf(*Moves, Literal(".")) &&
           !StartsWithSemicolon(*Heading) &&
           (Kind == Line_Text || (Kind == Line_Note && NamesSolution(*Heading)));
}

// The text may be too long for a char array.
static void SetSettingString(level *Level, const member *Member, text Value, place Place,
                             diagnostics *Diagnostics) {
    if (!Member || (!Value.Size && !GetSettingString(Level, Member).Size))
        return;
    buffer Token = {0};
    AppendQuoted(&Token, Value);
    u8 *Settings = FindStoredRow(&Level->Tables[Table_Settings].Rows, SINGLE_KEY);
    if (!ParseValue(&Level->Parser, &Member->Type, BufferText(&Token), Settings + Member->Offset))
        Report(Diagnostics, Severity_Error, Place, "%s: %s", Member->Name.Data, Level->Parser.Problem.Text);
    FreeBuffer(&Token);
}

static void AddLinesAsComments(level *Level, const sokoban_collection *Collection,
                               const sokoban_puzzle *Puzzle, line_span Span, buffer *Scratch) {
    b32 HasTitle = Puzzle->Title.Data && (SokobanTitleMember(Level->Schema) || !Puzzle->Title.Size);
    for (u32 Line = Span.First; Line < Span.End; Line++) {
        text Text = Collection->Lines.Items[Line], Comment = WithoutSemicolon(Text);
        if (!Comment.Size || IsFileComment(Text) || (HasTitle && Line == Puzzle->TitleLine))
            continue;
        SetBuffer(Scratch, Literal("// "));
        AppendText(Scratch, Comment);
        AddNote(Level, (note){.Kind = Note_Top, .Text = BufferText(Scratch)});
    }
}

void ReadPuzzleText(level *Level, const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                    const sign_grid *Grid, diagnostics *Diagnostics) {
    const member *SolutionMember = SokobanSolutionMember(Level->Schema);
    buffer Text = {0};
    move_list List,
        Solution = SolutionMember ? FindSolution(Collection, Puzzle, Grid, &Text) : (move_list){0};
    SetSettingString(Level, SokobanTitleMember(Level->Schema), Puzzle->Title,
                     AtLine(NumberOfLine(Collection, Puzzle->TitleLine)), Diagnostics);
    SetSettingString(Level, SolutionMember, BufferText(&Text),
                     AtLine(NumberOfLine(Collection, Solution.Whole.First)), Diagnostics);
    AddLinesAsComments(Level, Collection, Puzzle, (line_span){Puzzle->Whole.First, Puzzle->Board.First},
                       &Text);
    line_span Rest = LinesBelowBoard(Puzzle);
    for (u32 Done = Rest.First; NextMoveList(Collection, &Rest, &List); Done = Rest.First) {
        AddLinesAsComments(Level, Collection, Puzzle, (line_span){Done, List.Whole.First}, &Text);
        if (List.Whole.End == Solution.Whole.End)
            continue;
        SetBuffer(&Text, Literal("// "));
        AppendSavedGameComment(Collection, &List, &Text);
        AddNote(Level, (note){.Kind = Note_Top, .Text = BufferText(&Text)});
    }
    AddLinesAsComments(Level, Collection, Puzzle, Rest, &Text);
    FreeBuffer(&Text);
}

// A property such as `Author: Name` is written without a semicolon, because other programs look for it. Any
// other comment gets one, so that it is not read as a board, a title or moves.
static b32 IsProperty(const schema *Schema, text Comment) {
    if (StartsWithSemicolon(Comment) || NamesSolution(Comment) ||
        !(IsUpper(Comment.Data[0]) || IsLower(Comment.Data[0])))
        return false;
    sokoban_line Kind = KindOfLine(Comment);
    return Kind == Line_TitleKey ? !SokobanTitleMember(Schema)
                                 : Kind == Line_Note && HoldsAnyOf(Comment, Literal(":"));
}

void WriteSokobanComments(const level *Level, const key_map *Skipped, buffer *Comments, buffer *SavedGames) {
    ForEach(const note, Note, &Level->Notes) {
        text Comment = WithoutSlashes(Note->Text), Heading, Moves;
        if (!Comment.Size || IsIDNote(Note) || IsWallDrawing(Comment) ||
            GetMapped(Skipped, HashText(0, Comment)))
            continue;
        if (SplitSavedGameComment(Comment, &Heading, &Moves))
            AppendMoveList(SavedGames, Heading, Moves);
        else
            AppendFormat(SavedGames->Size ? SavedGames : Comments, "%s%.*s\n",
                         IsProperty(Level->Schema, Comment) ? "" : "; ", Spread(Comment));
    }
}

void HashPuzzleComments(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle, key_map *Hashes) {
    for (u32 Line = Puzzle->Whole.First; Line < Puzzle->Whole.End; Line++)
        SetMapped(Hashes, HashText(0, WithoutSemicolon(Collection->Lines.Items[Line])), 1);
    buffer Comment = {0};
    move_list List;
    for (line_span Rest = LinesBelowBoard(Puzzle); NextMoveList(Collection, &Rest, &List); Comment.Size = 0) {
        AppendSavedGameComment(Collection, &List, &Comment);
        SetMapped(Hashes, HashText(0, BufferText(&Comment)), 1);
    }
    FreeBuffer(&Comment);
}
