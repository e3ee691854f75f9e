"""Shows the source view: the original of an item, read live, beside the facts that Remy took from it.

`cited_source` says which item is meant and checks access. `finding_the_original` reads it, by the notes that `pointers`
keeps. `highlights` and `layout` prepare its text, `page` draws it, and `remember_this` turns chosen words into a fact.
"""
