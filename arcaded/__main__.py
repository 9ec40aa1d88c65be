"""Lets `python -m arcaded` stand for `arcaded`."""

from arcaded.cli.main import main

raise SystemExit(main())
