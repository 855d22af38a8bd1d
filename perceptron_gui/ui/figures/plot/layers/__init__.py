"""Every layer of the plot, listed once, from the bottom up."""

from typing import Any

from perceptron_gui.ui.figures.plot.layer import Layer
from perceptron_gui.ui.figures.plot.layers import (
    arrows,
    box,
    density,
    grid,
    hint,
    hover,
    hulls,
    line,
    own_line,
    plane,
    points,
    proof,
    query,
    rings,
    row_numbers,
    selection,
    shuffles,
    surface,
    tints,
    trail,
    update_sum,
    visited,
)

LAYERS: list[Layer[Any]] = [
    tints.Tints(),
    grid.Grid(),
    box.Box(),
    surface.Surface(),
    points.FarPoints(),
    plane.CuttingPlane(),
    density.Density(),
    shuffles.ShuffledLines(),
    hulls.Hulls(),
    proof.Proof(),
    own_line.OwnLine(),
    trail.Trail(),
    line.Line(),
    rings.CrowdedRings(),
    points.Points(),
    rings.Rings(),
    visited.Visited(),
    arrows.Arrows(),
    update_sum.UpdateSum(),
    row_numbers.RowNumbers(),
    own_line.Handles(),
    selection.Selection(),
    query.Query(),
    update_sum.UpdateInset(),
    hover.Hover(),
    hint.Hint(),
]

# All that a bare picture keeps.
BARE = (
    grid.Grid,
    box.Box,
    points.FarPoints,
    plane.CuttingPlane,
    density.Density,
    line.Line,
    points.Points,
    row_numbers.RowNumbers,
)
