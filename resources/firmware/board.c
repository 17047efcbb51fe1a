#include "firmware.h"

#include <arcscope.h>

enum { TimerHertz = 75000000, TicksPerSecond = 5000 };
enum { TimerStatus, TimerControl, TimerPeriodLow, TimerPeriodHigh };
enum { Interrupting = 1, Repeating = 2, Start = 4, Stop = 8 };

static volatile uint32_t* const timer = (volatile uint32_t*)0xF8001440;
static volatile uint32_t* const uart = (volatile uint32_t*)0xF8001600;
static volatile unsigned ticks;
static volatile int depth;

extern const char text_start[];
extern const char text_end[];

static void allow_interrupts(int allowed)
{
    __asm__ volatile("wrctl status, %0" : : "r"(allowed) : "memory");
}

/// It runs code that the main loop runs too, and may itself be interrupted.
void on_interrupt(void)
{
    arcscope_sample();
    timer[TimerStatus] = 0;
    ticks = ticks + 1;
    depth = depth + 1;
    allow_interrupts(depth < 3);
    sensor_read(&thermistor);
    allow_interrupts(0);
    depth = depth - 1;
}

void start_timer(void)
{
    arcscope_start_sampling(text_start, text_end, TicksPerSecond);
    timer[TimerPeriodLow] = TimerHertz / TicksPerSecond;
    timer[TimerPeriodHigh] = 0;
    timer[TimerControl] = Interrupting | Repeating | Start;
    __asm__ volatile("wrctl ienable, %0" : : "r"(1));
    allow_interrupts(1);
}

unsigned stop_timer(void)
{
    allow_interrupts(0);
    timer[TimerControl] = Stop;
    return ticks;
}

__attribute__((no_instrument_function)) void uart_put(unsigned char byte, void* context)
{
    enum { LineStatus = 5, Empty = 0x20 };
    (void)context;
    while ((uart[LineStatus] & Empty) == 0)
        continue;
    uart[0] = byte;
}
