import re
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import JSON, SPARQLWrapper

import ontomine
import queries
from tests.changelogs import log_of_paths


@pytest.fixture
def endpoint(tmp_path):
    ontomine.load(log_of_paths(tmp_path / "log.csv", ["ABAB", "BB"]))
    command = [sys.executable, "-m", "ontomine", "serve", "--port", "0", "--timeout", "3"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://\S+", server.stderr.readline())[0]
        server.terminate()
    assert server.returncode == 0


def status_of(url, data=None, **headers):
    try:
        with urlopen(Request(url, data, headers)) as response:
            return response.status
    except HTTPError as error:
        return error.code


def test_clients_get_the_rows_of_a_run_made_while_serving(endpoint):
    ontomine.markov()
    text = "PREFIX om: <https://w3id.org/ontomine#>\n" + queries.stored("markov-transitions").text
    expected = [(row["context"], row["next"], row["count"]) for row in ontomine.query(text)]
    assert len(expected) == 9
    for method in ("GET", "POST"):
        client = SPARQLWrapper(endpoint, returnFormat=JSON)
        client.setMethod(method)
        client.setQuery(text)
        rows = client.queryAndConvert()["results"]["bindings"]
        found = [
            (r["context"]["value"], r["next"]["value"], int(r["count"]["value"])) for r in rows
        ]
        assert found == expected
    rows = SPARQLStore(endpoint).query(text)
    assert [(str(row["context"]), str(row["next"]), int(row["count"])) for row in rows] == expected
    graph = rdflib.Graph(SPARQLStore(endpoint), identifier="http://localhost:8717/id/log")
    assert len(list(graph.objects(None, rdflib.URIRef("https://w3id.org/ontomine#time")))) == 6


def test_refusals_leave_the_server_up(endpoint):
    def post(**form):
        return status_of(endpoint, urlencode(form).encode())

    endless = " ".join(f"VALUES ?v{at} {{ 1 2 3 4 5 6 7 8 9 }}" for at in range(12))
    assert post(update="CLEAR ALL") == 403
    assert post(query="CLEAR ALL") == 400
    assert post(query=f"ASK {{ SERVICE <{endpoint}> {{}} }}") == 400
    assert post(query="ASK { FILTER " + "(" * 20_000 + "1" + ")" * 20_000 + " }") == 400
    assert post(query=f"SELECT (SUM(?v0) AS ?n) {{ {endless} }}") == 504
    assert status_of(endpoint + "?query=ASK{}", Host="example.org") == 403
    assert post(query="ASK {}") == 200
