"""Recognises what mail programs put before a subject: the signs of a reply or a forward, and tags."""

import re

from remy.sources.files.unwrapping_lines import compile_any

SUBJECT_TAGS = r"(?:\[[^\]]{1,30}\]:? ?){0,3}"  # "[EXTERNAL] Fwd: …"
FORWARD_SUBJECT = compile_any(rf"{SUBJECT_TAGS}(?:fwd?|wg|tr|i|rv|enc|doorst) ?:")
REPLY_SUBJECT = compile_any(rf"{SUBJECT_TAGS}(?:re|aw|antw|r|rif|res|sv|odp) ?:")
SUBJECT_PREFIXES = re.compile(r"^(?:\w{1,12} ?[:：] ?|\[[^\]]{1,30}\] ?)*")  # "RE: [EXTERNAL] Fwd: "
