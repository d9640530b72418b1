#include "analysis/routes.h"

#define ROUTE_BASE 1000000000

void StartRouteCounts(route_counts *Routes) {
    Routes->To.Numbers.Count = Routes->Total.Count = Routes->Wins.Count = 0;
    Routes->To.Width = 1;
    PushWord(&Routes->To.Numbers, 1);
    PushItem(&Routes->Total, 1);
}

void CountNextDepth(route_counts *Routes, u32 MoveCount) {
    route_layer Spare = Routes->From;
    Routes->From = Routes->To;
    Routes->To = Spare;
    Routes->To.Numbers.Count = 0;
    // No state can have more routes than the whole depth before it, times the moves.
    u64 Highest = Routes->Total.Count ? *LastItem(&Routes->Total) : 0;
    Routes->To.Width = Routes->Total.Count + ((Highest + 1) * MoveCount > ROUTE_BASE);
    Routes->Total.Count = 0;
}

static u32 RouteDigit(const route_layer *Layer, u32 State, u32 Place) {
    return Place < Layer->Width ? *WordAt(&Layer->Numbers, (u64)State * Layer->Width + Place) : 0;
}

// Returns the carry.
static u32 AddToDigit(u32 *Digit, u32 Amount) {
    u32 Carry = *Digit + Amount >= ROUTE_BASE;
    *Digit += Amount - Carry * ROUTE_BASE;
    return Carry;
}

// The sum grows as needed, and has no leading zeros.
static void AddRoutesToSum(u32_array *Sum, const route_layer *Layer, u32 State) {
    for (u32 Place = 0, Carry = 0; Place < Layer->Width || Carry; Place++) {
        u32 Amount = RouteDigit(Layer, State, Place) + Carry;
        while (Amount && Sum->Count <= Place)
            PushItem(Sum, 0);
        Carry = Amount ? AddToDigit(&Sum->Items[Place], Amount) : 0;
    }
}

void CountMove(route_counts *Routes, u32 From, u32 To) {
    route_layer *Layer = &Routes->To;
    u64 At = (u64)To * Layer->Width;
    while (Layer->Numbers.Count < At + Layer->Width)
        PushWord(&Layer->Numbers, 0);
    for (u32 Place = 0, Carry = 0; Place < Layer->Width; Place++)
        Carry =
            AddToDigit(WordAt(&Layer->Numbers, At + Place), RouteDigit(&Routes->From, From, Place) + Carry);
    AddRoutesToSum(&Routes->Total, &Routes->From, From);
}

void CountWinningMove(route_counts *Routes, u32 From) {
    AddRoutesToSum(&Routes->Wins, &Routes->From, From);
}

void AppendWinningRoutes(buffer *Out, const route_counts *Routes) {
    u32 Place = Routes->Wins.Count;
    AppendFormat(Out, "%u", Place ? Routes->Wins.Items[--Place] : 0);
    while (Place)
        AppendFormat(Out, "%09u", Routes->Wins.Items[--Place]);
}

u64 RouteCountBytes(const route_counts *Routes, u32 Extra) {
    return WordListBytes(&Routes->From.Numbers, 0) +
           WordListBytes(&Routes->To.Numbers, (u64)Extra * Routes->To.Width);
}

b32 TrimRouteCounts(route_counts *Routes) {
    FreeItems(&Routes->Total);
    FreeItems(&Routes->Wins);
    return TrimWordList(&Routes->From.Numbers) || TrimWordList(&Routes->To.Numbers);
}
