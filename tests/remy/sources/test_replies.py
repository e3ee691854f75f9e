from datetime import date

import pytest

from memory.facts.items import Block, Party
from tests.remy.sources.files import ANNA, RETO, items, mail, said

NEWS = "I sold the flat."


def words(body: str, subtype: str = "plain", subject: str = "Re: News") -> str:
    [item] = items("a.eml", mail(body, subtype, Subject=subject))
    return said(item)


@pytest.mark.parametrize(
    "history",
    [
        "On Mon, 28 Sep 2026 at 09:12, Anna Keller <anna@bank.example> wrote:\n> Old words.",
        "On Mon, 28 Sep 2026 at 09:12, Anna Keller <\nanna@bank.example> wrote:\n\n> Old words.",
        "On Monday, Anna wrote:\n> Old words.",
        "De: Anna Keller <anna@bank.example>\nEnviado el: lunes, 28 de septiembre de 2026 9:12\n"
        "Para: Reto <reto@example.com>\nAsunto: Otro\n\nOld words.",
        "Van: Anna Keller\nVerzonden: maandag 28 september 2026 09:12\nAan: Reto\nOnderwerp: News\n\nOld words.",
        "-----Ursprungligt meddelande-----\nFrån: anna@bank.example\nSkickat: 2026-09-28 09:12\nTill: Reto\nOld words.",
        "发件人：Anna <anna@bank.example>\n发送时间：2026年9月28日 9:12\n收件人：<reto@example.com>\n\nOld words.",
        "Anna Keller/ZRH/Bank\n28.09.2026 09:12\nTo: Reto Amstutz\ncc:\nSubject: Other\n\nOld words.",
        "Anna <anna@bank.example> on 09/28/2026 09:12:00 AM\n\nTo: Reto, Rita\nAmstutz\nSubject: News\n\nOld words.",
        "----- Le 28 Sep 26, à 9:12, Anna Keller anna@bank.example a écrit :\n\nOld words.",
        "----- Mail original -----\nDe: Anna Keller\n\nOld words.",
        "28.09.2026 9:12 пользователь Анна <anna@bank.example> написал:\n\nOld words.",
        "Op ma 28 sep 2026 om 09:12 schreef Anna Keller:\n\n> Old words.",
        ">>> Anna Keller <anna@bank.example> 09/28/26 09:12AM >>>\nOld words.",
        "Am 28.09.2026 um 09:12 schrieb Anna Keller:\n\nOld words.",
        "Anna Keller <anna@bank.example> schrieb am Mo., 28. Sept. 2026, 09:12:\n> Old words.",
        "Le lun. 28 sept. 2026 à 09:12, Anna Keller <anna@bank.example> a écrit\xa0:\n> Old words.",
        "Il giorno 28 set 2026, alle ore 09:12, Anna Keller <anna@bank.example> ha scritto:\n> Old words.",
        "> On 28 Sep 2026, at 09:12, Anna Keller <anna@bank.example> wrote:\n>\n> Old words.",
        "2026-09-28 9:12 GMT+02:00 Anna Keller <anna@bank.example>:\n> Old words.",
        "-----Original Message-----\nOld words.",
        "-----Ursprüngliche Nachricht-----\nVon: Keller, Anna\nBetreff: News\n\nOld words.",
        "________________\nFrom: Anna Keller\nSent: Monday\nTo: Reto\nSubject: News\n\nOld words.",
        "From: Anna Keller\nTo: Reto\nSubject: News\n\nOld words.",
        "Gesendet: Montag, 28. September 2026\nVon: Anna <anna@bank.example>\nAn: Reto\n\nOld words.",
        "Da: Anna Keller\n\nInviato: lunedì 28 settembre 2026\n\nA: Reto\n\nOggetto: News\n\nOld words.",
        "From: Anna Keller\nSubject: News\n\n> Older words.\nOld words.",
        "> Old words.",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_quoted_history_is_not_the_authors(history: str, gap: str) -> None:
    assert words(f"{NEWS}{gap}{history}") == NEWS


def test_a_dated_sentence_is_not_the_start_of_the_attribution_below_it() -> None:
    news = "On 3 May 2026 at 10:00 I sold the flat."
    assert words(f"{news}\nOn 1 May 2026 at 09:12, Anna wrote:\n> Old words.") == news


def test_answers_between_and_below_quotes_are_kept() -> None:
    body = "On 28.09.2026 09:12, Anna wrote:\n> The flat?\nSold in May.\n\n> The boat?\n\nStill mine.\n\nBest\nReto"
    assert words(body) == "Sold in May.\nStill mine."


def test_a_sign_off_above_the_quote_does_not_hide_answers_within_it() -> None:
    assert words("See below.\n\nRegards\nReto\n\n> The flat?\nSold in May") == "See below.\nSold in May"


def test_a_blockquote_is_history_but_an_indented_block_is_not() -> None:
    html = (
        '<div>Our plan:</div><blockquote style="margin:0 0 0 40px;border:none">Retire in 2030.</blockquote>'
        '<blockquote type="cite"><p>Old words.</p><blockquote>Older.</blockquote>Old.</blockquote><div>Agreed.</div>'
    )
    assert words(html, "html") == "Our plan:\nRetire in 2030.\nAgreed."


def test_text_behind_many_unclosed_tags_is_not_lost() -> None:
    assert words("<font>" * 300 + NEWS, "html") == NEWS


def test_html_keeps_words_whole_and_rows_together_and_drops_what_is_hidden() -> None:
    html = (
        '<style>p {color: red}</style><p style="display:none">Unseen</p><p>CHF 2<span>50</span>&nbsp;000</p>'
        "<table><tr><td>House</td><td>Zug</td></tr><tr><td>Flat</td><td>Chur</td></tr></table>"
    )
    assert words(html, "html") == "CHF 250 000\nHouse | Zug\nFlat | Chur"


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("Dear Ms Keller,", "Kind regards,\nReto Amstutz\nManaging director\nAmstutz AG\n+41 44 555 01 02"),
        ("Sehr geehrte Frau Dr. Keller", "Mit freundlichen Grüssen\n\nReto Amstutz"),
        ("Liebe Anna, lieber Tom", "Danke und Gruss, Reto"),
        ("Chère Madame,", "Veuillez agréer, Madame, mes salutations distinguées.\n\nReto Amstutz"),
        ("Gentile Signora Keller,", "Cordiali saluti\nR. Amstutz"),
        ("Guten Tag Frau Keller", "Beste Grüße aus Zug\nReto"),
        ("Anna,", "Thanks,\nReto"),
        ("Hi Anna!", "Reto"),
        ("", "-- \nAmstutz AG\nWe build the bridges of tomorrow."),
        ("", "Best\nReto\nwww.amstutz.example\n\nWe were voted employer of the year."),
        ("", "Sent from my iPhone"),
        ("", "Von meinem iPad gesendet"),
        ("", "Get Outlook for iOS<https://aka.example/o>"),
        ("CAUTION: This email came from outside the bank. Do not click links.\n\nHi Anna", ""),
        ("ACHTUNG: Diese E-Mail stammt von einem externen Absender.", ""),
        ("", "This e-mail is private. If you are not the intended\nrecipient, delete it. Copying is forbidden."),
        ("", "Diese E-Mail enthält vertrauliche Informationen. Bitte löschen Sie sie."),
        ("", "Ce message est confidentiel. Si vous n'êtes pas le destinataire, détruisez-le."),
    ],
)
def test_greetings_signatures_and_notices_are_cut(above: str, below: str) -> None:
    assert words(f"{above}\n\n{NEWS}\n\n{below}") == NEWS


