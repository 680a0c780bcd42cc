"""The workbench: its pages and its JSON API."""
