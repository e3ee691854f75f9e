"""Trains the networks that ship with Remy. Only maintainers run this, and only this needs PyTorch."""
