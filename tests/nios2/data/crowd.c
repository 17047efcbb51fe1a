// One function with 300 callers, a count that passes 32 bits, frames of odd shapes, and all of printf.

#include <arcscope.h>
#include <stdio.h>

#define KEPT __attribute__((noipa))

volatile int sink;

KEPT void shared(void) { ++sink; }
KEPT void often(void) { --sink; }
KEPT int huge(int at) { volatile char room[70000]; room[at] = 1; return room[0]; }

#define TEN(each, n) each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7) each(n##8) each(n##9)
#define HUNDRED(each, n) TEN(each, n##0) TEN(each, n##1) TEN(each, n##2) TEN(each, n##3) TEN(each, n##4) \
                         TEN(each, n##5) TEN(each, n##6) TEN(each, n##7) TEN(each, n##8) TEN(each, n##9)
#define ALL(each) HUNDRED(each, 1) HUNDRED(each, 2) HUNDRED(each, 3)
#define DEFINE(n) KEPT void caller##n(void) { shared(); if (n % 3) sink = n; if (n % 7) ++sink; ++sink; }
#define CALL(n) caller##n();
#define LIST(n) caller##n,

ALL(DEFINE)
void (*callers[])(void) = {TEN(LIST, 10) TEN(LIST, 11)};

int main(void)
{
    for (volatile int round = 0; round < 5; ++round) {
        often();
        for (int i = 0; i < ARCSCOPE_ARCS && round == 0; ++i) {
            if (arcscope_data.arcs[i].self == (uint32_t)often + 8)
                arcscope_data.arcs[i].count_low = UINT32_MAX;
        }
        ALL(CALL)
        for (int i = 0; i < 20; ++i)
            callers[i]();
    }
    printf("%d %g %s\n", huge(1), sink / 3.0, "done");
    return arcscope_write_semihosted("gmon.out");
}
