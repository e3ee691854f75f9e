"""Shows the source view: the original of an item, read live, beside the facts that Remy took from it.

`citation` says which item is meant and checks access. `finding_the_original` reads it, by the notes that `pointers`
keeps. `marks` and `layout` prepare its text, `page` draws it, and `selection` turns chosen words into a fact.
`answering` takes the answers to its cards.
"""
