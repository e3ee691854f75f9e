import html

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from policies.models import Proposal
from tests.remy.compliance.conftest import Officer

KUNDEN = """\
Kundenliste Team Zuberbühler;;;;;;;
;;;;;;;
Kd-Nr.;Nachname;Vorname;Kundenberater;E-Mail;Geb.-Datum;Vermögen (CHF);Filiale
7001;Zuberbühler;Urs;Berger, Anna;urs@zuberbuehler.example;14.03.1964;6'850'000.00;Küsnacht
7002;Oggier;Léa;Berger, Anna;lea@oggier.example;31.02.1970;1'200'000.00;Sitten
7003;Tschopp;Reto;Berger, Anna;;01.12.1955;auf Anfrage;Liestal
"""
VALUES = ("Zuberb", "Oggier", "Tschopp", "7001", "1964", "31.02", "850", "Anfrage", "Küsnacht", "Sitten")
WATCHLIST = "id,schema,name,aliases,birth_date,countries,sanctions,dataset\n1,Person,Viktor Grau,,,,P,L\n"
UN_LIST = """<CONSOLIDATED_LIST dateGenerated="{day}T00:00:00Z"><INDIVIDUALS><INDIVIDUAL><DATAID>1</DATAID>
<FIRST_NAME>Viktor</FIRST_NAME><SECOND_NAME>Grau</SECOND_NAME><REFERENCE_NUMBER>X.1</REFERENCE_NUMBER>
</INDIVIDUAL></INDIVIDUALS></CONSOLIDATED_LIST>"""


def words_on(page):
    return " ".join(html.unescape(strip_tags(page.text)).split())


def as_upload(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


class Admin(Officer):
    def upload(self, name, content, *, to="exports/", **data):
        return self.post(to, uploads=[as_upload(name, content)], **data)

    def open(self, title):
        """The page of the export with this title, or of the first unknown file."""
        for line in self.get("exports/").context["lines"]:
            if title == (line.file.layout and line.file.layout.title):
                return self.get(f"exports/{line.file.id}/")
        raise AssertionError(f"{title} is not listed")

    def choose(self, page, choices=None, **data):
        """Send an export's page back, with a column for each of some headings."""
        form = page.context["draft"].form
        for name, heading in zip(form.names, form.headings, strict=True):
            if heading.text in (choices or {}):
                data[name] = choices[heading.text]
        return self.browser.post(page.request["PATH_INFO"], data, follow=True)

    def approve(self):
        return self.post(f"proposals/{Proposal.objects.get(state='waiting').pk}/", approve="")

    def steps(self):
        return {step.title: step.state.value for step in self.get("setup/").context["checklist"].steps}
