"""launch.py check|run|screen SOURCE ...: compiles a Python file, and runs it once or on many inputs.

Each run starts from the same state, because screening forks before any of the program has run.
"""
import os
import sys

# Importing these changes nothing that a program can see, and takes longer than a small case.
PRELOADED = "array bisect collections copy functools heapq itertools math operator re string threading typing"
OUTPUT_BYTES = 1 << 20


def screen(code, seconds_limit, bytes_limit, cases_path, results_path, budget):
    """Returns only in a child, whose standard streams are then those of one case."""
    import atexit
    import gc
    import resource
    import signal
    import time

    for module in set(PRELOADED.split()) & set(code.co_names):
        __import__(module)
    # Those of the interpreter's own start-up hooks are not the program's.
    atexit._clear()
    cases, results = open(cases_path, "rb", 0), os.open(results_path, os.O_WRONLY)
    inputs, start = cases.read(), 0
    cases.close()
    files = [os.open(results_path + ending, os.O_RDWR | os.O_CREAT) for ending in (".in", ".out", ".err")]
    deadline = time.monotonic() + float(budget)
    # A child then spends no time collecting what it has inherited.
    getattr(gc, "freeze", gc.collect)()
    while start < len(inputs) and (start == 0 or time.monotonic() < deadline):
        body = inputs.index(b"\n", start) + 1
        start = body + int(inputs[start:body])
        for file, contents in zip(files, (inputs[body:start], b"", b"")):
            os.pwrite(file, contents, 0)
            # Cutting a file to nothing makes some file systems write it out when it is closed.
            os.ftruncate(file, max(len(contents), 1))
            os.lseek(file, 0, os.SEEK_SET)
        began, child = time.monotonic(), os.fork()
        if child == 0:
            for number, file in enumerate(files):
                os.dup2(file, number)
            for file in files + [results]:
                os.close(file)
            resource.setrlimit(resource.RLIMIT_FSIZE, (OUTPUT_BYTES, OUTPUT_BYTES))
            signal.setitimer(signal.ITIMER_REAL, float(seconds_limit) / 2)
            return
        _, status, usage = os.wait4(child, 0)
        memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        is_near = time.monotonic() - began > float(seconds_limit) / 4 or memory > int(bytes_limit) / 2
        output = os.pread(files[1], os.lseek(files[1], 0, os.SEEK_CUR), 0)
        letter = b"U" if is_near or len(output) >= OUTPUT_BYTES else b"C" if status else b"P"
        os.write(results, b"%s %d\n%s" % (letter, len(output), output))
        if letter == b"U":
            break
    os._exit(0)


def exit_quickly(status):
    """Does what a program can see of the interpreter's exit. The rest takes longer than a case."""
    import atexit

    try:
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.__stdout__):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        # This closes any file that the program opened on its output.
        sys.modules["__main__"].__dict__.clear()
        os._exit(status)
    finally:
        os._exit(1)


def show_without_launcher(kind, error, trace):
    sys.__excepthook__(kind, error.with_traceback(trace and trace.tb_next), trace and trace.tb_next)


mode, path = sys.argv[1:3]
sys.excepthook = show_without_launcher
with open(path, "rb") as file:
    source = file.read()
if mode == "check":
    import importlib.util

    try:
        importlib.util.decode_source(source)
    except (SyntaxError, UnicodeError) as error:
        line = source.count(b"\n", 0, getattr(error, "start", 0)) + 1
        sys.exit("%s:%d: error: the file is not UTF-8, or not in the encoding that it declares: %s" % (path, line, error))
code = compile(source, path, "exec")
if mode == "check":
    # `python3` is often a version manager's script that is slower to start than Python itself.
    print(sys.executable)
    sys.exit()

# The program's folder comes last, so that a file called `random.py` shadows nothing.
here = os.path.dirname(__file__)
sys.path = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(here)]
sys.path.append(os.path.dirname(path))
if mode == "screen":
    screen(code, *sys.argv[3:])
launcher, program = sys.modules["__main__"], type(sys)("__main__")
sys.modules["__main__"], sys.argv, program.__file__ = program, [path], path
program.__builtins__ = launcher.__builtins__
# The launcher's own frames do not count against the program.
sys.setrecursionlimit(sys.getrecursionlimit() + 2)
if mode == "run":
    exec(code, program.__dict__)
    sys.exit()
try:
    exec(code, program.__dict__)
    exit_quickly(0)
except SystemExit as ending:
    exit_quickly(0 if ending.code in (None, 0) else 1)
finally:
    os._exit(1)
