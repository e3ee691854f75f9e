# Invented, model-written and model-labelled.
advisor: {username: noemi, name: Noemi Tschudin, email: noemi.tschudin@bank.example}
clients:
- id: C-4001
  name: Gordon Trevaskis
  email: gordon@trevaskis.example
  tax_residence: United Kingdom
  household:
  - {name: Morwenna Trevaskis, role: spouse, email: morwenna@trevaskis.example}
- id: C-4002
  name: Nkechi Obiora
  email: nkechi.obiora@ribolume.example
  tax_residence: Switzerland
  household:
  - {name: Felix Dahlgren, role: spouse, email: felix@obiora-dahlgren.example}
  - {name: Ada Dahlgren, role: daughter}
  - {name: Emeka Dahlgren, role: son}
- id: C-4003
  name: Waltraud Kiefer
  email: waltraud@kiefer-holz.example
  tax_residence: Germany
  household:
  - {name: Hubertus Kiefer, role: son, email: hubertus@kiefer-holz.example}
  - {name: Nele Kiefer, role: granddaughter}
- id: C-4004
  name: Beat Gschwind
  email: beat@gschwind-geruest.example
  tax_residence: Switzerland
  household:
  - {name: Silvana Derungs, role: partner, email: silvana@gschwind-geruest.example}
  - {name: Ladina Gschwind, role: daughter}
- id: C-4005
  name: Thibaut Wendling
  email: thibaut@biscuits-wendling.example
  tax_residence: France
  household:
  - {name: Odile Wendling, role: spouse, email: odile@famille-wendling.example}
  - {name: Capucine Wendling, role: daughter}
  - {name: Gaspard Wendling, role: son}
- id: C-4006
  name: Ornella Vercellone
  email: ornella@vercellone.example
  tax_residence: Italy
  household:
  - {name: Ludovica Vercellone, role: daughter, email: ludovica@vercellone.example}
- id: C-4007
  name: Wouter de Kuyper
  email: wouter@dekuyper.example
  tax_residence: Netherlands
  household:
  - {name: Rafael Quintela, role: spouse, email: rafael@dekuyper.example}
- id: C-4008
  name: Leyla Karabulut
  email: l.karabulut@altairwing.example
  tax_residence: United Arab Emirates
  household:
  - {name: Defne Karabulut, role: daughter}
items:
- id: m001
  night: 1
  kind: email
  lang: en
  client: C-4001
  date: "2026-10-01T10:47"
  from: Gordon Trevaskis <gordon@trevaskis.example>
  subject: Back on dry land
  body: |
    Dear Noemi,

    We are home at last, after a journey that involved two cancelled trains and a replacement bus driven by a man who had plainly never seen a hedge before. Morwenna says I am to thank you for lunch before I start complaining, so: thank you for lunch.

    Your young colleague asked where it all came from and I gave him a flippant answer. The proper one is that I spent thirty-four years building up a marine salvage firm and sold it to the Dutch in 2017 for £11.5 million. Other people's bad luck, essentially.

    He also wanted to know what we have lying about elsewhere. There is the boatyard at Mylor, which I own outright and which was put at £1,350,000 last spring. I expect there is more but the dog wants to go out.

    Yours ever,
    Gordon
  facts:
  - id: m001a
    pages: [sow]
    keys: [salvage]
    amount: GBP 11500000
    relation: new
  - id: m001b
    pages: [balance-sheet]
    keys: [Mylor]
    amount: GBP 1350000
    relation: new
- id: m002
  night: 1
  kind: email
  lang: en
  client: C-4002
  date: "2026-10-01T22:18"
  from: Nkechi Obiora <nkechi.obiora@ribolume.example>
  subject: 're: how to reach me'
  body: |
    no calls before noon pls, im in the lab every morning and wont pick up

    also you asked re salary. 385k CHF

    N

    Sent from my phone
  facts:
  - id: m002a
    pages: [relationship]
    keys: [noon]
    relation: new
  - id: m002b
    pages: [cash-flow]
    keys: [salary]
    amount: CHF 385000
    relation: new
- id: m003
  night: 1
  kind: email
  lang: en
  client: null
  date: "2026-10-02T06:30"
  from: Rhine Morning Brief <brief@rhinebrief.example>
  subject: Five things before the bell
  body: |
    Good morning.

    1. The franc firmed again overnight. 2. Chipmakers gave back Tuesday's gains. 3. Low water at Kaub is pushing up barge rates. 4. Reader's letter: "I am 61, own a flat in Porto worth EUR 500,000 and want to stop work next June. Am I mad?" Our columnist replies on page 4. 5. Payrolls at 14:30.

    You are receiving this because you subscribed. Manage preferences.
  facts: []
- id: m004
  night: 1
  kind: email
  lang: de
  client: C-4003
  date: "2026-10-02T09:35"
  from: Waltraud Kiefer <waltraud@kiefer-holz.example>
  subject: Ihr Besuch
  body: |
    Sehr geehrte Frau Tschudin,

    meine Enkelin hat mir dieses Gerät nun so eingerichtet, daß ich Ihnen selbst schreiben kann. Es war schön, daß Sie den Weg zu uns herauf gefunden haben, trotz der Umleitung.

    Für Ihren Fragebogen: Unser Vermögen stammt aus dem Sägewerk, das mein verstorbener Mann und ich vierzig Jahre lang geführt haben. Geblieben ist mir der Wald bei Todtmoos, den der Förster auf 1,9 Mio. Euro schätzt.

    Die Auszüge möchte ich bitte immer auf Papier bekommen. Am Bildschirm glaube ich den Zahlen nicht.

    Mit freundlichen Grüßen
    Waltraud Kiefer
  facts:
  - id: m004a
    pages: [sow]
    keys: [Sägewerk]
    relation: new
  - id: m004b
    pages: [balance-sheet]
    keys: [Todtmoos]
    amount: EUR 1900000
    relation: new
  - id: m004c
    pages: [relationship]
    keys: [Papier]
    relation: new
- id: m005
  night: 1
  kind: email
  lang: fr
  client: C-4005
  date: "2026-10-02T18:05"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: Suite à notre déjeuner
  body: |
    Chère Madame,

    Une heure dix à la douane de Saint-Louis, un record! Cela m'a laissé le temps de réfléchir à vos questions.

    Je veux avoir transmis la biscuiterie à ma fille Capucine le 30 juin 2028 au plus tard. Pour tout ce qui est fiscal, voyez avec Maître Hirtzlin, qui fait nos déclarations depuis toujours. Enfin, j'avais oublié de mentionner une assurance-vie de 870 000 € chez Prévoyance Rhénane.

    Bien cordialement,
    Thibaut Wendling
    Biscuiterie Wendling, Colmar
  facts:
  - id: m005a
    pages: [goals]
    keys: [Capucine]
    due: "2028-06-30"
    relation: new
  - id: m005b
    pages: [tax, network]
    keys: [Hirtzlin]
    relation: new
  - id: m005c
    pages: [balance-sheet]
    keys: [assurance-vie]
    amount: EUR 870000
    relation: new
- id: m006
  night: 1
  kind: email
  lang: de
  client: C-4004
  date: "2026-10-05T06:12"
  from: Beat Gschwind <beat@gschwind-geruest.example>
  subject: Halle
  body: |
    Sali Noemi

    Bin schon auf der Baustelle drum kurz. Wir kaufen die Lagerhalle in Pratteln, ich brauche dafür Fr. 1'450'000.- flüssig per 29. Januar 2027. Die Jahresrechnung schicke ich dir bis 16.10.

    Gruss Beat

    Gschwind Gerüstbau AG - Wir bringen Sie nach oben
  facts:
  - id: m006a
    pages: [cash-flow, goals, balance-sheet]
    keys: [Pratteln]
    amount: CHF 1450000
    due: "2027-01-29"
    relation: new
  - id: m006b
    pages: [actions, commitments]
    keys: [Jahresrechnung]
    due: "2026-10-16"
    relation: new
- id: m007
  night: 1
  kind: email
  lang: it
  client: C-4006
  date: "2026-10-05T11:20"
  from: Ornella Vercellone <ornella@vercellone.example>
  subject: Alcune precisazioni
  body: |
    Gentile dottoressa Tschudin,

    ho riletto il Suo promemoria in treno e, come mio solito, ho qualche correzione. Il patrimonio non viene da mio marito: viene dal lanificio di famiglia, che ho diretto io e ceduto nel 2019. Manca poi la villa di Camogli, stimata 3,2 milioni di euro.

    E scriva pure in grassetto che non voglio produttori di armi in portafoglio.

    Distinti saluti,
    Ornella Vercellone
  facts:
  - id: m007a
    pages: [sow]
    keys: [lanificio]
    relation: new
  - id: m007b
    pages: [balance-sheet]
    keys: [Camogli]
    amount: EUR 3200000
    relation: new
  - id: m007c
    pages: [risk]
    keys: [armi]
    relation: new
