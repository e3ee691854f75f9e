"""Lists what people call countries besides their official names. Case and accents do not matter here."""

# Each country by its ISO code, with its other names, regions and towns.
PLACES = {
    "CH": "Aargau, Argovie, Appenzell, Basel, Bâle, Basilea, Baselland, Bern, Berne, Berna, Fribourg, Friburgo, "
    "Geneva, Genf, Genève, Ginevra, Glarus, Graubünden, Grisons, Grigioni, Jura, Lucerne, Luzern, Lucerna, Neuchâtel, "
    "Neuenburg, Nidwalden, Obwalden, Schaffhausen, Schwyz, Solothurn, St Gallen, Sankt Gallen, Saint Gall, San Gallo, "
    "Thurgau, Thurgovie, Ticino, Tessin, Uri, Valais, Wallis, Vallese, Vaud, Waadt, Zug, Zoug, Zugo, Zurich, Zuerich, "
    "Zurigo, Lausanne, Losanna, Lugano, Locarno, Ascona, Bellinzona, Winterthur, Biel, Bienne, Thun, Chur, Aarau, "
    "Montreux, Vevey, Nyon, Cologny, Küsnacht, Zollikon, Herrliberg, Wollerau, Freienbach, Baar, Davos, Klosters, "
    "Gstaad, Verbier, Zermatt, St Moritz, Crans Montana, Sion, Engadin, Engadine",
    "GB": "UK, U.K., Britain, Great Britain, England, Scotland, Wales, Northern Ireland, Grossbritannien, Schottland, "
    "Angleterre, Écosse, Grande Bretagne, Inghilterra, Scozia, Gran Bretagna, London, Londres, Londra, Edinburgh, "
    "Manchester, Oxford",
    "US": "US, U.S., USA, U.S.A., United States of America, Vereinigten Staaten, America, Amerika, New York, "
    "New Jersey, New Mexico, New England, Washington, Boston, Miami, Chicago, San Francisco, Los Angeles, California, "
    "Kalifornien, Florida, Texas",
    "AE": "UAE, VAE, Emirates, Emirate, Emiraten, Émirats, Emirati, Dubai, Abu Dhabi",
    "DE": "Berlin, Berlino, Munich, München, Monaco di Baviera, Frankfurt, Francfort, Hamburg, Stuttgart, Düsseldorf, "
    "Cologne, Köln, Bavaria, Bayern",
    "FR": "Paris, Parigi, Lyon, Nice, Nizza, Cannes, Marseille, Annecy, Provence, Côte d'Azur, St Tropez, "
    "Saint Tropez",
    "IT": "Rome, Rom, Roma, Milan, Milano, Mailand, Turin, Torino, Florence, Florenz, Firenze, Venice, Venedig, "
    "Venezia, Como, Tuscany, Toskana, Toscane, Toscana, Sardinia, Sardinien, Sardegna, Sicily, Sicilia",
    "ES": "España, Madrid, Barcelona, Barcelone, Marbella, Mallorca, Majorca, Majorque, Ibiza, Valencia",
    "PT": "Lisbon, Lissabon, Lisbonne, Lisbona, Lisboa, Porto, Cascais, Algarve, Madeira",
    "AT": "Oesterreich, Vienna, Wien, Vienne, Salzburg, Kitzbühel",
    "NL": "Holland, Hollande, Olanda, Niederlanden, Amsterdam",
    "BE": "Brussels, Brüssel, Bruxelles", "LI": "Vaduz", "MC": "Monte Carlo, Montecarlo", "IE": "Dublin",
    "GR": "Athens, Athen, Athènes, Atene", "SE": "Stockholm", "NO": "Oslo", "DK": "Copenhagen, Kopenhagen",
    "FI": "Helsinki", "PL": "Warsaw, Warschau", "CZ": "Czech Republic, Prague, Prag", "HU": "Budapest",
    "CY": "Nicosia, Limassol", "MT": "Valletta", "TR": "Turkey, Istanbul, Ankara", "RU": "Moscow, Moskau, Moscou",
    "UA": "Kyiv, Kiev", "IL": "Tel Aviv", "SA": "Riyadh", "QA": "Doha", "HK": "Hong Kong, Hongkong",
    "MO": "Macau, Macao",
    "CN": "Beijing, Peking, Shanghai", "JP": "Tokyo, Tokio", "KR": "Seoul", "TH": "Bangkok, Phuket",
    "IN": "Delhi, Mumbai", "AU": "Sydney, Melbourne, Canberra", "NZ": "Auckland", "BS": "Nassau",
    "CA": "Toronto, Vancouver, Montreal, Ottawa", "BR": "São Paulo, Rio de Janeiro", "AR": "Buenos Aires",
    "ZA": "Cape Town, Kapstadt, Johannesburg", "CI": "Ivory Coast", "MM": "Myanmar, Burma", "KY": "Cayman, Caymans",
}  # fmt: skip

