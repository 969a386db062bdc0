"""The knowledge graph: the store, its vocabulary, readers and the way from queries to columns."""
