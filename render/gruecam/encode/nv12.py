"""Frames composed directly in the encoder's own layout: BT.709, limited range, 4:2:0 with paired chroma."""

import av
import numpy as np
from PIL import Image

from gruecam.draw.geometry import Rect
from gruecam.draw.surface import Plane, Space, Surface

_RED, _GREEN, _BLUE = 0.2126, 0.7152, 0.0722
_LUMA = (*(weight * 219 / 255 for weight in (_RED, _GREEN, _BLUE)), 16)
_BLUE_CHROMA = (*(weight / (1 - _BLUE) * 112 / 255 for weight in (-_RED, -_GREEN, 1 - _BLUE)), 128)
_RED_CHROMA = (*(weight / (1 - _RED) * 112 / 255 for weight in (1 - _RED, -_GREEN, -_BLUE)), 128)


def _paired(first: Image.Image, second: Image.Image) -> Plane:
    pairs = np.empty((first.height, 2 * first.width), np.uint8)
    pairs[:, 0::2], pairs[:, 1::2] = np.asarray(first), np.asarray(second)
    return pairs


def _colors(image: Image.Image) -> list[Plane]:
    full, half = image, image.reduce(2)
    if image.mode != "RGB":
        full, half = full.convert("RGB"), half.convert("RGB")
    chroma = _paired(half.convert("L", _BLUE_CHROMA), half.convert("L", _RED_CHROMA))
    return [np.asarray(full.convert("L", _LUMA)), chroma]


def _coverage(alpha: Image.Image) -> list[Plane]:
    half = alpha.reduce(2)
    return [np.asarray(alpha), _paired(half, half)]


NV12 = Space(((1, 1), (1, 2)), _colors, _coverage)


class FrameBuffer:
    """One block of memory that a surface paints and the encoder reads without a copy."""

    def __init__(self, width: int, height: int) -> None:
        pixels = np.zeros((height * 3 // 2, width), np.uint8)
        self.planes = [pixels[:height], pixels[height:]]
        self.surface = Surface(Rect(0, 0, width, height), NV12, self.planes)
        self.frame = av.VideoFrame.from_numpy_buffer(pixels, "nv12")
