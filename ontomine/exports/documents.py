from analyses.lattice.exports import COLLECTION_FORMATS

FORMATS = COLLECTION_FORMATS
