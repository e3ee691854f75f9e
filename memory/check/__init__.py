"""The conflict check decides what becomes of a new fact. It reads nothing and writes nothing.

`matching` finds the stored fact that is nearest to the new one, and `evaluation` then asks the six questions. What
they leave open is a `question` for a person.
"""
