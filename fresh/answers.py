"""What a person's own answer about a piece changes, and what the store keeps of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from fresh.costs.live import STRICTNESS, live_action
from fresh.shelf import saved_answer
from fresh.store.checks import save_checks
from fresh.store.photos import keep_photo
from fresh.store.settings import load_settings
from fresh.store.taps import save_tap
from fresh.subjects import MEAT
from fresh.verdicts import Check, Verdict, as_packed

Labels = Mapping[tuple[float, ...], str]  # By the piece's box.


@dataclass(frozen=True)
class Stored:
    saved: bool  # The result and the answer, for monitoring.
    kept: bool  # The photo, for teaching.
    teaches: bool  # As a tap on the scale.


def answer_to(verdict: Verdict, labels: Labels) -> str | None:
    answer = labels.get(tuple(verdict.piece.box))
    return answer if answer in verdict.card.classes else None


def corrected(result: Check, labels: Labels) -> Check:
    """An answer can make a piece's action stricter. Like anything else, it cannot lift the guards."""

    def one(verdict: Verdict) -> Verdict:
        answer, action = answer_to(verdict, labels), verdict.decision.action
        if answer is None or action is None:
            return verdict
        chances = verdict.card.grade_matrix[verdict.card.classes.index(answer)]
        theirs = live_action(chances, "ok", verdict.scenario, verdict.card.about)
        stricter = theirs.action in STRICTNESS[STRICTNESS.index(action) + 1 :]
        return replace(verdict, decision=theirs) if stricter else verdict

    return replace(result, verdicts=as_packed(list(map(one, result.verdicts))))


def store_answer(result: Check, verdict: Verdict, label: str, save: bool, keep: bool) -> Stored:
    """A confirmation or a correction, from a page or a device. Storing it twice does no harm."""
    if save := save and verdict.is_monitored:
        save_checks([saved_answer(result, verdict, label)])
    if keep:
        # Meat and fish that `auto` has no model for are taught from the meat model.
        model = verdict.card.name if verdict.is_monitored else MEAT.default_model
        keep_photo(result.photo, model, label, verdict.piece.box if result.several else ())
    # A tap on what may be an empty tray would make the empty tray a product.
    if teaches := not result.card.graded and bool(verdict.label) and load_settings().kiosk_teaches:
        save_tap(result.card, result.photo.checksum, label, result.prediction.scene_embedding)
    return Stored(save, keep, teaches)
