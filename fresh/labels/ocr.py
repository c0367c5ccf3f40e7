"""Lines of print, at any angle, with the PP-OCR networks in RapidOCR's wheel."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.resources import files
from typing import Any

import cv2
import numpy as np

from fresh.labels.written import PACKED, has_date, headings_in

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # On by default, and read when onnxruntime is imported.

DETECTION_SIDE, LINE_HEIGHT = 960, 48
SURE, LEGIBLE = 0.93, 0.8
# The work on one picture, in line lengths over heights: for its short lines, for the rest when those have no
# date, for a look at a few chosen lines, and for lines that are read again.
FIRST_WORK, MORE_WORK, CHOSEN_WORK, SECOND_WORK = 220, 200, 60, 40
SHORTEST, PROSE, LONGEST = 1.3, 15, 45  # A line's length over its height.
# A line is too small to share among cores, so each core reads its own.
_readers = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))


@dataclass(frozen=True)
class Line:
    """Points are complex numbers of pixels: across + down × i."""

    centre: complex
    along: complex  # From the start of the line to its end.
    height: float
    text: str = ""
    score: float = 0.0
    second_text: str = ""  # A second reading, of a line with a date.

    @property
    def direction(self) -> complex:
        return self.along / abs(self.along)

    @property
    def work(self) -> float:
        return abs(self.along) / self.height

    @property
    def digits(self) -> int:
        return sum(map(str.isdigit, self.text))

    @property
    def corners(self) -> np.ndarray:
        """(4, 2), clockwise from the top of the first letter."""
        down = 1j * self.direction * self.height
        points = self.centre + (np.array([-1, 1, 1, -1]) * self.along + np.array([-1, -1, 1, 1]) * down) / 2
        return np.column_stack([points.real, points.imag]).astype(np.float32)

    def flipped(self) -> Line:
        return replace(self, along=-self.along)


def read_lines(pixels: np.ndarray, dotted: bool = False) -> list[Line]:
    """`dotted` looks for dot-matrix print, by running its dots together. Only its larger lines are read."""
    picture = np.ascontiguousarray(pixels[..., ::-1])
    found = _detected(picture, dotted)
    boxes = [box for box in found if SHORTEST < box.work < LONGEST]
    boxes.sort(key=lambda line: (line.work > PROSE, -line.height))

    def is_firm(line: Line) -> bool:
        return line.score >= LEGIBLE and has_date(line.text)

    def again(line: Line) -> Line:
        tries = [line, _read(picture, line.flipped())]
        if line.digits >= 2 or not dated:
            tries.append(_read(picture, line, dotted=True))
        if line.digits >= 3 and not dated and not any(map(is_firm, tries)):  # Wide gaps cut a date in pieces.
            whole = _read(picture, _whole_row(line, found))
            tries += [whole] * is_firm(whole)
        return max(tries, key=lambda each: each.score + 0.08 * is_firm(each))

    def confirmed(line: Line) -> Line:
        second = _read(picture, replace(line, height=1.15 * line.height), dotted=True)
        return replace(line, second_text=second.text) if second.score > line.score - 0.05 else line

    first = _within(CHOSEN_WORK if dotted else FIRST_WORK, [box for box in boxes if box.work <= PROSE])
    lines, rest = _read_upright(picture, first), boxes[len(first) :]
    dated = list(filter(is_firm, lines))
    # The small print of a crowded pack is skipped once it has a date, unless that may be the day of packing.
    is_crowded = sum(box.work for box in boxes) > FIRST_WORK
    kinds = {heading.kind for line in lines for heading in headings_in(line.text)}
    if skips := bool(dated) and is_crowded and kinds != {PACKED}:
        rest = [box for box in rest if any(_goes_with(box, one) for one in dated)]
    lines += _read_upright(picture, _within(CHOSEN_WORK if dotted or skips else MORE_WORK, rest))

    dated = list(filter(is_firm, lines))
    doubtful = [line for line in lines if line.score < SURE or (line.digits >= 4 and not is_firm(line))]
    doubtful.sort(key=lambda line: -line.digits / (len(line.text) + 4))
    doubtful = _within(SECOND_WORK / (2 if dated else 1), doubtful)
    better = dict(zip(doubtful, _readers.map(again, doubtful), strict=True))
    lines = [better.get(line, line) for line in lines]
    return [confirmed(line) if is_firm(line) else line for line in lines if line.score >= LEGIBLE]


def _goes_with(box: Line, dated: Line) -> bool:
    """Whether it may hold that date's heading, or the date of another pack like it."""
    is_near = abs(box.centre - dated.centre) < abs(dated.along)
    return is_near or (0.75 < box.height / dated.height < 1.33 and box.work < 2 * dated.work)


