"""Removes from an invitation the instructions to join a call in Teams, Zoom, Meet or Webex."""

from remy.sources.files.unwrapping_lines import RULER, compile_any, is_prose

# The start of a line that tells how to join a call in Teams, Zoom, Meet or Webex.
JOINING = compile_any(
    r"(?:r[ée]union |riunione di )?microsoft teams(?:[ -](?:meeting|besprechung))?(?: \S.{0,25}\?)?$",
    r".{0,60}(?:inviting you to a scheduled|lädt sie zu einem geplanten|vous invite à une réunion|ti sta invitando)",
    r"(?:click here to )?join (?:the |zoom |microsoft teams )?meeting(?: now)?:?$",
    r"join (?:on your computer|with google meet|with a video|by phone|by sip|by h\.323)",
    r"jetzt an der besprechung teilnehmen|hier klicken, um an|zoom-meeting beitreten|nehmen sie .{0,12} computer",
    r"(?:(?:rejoindre|participer à|rejoignez) la réunion|(?:partecipa alla|entra nella) riunione)(?: \w+)?$",
    r"(?:(?:phone conference|meeting|besprechungs|telefonkonferenz)[ -]id|id (?:de (?:la )?réunion|riunione)) ?:",
    r"(?:passcode|kenncode|kennung|code secret|code d.accès|for organi[sz]ers|für organisatoren) ?:",
    r"(?:pour les organisateurs|per gli organizzatori|download teams|teams herunterladen|learn more(?: \||$| about m))",
    r"(?:or call in|dial in by|dial by your|one tap mobile|find (?:a|your) local number|please do not edit this)",
    r"(?:\w+ ?: )?<?https://[\w.-]{0,40}(?:teams\.microsoft\.com|zoom\.us|meet\.google\.com|webex\.com)/\S*$",
)


def without_joining(lines: list[str]) -> list[str]:
    """Blank the lines of an invitation that tell how to join. Notes may stand above them, below or between."""
    joining = {index for index, line in enumerate(lines) if JOINING.match(line)}
    if not joining:
        return lines
    between = range(min(joining), max(joining))
    kept = []
    for index, line in enumerate(lines):
        if index in joining or RULER.fullmatch(line) or (index in between and not is_prose(line)):
            kept.append("")
        else:
            kept.append(line)
    return kept
