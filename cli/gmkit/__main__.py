"""The `gmkit` program."""

import gc
import os
import signal


def main() -> None:
    # Dying by the signal is what tells a shell to stop its loop too. The files are safe from it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A command lives for a moment: looking for garbage as modules load, and tidying the
    # interpreter afterwards, would be a tenth of its time. Output is flushed as it is written.
    gc.disable()
    from gmkit.cli.program import run
    from gmkit.render.output import follow_locale

    follow_locale()
    status = run()
    os._exit(status)


if __name__ == "__main__":
    main()
