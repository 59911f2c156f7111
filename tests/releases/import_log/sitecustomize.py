"""On PYTHONPATH, makes each Python process list the files of Duelhall that it runs, in $IMPORT_LOG/PID."""

import os
import sys
from pathlib import Path


def note(event, arguments):
    if event == "exec" and f"{os.sep}duelhall_" in (file := arguments[0].co_filename):
        with Path(os.environ["IMPORT_LOG"], str(os.getpid())).open("a") as log:
            print(file, file=log)


sys.addaudithook(note)
