"""What Monitor keeps of a check."""

from dataclasses import replace

from fresh.store.checks import SavedCheck
from fresh.verdicts import Check, Verdict

EXPLAINED = 5  # Of a round or a saved batch: enough for monitoring, and quick.


def saved_check(result: Check, explained: bool) -> SavedCheck:
    worst, card = result.worst, result.card
    background = result.background_share() if explained and worst.label else None
    return SavedCheck(
        card.name, card.version, result.photo.checksum, worst.piece.status, worst.label, background
    )


def saved_answer(result: Check, verdict: Verdict, answer: str) -> SavedCheck:
    """A photo's check is about its worst piece, so an answer about another piece is a check of its own."""
    saved = saved_check(result.only(verdict), explained=verdict is result.worst)
    return replace(saved, checksum=monitored_as(result, verdict), answer=answer)


def monitored_as(result: Check, verdict: Verdict) -> str:
    place = "" if verdict is result.worst else f"-{result.verdicts.index(verdict) + 1}"
    return result.photo.checksum + place
