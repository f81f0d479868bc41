"""Whatever stops a command ends in a sentence."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from paris_tui.cli.output import say
from paris_tui.errors import OUT_OF_MEMORY, ParisError, is_out_of_memory


@contextmanager
def failures_as_sentences() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            if sys.stdout:  # now, since Python's own last flush cannot be caught
                sys.stdout.flush()
    except ParisError as error:
        sentence = str(error)
    except OSError as error:
        _drop_unwritten_output()
        if error.errno == errno.EPIPE:  # the reader has had enough, as `head` does
            sys.exit(1)
        sentence = _sentence(error)
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        sentence = OUT_OF_MEMORY
    else:
        return
    say(f"Error: {sentence}")
    sys.exit(1)


def _sentence(error: OSError) -> str:
    if error.errno == errno.ENOMEM:
        return OUT_OF_MEMORY
    if error.filename is None and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"Cannot write the output: {error.strerror}."
    return f"{error}."


def _drop_unwritten_output() -> None:
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
