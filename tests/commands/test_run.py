import ontomine
from tests.changelogs import log_of_paths


def test_missing_and_stale_runs_are_done_with_their_options(tmp_path):
    for name in ("one", "two"):
        ontomine.load(log_of_paths(tmp_path / f"{name}.csv", ["ABAB"]))
    ontomine.markov("one", name="mine", max_order=2, user=["user0"])
    assert list(ontomine.run().results) == ["two-markov"]
    assert not ontomine.run().results

    ontomine.load(log_of_paths(tmp_path / "one.csv", ["CC", "DD"]))
    assert ontomine.list().stale == ("mine",)
    (redone,) = ontomine.run().results.values()
    assert (redone.run, redone.states, len(redone.orders)) == ("mine", ("C", "RESET"), 3)
    assert not ontomine.list().stale


def test_one_failure_does_not_stop_the_rest(cli, tmp_path):
    ontomine.load(log_of_paths(tmp_path / "one.csv", ["AB", "AB"]))
    ontomine.markov(user=["user1"])
    ontomine.load(*(log_of_paths(tmp_path / f"{name}.csv", ["AB"]) for name in ("one", "two")))
    finished = cli("run", "--format", "json")
    assert finished.status == 2
    assert ([*finished.json["failures"]], [*finished.json["runs"]]) == (
        ["one-markov"],
        ["two-markov"],
    )


def test_several_fitting_inputs_are_listed(cli, tmp_path):
    ontomine.load(*(log_of_paths(tmp_path / f"{name}.csv", ["AB"]) for name in ("one", "two")))
    assert "one, two" in cli("markov").err
