"""A Markov model: the paper's figures, and what comes next after any states."""

from typing import Any

from flask import request

from analyses.markov.plots import MOST_STATES, PLOTS
from analyses.markov.prediction import predict
from server.pages.paging import paged
from server.pages.reading import ask, chosen, subject


def show() -> dict[str, Any]:
    run = chosen("markov")
    prediction = predict(subject(run), request.args.getlist("state"))
    return {
        "run": run,
        "orders": list(ask("markov-orders", input=run.name)),
        "plots": {name: plot(subject(run)) for name, plot in PLOTS.items()},
        "most_states": MOST_STATES,
        "prediction": prediction,
        "following": paged(prediction.next, size=12),
    }
