"""Recognises the text in a picture, on this machine. The models come with RapidOCR, of the extra `ocr`."""

from __future__ import annotations

import hashlib
import math
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from remy.sources.files.file import Limit, Unreadable
from remy.sources.files.pdf_and_scans.layout import Piece

if TYPE_CHECKING:
    from rapidocr import RapidOCR

SCANNED_PAGES = Limit(30, "a scan beyond the first {} scanned pages")

NOT_INSTALLED = "a scan or photo, and text recognition (the extra `ocr`) is not installed"
ILLEGIBLE = "a scan or photo whose text is too blurred, too small or handwritten"
LONGEST_SIDE = 2400  # pixels at which the letters are read: about 200 dpi on A4
SEARCHED_SIDE = 1280  # pixels at which the lines are looked for, which sets the time and the memory
LINE_HEIGHT = 48  # pixels, as the model takes a line
LONGEST_LINE = 3200  # pixels
LINES_TO_ORIENT = 3  # that are read both ways up
SURELY_UPRIGHT = 0.97  # the confidence above which the other way up is not tried
LEAST_CONFIDENCE = 0.75  # of a line that is kept
MOST_ILLEGIBLE = 0.5  # of the length of a page's lines
FEWEST_LINES = 4  # of a page that is called illegible. Leaves and windows can look like a line or two.
PAGES_REMEMBERED = 300
PADDING = 0.12  # of its height, added above and below a line. Cut closer, it loses spaces.
MARGIN = 0.22  # of its height, that a line's box has on every side

Box = np.ndarray[Any, Any]  # four corners, clockwise from the start of the line's top edge

_one_at_a_time = Lock()  # so that the threads of a web server do not multiply the memory
# Each step of a long run starts a mailbox anew, and the source view reads a file again at each click.
_pieces_by_picture: dict[bytes, list[Piece]] = {}


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def recognise(picture: Image.Image) -> list[Piece]:
    """Return the lines of text in a picture, whichever way up it is. Raise Unreadable if they are illegible."""
    if not is_installed():
        raise Unreadable(NOT_INSTALLED)
    picture = picture.convert("RGB")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    key = hashlib.sha256(picture.tobytes()).digest()
    with _one_at_a_time:
        if key not in _pieces_by_picture:
            _pieces_by_picture[key] = _legible_lines(picture)
        if len(_pieces_by_picture) > PAGES_REMEMBERED:
            del _pieces_by_picture[next(iter(_pieces_by_picture))]
        return _pieces_by_picture[key]


def _legible_lines(picture: Image.Image) -> list[Piece]:
    """Return the lines that the model is sure of. Raise Unreadable if they are the smaller part."""
    boxes = _find_lines(picture)
    if not boxes:
        return []
    boxes = _turn_upright(boxes, picture)
    readings = _read_lines(boxes, picture)
    pieces = []
    illegible_length = 0.0
    for box, (text, confidence) in zip(boxes, readings, strict=True):
        if text and confidence >= LEAST_CONFIDENCE:
            pieces.append(_as_piece(text, box))
        else:
            illegible_length += _length(box)
    if len(boxes) >= FEWEST_LINES and illegible_length > MOST_ILLEGIBLE * sum(map(_length, boxes)):
        raise Unreadable(ILLEGIBLE)
    return pieces


@cache
def _engine() -> RapidOCR:
    """Load the models. They are named by their paths, because RapidOCR would download one that it misses."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime would report to its makers.
    import rapidocr

    models = Path(rapidocr.__file__).parent / "models"
    settings = {
        "Global.log_level": "critical",
        "Global.use_cls": False,
        "Global.use_rec": False,
        "Global.max_side_len": SEARCHED_SIDE,
        "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
        "Det.limit_type": "max",
        "Det.limit_side_len": SEARCHED_SIDE,
        "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
        "Rec.rec_batch_num": 1,
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    }
    return rapidocr.RapidOCR(params=settings)


def _find_lines(picture: Image.Image) -> list[Box]:
    small = picture.copy()
    small.thumbnail((SEARCHED_SIDE, SEARCHED_SIDE))
    boxes = getattr(_engine()(small), "boxes", None)
    if boxes is None:
        return []
    return list(boxes * (picture.width / small.width))


def _turn_upright(boxes: list[Box], picture: Image.Image) -> list[Box]:
    """Start each box at the corner where its text starts, also on a page that lies on its side or upside down."""
    if sum(map(_height, boxes)) > sum(map(_length, boxes)):
        boxes = [np.roll(box, 1, axis=0) for box in boxes]
    by_length = sorted(boxes, key=_length)
    sample = by_length[len(boxes) // 2 :][:LINES_TO_ORIENT]
    as_it_lies = _confidence_in(sample, picture)
    if as_it_lies > SURELY_UPRIGHT or as_it_lies >= _confidence_in(_upside_down(sample), picture):
        return boxes
    return _upside_down(boxes)


def _upside_down(boxes: list[Box]) -> list[Box]:
    return [np.roll(box, 2, axis=0) for box in boxes]


def _confidence_in(boxes: list[Box], picture: Image.Image) -> float:
    return sum(confidence for _, confidence in _read_lines(boxes, picture)) / len(boxes)


def _read_lines(boxes: list[Box], picture: Image.Image) -> list[tuple[str, float]]:
    """Return the text in each box, and the model's confidence in it."""
    result = _engine().recognize_txt([_cut_out(box, picture) for box in boxes])
    return [(text.strip(), score) for text, score in zip(result.txts or (), result.scores, strict=True)]


def _cut_out(box: Box, picture: Image.Image) -> np.ndarray[Any, Any]:
    """Return a line as a level strip, with its colours in the order that the model takes."""
    # The padding must not shorten the strip, or the model drops one of three zeros.
    length = min(math.ceil(LINE_HEIGHT * _length(box) / _height(box)), LONGEST_LINE)
    padding = PADDING * (box[3] - box[0])
    box = box + np.array([-padding, -padding, padding, padding])
    top_left, top_right, bottom_right, bottom_left = box.tolist()
    corners = [*top_left, *bottom_left, *bottom_right, *top_right]
    size = (math.ceil(_length(box)), math.ceil(_height(box)))
    strip = picture.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
    return np.asarray(strip.resize((length, LINE_HEIGHT)))[:, :, ::-1]


def _as_piece(text: str, box: Box) -> Piece:
    x, y = box.mean(axis=0).tolist()
    across, down = (box[1] + box[2] - box[0] - box[3]).tolist()
    margins = 2 * MARGIN * _height(box)
    angle = math.atan2(down, across)
    return Piece(text, x, y, max(_length(box) - margins, 1), _height(box) - margins / 2, angle)


def _length(box: Box) -> float:
    return math.dist(box[0], box[1])


def _height(box: Box) -> float:
    return math.dist(box[0], box[3])
