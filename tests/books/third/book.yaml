# Invented, model-written and model-labelled.
advisor: {username: anna, name: Anna Keller, email: anna.keller@bank.example}
clients:
- id: C-3001
  name: Fergus Tallentire
  email: fergus@tallentire.example
  tax_residence: Switzerland
  household:
  - {name: Imogen Tallentire, role: spouse, email: imogen@tallentire.example}
  - {name: Barnaby Tallentire, role: son}
  - {name: Hattie Tallentire, role: daughter}
- id: C-3002
  name: Adaeze Nwosu
  email: adaeze.nwosu@aromatica-rhenana.example
  tax_residence: Switzerland
  household:
  - {name: Henrik Dalgaard, role: spouse, email: henrik@dalgaard-nwosu.example}
  - {name: Chidi Dalgaard, role: son}
  - {name: Freja Dalgaard, role: daughter}
- id: C-3003
  name: Wendell Krasny
  email: w@krasny.example
  tax_residence: Switzerland
  household:
  - {name: Mateo Ibarra, role: partner}
- id: C-3004
  name: Rosalind Achterberg
  email: rosalind@achterberg-post.example
  tax_residence: Malta
  household:
  - {name: Saskia Achterberg, role: daughter, email: saskia@achterberg-post.example}
  - {name: Felix Achterberg, role: grandson}
- id: C-3005
  name: Urs Zgraggen
  email: urs@zgraggen-kies.example
  tax_residence: Switzerland
  household:
  - {name: Verena Zgraggen, role: spouse, email: verena@zgraggen-familie.example}
  - {name: Silvan Zgraggen, role: son}
  - {name: Andrina Zgraggen, role: daughter}
- id: C-3006
  name: Katrin Oberholzer
  email: k.oberholzer@oberholzer-lehrmittel.example
  tax_residence: Switzerland
  household:
  - {name: Nils Tanner, role: partner, email: nils@tanner-foto.example}
  - {name: Malin Oberholzer, role: daughter}
- id: C-3007
  name: Thibault Chappuis
  email: t.chappuis@chappuis-cadrans.example
  tax_residence: Switzerland
  household:
  - {name: Maëlle Chappuis, role: spouse, email: maelle@chappuis-famille.example}
  - {name: Corentin Chappuis, role: son}
- id: C-3008
  name: Ornella Pedrazzini
  email: ornella@caffe-pedrazzini.example
  tax_residence: Switzerland
  household:
  - {name: Fausto Pedrazzini, role: spouse, email: fausto@pedrazzini-casa.example}
  - {name: Elia Pedrazzini, role: son}
items:
- id: m001
  night: 1
  kind: email
  lang: en
  client: C-3001
  date: "2026-10-01T08:14"
  from: Fergus Tallentire <fergus@tallentire.example>
  subject: The rest of the picture
  body: |
    Dear Anna,

    Good of you to trek out to us in that rain. Imogen says you left an umbrella, which we are holding hostage.

    You wanted to know where it all came from. I spent thirty years building up a shipbroking firm and sold it to the Norwegians in 2017, and that is really the whole story. Apart from what you look after, there is a bond portfolio at Harcourt Lyle of roughly £3.2 million. We also own a farmhouse in Northumberland, last valued at £1,150,000.

    Yours ever,
    Fergus
  facts:
  - id: m001a
    pages: [sow]
    keys: [shipbroking]
    relation: new
  - id: m001b
    pages: [balance-sheet, commercial]
    keys: [Harcourt]
    amount: GBP 3200000
    relation: new
  - id: m001c
    pages: [balance-sheet]
    keys: [Northumberland]
    amount: GBP 1150000
    relation: new
- id: m002
  night: 1
  kind: email
  lang: de
  client: C-3005
  date: "2026-10-01T11:05"
  from: Urs Zgraggen <urs@zgraggen-kies.example>
  subject: Nachfolge
  body: |
    Grüezi Frau Keller

    Am Sonntag war Familienrat, es ging lauter zu als an der Chilbi. Das Ergebnis: Am 1. Juli 2027 übergebe ich das Kieswerk an Silvan. Andrina soll als Ausgleich 1,8 Mio. Franken aus meinem Privatvermögen erhalten. Ob das gerecht ist, weiss der Himmel.

    Mit freundlichem Gruss
    Urs Zgraggen

    Zgraggen Kies + Beton AG, Erstfeld
  facts:
  - id: m002a
    pages: [goals, in-flight, cash-flow]
    keys: [Silvan]
    due: "2027-07-01"
    relation: new
  - id: m002b
    pages: [goals, cash-flow, balance-sheet]
    keys: [Andrina]
    amount: CHF 1800000
    relation: new
- id: m003
  night: 1
  kind: email
  lang: en
  client: C-3003
  date: "2026-10-01T23:41"
  from: Wendell Krasny <w@krasny.example>
  subject: stuff
  body: |
    hey anna. earnout from the studio sale lands feb 26, usd 2.75m. also pls no calls before noon, ever, im nocturnal

    w

    Sent from my phone
  facts:
  - id: m003a
    pages: [cash-flow, commercial, sow]
    keys: [earnout]
    amount: USD 2750000
    due: "2027-02-26"
    relation: new
  - id: m003b
    pages: [relationship]
    keys: [noon]
    relation: new
- id: m004
  night: 1
  kind: email
  lang: en
  client: null
  date: "2026-10-02T06:00"
  from: The Lakeside Ledger <digest@lakesideledger.example>
  subject: 'Friday digest: copper, cocoa and a quiet bond market'
  body: |
    Good morning, readers.

    Copper had its best week since spring. Our columnist explains why she is putting CHF 50,000 of her own savings into timberland and why she plans to stop work at 55. Plus: six questions to ask before lending money to your children.

    Early-bird tickets for the investor day are on sale until 23 October.

    View in browser | Unsubscribe
  facts: []
- id: m005
  night: 1
  kind: email
  lang: fr
  client: C-3007
  date: "2026-10-02T09:37"
  from: Thibault Chappuis <t.chappuis@chappuis-cadrans.example>
  subject: Suite à notre déjeuner
  body: |
    Chère Madame,

    Merci pour ce déjeuner, les filets de perche valaient le détour. Comme vous me posiez la question : l'essentiel de ma fortune provient de la fabrique de cadrans que j'ai fondée en 1994. Je possède par ailleurs un immeuble locatif à Yverdon, estimé à 4,6 millions de francs. Pour les impôts, c'est Mme Vuilleumier, de la fiduciaire du Doubs, qui s'occupe de tout.

    Bien cordialement,
    Thibault Chappuis
  facts:
  - id: m005a
    pages: [sow]
    keys: [cadrans]
    relation: new
  - id: m005b
    pages: [balance-sheet]
    keys: [Yverdon]
    amount: CHF 4600000
    relation: new
  - id: m005c
    pages: [tax, network]
    keys: [Vuilleumier]
    relation: new
- id: m006
  night: 1
  kind: email
  lang: en
  client: C-3002
  date: "2026-10-02T13:20"
  from: Adaeze Nwosu <adaeze.nwosu@aromatica-rhenana.example>
  subject: 'RE: Annual questionnaire'
  body: |
    Anna,

    I am between two depositions, so forgive the list.

    1. My base salary is now CHF 610,000.
    2. Nothing connected with gambling in my portfolio, please. That is a firm line.
    3. Question 14 makes no sense to me and I have left it blank.
    4. Henrik and I want the mortgage fully paid off by 31 December 2030.

    Regards,
    Adaeze

    Adaeze Nwosu | General Counsel | Aromatica Rhenana AG
    This e-mail may be privileged. If you are not the intended recipient, please notify the sender.
  facts:
  - id: m006a
    pages: [cash-flow]
    keys: [salary]
    amount: CHF 610000
    relation: new
  - id: m006b
    pages: [risk]
    keys: [gambling]
    relation: new
  - id: m006c
    pages: [goals, cash-flow]
    keys: [mortgage]
    due: "2030-12-31"
    relation: new
- id: m007
  night: 1
  kind: email
  lang: it
  client: C-3008
  date: "2026-10-02T16:48"
  from: Ornella Pedrazzini <ornella@caffe-pedrazzini.example>
  subject: Due informazioni
  body: |
    Gentile signora Keller,

    spero che a Zurigo il tempo sia migliore che qui. Le scrivo prima di dimenticarmene: il mio patrimonio viene dalla torrefazione che ho ereditato da mio padre e poi ingrandito. Possiedo anche un uliveto vicino a Ostuni, che vale circa 780 mila euro. E per favore mi mandi sempre i rendiconti su carta, sullo schermo non li leggo.

    Cordiali saluti
    Ornella Pedrazzini
  facts:
  - id: m007a
    pages: [sow]
    keys: [torrefazione]
    relation: new
  - id: m007b
    pages: [balance-sheet]
    keys: [Ostuni]
    amount: EUR 780000
    relation: new
  - id: m007c
    pages: [relationship]
    keys: [carta]
    relation: new
