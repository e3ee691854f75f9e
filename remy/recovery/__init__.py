"""Backup and restore. The folders hold the clients; these modules see to everything else."""
