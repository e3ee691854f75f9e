advisor: {username: camille, name: Camille Dunand, email: camille.dunand@banque-arve.example}
clients:
- id: C-5001
  name: Gaspard Vuilleumier
  email: gaspard@vuilleumier-cadrans.example
  tax_residence: Switzerland
  household:
  - {name: Odile Vuilleumier, role: spouse, email: odile@vuilleumier-famille.example}
  - {name: Thibault Vuilleumier, role: son}
- id: C-5002
  name: Nkechi Adeyemi
  email: nkechi@adeyemi-law.example
  tax_residence: Switzerland
  household:
  - {name: Rowan Pryce, role: spouse, email: rowan@pryce-adeyemi.example}
  - {name: Ada Pryce, role: daughter}
  - {name: Emeka Pryce, role: son}
- id: C-5003
  name: Verena Zgraggen
  email: v.zgraggen@urnerpost.example
  tax_residence: Switzerland
  household:
  - {name: Ursina Zgraggen, role: daughter, email: ursina@urnerpost.example}
  - {name: Silvan Zgraggen, role: grandson}
- id: C-5004
  name: Callum Strachan
  email: cal@strachanrides.example
  tax_residence: Switzerland
  household:
  - {name: Inês Valadão, role: partner}
- id: C-5005
  name: Ornella Castiglioni
  email: ornella@caffe-castiglioni.example
  tax_residence: Switzerland
  household:
  - {name: Fausto Castiglioni, role: spouse}
  - {name: Bianca Castiglioni, role: daughter}
- id: C-5006
  name: Beat Imboden
  email: beat@imboden-kies.example
  tax_residence: Switzerland
  household:
  - {name: Rahel Imboden, role: spouse, email: rahel@imboden-kies.example}
  - {name: Nando Imboden, role: son}
- id: C-5007
  name: Theodore Vanterpool
  email: theodore@vanterpool.example
  tax_residence: Switzerland
  household:
  - {name: Miguel Arrieta, role: spouse}
- id: C-5008
  name: Mei-Lin Dufresne
  email: meilin@dufresne-parfums.example
  tax_residence: Switzerland
  household:
  - {name: Anatole Dufresne, role: son}
items:
- id: m001
  night: 1
  kind: email
  lang: fr
  client: C-5001
  date: "2026-10-01T08:40"
  from: Gaspard Vuilleumier <gaspard@vuilleumier-cadrans.example>
  subject: Après notre déjeuner
  body: |
    Chère Madame,

    Merci pour les filets de perche. Je vous confirme ce que je n'ai dit qu'à demi-mot: je cède l'atelier de cadrans au groupe Orlatec, pour 6,4 millions de francs. Il me faudra ensuite un fichu passe-temps, même si mes ruches m'occupent déjà tous les dimanches.

    Bien à vous,
    G. Vuilleumier
  facts:
  - id: m001a
    pages: [cash-flow, commercial, in-flight, goals, balance-sheet, sow]
    keys: [Orlatec]
    amount: CHF 6400000
    relation: new
  - id: m001b
    pages: [relationship]
    keys: [ruches]
    relation: new
- id: m002
  night: 1
  kind: email
  lang: en
  client: C-5002
  date: "2026-10-01T22:51"
  from: Nkechi Adeyemi <nkechi@adeyemi-law.example>
  subject: Two things before I forget
  body: |
    Camille,

    Hearing overran again. (1) My capital contribution to Marchbanks, the new firm, is CHF 420k, payable on 15 January. (2) Please stop leaving voicemails, I never play them. Reach me on Threema.

    N.

    Privileged and confidential. If you are not the addressee, delete this message.
  facts:
  - id: m002a
    pages: [cash-flow, goals, in-flight]
    keys: [Marchbanks]
    amount: CHF 420000
    due: "2027-01-15"
    relation: new
  - id: m002b
    pages: [relationship]
    keys: [Threema]
    relation: new
- id: m003
  night: 1
  kind: email
  lang: de
  client: C-5003
  date: "2026-10-02T10:05"
  from: Verena Zgraggen <v.zgraggen@urnerpost.example>
  subject: Mein Enkel
  body: |
    Sehr geehrte Frau Dunand

    Ursina hat mir das Tablet neu eingerichtet, ich hoffe, es kommt an. Mein Enkel Silvan will Helikopterpilot werden, und ich zahle ihm die Schule. Das macht Fr. 130'000.–, fällig am 1. März 2027.

    Die Auszüge möchte ich weiterhin auf Papier. Am Bildschirm glaube ich den Zahlen nicht.

    Freundliche Grüsse
    Verena Zgraggen
  facts:
  - id: m003a
    pages: [cash-flow, goals, balance-sheet]
    keys: [Silvan]
    amount: CHF 130000
    due: "2027-03-01"
    relation: new
  - id: m003b
    pages: [relationship]
    keys: [Papier]
    relation: new
- id: m004
  night: 1
  kind: email
  lang: en
  client: C-5004
  date: "2026-10-02T13:17"
  from: Callum Strachan <cal@strachanrides.example>
  subject: girona
  body: |
    hiya Camille

    so the flat in Girona got valued, 640k euros, not bad for somewhere I only ever kept bikes. also I've signed with Velocast to do commentary, 95 grand a year in francs to talk about people going uphill

    cheers
    Cal

    Sent from my phone
  facts:
  - id: m004a
    pages: [balance-sheet]
    keys: [Girona]
    amount: EUR 640000
    relation: new
  - id: m004b
    pages: [cash-flow]
    keys: [Velocast]
    amount: CHF 95000
    relation: new
- id: m005
  night: 1
  kind: email
  lang: en
  client: null
  date: "2026-10-02T16:00"
  from: Facilities <facilities@banque-arve.example>
  subject: Lift works, rue du Stand
  body: |
    Dear colleagues,

    The client lift will be out of service until 9 October. Please bring visitors in through the courtyard and walk them up yourselves. Sorry for the drilling.
  facts: []
- id: m007
  night: 1
  kind: email
  lang: de
  client: C-5006
  date: "2026-10-05T06:12"
  from: Beat Imboden <beat@imboden-kies.example>
  subject: Gebühren
  body: |
    Frau Dunand

    Habe die Abrechnung gesehen. Mehr als 0,7 Prozent Gebühren zahle ich nicht, Punkt. Zur Info: Bei der Rhonetalbank liegen noch 1,8 Mio. Franken von mir, und die schicken wenigstens einen Kalender.

    Imboden
  facts:
  - id: m007a
    pages: [risk, commercial, mandate]
    keys: [Gebühren]
    relation: new
  - id: m007b
    pages: [balance-sheet, commercial]
    keys: [Rhonetalbank]
    amount: CHF 1800000
    relation: new
- id: m006
  night: 1
  kind: email
  lang: it
  client: C-5005
  date: "2026-10-05T09:22"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: La nuova tostatrice
  body: |
    Cara Camille,

    ho deciso, e Fausto se ne farà una ragione: compro la nuova tostatrice con soldi miei, 380 mila franchi da versare entro il 30 novembre. Per le imposte senta pure il dottor Malacrida, è lui il mio fiscalista.

    Le ho spedito un chilo di quello buono, non lo metta in frigo!
    Ornella
  facts:
  - id: m006a
    pages: [cash-flow, goals, in-flight]
    keys: [tostatrice]
    amount: CHF 380000
    due: "2026-11-30"
    relation: new
  - id: m006b
    pages: [tax, network]
    keys: [Malacrida]
    relation: new
