"""Benchmarks that need the web app."""
