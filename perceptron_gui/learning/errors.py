"""The product's own error."""


class InputError(ValueError):
    """Input that can't be used. The message names the cause and is shown as it stands."""