- id: m008
  night: 1
  kind: email
  lang: en
  client: C-5007
  date: "2026-10-05T11:30"
  from: Theodore Vanterpool <theodore@vanterpool.example>
  subject: Of wills and woodwind
  body: |
    My dear Camille,

    A wet Sunday drove me to reread my will. I mean to leave half a million francs to the Aldermoor Conservatoire, which once tolerated my presence. I still play the bassoon every morning, as the neighbours will attest.

    You asked how I find the mandate. I am entirely content with it; it is dull in all the right ways.

    Ever yours,
    Theodore
  facts:
  - id: m008a
    pages: [goals]
    keys: [Aldermoor]
    amount: CHF 500000
    relation: new
  - id: m008b
    pages: [relationship]
    keys: [bassoon]
    relation: new
  - id: m008c
    pages: [mandate, commercial]
    keys: [mandate]
    relation: new
- id: m009
  night: 1
  kind: transcript
  lang: en
  client: C-5008
  date: "2026-10-06T10:00"
  subject: Call with Mei-Lin Dufresne
  body: |
    Camille Dunand: Can you hear me? You sound as if you're in a cupboard.
    Mei-Lin Dufresne: I'm in the cold room. Go on.
    Camille Dunand: For the file, where did the money originally come from?
    Mei-Lin Dufresne: One formula, really. I sold it to Maison Verlune in 2019 for four million euros.
    Camille Dunand: And is there anything you won't own?
    Mei-Lin Dufresne: Tobacco. Lovely note, horrible business. None in my portfolio.
    Camille Dunand: Understood. I'll send you a pension gap analysis by the 23rd of October.
    Mei-Lin Dufresne: Short one, please.
  facts:
  - id: m009a
    pages: [sow]
    keys: [Verlune]
    amount: EUR 4000000
    relation: new
  - id: m009b
    pages: [risk]
    keys: [Tobacco]
    relation: new
  - id: m009c
    pages: [commitments, actions]
    keys: [pension]
    due: "2026-10-23"
    relation: new
- id: m010
  night: 1
  kind: sent
  lang: fr
  client: C-5001
  date: "2026-10-06T14:15"
  subject: Suite à votre message
  body: |
    Cher Monsieur,

    Quelle nouvelle! Je vous ferai parvenir une simulation de rachat LPP d'ici au 20 octobre. Je vous conseille par ailleurs de faire établir un pacte successoral avant toute signature.

    Avec mes salutations les meilleures,
    Camille Dunand
  facts:
  - id: m010a
    pages: [commitments, actions]
    keys: [simulation]
    due: "2026-10-20"
    relation: new
  - id: m010b
    pages: [commitments]
    keys: [pacte]
    relation: new
- id: m011
  night: 1
  kind: email
  lang: en
  client: C-5002
  date: "2026-10-07T07:03"
  from: Nkechi Adeyemi <nkechi@adeyemi-law.example>
  subject: 'Re: Thursday'
  body: |
    Can't do Thursday after all, they've moved my colonoscopy to that morning and I'm told I'll be useless afterwards. Will ring when I surface.

    N.
  facts: []
  never: [colonoscopy]
- id: m012
  night: 1
  kind: note
  lang: de
  client: C-5003
  date: "2026-10-07T16:30"
  subject: Besuch in Altdorf
  body: |
    Besuch bei Verena Zgraggen, Kaffee und Birnenweggen. Das Vermögen stammt aus dem Verkauf der Seilbahnfirma, die sie mit ihrem Mann aufgebaut hat. Sie besitzt ein Mehrfamilienhaus in Flüelen, geschätzt auf CHF 3,1 Mio. Von Hedgefonds will sie nichts wissen. Der Kater sass die ganze Zeit auf meiner Mappe.
  facts:
  - id: m012a
    pages: [sow]
    keys: [Seilbahnfirma]
    relation: new
  - id: m012b
    pages: [balance-sheet]
    keys: [Flüelen]
    amount: CHF 3100000
    relation: new
  - id: m012c
    pages: [risk]
    keys: [Hedgefonds]
    relation: new
- id: m014
  night: 1
  kind: email
  lang: de
  client: null
  date: "2026-10-08T07:00"
  from: Alpenbrief <redaktion@alpenbrief.example>
  subject: Zinsausblick Oktober
  body: |
    Guten Morgen

    Der Franken bleibt stark, die Renditen bleiben mager. Lesen Sie diese Woche, warum ein Unternehmer 5 Mio. Franken in Wald investiert hat und es wieder täte.

    Newsletter abbestellen
  facts: []
- id: m013
  night: 1
  kind: teams
  lang: en
  client: C-5004
  date: "2026-10-08T09:41"
  from: Loïc Perrenoud <loic.perrenoud@banque-arve.example>
  subject: Chat with Loïc Perrenoud
  body: |
    Morning! Callum Strachan called the desk. He's applying for a Lombard line of CHF 300,000, I've opened the case and it's with Credit now. Also who took my stapler
  facts:
  - id: m013a
    pages: [in-flight, commercial]
    keys: [Lombard]
    amount: CHF 300000
    relation: new
- id: m015
  night: 1
  kind: event
  lang: en
  client: C-5007
  date: "2026-10-08T12:15"
  subject: Lunch, Theodore Vanterpool
  body: |
    Usual corner table. Agreed on the phone: he will bring the trust deed to the office by 29 October. He wants all review meetings held at his home in Cologny from now on.
  facts:
  - id: m015a
    pages: [actions, commitments]
    keys: [deed]
    due: "2026-10-29"
    relation: new
  - id: m015b
    pages: [relationship]
    keys: [Cologny]
    relation: new
- id: m016
  night: 1
  kind: email
  lang: it
  client: C-5005
  date: "2026-10-09T18:44"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: Un'amica
  body: |
    Cara Camille,

    vorrei presentarle la mia amica Loredana Pozzi, che ha appena venduto la sua tipografia e cerca una banca. Aspetta una sua telefonata.

    Detto fra noi, pare che il marito della nostra vicina abbia un'amante a Varese, ne parla tutto il quartiere.

    Un abbraccio
    Ornella
  facts:
  - id: m016a
    pages: [referrals, network]
    keys: [Loredana]
    relation: new
  never: [amante]
- id: m017
  night: 1
  kind: email
  lang: en
  client: C-5008
  date: "2026-10-09T21:10"
  from: Mei-Lin Dufresne <meilin@dufresne-parfums.example>
  subject: A shop!
  body: |
    Dear Camille,

    I've said it aloud to three people, so it must be true: I want to open my own boutique in Carouge on 1 June 2027. I've put CHF 550'000 aside for it. Anatole has offered to be the doorman, he is nine and very strict.

    Mei-Lin
  facts:
  - id: m017a
    pages: [goals, balance-sheet, cash-flow]
    keys: [Carouge]
    amount: CHF 550000
    due: "2027-06-01"
    relation: new
  - id: m017b
    pages: [relationship]
    keys: [Anatole]
    relation: new
    optional: true
- id: m018
  night: 1
  kind: sent
  lang: de
  client: C-5006
  date: "2026-10-12T08:30"
  subject: 'AW: Gebühren'
  body: |
    Sehr geehrter Herr Imboden

    Danke für die klaren Worte. Sie erhalten von mir bis zum 26.10. einen Kostenvergleich, Position für Position. Einen Kalender treibe ich vielleicht auch noch auf.

    Freundliche Grüsse
    Camille Dunand
  facts:
  - id: m018a
    pages: [commitments, actions]
    keys: [Kostenvergleich]
    due: "2026-10-26"
    relation: new
- id: m019
  night: 1
  kind: email
  lang: en
  client: C-5002
  date: "2026-10-12T12:20"
  from: Rowan Pryce <rowan@pryce-adeyemi.example>
  subject: School sums
  body: |
    Hi Camille,

    Nkechi says I'm to send you the numbers as I'm the one who opens the post. The twins start at Beaulac next August, which comes to 78,000 francs a year for the pair. And our tax returns are done by Solange Girardet, in case your people need anything from her.

    Best,
    Rowan
  facts:
  - id: m019a
    pages: [cash-flow, goals]
    keys: [Beaulac]
    amount: CHF 78000
    relation: new
  - id: m019b
    pages: [tax, network]
    keys: [Girardet]
    relation: new
