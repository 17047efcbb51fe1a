#include <pthread.h>

__attribute__((noinline)) unsigned mix(unsigned value)
{
    return (value ^ value >> 7) * 2654435761U + 1;
}

static void* work(void* seed)
{
    unsigned value = (unsigned long)seed;
    for (int i = 0; i < 50000000; ++i)
        value = mix(value);
    return (void*)(unsigned long)value;
}

int main(void)
{
    pthread_t other;
    pthread_create(&other, 0, work, (void*)1);
    volatile void* result = work((void*)2);
    return pthread_join(other, 0) + (result == 0);
}
