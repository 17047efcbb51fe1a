#include "arcscope_internal.h"

/* So many steps bound the time for which interrupts are off. */
enum { max_moves = 16, max_probes = 32, mask = ARCSCOPE_ARCS - 1 };

/* Neighbouring call sites fill neighbouring places, so probes take long steps. An odd one reaches every place. */
enum { stride = (ARCSCOPE_ARCS / 8 * 5 - ARCSCOPE_ARCS / 128) | 1 };

/* The alignment lets the assembly reach each field of an arc from one address. */
struct arcscope_data arcscope_data __attribute__((aligned(16), section(".bss.arcscope_data")));
volatile uint32_t arcscope_readers;

/* The head is filled in late, so that the table takes no room in the image. */
static UNCOUNTED void describe(void)
{
    struct arcscope_head* head = &arcscope_data.head;
    head->mark[0] = ARCSCOPE_MARK_0;
    head->mark[1] = ARCSCOPE_MARK_1;
    head->version = ARCSCOPE_NIOS2_VERSION;
    head->arcs = ARCSCOPE_ARCS;
}

/* Field by field, or the compiler may call memcpy. */
static UNCOUNTED void set(volatile struct arcscope_arc* arc, uint32_t from, uint32_t self, uint32_t low, uint32_t high)
{
    arc->from = from;
    arc->self = self;
    arc->count_low = low;
    arc->count_high = high;
}

static UNCOUNTED uint32_t first_home(uint32_t from)
{
    return from >> 2 & mask;
}

static UNCOUNTED uint32_t second_home(uint32_t from, uint32_t self)
{
    return (from ^ self) >> 2 & mask;
}

/* Moves the arc in a place to its other home, and so on, if that ends in a free place. */
static UNCOUNTED int make_room(uint32_t place)
{
    struct arcscope_arc* arcs = arcscope_data.arcs;
    uint32_t path[max_moves];
    int length = 0;
    while (arcs[place].self != 0) {
        const uint32_t first = first_home(arcs[place].from);
        if (length == max_moves || arcscope_readers != 0)
            return 0;
        path[length++] = place;
        place = place == first ? second_home(arcs[place].from, arcs[place].self) : first;
    }
    while (length-- > 0) {
        const struct arcscope_arc* moved = &arcs[path[length]];
        set(&arcs[place], moved->from, moved->self, moved->count_low, moved->count_high);
        place = path[length];
    }
    return 1;
}

/* For an arc that is in neither home. In a crowded table it may lie some strides beyond the second. */
UNCOUNTED void arcscope_count_slowly(uint32_t from, uint32_t self)
{
    const uint32_t second = second_home(from, self);
    struct arcscope_arc* vacant = 0;
    uint32_t step;
    describe();
    for (step = 0; step < max_probes && !vacant; ++step) {
        struct arcscope_arc* arc = &arcscope_data.arcs[(second + step * stride) & mask];
        if (arc->from == from && arc->self == self) {
            arc->count_high += ++arc->count_low == 0;
            return;
        }
        if (arc->self == 0)
            vacant = arc;
    }
    if (make_room(first_home(from)))
        vacant = &arcscope_data.arcs[first_home(from)];
    else if (make_room(second))
        vacant = &arcscope_data.arcs[second];
    if (vacant)
        set(vacant, from, self, 1, 0);
    else
        arcscope_data.head.lost_calls += arcscope_data.head.lost_calls != UINT32_MAX;
}

UNCOUNTED uint32_t arcscope_lost_calls(void)
{
    return arcscope_data.head.lost_calls;
}

UNCOUNTED void arcscope_reset(void)
{
    const uint32_t status = arcscope_lock();
    volatile uint16_t* bins = arcscope_data.bins;
    uint32_t index;
    for (index = 0; index < ARCSCOPE_ARCS; ++index)
        set(&arcscope_data.arcs[index], 0, 0, 0, 0);
    for (index = 0; index < arcscope_data.head.bins; ++index)
        bins[index] = 0;
    arcscope_data.head.lost_calls = arcscope_data.head.lost_samples = 0;
    arcscope_unlock(status);
}

UNCOUNTED void arcscope_start_sampling(const void* low, const void* high, uint32_t samples_per_second)
{
    struct arcscope_head* head = &arcscope_data.head;
    const uint32_t last = (uintptr_t)high - (uintptr_t)low - 1;
    const uint32_t room = ARCSCOPE_BINS;
    const uint32_t status = arcscope_lock();
    describe();
    head->low_pc = (uintptr_t)low;
    head->samples_per_second = samples_per_second;
    for (head->bin_shift = 2; head->bin_shift < 31 && last >> head->bin_shift >= room;)
        ++head->bin_shift;
    head->bins = room > 0 ? (last >> head->bin_shift) + 1 : 0;
    arcscope_unlock(status);
}

UNCOUNTED void arcscope_sample(void)
{
    struct arcscope_head* head = &arcscope_data.head;
    uint32_t resume;
    uint32_t bin;
    __asm__ volatile("mov %0, ea" : "=r"(resume));
    bin = (resume - 4 - head->low_pc) >> head->bin_shift;
    if (bin >= head->bins)
        return;
    if (arcscope_data.bins[bin] == UINT16_MAX)
        ++head->lost_samples;
    else
        ++arcscope_data.bins[bin];
}
