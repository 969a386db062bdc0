"""A made-up project about vehicles, which shows every analysis."""
