"""The web app: courses and everything in them. It loads no model."""
