/* Built into every C and C++ program, so it must be valid in both. */
#include <stdio.h>

/* Each line comes out at once, as on the student's terminal, so that it is seen even if the
   program goes on to crash or to wait for a key. */
__attribute__((constructor)) static void print_line_by_line(void) {
    setvbuf(stdout, 0, _IOLBF, BUFSIZ);
}

#ifndef _WIN32
#include <stdlib.h>
#include <sys/time.h>

/* The library's own tmpfile() always writes in /tmp, which is closed. This one uses the scratch
   folder. */
__attribute__((weak)) FILE *tmpfile(void) {
    char name[4096];
    int file;
    snprintf(name, sizeof name, "%s/tmpXXXXXX", getenv("TMPDIR"));
    file = mkstemp(name);
    if (file < 0) return 0;
    remove(name);
    return fdopen(file, "w+");
}

/* The clock is ahead by another amount in each run, so that srand(time(0)) shows as chance without
   waiting for the next second. The function is weak, so a program may use its name. */
#ifdef __cplusplus
extern "C"
#endif
__attribute__((weak)) time_t time(time_t *result) {
    static time_t ahead;
    struct timeval now;
    gettimeofday(&now, 0);
    if (!ahead) ahead = now.tv_usec + 1;
    if (result) *result = now.tv_sec + ahead;
    return now.tv_sec + ahead;
}
#endif
