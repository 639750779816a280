"""Run at the start of the build, and of each of its kernels."""

import gc

# SymPy and Matplotlib make so many small objects that looking for garbage is slow.
gc.set_threshold(100_000)
