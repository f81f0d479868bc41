"""The one error that users are meant to see."""


class ParisError(Exception):
    """Bad input. The message is a sentence that names the cause and the way out."""
