"""Document collections: bibliographies, keyword tables and formal contexts."""
