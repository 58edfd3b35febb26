"""`python -m workbook` is the `workbook` command."""

from workbook.cli.main import main

raise SystemExit(main())
