"""Holds small lists of invented people, in each publisher's format."""

import json
import os
from pathlib import Path

import pytest

# The publishers' own files, which are not part of the repository.
SPECIMENS = Path(__file__).resolve().parents[4] / "shared" / "samples" / "sanctions"
needs_specimens = pytest.mark.skipif(
    not SPECIMENS.is_dir() and not os.environ.get("CI"), reason=f"{SPECIMENS} is missing"
)

UN = """<CONSOLIDATED_LIST dateGenerated="2026-03-02T00:00:00Z"><INDIVIDUALS><INDIVIDUAL>
<FIRST_NAME>TARVEK</FIRST_NAME><SECOND_NAME>ILYICH </SECOND_NAME><THIRD_NAME>DRONOV</THIRD_NAME>
<UN_LIST_TYPE>Ruritania</UN_LIST_TYPE><REFERENCE_NUMBER>RUi.001</REFERENCE_NUMBER>
<NAME_ORIGINAL_SCRIPT>Тарвек Дронов</NAME_ORIGINAL_SCRIPT>
<NATIONALITY><VALUE>Russian Federation</VALUE><VALUE>Iran (Islamic Republic of)</VALUE></NATIONALITY>
<INDIVIDUAL_ALIAS><QUALITY>Good</QUALITY><ALIAS_NAME>Tarvek Belin; Tarek Belin</ALIAS_NAME></INDIVIDUAL_ALIAS>
<INDIVIDUAL_ALIAS><QUALITY>Low</QUALITY><ALIAS_NAME>The Miller</ALIAS_NAME></INDIVIDUAL_ALIAS>
<INDIVIDUAL_ALIAS><QUALITY/><ALIAS_NAME/></INDIVIDUAL_ALIAS>
<INDIVIDUAL_DATE_OF_BIRTH><TYPE_OF_DATE>EXACT</TYPE_OF_DATE><DATE>1961-03-09</DATE></INDIVIDUAL_DATE_OF_BIRTH>
<INDIVIDUAL_DATE_OF_BIRTH><TYPE_OF_DATE>APPROXIMATELY</TYPE_OF_DATE><YEAR>1970</YEAR></INDIVIDUAL_DATE_OF_BIRTH>
<INDIVIDUAL_DATE_OF_BIRTH><FROM_YEAR>1950</FROM_YEAR><TO_YEAR>1952</TO_YEAR></INDIVIDUAL_DATE_OF_BIRTH>
</INDIVIDUAL></INDIVIDUALS><ENTITIES><ENTITY>
<FIRST_NAME>VELMORA SHIPPING</FIRST_NAME><REFERENCE_NUMBER>RUe.001</REFERENCE_NUMBER>
</ENTITY></ENTITIES></CONSOLIDATED_LIST>"""

EU = """<export xmlns="urn:any" generationDate="2026-03-03T10:00:00+01:00">
<sanctionEntity euReferenceNumber="EU.1.1"><regulation programme="RUR"/><subjectType code="person"/>
<nameAlias wholeName="Тарвек Дронов" nameLanguage="RU" strong="true"/>
<nameAlias wholeName="Tarvek Dronov" nameLanguage="" strong="true"/><nameAlias wholeName="Tarvi" strong="false"/>
<citizenship countryIso2Code="00"/><citizenship countryIso2Code="BY"/>
<birthdate year="1961" monthOfYear="3"/><birthdate yearRangeFrom="1950" yearRangeTo="1952"/>
<birthdate year="1340" calendarType="ISLAMIC"/><birthdate city="Strelsau"/>
</sanctionEntity></export>"""

UK_XML = """<?xml version="1.0" encoding="utf-8"?><Designations><DateGenerated>04/03/2026</DateGenerated>
<Designation><UniqueID>RUR0001</UniqueID><Names>
<Name><Name1>Tarek</Name1><Name6>BELIN</Name6><NameType>Alias</NameType></Name>
<Name><Name1>Tarvek</Name1><Name2>Ilyich</Name2><Name6>DRÖNOV</Name6><NameType>Primary name</NameType></Name>
<Name><Name6>Tarvi</Name6><NameType>Alias</NameType><AliasStrength>Low quality a.k.a</AliasStrength></Name><Name/>
</Names><NonLatinNames><NonLatinName><NameNonLatinScript>Тарвек Дронов</NameNonLatinScript></NonLatinName>
</NonLatinNames><RegimeName>Ruritania</RegimeName><IndividualEntityShip>Individual</IndividualEntityShip>
<IndividualDetails><Individual><DOBs><DOB>09/03/1961</DOB><DOB>dd/mm/1962</DOB><DOB>dd/08/1963</DOB></DOBs>
<Nationalities><Nationality>Russia</Nationality><Nationality>Congo (Democratic Republic)</Nationality></Nationalities>
</Individual></IndividualDetails></Designation>
<Designation><UniqueID>RUR0002</UniqueID><Names><Name><Name6>SEA MILLER</Name6><NameType>Primary Name</NameType></Name>
</Names><RegimeName>Ruritania</RegimeName><IndividualEntityShip>Ship</IndividualEntityShip></Designation>
<Designation><UniqueID>RUR0003</UniqueID><Names><Name><Name6>VELMORA LLC</Name6><NameType>Primary Name</NameType></Name>
</Names><RegimeName>Ruritania</RegimeName><IndividualEntityShip>Entity</IndividualEntityShip></Designation>
</Designations>"""

