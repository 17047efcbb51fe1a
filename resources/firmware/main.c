#include "firmware.h"

#include <arcscope.h>

enum { Rounds = 20000 };

int clamp(int value)
{
    return value < 0 ? 0 : value > 100 ? 100 : value;
}

/// The mean of 2^depth readings.
__attribute__((noinline)) static int smooth(struct sensor* sensor, int depth)
{
    return depth == 0 ? sensor_read(sensor) : (smooth(sensor, depth - 1) + smooth(sensor, depth - 1)) >> 1;
}

static void say(const char* text)
{
    while (*text)
        uart_put(*text++, 0);
}

int main(void)
{
    thermocouple.ops->calibrate(&thermocouple);
    start_timer();
    for (int round = 0; round < Rounds; ++round)
        regulate(round, smooth(round & 1 ? &thermistor : &thermocouple, 2));
    const unsigned ticks = stop_timer();

    say("interrupts: 0x");
    for (int shift = 28; shift >= 0; shift -= 4)
        uart_put("0123456789abcdef"[ticks >> shift & 15], 0);
    say("\r\n");
    arcscope_write_text(uart_put, 0);
    say(arcscope_write_semihosted("gmon.out") == 0 ? "done\r\n" : "failed\r\n");
    return 0;
}
