// Threads that start and end while others do, each with direct, indirect and traced calls.
#include <pthread.h>

static int one(int value) { return value + 1; }
static int two(int value) { return value + 2; }
static int (*const steps[])(int) = {one, two};

static void* work(void* unused)
{
    int sum = 0;
    for (int i = 0; i < 1000; ++i)
        sum = steps[i % 2](sum);
    return unused;
}

int main(void)
{
    for (int round = 0; round < 20; ++round) {
        pthread_t threads[8];
        for (int i = 0; i < 8; ++i)
            pthread_create(&threads[i], 0, work, 0);
        for (int i = 0; i < 8; ++i)
            pthread_join(threads[i], 0);
    }
}