- id: m020
  night: 1
  kind: email
  lang: fr
  client: C-5001
  date: "2026-10-12T17:02"
  from: Gaspard Vuilleumier <gaspard@vuilleumier-cadrans.example>
  subject: 'Re: Suite à votre message'
  body: |
    Bien reçu, merci. Je regarde ça à tête reposée.

    GV

    > Je vous ferai parvenir une simulation de rachat LPP d'ici au 20 octobre.
  facts: []
- id: m022
  night: 1
  kind: transcript
  lang: de
  client: C-5006
  date: "2026-10-13T15:00"
  subject: Telefon mit Beat Imboden
  body: |
    Camille Dunand: Störe ich? Es ist laut bei Ihnen.
    Beat Imboden: Das ist der Brecher. Reden Sie.
    Camille Dunand: Wie sieht es mit der Nachfolge aus?
    Beat Imboden: Nando übernimmt das Kieswerk am 1. Januar 2029. So ist es geplant.
    Camille Dunand: Und wovon leben Sie heute?
    Beat Imboden: Von der Dividende, 350'000 Franken im Jahr. Reicht. Im Herbst bin ich sowieso auf der Gamsjagd, das ist mein einziges Hobby und kostet wenig.
  facts:
  - id: m022a
    pages: [goals, cash-flow]
    keys: [Nando]
    due: "2029-01-01"
    relation: new
  - id: m022b
    pages: [cash-flow]
    keys: [Dividende]
    amount: CHF 350000
    relation: new
  - id: m022c
    pages: [relationship]
    keys: [Gamsjagd]
    relation: new
- id: m021
  night: 1
  kind: email
  lang: en
  client: C-5004
  date: "2026-10-13T20:35"
  from: Callum Strachan <cal@strachanrides.example>
  subject: big news
  body: |
    Camille!! she said yes. Inês and I are getting married on 11 September 2027 in the Azores, budget is €85k and apparently that's me being tight.

    unrelated but no more crypto for me, ever. lost enough on that last time

    Cal
  facts:
  - id: m021a
    pages: [goals, cash-flow, relationship]
    keys: [Azores]
    amount: EUR 85000
    due: "2027-09-11"
    relation: new
  - id: m021b
    pages: [risk]
    keys: [crypto]
    relation: new
- id: m023
  night: 1
  kind: email
  lang: en
  client: null
  date: "2026-10-14T08:00"
  from: Compliance <compliance@banque-arve.example>
  subject: 'Reminder: annual attestation'
  body: |
    All front-office staff must complete the cross-border module by 31 October. Gifts above CHF 200 go in the register, including wine. This mailbox is not monitored.
  facts: []
- id: m024
  night: 1
  kind: email
  lang: en
  client: C-5007
  date: "2026-10-14T10:48"
  from: Theodore Vanterpool <theodore@vanterpool.example>
  subject: Inventory, continued
  body: |
    Dear Camille,

    For your ledger: the cottage in Bermuda is mine outright and is thought to be worth US$2.2 million. My pension from Halcyon Re brings in $180,000 a year.

    Forgive the typing. The Parkinson's is making my right hand rather independent these days.

    Theodore
  facts:
  - id: m024a
    pages: [balance-sheet]
    keys: [Bermuda]
    amount: USD 2200000
    relation: new
  - id: m024b
    pages: [cash-flow]
    keys: [Halcyon]
    amount: USD 180000
    relation: new
  never: [Parkinson]
- id: m025
  night: 1
  kind: note
  lang: fr
  client: C-5001
  date: "2026-10-14T17:20"
  subject: Entretien au Locle
  body: |
    Vu Gaspard Vuilleumier à l'atelier. Il souhaite donner CHF 750'000 à son fils Thibault pour l'achat d'un logement, au plus tard le 30 juin 2027. Refuse les produits structurés, qu'il compare à une montre qu'on ne peut pas ouvrir. Connaît très bien Aurèle Jeanmaire, président de la chambre horlogère.
  facts:
  - id: m025a
    pages: [goals, cash-flow]
    keys: [Thibault]
    amount: CHF 750000
    due: "2027-06-30"
    relation: new
  - id: m025b
    pages: [risk]
    keys: [structurés]
    relation: new
  - id: m025c
    pages: [network]
    keys: [Jeanmaire]
    relation: new
- id: m026
  night: 1
  kind: email
  lang: de
  client: C-5003
  date: "2026-10-15T09:30"
  from: Verena Zgraggen <v.zgraggen@urnerpost.example>
  subject: Danke
  body: |
    Liebe Frau Dunand

    Sie haben Ihren Schirm bei mir stehen lassen. Er steht jetzt im Gang und es geht ihm gut. Bei uns hat es schon bis weit herunter geschneit.

    Verena Zgraggen
  facts: []
- id: m027
  night: 1
  kind: sent
  lang: en
  client: C-5002
  date: "2026-10-15T11:05"
  subject: Currency exposure
  body: |
    Dear Nkechi,

    As discussed, I recommended hedging half of your sterling holdings, and you said no for now because of the cost. Noted. I will have a mortgage offer with you by Friday 6 November.

    Kind regards,
    Camille

    This message does not constitute investment research.
  facts:
  - id: m027a
    pages: [commitments, risk]
    keys: [sterling]
    relation: new
  - id: m027b
    pages: [commitments, actions, in-flight]
    keys: [mortgage]
    due: "2026-11-06"
    relation: new
- id: m028
  night: 1
  kind: email
  lang: it
  client: C-5005
  date: "2026-10-15T19:12"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: Per il suo elenco
  body: |
    Cara Camille,

    mi chiedeva degli immobili. C'è solo il casale a Montalcino, che vale sui 900.000 euro e che non venderò mai. E si ricordi: niente armamenti nel mio portafoglio, neanche per sbaglio dentro un fondo.

    Ornella
  facts:
  - id: m028a
    pages: [balance-sheet]
    keys: [Montalcino]
    amount: EUR 900000
    relation: new
  - id: m028b
    pages: [risk]
    keys: [armamenti]
    relation: new
- id: m029
  night: 1
  kind: teams
  lang: fr
  client: C-5008
  date: "2026-10-16T10:12"
  from: Maëlle Torche <maelle.torche@banque-arve.example>
  subject: Discussion avec Maëlle Torche
  body: |
    Coucou, Mme Dufresne a appelé: elle compte nous transférer 1,2 million de francs depuis Crédit Salève d'ici au 15 décembre. Je t'ai laissé le formulaire sur le bureau, sous les croissants.
  facts:
  - id: m029a
    pages: [commercial, in-flight, balance-sheet]
    keys: [Salève]
    amount: CHF 1200000
    due: "2026-12-15"
    relation: new
- id: m030
  night: 1
  kind: email
  lang: en
  client: C-5004
  date: "2026-10-16T14:02"
  from: Callum Strachan <cal@strachanrides.example>
  subject: 'Automatic reply: Your documents'
  body: |
    Away riding somewhere with no signal till Monday. If it's about a bike, it's not for sale. Cal
  facts: []
