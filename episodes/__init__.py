"""The bundled episode."""
