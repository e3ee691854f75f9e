"""Draws PDFs, and makes scans and photos of them. The fonts are those that every PDF reader has."""

import random
from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont
from pypdf import PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

A4 = (595, 842)


def drawn(*pages, font="Helvetica", size=11, paper=A4, is_hidden=False):
    """Return a PDF. Each page is a list of (x, y from the top, text), drawn in that order."""
    writer = PdfWriter()
    entries = {"Type": "Font", "Subtype": "Type1", "BaseFont": font, "Encoding": "WinAnsiEncoding"}
    face = DictionaryObject({NameObject(f"/{key}"): NameObject(f"/{value}") for key, value in entries.items()})
    for texts in pages:
        page = writer.add_blank_page(*paper)
        fonts = DictionaryObject({NameObject("/F1"): face})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        steps = [
            f"BT /F1 {size} Tf {x} {paper[1] - y} Td <{text.encode('cp1252').hex()}> Tj ET" for x, y, text in texts
        ]
        if is_hidden:
            steps.insert(0, "3 Tr")
        content = DecodedStreamObject()
        content.set_data("\n".join(steps).encode())
        page.replace_contents(content)
    return written(writer)


def written(writer):
    stream = BytesIO()
    writer.write(stream)
    return stream.getvalue()


def column(lines, x=60, y=80, pitch=14):
    """Place lines one below the other."""
    return [(x, y + pitch * number, line) for number, line in enumerate(lines) if line]


def table(rows, xs, y=80, pitch=18):
    """Place rows of cells, each cell at its column's x."""
    texts = []
    for number, row in enumerate(rows):
        texts += [(x, y + pitch * number, cell) for x, cell in zip(xs, row, strict=False) if cell]
    return texts


def printed(pdf, dpi=150):
    """Return the first page of a PDF as a picture."""
    return pypdfium2.PdfDocument(pdf)[0].render(scale=dpi / 72).to_pil().convert("RGB")


def scan_of(*lines):
    """Return a small, slightly crooked scan of some lines."""
    page = printed(drawn(column(lines, x=30, y=40), paper=(420, 180)))
    return page.rotate(1.5, Image.Resampling.BICUBIC, fillcolor="white")


def passport(*zone):
    """Return the page of a passport with this machine-readable zone."""
    labels = ["PASSPORT", "Surname", "Date of birth 14.03.1961", "Place of origin Chur GR", "Height 181 cm"]
    texts = column(labels, x=130, y=40, pitch=24) + column(zone, x=18, y=205, pitch=20)
    return printed(drawn(texts, font="Courier-Bold", size=12, paper=(354, 250)), dpi=220)


def saved(picture, kind="JPEG", **options):
    stream = BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()


def overlaid(pdf, texts, is_hidden=False):
    """Return the PDF with real text laid over its first page, as an archive or a signing service adds it."""
    writer = PdfWriter(clone_from=BytesIO(pdf))
    box = writer.pages[0].mediabox
    layer = drawn(texts, paper=(float(box.width), float(box.height)), is_hidden=is_hidden)
    writer.pages[0].merge_page(PdfReader(BytesIO(layer)).pages[0])
    return written(writer)


def skewed(page, chance: random.Random):
    """Return the page as an office scanner gives it: crooked, grey and speckled."""
    page = page.rotate(chance.uniform(-4, 4), Image.Resampling.BICUBIC, fillcolor="white").convert("L")
    return _with_noise(page.filter(ImageFilter.GaussianBlur(0.6)), chance, 12)


def stamped(page, chance: random.Random):
    """Return a scan of the page with a rubber stamp somewhere across its text."""
    colour = chance.choice([(200, 40, 40), (50, 60, 180)])
    stamp = Image.new("RGB", (480, 170), "white")
    pen = ImageDraw.Draw(stamp)
    pen.rectangle((4, 4, 475, 165), outline=colour, width=5)
    words = chance.choice(["EINGEGANGEN", "RECEIVED", "COPIE CONFORME", "RICEVUTO"])
    pen.multiline_text((240, 85), f"{words}\n14 OCT 2026", colour, ImageFont.load_default(48), "mm", align="center")
    stamp = stamp.rotate(chance.uniform(-25, 25), Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    ink = Image.new("RGB", page.size, "white")
    ink.paste(stamp, (chance.randrange(100, page.width - 600), chance.randrange(100, page.height // 2)))
    page = ImageChops.multiply(page, ink).rotate(chance.uniform(-1.5, 1.5), Image.Resampling.BICUBIC, fillcolor="white")
    return _with_noise(page, chance, 6)


def photographed(page, chance: random.Random):
    """Return the page as a phone sees it: on a desk, in perspective, half in shadow and a little out of focus."""
    width, height = page.size
    corners = [(0, 0), (0, height), (width, height), (width, 0)]
    seen = []
    for x, y in corners:
        seen.append(x + (1 if x else -1) * chance.uniform(0.02, 0.14) * width)
        seen.append(y + (1 if y else -1) * chance.uniform(0.02, 0.09) * height)
    photo = page.transform(page.size, Image.Transform.QUAD, seen, Image.Resampling.BICUBIC, fillcolor=(110, 80, 55))
    shadow = Image.linear_gradient("L").rotate(chance.choice([0, 90, 180, 270])).resize(page.size)
    light = Image.composite(Image.new("RGB", page.size, (250, 244, 228)), Image.new("RGB", page.size, "gray"), shadow)
    photo = ImageChops.multiply(photo, light).filter(ImageFilter.GaussianBlur(chance.uniform(0.7, 1.2)))
    return _with_noise(photo, chance, 7)


def _with_noise(picture, chance, strength):
    pixels = np.asarray(picture, dtype=np.float32)
    noise = np.random.default_rng(chance.getrandbits(32)).standard_normal(pixels.shape, dtype=np.float32)
    return Image.fromarray((pixels + strength * noise).clip(0, 255).astype(np.uint8))
