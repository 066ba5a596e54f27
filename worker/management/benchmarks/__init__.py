"""Benchmarks that drive the web app and the worker together."""
