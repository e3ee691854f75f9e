"""The conflict check decides what becomes of a new fact. It reads nothing and writes nothing.

`slots` finds the stored fact that is nearest to the new one, and `six_questions` then gives the outcome.
What they leave open is a `question` for a person.
"""
