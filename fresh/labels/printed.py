"""The dates on a pack, from its lines of print: which heading belongs to which, and which ones count."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from fresh.costs.dates import BEST_BEFORE, USE_BY, PackDate
from fresh.labels.ocr import Line
from fresh.labels.written import PACKED, Heading, Written, dates_in, headings_in, order_in, points_elsewhere

# In line heights: how far a heading reaches, how far for a bare number, and the size of one pack's stamp.
REACH, CLOSE, STAMP = 6.0, 1.5, 3.0
_KINDS = {str(kind): kind for kind in (USE_BY, BEST_BEFORE)}


@dataclass(frozen=True)
class _At:
    """A part of a line."""

    line: Line
    span: tuple[int, int]

    def gaps(self, other: _At) -> tuple[float, float]:
        """From this part to the other, along its line and down from it, in line heights."""
        offset = (other._centre - self._centre) / self.line.direction
        height = (self.line.height + other.line.height) / 2
        along = max(abs(offset.real) - (self._length + other._length) / 2, 0)
        return (along if offset.real > 0 else -along) / height, offset.imag / height

    @property
    def _centre(self) -> complex:
        return self.line.centre + self.line.along * (sum(self.span) / 2 / len(self.line.text) - 0.5)

    @property
    def _length(self) -> float:
        return abs(self.line.along) * (self.span[1] - self.span[0]) / len(self.line.text)


def printed_dates(lines: Sequence[Line], today: date, order: str | None) -> list[PackDate]:
    """Without packing dates. Their corners are in pixels."""
    written = {_At(line, each.span): each for line in lines for each in dates_in(line.text)}
    written = {at: each for at, each in written.items() if each.readings(today)}
    headings = {_At(line, each.span): each for line in lines for each in headings_in(line.text)}
    headed = _matched(written, headings)
    order = next(filter(None, (order_in(line.text) for line in lines)), order)
    dated = [at for at in written if at in headed or not written[at].needs_heading]
    dated = dated or [at for at in written if _stands_alone(at, written[at])]
    found = {
        at: _pack_date(at, written[at], headings[headed[at]] if at in headed else None, today, order)
        for at in dated
        if at not in headed or headings[headed[at]].kind != PACKED
    }
    spare = {at: heading for at, heading in headings.items() if at not in headed.values()}

    def is_packing_day(at: _At) -> bool:
        """An earlier date without a heading, in one stamp with a later one or near a word for packing."""
        later = [there for there in found if _earlier(found[at], found[there])]
        is_named = any(each.kind == PACKED and _is_near(word, at, REACH) for word, each in spare.items())
        return at not in headed and any(is_named or max(map(abs, at.gaps(there))) < STAMP for there in later)

    dates = [one for at, one in found.items() if not is_packing_day(at)]
    # A heading that is far from every date has one that could not be read.
    far = {
        at: _KINDS[heading.kind]
        for at, heading in spare.items()
        if heading.kind in _KINDS and not any(_is_near(at, there, 2 * REACH) for there in found)
    }
    kinds = {*far.values(), *(each.kind for each in dates)} - {None}
    if len(dates) == len(kinds) == 1 and all(points_elsewhere(at.line.text) for at in far):
        return [replace(dates[0], kind=kinds.pop())]
    return dates + [PackDate((), kind, at.line.text, _corners(at.line)) for at, kind in far.items()]


def _stands_alone(at: _At, written: Written) -> bool:
    """A line that is just 20260205 or 05 02 26 is a date, on a pack that has no other."""
    text = at.line.text.strip()
    return len(written.fields) == 3 and len(text) == at.span[1] - at.span[0] >= 8


def _matched(written: dict[_At, Written], headings: dict[_At, Heading]) -> dict[_At, _At]:
    """Each date's heading, nearest first. A heading nearly always stands before its date or above it."""

    def distance(heading: _At, at: _At) -> float:
        along, down = heading.gaps(at)
        if heading.line is at.line:
            return along / 100 if heading.span < at.span else 1.4 - along
        if abs(down) < 0.6:
            return along / 12 + abs(down) if along >= 0 else 1.4 - along
        return abs(along) / 3 + (down if down > 0 else -2.5 * down)

    pairs = [(distance(heading, at), heading, at) for heading in headings for at in written]
    matched: dict[_At, _At] = {}
    for far, heading, at in sorted(pairs, key=lambda pair: pair[0] + written[pair[2]].needs_heading * 0.9):
        reach = CLOSE if written[at].needs_heading or headings[heading].kind == PACKED else REACH
        if far <= reach and at not in matched and heading not in matched.values():
            matched[at] = heading
    return matched


def _pack_date(
    at: _At, written: Written, heading: Heading | None, today: date, order: str | None
) -> PackDate:
    order = order or ("DMY" if heading and heading.day_first else None)
    readings = written.readings(today, order)
    firsts, seconds = dates_in(at.line.text), dates_in(at.line.second_text)
    if len(firsts) == len(seconds) and len((second := seconds[firsts.index(written)]).fields) == len(
        written.fields
    ):
        readings |= second.readings(today, order)  # Where two readings of the print differ, both stand.
    day_first = [day for day, each in readings.items() if each == "DMY"]
    is_usual = written.dotted and len(day_first) == 1 and "YMD" not in readings.values()
    kind = _KINDS.get(heading.kind) if heading else None
    return PackDate(
        tuple(sorted(readings)), kind, at.line.text, _corners(at.line), day_first[0] if is_usual else None
    )


def _earlier(one: PackDate, other: PackDate) -> bool:
    return one.readings[0] < other.readings[0] and one.readings[-1] < other.readings[-1]


def _is_near(heading: _At, at: _At, reach: float) -> bool:
    along, down = heading.gaps(at)
    return abs(along) / 3 + abs(down) < reach


def _corners(line: Line) -> tuple[tuple[float, float], ...]:
    return tuple((across, down) for across, down in line.corners.tolist())