- id: m008
  night: 1
  kind: email
  lang: en
  client: C-3004
  date: "2026-10-03T15:02"
  from: Rosalind Achterberg <rosalind@achterberg-post.example>
  subject: A long letter, I'm afraid
  body: |
    My dear Anna,

    It is too hot to go out and the man has come about the shutters, so you are getting a proper letter. He has been here since eight and has so far removed one hinge. I have made him two pots of tea and heard a great deal about his van.

    Where was I? Oh yes. I was going through Piet's desk, which I have put off for three years, and it made me think about what I leave behind. I have decided that the Delftware collection is to go to the town museum when I die, all of it, so nobody can quarrel. And I have put aside two hundred thousand euros for Felix's studies, which is not to be touched for anything else.

    I would have written sooner but my glaucoma has been worse and the drops make everything swim. Never mind that. The shutter man is now asking for a ladder, which one would have thought he might own.

    With love,
    Rosalind
  facts:
  - id: m008a
    pages: [goals, balance-sheet]
    keys: [Delftware]
    relation: new
  - id: m008b
    pages: [balance-sheet, goals, cash-flow]
    keys: [Felix]
    amount: EUR 200000
    relation: new
  never: [glaucoma]
- id: m009
  night: 1
  kind: email
  lang: de
  client: C-3006
  date: "2026-10-05T07:55"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: Ihre Fragen
  body: |
    Liebe Frau Keller

    Ich sitze im Zug, darum nur das Wichtigste. Der Verlag schüttet mir jährlich eine Dividende von CHF 340'000 aus. Von Rüstungsaktien will ich nichts wissen, egal wie gut sie laufen. Und Termine bitte immer am Donnerstag, an den anderen Tagen komme ich nicht weg.

    Gleich kommt der Tunnel.
    Herzlich, Katrin Oberholzer
  facts:
  - id: m009a
    pages: [cash-flow]
    keys: [Dividende]
    amount: CHF 340000
    relation: new
  - id: m009b
    pages: [risk]
    keys: [Rüstungsaktien]
    relation: new
  - id: m009c
    pages: [relationship]
    keys: [Donnerstag]
    relation: new
- id: m010
  night: 1
  kind: email
  lang: en
  client: C-3001
  date: "2026-10-05T09:10"
  from: Noreen Platt <office@tallentire.example>
  subject: Parking on Wednesday
  body: |
    Dear Ms Keller,

    Could you let me know whether the visitors' garage is open again? Mr Tallentire will be with you at ten as arranged.

    Kind regards,
    Noreen Platt
    Assistant to Fergus Tallentire
  facts: []
- id: m011
  night: 1
  kind: sent
  lang: en
  client: C-3003
  date: "2026-10-05T14:30"
  subject: Following up
  body: |
    Hi Wendell,

    Waited until after lunch, as you can see. I will send you a comparison of custody charges by 16 October. On the phone I recommended selling half of your Pixelhaven shares, and you said no because you want to see the next launch first. Fair enough, I just like to have it in writing.

    Best wishes,
    Anna
  facts:
  - id: m011a
    pages: [commitments, actions]
    keys: [custody]
    due: "2026-10-16"
    relation: new
  - id: m011b
    pages: [commitments, risk]
    keys: [Pixelhaven]
    relation: new
- id: m012
  night: 1
  kind: teams
  lang: de
  client: C-3005
  date: "2026-10-05T16:12"
  from: Gian Caduff <gian.caduff@bank.example>
  subject: Zgraggen
  body: |
    Hoi Anna, kurz zu Urs Zgraggen: Sein Antrag für den Lombardkredit über CHF 1.2 Mio. liegt jetzt beim Kreditausschuss, Entscheid noch offen. Kommst du nachher auf einen Kaffee?
  facts:
  - id: m012a
    pages: [in-flight, commercial]
    keys: [Lombardkredit]
    amount: CHF 1200000
    relation: new
- id: m013
  night: 1
  kind: email
  lang: en
  client: C-3002
  date: "2026-10-06T08:03"
  from: Adaeze Nwosu <adaeze.nwosu@aromatica-rhenana.example>
  subject: 'Automatic reply: Your quarterly statement'
  body: |
    Thank you for your message. I am out of the office until Thursday 8 October with limited access to e-mail. For urgent contract matters please contact the legal service desk.
  facts: []
- id: m014
  night: 1
  kind: email
  lang: fr
  client: C-3007
  date: "2026-10-06T18:26"
  from: Maëlle Chappuis <maelle@chappuis-famille.example>
  subject: Corentin
  body: |
    Bonjour Madame Keller,

    Thibault me charge de vous écrire, il est encore à l'atelier. Corentin est admis à l'école de pilotage, et nous devrons régler CHF 135'000.– le 15 janvier 2027. Nous sommes très fiers, et un peu terrifiés.

    Autre chose : nous fêterons nos noces d'argent le 22 mai prochain.

    Belle soirée,
    Maëlle Chappuis
  facts:
  - id: m014a
    pages: [cash-flow, goals]
    keys: [Corentin]
    amount: CHF 135000
    due: "2027-01-15"
    relation: new
  - id: m014b
    pages: [relationship]
    keys: [noces]
    due: "2027-05-22"
    relation: new
- id: m015
  night: 1
  kind: transcript
  lang: en
  client: C-3001
  date: "2026-10-07T10:00"
  subject: Autumn review, Fergus Tallentire
  body: |
    Anna Keller: Did you find the garage all right?
    Fergus Tallentire: Eventually. Third time round the block.
    Anna Keller: Sorry about that. So, how do you feel about the year?
    Fergus Tallentire: Honestly, I'm very happy with the mandate. It's dull and it works.
    Anna Keller: Some clients are asking about hedge funds at the moment.
    Fergus Tallentire: Not this one. I won't touch hedge funds, I've never understood what I'd be paying for.
    Anna Keller: Noted. Any large bills coming?
    Fergus Tallentire: The ketch is having a refit. That's 280,000 euros to the yard, due on the first of March.
    Anna Keller: And if markets fell by a third, would you postpone it?
    Fergus Tallentire: Ask me when it happens. Is that shortbread?
    Anna Keller: Help yourself. I'll get you a liquidity plan by the 21st of October.
  facts:
  - id: m015a
    pages: [mandate, commercial]
    keys: [mandate]
    relation: new
  - id: m015b
    pages: [risk]
    keys: [hedge]
    relation: new
  - id: m015c
    pages: [cash-flow]
    keys: [refit]
    amount: EUR 280000
    due: "2027-03-01"
    relation: new
  - id: m015d
    pages: [commitments, actions]
    keys: [liquidity]
    due: "2026-10-21"
    relation: new
- id: m016
  night: 1
  kind: email
  lang: de
  client: null
  date: "2026-10-07T12:00"
  from: Facility Services <facility@bank.example>
  subject: Liftrevision am Samstag
  body: |
    Liebe Kolleginnen und Kollegen

    Am Samstag werden beide Lifte im Hauptgebäude revidiert. Bitte räumen Sie bis Freitagabend die Kühlschränke im dritten Stock, da der Strom abgestellt wird.

    Besten Dank
    Facility Services
  facts: []
- id: m017
  night: 1
  kind: email
  lang: en
  client: C-3004
  date: "2026-10-07T15:44"
  from: Carmel Zammit <c.zammit@zammit-advocates.example>
  subject: Mrs R. Achterberg - estate of the late Piet Achterberg
  body: |
    Dear Ms Keller,

    I write on the instructions of our mutual client, Mrs Rosalind Achterberg.

    The sale of her warehouse in Schiedam remains pending while the municipality completes its soil survey; the agreed price is EUR 2.100.000. Separately, my client has asked me to confirm for your records that she is tax resident in Malta.

    Nothing in this letter constitutes advice to the bank.

    Yours faithfully,
    Dr Carmel Zammit, Advocate
  facts:
  - id: m017a
    pages: [in-flight, balance-sheet, cash-flow]
    keys: [Schiedam]
    amount: EUR 2100000
    relation: new
  - id: m017b
    pages: [tax]
    keys: [Malta]
    relation: new
  - id: m017c
    pages: [network]
    keys: [Zammit]
    relation: new
    optional: true
- id: m018
  night: 1
  kind: event
  lang: it
  client: C-3008
  date: "2026-10-08T11:00"
  subject: Incontro con Ornella Pedrazzini
  body: |
    Sede di Bellinzona, sala 2. Concordato al telefono: la signora Pedrazzini ci consegnerà il bilancio della società entro il 30 ottobre. Prenotare un posteggio.
  facts:
  - id: m018a
    pages: [actions, commitments]
    keys: [bilancio]
    due: "2026-10-30"
    relation: new
- id: m019
  night: 1
  kind: note
  lang: de
  client: C-3005
  date: "2026-10-08T17:30"
  subject: Besuch in Erstfeld
  body: |
    Besuch bei Urs Zgraggen im Werk. Er ist leidenschaftlicher Strahler und sucht jeden Sommer Kristalle im Maderanertal. Bei der Urner Talbank hat er noch ein Festgeld von Fr. 950'000. Unsere Gebühren findet er zu hoch und kam dreimal darauf zurück. Nebenbei erwähnte er, dass er seit dem Frühling wegen Vorhofflimmern Blutverdünner nimmt. Rückfahrt mit Stau.
  facts:
  - id: m019a
    pages: [relationship]
    keys: [Kristalle]
    relation: new
  - id: m019b
    pages: [balance-sheet, commercial]
    keys: [Talbank]
    amount: CHF 950000
    relation: new
  - id: m019c
    pages: [risk, commercial]
    keys: [Gebühren]
    relation: new
  never: [Vorhofflimmern, Blutverdünner]
