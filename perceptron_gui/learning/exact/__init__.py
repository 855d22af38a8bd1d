"""Exact arithmetic: decimals become whole numbers, so that the loop gives the run on paper."""
