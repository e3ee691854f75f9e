"""Connects to live sources, which Remy only ever reads. `interface` says what each must do."""
