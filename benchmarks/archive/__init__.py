"""A large archive beside a small one. docs/hosting.md has the result."""