def _whole_row(line: Line, boxes: list[Line]) -> Line:
    """Stretched over the boxes that go on from it, and a little further for what was not found."""
    start, end = -abs(line.along) / 2, abs(line.along) / 2
    for box in sorted(boxes, key=lambda box: abs(box.centre - line.centre)):
        at, half = (box.centre - line.centre) / line.direction, abs(box.along) / 2
        gap = max(at.real - half - end, start - at.real - half)
        if abs(at.imag) < 0.4 * line.height and gap < 2 * line.height and box.height < 1.5 * line.height:
            start, end = min(start, at.real - half), max(end, at.real + half)
    along = min(end - start + 6 * line.height, LONGEST * line.height) * line.direction
    return replace(line, centre=line.centre + (start + end) / 2 * line.direction, along=along)


def _within(work: float, lines: list[Line]) -> list[Line]:
    spent = np.cumsum([line.work for line in lines])
    return lines[: np.searchsorted(spent, work) + 1]


def _detected(picture: np.ndarray, dotted: bool) -> list[Line]:
    scale = min(2.0, DETECTION_SIDE / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    boxes = _networks()[0](_dots_joined(small) if dotted else small).boxes
    lines = []
    for box in [] if boxes is None else boxes:
        points = box @ [1, 1j] / scale
        short, long = sorted([points[1] - points[0], points[3] - points[0]], key=abs)
        if short:
            lines.append(Line(complex(points.mean()), complex(long), float(abs(short))))
    return lines


def _by_direction(lines: list[Line]) -> list[list[Line]]:
    """Those along the commonest direction and those across it, each group pointing one way."""
    common = np.exp(0.5j * np.angle(sum(line.direction**2 * line.work for line in lines)))
    groups: dict[complex, list[Line]] = {common: [], 1j * common: []}
    for line in lines:
        way = max(groups, key=lambda way: abs((line.direction / way).real))
        groups[way].append(line if (line.direction / way).real > 0 else line.flipped())
    return list(groups.values())


def _read_upright(picture: np.ndarray, lines: list[Line]) -> list[Line]:
    return [line for group in _by_direction(lines) for line in _read_one_way(picture, group)]


def _read_one_way(picture: np.ndarray, group: list[Line]) -> list[Line]:
    """A few lines are read both ways up, and the rest in the way that those read best."""
    group = sorted(group, key=lambda line: abs(line.work - 6))
    read = partial(_read, picture)
    pairs = list(_readers.map(lambda line: (read(line), read(line.flipped())), group[:3]))
    lead = sum(one.score**4 * len(one.text) - other.score**4 * len(other.text) for one, other in pairs)
    first = [max(pair if lead >= 0 else pair[::-1], key=lambda line: line.score >= SURE) for pair in pairs]
    return first + list(_readers.map(read, [line if lead >= 0 else line.flipped() for line in group[3:]]))


def _read(picture: np.ndarray, line: Line, dotted: bool = False) -> Line:
    from rapidocr.ch_ppocr_rec import TextRecInput

    # It is cut at its own size first, because a warp that shrinks skips the dots of large print.
    width, height = max(round(abs(line.along)), 1), max(round(line.height), 1)
    move = cv2.getAffineTransform(
        line.corners[:3], np.array([[0, 0], [width, 0], [width, height]], np.float32)
    )
    crop = cv2.warpAffine(
        picture, move, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    how = cv2.INTER_AREA if height > LINE_HEIGHT else cv2.INTER_CUBIC
    crop = cv2.resize(crop, (round(LINE_HEIGHT * line.work), LINE_HEIGHT), interpolation=how)
    found = _networks()[1](TextRecInput(_dots_joined(crop) if dotted else crop))
    return replace(line, text=found.txts[0], score=float(found.scores[0]))


def _dots_joined(picture: np.ndarray) -> np.ndarray:
    soft = cv2.GaussianBlur(picture, (0, 0), 1.3)
    return cv2.normalize(soft, soft, 0, 255, cv2.NORM_MINMAX)


@cache
def _networks() -> tuple[Any, Any]:
    """The detector and the recogniser. Given their files, RapidOCR has nothing to download."""
    import onnxruntime
    from rapidocr import RapidOCR
    from rapidocr.ch_ppocr_det import TextDetector
    from rapidocr.ch_ppocr_rec import TextRecognizer

    models = files("rapidocr") / "models"
    settings = {
        "Global.log_level": "error",
        "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
        "Det.limit_type": "max",
        "Det.limit_side_len": DETECTION_SIDE,
        "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
        "Rec.rec_img_shape": [3, LINE_HEIGHT, LINE_HEIGHT],  # Short lines are not padded.
    }
    config = RapidOCR(params=settings).cfg

    def part(config: Any, threads: int) -> _Settings:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry(
            "session.intra_op.allow_spinning", "0"
        )  # Idle ones free their cores.
        options.enable_cpu_mem_arena = False  # It would keep the memory of the largest picture.
        session = onnxruntime.InferenceSession(config.model_path, options, providers=["CPUExecutionProvider"])
        return _Settings(config, session=session)

    return TextDetector(part(config.Det, threads=0)), TextRecognizer(part(config.Rec, threads=1))


class _Settings(dict[str, Any]):
    """RapidOCR reads its settings as keys and as attributes, and its own class cannot hold a session."""

    __getattr__ = dict.get
