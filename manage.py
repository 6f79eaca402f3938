#!/usr/bin/env python
from trashed_site.cli import main

if __name__ == "__main__":
    main()