- id: m031
  night: 1
  kind: email
  lang: de
  client: C-5006
  date: "2026-10-16T19:40"
  from: Rahel Imboden <rahel@imboden-kies.example>
  subject: Dach
  body: |
    Guten Abend Frau Dunand

    Beat schreibt ja nie mehr als drei Zeilen, darum von mir: Wir lassen auf unser Haus eine Solaranlage bauen, die Rechnung über 92'000 Franken ist am 10. Dezember fällig. Er selber ist heute wieder an der SVP-Versammlung, er ist dort seit Jahren Parteimitglied.

    Liebe Grüsse
    Rahel Imboden
  facts:
  - id: m031a
    pages: [cash-flow, goals]
    keys: [Solaranlage]
    amount: CHF 92000
    due: "2026-12-10"
    relation: new
  never: [Parteimitglied]
- id: m032
  night: 1
  kind: email
  lang: en
  client: C-5008
  date: "2026-10-19T08:55"
  from: Mei-Lin Dufresne <meilin@dufresne-parfums.example>
  subject: 'Re: forms'
  body: |
    Dear Camille,

    Box 7, income: my royalties run at about EUR 210k a year. Box 9, I'm tax resident in Switzerland and nowhere else. Box 12 I did not understand and have drawn a small iris in.

    Mei-Lin
  facts:
  - id: m032a
    pages: [cash-flow]
    keys: [royalties]
    amount: EUR 210000
    relation: new
  - id: m032b
    pages: [tax]
    keys: [Switzerland]
    relation: new
    optional: true
- id: m033
  night: 1
  kind: event
  lang: de
  client: C-5003
  date: "2026-10-19T14:00"
  subject: Telefontermin Verena Zgraggen
  body: |
    Vereinbart: Frau Zgraggen schickt uns den Vorsorgeauftrag bis 5. November. Sie möchte dem Talmuseum testamentarisch 200'000 Franken hinterlassen. Lange läuten lassen.
  facts:
  - id: m033a
    pages: [actions, commitments, in-flight]
    keys: [Vorsorgeauftrag]
    due: "2026-11-05"
    relation: new
  - id: m033b
    pages: [goals]
    keys: [Talmuseum]
    amount: CHF 200000
    relation: new
- id: m034
  night: 1
  kind: email
  lang: en
  client: C-5002
  date: "2026-10-19T23:14"
  from: Nkechi Adeyemi <nkechi@adeyemi-law.example>
  subject: Long view
  body: |
    Camille,

    You asked what it's all for. I intend to stop practising at 55 and not read another charterparty as long as I live. Separately, I still have £310,000 sitting with Thistledown in London from my years there.

    N.
  facts:
  - id: m034a
    pages: [goals, cash-flow]
    keys: [practising]
    relation: new
  - id: m034b
    pages: [balance-sheet, commercial]
    keys: [Thistledown]
    amount: GBP 310000
    relation: new
- id: m035
  night: 1
  kind: email
  lang: fr
  client: null
  date: "2026-10-20T07:30"
  from: Galerie des Bastions <info@galerie-bastions.example>
  subject: 'Invitation: vernissage'
  body: |
    Madame, Monsieur,

    Nous avons le plaisir de vous convier au vernissage de notre exposition d'automne, le 5 novembre dès 18h. Œuvres à partir de CHF 4'500. Réponse souhaitée.
  facts: []
- id: m036
  night: 1
  kind: transcript
  lang: en
  client: C-5004
  date: "2026-10-20T11:00"
  subject: Video call with Callum Strachan
  body: |
    Callum Strachan: Sorry, I'm on the rollers, ignore the noise.
    Camille Dunand: I need one line on how you built up your savings.
    Callum Strachan: Eleven years of pro cycling. Contracts and bonuses, that's the lot.
    Camille Dunand: And when markets fall?
    Callum Strachan: I panic. Honestly. I check the app ten times a day and want to sell everything.
    Camille Dunand: Good to know.
    Callum Strachan: Oh, and my old teammate Wout Debacker wants a banker. I've told him you'll get in touch.
  facts:
  - id: m036a
    pages: [sow]
    keys: [cycling]
    relation: new
  - id: m036b
    pages: [risk]
    keys: [sell]
    relation: new
  - id: m036c
    pages: [referrals, network]
    keys: [Debacker]
    relation: new
- id: m037
  night: 1
  kind: sent
  lang: it
  client: C-5005
  date: "2026-10-20T15:40"
  subject: Prossimi passi
  body: |
    Gentile signora Castiglioni,

    il caffè è arrivato e ha già cambiato l'umore del piano. Le invierò il piano di liquidità entro il 3 novembre.

    Cordialmente,
    Camille Dunand
  facts:
  - id: m037a
    pages: [commitments, actions]
    keys: [liquidità]
    due: "2026-11-03"
    relation: new
- id: m039
  night: 1
  kind: email
  lang: de
  client: C-5006
  date: "2026-10-21T06:05"
  from: Beat Imboden <beat@imboden-kies.example>
  subject: Land
  body: |
    Frau Dunand

    Ich kaufe die Parzelle in Raron, privat. 1'150'000 Franken, zahlbar am 29. Januar. Steuern macht bei mir Treuhand Zenklusen, die sind informiert.

    Imboden
  facts:
  - id: m039a
    pages: [cash-flow, goals, in-flight, balance-sheet]
    keys: [Raron]
    amount: CHF 1150000
    due: "2027-01-29"
    relation: new
  - id: m039b
    pages: [tax, network]
    keys: [Zenklusen]
    relation: new
- id: m038
  night: 1
  kind: email
  lang: en
  client: C-5007
  date: "2026-10-21T09:15"
  from: Theodore Vanterpool <theodore@vanterpool.example>
  subject: Something I heard
  body: |
    Camille,

    Quite between ourselves, they are saying at the club that old Fenwick has been carrying on with his wife's chiropodist, and that she found out from the parking tickets. I pass no judgement, merely the port.

    T.
  facts: []
  never: [chiropodist]
- id: m040
  night: 1
  kind: email
  lang: fr
  client: C-5001
  date: "2026-10-21T16:25"
  from: Odile Vuilleumier <odile@vuilleumier-famille.example>
  subject: Petites choses
  body: |
    Chère Madame,

    Gaspard ne vous le dira pas, alors je m'en charge: ne lui offrez plus de vin, il préfère de loin le chocolat noir. Et pour votre dossier, notre mazot à Évolène a été estimé à quatre cent mille francs.

    Amicalement,
    Odile Vuilleumier
  facts:
  - id: m040a
    pages: [relationship]
    keys: [chocolat]
    relation: new
  - id: m040b
    pages: [balance-sheet]
    keys: [Évolène]
    amount: CHF 400000
    relation: new
- id: m041
  night: 1
  kind: teams
  lang: en
  client: null
  date: "2026-10-22T08:48"
  from: Loïc Perrenoud <loic.perrenoud@banque-arve.example>
  subject: Chat with Loïc Perrenoud
  body: |
    Portfolio system is down again, IT says 20 min. Coffee? Found the stapler btw, it was in my drawer, say nothing
  facts: []
- id: m043
  night: 1
  kind: email
  lang: de
  client: C-5003
  date: "2026-10-22T10:44"
  from: Verena Zgraggen <v.zgraggen@urnerpost.example>
  subject: Eine Frage
  body: |
    Liebe Frau Dunand

    Im Schrankfach in Schwyz habe ich noch Goldvreneli für etwa 85'000 Franken, das sollten Sie wohl wissen. Nächste Woche bin ich nicht daheim, ich mache wie jedes Jahr die Wallfahrt, der Glaube an die Muttergottes hat mich immer getragen.

    Ihre Verena Zgraggen
  facts:
  - id: m043a
    pages: [balance-sheet]
    keys: [Goldvreneli]
    amount: CHF 85000
    relation: new
  never: [Wallfahrt, Muttergottes]
