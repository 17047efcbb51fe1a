#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// board.c
void start_timer(void);
/// Returns how many interrupts there were.
unsigned stop_timer(void);
void uart_put(unsigned char byte, void* context);

// drivers.c
struct sensor;

struct sensor_ops {
    int (*read)(struct sensor* sensor);
    void (*calibrate)(struct sensor* sensor);
};

struct sensor {
    const struct sensor_ops* ops;
    int value;
};

extern struct sensor thermistor;
extern struct sensor thermocouple;

int sensor_read(struct sensor* sensor);
int clamp(int value);

// control.cpp
int regulate(int round, int temperature);

#ifdef __cplusplus
}
#endif
