"""Measures text recognition on generated letters that are skewed, stamped or photographed.

    python -m tests.benchmarks.scans.score [held-out|dev] [remy|tesseract] [pages]

Settings are chosen on `dev`. Tesseract, for comparison, needs Debian's tesseract-ocr with -deu, -fra and -ita.
"""

import os
import random
import re
import resource
import subprocess
import sys
import textwrap
from collections import Counter
from io import BytesIO

from PIL import Image

from remy.sources.files.pdf_and_scans.layout import lines_of
from remy.sources.files.pdf_and_scans.ocr import recognise
from tests.remy.sources.pages import column, drawn, photographed, printed, saved, skewed, stamped, table

# For each language: sentences with a place for a sum, the labels of a table, and the separators of thousands.
LETTERS = {
    "eng": (
        [
            "The buyer has paid a deposit of {} into the notary's account, and the rest is due on completion.",
            "We confirm that the mortgage on the house in Richmond now stands at {} and runs until March.",
            "Your share of the estate, after tax and the executor's fees, comes to {} in all.",
            "The board has resolved to pay a dividend of {} to each of the three shareholders.",
            "Please keep this letter with your records, and tell us if any of these details have changed.",
        ],
        ["Securities", "Current account", "Holiday home", "Pension fund", "Private loan", "Life policy"],
        ",",
    ),
    "deu": (
        [
            "Der Kaufpreis für die Liegenschaft in Küsnacht beträgt {} und ist bei der Übertragung fällig.",
            "Gemäss Erbteilungsvertrag erhält die Tochter vorab einen Betrag von {} aus dem Nachlass.",
            "Wir bestätigen Ihnen, dass die Hypothek per Ende Jahr auf {} zurückgeführt worden ist.",
            "Das Altersguthaben beläuft sich auf {} und kann als Kapital oder als Rente bezogen werden.",
            "Für Rückfragen stehen wir Ihnen während der üblichen Bürozeiten gerne zur Verfügung.",
        ],
        ["Wertschriften", "Kontoguthaben", "Ferienhaus", "Säule 3a", "Darlehen", "Lebensversicherung"],
        "'’.",
    ),
    "fra": (
        [
            "Le prix de vente de l'immeuble situé à Genève a été fixé à {} payable à la signature.",
            "Nous vous confirmons que le solde du prêt hypothécaire s'élève à {} à ce jour.",
            "La part revenant à chaque héritier, après déduction des frais, est de {} au total.",
            "La société versera un dividende exceptionnel de {} dès l'approbation des comptes.",
            "Nous restons à votre entière disposition pour tout renseignement complémentaire.",
        ],
        ["Titres", "Compte courant", "Résidence secondaire", "Prévoyance", "Prêt privé", "Assurance-vie"],
        " '",
    ),
    "ita": (
        [
            "Il prezzo di vendita dell'immobile di Lugano è stato fissato in {} da versare al rogito.",
            "Le confermiamo che il debito ipotecario ammonta a {} e scadrà alla fine di giugno.",
            "La quota di eredità che Le spetta, dedotte le imposte, è pari a {} in totale.",
            "La società distribuirà un dividendo di {} non appena sarà approvato il bilancio.",
            "Restiamo a Sua disposizione per qualsiasi ulteriore informazione in merito.",
        ],
        ["Titoli", "Conto corrente", "Casa di vacanza", "Previdenza", "Prestito privato", "Polizza vita"],
        ".'",
    ),
}
WEAR = (skewed, stamped, photographed)
FONTS = ("Helvetica", "Times-Roman", "Courier", "Times-Italic", "Helvetica-Bold")


def make_letter(language, chance):
    """Return a full page as a PDF, with the sums in its prose and the rows of its table."""
    sentences, labels, separators = LETTERS[language]
    separator = chance.choice(separators)

    def make_sum():
        figure = round(chance.randrange(60_000, 10 ** chance.choice([6, 7, 8])), -chance.choice([0, 2, 3, 4, 5]))
        return f"{figure:,}".replace(",", separator)

    sums = []
    lines = []
    for _ in range(6):
        paragraph = []
        for sentence in chance.sample(sentences, 3):
            if "{}" in sentence:
                sums.append(make_sum())
                sentence = sentence.format(f"{chance.choice(['CHF', 'EUR'])}~{sums[-1].replace(' ', '~')}")
            paragraph.append(sentence)
        lines += [line.replace("~", " ") for line in textwrap.wrap(" ".join(paragraph), 78)] + [""]
    rows = [(label, make_sum(), make_sum()) for label in labels]
    texts = column(lines, y=70) + table([("", "CHF 2025", "CHF 2026"), *rows], (60, 280, 420), y=90 + 14 * len(lines))
    return drawn(texts, font=chance.choice(FONTS), size=chance.choice([9, 10])), sums, rows


def read_with_remy(jpeg, language):
    return lines_of(recognise(Image.open(BytesIO(jpeg))))


def read_with_tesseract(jpeg, language):
    """It is told the page's language, and to even out the light."""
    command = ["tesseract", "-", "-", "-l", language, "--psm", "6", "--dpi", "200", "-c", "thresholding_method=2"]
    done = subprocess.run(
        command, input=jpeg, capture_output=True, check=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"}
    )
    return done.stdout.decode().splitlines()


def has_sum(text, figure):
    """Return whether the text has exactly this figure. Only the shape of an apostrophe may differ."""
    figure = re.escape(figure.replace("’", "'"))
    return bool(re.search(rf"(?<!\d)(?<!\d['.,]){figure}(?!['.,]?\d)", text.replace("’", "'")))


def processor_seconds():
    return sum(os.times()[:4])


def main(part="held-out", engine="remy", pages="24"):
    read = {"remy": read_with_remy, "tesseract": read_with_tesseract}[engine]
    counts = {wear.__name__: Counter() for wear in WEAR}
    for number in range(int(pages)):
        chance = random.Random(f"{part} {number}")
        language = list(LETTERS)[number % len(LETTERS)]
        wear = WEAR[number % len(WEAR)]
        pdf, sums, rows = make_letter(language, chance)
        jpeg = saved(wear(printed(pdf, dpi=200), chance), quality=60)
        start = processor_seconds()
        lines = read(jpeg, language)
        count = counts[wear.__name__]
        count.update(pages=1, seconds=processor_seconds() - start)
        for label, *figures in rows:
            sums += figures
            has_row = any(label in line and all(has_sum(line, figure) for figure in figures) for line in lines)
            count.update(rows=1, whole_rows=has_row)
        count.update(sums=len(sums), right=sum(has_sum("\n".join(lines), figure) for figure in sums))

    for name, count in (counts | {"all": sum(counts.values(), Counter())}).items():
        print(
            f"{name:13} amounts {count['right']}/{count['sums']} = {count['right'] / count['sums']:.1%}, "
            f"table rows {count['whole_rows']}/{count['rows']}, {count['seconds'] / count['pages']:.1f} s a page"
        )
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
