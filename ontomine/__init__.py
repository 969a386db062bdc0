"""What users touch: the Python API, the command line and the demo."""
