/* Warm runs of a testlib validator or generator, into which this is linked. `warm.rs` has the protocol.
   It forks before the program's own constructors run, so each case starts as a fresh one does.

   A validator's request is its input. A generator's is a list of words, each ended by a NUL: one
   setting of the environment, and then its arguments. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUEST_BYTES = 48 << 10, OUTPUT_BYTES = 1 << 20 };

static char request[REQUEST_BYTES + 1];
static char output[OUTPUT_BYTES];
static char *arguments[REQUEST_BYTES + 2];
/* It is 0 unless `main` is to get `arguments`. */
static int argument_count;

/* The judge then falls back on fresh runs. */
static void require(int holds) {
    if (!holds) _exit(1);
}

/* It stops early only at the end of the file. */
static size_t read_up_to(int file, char *bytes, size_t most) {
    size_t length = 0;
    while (length < most) {
        ssize_t count = read(file, bytes + length, most - length);
        require(count >= 0);
        if (count == 0) break;
        length += count;
    }
    return length;
}

static size_t read_request(void) {
    size_t length = 0;
    for (;;) {
        char digit;
        require(read_up_to(STDOUT_FILENO, &digit, 1) == 1);
        if (digit == '\n') break;
        length = 10 * length + (digit - '0');
    }
    require(length <= REQUEST_BYTES && read_up_to(STDOUT_FILENO, request, length) == length);
    return length;
}

static void reply(char letter, size_t length, long memory) {
    require(dprintf(STDOUT_FILENO, "%c %zu %ld\n", letter, length, memory) > 0);
    for (size_t sent = 0; sent < length;) {
        ssize_t count = write(STDOUT_FILENO, output + sent, length - sent);
        require(count > 0);
        sent += count;
    }
}

/* It has no name, so the program does not find it in its folder. */
static int scratch_file(void) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/.gridjudge-XXXXXX", getenv("TMPDIR"));
    int file = mkstemp(path);
    require(file >= 0 && unlink(path) == 0);
    return file;
}

static void take_arguments(size_t length) {
    for (size_t at = 0; at < length; at += strlen(request + at) + 1) {
        arguments[argument_count++] = request + at;
    }
    require(putenv(arguments[0]) == 0);
}

/* In a warm process it returns only in a child, whose standard streams are then those of one case. */
__attribute__((constructor(101))) static void serve(void) {
    if (!getenv("GRIDJUDGE_WARM")) return;
    unsetenv("GRIDJUDGE_WARM");
    int input = scratch_file();
    reply('P', 0, 0);
    for (;;) {
        size_t length = read_request();
        if (!IS_GENERATOR) {
            require(pwrite(input, request, length, 0) == (ssize_t)length);
            require(ftruncate(input, length) == 0 && lseek(input, 0, SEEK_SET) == 0);
        }
        int ends[2];
        require(pipe(ends) == 0);
        pid_t child = fork();
        require(child >= 0);
        if (child == 0) {
            require(dup2(input, STDIN_FILENO) >= 0 && dup2(ends[1], STDOUT_FILENO) >= 0);
            close(input);
            close(ends[0]);
            close(ends[1]);
            if (IS_GENERATOR) take_arguments(length);
            return;
        }

        close(ends[1]);
        size_t printed = read_up_to(ends[0], output, OUTPUT_BYTES);
        close(ends[0]);
        int status;
        struct rusage usage;
        require(wait4(child, &status, 0, &usage) == child);
        if (printed == OUTPUT_BYTES) {
            reply('U', 0, 0);
        } else if (status != 0) {
            reply('C', 0, 0);
        } else {
            reply('P', printed, usage.ru_maxrss * 1024);
        }
    }
}

#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int, char **, char **);

int __wrap_main(int count, char **words, char **environment) {
    if (argument_count == 0) return __real_main(count, words, environment);
    arguments[0] = words[0];
    return __real_main(argument_count, arguments, environment);
}
#ifdef __cplusplus
}
#endif
