"""Turns a file's name into words for the screen."""

import re
from pathlib import PurePath

LONGEST_SUFFIX = 5  # characters, with the dot: a longer ending of a file's name is screened as a word
SCANNERS_NAME = "scan"  # As all the words of a file's name, it says nothing about anyone's health.
NAME_PARTS = r"[^\W\d_]{2,}|\d(?:[ -]?\d){12,}"  # words, and any number as long as a card's


def words_of_file_name(name: str) -> str:
    """Return the words of a file's name that the screen must judge, or nothing if they cannot give anything away."""
    path = PurePath(name)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path.stem)  # "TherapyPlan" is two words
    words = " ".join(re.findall(NAME_PARTS, spaced))
    if len(path.suffix) > LONGEST_SUFFIX:
        words += f" {path.suffix[1:]}"
    if words.lower() == SCANNERS_NAME:
        return ""
    return words
