"""The training loop, with its checkpoints."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from wsdtag.errors import WsdtagError
from wsdtag.formats.destination import whole_file
from wsdtag.progress import say, track

Step = TypeVar("Step")

WARM_UP = 0.05
CHECKPOINT_SECONDS = 300
EPOCH_CHECKPOINT_SECONDS = 30  # on a small corpus, saving takes longer than an epoch
STEPS_TO_ESTIMATE = 10


@dataclass
class Course(Generic[Step]):
    """What a recipe gives the loop."""

    network: nn.Module
    optimizers: Sequence[torch.optim.Optimizer]
    epochs: int
    steps: Callable[[int], Sequence[Step]]  # of an epoch; the same whenever it is asked
    losses: Callable[[Step], Iterable[Tensor]]  # whose gradients add up to one update
    evaluate: Callable[[], float]  # development F1
    constant_rate: bool = False  # else it warms up, then falls to zero
    minutes: float | None = None  # of training, after which it stops


def fit(course: Course[Step], checkpoint: Path, fingerprint: str, *, resume: bool) -> None:
    """Train, and leave the network with the weights of its best epoch.

    `fingerprint` stands for the settings and data, which a resumed run must share.
    """
    peak_rates = [group["lr"] for group in _groups(course)]
    state: dict[str, Any] = {"fingerprint": fingerprint, "epoch": 0, "step": 0, "best_f1": -1.0}
    if resume and checkpoint.exists():
        state = _restore(course, checkpoint, fingerprint)
    saved = -math.inf
    while state["epoch"] < course.epochs:
        in_time = _run_epoch(course, state, peak_rates, checkpoint)
        following = state["epoch"] + 1 if in_time else course.epochs
        f1 = 0.0
        if "best" in state or following < course.epochs:  # else there is nothing to choose between
            with torch.no_grad():
                f1 = course.evaluate()
            say(f"epoch {state['epoch'] + 1}: development F1 {f1:.1f}")
        if f1 >= state["best_f1"]:
            state["best_f1"] = f1
            state["best"] = {key: w.clone() for key, w in _changing(course.network).items()}
        state["epoch"], state["step"] = following, 0
        if following == course.epochs or time.monotonic() - saved > EPOCH_CHECKPOINT_SECONDS:
            _save(course, checkpoint, state)
            saved = time.monotonic()
    course.network.load_state_dict(state["best"], strict=False)


def is_finished(checkpoint: Path) -> bool:
    """A finished run's checkpoint keeps only its best weights."""
    if not checkpoint.exists():
        return False
    return "weights" not in torch.load(checkpoint, "cpu", weights_only=True, mmap=True)


def _run_epoch(
    course: Course[Step], state: dict[str, Any], peak_rates: list[float], checkpoint: Path
) -> bool:
    """Returns whether there is time left for another."""
    steps = course.steps(state["epoch"])
    name = f"epoch {state['epoch'] + 1} of {course.epochs}"
    started = saved = time.monotonic()
    earlier_seconds = state.get("seconds", 0.0)
    losses: list[float] = []
    for done, step in enumerate(track(steps[state["step"] :], name), 1):
        progress = (state["epoch"] + (state["step"] + 0.5) / len(steps)) / course.epochs
        share = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for group, rate in zip(_groups(course), peak_rates, strict=True):
            group["lr"] = rate if course.constant_rate else rate * share
        losses.append(_update(course, step))
        seconds = time.monotonic() - started
        state["step"], state["seconds"] = state["step"] + 1, earlier_seconds + seconds
        if done == STEPS_TO_ESTIMATE or state["step"] % max(len(steps) // 20, 20) == 0:
            epoch_minutes = len(steps) * seconds / done / 60
            left = (1 - progress) * course.epochs * epoch_minutes
            if course.minutes:
                left = min(left, max(course.minutes - state["seconds"] / 60, 0))
            say(
                f"{name}, step {state['step']} of {len(steps)}: loss {fmean(losses):.3f}, "
                f"{epoch_minutes:.1f} minutes an epoch, about {left:.0f} left"
            )
            losses.clear()
        if course.minutes and state["seconds"] > 60 * course.minutes:
            return False
        if time.monotonic() - saved > CHECKPOINT_SECONDS:
            _save(course, checkpoint, state)
            saved = time.monotonic()
    return True


def _update(course: Course[Step], step: Step) -> float:
    total = 0.0
    for loss in course.losses(step):
        loss.backward()
        total += loss.item()
    weights = course.network.parameters()
    nn.utils.clip_grad_norm_(
        [w for w in weights if w.grad is not None and not w.grad.is_sparse], 2.0
    )
    for optimizer in course.optimizers:
        optimizer.step()
        optimizer.zero_grad()
    return total


def _groups(course: Course[Step]) -> list[dict[str, Any]]:
    return [group for optimizer in course.optimizers for group in optimizer.param_groups]


def _changing(network: nn.Module) -> dict[str, Tensor]:
    frozen = {name for name, weight in network.named_parameters() if not weight.requires_grad}
    return {name: value for name, value in network.state_dict().items() if name not in frozen}


def _save(course: Course[Step], checkpoint: Path, state: dict[str, Any]) -> None:
    if state["epoch"] < course.epochs:
        optimizers = [optimizer.state_dict() for optimizer in course.optimizers]
        state = state | {"weights": _changing(course.network), "optimizers": optimizers}
    with whole_file(checkpoint) as partial, partial.open("wb") as stream:
        torch.save(state, stream)


def _restore(course: Course[Step], checkpoint: Path, fingerprint: str) -> dict[str, Any]:
    state: dict[str, Any] = torch.load(checkpoint, map_location="cpu", weights_only=True)
    if state["fingerprint"] != fingerprint:
        raise WsdtagError(
            f"{checkpoint} is from a run with other settings or data. "
            "Repeat that run's options, or leave out --resume to start again."
        )
    if "weights" in state:
        course.network.load_state_dict(state.pop("weights"), strict=False)
        # An optimizer that an earlier release did not have starts afresh.
        for optimizer, saved in zip(course.optimizers, state.pop("optimizers"), strict=False):
            optimizer.load_state_dict(saved)
    say(f"resuming after {state['epoch']} epochs and {state['step']} steps")
    return state