@pytest.mark.parametrize(
    "body",
    [
        NEWS,
        "Hello",
        "Thanks",
        "Hi Anna, I sold the flat.",
        "Hi Anna, sold the flat\nWill call",
        "Hallo Anna, Haus verkauft.",
        "Liebe ist wichtiger als Geld.",
        "The papers arrived.\nThanks\nI sold the flat.",
        "The papers arrived.\nThanks!\nMy new address:\nSeestrasse 4\n8002 Zürich",
        "Which fund?\nBest Buy shares are what I want.",
        "Two things.\n--\nI sold the flat.",
        "This email is confidential: I am selling the company.",
        "This message is only for the person who handles my loan: I will repay it in May.",
        "Attention: external managers hold CHF 2m of mine.",
        "Please do not open new accounts for my son.",
        "Sent from my Zug account yesterday: CHF 50,000.",
        "On 3 May 2026 my lawyer wrote:\nThe sale is through.",
        "Our next meeting is on 3 May 2026 at 10:00:\nPlease bring the deed.",
        "Please book the flight.\nFrom: Zurich\nTo: Nice\nDate: 3 May 2027\nWe stay for a month.",
        "The yield must be\n>5% a year.",
        "Keep this email to yourself. Do not notify the sender of the offer.",
        "The owners are:\nReto Amstutz\nLea Amstutz",
        "The owners are:\nLea Amstutz\nReto Amstutz",
        "The flat is registered in the name of\nReto Amstutz",
        "We named our son after me, Reto.",
        "The heir is my brother, Urs Amstutz",
        "I have chosen.\nB",
        "Two options.\n\nA\nSell Flat\n\nB\nKeep Flat",
        "The flat is sold.\n\nReto junior moves to Bern",
        "Have a good weekend\nFlat sold, by the way",
        "Schöne Grüsse aus unserem neuen Haus in Zug",
        "We sold two holdings. Best Buy",
        "We sold two holdings. Thanks to Lea",
    ],
)
def test_what_only_looks_like_a_greeting_quote_or_signature_is_kept(body: str) -> None:
    assert words(body).split() == body.split()


