"""Apart from the map's code, so that the command's help need not import NumPy."""

SIZES = range(2, 21)
"""How many nodes a map may have along each side."""
