"""launch.py COPY SOURCE first|last check|run|warm ...: compiles a Python file, and runs it once or on many inputs.

It reads the copy, and runs that in the name of the source. The source's folder comes first or last in the search for modules.
Each run starts from the same state, because a warm process forks before any of the program has run.
"""
import os
import sys

# Importing these changes nothing that a program can see, and takes longer than a small case.
PRELOADED = "array bisect collections copy functools heapq itertools math operator random re string threading typing"
OUTPUT_BYTES = 1 << 20
Code = type((lambda: None).__code__)


def serve(code: Code, bytes_limit: int) -> None:
    """Returns only in a child, whose standard streams are then those of one case."""
    import atexit
    import gc
    import resource

    for module in set(PRELOADED.split()) & set(code.co_names):
        __import__(module)
    requests, replies = open(1, "rb", closefd=False), open(1, "wb", closefd=False)
    stdin, stderr = (scratch_file(name) for name in ("in", "err"))
    # A child then spends no time collecting what it has inherited.
    getattr(gc, "freeze", gc.collect)()
    letter, output, memory = b"P", b"", 0
    while True:
        replies.write(b"%s %d %d\n%s" % (letter, len(output), memory, output))
        replies.flush()
        case = requests.read(int(requests.readline()))
        for file, contents in ((stdin, case), (stderr, b"")):
            os.pwrite(file, contents, 0)
            os.ftruncate(file, len(contents))
            os.lseek(file, 0, os.SEEK_SET)
        # A pipe, as in a fresh run, so that opening /dev/stdout does the same.
        reader, stdout = os.pipe()
        child = os.fork()
        if child == 0:
            for number, file in enumerate((stdin, stdout, stderr)):
                os.dup2(file, number)
                os.close(file)
            os.close(reader)
            resource.setrlimit(resource.RLIMIT_FSIZE, (OUTPUT_BYTES, OUTPUT_BYTES))
            return
        os.close(stdout)
        with open(reader, "rb") as pipe:
            output = pipe.read(OUTPUT_BYTES)
        _, status, usage = os.wait4(child, 0)
        memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        is_near = memory > bytes_limit / 2 or max(len(output), os.fstat(stderr).st_size) >= OUTPUT_BYTES
        # An error in a thread leaves the status at 0, and only a fresh run keeps its traceback.
        has_traceback = b"Traceback (most recent call last)" in os.pread(stderr, OUTPUT_BYTES, 0)
        if is_near or has_traceback and not status:
            letter, output = b"U", b""
        elif status:
            letter, output = b"C", b""
        else:
            letter = b"P"


def scratch_file(name: str) -> int:
    """It has no name, so the program does not find it in its folder."""
    path = os.path.join(os.environ["TMPDIR"], ".gridjudge-" + name)
    file = os.open(path, os.O_RDWR | os.O_CREAT)
    os.unlink(path)
    return file


class BeforeMultiprocessing:
    """An import hook. `multiprocessing` keeps its locks and shared values in /dev/shm, which every
    program of the user's shares and the sandbox refuses. This keeps them in the program's own memory,
    which only a forked child inherits."""

    @classmethod
    def find_spec(cls, name: str, *_: object) -> None:
        if not name.startswith("multiprocessing.") or not hasattr(sys.modules["multiprocessing"], "Process"):
            return
        sys.meta_path.remove(cls)
        import _multiprocessing
        import multiprocessing.context
        import multiprocessing.heap

        rebuild, pages = _multiprocessing.SemLock._rebuild, []

        class SemLock:
            SEM_VALUE_MAX = _multiprocessing.SemLock.SEM_VALUE_MAX

            def __new__(cls, kind: int, value: int, most: int, *_: object) -> object:
                import ctypes
                import mmap

                pages.append(mmap.mmap(-1, 64))
                address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
                ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
                return rebuild(address, kind, most, None)

        _multiprocessing.SemLock = SemLock
        multiprocessing.heap.Arena._dir_candidates = []
        contexts = multiprocessing.context._concrete_contexts
        contexts.update(dict.fromkeys(contexts, contexts["fork"]))
        multiprocessing.context._default_context._default_context = contexts["fork"]