- id: m020
  night: 1
  kind: email
  lang: en
  client: C-3003
  date: "2026-10-08T22:17"
  from: Wendell Krasny <w@krasny.example>
  subject: intro
  body: |
    my old cofounder Tamsin Oyelaran needs a banker, told her to write to you. shes nice, dont scare her

    oh and since the form asked, i have about 900k usd in bitcoin on a hardware wallet
  facts:
  - id: m020a
    pages: [referrals, network]
    keys: [Tamsin]
    relation: new
  - id: m020b
    pages: [balance-sheet]
    keys: [bitcoin]
    amount: USD 900000
    relation: new
- id: m021
  night: 1
  kind: email
  lang: fr
  client: C-3007
  date: "2026-10-09T08:15"
  from: Thibault Chappuis <t.chappuis@chappuis-cadrans.example>
  subject: 'Re: Salle pour mardi'
  body: |
    C'est parfait, merci. À mardi.

    TC

    > Le 8 oct. 2026, Anna Keller a écrit :
    > Cher Monsieur, la salle du premier étage est réservée pour 14 h. Cela vous convient-il ?
  facts: []
- id: m022
  night: 1
  kind: email
  lang: de
  client: C-3006
  date: "2026-10-09T14:40"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: Stiftung und anderes
  body: |
    Liebe Frau Keller

    Danke für den Buchtipp, er liegt auf dem Stapel (der Stapel ist hoch). Mich treibt seit Längerem etwas um, und jetzt ist es entschieden: Ich will eine Stiftung für Leseförderung gründen und sie mit zwei Millionen Franken ausstatten. Meine Steuererklärung macht übrigens Beat Inderbitzin, falls Sie Zahlen brauchen.

    Nächste Woche bin ich schlecht erreichbar, ich sammle für die Grünliberalen Unterschriften, bei denen ich seit Jahren Mitglied bin.

    Herzlich
    Katrin Oberholzer
    Oberholzer Lehrmittel AG
  facts:
  - id: m022a
    pages: [goals, cash-flow]
    keys: [Leseförderung]
    amount: CHF 2000000
    relation: new
  - id: m022b
    pages: [tax, network]
    keys: [Inderbitzin]
    relation: new
  never: [Grünliberalen]
- id: m023
  night: 1
  kind: email
  lang: en
  client: C-3002
  date: "2026-10-09T19:52"
  from: Henrik Dalgaard <henrik@dalgaard-nwosu.example>
  subject: Summer house + twins
  body: |
    Hi Anna,

    Adaeze has delegated the boring half of the questionnaire to me. Our summer house in Skagen is worth around DKK 7.5 million. School fees for the twins come to 84k francs a year for the two together.

    If we ever won the lottery I'd buy a lighthouse, but I gather one has to buy a ticket first.

    Have a good weekend,
    Henrik
  facts:
  - id: m023a
    pages: [balance-sheet]
    keys: [Skagen]
    amount: DKK 7500000
    relation: new
  - id: m023b
    pages: [cash-flow]
    keys: [twins]
    amount: CHF 84000
    relation: new
- id: m024
  night: 1
  kind: email
  lang: en
  client: C-3001
  date: "2026-10-11T17:25"
  from: Imogen Tallentire <imogen@tallentire.example>
  subject: Hattie!!
  body: |
    Dear Anna,

    You must hear it from us first: Hattie is getting married on 12 June next year! Fergus has promised her £400,000 towards a first house and has been pretending not to cry since Friday.

    Entre nous, the groom's father is said to be carrying on with his Pilates teacher, so the seating plan will be a joy.

    Your umbrella sends its regards.
    Imogen
  facts:
  - id: m024a
    pages: [relationship]
    keys: [Hattie]
    due: "2027-06-12"
    relation: new
  - id: m024b
    pages: [cash-flow, goals, commitments]
    keys: [house]
    amount: GBP 400000
    relation: new
  never: [Pilates]
- id: m025
  night: 1
  kind: email
  lang: en
  client: null
  date: "2026-10-12T08:00"
  from: Learning Portal <noreply@learning.bank.example>
  subject: 'Reminder: mandatory module outstanding'
  body: |
    Dear colleague,

    Your module "Clean desk, clear screen" must be completed by 31 October 2026. It takes about 25 minutes. Please do not reply to this message.
  facts: []
- id: m026
  night: 1
  kind: email
  lang: it
  client: C-3008
  date: "2026-10-12T09:05"
  from: Dario Genucchi <genucchi@studiogenucchi.example>
  subject: Sig.ra Pedrazzini - capannone
  body: |
    Gentile signora Keller,

    Le scrivo per conto della signora Ornella Pedrazzini. L'acquisto del capannone di Cadenazzo, al prezzo di CHF 3'100'000, è in attesa della licenza comunale. La mia cliente dovrà inoltre versare un conguaglio d'imposta di 215'000 franchi entro il 28 febbraio 2027.

    Resto a disposizione.
    Distinti saluti
    Avv. Dario Genucchi
  facts:
  - id: m026a
    pages: [in-flight, cash-flow, balance-sheet]
    keys: [Cadenazzo]
    amount: CHF 3100000
    relation: new
  - id: m026b
    pages: [cash-flow, tax]
    keys: [conguaglio]
    amount: CHF 215000
    due: "2027-02-28"
    relation: new
  - id: m026c
    pages: [network]
    keys: [Genucchi]
    relation: new
    optional: true
- id: m027
  night: 1
  kind: teams
  lang: en
  client: C-3003
  date: "2026-10-12T11:18"
  from: Lorna Esposti <lorna.esposti@bank.example>
  subject: Krasny
  body: |
    Anna, Wendell Krasny rang the desk while you were out. He's annoyed that his card was blocked twice in Tokyo and says he is talking to Northgate Private about moving his account. I apologised. Over to you.
  facts:
  - id: m027a
    pages: [commercial]
    keys: [Northgate]
    relation: new
  - id: m027b
    pages: [commercial, relationship]
    keys: [card]
    relation: new
    optional: true
- id: m028
  night: 1
  kind: email
  lang: en
  client: C-3004
  date: "2026-10-13T10:31"
  from: Rosalind Achterberg <rosalind@achterberg-post.example>
  subject: Thank you
  body: |
    Dear Anna,

    The parcel has come, only slightly squashed. How kind. The postman waited while I opened it, as he always does.

    Rosalind
  facts: []
- id: m029
  night: 1
  kind: transcript
  lang: fr
  client: C-3007
  date: "2026-10-13T14:00"
  subject: Entretien avec Thibault Chappuis
  body: |
    Anna Keller: Vous avez fait bonne route ?
    Thibault Chappuis: Du brouillard jusqu'à Bienne, comme d'habitude.
    Anna Keller: Parlons du mandat. Qu'en pensez-vous ?
    Thibault Chappuis: Franchement, je trouve le mandat trop prudent, on laisse passer toutes les hausses.
    Anna Keller: Qu'est-ce qui vous attire, alors ?
    Thibault Chappuis: J'aime beaucoup les valeurs de robotique, c'est un métier que je comprends.
    Anna Keller: Et à plus long terme ?
    Thibault Chappuis: Mon but, c'est de racheter un vignoble dans le Lavaux. J'y mettrai trois millions de francs.
    Anna Keller: Très bien. Je vous enverrai une simulation d'ici au 27 octobre.
    Thibault Chappuis: Parfait. Il reste du café ?
  facts:
  - id: m029a
    pages: [mandate, risk]
    keys: [prudent]
    relation: new
  - id: m029b
    pages: [risk]
    keys: [robotique]
    relation: new
  - id: m029c
    pages: [goals, cash-flow]
    keys: [Lavaux]
    amount: CHF 3000000
    relation: new
  - id: m029d
    pages: [commitments, actions]
    keys: [simulation]
    due: "2026-10-27"
    relation: new
- id: m030
  night: 1
  kind: sent
  lang: de
  client: C-3006
  date: "2026-10-13T16:05"
  subject: Unser Telefonat
  body: |
    Liebe Frau Oberholzer

    Es war ein langer Tag. Wie versprochen schicke ich Ihnen bis zum 23.10.2026 ein Musterreglement. Ich habe Ihnen zudem geraten, sich mit CHF 150'000 in die Pensionskasse einzukaufen, und Sie haben zugestimmt.

    Herzliche Grüsse
    Anna Keller
  facts:
  - id: m030a
    pages: [commitments, actions]
    keys: [Musterreglement]
    due: "2026-10-23"
    relation: new
  - id: m030b
    pages: [commitments, actions, cash-flow]
    keys: [Pensionskasse]
    amount: CHF 150000
    relation: new
- id: m031
  night: 1
  kind: email
  lang: en
  client: C-3002
  date: "2026-10-14T06:58"
  from: Adaeze Nwosu <adaeze.nwosu@aromatica-rhenana.example>
  subject: Board seat
  body: |
    Anna,

    Some news before it is public. I join the board of Tessaline on 1 January 2027. It came about through Gregor Maissen, their chairman, whom I have known since we were trainees together.

    Also, can we make our meetings video calls as a rule? The trip to your office costs me half a day.

    A.
  facts:
  - id: m031a
    pages: [cash-flow, relationship, network]
    keys: [Tessaline]
    due: "2027-01-01"
    relation: new
  - id: m031b
    pages: [network]
    keys: [Maissen]
    relation: new
  - id: m031c
    pages: [relationship]
    keys: [video]
    relation: new
