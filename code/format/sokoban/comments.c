#include "format/sokoban/comments.h"

#include "base/hash.h"
#include "base/unicode.h"
#include "format/sokoban/moves.h"
#include "format/sokoban/walls.h"

// A list of moves that is not the solution is one comment: `Saved game (HEADING): MOVES`.
#define SAVED_GAME "Saved game"

static void AppendSavedGameRemark(const sokoban_collection *Collection, const move_list *List, buffer *Out) {
    if (List->Heading.Size && !TextsMatch(List->Heading, Literal(SAVED_GAME)))
        AppendFormat(Out, SAVED_GAME " (%.*s): ", Spread(List->Heading));
    else
        AppendText(Out, Literal(SAVED_GAME ": "));
    JoinMoves(Collection, List, Out);
}

static b32 SplitSavedGameRemark(text Remark, text *Heading, text *Moves) {
    if (!StartsWith(Remark, Literal(SAVED_GAME)))
        return false;
    size_t Start = Remark.Size;
    while (Start && Remark.Data[Start - 1] != ':')
        Start--;
    text Between = TextFrom(TextBefore(Remark, Start), strlen(SAVED_GAME));
    b32 HasHeading = StartsWith(Between, Literal(" (")) && EndsWithAnyCase(Between, Literal("):"));
    *Heading = HasHeading ? TextFrom(TextBefore(Between, Between.Size - 2), 2) : Literal(SAVED_GAME);
    *Moves = MovesOnLine(TextFrom(Remark, Start));
    sokoban_line Kind = KindOfLine(*Heading);
    return (HasHeading || Between.Size == 1) && Moves->Size && !HoldsAnyOf(*Moves, Literal(".")) &&
           !HasSemicolon(*Heading) && (Kind == Line_Text || (Kind == Line_Note && NamesSolution(*Heading)));
}

static void SetSettingString(level *Level, const member *Member, text Value) {
    if (Member && (Value.Size || GetSettingString(Level, Member).Size))
        StoreString(&Level->Pool, Value,
                    FindStoredRow(&Level->Tables[Table_Settings].Rows, 0) + Member->Offset);
}

static void AddRemarkLines(level *Level, const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                           line_span Span, buffer *Scratch) {
    b32 HasTitle = Puzzle->Title.Data && (SokobanTitleMember(Level->Schema) || !Puzzle->Title.Size);
    for (u32 Line = Span.First; Line < Span.End; Line++) {
        text Text = Collection->Lines.Items[Line], Remark = WithoutSemicolon(Text);
        if (!Remark.Size || IsFileComment(Text) || (HasTitle && Line == Puzzle->TitleLine))
            continue;
        SetBuffer(Scratch, Literal("// "));
        AppendText(Scratch, Remark);
        AddNote(Level, (note){.Kind = Note_Top, .Text = BufferText(Scratch)});
    }
}

void ReadPuzzleText(level *Level, const sokoban_collection *Collection, const sokoban_puzzle *Puzzle,
                    const sign_grid *Grid) {
    const member *SolutionMember = SokobanSolutionMember(Level->Schema);
    buffer Text = {0};
    move_list List,
        Solution = SolutionMember ? FindSolution(Collection, Puzzle, Grid, &Text) : (move_list){0};
    SetSettingString(Level, SokobanTitleMember(Level->Schema), Puzzle->Title);
    SetSettingString(Level, SolutionMember, BufferText(&Text));
    AddRemarkLines(Level, Collection, Puzzle, (line_span){Puzzle->Whole.First, Puzzle->Board.First}, &Text);
    line_span Rest = LinesBelowBoard(Puzzle);
    for (u32 Done = Rest.First; NextMoveList(Collection, &Rest, &List); Done = Rest.First) {
        AddRemarkLines(Level, Collection, Puzzle, (line_span){Done, List.Whole.First}, &Text);
        if (List.Whole.End == Solution.Whole.End)
            continue;
        SetBuffer(&Text, Literal("// "));
        AppendSavedGameRemark(Collection, &List, &Text);
        AddNote(Level, (note){.Kind = Note_Top, .Text = BufferText(&Text)});
    }
    AddRemarkLines(Level, Collection, Puzzle, Rest, &Text);
    FreeBuffer(&Text);
}

text RemarkOfNote(const note *Note) {
    text Text = Note->Text;
    while (StartsWith(Text, Literal("/")))
        Text = TextFrom(Text, 1);
    return TrimSpace(Text);
}

// A property such as `Author: Name` is written bare, as other programs look for it. The semicolon keeps any
// other comment from being read as a board, a title or moves.
static b32 IsProperty(const schema *Schema, text Remark) {
    if (HasSemicolon(Remark) || NamesSolution(Remark) ||
        !(IsUpper(Remark.Data[0]) || IsLower(Remark.Data[0])))
        return false;
    sokoban_line Kind = KindOfLine(Remark);
    return Kind == Line_TitleKey ? !SokobanTitleMember(Schema)
                                 : Kind == Line_Note && HoldsAnyOf(Remark, Literal(":"));
}

void WriteSokobanRemarks(const level *Level, const key_map *Said, buffer *Remarks, buffer *SavedGames) {
    for (u32 Index = 0; Index < Level->Notes.Count; Index++) {
        text Remark = RemarkOfNote(&Level->Notes.Items[Index]), Heading, Moves;
        if (!Remark.Size || IsWallsRemark(Remark) || GetMapped(Said, HashText(0, Remark)))
            continue;
        if (SplitSavedGameRemark(Remark, &Heading, &Moves)) {
            AppendByte(SavedGames, '\n');
            AppendMoveList(SavedGames, Heading, Moves);
        } else {
            AppendFormat(SavedGames->Size ? SavedGames : Remarks, "%s%.*s\n",
                         IsProperty(Level->Schema, Remark) ? "" : "; ", Spread(Remark));
        }
    }
}

void NoteWhatIsSaid(const sokoban_collection *Collection, const sokoban_puzzle *Puzzle, key_map *Said) {
    for (u32 Line = Puzzle->Whole.First; Line < Puzzle->Whole.End; Line++)
        SetMapped(Said, HashText(0, WithoutSemicolon(Collection->Lines.Items[Line])), 1);
    buffer Remark = {0};
    move_list List;
    for (line_span Rest = LinesBelowBoard(Puzzle); NextMoveList(Collection, &Rest, &List); Remark.Size = 0) {
        AppendSavedGameRemark(Collection, &List, &Remark);
        SetMapped(Said, HashText(0, BufferText(&Remark)), 1);
    }
    FreeBuffer(&Remark);
}