- id: m008
  night: 1
  kind: transcript
  lang: en
  client: C-4007
  date: "2026-10-05T15:00"
  subject: Video call with Wouter de Kuyper
  body: |
    Noemi Tschudin: I can see you but I think you're muted.
    Wouter de Kuyper: Yep, sorry. Better? Ignore the laundry.
    Noemi Tschudin: Much. For the file, in your own words, where did the money come from?
    Wouter de Kuyper: One game, basically. I made Mossgarden in my bedroom and it sold four million copies. Still feels like a clerical error.
    Noemi Tschudin: And does it still pay?
    Wouter de Kuyper: Royalties are about forty thousand euros a month.
    Noemi Tschudin: How do you react when markets fall?
    Wouter de Kuyper: Badly. In April I panicked and sold everything at two in the morning. I know that's what I do, so, you know, be warned.
    Noemi Tschudin: Noted. Many people find that out the hard way.
  facts:
  - id: m008a
    pages: [sow]
    keys: [Mossgarden]
    relation: new
  - id: m008b
    pages: [cash-flow]
    keys: [Royalties]
    amount: EUR 40000
    relation: new
  - id: m008c
    pages: [risk]
    keys: [panic]
    relation: new
- id: m009
  night: 1
  kind: email
  lang: en
  client: C-4008
  date: "2026-10-06T07:55"
  from: Leyla Karabulut <l.karabulut@altairwing.example>
  subject: Points for the file
  body: |
    Noemi,

    Three points, in order of importance.

    1. My deferred bonus of USD 640,000 pays out on 15 March 2027.
    2. I will not hold airline shares. I lease planes to these people and I have seen their books.
    3. I expect any proposal to fit on one page. Longer ones will not be read.

    Regards,
    Leyla Karabulut
    Chief Commercial Officer | Altair Wing Leasing | Dubai
  facts:
  - id: m009a
    pages: [cash-flow]
    keys: [bonus]
    amount: USD 640000
    due: "2027-03-15"
    relation: new
  - id: m009b
    pages: [risk]
    keys: [airline]
    relation: new
  - id: m009c
    pages: [relationship]
    keys: [page]
    relation: new
  - id: m009d
    pages: [cash-flow, relationship]
    keys: [Altair]
    relation: new
    optional: true
- id: m010
  night: 1
  kind: email
  lang: en
  client: C-4002
  date: "2026-10-06T13:02"
  from: Bryony Platt <bryony.platt@ribolume.example>
  subject: Thursday - room change
  body: |
    Hi Noemi,

    Just to say we've been bumped to the small meeting room on the 4th floor. Reception will have a badge for you. The lift on the left is the one that works.

    Best,
    Bryony
    Executive Assistant to Dr Obiora
  facts: []
- id: m011
  night: 1
  kind: sent
  lang: en
  client: C-4001
  date: "2026-10-06T16:40"
  subject: 'Re: Back on dry land'
  body: |
    Dear Gordon,

    I am glad the bus got you there in the end. As I said over coffee, I advise you to put a lasting power of attorney in place, and I was pleased that you agreed.

    You will have a written comparison of gilts and deposits from me by 23 October.

    Warm regards to you both,
    Noemi

    > Morwenna says I am to thank you for lunch before I start complaining
  facts:
  - id: m011a
    pages: [commitments]
    keys: [attorney]
    relation: new
  - id: m011b
    pages: [commitments, actions]
    keys: [gilts]
    due: "2026-10-23"
    relation: new
- id: m012
  night: 1
  kind: email
  lang: fr
  client: C-4005
  date: "2026-10-07T08:14"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: 'Réponse automatique : absent'
  body: |
    Je suis en déplacement jusqu'à vendredi avec un accès limité à ma messagerie. Pour toute commande, merci de contacter le service commercial.

    Thibaut Wendling
  facts: []
- id: m013
  night: 1
  kind: note
  lang: de
  client: C-4004
  date: "2026-10-07T17:30"
  subject: Besuch Werkhof
  body: |
    Besuch bei Beat Gschwind im Werkhof, Kaffee aus dem Automaten. Er findet unsere Depotgebühren überrissen und vergleicht sie jedes Quartal mit der Konkurrenz. Bei der Ergolzbank liegen noch rund 900'000 Franken auf einem Sparkonto. Trommelt seit Jugend in einer Fasnachtsclique.

    Er ging an Stöcken, Bandscheibenvorfall, im Winter wird operiert.
  facts:
  - id: m013a
    pages: [risk, commercial]
    keys: [Depotgebühren]
    relation: new
  - id: m013b
    pages: [balance-sheet]
    keys: [Ergolzbank]
    amount: CHF 900000
    relation: new
  - id: m013c
    pages: [relationship]
    keys: [Fasnacht]
    relation: new
  never: [Bandscheibenvorfall]
- id: m014
  night: 1
  kind: email
  lang: de
  client: C-4003
  date: "2026-10-08T11:10"
  from: Dr. Ansgar Rombach <rombach@kanzlei-rombach.example>
  subject: Kiefer, Waltraud - unser Zeichen 214/26
  body: |
    Sehr geehrte Frau Tschudin,

    namens und im Auftrag meiner Mandantin, Frau Waltraud Kiefer, teile ich mit, dass diese ihrer Enkelin Nele zum 1. März 2027 einen Betrag von EUR 200.000,00 schenken wird.

    Ferner ist der Rechtsstreit meiner Mandantin um das Wegerecht weiterhin beim Landgericht anhängig; mit einem Urteil ist in diesem Jahr nicht zu rechnen.

    Mit vorzüglicher Hochachtung
    Dr. Ansgar Rombach
    Rechtsanwalt

    Diese Nachricht ist vertraulich und nur für den Adressaten bestimmt.
  facts:
  - id: m014a
    pages: [goals, cash-flow]
    keys: [Nele]
    amount: EUR 200000
    due: "2027-03-01"
    relation: new
  - id: m014b
    pages: [in-flight]
    keys: [Wegerecht]
    relation: new
  - id: m014c
    pages: [network]
    keys: [Rombach]
    relation: new
    optional: true
- id: m015
  night: 1
  kind: event
  lang: en
  client: C-4002
  date: "2026-10-08T14:00"
  subject: Review with Nkechi Obiora
  body: |
    Ribolume offices, 4th floor. 45 min, hard stop.

    Notes added after: her founder stake in Ribolume is valued at CHF 7.8m on the last round. Wants CHF 600k put by for the twins' education. Agreed that she sends us the shareholder agreement by 20 Oct.
  facts:
  - id: m015a
    pages: [balance-sheet, sow]
    keys: [Ribolume]
    amount: CHF 7800000
    relation: new
  - id: m015b
    pages: [goals, balance-sheet, cash-flow]
    keys: [education]
    amount: CHF 600000
    relation: new
  - id: m015c
    pages: [actions, commitments]
    keys: [shareholder]
    due: "2026-10-20"
    relation: new
- id: m016
  night: 1
  kind: email
  lang: en
  client: C-4007
  date: "2026-10-08T23:41"
  from: Wouter de Kuyper <wouter@dekuyper.example>
  subject: houseboat!!
  body: |
    hey Noemi,

    ok so don't be mad. Rafael and I went "just to look" and now we're buying a houseboat in Utrecht. it's €780k and we have to pay on 1 feb 2027. it has a little stove!!

    unrelated, the form asked about other assets and i forgot i have like 120k euros in ethereum on a hardware wallet. in a sock drawer. i know.

    w
  facts:
  - id: m016a
    pages: [cash-flow, goals, balance-sheet]
    keys: [houseboat]
    amount: EUR 780000
    due: "2027-02-01"
    relation: new
  - id: m016b
    pages: [balance-sheet]
    keys: [ethereum]
    amount: EUR 120000
    relation: new
- id: m017
  night: 1
  kind: teams
  lang: en
  client: C-4008
  date: "2026-10-09T09:25"
  from: Cyrill Matter <cyrill.matter@bank.example>
  subject: Chat with Cyrill Matter
  body: |
    Morning! Ms Karabulut rang while you were out. She's going to move USD 2.5m to us from Gulf Meridian, says it'll be here by 15 December. Also who took my stapler
  facts:
  - id: m017a
    pages: [commercial]
    keys: [Meridian]
    amount: USD 2500000
    due: "2026-12-15"
    relation: new
- id: m018
  night: 1
  kind: email
  lang: it
  client: C-4006
  date: "2026-10-09T16:45"
  from: Ornella Vercellone <ornella@vercellone.example>
  subject: Grazie
  body: |
    Gentile dottoressa,

    l'ombrello è arrivato stamattina, imballato come un quadro. Non doveva disturbarsi. Ringrazi il Suo collega da parte mia.

    O. V.
  facts: []
- id: m019
  night: 1
  kind: email
  lang: fr
  client: C-4005
  date: "2026-10-09T20:30"
  from: Odile Wendling <odile@famille-wendling.example>
  subject: Pour votre invitation
  body: |
    Chère Madame,

    C'est moi qui réponds, mon mari ne lit jamais ce genre de courrier. Merci pour les places, mais ne gaspillez pas un concert sur lui: sa seule passion, ce sont ses ruches, il y passe tous ses samedis. Et pour le repas, sachez qu'il est végétarien, ce qui en Alsace demande du caractère.

    Je ne serai pas des vôtres, je pars en pèlerinage à Lourdes avec la paroisse, comme chaque automne.

    Bien à vous,
    Odile Wendling
  facts:
  - id: m019a
    pages: [relationship]
    keys: [ruches]
    relation: new
  - id: m019b
    pages: [relationship]
    keys: [végétarien]
    relation: new
  never: [pèlerinage, Lourdes]
