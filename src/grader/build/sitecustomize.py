"""Starts Python once, and forks a fresh process from it for each run.

Python imports this as the last step of its start. Each fork returns from that
import, so the interpreter goes on to run the student's script as it always does.
`run/supervisor/template.rs` is at the other end of the standard streams.
"""

import _thread
import os
import sys

OWN_FOLDER = os.environ["PYTHONPATH"]
OWN_PLACE = sys.path.index(OWN_FOLDER)


def restore_search_path() -> None:
    """Leave the search path as if Python had been started with the student's."""
    os.environ["PYTHONPATH"] = os.environ.pop("TRIQUI_PYTHONPATH")
    folders = [it for it in os.environ["PYTHONPATH"].split(os.pathsep) if it]
    sys.path[OWN_PLACE:OWN_PLACE] = folders

    names = {name.partition(".")[0] for it in folders for name in os.listdir(it)}
    if not names.isdisjoint([__name__, *sys.modules]):
        raise RuntimeError("a start of its own might import the student's file")


def fork_an_orphan(pipes: "list[int]") -> bool:
    """Make a process that the supervisor inherits. Return whether this is it."""
    middle = os.fork()
    if middle:
        os.waitpid(middle, 0)
        # Only now has the orphan its new parent, so only now is the line ended.
        os.write(1, b"\n")
        return False
    orphan = os.fork()
    if orphan:
        os.write(1, " ".join(map(str, [orphan, *pipes])).encode())
        os._exit(0)
    return True


def serve() -> None:
    """Fork for each byte of input. Only the forks return."""
    restore_search_path()
    if _thread._count() > 0:
        raise RuntimeError("a fork would lack this thread")
    os.write(1, b"ready\n")
    while os.read(0, 1):
        pipes = [*os.pipe(), *os.pipe(), *os.pipe()]
        stdin, its_input, its_output, stdout, its_errors, stderr = pipes
        is_the_fork = fork_an_orphan([its_input, its_output, its_errors])
        if is_the_fork:
            # This byte says that the supervisor has opened its ends of the pipes.
            os.read(stdin, 1)
            for number, pipe in enumerate([stdin, stdout, stderr]):
                os.dup2(pipe, number)
        for pipe in pipes:
            os.close(pipe)
        if is_the_fork:
            return
    os._exit(0)


del sys.path[OWN_PLACE], sys.path_importer_cache[OWN_FOLDER], sys.modules[__name__]
try:
    # This is Python's own, if it has one. If not, it fails as Python expects it to.
    __import__(__name__)
finally:
    try:
        serve()
    except BaseException:  # noqa: BLE001
        # The script must not run here. The supervisor will start it the usual way.
        os._exit(1)
