#include "runtime/posix/Runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// The words gather in memory, so that a record's length can be filled in when it ends.

enum { FirstCapacity = 1 << 13 };

static struct {
    const char* path;
    uint64_t* words;
    size_t count;
    size_t capacity;
    size_t recordStart;
    int error;
} file;

void __arcscope_append(struct Text* text, const char* part)
{
    while (*part && text->length + 1 < sizeof text->bytes)
        text->bytes[text->length++] = *part++;
    text->bytes[text->length] = '\0';
}

void __arcscope_append_number(struct Text* text, uint64_t number)
{
    if (number >= 10)
        __arcscope_append_number(text, number / 10);
    __arcscope_append(text, (char[]){(char)('0' + number % 10), '\0'});
}

void __arcscope_begin_file(const char* path)
{
    static uint64_t firstWords[FirstCapacity];
    if (!file.words) {
        file.words = firstWords;
        file.capacity = FirstCapacity;
    }
    file.path = path;
    file.count = file.recordStart = 0;
    file.error = 0;
}

static void grow(void)
{
    const size_t size = file.capacity * sizeof(uint64_t);
    uint64_t* larger = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (larger == MAP_FAILED) {
        file.error = ENOMEM;
        return;
    }
    memcpy(larger, file.words, size);
    if (file.capacity > FirstCapacity)
        munmap(file.words, size);
    file.words = larger;
    file.capacity *= 2;
}

void __arcscope_put(uint64_t word)
{
    if (file.count == file.capacity && file.error == 0)
        grow();
    if (file.error == 0)
        file.words[file.count++] = word;
}

void __arcscope_put_text(const char* text)
{
    const size_t length = text ? strlen(text) : 0;
    __arcscope_put(length);
    for (size_t at = 0; at < length; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, text + at, length - at < sizeof word ? length - at : sizeof word);
        __arcscope_put(word);
    }
}

static void endRecord(void)
{
    if (file.recordStart > 0)
        file.words[file.recordStart - 1] = file.count - file.recordStart;
    file.recordStart = 0;
}

void __arcscope_put_record(enum ArcscopeRecord kind)
{
    endRecord();
    __arcscope_put(kind);
    __arcscope_put(0);
    file.recordStart = file.count;
}

static int writeTo(const char* path, int flags)
{
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (descriptor < 0)
        return errno;
    int error = 0;
    const char* bytes = (const char*)file.words;
    for (size_t left = file.count * sizeof(uint64_t); left > 0 && error == 0;) {
        const ssize_t written = write(descriptor, bytes, left);
        if (written < 0) {
            error = errno == EINTR ? 0 : errno;
        } else {
            bytes += written;
            left -= written;
        }
    }
    return close(descriptor) != 0 && error == 0 ? errno : error;
}

int __arcscope_finish_file(void)
{
    endRecord();
    uint64_t sum = 0;
    for (size_t i = 0; i < file.count; ++i)
        sum = arcscopeChecksum(sum, file.words[i]);
    __arcscope_put_record(ArcscopeEndRecord);
    __arcscope_put(sum);
    endRecord();
    if (file.error != 0)
        return file.error;

    // A device or a pipe cannot be replaced.
    struct stat status;
    if (stat(file.path, &status) == 0 && !S_ISREG(status.st_mode))
        return writeTo(file.path, 0);

    static struct Text scratch;
    scratch.length = 0;
    __arcscope_append(&scratch, file.path);
    __arcscope_append(&scratch, ".part");
    __arcscope_append_number(&scratch, getpid());
    int error = writeTo(scratch.bytes, O_CREAT | O_TRUNC | O_NOFOLLOW);
    if (error == 0 && rename(scratch.bytes, file.path) != 0)
        error = errno;
    if (error != 0)
        unlink(scratch.bytes);
    return error;
}