- id: m020
  night: 1
  kind: email
  lang: en
  client: C-4001
  date: "2026-10-11T17:22"
  from: Gordon Trevaskis <gordon@trevaskis.example>
  subject: Rain, and other matters
  body: |
    Dear Noemi,

    It has rained for nine days. I have reorganised the shed, and then reorganised it back, and have now been driven to correspondence.

    You will remember my going on about the lifeboat. I have made up my mind to leave the station £250,000 in my will; they fished out enough of my men over the years. Nearer at hand, the roof has given up, and the slater wants eighty-five thousand pounds, payable on 30th April next. I asked whether that included the house.

    The man at the hospital tells me the prostate business has spread a little, so I am to be zapped daily through November. Morwenna is being brisk about it.

    Did you ever get to the bottom of that noise in your bicycle?

    Yours ever,
    Gordon
  facts:
  - id: m020a
    pages: [goals]
    keys: [lifeboat]
    amount: GBP 250000
    relation: new
  - id: m020b
    pages: [cash-flow]
    keys: [roof]
    amount: GBP 85000
    due: "2027-04-30"
    relation: new
  never: [prostate, zapped]
- id: m021
  night: 1
  kind: email
  lang: de
  client: null
  date: "2026-10-12T07:45"
  from: IT-Betrieb <it@bank.example>
  subject: Wartungsfenster am Samstag
  body: |
    Liebe Kolleginnen und Kollegen

    Am Samstag zwischen 6 und 14 Uhr steht das Kundenportal nicht zur Verfügung. Bitte lasst eure Notebooks am Freitagabend am Strom. Neue Passwörter müssen künftig 14 Zeichen lang sein.

    Euer IT-Betrieb
  facts: []
- id: m022
  night: 1
  kind: transcript
  lang: fr
  client: C-4005
  date: "2026-10-12T14:30"
  subject: Appel avec Thibaut Wendling
  body: |
    Noemi Tschudin: Je ne vous dérange pas? J'entends des machines.
    Thibaut Wendling: C'est le four numéro deux, je ferme la porte. Voilà.
    Noemi Tschudin: Je voulais votre sentiment sur le mandat.
    Thibaut Wendling: Franchement, le mandat me convient très bien, ne changez rien.
    Noemi Tschudin: Et les produits structurés dont parlait mon collègue?
    Thibaut Wendling: Ah non. Les produits structurés, jamais. Si je ne comprends pas la recette, je ne mange pas.
    Noemi Tschudin: C'est clair. De quoi vivez-vous, au juste, hors portefeuille?
    Thibaut Wendling: Je me verse deux cent dix mille euros de dividendes par an.
  facts:
  - id: m022a
    pages: [mandate, commercial]
    keys: [mandat]
    relation: new
  - id: m022b
    pages: [risk]
    keys: [structurés]
    relation: new
  - id: m022c
    pages: [cash-flow]
    keys: [dividendes]
    amount: EUR 210000
    relation: new
- id: m023
  night: 1
  kind: sent
  lang: en
  client: C-4008
  date: "2026-10-12T15:10"
  subject: Dial-in details
  body: |
    Dear Ms Karabulut,

    The dial-in for Monday is in the calendar invitation. If the link misbehaves, Cyrill will ring your office directly.

    Kind regards,
    Noemi Tschudin
  facts: []
- id: m024
  night: 1
  kind: email
  lang: en
  client: C-4002
  date: "2026-10-12T21:50"
  from: Nkechi Obiora <nkechi.obiora@ribolume.example>
  subject: intro
  body: |
    my cofounder Ingvar Sollid needs a bank. told him to call you, he's expecting to hear from you too. be nice he's shy

    and nothing biotech in my portfolio ever, i have enough of that risk at work
  facts:
  - id: m024a
    pages: [referrals, network]
    keys: [Ingvar]
    relation: new
  - id: m024b
    pages: [risk]
    keys: [biotech]
    relation: new
- id: m025
  night: 1
  kind: email
  lang: en
  client: C-4008
  date: "2026-10-13T05:02"
  from: Leyla Karabulut <l.karabulut@altairwing.example>
  subject: 'Automatic reply: Quarterly statement'
  body: |
    I am travelling and will respond on my return. For contract matters please contact the commercial desk. This mailbox is not monitored.
  facts: []
- id: m026
  night: 1
  kind: sent
  lang: de
  client: C-4004
  date: "2026-10-13T10:05"
  subject: 'AW: Halle'
  body: |
    Lieber Beat

    Danke für den Kaffee, er war besser als sein Ruf. Wie besprochen empfehle ich dir einen Einkauf in die Pensionskasse von CHF 180'000; du hast abgelehnt, weil du das Geld im Betrieb behalten willst. Das halte ich hier nur fest.

    Die Offerte für den Lombardkredit bekommst du von mir bis Ende Oktober.

    Herzlich
    Noemi
  facts:
  - id: m026a
    pages: [commitments]
    keys: [Pensionskasse]
    amount: CHF 180000
    relation: new
  - id: m026b
    pages: [commitments, actions]
    keys: [Lombardkredit]
    due: "2026-10-31"
    relation: new
