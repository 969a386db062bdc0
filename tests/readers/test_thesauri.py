import pytest

PREFIXES = """@prefix : <http://example.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
SKOS = """
:music a skos:Concept ; skos:prefLabel "music" ; skos:narrower :rock .
:rock a skos:Concept ; skos:prefLabel "rock" .
:punk a skos:Concept ; skos:prefLabel "punk" ; skos:broader :rock, :music .
"""
CLASSES = """
:music a owl:Class ; skos:prefLabel "music" .
:rock a owl:Class ; rdfs:subClassOf :music, owl:Thing ; rdfs:label "rock" .
:punk a owl:Class ; owl:equivalentClass [ a owl:Class ; owl:intersectionOf (:rock :music) ] .
:gone a owl:Class ; owl:deprecated true .
"""


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (PREFIXES + SKOS, None),
        (PREFIXES + CLASSES, "thesaurus"),
        ("genre,parent\nrock,music\npunk,rock\npunk,music\n", None),
        ("Broader;Term\n;music\nmusic;rock\nrock;punk\nmusic;punk\n", None),
    ],
    ids=["SKOS", "class tree", "table", "table with a top row"],
)
def test_every_form_reads_back_alike(load_text, rows_of, text, kind):
    [(entry, _)] = load_text(text, as_=kind).inputs
    assert entry.kind == "thesaurus"
    edges = {("music", None), ("rock", "music"), ("punk", "rock"), ("punk", "music")}
    assert rows_of("thesaurus-edges") == edges
    labels = {(name, name, "", "true") for name in ("music", "rock", "punk")}
    assert rows_of("thesaurus-labels") == labels


def test_an_ontology_that_borrows_skos_labels_stays_an_ontology(read_data):
    assert read_data(PREFIXES + CLASSES).kind == "ontology"


def test_a_wide_table_with_a_parent_column_stays_a_table(read_data):
    assert read_data("name,age,parent,school\nAnn,7,Bob,North\n").kind == "table"
