# SPDX-License-Identifier: GPL-3.0-or-later
"""The base of users' own GPU blocks."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import cudsp_python

LEGACY_DEFAULT_STREAM = 1


class DeviceArray:
    """Samples on the GPU, which `cupy.asarray` and `torch.as_tensor` take as they are."""

    def __init__(self, interface: dict[str, Any]) -> None:
        self.shape: tuple[int, ...] = interface["shape"]
        self.dtype = np.dtype(interface["typestr"])
        self.__cuda_array_interface__ = {**interface, "stream": LEGACY_DEFAULT_STREAM}

    def __len__(self) -> int:
        return self.shape[0]


def _array(address: int, count: int, item: np.dtype[Any], on_cuda: bool) -> object:
    interface = {
        "data": (address, False),
        "shape": (count, *item.shape),
        "typestr": item.base.str,
        "version": 3,
    }
    if on_cuda:
        return DeviceArray(interface)
    return np.asarray(SimpleNamespace(__array_interface__=interface))


class sync_block(cudsp_python._python_block):
    """Like gr.sync_block, but its samples stay on the GPU between it and its neighbours.

    A signature lists each port's type, such as np.complex64 or (np.float32, 1024). Either
    `interpolation` or `decimation` may be above 1.
    """

    def __init__(
        self,
        name: str,
        in_sig: Sequence[DTypeLike] | None,
        out_sig: Sequence[DTypeLike] | None,
        interpolation: int = 1,
        decimation: int = 1,
        *,
        backend: str = "",
        device: int = -1,
    ) -> None:
        self.__inputs = [np.dtype(item) for item in in_sig or ()]
        self.__outputs = [np.dtype(item) for item in out_sig or ()]
        for item in (*self.__inputs, *self.__outputs):
            if item.base.kind not in "biufc" or item.itemsize == 0:
                raise ValueError(f"{name}: a port must carry numbers, not {item}")
        if type(self).work is sync_block.work:
            raise TypeError(f"{name}: {type(self).__name__} must define work()")
        super().__init__(
            name,
            [item.itemsize for item in self.__inputs],
            [item.itemsize for item in self.__outputs],
            interpolation,
            decimation,
            backend=backend,
            device=device,
        )
        hooks = type(self).start, type(self).stop
        self._set_owner(self, hooks != (sync_block.start, sync_block.stop))

    def start(self) -> bool:
        """Called on the block's thread before a run's first `work`."""
        return True

    def stop(self) -> bool:
        """Called there after its last one, once the GPU has finished."""
        return True

    def work(self, input_items: list[Any], output_items: list[Any]) -> int | None:
        """Fills the whole of every output, and changes no input.

        On the GPU the arrays are DeviceArrays, and what is launched on CUDA's default
        stream runs in order. On the CPU they are numpy's. They last only for the call.
        """
        raise NotImplementedError

    def _call_work(
        self,
        inputs: list[int],
        consumed: int,
        outputs: list[int],
        produced: int,
        on_cuda: bool,
    ) -> None:
        def arrays(addresses: list[int], count: int, items: list[Any]) -> list[Any]:
            pairs = zip(addresses, items, strict=True)
            return [_array(address, count, item, on_cuda) for address, item in pairs]

        said = self.work(
            arrays(inputs, consumed, self.__inputs),
            arrays(outputs, produced, self.__outputs),
        )
        if said not in (None, produced):
            raise ValueError(f"work() must make all {produced} items, not {said}")