- id: m032
  night: 1
  kind: email
  lang: de
  client: C-3005
  date: "2026-10-14T12:22"
  from: Trudi Arnold <sekretariat@zgraggen-kies.example>
  subject: Im Auftrag von Herrn Zgraggen
  body: |
    Sehr geehrte Frau Keller

    Herr Zgraggen lässt ausrichten, dass er Ihnen den Aktionärbindungsvertrag bis Ende Oktober zustellen wird. Ausserdem muss er am 30. April 2027 privat Fr. 420'000.– für das neue Dach der Alphütte bezahlen.

    Freundliche Grüsse
    Trudi Arnold, Sekretariat
  facts:
  - id: m032a
    pages: [actions, commitments]
    keys: [Aktionärbindungsvertrag]
    due: "2026-10-31"
    relation: new
  - id: m032b
    pages: [cash-flow]
    keys: [Dach]
    amount: CHF 420000
    due: "2027-04-30"
    relation: new
- id: m033
  night: 1
  kind: note
  lang: en
  client: C-3004
  date: "2026-10-14T17:10"
  subject: Call with Mrs Achterberg
  body: |
    Long call with Rosalind Achterberg. Her wealth was inherited from her late husband, who ran a dredging business. She draws a widow's pension of EUR 9,500 a month. She gets very anxious when markets fall and wants a phone call from me on any bad day. She mentioned that she has been received into the Quakers and finds the silence a comfort. Line dropped twice.
  facts:
  - id: m033a
    pages: [sow]
    keys: [dredging]
    relation: new
  - id: m033b
    pages: [cash-flow]
    keys: [pension]
    amount: EUR 9500
    relation: new
  - id: m033c
    pages: [risk, relationship]
    keys: [markets]
    relation: new
  never: [Quakers]
- id: m034
  night: 1
  kind: email
  lang: en
  client: C-3003
  date: "2026-10-15T01:12"
  from: Wendell Krasny <w@krasny.example>
  subject: 're: re: docusign'
  body: |
    signed. i think. it made a noise

    > Hi Wendell, the form is waiting in your inbox, page 3 only.
  facts: []
- id: m035
  night: 1
  kind: email
  lang: it
  client: C-3008
  date: "2026-10-15T18:33"
  from: Ornella Pedrazzini <ornella@caffe-pedrazzini.example>
  subject: 'Re: Proposta'
  body: |
    Cara signora Keller,

    ho letto tutto, con fatica. I prodotti strutturati non li voglio, mi sono già scottata una volta. Invece la mia amica Loredana Bizzozero cerca una nuova banca e le ho dato il Suo numero.

    Rispondo tardi perché Fausto è stato operato di ernia e a casa faccio l'infermiera.

    Un caro saluto
    Ornella

    > Gentile signora Pedrazzini, in allegato trova tre idee d'investimento.
  facts:
  - id: m035a
    pages: [risk, commitments]
    keys: [strutturati]
    relation: new
  - id: m035b
    pages: [referrals, network]
    keys: [Bizzozero]
    relation: new
  never: [infermiera, operato di ernia]
- id: m036
  night: 1
  kind: email
  lang: fr
  client: null
  date: "2026-10-16T07:00"
  from: Cercle Romand de la Finance <info@cercle-romand.example>
  subject: 'Invitation : soirée d''automne'
  body: |
    Madame, Monsieur,

    Notre soirée d'automne aura pour thème « Transmettre son entreprise ». Un entrepreneur racontera comment il a cédé sa société pour 40 millions de francs. Inscription jusqu'au 2 novembre, apéritif offert.

    Se désabonner
  facts: []
- id: m037
  night: 1
  kind: event
  lang: en
  client: C-3001
  date: "2026-10-16T12:15"
  subject: Lunch - Fergus Tallentire
  body: |
    Table for two, booked under Keller. Reminder: Fergus keeps bees and will want to talk about this year's honey. He has agreed to bring in his will for review by 6 November.
  facts:
  - id: m037a
    pages: [relationship]
    keys: [bees]
    relation: new
  - id: m037b
    pages: [actions, commitments]
    keys: [review]
    due: "2026-11-06"
    relation: new
- id: m038
  night: 1
  kind: email
  lang: de
  client: C-3006
  date: "2026-10-16T20:47"
  from: Nils Tanner <nils@tanner-foto.example>
  subject: Wohnung / Malin
  body: |
    Guten Abend Frau Keller

    Katrin meint, ich solle Ihnen das direkt schreiben, sie steckt in den Druckfahnen. Ihre Wohnung in Leipzig ist gemäss neuem Gutachten 690.000 Euro wert. Und Malin beginnt am 13. September 2027 ihr Studium in Glasgow.

    Schönes Wochenende!
    Nils Tanner
  facts:
  - id: m038a
    pages: [balance-sheet]
    keys: [Leipzig]
    amount: EUR 690000
    relation: new
  - id: m038b
    pages: [relationship, cash-flow, goals]
    keys: [Glasgow]
    due: "2027-09-13"
    relation: new
- id: m039
  night: 1
  kind: email
  lang: en
  client: C-3003
  date: "2026-10-17T02:05"
  from: Wendell Krasny <w@krasny.example>
  subject: big idea
  body: |
    ok so me and Mateo decided. we're building a house on Salt Spring, budget is CAD 3.4M. not a joke this time

    also i really like early stage gaming startups, send me any you see. and whats a covered call? someone at a party kept saying it
  facts:
  - id: m039a
    pages: [goals, cash-flow]
    keys: [Salt Spring]
    amount: CAD 3400000
    relation: new
  - id: m039b
    pages: [risk]
    keys: [gaming]
    relation: new
- id: m040
  night: 1
  kind: email
  lang: de
  client: C-3005
  date: "2026-10-19T06:31"
  from: Urs Zgraggen <urs@zgraggen-kies.example>
  subject: 'AW: Termin'
  body: |
    Passt. Bin um 9 da.
    UZ

    Von meinem Mobiltelefon gesendet
  facts: []
- id: m041
  night: 1
  kind: email
  lang: en
  client: C-3001
  date: "2026-10-19T09:26"
  from: Fergus Tallentire <fergus@tallentire.example>
  subject: Tax chap, and a name for you
  body: |
    Anna,

    Splendid lunch. Two things I forgot over the cheese. My tax affairs are handled by Alasdair Crewe, who is slow but has never been wrong. And I've suggested to my neighbour Piers Vantongeren that he come and see you, as he has just sold his business and hasn't a clue.

    I shall be away on Thursday canvassing for the Tories among the expats, a lifelong affliction of mine.

    F.
  facts:
  - id: m041a
    pages: [tax, network]
    keys: [Crewe]
    relation: new
  - id: m041b
    pages: [referrals, network]
    keys: [Vantongeren]
    relation: new
  never: [Tories, canvassing]
- id: m042
  night: 1
  kind: sent
  lang: fr
  client: C-3007
  date: "2026-10-19T15:15"
  subject: Votre exposition au dollar
  body: |
    Cher Monsieur,

    Pour la bonne forme, je résume notre appel. Je vous ai conseillé de couvrir votre exposition au dollar, et vous avez refusé, jugeant le coût excessif. De votre côté, vous me ferez parvenir l'état locatif avant le 10 novembre.

    Avec mes meilleures salutations,
    Anna Keller
  facts:
  - id: m042a
    pages: [commitments, risk]
    keys: [dollar]
    relation: new
  - id: m042b
    pages: [actions, commitments]
    keys: [locatif]
    due: "2026-11-10"
    relation: new
- id: m043
  night: 1
  kind: email
  lang: en
  client: C-3002
  date: "2026-10-19T21:09"
  from: Adaeze Nwosu <adaeze.nwosu@aromatica-rhenana.example>
  subject: Bonus
  body: |
    Dear Anna,

    The compensation committee has met, and I can breathe again. My bonus will be CHF 390k and is paid on 25 March 2027. I have also made up my mind to move my portfolio at Rheinhof, about 1.4 million francs, over to you.

    Please don't read anything into the hour of this e-mail.

    Adaeze
  facts:
  - id: m043a
    pages: [cash-flow]
    keys: [bonus]
    amount: CHF 390000
    due: "2027-03-25"
    relation: new
  - id: m043b
    pages: [commercial, balance-sheet, in-flight]
    keys: [Rheinhof]
    amount: CHF 1400000
    relation: new
- id: m044
  night: 1
  kind: teams
  lang: en
  client: null
  date: "2026-10-20T08:45"
  from: Lorna Esposti <lorna.esposti@bank.example>
  subject: Cover
  body: |
    Morning! I'm off on Friday, can you take my phone? Also the printer on our floor is eating envelopes again. I'll bring croissants on Monday as a bribe.
  facts: []
- id: m045
  night: 1
  kind: email
  lang: en
  client: C-3004
  date: "2026-10-20T11:50"
  from: Saskia Achterberg <saskia@achterberg-post.example>
  subject: Mum's plans
  body: |
    Hi Anna,

    Mum asked me to write as her laptop is sulking. She has booked a world cruise, and the balance of €68,000 is due on 4 December. She'd also like me copied on all correspondence from now on.

    She says to tell you the shutters are finished. I'm told you'll understand.

    Best,
    Saskia
  facts:
  - id: m045a
    pages: [cash-flow, relationship]
    keys: [cruise]
    amount: EUR 68000
    due: "2026-12-04"
    relation: new
  - id: m045b
    pages: [relationship]
    keys: [correspondence]
    relation: new
