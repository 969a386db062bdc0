"""Real clients against a real server. `.ci/install-clients` installs those from npm."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import rdflib
from playwright.sync_api import expect, sync_playwright
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import JSON, JSONLD, POSTDIRECTLY, XML, SPARQLWrapper

from tests.programs import free_port, program
from tests.server.support import (
    ALL_ANIMALS,
    ANIMALS,
    BASE,
    eventually,
    mock_site,
    running,
    values,
)

pytestmark = [
    pytest.mark.xdist_group("clients"),
    pytest.mark.filterwarnings("ignore:ConjunctiveGraph is deprecated"),
]

NODE_MODULES = Path(__file__).resolve().parents[2] / ".ci" / "clients" / "node_modules"
EDITOR = b"""<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/yasgui.min.css">
<div id="editor"></div><script src="/yasgui.min.js"></script>"""


def from_npm(path):
    if not (NODE_MODULES / path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run .ci/install-clients first")
    return NODE_MODULES / path


def editor_file(path):
    if path.startswith("/yasgui.min."):
        kind = "text/css" if path.endswith("css") else "text/javascript; charset=utf-8"
        body = from_npm(f"@zazuko/yasgui/build{path}").read_bytes()
        return 200, {"Content-Type": kind}, body
    return 200, {"Content-Type": "text/html"}, EDITOR


@pytest.fixture(scope="module")
def editor():
    with mock_site(editor_file) as site:
        yield f"http://{site.host}"


@pytest.fixture(scope="module")
def server(animals, editor):
    with running(animals, "--cors", editor) as server:
        yield server


@pytest.mark.parametrize("method", ["GET", "POST", POSTDIRECTLY])
def test_sparqlwrapper(server, method):
    client = SPARQLWrapper(server.endpoint, returnFormat=JSON)
    client.setMethod("GET" if method == "GET" else "POST")
    if method == POSTDIRECTLY:
        client.setRequestMethod(method)
    client.setQuery(ANIMALS)
    assert values(client.queryAndConvert()) == ALL_ANIMALS
    client.addParameter("default-graph-uri", f"{BASE}id/wild")
    client.setQuery("CONSTRUCT WHERE { ?s ?p ?o }")
    for format in (XML, JSONLD):
        client.setReturnFormat(format)
        assert len(client.queryAndConvert()) == 4


def test_rdflib(server):
    store = SPARQLStore(server.endpoint)
    assert [str(animal) for (animal,) in store.query(ANIMALS)] == ALL_ANIMALS
    pets = rdflib.Graph(store, identifier=f"{BASE}id/pets")
    assert len(pets) == 8
    label = pets.value(rdflib.URIRef(ALL_ANIMALS[0]), rdflib.RDFS.label)
    assert label == rdflib.Literal("chat é", lang="fr")
    linked = rdflib.Graph().parse(f"{server.root}/id/pets")
    assert linked.value(rdflib.URIRef(f"{BASE}id/pets"), rdflib.VOID.triples).value == 8


def test_comunica_finds_the_endpoint_and_joins_it_with_a_document(server):
    script = from_npm("@comunica/query-sparql/bin/query.js")
    query = """PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
        SELECT DISTINCT ?animal { ?animal rdfs:subClassOf ?parent ; <urn:likes> ?food }"""
    likes = " ".join(f"<{animal}> <urn:likes> 'fish' ." for animal in ALL_ANIMALS[::2]).encode()
    with mock_site(lambda _: (200, {"Content-Type": "text/turtle"}, likes)) as site:
        sources = [server.endpoint, f"http://{site.host}/likes"]
        command = [program("node"), script, *sources, query]
        output = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout
    assert sorted(row["animal"] for row in json.loads(output)) == ALL_ANIMALS[::2]


def test_yasgui_in_chromium(server, editor):
    from_npm("@zazuko/yasgui")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        # YASGUI would fetch its list of prefixes from the web.
        page.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
        page.goto(editor)
        page.evaluate(
            """([endpoint, query]) => {
                const settings = {requestConfig: {endpoint}};
                new Yasgui(document.getElementById("editor"), settings).getTab().setQuery(query);
            }""",
            [server.endpoint, ANIMALS],
        )
        page.click(".yasqe_queryButton")
        expect(page.locator(".yasr_results a.iri")).to_have_text(ALL_ANIMALS, timeout=30_000)

        with mock_site(lambda _: (200, {"Content-Type": "text/html"}, b"")) as unlisted:
            page.goto(f"http://{unlisted.host}")
            read = "url => fetch(url).then(response => response.text(), () => 'refused')"
            assert page.evaluate(read, f"{server.endpoint}?query=ASK{{?s?p?o}}") == "refused"
        eventually(lambda: "?s?p?o}' 403" in server.log.read_text())


def test_oxigraph_federates_to_us(server):
    address = f"127.0.0.1:{free_port()}"
    query = f"SELECT ?animal {{ SERVICE <{server.endpoint}> {{ {ANIMALS} }} }} ORDER BY ?animal"

    def answer():
        with suppress(httpx.ConnectError):
            url = f"http://{address}/query"
            return httpx.post(url, data={"query": query}, timeout=60, trust_env=False)

    with subprocess.Popen([program("oxigraph"), "serve", "--bind", address]) as peer:
        try:
            assert values(eventually(answer).json()) == ALL_ANIMALS
        finally:
            peer.terminate()
