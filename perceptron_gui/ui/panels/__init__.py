"""The panels that open in docks beside the plot. `docks.py` lists and arranges them."""
