"""Devices, invitations, tables, and the copies that browsers hand in."""