@pytest.mark.parametrize("afterword", ["", "P.S. Lea is 18."])
@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    "signature",
    [
        "Reto Amstutz",
        "R",
        "RA",
        "R. Amstutz",
        "Ihr Reto Amstutz",
        "Reto Amstutz | CEO | Amstutz AG",
        "Have a good weekend, Reto",
        "Herzliche Grüsse und bis dann\nReto\n\nAmstutz Bau GmbH | dipl. Ing. ETH",
        "Einen schönen Abend noch\nDr. Reto Amstutz\nRechtsanwalt, lic. iur.",
        "Avec nos meilleurs messages, Reto Amstutz",
        "Merci et bonne journée,\nReto Amstutz\nResponsable des relations clients et partenaires étrangers",
        "Con i migliori saluti, Reto",
        "Grazie e buona giornata\nReto Amstutz\nAmministratore delegato\nAmstutz S.p.A.",
        "R.\n--\nWe build bridges!",
    ],
)
def test_a_signature_is_cut_wherever_it_starts(signature: str, gap: str, afterword: str) -> None:
    assert words(f"{NEWS}{gap}{signature}\n\n{afterword}") == f"{NEWS}\n{afterword}".strip()


@pytest.mark.parametrize("last", ["Flat sold", "Das Boot ist auch weg", "Le bateau aussi", "Venduta anche la barca"])
@pytest.mark.parametrize("signature", ["\nReto Amstutz\nAmstutz AG", "\nR", ", Reto"])
def test_last_words_without_a_full_stop_lose_only_the_name(last: str, signature: str) -> None:
    assert words(f"{NEWS}\n\n{last}{signature}") == f"{NEWS}\n{last}"


@pytest.mark.parametrize(("sender", "name"), [("Élodie Roy <e@roy.example>", "Elo"), ("lea.frei@x.example", "Lea")])
def test_the_sender_is_known_by_a_short_form_or_by_their_address(sender: str, name: str) -> None:
    assert said(items("a.eml", mail(f"{NEWS}\n\n{name}", From=sender))[0]) == NEWS


@pytest.mark.parametrize("afterword", ["P.S. We bought a boat", "PS: Boat bought", "By the way, we bought a boat."])
def test_words_after_the_signature_are_kept(afterword: str) -> None:
    assert words(f"{NEWS}\n\nRegards\nReto\n\n{afterword}") == f"{NEWS}\n{afterword}"


def test_a_postscript_is_kept_even_below_contact_details() -> None:
    assert words(f"{NEWS}\n\nRegards\nReto\n+41 44 555 01 02\n\nP.S. Lea is 18.") == f"{NEWS}\nP.S. Lea is 18."


def test_each_paragraph_and_bullet_is_one_line() -> None:
    body = (
        "Wir haben uns nach langem Überlegen entschieden und verkaufen unser\nHaus in Zug am\n3. April.\n\n"
        "Assets\n- the house in Zug, which we bought in 2009 and have let ever since to\n  Mr Frei\n- the boat"
    )
    assert words(body).splitlines() == [
        "Wir haben uns nach langem Überlegen entschieden und verkaufen unser Haus in Zug am 3. April.",
        "Assets",
        "- the house in Zug, which we bought in 2009 and have let ever since to Mr Frei",
        "- the boat",
    ]


HEADERS = "From: Reto Amstutz <reto@example.com>\nSent: Monday, September 28, 2026 9:12 AM\nTo: Anna\nSubject: Re: Flat"
RETOS_MAIL = f"Dear Anna\n\n{NEWS}\n\nRegards\nReto\n\nOn 1 Sep 2026 at 08:00, Anna wrote:\n> Old words."
QUOTED = "\n".join(f"> {line}" for line in f"Begin forwarded message:\n\n{HEADERS}\n\n{RETOS_MAIL}".splitlines())
RETOS_WORDS = (Block(Party("Anna"), "Old words.", quoted=True), Block(RETO, NEWS, date(2026, 9, 28)))


