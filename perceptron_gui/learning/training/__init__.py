"""The one loop, and the runs and frames that it makes.

Read them in this order: `loop`, the `problem` that it is given, the `record` of one call of it, the
`run` that joins the records, and a `frame` of that.
"""
