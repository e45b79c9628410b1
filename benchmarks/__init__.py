"""Measurements of the app, run by hand."""
