"""The product's own error."""


class InputError(ValueError):
    """Input that can't be used. The message names the cause and is shown as it stands."""


OUT_OF_MEMORY = (
    "There is not enough memory for that. Close other programs, or try fewer points or a "
    "smaller picture."
)
