"""Whatever fills the whole terminal."""
