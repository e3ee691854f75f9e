"""Loads and runs the local models: the tagger, the encoder and the small classifiers on top of them."""
