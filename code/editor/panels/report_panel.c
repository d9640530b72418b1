// The Report panel: what the latest import or export wrote, and all that it could not keep.
#include "editor/panels/panel.h"

static void CopyReport(const panel *Panel) {
    buffer *Out = &Panel->Gui->Text;
    Out->Size = 0;
    for (text Lines = BufferText(&Panel->Files->Maps.Report); Lines.Size;) {
        text Line = TextFrom(TakeUntil(&Lines, '\n'), 1);
        AppendFormat(Out, "%.*s\n", Spread(Line));
    }
    Platform()->SetClipboard(BufferString(Out));
    ShowSuccess(Panel->Gui, "Copied the report");
}

static void TakeReportLine(gui *Gui, text *Lines) {
    text Line = TakeUntil(Lines, '\n');
    AddToastLabel(&Gui->UI, (toast_kind)(Line.Data[0] - '0'),
                  PushText(&Gui->Scratch, TextFrom(Line, 1)).Data);
}

// The first line is a summary, which stays in view beside the button.
static void DeclareReport(panel *Panel) {
    gui *Gui = Panel->Gui;
    text Lines = BufferText(&Panel->Files->Maps.Report);
    PushRow(&Gui->UI);
    TakeReportLine(Gui, &Lines);
    AddButton(&Gui->UI, "Copy All", "Copy Report", (ui_look){.FitsText = true, .YieldsName = true});
    PopUIElement(&Gui->UI);
    PushFillingList(&Gui->UI, 1, LIST_PANEL_LINES);
    while (Lines.Size)
        TakeReportLine(Gui, &Lines);
    PopUIElement(&Gui->UI);
}

static b32 IsReportShown(const panel *Panel) {
    return Panel->Files->Maps.ShowsReport && Panel->Files->Maps.Report.Size;
}

static void DeclareReportCommands(commands *Commands, panel *Panel) {
    map_exchange *Maps = &Panel->Files->Maps;
    if (IsCommand(Commands, "Show Report", "View", .Label = "Import or Export Report",
                  .InPlay = InPlay_Continues, .IsUnavailable = !Maps->Report.Size, .Symbol = Symbol_List)) {
        Maps->ShowsReport = true;
        OpenPanel(Panel->Gui, Panel->Type.Title);
    }
    if (IsCommand(Commands, "Copy Report", .InPlay = InPlay_Continues))
        CopyReport(Panel);
    if (IsCommand(Commands, "Close Report", .InPlay = InPlay_Continues))
        Maps->ShowsReport = false;
}

panel_type DescribeReportPanel(void) {
    return (panel_type){"Report",
                        Dock_Bottom,
                        DeclareReport,
                        .TabOf = "Problems",
                        .IsWanted = IsReportShown,
                        .CloseCommand = "Close Report",
                        .DeclareCommands = DeclareReportCommands,
                        .Symbol = Symbol_List};
}