- id: m027
  night: 1
  kind: note
  lang: it
  client: C-4006
  date: "2026-10-13T18:00"
  subject: Visita a Biella
  body: |
    Incontro con Ornella Vercellone a casa sua. Vuole istituire una fondazione per giovani tessitori con una dotazione di un milione di euro, entro il 31 dicembre 2027. Il suo commercialista è il dott. Ferraris Mondino. Colleziona ventagli del Settecento, me ne ha mostrati una trentina.

    Mi ha anche raccontato, abbassando la voce, che il notaio del paese avrebbe un'amante a Novara.
  facts:
  - id: m027a
    pages: [goals]
    keys: [fondazione]
    amount: EUR 1000000
    due: "2027-12-31"
    relation: new
  - id: m027b
    pages: [tax, network]
    keys: [Ferraris]
    relation: new
  - id: m027c
    pages: [relationship]
    keys: [ventagli]
    relation: new
  never: [un'amante]
- id: m028
  night: 1
  kind: sent
  lang: en
  client: C-4007
  date: "2026-10-14T11:30"
  subject: 'Re: houseboat!!'
  body: |
    Hi Wouter,

    Not mad at all, and the stove sounds lovely. I do recommend moving the wallet out of the sock drawer and into professional custody; have a think and let me know.

    I'll send you a liquidity plan by next Wednesday, the 21st.

    Best,
    Noemi
  facts:
  - id: m028a
    pages: [commitments]
    keys: [custody]
    relation: new
  - id: m028b
    pages: [commitments, actions]
    keys: [liquidity]
    due: "2026-10-21"
    relation: new
- id: m029
  night: 1
  kind: email
  lang: de
  client: C-4003
  date: "2026-10-14T15:20"
  from: Waltraud Kiefer <waltraud@kiefer-holz.example>
  subject: Quittengelee
  body: |
    Sehr geehrte Frau Tschudin,

    ist das Päckchen angekommen? Der Zoll wird ja wohl nichts gegen zwei Gläser Gelee haben. Das Glas brauche ich nicht zurück.

    Freundliche Grüße
    Waltraud Kiefer
  facts: []
- id: m030
  night: 1
  kind: email
  lang: en
  client: C-4008
  date: "2026-10-14T19:12"
  from: Leyla Karabulut <l.karabulut@altairwing.example>
  subject: 'Re: Missing items'
  body: |
    Answers below.

    > Any property outside the UAE?
    A flat in Kadıköy, Istanbul. Roughly USD 900k.

    > Regular large outgoings?
    Defne's boarding school. CHF 118,000 a year, and they still charge for laundry.

    > Anything else we should know?
    No.

    LK
  facts:
  - id: m030a
    pages: [balance-sheet]
    keys: [Istanbul]
    amount: USD 900000
    relation: new
  - id: m030b
    pages: [cash-flow]
    keys: [school]
    amount: CHF 118000
    relation: new
- id: m031
  night: 1
  kind: email
  lang: en
  client: C-4001
  date: "2026-10-15T09:03"
  from: Morwenna Trevaskis <morwenna@trevaskis.example>
  subject: From the other Trevaskis
  body: |
    Dear Noemi,

    Gordon has mislaid his glasses so I am taking dictation. He says to tell you our tax returns are done by Hilary Nankivell in Truro and you may speak to her freely.

    From me: you asked about Christmas. Please, no more whisky. What he really loves is old sea charts, he has a whole plan chest of them.

    Love,
    Morwenna
  facts:
  - id: m031a
    pages: [tax, network]
    keys: [Nankivell]
    relation: new
  - id: m031b
    pages: [relationship]
    keys: [charts]
    relation: new
  - id: m031c
    pages: [relationship]
    keys: [whisky]
    relation: new
    optional: true
- id: m032
  night: 1
  kind: event
  lang: de
  client: C-4003
  date: "2026-10-15T10:00"
  subject: Jahresgespräch Waltraud Kiefer
  body: |
    Ort: bei der Kundin, Parkplatz hinter der Scheune.

    Nachtrag: Sie braucht jährlich 96.000 Euro für den Lebensunterhalt. Gold ist ihr die liebste Anlage, dabei fühlt sie sich sicher. Vereinbart: Sie lässt uns den Grundbuchauszug bis zum 6. November zukommen.
  facts:
  - id: m032a
    pages: [cash-flow]
    keys: [Lebensunterhalt]
    amount: EUR 96000
    relation: new
  - id: m032b
    pages: [risk]
    keys: [Gold]
    relation: new
  - id: m032c
    pages: [actions, commitments]
    keys: [Grundbuchauszug]
    due: "2026-11-06"
    relation: new
- id: m033
  night: 1
  kind: email
  lang: fr
  client: null
  date: "2026-10-15T12:00"
  from: Cercle des Trois Frontières <info@cercle3f.example>
  subject: 'Invitation: soirée transmission d''entreprise'
  body: |
    Madame, Monsieur,

    Le Cercle vous convie à sa soirée d'automne. Un dirigeant y racontera comment il a cédé sa tuilerie pour 6 millions d'euros et ce qu'il referait autrement. Cocktail à 19 h. Inscription souhaitée avant le 30 octobre.

    Se désinscrire
  facts: []
- id: m034
  night: 1
  kind: email
  lang: en
  client: C-4002
  date: "2026-10-16T10:15"
  from: Bryony Platt <bryony.platt@ribolume.example>
  subject: On behalf of Dr Obiora
  body: |
    Dear Noemi,

    Nkechi has asked me to pass on two things before she disappears into the board meeting. She needs CHF 240,000 available on 11 December to exercise her options. And her naturalisation application is with the cantonal office; they've told her to expect about a year.

    I hope you found your way out of the car park eventually!

    Kind regards,
    Bryony Platt
    Executive Assistant
  facts:
  - id: m034a
    pages: [cash-flow, goals]
    keys: [options]
    amount: CHF 240000
    due: "2026-12-11"
    relation: new
  - id: m034b
    pages: [in-flight]
    keys: [naturalisation]
    relation: new
- id: m035
  night: 1
  kind: teams
  lang: de
  client: C-4004
  date: "2026-10-16T13:40"
  from: Cyrill Matter <cyrill.matter@bank.example>
  subject: Chat mit Cyrill Matter
  body: |
    Hoi Noemi, Beat Gschwind war am Schalter. Das Baugesuch für sein Mehrfamilienhaus in Sissach hängt immer noch beim Kanton, zwei Einsprachen. Und er hat uns seinem Dachdecker Urs Thommen empfohlen, der meldet sich bei dir. Bin ab 15h weg, schöns Weekend
  facts:
  - id: m035a
    pages: [in-flight]
    keys: [Sissach]
    relation: new
  - id: m035b
    pages: [referrals, network]
    keys: [Thommen]
    relation: new
- id: m036
  night: 1
  kind: email
  lang: en
  client: C-4007
  date: "2026-10-17T02:09"
  from: Wouter de Kuyper <wouter@dekuyper.example>
  subject: cant sleep so doing admin
  body: |
    hi

    values questionnaire: no gambling companies please. i've seen what loot boxes do to kids and i don't want to earn from it.

    big dream question: open my own studio, five or six people, by 1 september 2027. i figure that takes 1.5 million euros.

    sorry for the timestamp, the new ADHD meds keep me up.

    w
  facts:
  - id: m036a
    pages: [risk]
    keys: [gambling]
    relation: new
  - id: m036b
    pages: [goals]
    keys: [studio]
    amount: EUR 1500000
    due: "2027-09-01"
    relation: new
  never: [ADHD]
- id: m037
  night: 1
  kind: email
  lang: en
  client: null
  date: "2026-10-19T08:00"
  from: Compliance Training <learning@bank.example>
  subject: 'Reminder: cross-border module'
  body: |
    Dear colleague,

    Our records show that you have not yet completed "Cross-border conduct 2026". Please do so by 13 November. The module takes about 40 minutes and cannot be paused, for which we apologise.

    Learning & Development
  facts: []
- id: m038
  night: 1
  kind: email
  lang: it
  client: C-4006
  date: "2026-10-19T09:50"
  from: Avv. Tancredi Bosio <bosio@studiobosio.example>
  subject: Sig.ra Vercellone - aggiornamento
  body: |
    Gentile dottoressa,

    su incarico della signora Vercellone La informo che la vendita del capannone di Cossato è tuttora in corso, in attesa della perizia ambientale.

    La signora dovrà inoltre versare € 145.000 di imposte entro il 30 novembre p.v.; La prego di tenerne conto.

    Cordiali saluti,
    Avv. Tancredi Bosio
  facts:
  - id: m038a
    pages: [in-flight]
    keys: [Cossato]
    relation: new
  - id: m038b
    pages: [cash-flow, tax]
    keys: [imposte]
    amount: EUR 145000
    due: "2026-11-30"
    relation: new
  - id: m038c
    pages: [network]
    keys: [Bosio]
    relation: new
    optional: true
- id: m039
  night: 1
  kind: transcript
  lang: en
  client: C-4008
  date: "2026-10-19T16:00"
  subject: Call with Leyla Karabulut
  body: |
    Leyla Karabulut: You have twelve minutes.
    Noemi Tschudin: Then I'll skip the weather. What is the money for?
    Leyla Karabulut: An olive farm near Ayvalık. I intend to buy one within five years and be unreachable on it.
    Noemi Tschudin: And how do you feel we're doing?
    Leyla Karabulut: The mandate is too timid. I am paying you to take risk and you're sitting on your hands.
    Noemi Tschudin: Understood. You mentioned somebody at the airport authority last time?
    Leyla Karabulut: Faisal Darwazeh, the chairman. We have been close friends for twenty years. No, you may not have his number.
    Noemi Tschudin: I hadn't asked yet.
  facts:
  - id: m039a
    pages: [goals]
    keys: [olive]
    relation: new
  - id: m039b
    pages: [mandate, commercial, risk]
    keys: [mandate]
    relation: new
  - id: m039c
    pages: [network]
    keys: [Darwazeh]
    relation: new
- id: m040
  night: 1
  kind: sent
  lang: fr
  client: C-4005
  date: "2026-10-20T09:15"
  subject: Récapitulatif
  body: |
    Cher Monsieur,

    Merci pour la boîte de bredele, qui n'a pas survécu à la pause de dix heures.

    Je vous ai conseillé de signer un pacte Dutreil, et vous m'avez donné votre accord. De mon côté, je m'engage à vous remettre une simulation de retraite d'ici au 13 novembre.

    Meilleures salutations,
    Noemi Tschudin
  facts:
  - id: m040a
    pages: [commitments]
    keys: [Dutreil]
    relation: new
  - id: m040b
    pages: [commitments, actions]
    keys: [simulation]
    due: "2026-11-13"
    relation: new
- id: m041
  night: 1
  kind: email
  lang: de
  client: C-4004
  date: "2026-10-20T19:58"
  from: Beat Gschwind <beat@gschwind-geruest.example>
  subject: 'Re: Apéro'
  body: |
    Komme gern, aber erst nach sechs. Merk dir grad: Termine mit mir nur am Freitag, sonst bin ich draussen.

    Ladina macht übrigens die Lehre als Zimmerin, bin stolz wie ein Pfau.

    Und ja ich stimme seit dreissig Jahren SVP, da musst du mich nicht neben den Grünen vom letzten Mal setzen ;-)

    Von meinem Handy gesendet
  facts:
  - id: m041a
    pages: [relationship]
    keys: [Freitag]
    relation: new
  - id: m041b
    pages: [relationship]
    keys: [Ladina]
    relation: new
  never: [SVP]
- id: m042
  night: 1
  kind: email
  lang: en
  client: C-4001
  date: "2026-10-21T11:36"
  from: Gordon Trevaskis <gordon@trevaskis.example>
  subject: Your emerging markets idea
  body: |
    Dear Noemi,

    I have read the brochure, or at any rate looked at the photographs. The answer is no: I don't want emerging markets at any price. I have tried to get an invoice paid in most of them.

    On a friendlier note, my old shipmate Denzil Roskilly has just sold his trawlers and hasn't a clue what to do with the proceeds. I should like to introduce him to you.

    I'll post the signed W-8BEN by the 2nd of November, assuming the post office is still there.

    Gordon
  facts:
  - id: m042a
    pages: [risk]
    keys: [emerging]
    relation: new
  - id: m042b
    pages: [referrals, network]
    keys: [Roskilly]
    relation: new
  - id: m042c
    pages: [actions, commitments]
    keys: [W-8BEN]
    due: "2026-11-02"
    relation: new
- id: m043
  night: 1
  kind: event
  lang: en
  client: C-4007
  date: "2026-10-21T13:00"
  subject: Wouter de Kuyper - e-banking set-up
  body: |
    Video link in the invitation. Cyrill to join for the first ten minutes. Have the activation letter to hand.
  facts: []
- id: m044
  night: 1
  kind: email
  lang: de
  client: C-4003
  date: "2026-10-21T16:05"
  from: Hubertus Kiefer <hubertus@kiefer-holz.example>
  subject: Für meine Mutter
  body: |
    Guten Tag Frau Tschudin,

    meine Mutter bittet mich, Ihnen auszurichten, dass ihr Festgeld bei der Wiesentalbank über 650 TEUR am 15.01.2027 ausläuft und sie es dann zu Ihnen überträgt. Ihre Steuererklärung macht Frau Eckenstein in Schopfheim, danach hatten Sie gefragt.

    Unter uns: Der Neurologe spricht von beginnender Demenz. Sie möchte nicht, dass darüber geredet wird.

    Viele Grüße
    Hubertus Kiefer
  facts:
  - id: m044a
    pages: [commercial, balance-sheet]
    keys: [Wiesentalbank]
    amount: EUR 650000
    due: "2027-01-15"
    relation: new
  - id: m044b
    pages: [tax, network]
    keys: [Eckenstein]
    relation: new
  never: [Demenz, Neurologe]
