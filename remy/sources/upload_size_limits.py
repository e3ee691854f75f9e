"""Sets how much an advisor or an admin may upload in the browser."""

LARGEST_MB = 25  # of one file
LARGEST_REQUEST = 100 * 2**20  # bytes; the web server refuses more
