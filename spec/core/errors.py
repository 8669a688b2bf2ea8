"""The one error that a check raises."""


class InputError(ValueError):
    """The question itself is wrong, so no answer to it can be judged."""
