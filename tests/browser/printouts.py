"""Reads a printed page back from its PDF."""

import io
import math
import unicodedata
from dataclasses import dataclass

from pypdf import PdfReader

# In points, this is 10 mm. The style sheet asks for 12, and in some fonts a run begins a little before its ink.
MARGIN = 28


@dataclass
class Run:
    text: str
    points: float
    x: float


def squeezed(text):
    """Without ligatures, and without white space, which a PDF does not keep where a line wraps."""
    return "".join(unicodedata.normalize("NFKC", text).split())


class Printout:
    def __init__(self, page, paper):
        self.pdf = page.pdf(format=paper)
        self.runs, self.texts = [], []
        for sheet in PdfReader(io.BytesIO(self.pdf)).pages:
            self.width = float(sheet.mediabox.width)
            self.texts.append(sheet.extract_text(visitor_text=self._note))
        self.pages = [squeezed(text) for text in self.texts]

    def _note(self, text, canvas, line, font, size):
        if text.strip():
            scale = math.hypot(*canvas[:2]) * math.hypot(*line[:2])
            x = line[4] * canvas[0] + line[5] * canvas[2] + canvas[4]
            self.runs.append(Run(text, round(size * scale, 2), x))

    def illegible(self):
        return [run for run in self.runs if run.points < 9 or not MARGIN <= run.x <= self.width - MARGIN]

    def pages_with(self, words):
        return [page for page in self.pages if squeezed(words) in page]

    def lacks(self, *phrases):
        return [words for words in phrases if not self.pages_with(words)]
