// Ways for a function's address to travel. All the functions have one type, so only the flow tells them apart.
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef int (*step)(int);
#define STEP(name) int name(int x) { return x + __LINE__; }

STEP(opened) STEP(closed) STEP(reopened) STEP(nested) STEP(listed) STEP(listed_too)
struct operations { const char* name; step open; step close; };
struct device { int id; struct operations operations; struct { long pad; step inner; } parts[2]; };
const struct operations disk = {"disk", opened, closed};
void set_open(struct operations* operations, step open) { step copy = open; operations->open = copy; }
void build(struct device* device, int i) { set_open(&device->operations, reopened); device->parts[i].inner = nested; }
int do_open(const struct device* device) { return device->operations.open(1); }
int do_close(const struct operations* operations) { step close = operations->close; return (*close)(1); }
int do_inner(struct device* device) { return device->parts[1].inner(1); }
// exactly do_open opened reopened
// exactly do_close closed
// exactly do_inner nested
// implements operations::open opened

typedef struct { const char* word; step run; } command;
static const command commands[40] = {{"a", listed}, {"b", listed_too}};
int do_command(int i) { return commands[i].run(i); }
// exactly do_command listed listed_too
// implements command::run listed_too

STEP(first) STEP(second) STEP(local) STEP(given) STEP(returned) STEP(atomic) STEP(initial) STEP(literal)
step table[] = {first, second};
int do_table(int i) { return table[i](i); }
int do_local(int i) { step steps[2] = {local, first}; return steps[i](i); }
static int apply(step function) { return function(1); }
int do_given(void) { return apply(given); }
volatile int sink;
step choose(void) { return sink ? returned : 0; }
int do_returned(void) { return choose()(1); }
_Atomic step hook;
int do_atomic(void) { atomic_store(&hook, atomic); return atomic_load(&hook)(1); }
// exactly do_table first second
// exactly do_local local first
// exactly apply given
// exactly do_returned choose returned
// reaches do_atomic atomic

struct pair { long tag; step call; };
int do_pair(struct pair pair) { return pair.call(1); }
int do_pointer(struct pair* pair) { return pair->call(1); }
int make_pairs(struct pair* out)
{
    struct pair pair = {1, initial};
    *out = (struct pair){2, literal};
    return do_pair(pair);
}
// reaches do_pair initial
// misses do_pair opened
// reaches do_pointer literal
// misses do_pointer opened

struct timer { int period; int (*tick)(long); };
int ticked(long x) { return x; }
int ticked_unseen(long x) { return x; }
int ticked_by_cast(long x) { return x; }
static void assign(int (**place)(long)) { *place = ticked_unseen; }
void arm(struct timer* timer, void* untyped)
{
    timer[0].tick = ticked;
    assign(&timer[1].tick);
    ((struct timer*)untyped)->tick = ticked_by_cast;
}
int do_tick(struct timer* timer) { return timer->tick(1); }
// reaches do_tick ticked ticked_unseen ticked_by_cast
// misses do_tick opened

double hidden(double x) { return x; }
double never_taken(double x) { return x; }
void* bag[2];
void hide(void) { bag[1] = (void*)hidden; }
double do_hidden(int i) { return ((double (*)(double))bag[i])(1); }
// exactly do_hidden hidden

struct event { int kind; void (*handler)(void); };
void with_two(int a, float b) { (void)a, (void)b; }
void listen(struct event* event) { event->handler = (void (*)(void))with_two; }
void fire(struct event* event) { ((void (*)(int, float))event->handler)(1, 2); }
// reaches fire with_two

int compare(const void* a, const void* b) { return a != b; }
void* run(void* argument) { return argument; }
void goodbye(void) { sink = 1; }
void interrupted(int signal) { (void)signal; }
void alarmed(int signal) { (void)signal; }
static void sort(int* numbers, int (*order)(const void*, const void*)) { qsort(numbers, 2, sizeof *numbers, order); }
// reaches qsort compare
// reaches pthread_create run
// reaches atexit goodbye
// reaches signal interrupted
// leads main alarmed

__attribute__((constructor)) static void early(void) { sink = 2; }
__attribute__((destructor)) void late(void) { table[1](0); }
// entries main early late

int countdown(int n) { return n > 0 ? countdown(n - 1) * table[0](n) + countdown(n - 2) : 0; }
int other_name(int) __attribute__((alias("countdown")));
int do_alias(void) { return other_name(table[0](3)); }
// reaches countdown countdown
// reaches do_alias countdown

int main(void)
{
    int numbers[2] = {2, 1};
    pthread_t thread;
    struct sigaction action = {0};
    action.sa_handler = alarmed;
    sigaction(SIGALRM, &action, 0);
    sort(numbers, compare);
    pthread_create(&thread, 0, run, 0);
    atexit(goodbye);
    signal(SIGINT, interrupted);
    return 0;
}
