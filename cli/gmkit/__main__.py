"""The `gmkit` program."""

import gc
import os
import sys


def main() -> None:
    # A command lives for a moment: looking for garbage as modules load, and tidying the
    # interpreter afterwards, would be a tenth of its time. Output is flushed as it is written.
    gc.disable()
    from gmkit.commands import run

    status = run(sys.argv[1:])
    os._exit(status)


if __name__ == "__main__":
    main()
