"""What a person's own answer about a piece changes."""

from collections.abc import Mapping
from dataclasses import replace

from fresh.checking import Check, Verdict
from fresh.costs.live import STRICTNESS, live_action

Labels = Mapping[tuple[float, ...], str]  # By the piece's box.


def answer_to(result: Check, verdict: Verdict, labels: Labels) -> str | None:
    answer = labels.get(tuple(verdict.piece.box))
    return answer if answer in result.card.classes else None


def corrected(result: Check, labels: Labels) -> Check:
    """An answer can make a piece's action stricter. Like anything else, it cannot lift the guards."""

    def one(verdict: Verdict) -> Verdict:
        answer, action = answer_to(result, verdict, labels), verdict.decision.action
        if answer is None or action is None:
            return verdict
        chances = result.card.grade_matrix[result.card.classes.index(answer)]
        theirs = live_action(chances, "ok", verdict.scenario, result.card.about)
        stricter = theirs.action in STRICTNESS[STRICTNESS.index(action) + 1 :]
        return replace(verdict, decision=theirs) if stricter else verdict

    return replace(result, verdicts=list(map(one, result.verdicts)))
