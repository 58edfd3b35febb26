"""The one error that the package raises for bad input."""


class InputError(ValueError):
    """Input that cannot be used. The message is one sentence for the user and names the cause."""
