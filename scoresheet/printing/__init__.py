"""Layouts, the preview and PDFs."""
