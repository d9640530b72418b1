#include "editor/tilesets/sheet_grid.h"

#include <stdlib.h>

#define MOST_GUESSED_GAP 4
#define SMALLEST_GUESSED_TILE 6
#define LARGEST_GUESSED_TILE 256
#define MOST_SAMPLES_IN_LINE 1024
#define LEAST_CONVINCING_SCORE 1.5
#define SMALLEST_BLOCK 64 // In pixels. A block is a part of a sheet that holds several tiles.
#define MOST_BLOCKS 16
#define LEAST_REPETITION 0.1
#define CLEARLY_MORE_REPETITION 2.5

sheet_grid GridOfSheet(const tileset_sheet *Sheet) {
    return (sheet_grid){
        {Clamp(Sheet->TileSize.X, 1, MAX_CELL_PIXELS), Clamp(Sheet->TileSize.Y, 1, MAX_CELL_PIXELS)},
        (s32)Minimum(Sheet->Margin, MAX_CELL_PIXELS),
        (s32)Minimum(Sheet->Spacing, MAX_CELL_PIXELS)};
}

// The margin after the last tile may be missing.
static s32 CountTilesAlong(sheet_grid Grid, s32 Tile, s32 Length) {
    return Maximum(Length - Grid.Margin + Grid.Spacing, 0) / (Tile + Grid.Spacing);
}

pixels CountTilesAcross(sheet_grid Grid, const art_image *Image) {
    return (pixels){CountTilesAlong(Grid, Grid.TileSize.X, Image->Width),
                    CountTilesAlong(Grid, Grid.TileSize.Y, Image->Height)};
}

b32 CheckGridFits(sheet_grid Grid, const art_image *Image, problem *Problem) {
    pixels Places = CountTilesAcross(Grid, Image);
    if (!Places.X || !Places.Y)
        return Fail(Problem, "No such tile fits in an image of %d × %d pixels.", Image->Width, Image->Height);
    return (u32)(Places.X * Places.Y) <= TABULA_MAX_TILE_NUMBER ||
           Fail(Problem, "A tileset can have at most %u tiles.", TABULA_MAX_TILE_NUMBER);
}

pixel_rect PartAtPlace(sheet_grid Grid, cell Place) {
    return (pixel_rect){Grid.Margin + Place.X * (Grid.TileSize.X + Grid.Spacing),
                        Grid.Margin + Place.Y * (Grid.TileSize.Y + Grid.Spacing), Grid.TileSize.X,
                        Grid.TileSize.Y};
}

static color PixelOfImage(const art_image *Image, s32 X, s32 Y) {
    return Image->Pixels[(size_t)Y * (size_t)Image->Width + (size_t)X];
}

color ColorShownAt(const art_image *Image, pixel_rect Part, rect Rect, v2 At) {
    v2 Pixel = {(At.X - Rect.X) / Maximum(Rect.W, 1) * (r32)Part.W,
                (At.Y - Rect.Y) / Maximum(Rect.H, 1) * (r32)Part.H};
    return PixelOfImage(Image, Part.X + Clamp((s32)Pixel.X, 0, Part.W - 1),
                        Part.Y + Clamp((s32)Pixel.Y, 0, Part.H - 1));
}

// A column or a row of an image's pixels.
typedef struct {
    r64 Change;           // How much it differs from the line before it, from 0 to 1.
    b32 IsPlain, IsClear; // It has one colour, or is wholly transparent.
} pixel_line;

typedef struct {
    pixel_line *Lines;
    s32 Count;
    r64 Mean, Deviation; // Of the changes.
} line_profile;

static r64 DifferenceOfPixels(color A, color B) {
    if (!A.A || !B.A)
        return A.A != B.A;
    return fmin(abs(A.R - B.R) + abs(A.G - B.G) + abs(A.B - B.B) + abs(A.A - B.A), 160) / 160;
}

