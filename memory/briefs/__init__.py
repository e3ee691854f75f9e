"""Meeting briefs, and the letters that ask for renewed documents."""
