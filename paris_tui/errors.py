"""The one error that users are meant to see."""

OUT_OF_MEMORY = (
    "There is not enough memory. Close other programs, or use a smaller world or a lower --rank."
)


class ParisError(Exception):
    """Bad input. The message is a sentence that names the cause and the way out."""
