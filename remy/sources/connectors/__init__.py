"""Sources that Remy fetches from. It only ever reads them. See docs/sources.md."""
