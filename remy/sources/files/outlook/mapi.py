"""Names the MAPI properties in which both .msg and winmail.dat hold a mail, and decodes their values."""

from remy.sources.files.office import rtf_to_text

# Property ids of [MS-OXPROPS].
MESSAGE_CLASS = 0x001A
SUBJECT = 0x0037
SUBMIT_TIME = 0x0039
HEADERS = 0x007D
FLAGS = 0x0E07
PLAIN_BODY = 0x1000
RTF_BODY = 0x1009
HTML_BODY = 0x1013
MESSAGE_ID = 0x1035
HTML_CODE_PAGE = 0x3FDE
RECIPIENT_TYPE = 0x0C15
FILE_DATA = 0x3701
MEDIA_TYPE = 0x370E
FIRST_NAMED_ID = 0x8000
# Of several ids, the first that has a value counts.
SENDER_NAMES = (0x0042, 0x0C1A)
SENDER_ADDRESSES = (0x5D02, 0x0065, 0x5D01, 0x0C1F)
RECIPIENT_NAMES = (0x3001,)
RECIPIENT_ADDRESSES = (0x39FE, 0x3003)
FILE_NAMES = (0x3707, 0x3704)


def text_of_rtf_body(compressed: bytes) -> str:
    """Return the text of a body that is stored as compressed RTF."""
    from compressed_rtf import decompress

    return rtf_to_text(decompress(compressed))


def charset_of(code_page: bytes) -> str:
    """Return the name of the character set that Windows knows by this number."""
    number = int.from_bytes(code_page[:4], "little")
    if 28591 <= number <= 28605:
        return f"iso-8859-{number - 28590}"
    return f"cp{number}"
