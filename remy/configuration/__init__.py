"""Keeps the versions of people, schedules and sources, and shows a change to those who must know of it."""
