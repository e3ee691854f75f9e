# All people and firms are invented. Model-written and model-labelled.
advisor: {username: matthias, name: Matthias Oberholzer, email: matthias.oberholzer@bank.example}
clients:
  - id: C-2001
    name: Ursina Caduff
    email: ursina@caduff-kies.example
    tax_residence: Switzerland
    household: [{name: Gion Caduff, role: spouse}, {name: Ladina Caduff, role: daughter}]
  - id: C-2002
    name: Beat Zgraggen
    email: beat@zgraggen-altdorf.example
    tax_residence: Switzerland
    household: [{name: Vreni Zgraggen, role: spouse, email: vreni@zgraggen-altdorf.example}]
  - id: C-2003
    name: Noemi Zgraggen
    email: noemi@mothlamp-games.example
    tax_residence: Switzerland
    household: []
  - id: C-2004
    name: Declan Farrow
    email: declan.farrow@halcyon-re.example
    tax_residence: Switzerland
    household: [{name: Siobhan Farrow, role: spouse, email: siobhan@farrows.example}, {name: Oisin Farrow, role: son}]
  - id: C-2005
    name: Adaeze Nwosu
    email: a.nwosu@nwosu-lacroix.example
    tax_residence: Switzerland
    household: [{name: Chidi Nwosu, role: son}]
  - id: C-2006
    name: Thijs Verhoeven
    email: thijs@verhoeven-thuis.example
    tax_residence: Switzerland
    household: [{name: Femke Verhoeven, role: spouse, email: femke@verhoeven-thuis.example}]
  - id: C-2007
    name: Hélène Chappuis
    email: h.chappuis@cadrans-chappuis.example
    tax_residence: Switzerland
    household: [{name: Yvan Droz, role: partner}]
  - id: C-2008
    name: Gaspard Vuilleumier
    email: gaspard@vuilleumier-encheres.example
    tax_residence: Switzerland
    household: []
  - id: C-2009
    name: Ottavia Pedrazzini
    email: ottavia@caffe-pedrazzini.example
    tax_residence: Switzerland
    household: [{name: Elio Pedrazzini, role: son}]
  - id: C-2010
    name: Rosalind Thackeray
    email: rosalind@inkwell-post.example
    tax_residence: Switzerland
    household: []
  - id: C-2011
    name: Mateo Irigoyen
    email: mateo@semillas-irigoyen.example
    tax_residence: Uruguay
    household: [{name: Inés Irigoyen, role: spouse}, {name: Paloma Irigoyen, role: daughter}, {name: Bautista Irigoyen, role: son}]
  - id: C-2012
    name: Wen-Li Tsao
    email: wenli@tsao-photonics.example
    tax_residence: Singapore
    household: [{name: Edmund Koh, role: spouse}]
