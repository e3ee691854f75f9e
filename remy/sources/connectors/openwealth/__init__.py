"""Reads one of the OpenWealth APIs. A client's id in Remy is the customer's id there."""
