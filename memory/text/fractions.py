"""Finds shares that are written as fractions in words, such as "two fifths", and gives each as a percentage."""

import re
from decimal import Decimal

from memory.text.plain_spelling import flatten
from memory.text.values import Found

# In English, German, French and Italian.
NUMERATORS = {1: "a|one|ein|eine[mn]?|un|une", 2: "two|zwei|deux|due", 3: "three|drei|trois|tre"}
DENOMINATORS = {
    3: "thirds?|dritteln?|tiers|terz[oi]",
    4: "quarters?|vierteln?|quarts?|quart[oi]",
    5: "fifths?|funfteln?|cinquiemes?|quint[oi]",
    10: "tenths?|zehnteln?|dixiemes?|decim[oi]",
}
HALF = re.compile(r"\b(?:half(?= (?:of|the|my|our)\b)|halfte\b|moitie\b|(?<=la )meta\b)")
# Without one of these after it, "a third" counts ("a third child") and "a quarter" is a period.
OF_A_WHOLE = r"(?= (?:of|de[rsl]?|du|della|di|an|am|vo[mn]|mein\w+|unser\w+)\b| d')"


def find_fractions(text: str) -> list[Found[Decimal]]:
    """Return each fraction of a whole in per cent, rounded as people do: a third is 33."""
    flat = flatten(text)
    fractions = [Found(Decimal(50), *half.span()) for half in HALF.finditer(flat)]
    for denominator, parts in DENOMINATORS.items():
        for numerator, counts in NUMERATORS.items():
            for words in re.finditer(rf"\b(?:{counts})[ -](?:{parts}){OF_A_WHOLE}", flat):
                fractions.append(Found(Decimal(round(100 * numerator / denominator)), *words.span()))
    return fractions