def annas(body: str, subject: str) -> tuple[Block, ...]:
    [item] = items("a.eml", mail(body, From="Anna Keller <anna@bank.example>", Subject=subject))
    return item.blocks


@pytest.mark.parametrize(
    ("subject", "earlier"),
    [
        *((f"{prefix} Flat", f"{HEADERS}\n\n{RETOS_MAIL}") for prefix in ("Fw:", "[EXT] FWD:", "WG:", "TR :", "I:")),
        ("FW: Flat", f"-----Original Message-----\n{HEADERS}\n\n{RETOS_MAIL}"),
        ("For the file", f"---------- Forwarded message ---------\n{HEADERS}\n\n{RETOS_MAIL}"),
        ("For the file", f"Begin forwarded message:\n\n{QUOTED.partition(':')[2]}"),
        ("For the file", QUOTED),
    ],
)
def test_a_forward_belongs_to_its_author_and_the_note_to_the_forwarder(subject: str, earlier: str) -> None:
    assert annas(f"Please file.\n\nBest\nAnna\n\n{earlier}", subject) == (Block(ANNA, "Please file."), *RETOS_WORDS)


def test_an_earlier_message_with_nothing_above_it_is_a_forward() -> None:
    assert annas(f"Sent from my iPhone\n\n{HEADERS}\n\n{RETOS_MAIL}", "Flat") == RETOS_WORDS


def test_a_reply_typed_on_top_comes_after_the_words_that_it_answers() -> None:
    earlier = "> Dear Anna\n> Is the flat sold?\n> Regards\n> Reto\n>> Older words."
    blocks = annas(f"Yes.\n\nOn 1 Sep 2026 at 08:00, Reto Amstutz <reto@example.com> wrote:\n{earlier}", "Re: Flat")
    assert blocks == (Block(RETO, "Is the flat sold?", quoted=True), Block(ANNA, "Yes."))


def test_answers_between_quoted_lines_stay_with_their_questions() -> None:
    blocks = annas("> Sold?\nYes.\n\n> Paid?\nNot yet.\n\n> Nothing answers this.", "Re: Flat")
    assert [block.text for block in blocks] == ["Sold?", "Yes.", "Paid?", "Not yet."]
    assert [block.quoted for block in blocks] == [True, False, True, False]


def test_an_empty_reply_forwards_nothing() -> None:
    assert annas(f"{HEADERS}\n\n{RETOS_MAIL}", "AW: Flat") == ()


def test_a_reply_to_a_forward_does_not_repeat_it() -> None:
    body = f"Filed.\n\nOn 29.09.2026 10:00, Tom <tom@bank.example> wrote:\n{QUOTED}"
    assert annas(body, "Re: Fwd: Flat") == (Block(ANNA, "Filed."),)


def test_a_forward_of_a_forward_keeps_each_author() -> None:
    body = f"From: Tom Frei\nSent: 30.09.2026\nSubject: WG: Flat\n\nFor you.\n\n{HEADERS}\n\n{RETOS_MAIL}"
    assert annas(body, "WG: WG: Flat") == (Block(Party("Tom Frei"), "For you.", date(2026, 9, 30)), *RETOS_WORDS)


@pytest.mark.parametrize(
    "details",
    [
        "Contact: Rita <rita@example.com>\nDate: 3.11.2026 10:00\nPlace: Zurich",
        "Topic: News\nWhen: 3.11.2026 10:00\nWhere: Zurich\nWho: Rita and me",
        "Flight LX 318\n03.11.2026 10:00\nFrom: Zurich\nTo: London",
        "On 3.11.2026 at 10:00 I would like to discuss:",
    ],
)
def test_the_details_of_a_meeting_are_no_quoted_header(details: str) -> None:
    assert NEWS in words(f"{details}\n{NEWS}\n\n> Old words.")


def test_a_forward_from_lotus_notes_belongs_to_its_author() -> None:
    marker = "------ Forwarded by Reto Amstutz/ZRH/Firm on 01.10.2026\n10:00 ------"
    header = "Rita Amstutz/ZRH/Firm@Firm\n28.09.2026 09:12\nTo: Reto Amstutz\nSubject: Flat"
    [item] = items("a.eml", mail(f"See below.\n{marker}\n\n{header}\n\n{NEWS}"))
    assert item.blocks[-1] == Block(Party("Rita Amstutz"), NEWS, date(2026, 9, 28))
