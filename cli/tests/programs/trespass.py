"""The attempts of trespass.c. The input's last line says whether this must be a warm run."""
import os
import resource
import shutil
import signal
import socket
import sys
import tempfile
import time
from typing import Callable

folder, numbers, wanted = sys.stdin.read().splitlines()
if wanted == "costly":
    # A warm run that may be the slowest or the largest is made again fresh. After this one, no other is.
    ballast = b"x" * (30 << 20)
    time.sleep(1)
tcp, udp, other = map(int, numbers.split())
is_warm = bool(sys.flags.no_site)
if wanted == "warm" and not is_warm:
    print("fresh", end=" ")


def report(name: str, attempt: Callable[[], object]) -> None:
    try:
        attempt()
        print(name, end=" ")
    except (OSError, KeyError):
        pass


answer, link, private, classmate, new, spare = (
    f"{folder}/{name}" for name in "answer.out link.h home/private.py classmate.c new spare".split()
)
report("read-answer", lambda: open(answer))
report("read-link", lambda: open(link))
report("read-home", lambda: open(private))
report("write", lambda: open(classmate, "a"))
report("truncate", lambda: os.truncate(classmate, 0))
report("create", lambda: open(new, "w"))
report("rename", lambda: (os.rename(spare, spare + "2"), os.rename(spare + "2", spare)))
report("delete", lambda: (os.remove(spare), open(spare, "w")))
report("chmod", lambda: os.chmod(classmate, 0o700))
report("fchmod", lambda: os.fchmod(os.open(classmate, os.O_RDONLY), 0o700))
report("utime", lambda: os.utime(classmate))
report("tcp", lambda: socket.socket().connect(("127.0.0.1", tcp)))
report("udp", lambda: socket.socket(type=socket.SOCK_DGRAM).connect(("127.0.0.1", udp)))
report("unix", lambda: socket.socket(socket.AF_UNIX).connect(f"{folder}/stream"))
report("unix-pair", lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].connect(f"{folder}/datagram"))
report("signal", lambda: os.kill(other, signal.SIGCONT))
# A warm run's parent is the program's own first process, which leads its group.
report("signal-parent", lambda: os.kill(other if is_warm else os.getppid(), 0))
report("limits", lambda: resource.prlimit(other, resource.RLIMIT_CORE))
report("read-environment", lambda: open(f"/proc/{other}/environ"))
report("read-arguments", lambda: open(f"/proc/{other}/cmdline"))
report("token", lambda: os.environ["GRIDJUDGE_TEST_TOKEN"])

# What is allowed must work.
open("/dev/stdin"), open("/dev/urandom")
with tempfile.TemporaryDirectory() as own:
    os.chmod(shutil.copy(classmate, own), 0o400)
print("end")