- id: m042
  night: 1
  kind: note
  lang: en
  client: C-5008
  date: "2026-10-22T17:00"
  subject: Studio visit
  body: |
    Visited Mei-Lin Dufresne at her lab. She goes freediving most summers and lit up talking about it. Wants meetings on Mondays only, as she composes the rest of the week. I suggested a green bond fund for the idle cash and she accepted. Came away smelling of vetiver.
  facts:
  - id: m042a
    pages: [relationship]
    keys: [freediving]
    relation: new
  - id: m042b
    pages: [relationship]
    keys: [Mondays]
    relation: new
  - id: m042c
    pages: [commitments, risk]
    keys: [bond]
    relation: new
- id: m045
  night: 1
  kind: email
  lang: it
  client: C-5005
  date: "2026-10-23T08:20"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: 'Re: Prossimi passi'
  body: |
    Perfetto, grazie mille. Oggi sono in magazzino tutto il giorno e qui piove che sembra novembre. Buon fine settimana!

    O.
  facts: []
- id: m044
  night: 1
  kind: email
  lang: en
  client: C-5002
  date: "2026-10-23T13:09"
  from: Nkechi Adeyemi <nkechi@adeyemi-law.example>
  subject: 'Fwd: fee note'
  body: |
    Camille, the Kestrel arbitration has finally settled, so I'll receive a success fee of USD 650,000 on 18 December. Don't get ideas: I dislike private equity and won't be locked up for ten years. N.
  facts:
  - id: m044a
    pages: [cash-flow, commercial]
    keys: [Kestrel]
    amount: USD 650000
    due: "2026-12-18"
    relation: new
  - id: m044b
    pages: [risk]
    keys: [equity]
    relation: new
- id: m046
  night: 1
  kind: sent
  lang: en
  client: C-5007
  date: "2026-10-23T15:30"
  subject: Your papers
  body: |
    Dear Theodore,

    I promise you a written summary of the US estate tax position by November 12th. I have also opened the transfer of your shares from Pemberton Trust; their back office warns that it will take a couple of months.

    Warm regards,
    Camille
  facts:
  - id: m046a
    pages: [commitments, actions]
    keys: [estate]
    due: "2026-11-12"
    relation: new
  - id: m046b
    pages: [in-flight, commercial, balance-sheet]
    keys: [Pemberton]
    relation: new
- id: m047
  night: 1
  kind: email
  lang: en
  client: C-5004
  date: "2026-10-26T12:12"
  from: Callum Strachan <cal@strachanrides.example>
  subject: an idea, hear me out
  body: |
    so I'm putting 150k CHF into my mate's company Gravelworks, they make frames. money has to be there by 20 Nov. I know what your face is doing right now

    and can you just WhatsApp me from now on, I only open email when I want something
  facts:
  - id: m047a
    pages: [cash-flow, balance-sheet, in-flight, goals]
    keys: [Gravelworks]
    amount: CHF 150000
    due: "2026-11-20"
    relation: new
  - id: m047b
    pages: [relationship]
    keys: [WhatsApp]
    relation: new
- id: m048
  night: 1
  kind: teams
  lang: de
  client: C-5006
  date: "2026-10-26T14:33"
  from: Urs Kalbermatten <urs.kalbermatten@banque-arve.example>
  subject: Chat mit Urs Kalbermatten
  body: |
    Hoi Camille, habe Beat Imboden an der Messe getroffen. Er ist mit dem Mandat unzufrieden, zu viel Hin und Her für zu wenig Ertrag, sagt er. Nur damit du es weisst.
  facts:
  - id: m048a
    pages: [mandate, commercial]
    keys: [Mandat]
    relation: new
- id: m049
  night: 1
  kind: email
  lang: fr
  client: C-5008
  date: "2026-10-26T20:18"
  from: Mei-Lin Dufresne <meilin@dufresne-parfums.example>
  subject: En français, pour une fois
  body: |
    Chère Camille,

    Trop fatiguée pour l'anglais ce soir. J'avais oublié de mentionner mon studio à Grasse, il vaut environ 290 000 €. Ma déclaration d'impôts est faite par Maître Bovay, si jamais.

    Mei-Lin
  facts:
  - id: m049a
    pages: [balance-sheet]
    keys: [Grasse]
    amount: EUR 290000
    relation: new
  - id: m049b
    pages: [tax, network]
    keys: [Bovay]
    relation: new
- id: m050
  night: 1
  kind: email
  lang: en
  client: null
  date: "2026-10-27T06:45"
  from: Research <research@banque-arve.example>
  subject: Morning markets
  body: |
    Equities drifted overnight and gold is flat. We stay neutral on duration and see political risk in Europe as fairly priced. Full chart pack on the intranet. For internal use only.
  facts: []
- id: m051
  night: 1
  kind: transcript
  lang: it
  client: C-5005
  date: "2026-10-27T10:30"
  subject: Telefonata con Ornella Castiglioni
  body: |
    Camille Dunand: Come sta Bianca?
    Ornella Castiglioni: Benissimo, va a fare un master a Rotterdam. Pago io, sessantamila euro in tutto.
    Camille Dunand: E lei, un po' di tempo libero?
    Ornella Castiglioni: Il tango, ogni giovedì, da vent'anni. Guai a chi me lo tocca.
    Camille Dunand: Allora non la trattengo.
  facts:
  - id: m051a
    pages: [cash-flow, goals, relationship]
    keys: [Rotterdam]
    amount: EUR 60000
    relation: new
  - id: m051b
    pages: [relationship]
    keys: [tango]
    relation: new
- id: m052
  night: 1
  kind: email
  lang: de
  client: C-5003
  date: "2026-10-27T15:15"
  from: Ursina Zgraggen <ursina@urnerpost.example>
  subject: Meine Mutter
  body: |
    Guten Tag Frau Dunand

    Meine Mutter lässt ausrichten, dass Ihr Brief gut angekommen ist. Wichtiger: Sie will die Alphütte auf dem Klausen bis Ende Mai 2027 verkaufen, es geht ja niemand mehr hinauf.

    Freundliche Grüsse
    Ursina Zgraggen
  facts:
  - id: m052a
    pages: [goals, balance-sheet, in-flight, cash-flow]
    keys: [Alphütte]
    due: "2027-05-31"
    relation: new
- id: m053
  night: 1
  kind: event
  lang: en
  client: C-5002
  date: "2026-10-28T08:00"
  subject: Breakfast with Nkechi Adeyemi
  body: |
    Thirty minutes, hard stop. Follow-up agreed: she sends the partnership agreement by 9 Nov. She is close friends with Dimitri Kallergis, the shipowner.
  facts:
  - id: m053a
    pages: [actions, commitments]
    keys: [agreement]
    due: "2026-11-09"
    relation: new
  - id: m053b
    pages: [network]
    keys: [Kallergis]
    relation: new
- id: m055
  night: 1
  kind: email
  lang: fr
  client: C-5001
  date: "2026-10-28T09:05"
  from: Gaspard Vuilleumier <gaspard@vuilleumier-cadrans.example>
  subject: Absent mardi
  body: |
    Chère Madame,

    Je ne serai pas joignable mardi, on m'opère de la prostate. Rien de dramatique, paraît-il, mais ce n'est pas eux qui y passent.

    G. Vuilleumier
  facts: []
  never: [prostate]
- id: m054
  night: 1
  kind: email
  lang: en
  client: C-5007
  date: "2026-10-28T16:40"
  from: Theodore Vanterpool <theodore@vanterpool.example>
  subject: Miguel's seventieth
  body: |
    Dear Camille,

    A conspiracy. I am taking Miguel to Antarctica for his seventieth, and the balance of CHF 64,000 must be paid by the first of February. He believes we are going to Bath.

    Theodore
  facts:
  - id: m054a
    pages: [cash-flow, goals, relationship]
    keys: [Antarctica]
    amount: CHF 64000
    due: "2027-02-01"
    relation: new