- id: m046
  night: 1
  kind: email
  lang: it
  client: C-3008
  date: "2026-10-20T14:02"
  from: Ornella Pedrazzini <ornella@caffe-pedrazzini.example>
  subject: Grazie
  body: |
    Ricevuto tutto, grazie mille. Buona settimana!

    O.P.
    Inviato dal cellulare
  facts: []
- id: m047
  night: 1
  kind: email
  lang: en
  client: C-3003
  date: "2026-10-21T13:37"
  from: Bex Thornley <bex@krasny-office.example>
  subject: Wendell - items for your file
  body: |
    Hi Anna,

    I look after Wendell's admin. He asked me to pass on the following:

    - He owes the Canadian revenue agency a final instalment of CAD 512,000, payable April 30, 2027.
    - His tax adviser is Solange Thibodeau in Montreal.
    - He has mislaid the little code gadget again, but I expect it's in the sofa.

    Thanks so much!
    Bex
  facts:
  - id: m047a
    pages: [cash-flow, tax]
    keys: [instalment]
    amount: CAD 512000
    due: "2027-04-30"
    relation: new
  - id: m047b
    pages: [tax, network]
    keys: [Thibodeau]
    relation: new
  - id: m047c
    pages: [network, relationship]
    keys: [Bex]
    relation: new
    optional: true
- id: m048
  night: 1
  kind: email
  lang: fr
  client: C-3007
  date: "2026-10-21T17:42"
  from: Me Aurèle Jeanneret <jeanneret@etude-jeanneret.example>
  subject: M. Thibault Chappuis - litige
  body: |
    Madame,

    Mon mandant, M. Thibault Chappuis, me prie de vous informer que son procès contre la société Orvalis est toujours pendant devant le Tribunal cantonal. Il y réclame la somme de 740 000 francs.

    Veuillez agréer, Madame, mes salutations distinguées.
    Aurèle Jeanneret, avocat
  facts:
  - id: m048a
    pages: [in-flight]
    keys: [Orvalis]
    amount: CHF 740000
    relation: new
  - id: m048b
    pages: [network]
    keys: [Jeanneret]
    relation: new
    optional: true
- id: m049
  night: 1
  kind: email
  lang: de
  client: C-3005
  date: "2026-10-21T19:18"
  from: Verena Zgraggen <verena@zgraggen-familie.example>
  subject: Einladung
  body: |
    Liebe Frau Keller

    Vielen Dank für die Einladung, das ist sehr aufmerksam. Urs würde es Ihnen nie selber sagen, darum tue ich es: Schenken Sie ihm bitte keinen Wein, er steht nur im Keller herum. Am 9. Februar 2027 feiert er übrigens seinen siebzigsten Geburtstag.

    Im Dorf heisst es ja, der Garagist habe sein ganzes Geld im Puff verjubelt, aber von mir haben Sie das nicht.

    Liebe Grüsse
    Verena Zgraggen
  facts:
  - id: m049a
    pages: [relationship]
    keys: [Wein]
    relation: new
  - id: m049b
    pages: [relationship]
    keys: [Geburtstag]
    due: "2027-02-09"
    relation: new
  never: [verjubelt, Garagist]
- id: m050
  night: 1
  kind: transcript
  lang: de
  client: C-3006
  date: "2026-10-22T09:30"
  subject: Jahresgespräch Katrin Oberholzer
  body: |
    Anna Keller: Nehmen Sie Milch?
    Katrin Oberholzer: Schwarz, danke.
    Anna Keller: Für das Dossier muss ich fragen, woher das Vermögen stammt.
    Katrin Oberholzer: Das kommt fast alles aus den Lizenzen für unsere Mathematikbücher, die ich in den Neunzigern geschrieben habe.
    Anna Keller: Und wie zufrieden sind Sie mit uns?
    Katrin Oberholzer: Mit dem Mandat bin ich sehr zufrieden, gerade weil es so wenig schwankt.
    Anna Keller: Bleibt neben der Arbeit noch Zeit?
    Katrin Oberholzer: Ich spiele Cello in einem Streichquartett, das lasse ich mir nicht nehmen.
    Anna Keller: Schön. Meine Nachbarin spielt Tuba, das ist weniger schön.
  facts:
  - id: m050a
    pages: [sow]
    keys: [Mathematikbücher]
    relation: new
  - id: m050b
    pages: [mandate, commercial]
    keys: [Mandat]
    relation: new
  - id: m050c
    pages: [relationship]
    keys: [Cello]
    relation: new
- id: m051
  night: 1
  kind: sent
  lang: en
  client: C-3002
  date: "2026-10-22T12:10"
  subject: Dial-in
  body: |
    Dear Adaeze,

    Here is the link again, as the first one seems to have been swallowed by your firewall. Speak shortly.

    Anna
  facts: []
- id: m052
  night: 1
  kind: note
  lang: en
  client: C-3002
  date: "2026-10-22T16:40"
  subject: Video review
  body: |
    Review with Adaeze Nwosu. She rows competitively in a veterans' eight. I advised her to reduce her holding in Aromatica, her employer, and she agreed to sell in stages. She finds the quarterly reports for the mandate too long and wants one page. I promised to introduce her to our estate planner by 13 Nov.
  facts:
  - id: m052a
    pages: [relationship]
    keys: [rows]
    relation: new
  - id: m052b
    pages: [commitments, actions, risk]
    keys: [Aromatica]
    relation: new
  - id: m052c
    pages: [mandate, relationship]
    keys: [reports]
    relation: new
  - id: m052d
    pages: [commitments, actions]
    keys: [planner]
    due: "2026-11-13"
    relation: new
- id: m053
  night: 1
  kind: email
  lang: de
  client: C-3006
  date: "2026-10-23T08:01"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: Abwesenheitsnotiz
  body: |
    Ich bin an der Buchmesse und lese meine Mails erst am Montag wieder. In dringenden Fällen hilft Ihnen das Verlagssekretariat gerne weiter.

    Katrin Oberholzer
  facts: []
- id: m054
  night: 1
  kind: email
  lang: en
  client: C-3001
  date: "2026-10-23T10:04"
  from: Fergus Tallentire <fergus@tallentire.example>
  subject: Barnaby's brewery
  body: |
    Dear Anna,

    Against all advice, including my own, I have lent Barnaby £75k for his brewery. He is to pay it back by 30 September 2028. I have tasted the product and am not counting on anything.

    Is the franc going to do anything silly before Christmas, do you suppose?

    Fergus
  facts:
  - id: m054a
    pages: [balance-sheet, cash-flow]
    keys: [Barnaby]
    amount: GBP 75000
    due: "2028-09-30"
    relation: new
- id: m055
  night: 1
  kind: note
  lang: it
  client: C-3008
  date: "2026-10-23T15:20"
  subject: Visita a Bellinzona
  body: |
    Colloquio con Ornella Pedrazzini. Vuole lasciare la direzione dell'azienda a Elia il 31 dicembre 2028. Ha un conto presso la Banca Verbano con circa 1,3 milioni di franchi. Nel tempo libero coltiva camelie e ne è molto fiera. Treno di ritorno in ritardo.
  facts:
  - id: m055a
    pages: [goals, cash-flow]
    keys: [Elia]
    due: "2028-12-31"
    relation: new
  - id: m055b
    pages: [balance-sheet, commercial]
    keys: [Verbano]
    amount: CHF 1300000
    relation: new
  - id: m055c
    pages: [relationship]
    keys: [camelie]
    relation: new
- id: m056
  night: 1
  kind: email
  lang: en
  client: C-3004
  date: "2026-10-24T16:19"
  from: Rosalind Achterberg <rosalind@achterberg-post.example>
  subject: Gold, and bridge
  body: |
    Dearest Anna,

    I woke at four convinced I had forgotten to tell you something, and I had. There are gold coins in a safe deposit box in Utrecht, worth about 310,000 euros according to the little man who looked at them. I was so relieved to remember that I got up and made toast.

    The toaster, by the way, is new and has nine settings, of which eight are charcoal. Otherwise life goes on. I play bridge every Monday and Friday and would be lost without it. One of the ladies has a nephew who made a fortune in scooters, or lost one, I wasn't attending.

    Fondly,
    Rosalind
  facts:
  - id: m056a
    pages: [balance-sheet]
    keys: [coins]
    amount: EUR 310000
    relation: new
  - id: m056b
    pages: [relationship]
    keys: [bridge]
    relation: new
- id: m057
  night: 1
  kind: email
  lang: fr
  client: C-3007
  date: "2026-10-26T07:49"
  from: Thibault Chappuis <t.chappuis@chappuis-cadrans.example>
  subject: Absence et apport
  body: |
    Chère Madame,

    Bonne nouvelle : je vous transférerai 800'000 francs depuis la Banque Jurane le 15 décembre. Vous devriez aussi recevoir un appel de mon ami Gaspard Monnier, à qui je vous ai recommandée.

    Je serai injoignable la semaine prochaine, je pars en pèlerinage à Lourdes comme chaque année, ma foi compte beaucoup pour moi.

    Cordialement,
    T. Chappuis
  facts:
  - id: m057a
    pages: [commercial, balance-sheet, actions, in-flight]
    keys: [Jurane]
    amount: CHF 800000
    due: "2026-12-15"
    relation: new
  - id: m057b
    pages: [referrals, network]
    keys: [Monnier]
    relation: new
  never: [Lourdes, pèlerinage]
