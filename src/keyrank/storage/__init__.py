"""The file of a saved extractor, and the migrations from its older versions."""