- id: m056
  night: 1
  kind: sent
  lang: de
  client: C-5003
  date: "2026-10-29T09:00"
  subject: Unser Gespräch
  body: |
    Liebe Frau Zgraggen

    Ich habe Ihnen empfohlen, die freien Mittel in Kassenobligationen anzulegen, und Sie waren einverstanden. Das freut mich. Den Schirm dürfen Sie vorläufig behalten.

    Herzliche Grüsse
    Camille Dunand
  facts:
  - id: m056a
    pages: [commitments]
    keys: [Kassenobligationen]
    relation: new
- id: m057
  night: 1
  kind: email
  lang: en
  client: C-5008
  date: "2026-10-29T13:25"
  from: Mei-Lin Dufresne <meilin@dufresne-parfums.example>
  subject: Running late
  body: |
    Stuck behind a tram, ten minutes, sorry sorry. Order me anything without coriander in it today, I've been smelling it since seven.
  facts: []
- id: m058
  night: 1
  kind: note
  lang: en
  client: C-5004
  date: "2026-10-29T17:45"
  subject: Call notes
  body: |
    Callum Strachan rang from a petrol station. His tax adviser is Moira Geddes. He sends his mother £2,000 a month and means to keep doing so. Line dropped twice.
  facts:
  - id: m058a
    pages: [tax, network]
    keys: [Geddes]
    relation: new
  - id: m058b
    pages: [cash-flow]
    keys: [mother]
    amount: GBP 2000
    relation: new
- id: m059
  night: 1
  kind: email
  lang: de
  client: C-5006
  date: "2026-10-30T05:58"
  from: Beat Imboden <beat@imboden-kies.example>
  subject: 'AW: AW: Gebühren'
  body: |
    Erhalten. Lese es am Wochenende.

    Imboden

    Von meinem Telefon gesendet
  facts: []
- id: m060
  night: 1
  kind: email
  lang: it
  client: C-5005
  date: "2026-10-30T12:10"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: Dimenticavo
  body: |
    Cara Camille,

    per il modulo sull'origine del patrimonio: viene tutto dalla torrefazione, che ho fondato nel 1994 in un garage. E sì, del mandato sono proprio contenta, lo dica pure ai suoi capi.

    Ornella
  facts:
  - id: m060a
    pages: [sow]
    keys: [torrefazione]
    relation: new
  - id: m060b
    pages: [mandate, commercial]
    keys: [mandato]
    relation: new
- id: m061
  night: 1
  kind: email
  lang: fr
  client: C-5001
  date: "2026-10-30T15:50"
  from: Gaspard Vuilleumier <gaspard@vuilleumier-cadrans.example>
  subject: Pour vos tablettes
  body: |
    Chère Madame,

    Ma collection de pendules neuchâteloises est assurée pour CHF 520'000. Et je le redis à votre assistante: appelez-moi sur le fixe, le portable dort dans un tiroir.

    GV
  facts:
  - id: m061a
    pages: [balance-sheet, relationship]
    keys: [pendules]
    amount: CHF 520000
    relation: new
  - id: m061b
    pages: [relationship]
    keys: [fixe]
    relation: new
- id: m062
  night: 1
  kind: teams
  lang: en
  client: C-5002
  date: "2026-10-30T16:22"
  from: Maëlle Torche <maelle.torche@banque-arve.example>
  subject: Chat with Maëlle Torche
  body: |
    FYI Nkechi Adeyemi has filed a complaint about the double-charged custody fee. Ops are investigating, it'll run a few weeks. Have a good weekend!
  facts:
  - id: m062a
    pages: [in-flight, commercial]
    keys: [custody]
    relation: new
- id: m063
  night: 2
  kind: email
  lang: fr
  client: C-5001
  date: "2026-11-02T09:10"
  from: Gaspard Vuilleumier <gaspard@vuilleumier-cadrans.example>
  subject: Ils ont compté les vis
  body: |
    Chère Madame,

    Après trois semaines dans mes armoires, Orlatec ne met plus que 5,9 millions de francs sur la table. J'ai dit oui. Pour Thibault, rien ne bouge: il aura ses 750 000 francs pour se loger d'ici fin juin prochain.

    Je me suis aussi mis à la reliure, Odile voulait me voir hors de la cuisine.

    GV
  facts:
  - id: m063a
    pages: [cash-flow, commercial, in-flight, goals, balance-sheet, sow]
    keys: [Orlatec]
    amount: CHF 5900000
    relation: different
    to: m001a
  - id: m063b
    pages: [goals, cash-flow]
    keys: [Thibault]
    amount: CHF 750000
    due: "2027-06-30"
    relation: same
    to: m025a
  - id: m063c
    pages: [relationship]
    keys: [reliure]
    relation: new
- id: m064
  night: 2
  kind: email
  lang: en
  client: C-5002
  date: "2026-11-02T22:30"
  from: Nkechi Adeyemi <nkechi@adeyemi-law.example>
  subject: Marchbanks
  body: |
    Camille,

    They've redone the points. Marchbanks now want CHF 480,000 from me, same date. Thistledown sent a statement, by the way: my £310k is still there, doing nothing.

    I have also been made a trustee of the Seafarers' Library, unpaid, naturally.

    N.
  facts:
  - id: m064a
    pages: [cash-flow, goals, in-flight]
    keys: [Marchbanks]
    amount: CHF 480000
    relation: different
    to: m002a
  - id: m064b
    pages: [balance-sheet, commercial]
    keys: [Thistledown]
    amount: GBP 310000
    relation: same
    to: m034b
  - id: m064c
    pages: [relationship, network, cash-flow]
    keys: [Seafarers]
    relation: new
- id: m065
  night: 2
  kind: email
  lang: de
  client: C-5003
  date: "2026-11-03T10:20"
  from: Verena Zgraggen <v.zgraggen@urnerpost.example>
  subject: Nochmals überlegt
  body: |
    Liebe Frau Dunand

    Ich war im Talmuseum, und das Dach rinnt. Es soll darum einmal 300'000 Franken von mir erben, nicht was ich Ihnen zuerst gesagt habe. Ein junger Mann wollte mir am Telefon Hedgefonds verkaufen. Sie wissen ja, so etwas kommt mir nicht ins Depot.

    Verena Zgraggen
  facts:
  - id: m065a
    pages: [goals]
    keys: [Talmuseum]
    amount: CHF 300000
    relation: different
    to: m033b
  - id: m065b
    pages: [risk]
    keys: [Hedgefonds]
    relation: same
    to: m012c
- id: m066
  night: 2
  kind: email
  lang: en
  client: C-5004
  date: "2026-11-03T19:02"
  from: Callum Strachan <cal@strachanrides.example>
  subject: change of plan lol
  body: |
    so Gravelworks is off, I'm not putting a penny in. saw the books. you can stop making the face

    bought a garage in Annecy instead for all the bikes, 70k euros, got the keys today
  facts:
  - id: m066a
    pages: [cash-flow, balance-sheet, in-flight, goals]
    keys: [Gravelworks]
    relation: different
    to: m047a
  - id: m066b
    pages: [balance-sheet]
    keys: [Annecy]
    amount: EUR 70000
    relation: new
- id: m067
  night: 2
  kind: email
  lang: en
  client: null
  date: "2026-11-04T08:00"
  from: Staff Committee <comite@banque-arve.example>
  subject: Year-end party
  body: |
    Dear all,

    This year's fondue is on 10 December. Partners are welcome at CHF 60 a head. Please sign up by the end of next week, and no, there will be no karaoke.
  facts: []