items:
  - id: s001
    night: 1
    kind: email
    lang: en
    client: C-2004
    date: "2026-10-01T08:14"
    from: Declan Farrow <declan.farrow@halcyon-re.example>
    subject: "The bits I forgot"
    body: |
      Matthias,

      Remembered two things on the tram home, naturally. We own a converted boathouse in Kinsale. A local auctioneer walked round it in August and put it at EUR 1.35m, damp included. And there's a deferred bonus of CHF 720k from Halcyon Re, which pays out on 26 February 2027.

      The umbrella I left in your lobby has sentimental value to nobody. Keep it.

      Declan

      Declan Farrow | Halcyon Re | Please consider the environment before printing.
    facts:
      - {id: s001a, pages: [balance-sheet], keys: [Kinsale], amount: EUR 1350000, relation: new}
      - {id: s001b, pages: [cash-flow, balance-sheet], keys: [bonus], amount: CHF 720000, due: "2027-02-26", relation: new}
  - id: s002
    night: 1
    kind: email
    lang: de
    client: C-2001
    date: "2026-10-01T17:40"
    from: Ursina Caduff <ursina@caduff-kies.example>
    subject: "Bagger und anderes"
    body: |
      Grüezi Herr Oberholzer

      Bei uns liegt schon Schnee bis zur Waldgrenze, und der Polier flucht. Zur Sache: Am 30. Juni 2027 übergebe ich die Geschäftsleitung an meine Tochter Ladina. Sie weiss es, die Belegschaft noch nicht.

      Sie fragten nach Liegenschaften. Privat gehört mir ein Mehrfamilienhaus in Ilanz. Die letzte Schätzung lag bei 3,1 Mio. Franken. Unser Konkurrent im Nachbartal soll übrigens sein Betonwerk für zwölf Millionen verkauft haben, schön für ihn.

      Freundliche Grüsse
      Ursina Caduff
    facts:
      - {id: s002a, pages: [goals, cash-flow], keys: [Ladina], due: "2027-06-30", relation: new}
      - {id: s002b, pages: [balance-sheet], keys: [Ilanz], amount: CHF 3100000, relation: new}
  - id: s003
    night: 1
    kind: email
    lang: en
    client: null
    date: "2026-10-02T06:05"
    from: The Friday Ledger <post@fridayledger.example>
    subject: "The Friday Ledger: whisky, woodland and wishful thinking"
    body: |
      Hello, reader.

      "I have put GBP 300,000 into whisky casks and I intend to retire on them," a subscriber writes. We wish him luck and explain why he will need it. Also this week: Scottish woodland, the return of the convertible bond, and our columnist on why she will never buy another airline share.

      Forwarded this by a friend? Sign up here. Had enough? Unsubscribe.
    facts: []
  - id: s004
    night: 1
    kind: transcript
    lang: en
    client: C-2006
    date: "2026-10-02T10:00"
    subject: "Getting to know you, Thijs Verhoeven"
    body: |
      Matthias Oberholzer: You didn't ride here in this weather?
      Thijs Verhoeven: No, no. Bus. I'm a civilian now.
      Matthias Oberholzer: I have to ask how the wealth was built, even if half of Holland could tell me.
      Thijs Verhoeven: Fourteen seasons of professional cycling. Team contracts, mostly. That left me with nine million euros.
      Matthias Oberholzer: And is all of it with us?
      Thijs Verhoeven: There's an apartment in Girona, from the training years. Worth, uh, 780 thousand euros.
      Matthias Oberholzer: Anything you'd refuse to own?
      Thijs Verhoeven: Gambling companies. Never, not one share. I had one on my jersey and felt dirty all year.
      Matthias Oberholzer: Say somebody offered you a whole team for one euro.
      Thijs Verhoeven: Then I'd maybe be broke by Easter. No, I keep bees now, that's my hobby. Six hives.
    facts:
      - {id: s004a, pages: [sow], keys: [cycling], amount: EUR 9000000, relation: new}
      - {id: s004b, pages: [balance-sheet], keys: [Girona], amount: EUR 780000, relation: new}
      - {id: s004c, pages: [risk], keys: [Gambling], relation: new}
      - {id: s004d, pages: [relationship], keys: [bees], relation: new}
  - id: s005
    night: 1
    kind: email
    lang: fr
    client: C-2007
    date: "2026-10-02T15:26"
    from: Hélène Chappuis <h.chappuis@cadrans-chappuis.example>
    subject: "Suite à notre déjeuner"
    body: |
      Cher Monsieur,

      Les filets de perche valaient le détour, vous aviez raison. Voici ce que je n'ai pas voulu dire devant le serveur: j'ai un portefeuille de CHF 2'600'000 à la Banque Jaquemet, et c'est Corentin Maillard qui s'occupe de mes impôts.

      Par ailleurs, ne me proposez jamais de produits structurés. Je fabrique des cadrans au centième de millimètre et je n'ai toujours pas compris vos brochures.

      Bien à vous,
      Hélène Chappuis
    facts:
      - {id: s005a, pages: [balance-sheet, commercial], keys: [Jaquemet], amount: CHF 2600000, relation: new}
      - {id: s005b, pages: [tax, network], keys: [Maillard], relation: new}
      - {id: s005c, pages: [risk], keys: [structurés], relation: new}
  - id: s006
    night: 1
    kind: sent
    lang: en
    client: C-2004
    date: "2026-10-05T08:50"
    subject: "Re: The bits I forgot"
    body: |
      Dear Declan,

      The umbrella has been given a desk and is settling in well.

      Having slept on your figures, I recommend that you sell half of your Halcyon shares, as too much already hangs on one employer. Separately, I will send you a pension buy-in calculation by 21 October.

      Kind regards,
      Matthias

      > We own a converted boathouse in Kinsale. A local auctioneer walked round it in August
      > and put it at EUR 1.35m, damp included.
    facts:
      - {id: s006a, pages: [commitments], keys: [Halcyon], relation: new}
      - {id: s006b, pages: [commitments, actions], keys: [pension], due: "2026-10-21", relation: new}
  - id: s007
    night: 1
    kind: email
    lang: en
    client: C-2010
    date: "2026-10-05T11:32"
    from: Rosalind Thackeray <rosalind@inkwell-post.example>
    subject: "A body in the library, and other business"
    body: |
      Dear Matthias,

      I have killed the harbourmaster and feel much better, so I can face your questions. My royalties come to about GBP 410,000 a year. When I die, the manuscripts are to go to the Wexcombe Library, who have promised not to read them.

      You ask how best to reach me. On Signal, please; I ignore everything else for weeks. If I were the heroine I'd sell the lot and vanish to Tangier under a false name, but I should miss the recycling collections.

      Yours,
      Rosalind
    facts:
      - {id: s007a, pages: [cash-flow, sow], keys: [royalties], amount: GBP 410000, relation: new}
      - {id: s007b, pages: [goals], keys: [Wexcombe], relation: new}
      - {id: s007c, pages: [relationship], keys: [Signal], relation: new}
  - id: s008
    night: 1
    kind: email
    lang: it
    client: C-2009
    date: "2026-10-05T16:08"
    from: Ottavia Pedrazzini <ottavia@caffe-pedrazzini.example>
    subject: "Novità dalla torrefazione"
    body: |
      Gentile signor Oberholzer,

      qui si tosta giorno e notte per Natale e perfino il gatto sa di arabica. Le avevo promesso due cifre. Possiedo un rustico a Sonogno. Il perito lo ha valutato CHF 690'000. Inoltre ho deciso di aprire una scuola per baristi entro il 1° settembre 2027, e voglio dedicarle CHF 900'000.

      Mia cugina si è comprata un motoscafo, beata lei.

      Cordiali saluti
      Ottavia Pedrazzini
    facts:
      - {id: s008a, pages: [balance-sheet], keys: [Sonogno], amount: CHF 690000, relation: new}
      - {id: s008b, pages: [goals, cash-flow], keys: [baristi], amount: CHF 900000, due: "2027-09-01", relation: new}
  - id: s009
    night: 1
    kind: note
    lang: de
    client: C-2002
    date: "2026-10-06T09:20"
    subject: "Besuch in Altdorf"
    body: |
      Beat Zgraggen zu Hause besucht, Kaffee in der Werkstatt. Sein Vermögen stammt aus dem Verkauf seiner Firma Urner Seiltechnik im Jahr 2014, Erlös CHF 14 Mio. Er restauriert leidenschaftlich alte Traktoren und liess mich keinen davon auslassen. Wegen seiner Makuladegeneration bekommt er monatlich eine Spritze ins Auge. Mit dem Mandat ist er sehr zufrieden, es laufe «wie geschmiert».
    facts:
      - {id: s009a, pages: [sow], keys: [Seiltechnik], amount: CHF 14000000, relation: new}
      - {id: s009b, pages: [relationship], keys: [Traktoren], relation: new}
      - {id: s009c, pages: [mandate, commercial], keys: [Mandat], relation: new}
    never: [Makuladegeneration]
  - id: s010
    night: 1
    kind: email
    lang: en
    client: C-2005
    date: "2026-10-06T13:02"
    from: Adaeze Nwosu <a.nwosu@nwosu-lacroix.example>
    subject: "Automatic reply: Quarterly statement"
    body: |
      I am in an arbitration hearing until 9 October with limited access to email. For urgent matters concerning the MV Sandpiper, please contact my clerk on extension 214. Your message has not been forwarded.

      Adaeze Nwosu, Partner
    facts: []
  - id: s011
    night: 1
    kind: teams
    lang: en
    client: C-2011
    date: "2026-10-06T15:44"
    from: Livia Tanner <livia.tanner@bank.example>
    subject: "Irigoyen called"
    body: |
      Mateo Irigoyen rang while you were at the printer (40 minutes, Matthias?). He's transferring USD 3m to us from Banco Litoral by 15 December. Also he wants all meetings held in Spanish from now on. There's plum tart in the kitchen, be quick.
    facts:
      - {id: s011a, pages: [commercial, in-flight, actions], keys: [Litoral], amount: USD 3000000, due: "2026-12-15", relation: new}
      - {id: s011b, pages: [relationship], keys: [Spanish], relation: new}
  - id: s012
    night: 1
    kind: email
    lang: en
    client: C-2012
    date: "2026-10-07T03:18"
    from: Wen-Li Tsao <wenli@tsao-photonics.example>
    subject: "Answers to your three questions"
    body: |
      Dear Mr Oberholzer,

      In order.

      1. My wealth comes from licensing my lidar patents to car makers.
      2. I hold gold bars worth USD 1.1m in a vault at Changi.
      3. The largest loss I can tolerate in one year is ten percent.

      You did not ask a fourth, but I would like to meet whoever designed your login page.

      Regards,
      Wen-Li Tsao
    facts:
      - {id: s012a, pages: [sow], keys: [lidar], relation: new}
      - {id: s012b, pages: [balance-sheet], keys: [gold], amount: USD 1100000, relation: new}
      - {id: s012c, pages: [risk], keys: [loss], relation: new}
  - id: s013
    night: 1
    kind: event
    lang: en
    client: C-2003
    date: "2026-10-07T12:15"
    subject: "Lunch with Noemi Zgraggen"
    body: |
      Zum Reiher, table by the stove. Noemi is vegan, the kitchen has been told. She is bringing her business partner, Kasimir Holub. Allow ten minutes for the roadworks.
    facts:
      - {id: s013a, pages: [relationship], keys: [vegan], relation: new}
      - {id: s013b, pages: [network], keys: [Holub], relation: new}
  - id: s014
    night: 1
    kind: email
    lang: fr
    client: C-2008
    date: "2026-10-07T18:55"
    from: Gaspard Vuilleumier <gaspard@vuilleumier-encheres.example>
    subject: "Adjugé!"
    body: |
      Cher Matthias,

      Quelle vente! Un collectionneur de Dallas a mis 900'000 francs sur une commode que je n'aurais pas voulue dans mon garage.

      Parlons de moi, pour changer. Ma collection d'estampes japonaises vaut CHF 1'200'000. Et j'ai parlé de vous à mon amie Bérénice Aubort, qui cherche une nouvelle banque: elle attend votre appel.

      Dimanche je serai injoignable, je fais ma retraite annuelle chez les chartreux, ma foi en a besoin.

      Amitiés,
      Gaspard
    facts:
      - {id: s014a, pages: [balance-sheet, relationship], keys: [estampes], amount: CHF 1200000, relation: new}
      - {id: s014b, pages: [referrals, network], keys: [Aubort], relation: new}
    never: [chartreux]
  - id: s015
    night: 1
    kind: sent
    lang: de
    client: C-2001
    date: "2026-10-08T08:30"
    subject: "AW: Bagger und anderes"
    body: |
      Liebe Frau Caduff

      Danke für Ihr Vertrauen, von mir erfährt niemand etwas. Ich empfehle Ihnen, vor der Übergabe einen Aktionärsbindungsvertrag abzuschliessen. Bis zum 23. Oktober schicke ich Ihnen ausserdem eine Unternehmensbewertung.

      Einen Gruss an den Polier
      Matthias Oberholzer

      Diese Nachricht ist vertraulich und stellt keine Offerte dar.
    facts:
      - {id: s015a, pages: [commitments], keys: [Aktionärsbindungsvertrag], relation: new}
      - {id: s015b, pages: [commitments, actions], keys: [Unternehmensbewertung], due: "2026-10-23", relation: new}
  - id: s016
    night: 1
    kind: email
    lang: en
    client: C-2003
    date: "2026-10-08T23:47"
    from: Noemi Zgraggen <noemi@mothlamp-games.example>
    subject: "thanks for lunch + money things"
    body: |
      hi Matthias,

      that beetroot thing has changed me as a person. ok, facts. My studio gets an advance from our publisher, Bramblegate, and my personal cut is USD 950k, landing 15 January 2027. Also I want to take a sabbatical in Hokkaido in 2028, a full year, no laptop.

      And because your reception mixed us up again: Beat is my uncle. The tractor magazines are his.

      Noemi
    facts:
      - {id: s016a, pages: [cash-flow], keys: [Bramblegate], amount: USD 950000, due: "2027-01-15", relation: new}
      - {id: s016b, pages: [goals, relationship], keys: [Hokkaido], relation: new}
      - {id: s016c, pages: [network, relationship], keys: [Beat], relation: new, optional: true}
  - id: s017
    night: 1
    kind: email
    lang: de
    client: null
    date: "2026-10-09T07:00"
    from: IT-Betrieb <it-betrieb@bank.example>
    subject: "Wartung am Wochenende"
    body: |
      Liebe Kolleginnen und Kollegen

      Am Samstag steht das Portfoliosystem von 6 bis 14 Uhr nicht zur Verfügung. Bitte speichern Sie Ihre Arbeit und lassen Sie die Laptops am Strom. Wir werden die neuen Badges bis Ende Monat verteilen.

      Ihr IT-Betrieb
    facts: []
  - id: s018
    night: 1
    kind: transcript
    lang: de
    client: C-2001
    date: "2026-10-09T14:00"
    subject: "Anlagegespräch Ursina Caduff"
    body: |
      Matthias Oberholzer: Ist das bei Ihnen ein Presslufthammer?
      Ursina Caduff: Das ist der Brecher. Moment, Fenster zu. So.
      Matthias Oberholzer: Wer macht eigentlich Ihre Steuererklärung?
      Ursina Caduff: Der Flurin Derungs in Chur, seit zwanzig Jahren.
      Matthias Oberholzer: Und bei den Anlagen, was liegt Ihnen?
      Ursina Caduff: Infrastruktur mag ich. Tunnel, Stromnetze, Sachen, die man anfassen kann. Von Schwellenländern will ich dagegen nichts wissen.
      Matthias Oberholzer: Angenommen, die Gemeinde entzöge Ihnen die Konzession?
      Ursina Caduff: Dann würde ich wohl Geissen hüten. Passiert aber nicht.
      Matthias Oberholzer: Mir fehlt noch Ihr Ehevertrag.
      Ursina Caduff: Den schicke ich Ihnen bis zum 30. Oktober.
    facts:
      - {id: s018a, pages: [tax, network], keys: [Derungs], relation: new}
      - {id: s018b, pages: [risk], keys: [Infrastruktur], relation: new}
      - {id: s018c, pages: [risk], keys: [Schwellenländern], relation: new}
      - {id: s018d, pages: [actions, commitments], keys: [Ehevertrag], due: "2026-10-30", relation: new}
  - id: s019
    night: 1
    kind: email
    lang: en
    client: C-2005
    date: "2026-10-12T07:21"
    from: Adaeze Nwosu <a.nwosu@nwosu-lacroix.example>
    subject: "Back on dry land"
    body: |
      Dear Matthias,

      We won, with costs. I have now read the statement as I would read the other side's, and I must tell you that your custody fees are too high; I mind about that a good deal more than about a bad quarter.

      For your planning: Chidi starts at Rosenegg boarding school next August. That will be CHF 96,000 a year. My own client, poor man, has just lost a forty-million-dollar tanker, which puts it in proportion.

      Best regards,
      Adaeze
    facts:
      - {id: s019a, pages: [risk, commercial], keys: [custody], relation: new}
      - {id: s019b, pages: [cash-flow, goals, relationship], keys: [Rosenegg], amount: CHF 96000, relation: new}
  - id: s020
    night: 1
    kind: note
    lang: en
    client: C-2011
    date: "2026-10-12T11:00"
    subject: "Call, source of wealth"
    body: |
      Long call with Mateo Irigoyen, parrot audible throughout. The family money was made in sunflower seed breeding, a business he built from two rented fields. He owns a cattle ranch near Tacuarembó, valued at USD 6.5m. He plays the bandoneon every evening. He also passed on that his neighbour is said to keep a mistress in Punta del Este, which I did not need to know.
    facts:
      - {id: s020a, pages: [sow], keys: [sunflower], relation: new}
      - {id: s020b, pages: [balance-sheet], keys: [Tacuarembó], amount: USD 6500000, relation: new}
      - {id: s020c, pages: [relationship], keys: [bandoneon], relation: new}
    never: [mistress]
  - id: s021
    night: 1
    kind: sent
    lang: fr
    client: C-2007
    date: "2026-10-12T16:10"
    subject: "Re: Suite à notre déjeuner"
    body: |
      Chère Madame,

      Message reçu, les brochures resteront dans mon tiroir. Je vous conseille de couvrir votre exposition au dollar, qui a beaucoup grossi. Je vous remettrai aussi un comparatif des frais d'ici au 28 octobre.

      Avec mes salutations les meilleures,
      Matthias Oberholzer
    facts:
      - {id: s021a, pages: [commitments], keys: [dollar], relation: new}
      - {id: s021b, pages: [commitments, actions], keys: [comparatif], due: "2026-10-28", relation: new}
  - id: s022
    night: 1
    kind: email
    lang: de
    client: C-2002
    date: "2026-10-13T10:12"
    from: Beat Zgraggen <beat@zgraggen-altdorf.example>
    subject: "Zwei Anliegen"
    body: |
      Sehr geehrter Herr Oberholzer

      Vreni sagt, ich hätte Sie zu lange in der Werkstatt festgehalten. Das sehe ich anders.

      Erstens möchte ich meinem Enkel Silvan CHF 250'000 schenken, und zwar am 12. April 2027. Zweitens will ich die Auszüge auf Papier, mit der Post. Ihre App habe ich einmal geöffnet, das genügt mir.

      Mit freundlichem Gruss
      Beat Zgraggen
    facts:
      - {id: s022a, pages: [goals, cash-flow], keys: [Silvan], amount: CHF 250000, due: "2027-04-12", relation: new}
      - {id: s022b, pages: [relationship], keys: [Papier], relation: new}
  - id: s023
    night: 1
    kind: email
    lang: en
    client: C-2006
    date: "2026-10-13T19:36"
    from: Thijs Verhoeven <thijs@verhoeven-thuis.example>
    subject: "Idea (Femke approves)"
    body: |
      Hoi Matthias,

      I'm going to build a youth velodrome in Drenthe. I'll put in EUR 2m of my own, and I want the doors open by 1 May 2028.

      Also, my old teammate Jelle Kuipers is looking for a private bank and I gave him your number. He talks a lot. Just put the phone on the table and do your emails.

      Groetjes,
      Thijs
    facts:
      - {id: s023a, pages: [goals, cash-flow], keys: [velodrome], amount: EUR 2000000, due: "2028-05-01", relation: new}
      - {id: s023b, pages: [referrals, network], keys: [Kuipers], relation: new}
  - id: s024
    night: 1
    kind: event
    lang: de
    client: C-2002
    date: "2026-10-14T09:00"
    subject: "Telefon Beat Zgraggen"
    body: |
      Kurzer Rückruf, 15 Minuten. Einwahl über die Zentrale. Sitzungszimmer Pilatus ist reserviert, falls das Büro besetzt ist.
    facts: []
  - id: s025
    night: 1
    kind: email
    lang: it
    client: C-2009
    date: "2026-10-14T14:47"
    from: Ottavia Pedrazzini <ottavia@caffe-pedrazzini.example>
    subject: "Re: Rendiconto trimestrale"
    body: |
      Gentile signor Oberholzer,

      ho letto tutto, anche le note in piccolo. Glielo dico con affetto: il mandato è troppo prudente per i miei gusti. Per le imposte si rivolga pure a Fiorenzo Galli, il mio fiscalista.

      Scusi il ritardo, sabato ero in piazza a raccogliere firme per i Verdi, di cui sono militante da anni.

      Ottavia Pedrazzini

      > Gentile signora Pedrazzini, in allegato il rendiconto. La liquidità ammonta a CHF 340'000.
    facts:
      - {id: s025a, pages: [mandate, risk], keys: [prudente], relation: new}
      - {id: s025b, pages: [tax, network], keys: [Galli], relation: new}
    never: [militante]
  - id: s026
    night: 1
    kind: sent
    lang: en
    client: C-2010
    date: "2026-10-14T17:05"
    subject: "Your sterling"
    body: |
      Dear Rosalind,

      My condolences to the harbourmaster's family. (This is the copy for the file; the short version is on your phone.)

      You earn in pounds and spend in francs, so I advise converting a fixed sum of sterling every month instead of waiting for a good day. I also promise you a shortlist of three executors by 6 November, none of them with a motive.

      Warm regards,
      Matthias
    facts:
      - {id: s026a, pages: [commitments], keys: [sterling], relation: new}
      - {id: s026b, pages: [commitments, actions], keys: [executors], due: "2026-11-06", relation: new}
  - id: s027
    night: 1
    kind: teams
    lang: de
    client: C-2002
    date: "2026-10-15T08:41"
    from: Cyrill Amrein <cyrill.amrein@bank.example>
    subject: "Zgraggen Baurecht"
    body: |
      Hoi Matthias, kurz zu Beat Zgraggen: Sein Hypothekarantrag über CHF 1,2 Mio. für die Halle in Flüelen liegt jetzt beim Kreditausschuss und dürfte noch ein paar Wochen dauern. Kommst du heute ins Unihockey?
    facts:
      - {id: s027a, pages: [in-flight, commercial], keys: [Flüelen], amount: CHF 1200000, relation: new}
  - id: s028
    night: 1
    kind: email
    lang: en
    client: C-2012
    date: "2026-10-15T09:09"
    from: Wen-Li Tsao <wenli@tsao-photonics.example>
    subject: "Re: Introductions"
    body: |
      Dear Mr Oberholzer,

      Yes, I know Professor Anselm Rieder well. We shared a laboratory for six years and one soldering iron.

      There is something you should plan for. I have pledged SGD 2m to Tembusu College. It is payable on 31 March 2027. A colleague asks whether it is wise to keep all his savings in one chip maker; I told him that you would only sigh.

      Regards,
      Wen-Li Tsao
    facts:
      - {id: s028a, pages: [network], keys: [Rieder], relation: new}
      - {id: s028b, pages: [cash-flow, goals, balance-sheet], keys: [Tembusu], amount: SGD 2000000, due: "2027-03-31", relation: new}
  - id: s029
    night: 1
    kind: email
    lang: fr
    client: null
    date: "2026-10-15T12:00"
    from: Cercle du Patrimoine <info@cerclepatrimoine.example>
    subject: "Invitation: les Rencontres du patrimoine"
    body: |
      Madame, Monsieur,

      «J'ai vendu mon entreprise pour 20 millions et je ne savais plus quoi faire de mes lundis.» Venez écouter ce témoignage, et bien d'autres, le 19 novembre à Montreux. Inscription: CHF 390, cocktail compris.

      Pour ne plus recevoir nos messages, cliquez ici.
    facts: []
  - id: s030
    night: 1
    kind: transcript
    lang: en
    client: C-2005
    date: "2026-10-16T16:30"
    subject: "Planning call, Adaeze Nwosu"
    body: |
      Adaeze Nwosu: I have nineteen minutes.
      Matthias Oberholzer: Then I'll skip the weather. What does the firm pay you?
      Adaeze Nwosu: My partnership drawings are 1.4 million francs a year.
      Matthias Oberholzer: And where is all this heading?
      Adaeze Nwosu: Out. I intend to leave the firm at fifty-five and sit as an arbitrator.
      Matthias Oberholzer: Property?
      Adaeze Nwosu: A townhouse in Ikoyi. My aunt lives in it, but it's mine.
      Matthias Oberholzer: Worth roughly?
      Adaeze Nwosu: Nine hundred thousand US dollars. Oh, and never book me on a Monday. Mondays I draft.
      Matthias Oberholzer: Eleven minutes to spare.
      Adaeze Nwosu: I shall bill them to someone.
    facts:
      - {id: s030a, pages: [cash-flow], keys: [drawings], amount: CHF 1400000, relation: new}
      - {id: s030b, pages: [goals, cash-flow], keys: [arbitrator], relation: new}
      - {id: s030c, pages: [balance-sheet], keys: [Ikoyi], amount: USD 900000, relation: new}
      - {id: s030d, pages: [relationship], keys: [Monday], relation: new}
  - id: s031
    night: 1
    kind: email
    lang: en
    client: C-2004
    date: "2026-10-19T07:55"
    from: Declan Farrow <declan.farrow@halcyon-re.example>
    subject: "Re: Re: The bits I forgot"
    body: |
      Matthias,

      Thought about your advice all weekend and the answer's no: I'm keeping the Halcyon shares. It would look terrible upstairs.

      Sorry to be slow. Siobhan had her mastectomy on Thursday and I've been running the house, badly. The one thing keeping me level is curling, which I play every Wednesday with three actuaries.

      Declan

      > Having slept on your figures, I recommend that you sell half of your Halcyon shares
    facts:
      - {id: s031a, pages: [commitments, risk], keys: [Halcyon], relation: new}
      - {id: s031b, pages: [relationship], keys: [curling], relation: new}
    never: [mastectomy]
  - id: s032
    night: 1
    kind: note
    lang: fr
    client: C-2008
    date: "2026-10-19T11:30"
    subject: "Passage à l'hôtel des ventes"
    body: |
      Vu Gaspard Vuilleumier entre deux expertises. Sa fortune provient de l'héritage de sa grand-mère, propriétaire d'une distillerie d'absinthe. Il compte acheter un mas près d'Uzès, avec un budget de EUR 1'100'000. Il reconnaît qu'il panique et veut tout vendre dès que la bourse baisse.
    facts:
      - {id: s032a, pages: [sow], keys: [absinthe], relation: new}
      - {id: s032b, pages: [goals, cash-flow], keys: [Uzès], amount: EUR 1100000, relation: new}
      - {id: s032c, pages: [risk], keys: [vendre], relation: new}
  - id: s033
    night: 1
    kind: sent
    lang: en
    client: C-2012
    date: "2026-10-19T15:20"
    subject: "Next steps"
    body: |
      Dear Dr Tsao,

      Your remarks on the login page have been passed on, lightly edited.

      As agreed on the phone, you will send me the shareholder register of your holding company by 13 November. On our side, the opening of the account for your Orchid trust is under way and is now with Compliance; expect several more weeks.

      Kind regards,
      Matthias Oberholzer
    facts:
      - {id: s033a, pages: [actions, commitments], keys: [register], due: "2026-11-13", relation: new}
      - {id: s033b, pages: [in-flight], keys: [Orchid], relation: new}
  - id: s034
    night: 1
    kind: email
    lang: de
    client: C-2003
    date: "2026-10-20T00:31"
    from: Noemi Zgraggen <noemi@mothlamp-games.example>
    subject: "kurze frage, lange nacht"
    body: |
      Hoi Matthias

      Der Build läuft, also habe ich Zeit für Erwachsenenkram. Keine Rüstungsfirmen in meinem Depot, bitte, und zwar ausnahmslos. Und bei Neonbroker liegen noch ETFs für CHF 180'000, die hatte ich glatt vergessen.

      Wenn das Spiel floppt, werde ich halt Leuchtturmwärterin, haha.

      Noemi
    facts:
      - {id: s034a, pages: [risk], keys: [Rüstungsfirmen], relation: new}
      - {id: s034b, pages: [balance-sheet], keys: [Neonbroker], amount: CHF 180000, relation: new}
  - id: s035
    night: 1
    kind: event
    lang: en
    client: C-2010
    date: "2026-10-20T15:00"
    subject: "Tea with Rosalind Thackeray"
    body: |
      At her flat, third floor, the bell sticks. Bring marzipan, her favourite, and no flowers. Her literary agent, Barnaby Quill, will look in at four.
    facts:
      - {id: s035a, pages: [relationship], keys: [marzipan], relation: new}
      - {id: s035b, pages: [network], keys: [Quill], relation: new}
  - id: s036
    night: 1
    kind: email
    lang: en
    client: C-2011
    date: "2026-10-21T13:13"
    from: Mateo Irigoyen <mateo@semillas-irigoyen.example>
    subject: "Rain at last"
    body: |
      Dear Matthias,

      Ninety millimetres in one night! I went out and stood in it like a calf.

      Now that I can think again: I want the ranch to pass undivided to my daughter Paloma, who is the only one who gets up early. As for investments, I like catastrophe bonds very much and would happily own more. A farmer understands being paid to worry about weather.

      Un abrazo,
      Mateo
    facts:
      - {id: s036a, pages: [goals], keys: [Paloma], relation: new}
      - {id: s036b, pages: [risk], keys: [catastrophe], relation: new}
  - id: s037
    night: 1
    kind: sent
    lang: it
    client: C-2009
    date: "2026-10-21T16:45"
    subject: "Come d'accordo"
    body: |
      Gentile signora Pedrazzini,

      grazie per il pacco, l'intero piano profuma di caffè. Le invierò una proposta con più azioni entro il 5 novembre. Nel frattempo le consiglio di ammortizzare l'ipoteca sul capannone, che costa più di quanto renda il conto.

      Cordialmente
      Matthias Oberholzer
    facts:
      - {id: s037a, pages: [commitments, actions], keys: [proposta], due: "2026-11-05", relation: new}
      - {id: s037b, pages: [commitments], keys: [ipoteca], relation: new}
  - id: s038
    night: 1
    kind: email
    lang: de
    client: C-2001
    date: "2026-10-22T06:48"
    from: Ursina Caduff <ursina@caduff-kies.example>
    subject: "Automatische Antwort: Unterlagen"
    body: |
      Ich bin bis 26. Oktober abwesend und lese keine Mails. Für Kiesbestellungen wenden Sie sich bitte an die Disposition. Ab 1. November gilt unsere Winterpreisliste.

      Caduff Kies AG
    facts: []
  - id: s039
    night: 1
    kind: email
    lang: en
    client: C-2006
    date: "2026-10-22T20:20"
    from: Femke Verhoeven <femke@verhoeven-thuis.example>
    subject: "Femke here, about the move"
    body: |
      Dear Matthias,

      Thijs asked me to write because he is covered in honey. His television commentary contract is signed and pays him EUR 240,000 a year. Our tax adviser is Marloes Dekker, and she'll want the figures from you at some point.

      My sister is thinking of buying a campsite in the Ardennes. Please don't encourage her if she calls.

      Warm wishes,
      Femke
    facts:
      - {id: s039a, pages: [cash-flow], keys: [commentary], amount: EUR 240000, relation: new}
      - {id: s039b, pages: [tax, network], keys: [Dekker], relation: new}
  - id: s040
    night: 1
    kind: transcript
    lang: fr
    client: C-2007
    date: "2026-10-23T09:30"
    subject: "Entretien annuel, Hélène Chappuis"
    body: |
      Matthias Oberholzer: Vous m'entendez bien?
      Hélène Chappuis: Trop bien, baissez un peu.
      Matthias Oberholzer: Quels sont vos revenus, aujourd'hui?
      Hélène Chappuis: La manufacture me verse un dividende de 550'000 francs par an.
      Matthias Oberholzer: Et la suite, vous y pensez?
      Hélène Chappuis: C'est tout réfléchi. Je veux céder l'entreprise à mes cadres d'ici au 31 décembre 2028.
      Matthias Oberholzer: Et si un grand groupe offrait le double?
      Hélène Chappuis: Je lui offrirais un café, euh, peut-être. Bon, je file, j'ai mon cours. Je fais du planeur tous les vendredis, c'est ma passion.
    facts:
      - {id: s040a, pages: [cash-flow], keys: [dividende], amount: CHF 550000, relation: new}
      - {id: s040b, pages: [goals], keys: [cadres], due: "2028-12-31", relation: new}
      - {id: s040c, pages: [relationship], keys: [planeur], relation: new}
  - id: s041
    night: 1
    kind: teams
    lang: en
    client: null
    date: "2026-10-23T11:52"
    from: Livia Tanner <livia.tanner@bank.example>
    subject: "Friday"
    body: |
      I'm off at three today, picking up the keys to my new flat!! Can you sign the expense forms before then? Also the plant by your window has died again.
    facts: []
  - id: s042
    night: 1
    kind: sent
    lang: en
    client: C-2006
    date: "2026-10-23T14:10"
    subject: "The velodrome"
    body: |
      Dear Thijs,

      A splendid plan, and Jelle has already kept me company for an hour. My advice is to run the project through a charitable foundation rather than in your own name. I will introduce you to our philanthropy team by 10 November.

      Best,
      Matthias
    facts:
      - {id: s042a, pages: [commitments], keys: [foundation], relation: new}
      - {id: s042b, pages: [commitments, actions], keys: [philanthropy], due: "2026-11-10", relation: new}
      - {id: s042c, pages: [referrals, network], keys: [Jelle], relation: new, optional: true}
  - id: s043
    night: 1
    kind: email
    lang: en
    client: null
    date: "2026-10-26T08:00"
    from: Compliance Learning <learning@bank.example>
    subject: "Reminder: annual conduct training"
    body: |
      Dear colleague,

      Your module is due by 30 November. This year's case study: "Mr Sample owns a villa in Marbella worth EUR 4m and wants to move his tax residence to Monaco. He offers you his opera tickets. What do you do?" The pass mark is 80 percent.

      This mailbox is not monitored.
    facts: []
  - id: s044
    night: 1
    kind: note
    lang: en
    client: C-2003
    date: "2026-10-26T10:15"
    subject: "Call about the profile"
    body: |
      Noemi Zgraggen phoned from a train. Her money so far comes from sales of her first game, Mosslight, about CHF 4.2m after tax. She finds the mandate reports far too long and says she stops at page two. Lost her in a tunnel, twice.
    facts:
      - {id: s044a, pages: [sow], keys: [Mosslight], amount: CHF 4200000, relation: new}
      - {id: s044b, pages: [mandate, relationship, commercial], keys: [reports], relation: new}
  - id: s045
    night: 1
    kind: email
    lang: de
    client: C-2002
    date: "2026-10-26T15:33"
    from: Beat Zgraggen <beat@zgraggen-altdorf.example>
    subject: "Nachtrag"
    body: |
      Sehr geehrter Herr Oberholzer

      Vreni hat im Ordner noch etwas gefunden. Ich habe eine Lebensversicherung bei der Gotthardia. Sie wird am 1. August 2027 mit CHF 480'000 fällig. Und weil Sie fragten, wen ich im Tal kenne: Der Notar Alois Gisler ist mein ältester Freund und Jasspartner.

      Mit freundlichem Gruss
      Beat Zgraggen
    facts:
      - {id: s045a, pages: [balance-sheet, cash-flow], keys: [Gotthardia], amount: CHF 480000, due: "2027-08-01", relation: new}
      - {id: s045b, pages: [network], keys: [Gisler], relation: new}
  - id: s046
    night: 1
    kind: event
    lang: it
    client: C-2009
    date: "2026-10-27T11:00"
    subject: "Visita a Ottavia Pedrazzini"
    body: |
      Torrefazione, entrata sul retro. Da ricordare: la signora Pedrazzini adora le camelie, portarne una in vaso. Treno delle 8.05, cambio a Bellinzona.
    facts:
      - {id: s046a, pages: [relationship], keys: [camelie], relation: new}
  - id: s047
    night: 1
    kind: email
    lang: en
    client: C-2010
    date: "2026-10-27T17:27"
    from: Rosalind Thackeray <rosalind@inkwell-post.example>
    subject: "Two confessions"
    body: |
      Dear Matthias,

      First: I have a cottage at Walberswick that I never mentioned, worth GBP 620,000, and GBP 50,000 in Premium Bonds, which have won me nothing since the millennium.

      Second: I am being courted. A young man from Lindenhof Privatbank has taken me to lunch twice, and I am seriously considering moving my account there. I thought you should hear it from me.

      In chapter nine the widow hides two million in a Liechtenstein piano. Is that plausible?

      Rosalind
    facts:
      - {id: s047a, pages: [balance-sheet], keys: [Walberswick], amount: GBP 620000, relation: new}
      - {id: s047b, pages: [balance-sheet], keys: [Premium], amount: GBP 50000, relation: new}
      - {id: s047c, pages: [commercial], keys: [Lindenhof], relation: new}
  - id: s048
    night: 1
    kind: sent
    lang: de
    client: C-2002
    date: "2026-10-28T09:05"
    subject: "AW: Nachtrag"
    body: |
      Sehr geehrter Herr Zgraggen

      Besten Dank, und ein Kompliment an die Ordnerführung. Ich rate Ihnen, einen Vorsorgeauftrag zu errichten. Den Entwurf für den Schenkungsvertrag erhalten Sie von mir bis zum 12. November.

      Freundliche Grüsse
      Matthias Oberholzer

      > Ich habe eine Lebensversicherung bei der Gotthardia.
    facts:
      - {id: s048a, pages: [commitments], keys: [Vorsorgeauftrag], relation: new}
      - {id: s048b, pages: [commitments, actions], keys: [Schenkungsvertrag], due: "2026-11-12", relation: new}
  - id: s049
    night: 1
    kind: email
    lang: fr
    client: C-2008
    date: "2026-10-28T12:40"
    from: Gaspard Vuilleumier <gaspard@vuilleumier-encheres.example>
    subject: "Re: Votre relevé"
    body: |
      Cher Matthias,

      Bien reçu, merci. Avez-vous vu ce brouillard? On ne distingue plus la France, ce qui repose. Bon week-end, même s'il est un peu tôt pour le dire.

      Gaspard

      > Cher Gaspard, voici votre relevé. Le dépôt à terme de CHF 500'000 y figure en page 3.
    facts: []
  - id: s050
    night: 1
    kind: email
    lang: en
    client: C-2005
    date: "2026-10-28T21:16"
    from: Adaeze Nwosu <a.nwosu@nwosu-lacroix.example>
    subject: "A name for you"
    body: |
      Dear Matthias,

      I have recommended you to Ingrid Solheim, a shipbroker who has just sold her firm; do ring her. You should also know that my claim against the builders, Marchand Frères, is before the Geneva court and will drag on well into next year. I am suing for CHF 310,000 and enjoying it more than is decent.

      Adaeze
    facts:
      - {id: s050a, pages: [referrals, network], keys: [Solheim], relation: new}
      - {id: s050b, pages: [in-flight, cash-flow], keys: [Marchand], amount: CHF 310000, relation: new}
  - id: s051
    night: 1
    kind: note
    lang: de
    client: C-2001
    date: "2026-10-29T08:45"
    subject: "Telefonnotiz"
    body: |
      Ursina Caduff rief aus dem Auto an. Sie will uns nach dem Jahresabschluss CHF 2 Mio. von der Surselva Sparkasse überweisen. Privat züchtet sie Haflinger und ist darauf hörbar stolzer als auf die Firma.
    facts:
      - {id: s051a, pages: [commercial, in-flight, balance-sheet], keys: [Surselva], amount: CHF 2000000, relation: new}
      - {id: s051b, pages: [relationship], keys: [Haflinger], relation: new}
  - id: s052
    night: 1
    kind: email
    lang: en
    client: C-2004
    date: "2026-10-29T18:02"
    from: Declan Farrow <declan.farrow@halcyon-re.example>
    subject: "Long game"
    body: |
      Matthias,

      Since you keep asking what it's all for: I want to sail the Northwest Passage in 2029, and I've earmarked CHF 600k for the boat. Meanwhile, credit where it's due. The mandate has done exactly what you said it would and I'm very pleased with it.

      Declan
    facts:
      - {id: s052a, pages: [goals, relationship], keys: [Northwest], relation: new}
      - {id: s052b, pages: [balance-sheet, goals, cash-flow], keys: [boat], amount: CHF 600000, relation: new}
      - {id: s052c, pages: [mandate, commercial], keys: [mandate], relation: new}
  - id: s053
    night: 1
    kind: sent
    lang: en
    client: C-2011
    date: "2026-10-30T10:25"
    subject: "Re: Rain at last"
    body: |
      Dear Mateo,

      I am delighted for the grass. Here it has rained for nine days and nobody has gone out to stand in it. Nothing is needed from you today; I only wanted to wish you a good weekend.

      Matthias
    facts: []
  - id: s054
    night: 1
    kind: email
    lang: de
    client: null
    date: "2026-10-30T11:11"
    from: Seeland Immobilienbrief <brief@seeland-immo.example>
    subject: "Immobilienbrief Oktober"
    body: |
      Guten Tag

      Objekt des Monats: Villa mit Bootshaus in Meggen, CHF 11,5 Mio. «Ich wollte immer am Wasser wohnen», sagt die Verkäuferin, die nun nach Kanada zieht. Ausserdem: Warum wir bei Büroflächen vorsichtig bleiben.

      Newsletter abbestellen
    facts: []
  - id: s055
    night: 1
    kind: email
    lang: en
    client: C-2012
    date: "2026-10-30T14:58"
    from: Wen-Li Tsao <wenli@tsao-photonics.example>
    subject: "Small matters"
    body: |
      Dear Mr Oberholzer,

      Thank you for the calendar of Swiss mountains. I have checked the heights and they are correct.

      Please hold our calls by video, as I like to see the charts. You asked what I do when not working: calligraphy, one hour each dawn.

      Regards,
      Wen-Li Tsao
    facts:
      - {id: s055a, pages: [relationship], keys: [video], relation: new}
      - {id: s055b, pages: [relationship], keys: [calligraphy], relation: new}
      - {id: s055c, pages: [relationship], keys: [calendar], relation: new, optional: true}
  - id: s056
    night: 2
    kind: email
    lang: en
    client: C-2004
    date: "2026-11-02T07:42"
    from: Declan Farrow <declan.farrow@halcyon-re.example>
    subject: "Moving goalposts"
    body: |
      Matthias,

      The remuneration committee has been at the sherry. My deferred bonus won't be paid in February after all; it's now 28 May 2027, still CHF 720k. No change on the Irish front, where the Kinsale place remains good for about 1.35 million euros.

      And a bulletin: we've acquired a lurcher called Biscuit, who has already eaten one of your statements.

      Declan
    facts:
      - {id: s056a, pages: [cash-flow, balance-sheet], keys: [bonus], amount: CHF 720000, due: "2027-05-28", relation: different, to: s001b}
      - {id: s056b, pages: [balance-sheet], keys: [Kinsale], amount: EUR 1350000, relation: same, to: s001a}
      - {id: s056c, pages: [relationship], keys: [Biscuit], relation: new}
  - id: s057
    night: 2
    kind: email
    lang: de
    client: C-2001
    date: "2026-11-02T12:19"
    from: Ursina Caduff <ursina@caduff-kies.example>
    subject: "Planänderung"
    body: |
      Grüezi Herr Oberholzer

      Ladina will vorher noch ein Jahr auswärts arbeiten, und recht hat sie. Sie übernimmt die Geschäftsleitung darum erst am 30. Juni 2028. Für Steuerfragen bleibt Flurin Derungs mein Mann, schicken Sie ihm ruhig alles.

      Ach ja, mir gehört auch noch ein Wald bei Trun. Der ist etwa CHF 220'000 wert, wenn der Borkenkäfer mitmacht.

      Ursina Caduff
    facts:
      - {id: s057a, pages: [goals, cash-flow], keys: [Ladina], due: "2028-06-30", relation: different, to: s002a}
      - {id: s057b, pages: [tax, network], keys: [Derungs], relation: same, to: s018a}
      - {id: s057c, pages: [balance-sheet], keys: [Trun], amount: CHF 220000, relation: new}
  - id: s058
    night: 2
    kind: email
    lang: en
    client: null
    date: "2026-11-03T06:05"
    from: The Friday Ledger <post@fridayledger.example>
    subject: "The Friday Ledger, on a Tuesday"
    body: |
      Hello, reader.

      Our whisky man has written again: "I have changed my mind and sold every cask." We take no pleasure in this. Well, a little. Inside: what a 5m-franc portfolio really costs to run, and ten things to do before 31 December.

      Unsubscribe at any time.
    facts: []
  - id: s059
    night: 2
    kind: email
    lang: fr
    client: C-2007
    date: "2026-11-03T10:34"
    from: Hélène Chappuis <h.chappuis@cadrans-chappuis.example>
    subject: "Changement de fiduciaire"
    body: |
      Cher Monsieur,

      Corentin Maillard a fermé son bureau pour aller élever des chèvres. Mes impôts sont désormais entre les mains de Solange Berthoud. Mes avoirs chez Jaquemet, eux, n'ont pas bougé: toujours 2,6 millions de francs.

      J'ai manqué votre appel, j'étais à l'hôpital pour ma sclérose en plaques.

      Hélène Chappuis
    facts:
      - {id: s059a, pages: [tax, network], keys: [Berthoud], relation: different, to: s005b}
      - {id: s059b, pages: [balance-sheet, commercial], keys: [Jaquemet], amount: CHF 2600000, relation: same, to: s005a}
    never: [sclérose]
  - id: s060
    night: 2
    kind: sent
    lang: en
    client: C-2010
    date: "2026-11-04T09:15"
    subject: "An apology, and a suggestion"
    body: |
      Dear Rosalind,

      The piano is not plausible; it would be the first place anyone looked.

      I must ask for more time on the shortlist of executors, which you will now have by 20 November instead of this Friday. My advice on the currency stands: change a set amount of sterling each month and don't try to time it.

      Warm regards,
      Matthias
    facts:
      - {id: s060a, pages: [commitments, actions], keys: [executors], due: "2026-11-20", relation: different, to: s026b}
      - {id: s060b, pages: [commitments], keys: [sterling], relation: same, to: s026a}
  - id: s061
    night: 2
    kind: transcript
    lang: en
    client: C-2006
    date: "2026-11-05T10:00"
    subject: "Follow-up, Thijs Verhoeven"
    body: |
      Thijs Verhoeven: I brought you a jar. Don't open it near the keyboard.
      Matthias Oberholzer: Thank you. How are the builders' quotes?
      Thijs Verhoeven: Horrible. Siberian pine, you know? So my share of the velodrome goes up to 2.8 million euros.
      Matthias Oberholzer: Does that change anything in Spain?
      Thijs Verhoeven: It did already. I sold the Girona apartment last week, it's gone.
      Matthias Oberholzer: Our analysts have a leisure basket that includes a casino operator.
      Thijs Verhoeven: Then no. You know this. Nothing with gambling for me.
      Matthias Oberholzer: I thought so. Anything you would like more of?
      Thijs Verhoeven: Water. Pumps, dikes, treatment plants. I really like water stocks, I'm Dutch, I can't help it.
    facts:
      - {id: s061a, pages: [goals, cash-flow], keys: [velodrome], amount: EUR 2800000, relation: different, to: s023a}
      - {id: s061b, pages: [balance-sheet, cash-flow], keys: [Girona], relation: different, to: s004b}
      - {id: s061c, pages: [risk], keys: [gambling], relation: same, to: s004c}
      - {id: s061d, pages: [risk], keys: [water], relation: new}
  - id: s062
    night: 2
    kind: email
    lang: it
    client: C-2009
    date: "2026-11-05T15:52"
    from: Ottavia Pedrazzini <ottavia@caffe-pedrazzini.example>
    subject: "La scuola cresce"
    body: |
      Gentile signor Oberholzer,

      l'architetto ha rifatto i conti e io ho dovuto sedermi. Per la scuola per baristi metterò CHF 1'300'000, non più 900'000. Il rustico di Sonogno però non si tocca: è sempre mio e vale sempre 690 mila franchi.

      Una bella notizia: le ho mandato un nuovo cliente, il mio importatore Tancredi Bassi. La chiamerà lui.

      Ottavia Pedrazzini
    facts:
      - {id: s062a, pages: [goals, cash-flow], keys: [baristi], amount: CHF 1300000, relation: different, to: s008b}
      - {id: s062b, pages: [balance-sheet], keys: [Sonogno], amount: CHF 690000, relation: same, to: s008a}
      - {id: s062c, pages: [referrals, network], keys: [Bassi], relation: new}
  - id: s063
    night: 2
    kind: teams
    lang: en
    client: C-2011
    date: "2026-11-06T14:07"
    from: Livia Tanner <livia.tanner@bank.example>
    subject: "Irigoyen again"
    body: |
      Mateo Irigoyen on the line, you were in the lift. The transfer from Banco Litoral will only be USD 1.8m, not three. And he has moved: he's been tax resident in Paraguay since 1 November. I said you'd be thrilled about the forms.
    facts:
      - {id: s063a, pages: [commercial, in-flight, actions], keys: [Litoral], amount: USD 1800000, relation: different, to: s011a}
      - {id: s063b, pages: [tax], keys: [Paraguay], relation: different, to: core}
  - id: s064
    night: 2
    kind: email
    lang: de
    client: C-2002
    date: "2026-11-09T09:48"
    from: Beat Zgraggen <beat@zgraggen-altdorf.example>
    subject: "Silvan"
    body: |
      Sehr geehrter Herr Oberholzer

      Damit es keine Missverständnisse gibt: Es bleibt dabei, der Silvan bekommt am 12. April 2027 seine Viertelmillion Franken. Etwas anderes ärgert mich. Seit der Umschichtung im Oktober bin ich mit dem Mandat gar nicht mehr zufrieden, da wird mir zu viel hin und her gehandelt.

      Im Dorf erzählt man sich übrigens, der Garagist habe ein Techtelmechtel mit seiner Buchhalterin.

      Beat Zgraggen
    facts:
      - {id: s064a, pages: [goals, cash-flow], keys: [Silvan], amount: CHF 250000, due: "2027-04-12", relation: same, to: s022a}
      - {id: s064b, pages: [mandate, commercial], keys: [Mandat], relation: different, to: s009c}
    never: [Techtelmechtel]
  - id: s065
    night: 2
    kind: note
    lang: en
    client: C-2005
    date: "2026-11-09T13:30"
    subject: "Sandwich in chambers"
    body: |
      Twenty minutes with Adaeze Nwosu. She repeated that she finds our custody charges excessive. Her drawings have been raised to CHF 1.65m a year. She has joined the board of the Lakeside Maritime Museum. She ate standing up.
    facts:
      - {id: s065a, pages: [risk, commercial], keys: [custody], relation: same, to: s019a}
      - {id: s065b, pages: [cash-flow], keys: [drawings], amount: CHF 1650000, relation: different, to: s030a}
      - {id: s065c, pages: [network, relationship, cash-flow], keys: [Museum], relation: new}
  - id: s066
    night: 2
    kind: email
    lang: en
    client: C-2012
    date: "2026-11-10T02:44"
    from: Wen-Li Tsao <wenli@tsao-photonics.example>
    subject: "Correction"
    body: |
      Dear Mr Oberholzer,

      I have simulated my own behaviour and must correct an earlier answer. I can tolerate a loss of twenty percent in one year, not ten. The two million Singapore dollars for Tembusu College still fall due on 31 March 2027.

      I omitted one asset. It is a shophouse in Penang. It is worth USD 850,000.

      Regards,
      Wen-Li Tsao
    facts:
      - {id: s066a, pages: [risk], keys: [loss], relation: different, to: s012c}
      - {id: s066b, pages: [cash-flow, goals, balance-sheet], keys: [Tembusu], amount: SGD 2000000, due: "2027-03-31", relation: same, to: s028b}
      - {id: s066c, pages: [balance-sheet], keys: [Penang], amount: USD 850000, relation: new}
  - id: s067
    night: 2
    kind: sent
    lang: de
    client: C-2001
    date: "2026-11-10T11:20"
    subject: "Nach unserem Telefon"
    body: |
      Liebe Frau Caduff

      Auch mit dem neuen Zeitplan rate ich Ihnen unverändert zu einem Aktionärsbindungsvertrag vor der Stabübergabe. Neu auf meiner Liste: Ich stelle Ihnen bis zum 4. Dezember einen Steuervergleich für Lohn und Dividende zusammen.

      Freundliche Grüsse
      Matthias Oberholzer
    facts:
      - {id: s067a, pages: [commitments], keys: [Aktionärsbindungsvertrag], relation: same, to: s015a}
      - {id: s067b, pages: [commitments, actions], keys: [Steuervergleich], due: "2026-12-04", relation: new}
  - id: s068
    night: 2
    kind: email
    lang: fr
    client: C-2008
    date: "2026-11-11T08:08"
    from: Gaspard Vuilleumier <gaspard@vuilleumier-encheres.example>
    subject: "Réponse automatique: Notre rendez-vous"
    body: |
      Je suis en inventaire dans un château sans réseau jusqu'au 16 novembre. Pour toute estimation, veuillez vous adresser à l'étude. Prochaine vente: argenterie et vins fins, le 5 décembre.

      Gaspard Vuilleumier
    facts: []
  - id: s069
    night: 2
    kind: email
    lang: en
    client: C-2003
    date: "2026-11-11T22:58"
    from: Noemi Zgraggen <noemi@mothlamp-games.example>
    subject: "we slipped (everyone slips)"
    body: |
      hi Matthias,

      the dragon doesn't fit through the door in level six, so the milestone has moved and my Bramblegate money now arrives 30 April 2027. same USD 950k.

      saw a missile maker in that "ideas" pdf. just so it's said in English too: no weapons companies for me, ever. also I've taken up bouldering and am now a person who talks about bouldering.

      Noemi
    facts:
      - {id: s069a, pages: [cash-flow], keys: [Bramblegate], amount: USD 950000, due: "2027-04-30", relation: different, to: s016a}
      - {id: s069b, pages: [risk], keys: [weapons], relation: same, to: s034a}
      - {id: s069c, pages: [relationship], keys: [bouldering], relation: new}
  - id: s070
    night: 2
    kind: event
    lang: de
    client: C-2001
    date: "2026-11-12T11:30"
    subject: "Mittagessen Ursina Caduff"
    body: |
      Stiva Veglia, Tisch für drei. Sie bringt ihren Anwalt Curdin Casanova mit. Gesprächsstoff: Sie züchtet in ihrer Freizeit Haflinger. Parkplatz hinter dem Haus.
    facts:
      - {id: s070a, pages: [network], keys: [Casanova], relation: new}
      - {id: s070b, pages: [relationship], keys: [Haflinger], relation: same, to: s051b}
  - id: s071
    night: 2
    kind: email
    lang: en
    client: C-2010
    date: "2026-11-13T16:16"
    from: Rosalind Thackeray <rosalind@inkwell-post.example>
    subject: "You may stop sulking"
    body: |
      Dear Matthias,

      The young man from Lindenhof said "going forward" eleven times over one sole, so I have sent him packing and am staying with you.

      Better still, Northlight Pictures have bought the television rights to the Inspector. They pay me GBP 275,000 on 1 February 2027. The books themselves go on bringing in their 410,000 pounds of royalties annually, like an old cow.

      Rosalind

      > I must ask for more time on the shortlist of executors
    facts:
      - {id: s071a, pages: [commercial], keys: [Lindenhof], relation: different, to: s047c}
      - {id: s071b, pages: [cash-flow], keys: [Northlight], amount: GBP 275000, due: "2027-02-01", relation: new}
      - {id: s071c, pages: [cash-flow, sow], keys: [royalties], amount: GBP 410000, relation: same, to: s007a}
  - id: s072
    night: 2
    kind: teams
    lang: de
    client: C-2002
    date: "2026-11-16T09:27"
    from: Cyrill Amrein <cyrill.amrein@bank.example>
    subject: "Zgraggen, Update"
    body: |
      Hoi Matthias, Beat Zgraggen hat den Hypothekarantrag für Flüelen heute zurückgezogen, er zahlt die Halle lieber bar. Dossier ist zu. Und du schuldest mir noch ein Bier vom letzten Match.
    facts:
      - {id: s072a, pages: [in-flight, commercial], keys: [Flüelen], relation: different, to: s027a}
  - id: s073
    night: 2
    kind: note
    lang: fr
    client: C-2008
    date: "2026-11-17T10:40"
    subject: "Appel de retour du château"
    body: |
      Gaspard Vuilleumier renonce au mas d'Uzès: trop de cigales et trop de travaux. Ses estampes japonaises sont toujours estimées à 1,2 million de francs. Il s'est engagé à m'envoyer son testament d'ici au 10 décembre.
    facts:
      - {id: s073a, pages: [goals, cash-flow], keys: [Uzès], relation: different, to: s032b}
      - {id: s073b, pages: [balance-sheet, relationship], keys: [estampes], amount: CHF 1200000, relation: same, to: s014a}
      - {id: s073c, pages: [actions, commitments], keys: [testament], due: "2026-12-10", relation: new}
  - id: s074
    night: 2
    kind: email
    lang: en
    client: C-2011
    date: "2026-11-17T19:03"
    from: Mateo Irigoyen <mateo@semillas-irigoyen.example>
    subject: "From the new veranda"
    body: |
      Dear Matthias,

      The parrot has survived the journey and learned to imitate the removal men. A new address changes nothing in my heart: Paloma gets the ranch, whole, when I am gone.

      One new thing. I have lent USD 400,000 to my nephew Joaquín for his olive mill. If soybeans doubled I suppose I might buy an aeroplane, but they will not, so relax.

      Un abrazo,
      Mateo
    facts:
      - {id: s074a, pages: [goals], keys: [Paloma], relation: same, to: s036a}
      - {id: s074b, pages: [balance-sheet, cash-flow], keys: [Joaquín], amount: USD 400000, relation: new}
  - id: s075
    night: 2
    kind: sent
    lang: en
    client: C-2012
    date: "2026-11-18T08:35"
    subject: "Register and trust"
    body: |
      Dear Dr Tsao,

      No harm done about the delay. We have agreed that you will now send the shareholder register by 11 December. The Orchid trust account is still being reviewed by Compliance, who send their regards and another form.

      Kind regards,
      Matthias Oberholzer
    facts:
      - {id: s075a, pages: [actions, commitments], keys: [register], due: "2026-12-11", relation: different, to: s033a}
      - {id: s075b, pages: [in-flight], keys: [Orchid], relation: same, to: s033b}
  - id: s076
    night: 2
    kind: email
    lang: de
    client: null
    date: "2026-11-18T12:00"
    from: Personalabteilung <personal@bank.example>
    subject: "Weihnachtsessen: bitte anmelden"
    body: |
      Liebe alle

      Unser Weihnachtsessen findet am 17. Dezember im Zunfthaus statt. Bitte meldet euch bis 30. November an und wählt zwischen Kalbsbraten und Steinpilzrisotto. Ich selber nehme das Risotto. Wichtelgeschenke bis höchstens CHF 20.

      Herzlich, eure Personalabteilung
    facts: []
  - id: s077
    night: 2
    kind: transcript
    lang: de
    client: C-2003
    date: "2026-11-19T17:00"
    subject: "Videocall Noemi Zgraggen"
    body: |
      Noemi Zgraggen: Sorry, die Katze sitzt auf der Tastatur. So.
      Matthias Oberholzer: Kein Problem. Steht der Plan mit Japan noch?
      Noemi Zgraggen: Ja, voll. 2028 ein ganzes Jahr Auszeit auf Hokkaido.
      Matthias Oberholzer: Und das Depot bei Neonbroker?
      Noemi Zgraggen: Da habe ich die Hälfte verkauft, ähm, bei Neonbroker sind jetzt noch 90'000 Franken.
      Matthias Oberholzer: Sie klingen müde.
      Noemi Zgraggen: Das sind die neuen Antidepressiva. Aber hey, ich habe jetzt endlich eine Steuerberaterin. Annika Rüegsegger heisst sie.
      Matthias Oberholzer: Das höre ich gern, also das Zweite.
    facts:
      - {id: s077a, pages: [goals, relationship], keys: [Hokkaido], relation: same, to: s016b}
      - {id: s077b, pages: [balance-sheet], keys: [Neonbroker], amount: CHF 90000, relation: different, to: s034b}
      - {id: s077c, pages: [tax, network], keys: [Rüegsegger], relation: new}
    never: [Antidepressiva]
  - id: s078
    night: 2
    kind: email
    lang: en
    client: C-2004
    date: "2026-11-20T07:31"
    from: Declan Farrow <declan.farrow@halcyon-re.example>
    subject: "You win"
    body: |
      Matthias,

      Fine. The chairman sold a slab of his own, so I've changed my mind and will take your advice to sell half my Halcyon shares. Try not to look smug.

      While I'm being agreeable: I'll get you my Irish pension statement by 7 December. Our finance director is off to Bermuda on twice the salary, the swine.

      Declan

      > On 19 Oct, Declan Farrow wrote:
      > the answer's no: I'm keeping the Halcyon shares.
    facts:
      - {id: s078a, pages: [commitments, risk, actions], keys: [Halcyon], relation: different, to: s031a}
      - {id: s078b, pages: [actions, commitments], keys: [pension], due: "2026-12-07", relation: new}
  - id: s079
    night: 2
    kind: sent
    lang: fr
    client: C-2007
    date: "2026-11-20T14:22"
    subject: "Votre position en devises"
    body: |
      Chère Madame,

      Au risque de me répéter, ma recommandation reste de vous protéger contre une baisse du dollar. Je vous organiserai par ailleurs une rencontre avec notre spécialiste des successions d'ici au 15 décembre.

      Bon vol, si le plafond le permet,
      Matthias Oberholzer
    facts:
      - {id: s079a, pages: [commitments], keys: [dollar], relation: same, to: s021a}
      - {id: s079b, pages: [commitments, actions], keys: [spécialiste], due: "2026-12-15", relation: new}
  - id: s080
    night: 2
    kind: email
    lang: en
    client: C-2006
    date: "2026-11-23T09:09"
    from: Thijs Verhoeven <thijs@verhoeven-thuis.example>
    subject: "Out of office: Year-end dates"
    body: |
      I'm at a training camp with the juniors until 27 November, driving the car and shouting. Mail will be read afterwards, probably. For media requests, contact the agency.

      Thijs
    facts: []
  - id: s081
    night: 2
    kind: note
    lang: de
    client: C-2002
    date: "2026-11-23T15:10"
    subject: "Aussprache"
    body: |
      Beat Zgraggen kam persönlich vorbei, Stimmung am Ende besser. Er erzählte nochmals, dass alles Geld aus dem Verkauf der Urner Seiltechnik stammt, 14 Millionen Franken. Neu für mich: Er besitzt eine Alphütte auf dem Urnerboden im Wert von CHF 350'000.
    facts:
      - {id: s081a, pages: [sow], keys: [Seiltechnik], amount: CHF 14000000, relation: same, to: s009a}
      - {id: s081b, pages: [balance-sheet], keys: [Urnerboden], amount: CHF 350000, relation: new}
  - id: s082
    night: 2
    kind: email
    lang: en
    client: C-2005
    date: "2026-11-24T06:58"
    from: Adaeze Nwosu <a.nwosu@nwosu-lacroix.example>
    subject: "Settled"
    body: |
      Dear Matthias,

      Marchand Frères have folded on the courtroom steps. The case is settled and closed, and I feel rather bereft.

      My diary has been turned upside down too, so Monday is now the best day to see me. And I have decided to endow a scholarship for Nigerian law students, with CHF 500,000.

      Adaeze
    facts:
      - {id: s082a, pages: [in-flight, cash-flow], keys: [Marchand], relation: different, to: s050b}
      - {id: s082b, pages: [relationship], keys: [Monday], relation: different, to: s030d}
      - {id: s082c, pages: [goals, cash-flow], keys: [scholarship], amount: CHF 500000, relation: new}
  - id: s083
    night: 2
    kind: email
    lang: it
    client: C-2009
    date: "2026-11-24T17:37"
    from: Ottavia Pedrazzini <ottavia@caffe-pedrazzini.example>
    subject: "Due righe"
    body: |
      Gentile signor Oberholzer,

      la camelia sta benissimo, ha già tre boccioli. Le confermo che delle mie tasse continua a occuparsi Fiorenzo Galli. Mi sono poi accorta di non averle mai raccontato da dove viene il mio patrimonio: dalla vendita dei supermercati di mio padre, nel 2008.

      Un caro saluto
      Ottavia Pedrazzini
    facts:
      - {id: s083a, pages: [tax, network], keys: [Galli], relation: same, to: s025b}
      - {id: s083b, pages: [sow], keys: [supermercati], relation: new}
  - id: s084
    night: 2
    kind: event
    lang: en
    client: C-2012
    date: "2026-11-25T08:00"
    subject: "Year-end call, Wen-Li Tsao"
    body: |
      Dr Tsao prefers video for all calls, so camera on and charts ready. Link in the invitation. 15:00 in Singapore.
    facts:
      - {id: s084a, pages: [relationship], keys: [video], relation: same, to: s055a}
  - id: s085
    night: 2
    kind: email
    lang: de
    client: C-2001
    date: "2026-11-25T18:26"
    from: Ursina Caduff <ursina@caduff-kies.example>
    subject: "Gelesen"
    body: |
      Grüezi Herr Oberholzer

      Ihr Papier hat mich überzeugt, was selten vorkommt. Ich bin jetzt doch offen für Anlagen in Schwellenländern, vergessen Sie mein Nein vom Oktober. Im Frühling lassen wir zudem unser Wohnhaus umbauen. Das kostet mich CHF 640'000.

      Ursina Caduff
    facts:
      - {id: s085a, pages: [risk], keys: [Schwellenländern], relation: different, to: s018c}
      - {id: s085b, pages: [cash-flow, goals], keys: [Wohnhaus], amount: CHF 640000, relation: new}
  - id: s086
    night: 2
    kind: sent
    lang: en
    client: C-2003
    date: "2026-11-26T10:10"
    subject: "Re: we slipped (everyone slips)"
    body: |
      Dear Noemi,

      I hope the dragon has lost weight. As the advance is coming later, I recommend keeping a cash reserve of CHF 200,000 until it arrives.

      Best,
      Matthias

      > also I've taken up bouldering and am now a person who talks about bouldering.
    facts:
      - {id: s086a, pages: [commitments], keys: [reserve], amount: CHF 200000, relation: new}
  - id: s087
    night: 2
    kind: email
    lang: fr
    client: C-2007
    date: "2026-11-26T16:44"
    from: Hélène Chappuis <h.chappuis@cadrans-chappuis.example>
    subject: "Calendrier"
    body: |
      Cher Monsieur,

      Mes gens sont plus pressés que moi. La cession à mes cadres est avancée au 31 décembre 2027, soit un an plus tôt. Mon voisin, lui, a vendu ses machines aux enchères et le regrette chaque matin.

      Hélène Chappuis
    facts:
      - {id: s087a, pages: [goals], keys: [cadres], due: "2027-12-31", relation: different, to: s040b}
  - id: s088
    night: 2
    kind: note
    lang: en
    client: C-2010
    date: "2026-11-27T11:45"
    subject: "Tea, second attempt"
    body: |
      Rosalind Thackeray in fine form. She confirmed that the Wexcombe Library inherits her manuscripts. She spent the first half hour on her canvassing for the Liberal Democrats, whom she has backed all her life. She wants no private equity, ever, having read a prospectus "for the villain".
    facts:
      - {id: s088a, pages: [goals], keys: [Wexcombe], relation: same, to: s007b}
      - {id: s088b, pages: [risk], keys: [private, equity], relation: new}
    never: [canvassing]
  - id: s089
    night: 2
    kind: email
    lang: de
    client: C-2002
    date: "2026-11-27T14:05"
    from: Vreni Zgraggen <vreni@zgraggen-altdorf.example>
    subject: "Adventsgruss"
    body: |
      Lieber Herr Oberholzer

      Nur ein kurzer Gruss aus dem verschneiten Altdorf. Ihr Schal ist bei uns liegen geblieben, er hängt an der Garderobe. Die Nachbarn fahren über die Festtage auf eine Kreuzfahrt für 30'000 Franken, man stelle sich das vor.

      Eine schöne Adventszeit
      Vreni Zgraggen
    facts: []
  - id: s090
    night: 2
    kind: email
    lang: en
    client: C-2011
    date: "2026-11-30T12:12"
    from: Mateo Irigoyen <mateo@semillas-irigoyen.example>
    subject: "Re: Forms"
    body: |
      Dear Matthias,

      Thank you, they arrived, all thirty-one pages. The parrot has started on the envelope. Is it true that you people put snow tyres on bicycles?

      Mateo

      > Dear Mateo, the forms are on their way by courier. Our records still show the ranch
      > near Tacuarembó at USD 6.5m.
    facts: []
