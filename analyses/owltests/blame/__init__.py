"""The commits at which each test's verdict changed, and the axioms that changed it."""