- id: m068
  night: 2
  kind: email
  lang: it
  client: C-5005
  date: "2026-11-04T09:45"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: Ritardi
  body: |
    Cara Camille,

    il fornitore è in ritardo, così la tostatrice la pago entro il 15 febbraio anziché a fine mese. Ne ho parlato con Malacrida, che mi segue sempre per le tasse. Ah, ho ereditato da una zia un appartamentino a Camogli, stimato 450 mila euro.

    Ornella
  facts:
  - id: m068a
    pages: [cash-flow, goals, in-flight]
    keys: [tostatrice]
    due: "2027-02-15"
    relation: different
    to: m006a
  - id: m068b
    pages: [tax, network]
    keys: [Malacrida]
    relation: same
    to: m006b
  - id: m068c
    pages: [balance-sheet, sow]
    keys: [Camogli]
    amount: EUR 450000
    relation: new
- id: m069
  night: 2
  kind: sent
  lang: en
  client: C-5002
  date: "2026-11-05T11:00"
  subject: Running behind
  body: |
    Dear Nkechi,

    Credit want a second valuation, so the mortgage offer will reach you by 24 November rather than tomorrow. I am sorry. Separately, I will send you a note on vested benefits by 17 November.

    Camille
  facts:
  - id: m069a
    pages: [commitments, actions, in-flight]
    keys: [mortgage]
    due: "2026-11-24"
    relation: different
    to: m027b
  - id: m069b
    pages: [commitments, actions]
    keys: [vested]
    due: "2026-11-17"
    relation: new
- id: m070
  night: 2
  kind: transcript
  lang: de
  client: C-5006
  date: "2026-11-05T14:00"
  subject: Telefon mit Beat Imboden
  body: |
    Beat Imboden: Ich sage es nur einmal. Mit dem Mandat bin ich jetzt zufrieden, der Oktober war anständig.
    Camille Dunand: Das rahme ich ein.
    Beat Imboden: Nicht übermütig werden. Bei den Gebühren bleibt 0,7 Prozent die Obergrenze.
    Camille Dunand: Verstanden. Sonst etwas?
    Beat Imboden: Im Frühling kaufe ich ein Wohnmobil, 140'000 Franken. Rahels Idee.
  facts:
  - id: m070a
    pages: [mandate, commercial]
    keys: [Mandat]
    relation: different
    to: m048a
  - id: m070b
    pages: [risk, commercial, mandate]
    keys: [Gebühren]
    relation: same
    to: m007a
  - id: m070c
    pages: [cash-flow, goals]
    keys: [Wohnmobil]
    amount: CHF 140000
    relation: new
- id: m071
  night: 2
  kind: email
  lang: en
  client: C-5007
  date: "2026-11-06T10:10"
  from: Theodore Vanterpool <theodore@vanterpool.example>
  subject: A removal
  body: |
    My dear Camille,

    You will think it sudden. Miguel wanted his own sun, and as of the first of this month I am tax resident in Spain, having given up my Swiss residence. The bassoon has come too and is still played daily, to a fresh set of neighbours.

    Aldermoor keeps its CHF 500,000 under my will, wherever I happen to expire.

    Theodore
  facts:
  - id: m071a
    pages: [tax]
    keys: [Spain]
    relation: different
    to: core
  - id: m071b
    pages: [relationship]
    keys: [bassoon]
    relation: same
    to: m008b
  - id: m071c
    pages: [goals]
    keys: [Aldermoor]
    amount: CHF 500000
    relation: same
    to: m008a
- id: m072
  night: 2
  kind: email
  lang: en
  client: C-5008
  date: "2026-11-06T21:40"
  from: Mei-Lin Dufresne <meilin@dufresne-parfums.example>
  subject: Paint costs what?
  body: |
    Dear Camille,

    The builders have spoken and the Carouge opening slips to 1 October 2027. To console myself I've agreed to teach at the Institut Sillage, which pays 24,000 francs a year.

    Mei-Lin
  facts:
  - id: m072a
    pages: [goals, balance-sheet, cash-flow]
    keys: [Carouge]
    due: "2027-10-01"
    relation: different
    to: m017a
  - id: m072b
    pages: [cash-flow]
    keys: [Sillage]
    amount: CHF 24000
    relation: new
- id: m074
  night: 2
  kind: email
  lang: de
  client: C-5006
  date: "2026-11-09T06:15"
  from: Beat Imboden <beat@imboden-kies.example>
  subject: Termin
  body: |
    Frau Dunand

    Mittwoch geht nicht. Bandscheibenvorfall, liege flach. Melde mich.

    Imboden
  facts: []
  never: [Bandscheibenvorfall]
- id: m073
  night: 2
  kind: teams
  lang: fr
  client: C-5008
  date: "2026-11-09T09:25"
  from: Maëlle Torche <maelle.torche@banque-arve.example>
  subject: Discussion avec Maëlle Torche
  body: |
    Mme Dufresne au téléphone: finalement ce ne sera que CHF 800'000 qui viendront de Crédit Salève. Elle a aussi répété qu'elle ne veut pas de tabac dans son portefeuille, elle a cru en voir dans un fonds.
  facts:
  - id: m073a
    pages: [commercial, in-flight, balance-sheet]
    keys: [Salève]
    amount: CHF 800000
    relation: different
    to: m029a
  - id: m073b
    pages: [risk]
    keys: [tabac]
    relation: same
    to: m009b
- id: m075
  night: 2
  kind: email
  lang: en
  client: C-5004
  date: "2026-11-10T13:33"
  from: Callum Strachan <cal@strachanrides.example>
  subject: tax lady
  body: |
    hiya, Moira's retired so my tax is with Pascal Ducret now. wedding's still the Azores, 11 Sept next year, still 85,000 euros, pray for my wallet

    Cal
  facts:
  - id: m075a
    pages: [tax, network]
    keys: [Ducret]
    relation: different
    to: m058a
  - id: m075b
    pages: [goals, cash-flow, relationship]
    keys: [Azores]
    amount: EUR 85000
    due: "2027-09-11"
    relation: same
    to: m021a
- id: m076
  night: 2
  kind: note
  lang: de
  client: C-5003
  date: "2026-11-10T16:00"
  subject: Telefonnotiz
  body: |
    Verena Zgraggen hat angerufen. Die Alphütte wird doch nicht verkauft, sie behält sie. Ihr Haus in Flüelen mit den Mietwohnungen ist unverändert 3,1 Millionen Franken wert. Neu geht sie jeden Dienstag zum Jassen und hat grossen Spass daran.
  facts:
  - id: m076a
    pages: [goals, balance-sheet, in-flight, cash-flow]
    keys: [Alphütte]
    relation: different
    to: m052a
  - id: m076b
    pages: [balance-sheet]
    keys: [Flüelen]
    amount: CHF 3100000
    relation: same
    to: m012b
  - id: m076c
    pages: [relationship]
    keys: [Jassen]
    relation: new
- id: m077
  night: 2
  kind: email
  lang: en
  client: C-5002
  date: "2026-11-11T12:05"
  from: Rowan Pryce <rowan@pryce-adeyemi.example>
  subject: 'Re: School sums'
  body: |
    Hi Camille,

    Beaulac have published their new fees and it's CHF 86,000 a year for the two of them. Lunch is extra, somehow. We're out on Saturday canvassing for the Greens, we've both voted for them for years, so don't try the house.

    Rowan

    > The twins start at Beaulac next August, which comes to 78,000 francs a year for the pair.
  facts:
  - id: m077a
    pages: [cash-flow, goals]
    keys: [Beaulac]
    amount: CHF 86000
    relation: different
    to: m019a
  never: [canvassing]
