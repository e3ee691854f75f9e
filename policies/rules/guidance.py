"""Reads `SKILL.md`: what a language model is told about reading and comparing."""

from typing import Annotated

from pydantic import StringConstraints

from policies.markdown import Rules, Section

SOURCES_LANGUAGE = "source"  # a working language with this word means that of each source


class Guidance(Rules):
    """Holds the bank's instructions to a language model."""

    working_language: Annotated[str, StringConstraints(max_length=40)] = "English"
    reading: tuple[str, ...] = ()
    comparing: tuple[str, ...] = ()

    @property
    def keeps_the_sources_language(self) -> bool:
        return SOURCES_LANGUAGE in self.working_language.lower()


def read_guidance(document: Section) -> Guidance:
    """Read the three sections, each of which a bank's older copy of the file may lack."""
    reading = _all_text_of(document.optional("Reading"))
    comparing = _all_text_of(document.optional("Comparing"))
    return document.optional("Language model").settings().read(Guidance, reading=reading, comparing=comparing)


def _all_text_of(section: Section) -> tuple[str, ...]:
    """Return the prose and the list items of a section and of all its subsections."""
    texts = [section.text]
    texts += [item.text for item in section.items]
    for child in section.children:
        texts += _all_text_of(child)
    return tuple(filter(None, texts))
