"""Fails, with the message that a run would give, if the named file is not valid Python.

The module py_compile would do the same, but it imports much and writes bytecode.
"""

import sys

with open(sys.argv[1], "rb") as source:
    try:
        compile(source.read(), source.name, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
