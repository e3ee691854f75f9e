"""The reads of the memory. Other packages reach the tables of a client's facts only through these."""
