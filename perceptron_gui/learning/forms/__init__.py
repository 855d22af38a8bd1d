"""Each kind of model as a whole run uses it: set up for the loop, counted, and asked about points.

`models/` has the mathematics for one row. A form adds the units, and the work on many rows at once.
"""
