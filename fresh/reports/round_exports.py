"""What a round hands over: its record, as CSV and as a page to print, and its markdown labels."""

from dataclasses import dataclass
from datetime import datetime

from fresh.reports.markdown_labels import DEFAULT_SHEET, labels_pdf
from fresh.reports.rendering import render
from fresh.reports.round_tables import printed_table, record_table
from fresh.rounds import words
from fresh.rounds.money import money
from fresh.rounds.running import round_summary
from fresh.rounds.settings import settings_of
from fresh.rounds.tasks import has_lapsed
from fresh.store.rounds import Log, Round, RoundError


@dataclass(frozen=True)
class Export:
    ending: str
    media_type: str

    def file_name(self, found: Round) -> str:
        return f"round-{found.id}-{found.day}-{self.ending}"


EXPORTS = {
    "csv": Export("record.csv", "text/csv"),
    "html": Export("record.html", "text/html"),
    "pdf": Export("labels.pdf", "application/pdf"),
}


def export(log: Log, round_id: int, kind: str, sheet: str = DEFAULT_SHEET, only_open: bool = False) -> bytes:
    """The last two are about labels: their paper, and whether to leave out those that are ticked off."""
    items = log.items(log.round(round_id).id)
    if kind == "csv":
        return record_table(items).to_csv()
    if kind == "pdf":
        wanted = [each for each in items if each.action == "discount" and not (only_open and each.done)]
        today = settings_of(log).today()
        return labels_pdf([each for each in wanted if not has_lapsed(each, today)], sheet)
    if kind != "html":
        raise RoundError(f"A round is exported as one of {', '.join(EXPORTS)}.")
    found = log.round(round_id)
    page = render(
        "round_record.html",
        title=words.round_title(found),
        finished=found.finished and words.moment_text(datetime.fromisoformat(found.finished)),
        is_practice=not log.is_stored,
        sentences=summary_sentences(log, round_id),
        table=printed_table(items),
    )
    return page.encode()


def summary_sentences(log: Log, round_id: int) -> list[str]:
    summary = round_summary(log, round_id)
    outcomes = ", ".join(f"{words.OUTCOMES[name].lower()} {n:,}" for name, n in summary["outcomes"].items())
    checked = (
        f"{words.count_text(summary['items'], 'item')} in {words.count_text(summary['photos'], 'photo')}"
    )
    cuts, waste = (
        money(amount, summary["currency"]) for amount in (summary["marked_down"], summary["thrown_away"])
    )
    left = summary["open_tasks"]
    return [
        f"{checked}: {outcomes}." if outcomes else "No photo was checked.",
        f"Ticked off: {cuts} marked down and {waste} thrown away.",
        f"Still to do: {words.count_text(left, 'item')}." if left else "Nothing is left to do.",
    ]
