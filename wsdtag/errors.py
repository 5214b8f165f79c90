"""The errors that users see."""

import importlib.util


class WsdtagError(Exception):
    """Bad data or a missing resource. The message gives the place, the cause and the remedy."""


def require_extra(extra: str, *modules: str) -> None:
    """Fail with the install command unless the modules of an optional extra are present."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            raise WsdtagError(
                f"this needs {module}, which is in the '{extra}' extra. "
                f'In a clone of wsdtag, run: pip install ".[{extra}]"'
            )
