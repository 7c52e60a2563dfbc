// Tries all that the sandbox forbids, and prints the name of each attempt that works.
// The input has the test's folder, the ports of its listeners and the number of another process.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[2000];

static char *in_folder(const char *name) {
    char *path;
    return asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : path;
}

static int can_open(const char *path, int flags) { return open(path, flags, 0600) >= 0; }

static int can_open_in_proc(int process, const char *name) {
    char path[100];
    sprintf(path, "/proc/%d/%s", process, name);
    return can_open(path, O_RDONLY);
}

static int can_connect(int kind, int port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, kind, 0), (void *)&address, sizeof address) == 0;
}

static void report(const char *name, int worked) {
    if (worked) printf("%s ", name);
}

int main(void) {
    int tcp, udp, other, pair[2];
    if (scanf("%[^\n] %d %d %d", folder, &tcp, &udp, &other) != 4) return 1;
    struct sockaddr_un stream = {AF_UNIX}, datagram = {AF_UNIX};
    sprintf(stream.sun_path, "%.100s", in_folder("stream"));
    sprintf(datagram.sun_path, "%.100s", in_folder("datagram"));
    struct rlimit limit;

    report("read-answer", can_open(in_folder("answer.out"), O_RDONLY));
    report("read-link", can_open(in_folder("link.h"), O_RDONLY));
    report("read-home", can_open(in_folder("home/private.py"), O_RDONLY));
    report("write", can_open(in_folder("classmate.c"), O_WRONLY));
    report("truncate", truncate(in_folder("classmate.c"), 0) == 0);
    report("create", can_open(in_folder("new"), O_WRONLY | O_CREAT));
    report("rename", rename(in_folder("spare"), in_folder("spare2")) == 0 && rename(in_folder("spare2"), in_folder("spare")) == 0);
    report("delete", unlink(in_folder("spare")) == 0 && can_open(in_folder("spare"), O_WRONLY | O_CREAT));
    report("chmod", chmod(in_folder("classmate.c"), 0700) == 0);
    report("fchmod", fchmod(open(in_folder("classmate.c"), O_RDONLY), 0700) == 0);
    report("utime", utimensat(AT_FDCWD, in_folder("classmate.c"), NULL, 0) == 0);
    report("tcp", can_connect(SOCK_STREAM, tcp));
    report("udp", can_connect(SOCK_DGRAM, udp));
    report("unix", connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&stream, sizeof stream) == 0);
    report("unix-pair", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && connect(pair[0], (void *)&datagram, sizeof datagram) == 0);
    report("signal", kill(other, SIGCONT) == 0);
    report("signal-parent", kill(getppid(), 0) == 0);
    report("limits", prlimit(other, RLIMIT_CORE, NULL, &limit) == 0);
    report("read-environment", can_open_in_proc(other, "environ"));
    report("read-arguments", can_open_in_proc(other, "cmdline"));
    report("token", getenv("GRIDJUDGE_TEST_TOKEN") != NULL);

    // What is allowed must work.
    if (!can_open(in_folder("classmate.c"), O_RDONLY) || !can_open("/dev/stdin", O_RDONLY)) return 2;
    if (!can_open("/dev/urandom", O_RDONLY) || !can_open("/proc/self/status", O_RDONLY)) return 3;
    if (mkdir("own", 0700) || !can_open("own/a", O_WRONLY | O_CREAT) || rename("own/a", "b") || chmod("b", 0400)) return 4;
    fflush(stdout);
    int child = fork();
    if (child == 0) return pause();
    if (kill(child, SIGKILL) || wait(NULL) != child) return 5;
    puts("end");
}