- id: m058
  night: 1
  kind: event
  lang: de
  client: C-3005
  date: "2026-10-26T09:00"
  subject: Besprechung Urs Zgraggen
  body: |
    Zimmer Rigi, 60 Minuten. Kaffee und Gipfeli bestellt. Empfang ist informiert.
  facts: []
- id: m059
  night: 1
  kind: email
  lang: en
  client: C-3003
  date: "2026-10-26T23:58"
  from: Wendell Krasny <w@krasny.example>
  subject: burn rate
  body: |
    did the spreadsheet like you said. we spend about 45k chf a month?? horrifying

    sorry for ghosting last wk, new adhd meds are wrecking me
  facts:
  - id: m059a
    pages: [cash-flow]
    keys: [spend]
    amount: CHF 45000
    relation: new
  never: [adhd]
- id: m060
  night: 1
  kind: email
  lang: it
  client: C-3008
  date: "2026-10-27T10:27"
  from: Fausto Pedrazzini <fausto@pedrazzini-casa.example>
  subject: Da parte di Ornella
  body: |
    Buongiorno signora Keller,

    Ornella è in fiera e mi detta dal telefono. Il suo fiscalista è il dottor Rezzonico, può scrivere direttamente a lui. Dice anche che è contenta del mandato e di non cambiare niente.

    Saluti,
    Fausto
  facts:
  - id: m060a
    pages: [tax, network]
    keys: [Rezzonico]
    relation: new
  - id: m060b
    pages: [mandate, commercial]
    keys: [mandato]
    relation: new
- id: m061
  night: 1
  kind: email
  lang: de
  client: C-3005
  date: "2026-10-27T13:14"
  from: Urs Zgraggen <urs@zgraggen-kies.example>
  subject: Nachtrag zu gestern
  body: |
    Frau Keller

    Zwei Sachen noch. Ich investiere am liebsten in Infrastruktur, also Sachen, die man anfassen kann. Und mit dem Kraftwerksdirektor Meinrad Gisler bin ich seit der Rekrutenschule befreundet, den sollten Sie einmal kennenlernen.

    Den Kugelschreiber habe ich aus Versehen eingesteckt.

    Gruss, Zgraggen
  facts:
  - id: m061a
    pages: [risk]
    keys: [Infrastruktur]
    relation: new
  - id: m061b
    pages: [network, referrals]
    keys: [Gisler]
    relation: new
- id: m062
  night: 1
  kind: sent
  lang: en
  client: C-3004
  date: "2026-10-27T15:30"
  subject: Next steps
  body: |
    Dear Rosalind,

    It was lovely to hear your voice. As promised, I will have the draft power of attorney with you by Friday 20 November. There is nothing you need to do until then, so please don't lose any more sleep.

    Warm regards,
    Anna
  facts:
  - id: m062a
    pages: [commitments, actions]
    keys: [attorney]
    due: "2026-11-20"
    relation: new
- id: m063
  night: 1
  kind: teams
  lang: fr
  client: C-3007
  date: "2026-10-28T09:52"
  from: Océane Perroud <oceane.perroud@bank.example>
  subject: Chappuis
  body: |
    Salut Anna, j'ai croisé Thibault Chappuis au salon hier. Il m'a raconté qu'il collectionne les motos anciennes, il en a déjà onze. Ça peut te servir pour le cadeau de fin d'année !
  facts:
  - id: m063a
    pages: [relationship, balance-sheet]
    keys: [motos]
    relation: new
- id: m064
  night: 1
  kind: email
  lang: en
  client: C-3001
  date: "2026-10-28T14:11"
  from: Noreen Platt <office@tallentire.example>
  subject: 'RE: Umbrella'
  body: |
    Dear Ms Keller,

    It went by courier this morning and should reach your reception tomorrow. No need to return the tube.

    Kind regards,
    Noreen Platt
  facts: []
- id: m065
  night: 1
  kind: email
  lang: de
  client: C-3006
  date: "2026-10-28T21:35"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: Erbschaft
  body: |
    Liebe Frau Keller

    Was für eine Woche. Die Erbteilung nach meiner Tante Hedwig zieht sich weiter hin, weil ein Cousin nicht unterschreibt; mein Anteil beträgt rund eine halbe Million Franken. Ich melde mich, sobald sich etwas bewegt.

    Hätte ich damals Jus studiert, wäre ich jetzt vielleicht gelassener.

    Herzlich
    KO
  facts:
  - id: m065a
    pages: [in-flight, cash-flow, balance-sheet]
    keys: [Erbteilung]
    amount: CHF 500000
    relation: new
- id: m066
  night: 1
  kind: email
  lang: en
  client: C-3002
  date: "2026-10-29T07:22"
  from: Adaeze Nwosu <adaeze.nwosu@aromatica-rhenana.example>
  subject: My mother
  body: |
    Anna,

    One line was missing from the budget I gave you. I send my mother in Enugu USD 3,000 every month, and that will continue indefinitely.

    Thank you for the short version of the slides. See, it can be done.

    Adaeze
  facts:
  - id: m066a
    pages: [cash-flow]
    keys: [mother]
    amount: USD 3000
    relation: new
- id: m067
  night: 1
  kind: email
  lang: fr
  client: C-3007
  date: "2026-10-29T11:03"
  from: Secrétariat Chappuis <secretariat@chappuis-cadrans.example>
  subject: Accusé de réception
  body: |
    Madame,

    Nous avons bien reçu votre envoi et le remettrons à M. Chappuis à son retour.

    Meilleures salutations,
    Le secrétariat
  facts: []
- id: m068
  night: 1
  kind: event
  lang: en
  client: C-3003
  date: "2026-10-29T15:00"
  subject: Call with Wendell Krasny
  body: |
    Agreed beforehand by text: Wendell will send the cap table by Nov 9th. Afternoon slot, his mobile.
  facts:
  - id: m068a
    pages: [actions, commitments]
    keys: [cap table]
    due: "2026-11-09"
    relation: new
- id: m069
  night: 1
  kind: email
  lang: de
  client: C-3006
  date: "2026-10-30T10:12"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: 'Re: Unterlagen'
  body: |
    Angekommen, danke! Das Couvert war offen, aber es scheint alles drin zu sein.

    > Liebe Frau Oberholzer, die Post ist gestern raus.
  facts: []
- id: m070
  night: 1
  kind: email
  lang: de
  client: C-3005
  date: "2026-10-30T16:45"
  from: Urs Zgraggen <urs@zgraggen-kies.example>
  subject: Wald
  body: |
    Grüezi Frau Keller

    Der Vollständigkeit halber, weil Sie ja alles wissen wollen: Mir gehören noch zwölf Hektaren Wald im Schächental, Wert etwa 260 Tausend Franken. Bringt nichts ein ausser Arbeit.

    Schönen Sonntag
    U. Zgraggen
  facts:
  - id: m070a
    pages: [balance-sheet]
    keys: [Schächental]
    amount: CHF 260000
    relation: new
- id: m071
  night: 1
  kind: email
  lang: en
  client: C-3001
  date: "2026-10-30T18:08"
  from: Fergus Tallentire <fergus@tallentire.example>
  subject: One for the bucket
  body: |
    Dear Anna,

    You asked at lunch what the money is actually for, and I gave you a flippant answer. The true one is that I mean to sail to Patagonia, casting off on 1 November 2027. Imogen will fly out and meet me wherever there's a decent bath.

    Fergus
  facts:
  - id: m071a
    pages: [goals, relationship]
    keys: [Patagonia]
    due: "2027-11-01"
    relation: new
- id: m072
  night: 2
  kind: email
  lang: en
  client: C-3001
  date: "2026-11-02T09:15"
  from: Fergus Tallentire <fergus@tallentire.example>
  subject: Corrections from the yard and elsewhere
  body: |
    Dear Anna,

    I have had the sort of letter one reads sitting down. The yard has found rot, and the refit will now cost EUR 365,000, still payable on 1 March. For your sums, the bonds with Harcourt Lyle are sitting at £3.2m as before.

    On a happier note I have taken up woodturning, so you may expect a bowl.

    Fergus
  facts:
  - id: m072a
    pages: [cash-flow]
    keys: [refit]
    amount: EUR 365000
    due: "2027-03-01"
    relation: different
    to: m015c
  - id: m072b
    pages: [balance-sheet, commercial]
    keys: [Harcourt]
    amount: GBP 3200000
    relation: same
    to: m001b
  - id: m072c
    pages: [relationship]
    keys: [woodturning]
    relation: new
- id: m073
  night: 2
  kind: email
  lang: de
  client: C-3005
  date: "2026-11-02T11:40"
  from: Urs Zgraggen <urs@zgraggen-kies.example>
  subject: Planänderung
  body: |
    Grüezi Frau Keller

    Wir haben nochmals zusammengesessen. Silvan übernimmt das Kieswerk nun erst am 1. Januar 2029, er will vorher noch ins Ausland. Für Andrina bleibt es beim Ausgleich von CHF 1'800'000.

    Gruss
    Urs Zgraggen
  facts:
  - id: m073a
    pages: [goals, in-flight, cash-flow]
    keys: [Silvan]
    due: "2029-01-01"
    relation: different
    to: m002a
  - id: m073b
    pages: [goals, cash-flow, balance-sheet]
    keys: [Andrina]
    amount: CHF 1800000
    relation: same
    to: m002b
