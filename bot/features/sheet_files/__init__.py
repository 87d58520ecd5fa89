"""Sheets from a spreadsheet or a TOML file, and into one."""