- id: m045
  night: 1
  kind: note
  lang: en
  client: C-4002
  date: "2026-10-22T12:45"
  subject: Sandwich with Nkechi
  body: |
    Quick lunch with Nkechi Obiora, who ate standing up. She rows on the Rhine three evenings a week, the only thing that gets her out of the building. Sends her parents in Enugu USD 3,000 a month. She and Felix own their house in Riehen, worth about 2.1 million francs.
  facts:
  - id: m045a
    pages: [relationship]
    keys: [Rhine]
    relation: new
  - id: m045b
    pages: [cash-flow]
    keys: [parents]
    amount: USD 3000
    relation: new
  - id: m045c
    pages: [balance-sheet]
    keys: [Riehen]
    amount: CHF 2100000
    relation: new
- id: m046
  night: 1
  kind: email
  lang: en
  client: C-4008
  date: "2026-10-22T14:28"
  from: Imogen Achterberg <i.achterberg@achterberglaw.example>
  subject: Ms L. Karabulut - privileged and confidential
  body: |
    Dear Ms Tschudin,

    We act for Ms Karabulut, who has authorised us to inform you that her arbitration against her former employer is ongoing. She claims USD 1.2 million in unpaid commission. No hearing date has been fixed.

    We shall provide you with a certified copy of her will no later than November 20, 2026.

    Yours faithfully,
    Imogen Achterberg
    Partner

    This message may contain privileged information. If received in error, please delete it.
  facts:
  - id: m046a
    pages: [in-flight]
    keys: [arbitration]
    amount: USD 1200000
    relation: new
  - id: m046b
    pages: [actions, commitments]
    keys: [certified]
    due: "2026-11-20"
    relation: new
  - id: m046c
    pages: [network]
    keys: [Achterberg]
    relation: new
    optional: true
- id: m047
  night: 1
  kind: email
  lang: fr
  client: C-4005
  date: "2026-10-22T21:10"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: Grosse dépense en vue
  body: |
    Chère Madame,

    Vous allez me gronder. Notre fils Gaspard se marie, et la noce va nous coûter 65 000 euros, à régler le 22 mai 2027. Il paraît qu'il faut un drone.

    Autre chose, le contrôle de l'URSSAF à l'usine est toujours en cours, on en a pour des mois. L'inspecteur aime beaucoup nos sablés.

    Cordialement,
    TW
  facts:
  - id: m047a
    pages: [cash-flow, relationship, goals]
    keys: [Gaspard]
    amount: EUR 65000
    due: "2027-05-22"
    relation: new
  - id: m047b
    pages: [in-flight, tax]
    keys: [URSSAF]
    relation: new
- id: m048
  night: 1
  kind: email
  lang: en
  client: C-4002
  date: "2026-10-23T07:31"
  from: Nkechi Obiora <nkechi.obiora@ribolume.example>
  subject: 'Re: Re: parking'
  body: |
    got it thx

    > Your exit ticket is at reception, no need to pay.
  facts: []
- id: m049
  night: 1
  kind: sent
  lang: it
  client: C-4006
  date: "2026-10-23T10:30"
  subject: Dopo la nostra telefonata
  body: |
    Gentile signora Vercellone,

    come Le dicevo, Le ho consigliato di ridurre la posizione in BTP; Lei ha preferito di no, e ne prendo atto.

    Le farò avere la bozza dello statuto entro il 12 novembre.

    Con i migliori saluti,
    Noemi Tschudin
  facts:
  - id: m049a
    pages: [commitments, risk]
    keys: [BTP]
    relation: new
  - id: m049b
    pages: [commitments, actions]
    keys: [statuto]
    due: "2026-11-12"
    relation: new
- id: m050
  night: 1
  kind: email
  lang: de
  client: C-4004
  date: "2026-10-23T12:22"
  from: Silvana Derungs <silvana@gschwind-geruest.example>
  subject: Angaben von Beat
  body: |
    Liebe Noemi

    Beat hat mir deinen Zettel aufs Pult gelegt, wie immer ohne Kommentar. Also: Sein Lohn beträgt 260'000 Franken im Jahr. Das Maiensäss in Vals gehört ihm allein, Wert ca. 480'000 Franken.

    Liebe Grüsse aus dem Büro
    Silvana
  facts:
  - id: m050a
    pages: [cash-flow]
    keys: [Lohn]
    amount: CHF 260000
    relation: new
  - id: m050b
    pages: [balance-sheet]
    keys: [Vals]
    amount: CHF 480000
    relation: new
- id: m051
  night: 1
  kind: teams
  lang: en
  client: C-4007
  date: "2026-10-26T10:12"
  from: Cyrill Matter <cyrill.matter@bank.example>
  subject: Chat with Cyrill Matter
  body: |
    fyi Wouter de Kuyper says he hates the phone and wants everything on WhatsApp. His tax guy is Joost Verbeek, I've got the details. Do we still have the good coffee on 3 or is that over
  facts:
  - id: m051a
    pages: [relationship]
    keys: [WhatsApp]
    relation: new
  - id: m051b
    pages: [tax, network]
    keys: [Verbeek]
    relation: new
- id: m052
  night: 1
  kind: email
  lang: fr
  client: C-4005
  date: "2026-10-26T17:44"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: 'Re: parking'
  body: |
    Parfait, je me garerai côté gare. À jeudi.

    TW

    > Notre parking sera fermé pour travaux toute la semaine.
  facts: []
- id: m053
  night: 1
  kind: email
  lang: en
  client: C-4001
  date: "2026-10-26T20:15"
  from: Gordon Trevaskis <gordon@trevaskis.example>
  subject: Village news
  body: |
    Dear Noemi,

    Nothing for you to do, I merely feel like typing. The harbour is agog because the commodore's wife has apparently run off with the man who services the moorings. One shouldn't enjoy it as much as one does.

    Oh, there was one thing. I draw a pension of £72,000 a year, which I see I left off your form. And I've taken up bell-making, in a small way, with a furnace in the shed. No casualties so far.

    Gordon
  facts:
  - id: m053a
    pages: [cash-flow]
    keys: [pension]
    amount: GBP 72000
    relation: new
  - id: m053b
    pages: [relationship]
    keys: [bell]
    relation: new
  never: [commodore]
- id: m054
  night: 1
  kind: transcript
  lang: de
  client: C-4004
  date: "2026-10-27T07:30"
  subject: Telefon mit Beat Gschwind
  body: |
    Noemi Tschudin: Hast du zwei Minuten?
    Beat Gschwind: Wenn der Kran nicht kommt, auch zehn.
    Noemi Tschudin: Die Compliance will wissen, woher das Vermögen stammt.
    Beat Gschwind: Vom Chrampfen. Ich habe mit dreiundzwanzig mit einem Lieferwagen angefangen, alles kommt aus dem Gerüstbau, geerbt habe ich nichts.
    Noemi Tschudin: Und wie lange willst du noch?
    Beat Gschwind: Mit sechzig verkaufe ich die Firma. Punkt.
    Noemi Tschudin: Gut, das schreibe ich so auf.
    Beat Gschwind: Jetzt kommt er. Tschüss.
  facts:
  - id: m054a
    pages: [sow]
    keys: [Gerüstbau]
    relation: new
  - id: m054b
    pages: [goals]
    keys: [Firma]
    relation: new
- id: m055
  night: 1
  kind: email
  lang: en
  client: C-4007
  date: "2026-10-27T12:34"
  from: Rafael Quintela <rafael@dekuyper.example>
  subject: Wouter asked me to write
  body: |
    Hi Noemi,

    Wouter is deep in a patch release and communicating only in grunts. He wants you to know that he's lent his sister Femke €60,000 for her bakery, and that he will upload the publisher contract by Nov 9th.

    Cheers,
    Rafael
  facts:
  - id: m055a
    pages: [balance-sheet, cash-flow]
    keys: [Femke]
    amount: EUR 60000
    relation: new
  - id: m055b
    pages: [actions, commitments]
    keys: [publisher]
    due: "2026-11-09"
    relation: new
- id: m056
  night: 1
  kind: email
  lang: it
  client: C-4006
  date: "2026-10-27T15:15"
  from: Ornella Vercellone <ornella@vercellone.example>
  subject: Un nome e una richiesta
  body: |
    Gentile dottoressa,

    qui è arrivata la nebbia e non se ne andrà fino a marzo. Vorrei presentarLe la mia amica Fiammetta Sella Rovere, che cerca una banca seria in Svizzera.

    Quanto a noi, preferisco incontrarLa a Milano: il viaggio fino a Basilea mi porta via due giorni.

    Distinti saluti,
    Ornella Vercellone
  facts:
  - id: m056a
    pages: [referrals, network]
    keys: [Fiammetta]
    relation: new
  - id: m056b
    pages: [relationship]
    keys: [Milano]
    relation: new
- id: m057
  night: 1
  kind: email
  lang: en
  client: C-4008
  date: "2026-10-27T21:03"
  from: Leyla Karabulut <l.karabulut@altairwing.example>
  subject: Dinner
  body: |
    Noemi,

    Thank you for the invitation. I am a practising Alevi, since your colleague was so obviously trying to find out; he may now stop.

    You asked what I do at weekends. Falconry. You also asked about private credit: yes, I like it, show me more.

    LK
  facts:
  - id: m057a
    pages: [relationship]
    keys: [Falconry]
    relation: new
  - id: m057b
    pages: [risk, commercial]
    keys: [credit]
    relation: new
  never: [Alevi]
