"""Side-by-side timings. `python -m benchmarks [NAME...]` runs them and prints the ratios."""