def may_finalize() -> bool:
    """Whether freeing what the program has made could run its code, or write a file."""
    import _io
    import gc

    if not hasattr(gc, "freeze") or "weakref" in sys.modules:
        return True
    made = gc.get_objects()
    kinds = set(map(type, made))
    if any(issubclass(kind, type) for kind in kinds):
        kinds.update(thing for thing in made if isinstance(thing, type))
    kinds = {kind for kind in kinds if hasattr(kind, "__del__")} - {_io.BytesIO, _io.StringIO, _io.BufferedReader}
    files = (_io.FileIO, _io.TextIOWrapper)
    return bool(kinds.difference(files)) or bool(kinds) and any(
        type(thing) in files and not thing.closed and thing.writable() for thing in made
    )


def exit_quickly() -> None:
    """Returns unless it can do all that a program could see of the real exit, which takes longer than a case."""
    import atexit

    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if sys.stdout is sys.__stdout__ and not may_finalize():
        sys.stdout.flush()
        os._exit(0)


def check(source: bytes, path: str) -> None:
    """Prints what the judge needs to know as JSON, if the source compiles."""
    import importlib.util
    import json

    try:
        importlib.util.decode_source(source)
    except (SyntaxError, UnicodeError) as error:
        line = source.count(b"\n", 0, getattr(error, "start", 0)) + 1
        sys.exit("%s:%d: error: the file is not UTF-8, or not in the encoding that it declares: %s" % (path, line, error))
    # `python3` is often a version manager's script that is slower to start than Python itself.
    found = {"interpreter": sys.executable, "path": sys.path, "imports": list(imports(compile(source, path, "exec")))}
    print(json.dumps(found))


def imports(code: Code) -> "Iterator[str]":
    """The modules that it may import and that Python does not have, with slashes for dots."""
    import dis
    import importlib.util

    module = ""
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            top = step.argval.split(".")[0]
            is_own = top and top not in sys.modules and not importlib.util.find_spec(top)
            module = step.argval.replace(".", "/") if is_own else ""
        if module and step.opname in ("IMPORT_NAME", "IMPORT_FROM"):
            yield module if step.opname == "IMPORT_NAME" else module + "/" + step.argval
        if isinstance(step.argval, Code):
            yield from imports(step.argval)


def show_without_launcher(kind: type, error: BaseException, trace: object) -> None:
    while trace and trace.tb_frame.f_globals is launcher.__dict__:
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


copy, path, place, mode, *rest = sys.argv[1:]
launcher, sys.excepthook = sys.modules["__main__"], show_without_launcher
with open(copy, "rb") as file:
    source = file.read()
here = os.path.realpath(os.path.dirname(__file__))
# Only a generator's launcher has this beside it.
draws = __import__("_gridjudge_draws") if mode != "check" and os.path.exists(here + "/_gridjudge_draws.py") else None
sys.path = [folder for folder in sys.path if os.path.realpath(folder) != here]
if mode == "check":
    sys.exit(check(source, path))

code = compile(source, path, "exec")
if os.environ.get("HOME") == os.environ["TMPDIR"]:
    # Only the sandbox makes those the same.
    sys.meta_path.insert(0, BeforeMultiprocessing)
if mode == "warm":
    # A warm process starts often, so it skips `site` and is given the path that `site` would make.
    import site

    site.setquit()
    sys.path = rest[1:]
sys.path.insert(0 if place == "first" else len(sys.path), os.path.dirname(path))
if mode == "warm":
    serve(code, int(rest[0]))
program = type(sys)("__main__")
sys.modules["__main__"], sys.argv, program.__file__ = program, [path] + (rest if mode == "run" else []), path
program.__builtins__ = launcher.__builtins__
if draws:
    draws.begin(code)
# The launcher's own frames do not count against the program.
sys.setrecursionlimit(sys.getrecursionlimit() + 2)
try:
    exec(code, program.__dict__)
except SystemExit as ending:
    if not (ending.code is None or type(ending.code) is int and ending.code == 0):
        raise
if mode == "warm":
    try:
        exit_quickly()
    except ValueError:
        pass  # The program has closed or detached a file, and the real exit knows what to do.
del program