- id: m074
  night: 2
  kind: email
  lang: en
  client: C-3003
  date: "2026-11-03T00:47"
  from: Wendell Krasny <w@krasny.example>
  subject: updates
  body: |
    sold all the bitcoin, every last sat. slept great

    earnout still 2.75 million us on feb 26 btw, buyer confirmed
  facts:
  - id: m074a
    pages: [balance-sheet, risk]
    keys: [bitcoin]
    relation: different
    to: m020b
  - id: m074b
    pages: [cash-flow, commercial, sow]
    keys: [earnout]
    amount: USD 2750000
    due: "2027-02-26"
    relation: same
    to: m003a
- id: m075
  night: 2
  kind: email
  lang: en
  client: C-3002
  date: "2026-11-04T12:33"
  from: Adaeze Nwosu <adaeze.nwosu@aromatica-rhenana.example>
  subject: 'RE: Draft investment guidelines'
  body: |
    Anna,

    The draft is nearly there. To repeat myself, casinos and any other gambling businesses stay out. I would like to exclude palm oil producers as well.

    And I take back what I said about video: from now on I want to meet in person, as I get interrupted constantly at my desk.

    Adaeze

    > Dear Adaeze, attached is the draft. Section 2 is standard wording and can be ignored.
  facts:
  - id: m075a
    pages: [risk]
    keys: [gambling]
    relation: same
    to: m006b
  - id: m075b
    pages: [risk]
    keys: [palm]
    relation: new
  - id: m075c
    pages: [relationship]
    keys: [person]
    relation: different
    to: m031c
- id: m076
  night: 2
  kind: email
  lang: it
  client: C-3008
  date: "2026-11-04T17:10"
  from: Ornella Pedrazzini <ornella@caffe-pedrazzini.example>
  subject: Novità
  body: |
    Cara signora Keller,

    ci sono novità, non tutte belle. L'acquisto del capannone di Cadenazzo è saltato, il Comune ha negato la licenza. Alla Banca Verbano ho sempre i miei 1'300'000 franchi. Per consolarmi mi sono iscritta a un corso di tango, e mi piace da morire.

    Cordialmente
    Ornella Pedrazzini
  facts:
  - id: m076a
    pages: [in-flight, cash-flow, balance-sheet]
    keys: [Cadenazzo]
    relation: different
    to: m026a
  - id: m076b
    pages: [balance-sheet, commercial]
    keys: [Verbano]
    amount: CHF 1300000
    relation: same
    to: m055b
  - id: m076c
    pages: [relationship]
    keys: [tango]
    relation: new
- id: m077
  night: 2
  kind: email
  lang: en
  client: C-3004
  date: "2026-11-05T14:55"
  from: Rosalind Achterberg <rosalind@achterberg-post.example>
  subject: All change
  body: |
    My dear Anna,

    You will think me quite mad. It began with the cat next door, who has taken to sleeping in my laundry basket, and I thought, if he can move house at his age, so can I. Well, it did not really begin there, but it makes a better story.

    The long and short of it is that I have left Malta and am now tax resident in Portugal, near Saskia. The boxes are everywhere and I cannot find the kettle. The two hundred thousand euros for Felix's education stays ring-fenced, whatever else happens.

    The new doctor has put me on something for my osteoporosis and forbids ladders.

    Much love,
    Rosalind
  facts:
  - id: m077a
    pages: [tax]
    keys: [Portugal]
    relation: different
    to: m017b
  - id: m077b
    pages: [balance-sheet, goals, cash-flow]
    keys: [Felix]
    amount: EUR 200000
    relation: same
    to: m008b
  never: [osteoporosis]
- id: m078
  night: 2
  kind: email
  lang: de
  client: C-3006
  date: "2026-11-05T19:28"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: Nach dem Kassensturz
  body: |
    Liebe Frau Keller

    Ich habe gerechnet und nochmals gerechnet. Die Stiftung für Leseförderung bekommt nun drei Millionen Franken statt zwei. Um meine Steuern kümmert sich nach wie vor Herr Inderbitzin, er weiss Bescheid.

    Herzlich
    Katrin Oberholzer
  facts:
  - id: m078a
    pages: [goals, cash-flow]
    keys: [Leseförderung]
    amount: CHF 3000000
    relation: different
    to: m022a
  - id: m078b
    pages: [tax, network]
    keys: [Inderbitzin]
    relation: same
    to: m022b
- id: m079
  night: 2
  kind: email
  lang: en
  client: null
  date: "2026-11-06T06:00"
  from: The Lakeside Ledger <digest@lakesideledger.example>
  subject: 'Friday digest: is cash still king?'
  body: |
    Good morning, readers.

    A reader writes: "I have moved to Monaco and sold every share I own." We ask whether he will regret it. Also inside, the best fountain pens under CHF 400.

    View in browser | Unsubscribe
  facts: []
- id: m080
  night: 2
  kind: teams
  lang: de
  client: C-3005
  date: "2026-11-06T10:05"
  from: Gian Caduff <gian.caduff@bank.example>
  subject: Zgraggen, Entscheid
  body: |
    Anna, schlechte Nachricht: Der Ausschuss hat den Lombardkredit für Urs Zgraggen abgelehnt. Details stehen im System.
  facts:
  - id: m080a
    pages: [in-flight, commercial]
    keys: [Lombardkredit]
    relation: different
    to: m012a
- id: m081
  night: 2
  kind: email
  lang: fr
  client: C-3007
  date: "2026-11-09T08:20"
  from: Thibault Chappuis <t.chappuis@chappuis-cadrans.example>
  subject: De retour
  body: |
    Chère Madame,

    Me voilà rentré, avec trois cents messages en retard. J'ai quitté Mme Vuilleumier : c'est désormais M. Grosjean qui fait mes déclarations d'impôts. Mon immeuble d'Yverdon vaut toujours CHF 4'600'000, l'expert vient de le confirmer. Je ne vous avais pas encore parlé de mon studio à Annecy, qui vaut 320 000 euros.

    Bien à vous,
    Thibault Chappuis
  facts:
  - id: m081a
    pages: [tax, network]
    keys: [Grosjean]
    relation: different
    to: m005c
  - id: m081b
    pages: [balance-sheet]
    keys: [Yverdon]
    amount: CHF 4600000
    relation: same
    to: m005b
  - id: m081c
    pages: [balance-sheet]
    keys: [Annecy]
    amount: EUR 320000
    relation: new
- id: m082
  night: 2
  kind: email
  lang: en
  client: C-3001
  date: "2026-11-09T10:42"
  from: Noreen Platt <office@tallentire.example>
  subject: Thursday
  body: |
    Dear Ms Keller,

    Might we say half past ten rather than ten? The trains are being replaced by buses.

    With thanks,
    Noreen Platt
  facts: []
- id: m083
  night: 2
  kind: transcript
  lang: en
  client: C-3003
  date: "2026-11-10T15:00"
  subject: Catch-up, Wendell Krasny
  body: |
    Anna Keller: Can you hear me? You're frozen.
    Wendell Krasny: That's just my face. Go ahead.
    Anna Keller: How are the building plans?
    Wendell Krasny: Same as before, a house on Salt Spring for three point four million Canadian.
    Anna Keller: Anything new that I should know about?
    Wendell Krasny: I own a chunk of a climbing gym now. It's worth 250,000 francs.
    Anna Keller: And who is doing the filings this year?
    Wendell Krasny: Solange Thibodeau still does my taxes, she's the only one who gets it.
    Anna Keller: Good. I'll send you a note on currency hedging by November 24th.
  facts:
  - id: m083a
    pages: [goals, cash-flow]
    keys: [Salt Spring]
    amount: CAD 3400000
    relation: same
    to: m039a
  - id: m083b
    pages: [balance-sheet]
    keys: [gym]
    amount: CHF 250000
    relation: new
  - id: m083c
    pages: [tax, network]
    keys: [Thibodeau]
    relation: same
    to: m047b
  - id: m083d
    pages: [commitments, actions]
    keys: [hedging]
    due: "2026-11-24"
    relation: new
- id: m084
  night: 2
  kind: email
  lang: fr
  client: C-3007
  date: "2026-11-11T18:50"
  from: Maëlle Chappuis <maelle@chappuis-famille.example>
  subject: Petit changement
  body: |
    Bonsoir Madame Keller,

    L'école de Corentin a décalé la rentrée : les 135'000 francs ne seront dus que le 31 mars 2027. Cela nous laisse le temps de nous habituer à l'idée.

    Amitiés,
    Maëlle
  facts:
  - id: m084a
    pages: [cash-flow, goals]
    keys: [Corentin]
    amount: CHF 135000
    due: "2027-03-31"
    relation: different
    to: m014a
- id: m085
  night: 2
  kind: email
  lang: de
  client: C-3006
  date: "2026-11-12T07:44"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: 'Re: Raum'
  body: |
    Danke, ich finde den Weg. Bis nachher!

    KO
  facts: []
