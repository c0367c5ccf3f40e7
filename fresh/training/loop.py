"""The one training loop: seeded, resumable, with progress, and on a GPU when there is one."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from fresh.files import replacing
from fresh.training.checkpoints import checkpoint_dir

Curves = dict[str, list[float]]  # A value an epoch.
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch: int
    rate: float
    weight_decay: float = 0.0  # With none, AdamW is Adam.
    one_cycle: bool = False
    bfloat16: bool = False  # Where the hardware has it. It halves the time of a deep network.


def train[Module: nn.Module](
    build: Callable[[], Module],
    schedule: Schedule,
    rows: np.ndarray,
    loss: Callable[[Module, np.ndarray], torch.Tensor],
    validate: Callable[[Module], float] | None = None,
    checkpoint: str = "",
) -> tuple[Module, Curves]:
    """Lowers the `loss` of batches of `rows`. Keeps the epoch that validates highest, or else the last.

    A slow run names a `checkpoint`, which must change whenever its result would.
    """
    torch.manual_seed(0)
    module = build().to(DEVICE)
    optimiser = torch.optim.AdamW(
        module.parameters(), schedule.rate, weight_decay=schedule.weight_decay, fused=True
    )
    batches = max(1, len(rows) // schedule.batch)  # No short last batch: it would upset batch norm.
    rates = (
        torch.optim.lr_scheduler.OneCycleLR(optimiser, schedule.rate, schedule.epochs * batches)
        if schedule.one_cycle
        else torch.optim.lr_scheduler.ConstantLR(optimiser, 1.0)
    )
    parts: dict[str, Any] = {"module": module, "optimiser": optimiser, "rates": rates}
    state: dict[str, Any] = {"curves": {"loss": [], "validation": []}}
    path = checkpoint_dir() / f"{checkpoint}.pt"
    if checkpoint and path.exists():
        state = torch.load(path, DEVICE, weights_only=True)
        for name, part in parts.items():
            part.load_state_dict(state[name])
    curves: Curves = state["curves"]
    autocast = torch.autocast(DEVICE, torch.bfloat16, enabled=schedule.bfloat16 and _has_bfloat16())

    for epoch in range(len(curves["loss"]), schedule.epochs):
        torch.manual_seed(epoch)
        order = rows[torch.randperm(len(rows)).numpy()][: batches * schedule.batch].reshape(batches, -1)
        module.train()
        total = 0.0
        for batch in tqdm(order, f"{checkpoint} epoch {epoch + 1}", mininterval=5, disable=not checkpoint):
            with autocast:
                value = loss(module, batch)
            optimiser.zero_grad()
            value.backward()
            optimiser.step()
            rates.step()
            total += value.item()
        module.eval()
        curves["loss"].append(round(total / batches, 4))
        if validate:
            with torch.no_grad(), autocast:
                curves["validation"].append(round(validate(module), 4))
        if not validate or curves["validation"][-1] == max(curves["validation"]):
            state["best"] = deepcopy(module.state_dict())
        if checkpoint:
            with replacing(path) as draft:
                torch.save(state | {name: part.state_dict() for name, part in parts.items()}, draft)
    module.load_state_dict(state["best"])
    return module.eval(), curves


def on_device(values: np.ndarray) -> torch.Tensor:
    return torch.as_tensor(values, device=DEVICE)


def _has_bfloat16() -> bool:
    return torch.cuda.is_bf16_supported() if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()