# The same list. The published file has more columns, which are not read.
UK_CSV = """Report Date: 04-Mar-2026
Last Updated,Unique ID,Name 6,Name 1,Name 2,Name 3,Name 4,Name 5,Name type,Alias strength,Name non-latin script,\
Regime Name,Designation Type,UK Statement of Reasons,D.O.B,Nationality(/ies),Year Built
02/03/2026,RUR0001,BELIN,Tarek,,,,,Alias,,,Ruritania,Individual,"A miller, and
a ""shipowner"".",09/03/1961,Russia,
02/03/2026,RUR0001,DRÖNOV,Tarvek,Ilyich,,,,Primary name,,Тарвек Дронов,Ruritania,Individual,,dd/mm/1962,Russia,
02/03/2026,RUR0001,Tarvi,,,,,,Alias,Low quality a.k.a,,Ruritania,Individual,,dd/08/1963,Congo (Democratic Republic),
02/03/2026,RUR0002,SEA MILLER,,,,,,Primary Name,,,Ruritania,Ship,,,,1999
02/03/2026,RUR0003,VELMORA LLC,,,,,,Primary Name,,,Ruritania,Entity,,,,
"""

OFAC_XML = """<sdnList xmlns="urn:any"><publshInformation><Publish_Date>03/04/2026</Publish_Date></publshInformation>
<sdnEntry><uid>7</uid><firstName>Tarvek</firstName><lastName>DRONOV</lastName><sdnType>Individual</sdnType>
<akaList><aka><uid>70</uid><category>weak</category><lastName>TARVI</lastName></aka></akaList>
<citizenshipList><citizenship><country>Korea, North</country></citizenship></citizenshipList>
<dateOfBirthList><dateOfBirthItem><dateOfBirth>09 Mar 1961</dateOfBirth></dateOfBirthItem></dateOfBirthList></sdnEntry>
<sdnEntry><uid>8</uid><lastName>SEA MILLER</lastName><sdnType>Vessel</sdnType></sdnEntry></sdnList>"""

BLANKS = "-0- ," * 7
OFAC_MAIN = (
    f'7,"DRONÖV, Tarvek","individual","ONE] [TWO",{BLANKS}"DOB 09 Mar 1961; alt. DOB 1950 to 1952; nationality Bur"\r\n'
    f'8,"SEA MILLER","vessel","ONE",{BLANKS}-0- \r\n'
    f'9,"VELMORA SHIPPING LLC",-0- ,"ONE",{BLANKS}-0- \r\n\x1a'
)
OFAC_ALIASES = '7,70,"aka","BELIN, Tarvek",-0- \r\n\x1a'
OFAC_ADDRESSES = '7,71,-0- ,"Strelsau",-0- ,-0- \r\n\x1a'
OFAC_COMMENTS = "7,\"ma; a.k.a. 'TAR'VI'.\"\r\n\x1a"

SIMPLE = (
    "id,schema,name,aliases,birth_date,countries,sanctions,program_ids,dataset,last_seen\n"
    'a,Person,Tarvek Dronov,"Tarek Belin;""Belin; T.""",1961-03-09;1962,ru,Decree 5,RU-5,Some List,2026-03-05T01:00\n'
    "b,Person,Odile Varnier,,09.03.1971,fr,,,Members of the Senate,2026-03-04T01:00\n"
    "c,Vessel,Sea Miller,,,,Decree 5,RU-5,Some List,2026-03-04T01:00\n"
)


def seco(*targets: str, kind: str = "whole-list") -> str:
    """Return SECO's list with these targets."""
    return f"""<swiss-sanctions-list list-type="{kind}" date="2026-03-06"><sanctions-program>
    <program-name lang="ger">Ruritanien</program-name><program-name lang="eng">Ruritania</program-name>
    <sanctions-set ssid="5"/></sanctions-program>{"".join(targets)}</swiss-sanctions-list>"""


def target(ssid: int, *modifications: str) -> str:
    """Return a person on SECO's list, with the history of their listing."""
    return f"""<target ssid="{ssid}"><sanctions-set-id>5</sanctions-set-id><individual><identity main="true">
    <name name-type="primary-name" quality="good">
    <name-part order="1" name-part-type="family-name"><value>Dronov</value>
    <spelling-variant lang="RUS" script="LATN">Dronow</spelling-variant>
    <spelling-variant lang="RUS" script="LATN">Dronoff</spelling-variant></name-part>
    <name-part order="2" name-part-type="given-name"><value>Tarvek</value></name-part></name>
    <name name-type="alias" quality="low"><name-part><value>Tarvi</value></name-part></name>
    <nationality><country iso-code="RU"/></nationality><day-month-year year="1961"/>
    </identity></individual>{"".join(modifications)}</target>"""


def modification(kind: str, day: str, inside: str = "") -> str:
    """Return a change to a SECO target, which may hold an old copy of it."""
    return f'<modification modification-type="{kind}" effective-date="{day}"><added>{inside}</added></modification>'


def entity(id: str = "a", schema: str = "Person", *, is_target: bool = True, **properties: list[str]) -> dict:
    """Return a FollowTheMoney entity."""
    return {"id": id, "caption": "Tarvek Dronov", "schema": schema, "target": is_target, "properties": properties}


def lines(*entities: dict) -> str:
    """Return the entities as a file, one to a line."""
    return "".join(json.dumps(record) + "\n" for record in entities)
