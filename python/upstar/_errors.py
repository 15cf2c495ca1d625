"""The exceptions."""


class UpstarError(ValueError):
    """Bad input, or a question without an answer. The message is the command line's."""


class LimitError(UpstarError):
    """A limit on time, memory or size was reached."""
