"""A generated suite as RDF, and as the files of its folder."""

from analyses.contract import Description
from analyses.subgroups.generate_tests.result import GeneratedTests
from kg.export.syntaxes import ontology_document
from kg.generation.files import FILES, heading, sealed
from kg.generation.suite import PARTS
from kg.minting import Minter
from kg.owl.manchester import Names
from kg.owl.mapping import mapping_text
from kg.owl.to_triples import ontology_ntriples
from kg.readers.ontology.document import collector_paused
from kg.triples import Triples


@collector_paused()
def describe(result: GeneratedTests, mint: Minter) -> Description:
    suite = result.suite
    ontologies, files = suite.ontologies(mint), {}
    if result.options.ontology is None:
        ontologies["ontology"] = suite.ontology
    elif result.map_file:
        files["mapping"] = result.map_file.read_bytes()
    else:
        files["mapping"] = sealed(mapping_text(suite.mapping, Names(suite.ontology)).encode())
    parts = {}
    for part, ontology in ontologies.items():
        parts[part] = Triples()
        parts[part].write(ontology_ntriples(ontology))
        files[part] = ontology_document(ontology, FILES[part].rpartition(".")[2])
    for part in PARTS:
        files[part] = heading(result.input) + files[part]
    if "ontology" in files:
        files["ontology"] = sealed(files["ontology"])
    return Description(suite.triples(mint), parts, files)
