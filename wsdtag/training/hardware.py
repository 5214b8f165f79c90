"""The device and number type to train with."""

import ctypes
import platform

import torch

from wsdtag.errors import WsdtagError

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def choose_hardware(name: str | None) -> tuple[torch.device, torch.dtype]:
    """A GPU if there is one, and bf16 where the hardware multiplies it natively."""
    try:
        device = torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError) as error:
        problem = str(error).splitlines()[0]
        raise WsdtagError(
            f"--device {name} cannot be used ({problem}). Try --device cpu."
        ) from None
    if device.type == "cuda":
        has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bf16 = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    if platform.libc_ver()[0] == "glibc":
        # Handing each step's tensors back to the system makes CPU training a third slower.
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, 2**31 - 1)
    return device, torch.bfloat16 if has_bf16 else torch.float32