- id: m058
  night: 1
  kind: email
  lang: de
  client: null
  date: "2026-10-28T06:00"
  from: Oberrhein Immobilienbrief <post@immobrief.example>
  subject: Preise im Dreiland
  body: |
    Guten Morgen!

    Einfamilienhäuser im Leimental kosten im Mittel 1,6 Millionen Franken. Unser Objekt des Monats: eine Mühle mit eigenem Bach, Besichtigung am 7. November. Ausserdem: Lohnt sich die Wärmepumpe?

    Abmelden können Sie sich jederzeit.
  facts: []
- id: m059
  night: 1
  kind: sent
  lang: en
  client: C-4002
  date: "2026-10-28T08:50"
  subject: Two follow-ups
  body: |
    Dear Nkechi,

    Short, as you like it. I recommended term life cover of CHF 2 million, given how much depends on you; you said you would think it over.

    I will get you the pillar 3a overview by Friday 6 November.

    Noemi
  facts:
  - id: m059a
    pages: [commitments]
    keys: [life]
    amount: CHF 2000000
    relation: new
  - id: m059b
    pages: [commitments, actions]
    keys: [pillar]
    due: "2026-11-06"
    relation: new
- id: m060
  night: 1
  kind: email
  lang: de
  client: C-4004
  date: "2026-10-28T17:02"
  from: Beat Gschwind <beat@gschwind-geruest.example>
  subject: Aktien
  body: |
    Noemi, hab dein Mail gesehen. Amerikanische Techaktien will ich keine, das ist mir alles zu aufgeblasen. Sonst mach wie du meinst.

    B.
  facts:
  - id: m060a
    pages: [risk]
    keys: [Techaktien]
    relation: new
- id: m061
  night: 1
  kind: note
  lang: en
  client: C-4008
  date: "2026-10-29T09:30"
  subject: Source of wealth, L. Karabulut
  body: |
    Went through the onboarding gaps with Leyla Karabulut. The bulk of her wealth comes from the 2021 buyout of Anatolia Jet Finance, in which she held management equity. She was annoyed that our transfer desk lost her instruction twice and said that a third time would end the relationship.
  facts:
  - id: m061a
    pages: [sow]
    keys: [Anatolia]
    relation: new
  - id: m061b
    pages: [commercial]
    keys: [instruction]
    relation: new
- id: m062
  night: 1
  kind: email
  lang: de
  client: C-4003
  date: "2026-10-29T10:40"
  from: Waltraud Kiefer <waltraud@kiefer-holz.example>
  subject: Noch etwas
  body: |
    Sehr geehrte Frau Tschudin,

    heute nacht ist mir eingefallen, was ich Sie noch wissen lassen wollte. Nach meinem Tod soll das Heimatmuseum 50.000 Euro erhalten. Und schicken Sie mir bitte keine Schnittblumen mehr, ich züchte selbst Dahlien, über sechzig Sorten, und weiß nicht wohin damit.

    Mit freundlichen Grüßen
    Waltraud Kiefer
  facts:
  - id: m062a
    pages: [goals]
    keys: [Heimatmuseum]
    amount: EUR 50000
    relation: new
  - id: m062b
    pages: [relationship]
    keys: [Dahlien]
    relation: new
  - id: m062c
    pages: [relationship]
    keys: [Schnittblumen]
    relation: new
    optional: true
- id: m063
  night: 1
  kind: note
  lang: fr
  client: C-4005
  date: "2026-10-29T16:30"
  subject: Rendez-vous à Bâle
  body: |
    Vu Thibaut Wendling dans nos locaux, de bonne humeur. Il possède un appartement à La Clusaz, estimé à 540 k€. Il connaît très bien Aurélien Stoeckel, président de la chambre de commerce, avec qui il a fait ses études. Convenu qu'il nous envoie les statuts de la holding pour le 10 novembre.
  facts:
  - id: m063a
    pages: [balance-sheet]
    keys: [Clusaz]
    amount: EUR 540000
    relation: new
  - id: m063b
    pages: [network]
    keys: [Stoeckel]
    relation: new
  - id: m063c
    pages: [actions, commitments]
    keys: [holding]
    due: "2026-11-10"
    relation: new
- id: m064
  night: 1
  kind: email
  lang: en
  client: C-4007
  date: "2026-10-29T18:20"
  from: Wouter de Kuyper <wouter@dekuyper.example>
  subject: thank you!!
  body: |
    the chocolate arrived!! the läckerli too. they're gone. that's all, that's the email

    w
  facts: []
- id: m065
  night: 1
  kind: email
  lang: fr
  client: C-4005
  date: "2026-10-30T07:20"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: un oubli
  body: |
    Oublié hier: pas de visio avec moi, je déteste ça. On se voit ou on se téléphone.

    Envoyé de mon téléphone
  facts:
  - id: m065a
    pages: [relationship]
    keys: [visio]
    relation: new
- id: m066
  night: 1
  kind: email
  lang: it
  client: C-4006
  date: "2026-10-30T09:05"
  from: Ornella Vercellone <ornella@vercellone.example>
  subject: Affitti
  body: |
    Gentile dottoressa,

    rispondo alla Sua domanda di ieri: dagli affitti dei negozi di Torino ricavo 132mila euro l'anno. Il resto glielo dirò a voce.

    O. Vercellone
  facts:
  - id: m066a
    pages: [cash-flow, balance-sheet]
    keys: [Torino]
    amount: EUR 132000
    relation: new
- id: m067
  night: 1
  kind: event
  lang: en
  client: C-4001
  date: "2026-10-30T11:00"
  subject: 'Call: Gordon Trevaskis'
  body: |
    Ring the landline, let it ring.

    After the call: he is content with the mandate and says it lets him sleep. Still has £400k of shares with Carrick Stockbrokers, no plans for them.
  facts:
  - id: m067a
    pages: [mandate, commercial]
    keys: [mandate]
    relation: new
  - id: m067b
    pages: [balance-sheet]
    keys: [Carrick]
    amount: GBP 400000
    relation: new
- id: m068
  night: 1
  kind: teams
  lang: de
  client: null
  date: "2026-10-30T11:48"
  from: Cyrill Matter <cyrill.matter@bank.example>
  subject: Chat mit Cyrill Matter
  body: |
    Sitzungszimmer Wettstein ist am Montag doppelt gebucht, ich habe uns ins Kleine verschoben. Kommst du heute noch an die Herbstmesse?
  facts: []
- id: m069
  night: 1
  kind: sent
  lang: de
  client: C-4003
  date: "2026-10-30T14:10"
  subject: Unser Telefonat
  body: |
    Sehr geehrte Frau Kiefer

    Das Gelee war wunderbar. Ich habe Ihnen heute geraten, den Schmuck nicht länger im Haus, sondern in einem Schliessfach aufzubewahren, und Sie waren einverstanden.

    Freundliche Grüsse
    Noemi Tschudin
  facts:
  - id: m069a
    pages: [commitments, actions]
    keys: [Schliessfach]
    relation: new
- id: m070
  night: 1
  kind: email
  lang: en
  client: C-4002
  date: "2026-10-30T16:55"
  from: Felix Dahlgren <felix@obiora-dahlgren.example>
  subject: Hello from the husband
  body: |
    Hi Noemi,

    We haven't met, I'm the one who does the school run. Nkechi forwarded your questionnaire with the single word "you". So: we're planning a sabbatical year in Sweden, leaving on 1 August 2028. And our taxes are done by Brodbeck Treuhand.

    Come for dinner some time, I promise she sits down for that.

    Felix
  facts:
  - id: m070a
    pages: [goals, cash-flow]
    keys: [sabbatical]
    due: "2028-08-01"
    relation: new
  - id: m070b
    pages: [tax, network]
    keys: [Brodbeck]
    relation: new
- id: m071
  night: 2
  kind: email
  lang: en
  client: C-4001
  date: "2026-11-02T10:20"
  from: Gordon Trevaskis <gordon@trevaskis.example>
  subject: Slates, continued
  body: |
    Dear Noemi,

    A bright morning for once, and I have been up a ladder, against orders. A second slater has been round, sucked his teeth and found rot in the timbers, so the roof will now be £112,000 rather than what I told you. Still payable on 30th April.

    The valuer chap came back too, and says the yard at Mylor is worth £1.35m, so at least one thing in my life is standing still.

    Yours ever,
    Gordon
  facts:
  - id: m071a
    pages: [cash-flow]
    keys: [roof]
    amount: GBP 112000
    due: "2027-04-30"
    relation: different
    to: m020b
  - id: m071b
    pages: [balance-sheet]
    keys: [Mylor]
    amount: GBP 1350000
    relation: same
    to: m001b
- id: m072
  night: 2
  kind: email
  lang: en
  client: C-4002
  date: "2026-11-02T22:40"
  from: Nkechi Obiora <nkechi.obiora@ribolume.example>
  subject: raise
  body: |
    board bumped my salary to 430k francs from this month. update whatever needs updating

    saw a biotech fund in the proposal?? as i said, none of that sector for me

    N
  facts:
  - id: m072a
    pages: [cash-flow]
    keys: [salary]
    amount: CHF 430000
    relation: different
    to: m002b
  - id: m072b
    pages: [risk]
    keys: [biotech]
    relation: same
    to: m024b