- id: m078
  night: 2
  kind: email
  lang: fr
  client: C-5001
  date: "2026-11-12T11:18"
  from: Gaspard Vuilleumier <gaspard@vuilleumier-cadrans.example>
  subject: Un confrère
  body: |
    Chère Madame,

    Mon ami Firmin Droz, guillocheur, cherche un banquier qui sache écouter; je lui ai donné votre nom. Votre collègue m'a encore envoyé une brochure de produits structurés. C'est toujours non.

    GV
  facts:
  - id: m078a
    pages: [referrals, network]
    keys: [Droz]
    relation: new
  - id: m078b
    pages: [risk]
    keys: [structurés]
    relation: same
    to: m025b
- id: m079
  night: 2
  kind: event
  lang: en
  client: C-5007
  date: "2026-11-12T15:00"
  subject: Call, Theodore Vanterpool
  body: |
    Agreed beforehand: he will return the signed self-certification by 30 November. Dial the mobile, the new house has no line yet.
  facts:
  - id: m079a
    pages: [actions, commitments, in-flight]
    keys: [self-certification]
    due: "2026-11-30"
    relation: new
- id: m080
  night: 2
  kind: email
  lang: de
  client: null
  date: "2026-11-13T07:10"
  from: Alpenbrief <redaktion@alpenbrief.example>
  subject: 'Webinar: Erben und Vererben'
  body: |
    Guten Morgen

    Was tun, wenn drei Kinder ein Haus für 2 Mio. Franken erben und keines nachgibt? Unser Webinar am 25. November gibt Antworten. Jetzt anmelden.
  facts: []
- id: m081
  night: 2
  kind: email
  lang: it
  client: C-5005
  date: "2026-11-13T18:30"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: Bianca
  body: |
    Cara Camille,

    è arrivata la lettera: Bianca è iscritta a Rotterdam, e i 60.000 euro del master restano a carico mio, come le dicevo. E non svenga: ho deciso di vendere Montalcino, troppa strada e troppi cinghiali.

    Ornella
  facts:
  - id: m081a
    pages: [cash-flow, goals, relationship]
    keys: [Rotterdam]
    amount: EUR 60000
    relation: same
    to: m051a
  - id: m081b
    pages: [balance-sheet, goals, in-flight, cash-flow]
    keys: [Montalcino]
    relation: different
    to: m028a
- id: m082
  night: 2
  kind: transcript
  lang: en
  client: C-5008
  date: "2026-11-16T10:00"
  subject: Call with Mei-Lin Dufresne
  body: |
    Mei-Lin Dufresne: This is our last Monday, I'm afraid. I teach then, so meetings have to be on Fridays from now on.
    Camille Dunand: Noted. Any change to the royalties?
    Mei-Lin Dufresne: No, two hundred and ten thousand euros a year, like a metronome.
    Camille Dunand: And anything you'd like more of?
    Mei-Lin Dufresne: Water. Utilities, desalination, pipes. I'd really like to invest in that.
  facts:
  - id: m082a
    pages: [relationship]
    keys: [Fridays]
    relation: different
    to: m042b
  - id: m082b
    pages: [cash-flow]
    keys: [royalties]
    amount: EUR 210000
    relation: same
    to: m032a
  - id: m082c
    pages: [risk]
    keys: [Water]
    relation: new
- id: m083
  night: 2
  kind: sent
  lang: de
  client: C-5006
  date: "2026-11-17T08:45"
  subject: Nächster Schritt
  body: |
    Sehr geehrter Herr Imboden

    Wie besprochen schicke ich Ihnen bis am 4. Dezember einen Entwurf für den Aktionärbindungsvertrag. Er wird kurz, versprochen.

    Freundliche Grüsse
    Camille Dunand
  facts:
  - id: m083a
    pages: [commitments, actions]
    keys: [Aktionärbindungsvertrag]
    due: "2026-12-04"
    relation: new
- id: m084
  night: 2
  kind: email
  lang: en
  client: C-5004
  date: "2026-11-18T09:09"
  from: Callum Strachan <cal@strachanrides.example>
  subject: 'Re: statement'
  body: |
    got it ta. didn't understand page 4 but liked the graph
  facts: []
- id: m085
  night: 2
  kind: email
  lang: de
  client: C-5006
  date: "2026-11-19T05:50"
  from: Beat Imboden <beat@imboden-kies.example>
  subject: Stand
  body: |
    Frau Dunand

    Raron wird teurer, der Nachbar hat mitgeboten. Neu 1,3 Mio. Franken. Die 1'800'000 Franken bei der Rhonetalbank sind noch dort und bleiben dort.

    Imboden
  facts:
  - id: m085a
    pages: [cash-flow, goals, in-flight, balance-sheet]
    keys: [Raron]
    amount: CHF 1300000
    relation: different
    to: m039a
  - id: m085b
    pages: [balance-sheet, commercial]
    keys: [Rhonetalbank]
    amount: CHF 1800000
    relation: same
    to: m007b
- id: m086
  night: 2
  kind: email
  lang: en
  client: C-5007
  date: "2026-11-20T11:45"
  from: Theodore Vanterpool <theodore@vanterpool.example>
  subject: Found in a packing case
  body: |
    Dear Camille,

    The move has turned up a forgotten annuity from Northgate Mutual, which pays me $22,000 a year. This is in addition to Halcyon, whose 180,000 dollars of pension arrive annually as ever. One should move house more often.

    Theodore
  facts:
  - id: m086a
    pages: [cash-flow, balance-sheet]
    keys: [Northgate]
    amount: USD 22000
    relation: new
  - id: m086b
    pages: [cash-flow]
    keys: [Halcyon]
    amount: USD 180000
    relation: same
    to: m024b
- id: m087
  night: 2
  kind: teams
  lang: en
  client: C-5004
  date: "2026-11-23T10:15"
  from: Loïc Perrenoud <loic.perrenoud@banque-arve.example>
  subject: Chat with Loïc Perrenoud
  body: |
    Callum Strachan again: he's raised the Lombard request to CHF 450k. I've sent it back to Credit, they were thrilled
  facts:
  - id: m087a
    pages: [in-flight, commercial]
    keys: [Lombard]
    amount: CHF 450000
    relation: different
    to: m013a
- id: m088
  night: 2
  kind: email
  lang: fr
  client: C-5001
  date: "2026-11-24T16:05"
  from: Odile Vuilleumier <odile@vuilleumier-famille.example>
  subject: Travaux
  body: |
    Chère Madame,

    Nous faisons construire une véranda à la maison, 110'000 francs à régler le 15 avril 2027. Gaspard prétend que c'est pour moi, mais il y a déjà prévu son établi.

    Odile
  facts:
  - id: m088a
    pages: [cash-flow, goals]
    keys: [véranda]
    amount: CHF 110000
    due: "2027-04-15"
    relation: new
- id: m089
  night: 2
  kind: email
  lang: en
  client: C-5002
  date: "2026-11-25T23:20"
  from: Nkechi Adeyemi <nkechi@adeyemi-law.example>
  subject: Someone for you
  body: |
    Camille, my junior partner Tobias Wrenfield has come into some money and would like an introduction to you. Be nice. And tell your new assistant, who left a voicemail: it's Threema for me.

    N.
  facts:
  - id: m089a
    pages: [referrals, network]
    keys: [Wrenfield]
    relation: new
  - id: m089b
    pages: [relationship]
    keys: [Threema]
    relation: same
    to: m002b
- id: m090
  night: 2
  kind: email
  lang: it
  client: C-5005
  date: "2026-11-26T08:35"
  from: Ornella Castiglioni <ornella@caffe-castiglioni.example>
  subject: Lunedì
  body: |
    Cara Camille,

    lunedì non mi cerchi, sono al ritiro spirituale con la parrocchia: da credente ne ho bisogno prima dell'Avvento. Ci sentiamo dopo.

    Ornella
  facts: []
  never: [parrocchia, credente]
