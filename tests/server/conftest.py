import pytest

import ontomine
from tests.server.support import PETS, WILD, client_of


@pytest.fixture(scope="session")
def animals(tmp_path_factory):
    """A store of two ontologies, which share two triples."""
    folder = tmp_path_factory.mktemp("animals")
    (folder / "wild.ttl").write_text(WILD)
    (folder / "pets.ttl").write_text(PETS, encoding="utf-8")
    ontomine.load(folder / "wild.ttl", folder / "pets.ttl", store=folder / "store")
    return folder / "store"


@pytest.fixture(scope="session")
def client(animals):
    with client_of(animals) as client:
        yield client


@pytest.fixture
def ask(client):
    def ask(query, headers=None, **parameters):
        form = {name.replace("_", "-"): value for name, value in parameters.items()}
        return client.post("/sparql", data={"query": query, **form}, headers=headers)

    return ask
