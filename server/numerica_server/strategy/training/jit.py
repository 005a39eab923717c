"""Numba where it is installed. Without it the kernels still run, fast enough for tests but not for training."""

from collections.abc import Callable
from math import prod
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

try:
    import numba
except ImportError:
    numba = None

Ints = NDArray[np.int32]
Kernel = TypeVar("Kernel", bound=Callable[..., object])

COMPILED = numba is not None


def aligned_zeros(*shape: int) -> NDArray[np.float32]:
    """Zeros that start at a cache line, so that no vector instruction has to straddle two."""
    spare = np.zeros(prod(shape) + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][: prod(shape)].reshape(shape)


def jit(kernel: Kernel) -> Kernel:
    """Compile a function that allocates nothing. Compiled code checks no bounds."""
    if numba is None:
        return kernel
    # Counting references would cost more than these small kernels do. Numba's cache misses changes in other files.
    return cast(Kernel, numba.njit(kernel, fastmath=True, error_model="numpy", _nrt=False))
