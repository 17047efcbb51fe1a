#ifndef ARCSCOPE_H
#define ARCSCOPE_H

/* For programs that arcscope-cc builds. It defines __ARCSCOPE__, and finds this header.
   Any thread, and any signal handler, may call these. */

#ifdef __cplusplus
extern "C" {
#endif

/* Writes the counts so far to `path`, or with NULL to the usual file. Returns 0, or -1 with errno set. */
int arcscope_write(const char* path);

/* Sets the counts of all threads to 0, and empties the trace. */
void arcscope_reset(void);

#ifdef __cplusplus
}
#endif

#endif
