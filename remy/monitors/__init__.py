"""A module for each monitor. Each looks at one advisor's book, and writes through `memory.service.report`."""
