#!/usr/bin/env python3
from remy.cli import main

if __name__ == "__main__":
    main()
