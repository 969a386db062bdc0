"""Tests that are generated from data: what they claim, their review, and the suite they make."""

# The kind of a run that holds generated tests.
KIND = "generated-tests"