static line_profile ProfileLines(const art_image *Image, b32 AreColumns) {
    s32 Count = AreColumns ? Image->Width : Image->Height, Length = AreColumns ? Image->Height : Image->Width;
    s32 Step = Length / MOST_SAMPLES_IN_LINE + 1;
    line_profile Profile = {Allocate(pixel_line, (size_t)Count), .Count = Count};
    for (s32 Line = 0; Line < Count; Line++) {
        pixel_line *Out = &Profile.Lines[Line];
        s32 Before = Maximum(Line - 1, 0);
        color First = AreColumns ? PixelOfImage(Image, Line, 0) : PixelOfImage(Image, 0, Line);
        Out->IsPlain = true;
        for (s32 At = 0; At < Length; At += Step) {
            color Here = AreColumns ? PixelOfImage(Image, Line, At) : PixelOfImage(Image, At, Line);
            color Beside = AreColumns ? PixelOfImage(Image, Before, At) : PixelOfImage(Image, At, Before);
            Out->Change += DifferenceOfPixels(Here, Beside) * Step / Length;
            Out->IsPlain &= DifferenceOfPixels(Here, First) == 0;
        }
        Out->IsClear = Out->IsPlain && !First.A;
    }
    return Profile;
}

// Keeps one line in every Scale, and works out their mean and deviation.
static void ShrinkProfile(line_profile *Profile, s32 Scale) {
    r64 Squares = 0;
    Profile->Count /= Scale;
    for (s32 Line = 0; Line < Profile->Count; Line++) {
        Profile->Lines[Line] = Profile->Lines[(size_t)Line * (size_t)Scale];
        Profile->Mean += Profile->Lines[Line].Change / Profile->Count;
        Squares += Profile->Lines[Line].Change * Profile->Lines[Line].Change / Profile->Count;
    }
    Profile->Deviation = sqrt(fmax(Squares - Profile->Mean * Profile->Mean, 1e-9));
}

// A gap between tiles has one colour, or repeats the edges of the tiles beside it.
static b32 IsGapAt(const line_profile *Profile, s32 Start, s32 Width) {
    b32 IsPlain = true, Repeats = Width % 2 == 0;
    for (s32 At = Start; At < Start + Width; At++) {
        IsPlain &= Profile->Lines[At].IsPlain && (At == Start || Profile->Lines[At].Change == 0);
        Repeats &= Profile->Lines[At < Start + Width / 2 ? At : At + 1].Change == 0;
    }
    return IsPlain || Repeats;
}

// The picture changes more at the edges of tiles than inside them. This adds up how much more, in deviations.
// False if the lines cannot be cut like that.
static b32 WeighSeams(const line_profile *Profile, sheet_grid Grid, r64 *Sum, s32 *Seams) {
    s32 Tile = Grid.TileSize.X, Count = CountTilesAlong(Grid, Tile, Profile->Count);
    for (s32 Index = 1; Index < Count; Index++) {
        s32 End = Grid.Margin + Index * (Tile + Grid.Spacing), Start = End - Grid.Spacing;
        if (!IsGapAt(Profile, Start, Grid.Spacing))
            return false;
        r64 Change = 0;
        for (s32 At = Start; At <= End; At++)
            Change = fmax(Change, Profile->Lines[At].Change);
        if (Profile->Lines[Start - 1].IsClear &&
            Profile->Lines[End].IsClear) // It passes between two sprites.
            Change = Profile->Mean + Profile->Deviation;
        *Sum += (Change - Profile->Mean) / Profile->Deviation;
        ++*Seams;
    }
    for (s32 At = 0; Count && At < Grid.Margin; At++)
        if (!Profile->Lines[At].IsPlain && Profile->Lines[At + 1].Change > 0)
            return false;
    return Count > 0;
}

// Tiles mostly fill their sheet exactly.
static r64 RateFit(sheet_grid Grid, s32 Length) {
    s32 Left = (Length - Grid.Margin + Grid.Spacing) % (Grid.TileSize.X + Grid.Spacing);
    return Left == Grid.Margin || !Left ? 1 : Left <= Grid.Margin + Grid.Spacing + 1 ? 0.9 : 0.65;
}

static r64 RateGrid(const line_profile Profiles[2], sheet_grid Grid, s32 Usual) {
    r64 Sum = 0;
    s32 Seams = 0, Tile = Grid.TileSize.X;
    if (!WeighSeams(&Profiles[0], Grid, &Sum, &Seams) || !WeighSeams(&Profiles[1], Grid, &Sum, &Seams) ||
        !Seams)
        return 0;
    r64 Liking = Tile == Usual || Tile == 16 ? 1.35 : Tile % 8 == 0 ? 1 : 0.75;
    if (Grid.Margin && !Grid.Spacing && (Profiles[0].Count - 2 * Grid.Margin) % Tile)
        return 0;
    r64 Fit = RateFit(Grid, Profiles[0].Count) * RateFit(Grid, Profiles[1].Count);
    return Seams == 1 && Fit < 1 ? 0 : Sum / sqrt(Seams) * Liking * Fit; // Any picture has one sharp line.
}

