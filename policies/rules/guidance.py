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
    reading = _all_text_of(document.optional("Reading"), "read")
    comparing = _all_text_of(document.optional("Comparing"), "compare")
    settings = document.optional("Language model").for_model("read").settings()
    return settings.read(Guidance, reading=reading, comparing=comparing)


def _all_text_of(section: Section, purpose: str) -> tuple[str, ...]:
    """Return the prose and the list items of a section and of all its subsections."""
    texts = [section.for_model(purpose).text()]
    texts += [item.text for item in section.listed()]
    for child in section.subsections():
        texts += _all_text_of(child, purpose)
    return tuple(filter(None, texts))
