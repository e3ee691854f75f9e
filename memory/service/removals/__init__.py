"""Purges and erasures. `checklist` lists what one would touch, `carry_out` changes that, and `sweep` cleans up."""
