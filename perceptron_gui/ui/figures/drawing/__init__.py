"""What figures are drawn with: strokes, text, markers, axes and charts."""
