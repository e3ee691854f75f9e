"""Purges and erasures. `checklist` lists what one would touch, `carry_out` changes that, and `cleanup` follows."""
