#include "arcscope_internal.h"

struct output {
    arcscope_put* put;
    void* context;
};

static UNCOUNTED void put_number(const struct output* out, uint32_t number, int bytes)
{
    for (; bytes > 0; --bytes, number >>= 8)
        out->put((unsigned char)number, out->context);
}

static UNCOUNTED void put_text(const struct output* out, const char* text, int width)
{
    for (; *text || width > 0; --width)
        out->put(*text ? *text++ : 0, out->context);
}

static UNCOUNTED void put_arc(const struct output* out, const struct arcscope_arc* arc, uint32_t count)
{
    put_number(out, 1, 1);
    put_number(out, arc->from - 4, 4);
    put_number(out, arc->self, 4);
    put_number(out, count, 4);
}

static UNCOUNTED void put_samples(const struct output* out, const struct arcscope_head* head)
{
    uint32_t bin;
    put_number(out, 0, 1);
    put_number(out, head->low_pc, 4);
    put_number(out, head->low_pc + (head->bins << head->bin_shift), 4);
    put_number(out, head->bins, 4);
    put_number(out, head->samples_per_second, 4);
    put_text(out, "seconds", 15);
    put_text(out, "s", 1);
    for (bin = 0; bin < head->bins; ++bin)
        put_number(out, arcscope_data.bins[bin], 2);
}

UNCOUNTED void arcscope_write_gmon(arcscope_put* put, void* context)
{
    const struct output out = {put, context};
    const struct arcscope_head* head = &arcscope_data.head;
    uint32_t place;
    arcscope_readers = 1;
    put_text(&out, "gmon", 4);
    put_number(&out, 1, 4);
    put_number(&out, ARCSCOPE_MARK_0, 4);
    put_number(&out, head->lost_calls, 4);
    put_number(&out, head->lost_samples, 4);
    if (head->bins > 0)
        put_samples(&out, head);
    for (place = 0; place < ARCSCOPE_ARCS; ++place) {
        const volatile struct arcscope_arc* live = &arcscope_data.arcs[place];
        const uint32_t status = arcscope_lock();
        const struct arcscope_arc arc = {live->from, live->self, live->count_low, live->count_high};
        uint32_t halves;
        arcscope_unlock(status);
        if (arc.self == 0)
            continue;
        put_arc(&out, &arc, arc.count_low);
        for (halves = arc.count_high << 1; halves > 0; --halves)
            put_arc(&out, &arc, 0x80000000U);
    }
    arcscope_readers = 0;
}

/* Text. */

enum { bytes_per_line = 26 };

struct text {
    struct output out;
    uint32_t line;
    uint32_t column;
    uint32_t crc;
};

static UNCOUNTED void put_checked(struct text* text, char letter)
{
    int bit;
    text->out.put(letter, text->out.context);
    text->crc ^= (unsigned char)letter;
    for (bit = 0; bit < 8; ++bit)
        text->crc = text->crc >> 1 ^ (text->crc & 1 ? 0xEDB88320U : 0);
}

static UNCOUNTED void put_hex(struct text* text, uint32_t number, int digits)
{
    while (digits-- > 0)
        put_checked(text, "0123456789abcdef"[number >> (digits << 2) & 15]);
}

static UNCOUNTED void begin_line(struct text* text)
{
    put_text(&text->out, ARCSCOPE_LINE_PREFIX, 0);
    text->crc = UINT32_MAX;
    put_hex(text, text->line++, 4);
    put_checked(text, ':');
}

static UNCOUNTED void end_line(struct text* text)
{
    put_text(&text->out, ":", 0);
    put_hex(text, ~text->crc, 8);
    put_text(&text->out, "\r\n", 0);
    text->column = 0;
}

static UNCOUNTED void put_as_text(unsigned char byte, void* context)
{
    struct text* text = (struct text*)context;
    if (text->column == 0)
        begin_line(text);
    put_hex(text, byte, 2);
    if (++text->column == bytes_per_line)
        end_line(text);
}

UNCOUNTED void arcscope_write_text(arcscope_put* put, void* context)
{
    struct text text;
    text.out.put = put;
    text.out.context = context;
    text.line = text.column = 0;
    arcscope_write_gmon(put_as_text, &text);
    if (text.column > 0)
        end_line(&text);
    begin_line(&text);
    end_line(&text);
}

/* Semihosting, which speaks the file protocol of GDB. */

enum { host_open = 2, host_close = 3, host_write = 5, create_for_writing = 0x601 };

struct file {
    int32_t descriptor;
    int failed;
    int32_t size;
    unsigned char bytes[64];
};

static UNCOUNTED int32_t ask_host(uint32_t operation, uint32_t first, uint32_t second, uint32_t third, uint32_t fourth)
{
    volatile uint32_t arguments[] = {first, second, third, fourth};
    __asm__ volatile("mov r4, %0\n\tmov r5, %1\n\tbreak 1" : : "r"(operation), "r"(arguments) : "r4", "r5", "memory");
    return (int32_t)arguments[0];
}

static UNCOUNTED void flush(struct file* file)
{
    file->failed |= ask_host(host_write, file->descriptor, (uintptr_t)file->bytes, file->size, 0) != file->size;
    file->size = 0;
}

static UNCOUNTED void put_in_file(unsigned char byte, void* context)
{
    struct file* file = (struct file*)context;
    if (file->size == sizeof file->bytes)
        flush(file);
    file->bytes[file->size++] = byte;
}

UNCOUNTED int arcscope_write_semihosted(const char* path)
{
    const volatile char* end = path;
    struct file file;
    while (*end++ != '\0')
        continue;
    file.descriptor = ask_host(host_open, (uintptr_t)path, end - path, create_for_writing, 0666);
    file.failed = file.size = 0;
    if (file.descriptor < 0)
        return -1;
    arcscope_write_gmon(put_in_file, &file);
    flush(&file);
    return ask_host(host_close, file.descriptor, 0, 0, 0) != 0 || file.failed ? -1 : 0;
}
