"""OWL 2 as values: axioms, their syntaxes, locality modules and the reasoner."""