static r64 SumSeams(const line_profile Profiles[2], sheet_grid Grid) {
    r64 Sum = 0;
    s32 Seams = 0;
    WeighSeams(&Profiles[0], Grid, &Sum, &Seams);
    WeighSeams(&Profiles[1], Grid, &Sum, &Seams);
    return Sum;
}

// Ground tiles join without a seam, so the sharpest lines of their sheet are those between blocks of them.
// A few large tiles are taken for such blocks, unless the picture is calm where smaller tiles would meet.
static sheet_grid DivideBlocks(const line_profile Profiles[2], sheet_grid Grid, s32 Tile) {
    s32 Block = Grid.TileSize.X;
    sheet_grid Finer = {{Tile, Tile}, 0, 0};
    b32 AreBlocks = Block >= SMALLEST_BLOCK && Block % Tile == 0 && !Grid.Margin && !Grid.Spacing &&
                    (Profiles[0].Count / Block) * (Profiles[1].Count / Block) <= MOST_BLOCKS;
    return AreBlocks && SumSeams(Profiles, Finer) > SumSeams(Profiles, Grid) ? Finer : Grid;
}

// Whether two squares of 2 by 2 samples, Step pixels apart, are the same.
static b32 DoSamplesMatch(const art_image *Image, cell A, cell B, s32 Step) {
    for (s32 Index = 0; Index < 4; Index++) {
        s32 X = Index % 2 * Step, Y = Index / 2 * Step;
        if (DifferenceOfPixels(PixelOfImage(Image, A.X + X, A.Y + Y), PixelOfImage(Image, B.X + X, B.Y + Y)) >
            0)
            return false;
    }
    return true;
}

// The share of the picture's details that it has again at this distance to the right, or down.
static r64 MeasureRepetition(const art_image *Image, s32 Distance, s32 Scale) {
    s32 Step = (Maximum(Image->Width, Image->Height) / Scale / MOST_SAMPLES_IN_LINE * 2 + 1) * Scale;
    r64 Details = 0, Repeated = 0;
    for (u32 IsDown = 0; IsDown < 2; IsDown++) {
        cell Shift = {IsDown ? 0 : Distance, IsDown ? Distance : 0};
        for (s32 Y = 0; Y + Shift.Y + Scale < Image->Height; Y += Step) {
            for (s32 X = 0; X + Shift.X + Scale < Image->Width; X += Step) {
                color Here = PixelOfImage(Image, X, Y);
                if (DifferenceOfPixels(Here, PixelOfImage(Image, X + Scale, Y)) == 0 ||
                    DifferenceOfPixels(Here, PixelOfImage(Image, X, Y + Scale)) == 0)
                    continue;
                Details++;
                Repeated += DoSamplesMatch(Image, (cell){X, Y}, (cell){X + Shift.X, Y + Shift.Y}, Scale);
            }
        }
    }
    return Repeated / fmax(Details, 1);
}

// Seamless tiles show no edges, but they share their texture. So a picture that repeats far more at two or
// four times the guessed size has tiles of that size.
static s32 GrowToRepetition(const art_image *Image, s32 Tile, s32 Scale) {
    r64 Finer = MeasureRepetition(Image, Tile, Scale);
    for (s32 Size = 2 * Tile; Size <= 4 * Tile && Size <= LARGEST_GUESSED_TILE * Scale; Size *= 2) {
        r64 Repetition = MeasureRepetition(Image, Size, Scale);
        if (Repetition > LEAST_REPETITION && Repetition > CLEARLY_MORE_REPETITION * Finer)
            return Size;
        Finer = fmax(Finer, Repetition);
    }
    return Tile;
}

static s32 TakeNumberOfName(text *Rest) {
    s32 Number = 0;
    for (; Rest->Size && IsDigit(Rest->Data[0]); *Rest = TextFrom(*Rest, 1))
        Number = Minimum(10 * Number + (Rest->Data[0] - '0'), MAX_ART_PIXELS / 10);
    return Number;
}

// 0 by 0 unless the name has a size that is smaller than the image.
static pixels FindSizeInName(const art_image *Image, text Name) {
    for (; Name.Size; Name = TextFrom(Name, 1)) {
        pixels Size = {TakeNumberOfName(&Name), 0};
        text Rest = TextFrom(Name, 1);
        Size.Y = StartsWith(Name, Literal("x")) ? TakeNumberOfName(&Rest) : 0;
        if (Minimum(Size.X, Size.Y) >= SMALLEST_GUESSED_TILE && Maximum(Size.X, Size.Y) <= MAX_CELL_PIXELS &&
            Size.X <= Image->Width && Size.Y <= Image->Height &&
            (Size.X < Image->Width || Size.Y < Image->Height))
            return Size;
    }
    return (pixels){0, 0};
}

