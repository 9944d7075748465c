"""The `gmkit` program."""

import gc
import os


def main() -> None:
    # A command lives for a moment: looking for garbage as modules load, and tidying the
    # interpreter afterwards, would be a tenth of its time. Output is flushed as it is written.
    gc.disable()
    try:
        from gmkit.cli.program import run
        from gmkit.render.output import follow_locale

        follow_locale()
        os._exit(run())
    except KeyboardInterrupt:
        _die_by_interrupt()


def _die_by_interrupt() -> None:
    """End by the signal itself, which is what tells a shell to stop its loop too."""
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.raise_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