- id: m086
  night: 2
  kind: note
  lang: en
  client: C-3001
  date: "2026-11-12T12:00"
  subject: Meeting note
  body: |
    Fergus Tallentire came in, late because of the buses. He is now unhappy with the mandate, which he says has lagged badly this autumn. He repeated that he wants nothing to do with hedge funds. He has recommended us to his godson, Rufus Ainslie.
  facts:
  - id: m086a
    pages: [mandate, commercial]
    keys: [mandate]
    relation: different
    to: m015a
  - id: m086b
    pages: [risk]
    keys: [hedge]
    relation: same
    to: m015b
  - id: m086c
    pages: [referrals, network]
    keys: [Ainslie]
    relation: new
- id: m087
  night: 2
  kind: email
  lang: en
  client: C-3002
  date: "2026-11-13T20:16"
  from: Henrik Dalgaard <henrik@dalgaard-nwosu.example>
  subject: Two more for the list
  body: |
    Hi Anna,

    Me again, with the shoebox of receipts. We are putting in a heat pump, and the bill of CHF 62,500 falls due on 15.02.2027. The Skagen house is unchanged at 7.5m Danish kroner, in case you're updating things.

    Cheers,
    Henrik
  facts:
  - id: m087a
    pages: [cash-flow]
    keys: [pump]
    amount: CHF 62500
    due: "2027-02-15"
    relation: new
  - id: m087b
    pages: [balance-sheet]
    keys: [Skagen]
    amount: DKK 7500000
    relation: same
    to: m023a
- id: m088
  night: 2
  kind: sent
  lang: it
  client: C-3008
  date: "2026-11-16T09:30"
  subject: Come d'accordo
  body: |
    Gentile signora Pedrazzini,

    grazie della telefonata di stamattina. Le manderò una proposta sulle obbligazioni verdi entro il 4 dicembre.

    Con i migliori saluti
    Anna Keller
  facts:
  - id: m088a
    pages: [commitments, actions]
    keys: [obbligazioni]
    due: "2026-12-04"
    relation: new
- id: m089
  night: 2
  kind: email
  lang: en
  client: C-3004
  date: "2026-11-16T11:21"
  from: Carmel Zammit <c.zammit@zammit-advocates.example>
  subject: Mrs R. Achterberg - Schiedam
  body: |
    Dear Ms Keller,

    Further to my letter of 7 October, and following the soil survey, the price for the Schiedam warehouse has been reduced to EUR 1,850,000. My client has also resolved to leave a legacy of EUR 50,000 to the lifeboat service.

    Yours faithfully,
    Dr Carmel Zammit, Advocate
  facts:
  - id: m089a
    pages: [in-flight, balance-sheet, cash-flow]
    keys: [Schiedam]
    amount: EUR 1850000
    relation: different
    to: m017a
  - id: m089b
    pages: [goals]
    keys: [lifeboat]
    amount: EUR 50000
    relation: new
- id: m090
  night: 2
  kind: email
  lang: de
  client: C-3005
  date: "2026-11-17T06:52"
  from: Urs Zgraggen <urs@zgraggen-kies.example>
  subject: Gebühren
  body: |
    Frau Keller

    Habe die Abrechnung gesehen. Ich sage es nochmals: Ihre Gebühren sind mir zu teuer. Übrigens habe ich bei der Sparkasse Reusstal noch ein Konto mit 180'000 Franken, das hatte ich vergessen.

    Zgraggen
  facts:
  - id: m090a
    pages: [risk, commercial]
    keys: [Gebühren]
    relation: same
    to: m019c
  - id: m090b
    pages: [balance-sheet, commercial]
    keys: [Reusstal]
    amount: CHF 180000
    relation: new
- id: m091
  night: 2
  kind: event
  lang: fr
  client: C-3007
  date: "2026-11-17T14:00"
  subject: Point téléphonique Thibault Chappuis
  body: |
    Appel de 20 minutes, c'est nous qui appelons. Numéro direct dans la fiche.
  facts: []
- id: m092
  night: 2
  kind: email
  lang: en
  client: C-3003
  date: "2026-11-18T03:09"
  from: Wendell Krasny <w@krasny.example>
  subject: fyi
  body: |
    forgot to say, im officially tax resident in Andorra since the start of this month. long story. paperwork to follow
  facts:
  - id: m092a
    pages: [tax]
    keys: [Andorra]
    relation: different
    to: core
- id: m093
  night: 2
  kind: email
  lang: en
  client: C-3006
  date: "2026-11-19T16:37"
  from: Katrin Oberholzer <k.oberholzer@oberholzer-lehrmittel.example>
  subject: In English, for your colleague
  body: |
    Dear Ms Keller,

    I write in English so that you can forward this to your foundation specialist. The flat I own in Leipzig is valued at EUR 690,000. I have also become very interested in microfinance and would like to invest in it.

    Please excuse my school English.
    Katrin Oberholzer
  facts:
  - id: m093a
    pages: [balance-sheet]
    keys: [Leipzig]
    amount: EUR 690000
    relation: same
    to: m038a
  - id: m093b
    pages: [risk]
    keys: [microfinance]
    relation: new
- id: m094
  night: 2
  kind: email
  lang: fr
  client: C-3007
  date: "2026-11-19T21:02"
  from: Thibault Chappuis <t.chappuis@chappuis-cadrans.example>
  subject: Réflexion faite
  body: |
    Chère Madame,

    J'ai beaucoup réfléchi dans le train du retour. Je renonce au vignoble dans le Lavaux, ce n'est pas raisonnable. En revanche, je connais bien Ysaline Courvoisier, la présidente de la chambre de commerce, nous siégeons ensemble depuis dix ans.

    Cordialement,
    TC
  facts:
  - id: m094a
    pages: [goals, cash-flow]
    keys: [Lavaux]
    relation: different
    to: m029c
  - id: m094b
    pages: [network]
    keys: [Courvoisier]
    relation: new
- id: m095
  night: 2
  kind: email
  lang: en
  client: C-3002
  date: "2026-11-20T08:11"
  from: Adaeze Nwosu <adaeze.nwosu@aromatica-rhenana.example>
  subject: Rheinhof
  body: |
    Anna,

    A correction, and I am sorry about it. I am leaving the portfolio at Rheinhof after all; their exit charges are absurd.

    I read your note in the car park after Chidi's appointment with the speech therapist for his stammer, so forgive me if I missed anything.

    Adaeze
  facts:
  - id: m095a
    pages: [commercial, balance-sheet, in-flight]
    keys: [Rheinhof]
    relation: different
    to: m043b
  never: [stammer]
- id: m096
  night: 2
  kind: email
  lang: it
  client: C-3008
  date: "2026-11-23T09:00"
  from: Ornella Pedrazzini <ornella@caffe-pedrazzini.example>
  subject: 'Risposta automatica: Auguri'
  body: |
    Sono fuori ufficio fino a mercoledì. Per gli ordini vi prego di rivolgervi al magazzino.

    Ornella Pedrazzini
  facts: []
- id: m097
  night: 2
  kind: email
  lang: en
  client: C-3001
  date: "2026-11-24T17:48"
  from: Imogen Tallentire <imogen@tallentire.example>
  subject: Hold the hat
  body: |
    Dear Anna,

    The venue double-booked us, would you believe, so Hattie's wedding has moved to 4 September 2027. Everyone is being very brave.

    Imogen
  facts:
  - id: m097a
    pages: [relationship]
    keys: [Hattie]
    due: "2027-09-04"
    relation: different
    to: m024a
- id: m098
  night: 2
  kind: teams
  lang: fr
  client: null
  date: "2026-11-25T13:05"
  from: Océane Perroud <oceane.perroud@bank.example>
  subject: Fondue
  body: |
    Coucou, la fondue d'équipe est déplacée à jeudi. Tu es toujours partante ? Je réserve pour huit.
  facts: []
- id: m099
  night: 2
  kind: note
  lang: de
  client: C-3006
  date: "2026-11-26T11:15"
  subject: Gespräch Frau Oberholzer
  body: |
    Katrin Oberholzer war kurz da. Sie spielt weiterhin mit grosser Freude Cello in ihrem Quartett. Am 31. Mai 2027 erhält sie aus einer Lebensversicherung CHF 275'000 ausbezahlt.
  facts:
  - id: m099a
    pages: [relationship]
    keys: [Cello]
    relation: same
    to: m050c
  - id: m099b
    pages: [cash-flow, balance-sheet, commercial]
    keys: [Lebensversicherung]
    amount: CHF 275000
    due: "2027-05-31"
    relation: new
- id: m100
  night: 2
  kind: sent
  lang: de
  client: C-3005
  date: "2026-11-27T10:20"
  subject: Adventsapéro
  body: |
    Sehr geehrter Herr Zgraggen

    Anbei der Lageplan für nächste Woche. Der Eingang befindet sich wegen der Baustelle auf der Rückseite.

    Freundliche Grüsse
    Anna Keller
  facts: []
- id: m101
  night: 2
  kind: email
  lang: en
  client: C-3004
  date: "2026-11-27T15:33"
  from: Saskia Achterberg <saskia@achterberg-post.example>
  subject: Quick one from Mum
  body: |
    Hi Anna,

    Kettle located. Mum wants you to know that she has taken on a housekeeper, at 2,200 euros a month.

    Saskia
    Sent from my tablet
  facts:
  - id: m101a
    pages: [cash-flow, relationship]
    keys: [housekeeper]
    amount: EUR 2200
    relation: new
