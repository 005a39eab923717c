"""A well-formed request to any route of the API, so that a new route is tested without being listed."""

NOBODY = "m" + "0" * 16
BODIES = {
    "Naming": {"name": "Mallory", "label": "Mallory's"},
    "Linking": {"code": "BBBBBBBB"},
    "LinkToDraw": {"code": "BBBBBBBB", "page": "http://attic:5213/"},
    "ProofRequest": {"devices": [], "nonce": "n" * 16},
    "NewClub": {"name": "Mallory's"},
    "ClubChanges": {"name": "Mallory's"},
    "Joining": {"name": "Mallory"},
    "CardCode": {"card": "BBBBBBBB"},
    "ClassList": {"text": "Mallory"},
    "NewMembers": {"names": ["Trudy"]},
    "CardsWanted": {"page": "http://attic:5213/", "members": [NOBODY]},
    "FileRequest": {"ticket": f"{'0' * 32}.1.0.9999999999.{'0' * 32}", "format": "record"},
    "Merging": {"into": NOBODY},
    "SeasonChanges": {"name": "Mallory's"},
}
PARTS = {
    "game": "junior",
    "round": 1,
    "season": 1,
    "code": "BBBBBBBB",
    "member": NOBODY,
    "owner": "nobody",
    "device": "none",
}


def request_to(route, **parts):
    """Its path under /api/, and its body."""
    body = BODIES.get(route.types["body"].__name__, {}) if "body" in route.types else None
    return route.path.removeprefix("/api/").format(**PARTS | parts), body
