"""Lines of print, at any angle, with the PP-OCR networks in RapidOCR's wheel."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # On by default, and read when onnxruntime is imported.

DETECTION_SIDE, LINE_HEIGHT = 960, 48
SURE, LEGIBLE = 0.93, 0.8
# The work on one picture, in line lengths over heights: for a first reading, for the rest of the small print
# when that found no date, and for lines that are read again.
FIRST_WORK, MORE_WORK, SECOND_WORK = 220, 200, 40
PROSE, LONGEST = 20, 45  # A line's length over its height.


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
    def corners(self) -> np.ndarray:
        """(4, 2), clockwise from the top of the first letter."""
        down = 1j * self.direction * self.height
        points = self.centre + (np.array([-1, 1, 1, -1]) * self.along + np.array([-1, -1, 1, 1]) * down) / 2
        return np.column_stack([points.real, points.imag]).astype(np.float32)

    def flipped(self) -> "Line":
        return replace(self, along=-self.along)


def read_lines(pixels: np.ndarray, has_date: Callable[[str], bool], dotted: bool = False) -> list[Line]:
    """`dotted` looks for dot-matrix print, by running its dots together."""
    picture = np.ascontiguousarray(pixels[..., ::-1])
    boxes = sorted(_detected(picture, dotted), key=lambda line: (line.work > PROSE, -line.height))

    def is_firm(line: Line) -> bool:
        return line.score >= LEGIBLE and has_date(line.text)

    def digits(line: Line) -> int:
        return sum(map(str.isdigit, line.text))

    first = _within(FIRST_WORK, boxes)
    lines, rest = _read_upright(picture, first), boxes[len(first) :]
    if dated := list(filter(is_firm, lines)):  # Then only a heading is still wanted.
        rest = [box for box in rest if any(abs(box.centre - one.centre) < abs(one.along) for one in dated)]
    lines += _read_upright(picture, _within(SECOND_WORK if dated else MORE_WORK, rest))

    doubtful = [line for line in lines if line.score < SURE or (digits(line) >= 4 and not is_firm(line))]
    doubtful.sort(key=lambda line: -digits(line) / (len(line.text) + 4))
    for line in _within(SECOND_WORK / (2 if dated else 1), doubtful):
        tries = [line, _read(picture, line.flipped()), _read(picture, line, dotted=True)]
        if digits(line) >= 4 and not any(map(is_firm, tries)):  # Wide gaps cut a date in two.
            wider = _read(picture, replace(line, along=line.along + 8 * line.height * line.direction))
            tries += [wider] * is_firm(wider)
        best = max(tries, key=lambda each: each.score + 0.08 * is_firm(each))
        lines[lines.index(line)] = best

    def confirmed(line: Line) -> Line:
        second = _read(picture, replace(line, height=1.15 * line.height), dotted=True)
        return replace(line, second_text=second.text) if second.score > line.score - 0.05 else line

    return [confirmed(line) if is_firm(line) else line for line in lines if line.score >= LEGIBLE]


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
        if abs(short) * 1.3 < abs(long) < abs(short) * LONGEST:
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
    pairs = [(_read(picture, line), _read(picture, line.flipped())) for line in group[:3]]
    lead = sum(one.score**4 * len(one.text) - other.score**4 * len(other.text) for one, other in pairs)
    first = [max(pair if lead >= 0 else pair[::-1], key=lambda line: line.score >= SURE) for pair in pairs]
    return first + [_read(picture, line if lead >= 0 else line.flipped()) for line in group[3:]]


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
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Idle threads leave cores free.
    options.enable_cpu_mem_arena = False  # It would keep the memory of the largest picture.

    def part(config: Any) -> _Settings:
        session = onnxruntime.InferenceSession(config.model_path, options, providers=["CPUExecutionProvider"])
        return _Settings(config, session=session)

    return TextDetector(part(config.Det)), TextRecognizer(part(config.Rec))


class _Settings(dict[str, Any]):
    """RapidOCR reads its settings as keys and as attributes, and its own class cannot hold a session."""

    __getattr__ = dict.get
