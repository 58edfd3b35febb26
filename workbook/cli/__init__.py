"""The `mojo`, `ke` and `workbook` commands."""