// Art that has been enlarged changes only at multiples of its scale. A larger common divisor is taken for the
// size of plain tiles.
static s32 FindScaleOfArt(const line_profile Profiles[2]) {
    s32 Scale = 0;
    for (const line_profile *Profile = Profiles; Profile < Profiles + 2; Profile++) {
        for (s32 Line = 1; Line <= Profile->Count; Line++) {
            s32 Other = Line == Profile->Count || Profile->Lines[Line].Change > 0 ? Line : 0;
            for (s32 Rest; Other; Scale = Other, Other = Rest)
                Rest = Scale % Other;
        }
    }
    return Scale > 1 && Scale < SMALLEST_GUESSED_TILE ? Scale : 1;
}

static sheet_grid FindBestGrid(const line_profile Profiles[2], sheet_grid Best, s32 Named, s32 Usual) {
    r64 BestScore = LEAST_CONVINCING_SCORE;
    for (s32 Tile = Named ? Named : SMALLEST_GUESSED_TILE; Tile <= (Named ? Named : LARGEST_GUESSED_TILE);
         Tile++) {
        for (s32 Gaps = 0; Gaps < (MOST_GUESSED_GAP + 1) * (MOST_GUESSED_GAP + 1); Gaps++) {
            sheet_grid Grid = {{Tile, Tile}, Gaps % (MOST_GUESSED_GAP + 1), Gaps / (MOST_GUESSED_GAP + 1)};
            r64 Score = RateGrid(Profiles, Grid, Usual);
            Best = Score > BestScore ? Grid : Best;
            BestScore = fmax(Score, BestScore);
        }
    }
    return Best;
}

sheet_grid GuessGrid(const art_image *Image, text FileName, s32 Usual) {
    pixels Named = FindSizeInName(Image, FileName);
    s32 Shortest = Minimum(Image->Width, Image->Height), Plain = Clamp(Shortest, 1, Usual ? Usual : 16);
    if (!Image->Pixels || Named.X != Named.Y)
        return (sheet_grid){Named.X ? Named : (pixels){Plain, Plain}, 0, 0};
    line_profile Profiles[2] = {ProfileLines(Image, true), ProfileLines(Image, false)};
    s32 Scale = FindScaleOfArt(Profiles);
    Scale = Named.X % Scale ? 1 : Scale;
    Usual = Usual % Scale ? 0 : Usual / Scale;
    Plain = Named.X ? Named.X / Scale : Clamp(Shortest / Scale, 1, Usual ? Usual : 16);
    ShrinkProfile(&Profiles[0], Scale);
    ShrinkProfile(&Profiles[1], Scale);
    sheet_grid Best = FindBestGrid(Profiles, (sheet_grid){{Plain, Plain}, 0, 0}, Named.X / Scale, Usual);
    Best = Named.X ? Best : DivideBlocks(Profiles, Best, Plain);
    Release(Profiles[0].Lines);
    Release(Profiles[1].Lines);
    s32 Tile = Best.TileSize.X * Scale;
    if (!Named.X && !Best.Margin && !Best.Spacing)
        Tile = GrowToRepetition(Image, Tile, Scale);
    Tile = Minimum(Tile, MAX_CELL_PIXELS);
    return (sheet_grid){{Tile, Tile}, Best.Margin * Scale, Best.Spacing * Scale};
}

// Art without transparency marks its background with a colour that nobody paints with.
color GuessColorKey(const art_image *Image) {
    static const color Keys[] = {{255, 0, 255, 255}, {0, 255, 255, 255}, {0, 255, 0, 255}};
    size_t Counts[ArrayCount(Keys)] = {0}, Size = (size_t)Image->Width * (size_t)Image->Height;
    for (size_t At = 0; At < Size; At++) {
        if (Image->Pixels[At].A < 0xFF)
            return (color){0};
        for (u32 Key = 0; Key < ArrayCount(Keys); Key++)
            Counts[Key] += !memcmp(&Image->Pixels[At], &Keys[Key], sizeof(color));
    }
    for (u32 Key = 0; Key < ArrayCount(Keys); Key++)
        if (Counts[Key] > Size / 100)
            return Keys[Key];
    return (color){0};
}
