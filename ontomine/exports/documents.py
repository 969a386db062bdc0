from analyses.lattice.exports import context_of_input

FORMATS = {"cxt": context_of_input}
