"""The players' port. websockets' Sans-I/O layer serves /ws, and aiohttp serves every other request."""
