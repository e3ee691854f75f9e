"""Shows the source view: the original of an item, read live, beside the facts that Remy took from it.

`cited_source` says which item is meant and checks access. `finding_the_original` reads it, by the notes that `pointers`
keeps. `highlights` and `paragraphs_and_tables` prepare its text, and `page` draws it. `remember_this` turns chosen
words into a fact.
"""
