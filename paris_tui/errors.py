"""The one error that users are meant to see."""

OUT_OF_MEMORY = (
    "There is not enough memory. Close other programs, or use a smaller world or a lower --rank."
)


class ParisError(Exception):
    """Bad input. The message is a sentence that names the cause and the way out."""


def is_out_of_memory(error: BaseException) -> bool:
    """A thread's stack and a library's code need memory too, and fail under other names."""
    signs = ("Failed to launch worker thread", "can't start new thread", "failed to map segment")
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in signs)
