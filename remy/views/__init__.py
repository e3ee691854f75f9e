"""A module for each page that belongs to no other package, or that needs the jobs or the sources."""
