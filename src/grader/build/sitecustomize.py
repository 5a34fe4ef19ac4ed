"""Sets up a run of Python, or starts it once and forks a process for each run.

Python imports this as the last step of its start. Each fork returns from that
import, so the interpreter goes on to run the student's script as it always does.
`run/supervisor/fork_server.rs` is at the other end of the standard streams.
"""

import _thread
import os
import sys

OWN_FOLDER, _, TEACHERS_PATH = os.environ.pop("PYTHONPATH").partition(os.pathsep)
OTHER_FOLDERS = os.environ.pop("TRIQUI_OTHER_FOLDERS", "")
FORK_INPUT = os.environ.pop("TRIQUI_FORK_INPUT", None)


def restore_search_path() -> None:
    """Leave the search path as if this file had not been on it."""
    sys.path.remove(OWN_FOLDER)
    del sys.path_importer_cache[OWN_FOLDER], sys.modules[__name__]
    if TEACHERS_PATH:
        os.environ["PYTHONPATH"] = TEACHERS_PATH


def other_folders() -> "list[str]":
    """Find the submission's other folders in its copy, under the home folder."""
    folders = filter(None, OTHER_FOLDERS.split(os.pathsep))
    return [os.path.normpath(os.path.join(os.environ["HOME"], it)) for it in folders]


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


def serve(input_file: str) -> None:
    """Fork for each byte of input. Only the forks return."""
    if _thread._count() > 0:
        raise RuntimeError("a fork would lack this thread")
    os.write(1, b"ready\n")
    # Standard input is a file, as in any run, so requests come on the other socket.
    while os.read(1, 1):
        pipes = [*os.pipe(), *os.pipe(), *os.pipe()]
        gate, its_gate, its_output, stdout, its_errors, stderr = pipes
        is_the_fork = fork_an_orphan([its_gate, its_output, its_errors])
        if is_the_fork:
            # This byte says that the supervisor has opened its ends of the pipes.
            os.read(gate, 1)
            stdin = os.open(input_file, os.O_RDONLY)
            pipes.append(stdin)
            for number, stream in enumerate([stdin, stdout, stderr]):
                os.dup2(stream, number)
        for pipe in pipes:
            os.close(pipe)
        if is_the_fork:
            return
    os._exit(0)


restore_search_path()
try:
    # This is Python's own, if it has one. If not, it fails as Python expects it to.
    __import__(__name__)
finally:
    # An editor may put these on the path. Coming last, they hide no other module.
    sys.path += other_folders()
    if FORK_INPUT is not None:
        try:
            serve(FORK_INPUT)
        except BaseException:  # noqa: BLE001
            # The script must not run here. The supervisor will start it the usual way.
            os._exit(1)
