"""Savings that affect a whole process, which a command may make and a library may not."""

import ctypes
import importlib.util
import platform
import sys

# SciPy imports every part of NumPy, and these two take a sixth of `tabwib predict`.
_UNUSED = ("f2py", "testing")
# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def defer_unused_imports() -> None:
    """Load those parts only if something uses them, by the recipe in importlib's manual."""
    import numpy

    for name in _UNUSED:
        spec = None if name in vars(numpy) else importlib.util.find_spec(f"numpy.{name}")
        if spec and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(numpy, name, module)


def reuse_freed_memory() -> None:
    """glibc would give each batch's memory back to the system, which clears it for the next."""
    if platform.libc_ver()[0] == "glibc":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_TRIM_THRESHOLD, 1 << 30)
        set_option(_M_MMAP_THRESHOLD, 32 << 20)
        set_option(_M_ARENA_MAX, 1)