# The stems of each country's adjective in English, German, French and Italian. A slash parts two stems of a language.
NATIONALITIES = {
    "CH": "Swiss schweizer/schweizerisch suisse svizzer",
    "DE": "German deutsch allemand tedesc/tedesch",
    "FR": "French französisch français frances",
    "IT": "Italian italienisch italien italian",
    "GB": "British britisch britannique britannic",
    "US": "American amerikanisch/amerikaner américain american/statunitens",
    "AT": "Austrian österreichisch/österreicher autrichien austriac",
    "ES": "Spanish spanisch espagnol spagnol",
    "PT": "Portuguese portugiesisch portugais portoghes",
    "NL": "Dutch niederländisch néerlandais olandes",
    "BE": "Belgian belgisch belge belg",
    "SE": "Swedish schwedisch suédois svedes",
    "NO": "Norwegian norwegisch norvégien norveges",
    "DK": "Danish dänisch danois danes",
    "IE": "Irish irisch irlandais irlandes",
    "GR": "Greek griechisch grec/grecque grec",
    "MT": "Maltese maltesisch maltais maltes",
    "CY": "Cypriot zyprisch chypriote cipriot",
    "MC": "Monegasque monegassisch monégasque monegasc",
    "RU": "Russian russisch russe russ",
    "TR": "Turkish türkisch turc/turque turc",
    "IL": "Israeli israelisch israélien israelian",
    "CN": "Chinese chinesisch chinois cines",
    "JP": "Japanese japanisch japonais giappones",
    "IN": "Indian indisch indien indian",
    "BR": "Brazilian brasilianisch brésilien brasilian",
    "CA": "Canadian kanadisch canadien canades",
    "AU": "Australian australisch australien australian",
    "SG": "Singaporean singapurisch singapourien singaporian",
    "AE": "Emirati emiratisch émirien emiratin",
}
# The endings that those stems take, in the same order of languages.
ENDINGS = (
    ("", "s"),
    ("", "e", "em", "en", "er", "es", "in"),
    ("", "e", "s", "es", "ne", "nes"),
    ("o", "a", "i", "e"),
)

# Each of these is also a person or an everyday word. It is a place only after a `PLACE_CUE`.
DOUBTFUL = (
    "jordan, georgia, chad, jersey, island, maurice, dominique, dominica, reunion, malte, grenade, nice, florence, "
    "milan, sydney, uri, jura, wallis, porto, como, india, israel, hollande, washington, mali, chili, man, russo, greco"
)
# What stands before a place: "in", "canton of", "moving to".
PLACE_CUE = (
    r"\b(?:in|en|au|a|nach|aus|near|[kc]antone?(?: of| d[eiu])?"
    r"|(?:mov|relocat|emigrat|travel|fl|trip|go)\w* to) "
)
# After these words no country is meant: "Credit Suisse", "Latin America", "speaks French".
NOT_BEFORE = (
    r"\b(?:credit|south|latin|north|central"
    r"|speaks?|speaking|spoke|learn\w*|fluent|spr[ie]ch(?:t|en?)|parl\w+)[ -]"
)
# Before these words no country is meant: "US$", "Swiss francs", "Swiss Life", "French lessons".
NOT_AFTER = (
    r"[ -]?\$|[ -](?:francs?|franken|dollars?|pounds?|life|re|post|bank|airlines|airways|express|times|open"
    r"|speaking|lessons?|class|version|translation)\b"
)
# After these words an adjective is a language or part of a currency: "in German", "francs suisses".
LANGUAGE_CUE = r"\b(?:in|into|auf|en|francs|franchi|dollars|dollari) "
# After these words "Zug" is a train: "mit dem Zug".
TRAIN_CUE = r"\b(?:de[mnr]|im|vom|zum|am|per|mit|[mdsk]?eine?[mn]?|ihre?[mn]?|unsere?[mn]?|\w+sten?) "
