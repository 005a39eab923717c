"""Numerica beside Colyseus, under the same loads. docs/performance.md has the method and the figures."""