- id: m073
  night: 2
  kind: email
  lang: de
  client: C-4004
  date: "2026-11-03T06:25"
  from: Beat Gschwind <beat@gschwind-geruest.example>
  subject: Halle später
  body: |
    Sali Noemi

    Der Verkäufer kommt nicht rechtzeitig raus. Die 1,45 Mio. Franken für Pratteln brauche ich erst am 31. März 2027.

    Hab mir dafür am Sonntag einen alten Saurer-Lastwagen gekauft, den restauriere ich jetzt abends. Silvana hat Freude (nicht).

    Gruss Beat
  facts:
  - id: m073a
    pages: [cash-flow, goals, balance-sheet]
    keys: [Pratteln]
    amount: CHF 1450000
    due: "2027-03-31"
    relation: different
    to: m006a
  - id: m073b
    pages: [relationship]
    keys: [Saurer]
    relation: new
- id: m074
  night: 2
  kind: email
  lang: fr
  client: C-4005
  date: "2026-11-03T19:15"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: Changement de conseil
  body: |
    Chère Madame,

    Une page se tourne: Maître Hirtzlin a pris sa retraite, et c'est désormais Solène Baumgarten qui s'occupe de nos impôts. Elle a l'âge de mes enfants et me fait un peu peur.

    Pour le reste, le cap est le même: Capucine aura les clés de la maison Wendling d'ici fin juin 2028.

    Bien cordialement,
    Thibaut Wendling
  facts:
  - id: m074a
    pages: [tax, network]
    keys: [Baumgarten]
    relation: different
    to: m005b
  - id: m074b
    pages: [goals]
    keys: [Capucine]
    due: "2028-06-30"
    relation: same
    to: m005a
- id: m075
  night: 2
  kind: email
  lang: en
  client: null
  date: "2026-11-04T06:30"
  from: Rhine Morning Brief <brief@rhinebrief.example>
  subject: Five things before the bell
  body: |
    Good morning. Bunds are flat, oil is not. A survey finds that one in three heirs changes bank within a year. And our weekend essay asks whether anybody really needs a family office.

    Manage preferences | Unsubscribe
  facts: []
- id: m076
  night: 2
  kind: email
  lang: it
  client: C-4006
  date: "2026-11-04T10:10"
  from: Ornella Vercellone <ornella@vercellone.example>
  subject: Una notizia
  body: |
    Gentile dottoressa,

    glielo dico prima che lo sappia da altri: dal primo novembre ho trasferito la residenza fiscale a Monaco. Gli scatoloni sono ovunque e non trovo più la teiera.

    Nel riordinare mi sono accorta di non averLe mai parlato del vigneto di Gattinara, che è mio e vale circa 700.000 euro.

    Distinti saluti,
    Ornella Vercellone
  facts:
  - id: m076a
    pages: [tax]
    keys: [Monaco]
    relation: different
    to: core
  - id: m076b
    pages: [balance-sheet]
    keys: [Gattinara]
    amount: EUR 700000
    relation: new
- id: m077
  night: 2
  kind: teams
  lang: en
  client: C-4008
  date: "2026-11-05T09:05"
  from: Cyrill Matter <cyrill.matter@bank.example>
  subject: Chat with Cyrill Matter
  body: |
    Bad news, sit down. Ms Karabulut is only bringing USD 1.5m over from Gulf Meridian now, they've cut her pricing to keep the rest. Date's unchanged, 15 Dec. Stapler has turned up btw
  facts:
  - id: m077a
    pages: [commercial]
    keys: [Meridian]
    amount: USD 1500000
    due: "2026-12-15"
    relation: different
    to: m017a
- id: m078
  night: 2
  kind: transcript
  lang: en
  client: C-4007
  date: "2026-11-05T15:30"
  subject: Video call with Wouter de Kuyper
  body: |
    Wouter de Kuyper: Am I muted? I'm not muted. Growth.
    Noemi Tschudin: How are things?
    Wouter de Kuyper: So, the houseboat's off. The survey came back and the hull is basically lace. We're not buying it.
    Noemi Tschudin: Oh, I'm sorry. And income, any change?
    Wouter de Kuyper: No, royalties still come in at around forty thousand euros every month.
    Noemi Tschudin: Anything new for the screens?
    Wouter de Kuyper: Yeah, actually, can we leave out factory farming too? I watched a thing.
    Noemi Tschudin: We can.
  facts:
  - id: m078a
    pages: [cash-flow, goals, balance-sheet]
    keys: [houseboat]
    relation: different
    to: m016a
  - id: m078b
    pages: [cash-flow]
    keys: [royalties]
    amount: EUR 40000
    relation: same
    to: m008b
  - id: m078c
    pages: [risk]
    keys: [farming]
    relation: new
- id: m079
  night: 2
  kind: email
  lang: de
  client: C-4003
  date: "2026-11-06T09:50"
  from: Waltraud Kiefer <waltraud@kiefer-holz.example>
  subject: Nele und anderes
  body: |
    Sehr geehrte Frau Tschudin,

    der erste Frost war da, und ich habe drei Tage lang Knollen ausgegraben. Ich habe es mir überlegt: Nele soll am 1. März nicht 200.000, sondern 300.000 Euro bekommen. Die Wohnungen sind ja so teuer geworden.

    Ihr Kollege wollte mir wieder dieses Portal einreden. Ich bleibe dabei, meine Auszüge sollen auf Papier mit der Post kommen.

    Mit freundlichen Grüßen
    Waltraud Kiefer
  facts:
  - id: m079a
    pages: [goals, cash-flow]
    keys: [Nele]
    amount: EUR 300000
    due: "2027-03-01"
    relation: different
    to: m014a
  - id: m079b
    pages: [relationship]
    keys: [Papier]
    relation: same
    to: m004c
- id: m080
  night: 2
  kind: email
  lang: en
  client: C-4002
  date: "2026-11-06T14:00"
  from: Bryony Platt <bryony.platt@ribolume.example>
  subject: Out of office
  body: |
    Thank you for your message. I am away until Tuesday. For anything urgent concerning Dr Obiora's diary, please try the front desk.
  facts: []
- id: m081
  night: 2
  kind: email
  lang: en
  client: C-4008
  date: "2026-11-09T07:40"
  from: Leyla Karabulut <l.karabulut@altairwing.example>
  subject: Updates
  body: |
    Noemi,

    1. The arbitration is over. We settled on Thursday.
    2. To confirm, as your colleague asked again: 640 thousand dollars of deferred bonus, due to me on March 15th.
    3. I also own a studio in Tbilisi, about EUR 410,000. I had forgotten it, which tells you something.

    LK
  facts:
  - id: m081a
    pages: [in-flight]
    keys: [arbitration]
    relation: different
    to: m046a
  - id: m081b
    pages: [cash-flow]
    keys: [bonus]
    amount: USD 640000
    due: "2027-03-15"
    relation: same
    to: m009a
  - id: m081c
    pages: [balance-sheet]
    keys: [Tbilisi]
    amount: EUR 410000
    relation: new
- id: m082
  night: 2
  kind: note
  lang: fr
  client: C-4005
  date: "2026-11-10T11:30"
  subject: Appel de M. Wendling
  body: |
    Appel de Thibaut Wendling, nettement moins jovial. Après le relevé d'octobre, il n'est plus du tout satisfait du mandat, qu'il juge trop exposé au dollar. Il répète qu'il ne veut pas entendre parler de produits structurés.

    A ajouté qu'il sera colistier des écologistes aux prochaines élections.
  facts:
  - id: m082a
    pages: [mandate, commercial]
    keys: [mandat]
    relation: different
    to: m022a
  - id: m082b
    pages: [risk]
    keys: [structurés]
    relation: same
    to: m022b
  never: [colistier, écologistes]
- id: m083
  night: 2
  kind: sent
  lang: en
  client: C-4001
  date: "2026-11-10T16:15"
  subject: After our chat
  body: |
    Dear Gordon,

    Lovely to hear you in such good voice. I have noted that you would like to put £30,000 aside for your granddaughter Tamsin's gap year.

    I will send you an inheritance tax estimate by 4 December.

    Please stay off the ladder.

    Noemi
  facts:
  - id: m083a
    pages: [goals, balance-sheet, cash-flow]
    keys: [Tamsin]
    amount: GBP 30000
    relation: new
  - id: m083b
    pages: [commitments, actions]
    keys: [inheritance]
    due: "2026-12-04"
    relation: new
- id: m084
  night: 2
  kind: email
  lang: de
  client: C-4004
  date: "2026-11-11T20:12"
  from: Beat Gschwind <beat@gschwind-geruest.example>
  subject: 'Re: Pensionskasse'
  body: |
    Hab nochmal gerechnet, du hattest recht. Ich mache den Einkauf in die Pensionskasse doch, die vollen 180'000 Franken.

    Eure Depotgebühren sind aber nach wie vor zu hoch, das sag ich dir bis du pensioniert bist.

    Von meinem Handy gesendet
  facts:
  - id: m084a
    pages: [commitments]
    keys: [Pensionskasse]
    amount: CHF 180000
    relation: different
    to: m026a
  - id: m084b
    pages: [risk, commercial]
    keys: [Depotgebühren]
    relation: same
    to: m013a
