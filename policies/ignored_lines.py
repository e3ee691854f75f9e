"""Finds the lines of a policy that look like a rule and that Remy would ignore.

No text with such a line is published. One that is in force already, or that came on disk, stays in force and is warned
of. What stands word for word in the same section of Remy's default is never such a line.
"""

from collections.abc import Iterator
from functools import lru_cache

from policies import files
from policies.markdown import PolicyError, Section, SourceLine, as_name, labels_of, parse
from policies.rulebook import TITLES, Rulebook

NOTES = "Notes"  # a section that any policy can have, for whatever the bank wants to tell people
FRONT_MATTER = "---"
REMARK_MARKS = (">", "<!--")  # a paragraph that starts so is plainly for people
SENTENCE_ENDS = tuple('.:!?)"”»*_`')
FEWEST_WORDS = 3  # of a sentence


def ignored_lines(rules: Rulebook, name: str) -> list[PolicyError]:
    """Return a mistake for each line of one policy that would have no effect, in the order of the file."""
    text = rules.texts[name]
    default = files.shipped(name)
    if text == default:
        return []
    lines = text.split("\n")
    shipped = lines_by_section(default)
    by_line: dict[int, PolicyError] = {}
    for section, mistake in _walk(rules.documents[name], shipped):
        mistake.policy = name
        if lines[mistake.line - 1].strip() not in shipped.get(key_of(section), ()):
            by_line.setdefault(mistake.line, mistake)
    return [by_line[number] for number in sorted(by_line)]


def warnings_about(rules: Rulebook) -> list[str]:
    """Return a sentence on each line of the policies in force that has no effect."""
    warnings = []
    for name in TITLES:
        warnings += [f"{name}.md, {mistake}." for mistake in ignored_lines(rules, name)]
    return warnings


def sections_in(section: Section) -> Iterator[Section]:
    """Yield the section and all below it."""
    yield section
    for child in section.children:
        yield from sections_in(child)


def key_of(section: Section) -> tuple[int, str]:
    """Return what tells the same section in another text of the policy. The file's own title may differ."""
    if section.level == 1:
        return 1, ""
    return section.level, section.title.casefold()


@lru_cache(maxsize=32)
def lines_by_section(text: str) -> dict[tuple[int, str], set[str]]:
    """Return the lines that stand directly in each section of a text."""
    lines = text.split("\n")
    found: dict[tuple[int, str], set[str]] = {}
    for section in sections_in(parse(text)):
        own = found.setdefault(key_of(section), set())
        for line in (*section.prose, *section.items, *section.table, *section.fenced):
            own.add(lines[line.number - 1].strip())
    return found


def _walk(section: Section, shipped: dict[tuple[int, str], set[str]]) -> Iterator[tuple[Section, PolicyError]]:
    """Yield each mistake in the section and below it, with its section."""
    for mistake in (*section.use.passed_over, *_unread_lines(section), *_stray_prose(section)):
        yield section, mistake
    for child in section.children:
        if child.use.is_read or key_of(child) in shipped:
            yield from _walk(child, shipped)
        elif child.title.casefold() != NOTES.casefold():
            titles = ", ".join(dict.fromkeys([*section.use.titles, NOTES]))
            yield section, PolicyError(child.number, f"Remy reads no section “{child.title}”. Here it knows: {titles}")


def _unread_lines(section: Section) -> Iterator[PolicyError]:
    """Yield a mistake for each list item and table row where Remy reads none, and for each line of fenced code."""
    if not section.use.items:
        for item in section.items:
            yield PolicyError(item.number, f"Remy reads no list here. {_advice_for(section)}")
    if not section.use.table:
        for row in section.table:
            yield PolicyError(row.number, f"Remy reads no table here. {_advice_for(section)}")
    for line in section.fenced:
        yield PolicyError(line.number, "Remy skips what stands between ``` marks. Move the line below them")


def _stray_prose(section: Section) -> Iterator[PolicyError]:
    """Yield a mistake for each line of prose that was probably meant as a row, a setting or an example."""
    use = section.use
    if use.prose and use.by_model and not use.table:
        return  # a language model is told all of it
    is_a_description = use.prose and not use.table
    ends_of_entries = {line.number for line in (*section.table, *section.items)}
    for paragraph in _paragraphs_of(section):
        text = " ".join(line.text for line in paragraph)
        if text.startswith(REMARK_MARKS) or not any(map(str.isalnum, text)):
            continue
        is_a_sentence = text.endswith(SENTENCE_ENDS) and len(text.split()) >= FEWEST_WORDS
        # A preview shows such a line as one more row, or as the rest of a list item.
        follows_an_entry = paragraph[0].number - 1 in ends_of_entries
        is_stray = follows_an_entry or use.examples or not (is_a_sentence or is_a_description)
        for line in paragraph:
            label, colon, _ = line.text.partition(":")
            if colon and as_name(label) in use.settings and label[:1].isupper():
                yield PolicyError(line.number, f"start a setting with a hyphen: “- {line.text}”")
            elif is_stray:
                yield PolicyError(line.number, f"Remy would ignore “{line.text}”. {_advice_for(section)}")


def _paragraphs_of(section: Section) -> list[list[SourceLine]]:
    """Return the section's prose by paragraph, without the front matter that may open a file."""
    paragraphs: list[list[SourceLine]] = []
    for line in section.prose:
        if paragraphs and paragraphs[-1][-1].number == line.number - 1:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [paragraph for paragraph in paragraphs if paragraph[0] != SourceLine(1, FRONT_MATTER)]


def _advice_for(section: Section) -> str:
    """Say how a rule is written in this section."""
    use = section.use
    ways = []
    if use.table:
        ways.append(f"a row of the table, as “| {labels_of(use.columns).replace(', ', ' | ')} |”")
    if use.settings:
        ways.append(f"a setting, as “- Name: value”, of: {labels_of(use.settings)}")
    elif use.items:
        ways.append("an item of the list, with a hyphen before it")
    if not ways:
        return f"This part only explains. Put a remark for people in whole sentences, or under “## {NOTES}”"
    return f"Write {', or '.join(ways)}"
