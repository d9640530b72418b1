#include "cli/commands.h"

#include "base/path.h"
#include "format/level_file.h"
#include "platform/module.h"
#include "scene/scene.h"

#define RENDER_CELL_SIZE 64
#define MAX_RENDER_SIZE 4096

int ReportUsage(const char *Format, ...) {
    buffer Message = {0};
    va_list Arguments;
    va_start(Arguments, Format);
    AppendText(&Message, Literal("tabula: "));
    AppendFormatList(&Message, Format, Arguments);
    va_end(Arguments);
    AppendText(&Message, Literal("\nTry 'tabula --help'.\n"));
    Platform()->PrintError(BufferText(&Message));
    FreeBuffer(&Message);
    return Exit_Usage;
}

// Also frees them.
static int PrintDiagnostics(diagnostics *Diagnostics, const char *Path) {
    int Status = HasErrors(Diagnostics) ? Exit_Failed : Exit_Fine;
    buffer Lines = {0};
    AppendDiagnostics(&Lines, Diagnostics, TextOf(Path));
    Platform()->PrintError(BufferText(&Lines));
    FreeBuffer(&Lines);
    FreeDiagnostics(Diagnostics);
    return Status;
}

static loaded_level LoadAndReport(const schema *Schema, const char *Path) {
    diagnostics Diagnostics = {0};
    loaded_level Loaded = LoadLevel(Schema, Path, &Diagnostics);
    PrintDiagnostics(&Diagnostics, Path);
    return Loaded;
}

static int WriteConverted(const level *Level, level_format Format, enum_spelling Spelling, const char *Out) {
    diagnostics Diagnostics = {0};
    buffer Bytes = {0};
    problem Problem;
    if (EncodeLevel(Level, Format, Spelling, &Bytes, &Diagnostics)) {
        if (DoStringsMatch(Out, "-"))
            Platform()->Print(BufferText(&Bytes));
        else if (!Platform()->Files.Save(Out, BufferText(&Bytes), &Problem))
            Report(&Diagnostics, Severity_Error, InFile, "%s", Problem.Text);
    }
    FreeBuffer(&Bytes);
    return PrintDiagnostics(&Diagnostics, Out);
}

int ConvertCommand(const schema *Schema, const char *In, const char *Out, convert_options Options) {
    level_format Format = Format_Text;
    if (!DoStringsMatch(Out, "-") && !FormatOfExtension(TextOf(Out), &Format))
        return ReportUsage("cannot tell which format '%s' should have: use .omm, .bin, or - to print text",
                           Out);
    if (Format == Format_Text ? Options.IsClassic : Options.UsesNumbers)
        return ReportUsage(Format == Format_Text ? "--classic needs a .bin file"
                                                 : "--numbers needs text output");

    loaded_level Loaded = LoadAndReport(Schema, In);
    if (!Loaded.Level)
        return Exit_Failed;
    if (Format == Format_Binary && (Options.IsClassic || Loaded.Format == Format_Classic))
        Format = Format_Classic;
    int Status =
        WriteConverted(Loaded.Level, Format, Options.UsesNumbers ? Enums_AsNumbers : Enums_AsNames, Out);
    FreeLevel(Loaded.Level);
    return Status;
}

static b32 CheckFile(const schema *Schema, const char *Path) {
    diagnostics Diagnostics = {0};
    FreeLevel(LoadLevel(Schema, Path, &Diagnostics).Level);
    b32 Passes = !HasErrors(&Diagnostics) && !Diagnostics.Counts[Severity_Finding];
    PrintDiagnostics(&Diagnostics, Path);
    if (Passes) {
        Platform()->Print(TextOf(Path));
        Platform()->Print(Literal(": ok\n"));
    }
    return Passes;
}

// A folder stands for the levels in it. One without any is reported as what it is.
static b32 CheckPath(const schema *Schema, text Path) {
    arena Arena = {0};
    text_array Files = {0};
    if (Platform()->Files.Stamp(Path.Data).Kind == File_Folder)
        ListLevelFiles(TextOf(PushFormat(&Arena, "%s%s", Path.Data, FileNameOf(Path).Size ? "/" : "")),
                       &Arena, &Files);
    b32 Passes = Files.Count || CheckFile(Schema, Path.Data);
    for (u32 Index = 0; Index < Files.Count; Index++)
        Passes &= CheckFile(Schema, Files.Items[Index].Data);
    FreeItems(&Files);
    FreeArena(&Arena);
    return Passes;
}

int CheckCommand(const schema *Schema, const text *Paths, u32 Count) {
    b32 Passes = true;
    for (u32 Index = 0; Index < Count; Index++)
        Passes &= CheckPath(Schema, Paths[Index]);
    return Passes ? Exit_Fine : Exit_Failed;
}

static b32 RenderLevel(level *Level, const char *Out, problem *Problem) {
    cell_range Bounds;
    if (!MeasureLevel(Level, &Bounds))
        Bounds = (cell_range){0};
    r32 Fitting = CellSizeToFit(Bounds, (rect){0, 0, MAX_RENDER_SIZE, MAX_RENDER_SIZE});
    r32 CellSize = SnapCellSize(Minimum(Fitting, RENDER_CELL_SIZE));
    v2 Size = {(r32)Maximum(floor(((r64)Bounds.Max.X - Bounds.Min.X + 2) * CellSize), 8),
               (r32)Maximum(floor(((r64)Bounds.Max.Y - Bounds.Min.Y + 2) * CellSize), 8)};

    painter Painter = {0};
    view_options Options = DefaultViewOptions();
    scene Scene = {.Painter = &Painter, .GameState = NewGameState(Level->Schema), .Options = &Options};
    BuildEntityIndex(Level);
    do {
        BeginPainting(&Painter, Size);
        PaintScene(&Scene, Level, ViewAround(RangeCenter(Bounds), ScaleV2(Size, 0.5F), CellSize));
    } while (!Platform()->IsPictureComplete());
    picture Picture = FinishPainting(&Painter, (color)RGB_COLOR(0x15161B));
    b32 Saved = Platform()->SavePicture(&Picture, (u32)Size.X, (u32)Size.Y, Out, Problem);
    Release(Scene.GameState);
    FreeScene(&Scene);
    FreePainter(&Painter);
    return Saved;
}

int RenderCommand(const schema *Schema, const char *In, const char *Out) {
    if (!EndsWithAnyCase(TextOf(Out), Literal(".png")) && !EndsWithAnyCase(TextOf(Out), Literal(".bmp")))
        return ReportUsage("cannot tell which format '%s' should have: use .png or .bmp", Out);
    level *Level = LoadAndReport(Schema, In).Level;
    if (!Level)
        return Exit_Failed;
    diagnostics Diagnostics = {0};
    problem Problem;
    if (!Platform()->PreparePictures(&Problem) || !RenderLevel(Level, Out, &Problem))
        Report(&Diagnostics, Severity_Error, InFile, "%s", Problem.Text);
    FreeLevel(Level);
    return PrintDiagnostics(&Diagnostics, Out);
}