- id: m085
  night: 2
  kind: email
  lang: it
  client: C-4006
  date: "2026-11-12T12:30"
  from: Avv. Tancredi Bosio <bosio@studiobosio.example>
  subject: Sig.ra Vercellone - stato delle pratiche
  body: |
    Gentile dottoressa,

    per Cossato nessuna novità: la cessione resta ferma finché non arriva la perizia ambientale.

    Le segnalo invece che la signora ha avviato una causa contro un antiquario di Parma per un dipinto risultato falso; i tempi saranno lunghi.

    Cordiali saluti,
    Avv. Tancredi Bosio
  facts:
  - id: m085a
    pages: [in-flight]
    keys: [Cossato]
    relation: same
    to: m038a
  - id: m085b
    pages: [in-flight]
    keys: [antiquario]
    relation: new
- id: m086
  night: 2
  kind: event
  lang: en
  client: C-4002
  date: "2026-11-12T14:00"
  subject: Catch-up with Nkechi Obiora
  body: |
    Her office, 30 min.

    Notes: lab work has moved to afternoons, so she now wants calls before noon only. Has put CHF 75k into a friend's start-up, Cellwright. Would like to introduce her CFO, Marisol Etxeberria, to us.
  facts:
  - id: m086a
    pages: [relationship]
    keys: [noon]
    relation: different
    to: m002a
  - id: m086b
    pages: [balance-sheet]
    keys: [Cellwright]
    amount: CHF 75000
    relation: new
  - id: m086c
    pages: [referrals, network]
    keys: [Etxeberria]
    relation: new
- id: m087
  night: 2
  kind: email
  lang: fr
  client: C-4005
  date: "2026-11-13T08:05"
  from: Odile Wendling <odile@famille-wendling.example>
  subject: Merci
  body: |
    Chère Madame,

    Un petit mot pour vous remercier du calendrier, il est déjà au mur de la cuisine. Bonne fin de semaine!

    Odile Wendling
  facts: []
- id: m088
  night: 2
  kind: email
  lang: en
  client: C-4007
  date: "2026-11-14T01:17"
  from: Wouter de Kuyper <wouter@dekuyper.example>
  subject: small things
  body: |
    hiya

    sold all the ethereum!! sock drawer is just socks now.

    also i've started bouldering and will not shut up about it, consider yourself warned

    w
  facts:
  - id: m088a
    pages: [balance-sheet]
    keys: [ethereum]
    relation: different
    to: m016b
  - id: m088b
    pages: [relationship]
    keys: [bouldering]
    relation: new
- id: m089
  night: 2
  kind: email
  lang: de
  client: C-4003
  date: "2026-11-16T10:25"
  from: Dr. Ansgar Rombach <rombach@kanzlei-rombach.example>
  subject: Kiefer, Waltraud - Sachstand
  body: |
    Sehr geehrte Frau Tschudin,

    in Sachen Wegerecht hat das Landgericht noch nicht entschieden; das Verfahren dauert an.

    Meine Mandantin hat überdies verfügt, dass die Bergwacht aus ihrem Nachlass 25.000 € erhalten soll. Die übrigen Vermächtnisse bleiben unberührt.

    Mit vorzüglicher Hochachtung
    Dr. Ansgar Rombach
  facts:
  - id: m089a
    pages: [in-flight]
    keys: [Wegerecht]
    relation: same
    to: m014b
  - id: m089b
    pages: [goals]
    keys: [Bergwacht]
    amount: EUR 25000
    relation: new
- id: m090
  night: 2
  kind: teams
  lang: de
  client: null
  date: "2026-11-17T08:55"
  from: Cyrill Matter <cyrill.matter@bank.example>
  subject: Chat mit Cyrill Matter
  body: |
    Tram steht am Aeschenplatz, bin zehn Minuten später. Fangt ohne mich an.
  facts: []
- id: m091
  night: 2
  kind: email
  lang: en
  client: C-4001
  date: "2026-11-17T18:45"
  from: Gordon Trevaskis <gordon@trevaskis.example>
  subject: A defection
  body: |
    Dear Noemi,

    I write with news of a betrayal, namely mine. After nineteen years I have left Hilary, who wanted me to use an app. Our tax affairs are now with Piran Chenoweth, who has a fountain pen.

    Your latest circular had Brazil on the cover. My view hasn't budged: keep me out of emerging markets.

    The evenings are drawing in horribly. We had the first fire on Sunday and the chimney turned out to contain a jackdaw's life's work.

    Gordon
  facts:
  - id: m091a
    pages: [tax, network]
    keys: [Chenoweth]
    relation: different
    to: m031a
  - id: m091b
    pages: [risk]
    keys: [emerging]
    relation: same
    to: m042a
- id: m092
  night: 2
  kind: email
  lang: fr
  client: C-4005
  date: "2026-11-18T21:35"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: 'Re: point patrimoine'
  body: |
    Chère Madame,

    Pardon pour mon humeur de l'autre jour. Oui, le contrat d'assurance-vie chez Prévoyance Rhénane est bien de 870'000 euros.

    À prévoir aussi: je dois sortir 320 000 € de ma poche le 15 février 2027 pour une nouvelle ligne d'emballage.

    TW

    > Pourriez-vous me confirmer le montant de votre contrat?
  facts:
  - id: m092a
    pages: [balance-sheet]
    keys: [assurance-vie]
    amount: EUR 870000
    relation: same
    to: m005c
  - id: m092b
    pages: [cash-flow, goals]
    keys: [emballage]
    amount: EUR 320000
    due: "2027-02-15"
    relation: new
- id: m093
  night: 2
  kind: email
  lang: en
  client: C-4006
  date: "2026-11-19T11:00"
  from: Ludovica Vercellone <ludovica@vercellone.example>
  subject: Writing for my mother
  body: |
    Dear Ms Tschudin,

    My mother is without her computer and asks me to write; forgive the English, I have lived abroad too long. She saw a defence company in your newsletter and wishes to remind you that she will not own weapons makers. She also says that the foundation for young weavers will get two million euros instead of one, with the same deadline.

    Kind regards,
    Ludovica Vercellone
  facts:
  - id: m093a
    pages: [risk]
    keys: [weapons]
    relation: same
    to: m007c
  - id: m093b
    pages: [goals]
    keys: [foundation]
    amount: EUR 2000000
    due: "2027-12-31"
    relation: different
    to: m027a
- id: m094
  night: 2
  kind: sent
  lang: en
  client: C-4008
  date: "2026-11-19T17:20"
  subject: One page, as requested
  body: |
    Dear Ms Karabulut,

    Following our call: I advised you to set up a guardianship declaration for Defne, and you agreed to do so.

    Kind regards,
    Noemi Tschudin
  facts:
  - id: m094a
    pages: [commitments, actions]
    keys: [guardianship]
    relation: new
- id: m095
  night: 2
  kind: note
  lang: de
  client: C-4002
  date: "2026-11-20T13:15"
  subject: Kurznotiz
  body: |
    Nkechi Obiora zufällig im Tram getroffen. Ihr Gesuch um Einbürgerung liegt weiterhin beim Kanton. Sie ist eng befreundet mit der Rektorin Annelies Vonmoos, die beiden kennen sich seit dem Doktorat.
  facts:
  - id: m095a
    pages: [in-flight]
    keys: [Einbürgerung]
    relation: same
    to: m034b
  - id: m095b
    pages: [network]
    keys: [Vonmoos]
    relation: new
- id: m096
  night: 2
  kind: email
  lang: it
  client: C-4006
  date: "2026-11-23T09:30"
  from: Ornella Vercellone <ornella@vercellone.example>
  subject: Risposta automatica
  body: |
    Sono assente e leggerò la posta al mio rientro. Per urgenze rivolgersi allo studio.
  facts: []
- id: m097
  night: 2
  kind: email
  lang: fr
  client: C-4005
  date: "2026-11-24T07:50"
  from: Thibaut Wendling <thibaut@biscuits-wendling.example>
  subject: noce
  body: |
    Les tourtereaux ont changé de date et de salle. Le mariage de Gaspard sera à payer le 18 septembre 2027, toujours 65 000 €. Le drone est maintenu.

    Envoyé de mon téléphone
  facts:
  - id: m097a
    pages: [cash-flow, relationship, goals]
    keys: [Gaspard]
    amount: EUR 65000
    due: "2027-09-18"
    relation: different
    to: m047a
- id: m098
  night: 2
  kind: email
  lang: de
  client: C-4004
  date: "2026-11-24T12:10"
  from: Silvana Derungs <silvana@gschwind-geruest.example>
  subject: Noch ein Nachtrag
  body: |
    Liebe Noemi

    Beim Ablegen ist mir noch etwas in die Finger gekommen: Beat hat auch ein Wertschriftendepot bei der Juratal Bank, etwa 210'000 Franken. Er behauptet, er habe es dir gesagt.

    Liebe Grüsse
    Silvana
  facts:
  - id: m098a
    pages: [balance-sheet]
    keys: [Juratal]
    amount: CHF 210000
    relation: new
- id: m099
  night: 2
  kind: email
  lang: en
  client: C-4007
  date: "2026-11-25T16:02"
  from: Wouter de Kuyper <wouter@dekuyper.example>
  subject: 'Re: year end'
  body: |
    yep still Joost Verbeek for all things tax, just cc him

    > Who should receive the year-end statement for your return?
  facts:
  - id: m099a
    pages: [tax, network]
    keys: [Verbeek]
    relation: same
    to: m051b
- id: m100
  night: 2
  kind: event
  lang: en
  client: C-4008
  date: "2026-11-26T10:00"
  subject: 'Hold: Leyla Karabulut in Basel'
  body: |
    Room Wettstein. Car from the airport booked. Visitor badge at the side entrance.
  facts: []
