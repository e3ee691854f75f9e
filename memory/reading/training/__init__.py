"""Makes the weights that ship with Remy. Only maintainers run this, and the wheel leaves it out."""
